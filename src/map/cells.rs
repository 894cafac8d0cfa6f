//! A checked view of a caller's bytes.

use crate::{
    error::{Error, Result},
    geometry::{MAX_SIDE, Point, Rect},
};

/// A rectangle of row-major bytes, one for each cell.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    bytes: &'a [u8],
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
        if bytes.len() < Self::span(width, height, stride)? {
            return Err(Error::CellsTooShort);
        }
        Ok(Self { bytes, bounds: Rect::sized(width, height), stride: stride.max(width) as usize })
    }

    /// How many bytes lie from the first cell to the last.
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

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let width = self.bounds.width();
        self.bytes.chunks(self.stride).take(self.bounds.height()).map(move |row| &row[..width])
    }

    #[inline(always)]
    pub(crate) fn at(&self, point: Point) -> u8 {
        self.from(point)[0]
    }

    /// The bytes from `point` to the end of the buffer.
    #[inline(always)]
    pub(crate) fn from(&self, point: Point) -> &'a [u8] {
        &self.bytes[point.y as usize * self.stride + point.x as usize..]
    }

    /// The cells of `area`, with its corner as their (0, 0).
    pub(crate) fn window(&self, area: Rect) -> Self {
        Self {
            bytes: self.from(area.top_left()),
            bounds: Rect::sized(area.width() as i32, area.height() as i32),
            stride: self.stride,
        }
    }
}
