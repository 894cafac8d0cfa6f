//! A lower bound on the cost from a point to the nearest end.
//!
//! It is the cost in a world with no walls, where all ground has one price and the links still work. There, a way from
//! any point heads straight for a *beacon*: a goal, or the start of a link. So the estimate is the least, over the
//! beacons, of the distance to one plus the rest of the way from it, which is worked out once for each query.
//!
//! The map's cheapest price is always safe to count, but one cell of road would then weaken the estimate everywhere.
//! So where the points that are cheaper than the ground fit in a few small areas, it counts the ground's price, and
//! makes those areas beacons too, which are free to cross.
//!
//! Being a true cost in some world, the estimate never falls by more than a step costs. So keys never fall along a way,
//! which is what bounds the work of every engine.
//!
//! A prepared grid has [landmarks](super::landmarks), which give a second estimate. Engines take the higher of the two.

use super::goals::{FEW_GOALS, Goals};
use crate::{
    cost::{Cost, DIAGONAL, Metric, STRAIGHT},
    geometry::{Point, Rect, set_bits},
    map::{CheapArea, Features, Layer, MOST_CHEAP_AREAS, MOST_GROUPS, PATCH, patch_at},
    rules::{Layout, Moves},
    simd::{Backend, Line, each_lane, least_lane},
};

const MOST_BYPASSES: usize = MOST_GROUPS + MOST_CHEAP_AREAS;
const MOST_BEACONS: usize = FEW_GOALS + MOST_BYPASSES;
/// A way on from a link is far out of the way if it costs this many times the straight line from the start.
const FAR_OUT_OF_THE_WAY: Cost = 8;

#[derive(Clone, Copy, Default)]
struct Beacon {
    area: Rect,
    /// How much of the way to `area` need not be paid for: a goal's radius, or what the step into a cheap area saves.
    discount: Cost,
    /// The cost from there on.
    rest: Cost,
}

/// A group of links, or a cheap area. A way that comes to the beacon goes on from anywhere in `to`, for the beacon's
/// `rest`.
#[derive(Clone, Copy, Default)]
struct Bypass {
    beacon: Beacon,
    to: Rect,
}

/// A bit for each beacon that a search must look at.
pub(super) type Shortlist = u64;

/// With no beacons it is 0 everywhere, which makes a search a flood.
pub(super) struct Estimate {
    layout: Layout,
    backend: Backend,
    is_flat_and_square: bool,
    /// What it counts for each step.
    pub per_step: Metric,
    beacons: [Beacon; MOST_BEACONS],
    count: usize,
}

impl Estimate {
    pub fn new() -> Self {
        Self {
            layout: Layout::default(),
            backend: Backend::Portable,
            is_flat_and_square: false,
            per_step: Metric::default(),
            beacons: [Beacon::default(); MOST_BEACONS],
            count: 0,
        }
    }

    pub fn clear(&mut self) {
        self.count = 0;
        self.per_step = Metric::default();
    }

    /// Counts the ground's price if that gives the higher estimate at the start, and otherwise the cheapest.
    pub fn head_for(&mut self, layer: &Layer, goals: &Goals, start: Point) {
        let summary = &layer.terrain.summary;
        self.layout = layer.layout;
        self.backend = layer.backend;
        self.is_flat_and_square = !layer.features.has(Features::HEXAGONS | Features::SEAMS);
        self.add_goals(layer, goals, layer.cheapest_metric());
        let mut cheap_areas = summary.cheap_areas().unwrap_or_default();
        if !cheap_areas.is_empty() {
            let at_cheapest = self.at(self.all(), start);
            let ground = layer.rules.metric().at(summary.ground);
            self.add_goals(layer, goals, ground);
            self.add_bypasses(layer, false, cheap_areas, start);
            if self.at(self.all(), start) <= at_cheapest {
                cheap_areas = &[];
                self.add_goals(layer, goals, layer.cheapest_metric());
            } else if layer.features.has(Features::LINKS) {
                self.add_goals(layer, goals, ground);
            }
        }
        if layer.features.has(Features::LINKS) {
            self.add_bypasses(layer, true, cheap_areas, start);
        }
    }

