//! The search algorithms, and the one place that chooses among them.
//!
//! Each spreads from its *seeds* until it has the cheapest way to its *target*. With one goal the seed is the
//! start, so that no map traps it where it would not trap a textbook search. With many the seeds are the goals,
//! which makes them as easy to aim as one. Each stops when its fuel runs out and can carry on, also after a failed
//! allocation.

mod breadth;
mod cellwise;
mod detour;
mod frontier;
mod jump;
mod nodes;
mod queue;

use crate::{
    cost::Cost,
    error::Result,
    geometry::{Direction, Point},
    map::{Layer, Moves},
    memory::{Allocator, Buffer},
    path::{Run, turn_round},
};
use breadth::Breadth;
use cellwise::Cellwise;
use detour::Detour;
use frontier::Frontier;
use jump::Jump;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Algorithm {
    Breadth,
    Cellwise,
    Detour,
    Jump,
}

/// With fewer open cells than this for each corner, jumps are too short to beat flooding tiles.
const CLUTTERED: usize = 12;
/// With more open cells than this for each open 2x2 square, a tile's flood gains only a cell or two at a time.
const CORRIDORS: usize = 4;

impl Algorithm {
    /// Depends on the cells, the rules and the query alone, or paths would not be repeatable.
    pub fn choose(layer: &Layer, one_goal: bool) -> Self {
        let tally = layer.tally;
        if !layer.terrain.is_even() {
            Self::Cellwise
        } else if !one_goal || layer.rules.moves != Moves::Four || tally.corners <= tally.open / CLUTTERED {
            Self::Jump
        } else if tally.squares < tally.open / CORRIDORS {
            Self::Breadth
        } else {
            Self::Detour
        }
    }
}

/// The working memory of every algorithm, and which of them is running.
pub(super) struct Engine {
    algorithm: Algorithm,
    /// The goal, if there is only one, and so the seed is the start.
    only_goal: Option<Point>,
    /// How far back from the target the trail has been followed.
    traced: Point,
    frontier: Frontier,
    breadth: Breadth,
    cellwise: Cellwise,
    detour: Detour,
    jump: Jump,
}

