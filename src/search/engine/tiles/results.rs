//! Reads paths, ranges and fields out of the tiles' costs.
//!
//! Tiles keep no record of where a cost came from. A step is on a cheapest path if the costs at its two ends differ
//! by just what it costs, so ways are found again afterwards, by one fixed rule.

use super::{STRIDE, Tiles, leaps::leaping_points, relax::UNREACHED};
use crate::{
    cost::{Cost, to_float},
    error::Result,
    geometry::{Heading, Point, Rect, STEPS, opposite, set_bits},
    map::{COST_BITS, NO_STEP_SHIFT, PATCH, Patch, Sites, Steps, Way},
    path::Trail,
    search::{goals::points_of, task::Task},
    simd::lanes_where,
};

const WHOLE_TILE: Rect = Rect::sized(PATCH as i32, PATCH as i32);
/// Straight steps come first, so that a path with free diagonals does not zig-zag.
const PREFERENCE: [Heading; 8] = [0, 2, 4, 6, 1, 3, 5, 7];

/// Part of one row of a flow field.
pub(in crate::search) struct FieldRow<'a> {
    pub first: Point,
    /// Infinite where no end is reached.
    pub costs: &'a [f32],
    /// A bit for each heading that starts a cheapest way and stays inside this tile. Rows of other tiles that
    /// hold the same point give the rest.
    pub headings: &'a [u8],
}

