//! The bytes that one query lays over a map.

use super::{Cells, Layer, PATCH};
use crate::{
    error::{Error, Result},
    geometry::{Point, Rect},
    simd::each_lane,
};

/// A byte for each cell, for one query: 0 changes nothing, 1 to 253 adds to the cost of entering, and the rest are
/// [`STOP`](Self::STOP) and [`WALL`](Self::WALL). Pass it with
/// [`Searcher::with_overlay`](crate::Searcher::with_overlay).
///
/// A large unit pays the largest addition under it, and is stopped or blocked by any cell under it. The cells under
/// the unit at its start are read as 0, so one array of occupied cells serves every unit.
#[derive(Clone, Copy, Debug)]
pub struct Overlay<'a> {
    bytes: &'a [u8],
    stride: i32,
}

impl<'a> Overlay<'a> {
    /// A cell that can be entered but not left, as a zone of control.
    pub const STOP: u8 = 254;
    /// A wall in every way.
    pub const WALL: u8 = 255;

    /// Rows as wide as the map, with no gap.
    #[must_use]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::with_stride(bytes, 0)
    }

    /// Rows that start `stride` bytes apart; 0 means the map's width.
    #[must_use]
    pub fn with_stride(bytes: &'a [u8], stride: i32) -> Self {
        Self { bytes, stride }
    }

    /// Checks it against the size of a map.
    pub(crate) fn cells(self, bounds: Rect) -> Result<Cells<'a>> {
        Cells::with_stride(self.bytes, bounds.right, bounds.bottom, self.stride)
            .map_err(|error| if error == Error::Stride { Error::OverlayStride } else { Error::OverlayTooShort })
    }
}

/// What an overlay does to a unit at one point.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    /// The highest byte under it, which tells whether it is blocked or stopped.
    pub highest: u8,
    pub added: u8,
}

impl Effect {
    #[inline(always)]
    pub fn of(byte: u8) -> Self {
        Self { highest: byte, added: if byte < Overlay::STOP { byte } else { 0 } }
    }
}

/// The [`Effect`] at each of sixteen points.
#[derive(Clone, Copy, Default)]
struct LineEffects {
    highest: [u8; PATCH],
    added: [u8; PATCH],
}

impl LineEffects {
    #[inline(always)]
    fn of(bytes: [u8; PATCH]) -> Self {
        Self { highest: bytes, added: each_lane(|lane| Effect::of(bytes[lane]).added) }
    }

    #[inline(always)]
    fn raise(&mut self, other: Self) {
        self.highest = each_lane(|lane| self.highest[lane].max(other.highest[lane]));
        self.added = each_lane(|lane| self.added[lane].max(other.added[lane]));
    }
}

/// The [`Effect`] at each point of a patch.
pub(super) struct Effects {
    pub highest: [[u8; PATCH]; PATCH],
    pub added: [[u8; PATCH]; PATCH],
}

/// How many rows of 16 cells under a unit are read for a unit of fuel, given that a step reads up to six footprints.
const ROWS_PER_FUEL: i64 = 4;

/// An overlay as one query reads it.
#[derive(Clone, Copy)]
pub(super) struct Laid<'a> {
    pub cells: Cells<'a>,
    /// The cells under the unit at its start, which may reach off the map. Empty for a flow field.
    pub cleared: Rect,
}

