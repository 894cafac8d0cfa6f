//! Tables of the steps that walls allow from a cell, and of those that a search of even ground needs to try.
//!
//! On even ground many paths tie. Searches follow only the *canonical* one: it takes its diagonal steps
//! (with 4-way moves, its vertical steps) as early as it can, and so turns otherwise only where a wall
//! forces it to (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", 2011).

use crate::{
    geometry::{Heading, NOWHERE, STEPS},
    rules::{Corners, Moves, Site, passage},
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
        if matches!(self, Self::Four) { 0b0100_0100 } else { 0b1010_1010 }
    }

    /// The two straight headings that branch off a sweep.
    pub(crate) const fn branches(self, sweep: Heading) -> [Heading; 2] {
        let turn = if matches!(self, Self::Four) { 2 } else { 1 };
        [(sweep + turn) & 7, (sweep + 8 - turn) & 7]
    }

    const fn legal(self, around: usize) -> u8 {
        let mut mask = 0;
        let mut heading = 0;
        while heading < 8 {
            let beside = [Site::bare(is_open(around, heading + 7)), Site::bare(is_open(around, heading + 1))];
            let to = Site::bare(is_open(around, heading));
            mask |= bit(heading) & passage(Corners::of(self), heading, Site::bare(true), beside, to);
            heading += if matches!(self, Self::Four) { 2 } else { 1 };
        }
        mask
    }

    /// The turns to one side (`turn` is 1 for clockwise, 7 for the other way) that a wall forces.
    const fn forced(self, around: usize, arrival: Heading, turn: usize) -> u8 {
        let (slight, square, behind) = (arrival + turn, arrival + 2 * turn, arrival + 3 * turn);
        let swept = self.sweeps() & bit(arrival) != 0;
        match (self.cuts_corners(), swept) {
            (false, false) if !is_open(around, behind) => bit(slight) | bit(square),
            (true, false) if !is_open(around, square) => bit(slight),
            (true, true) if !is_open(around, behind) => bit(square),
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