impl Tiles {
    /// The up to four pages that hold a point, each with the point's place there.
    fn copies(&self, point: Point) -> impl Iterator<Item = (usize, Point)> {
        let home = self.home(point);
        [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().filter_map(move |(left, up)| {
            let square = home.minus(Point::new(left, up));
            let place = point.minus(self.top_left(square));
            (WHOLE_TILE.contains(place) && self.pages.squares().contains(square))
                .then(|| Some((self.pages.find(square)?, place)))?
        })
    }

    pub fn cost_at(&self, point: Point) -> Option<Cost> {
        self.copies(point).filter_map(|(page, place)| self.units_in(page, place)).min().map(|units| self.to_cost(units))
    }

    /// Walks back from `here`, which costs `units`, for as long as the steps that led there are inside one tile, but
    /// for at most a side's length. Returns the units where it stops.
    ///
    /// Most steps go the same way as the one after, so that heading is tried first. The costs are compared before the
    /// rules are asked, as that is quicker and rules out most headings.
    #[inline(always)]
    fn trace_in(&self, steps: &Steps<'_>, page: usize, here: &mut Point, units: u64, trail: &mut Trail) -> Result<u64> {
        let tile = self.pages.get(page);
        let top_left = self.top_left(self.pages.square(page));
        let Some(mut above) = units.checked_sub(tile.base).filter(|&above| above < UNREACHED.into()) else {
            return Ok(units);
        };
        let lengths = [self.counting.straight, self.counting.diagonal.unwrap_or(0)].map(u64::from);
        let mut heading = trail.runs.last().map_or(0, |run| opposite(run.heading()));
        for _ in 0..PATCH {
            let point = *here;
            let entry = u64::from(steps.entry_cost(point));
            let candidates = steps.candidates(point);
            let allowed = |heading: Heading| steps.step_into(point, heading).is_some();
            // Whether a step in this heading is the last of a cheapest way to `point`.
            let arrives = |heading: Heading| {
                let place = point.minus(top_left).moved(heading, -1);
                let before = tile.costs[place.y as usize % PATCH][place.x as usize % PATCH];
                let fits = (u64::from(before) + entry * lengths[heading & 1] == above) & WHOLE_TILE.contains(place);
                fits & (candidates >> opposite(heading) & 1 != 0)
                    && (steps.candidates_are_steps(point) || allowed(heading))
            };
            if !arrives(heading) {
                let Some(other) = PREFERENCE.into_iter().find(
                    #[inline(always)]
                    |&other| arrives(other),
                ) else {
                    break;
                };
                heading = other;
            }
            *here = point.moved(heading, -1);
            above -= entry * lengths[heading & 1];
            trail.push_back(*here, Way::Step(heading), point)?;
        }
        Ok(tile.base + above)
    }

    /// A seam or a link between `point` and a point that is cheaper by just its cost.
    fn leap(&self, steps: &Steps<'_>, point: Point, cost: Cost) -> Option<(Way, Point, Cost)> {
        steps
            .leaps(point, !self.counting.inward)
            .find(|&(_, other, leap)| self.cost_at(other).is_some_and(|rest| rest + leap == cost))
    }

    /// Walks from `here`, which costs `cost`, back to an origin. Returns whether it got there.
    pub fn trace(
        &self,
        task: &Task<'_>,
        here: &mut Point,
        cost: &mut Cost,
        trail: &mut Trail,
        fuel: &mut i64,
    ) -> Result<bool> {
        let steps = &task.steps;
        let origins = task.aim.origins.all();
        let dearest_origin = origins.iter().map(|origin| origin.cost).max().unwrap_or(0);
        while *fuel > 0 {
            *fuel -= 1;
            if *cost <= dearest_origin && origins.iter().any(|origin| (origin.point, origin.cost) == (*here, *cost)) {
                return Ok(true);
            }
            // Crossing a tile takes up to this many runs, and is done whole so that slices do not change the path.
            trail.runs.reserve(PATCH)?;
            let before = *here;
            for (page, _) in self.copies(before) {
                let units = self.trace_in(steps, page, here, self.to_units(*cost), trail)?;
                if *here != before {
                    *cost = self.to_cost(units);
                    break;
                }
            }
            if *here == before {
                let (way, from, leap) = self.leap(steps, before, *cost).expect("each cost came from another");
                trail.push_back(from, way, before)?;
                *here = from;
                *cost -= leap;
            }
        }
        Ok(false)
    }

    /// Calls `visit` once with each point that a flood reached within `limit`.
    #[inline(always)]
    pub fn for_each_reached(&self, limit: Cost, mut visit: impl FnMut(Point, Cost) -> Result<()>) -> Result<()> {
        for page in 0..self.pages.len() {
            let tile = self.pages.get(page);
            let top_left = self.top_left(self.pages.square(page));
            let too_high = self.too_high(tile.base, limit);
            for (y, costs) in (top_left.y..).zip(&tile.costs[..STRIDE as usize]) {
                let within = lanes_where(|x| costs[x] < too_high);
                // A tile's last row and column are visited as the first of its neighbours.
                for x in set_bits(within & !(1 << STRIDE)) {
                    visit(Point::new(top_left.x + x as i32, y), self.to_cost(tile.base + u64::from(costs[x])))?;
                }
            }
        }
        Ok(())
    }

    /// The least cost above `base` that is beyond the limit or unreached.
    fn too_high(&self, base: u64, limit: Cost) -> u32 {
        (self.to_units(limit) + 1).saturating_sub(base).min(UNREACHED.into()) as u32
    }

    /// Calls `visit` with each row of each tile of an inward flood.
    ///
    /// It first works out, for every point of a tile, what it costs to get to an end by stepping onto that point,
    /// straight and diagonally. A neighbour whose own cost equals that has a cheapest way there. The arrays are flat
    /// and padded, so that each heading is a fixed distance and the loops become vector code.
    #[inline(always)]
    pub fn for_each_field_row(&self, steps: &Steps<'_>, limit: Cost, mut visit: impl FnMut(FieldRow<'_>)) {
        const PADDING: usize = 2 * PATCH;
        let mut patch = Patch::ZEROES;
        let mut sites = Sites::ZEROES;
        let mut onto = [[0; PATCH * PATCH + 2 * PADDING]; 2];
        let lengths = [self.counting.straight, self.counting.diagonal.unwrap_or(0)];
        for page in 0..self.pages.len() {
            let tile = self.pages.get(page);
            let top_left = self.top_left(self.pages.square(page));
            patch.fill(&mut sites, steps, top_left, true);
            let own = tile.costs.as_flattened();
            let words = patch.0.as_flattened();
            for (onto, length) in onto.iter_mut().zip(lengths) {
                for (onto, (cost, word)) in onto[PADDING..].iter_mut().zip(own.iter().zip(words)) {
                    *onto = cost.wrapping_add((word & COST_BITS).wrapping_mul(length));
                }
            }
            let too_high = self.too_high(tile.base, limit);
            let mut headings = [0; PATCH * PATCH];
            let mut costs = [0.0; PATCH * PATCH];
            for index in 0..PATCH * PATCH {
                let mut cheapest = 0;
                for (heading, step) in STEPS.iter().enumerate() {
                    let neighbour = index + (PADDING as i32 + step.y * PATCH as i32 + step.x) as usize;
                    cheapest |= u32::from(onto[heading & 1][neighbour] == own[index]) << heading;
                }
                let within = own[index] < too_high;
                headings[index] = if within { (cheapest & !(words[index] >> NO_STEP_SHIFT)) as u8 } else { 0 };
                let cost = (tile.base as f64 + f64::from(own[index])) * f64::from(self.unit);
                costs[index] = if within { to_float(cost) } else { f32::INFINITY };
            }
            let on_map = Rect::at(top_left, PATCH as i32, PATCH as i32).grown(0, 0, steps.layer.bounds());
            for y in on_map.top..on_map.bottom {
                let first = Point::new(on_map.left, y);
                let start = WHOLE_TILE.index(first.minus(top_left));
                if on_map.width() == PATCH {
                    // A constant length makes the copies single instructions.
                    visit(FieldRow { first, costs: &costs[start..][..PATCH], headings: &headings[start..][..PATCH] });
                } else {
                    visit(FieldRow {
                        first,
                        costs: &costs[start..][..on_map.width()],
                        headings: &headings[start..][..on_map.width()],
                    });
                }
            }
        }
    }

    /// Calls `visit` with each point of an inward flood that has a cheapest way by a seam or a link, and that way.
    pub fn for_each_field_leap(&self, steps: &Steps<'_>, limit: Cost, mut visit: impl FnMut(Point, Way)) {
        for page in 0..self.pages.len() {
            let top_left = self.top_left(self.pages.square(page));
            let Some((points, _)) = leaping_points(steps, top_left, false) else { continue };
            for point in points_of(top_left, &points) {
                let cost = self.units_in(page, point.minus(top_left)).map(|units| self.to_cost(units));
                if let Some((way, ..)) =
                    cost.filter(|&cost| cost <= limit).and_then(|cost| self.leap(steps, point, cost))
                {
                    visit(point, way);
                }
            }
        }
    }
}
