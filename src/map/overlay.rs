//! The bytes that one query lays over a map.

use super::{Cells, Layer, PATCH};
use crate::{
    error::{Error, Result},
    geometry::{Point, Rect},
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

    #[inline(always)]
    fn with(self, other: Self) -> Self {
        Self { highest: self.highest.max(other.highest), added: self.added.max(other.added) }
    }
}

/// The [`Effect`] at each point of a patch.
pub(super) struct Effects {
    pub highest: [[u8; PATCH]; PATCH],
    pub added: [[u8; PATCH]; PATCH],
}

/// An overlay as one query reads it.
#[derive(Clone, Copy)]
pub(super) struct Laid<'a> {
    pub cells: Cells<'a>,
    /// The cells under the unit at its start, which may reach off the map. Empty for a flow field.
    pub cleared: Rect,
}

impl Laid<'_> {
    #[inline(always)]
    fn byte(&self, layer: &Layer, cell: Point) -> u8 {
        let byte = layer.layout.place(cell).map_or(0, |cell| self.cells.at(cell));
        if byte != 0 && self.clears(layer, Rect::at(cell, 1, 1)) { 0 } else { byte }
    }

    /// Whether some cell of `area` is under the start.
    #[inline(always)]
    fn clears(&self, layer: &Layer, area: Rect) -> bool {
        let Rect { left, top, .. } = self.cleared;
        let corners =
            Rect { left: left + 1 - area.width() as i32, top: top + 1 - area.height() as i32, ..self.cleared };
        self.cleared.area() != 0 && layer.layout.gaps(area.top_left(), corners) == Point::default()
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

    fn effect_on_large_unit(&self, layer: &Layer, point: Point) -> Effect {
        let under = Rect::at(point, layer.rules.unit_width(), layer.rules.unit_height());
        let cells = layer.layout.pieces(under).flat_map(Rect::points);
        cells.fold(Effect::default(), |effect, cell| effect.with(Effect::of(self.byte(layer, cell))))
    }

    /// The bytes of the 16 cells from `first` eastward.
    #[inline(always)]
    fn row(&self, layer: &Layer, first: Point, near_start: bool) -> [u8; PATCH] {
        let bounds = layer.bounds();
        let row = Rect::at(first, PATCH as i32, 1);
        if bounds.contains(first) && row.right <= bounds.right && !(near_start && self.clears(layer, row)) {
            return *self.cells.from(first).first_chunk().expect("the row is on the map");
        }
        self.row_by_bytes(layer, first)
    }

    #[inline(never)]
    fn row_by_bytes(&self, layer: &Layer, first: Point) -> [u8; PATCH] {
        let mut row = [0; PATCH];
        (first.x..).zip(&mut row).for_each(|(x, byte)| *byte = self.byte(layer, Point::new(x, first.y)));
        row
    }

    /// For a large unit, each row of cells is first combined across the unit's width, and then into each row of
    /// points whose footprints it lies under.
    #[inline(always)]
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
        let raise =
            |values: &mut [u8; PATCH], others: [u8; PATCH]| *values = std::array::from_fn(|x| values[x].max(others[x]));
        for y in 0..side + height - 1 {
            let mut highest = [0; PATCH];
            let mut added = [0; PATCH];
            for x in 0..width {
                let bytes = self.row(layer, top_left.plus(Point::new(x, y)), near_start);
                raise(&mut highest, bytes);
                raise(&mut added, bytes.map(|byte| Effect::of(byte).added));
            }
            for above in (y + 1 - height).max(0) as usize..=y.min(side - 1) as usize {
                raise(&mut effects.highest[above], highest);
                raise(&mut effects.added[above], added);
            }
        }
        effects
    }
}
