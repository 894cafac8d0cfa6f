//! Connectivity inside one block, worked out from its bits.

use super::{
    level::{Level, Port, Side},
    sets::Sets,
};
use crate::{
    geometry::{Point, set_bits},
    map::{
        BLOCK, Block,
        bitmap::{fill_down, fill_up},
    },
};

/// A checkerboard has the most runs of open cells.
pub(super) const MOST_RUNS: usize = 64 * 32;

#[inline(always)]
fn run_starts(bits: u64) -> u64 {
    bits & !(bits << 1)
}

/// Joins the runs of open cells that touch, then records the block's ports. Returns whether they changed.
#[inline(always)]
pub(super) fn label(level: &mut Level, square: Point, open: &Block, diagonal: bool, scratch: &mut [u32]) -> bool {
    let mut runs_before = [0; 65];
    let (mut west, mut east) = (0, 0);
    for (y, row) in open.iter().enumerate() {
        runs_before[y + 1] = runs_before[y] + run_starts(*row).count_ones();
        west |= (row & 1) << y;
        east |= (row >> 63) << y;
    }
    let run_at = |x: usize, y: usize| runs_before[y] + (run_starts(open[y]) << (63 - x)).count_ones() - 1;
    let mut sets = Sets::new(scratch, runs_before[64] as usize);
    for y in 1..64 {
        let (above, row) = (open[y - 1], open[y]);
        for x in set_bits(run_starts(above & row)) {
            sets.join(run_at(x, y - 1), run_at(x, y));
        }
        if diagonal {
            for x in set_bits(row & !above & above << 1) {
                sets.join(run_at(x - 1, y - 1), run_at(x, y));
            }
            for x in set_bits(row & !above & above >> 1) {
                sets.join(run_at(x + 1, y - 1), run_at(x, y));
            }
        }
    }
    let mut changed = false;
    for (side, edge) in Side::ALL.into_iter().zip([open[0], open[63], west, east]) {
        let origin = (side.along(square) * BLOCK) as u16;
        let ports = set_bits(run_starts(edge)).zip(set_bits(edge & !(edge >> 1))).map(|(first, last)| {
            let (x, y) = side.cell(first);
            Port { first: origin + first as u16, last: origin + last as u16, label: sets.number(run_at(x, y)) }
        });
        changed |= level.set_ports(square, side, ports);
    }
    level.set_label_count(square, sets.numbered);
    changed
}

/// Grows `reached` through the open cells of a block, starting from the rows in the mask `pending`.
/// With `stop_at_side` it returns the first place where it touches a side.
#[inline(always)]
pub(super) fn flood(
    open: impl Fn(usize) -> u64,
    reached: &mut Block,
    mut pending: u64,
    diagonal: bool,
    stop_at_side: bool,
) -> Option<(Side, u16)> {
    while pending != 0 {
        let y = pending.trailing_zeros() as usize;
        pending &= pending - 1;
        let row = fill_down(open(y), fill_up(open(y), reached[y]));
        reached[y] = row;
        if stop_at_side && (y == 0 || y == 63) {
            return Some((if y == 0 { Side::North } else { Side::South }, row.trailing_zeros() as u16));
        }
        if stop_at_side && row & (1 | 1 << 63) != 0 {
            return Some((if row & 1 != 0 { Side::West } else { Side::East }, y as u16));
        }
        let spread = if diagonal { row | row << 1 | row >> 1 } else { row };
        for next in [y.wrapping_sub(1), y + 1].into_iter().filter(|&next| next < 64) {
            let gained = spread & open(next) & !reached[next];
            reached[next] |= gained;
            pending |= u64::from(gained != 0) << next;
        }
    }
    None
}
