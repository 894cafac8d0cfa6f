//! A lower bound on the cost from a point to the nearest end.
//!
//! It is the cost in a world with no walls, where all ground is cheap and the links still work. There, a way from
//! any point heads straight for a *beacon*: a goal, or the start of a link. So the estimate is the least, over the
//! beacons, of the distance to one plus the rest of the way from it, which is worked out once for each query.
//!
//! An index may have [`Landmarks`], which give a second bound. Only the tiles use it, where it is the higher.

use super::goals::{Area, FEW_GOALS, Goals};
use crate::{
    cost::{Cost, DIAGONAL, Metric, STRAIGHT, UNLIMITED},
    geometry::{Point, Rect, set_bits},
    map::{LandmarkCosts, Landmarks, Layer, LinkGroup, MOST_GROUPS, PATCH},
    rules::{Layout, Moves},
    simd::{each_lane, least_lane},
};

/// A way on from a link is far out of the way if it costs this many times the straight line from the start.
const FAR_OUT_OF_THE_WAY: Cost = 8;
/// Landmarks are read only for a goal that is more than this many cells away, as each read is a cache miss.
const TOO_NEAR_FOR_LANDMARKS: u64 = 32;
/// They must also raise the estimate at the start by one part in this many.
const LEAST_GAIN: Cost = 5;

/// The cost at which an estimate counts the ground.
///
/// The cheapest cost on the map is always safe, but one cell of road would then weaken the estimate everywhere.
/// The commonest cost is safe too once all that the cheaper points could save, the `rebate`, is taken off.
#[derive(Clone, Copy, Default)]
pub(super) struct Pace {
    pub rate: u32,
    pub rebate: Cost,
}

