//! One path query as a machine that can stop after any step, so that sliced and whole searches are the same code.

use super::{
    Options,
    closest::Closest,
    engine::Engine,
    origins::{Origin, origins},
};
use crate::{
    cost::{Cost, UNLIMITED},
    error::{Error, Result},
    geometry::{Point, Rect},
    map::{Layer, MAX_SIDE, Profile, Region},
    memory::{Allocator, Buffer},
    outcome::Outcome,
    path::{Path, Run, Shape, Shaper, Trip},
};

/// What a query heads for. The two differ only in how a blocked goal is reported.
#[derive(Clone, Copy)]
pub(crate) enum Goals<'a> {
    One(&'a Point),
    Nearest(&'a [Point]),
}

impl<'a> Goals<'a> {
    pub fn points(self) -> &'a [Point] {
        match self {
            Self::One(goal) => std::slice::from_ref(goal),
            Self::Nearest(goals) => goals,
        }
    }
}

/// What the path may end on. Each is tried only if the one before gave no path.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Goals,
    /// The nearest cells that are connected to the start, which is right unless the limit puts them out of reach.
    NearestConnected,
    NearestWithinLimit,
}

/// A *leg* is one search, from one origin to the ends in its region. Only a blocked start has several.
#[derive(Clone, Copy)]
enum Phase {
    /// Finding the ends for the aim.
    Flood,
    Scan,
    Sift {
        next: usize,
    },
    /// Running a leg.
    Begin,
    Seed {
        next: usize,
    },
    Search,
    Trace {
        cost: Cost,
    },
    /// Turning the best leg into the answer.
    Conclude,
    Shape(Trip),
    Fail(Outcome),
}

/// The ends that one origin can reach.
#[derive(Clone, Copy, Default)]
struct Leg {
    origin: Origin,
    region: Region,
    ends: usize,
    last_end: Point,
    nearest_end: Cost,
}

/// The cheapest leg so far, whose runs are kept.
#[derive(Clone, Copy)]
struct Best {
    origin: Origin,
    end: Point,
    cost: Cost,
}

pub(super) struct Query {
    pub engine: Engine,
    closest: Closest,
    shaper: Shaper,
    goals: Buffer<Point>,
    /// Each with a bit for every leg that can reach it.
    ends: Buffer<(Point, u8)>,
    pub runs: Buffer<Run>,
    start: Point,
    options: Options,
    limit: Cost,
    goal_blocked: bool,
    legs: [Leg; 8],
    leg_count: usize,
    leg: usize,
    best: Option<Best>,
    aim: Aim,
    phase: Phase,
}