impl Engine {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            algorithm: Algorithm::Jump,
            only_goal: None,
            traced: Point::default(),
            frontier: Frontier::new(allocator),
            breadth: Breadth::new(allocator),
            cellwise: Cellwise::new(allocator),
            detour: Detour::new(allocator),
            jump: Jump::new(allocator),
        }
    }

    pub fn bytes(&self) -> usize {
        self.frontier.queue.bytes()
            + self.breadth.bytes()
            + self.cellwise.bytes()
            + self.detour.bytes()
            + self.jump.bytes()
    }

    /// Sizes every algorithm that `layer` could call for, with room for `waiting` cells in the queue.
    pub fn reserve(&mut self, layer: &Layer, waiting: usize) -> Result<()> {
        // A cell can wait several times over, once for each cheaper way found to it.
        self.frontier.queue.reserve_total(4 * waiting + jump::MOST_SUCCESSORS)?;
        self.cellwise.reserve(layer)?;
        if layer.rules.moves == Moves::Four {
            self.breadth.reserve(layer, waiting)?;
            self.detour.reserve(layer)?;
        }
        self.jump.reserve(layer, waiting)
    }

    /// Readies a search for a path that costs at most `limit`.
    pub fn begin(&mut self, layer: &Layer, start: Point, goal: Point, limit: Cost) -> Result<()> {
        (self.algorithm, self.only_goal, self.traced) = (Algorithm::choose(layer, true), Some(goal), goal);
        match self.algorithm {
            Algorithm::Breadth => self.breadth.begin(layer, start, goal, limit),
            Algorithm::Detour => self.detour.begin(layer, start, goal, limit),
            Algorithm::Cellwise | Algorithm::Jump => {
                self.aim(layer, goal, limit, layer.cheapest_metric().distance(start, goal))?;
                self.seed(start)
            }
        }
    }

    /// Readies a search for many goals, each to be given to [`Self::seed`]. None is nearer than `nearest`.
    pub fn begin_many(&mut self, layer: &Layer, start: Point, limit: Cost, nearest: Cost) -> Result<()> {
        (self.algorithm, self.only_goal, self.traced) = (Algorithm::choose(layer, false), None, start);
        self.aim(layer, start, limit, nearest)
    }

    fn aim(&mut self, layer: &Layer, target: Point, limit: Cost, nearest_seed: Cost) -> Result<()> {
        if self.algorithm == Algorithm::Jump {
            self.jump.begin();
        } else {
            self.cellwise.begin(layer)?;
        }
        self.frontier.aim(layer, target, limit, nearest_seed)
    }

    pub fn seed(&mut self, seed: Point) -> Result<()> {
        if self.algorithm == Algorithm::Jump {
            self.jump.seed(&mut self.frontier, seed)
        } else {
            self.cellwise.seed(&mut self.frontier, seed, 0)
        }
    }

    /// Readies a flood that goes no further than `limit` from the `seeds`, each given with its starting cost.
    pub fn begin_flood(
        &mut self,
        layer: &Layer,
        limit: Cost,
        mut seeds: impl Iterator<Item = (Point, Cost)>,
    ) -> Result<()> {
        self.cellwise.begin(layer)?;
        self.frontier.flood(layer, limit)?;
        seeds.try_for_each(|(seed, cost)| self.cellwise.seed(&mut self.frontier, seed, cost))
    }

    /// Calls `visit` once for each cell, with its cost and the direction back toward its seed.
    /// `INWARD` prices the ways *to* the seeds, and otherwise those *from* them. Returns whether it is done.
    pub fn flood<const INWARD: bool>(
        &mut self,
        layer: &Layer,
        fuel: &mut i64,
        visit: impl FnMut(Point, Cost, Option<Direction>) -> Result<()>,
    ) -> Result<bool> {
        self.cellwise.advance::<INWARD>(layer, &mut self.frontier, fuel, visit)
    }

    /// Returns whether the search is over.
    pub fn advance(&mut self, layer: &Layer, fuel: &mut i64) -> Result<bool> {
        match self.algorithm {
            Algorithm::Breadth => self.breadth.advance(layer, fuel),
            Algorithm::Cellwise if self.only_goal.is_some() => self.flood::<false>(layer, fuel, |_, _, _| Ok(())),
            Algorithm::Cellwise => self.flood::<true>(layer, fuel, |_, _, _| Ok(())),
            Algorithm::Detour => Ok(self.detour.advance(layer, fuel)),
            Algorithm::Jump => self.jump.advance(layer, &mut self.frontier, fuel),
        }
    }

    /// The cost of the path that a finished search found.
    pub fn arrival(&self) -> Option<Cost> {
        match self.algorithm {
            Algorithm::Breadth => self.breadth.arrival(),
            Algorithm::Detour => self.detour.arrival(),
            Algorithm::Cellwise | Algorithm::Jump => self.frontier.arrival(),
        }
    }

    /// Gathers the path in `runs`, which must begin empty. Once that is done, it returns the goal reached.
    pub fn trace(&mut self, layer: &Layer, runs: &mut Buffer<Run>, fuel: &mut i64) -> Result<Option<Point>> {
        let here = &mut self.traced;
        let done = match self.algorithm {
            Algorithm::Breadth => self.breadth.trace(layer, here, runs, fuel),
            Algorithm::Cellwise => self.cellwise.trace(here, runs, fuel),
            Algorithm::Detour => self.detour.trace(here, runs, fuel),
            Algorithm::Jump => self.jump.trace(layer, here, runs, fuel),
        }?;
        if done && self.only_goal.is_some() {
            turn_round(runs);
        }
        Ok(done.then(|| self.only_goal.unwrap_or(self.traced)))
    }
}
