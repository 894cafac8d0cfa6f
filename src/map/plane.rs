//! One value a cell.

use super::Cells;
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer, Zeroable, holds},
};

/// The side of a [`Patch`](super::Patch).
pub(crate) const PATCH: usize = 16;

/// The points of the patch at `top_left`, on or off the map.
#[inline(always)]
pub(crate) const fn patch_at(top_left: Point) -> Rect {
    Rect::at(top_left, PATCH as i32, PATCH as i32)
}

/// A value for each cell of a map, row-major, or none at all where the rules have no use for it.
pub(crate) struct Plane<T = u8> {
    /// With spare values before and after, so that a row of a patch can be read whole at either edge of the map.
    values: Buffer<T>,
    bounds: Rect,
}

holds!(Plane<T> { values } besides { bounds });

impl<T: Zeroable + Default> Plane<T> {
    /// All zeroes.
    pub fn new(allocator: Allocator, bounds: Rect, needed: bool) -> Result<Self> {
        Ok(Self { values: Buffer::zeroed(allocator, if needed { bounds.area() + 2 * PATCH } else { 0 })?, bounds })
    }

    pub fn absent(allocator: Allocator) -> Self {
        Self { values: Buffer::new(allocator), bounds: Rect::default() }
    }

    pub fn try_clone(&self, allocator: Allocator) -> Result<Self> {
        let mut copy = Self::new(allocator, self.bounds, self.is_present())?;
        copy.values.copy_from_slice(&self.values);
        Ok(copy)
    }

    #[inline(always)]
    pub fn is_present(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline(always)]
    fn index(&self, point: Point) -> usize {
        point.y as usize * self.bounds.right as usize + (point.x + PATCH as i32) as usize
    }

    /// None if the plane is absent.
    #[inline(always)]
    pub fn get(&self, point: Point) -> Option<T> {
        self.values.get(self.index(point)).copied()
    }

    /// The `len` values from `point` eastward; none if the plane is absent.
    #[inline(always)]
    pub fn row(&self, point: Point, len: usize) -> &[T] {
        self.values.get(self.index(point)..).map_or(&[], |rest| &rest[..len])
    }

    /// As [`Self::row`], with zeroes after the last value, and in place of an absent plane's.
    #[inline(always)]
    pub fn padded<const N: usize>(&self, point: Point, len: usize) -> [T; N] {
        let row = self.row(point, len);
        if let Some(whole) = row.first_chunk() {
            return *whole;
        }
        let mut padded = [T::default(); N];
        padded[..row.len()].copy_from_slice(row);
        padded
    }

    /// None if the plane is absent.
    pub fn whole(&self) -> Option<Cells<'_, T>> {
        Cells::checked(self.values.get(PATCH..)?, self.bounds.right, self.bounds.bottom, 0).ok()
    }

    pub fn row_mut(&mut self, point: Point, len: usize) -> &mut [T] {
        let index = self.index(point);
        self.values.get_mut(index..).map_or(&mut [], |rest| &mut rest[..len])
    }

    /// Copies the patch at `top_left`. Its rows off the map are left alone, and its columns off the map get any values.
    #[inline(never)]
    pub fn copy_patch(&self, top_left: Point, rows: &mut [[T; PATCH]; PATCH]) {
        let width = self.bounds.width();
        if top_left.y >= 0 && top_left.y + PATCH as i32 <= self.bounds.bottom {
            // With one check of the bounds and a fixed count, this is sixteen loads and stores.
            let values = &self.values[self.index(top_left)..][..(PATCH - 1) * width + PATCH];
            for (y, row) in rows.iter_mut().enumerate() {
                row.copy_from_slice(&values[y * width..][..PATCH]);
            }
            return;
        }
        for y in top_left.y.max(0)..self.bounds.bottom.min(top_left.y + PATCH as i32) {
            rows[(y - top_left.y) as usize]
                .copy_from_slice(&self.values[self.index(Point::new(top_left.x, y))..][..PATCH]);
        }
    }
}

impl Plane {
    /// Whether a point that is not on the edge of the map and its neighbours are all 0, as in an absent plane.
    #[inline(always)]
    pub fn is_blank_around(&self, point: Point) -> bool {
        let row = |y: i32| self.row(Point::new(point.x - 1, y), 3).iter().fold(0, |any, byte| any | byte);
        !self.is_present() || row(point.y - 1) | row(point.y) | row(point.y + 1) == 0
    }
}