    fn add(&mut self, beacon: Beacon) {
        self.beacons[self.count] = beacon;
        self.count += 1;
    }

    /// Starts afresh, with the goals as its only beacons.
    fn add_goals(&mut self, layer: &Layer, goals: &Goals, per_step: Metric) {
        self.per_step = per_step;
        self.count = 0;
        for group in 0..goals.group_count() {
            let touching = goals.zero_steps_from(layer, goals.group_bounds(group));
            let rest = goals.least_cost(group);
            // With diagonal steps a radius makes a square. With any other moves, all steps are as long.
            self.add(if layer.rules.moves == Moves::Four || layer.rules.moves.is_hex() {
                Beacon { area: touching, discount: goals.radius() as Cost * per_step.straight, rest }
            } else {
                Beacon { area: touching.padded(goals.radius()), discount: 0, rest }
            });
        }
    }

    /// Dijkstra's algorithm over the bypasses, from the goals backward. Each becomes a beacon, unless walking to a goal
    /// is as cheap from all of it. Those that are far out of the way are merged into one, so that a short query pays
    /// little for them.
    fn add_bypasses(&mut self, layer: &Layer, with_links: bool, cheap_areas: &[CheapArea], start: Point) {
        let links = layer.links.groups.iter().filter(|_| with_links).map(|group| {
            let rest = Cost::from(layer.terrain.cheapest()) + STRAIGHT * Cost::from(group.least_extra_cost);
            Bypass { beacon: Beacon { area: group.from, discount: 0, rest }, to: group.to }
        });
        let longest = usize::from(layer.rules.moves != Moves::Four);
        let per_step = self.per_step;
        let cheap = cheap_areas.iter().map(|area| {
            let discount = per_step.step(longest) - layer.rules.metric().at(area.cheapest).step(longest);
            // Under the mean of two prices, the step out of the area saves something too.
            let to = area.points.padded(layer.features.has(Features::MEAN).into());
            Bypass { beacon: Beacon { area: area.points, discount, rest: 0 }, to }
        });
        let goals = self.all();
        let far = FAR_OUT_OF_THE_WAY * self.at(goals, start);
        let on_foot =
            |this: &Self, area: Rect| set_bits(goals).map(|goal| this.by_area(goal, area)).fold(Cost::MAX, Cost::min);
        let mut bypasses = [Bypass::default(); MOST_BYPASSES];
        let mut rests = [0; MOST_BYPASSES];
        let mut unsettled: u64 = 0;
        for (number, bypass) in links.chain(cheap).enumerate() {
            bypasses[number] = bypass;
            rests[number] = bypass.beacon.rest + on_foot(self, bypass.to);
            unsettled |= 1 << number;
        }
        while let Some(next) = set_bits(unsettled).min_by_key(|&number| rests[number]) {
            let beacon = Beacon { rest: rests[next], ..bypasses[next].beacon };
            if beacon.rest > far {
                return self.add(set_bits(unsettled).map(|number| bypasses[number].beacon).fold(beacon, |all, one| {
                    Beacon { area: all.area.union(one.area), discount: all.discount.max(one.discount), ..all }
                }));
            }
            unsettled &= !(1 << next);
            if beacon.rest < on_foot(self, beacon.area) + self.across(beacon.area) + beacon.discount {
                self.add(beacon);
                for number in set_bits(unsettled) {
                    let Bypass { beacon, to } = bypasses[number];
                    rests[number] = rests[number].min(beacon.rest + self.by_area(self.count - 1, to));
                }
            }
        }
    }

    /// More than the estimates of any two points of `area` can differ by.
    fn across(&self, area: Rect) -> Cost {
        self.per_step.straight * (area.width() + area.height()) as Cost
    }

