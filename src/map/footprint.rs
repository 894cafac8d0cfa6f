//! Reduces a unit that covers a square to one that covers a cell.

use super::{Cells, Rules};

/// Fills `costs`, row-major and as large as `cells`, with what it costs the unit to stand at each point:
/// as much as the dearest cell under it, or 0 where it would cover a wall or reach past `cells`.
pub(super) fn point_costs(cells: &Cells<'_>, rules: &Rules, costs: &mut [u8]) {
    let (width, height, side) = (cells.bounds().width(), cells.bounds().height(), rules.agent_size as usize);
    if side > width.min(height) {
        return costs.fill(0);
    }
    // One below each cost, wrapping, makes a wall the highest value, so a single maximum finds both.
    for (row, bytes) in costs.chunks_exact_mut(width).zip(cells.rows()) {
        row.iter_mut().zip(bytes).for_each(|(cost, &byte)| *cost = rules.costs[usize::from(byte)].wrapping_sub(1));
    }
    spread_maximum(costs, side, 1);
    spread_maximum(costs, side, width);
    for (y, row) in costs.chunks_exact_mut(width).enumerate() {
        let (fitting, overhanging) = row.split_at_mut(if y + side <= height { width + 1 - side } else { 0 });
        fitting.iter_mut().for_each(|cost| *cost = cost.wrapping_add(1));
        overhanging.fill(0);
    }
}

/// Makes each value the maximum of `count` values `stride` apart, doubling the span in each pass.
fn spread_maximum(values: &mut [u8], count: usize, stride: usize) {
    const CHUNK: usize = 256;
    let mut span = 1;
    while span < count {
        let gain = span.min(count - span);
        let (gap, mut ahead) = (gain * stride, [0; CHUNK]);
        for start in (0..values.len() - gap).step_by(CHUNK) {
            // The copy shows the compiler that the two sides do not overlap, so it can use vectors.
            let ahead = &mut ahead[..CHUNK.min(values.len() - gap - start)];
            ahead.copy_from_slice(&values[start + gap..][..ahead.len()]);
            values[start..].iter_mut().zip(ahead).for_each(|(value, other)| *value = (*value).max(*other));
        }
        span += gain;
    }
}
