//! The canonical way between two points with nothing in between.

use super::{RUNS_PER_LINE, Run, push_steps};
use crate::{
    error::Result,
    geometry::{Point, heading_of, opposite},
    memory::Buffer,
    rules::Moves,
};

/// A canonical way has two *legs*, a sweep and then a straight line. Each is a heading and a number of steps.
#[inline(always)]
pub(crate) fn legs(moves: Moves, from: Point, to: Point) -> [(usize, usize); 2] {
    let dx = to.x - from.x;
    let dy = to.y - from.y;
    let across = dx.unsigned_abs() as usize;
    let down = dy.unsigned_abs() as usize;
    if moves == Moves::Four {
        return [(heading_of(0, dy), down), (heading_of(dx, 0), across)];
    }
    let straight = if across > down { heading_of(dx, 0) } else { heading_of(0, dy) };
    [(heading_of(dx, dy), across.min(down)), (straight, across.abs_diff(down))]
}

/// Appends the canonical way from `from` to `to`, or nothing if it fails.
#[inline(always)]
pub(crate) fn push_segment(runs: &mut Buffer<Run>, moves: Moves, from: Point, to: Point) -> Result<()> {
    runs.reserve(2 * RUNS_PER_LINE)?;
    let [sweep, straight] = legs(moves, from, to);
    push_steps(runs, sweep.0, sweep.1)?;
    push_steps(runs, straight.0, straight.1)
}

/// Appends the same cells as [`push_segment`] would, walked from `to` back to `from`.
#[inline(always)]
pub(crate) fn push_segment_back(runs: &mut Buffer<Run>, moves: Moves, from: Point, to: Point) -> Result<()> {
    runs.reserve(2 * RUNS_PER_LINE)?;
    let [sweep, straight] = legs(moves, from, to);
    push_steps(runs, opposite(straight.0), straight.1)?;
    push_steps(runs, opposite(sweep.0), sweep.1)
}
