//! A part of a caller's map, as a small map of its own.
//!
//! A window that reaches over a seam is *unrolled*: its cells are copied side by side, and it is flat. Only one that
//! goes right round the map keeps the seam. Its *rim* is the points along each side beyond which the map goes on.

use crate::{
    error::Result,
    geometry::{MAX_SIDE, Point, Rect},
    map::{Cells, Layer},
    memory::{Allocator, Buffer},
    rules::{Layout, Rules},
    simd::Backend,
};
use std::ops::Range;

/// What the caller gave.
pub(super) struct Map<'a> {
    pub backend: Backend,
    pub cells: &'a Cells<'a>,
    pub rules: &'a Rules,
    pub layout: Layout,
}

#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    map: &'a Map<'a>,
    /// Its cells. They reach off the map where it is unrolled.
    area: Rect,
    /// Holds those of its own points that are not on the rim.
    pub interior: Rect,
}

impl<'a> Window<'a> {
    pub fn whole(map: &'a Map<'a>) -> Self {
        Self::around(map, map.layout.bounds)
    }

    /// The cells that a layer needs in order to be right about `points`.
    #[inline(never)]
    pub fn around(map: &'a Map<'a>, points: Rect) -> Self {
        let Map { rules, layout, .. } = map;
        let [across, inner_x] = axis(points.left..points.right, rules.unit_width(), layout.bounds.right, layout.wrap_x);
        let [down, inner_y] = axis(points.top..points.bottom, rules.unit_height(), layout.bounds.bottom, layout.wrap_y);
        let rect = |x: Range<i32>, y: Range<i32>| Rect { left: x.start, top: y.start, right: x.end, bottom: y.end };
        Self { map, area: rect(across, down), interior: rect(inner_x, inner_y) }
    }

    pub fn cell_count(&self) -> usize {
        self.area.area()
    }

    fn is_unrolled(&self) -> bool {
        self.area.union(self.map.layout.bounds) != self.map.layout.bounds
    }

    /// A point of the map, in the window's coordinates.
    pub fn place(&self, point: Point) -> Point {
        let Layout { bounds, wrap_x, wrap_y, .. } = self.map.layout;
        let Point { x, y } = point.minus(self.area.top_left());
        let round = |at: i32, side: i32, wraps: bool| if wraps { at.rem_euclid(side) } else { at };
        Point::new(round(x, bounds.right, wrap_x), round(y, bounds.bottom, wrap_y))
    }

    pub fn rim(&self) -> impl Iterator<Item = Point> {
        let Rect { left, top, right, bottom } = self.interior;
        let bounds = Rect::sized(self.area.width() as i32, self.area.height() as i32);
        let row = |y: i32| Rect::at(Point::new(0, y), bounds.right, 1);
        let column = |x: i32| Rect { left: x, right: x + 1, ..self.interior };
        let sides = [row(top - 1), row(bottom), column(left - 1), column(right)];
        sides.into_iter().filter_map(move |side| side.overlap(bounds)).flat_map(Rect::points)
    }

    pub fn layer(&self) -> Result<Layer> {
        let Map { backend, cells, rules, layout } = *self.map;
        let wrap_x = layout.wrap_x && self.area.width() == layout.bounds.width();
        let wrap_y = layout.wrap_y && self.area.height() == layout.bounds.height();
        let mut own_rules = layout.wraps().then(|| rules.clone().wrap_x(wrap_x).wrap_y(wrap_y));
        let copy;
        let cells = if self.is_unrolled() {
            copy = self.unroll()?;
            Cells::new(&copy, self.area.width() as i32, self.area.height() as i32)?
        } else {
            cells.window(self.area)
        };
        // Walls and floor often come with a table for every cost. With that left out, the layer keeps no terrain.
        let (cheapest, dearest) = rules.cost_range();
        if cheapest != dearest && cells.rows().all(has_only_zeroes_and_ones) {
            own_rules.get_or_insert_with(|| rules.clone()).costs[2..].fill(0);
        }
        Layer::disposable(Allocator::default(), backend, &cells, own_rules.as_ref().unwrap_or(rules))
    }

    fn unroll(&self) -> Result<Buffer<u8>> {
        let bounds = self.map.layout.bounds;
        let left = self.area.left.rem_euclid(bounds.right);
        let before_seam = self.area.width().min((bounds.right - left) as usize);
        let mut copy = Buffer::new(Allocator::default());
        copy.reserve_total(self.cell_count())?;
        for y in (self.area.top..self.area.bottom).map(|y| y.rem_euclid(bounds.bottom)) {
            for (x, count) in [(left, before_seam), (0, self.area.width() - before_seam)] {
                copy.extend(self.map.cells.from(Point::new(x, y))[..count].iter().copied())?;
            }
        }
        Ok(copy)
    }
}

fn has_only_zeroes_and_ones(row: &[u8]) -> bool {
    let (words, tail) = row.as_chunks();
    let bits = words.iter().fold(0, |bits, &word| bits | u64::from_ne_bytes(word));
    bits & !u64::from_ne_bytes([1; 8]) == 0 && tail.iter().all(|&byte| byte <= 1)
}

/// Along one axis, the cells of a window round `points`, and its interior.
fn axis(points: Range<i32>, unit: i32, side: i32, wraps: bool) -> [Range<i32>; 2] {
    // An even start keeps staggered rows and columns in step.
    let mut cells = points.start & !1..points.end + unit - 1;
    let is_unrolled = wraps && cells.end - cells.start < side;
    if !is_unrolled {
        cells = if wraps { 0..side } else { cells.start.max(0)..cells.end.min(side) };
    }
    let start = i32::from(is_unrolled || cells.start > 0);
    let end = if is_unrolled || cells.end < side { cells.end - cells.start - unit } else { MAX_SIDE };
    [cells, start..end]
}
