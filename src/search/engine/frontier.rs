//! The open list of A*, with its estimate, its limit and its rule for stopping.
//!
//! A bucket holds a small range of estimates in no order, so a cell can be expanded again when a slightly
//! cheaper way to it turns up. The search is exact because it ends only once no bucket can beat the best arrival.

use super::queue::Queue;
use crate::{
    cost::{Cost, Metric, STRAIGHT},
    error::Result,
    geometry::{Direction, Point},
    map::Layer,
    memory::Allocator,
};

/// A cost and the direction in which it arrived, in one word that orders by cost.
#[derive(Clone, Copy)]
pub(super) struct Arrival(pub u64);

impl Arrival {
    #[inline(always)]
    pub fn new(cost: Cost, direction: Direction) -> Self {
        Self(cost << 4 | direction as u64)
    }

    #[inline(always)]
    pub fn cost(self) -> Cost {
        self.0 >> 4
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        self.0 as usize & 15
    }
}

pub(super) struct Frontier {
    pub queue: Queue,
    pub target: Point,
    estimate: Metric,
    /// A bucket spans `1 << shift` of cost.
    shift: u32,
    /// Only paths that cost less than this are of interest.
    bound: Cost,
    arrived: bool,
}

impl Frontier {
    pub fn new(allocator: Allocator) -> Self {
        let (target, estimate) = Default::default();
        Self { queue: Queue::new(allocator), target, estimate, shift: 0, bound: 0, arrived: false }
    }

    /// Readies a search toward `target`, in which no estimate is below `lowest`.
    pub fn aim(&mut self, layer: &Layer, target: Point, limit: Cost, lowest: Cost) -> Result<()> {
        self.estimate = layer.cheapest_metric();
        let whole_steps = self.estimate.diagonal.is_multiple_of(self.estimate.straight);
        self.shift = self.estimate.straight.ilog2() - if whole_steps { 0 } else { 3 };
        if !layer.terrain.is_even() {
            // Terrain costs can differ by 1 however high they are, and a bucket that hid that would be searched
            // many times over. The dearest step still fits the queue's ring.
            self.shift = self.shift.min(STRAIGHT.ilog2() - if whole_steps { 0 } else { 2 });
        }
        (self.target, self.bound, self.arrived) = (target, limit + 1, false);
        self.queue.reset(lowest >> self.shift)
    }

    /// Readies a flood. No step is cheaper than a bucket is wide, so each cell is expanded once, at its final cost.
    pub fn flood(&mut self, layer: &Layer, limit: Cost) -> Result<()> {
        self.shift = layer.cheapest_metric().straight.ilog2();
        (self.target, self.estimate) = (Point::new(-1, -1), Metric::default());
        (self.bound, self.arrived) = (limit + 1, false);
        self.queue.reset(0)
    }

    pub fn is_flood(&self) -> bool {
        self.estimate.straight == 0
    }

    /// The least that a whole path through `point` could cost, unless that is of no interest.
    #[inline(always)]
    pub fn promise(&self, point: Point, cost: Cost) -> Option<Cost> {
        Some(cost + self.estimate.distance(point, self.target)).filter(|&promise| promise < self.bound)
    }

    #[inline(always)]
    pub fn push(&mut self, point: Point, arrival: Arrival, promise: Cost) -> Result<()> {
        if point == self.target {
            (self.bound, self.arrived) = (promise, true);
            return Ok(());
        }
        self.queue.push(promise >> self.shift, point.packed(), arrival.0)
    }

    /// The next cell to expand; none when the search is over.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Point, Arrival)> {
        let (cell, arrival) = self.queue.pop(self.bound >> self.shift)?;
        Some((Point::unpack(cell), Arrival(arrival)))
    }

    /// Undoes the last `pop`.
    pub fn put_back(&mut self, point: Point, arrival: Arrival) {
        self.queue.put_back(point.packed(), arrival.0);
    }

    /// Whether an arrival at the target has made this entry pointless.
    #[inline(always)]
    pub fn outdone(&self, point: Point, cost: Cost) -> bool {
        self.arrived && self.promise(point, cost).is_none()
    }

    pub fn arrival(&self) -> Option<Cost> {
        self.arrived.then_some(self.bound)
    }
}
