//! Jump point search for even ground (Harabor and Grastien, "Improving Jump Point Search", 2014).
//!
//! From each node it casts [rays and sweeps](Rays), and the turns that the rays end on become nodes. A sweep
//! also ends in a node on fixed rows of the map. That bounds the work of one expansion, lets the queue put off
//! sweeps that lead away from the target, and makes those that overlap meet and merge.

use super::{
    frontier::{Arrival, Frontier},
    nodes::Nodes,
};
use crate::{
    cost::{Cost, Metric},
    error::Result,
    geometry::{Direction, NOWHERE, Point, STEPS, heading, set_bits},
    map::{LONGEST_SWEEP, Layer, Moves, Rays},
    memory::{Allocator, Buffer},
    path::{Run, push_segment_back},
};
use std::hint::select_unpredictable as select;

/// The target, four rays, and four sweeps.
pub(super) const MOST_SUCCESSORS: usize = 1 + 4 + 4 * (2 * LONGEST_SWEEP as usize + 1);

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

    /// Makes room for every node that `layer` can have, and for `seeds`.
    pub fn reserve(&mut self, layer: &Layer, seeds: usize) -> Result<()> {
        let (width, height) = (layer.bounds().width(), layer.bounds().height());
        let sweep_ends = width * height.div_ceil(LONGEST_SWEEP as usize) + width + height;
        self.nodes.reserve_total((layer.tally.corners + sweep_ends + seeds).min(layer.tally.open) + MOST_SUCCESSORS)
    }

    pub fn begin(&mut self) {
        self.nodes.clear();
    }

    pub fn seed(&mut self, frontier: &mut Frontier, seed: Point) -> Result<()> {
        self.nodes.reserve(MOST_SUCCESSORS)?;
        frontier.queue.reserve(MOST_SUCCESSORS)?;
        relax(&mut self.nodes, frontier, seed, seed, Arrival::new(0, NOWHERE))
    }

    pub fn advance(&mut self, layer: &Layer, frontier: &mut Frontier, fuel: &mut i64) -> Result<bool> {
        match layer.rules.moves {
            Moves::Four => self.advance_with::<{ Moves::Four as usize }>(layer, frontier, fuel),
            Moves::Eight => self.advance_with::<{ Moves::Eight as usize }>(layer, frontier, fuel),
            Moves::EightCutCorners => self.advance_with::<{ Moves::EightCutCorners as usize }>(layer, frontier, fuel),
            Moves::EightSqueeze => self.advance_with::<{ Moves::EightSqueeze as usize }>(layer, frontier, fuel),
        }
    }

    fn advance_with<const MOVES: usize>(
        &mut self,
        layer: &Layer,
        frontier: &mut Frontier,
        fuel: &mut i64,
    ) -> Result<bool> {
        let (metric, nodes) = (layer.cheapest_metric(), &mut self.nodes);
        layer.backend.run(
            #[inline(always)]
            || Expander::<MOVES> { rays: Rays::new(layer), metric, nodes, frontier }.advance(fuel),
        )
    }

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

#[inline(always)]
fn relax(nodes: &mut Nodes, frontier: &mut Frontier, parent: Point, point: Point, arrival: Arrival) -> Result<()> {
    match frontier.promise(point, arrival.cost()) {
        Some(promise) if nodes.improve(point.packed(), arrival.cost(), parent.packed()) => {
            frontier.push(point, arrival, promise)
        }
        _ => Ok(()),
    }
}

struct Expander<'a, const MOVES: usize> {
    rays: Rays<'a, MOVES>,
    metric: Metric,
    nodes: &'a mut Nodes,
    frontier: &'a mut Frontier,
}

impl<const MOVES: usize> Expander<'_, MOVES> {
    #[inline(always)]
    fn advance(&mut self, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            self.nodes.reserve(MOST_SUCCESSORS)?;
            self.frontier.queue.reserve(MOST_SUCCESSORS)?;
            let Some((node, arrival)) = self.frontier.pop() else { return Ok(true) };
            *fuel -= 1;
            if self.nodes.get(node.packed()).0 == arrival.cost() && !self.frontier.outdone(node, arrival.cost()) {
                *fuel -= self.expand(node, arrival)?;
            }
        }
        Ok(false)
    }

    /// Returns the fuel used.
    #[inline(always)]
    fn expand(&mut self, node: Point, arrival: Arrival) -> Result<i64> {
        let (directions, cost) = (self.rays.successors(node, arrival.direction()), arrival.cost());
        let (sweeps, mut work) = (Rays::<MOVES>::MOVES.sweeps(), 0);
        if node.x == self.frontier.target.x || node.y == self.frontier.target.y {
            self.try_target(node, cost, directions & !sweeps)?;
        }
        for direction in set_bits(directions & self.rays.turning(node)) {
            work += self.ray(node, node, cost, direction)?;
        }
        for direction in set_bits(directions & sweeps) {
            work += self.sweep(node, cost, direction)?;
        }
        Ok(work as i64 / 16)
    }

    /// Rays find only turns, so a target in line with a node is looked for separately.
    #[inline(always)]
    fn try_target(&mut self, node: Point, cost: Cost, straights: u8) -> Result<()> {
        let target = self.frontier.target;
        let direction = heading(target.x - node.x, target.y - node.y);
        let steps = (node.x.abs_diff(target.x) + node.y.abs_diff(target.y)) as usize;
        if straights >> direction & 1 == 0 || !self.rays.is_clear(node, direction, steps) {
            return Ok(());
        }
        relax(
            self.nodes,
            self.frontier,
            node,
            target,
            Arrival::new(cost + self.metric.straight * steps as Cost, direction),
        )
    }

    /// Follows a ray that is known to come to a turn. Returns the work done.
    #[inline(always)]
    fn ray(&mut self, node: Point, from: Point, cost: Cost, direction: Direction) -> Result<usize> {
        let steps = self.rays.steps_to_turn(from, direction);
        let arrival = Arrival::new(cost + self.metric.straight * steps as Cost, direction);
        relax(self.nodes, self.frontier, node, from.moved(direction, steps as i32), arrival)?;
        Ok(8 + steps / 64)
    }

    /// Returns the work done.
    #[inline(always)]
    fn sweep(&mut self, node: Point, cost: Cost, direction: Direction) -> Result<usize> {
        let (four, step, target) = (Rays::<MOVES>::MOVES == Moves::Four, STEPS[direction & 7], self.frontier.target);
        let to_fixed_row = LONGEST_SWEEP - ((node.y * step.y) & (LONGEST_SWEEP - 1));
        // It must also end in a node where it comes in line with the target.
        let (across, down) = ((target.x - node.x) * step.x, (target.y - node.y) * step.y);
        let in_line = if four { down } else { across.min(down) };
        let sweep = self.rays.sweep(node, direction, to_fixed_row.min(select(in_line > 0, in_line, LONGEST_SWEEP)));

        let (step_cost, mut work) =
            (if four { self.metric.straight } else { self.metric.diagonal }, sweep.steps as usize);
        for (steps, branch) in sweep.rays() {
            work += self.ray(node, node.moved(direction, steps), cost + step_cost * steps as Cost, branch)?;
        }
        if sweep.paused {
            let arrival = Arrival::new(cost + step_cost * sweep.steps as Cost, direction);
            relax(self.nodes, self.frontier, node, node.moved(direction, sweep.steps), arrival)?;
        }
        Ok(work)
    }
}
