//! Connectivity inside one block, worked out from its bits.

use super::{
    extent::Extent,
    joins::Row,
    level::{Level, Port, Side},
    sets::Sets,
};
use crate::{
    geometry::{Point, set_bits},
    map::{
        BLOCK, Block, Layer,
        bitmap::{fill_down, fill_up},
    },
    simd::rolled,
};

/// Spans have a wall between them, unless a barrier parts them.
pub(super) fn most_spans(layer: &Layer) -> usize {
    if layer.features.only_walls_bar_steps() { 64 * 32 } else { 64 * 64 }
}

/// Records the ports of a block, and the extent of each of their labels. Returns whether any of that changed.
///
/// It is a union-find over the block's [spans](Row::span_starts). They are numbered in reading order, so counting the
/// span starts up to a cell gives its span. Two spans need joining only once, however long they lie side by side:
///
/// ```text
///     0 0 0 0 0 # 1 1      the span of each cell
///       |     |   |        the joins that are made
///     # 2 2 # 3 3 3 3
/// ```
#[inline(always)]
pub(super) fn label(level: &mut Level, block: Point, rows: &[Row; 64], scratch: &mut [u32]) -> bool {
    let mut spans_before = [0; 65];
    for (y, row) in rows.iter().enumerate() {
        spans_before[y + 1] = spans_before[y] + row.span_starts().count_ones();
    }
    let span_at = |x: usize, y: usize| spans_before[y] + (rows[y].span_starts() << (63 - x)).count_ones() - 1;
    let mut sets = Sets::new(scratch, spans_before[64] as usize);
    for y in 1..64 {
        let above = &rows[y - 1];
        let east = rows[y].east;
        // Skip a join south if the one just west of it links the same two spans.
        for x in set_bits(above.south & !((above.south & above.east & east) << 1)) {
            sets.join(span_at(x, y - 1), span_at(x, y));
        }
        // Skip a diagonal join if going south and then along the row does the same.
        for x in set_bits(above.south_east & !(above.south & east)) {
            sets.join(span_at(x, y - 1), span_at(x + 1, y));
        }
        for x in set_bits(above.south_west & !(above.south & east << 1)) {
            sets.join(span_at(x, y - 1), span_at(x - 1, y));
        }
    }

    // For each side, which of its points are open and which are joined to the next. A port is a stretch of those.
    let column =
        |x: usize, bits: fn(&Row) -> u64| rolled(64).fold(0, |column, y| column | (bits(&rows[y]) >> x & 1) << y);
    let upright = |x: usize| (column(x, |row| row.open), column(x, |row| row.south));
    let edges = [(rows[0].open, rows[0].east), (rows[63].open, rows[63].east), upright(0), upright(63)];
    let top_left = Point::new(block.x * BLOCK, block.y * BLOCK);
    let mut changed = false;
    for (side, (open, joined_to_next)) in Side::ALL.into_iter().zip(edges) {
        let origin = side.along(top_left) as u16;
        let port_ends = set_bits(open & !(joined_to_next << 1)).zip(set_bits(open & !joined_to_next));
        let ports = port_ends.map(|(first, last)| {
            let (x, y) = side.cell(first);
            Port { first: origin + first as u16, last: origin + last as u16, label: sets.number(span_at(x, y)) as u16 }
        });
        changed |= level.set_ports(block, side, ports);
    }
    level.set_label_count(block, sets.numbered);

    // A set's lowest member is its first span in reading order.
    for (label, span) in sets.numbered_sets() {
        let y = spans_before.partition_point(|&before| before <= span) - 1;
        let x = set_bits(rows[y].span_starts()).nth((span - spans_before[y]) as usize).expect("the span was counted");
        changed |= level.set_extent(block, label, Extent::within_block(top_left.plus(Point::new(x as i32, y as i32))));
    }
    changed
}

/// Grows `reached` through the joins of a block, starting from the rows in the mask `pending`.
/// With `stop_at_side` it returns the first place where it touches a side.
///
/// A whole row is filled along its spans with a few operations on one word, and then marks the rows above and below
/// as pending if it gains anything there.
#[inline(always)]
pub(super) fn flood(
    row: impl Fn(usize) -> Row,
    reached: &mut Block,
    mut pending: u64,
    stop_at_side: bool,
) -> Option<(Side, u16)> {
    while pending != 0 {
        let y = pending.trailing_zeros() as usize;
        pending &= pending - 1;
        let here = row(y);
        // Bit x of `east` joins x to x + 1, so it is shifted for the fill eastward and not for the fill westward.
        let eastward = reached[y] | fill_up(here.east << 1, (reached[y] & here.east) << 1);
        let filled = fill_down(here.east, eastward);
        reached[y] = filled;
        if stop_at_side && (y == 0 || y == 63) {
            return Some((if y == 0 { Side::North } else { Side::South }, filled.trailing_zeros() as u16));
        }
        if stop_at_side && filled & (1 | 1 << 63) != 0 {
            return Some((if filled & 1 != 0 { Side::West } else { Side::East }, y as u16));
        }
        let mut gain = |next: usize, points: u64| {
            pending |= u64::from(points & !reached[next] != 0) << next;
            reached[next] |= points;
        };
        if y > 0 {
            let above = row(y - 1);
            gain(y - 1, filled & above.south | filled >> 1 & above.south_east | filled << 1 & above.south_west);
        }
        if y < 63 {
            gain(y + 1, filled & here.south | (filled & here.south_east) << 1 | (filled & here.south_west) >> 1);
        }
    }
    None
}
