//! One path query as a machine that can stop after any step, so that sliced and whole searches are the same code.
//!
//! It makes up to three attempts, each only if the one before gave no path: for the goals; under
//! [`Options::closest`], for the joined points that are nearest to them; and if a limit, an overlay or a one-way step
//! puts those out of reach, for the nearest point of all that it does reach.

use super::{
    Options,
    closest::Closest,
    direct::find_direct,
    engine::{Engine, rationed},
    goals::{Area, FEW_GOALS, Goals},
    needs::Needs,
    sift::{OriginRegions, Sifted, patience},
    task::{Origins, Task, TaskState, Wanted},
};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::{Point, Rect},
    map::{Cells, Grid, Layer, Profile, Steps, Way},
    memory::{Allocator, Reservation, holds},
    outcome::Outcome,
    path::{Path, Shaper, Trail, Trip},
};

/// The fuel for walking a direct way.
const DIRECT_WAY: i64 = 2;

/// What a query heads for. The two differ only in how a blocked goal is reported.
#[derive(Clone, Copy)]
pub(crate) enum Asked<'a> {
    One(&'a Point),
    /// With what each costs on arrival, if they do.
    Nearest(&'a [Point], Option<&'a [f32]>),
}

impl<'a> Asked<'a> {
    fn points(self) -> &'a [Point] {
        match self {
            Self::One(goal) => std::slice::from_ref(goal),
            Self::Nearest(goals, _) => goals,
        }
    }

    fn costs(self) -> Option<&'a [f32]> {
        if let Self::Nearest(_, costs) = self { costs } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    Goals,
    NearestJoined,
    NearestReached,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Trying the direct way to the only goal, before any engine is chosen.
    Direct,
    Search,
    /// Asking the regions about one goal, and one block of its area. `searched` is whether the search is over.
    Sift {
        goal: usize,
        block: usize,
        searched: bool,
    },
    /// Looking for the nearest joined points.
    Scan,
    Trace,
    /// The trail leads from this origin to this end.
    Conclude([Point; 2]),
    /// The attempt has found nothing.
    GiveUp,
    Shape(Trip),
    Fail(Outcome),
}

pub(super) struct Query {
    pub engine: Engine,
    pub state: TaskState,
    /// The caller's goals.
    pub goals: Goals,
    /// What the engine heads for instead, if `uses_chosen`.
    chosen: Goals,
    uses_chosen: bool,
    closest: Closest,
    shaper: Shaper,
    pub trail: Trail,
    start: Point,
    options: Options,
    /// Whether the one goal, with no area round it, is a point where the unit does not fit.
    goal_blocked: bool,
    /// Worked out when the sifting begins.
    joined: OriginRegions,
    /// The fuel that the search may still burn before the goals are sifted, or `None` once they have been.
    until_sift: Option<i64>,
    attempt: Attempt,
    phase: Phase,
}

holds!(
    Query { engine, goals, chosen, closest, shaper, trail }
    besides { state, uses_chosen, start, options, goal_blocked, joined, until_sift, attempt, phase }
);

