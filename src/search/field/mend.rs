//! Mends a field after an edit, in time that follows the costs that change.
//!
//! Visits can only lower costs. So a field first forgets each cost that may now be too low, and visits then fill the
//! hole from its edge. A cost may stay if it is *supported*, which is when some real way is still that cheap:
//!
//! - the point is an end, and ending there costs no more; or
//! - it has a step or a leap to a supported point, and the two costs add up to no more.
//!
//! Costs fall along a chain of support, so no chain goes round in a circle.
//!
//! ```text
//!     G 1 2 3 4        G 1 2 3 4        G 1 2 3 4       A wall goes up. The costs behind it lose their
//!     # # 3 4 5   ->   # # # 4 5   ->   # # # 4 5       support, unless another step gives them as much.
//!     6 5 4 5 6        . . . 5 6        8 7 6 5 6       Visits then give them new ones.
//! ```
//!
//! A tile's steps are bits, so all its points are examined at once. A point on its rim may also be supported inside a
//! neighbour. When a tile forgets such a point, or one that a leap leads to, the tile that may rely on it is examined.

use super::flood::Flood;
use crate::{
    cost::Cost,
    error::Result,
    geometry::{EAST, Heading, NORTH, Point, Rect, SOUTH, STEPS, opposite},
    map::{LAST, MOST_COPIES, PATCH, PatchMask, SIDES, Steps, leaping_points, points_of, tiling},
    search::{engine::Onward, passes::Workspace},
    simd::{FAR, each_lane, lanes_where},
};

/// The fuel for refreshing or examining a tile, leaps aside.
const MEND: i64 = 2;
const LEAPS_PER_FUEL: usize = 4;
const EVERY_POINT: PatchMask = [u16::MAX; PATCH];

/// A bit for each point along one side of a mask.
#[inline(always)]
fn along(mask: &PatchMask, side: Heading) -> u16 {
    match side {
        SOUTH => mask[LAST],
        NORTH => mask[0],
        _ => lanes_where(|y| mask[y] >> if side == EAST { LAST } else { 0 } & 1 != 0),
    }
}

#[inline(always)]
fn add_along(mask: &mut PatchMask, side: Heading, bits: u16) {
    match side {
        SOUTH => mask[LAST] |= bits,
        NORTH => mask[0] |= bits,
        _ => *mask = each_lane(|y| mask[y] | u16::from(bits & 1 << y != 0) << if side == EAST { LAST } else { 0 }),
    }
}

/// The place of the corner of a tile in a diagonal heading.
fn corner(heading: Heading) -> Point {
    Point::new(STEPS[heading].x.max(0), STEPS[heading].y.max(0)).times(LAST as i32)
}

fn has(mask: &PatchMask, place: Point) -> bool {
    mask[place.y as usize] >> place.x & 1 != 0
}

/// The points that have some step onward.
#[inline(always)]
fn stepping(onward: &Onward) -> PatchMask {
    onward.iter().fold([0; PATCH], |any, points| each_lane(|y| any[y] | points[y]))
}

/// Returns those of the `kept` points of a tile that are supported. The `held` ones need no step inside the tile.
///
/// Each round first drops every onward step that leads to a point that is not kept. Shifting the mask of kept points by
/// the step tests that for all 256 at once. It then drops each point that has no onward step left and is not held. So
/// loss of support spreads a step a round, until a round drops nothing.
#[inline(always)]
fn keep_supported(onward: &mut Onward, held: &PatchMask, mut kept: PatchMask) -> PatchMask {
    loop {
        let rows = [each_lane(|y| kept[(y + LAST) % PATCH]), kept, each_lane(|y| kept[(y + 1) % PATCH])];
        for (points, step) in onward.iter_mut().zip(STEPS) {
            let beyond = rows[(step.y + 1) as usize];
            *points = each_lane(|y| points[y] & beyond[y].rotate_right(step.x as u32 % 16));
        }
        let stepping = stepping(onward);
        let still = each_lane(|y| kept[y] & (held[y] | stepping[y]));
        if still == kept {
            return kept;
        }
        kept = still;
    }
}

/// The points of a tile that have leaps either way, and the most leaps that they can have, if there are any.
fn leaping_either_way(steps: &Steps<'_>, top_left: Point) -> Option<(PatchMask, usize)> {
    let either = [false, true].into_iter().filter_map(|inward| leaping_points(steps, top_left, inward));
    either.reduce(|one, other| (each_lane(|y| one.0[y] | other.0[y]), one.1 + other.1))
}

