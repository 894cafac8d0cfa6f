//! Chooses among each cell's cheapest directions so that units walk straight lines.
//!
//! On open ground a cheapest way mixes two directions, in any order. A cell's *run* in a direction is the number of
//! steps for which that direction stays cheapest, which is just as many as the way has of it. So two runs say where the
//! goal, or the next corner, lies:
//!
//! ```text
//!     S > > > > > . .      From S the run east is 5, and the run south-east 2.
//!     . \ . . . . . .      So 2 in every 7 cells like S should point south-east.
//!     . . \ . . . . G
//! ```
//!
//! Each cell decides alone, by comparing one run with a threshold below the total of both. The total falls by one with
//! each step of a unit, and the threshold is made from it by the golden ratio, whose multiples are spread evenly over
//! any number of steps in a row. So along any way the two directions come in nearly the right proportion.
//!
//! A run is one longer than that of the cell that it leads to. So one pass down the map finds the runs that lead up,
//! and one pass back finds the rest and chooses. The loops along a row become vector code.

use super::directions::{NO_DIRECTION, first_heading};
use crate::{
    error::Result,
    geometry::{EAST, Point, Rect, STEPS, WEST, set_bits},
    memory::{Allocator, Buffer, Reservation, holds},
    rules::{Layout, Moves},
};
use std::hint::select_unpredictable as select;

/// 2^16 divided by the golden ratio.
const GOLDEN: u16 = (crate::map::GOLDEN >> 48) as u16;
/// How many cells are worked on together.
const CHUNK: usize = 32;
const DOWNWARD: [usize; 3] = [1, 2, 3];
const UPWARD: [usize; 3] = [5, 6, 7];
const UPWARD_BITS: u8 = 0b1110_0000;

/// Each *mix* is `[side, main, side]`, in directions numbered clockwise from 0 for east. A cheapest way over open
/// ground mixes a main direction with one of its sides.
fn mixes(moves: Moves) -> &'static [[usize; 3]] {
    match moves {
        Moves::Four => &[[6, 0, 2], [2, 4, 6]],
        Moves::HexAxial => &[[7, 0, 2], [2, 3, 4], [4, 6, 7]],
        _ if moves.staggers_rows() => &[[7, 0, 1], [1, 3, 4], [4, 5, 7]],
        _ if moves.staggers_columns() => &[[1, 2, 3], [3, 5, 6], [6, 7, 1]],
        _ => &[[7, 0, 1], [1, 2, 3], [3, 4, 5], [5, 6, 7]],
    }
}

type Runs = [u16; CHUNK];

/// Three for the runs of this row of the map, three for those of the row before, and one for the runs west.
const PADDED_ROWS: usize = 7;

pub(super) struct Straightener {
    /// Rows of runs, each in whole chunks with a spare entry at either end.
    rows: Buffer<u16>,
    /// The upward runs of each chunk that has any, from the first pass. The second takes them in reverse.
    upward: Buffer<[Runs; 3]>,
}

holds!(Straightener { rows, upward });

fn pitch_for(width: usize) -> usize {
    width.next_multiple_of(CHUNK) + 2
}

fn chunks_in(bounds: Rect) -> usize {
    bounds.width().div_ceil(CHUNK) * bounds.height()
}

impl Straightener {
    pub fn new(allocator: Allocator) -> Self {
        Self { rows: Buffer::new(allocator), upward: Buffer::new(allocator) }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect) -> Result<()> {
        reservation.zeroes(&mut self.rows, PADDED_ROWS * pitch_for(bounds.width()))?;
        reservation.zeroes(&mut self.upward, chunks_in(bounds))
    }

    pub fn make_room(&mut self, bounds: Rect) -> Result<()> {
        self.rows.renew_if_shorter(PADDED_ROWS * pitch_for(bounds.width()))?;
        self.upward.renew_if_shorter(chunks_in(bounds))
    }

