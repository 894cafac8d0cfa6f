//! The goal test: at which points a path may end.
//!
//! Ends are never listed, as a wide radius round many goals would make millions. They are worked out for each patch
//! that a search comes to, from the goals that are near it.

use super::{Area, Goals, SCANNED_PER_LOOK};
use crate::{
    cost::Cost,
    geometry::{Point, Rect, set_bits},
    map::{Layer, PATCH, PatchMask, Steps, patch_at, points_of},
};

impl Goals {
    /// How many steps from a goal the nearest cell under the unit may be.
    pub fn radius(&self) -> i32 {
        match self.area {
            Area::Exact => 0,
            Area::Radius(radius) => radius,
            Area::Adjacent => 1,
        }
    }

    /// The points that are 0 steps from the goals in `cells`.
    pub fn zero_steps_from(&self, layer: &Layer, cells: Rect) -> Rect {
        if self.area == Area::Exact { cells } else { layer.covering(cells) }
    }

    /// Parts of the map that hold every end of the goals in `cells`.
    pub fn surroundings(&self, layer: &Layer, cells: Rect) -> impl Iterator<Item = Rect> + Clone + use<> {
        layer.layout.pieces(self.zero_steps_from(layer, cells).padded(self.radius()))
    }

    /// Whether a point serves the goal with this place in the list. It must also be open to be an end.
    #[inline(never)]
    pub fn serves(&self, layer: &Layer, goal: usize, point: Point) -> bool {
        let layout = &layer.layout;
        let cell = self.points[goal];
        let gaps = |cell: Point| layout.gaps(point, layer.covering(Rect::at(cell, 1, 1)));
        match self.area {
            Area::Exact => point == cell,
            Area::Radius(radius) if layout.moves.is_hex() => layout.hex_steps(point, cell) <= radius,
            Area::Radius(radius) => layout.least_steps(gaps(cell)) <= radius,
            Area::Adjacent => {
                let mut beside = set_bits(self.approaches[goal]).filter_map(|heading| layout.next(cell, heading));
                gaps(cell) != Point::default() && beside.any(|cell| gaps(cell) == Point::default())
            }
        }
    }

    /// Whether all the points of `part` serve a goal, or none do, if that can be told from its middle alone.
    pub fn serves_all_or_none(&self, layer: &Layer, goal: usize, part: Rect) -> Option<bool> {
        let Area::Radius(radius) = self.area else { return None };
        let middle = part.middle();
        let steps =
            layer.layout.least_steps(layer.layout.gaps(middle, layer.covering(Rect::at(self.points[goal], 1, 1))));
        let doubt = (part.width() + part.height()) as i32 / 2 + 2;
        ((steps - radius).abs() > doubt).then_some(steps < radius)
    }

    /// The cheapest of the goals that an end serves, and of those the first.
    pub fn best_served(&mut self, layer: &Layer, end: Point) -> Option<usize> {
        if self.points.len() == 1 {
            return Some(0);
        }
        let mut best = None;
        for cells in self.catchment(layer, Rect::at(end, 1, 1)) {
            let mut looks = 0;
            self.looks += self.visit(layer, cells, |goal| {
                let offered = (self.cost(goal), goal);
                if best.is_none_or(|best| offered < best) && self.serves(layer, goal, end) {
                    best = Some(offered);
                }
                looks += 1;
                true
            }) + looks;
        }
        best.map(|(_, goal)| goal)
    }

    /// Calls `visit` with each goal that some points of the patch at `top_left` may serve, its cost, and those points.
    pub fn for_each_served(&mut self, layer: &Layer, top_left: Point, visit: &mut dyn FnMut(usize, Cost, &PatchMask)) {
        let patch = patch_at(top_left);
        for cells in self.catchment(layer, patch.grown(0, 0, layer.bounds())) {
            let mut looks = 0;
            self.looks += self.visit(layer, cells, |goal| {
                let mut mask = [0; PATCH];
                looks += self.mark_ends_of(layer, goal, patch, &mut mask);
                looks += mask.iter().map(|row| row.count_ones() as usize).sum::<usize>() / 4;
                visit(goal, self.cost(goal), &mask);
                true
            }) + looks;
        }
    }

    /// Calls `visit` with the place of each goal in `cells`, until it returns false. Returns the looks that it took.
    #[inline(always)]
    fn visit(&self, layer: &Layer, cells: Rect, mut visit: impl FnMut(usize) -> bool) -> usize {
        if self.has_tree() {
            return self.tree.visit(cells, &mut |goal| !cells.contains(self.points[goal]) || visit(goal));
        }
        scan(layer, &self.points, cells, &mut visit);
        self.points.len() / SCANNED_PER_LOOK
    }

