//! Jump point search for even ground (Harabor and Grastien, "Improving Jump Point Search", 2014).
//!
//! From each node, *rays* go straight to the next turn, and *sweeps* go diagonally (vertically with 4-way
//! moves) casting a ray to either side at every step. The turns that rays end on become nodes. A sweep also
//! ends in a node on fixed rows of the map. That bounds the work of one expansion, lets the queue put off
//! sweeps that lead away from the target, and makes those that overlap meet and merge.

use super::{
    frontier::{Arrival, Frontier},
    nodes::Nodes,
};
use crate::{
    cost::{Cost, Metric},
    error::Result,
    geometry::{Direction, EAST, NOWHERE, Point, STEPS, WEST, heading, set_bits},
    map::{Bitmap, Layer, Moves, steps_to_turn},
    memory::{Allocator, Buffer},
    path::{Run, push_segment_back},
};
use std::hint::select_unpredictable as select;

/// A sweep ends on rows that are a multiple of this.
const SWEEP_SPAN: i32 = 32;
/// The target, four rays, and four sweeps.
pub(super) const MOST_SUCCESSORS: usize = 1 + 4 + 4 * (2 * SWEEP_SPAN as usize + 1);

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
        let sweep_ends = width * height.div_ceil(SWEEP_SPAN as usize) + width + height;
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
        // Each is compiled for its own constant, which drops the tests that those moves never need.
        macro_rules! advance_with {
            ($moves:expr) => {
                layer.backend.run(
                    #[inline(always)]
                    || Expander::new($moves, layer, &mut self.nodes, frontier).advance(fuel),
                )
            };
        }
        match layer.rules.moves {
            Moves::Four => advance_with!(Moves::Four),
            Moves::Eight => advance_with!(Moves::Eight),
            Moves::EightCutCorners => advance_with!(Moves::EightCutCorners),
            Moves::EightSqueeze => advance_with!(Moves::EightSqueeze),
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
    match frontier.promise(point, arrival.cost()) {
        Some(promise) if nodes.improve(point.packed(), arrival.cost(), parent.packed()) => {
            frontier.push(point, arrival, promise)
        }
        _ => Ok(()),
    }
}

