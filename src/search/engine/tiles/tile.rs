//! How a tile keeps its costs.
//!
//! Most tiles are *narrow*: each cost is its 32-bit excess over a *base* that the tile chooses. A tile whose costs
//! spread too far for that becomes *wide*. It then has a second sheet, for the high halves of 64-bit costs, and takes
//! about twice as long to visit. No other tile is affected, so a dear cell or link slows only its own neighbourhood.

use crate::{
    cost::Cost,
    memory::Zeroable,
    search::passes::Lowered,
    simd::{DEAREST_STEP, FAR, UNREACHED},
};

/// Any step can be added to a cost up to this without passing for unreached.
pub(super) const HIGHEST: u32 = UNREACHED - DEAREST_STEP - 1;

#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// 0 if it is wide.
    pub base: Cost,
    /// The numbers of its sheets, which hold its costs by rows. They are the same unless it is wide.
    pub low: u32,
    pub high: u32,
    pub lowered: Lowered,
    /// A bit for the heading of each side that holds a cost that the neighbour there has not been offered.
    pub unshared: u8,
}

// SAFETY: its fields are all integers, those of `Lowered` too.
unsafe impl Zeroable for Tile {}

impl Tile {
    #[inline(always)]
    pub fn is_wide(&self) -> bool {
        self.high != self.low
    }

    /// Whether it can keep this cost while narrow.
    #[inline(always)]
    pub fn can_hold(&self, cost: Cost) -> bool {
        (cost.wrapping_sub(self.base) <= HIGHEST.into()) | (cost == FAR)
    }
}

/// The whole cost that a narrow tile keeps as `above`.
#[inline(always)]
pub(super) fn whole(base: Cost, above: u32) -> Cost {
    if above == UNREACHED { FAR } else { base + Cost::from(above) }
}
