//! Jump point search for even ground (Harabor and Grastien, "Improving Jump Point Search", 2014).
//!
//! From each node, *rays* go straight to the next stop, and *sweeps* go diagonally (vertically with 4-way
//! moves) casting a ray to either side at every step. Only the turns that rays end on become nodes. Long
//! rays and sweeps also end on fixed lines of the map. That bounds the work of one expansion, lets the queue
//! put off those that lead away from the target, and makes those that overlap meet and merge.

use super::{
    frontier::{Arrival, Frontier},
    nodes::Nodes,
};
use crate::{
    cost::{Cost, Metric},
    error::Result,
    geometry::{Direction, NOWHERE, Point, STEPS, set_bits},
    map::{Bitmap, Layer, Moves, Stops, Successors},
    memory::{Allocator, Buffer},
    path::{Run, push_segment_back},
};

/// A sweep ends on rows that are a multiple of this.
const SWEEP_SPAN: i32 = 32;
/// A ray that has gone further than this ends at the last multiple of it.
const RAY_SPAN: usize = 256;
/// Four rays and four sweeps, and one spare that a miss is written to.
pub(super) const MOST_HITS: usize = 4 + 4 * (2 * SWEEP_SPAN as usize + 1) + 1;

#[derive(Clone, Copy)]
struct Hit {
    cell: u32,
    arrival: Arrival,
}

pub(super) struct Jump {
    nodes: Nodes,
    hits: Buffer<Hit>,
}

impl Jump {
    pub fn new(allocator: Allocator) -> Self {
        Self { nodes: Nodes::new(allocator), hits: Buffer::new(allocator) }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.hits.bytes()
    }

    /// Makes room for every node that `layer` can have, and for `seeds`.
    pub fn reserve(&mut self, layer: &Layer, seeds: usize) -> Result<()> {
        let (width, height) = (layer.bounds().width(), layer.bounds().height());
        let sweep_ends = width * height.div_ceil(SWEEP_SPAN as usize);
        let ray_ends = 2 * (width * height.div_ceil(RAY_SPAN) + height * width.div_ceil(RAY_SPAN));
        let nodes = (layer.corner_count() + sweep_ends + ray_ends + seeds + 1).min(layer.open_count());
        self.nodes.reserve_total(nodes + MOST_HITS)?;
        self.reserve_hits()
    }

    fn reserve_hits(&mut self) -> Result<()> {
        self.hits.grow_to(MOST_HITS, Hit { cell: 0, arrival: Arrival(0) })
    }

    pub fn begin(&mut self) {
        self.nodes.clear();
    }

    pub fn seed(&mut self, frontier: &mut Frontier, seed: Point) -> Result<()> {
        self.reserve_hits()?;
        self.nodes.reserve(MOST_HITS + 1)?;
        frontier.queue.reserve(MOST_HITS + 1)?;
        relax(&mut self.nodes, frontier, Hit { cell: seed.packed(), arrival: Arrival::new(0, NOWHERE) }, seed)
    }

    pub fn advance(&mut self, layer: &Layer, frontier: &mut Frontier, fuel: &mut i64) -> Result<bool> {
        layer.backend.run(
            #[inline(always)]
            || {
                // Each call is compiled for its own constant, which drops the tests that those moves never need.
                match layer.rules.moves {
                    Moves::Four => self.advance_with(Moves::Four, layer, frontier, fuel),
                    Moves::Eight => self.advance_with(Moves::Eight, layer, frontier, fuel),
                    Moves::EightCutCorners => self.advance_with(Moves::EightCutCorners, layer, frontier, fuel),
                    Moves::EightSqueeze => self.advance_with(Moves::EightSqueeze, layer, frontier, fuel),
                }
            },
        )
    }

