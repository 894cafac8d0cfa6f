//! The search algorithms behind one front. [`choice`] says which serves what.
//!
//! Each spreads from its *seeds*: the origins, or for a field the ends. A jump search for many goals also seeds the
//! goals, and spreads from them to the start, so that its estimate has a single target. Work is paid for in *fuel*, a
//! unit of which is about one point expanded. An engine stops when its fuel runs out and can carry on, also after a
//! failed allocation.

mod breadth;
mod choice;
mod detour;
mod floods;
mod frontier;
mod general;
mod jump;
mod nodes;
mod probe;
mod queue;
mod tiles;

pub(crate) use choice::Kind;
pub(super) use floods::FieldWriter;
pub(super) use tiles::FieldRow;

use super::{
    needs::Needs,
    task::{Task, Wanted},
};
use crate::{
    cost::Cost,
    error::Result,
    geometry::Point,
    memory::{Allocator, Reservation},
    path::Trail,
};
use breadth::Breadth;
use detour::Detour;
use frontier::Frontier;
use general::General;
use jump::Jump;
use probe::Probe;
use tiles::{Progress, Purpose, Tiles};

/// The fuel for a try of the general search.
const TRIAL: i64 = 64;
/// A goal whose squared distance is below this is near enough to share a tile with the start, or nearly.
const NEAR_SQUARED: u64 = 300;
/// An upper bound on the steps across seams from one tile: five from each point of its four sides.
const SEAM_STEPS_PER_TILE: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unseeded,
    /// A jump search has been given this many of its goals.
    Seeding(usize),
    Running,
}

/// The working memory of every algorithm, and which of them is running.
pub(super) struct Engine {
    pub kind: Kind,
    stage: Stage,
    /// While the general search has its try: the fuel that it has left, and the engine to take over then.
    trial: Option<(i64, Kind)>,
    one_way: bool,
    /// Whether the probe has shown that there is no path at any cost.
    pub shut_in: bool,
    /// How far the trail has been followed, and the cost there.
    traced: Point,
    traced_cost: Cost,
    frontier: Frontier,
    breadth: Breadth,
    detour: Detour,
    general: General,
    jump: Jump,
    tiles: Tiles,
    probe: Probe,
    /// The engine that a test wants used wherever it serves.
    #[cfg(test)]
    pub forced: Option<Kind>,
}

/// Runs `work` on no more fuel than `allowance`, and takes what it burns from both.
pub(super) fn rationed<T>(fuel: &mut i64, allowance: &mut i64, work: impl FnOnce(&mut i64) -> T) -> T {
    let ration = (*fuel).min(*allowance);
    let mut left = ration;
    let output = work(&mut left);
    *fuel -= ration - left;
    *allowance -= ration - left;
    output
}

