//! Reads paths and ranges out of the tiles' costs.
//!
//! Tiles keep no record of where a cost came from. A step is on a cheapest path if the costs at its two ends differ
//! by just what it costs, so ways are found again afterwards, by one fixed rule.

use super::{Tiles, board::steps_inside};
use crate::{
    cost::Cost,
    error::Result,
    geometry::{Heading, Point, STRAIGHT_HEADINGS, opposite, set_bits},
    map::{LAST, PATCH, SPACING, Steps, Tally, TileLine, Way},
    memory::Buffer,
    path::{Run, Trail, push_joining},
    search::task::Task,
    simd::{FAR, Sheet, lanes_where},
};
use std::hint::select_unpredictable as select;

/// The fuel for tracing a way across one tile, and for doing so under an overlay.
const TRACE: i64 = 2;
const OVERLAID_TRACE: i64 = 6;

/// Picks one of the headings in which a cheapest step arrives at a point. It keeps that of the step `after`, if it can.
/// Otherwise it prefers a straight one, so that a path with free diagonals does not zig-zag.
#[inline(always)]
fn choose(arrivals: u8, after: Heading) -> Heading {
    let straight = arrivals & STRAIGHT_HEADINGS;
    let other = select(straight != 0, straight, arrivals).trailing_zeros() as usize;
    select(arrivals >> (after % 8) & 1 != 0, after, other) % 8
}

/// As [`Tiles::trace_in`], for a narrow tile where walls and the price of entering are the only rules. It compares all
/// eight neighbours with no branch, as the way that a path goes over terrain is hard to predict. Returns the place
/// where it stops.
#[inline(never)]
fn trace_plainly(
    steps: &Steps<'_>,
    costs: &Sheet,
    top_left: Point,
    place: Point,
    runs: &mut Buffer<Run>,
) -> Result<Point> {
    const OFFSETS: [u8; 8] = [1, 17, 16, 15, 255, 239, 240, 241];
    let place_of = |slot: u8| Point::new((slot % 16).into(), (slot / 16).into());
    let costs = costs.as_flattened();
    let mut slot = (place.y * 16 + place.x) as u8;
    let mut heading = runs.last().map_or(0, |run| opposite(run.heading()));
    // A run is written at every step, but kept only once the heading changes.
    let mut found = [(0_u8, 0_u8); PATCH + 1];
    let (mut count, mut length) = (0, 0);
    for _ in 0..PATCH {
        let point = top_left.plus(place_of(slot));
        let entering = steps.metric.at(steps.layer.terrain.price(point));
        let before = [0, 1].map(|heading| Cost::from(costs[usize::from(slot)]).wrapping_sub(entering.step(heading)));
        let mut arrivals = 0;
        for (heading, offset) in OFFSETS.into_iter().enumerate() {
            arrivals |=
                u8::from(Cost::from(costs[usize::from(slot.wrapping_sub(offset))]) == before[heading % 2]) << heading;
        }
        arrivals &= (steps.candidates(point) & steps_inside(place_of(slot))).rotate_left(4);
        if arrivals == 0 {
            break;
        }
        let next = choose(arrivals, heading);
        let turns = (next != heading) | (count == 0);
        count += usize::from(turns);
        length = select(turns, 1, length + 1);
        heading = next;
        found[count] = (heading as u8, length);
        slot = slot.wrapping_sub(OFFSETS[heading]);
    }
    let found = found[1..=count].iter().map(|&(heading, length)| Run::new(opposite(heading.into()), length.into()));
    found.enumerate().try_for_each(|(nth, run)| if nth == 0 { push_joining(runs, 0, run) } else { runs.push(run) })?;
    Ok(place_of(slot))
}

impl Tiles {
    #[inline(never)]
    pub fn cost_at(&self, point: Point) -> Option<Cost> {
        self.board.copies(point).map(|(page, place)| self.cost_in(page, place)).min().filter(|&cost| cost != FAR)
    }

