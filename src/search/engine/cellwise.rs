//! A* and Dijkstra a cell at a time, for uneven terrain and for floods that report each cell.

use super::frontier::{Arrival, Frontier};
use crate::{
    cost::Cost,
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
        layer.backend.run(
            #[inline(always)]
            || {
                while *fuel > 0 {
                    frontier.queue.reserve(8)?;
                    let Some((point, arrival)) = frontier.pop() else { return Ok(true) };
                    *fuel -= 1;
                    if let Err(error) = self.expand::<INWARD>(layer, frontier, point, arrival, &mut visit) {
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
        point: Point,
        arrival: Arrival,
        visit: &mut impl FnMut(Point, Cost, Option<Direction>) -> Result<()>,
    ) -> Result<()> {
        let slot = self.slot(point)?;
        if self.pages.words[slot] != arrival.0 || frontier.outdone(point, arrival.cost()) {
            return Ok(());
        }
        let (costs, metric) = (layer.terrain.around(point), layer.rules.metric());
        // Where the cells around cost the same, the canonical steps are enough.
        let heading = select(costs.is_some_and(|costs| costs.is_even()), arrival.direction(), NOWHERE);
        let onward = layer.rules.moves.successors()[heading][layer.open.around(layer.open.position(point))];
        // Going inward, every neighbour's step enters this cell.
        let entered = |direction: Direction| if INWARD { Point::new(0, 0) } else { STEPS[direction & 7] };
        let reach = |direction: Direction, terrain: u8| arrival.cost() + metric.step(direction) * Cost::from(terrain);
        let inner = |coordinate: i32| (coordinate + 1) & (SIDE - 1) > 1;
        if let Some(costs) = costs.filter(|_| inner(point.x) & inner(point.y)) {
            // Testing all eight at once leaves one unpredictable branch, not one for each.
            let known = &self.pages.words[slot - SIDE as usize - 1..slot + SIDE as usize + 2];
            let offset = |direction: usize| ((STEPS[direction & 7].y + 1) * SIDE + STEPS[direction & 7].x + 1) as usize;
            let (mut reached, mut better) = ([0; 8], 0);
            for direction in (0..8).rev() {
                reached[direction] = reach(direction, costs.at(entered(direction)));
                better = better * 2 + u8::from(reached[direction] < Arrival(known[offset(direction)]).cost());
            }
            for direction in set_bits(onward & better) {
                let (slot, cost) = (slot - SIDE as usize - 1 + offset(direction), reached[direction & 7]);
                self.relax(frontier, point.moved(direction, 1), slot, Arrival::new(cost, direction))?;
            }
        } else {
            for direction in set_bits(onward) {
                let next = point.moved(direction, 1);
                let (slot, cost) =
                    (self.slot(next)?, reach(direction, layer.terrain.cost(if INWARD { point } else { next })));
                if cost < Arrival(self.pages.words[slot]).cost() {
                    self.relax(frontier, next, slot, Arrival::new(cost, direction))?;
                }
            }
        }
        visit(point, arrival.cost(), step_back(arrival))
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
