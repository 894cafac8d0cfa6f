//! A move that a unit could make, packed so that the best is the lowest number.

use crate::cost::Cost;

/// What a choice has for an exit if it is to stay.
pub(super) const WAIT: usize = 255;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Closer,
    Wait,
    Aside,
    LastResort,
}

/// A move, as a number that is lower the better it is. From the top: class, regret, hindrance, chance and exit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice(u64);

impl Choice {
    #[inline]
    pub fn new(class: Class, regret: Cost, hindrance: u64, chance: u64, exit: usize) -> Self {
        Self((class as u64) << 62 | regret.min((1 << 38) - 1) << 24 | hindrance << 16 | (chance & 0xFF00) | exit as u64)
    }

    /// For a unit that is given no other.
    pub fn only(exit: usize) -> Self {
        Self::new(Class::Closer, 0, 0, 0, exit)
    }

    /// The edge's place among those of its node, or [`WAIT`].
    #[inline]
    pub fn exit(self) -> usize {
        self.0 as usize & 0xFF
    }

    #[inline]
    pub fn leads_closer(self) -> bool {
        self.0 >> 62 == Class::Closer as u64
    }

    /// Turns the order of classes and regrets round.
    pub fn reverse(&mut self) {
        self.0 ^= u64::MAX << 24;
    }
}
