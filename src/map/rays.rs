//! The moves that [canonical](super::canonical) paths are made of.
//!
//! A *ray* goes straight to the next [turn](super::turns), where a wall beside it has just ended and the path may have
//! to bend. A *sweep* goes diagonally (vertically with 4-way moves) and casts a ray to either side at every step. Both
//! stop on the first rough point that they come to.
//!
//! ```text
//!     . . . / - - - #      A sweep north-east from S, with the rays that it casts east.
//!     . . / - - - T .      The middle one comes to a turn, T.
//!     . / - # # # . .      The other two meet a wall first.
//!     S . . . . . . .
//! ```
//!
//! Most rays meet a wall first. The layer's [turn bits](super::turns) tell which, so those are never followed. A ray
//! that is followed reads the rows of a bitmap, many cells to a load. One that goes north or south reads a transposed
//! copy, where it too runs along a row. So here a *line* is a row or a column, and "back" is west or north.

use super::{Bitmap, EvenGround, Layer, canonical::Successors};
use crate::{
    geometry::{EAST, Heading, NORTH, Point, SOUTH, STEPS, WEST, set_bits},
    rules::Moves,
};
use std::hint::select_unpredictable as select;

/// The most steps that one sweep takes, as its rays must fit a word.
pub(crate) const LONGEST_SWEEP: i32 = 32;

