//! Where a set of joined points lies.

use crate::{
    geometry::{Point, Rect},
    map::BLOCK,
};

/// Enough for a count of blocks up to the 512 of the largest map.
const BLOCK_BITS: u32 = 10;

/// The first point of a set in reading order, which names it, and the blocks that it stays within.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Extent {
    /// Packed.
    pub first: u32,
    /// The left, right and bottom of its blocks. The top follows from the first point.
    pub packed_blocks: u32,
}

impl Extent {
    /// That of a set that stays inside the block of its first point.
    #[inline(always)]
    pub fn within_block(first: Point) -> Self {
        Self::new(first.packed(), Rect::at(first, 1, 1).in_squares(BLOCK))
    }

    #[inline(always)]
    fn new(first: u32, blocks: Rect) -> Self {
        Self {
            first,
            packed_blocks: (blocks.left | blocks.right << BLOCK_BITS | blocks.bottom << (2 * BLOCK_BITS)) as u32,
        }
    }

    pub fn blocks(self) -> Rect {
        let side = |place: u32| ((self.packed_blocks >> (place * BLOCK_BITS)) % (1 << BLOCK_BITS)) as i32;
        Rect { left: side(0), top: Point::unpack(self.first).y / BLOCK, right: side(1), bottom: side(2) }
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.first.min(other.first), self.blocks().union(other.blocks()))
    }
}
