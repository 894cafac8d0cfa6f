//! What an engine is asked to find, and the best that it has found so far.
//!
//! An engine orders its work by *keys*: the cost of getting to a point, plus the estimate there. It hands each end
//! that it reaches to [`Task::offer`], which lowers the *bound*, and it stops when no key is below that.

use super::{estimate::Estimate, goals::Goals, landmarks::LandmarkEstimate};
use crate::{
    cost::Cost,
    error::Result,
    geometry::{Heading, Point, Rect, set_bits},
    map::{Landmarks, PATCH, PatchMask, StepTables, Steps, patch_at, points_of},
    rules::{Layout, Turning},
    simd::FAR,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    /// The end that is cheapest to reach.
    End,
    /// The point within the limit that is nearest to a goal in a straight line.
    Nearest,
    /// The cost of reaching each point within the limit.
    Range,
}

/// An open point that a path can begin from: the start, or a point one step off a blocked start.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub point: Point,
    /// The step from the start to here, if there is one, and what it costs.
    pub step: Option<Heading>,
    pub cost: Cost,
}

impl Origin {
    /// The facing that a path has here, unless its first step may go any way.
    pub fn facing(&self, layout: &Layout, turning: &Turning) -> Option<usize> {
        let stepped = |heading: Heading| turning.facing_of(layout, self.point.moved(heading, -1), heading);
        self.step.map(stepped).or(turning.first)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Origins {
    list: [Origin; 8],
    count: usize,
}

impl Origins {
    pub fn of(steps: &Steps<'_>, start: Point) -> Self {
        let mut origins = Self::default();
        if steps.is_open(start) {
            origins.list[0].point = start;
            origins.count = 1;
            return origins;
        }
        for heading in set_bits(steps.layer.layout.headings(start)) {
            if let Some((point, cost)) = steps.step(start, heading) {
                origins.list[origins.count] = Origin { point, step: Some(heading), cost };
                origins.count += 1;
            }
        }
        origins
    }

    /// Adds what it costs to turn for the step off a blocked start.
    pub fn turned(mut self, steps: &Steps<'_>, start: Point, turning: Option<Turning>) -> Self {
        for origin in &mut self.list[..self.count] {
            if let Some((heading, turning)) = origin.step.zip(turning) {
                origin.cost += turning.first_turn(turning.facing_of(&steps.layer.layout, start, heading));
            }
        }
        self
    }

    #[inline(always)]
    pub fn all(&self) -> &[Origin] {
        &self.list[..self.count]
    }
}

/// The best end so far. The order of the fields is the order of merit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Best {
    /// From the nearest goal. It is 0 unless the nearest point is wanted.
    separation: u64,
    pub cost: Cost,
    packed: u32,
    /// The part of the cost that is the goal's own.
    pub on_arrival: Cost,
}

impl Best {
    pub fn point(self) -> Point {
        Point::unpack(self.packed)
    }
}

/// The part of a task that lasts from one slice to the next.
pub(super) struct TaskState {
    pub wanted: Wanted,
    pub origins: Origins,
    /// The most that a path may cost.
    pub limit: Cost,
    pub turning: Option<Turning>,
    pub estimate: Estimate,
    /// With the stamp that the landmarks had when it was made.
    pub by_landmarks: Option<(u64, LandmarkEstimate)>,
    /// No key at or above this is of use.
    pub bound: Cost,
    pub best: Option<Best>,
}

impl TaskState {
    pub fn new() -> Self {
        Self {
            wanted: Wanted::End,
            origins: Origins::default(),
            limit: 0,
            turning: None,
            estimate: Estimate::new(),
            by_landmarks: None,
            bound: 0,
            best: None,
        }
    }
}

pub(super) struct Task<'a> {
    pub steps: Steps<'a>,
    pub goals: &'a mut Goals,
    pub state: &'a mut TaskState,
    pub landmarks: Option<&'a Landmarks>,
}

impl<'a> Task<'a> {
    /// With no landmarks.
    #[inline(always)]
    pub fn new(steps: Steps<'a>, goals: &'a mut Goals, state: &'a mut TaskState) -> Self {
        Self { steps, goals, state, landmarks: None }
    }

    /// Works out the estimate, and forgets what has been found.
    pub fn restart(&mut self) {
        let state = &mut *self.state;
        match (state.wanted, state.origins.all()) {
            (Wanted::End | Wanted::Nearest, [origin, ..]) => {
                state.estimate.head_for(self.steps.layer, self.goals, origin.point)
            }
            _ => state.estimate.clear(),
        }
        state.best = None;
        state.by_landmarks = None;
        state.bound = if state.wanted == Wanted::Nearest { Cost::MAX } else { state.limit + 1 };
    }