struct Expander<'a> {
    moves: Moves,
    metric: Metric,
    /// The open cells by rows and by columns. With 4-way moves both are the rows.
    lines: [&'a Bitmap; 2],
    /// Whether a turn lies ahead, for each straight direction, laid out as its lines are.
    turns: [&'a Bitmap; 4],
    nodes: &'a mut Nodes,
    frontier: &'a mut Frontier,
}

impl<'a> Expander<'a> {
    #[inline(always)]
    fn new(moves: Moves, layer: &'a Layer, nodes: &'a mut Nodes, frontier: &'a mut Frontier) -> Self {
        let rows = &layer.turns().rows;
        let (columns, down) = layer.turns().columns.as_ref().map_or((&layer.open, rows), |(open, turns)| (open, turns));
        let turns = [&rows.0[0], &down.0[0], &rows.0[1], &down.0[1]];
        Self { moves, metric: layer.cheapest_metric(), lines: [&layer.open, columns], turns, nodes, frontier }
    }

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

    /// The bitmap whose rows run along a straight direction, and the position of `point` in it.
    #[inline(always)]
    fn line(&self, point: Point, direction: Direction) -> (&'a Bitmap, usize) {
        let vertical = self.moves != Moves::Four && direction & 2 != 0;
        let lines = self.lines[usize::from(vertical)];
        (lines, lines.position(select(vertical, point.transposed(), point)))
    }

    /// Returns the fuel used.
    #[inline(always)]
    fn expand(&mut self, node: Point, arrival: Arrival) -> Result<i64> {
        let (rows, cost) = (self.lines[0], arrival.cost());
        let directions = self.moves.successors()[arrival.direction()][rows.around(rows.position(node))];
        let (straights, mut work) = (directions & !self.moves.sweeps(), 0);
        if node.x == self.frontier.target.x || node.y == self.frontier.target.y {
            self.try_target(node, cost, straights)?;
        }
        let mut rays = 0;
        for direction in [0, 2, 4, 6].into_iter().filter(|direction| self.moves.sweeps() >> direction & 1 == 0) {
            let ahead = self.line(node, direction).1.wrapping_add(if direction < WEST { 1 } else { !0 });
            rays |= u8::from(self.turns[direction / 2].get(ahead)) << direction;
        }
        for direction in set_bits(rays & straights) {
            work += self.ray(node, node, cost, direction)?;
        }
        for sweep in set_bits(directions & self.moves.sweeps()) {
            work += self.sweep(node, cost, sweep)?;
        }
        Ok(work as i64 / 16)
    }

    /// Rays find only turns, so a target in line with a node is looked for separately.
    #[inline(always)]
    fn try_target(&mut self, node: Point, cost: Cost, straights: u8) -> Result<()> {
        let target = self.frontier.target;
        let direction = heading(target.x - node.x, target.y - node.y);
        let steps = (node.x.abs_diff(target.x) + node.y.abs_diff(target.y)) as usize;
        let (lines, position) = self.line(node, direction);
        if straights >> direction & 1 == 0 || lines.run(position, direction >= WEST, steps) <= steps {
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
        let (lines, position) = self.line(from, direction);
        let steps = steps_to_turn(lines, self.moves, position, direction >= WEST);
        let arrival = Arrival::new(cost + self.metric.straight * steps as Cost, direction);
        relax(self.nodes, self.frontier, node, from.moved(direction, steps as i32), arrival)?;
        Ok(8 + steps / 64)
    }

    /// The first step must be legal. Returns the work done.
    #[inline(always)]
    fn sweep(&mut self, node: Point, cost: Cost, direction: Direction) -> Result<usize> {
        let (four, step, target) = (self.moves == Moves::Four, STEPS[direction & 7], self.frontier.target);
        // It must also end in a node where it comes in line with the target.
        let (across, down) = ((target.x - node.x) * step.x, (target.y - node.y) * step.y);
        let in_line = if four { down } else { across.min(down) };
        let room = (SWEEP_SPAN - ((node.y * step.y) & (SWEEP_SPAN - 1))).min(select(in_line > 0, in_line, SWEEP_SPAN));

        let [rows, columns] = self.lines;
        let branches = if four { [EAST, WEST] } else { [heading(step.x, 0), heading(0, step.y)] };
        let turns = branches.map(|branch| self.turns[branch / 2 % 4]);
        let (mut position, offset) = (rows.position(node), rows.offset(direction));
        let (mut ahead, offsets) = if four {
            ([position + 1, position - 1], [offset; 2])
        } else {
            let (dx, dy) = (step.x as usize, step.y as usize);
            let ahead = [position.wrapping_add(dx), columns.position(node.transposed()).wrapping_add(dy)];
            (ahead, [offset, dx.wrapping_mul(columns.pitch()).wrapping_add(dy)])
        };
        // The top-left cell of the 2x2 square that a diagonal step crosses, from the step's start.
        let square = (step.x.min(0) as usize).wrapping_add((step.y.min(0) as usize).wrapping_mul(rows.pitch()));
        let natural = 1 << direction | 1 << branches[0] | 1 << branches[1];
        let (mut steps, mut rays) = (0, 0_u64);
        let ends_in_node = loop {
            steps += 1;
            position = position.wrapping_add(offset);
            let onward = match self.moves {
                Moves::Four => rows.get(position.wrapping_add(offset)),
                Moves::Eight => {
                    let square = position.wrapping_add(square);
                    (rows.load(square / 8) & rows.load(square / 8 + rows.pitch() / 8)) >> (square % 8) & 3 == 3
                }
                _ => {
                    let successors = self.moves.successors()[direction & 7][rows.around(position)];
                    if successors & !natural != 0 {
                        break true;
                    }
                    successors >> direction & 1 != 0
                }
            };
            ahead = [ahead[0].wrapping_add(offsets[0]), ahead[1].wrapping_add(offsets[1])];
            if steps == room {
                break true;
            }
            rays = rays * 4 + turns[0].from(ahead[0]) % 2 + turns[1].from(ahead[1]) % 2 * 2;
            if !onward {
                break false;
            }
        };
        let (step_cost, mut work) = (if four { self.metric.straight } else { self.metric.diagonal }, steps as usize);
        // The newest two bits of `rays` belong to the last cell that cast any.
        let last = steps - i32::from(ends_in_node);
        for bit in set_bits(rays) {
            let swept = last - bit as i32 / 2;
            work +=
                self.ray(node, node.moved(direction, swept), cost + step_cost * swept as Cost, branches[bit % 2])?;
        }
        if ends_in_node {
            let arrival = Arrival::new(cost + step_cost * steps as Cost, direction);
            relax(self.nodes, self.frontier, node, node.moved(direction, steps), arrival)?;
        }
        Ok(work)
    }
}