    /// Replaces each cell's bits, one for each cheapest direction, with the direction to take.
    #[inline(always)]
    pub(super) fn choose(&mut self, layout: &Layout, cells: &mut [u8]) {
        let width = layout.bounds.width();
        let mixes = mixes(layout.moves);
        let pitch = pitch_for(width);
        let (mut here, rest) = self.rows.split_at_mut(3 * pitch);
        let (mut beyond, west) = rest.split_at_mut(3 * pitch);
        // Down the map: the upward runs, kept for just the chunks that have any.
        let mut stored = 0;
        for (y, row) in cells.chunks_exact(width).enumerate() {
            measure(layout, y, UPWARD, row, beyond, here);
            for first in (0..width).step_by(CHUNK) {
                if offered(&chunk_of(&row[first..])) & UPWARD_BITS != 0 {
                    for (row, runs) in self.upward[stored].iter_mut().enumerate() {
                        *runs = *runs_at(here, row * pitch + 1 + first);
                    }
                    stored += 1;
                }
            }
            std::mem::swap(&mut here, &mut beyond);
        }

        // Up the map: the downward runs, those west from left to right, and those east on the way back along the row.
        for (y, row) in cells.chunks_exact_mut(width).enumerate().rev() {
            measure(layout, y, DOWNWARD, row, beyond, here);
            let mut eastward = 0;
            let mut westward = 0;
            for (first, runs) in (0..width).step_by(CHUNK).zip(west.as_chunks_mut().0) {
                *runs = horizontal_runs::<WEST>(&chunk_of(&row[first..]), &mut westward);
            }
            for first in (0..width).step_by(CHUNK).rev() {
                let chunk = chunk_of(&row[first..]);
                let offered = offered(&chunk);
                let directions = if offered == 0 {
                    eastward = 0;
                    [NO_DIRECTION; CHUNK]
                } else {
                    stored -= usize::from(offered & UPWARD_BITS != 0);
                    let up = if offered & UPWARD_BITS != 0 { &self.upward[stored] } else { &[[0; CHUNK]; 3] };
                    let down = |row: usize| runs_at(here, row * pitch + 1 + first);
                    let east = &horizontal_runs::<EAST>(&chunk, &mut eastward);
                    blend(
                        mixes,
                        &[east, down(0), down(1), down(2), runs_at(west, first), &up[0], &up[1], &up[2]],
                        chunk,
                        offered,
                    )
                };
                match row[first..].first_chunk_mut() {
                    Some(whole) => *whole = directions,
                    None => row[first..].copy_from_slice(&directions[..width - first]),
                }
            }
            std::mem::swap(&mut here, &mut beyond);
        }
    }
}

#[inline(always)]
fn runs_at(rows: &[u16], place: usize) -> &Runs {
    rows[place..].first_chunk().expect("rows are padded to whole chunks")
}

/// A bit for each direction that some cell has.
#[inline(always)]
fn offered(cells: &[u8; CHUNK]) -> u8 {
    let words = cells.as_chunks().0.iter().fold(0, |all, word| all | u64::from_ne_bytes(*word));
    [32, 16, 8].iter().fold(words, |all, shift| all | all >> shift) as u8
}

/// Works out the runs of row `y` in three directions, from those of the row that they lead toward. No bit leads off
/// the map, so what the padding holds does not matter.
#[inline(always)]
fn measure(layout: &Layout, y: usize, directions: [usize; 3], cells: &[u8], beyond: &[u16], runs: &mut [u16]) {
    let pitch = pitch_for(cells.len());
    for (direction, (beyond, runs)) in directions.into_iter().zip(beyond.chunks(pitch).zip(runs.chunks_mut(pitch))) {
        let longer = |cell: u8, run: u16| select(cell & 1 << direction != 0, run.wrapping_add(1), 0);
        let step = |x: usize| layout.heading(Point::new(x as i32, y as i32), direction).map(|heading| STEPS[heading]);
        let (Some(even), Some(odd)) = (step(0), step(1)) else { continue };
        if even == odd {
            let beyond = &beyond[(1 + even.x) as usize..];
            runs[1..]
                .iter_mut()
                .zip(cells.iter().zip(beyond))
                .for_each(|(run, (&cell, &next))| *run = longer(cell, next));
            continue;
        }
        // With staggered columns, the step leaves the row from every other column, and from the rest it leads to one
        // of those. So the columns that it leaves from come first.
        let leaving = usize::from(even.y == 0);
        for x in (leaving..cells.len()).step_by(2) {
            runs[x + 1] = longer(cells[x], beyond[x + (1 + even.x) as usize]);
        }
        for x in (1 - leaving..cells.len()).step_by(2) {
            runs[x + 1] = longer(cells[x], runs[x + (1 + even.x) as usize]);
        }
    }
}

