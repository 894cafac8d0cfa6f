//! Reduces a unit that covers a rectangle to one that covers a cell.
//!
//! A point's cost, height and barriers are each a combination of those of the cells under the unit: the highest cost
//! and height, and all the barriers. They are worked out the same way. A value for each cell is gathered into a flat
//! array, and then spread west by the unit's width and north by its height.

use super::{Cells, plane::Plane};
use crate::{
    cost::{Price, price_of},
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer, holds},
    rules::{Barrier, Direction, Layout, Rules},
};

/// Costs are worked on less one, wrapping. That makes a wall, whose cost is 0, the highest value, so a single maximum
/// finds both the dearest cell under the unit and any wall.
const WALL: u16 = u16::MAX;

/// Working space. A grid keeps it between writes, so that edits of a size seen before allocate nothing.
pub(super) struct Scratch {
    pub costs: Buffer<u16>,
    /// For own prices and heights.
    pub words: Buffer<u32>,
}

holds!(Scratch { costs, words });

impl Scratch {
    pub fn new(allocator: Allocator) -> Self {
        Self { costs: Buffer::new(allocator), words: Buffer::new(allocator) }
    }

    /// Makes room for the cells under a rectangle of points of this size.
    pub fn make_room(&mut self, rules: &Rules, [width, height]: [usize; 2], needs_words: bool) -> Result<()> {
        let covered =
            (width + rules.unit_width() as usize - 1).saturating_mul(height + rules.unit_height() as usize - 1);
        self.costs.renew_if_shorter(covered.saturating_mul(if rules.has_barriers() { 2 } else { 1 }))?;
        self.words.renew_if_shorter(if needs_words { covered } else { 0 })
    }
}

/// The points of one rectangle, and the cells under them.
pub(super) struct Footprints<'a> {
    cells: &'a Cells<'a>,
    rules: &'a Rules,
    layout: Layout,
    /// It may reach off the map.
    covered: Rect,
}

impl<'a> Footprints<'a> {
    pub fn new(cells: &'a Cells<'a>, rules: &'a Rules, layout: Layout, points: Rect) -> Self {
        let covered = Rect {
            right: points.right + rules.unit_width() - 1,
            bottom: points.bottom + rules.unit_height() - 1,
            ..points
        };
        Self { cells, rules, layout, covered }
    }

    /// The distance between the rows of what [`Self::work_out`] gives.
    pub fn pitch(&self) -> usize {
        self.covered.width()
    }

