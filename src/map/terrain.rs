//! The cost of entering each point.

use super::{Cells, Rules, rules::floor_range};
use crate::{
    error::Result,
    geometry::{Direction, Point, Rect, WEST},
    memory::{Allocator, Buffer},
};

pub(crate) struct Terrain {
    /// The distance between rows.
    pitch: usize,
    /// Row-major, 0 for a wall and on the rim all round. Empty when the rules have only one floor cost.
    costs: Buffer<u8>,
    /// How many points have each cost, so that an edit can tell the new extremes without a pass over the map.
    /// Empty in a layer that is never edited.
    census: Buffer<u32>,
    cheapest: u8,
    dearest: u8,
}

/// Three rows of three costs, each padded to a word.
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
        let pitch = bounds.width() + 1;
        let costs = Buffer::zeroed(allocator, if cheapest == dearest { 0 } else { (bounds.height() + 2) * pitch + 2 })?;
        Ok(Self { pitch, costs, census: Buffer::new(allocator), cheapest, dearest })
    }

    /// Readies it for edits.
    pub fn take_census(&mut self) -> Result<()> {
        self.census.renew_if_shorter(if self.costs.is_empty() { 0 } else { 256 })?;
        self.costs.iter().for_each(|&cost| self.census[usize::from(cost)] += 1);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.costs.bytes() + self.census.bytes()
    }

    /// Stores `table[byte]` for each of `cells`, whose top-left cell goes to `corner`.
    pub fn write(&mut self, corner: Point, cells: &Cells<'_>, table: &[u8; 256]) {
        if self.costs.is_empty() {
            return;
        }
        let first = self.index(corner);
        let rows = self.costs[first..].chunks_mut(self.pitch).zip(cells.rows());
        let Some(census) = self.census.first_chunk_mut::<256>() else {
            for (row, bytes) in rows {
                row.iter_mut().zip(bytes).for_each(|(cost, &byte)| *cost = table[usize::from(byte)]);
            }
            (self.cheapest, self.dearest) = floor_range(&self.costs);
            return;
        };
        for (row, bytes) in rows {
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

    /// The costs of a point and its neighbours.
    #[inline(always)]
    pub fn around(&self, point: Point) -> Around {
        if self.costs.is_empty() {
            return Around([[self.cheapest; 4]; 3]);
        }
        let (pitch, index) = (self.pitch, self.index(point));
        let row = |start: usize| *self.costs[start..].first_chunk().expect("the rim is there");
        Around([row(index - pitch - 1), row(index - 1), row(index + pitch - 1)])
    }

    /// For a point whose neighbours all cost what it does: whether the same holds one, two and more straight steps
    /// on. It means nothing after the first false.
    #[inline(always)]
    pub fn even_ahead(&self, point: Point, direction: Direction) -> impl FnMut() -> bool {
        let (along, across) = if direction & 2 == 0 { (1, self.pitch) } else { (self.pitch, 1) };
        let along = if direction < WEST { along } else { along.wrapping_neg() };
        let (cost, mut index) = (self.cost(point), self.index(point).wrapping_add(along));
        move || {
            index = index.wrapping_add(along);
            let line = &self.costs[index - across..=index + across];
            (line[0] ^ cost) | (line[across] ^ cost) | (line[2 * across] ^ cost) == 0
        }
    }

    #[inline(always)]
    fn index(&self, point: Point) -> usize {
        (point.y + 1) as usize * self.pitch + (point.x + 1) as usize
    }

    /// The cost of entering an open point.
    #[inline(always)]
    pub fn cost(&self, point: Point) -> u8 {
        self.costs.get(self.index(point)).copied().unwrap_or(self.cheapest)
    }
}
