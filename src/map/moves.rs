//! Which steps are legal from a cell, and which of those a search needs to try.
//!
//! On even ground many paths tie. Searches follow only the *canonical* one: it takes its diagonal steps
//! (with 4-way moves, its vertical steps) as early as it can, and so turns otherwise only where a wall
//! forces it to (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", 2011).

use crate::geometry::{Direction, NOWHERE, STEPS};

/// Which steps a unit may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Straight steps only.
    #[default]
    Four,
    /// Diagonal steps too, where both cells beside the step are open.
    Eight,
    /// Diagonal steps too, where at least one cell beside the step is open.
    EightCutCorners,
    /// Diagonal steps too, even between two walls.
    EightSqueeze,
}

/// Masks of directions, by the direction of arrival and then by the 3x3 cells around
/// (see [`Bitmap::around`](super::Bitmap::around)). Arriving from [`NOWHERE`] gives every legal step.
pub(crate) type Successors = [[u8; 512]; 9];

static SUCCESSORS: [Successors; 4] = [
    Moves::Four.tabulate(),
    Moves::Eight.tabulate(),
    Moves::EightCutCorners.tabulate(),
    Moves::EightSqueeze.tabulate(),
];

const fn is_open(around: usize, direction: Direction) -> bool {
    let step = STEPS[direction & 7];
    around >> (step.y * 3 + step.x + 4) & 1 != 0
}

const fn bit(direction: Direction) -> u8 {
    1 << (direction & 7)
}

impl Moves {
    #[inline(always)]
    pub(crate) fn successors(self) -> &'static Successors {
        &SUCCESSORS[self as usize]
    }

    /// How many of the two cells beside a diagonal step must be open; 3 forbids the step.
    pub(crate) const fn sides_needed(self) -> u8 {
        match self {
            Self::Four => 3,
            Self::Eight => 2,
            Self::EightCutCorners => 1,
            Self::EightSqueeze => 0,
        }
    }

    pub(crate) const fn cuts_corners(self) -> bool {
        self.sides_needed() < 2
    }

    /// The directions in which a canonical path *sweeps*: it may leave them to either side at any cell.
    pub(crate) const fn sweeps(self) -> u8 {
        if matches!(self, Self::Four) { 0b0100_0100 } else { 0b1010_1010 }
    }

    /// The two straight directions that branch off a sweep.
    pub(crate) const fn branches(self, sweep: Direction) -> [Direction; 2] {
        let turn = if matches!(self, Self::Four) { 2 } else { 1 };
        [(sweep + turn) & 7, (sweep + 8 - turn) & 7]
    }

    const fn legal(self, around: usize) -> u8 {
        let (mut mask, mut direction) = (0, 0);
        while direction < 8 {
            let sides = is_open(around, direction + 1) as u8 + is_open(around, direction + 7) as u8;
            if is_open(around, direction) && (direction & 1 == 0 || sides >= self.sides_needed()) {
                mask |= bit(direction);
            }
            direction += 1;
        }
        mask
    }

    /// The turns to one side (`turn` is 1 for clockwise, 7 for the other way) that a wall forces.
    const fn forced(self, around: usize, arrival: Direction, turn: usize) -> u8 {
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