    /// The least cost by one beacon from any point of `area`.
    #[inline(always)]
    fn by_area(&self, beacon: usize, area: Rect) -> Cost {
        let beacon = self.beacons[beacon];
        self.by(&self.layout, &Beacon { area: beacon.area.reached_by(area), ..beacon }, area.top_left())
    }

    #[inline(always)]
    fn by(&self, layout: &Layout, beacon: &Beacon, point: Point) -> Cost {
        let gaps = layout.gaps(point, beacon.area);
        let distance = if layout.moves.is_hex() {
            layout.leaning_steps(gaps, layout.lean(beacon.area)) as Cost * self.per_step.straight
        } else {
            self.per_step.distance(gaps, Point::default())
        };
        beacon.rest + distance.saturating_sub(beacon.discount)
    }

    #[inline(always)]
    pub fn all(&self) -> Shortlist {
        (1 << self.count) - 1
    }

    /// The beacons that can be the best for some point of the patch at `top_left`.
    #[inline(always)]
    pub fn shortlist(&self, top_left: Point) -> Shortlist {
        if self.count <= 1 { self.all() } else { self.compare_beacons(patch_at(top_left)) }
    }

    fn compare_beacons(&self, patch: Rect) -> Shortlist {
        let mut least = [0; MOST_BEACONS];
        let least = &mut least[..self.count];
        least.iter_mut().enumerate().for_each(|(beacon, least)| *least = self.by_area(beacon, patch));
        let beaten_above = least.iter().fold(Cost::MAX, |best, &cost| best.min(cost)) + self.across(patch);
        least.iter().rev().fold(0, |shortlist, &cost| shortlist << 1 | u64::from(cost <= beaten_above))
    }

    #[inline(always)]
    pub fn at(&self, shortlist: Shortlist, point: Point) -> Cost {
        if shortlist == 1 && self.is_flat_and_square {
            return self.by(&self.flat_squares(), &self.beacons[0], point); // The commonest case by far.
        }
        if shortlist == 0 { 0 } else { self.least_by(shortlist, point) }
    }

    #[inline(never)]
    fn least_by(&self, shortlist: Shortlist, point: Point) -> Cost {
        set_bits(shortlist).map(|beacon| self.by(&self.layout, &self.beacons[beacon], point)).fold(Cost::MAX, Cost::min)
    }

    /// The layout with the tests for hexagons and seams made constant.
    #[inline(always)]
    fn flat_squares(&self) -> Layout {
        Layout { moves: Moves::Four, wrap_x: false, wrap_y: false, ..self.layout }
    }

    /// As [`Self::at`] for all beacons, on a map that is known to be of squares with no seam.
    #[inline(always)]
    pub fn on_flat_squares(&self, point: Point) -> Cost {
        let by = |beacon: &Beacon| self.by(&self.flat_squares(), beacon, point);
        self.beacons[..self.count].iter().map(by).fold(Cost::MAX, Cost::min)
    }

    /// For each of the 16 points of one side of a patch, how many steps lead to a beacon, and how many of them are
    /// diagonal. The side runs from `first`, down if `upright` and otherwise to the right.
    #[inline(always)]
    fn steps_along(&self, beacon: &Beacon, first: Point, upright: bool) -> [Line; 2] {
        if self.is_flat_and_square {
            steps_along(&self.flat_squares(), beacon.area, first, upright)
        } else {
            self.steps_along_any_layout(beacon.area, first, upright)
        }
    }

    /// It is kept out of line for size.
    #[inline(never)]
    fn steps_along_any_layout(&self, area: Rect, first: Point, upright: bool) -> [Line; 2] {
        self.backend.run(
            #[inline(always)]
            || steps_along(&self.layout, area, first, upright),
        )
    }

    /// Whether [`Self::least_along`] serves for costs that have room for `headroom` to be added.
    #[inline(always)]
    pub fn fits_lanes(&self, headroom: u32) -> bool {
        2 * PATCH as Cost * self.per_step.straight <= headroom.into()
    }

