//! The moves that canonical paths are made of.
//!
//! A *ray* goes straight to the next turn. A *sweep* goes diagonally (vertically with 4-way moves) and casts a
//! ray to either side at every step. Both stop on the first rough point that they come to.
//!
//! ```text
//!     . . . . ,--------># a ray that meets a wall first is never followed
//!     . . . ,---->T . . .
//!     . . ,' . # # . . .  T is a turn, as the wall below it has just ended
//!     . S . . . . . . .
//! ```

use super::{Bitmap, Layer};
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
    even: [&'a Bitmap; 2],
    /// Whether a turn lies ahead, for each straight heading, laid out as its lines are.
    turns: [&'a Bitmap; 4],
}

pub(crate) struct Sweep {
    pub steps: i32,
    /// Whether it stopped short of a wall, on a cell that has cast no rays yet.
    pub paused: bool,
    /// Two bits for each cell that cast rays, the last cell's lowest.
    rays: u64,
    branches: [Heading; 2],
}

impl Sweep {
    /// The rays that come to a turn: after how many steps each leaves, and in which heading.
    #[inline(always)]
    pub fn rays(&self) -> impl Iterator<Item = (i32, Heading)> {
        let (last, branches) = (self.steps - i32::from(self.paused), self.branches);
        set_bits(self.rays).map(move |bit| (last - bit as i32 / 2, branches[bit % 2]))
    }
}

impl<'a, const MOVES: usize, const ROUGH: bool> Rays<'a, MOVES, ROUGH> {
    pub const MOVES: Moves = Moves::ALL[MOVES];

    #[inline(always)]
    pub fn new(layer: &'a Layer) -> Self {
        debug_assert!(layer.rules.moves == Self::MOVES);
        let rows = &layer.turns().rows;
        let columns = layer.turns().columns.as_ref();
        let down = columns.map_or(rows, |columns| &columns.turns);
        Self {
            lines: [&layer.open, columns.map_or(&layer.open, |columns| &columns.open)],
            even: [layer.even(), columns.map_or(layer.even(), |columns| columns.even())],
            turns: [&rows.0[0], &down.0[0], &rows.0[1], &down.0[1]],
        }
    }

    /// Whether an open point is odd, or next to one that is.
    #[inline(always)]
    pub fn is_rough(&self, point: Point) -> bool {
        ROUGH && !self.even[0].is_open(point)
    }

    #[inline(always)]
    fn even_line(&self, heading: Heading) -> &'a Bitmap {
        self.even[usize::from(Self::MOVES != Moves::Four && heading & 2 != 0)]
    }

    /// The headings in which a canonical path that came to `point` by `arrival` may go on.
    #[inline(always)]
    pub fn successors(&self, point: Point, arrival: Heading) -> u8 {
        Self::MOVES.successors()[arrival][self.lines[0].around(self.lines[0].position(point))]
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
    pub fn turning(&self, point: Point) -> u8 {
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
        lines.run(position, heading >= WEST, steps) > steps
            && (!ROUGH || self.even_line(heading).run(position, heading >= WEST, steps) >= steps)
    }

    /// The length of a ray that is known to come to a turn.
    ///
    /// It loads 56 cells of the lines on either side at a time. A set bit that follows a clear one is the end of a
    /// wall, and counting zeroes finds the first. Both ways are worked out and one is picked, which is cheaper than
    /// a branch that cannot be predicted.
    #[inline(always)]
    pub fn steps_to_turn(&self, from: Point, heading: Heading) -> usize {
        let ((open, position), back) = (self.line(from, heading), heading >= WEST);
        // The cell at which a side opens again is the turn, or with corners cut, the one after it.
        let mut steps = usize::from(Self::MOVES.cuts_corners());
        loop {
            let from = select(back, position.wrapping_sub(steps), position + steps);
            let (byte, bit, stride) = (from / 8 - 7 * usize::from(back), from % 8, open.pitch() / 8);
            let (above, below) = (open.load(byte - stride), open.load(byte + stride));
            let rough = if ROUGH { !self.even_line(heading).load(byte) } else { 0 };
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

    /// Sweeps until a wall, or pauses after `room` steps, at a forced turn or on a rough point. The first step
    /// must be legal. At each step it notes, in two bits, whether the rays from there would come to a turn.
    #[inline(always)]
    pub fn sweep(&self, from: Point, heading: Heading, room: i32) -> Sweep {
        if Self::MOVES == Moves::Four {
            self.sweep_vertically(from, heading, room)
        } else {
            self.sweep_diagonally(from, heading, room)
        }
    }

    #[inline(always)]
    fn sweep_vertically(&self, from: Point, heading: Heading, room: i32) -> Sweep {
        let (open, [east, _, west, _]) = (self.lines[0], self.turns);
        let (before, stride) = (open.position(from) - 1, (open.offset(heading) as isize / 8) as usize);
        let (mut byte, shift) = ((before / 8).wrapping_add(stride), before % 8);
        let (mut steps, mut rays) = (0, 0);
        let paused = loop {
            steps += 1;
            if steps == room || ROUGH && self.even[0].load(byte) >> (shift + 1) & 1 == 0 {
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

    #[inline(always)]
    fn sweep_diagonally(&self, from: Point, heading: Heading, room: i32) -> Sweep {
        let ([rows, columns], step) = (self.lines, STEPS[heading & 7]);
        let (dx, dy) = (step.x as usize, step.y as usize);
        let branches = [[0, 2], [4, 2], [4, 6], [0, 6]][heading / 2 % 4];
        let turns = [self.turns[branches[0] / 2 % 4], self.turns[branches[1] / 2 % 4]];
        let (mut position, offset) = (rows.position(from), rows.offset(heading));
        let mut below = columns.position(from.transposed()).wrapping_add(dy);
        let column_offset = dx.wrapping_mul(columns.pitch()).wrapping_add(dy);
        // From a step's start to the top-left cell of the 2x2 square that it crosses.
        let to_square = (step.x.min(0) as usize).wrapping_add((step.y.min(0) as usize).wrapping_mul(rows.pitch()));
        let (mut steps, mut rays) = (0, 0);
        let paused = loop {
            steps += 1;
            position = position.wrapping_add(offset);
            below = below.wrapping_add(column_offset);
            let onward = if Self::MOVES.cuts_corners() {
                let successors = Self::MOVES.successors()[heading & 7][rows.around(position)];
                if successors & !(1 << heading | 1 << branches[0] | 1 << branches[1]) != 0 {
                    break true;
                }
                successors >> heading & 1 != 0
            } else {
                let square = position.wrapping_add(to_square);
                (rows.load(square / 8) & rows.load(square / 8 + rows.pitch() / 8)) >> (square % 8) & 3 == 3
            };
            if steps == room || ROUGH && !self.even[0].get(position) {
                break true;
            }
            rays = rays * 4 + turns[0].from(position.wrapping_add(dx)) % 2 + turns[1].from(below) % 2 * 2;
            if !onward {
                break false;
            }
        };
        Sweep { steps, paused, rays, branches }
    }
}
