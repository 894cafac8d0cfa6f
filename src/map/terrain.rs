//! The cost of entering each point.

use super::{Cells, Rules};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer},
};

pub(crate) struct Terrain {
    bounds: Rect,
    /// Row-major, 0 for a wall. Empty when the rules have only one floor cost.
    costs: Buffer<u8>,
    /// How many points have each cost, so that an edit can tell the new extremes without a pass over the map.
    census: Buffer<u32>,
    cheapest: u8,
    dearest: u8,
}

/// Three rows of three costs, each padded to a word. Those beyond the map's sides mean nothing.
#[derive(Clone, Copy)]
pub(crate) struct Around([[u8; 4]; 3]);

impl Around {
    #[inline(always)]
    pub fn is_even(self) -> bool {
        let same = u32::from(self.0[1][1]) * 0x01_0101;
        self.0.iter().fold(0, |differ, &row| differ | u32::from_le_bytes(row) ^ same) << 8 == 0
    }

    /// The cost at a step from the middle.
    #[inline(always)]
    pub fn at(self, step: Point) -> u8 {
        self.0[(step.y + 1) as usize][(step.x + 1) as usize]
    }
}

impl Terrain {
    pub fn new(allocator: Allocator, bounds: Rect, rules: &Rules) -> Result<Self> {
        let (cheapest, dearest) = rules.cost_range();
        let (mut costs, mut census) = (Buffer::new(allocator), Buffer::new(allocator));
        if cheapest != dearest {
            costs.renew_if_shorter(bounds.area())?;
            census.renew_if_shorter(256)?;
            census[0] = bounds.area() as u32;
        }
        Ok(Self { bounds, costs, census, cheapest, dearest })
    }

    pub fn bytes(&self) -> usize {
        self.costs.bytes() + self.census.bytes()
    }

    /// Stores `table[byte]` for each of `cells`, whose top-left cell goes to `corner`.
    pub fn write(&mut self, corner: Point, cells: &Cells<'_>, table: &[u8; 256]) {
        let Some(census) = self.census.first_chunk_mut::<256>() else { return };
        for (row, bytes) in self.costs[self.bounds.index(corner)..].chunks_mut(self.bounds.width()).zip(cells.rows()) {
            for (cost, &byte) in row.iter_mut().zip(bytes) {
                let new = table[usize::from(byte)];
                if new != *cost {
                    census[usize::from(*cost)] -= 1;
                    census[usize::from(new)] += 1;
                    *cost = new;
                }
            }
        }
        let mut present = (1..=u8::MAX).filter(|&cost| census[usize::from(cost)] > 0);
        self.cheapest = present.next().unwrap_or(1);
        self.dearest = present.next_back().unwrap_or(self.cheapest);
    }

    /// The lowest cost of any open point.
    pub fn cheapest(&self) -> u8 {
        self.cheapest
    }

    /// Whether all open points cost the same.
    pub fn is_even(&self) -> bool {
        self.cheapest == self.dearest
    }

    /// The costs of a point and its neighbours; none near the map's top or bottom.
    #[inline(always)]
    pub fn around(&self, point: Point) -> Option<Around> {
        let (width, index) = (self.bounds.width(), self.bounds.index(point));
        let Some(rows) = self.costs.get(index.wrapping_sub(width + 1)..index + width + 3) else {
            return self.costs.is_empty().then_some(Around([[self.cheapest; 4]; 3]));
        };
        let row = |start: usize| rows[start..start + 4].try_into().expect("four bytes");
        Some(Around([row(0), row(width), row(2 * width)]))
    }

    /// The cost of entering an open point.
    #[inline(always)]
    pub fn cost(&self, point: Point) -> u8 {
        self.costs.get(self.bounds.index(point)).copied().unwrap_or(self.cheapest)
    }
}
