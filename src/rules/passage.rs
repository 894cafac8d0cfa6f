//! The rule for one step. Only code for maps where walls alone decide may go round [`passage`] and read the bits.
//!
//! Truth is a byte, [`YES`] or [`NO`], and there are no branches on it. So the same function serves for one step,
//! for a table made at compile time, and for a loop over a whole patch that the compiler turns into vector code.

use super::Moves;
use crate::geometry::Heading;

pub(crate) const YES: u8 = 0xFF;
pub(crate) const NO: u8 = 0;

/// What the rule needs to know of a point.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    /// Whether the unit fits here.
    pub open: u8,
    /// A bit for each heading in which no step may leave.
    pub no_exit: u8,
    /// A bit for each heading in which no step may arrive.
    pub no_entry: u8,
}

impl Site {
    /// One with no barriers.
    #[inline(always)]
    pub const fn bare(open: bool) -> Self {
        Self { open: truth(open), no_exit: 0, no_entry: 0 }
    }
}

/// What a diagonal step asks of the two ways round it, each of which is two straight steps.
#[derive(Clone, Copy)]
pub(crate) struct CornerRule {
    one_way_is_enough: u8,
    walls_do_not_count: u8,
    /// A hex step is a diagonal in the array only.
    nothing_counts: u8,
}

impl CornerRule {
    #[inline(always)]
    pub const fn of(moves: Moves) -> Self {
        Self {
            one_way_is_enough: truth(moves.cuts_corners()),
            walls_do_not_count: truth(matches!(moves, Moves::EightSqueeze)),
            nothing_counts: truth(moves.is_hex()),
        }
    }
}

#[inline(always)]
const fn truth(holds: bool) -> u8 {
    if holds { YES } else { NO }
}

#[inline(always)]
const fn unbarred(from: Site, to: Site, heading: Heading) -> u8 {
    truth((from.no_exit | to.no_entry) & 1 << (heading & 7) == 0)
}

/// Whether a step in a heading that the layout has can go from `from` into `to`. It does not ask that `from` be open.
///
/// `beside` are the neighbours of `from` in the headings just before and just after, which only a diagonal reads:
///
/// ```text
///     from --> left       A step south-east. It can go round by way of `left` or of `right`.
///       |   \    |
///     right -->  to
/// ```
#[inline(always)]
pub(crate) const fn passage(corners: CornerRule, heading: Heading, from: Site, beside: [Site; 2], to: Site) -> u8 {
    let direct = to.open & unbarred(from, to, heading);
    if heading & 1 == 0 {
        return direct;
    }
    let [left, right] = beside;
    let by_left = unbarred(from, left, heading + 7) & unbarred(left, to, heading + 1);
    let by_right = unbarred(from, right, heading + 1) & unbarred(right, to, heading + 7);
    let by_left = by_left & (left.open | corners.walls_do_not_count);
    let by_right = by_right & (right.open | corners.walls_do_not_count);
    direct & (by_left & by_right | (by_left | by_right) & corners.one_way_is_enough | corners.nothing_counts)
}