    #[inline(always)]
    fn advance_with(&mut self, moves: Moves, layer: &Layer, frontier: &mut Frontier, fuel: &mut i64) -> Result<bool> {
        let stops = layer.stops();
        let mut scanner = Scanner {
            moves,
            successors: moves.successors(),
            open: &layer.open,
            stops,
            metric: layer.cheapest_metric(),
            target: frontier.target,
            target_positions: [0, 2, 4, 6].map(|direction| stops.position(direction, frontier.target)),
            hits: &mut self.hits,
            hit_count: 0,
        };
        while *fuel > 0 {
            self.nodes.reserve(MOST_HITS)?;
            frontier.queue.reserve(MOST_HITS)?;
            let Some((node, arrival)) = frontier.pop() else { return Ok(true) };
            *fuel -= 1;
            if self.nodes.get(node.packed()).0 < arrival.cost() || frontier.outdone(node, arrival.cost()) {
                continue;
            }
            *fuel -= scanner.expand(node, arrival);
            for &hit in &scanner.hits[..scanner.hit_count] {
                relax(&mut self.nodes, frontier, hit, node)?;
            }
        }
        Ok(false)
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
fn relax(nodes: &mut Nodes, frontier: &mut Frontier, hit: Hit, parent: Point) -> Result<()> {
    let (point, cost) = (Point::unpack(hit.cell), hit.arrival.cost());
    match frontier.promise(point, cost) {
        Some(promise) if nodes.improve(hit.cell, cost, parent.packed()) => frontier.push(point, hit.arrival, promise),
        _ => Ok(()),
    }
}

/// Finds the nodes that follow one node.
struct Scanner<'a> {
    moves: Moves,
    successors: &'static Successors,
    open: &'a Bitmap,
    stops: &'a Stops,
    metric: Metric,
    target: Point,
    target_positions: [usize; 4],
    hits: &'a mut [Hit],
    hit_count: usize,
}

/// A cell on a sweep or at a node, in each of the forms that a ray needs.
#[derive(Clone, Copy)]
struct Cursor {
    cell: u32,
    position: usize,
    cost: Cost,
}

impl Scanner<'_> {
    /// Collects the hits. Returns the fuel used.
    #[inline(always)]
    fn expand(&mut self, node: Point, arrival: Arrival) -> i64 {
        self.hit_count = 0;
        let cursor = Cursor { cell: node.packed(), position: self.open.position(node), cost: arrival.cost() };
        let directions = self.successors[arrival.direction()][self.open.around(cursor.position)];
        for direction in set_bits(directions & !self.moves.sweeps()) {
            self.ray(cursor, direction, self.stops.position(direction, node));
        }
        let mut steps = 0;
        for direction in set_bits(directions & self.moves.sweeps()) {
            steps += self.sweep(cursor, node, direction);
        }
        steps / 4 + self.hit_count as i64 / 2
    }

    /// Notes a hit only if `real`, without a branch: whether a ray ends on a wall cannot be predicted.
    #[inline(always)]
    fn note(&mut self, cell: u32, cost: Cost, direction: Direction, real: bool) {
        self.hits[self.hit_count] = Hit { cell, arrival: Arrival::new(cost, direction) };
        self.hit_count += usize::from(real);
    }

    /// `along` is where the cursor lies in the plane of stops for `direction`.
    #[inline(always)]
    fn ray(&mut self, from: Cursor, direction: Direction, along: usize) {
        let to_target = self.target_positions[direction / 2 % 4].wrapping_sub(along + 1);
        let mut steps = self.stops.scan(along, RAY_SPAN);
        if steps > RAY_SPAN {
            steps = ((along + steps) & !(RAY_SPAN - 1)) - along;
        }
        // A target behind the cursor or on another line is further than any stop.
        steps = (steps - 1).min(to_target) + 1;
        let end = from.position.wrapping_add(self.open.offset(direction).wrapping_mul(steps));
        let cell = from.cell.wrapping_add(STEPS[direction & 7].packed().wrapping_mul(steps as u32));
        self.note(cell, from.cost + self.metric.straight * steps as Cost, direction, self.open.get(end));
    }

    /// The first step must be legal. Returns the number of steps.
    #[inline(always)]
    fn sweep(&mut self, mut cursor: Cursor, node: Point, direction: Direction) -> i64 {
        let (step, branches) = (STEPS[direction & 7], self.moves.branches(direction));
        let natural = 1 << direction | 1 << branches[0] | 1 << branches[1];
        let mut along = branches.map(|branch| self.stops.position(branch, node));
        let offsets = branches.map(|branch| self.stops.offset(branch, direction));
        let mut room = SWEEP_SPAN - ((node.y * step.y) & (SWEEP_SPAN - 1));
        let to_target = (self.target.y - node.y) * step.y;
        if to_target > 0 && self.target.x == node.x + step.x * to_target {
            room = room.min(to_target);
        }
        let mut steps = 0;
        loop {
            steps += 1;
            cursor.cell = cursor.cell.wrapping_add(step.packed());
            cursor.position = cursor.position.wrapping_add(self.open.offset(direction));
            cursor.cost += if self.moves == Moves::Four { self.metric.straight } else { self.metric.diagonal };
            let onward = if self.moves == Moves::Four {
                u8::from(self.open.get(cursor.position.wrapping_add(self.open.offset(direction)))) << direction
            } else {
                self.successors[direction & 7][self.open.around(cursor.position)]
            };
            if steps == room || (self.moves.cuts_corners() && onward & !natural != 0) {
                self.note(cursor.cell, cursor.cost, direction, true);
                return steps.into();
            }
            for side in 0..2 {
                along[side] = along[side].wrapping_add(offsets[side]);
                self.ray(cursor, branches[side], along[side]);
            }
            if onward >> direction & 1 == 0 {
                return steps.into();
            }
        }
    }
}
