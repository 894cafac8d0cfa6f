//! Tiles that wait for one kind of work, each at most once and the least key first.

use crate::{
    cost::Cost,
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer, Reservation, heap, holds},
};

pub(super) struct WorkList {
    /// A heap of keys, each with a packed square.
    waiting: Buffer<(Cost, u32)>,
    /// A bit for each square that waits.
    listed: Buffer<u64>,
    squares: Rect,
}

holds!(WorkList { waiting, listed } besides { squares });

impl WorkList {
    pub fn new(allocator: Allocator) -> Self {
        Self { waiting: Buffer::new(allocator), listed: Buffer::new(allocator), squares: Rect::default() }
    }

    pub fn reset(&mut self, squares: Rect) -> Result<()> {
        self.waiting.clear();
        self.squares = squares;
        self.listed.set_to_zeroes(squares.area().div_ceil(64))
    }

    /// Asks for room to be reset to this many `squares`, and for `waiting` of them to be added.
    pub fn reserve(&mut self, reservation: &mut Reservation, squares: usize, waiting: usize) -> Result<()> {
        reservation.room(&mut self.waiting, waiting)?;
        reservation.room(&mut self.listed, squares.div_ceil(64))
    }

    pub fn make_room(&mut self, more: usize) -> Result<()> {
        self.waiting.reserve(more)
    }

    pub fn add(&mut self, square: Point, key: Cost) -> Result<()> {
        let index = self.squares.index(square);
        if self.listed[index / 64] >> (index % 64) & 1 == 0 {
            heap::push(&mut self.waiting, (key, square.packed()))?;
            self.listed[index / 64] |= 1 << (index % 64);
        }
        Ok(())
    }

    pub fn next(&self) -> Option<Point> {
        self.waiting.first().map(|&(_, square)| Point::unpack(square))
    }

    /// Takes the [next](Self::next) one off the list.
    pub fn take(&mut self) {
        if let Some((_, square)) = heap::pop(&mut self.waiting) {
            let index = self.squares.index(Point::unpack(square));
            self.listed[index / 64] &= !(1 << (index % 64));
        }
    }
}
