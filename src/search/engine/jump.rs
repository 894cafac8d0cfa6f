//! Jump point search for even ground (Harabor and Grastien, "Improving Jump Point Search", 2014).
//!
//! It is A* over *nodes*, the few points at which a canonical path can bend. From each node it casts
//! [rays and sweeps](Rays), and the turns that the rays end on become nodes. A sweep also ends in a node on every 32nd
//! row of the map. That bounds the work of one expansion, lets the queue put off sweeps that lead away from the target,
//! and makes those that overlap meet and merge.
//!
//! A map may have a few *odd* points, of another cost than its ground. Those and their neighbours are *rough*: rays
//! and sweeps stop on them, and each is expanded a step at a time in every heading, as plain A* would.

use super::{
    frontier::{Frontier, HeadedCost},
    nodes::Nodes,
};
use crate::{
    cost::{Cost, Metric},
    error::Result,
    geometry::{Heading, NOWHERE, Point, STEPS, heading_of, set_bits},
    map::{LONGEST_SWEEP, Layer, Rays},
    memory::{Allocator, Buffer, Reservation},
    path::{Run, push_segment_back},
    rules::Moves,
    search::needs::Needs,
};
use std::hint::select_unpredictable as select;

/// The target, four rays, and four sweeps, each with two rays for every step and a node where it pauses.
pub(super) const MOST_SUCCESSORS: usize = 1 + 4 + 4 * (2 * LONGEST_SWEEP as usize + 1);

/// An expansion counts its *work* in steps of a sweep. This many take a unit of fuel.
const WORK_PER_FUEL: i64 = 16;
/// A ray takes this much work, and one more for every so many cells of its length.
const WORK_PER_RAY: usize = 8;
const RAY_CELLS_PER_WORK: usize = 64;

pub(super) struct Jump {
    nodes: Nodes,
}

impl Jump {
    pub fn new(allocator: Allocator) -> Self {
        Self { nodes: Nodes::new(allocator) }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes()
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        let width = needs.bounds.width();
        let height = needs.bounds.height();
        let sweep_ends = width * height.div_ceil(LONGEST_SWEEP as usize) + width + height;
        self.nodes.reserve_total(
            reservation,
            (needs.turns + sweep_ends + needs.entries).min(width * height) + MOST_SUCCESSORS,
        )
    }

    pub fn begin(&mut self) {
        self.nodes.clear();
    }

    pub fn seed(&mut self, frontier: &mut Frontier, seed: Point, cost: Cost) -> Result<()> {
        self.nodes.reserve(MOST_SUCCESSORS)?;
        frontier.queue.reserve(MOST_SUCCESSORS)?;
        relax(&mut self.nodes, frontier, seed, seed, HeadedCost::new(cost, NOWHERE))
    }

    /// `inward` is whether the seeds are goals, so that each step is taken backward.
    pub fn advance(&mut self, layer: &Layer, frontier: &mut Frontier, inward: bool, fuel: &mut i64) -> Result<bool> {
        let advance = match layer.rules.moves {
            Moves::Four => Self::advance_with::<{ Moves::Four as usize }>,
            Moves::Eight => Self::advance_with::<{ Moves::Eight as usize }>,
            Moves::EightCutCorners => Self::advance_with::<{ Moves::EightCutCorners as usize }>,
            _ => Self::advance_with::<{ Moves::EightSqueeze as usize }>,
        };
        advance(self, layer, frontier, inward, fuel)
    }

    fn advance_with<const MOVES: usize>(
        &mut self,
        layer: &Layer,
        frontier: &mut Frontier,
        inward: bool,
        fuel: &mut i64,
    ) -> Result<bool> {
        let metric = layer.rules.metric().times(layer.terrain.summary.ground);
        let nodes = &mut self.nodes;
        // The copy for rough maps serves even ones too, a little more slowly.
        if layer.terrain.is_even() && !layer.backend.is_built_for_size() {
            layer.backend.run(
                #[inline(always)]
                || {
                    Expander::<MOVES, false> { layer, rays: Rays::new(layer), metric, inward, nodes, frontier }
                        .advance(fuel)
                },
            )
        } else {
            layer.backend.run(
                #[inline(always)]
                || {
                    Expander::<MOVES, true> { layer, rays: Rays::new(layer), metric, inward, nodes, frontier }
                        .advance(fuel)
                },
            )
        }
    }

    /// Follows the parents from `here` back to a seed, which is its own parent. Returns whether it got there.
    pub fn trace(&self, layer: &Layer, here: &mut Point, runs: &mut Buffer<Run>, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            let parent = Point::unpack(self.nodes.get(here.packed()).1);
            if parent == *here {
                return Ok(true);
            }
            push_segment_back(runs, layer.rules.moves, parent, *here)?;
            *here = parent;
            *fuel -= 1;
        }
        Ok(false)
    }
}

/// Records and queues a way to `point`, if it is of interest and the cheapest so far.
#[inline(always)]
fn relax(nodes: &mut Nodes, frontier: &mut Frontier, parent: Point, point: Point, arrival: HeadedCost) -> Result<()> {
    match frontier.key(point, arrival.cost()) {
        Some(key) if nodes.improve(point.packed(), arrival.cost(), parent.packed()) => {
            frontier.push(point, arrival, key)
        }
        _ => Ok(()),
    }
}