    /// Each point's cost, 0 where the unit does not fit; and, if the rules have any, the bits of its barriers.
    pub fn work_out<'s>(&self, scratch: &'s mut [u16]) -> (&'s [u16], &'s [u16]) {
        let width = self.rules.unit_width();
        let height = self.rules.unit_height();
        let (costs, rest) = scratch.split_at_mut(self.covered.area());
        self.gather(costs, WALL, |byte| self.rules.costs[byte].wrapping_sub(1));
        self.spread(costs, width, height, u16::max);
        let barriers = &mut rest[..if self.rules.has_barriers() { costs.len() } else { 0 }];
        if !barriers.is_empty() {
            self.refuse_straddling(costs, barriers, Direction::East);
            self.refuse_straddling(costs, barriers, Direction::South);
            self.gather(barriers, 0, |byte| self.rules.barriers[byte].bits());
            self.spread(barriers, width, height, |a, b| a | b);
        }
        costs.iter_mut().for_each(|cost| *cost = cost.wrapping_add(1));
        (costs, barriers)
    }

    /// Each point's price, given each cell's own.
    pub fn prices<'s>(&self, own: &Plane<Price>, scratch: &'s mut [u32]) -> &'s [u32] {
        self.highest(scratch, |first, prices| {
            let cells = own.row(first, prices.len()).iter().zip(self.cells.from(first));
            for (price, (&own, &byte)) in prices.iter_mut().zip(cells) {
                *price = if own != 0 { own } else { price_of(self.rules.costs[usize::from(byte)].into()) };
            }
        })
    }

    /// Stores each point's height.
    pub fn write_heights(&self, of_cells: &Plane<f32>, points: Rect, of_points: &mut Plane<f32>, scratch: &mut [u32]) {
        // Flipping the sign bit, and the rest of a negative number, makes the bits of floats order as they do.
        let flip = |bits: u32, is_negative: bool| bits ^ if is_negative { u32::MAX } else { 1 << 31 };
        let ordered = self.highest(scratch, |first, ordered| {
            let heights = of_cells.row(first, ordered.len());
            ordered
                .iter_mut()
                .zip(heights)
                .for_each(|(bits, height)| *bits = flip(height.to_bits(), height.is_sign_negative()));
        });
        for (y, row) in (points.top..points.bottom).zip(ordered.chunks(self.pitch())) {
            let heights = of_points.row_mut(Point::new(points.left, y), points.width());
            heights
                .iter_mut()
                .zip(row)
                .for_each(|(height, &bits)| *height = f32::from_bits(flip(bits, bits >> 31 == 0)));
        }
    }

    fn highest<'s>(&self, scratch: &'s mut [u32], fill: impl Fn(Point, &mut [u32])) -> &'s [u32] {
        let values = &mut scratch[..self.covered.area()];
        self.gather_rows(values, 0, &fill);
        self.spread(values, self.rules.unit_width(), self.rules.unit_height(), u32::max);
        values
    }

    /// Makes a wall of each point where the unit would cover a cell and its neighbour on `side`, east or south, that
    /// are barred from each other both ways.
    fn refuse_straddling(&self, costs: &mut [u16], splits: &mut [u16], side: Direction) {
        let across = side == Direction::East;
        let width = self.rules.unit_width() - i32::from(across);
        let height = self.rules.unit_height() - i32::from(!across);
        if width == 0 || height == 0 {
            return;
        }
        let bars = |from: u16, to: u16, way: usize| {
            from & Barrier::no_exit(Direction::ALL[way]).bits() | to & Barrier::no_entry(Direction::ALL[way ^ 4]).bits()
                != 0
        };
        self.gather(splits, 0, |byte| self.rules.barriers[byte].bits());
        let gap = if across { 1 } else { self.pitch() };
        for index in 0..splits.len() - gap {
            let here = splits[index];
            let next = splits[index + gap];
            splits[index] =
                if bars(here, next, side as usize) && bars(next, here, side as usize ^ 4) { WALL } else { 0 };
        }
        self.spread(splits, width, height, u16::max);
        costs.iter_mut().zip(splits).for_each(|(cost, split)| *cost |= *split);
    }

    /// Gives each covered cell the value of its byte, or `outside` if it is off the map.
    fn gather(&self, values: &mut [u16], outside: u16, value: impl Fn(usize) -> u16) {
        self.gather_rows(values, outside, &|first, row| {
            row.iter_mut().zip(self.cells.from(first)).for_each(|(slot, &byte)| *slot = value(byte.into()));
        });
    }

    /// Has `fill` give the values of each stretch of a row that is on the map, from its first cell.
    #[inline(never)]
    fn gather_rows<T: Copy>(&self, values: &mut [T], outside: T, fill: &dyn Fn(Point, &mut [T])) {
        let on_map = self.covered.width().min((self.layout.bounds.right - self.covered.left) as usize);
        for (y, row) in (self.covered.top..).zip(values.chunks_exact_mut(self.pitch())) {
            let (before_edge, after_edge) = row.split_at_mut(on_map);
            for (part, x) in [(before_edge, self.covered.left), (after_edge, self.layout.bounds.right)] {
                match self.layout.place(Point::new(x, y)) {
                    Some(first) => fill(first, part),
                    None => part.fill(outside),
                }
            }
        }
    }

    /// Combines each value with the others in the rectangle of this size that starts at it.
    fn spread<T: Copy + Default>(&self, values: &mut [T], width: i32, height: i32, combine: impl Fn(T, T) -> T) {
        spread_along(values, width as usize, 1, &combine);
        spread_along(values, height as usize, self.pitch(), &combine);
    }
}

/// Makes each value the combination of `count` values `stride` apart, doubling the span in each pass.
fn spread_along<T: Copy + Default>(values: &mut [T], count: usize, stride: usize, combine: impl Fn(T, T) -> T) {
    const CHUNK: usize = 256;
    let mut span = 1;
    while span < count {
        let gain = span.min(count - span);
        let gap = gain * stride;
        let mut ahead = [T::default(); CHUNK];
        for start in (0..values.len() - gap).step_by(CHUNK) {
            // The copy shows the compiler that the two sides do not overlap, so it can use vectors.
            let ahead = &mut ahead[..CHUNK.min(values.len() - gap - start)];
            ahead.copy_from_slice(&values[start + gap..][..ahead.len()]);
            values[start..].iter_mut().zip(ahead).for_each(|(value, other)| *value = combine(*value, *other));
        }
        span += gain;
    }
}