impl Flood {
    /// Takes the memory for all that one tile can set off, so that no work on it stops halfway.
    fn make_room_to_mend(&mut self, leaps: usize) -> Result<()> {
        let tiles = (9 + MOST_COPIES * leaps).min(self.tiles.squares().area()) + 2;
        self.to_examine.make_room(tiles)?;
        self.tiles.make_room(tiles + leaps)
    }

    /// Deals with a tile whose steps or ends may have changed. Its costs may now be too low, so it is to be examined.
    /// They may also be too high, so it is to be visited again, and its ends are seeded.
    pub(super) fn refresh(&mut self, steps: &Steps<'_>, square: Point, fuel: &mut i64) -> Result<()> {
        *fuel -= MEND;
        // Until some tile has been visited, there is nothing that relies on another.
        if self.tiles.has_visited() {
            let top_left = tiling::top_left(square);
            let leaps = leaping_either_way(steps, top_left);
            self.make_room_to_mend(leaps.map_or(0, |(_, most)| most))?;
            if let Some((points, most)) = leaps {
                *fuel -= (most / LEAPS_PER_FUEL) as i64;
                self.tell_leaps(steps, top_left, &points, 0)?;
            }
        }
        if let Some(page) = self.tiles.page(square) {
            self.tiles.make_room(1)?;
            self.to_examine.add(square, 0)?;
            let least = self.tiles.least_among(page, &EVERY_POINT);
            self.tiles.set_unread(page);
            if least != FAR {
                self.tiles.revisit(page, least, 0)?;
            }
        }
        self.seed(steps, square)?;
        self.to_refresh.take();
        Ok(())
    }

    /// Lowers each end of a tile to what it costs to end there. Returns whether it has any.
    fn seed(&mut self, steps: &Steps<'_>, square: Point) -> Result<bool> {
        let seeded = self.ends.with_arrivals(steps, &mut self.tiles, square, |tiles, arrivals| {
            tiles.lower_to(square, &arrivals.costs, arrivals.least)
        });
        seeded.transpose().map(|seeded| seeded.is_some())
    }

