//! Directions as the caller sees them, and the barriers that a cell can have in each.

use std::ops::{BitOr, BitOrAssign};

/// A direction on screen, with y down. As a number, it is what a flow field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[allow(missing_docs)]
pub enum Direction {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Direction {
    /// Each direction, at its own number.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
    ];
}

/// The steps that may not leave or enter a cell. Combine them with `|`.
///
/// ```
/// use gridwave::{Barrier, Direction, Rules};
///
/// let mut barriers = [Barrier::NONE; 256];
/// barriers[7] = Barrier::thin_wall(Direction::East) | Barrier::no_exit(Direction::North);
/// let rules = Rules::default().costs([1; 256]).barriers(barriers);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Barrier(u16);

impl Barrier {
    /// Bars nothing.
    pub const NONE: Self = Self(0);

    /// No step leaves the cell in this direction.
    #[must_use]
    pub const fn no_exit(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    /// No step enters the cell through this side.
    #[must_use]
    pub const fn no_entry(side: Direction) -> Self {
        Self(256 << side as u8)
    }

    /// No step crosses this side, either way.
    #[must_use]
    pub const fn thin_wall(side: Direction) -> Self {
        Self(257 << side as u8)
    }

    /// From the C form: bit `d` bars the exit in direction `d`, and bit `8 + d` the entry through that side.
    #[must_use]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The C form.
    #[must_use]
    pub const fn bits(self) -> u16 {
        self.0
    }

    pub(crate) const fn is_one_way(self) -> bool {
        self.0 >> 8 != self.0 & 255
    }
}

impl BitOr for Barrier {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Barrier {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
