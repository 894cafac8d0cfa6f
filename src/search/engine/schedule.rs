//! Runs the chosen engine, and interrupts it for the side jobs of a search.
//!
//! Each side job has a countdown of fuel. The engine runs until the first of them ends, so a short search pays for
//! none:
//!
//! | countdown | when it ends |
//! | --- | --- |
//! | `then` | The first engine has had its try, and the next takes over. An overlay may have to be merged for it first. |
//! | `until_tree` | A long list of goals is put in a tree. |
//! | `probe.wait` | The [probe](super::probe) visits one tile. |
//! | `review` | If the tiles have met only corridors, the general search takes over. |

use super::{
    ALIGNED, Engine, Kind, Purpose, Stage,
    choice::{Review, Strategy},
    ground, rationed,
};
use crate::{
    cost::Cost,
    error::Result,
    geometry::Point,
    map::Merging,
    search::task::{Task, Wanted},
};

/// A goal whose squared distance is below this is near enough to share a tile with the start, or nearly.
const NEAR_SQUARED: u64 = 300;

impl Engine {
    /// Chooses the algorithm for a task. `one_way` is whether points that are joined may yet not reach each other.
    pub fn begin(&mut self, task: &mut Task<'_>, one_way: bool) {
        let strategy = Strategy::choose(task);
        #[cfg(test)]
        let strategy = self.forced.and_then(|kind| Strategy::forcing(kind, task)).unwrap_or(strategy);
        self.follow(strategy, task);
        self.is_merging = false;
        // Scanning the list for each square that the search comes to is quicker at first. So the tree waits until the
        // search has burnt as much fuel as building it takes. A search for the closest point builds it at once, as it
        // would scan the list for every point.
        self.until_tree = match (task.state.wanted, task.goals.fuel_for_tree()) {
            (Wanted::End, Some(fuel)) => fuel,
            (Wanted::Nearest, Some(_)) => 0,
            _ => i64::MAX,
        };
        self.probe.begin(task, one_way);
        self.shut_in = false;
    }

    fn follow(&mut self, strategy: Strategy, task: &Task<'_>) {
        let strategy = if self.is_forced() { strategy } else { strategy.with_tries(task) };
        self.kind = strategy.first;
        self.then = strategy.then;
        self.stage = Stage::Unseeded;
        let can_review = task.state.wanted == Wanted::End && task.landmarks.is_none() && task.steps.point_fuel() == 0;
        self.review = (can_review && !self.is_forced()).then_some(Review::FIRST);
    }