impl Pace {
    /// The one that gives the higher estimate for a way that would cost `length` on ground of cost 1.
    pub fn for_length(layer: &Layer, length: Cost) -> Self {
        let summary = &layer.terrain.summary;
        let longest_step = if layer.rules.metric().diagonal == DIAGONAL { DIAGONAL } else { STRAIGHT };
        let rebate = summary.shortfall * longest_step;
        if Cost::from(summary.ground - summary.cheapest) * length > rebate {
            Self { rate: summary.ground, rebate }
        } else {
            Self { rate: summary.cheapest, rebate: 0 }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Beacon {
    area: Rect,
    /// How many steps of the way to `area` need not be walked, for the sake of a goal's radius.
    spared: u32,
    /// The cost from there on.
    rest: Cost,
}

/// A bit for each beacon that a search must look at.
pub(super) type Shortlist = u64;

/// Its values are before the rebate. With no beacons it is 0 everywhere, which makes a search a flood.
pub(super) struct Estimate {
    layout: Layout,
    /// Whether the map is of squares, with no seam.
    is_plain: bool,
    lengths: Metric,
    pub pace: Pace,
    beacons: [Beacon; FEW_GOALS + MOST_GROUPS],
    count: usize,
    /// The goal's costs to the landmarks, if those are worth reading.
    to_landmarks: Option<LandmarkCosts>,
}

impl Estimate {
    pub fn new() -> Self {
        let beacons = [Beacon::default(); FEW_GOALS + MOST_GROUPS];
        Self {
            layout: Layout::default(),
            is_plain: false,
            lengths: Metric::default(),
            pace: Pace::default(),
            beacons,
            count: 0,
            to_landmarks: None,
        }
    }

    pub fn clear(&mut self) {
        self.count = 0;
        self.pace = Pace::default();
        self.to_landmarks = None;
    }

    pub fn aim(&mut self, layer: &Layer, goals: &Goals, start: Point) {
        self.layout = layer.layout;
        self.is_plain = !layer.layout.wraps() && !layer.rules.moves.is_hex();
        self.lengths = layer.rules.metric();
        self.count = 0;
        if goals.points.len() <= FEW_GOALS {
            goals.points.iter().for_each(|&goal| self.add_goal(layer, goals, Rect::at(goal, 1, 1)));
        } else {
            self.add_goal(layer, goals, goals.bounds);
        }
        // At a rate of 1 the estimate is a length, from which the real pace is chosen.
        self.pace = Pace { rate: 1, rebate: 0 };
        self.pace = Pace::for_length(layer, self.at(self.all(), start));
        if !layer.links.is_empty() {
            self.add_links(&layer.links.groups, FAR_OUT_OF_THE_WAY * self.at(self.all(), start));
        }
        self.to_landmarks = layer.landmarks.as_ref().and_then(|landmarks| self.try_landmarks(landmarks, goals, start));
    }

    fn try_landmarks(&self, landmarks: &Landmarks, goals: &Goals, start: Point) -> Option<LandmarkCosts> {
        let [goal] = *goals.points else { return None };
        if goals.area != Area::Exact || start.squared_distance(goal) <= TOO_NEAR_FOR_LANDMARKS.pow(2) {
            return None;
        }
        let by_beacons = self.at(self.all(), start).saturating_sub(self.pace.rebate);
        let costs = landmarks.costs_from(goal);
        (landmarks.bound(start, costs) > by_beacons + by_beacons / LEAST_GAIN).then_some(*costs)
    }

    /// Stops it from using landmarks, whose bound holds only for ways that come to the goal itself.
    pub fn ignore_landmarks(&mut self) {
        self.to_landmarks = None;
    }

    /// The least, over some points, of the cost to one plus the landmarks' bound there. It is 0 if they are not in use.
    #[inline(always)]
    pub fn least_by_landmarks(&self, layer: &Layer, arrivals: impl Iterator<Item = (Point, Cost)>) -> Cost {
        let (Some(goal), Some(landmarks)) = (&self.to_landmarks, &layer.landmarks) else { return 0 };
        let mut least = UNLIMITED;
        for (point, cost) in arrivals {
            least = least.min(cost + landmarks.bound(point, goal));
        }
        least + self.pace.rebate
    }

    fn add(&mut self, beacon: Beacon) {
        self.beacons[self.count] = beacon;
        self.count += 1;
    }

    fn add_goal(&mut self, layer: &Layer, goals: &Goals, cells: Rect) {
        let core = goals.core(layer, cells);
        // With diagonal steps a radius makes a square. With any other moves, every step is as long as a straight one.
        self.add(if layer.rules.moves == Moves::Four || layer.rules.moves.is_hex() {
            Beacon { area: core, spared: goals.radius() as u32, rest: 0 }
        } else {
            Beacon { area: core.padded(goals.radius()), spared: 0, rest: 0 }
        });
    }

    /// Dijkstra's algorithm over the groups of links, from the goals backward. A group becomes a beacon unless
    /// walking from it would be at least as good. Those that cost more than `far` to go on from are not told apart,
    /// so that a short query pays little for the links.
    fn add_links(&mut self, groups: &[LinkGroup], far: Cost) {
        let toll = |group: &LinkGroup| STRAIGHT * Cost::from(self.pace.rate + group.least_extra_cost);
        let tolls: [Cost; MOST_GROUPS] = std::array::from_fn(|group| groups.get(group).map_or(0, toll));
        let goals = self.all();
        let on_foot =
            |this: &Self, area: Rect| set_bits(goals).map(|goal| this.by_area(goal, area)).fold(Cost::MAX, Cost::min);
        let mut rests: [Cost; MOST_GROUPS] =
            std::array::from_fn(|group| groups.get(group).map_or(0, |links| tolls[group] + on_foot(self, links.to)));
        let mut unsettled = u64::MAX >> (64 - groups.len());
        while let Some(next) = set_bits(unsettled).min_by_key(|&group| rests[group]) {
            let area = groups[next].from;
            if rests[next] > far {
                let area = set_bits(unsettled).fold(area, |all, group| all.union(groups[group].from));
                return self.add(Beacon { area, spared: 0, rest: rests[next] });
            }
            unsettled &= !(1 << next);
            if rests[next] < on_foot(self, area) + self.across(area) {
                self.add(Beacon { area, spared: 0, rest: rests[next] });
                for group in set_bits(unsettled) {
                    rests[group] = rests[group].min(tolls[group] + self.by_area(self.count - 1, groups[group].to));
                }
            }
        }
    }

    /// More than the estimates of any two points of `area` can differ by.
    fn across(&self, area: Rect) -> Cost {
        STRAIGHT * Cost::from(self.pace.rate) * (area.width() + area.height()) as Cost
    }

    /// The least cost by one beacon from any point of `area`.
    #[inline(always)]
    fn by_area(&self, beacon: usize, area: Rect) -> Cost {
        let mut beacon = self.beacons[beacon];
        // The gap between two rectangles is that from the corner of one to the other grown by its size.
        beacon.area.left -= area.width() as i32 - 1;
        beacon.area.top -= area.height() as i32 - 1;
        self.by(&self.layout, &beacon, area.top_left())
    }

    #[inline(always)]
    fn by(&self, layout: &Layout, beacon: &Beacon, point: Point) -> Cost {
        let gaps = layout.gaps(point, beacon.area);
        // On ground of cost 1, even the longest way on the largest map fits.
        let length = if layout.moves.is_hex() {
            layout.leaning_steps(gaps, layout.lean(beacon.area)) as u32 * STRAIGHT as u32
        } else {
            square_length(gaps, STRAIGHT as u32, self.lengths.diagonal as u32)
        };
        beacon.rest + Cost::from(length.saturating_sub(beacon.spared * STRAIGHT as u32)) * Cost::from(self.pace.rate)
    }

    #[inline(always)]
    pub fn all(&self) -> Shortlist {
        (1 << self.count) - 1
    }

    /// The beacons that can be the best for some point of the patch at `top_left`.
    #[inline(always)]
    pub fn shortlist(&self, top_left: Point) -> Shortlist {
        if self.count <= 1 { self.all() } else { self.compare_beacons(Rect::at(top_left, PATCH as i32, PATCH as i32)) }
    }

    fn compare_beacons(&self, patch: Rect) -> Shortlist {
        let mut least = [0; FEW_GOALS + MOST_GROUPS];
        let least = &mut least[..self.count];
        least.iter_mut().enumerate().for_each(|(beacon, least)| *least = self.by_area(beacon, patch));
        let beaten_above = least.iter().fold(Cost::MAX, |best, &cost| best.min(cost)) + self.across(patch);
        least.iter().rev().fold(0, |shortlist, &cost| shortlist << 1 | u64::from(cost <= beaten_above))
    }

    #[inline(always)]
    pub fn at(&self, shortlist: Shortlist, point: Point) -> Cost {
        if shortlist == 1 && self.is_plain {
            // The commonest case by far, with the tests for hex maps and seams made constant.
            let layout = Layout { moves: Moves::Four, wrap_x: false, wrap_y: false, ..self.layout };
            return self.by(&layout, &self.beacons[0], point);
        }
        if shortlist == 0 { 0 } else { self.least_by(shortlist, point) }
    }

    #[inline(never)]
    fn least_by(&self, shortlist: Shortlist, point: Point) -> Cost {
        set_bits(shortlist).map(|beacon| self.by(&self.layout, &self.beacons[beacon], point)).fold(Cost::MAX, Cost::min)
    }

    /// No more than the least of `costs[i] * unit` plus the estimate at the i-th point of one side of a patch. The
    /// side runs from `first`, down if `upright` and otherwise to the right. `unit` is 1 or a whole step, and any cost
    /// must have room for `headroom` to be added.
    ///
    /// An estimate takes 64 bits, but along a side it changes by at most a step for each point. So it is split into a
    /// part that all sixteen points share and a *rest* that fits in a 32-bit lane. The rests are added to the costs,
    /// one vector minimum finds the best point, and the shared part is added back. A rest that would not fit is cut
    /// short, which leaves the answer a lower bound.
    #[inline(always)]
    pub fn least_along(
        &self,
        shortlist: Shortlist,
        first: Point,
        upright: bool,
        costs: &[u32; PATCH],
        unit: u32,
        headroom: u32,
    ) -> Cost {
        let straight = if unit == 1 { STRAIGHT as u32 } else { 1 };
        let diagonal =
            if unit == 1 { self.lengths.diagonal as u32 } else { 1 + u32::from(self.layout.moves == Moves::Four) };
        let most_rest = headroom >> self.pace.rate.next_power_of_two().trailing_zeros();
        let mut least = Cost::MAX;
        for beacon in set_bits(shortlist).map(|beacon| &self.beacons[beacon]) {
            let gaps = self.layout.gaps_along(first, upright, beacon.area);
            let lengths: [u32; PATCH] = if self.layout.moves.is_hex() {
                self.layout.each_leaning_steps(&gaps, self.layout.lean(beacon.area))
            } else {
                each_lane(
                    #[inline(always)]
                    |lane| square_length(Point::new(gaps[0][lane], gaps[1][lane]), straight, diagonal),
                )
            };
            // Only moves whose steps are all as long spare anything.
            // No length along the side is more than `PATCH` steps below the first.
            let shared = lengths[0].saturating_sub(PATCH as u32 * straight).max(beacon.spared);
            let best = least_lane(each_lane(|lane| {
                costs[lane] + lengths[lane].saturating_sub(shared).min(most_rest) * self.pace.rate
            }));
            let units = Cost::from(best) + Cost::from(shared - beacon.spared) * Cost::from(self.pace.rate);
            least = least.min(beacon.rest + units * Cost::from(unit));
        }
        least
    }

    /// No less than the estimate at a point with this [separation](Layout::separation) from a goal.
    pub fn most_at_separation(&self, separation: u64) -> Cost {
        // How many times the square of a way's length can exceed the separation of its ends, in 192ths: 1/3 on
        // hexagons, 1 with diagonals of 1, 4 - 2√2 rounded up with diagonals of √2, and 2 with no diagonals.
        let stretch = match self.lengths.diagonal {
            _ if self.layout.moves.is_hex() => 64,
            STRAIGHT => 192,
            DIAGONAL => 225,
            _ => 384,
        };
        ((separation * stretch / 192).isqrt() + 1) * STRAIGHT * Cost::from(self.pace.rate)
    }
}

#[inline(always)]
fn square_length(gaps: Point, straight: u32, diagonal: u32) -> u32 {
    let across = gaps.x.unsigned_abs();
    let down = gaps.y.unsigned_abs();
    across.max(down) * straight + across.min(down) * (diagonal - straight)
}
