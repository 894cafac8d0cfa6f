//! The jump points that a search has reached: a hash table, so that its size follows the search, not the map.

use crate::{
    cost::Cost,
    error::Result,
    memory::{Allocator, Buffer, Zeroable},
};

/// Costs on even ground stay below 2^54, which leaves the top byte for the number of the search.
const ERA: u64 = 1 << 56;
const SPARSE_SLOTS: usize = 1 << 17;

#[derive(Clone, Copy)]
struct Slot {
    era_and_cost: u64,
    cell: u32,
    parent: u32,
}

// SAFETY: its fields are all integers.
unsafe impl Zeroable for Slot {}

pub(super) struct Nodes {
    /// A power of two in length. Those of earlier eras count as empty.
    slots: Buffer<Slot>,
    era: u64,
    len: usize,
    room: usize,
}

impl Nodes {
    pub fn new(allocator: Allocator) -> Self {
        Self { slots: Buffer::new(allocator), era: ERA, len: 0, room: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.era = self.era.checked_add(ERA).unwrap_or_else(|| {
            self.slots.iter_mut().for_each(|slot| slot.era_and_cost = 0);
            ERA
        });
    }

    /// Makes room for `total` nodes.
    #[inline(always)]
    pub fn reserve_total(&mut self, total: usize) -> Result<()> {
        if total <= self.room { Ok(()) } else { self.grow(total) }
    }

    #[inline(always)]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.reserve_total(self.len + more)
    }

    #[cold]
    fn grow(&mut self, total: usize) -> Result<()> {
        // Collisions cost mispredicted branches, so a table stays sparse until its size matters more.
        let len = (total * 4).min(SPARSE_SLOTS).max(total.div_ceil(5) * 8).next_power_of_two();
        let slots = Buffer::zeroed(self.slots.allocator(), len)?;
        self.room = if len < SPARSE_SLOTS { len / 4 } else { len / 8 * 5 };
        for slot in std::mem::replace(&mut self.slots, slots).iter().filter(|slot| slot.era_and_cost >= self.era) {
            let index = self.find(slot.cell);
            self.slots[index] = *slot;
        }
        Ok(())
    }

    /// The slot that holds `cell`, or the empty one where it would go.
    #[inline(always)]
    fn find(&self, cell: u32) -> usize {
        let hash = u64::from(cell).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut index = (hash >> (self.slots.len() as u64).leading_zeros() >> 1) as usize;
        loop {
            let slot = &self.slots[index];
            // One test, not two: whether the cell is new cannot be predicted, but collisions are rare.
            if std::hint::select_unpredictable(slot.era_and_cost < self.era, cell, slot.cell) == cell {
                return index;
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// Records a way to `cell` unless one as cheap is known. There must be room for a new node.
    #[inline(always)]
    pub fn improve(&mut self, cell: u32, cost: Cost, parent: u32) -> bool {
        let index = self.find(cell);
        let slot = &mut self.slots[index];
        // An empty slot wraps round to a cost above any real one.
        let known = slot.era_and_cost.wrapping_sub(self.era);
        if cost >= known {
            return false;
        }
        self.len += usize::from(known >= ERA);
        *slot = Slot { era_and_cost: self.era + cost, cell, parent };
        true
    }

    /// The cost and parent of a recorded cell.
    #[inline(always)]
    pub fn get(&self, cell: u32) -> (Cost, u32) {
        let slot = &self.slots[self.find(cell)];
        (slot.era_and_cost - self.era, slot.parent)
    }
}