impl Engine {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            kind: Kind::General,
            stage: Stage::Unseeded,
            trial: None,
            one_way: false,
            shut_in: false,
            traced: Point::default(),
            traced_cost: 0,
            frontier: Frontier::new(allocator),
            breadth: Breadth::new(allocator),
            detour: Detour::new(allocator),
            general: General::new(allocator),
            jump: Jump::new(allocator),
            tiles: Tiles::new(allocator),
            probe: Probe::new(allocator),
            #[cfg(test)]
            forced: None,
        }
    }

    pub fn bytes(&self) -> usize {
        let for_even_ground = self.breadth.bytes() + self.detour.bytes() + self.jump.bytes();
        self.frontier.queue.bytes() + self.general.bytes() + self.tiles.bytes() + self.probe.bytes() + for_even_ground
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        let leaps = needs.links + SEAM_STEPS_PER_TILE;
        // A point can wait several times over, once for each cheaper way found to it.
        self.frontier.queue.reserve_total(reservation, 4 * needs.entries + jump::MOST_SUCCESSORS + leaps)?;
        self.general.reserve(reservation, needs.bounds, 2 * needs.entries + leaps)?;
        self.tiles.reserve(reservation, needs.bounds, tiles::most_tiles(needs.bounds), needs.entries + leaps)?;
        self.probe.reserve(reservation, needs.bounds, leaps)?;
        if needs.four_way {
            self.breadth.reserve(reservation, needs)?;
            self.detour.reserve(reservation, needs.bounds)?;
        }
        self.jump.reserve(reservation, needs)
    }

    /// Whether a test wants one engine to do all the work.
    pub fn is_forced(&self) -> bool {
        #[cfg(test)]
        return self.forced.is_some();
        #[cfg(not(test))]
        false
    }

    /// Chooses the algorithm for a task. `one_way` is whether points that are joined may yet not reach each other.
    pub fn begin(&mut self, task: &Task<'_>, one_way: bool) {
        let chosen = Kind::choose(task);
        self.trial = (chosen != Kind::General && Kind::is_worth_a_try(task)).then_some((TRIAL, chosen));
        self.kind = if self.trial.is_some() { Kind::General } else { chosen };
        #[cfg(test)]
        if let Some(forced) = self.forced.filter(|kind| kind.serves(task)) {
            self.kind = forced;
            self.trial = None;
        }
        self.stage = Stage::Unseeded;
        self.one_way = one_way;
        self.shut_in = false;
    }

    /// As [`Self::begin`], for a flow field, which may be a `straight` one.
    pub fn begin_field(&mut self, task: &Task<'_>, straight: bool) {
        self.begin(task, false);
        if straight {
            self.kind = self.kind.for_straight_field(task);
        }
    }

    /// Sets the chosen engine up and gives it its seeds. After a failed allocation it starts over.
    fn seed(&mut self, task: &mut Task<'_>) -> Result<Stage> {
        task.take_aim();
        self.probe.begin(task, self.one_way);
        let steps = task.steps;
        let origins = task.aim.origins;
        let layer = steps.layer;
        let origins = origins.all();
        match self.kind {
            Kind::General => self.general.begin(task, centre(task), &mut self.frontier.queue)?,
            Kind::Tiles if task.aim.wanted == Wanted::Field => {
                self.tiles.begin(&steps, centre(task), Purpose::InwardCosts)?
            }
            Kind::Tiles => self.tiles.begin(&steps, centre(task), Purpose::OutwardCosts)?,
            Kind::Jump => return self.seed_jumps(task),
            Kind::Breadth => self.breadth.begin(layer, origins[0].point, task.goals.points[0], room(task))?,
            Kind::Detour => self.detour.begin(layer, origins[0].point, task.goals.points[0], room(task))?,
            Kind::Wave => unreachable!("a wave is run by the field that it writes"),
        }
        if task.aim.wanted == Wanted::Field {
            let Task { goals, aim, .. } = task;
            goals.for_each_end(layer, |end| match self.kind {
                _ if !steps.is_open(end) => Ok(()),
                Kind::Tiles => self.tiles.seed(aim, end, 0),
                _ => self.general.seed_end(&mut self.frontier.queue, end),
            })?;
        } else {
            origins.iter().try_for_each(|origin| match self.kind {
                Kind::Tiles => self.tiles.seed(task.aim, origin.point, origin.cost),
                Kind::General => self.general.seed(task, &mut self.frontier.queue, origin.point, origin.cost),
                _ => Ok(()),
            })?;
        }
        Ok(Stage::Running)
    }

    /// With one goal it spreads from the origins, so that no map traps it where it would not trap a textbook search.
    fn seed_jumps(&mut self, task: &Task<'_>) -> Result<Stage> {
        let layer = task.steps.layer;
        let origins = task.aim.origins.all();
        self.jump.begin();
        if let [goal] = *task.goals.points {
            self.frontier.aim(layer, origins.iter().map(|origin| origin.point), goal, task.aim.limit)?;
            origins.iter().try_for_each(|origin| self.jump.seed(&mut self.frontier, origin.point, origin.cost))?;
            return Ok(Stage::Running);
        }
        self.frontier.aim(layer, task.goals.points.iter().copied(), origins[0].point, room(task))?;
        Ok(Stage::Seeding(0))
    }

    /// Returns whether the search is over. What it found is then the task's best.
    pub fn advance(&mut self, task: &mut Task<'_>, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            match self.stage {
                Stage::Unseeded => self.stage = self.seed(task)?,
                Stage::Seeding(next) if next < task.goals.points.len() => {
                    self.jump.seed(&mut self.frontier, task.goals.points[next], 0)?;
                    self.stage = Stage::Seeding(next + 1);
                    *fuel -= 1;
                }
                Stage::Seeding(_) => self.stage = Stage::Running,
                Stage::Running if self.probe.wait <= 0 => {
                    self.shut_in = self.probe.take_turn(task, fuel)?;
                    if self.shut_in {
                        return Ok(true);
                    }
                }
                Stage::Running => {
                    let mut wait = self.probe.wait;
                    let over = rationed(fuel, &mut wait, |fuel| self.run(task, fuel));
                    self.probe.wait = wait;
                    if over? {
                        self.start_trace(task);
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn run(&mut self, task: &mut Task<'_>, fuel: &mut i64) -> Result<bool> {
        let layer = task.steps.layer;
        match self.kind {
            Kind::General => {
                let (mut left, successor) = self.trial.unwrap_or((i64::MAX, Kind::General));
                let over = rationed(fuel, &mut left, |fuel| self.general.advance(task, &mut self.frontier.queue, fuel));
                self.trial = self.trial.and(Some((left, successor)));
                if left <= 0 && over == Ok(false) {
                    self.hand_over(successor);
                }
                over
            }
            Kind::Tiles => {
                let progress = self.tiles.advance(task, fuel)?;
                if progress == Progress::Overflowed {
                    self.hand_over(Kind::General);
                }
                Ok(progress == Progress::Done)
            }
            Kind::Jump => self.jump.advance(layer, &mut self.frontier, task.goals.points.len() > 1, fuel),
            Kind::Breadth => self.breadth.advance(layer, fuel),
            Kind::Detour => Ok(self.detour.advance(layer, fuel)),
            Kind::Wave => unreachable!("a wave is run by the field that it writes"),
        }
    }

    /// Has another engine start the task again.
    fn hand_over(&mut self, kind: Kind) {
        self.kind = kind;
        self.trial = None;
        self.stage = Stage::Unseeded;
    }

    /// The fuel that it may burn before an engine runs that [needs sifted goals](Kind::needs_sifted_goals).
    pub fn fuel_before_sifting(&self) -> i64 {
        let (trial, chosen) = self.trial.unwrap_or((0, self.kind));
        if chosen.needs_sifted_goals() { trial } else { i64::MAX }
    }

    /// Whether a jump search is to run, now or after a try.
    pub fn will_jump(&self) -> bool {
        self.trial.map_or(self.kind, |(_, kind)| kind) == Kind::Jump
    }

    /// The engines for even ground have a single target, and tell the task only now how they got there.
    fn start_trace(&mut self, task: &mut Task<'_>) {
        let from_origin = |arrival: Option<Cost>| Some(arrival? + task.aim.origins.all()[0].cost);
        let arrival = match self.kind {
            Kind::Jump if task.goals.points.len() == 1 => {
                self.frontier.arrival().map(|cost| (self.frontier.target, cost))
            }
            Kind::Jump => from_origin(self.frontier.arrival()).map(|cost| (self.frontier.target, cost)),
            Kind::Breadth => from_origin(self.breadth.arrival()).map(|cost| (task.goals.points[0], cost)),
            Kind::Detour => from_origin(self.detour.arrival()).map(|cost| (task.goals.points[0], cost)),
            _ => None,
        };
        if let Some((target, cost)) = arrival {
            task.offer(target, cost);
        }
        if let Some(best) = task.aim.best {
            self.traced = best.point();
            self.traced_cost = best.cost;
        }
    }

    /// Gathers the way to the task's best in `trail`, which must begin empty. Once that is done, it returns the origin
    /// that the way starts from and the end that it comes to.
    pub fn trace(&mut self, task: &Task<'_>, trail: &mut Trail, fuel: &mut i64) -> Result<Option<[Point; 2]>> {
        let layer = task.steps.layer;
        let here = &mut self.traced;
        let done = match self.kind {
            Kind::General => self.general.trace(&task.steps, here, trail, fuel),
            Kind::Tiles => self.tiles.trace(task, here, &mut self.traced_cost, trail, fuel),
            Kind::Jump => self.jump.trace(layer, here, &mut trail.runs, fuel),
            Kind::Breadth => self.breadth.trace(layer, here, &mut trail.runs, fuel),
            Kind::Detour => self.detour.trace(here, &mut trail.runs, fuel),
            Kind::Wave => unreachable!("a wave finds no path"),
        }?;
        let Some(best) = task.aim.best.filter(|_| done) else { return Ok(None) };
        if self.kind == Kind::Jump && task.goals.points.len() > 1 {
            return Ok(Some([best.point(), self.traced]));
        }
        trail.turn_round();
        Ok(Some([self.traced, best.point()]))
    }
}

/// What is left of the limit at the only origin.
fn room(task: &Task<'_>) -> Cost {
    task.aim.limit.saturating_sub(task.aim.origins.all()[0].cost)
}

/// The point to lay the tiles out round: halfway to a goal that is near, or else where the search starts.
fn centre(task: &Task<'_>) -> Point {
    let Some(start) = task.aim.origins.all().first().map(|origin| origin.point) else { return Point::default() };
    match *task.goals.points {
        [goal] if task.aim.wanted == Wanted::End && start.squared_distance(goal) < NEAR_SQUARED => {
            Point::new(start.x.midpoint(goal.x), start.y.midpoint(goal.y))
        }
        _ => start,
    }
}