/// The runs east or west, given the one just beyond the chunk. Most chunks have that bit in every cell or in none.
#[inline(always)]
fn horizontal_runs<const DIRECTION: usize>(cells: &[u8; CHUNK], run: &mut u16) -> Runs {
    let in_turn = |x: usize| if DIRECTION == WEST { x } else { CHUNK - 1 - x };
    let mut runs = [0; CHUNK];
    if offered(cells) >> DIRECTION & 1 == 0 {
        *run = 0;
    } else if cells.iter().fold(0xFF, |all, cell| all & cell) >> DIRECTION & 1 != 0 {
        (0..CHUNK).for_each(|x| runs[x] = *run + 1 + in_turn(x) as u16);
        *run += CHUNK as u16;
    } else {
        for x in (0..CHUNK).map(in_turn) {
            *run = (*run + 1) & u16::from(cells[x] >> DIRECTION & 1).wrapping_neg();
            runs[x] = *run;
        }
    }
    runs
}

/// The first cells, with zeroes for any that are missing.
#[inline(always)]
fn chunk_of(cells: &[u8]) -> [u8; CHUNK] {
    cells.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; CHUNK];
        padded[..cells.len()].copy_from_slice(cells);
        padded
    })
}

/// For each cell, a direction from the mix that goes furthest.
///
/// With free diagonals both of the side directions are cheapest, and it is their difference that must be made up.
#[inline(always)]
fn blend<const N: usize>(mixes: &[[usize; 3]], runs: &[&[u16; N]; 8], cells: [u8; N], offered: u8) -> [u8; N] {
    let mut chosen = [0; N];
    (0..N).for_each(|x| chosen[x] = u16::from(first_heading(cells[x])));
    let mut furthest = [0; N];
    for mix in mixes.iter().filter(|mix| offered >> mix[1] & 1 != 0) {
        let before = *runs[mix[0]];
        let ahead = *runs[mix[1]];
        let after = *runs[mix[2]];
        for x in 0..N {
            let aside = before[x].abs_diff(after[x]);
            let total = select(ahead[x] > 0, ahead[x].wrapping_add(aside), 0);
            // The fractional part of `total` over the golden ratio, times `total`.
            let threshold = ((u32::from(total.wrapping_mul(GOLDEN)) * u32::from(total)) >> 16) as u16;
            let side = select(before[x] > after[x], mix[0] as u16, mix[2] as u16);
            let direction = select(aside > threshold, side, mix[1] as u16);
            chosen[x] = select(total > furthest[x], direction, chosen[x]);
            furthest[x] = furthest[x].max(total);
        }
    }
    let mut directions = [0; N];
    (0..N).for_each(|x| directions[x] = chosen[x] as u8);
    directions
}

/// What [`Straightener::choose`] gives a cell with these runs, and these bits for its cheapest directions.
pub(super) fn choose_one(moves: Moves, runs: [u16; 8], directions: u8) -> u8 {
    blend(mixes(moves), &runs.map(|run| [run]).each_ref(), [directions], directions)[0]
}

/// Turns each cell's bits for headings into bits for directions.
pub(super) fn as_directions(layout: &Layout, cells: &mut [u8]) {
    let tables: [[u8; 256]; 2] = [0, 1].map(|line| {
        let bits: [u8; 8] = std::array::from_fn(|heading| 1 << layout.direction(Point::new(line, line), heading));
        std::array::from_fn(|headings| set_bits(headings as u8).fold(0, |all, heading| all | bits[heading]))
    });
    for (y, row) in cells.chunks_mut(layout.bounds.width()).enumerate() {
        let tables = if layout.moves.staggers_rows() { [&tables[y % 2]; 2] } else { tables.each_ref() };
        row.iter_mut().enumerate().for_each(|(x, cell)| *cell = tables[x % 2][usize::from(*cell)]);
    }
}
