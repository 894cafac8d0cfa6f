//! Chooses among each cell's cheapest directions so that units walk straight lines.
//!
//! On open ground a cheapest way mixes two directions, in any order. Each stays cheapest for just as many steps as the
//! way has of it, so the lengths of those two *runs* say where the goal, or the next corner, lies. A cell takes each
//! direction in proportion to its run, by a threshold that depends on the steps left. Multiples of the golden ratio
//! make the thresholds, as they are spread evenly over any number of steps in a row.
//!
//! A run is one longer than that of the cell that it leads to. So one sweep down the map finds the runs that lead
//! up, and one sweep back finds the rest and chooses. Every loop along a row but the level runs becomes vector code.

use super::writer::first_heading;
use crate::{
    error::Result,
    geometry::{EAST, Point, Rect, STEPS, WEST, set_bits},
    memory::{Allocator, Buffer, Reservation},
    rules::{Layout, Moves},
};

/// 2^16 divided by the golden ratio.
const GOLDEN: u16 = 40_503;
const DOWNWARD: [usize; 3] = [1, 2, 3];
const UPWARD: [usize; 3] = [5, 6, 7];

/// Directions that a way can mostly follow, each between the two that it can be mixed with.
fn mixes(moves: Moves) -> &'static [[usize; 3]] {
    match moves {
        Moves::Four => &[[6, 0, 2], [2, 4, 6]],
        Moves::HexAxial => &[[7, 0, 2], [2, 3, 4], [4, 6, 7]],
        _ if moves.staggers_rows() => &[[7, 0, 1], [1, 3, 4], [4, 5, 7]],
        _ if moves.staggers_columns() => &[[1, 2, 3], [3, 5, 6], [6, 7, 1]],
        _ => &[[7, 0, 1], [1, 2, 3], [3, 4, 5], [5, 6, 7]],
    }
}

pub(in crate::search) struct Straightener {
    /// Rows of runs, each with a zero at both ends: for every row of the map and the one above it, one for each
    /// upward direction; then two such sets for the downward ones, two rows for the level ones, and one of scores.
    runs: Buffer<u16>,
}

fn room_for(bounds: Rect) -> usize {
    (bounds.width() + 2) * 3 * (bounds.height() + 4)
}

impl Straightener {
    pub fn new(allocator: Allocator) -> Self {
        Self { runs: Buffer::new(allocator) }
    }

    pub fn bytes(&self) -> usize {
        self.runs.bytes()
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect) -> Result<()> {
        reservation.zeroes(&mut self.runs, room_for(bounds))
    }

    pub(super) fn make_room(&mut self, bounds: Rect) -> Result<()> {
        self.runs.renew_if_shorter(room_for(bounds))
    }

    /// Replaces each cell's bits, one for each cheapest direction, with the direction to take.
    #[inline(always)]
    pub(super) fn choose(&mut self, layout: &Layout, cells: &mut [u8]) {
        let (width, height) = (layout.bounds.width(), layout.bounds.height());
        let (pitch, set) = (width + 2, 3 * (width + 2));
        let (upward, rest) = self.runs[..room_for(layout.bounds)].split_at_mut(set * (height + 1));
        upward[..set].fill(0);
        for (y, row) in cells.chunks_exact(width).enumerate() {
            let (above, here) = upward[y * set..].split_at_mut(set);
            measure(layout, y, UPWARD, row, above, here);
        }

        rest.fill(0);
        let (mut below, rest) = rest.split_at_mut(set);
        let (mut downward, rest) = rest.split_at_mut(set);
        let (east, rest) = rest.split_at_mut(pitch);
        let (west, scores) = rest.split_at_mut(pitch);
        for (y, row) in cells.chunks_exact_mut(width).enumerate().rev() {
            measure(layout, y, DOWNWARD, row, below, downward);
            measure_level(row, &mut east[1..], &mut west[1..]);
            let runs = |direction: usize| match direction {
                EAST => &east[1..],
                WEST => &west[1..],
                ..WEST => &downward[(direction - 1) * pitch + 1..],
                _ => &upward[(y + 1) * set + (direction - 5) * pitch + 1..],
            };
            row.iter_mut().for_each(|cell| *cell = first_heading(*cell));
            scores.fill(0);
            for &mix in mixes(layout.moves) {
                blend(mix, mix.map(runs), scores, row);
            }
            std::mem::swap(&mut below, &mut downward);
        }
    }
}

/// Works out the runs of row `y` in three directions, from those of the row that they lead toward.
#[inline(always)]
fn measure(layout: &Layout, y: usize, directions: [usize; 3], cells: &[u8], beyond: &[u16], runs: &mut [u16]) {
    let pitch = cells.len() + 2;
    for (direction, (beyond, runs)) in directions.into_iter().zip(beyond.chunks(pitch).zip(runs.chunks_mut(pitch))) {
        let longer = |cell: u8, run: u16| if cell >> direction & 1 != 0 { run + 1 } else { 0 };
        let step = |x: usize| layout.heading(Point::new(x as i32, y as i32), direction).map(|heading| STEPS[heading]);
        let (Some(even), Some(odd)) = (step(0), step(1)) else { continue };
        runs[0] = 0;
        runs[pitch - 1] = 0;
        if even == odd {
            let beyond = &beyond[(1 + even.x) as usize..];
            runs[1..]
                .iter_mut()
                .zip(cells.iter().zip(beyond))
                .for_each(|(run, (&cell, &next))| *run = longer(cell, next));
            continue;
        }
        // From every other staggered column the step stays in this row, so those must come second.
        let leaving = usize::from(even.y == 0);
        for x in (leaving..cells.len()).step_by(2) {
            runs[x + 1] = longer(cells[x], beyond[x + (1 + even.x) as usize]);
        }
        for x in (1 - leaving..cells.len()).step_by(2) {
            runs[x + 1] = longer(cells[x], runs[x + (1 + even.x) as usize]);
        }
    }
}

#[inline(always)]
fn measure_level(cells: &[u8], east: &mut [u16], west: &mut [u16]) {
    let (east, west) = (&mut east[..cells.len()], &mut west[..cells.len()]);
    let (mut eastward, mut westward) = (0, 0);
    for ((&from_left, west), (&from_right, east)) in cells.iter().zip(west).zip(cells.iter().zip(east).rev()) {
        westward = (westward + 1) & u16::from(from_left >> WEST & 1).wrapping_neg();
        eastward = (eastward + 1) & u16::from(from_right >> EAST & 1).wrapping_neg();
        *west = westward;
        *east = eastward;
    }
}

/// Gives a direction of this mix to each cell for which it goes further than any before.
///
/// With free diagonals both of the side directions are cheapest, and it is their difference that must be made up.
#[inline(always)]
fn blend(mix: [usize; 3], runs: [&[u16]; 3], scores: &mut [u16], cells: &mut [u8]) {
    let [before, ahead, after] = runs.map(|runs| &runs[..cells.len()]);
    let scores = &mut scores[..cells.len()];
    for x in 0..cells.len() {
        let aside = before[x].abs_diff(after[x]);
        let total = ahead[x] + aside;
        let threshold = ((u32::from(total.wrapping_mul(GOLDEN)) * u32::from(total)) >> 16) as u16;
        let side = if before[x] > after[x] { mix[0] } else { mix[2] } as u8;
        let direction = if aside > threshold { side } else { mix[1] as u8 };
        let score = if ahead[x] > 0 { total } else { 0 };
        cells[x] = if score > scores[x] { direction } else { cells[x] };
        scores[x] = scores[x].max(score);
    }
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
