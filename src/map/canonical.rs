//! Tables of the steps that walls allow from a cell, and of those that a search of even ground needs to try.
//!
//! On even ground many paths tie. Searches follow only the *canonical* one: it takes its diagonal steps
//! (with 4-way moves, its vertical steps) as early as it can, and so bends otherwise only where a wall
//! forces it to (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", 2011).

use crate::{
    geometry::{DIAGONAL_HEADINGS, Heading, NORTH, NOWHERE, SOUTH, STEPS},
    rules::{CornerRule, Moves, Site, passage},
};

/// Masks of headings, by the heading of arrival and then by the 3x3 cells around
/// (see [`Bitmap::around`](super::Bitmap::around)). Arriving from [`NOWHERE`] gives every legal step.
pub(crate) type Successors = [[u8; 512]; 9];

static SUCCESSORS: [Successors; 4] = [
    Moves::Four.tabulate(),
    Moves::Eight.tabulate(),
    Moves::EightCutCorners.tabulate(),
    Moves::EightSqueeze.tabulate(),
];

const fn is_open(around: usize, heading: Heading) -> bool {
    let step = STEPS[heading & 7];
    around >> (step.y * 3 + step.x + 4) & 1 != 0
}

const fn bit(heading: Heading) -> u8 {
    1 << (heading & 7)
}

impl Moves {
    /// Hex moves have no rule for corners, so they share the table of squeezing. Only its legal steps hold for
    /// them, and only in the headings that their layout has.
    #[inline(always)]
    pub(crate) fn successors(self) -> &'static Successors {
        &SUCCESSORS[(self as usize).min(Self::EightSqueeze as usize)]
    }

    /// The headings in which a canonical path *sweeps*: it may leave them to either side at any cell.
    pub(crate) const fn sweeps(self) -> u8 {
        if matches!(self, Self::Four) { bit(NORTH) | bit(SOUTH) } else { DIAGONAL_HEADINGS }
    }

    /// The two straight headings that branch off a sweep.
    pub(crate) const fn branches(self, sweep: Heading) -> [Heading; 2] {
        let rotation = if matches!(self, Self::Four) { 2 } else { 1 };
        [(sweep + rotation) & 7, (sweep + 8 - rotation) & 7]
    }

    const fn legal(self, around: usize) -> u8 {
        let mut mask = 0;
        let mut heading = 0;
        while heading < 8 {
            let beside = [Site::bare(is_open(around, heading + 7)), Site::bare(is_open(around, heading + 1))];
            let to = Site::bare(is_open(around, heading));
            mask |= bit(heading) & passage(CornerRule::of(self), heading, Site::bare(true), beside, to);
            heading += if matches!(self, Self::Four) { 2 } else { 1 };
        }
        mask
    }

    /// The bends to one side that a wall forces: the steps to cells that no canonical path could reach as cheaply
    /// without this one. Adding `rotation`, 1 or 7, to a heading takes it 45 degrees toward that side.
    const fn forced(self, around: usize, arrival: Heading, rotation: usize) -> u8 {
        let slight = arrival + rotation;
        let right_angle = arrival + 2 * rotation;
        let behind = arrival + 3 * rotation;
        let swept = self.sweeps() & bit(arrival) != 0;
        match (self.cuts_corners(), swept) {
            (false, false) if !is_open(around, behind) => bit(slight) | bit(right_angle),
            (true, false) if !is_open(around, right_angle) => bit(slight),
            (true, true) if !is_open(around, behind) => bit(right_angle),
            _ => 0,
        }
    }

    const fn tabulate(self) -> Successors {
        let mut table = [[0; 512]; 9];
        let mut around = 0;
        while around < 512 {
            let legal = self.legal(around);
            table[NOWHERE][around] = legal;
            let mut arrival = 0;
            while arrival < 8 {
                let mut mask = bit(arrival) | self.forced(around, arrival, 1) | self.forced(around, arrival, 7);
                if self.sweeps() & bit(arrival) != 0 {
                    mask |= bit(self.branches(arrival)[0]) | bit(self.branches(arrival)[1]);
                }
                table[arrival][around] = mask & legal;
                arrival += 1;
            }
            around += 1;
        }
        table
    }
}