/// The search's loop, compiled for one kind of moves, and with or without the tests for rough points.
struct Expander<'a, const MOVES: usize, const ROUGH: bool> {
    layer: &'a Layer,
    rays: Rays<'a, MOVES, ROUGH>,
    /// What steps cost on the ground.
    metric: Metric,
    inward: bool,
    nodes: &'a mut Nodes,
    frontier: &'a mut Frontier,
}

impl<const MOVES: usize, const ROUGH: bool> Expander<'_, MOVES, ROUGH> {
    #[inline(always)]
    fn advance(&mut self, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            self.nodes.reserve(MOST_SUCCESSORS)?;
            self.frontier.queue.reserve(MOST_SUCCESSORS)?;
            let Some((node, arrival)) = self.frontier.pop() else { return Ok(true) };
            *fuel -= 1;
            // An entry is stale if a cheaper way to its node has been queued since.
            if self.nodes.get(node.packed()).0 == arrival.cost() && !self.frontier.outdone(node, arrival.cost()) {
                *fuel -= self.expand(node, arrival)?;
            }
        }
        Ok(false)
    }

    /// Returns the fuel used.
    #[inline(always)]
    fn expand(&mut self, node: Point, arrival: HeadedCost) -> Result<i64> {
        if self.rays.is_rough(node) {
            return self.step_from(node, arrival.cost()).map(|()| 1);
        }
        let headings = self.rays.successors(node, arrival.heading());
        let cost = arrival.cost();
        let sweeps = Rays::<MOVES>::MOVES.sweeps();
        let mut work = 0;
        if node.x == self.frontier.target.x || node.y == self.frontier.target.y {
            self.try_target(node, cost, headings & !sweeps)?;
        }
        for heading in set_bits(headings & self.rays.turning(node)) {
            work += self.ray(node, node, cost, heading)?;
        }
        for heading in set_bits(headings & sweeps) {
            work += self.sweep(node, cost, heading)?;
        }
        Ok(work as i64 / WORK_PER_FUEL)
    }

    /// Expands a rough point.
    #[inline(never)]
    fn step_from(&mut self, node: Point, cost: Cost) -> Result<()> {
        for heading in set_bits(self.layer.unwalled_steps(node)) {
            let next = node.moved(heading, 1);
            let entered = self.layer.terrain.cost(if self.inward { node } else { next });
            let step = self.layer.rules.metric().times(entered).step(heading);
            relax(self.nodes, self.frontier, node, next, HeadedCost::new(cost + step, heading))?;
        }
        Ok(())
    }

    /// Rays find only turns, so a target in line with a node is looked for separately.
    #[inline(always)]
    fn try_target(&mut self, node: Point, cost: Cost, straights: u8) -> Result<()> {
        let target = self.frontier.target;
        let heading = heading_of(target.x - node.x, target.y - node.y);
        let steps = (node.x.abs_diff(target.x) + node.y.abs_diff(target.y)) as usize;
        if straights >> heading & 1 == 0 || !self.rays.is_clear(node, heading, steps) {
            return Ok(());
        }
        relax(
            self.nodes,
            self.frontier,
            node,
            target,
            HeadedCost::new(cost + self.metric.straight * steps as Cost, heading),
        )
    }

    /// Follows a ray that is known to come to a turn. Returns the work done.
    #[inline(always)]
    fn ray(&mut self, node: Point, from: Point, cost: Cost, heading: Heading) -> Result<usize> {
        let steps = self.rays.steps_to_turn(from, heading);
        let arrival = HeadedCost::new(cost + self.metric.straight * steps as Cost, heading);
        relax(self.nodes, self.frontier, node, from.moved(heading, steps as i32), arrival)?;
        Ok(WORK_PER_RAY + steps / RAY_CELLS_PER_WORK)
    }

    /// Sweeps from a node, follows the rays that come to turns, and makes a node where the sweep pauses. Returns the
    /// work done.
    #[inline(always)]
    fn sweep(&mut self, node: Point, cost: Cost, heading: Heading) -> Result<usize> {
        let four = Rays::<MOVES>::MOVES == Moves::Four;
        let step = STEPS[heading & 7];
        let target = self.frontier.target;
        let to_fixed_row = LONGEST_SWEEP - ((node.y * step.y) & (LONGEST_SWEEP - 1));
        // It must also end in a node where it comes in line with the target.
        let across = (target.x - node.x) * step.x;
        let down = (target.y - node.y) * step.y;
        let in_line = if four { down } else { across.min(down) };
        let sweep = self.rays.sweep(node, heading, to_fixed_row.min(select(in_line > 0, in_line, LONGEST_SWEEP)));

        let step_cost = if four { self.metric.straight } else { self.metric.diagonal };
        let mut work = sweep.steps as usize;
        for (steps, branch) in sweep.rays() {
            work += self.ray(node, node.moved(heading, steps), cost + step_cost * steps as Cost, branch)?;
        }
        if sweep.paused {
            let arrival = HeadedCost::new(cost + step_cost * sweep.steps as Cost, heading);
            relax(self.nodes, self.frontier, node, node.moved(heading, sweep.steps), arrival)?;
        }
        Ok(work)
    }
}
