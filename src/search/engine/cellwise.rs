//! A* and Dijkstra a cell at a time, for uneven terrain and for floods that report each cell.

use super::frontier::{Arrival, Frontier};
use crate::{
    cost::{Cost, Metric, STRAIGHT},
    error::Result,
    geometry::{Direction, NOWHERE, Point, STEPS, opposite, set_bits},
    map::Layer,
    memory::{Allocator, Buffer},
    path::{Run, push_joining},
    search::pages::Pages,
};

use std::hint::select_unpredictable as select;

/// The side of a page.
const SIDE: i32 = 32;
const UNREACHED: u64 = u64::MAX;

/// The best [`Arrival`] at each cell.
pub(super) struct Cellwise {
    pages: Pages<{ (SIDE * SIDE) as usize }>,
}

#[inline(always)]
fn square_of(point: Point) -> Point {
    Point::new(point.x >> SIDE.ilog2(), point.y >> SIDE.ilog2())
}

#[inline(always)]
fn place_in_page(point: Point) -> usize {
    ((point.y & (SIDE - 1)) * SIDE + (point.x & (SIDE - 1))) as usize
}

impl Cellwise {
    pub fn new(allocator: Allocator) -> Self {
        Self { pages: Pages::new(allocator) }
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes()
    }

    pub fn reserve(&mut self, layer: &Layer) -> Result<()> {
        self.pages.reserve(layer.bounds().in_squares(SIDE))
    }

    pub fn begin(&mut self, layer: &Layer) -> Result<()> {
        self.pages.reset(layer.bounds().in_squares(SIDE))
    }

    #[inline(always)]
    fn slot(&mut self, point: Point) -> Result<usize> {
        Ok(self.pages.touch(square_of(point), UNREACHED)? + place_in_page(point))
    }

    pub fn seed(&mut self, frontier: &mut Frontier, seed: Point, cost: Cost) -> Result<()> {
        frontier.queue.reserve(1)?;
        let (slot, arrival) = (self.slot(seed)?, Arrival::new(cost, NOWHERE));
        if arrival.0 < self.pages.words[slot] { self.relax(frontier, seed, slot, arrival) } else { Ok(()) }
    }

    #[inline(always)]
    fn relax(&mut self, frontier: &mut Frontier, point: Point, slot: usize, arrival: Arrival) -> Result<()> {
        let Some(promise) = frontier.promise(point, arrival.cost()) else { return Ok(()) };
        self.pages.words[slot] = arrival.0;
        frontier.push(point, arrival, promise)
    }

    /// Calls `visit` with each cell that it expands, its cost, and the direction of the step back toward a seed.
    /// `INWARD` prices the ways *to* the seeds, and otherwise those *from* them. Returns whether it is done.
    pub fn advance<const INWARD: bool>(
        &mut self,
        layer: &Layer,
        frontier: &mut Frontier,
        fuel: &mut i64,
        mut visit: impl FnMut(Point, Cost, Option<Direction>) -> Result<()>,
    ) -> Result<bool> {
        // A flood must visit each cell once and in order, so it cannot coast.
        let coasting = if frontier.is_flood() { 0 } else { u32::from(!layer.rules.moves.sweeps() & 0b0101_0101) };
        let metric = layer.rules.metric();
        layer.backend.run(
            #[inline(always)]
            || {
                while *fuel > 0 {
                    frontier.queue.reserve(8)?;
                    let Some((point, arrival)) = frontier.pop() else { return Ok(true) };
                    *fuel -= 1;
                    if let Err(error) =
                        self.expand::<INWARD>(layer, frontier, (metric, coasting), point, arrival, &mut visit)
                    {
                        frontier.put_back(point, arrival);
                        return Err(error);
                    }
                }
                Ok(false)
            },
        )
    }

