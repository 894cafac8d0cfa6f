//! A cost and a number in one word, with the cost on top.
//!
//! Such words compare by cost first. So one integer comparison orders a heap, and one minimum finds both the least
//! cost and what it belongs to.

use crate::cost::Cost;

/// How many of a word's low bits hold the number.
#[derive(Clone, Copy)]
pub(super) struct Packing(u32);

/// For a node of a hierarchy, or an edge between two of them.
pub(super) const NODES: Packing = Packing(24);
/// For the node that a shortcut passes, with room to say that there is none.
pub(super) const VIAS: Packing = Packing(25);
/// For a node that has a label.
pub(super) const HUBS: Packing = Packing(18);
/// For a node that has a row in the table.
pub(super) const SLOTS: Packing = Packing(16);

impl Packing {
    /// How many different numbers fit.
    pub const fn capacity(self) -> usize {
        1 << self.0
    }

    #[inline(always)]
    pub const fn pack(self, cost: Cost, number: u32) -> u64 {
        cost << self.0 | number as u64
    }

    #[inline(always)]
    pub const fn cost(self, word: u64) -> Cost {
        word >> self.0
    }

    #[inline(always)]
    pub const fn number(self, word: u64) -> u32 {
        word as u32 % (1 << self.0)
    }
}