    /// Readies an estimate from the landmarks for the tiles, if there are any that help.
    pub fn choose_landmarks(&mut self, tables: &mut StepTables, fuel: &mut i64) -> Result<()> {
        if let (Some(landmarks), Wanted::End, [origin, ..]) =
            (self.landmarks, self.state.wanted, self.state.origins.all())
        {
            let start = (origin.point, self.state.estimate.at(self.state.estimate.all(), origin.point));
            let by_landmarks = LandmarkEstimate::new(landmarks, tables, &self.steps, self.goals, start, fuel)?;
            self.state.by_landmarks = by_landmarks.map(|by_landmarks| (landmarks.stamp, by_landmarks));
        }
        Ok(())
    }

    /// None if the landmarks have changed since they were chosen, as they can between slices. The keys so far stay
    /// valid, as each was a lower bound when it was made.
    #[inline(always)]
    pub fn landmark_estimate(&self) -> Option<(&'a Landmarks, &LandmarkEstimate)> {
        let (landmarks, (stamp, by_landmarks)) = self.landmarks.zip(self.state.by_landmarks.as_ref())?;
        (landmarks.stamp == *stamp).then_some((landmarks, by_landmarks))
    }

    /// The points of the patch at `top_left` that are worth offering, if there are any.
    #[inline(always)]
    pub fn ends_in(&mut self, top_left: Point) -> Option<PatchMask> {
        let layer = self.steps.layer;
        match self.state.wanted {
            Wanted::End => self.goals.ends_in(layer, top_left),
            Wanted::Nearest => {
                let patch = patch_at(top_left).grown(0, 0, layer.bounds());
                self.separation_if_near_enough(patch).map(|_| [u16::MAX; PATCH])
            }
            Wanted::Range => None,
        }
    }

    /// How near to a goal some point of `area` may be, unless that is further than the best.
    #[inline(always)]
    fn separation_if_near_enough(&mut self, area: Rect) -> Option<u64> {
        let beyond = self.state.best.map_or(u64::MAX, |best| best.separation + 1);
        Some(self.goals.separation(&self.steps.layer.layout, area, beyond)).filter(|&separation| separation < beyond)
    }

    /// Offers every end of the patch at `top_left`, given the cost at each place there, or [`FAR`].
    #[inline(always)]
    pub fn offer_patch(&mut self, top_left: Point, cost_at: &dyn Fn(Point) -> Cost) {
        if let Some(ends) = self.ends_in(top_left) {
            self.offer_ends(top_left, &ends, cost_at);
        }
    }

    fn offer_ends(&mut self, top_left: Point, ends: &PatchMask, cost_at: &dyn Fn(Point) -> Cost) {
        let mut on_arrival = self.goals.have_costs().then_some([[FAR; PATCH]; PATCH]);
        if let Some(least) = &mut on_arrival {
            self.goals.for_each_served(self.steps.layer, top_left, &mut |_, cost, points| {
                for place in points_of(Point::default(), points) {
                    let least = &mut least[place.y as usize][place.x as usize];
                    *least = cost.min(*least);
                }
            });
        }
        for place in points_of(Point::default(), ends) {
            let cost = cost_at(place);
            if cost != FAR {
                let on_arrival = on_arrival.as_ref().map_or(0, |least| least[place.y as usize][place.x as usize]);
                self.weigh(top_left.plus(place), cost + on_arrival, on_arrival);
            }
        }
    }

    /// Takes note that a point from [`Self::ends_in`] can be reached at this cost.
    #[inline(always)]
    pub fn offer(&mut self, point: Point, cost: Cost) {
        let goal = self.goals.have_costs().then(|| self.goals.best_served(self.steps.layer, point)).flatten();
        let on_arrival = goal.map_or(0, |goal| self.goals.cost(goal));
        self.weigh(point, cost + on_arrival, on_arrival);
    }

    #[inline(always)]
    fn weigh(&mut self, point: Point, cost: Cost, on_arrival: Cost) {
        let wants_nearest = self.state.wanted == Wanted::Nearest;
        let mut offered = Best { separation: 0, cost, packed: point.packed(), on_arrival };
        if cost > self.state.limit {
            return;
        } else if wants_nearest {
            let Some(separation) = self.separation_if_near_enough(Rect::at(point, 1, 1)) else { return };
            offered.separation = separation;
        }
        let state = &mut *self.state;
        if state.best.is_none_or(|best| offered < best) {
            state.best = Some(offered);
            // A point that is as near has a key of at most the limit plus its own estimate, and so has all the way
            // to it.
            let highest = || state.limit + 1 + state.estimate.most_at_separation(self.steps.metric, offered.separation);
            state.bound = if wants_nearest { highest() } else { cost };
        }
    }
}