impl Query {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            engine: Engine::new(allocator),
            state: TaskState::new(),
            goals: Goals::new(allocator),
            chosen: Goals::new(allocator),
            uses_chosen: false,
            closest: Closest::new(allocator),
            shaper: Shaper::new(allocator),
            trail: Trail::new(allocator),
            start: Point::default(),
            options: Options::default(),
            goal_blocked: false,
            joined: OriginRegions::default(),
            until_sift: None,
            attempt: Attempt::Goals,
            phase: Phase::Fail(Outcome::NoPath),
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        self.engine.reserve(reservation, needs)?;
        self.closest.reserve(reservation, needs.bounds, needs.entries)?;
        self.shaper.reserve(reservation, needs.entries)?;
        self.goals.reserve(reservation, needs.entries)?;
        self.chosen.reserve(reservation, needs.entries)?;
        self.trail.reserve(reservation, needs.entries)
    }

    /// Refuses a query that is not valid, and otherwise gives its goals' rectangle, its cost limit and its area.
    #[inline]
    pub fn check(layer: &Layer, options: &Options, start: Point, asked: Asked<'_>) -> Result<(Rect, Cost, Area)> {
        if asked.points().is_empty() {
            return Err(Error::NoGoals);
        }
        layer.check_inside(start, &[])?;
        let checked = (Goals::check(layer, asked.points(), asked.costs())?, options.limit()?, options.area()?);
        options.turning(layer.rules.moves).map(|_| checked)
    }

    /// Takes on a query. If it fails, the one before can carry on.
    pub fn begin(
        &mut self,
        grid: &Grid,
        overlay: Option<Cells<'_>>,
        options: &Options,
        start: Point,
        asked: Asked<'_>,
    ) -> Result<()> {
        let layer = &grid.profile(options.profile)?.layer;
        let (bounds, limit, area) = Self::check(layer, options, start, asked)?;
        self.goals.set(layer, &grid.source(), (asked.points(), asked.costs()), bounds, area)?;

        let steps = Steps::overlaid(layer, overlay, Some(start));
        self.trail.clear();
        self.start = start;
        self.options = *options;
        self.goal_blocked = area == Area::Exact && matches!(asked, Asked::One(&goal) if !steps.is_open(goal));
        self.state.limit = limit;
        self.state.turning = options.turning(layer.rules.moves)?;
        self.state.origins = Origins::of(&steps, start).turned(&steps, start, self.state.turning);
        self.attempt = Attempt::Goals;
        self.uses_chosen = false;
        self.chosen.clear(area);
        self.phase = if !steps.is_open(start) && !options.leave_blocked_start {
            Phase::Fail(Outcome::StartBlocked)
        } else if self.goal_blocked && !options.closest || self.state.origins.all().is_empty() {
            Phase::Fail(self.out_of_reach())
        } else {
            Phase::Direct
        };
        Ok(())
    }

    /// For a caller that has just tried the direct way itself, and has called nothing since [`Self::begin`].
    pub fn skip_direct(&mut self, profile: &Profile) {
        if matches!(self.phase, Phase::Direct) {
            self.phase = self.begin_first_search(profile, Steps::new(&profile.layer));
        }
    }

    /// Skips the search, for a path that is already in `trail`.
    pub fn adopt(&mut self, trip: Trip, options: &Options) -> Result<()> {
        // A clear line may cost more to turn onto.
        self.shaper.begin(&trip, options.shape, options.straight, options.turn_cost == 0.0)?;
        self.start = trip.start;
        self.options = *options;
        self.phase = Phase::Shape(trip);
        Ok(())
    }

    pub fn is_shaping(&self) -> bool {
        matches!(self.phase, Phase::Shape(_))
    }

    /// Works until the answer is in `path`, which it returns true for, or until the fuel ends.
    /// After a failed allocation it can carry on.
    pub fn advance(
        &mut self,
        profile: &Profile,
        overlay: Option<Cells<'_>>,
        fuel: &mut i64,
        path: &mut Path,
    ) -> Result<bool> {
        let steps = Steps::overlaid(&profile.layer, overlay, Some(self.start));
        while *fuel > 0 {
            self.phase = match self.phase {
                Phase::Direct => self.try_direct(profile, steps, fuel)?,
                Phase::Search => self.search(profile, steps, fuel)?,
                Phase::Sift { goal, block, searched } => self.sift(profile, steps, (goal, block), searched, fuel)?,
                Phase::Scan => self.scan(profile, steps, fuel)?,
                Phase::Trace => self.trace(profile, steps, fuel)?,
                Phase::Conclude(ends) => self.conclude(&steps, ends)?,
                Phase::GiveUp => self.give_up(profile, steps)?,
                Phase::Shape(trip) => {
                    if self.shaper.advance(&steps, &trip, &mut self.trail, fuel)? {
                        return self.shaper.hand_over(&profile.layer, trip, &self.trail, path).map(|()| true);
                    }
                    self.phase
                }
                Phase::Fail(outcome) => {
                    path.set_none(outcome);
                    return Ok(true);
                }
            };
            self.goals.pay(fuel);
        }
        Ok(false)
    }

    fn task<'a>(&'a mut self, profile: &'a Profile, steps: Steps<'a>) -> (&'a mut Engine, Task<'a>, &'a mut Trail) {
        let goals = if self.uses_chosen { &mut self.chosen } else { &mut self.goals };
        (
            &mut self.engine,
            Task { steps, goals, state: &mut self.state, landmarks: profile.usable_landmarks() },
            &mut self.trail,
        )
    }

    fn try_direct(&mut self, profile: &Profile, steps: Steps<'_>, fuel: &mut i64) -> Result<Phase> {
        let ends_are_open = self.state.origins.all()[0].step.is_none() && !self.goal_blocked;
        if let [goal] = *self.goals.points
            && self.goals.area == Area::Exact
            && !self.goals.have_costs()
            && ends_are_open
            && self.state.turning.is_none()
            && !self.engine.is_forced()
            && let Some(cost) = find_direct(&steps, [self.start, goal], self.state.limit, &mut self.trail)?
        {
            let options = self.options;
            let trip = Trip::to_goal(self.start, goal, cost);
            // The trail must be empty again if this has to be repeated.
            self.adopt(trip, &options).inspect_err(|_| self.trail.clear())?;
            *fuel -= DIRECT_WAY;
            return Ok(self.phase);
        }
        Ok(self.begin_first_search(profile, steps))
    }

    fn begin_first_search(&mut self, profile: &Profile, steps: Steps<'_>) -> Phase {
        self.begin_search(profile, steps, Wanted::End);
        let patience = patience(steps.layer, &self.goals);
        // Sifting is slow in cramped places. With a single open goal it can be put off, as no engine spreads from that.
        let can_wait = steps.layer.tally.is_cramped() && matches!(*self.goals.points, [goal] if steps.is_open(goal));
        self.until_sift = Some(if self.goal_blocked {
            0
        } else if can_wait {
            patience
        } else {
            self.engine.fuel_before_sifting().min(patience)
        });
        Phase::Search
    }

    fn begin_search(&mut self, profile: &Profile, steps: Steps<'_>, wanted: Wanted) {
        self.state.wanted = wanted;
        let (engine, mut task, _) = self.task(profile, steps);
        engine.begin(&mut task, profile.is_one_way());
    }

    fn out_of_reach(&self) -> Outcome {
        if self.goal_blocked { Outcome::GoalBlocked } else { Outcome::NoPath }
    }

    fn search(&mut self, profile: &Profile, steps: Steps<'_>, fuel: &mut i64) -> Result<Phase> {
        let mut allowance = self.until_sift.unwrap_or(i64::MAX);
        let (engine, mut task, _) = self.task(profile, steps);
        let over = rationed(fuel, &mut allowance, |fuel| engine.advance(&mut task, fuel));
        self.until_sift = self.until_sift.and(Some(allowance));
        let over = over?;
        if over && self.state.best.is_some() {
            return Ok(Phase::Trace);
        } else if over && (self.engine.shut_in || self.options.max_cost.is_none()) && !self.options.closest {
            return Ok(Phase::Fail(Outcome::NoPath));
        }
        Ok(match self.until_sift {
            Some(left) if over || left <= 0 => {
                self.joined = OriginRegions::of(profile, &self.state.origins);
                self.until_sift = None;
                Phase::Sift { goal: 0, block: 0, searched: over }
            }
            _ if over => Phase::GiveUp,
            _ => Phase::Search,
        })
    }

    /// Keeps in `chosen` the goals that the regions allow. With a long list it stops at the first of them, which shows
    /// that the search is not in vain, unless the engine needs them all.
    fn sift(
        &mut self,
        profile: &Profile,
        steps: Steps<'_>,
        (goal, block): (usize, usize),
        searched: bool,
        fuel: &mut i64,
    ) -> Result<Phase> {
        let count = self.goals.points.len();
        let wants_all = !searched && (count <= FEW_GOALS || self.engine.needs_sifted_goals());
        if goal < count && (wants_all || self.chosen.points.is_empty()) {
            let found = self.joined.reach_goal(profile, &steps, &self.goals, goal, block, fuel);
            if found == Sifted::Joined {
                self.chosen.push_from(&self.goals, goal)?;
            }
            let (goal, block) = if found == Sifted::NotHere { (goal, block + 1) } else { (goal + 1, 0) };
            return Ok(Phase::Sift { goal, block, searched });
        }
        if searched || self.chosen.points.is_empty() {
            return Ok(Phase::GiveUp);
        } else if wants_all && self.chosen.points.len() < count {
            self.uses_chosen = true;
            self.begin_search(profile, steps, Wanted::End);
        }
        Ok(Phase::Search)
    }

    /// After an attempt that found nothing: fails the query, or begins the next attempt.
    fn give_up(&mut self, profile: &Profile, steps: Steps<'_>) -> Result<Phase> {
        let any_joined = !self.chosen.points.is_empty();
        if !self.options.closest || self.state.origins.all().iter().all(|origin| origin.cost > self.state.limit) {
            let too_far = any_joined && self.options.max_cost.is_some();
            return Ok(Phase::Fail(if too_far { Outcome::TooFar } else { self.out_of_reach() }));
        }
        self.goals.forget_costs();
        // With a goal that is joined but out of reach, the nearest joined point would be no easier to get to.
        if self.attempt == Attempt::Goals && !any_joined {
            self.closest.begin(&self.joined)?;
            return Ok(Phase::Scan);
        }
        assert!(self.attempt != Attempt::NearestReached, "an origin within the limit is reached");
        self.attempt = Attempt::NearestReached;
        self.uses_chosen = false;
        self.begin_search(profile, steps, Wanted::Nearest);
        Ok(Phase::Search)
    }

    fn scan(&mut self, profile: &Profile, steps: Steps<'_>, fuel: &mut i64) -> Result<Phase> {
        if !self.closest.advance(profile, &steps, &self.joined, &self.goals.points, fuel)? {
            return Ok(Phase::Scan);
        }
        self.chosen.clear(Area::Exact);
        self.closest.nearest.iter().try_for_each(|&point| self.chosen.push(point))?;
        self.attempt = Attempt::NearestJoined;
        self.uses_chosen = true;
        self.begin_search(profile, steps, Wanted::End);
        Ok(Phase::Search)
    }

    fn trace(&mut self, profile: &Profile, steps: Steps<'_>, fuel: &mut i64) -> Result<Phase> {
        let (engine, task, trail) = self.task(profile, steps);
        Ok(engine.trace(&task, trail, fuel)?.map_or(Phase::Trace, Phase::Conclude))
    }

    /// Puts the step off a blocked start ahead of the trail, if there was one, and then begins to shape it.
    fn conclude(&mut self, steps: &Steps<'_>, [first, end]: [Point; 2]) -> Result<Phase> {
        let origin = self.state.origins.all().iter().find(|origin| origin.point == first);
        if let Some(heading) = origin.and_then(|origin| origin.step) {
            self.trail.prepend(self.start, Way::Step(heading), first)?;
            return Ok(Phase::Conclude([self.start, end]));
        }
        let (cost, on_arrival) = self.state.best.map_or((0, 0), |best| (best.cost - best.on_arrival, best.on_arrival));
        let goal = if self.attempt == Attempt::Goals { self.goals.best_served(steps.layer, end) } else { None };
        let options = self.options;
        self.adopt(Trip { start: self.start, end, cost, on_arrival, goal }, &options)?;
        Ok(self.phase)
    }
}