    /// If it fails, it can be repeated.
    #[inline(always)]
    fn expand<const INWARD: bool>(
        &mut self,
        layer: &Layer,
        frontier: &mut Frontier,
        (metric, coasting): (Metric, u32),
        point: Point,
        arrival: Arrival,
        visit: &mut impl FnMut(Point, Cost, Option<Direction>) -> Result<()>,
    ) -> Result<()> {
        let slot = self.slot(point)?;
        if self.pages.words[slot] != arrival.0 || frontier.outdone(point, arrival.cost()) {
            return Ok(());
        }
        let costs = layer.terrain.around(point);
        // Where the cells around cost the same, the canonical steps are enough.
        let heading = select(costs.is_even(), arrival.direction(), NOWHERE);
        if coasting >> heading & 1 != 0 {
            return self.coast(layer, frontier, point, arrival);
        }
        let onward = layer.rules.moves.successors()[heading][layer.open.around(layer.open.position(point))];
        // Going inward, every neighbour's step enters this cell.
        let entered = |direction: Direction| if INWARD { Point::new(0, 0) } else { STEPS[direction & 7] };
        let reached: [Cost; 8] = std::array::from_fn(|direction| {
            arrival.cost() + metric.step(direction) * Cost::from(costs.at(entered(direction)))
        });
        let inner = |coordinate: i32| (coordinate + 1) & (SIDE - 1) > 1;
        if inner(point.x) & inner(point.y) {
            // Testing all eight at once leaves one unpredictable branch, not one for each.
            let known = &self.pages.words[slot - SIDE as usize - 1..slot + SIDE as usize + 2];
            let offset = |direction: usize| ((STEPS[direction & 7].y + 1) * SIDE + STEPS[direction & 7].x + 1) as usize;
            let better = (0..8).rev().fold(0, |better, direction| {
                better * 2 + u8::from(reached[direction] < Arrival(known[offset(direction)]).cost())
            });
            for direction in set_bits(onward & better) {
                let (slot, cost) = (slot - SIDE as usize - 1 + offset(direction), reached[direction & 7]);
                self.relax(frontier, point.moved(direction, 1), slot, Arrival::new(cost, direction))?;
            }
        } else {
            for direction in set_bits(onward) {
                let next = point.moved(direction, 1);
                let (slot, cost) = (self.slot(next)?, reached[direction & 7]);
                if cost < Arrival(self.pages.words[slot]).cost() {
                    self.relax(frontier, next, slot, Arrival::new(cost, direction))?;
                }
            }
        }
        visit(point, arrival.cost(), step_back(arrival))
    }

    /// Expands a cell whose one successor is straight ahead, and without queueing them, all such cells after it
    /// as far as a page's edge. A few are later reached more cheaply, which costs far less than the queue would.
    #[inline(always)]
    fn coast(&mut self, layer: &Layer, frontier: &mut Frontier, from: Point, arrival: Arrival) -> Result<()> {
        let (direction, step) = (arrival.direction(), STEPS[arrival.direction() & 7]);
        let mut slot = self.slot(from.moved(direction, 1))?;
        // Measured along the way, so that each page starts at a multiple of its side.
        let along = |point: Point| point.x * step.x + point.y * step.y + (step.x + step.y).min(0);
        let to_target = along(frontier.target) - along(from);
        let mut room = SIDE - ((along(from) + 1) & (SIDE - 1));
        if (to_target > 0) & (from.moved(direction, to_target) == frontier.target) {
            room = room.min(to_target);
        }
        let (step_cost, mut cost) = (STRAIGHT * Cost::from(layer.terrain.cost(from)), arrival.cost());
        let (mut is_even, mut steps) = (layer.terrain.even_ahead(from, direction), 0);
        loop {
            (steps, cost) = (steps + 1, cost + step_cost);
            if cost >= Arrival(self.pages.words[slot]).cost() {
                return Ok(());
            }
            if (steps == room) | !is_even() {
                return self.relax(frontier, from.moved(direction, steps), slot, Arrival::new(cost, direction));
            }
            self.pages.words[slot] = Arrival::new(cost, direction).0;
            slot = slot.wrapping_add((step.y * SIDE + step.x) as usize);
        }
    }

    pub fn trace(&self, here: &mut Point, runs: &mut Buffer<Run>, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            let page = self.pages.find(square_of(*here)).expect("the trail was recorded");
            let Some(direction) = step_back(Arrival(self.pages.words[page + place_in_page(*here)])) else {
                return Ok(true);
            };
            push_joining(runs, 0, Run::new(direction, 1))?;
            *here = here.moved(direction, 1);
            *fuel -= 1;
        }
        Ok(false)
    }
}

#[inline(always)]
fn step_back(arrival: Arrival) -> Option<Direction> {
    (arrival.direction() != NOWHERE).then(|| opposite(arrival.direction()))
}
