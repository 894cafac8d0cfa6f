//! The byte that a flow field holds for each cell.

use crate::geometry::STRAIGHT_HEADINGS;

/// The direction of an end, and of a cell that reaches none.
pub const NO_DIRECTION: u8 = 255;

/// One of a set of equally cheap headings, a straight one if there is any. It has no branches and no table, so that
/// a loop over it becomes vector code.
#[inline(always)]
pub(super) fn first_heading(headings: u8) -> u8 {
    let straight = headings & STRAIGHT_HEADINGS;
    let preferred = if straight != 0 { straight } else { headings };
    let lowest = preferred & preferred.wrapping_neg();
    // Each bit of the heading's number is set if `lowest` is among the headings whose numbers have that bit.
    let bit = |among: u8, value: u8| if lowest & among != 0 { value } else { 0 };
    if headings == 0 { NO_DIRECTION } else { bit(0b1010_1010, 1) | bit(0b1100_1100, 2) | bit(0b1111_0000, 4) }
}