    /// Walks back from `here`, which costs `cost`, for as long as the steps that led there are inside one tile, but
    /// for at most a side's length. Returns the cost where it stops.
    #[inline(never)]
    fn trace_in(
        &self,
        steps: &Steps<'_>,
        page: usize,
        here: &mut Point,
        mut cost: Cost,
        trail: &mut Trail,
    ) -> Result<Cost> {
        let top_left = self.board.top_left_of(page);
        let costs = self.costs_of(page);
        let tile = self.board.pages.get(page);
        if steps.features.has_only_walls_and_entry_prices() && !tile.is_wide() && costs(here.minus(top_left)) == cost {
            let place =
                trace_plainly(steps, self.sheets.get(tile.low), top_left, here.minus(top_left), &mut trail.runs)?;
            *here = top_left.plus(place);
            return Ok(costs(place));
        }
        let mut heading = trail.runs.last().map_or(0, |run| opposite(run.heading()));
        for _ in 0..PATCH {
            let point = *here;
            let entering =
                if steps.features.prices_by_entry() { Some(steps.metric.at(steps.price(point))) } else { None };
            let place = point.minus(top_left);
            // The costs are compared before the rules are asked, as that is quicker and rules out most headings.
            let may_fit = |&heading: &Heading| {
                let before = costs(place.moved(heading, -1));
                entering.map_or(before < cost, |entering| before + entering.step(heading) == cost)
            };
            let candidates = set_bits((steps.candidates(point) & steps_inside(place)).rotate_left(4));
            let mut likely = candidates.filter(may_fit).fold(0, |all, heading| all | 1 << heading);
            let step = loop {
                if likely == 0 {
                    return Ok(cost);
                }
                heading = choose(likely, heading);
                let from = point.moved(heading, -1);
                let step = cost - costs(from.minus(top_left));
                if (entering.is_some() || step == steps.step_cost(from, heading, point))
                    && (steps.is_bare(point) || steps.step_into(point, heading).is_some())
                {
                    break step;
                }
                likely &= !(1 << heading);
            };
            *here = point.moved(heading, -1);
            cost -= step;
            trail.push_back(*here, Way::Step(heading), point)?;
        }
        Ok(cost)
    }

    /// A seam or a link between `point` and a point that is cheaper by just its cost.
    pub fn leap(&self, steps: &Steps<'_>, point: Point, cost: Cost) -> Option<(Way, Point, Cost)> {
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
        let origins = task.state.origins.all();
        let dearest_origin = origins.iter().map(|origin| origin.cost).max().unwrap_or(0);
        while *fuel > 0 {
            *fuel -= if steps.has_overlay() { OVERLAID_TRACE } else { TRACE } + PATCH as i64 * steps.point_fuel();
            if *cost <= dearest_origin && origins.iter().any(|origin| (origin.point, origin.cost) == (*here, *cost)) {
                return Ok(true);
            }
            // Crossing a tile takes up to this many runs, and is done whole so that slices do not change the path.
            trail.runs.reserve(PATCH)?;
            let before = *here;
            for (page, _) in self.board.copies(before) {
                *cost = self.trace_in(steps, page, here, *cost, trail)?;
                if *here != before {
                    break;
                }
            }
            if *here == before {
                *fuel -= steps.layer.links.count(before, true) as i64 * (1 + steps.point_fuel());
                let (way, from, leap) = self.leap(steps, before, *cost).expect("each cost came from another");
                trail.push_back(from, way, before)?;
                *here = from;
                *cost -= leap;
            }
        }
        Ok(false)
    }

    /// Counts the points that have been reached in a few tiles, evenly spaced in the order in which they were added. It
    /// leaves out their rims, which are all that a tile has until it is visited.
    pub fn sample(&self, tiles: usize) -> Tally {
        let mut tally = Tally::default();
        self.backend.run(
            #[inline(always)]
            || {
                for page in (0..self.tile_count()).step_by(self.tile_count().div_ceil(tiles).max(1)) {
                    let mut above = 0;
                    for line in 1..LAST {
                        let costs = self.costs_along(page, TileLine::row(line));
                        let reached = lanes_where(|x| costs[x] != FAR) & !(1 | 1 << SPACING);
                        tally.open += reached.count_ones() as usize;
                        tally.squares += (reached & above & (reached & above) >> 1).count_ones() as usize;
                        above = reached;
                    }
                }
            },
        );
        tally
    }

    /// Calls `visit` once with each point that a flood reached within `limit`.
    #[inline(always)]
    pub fn for_each_reached(&self, limit: Cost, mut visit: impl FnMut(Point, Cost) -> Result<()>) -> Result<()> {
        for page in 0..self.board.pages.len() {
            let top_left = self.board.top_left_of(page);
            // A tile's last row and column are visited as the first of its neighbours.
            for line in 0..LAST {
                let costs = self.costs_along(page, TileLine::row(line));
                for x in set_bits(lanes_where(|x| costs[x] <= limit.min(FAR - 1)) & !(1 << SPACING)) {
                    visit(top_left.plus(Point::new(x as i32, line as i32)), costs[x])?;
                }
            }
        }
        Ok(())
    }
}