impl Laid<'_> {
    /// For a unit of one cell.
    #[inline(always)]
    fn byte(&self, layer: &Layer, cell: Point) -> u8 {
        layer.layout.place(cell).filter(|&cell| !self.cleared.contains(cell)).map_or(0, |cell| self.cells.at(cell))
    }

    /// Whether some cell of `area` is under the start.
    #[inline(always)]
    fn clears(&self, layer: &Layer, area: Rect) -> bool {
        self.cleared.area() != 0 && layer.layout.gaps_between(area, self.cleared) == Point::default()
    }

    /// It is kept out of line for size, as every test of a point calls it.
    #[inline(never)]
    pub fn effect(&self, layer: &Layer, point: Point) -> Effect {
        if layer.rules.unit_is_one_cell() {
            Effect::of(self.byte(layer, point))
        } else {
            self.effect_on_large_unit(layer, point)
        }
    }

    /// Reads the footprint sixteen cells at a time.
    fn effect_on_large_unit(&self, layer: &Layer, point: Point) -> Effect {
        let under = Rect::at(point, layer.rules.unit_width(), layer.rules.unit_height());
        let near_start = self.clears(layer, under);
        let mut effects = LineEffects::default();
        for x in (under.left..under.right).step_by(PATCH) {
            let wanted: [u8; PATCH] = each_lane(|lane| if x + (lane as i32) < under.right { u8::MAX } else { 0 });
            for y in under.top..under.bottom {
                let bytes = self.row(layer, Point::new(x, y), near_start);
                effects.raise(LineEffects::of(each_lane(|lane| bytes[lane] & wanted[lane])));
            }
        }
        let highest = |bytes: [u8; PATCH]| bytes.into_iter().fold(0, u8::max);
        Effect { highest: highest(effects.highest), added: highest(effects.added) }
    }

    /// Whether a cell under the unit stops it, even if another is a wall.
    pub fn has_stop(&self, layer: &Layer, point: Point) -> bool {
        let under = Rect::at(point, layer.rules.unit_width(), layer.rules.unit_height());
        under.points().any(|cell| self.byte(layer, cell) == Overlay::STOP)
    }

    pub fn footprint_fuel(layer: &Layer) -> i64 {
        let rows = i64::from(layer.rules.unit_height()) * (layer.rules.unit_width() as usize).div_ceil(PATCH) as i64;
        if layer.rules.unit_is_one_cell() { 0 } else { 1 + rows / ROWS_PER_FUEL }
    }

    /// Its walls among the 3x3 cells round a point, in row-major order from bit 0, if it is sure to have no other mark
    /// there. It looks only for a unit of one cell.
    #[inline(never)]
    pub fn only_walls_around(&self, layer: &Layer, point: Point) -> Option<usize> {
        if !layer.rules.unit_is_one_cell() || !layer.bounds().padded(-1).contains(point) {
            return None;
        }
        let row = |y: i32| {
            let bytes = &self.cells.from(Point::new(point.x - 1, y))[..3];
            u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0])
        };
        let rows = [row(point.y - 1), row(point.y), row(point.y + 1)];
        if rows[0] | rows[1] | rows[2] == 0 {
            return Some(0);
        }
        let has_only_walls = |row: u32| row == (row & 0x01_0101) * u32::from(Overlay::WALL);
        let walls = |row: u32| (row & 1 | row >> 7 & 2 | row >> 14 & 4) as usize;
        (rows.into_iter().all(has_only_walls) && !self.cleared.padded(1).contains(point))
            .then(|| walls(rows[0]) | walls(rows[1]) << 3 | walls(rows[2]) << 6)
    }

    /// The bytes of the 16 cells from `first` eastward.
    #[inline(always)]
    fn row(&self, layer: &Layer, first: Point, near_start: bool) -> [u8; PATCH] {
        let bounds = layer.bounds();
        let row = Rect::at(first, PATCH as i32, 1);
        if bounds.contains(first) && row.right <= bounds.right && !(near_start && self.clears(layer, row)) {
            return *self.cells.from(first).first_chunk().expect("the row is on the map");
        }
        self.row_by_pieces(layer, first)
    }

    /// The same where some of them are off the map, across a seam or under the start.
    #[inline(never)]
    fn row_by_pieces(&self, layer: &Layer, first: Point) -> [u8; PATCH] {
        let mut row = [0; PATCH];
        let mut done = 0;
        while done < PATCH {
            let Some(cell) = layer.layout.place(Point::new(first.x + done as i32, first.y)) else {
                done += 1;
                continue;
            };
            let len = (PATCH - done).min((layer.bounds().right - cell.x) as usize);
            let piece = &mut row[done..][..len];
            piece.copy_from_slice(&self.cells.from(cell)[..len]);
            let under_start =
                layer.layout.pieces(self.cleared).filter_map(|part| part.overlap(Rect::at(cell, len as i32, 1)));
            under_start.for_each(|part| piece[(part.left - cell.x) as usize..][..part.width()].fill(0));
            done += len;
        }
        row
    }

    /// For a large unit, each row of cells is first combined across the unit's width, and then into each row of
    /// points whose footprints it lies under.
    #[inline(never)]
    pub fn effects(&self, layer: &Layer, top_left: Point) -> Effects {
        let width = layer.rules.unit_width();
        let height = layer.rules.unit_height();
        let side = PATCH as i32;
        let near_start = self.clears(layer, Rect::at(top_left, side + width - 1, side + height - 1));
        let mut effects = Effects { highest: [[0; PATCH]; PATCH], added: [[0; PATCH]; PATCH] };
        if layer.rules.unit_is_one_cell() {
            for (y, row) in (top_left.y..).zip(&mut effects.highest) {
                *row = self.row(layer, Point::new(top_left.x, y), near_start);
            }
            let bytes = effects.highest.as_flattened();
            effects
                .added
                .as_flattened_mut()
                .iter_mut()
                .zip(bytes)
                .for_each(|(added, &byte)| *added = Effect::of(byte).added);
            return effects;
        }
        let mut lines = [LineEffects::default(); PATCH];
        for y in 0..side + height - 1 {
            let mut across = LineEffects::default();
            for x in 0..width {
                across.raise(LineEffects::of(self.row(layer, top_left.plus(Point::new(x, y)), near_start)));
            }
            lines[(y + 1 - height).max(0) as usize..=y.min(side - 1) as usize]
                .iter_mut()
                .for_each(|line| line.raise(across));
        }
        for (y, line) in lines.into_iter().enumerate() {
            effects.highest[y] = line.highest;
            effects.added[y] = line.added;
        }
        effects
    }
}
