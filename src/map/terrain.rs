//! The cost of entering each point.

use super::plane::Plane;
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer},
    rules::Rules,
};

/// What the costs on a map come to, for choosing an engine and an estimate.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub cheapest: u32,
    pub dearest: u32,
    /// The *ground* cost: the commonest. With no census it is the cheapest.
    pub ground: u32,
    /// How many open points are *odd*, which is to cost something else.
    pub odd: usize,
    /// By how much the points that are cheaper than the ground fall short of it, in all.
    pub shortfall: u64,
}

/// How many points have one cost.
#[derive(Clone, Copy)]
struct Count {
    cost: u16,
    points: u32,
}

pub(crate) struct Terrain {
    /// The low byte of each cost, which is 0 for a wall. Absent when the rules have only one cost for an open cell.
    pub low: Plane,
    /// Absent unless there is a low byte and some cost needs more.
    pub high: Plane,
    /// Sorted by cost, so that an edit can tell the new summary without a pass over the map. It has every cost
    /// below 256, each at its own place, and the rules' higher ones. Empty in a layer that is never edited.
    census: Buffer<Count>,
    pub summary: Summary,
}

impl Terrain {
    /// All walls.
    pub fn new(allocator: Allocator, bounds: Rect, rules: &Rules) -> Result<Self> {
        let (cheapest, dearest) = rules.cost_range();
        Ok(Self {
            low: Plane::new(allocator, bounds, cheapest != dearest)?,
            high: Plane::new(allocator, bounds, cheapest != dearest && dearest > 255)?,
            census: Buffer::new(allocator),
            summary: Summary { cheapest, dearest, ground: cheapest, odd: 0, shortfall: 0 },
        })
    }

    pub fn bytes(&self) -> usize {
        self.low.bytes() + self.high.bytes() + self.census.bytes()
    }

    /// Readies it for edits. It must still be all walls.
    pub fn start_census(&mut self, bounds: Rect, rules: &Rules) -> Result<()> {
        if !self.low.is_present() {
            return Ok(());
        }
        let next_higher = |&cost: &u16| rules.costs.iter().copied().filter(|&other| other > cost).min();
        for cost in (0..255).chain(std::iter::successors(Some(255), next_higher)) {
            self.census.push(Count { cost, points: 0 })?;
        }
        self.census[0].points = bounds.area() as u32;
        Ok(())
    }

    /// Stores the costs of the points from `first` eastward. Call [`Self::summarise`] after the last row.
    #[inline(always)]
    pub fn write_row(&mut self, first: Point, costs: impl ExactSizeIterator<Item = u16>) {
        let low = self.low.row_mut(first, costs.len());
        let high = self.high.row_mut(first, costs.len());
        if self.census.is_empty() && high.is_empty() {
            return low.iter_mut().zip(costs).for_each(|(low, cost)| *low = cost as u8);
        }
        for (x, (low, new)) in low.iter_mut().zip(costs).enumerate() {
            let old = u16::from_le_bytes([*low, high.get(x).copied().unwrap_or(0)]);
            if old != new && !self.census.is_empty() {
                *points_costing(&mut self.census, old) -= 1;
                *points_costing(&mut self.census, new) += 1;
            }
            *low = new as u8;
            if let Some(high) = high.get_mut(x) {
                *high = (new >> 8) as u8;
            }
        }
    }

    pub fn summarise(&mut self, bounds: Rect) {
        if self.census.is_empty() {
            return self.summarise_without_census(bounds);
        }
        let mut present = self.census[1..].iter().filter(|count| count.points > 0);
        let cheapest = *present.clone().next().unwrap_or(&self.census[1]);
        let ground =
            present.clone().fold(cheapest, |most, &count| if count.points > most.points { count } else { most });
        let shortfall = |count: &Count| u64::from(ground.cost.saturating_sub(count.cost)) * u64::from(count.points);
        self.summary = Summary {
            cheapest: cheapest.cost.into(),
            ground: ground.cost.into(),
            odd: bounds.area() - (self.census[0].points + ground.points) as usize,
            shortfall: present.clone().map(shortfall).sum(),
            dearest: present.next_back().unwrap_or(&cheapest).cost.into(),
        };
    }

    /// Wide costs keep the range that the rules gave.
    fn summarise_without_census(&mut self, bounds: Rect) {
        if self.low.is_present() && !self.high.is_present() {
            let costs = self.low.row(bounds.top_left(), bounds.area());
            let lowest = costs.iter().fold(u8::MAX, |lowest, cost| lowest.min(cost.wrapping_sub(1)));
            self.summary.cheapest = lowest.wrapping_add(1).max(1).into();
            self.summary.dearest = costs.iter().fold(1, |highest, &cost| highest.max(cost)).into();
            self.summary.ground = self.summary.cheapest;
        }
        self.summary.odd = if self.is_even() { 0 } else { bounds.area() };
    }

    /// The lowest cost of any open point.
    #[inline(always)]
    pub fn cheapest(&self) -> u32 {
        self.summary.cheapest
    }

    /// Whether all open points cost the same.
    #[inline(always)]
    pub fn is_even(&self) -> bool {
        self.summary.cheapest == self.summary.dearest
    }

    /// The cost of entering an open point.
    #[inline(always)]
    pub fn cost(&self, point: Point) -> u32 {
        match self.low.get(point) {
            Some(low) => u16::from_le_bytes([low, self.high.get(point).unwrap_or(0)]).into(),
            None => self.summary.cheapest,
        }
    }
}

#[inline(always)]
fn points_costing(census: &mut [Count], cost: u16) -> &mut u32 {
    let place = if cost < 256 { cost.into() } else { census.partition_point(|count| count.cost < cost) };
    &mut census[place].points
}
