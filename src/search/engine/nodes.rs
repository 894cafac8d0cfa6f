//! The points that a jump search has reached: a hash table, so that its size follows the search, not the map.
//!
//! It is emptied without being touched. Each search has an *era*, a number above everything stored so far, and stores
//! each cost with that added. A slot that holds less than the era is left from an earlier search, and counts as empty.

use super::queue::Expansions;
use crate::{
    cost::Cost,
    error::Result,
    map::GOLDEN,
    memory::{Allocator, Buffer, Reservation, Zeroable, holds},
};

/// An era above this is too high to add a cost to.
const LAST_ERA: u64 = 1 << 62;
/// A table with fewer slots than this is kept at most a quarter full, and a larger one five eighths.
const SPARSE_SLOTS: usize = 1 << 17;

/// A packed point has two bits to spare, and in a parent they count the expansions of its child.
type Counted = Expansions<{ 1 << 15 }, { 1 << 31 }>;

/// Its points are packed.
#[derive(Clone, Copy)]
struct Slot {
    era_and_cost: u64,
    point: u32,
    parent: u32,
}

// SAFETY: its fields are all integers.
unsafe impl Zeroable for Slot {}

/// Collisions cost mispredicted branches, so a table stays sparse until its size matters more.
fn slots_for(nodes: usize) -> usize {
    (nodes * 4).min(SPARSE_SLOTS).max(nodes.div_ceil(5) * 8).next_power_of_two()
}

pub(super) struct Nodes {
    /// A power of two in length. Those of earlier eras count as empty.
    slots: Buffer<Slot>,
    /// What this search adds to its costs: more than any that an earlier one stored.
    era: u64,
    next_era: u64,
    len: usize,
}

holds!(Nodes { slots } besides { era, next_era, len });

impl Nodes {
    pub fn new(allocator: Allocator) -> Self {
        Self { slots: Buffer::new(allocator), era: 1, next_era: 1, len: 0 }
    }

    pub fn clear(&mut self) {
        if self.next_era > LAST_ERA {
            self.slots.iter_mut().for_each(|slot| slot.era_and_cost = 0);
            self.next_era = 1;
        }
        self.era = self.next_era;
        self.len = 0;
    }

    /// Asks for room for `total` nodes. It may forget those that it holds.
    pub fn reserve_total(&mut self, reservation: &mut Reservation, total: usize) -> Result<()> {
        reservation.zeroes(&mut self.slots, slots_for(total))
    }

    #[inline(always)]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let slots = self.slots.len();
        let room = if slots < SPARSE_SLOTS { slots / 4 } else { slots / 8 * 5 };
        if self.len + more <= room { Ok(()) } else { self.grow(self.len + more) }
    }

    #[cold]
    fn grow(&mut self, total: usize) -> Result<()> {
        let slots = Buffer::zeroed(self.slots.allocator(), slots_for(total))?;
        for slot in std::mem::replace(&mut self.slots, slots).iter().filter(|slot| slot.era_and_cost >= self.era) {
            let index = self.find(slot.point);
            self.slots[index] = *slot;
        }
        Ok(())
    }

    /// The slot that holds `point`, or the empty one where it would go.
    #[inline(always)]
    fn find(&self, point: u32) -> usize {
        // The top bits are the best mixed, and become the index.
        let hash = u64::from(point).wrapping_mul(GOLDEN);
        let mut index = (hash >> (self.slots.len() as u64).leading_zeros() >> 1) as usize;
        loop {
            let slot = &self.slots[index];
            // One test, not two: whether the point is new cannot be predicted, but collisions are rare.
            if std::hint::select_unpredictable(slot.era_and_cost < self.era, point, slot.point) == point {
                return index;
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// Records a way to `point` unless one as cheap is known. There must be room for a new node.
    #[inline(always)]
    pub fn improve(&mut self, point: u32, cost: Cost, parent: u32) -> bool {
        let index = self.find(point);
        let slot = &mut self.slots[index];
        // An empty slot wraps round to a cost above any real one.
        let known = slot.era_and_cost.wrapping_sub(self.era);
        if cost >= known {
            return false;
        }
        self.len += usize::from(known > LAST_ERA);
        self.next_era = self.next_era.max(self.era + cost + 1);
        let counted = std::hint::select_unpredictable(known > LAST_ERA, 0, slot.parent & Counted::BITS);
        *slot = Slot { era_and_cost: self.era + cost, point, parent: parent | counted };
        true
    }

    /// The cost and parent of a recorded point.
    #[inline(always)]
    pub fn get(&self, point: u32) -> (Cost, u32) {
        let slot = &self.slots[self.find(point)];
        (slot.era_and_cost - self.era, slot.parent & !Counted::BITS)
    }

    /// If a recorded point's cost is `wanted`, counts an expansion. Returns the cost, and whether that is one too many.
    #[inline(always)]
    pub fn expand(&mut self, point: u32, wanted: impl FnOnce(Cost) -> bool) -> Option<(Cost, bool)> {
        let index = self.find(point);
        let slot = &mut self.slots[index];
        let cost = slot.era_and_cost - self.era;
        wanted(cost).then_some(())?;
        let too_often;
        (slot.parent, too_often) = Counted::counted(slot.parent);
        Some((cost, too_often))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No map that a test can afford has paths dear enough to use the eras up.
    #[test]
    fn clearing_forgets_every_node_even_when_the_eras_run_out() {
        let mut nodes = Nodes::new(Allocator::default());
        let dearest = 1 << 54;
        for search in 0..600 {
            nodes.clear();
            nodes.reserve(2).unwrap();
            assert!(nodes.improve(7, dearest, search) && nodes.improve(search + 8, 0, 7));
            assert!(!nodes.improve(7, dearest, 0));
            assert_eq!((nodes.get(7), nodes.len), ((dearest, search), 2));
        }
        assert!(nodes.era < LAST_ERA / 2);
    }
}