    /// The least of `costs[i]` plus the estimate at the i-th point of one side of a patch.
    ///
    /// An estimate takes 64 bits, but along a side it changes by at most a step for each point. So it is split into a
    /// part that all sixteen points share and a remainder that fits in a 32-bit lane. The remainders are added to the
    /// costs, one vector minimum finds the best point, and the shared part is added back.
    #[inline(always)]
    pub fn least_along(&self, shortlist: Shortlist, first: Point, upright: bool, costs: &Line) -> Cost {
        let straight = self.per_step.straight;
        let extra = self.per_step.diagonal - straight;
        let mut least = Cost::MAX;
        for beacon in set_bits(shortlist).map(|beacon| &self.beacons[beacon]) {
            let [steps, diagonal] = self.steps_along(beacon, first, upright);
            let of_first = Cost::from(steps[0]) * straight + Cost::from(diagonal[0]) * extra;
            let shared = of_first.saturating_sub(PATCH as Cost * straight).max(beacon.discount);
            // The lanes wrap, so only the low bits count. Taking off more than any lane has would leave 0 all the same.
            let taken_off = shared.min(of_first + PATCH as Cost * straight) as u32;
            let best = least_lane(each_lane(|lane| {
                let distance =
                    steps[lane].wrapping_mul(straight as u32).wrapping_add(diagonal[lane].wrapping_mul(extra as u32));
                costs[lane] + (distance.wrapping_sub(taken_off) as i32).max(0) as u32
            }));
            least = least.min(beacon.rest + Cost::from(best) + (shared - beacon.discount));
        }
        least
    }

    /// The same for whole costs.
    #[inline(always)]
    pub fn least_along_widely(&self, shortlist: Shortlist, first: Point, upright: bool, costs: &[Cost; PATCH]) -> Cost {
        let times = |count: u32, price: Cost| Cost::from(count) * Cost::from(price as u32);
        let extra = self.per_step.diagonal - self.per_step.straight;
        let mut least = Cost::MAX;
        for beacon in set_bits(shortlist).map(|beacon| &self.beacons[beacon]) {
            let [steps, diagonal] = self.steps_along(beacon, first, upright);
            let keys: [Cost; PATCH] = each_lane(|lane| {
                costs[lane]
                    + (times(steps[lane], self.per_step.straight) + times(diagonal[lane], extra))
                        .saturating_sub(beacon.discount)
            });
            least = least.min(beacon.rest + keys.into_iter().fold(Cost::MAX, Cost::min));
        }
        least
    }

    /// No less than the estimate at a point with this [separation](Layout::separation) from a goal. `lengths` are the
    /// steps on ground of cost 1.
    pub fn most_at_separation(&self, lengths: Metric, separation: u64) -> Cost {
        // How many times the square of a way's length can exceed the separation of its ends, in 192ths: 1/3 on
        // hexagons, 1 with diagonals of 1, 4 - 2√2 rounded up with diagonals of √2, and 2 with no diagonals.
        let stretch = match lengths.diagonal {
            _ if self.layout.moves.is_hex() => 64,
            STRAIGHT => 192,
            DIAGONAL => 225,
            _ => 384,
        };
        // The unit added to each step is for the rounding of its diagonal.
        ((separation * stretch / 192).isqrt() + 1) * (self.per_step.straight + 1)
    }
}

#[inline(always)]
fn steps_along(layout: &Layout, area: Rect, first: Point, upright: bool) -> [Line; 2] {
    let gaps = layout.gaps_along(first, upright, area);
    if layout.moves.is_hex() {
        return [layout.each_leaning_steps(&gaps, layout.lean(area)), [0; PATCH]];
    }
    let gap = |axis: usize, lane: usize| gaps[axis][lane].unsigned_abs();
    [each_lane(|lane| gap(0, lane).max(gap(1, lane))), each_lane(|lane| gap(0, lane).min(gap(1, lane)))]
}
