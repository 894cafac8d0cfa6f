//! The open list of a jump search, with its estimate, its limit and its rule for stopping.
//!
//! A bucket holds a small range of keys in no order, so a point can be expanded again when a slightly cheaper way to
//! it turns up. The search is exact because it ends only once no bucket can beat the best way to the target.

use super::queue::Queue;
use crate::{
    cost::{Cost, Metric, STRAIGHT},
    error::Result,
    geometry::{Heading, Point},
    map::Layer,
    memory::Allocator,
    search::estimate::Pace,
};

/// The bits of a heading, which may be `NOWHERE`.
const HEADING_BITS: u32 = 4;
/// Where diagonals make costs uneven, a bucket spans about a step shifted down by this. Otherwise it spans a step.
const FINER_BUCKETS: u32 = 3;

/// The cost of a way and the heading of its last step, in one word that orders by cost.
#[derive(Clone, Copy)]
pub(super) struct HeadedCost(pub u64);

impl HeadedCost {
    #[inline(always)]
    pub fn new(cost: Cost, heading: Heading) -> Self {
        Self(cost << HEADING_BITS | heading as u64)
    }

    #[inline(always)]
    pub fn cost(self) -> Cost {
        self.0 >> HEADING_BITS
    }

    #[inline(always)]
    pub fn heading(self) -> Heading {
        self.0 as usize % (1 << HEADING_BITS)
    }
}

pub(super) struct Frontier {
    pub queue: Queue,
    pub target: Point,
    /// What the estimate counts for each step.
    estimate: Metric,
    /// A bucket spans `1 << shift` of key.
    shift: u32,
    /// By how much the estimate can be too high, away from the target. See [`Pace`].
    rebate: Cost,
    /// Only keys below this are of interest.
    bound: Cost,
    /// The cost of the best way to the target so far.
    arrival: Option<Cost>,
    limit: Cost,
}

impl Frontier {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            queue: Queue::new(allocator),
            target: Point::default(),
            estimate: Metric::default(),
            shift: 0,
            rebate: 0,
            bound: 0,
            arrival: None,
            limit: 0,
        }
    }

    /// Readies a search from `seeds` toward `target`.
    pub fn aim(&mut self, layer: &Layer, seeds: impl Iterator<Item = Point>, target: Point, limit: Cost) -> Result<()> {
        let lengths = layer.rules.metric();
        let shortest = seeds.map(|seed| lengths.distance(seed, target)).min().unwrap_or(0);
        let pace = Pace::for_length(layer, shortest);
        self.estimate = lengths.times(pace.rate);
        let finer = if lengths.diagonal.is_multiple_of(STRAIGHT) { 0 } else { FINER_BUCKETS };
        self.shift = self.estimate.straight.ilog2() - finer;
        self.target = target;
        self.rebate = pace.rebate;
        self.limit = limit;
        self.bound = limit + 1 + pace.rebate;
        self.arrival = None;
        self.queue.reset((shortest * Cost::from(pace.rate)) >> self.shift)
    }

    /// The key of a point that is reached at this cost, unless it is of no interest.
    #[inline(always)]
    pub fn key(&self, point: Point, cost: Cost) -> Option<Cost> {
        Some(cost + self.estimate.distance(point, self.target)).filter(|&key| key < self.bound)
    }

    /// Takes a way to a point that is cheaper than any before. At the target, the key is the way's whole cost.
    #[inline(always)]
    pub fn push(&mut self, point: Point, arrival: HeadedCost, key: Cost) -> Result<()> {
        if point != self.target {
            return self.queue.push(key >> self.shift, point.packed(), arrival.0);
        } else if key <= self.limit {
            self.bound = key + self.rebate;
            self.arrival = Some(key);
        }
        Ok(())
    }

    /// The next point to expand; none when the search is over.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Point, HeadedCost)> {
        let (cell, arrival) = self.queue.pop(self.bound >> self.shift)?;
        Some((Point::unpack(cell), HeadedCost(arrival)))
    }

    /// Whether an arrival at the target has made this entry pointless.
    #[inline(always)]
    pub fn outdone(&self, point: Point, cost: Cost) -> bool {
        self.arrival.is_some() && self.key(point, cost).is_none()
    }

    pub fn arrival(&self) -> Option<Cost> {
        self.arrival
    }
}
