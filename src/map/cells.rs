//! A checked view of a caller's bytes or floats.

use crate::{
    error::{Error, Result},
    geometry::{MAX_SIDE, Point, Rect},
    memory::Buffer,
};

/// A rectangle of row-major values, one for each cell: the bytes of a map, or [floats](Cells::floats).
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a, T = u8> {
    values: &'a [T],
    bounds: Rect,
    stride: usize,
}

impl<'a> Cells<'a> {
    /// Rows that follow each other with no gap. Each side must be from 1 to 32,768.
    pub fn new(bytes: &'a [u8], width: i32, height: i32) -> Result<Self> {
        Self::with_stride(bytes, width, height, 0)
    }

    /// Rows that start `stride` bytes apart; 0 means `width`.
    pub fn with_stride(bytes: &'a [u8], width: i32, height: i32, stride: i32) -> Result<Self> {
        Self::checked(bytes, width, height, stride)
    }

    /// Replaces the contents of `copy` with the bytes of `cells`, if any, in rows with no gap.
    pub(crate) fn copy(cells: Option<Self>, copy: &mut Buffer<u8>) -> Result<()> {
        copy.clear();
        cells.iter().flat_map(Self::rows).try_for_each(|row| copy.extend(row.iter().copied()))
    }

    /// How many values lie from the first cell to the last.
    pub(crate) fn span(width: i32, height: i32, stride: i32) -> Result<usize> {
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return Err(Error::MapSize);
        }
        if stride != 0 && stride < width {
            return Err(Error::Stride);
        }
        let span = i64::from(height - 1) * i64::from(stride.max(width)) + i64::from(width);
        isize::try_from(span).map(isize::unsigned_abs).map_err(|_| Error::Stride)
    }
}

impl<'a> Cells<'a, f32> {
    /// Costs or heights, in rows that start `stride` floats apart; 0 means `width`.
    pub fn floats(values: &'a [f32], width: i32, height: i32, stride: i32) -> Result<Self> {
        Self::checked(values, width, height, stride)
    }
}

impl<'a, T: Copy> Cells<'a, T> {
    pub(crate) fn checked(values: &'a [T], width: i32, height: i32, stride: i32) -> Result<Self> {
        if values.len() < Cells::span(width, height, stride)? {
            return Err(Error::CellsTooShort);
        }
        Ok(Self { values, bounds: Rect::sized(width, height), stride: stride.max(width) as usize })
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &'a [T]> + use<'a, T> {
        let width = self.bounds.width();
        self.values.chunks(self.stride).take(self.bounds.height()).map(move |row| &row[..width])
    }

    #[inline(always)]
    pub(crate) fn at(&self, point: Point) -> T {
        self.from(point)[0]
    }

    /// The values from `point` to the end of the buffer.
    #[inline(always)]
    pub(crate) fn from(&self, point: Point) -> &'a [T] {
        &self.values[point.y as usize * self.stride + point.x as usize..]
    }

    /// The cells of `area`, with its corner as their (0, 0).
    pub(crate) fn window(&self, area: Rect) -> Self {
        Self {
            values: self.from(area.top_left()),
            bounds: Rect::sized(area.width() as i32, area.height() as i32),
            stride: self.stride,
        }
    }
}