    /// For points that have been forgotten, or whose leaps may have changed. The tiles that leap to them are examined,
    /// and those that they leap to are visited again, which carries costs back over each leap.
    fn tell_leaps(&mut self, steps: &Steps<'_>, top_left: Point, points: &PatchMask, key: Cost) -> Result<()> {
        let layer = steps.layer;
        for point in points_of(top_left, points) {
            let across =
                layer.layout.headings_across_seams(point).filter_map(|heading| layer.layout.next(point, heading));
            let sources = layer.links.at::<true>(point).map(|link| (layer.links.list[link].from, [true, false]));
            let targets = layer.links.at::<false>(point).map(|link| (layer.links.list[link].to, [false, true]));
            for (other, [leaps_here, leaps_there]) in
                across.map(|other| (other, [true; 2])).chain(sources).chain(targets)
            {
                for square in tiling::squares_over(Rect::at(other, 1, 1)).points() {
                    let Some(page) = self.tiles.page(square) else { continue };
                    let cost = self.tiles.cost_in(page, other.minus(tiling::top_left(square)));
                    if cost != FAR && leaps_here {
                        self.to_examine.add(square, key)?;
                    }
                    if cost != FAR && leaps_there {
                        self.tiles.make_room(1)?;
                        self.tiles.revisit(page, cost, 0)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Has a tile forget each cost that is not supported, and then has every tile examined that may have relied on one.
    ///
    /// Support can come from inside the tile, from a neighbour that shares the point, or over a leap. So the neighbours
    /// are read first, and the leaps are tried one at a time.
    pub(super) fn examine(
        &mut self,
        workspace: &mut Workspace,
        steps: &Steps<'_>,
        square: Point,
        fuel: &mut i64,
    ) -> Result<()> {
        let page = self.tiles.page(square).expect("only a tile with costs is examined");
        let top_left = tiling::top_left(square);
        self.read(workspace, steps, page, fuel)?;
        let mut neighbours = [None; 8];
        for (heading, neighbour) in neighbours.iter_mut().enumerate() {
            // A diagonal neighbour matters only to a corner.
            *neighbour = self
                .tiles
                .page(square.moved(heading, 1))
                .filter(|_| heading % 2 == 0 || has(&self.ways.get(page).reached, corner(heading)));
            neighbour.map_or(Ok(()), |other| self.read(workspace, steps, other, fuel))?;
        }
        let leaps = leaping_either_way(steps, top_left);
        let most_leaps = leaps.map_or(0, |(_, most)| most);
        self.make_room_to_mend(MOST_COPIES * most_leaps)?;
        self.to_examine.take();
        *fuel -= MEND + (most_leaps / LEAPS_PER_FUEL) as i64 * (1 + steps.point_fuel());

        let mut held = self.ways.get(page).ends;
        for point in leaps.iter().flat_map(|(points, _)| points_of(top_left, points)) {
            let place = point.minus(top_left);
            let cost = self.tiles.cost_in(page, place);
            let mut onward =
                steps.leaps(point, false).filter_map(|(_, other, leap)| Some(self.tiles.cost_at(other)? + leap));
            held[place.y as usize] |=
                u16::from(cost != FAR && steps.is_open(point) && onward.any(|offered| offered <= cost)) << place.x;
        }
        let (lost, least) = steps.layer.backend.run(
            #[inline(always)]
            || self.forget_unsupported(page, &neighbours, held),
        )?;
        if least == FAR {
            return Ok(());
        }
        for (heading, _) in neighbours.iter().enumerate().filter(|(_, other)| other.is_some()) {
            let shared_a_lost_point =
                if heading % 2 == 0 { along(&lost, heading) != 0 } else { has(&lost, corner(heading)) };
            if shared_a_lost_point {
                self.to_examine.add(square.moved(heading, 1), least)?;
            }
        }
        if self.seed(steps, square)? {
            self.tiles.set_unread(page);
        }
        leaps.map_or(Ok(()), |(points, _)| self.tell_leaps(steps, top_left, &each_lane(|y| points[y] & lost[y]), least))
    }

    /// `held` are the points that are ends or have a leap onward. It adds the points of the rim that a neighbour
    /// supports: those that have an onward step there, and cost no more there. Returns the points that it forgot, and
    /// their lowest cost.
    #[inline(always)]
    fn forget_unsupported(
        &mut self,
        page: usize,
        neighbours: &[Option<usize>; 8],
        mut held: PatchMask,
    ) -> Result<(PatchMask, Cost)> {
        // For each side, the points that are cheaper here than in the neighbour.
        let mut unshared = [0; 8];
        for side in SIDES {
            let Some(other) = neighbours[side] else { continue };
            let own = self.tiles.side(page, side);
            let theirs = self.tiles.side(other, opposite(side));
            unshared[side] = lanes_where(|lane| own[lane] < theirs[lane]);
            add_along(
                &mut held,
                side,
                !unshared[side] & along(&stepping(&self.ways.get(other).onward), opposite(side)),
            );
        }
        for heading in [1, 3, 5, 7] {
            let Some(other) = neighbours[heading] else { continue };
            let (here, there) = (corner(heading), corner(opposite(heading)));
            let steps_on = has(&stepping(&self.ways.get(other).onward), there);
            held[here.y as usize] |=
                u16::from(steps_on && self.tiles.cost_in(other, there) <= self.tiles.cost_in(page, here)) << here.x;
        }
        let ways = self.ways.get_mut(page);
        let kept = keep_supported(&mut ways.onward, &held, ways.reached);
        let lost = each_lane(|y| ways.reached[y] & !kept[y]);
        ways.reached = kept;

        // The tile is visited again to fill the hole. No forgotten point comes back cheaper, so the least of their old
        // costs will do as its key, unless a kept cost has yet to be handed on.
        let least = self.tiles.least_among(page, &lost);
        self.tiles.forget(page, &lost);
        let sides = SIDES
            .into_iter()
            .filter(|&side| unshared[side] & along(&kept, side) != 0)
            .fold(0, |all, side| all | 1 << side);
        let key = if sides != 0 { self.tiles.least_among(page, &kept) } else { least };
        if key != FAR && kept != [0; PATCH] {
            self.tiles.revisit(page, key, sides)?;
            self.tiles.set_read(page)?;
        }
        Ok((lost, least))
    }
}
