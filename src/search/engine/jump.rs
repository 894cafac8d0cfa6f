//! Jump point search for even ground (Harabor and Grastien, "Improving Jump Point Search", 2014).
//!
//! From each node it casts [rays and sweeps](Rays), and the turns that the rays end on become nodes. A sweep
//! also ends in a node on fixed rows of the map. That bounds the work of one expansion, lets the queue put off
//! sweeps that lead away from the target, and makes those that overlap meet and merge.
//!
//! A map may have a few *odd* points, of another cost than its ground. Those and their neighbours are *rough*: rays
//! and sweeps stop on them, and each is expanded a step at a time in every heading, as plain A* would.

use super::{
    frontier::{Arrival, Frontier},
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

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        let (width, height) = (needs.bounds.width(), needs.bounds.height());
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
        relax(&mut self.nodes, frontier, seed, seed, Arrival::new(cost, NOWHERE))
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
        let (metric, nodes) = (layer.rules.metric().times(layer.terrain.summary.ground), &mut self.nodes);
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
    match frontier.key(point, arrival.cost()) {
        Some(key) if nodes.improve(point.packed(), arrival.cost(), parent.packed()) => {
            frontier.push(point, arrival, key)
        }
        _ => Ok(()),
    }
}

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
            if self.nodes.get(node.packed()).0 == arrival.cost() && !self.frontier.outdone(node, arrival.cost()) {
                *fuel -= self.expand(node, arrival)?;
            }
        }
        Ok(false)
    }

    /// Returns the fuel used.
    #[inline(always)]
    fn expand(&mut self, node: Point, arrival: Arrival) -> Result<i64> {
        if self.rays.is_rough(node) {
            return self.step_from(node, arrival.cost()).map(|()| 1);
        }
        let (headings, cost) = (self.rays.successors(node, arrival.heading()), arrival.cost());
        let (sweeps, mut work) = (Rays::<MOVES>::MOVES.sweeps(), 0);
        if node.x == self.frontier.target.x || node.y == self.frontier.target.y {
            self.try_target(node, cost, headings & !sweeps)?;
        }
        for heading in set_bits(headings & self.rays.turning(node)) {
            work += self.ray(node, node, cost, heading)?;
        }
        for heading in set_bits(headings & sweeps) {
            work += self.sweep(node, cost, heading)?;
        }
        Ok(work as i64 / 16)
    }

    #[inline(never)]
    fn step_from(&mut self, node: Point, cost: Cost) -> Result<()> {
        for heading in set_bits(self.layer.unwalled_steps(node)) {
            let next = node.moved(heading, 1);
            let entered = self.layer.terrain.cost(if self.inward { node } else { next });
            let step = self.layer.rules.metric().times(entered).step(heading);
            relax(self.nodes, self.frontier, node, next, Arrival::new(cost + step, heading))?;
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
            Arrival::new(cost + self.metric.straight * steps as Cost, heading),
        )
    }

    /// Follows a ray that is known to come to a turn. Returns the work done.
    #[inline(always)]
    fn ray(&mut self, node: Point, from: Point, cost: Cost, heading: Heading) -> Result<usize> {
        let steps = self.rays.steps_to_turn(from, heading);
        let arrival = Arrival::new(cost + self.metric.straight * steps as Cost, heading);
        relax(self.nodes, self.frontier, node, from.moved(heading, steps as i32), arrival)?;
        Ok(8 + steps / 64)
    }

    /// Returns the work done.
    #[inline(always)]
    fn sweep(&mut self, node: Point, cost: Cost, heading: Heading) -> Result<usize> {
        let (four, step, target) = (Rays::<MOVES>::MOVES == Moves::Four, STEPS[heading & 7], self.frontier.target);
        let to_fixed_row = LONGEST_SWEEP - ((node.y * step.y) & (LONGEST_SWEEP - 1));
        // It must also end in a node where it comes in line with the target.
        let (across, down) = ((target.x - node.x) * step.x, (target.y - node.y) * step.y);
        let in_line = if four { down } else { across.min(down) };
        let sweep = self.rays.sweep(node, heading, to_fixed_row.min(select(in_line > 0, in_line, LONGEST_SWEEP)));

        let (step_cost, mut work) =
            (if four { self.metric.straight } else { self.metric.diagonal }, sweep.steps as usize);
        for (steps, branch) in sweep.rays() {
            work += self.ray(node, node.moved(heading, steps), cost + step_cost * steps as Cost, branch)?;
        }
        if sweep.paused {
            let arrival = Arrival::new(cost + step_cost * sweep.steps as Cost, heading);
            relax(self.nodes, self.frontier, node, node.moved(heading, sweep.steps), arrival)?;
        }
        Ok(work)
    }
}
