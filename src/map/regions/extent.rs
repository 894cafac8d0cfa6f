//! Where a set of joined points lies.

use crate::{
    geometry::{Point, Rect},
    map::BLOCK,
};

/// The first point of a set in reading order, which names it, and the blocks that it stays within.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Extent {
    /// Packed.
    pub first: u32,
    /// Ten bits each for the left, right and bottom of its blocks. The top follows from the first point.
    pub sides: u32,
}

impl Extent {
    /// That of a set that stays inside the block of its first point.
    #[inline(always)]
    pub fn within_block(first: Point) -> Self {
        Self::new(first.packed(), Rect::at(first, 1, 1).in_squares(BLOCK))
    }

    #[inline(always)]
    fn new(first: u32, blocks: Rect) -> Self {
        Self { first, sides: (blocks.left | blocks.right << 10 | blocks.bottom << 20) as u32 }
    }

    pub fn blocks(self) -> Rect {
        let side = |shift: u32| (self.sides >> shift & 1023) as i32;
        Rect { left: side(0), top: Point::unpack(self.first).y / BLOCK, right: side(10), bottom: side(20) }
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.first.min(other.first), self.blocks().union(other.blocks()))
    }
}