impl Query {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            engine: Engine::new(allocator),
            closest: Closest::new(allocator),
            shaper: Shaper::new(allocator),
            goals: Buffer::new(allocator),
            ends: Buffer::new(allocator),
            runs: Buffer::new(allocator),
            start: Point::default(),
            options: Options::default(),
            limit: 0,
            goal_blocked: false,
            legs: Default::default(),
            leg_count: 0,
            leg: 0,
            best: None,
            aim: Aim::Goals,
            phase: Phase::Fail(Outcome::NoPath),
        }
    }

    pub fn bytes(&self) -> usize {
        let lists = self.goals.bytes() + self.ends.bytes() + self.runs.bytes();
        self.engine.bytes() + self.closest.bytes() + self.shaper.bytes() + lists
    }

    /// Sizes what follows from the map, and makes room for `entries` in each list and queue.
    pub fn reserve(&mut self, layer: &Layer, entries: usize) -> Result<()> {
        self.engine.reserve(layer, entries)?;
        self.closest.reserve(layer, entries)?;
        self.shaper.reserve(entries)?;
        self.goals.reserve_total(entries)?;
        self.ends.reserve_total(entries)?;
        self.runs.reserve_total(entries)
    }

    /// Takes on a query. If it fails, the one before can carry on.
    pub fn begin(&mut self, profile: &Profile, options: &Options, start: Point, goals: Goals<'_>) -> Result<()> {
        let layer = &profile.layer;
        if goals.points().is_empty() {
            return Err(Error::NoGoals);
        }
        layer.check_inside(start, goals.points())?;
        let limit = options.limit()?;
        self.goals.reserve_total(goals.points().len())?;
        self.goals.clear();
        self.runs.clear();
        self.goals.extend(goals.points().iter().copied())?;
        (self.start, self.options, self.limit, self.leg_count) = (start, *options, limit, 0);
        self.goal_blocked = matches!(goals, Goals::One(&goal) if !layer.open.is_open(goal));
        if !layer.open.is_open(start) && !options.leave_blocked_start {
            self.phase = Phase::Fail(Outcome::StartBlocked);
        } else if self.goal_blocked && !options.closest {
            self.phase = Phase::Fail(Outcome::GoalBlocked);
        } else {
            for origin in origins(layer, start) {
                self.legs[self.leg_count] =
                    Leg { origin, region: profile.regions.at(layer, origin.point), ..Leg::default() };
                self.leg_count += 1;
            }
            self.phase = self.take_aim(Aim::Goals, Phase::Sift { next: 0 });
        }
        Ok(())
    }

    /// Skips the search, for a path that is already in `runs`.
    pub fn adopt(&mut self, trip: Trip, shape: Shape) -> Result<()> {
        if shape != Shape::Cells {
            self.shaper.begin(trip.start)?;
        }
        (self.options.shape, self.phase) = (shape, Phase::Shape(trip));
        Ok(())
    }

    fn take_aim(&mut self, aim: Aim, first: Phase) -> Phase {
        (self.aim, self.leg, self.best) = (aim, 0, None);
        self.ends.clear();
        self.legs.iter_mut().for_each(|leg| (leg.ends, leg.nearest_end) = (0, UNLIMITED));
        first
    }

    /// Works until the answer is in `path`, which it returns true for, or until the fuel ends.
    /// After a failed allocation it can carry on.
    pub fn advance(&mut self, profile: &Profile, mut fuel: i64, path: &mut Path) -> Result<bool> {
        let (layer, fuel) = (&profile.layer, &mut fuel);
        while *fuel > 0 {
            self.phase = match self.phase {
                Phase::Flood => self.flood(layer, fuel)?,
                Phase::Scan => self.scan(profile, fuel)?,
                Phase::Sift { next } => self.sift(profile, next, fuel)?,
                Phase::Begin => self.begin_leg(layer)?,
                Phase::Seed { next } => self.seed(next, fuel)?,
                Phase::Search => self.search(layer, fuel)?,
                Phase::Trace { cost } => self.trace(layer, cost, fuel)?,
                Phase::Conclude => self.conclude(layer)?,
                Phase::Shape(trip) if self.options.shape == Shape::Cells => {
                    return path.set_cells(trip, &self.runs, layer.backend).map(|()| true);
                }
                Phase::Shape(trip) => {
                    if self.shaper.advance(layer, &self.runs, self.options.shape, fuel)? {
                        return path.set_waypoints(trip, self.shaper.points()).map(|()| true);
                    }
                    self.phase
                }
                Phase::Fail(outcome) => {
                    path.set_none(outcome);
                    return Ok(true);
                }
            };
        }
        Ok(false)
    }

    /// Marks every cell within the limit.
    fn flood(&mut self, layer: &Layer, fuel: &mut i64) -> Result<Phase> {
        let done = self.engine.flood::<false>(layer, fuel, |point, _, _| self.closest.mark(point))?;
        Ok(if done { Phase::Scan } else { Phase::Flood })
    }

    fn scan(&mut self, profile: &Profile, fuel: &mut i64) -> Result<Phase> {
        let legs = self.legs[..self.leg_count].iter().filter(|leg| leg.origin.cost <= self.limit);
        let members = legs.map(|leg| (leg.origin.point, leg.region));
        let (member, _) = members.clone().next().expect("`conclude` saw an origin within the limit");
        let unmarked = |block: Point, fuel: &mut i64| {
            if self.aim == Aim::NearestWithinLimit {
                return [0; 64];
            }
            *fuel -= 64;
            profile.regions.mask(&profile.layer, block, members.clone())
        };
        Ok(if self.closest.advance(&self.goals, member, unmarked, fuel)? {
            Phase::Sift { next: 0 }
        } else {
            Phase::Scan
        })
    }

    /// Keeps one candidate as an end if some leg can reach it, so that no search floods a region in vain.
    fn sift(&mut self, profile: &Profile, next: usize, fuel: &mut i64) -> Result<Phase> {
        let candidates = if self.aim == Aim::Goals { &self.goals } else { &self.closest.nearest };
        let Some(&end) = candidates.get(next) else { return Ok(Phase::Begin) };
        self.ends.reserve(1)?;
        *fuel -= 4;
        if profile.layer.open.is_open(end) {
            let (region, mut legs) = (profile.regions.at(&profile.layer, end), 0);
            for (index, leg) in
                self.legs[..self.leg_count].iter_mut().enumerate().filter(|(_, leg)| leg.region == region)
            {
                legs |= 1 << index;
                (leg.ends, leg.last_end) = (leg.ends + 1, end);
                leg.nearest_end = leg.nearest_end.min(profile.layer.cheapest_metric().distance(leg.origin.point, end));
            }
            if legs != 0 {
                self.ends.push((end, legs))?;
            }
        }
        Ok(Phase::Sift { next: next + 1 })
    }

    fn next_leg(&mut self) -> Phase {
        self.leg += 1;
        Phase::Begin
    }

    fn begin_leg(&mut self, layer: &Layer) -> Result<Phase> {
        let Some(&leg) = self.legs[..self.leg_count].get(self.leg) else { return Ok(Phase::Conclude) };
        // Only a cheaper path than the best so far is of use.
        let limit = self.best.map_or(self.limit, |best| best.cost - 1);
        if leg.ends == 0 || leg.origin.cost + leg.nearest_end > limit {
            return Ok(self.next_leg());
        }
        let (start, limit) = (leg.origin.point, limit - leg.origin.cost);
        if leg.ends == 1 {
            self.engine.begin(layer, start, leg.last_end, limit).map(|()| Phase::Search)
        } else {
            self.engine.begin_many(layer, start, limit, leg.nearest_end).map(|()| Phase::Seed { next: 0 })
        }
    }

    fn seed(&mut self, next: usize, fuel: &mut i64) -> Result<Phase> {
        let Some(&(end, legs)) = self.ends.get(next) else { return Ok(Phase::Search) };
        if legs >> self.leg & 1 != 0 {
            self.engine.seed(end)?;
        }
        *fuel -= 1;
        Ok(Phase::Seed { next: next + 1 })
    }

    fn search(&mut self, layer: &Layer, fuel: &mut i64) -> Result<Phase> {
        if !self.engine.advance(layer, fuel)? {
            return Ok(Phase::Search);
        }
        let Some(cost) = self.engine.arrival() else { return Ok(self.next_leg()) };
        self.runs.clear();
        Ok(Phase::Trace { cost })
    }

    fn trace(&mut self, layer: &Layer, cost: Cost, fuel: &mut i64) -> Result<Phase> {
        let Some(end) = self.engine.trace(layer, &mut self.runs, fuel)? else { return Ok(self.phase) };
        let origin = self.legs[self.leg].origin;
        self.best = Some(Best { origin, end, cost: origin.cost + cost });
        Ok(self.next_leg())
    }

    fn conclude(&mut self, layer: &Layer) -> Result<Phase> {
        if let Some(Best { origin, end, cost }) = self.best {
            self.runs.reserve(1)?;
            let goal = if self.aim == Aim::Goals { self.goals.iter().position(|&goal| goal == end) } else { None };
            self.adopt(Trip { start: self.start, end, cost, goal }, self.options.shape)?;
            if let Some(direction) = origin.step {
                self.runs.push(Run::new(direction, 1))?;
                self.runs.rotate_right(1);
            }
            return Ok(self.phase);
        }
        let origins = self.legs[..self.leg_count].iter().map(|leg| leg.origin);
        if !self.options.closest || origins.clone().all(|origin| origin.cost > self.limit) {
            let out_of_reach = if self.goal_blocked { Outcome::GoalBlocked } else { Outcome::NoPath };
            return Ok(Phase::Fail(if self.ends.is_empty() { out_of_reach } else { Outcome::TooFar }));
        }
        let steps = (self.limit / layer.cheapest_metric().straight).min(MAX_SIDE as Cost) as i32;
        self.closest.begin(layer, Rect::at(self.start, 1, 1).grown(steps, steps, layer.bounds()))?;
        // With a goal in the region but too far, the nearest connected cell would be that goal again.
        if self.aim == Aim::Goals && self.ends.is_empty() {
            return Ok(self.take_aim(Aim::NearestConnected, Phase::Scan));
        }
        assert!(self.aim != Aim::NearestWithinLimit, "a cell within the limit has a path within it");
        self.engine.begin_flood(layer, self.limit, origins.map(|origin| (origin.point, origin.cost)))?;
        Ok(self.take_aim(Aim::NearestWithinLimit, Phase::Flood))
    }
}