/// A layer's bitmaps, arranged so that a heading is an index and not a branch. `MOVES` is the layer's
/// [`Moves`] as a number: being constant, it drops the tests that those moves never need. So does `ROUGH`,
/// which is whether the layer has any rough points.
#[derive(Clone, Copy)]
pub(crate) struct Rays<'a, const MOVES: usize, const ROUGH: bool = false> {
    /// The open cells by rows and by columns. With 4-way moves both are the rows.
    lines: [&'a Bitmap; 2],
    /// The open cells that are not rough, likewise.
    not_rough: [&'a Bitmap; 2],
    /// Whether a turn lies ahead, for each straight heading, laid out as its lines are.
    turns: [&'a Bitmap; 4],
    /// Those of the real moves. Both kinds that cut corners differ only in this, and so share their code.
    successors: &'static Successors,
}

/// How far a sweep went, and which of its rays come to a turn.
pub(crate) struct Sweep {
    pub steps: i32,
    /// Whether it stopped before it had to, on a cell that has cast no rays yet. The caller carries on from there.
    pub paused: bool,
    /// For each cell that cast rays, a bit for each of the two `branches`. The last cell's are lowest.
    rays: u64,
    branches: [Heading; 2],
}

impl Sweep {
    /// The rays that come to a turn: after how many steps each leaves, and in which heading.
    #[inline(always)]
    pub fn rays(&self) -> impl Iterator<Item = (i32, Heading)> {
        let last = self.steps - i32::from(self.paused);
        let branches = self.branches;
        set_bits(self.rays).map(move |bit| (last - bit as i32 / 2, branches[bit % 2]))
    }
}

impl<'a, const MOVES: usize, const ROUGH: bool> Rays<'a, MOVES, ROUGH> {
    pub const MOVES: Moves = Moves::ALL[MOVES];

    #[inline(always)]
    pub fn new(layer: &'a Layer) -> Self {
        debug_assert!(layer.rules.moves == Self::MOVES);
        Self::over(&layer.even_ground())
    }

    #[inline(always)]
    pub fn over(ground: &EvenGround<'a>) -> Self {
        let turns = ground.turns.expect("turns are added before a jump search");
        let rows = &turns.rows;
        let columns = turns.columns.as_ref().filter(|_| Self::MOVES != Moves::Four);
        let down = columns.map_or(rows, |columns| &columns.turns);
        Self {
            lines: [ground.open, columns.map_or(ground.open, |columns| &columns.open)],
            not_rough: [ground.not_rough, columns.map_or(ground.not_rough, |columns| columns.not_rough())],
            successors: if Self::MOVES.cuts_corners() { ground.moves } else { Self::MOVES }.successors(),
            turns: [&rows.0[0], &down.0[0], &rows.0[1], &down.0[1]],
        }
    }

    /// Whether an open point is odd, or next to one that is.
    #[inline(always)]
    pub fn is_rough(&self, point: Point) -> bool {
        ROUGH && !self.not_rough[0].is_open(point)
    }

    #[inline(always)]
    fn not_rough_line(&self, heading: Heading) -> &'a Bitmap {
        self.not_rough[usize::from(Self::MOVES != Moves::Four && heading & 2 != 0)]
    }

    /// The headings in which a canonical path that came to `point` by `arrival` may go on.
    #[inline(always)]
    pub fn successors(&self, point: Point, arrival: Heading) -> u8 {
        self.successors[arrival][self.lines[0].around(self.lines[0].position(point))]
    }

    /// The bitmap whose rows run along a ray's heading, and the position of `point` in it.
    #[inline(always)]
    fn line(&self, point: Point, heading: Heading) -> (&'a Bitmap, usize) {
        let vertical = Self::MOVES != Moves::Four && heading & 2 != 0;
        let lines = self.lines[usize::from(vertical)];
        (lines, lines.position(select(vertical, point.transposed(), point)))
    }

    /// The headings in which a ray from `point` comes to a turn.
    #[inline(always)]
    pub fn headings_to_turns(&self, point: Point) -> u8 {
        let turns_ahead = |heading: Heading| {
            let ahead = self.line(point, heading).1.wrapping_add(if heading < WEST { 1 } else { !0 });
            u8::from(self.turns[heading / 2].get(ahead)) << heading
        };
        let across = turns_ahead(EAST) | turns_ahead(WEST);
        if Self::MOVES == Moves::Four { across } else { across | turns_ahead(SOUTH) | turns_ahead(NORTH) }
    }

    /// Whether `from` and the `steps` cells after it in a ray's heading are open, and all but the last are not rough.
    #[inline(always)]
    pub fn is_clear(&self, from: Point, heading: Heading, steps: usize) -> bool {
        let (lines, position) = self.line(from, heading);
        lines.count_set(position, heading >= WEST, steps) > steps
            && (!ROUGH || self.not_rough_line(heading).count_set(position, heading >= WEST, steps) >= steps)
    }

    /// The length of a ray that is known to come to a turn.
    ///
    /// It loads 56 cells of the lines on either side at a time. A set bit that follows a clear one is the end of a
    /// wall, and counting zeroes finds the first. For a ray going east:
    ///
    /// ```text
    ///     above                     1 1 0 0 1 1      1 is open, and the lowest bit is on the left
    ///     above & !(above << 1)     1 0 0 0 1 0      the bit beside the ray's own first cell is then dropped
    ///     the ray                   > > > > T
    /// ```
    ///
    /// It need not look for a wall in its own line, as the turn comes first. The answer is worked out for both east
    /// and west and one is picked, which is cheaper than a branch that cannot be predicted.
    #[inline(always)]
    pub fn steps_to_turn(&self, from: Point, heading: Heading) -> usize {
        let (open, position) = self.line(from, heading);
        let back = heading >= WEST;
        // The turn is the cell at which a side opens again. With corners cut it is the one before that, so the search
        // for an opening starts a cell further on.
        let mut steps = usize::from(Self::MOVES.cuts_corners());
        loop {
            let from = select(back, position.wrapping_sub(steps), position + steps);
            // Going back, load the eight bytes that end with this cell's, not those that start with it.
            let byte = from / 8 - 7 * usize::from(back);
            let bit = from % 8;
            let stride = open.pitch() / 8;
            let above = open.load(byte - stride);
            let below = open.load(byte + stride);
            let rough = if ROUGH { !self.not_rough_line(heading).load(byte) } else { 0 };
            // A ray stops on a rough point itself, so with corners cut that counts as an opening one cell later.
            let lag = usize::from(Self::MOVES.cuts_corners());
            let east = (above & !(above << 1) | below & !(below << 1) | rough << lag) >> (bit + 1);
            let west = (above & !(above >> 1) | below & !(below >> 1) | rough >> lag) << (8 - bit);
            let passed = select(back, west.leading_zeros(), east.trailing_zeros()) as usize;
            if passed < 64 {
                return steps + passed + usize::from(!Self::MOVES.cuts_corners());
            }
            steps += Bitmap::WINDOW;
        }
    }

    /// Sweeps until a wall, or pauses after `room` steps, at a forced bend or on a rough point. The first step
    /// must be legal. At each step it notes, in two bits, whether the rays from there would come to a turn.
    #[inline(always)]
    pub fn sweep(&self, from: Point, heading: Heading, room: i32) -> Sweep {
        if Self::MOVES == Moves::Four {
            self.sweep_vertically(from, heading, room)
        } else {
            self.sweep_diagonally(from, heading, room)
        }
    }

    /// Every row is a whole number of bytes, so the column stays at the same bits of each load. From bit `shift` up
    /// they are the cell to the west, the sweep's own cell, and the cell to the east.
    #[inline(always)]
    fn sweep_vertically(&self, from: Point, heading: Heading, room: i32) -> Sweep {
        let open = self.lines[0];
        let [east, _, west, _] = self.turns;
        let west_cell = open.position(from) - 1;
        let stride = (open.offset(heading) as isize / 8) as usize;
        let mut byte = (west_cell / 8).wrapping_add(stride);
        let shift = west_cell % 8;
        let mut steps = 0;
        let mut rays = 0;
        let paused = loop {
            steps += 1;
            if steps == room || ROUGH && self.not_rough[0].load(byte) >> (shift + 1) & 1 == 0 {
                break true;
            }
            rays = rays * 4 + (east.load(byte) >> (shift + 2)) % 2 + (west.load(byte) >> shift) % 2 * 2;
            byte = byte.wrapping_add(stride);
            if open.load(byte) >> (shift + 1) & 1 == 0 {
                break false;
            }
        };
        Sweep { steps, paused, rays, branches: [EAST, WEST] }
    }

    /// It moves two positions along together: its own cell in the bitmap of rows, and in that of columns the first
    /// cell of the vertical ray. Where corners are not cut, the next step is legal if its whole 2x2 square is open.
    /// Where they are, the table of successors says so, and also shows when a wall forces a bend off the sweep.
    #[inline(always)]
    fn sweep_diagonally(&self, from: Point, heading: Heading, room: i32) -> Sweep {
        let [rows, columns] = self.lines;
        let step = STEPS[heading & 7];
        let dx = step.x as usize;
        let dy = step.y as usize;
        let branches = [[EAST, SOUTH], [WEST, SOUTH], [WEST, NORTH], [EAST, NORTH]][heading / 2 % 4];
        let turns = [self.turns[branches[0] / 2 % 4], self.turns[branches[1] / 2 % 4]];
        let mut position = rows.position(from);
        let offset = rows.offset(heading);
        let mut in_columns = columns.position(from.transposed()).wrapping_add(dy);
        let column_offset = dx.wrapping_mul(columns.pitch()).wrapping_add(dy);
        // From a step's start to the top-left cell of the 2x2 square that it crosses.
        let to_square = (step.x.min(0) as usize).wrapping_add((step.y.min(0) as usize).wrapping_mul(rows.pitch()));
        let mut steps = 0;
        let mut rays = 0;
        let paused = loop {
            steps += 1;
            position = position.wrapping_add(offset);
            in_columns = in_columns.wrapping_add(column_offset);
            let onward = if Self::MOVES.cuts_corners() {
                let successors = self.successors[heading & 7][rows.around(position)];
                if successors & !(1 << heading | 1 << branches[0] | 1 << branches[1]) != 0 {
                    break true;
                }
                successors >> heading & 1 != 0
            } else {
                let square = position.wrapping_add(to_square);
                (rows.load(square / 8) & rows.load(square / 8 + rows.pitch() / 8)) >> (square % 8) & 3 == 3
            };
            if steps == room || ROUGH && !self.not_rough[0].get(position) {
                break true;
            }
            rays = rays * 4 + turns[0].from(position.wrapping_add(dx)) % 2 + turns[1].from(in_columns) % 2 * 2;
            if !onward {
                break false;
            }
        };
        Sweep { steps, paused, rays, branches }
    }
}