    /// Parts of the map that hold every goal that some point of `points` serves.
    #[inline(always)]
    fn catchment(&self, layer: &Layer, points: Rect) -> impl Iterator<Item = Rect> + use<> {
        let touching = self.zero_steps_from(layer, Rect::at(Point::default(), 1, 1));
        let under = Rect { right: points.right - touching.left, bottom: points.bottom - touching.top, ..points };
        let bounds = self.bounds;
        layer.layout.pieces(under.padded(self.radius())).filter_map(move |cells| cells.overlap(bounds))
    }

    /// The points of the patch at `top_left` that serve some goal, if there are any.
    #[inline(always)]
    pub fn ends_in(&mut self, layer: &Layer, top_left: Point) -> Option<PatchMask> {
        let patch = patch_at(top_left);
        if self.area == Area::Exact {
            patch.overlap(self.bounds)?;
        }
        let mut mask = [0; PATCH];
        self.mark_ends(layer, patch, &mut mask);
        (mask != [0; PATCH]).then_some(mask)
    }

    fn mark_ends(&mut self, layer: &Layer, patch: Rect, mask: &mut PatchMask) {
        if let ([goal], Area::Exact) = (&*self.points, self.area) {
            return mask[(goal.y - patch.top) as usize] = 1 << (goal.x - patch.left);
        }
        for cells in self.catchment(layer, patch.grown(0, 0, layer.bounds())) {
            let mut looks = 0;
            self.looks += self.visit(layer, cells, |goal| {
                looks += self.mark_ends_of(layer, goal, patch, mask);
                *mask != [u16::MAX; PATCH]
            }) + looks;
        }
    }

    /// Returns the looks that it took.
    #[inline(always)]
    fn mark_ends_of(&self, layer: &Layer, goal: usize, patch: Rect, mask: &mut PatchMask) -> usize {
        let cell = self.points[goal];
        if self.area == Area::Exact {
            mask[(cell.y - patch.top) as usize] |= 1 << (cell.x - patch.left);
            return 1;
        }
        let mut looks = 0;
        for part in self.surroundings(layer, Rect::at(cell, 1, 1)).filter_map(|part| part.overlap(patch)) {
            let verdict = self.serves_all_or_none(layer, goal, part);
            let columns = (u16::MAX >> (PATCH - part.width())) << (part.left - patch.left);
            looks += PATCH / 2;
            for y in part.top..part.bottom {
                let row = &mut mask[(y - patch.top) as usize];
                let serving = |&x: &usize| self.serves(layer, goal, Point::new(patch.left + x as i32, y));
                *row |= match verdict {
                    Some(all) => columns * u16::from(all),
                    None => set_bits(columns & !*row)
                        .inspect(|_| looks += 1)
                        .filter(serving)
                        .fold(0, |bits, x| bits | 1 << x),
                };
            }
        }
        looks
    }

    /// Whether some open point serves a goal.
    pub fn any_end(&mut self, steps: &Steps<'_>) -> bool {
        self.for_each_end(steps.layer, |end| if steps.is_open(end) { Err(end) } else { Ok(()) }).is_err()
    }

    /// Calls `visit` with each point that serves some goal, perhaps more than once.
    pub fn for_each_end<E>(
        &mut self,
        layer: &Layer,
        mut visit: impl FnMut(Point) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        if self.area == Area::Exact {
            return self.points.iter().try_for_each(|&goal| visit(goal));
        }
        for group in 0..self.group_count() {
            for part in self.surroundings(layer, self.group_bounds(group)) {
                for square in Rect::sized(part.width() as i32, part.height() as i32).in_squares(PATCH as i32).points() {
                    let top_left = part.top_left().plus(Point::new(square.x * PATCH as i32, square.y * PATCH as i32));
                    let Some(mask) = self.ends_in(layer, top_left) else { continue };
                    points_of(top_left, &mask).try_for_each(&mut visit)?;
                }
            }
        }
        Ok(())
    }
}

/// Calls `visit` with the place of each of `points` that lies in `cells`, until it returns false. Few do, so it first
/// asks whether any in a group of 16 does, with no branch, which the compiler does with vectors.
fn scan(layer: &Layer, points: &[Point], cells: Rect, visit: &mut dyn FnMut(usize) -> bool) {
    let (groups, rest) = points.as_chunks::<16>();
    layer.backend.run(
        #[inline(always)]
        || {
            let Point { x: left, y: top } = cells.top_left();
            let width = cells.width() as u32;
            let height = cells.height() as u32;
            let inside = |point: &Point| (((point.x - left) as u32) < width) & (((point.y - top) as u32) < height);
            let mut visit_inside = |first: usize, group: &[Point]| {
                (first..).zip(group).filter(|(_, point)| inside(point)).all(|(place, _)| visit(place))
            };
            for (first, group) in (0..).step_by(16).zip(groups) {
                if group.iter().fold(false, |any, point| any | inside(point)) && !visit_inside(first, group) {
                    return;
                }
            }
            visit_inside(groups.len() * 16, rest);
        },
    );
}
