//! The search algorithms, and the one place that chooses among them.
//!
//! Each finds the cheapest way from a *target* (the caller's start) to any of its *seeds* (the goals), by
//! searching outward from the seeds. That makes many goals as easy to aim as one, and leaves a trail that
//! reads from start to goal. Each stops when its fuel runs out and can carry on, also after a failed allocation.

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
    path::Run,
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
    pub fn choose(layer: &Layer, seeds: usize) -> Self {
        let (tally, one_pair_4_way) = (layer.tally, layer.rules.moves == Moves::Four && seeds == 1);
        if !layer.terrain.is_even() {
            Self::Cellwise
        } else if !one_pair_4_way || tally.corners <= tally.open / CLUTTERED {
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
        self.frontier.queue.reserve_total(waiting + jump::MOST_SUCCESSORS)?;
        self.cellwise.reserve(layer)?;
        if layer.rules.moves == Moves::Four {
            self.breadth.reserve(layer, waiting)?;
            self.detour.reserve(layer)?;
        }
        self.jump.reserve(layer, waiting)
    }

    /// Readies a search for paths of at most `limit`. `nearest_seed` is the least distance to any of the `seeds`.
    pub fn begin(&mut self, layer: &Layer, target: Point, limit: Cost, seeds: usize, nearest_seed: Cost) -> Result<()> {
        self.algorithm = Algorithm::choose(layer, seeds);
        match self.algorithm {
            Algorithm::Breadth => return self.breadth.begin(layer, target, limit),
            Algorithm::Detour => return self.detour.begin(layer, target, limit),
            Algorithm::Cellwise => self.cellwise.begin(layer)?,
            Algorithm::Jump => self.jump.begin(),
        }
        self.frontier.aim(layer, target, limit, nearest_seed)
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

    pub fn seed(&mut self, layer: &Layer, seed: Point) -> Result<()> {
        match self.algorithm {
            Algorithm::Breadth => self.breadth.seed(layer, seed),
            Algorithm::Cellwise => self.cellwise.seed(&mut self.frontier, seed, 0)?,
            Algorithm::Detour => self.detour.seed(layer, seed),
            Algorithm::Jump => self.jump.seed(&mut self.frontier, seed)?,
        }
        Ok(())
    }

    /// Returns whether the search is over.
    pub fn advance(&mut self, layer: &Layer, fuel: &mut i64) -> Result<bool> {
        match self.algorithm {
            Algorithm::Breadth => self.breadth.advance(layer, fuel),
            Algorithm::Cellwise => self.cellwise.advance::<true>(layer, &mut self.frontier, fuel, |_, _, _| Ok(())),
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

    /// Follows the trail from `here`, appending to `runs`. Returns whether it has reached a seed.
    pub fn trace(&self, layer: &Layer, here: &mut Point, runs: &mut Buffer<Run>, fuel: &mut i64) -> Result<bool> {
        match self.algorithm {
            Algorithm::Breadth => self.breadth.trace(layer, here, runs, fuel),
            Algorithm::Cellwise => self.cellwise.trace(here, runs, fuel),
            Algorithm::Detour => self.detour.trace(here, runs, fuel),
            Algorithm::Jump => self.jump.trace(layer, here, runs, fuel),
        }
    }
}