    /// Returns whether the search is over. What it found is then the task's best.
    pub fn advance(&mut self, task: &mut Task<'_>, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            task.goals.pay(fuel);
            if let Some((..=0, next)) = self.then {
                // Goals that other units surround are found out in less time than a merge takes.
                if self.stage == Stage::Unseeded && self.probe.is_yet_to_start() {
                    if self.probe.is_unseeded() {
                        task.restart();
                    }
                    self.shut_in = self.probe.take_turn(task, fuel)?;
                    if self.shut_in {
                        return Ok(true);
                    }
                    continue;
                }
                self.hand_over(task, next, fuel)?;
                continue;
            } else if self.until_tree <= 0 {
                if self.kind.is_for_even_ground() || task.goals.grow_tree(fuel)? {
                    self.until_tree = i64::MAX;
                }
                continue;
            }
            match self.stage {
                Stage::Unseeded => self.stage = self.seed(task, fuel)?,
                Stage::Seeding(next) if next < task.goals.points.len() => {
                    self.jump.seed(task, &mut self.queue, task.goals.points[next], 0)?;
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
                Stage::Running if self.until_review() <= 0 => {
                    self.review = self.review.map(Review::next);
                    *fuel -= Review::FUEL;
                    if self.then.is_none() && self.tiles.sample(Review::SAMPLED_TILES).is_all_corridors() {
                        self.follow(Strategy { first: Kind::General, then: None }, task);
                    }
                }
                Stage::Running => {
                    if self.run_until_due(task, fuel)? {
                        self.start_trace(task);
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn until_review(&self) -> i64 {
        self.review.filter(|_| self.kind == Kind::Tiles).map_or(i64::MAX, |review| review.wait)
    }

    /// Runs the engine until the probe, the tree, a review or the next engine is due. Returns whether the search is
    /// over.
    fn run_until_due(&mut self, task: &mut Task<'_>, fuel: &mut i64) -> Result<bool> {
        let due = self.probe.wait.min(self.until_tree).min(self.then.map_or(i64::MAX, |(left, _)| left));
        let due = due.min(self.until_review());
        let mut left = due;
        let over = rationed(fuel, &mut left, |fuel| {
            let steps = task.steps;
            match self.kind {
                Kind::General => self.general.advance(task, &mut self.queue, fuel),
                Kind::Tiles => self.tiles.advance(task, fuel),
                Kind::Turning => self.turning.advance(task, fuel),
                Kind::Jump => self.jump.advance(task, &ground(&self.merged, &steps), &mut self.queue, fuel),
                Kind::Breadth => self.breadth.advance(&ground(&self.merged, &steps), fuel),
                Kind::Detour => Ok(self.detour.advance(&ground(&self.merged, &steps), fuel)),
            }
        });
        let waits = [&mut self.probe.wait, &mut self.until_tree].into_iter();
        let waits = waits.chain(self.review.as_mut().map(|review| &mut review.wait));
        waits.chain(self.then.as_mut().map(|(wait, _)| wait)).for_each(|wait| *wait -= due - left);
        over
    }

    /// Has the next engine start the task again, once any overlay has been merged for it. If the overlay turns out not
    /// to suit it, the first engine carries on.
    fn hand_over(&mut self, task: &Task<'_>, next: Kind, fuel: &mut i64) -> Result<()> {
        let steps = &task.steps;
        let mut suits = true;
        if next.is_for_even_ground() && steps.has_overlay() {
            if !self.is_merging {
                self.merged.begin(steps.layer)?;
                self.is_merging = true;
            }
            suits = match self.merged.advance(steps, fuel) {
                Merging::Paused => return Ok(()),
                Merging::Done => next == Kind::Jump || !ground(&self.merged, steps).has_rough,
                Merging::TooBusy => false,
            };
        }
        self.then = None;
        if suits && self.kind.is_for_even_ground() {
            self.kind = next;
            self.stage = Stage::Unseeded;
        } else if suits {
            self.follow(Strategy::taking_over(self.kind, next, task), task);
        }
        Ok(())
    }

    /// Sets the chosen engine up and gives it its seeds. After a failed allocation it starts over.
    fn seed(&mut self, task: &mut Task<'_>, fuel: &mut i64) -> Result<Stage> {
        task.restart();
        // Choosing landmarks is worth its time only once a first try has failed.
        if matches!(self.kind, Kind::Tiles | Kind::Turning) && self.then.is_none() {
            task.choose_landmarks(&mut self.tiles.tables, fuel)?;
        }
        let steps = task.steps;
        let origins = task.state.origins;
        let origins = origins.all();
        match self.kind {
            Kind::General => self.general.begin(task, centre(task), &mut self.queue)?,
            Kind::Tiles => self.tiles.begin(&steps, centre(task), Purpose::OutwardCosts)?,
            Kind::Turning => self.turning.begin(task, centre(task))?,
            Kind::Jump => return self.seed_jumps(task),
            Kind::Breadth => {
                self.breadth.begin(&ground(&self.merged, &steps), origins[0].point, task.goals.points[0], room(task))?
            }
            Kind::Detour => {
                self.detour.begin(&ground(&self.merged, &steps), origins[0].point, task.goals.points[0], room(task))?
            }
        }
        origins.iter().try_for_each(|origin| match self.kind {
            Kind::Tiles => self.tiles.seed(task.state, origin.point, origin.cost),
            Kind::General => self.general.seed(task, &mut self.queue, origin.point, origin.cost),
            _ => Ok(()),
        })?;
        Ok(Stage::Running)
    }

    fn seed_jumps(&mut self, task: &Task<'_>) -> Result<Stage> {
        if task.goals.points.len() > 1 {
            return self.jump.begin(task, &mut self.queue, room(task)).map(|()| Stage::Seeding(0));
        }
        self.jump.begin(task, &mut self.queue, task.state.limit)?;
        let mut origins = task.state.origins.all().iter();
        origins.try_for_each(|origin| self.jump.seed(task, &mut self.queue, origin.point, origin.cost))?;
        Ok(Stage::Running)
    }
}

/// What is left of the limit at the only origin.
fn room(task: &Task<'_>) -> Cost {
    task.state.limit.saturating_sub(task.state.origins.all()[0].cost)
}

/// The point to lay the tiles out round: halfway to a goal that is near, or else where the search starts.
fn centre(task: &Task<'_>) -> Point {
    if task.state.by_landmarks.is_some() {
        return ALIGNED;
    }
    let Some(start) = task.state.origins.all().first().map(|origin| origin.point) else { return Point::default() };
    match *task.goals.points {
        [goal] if task.state.wanted == Wanted::End && start.squared_distance(goal) < NEAR_SQUARED => {
            Point::new(start.x.midpoint(goal.x), start.y.midpoint(goal.y))
        }
        _ => start,
    }
}
