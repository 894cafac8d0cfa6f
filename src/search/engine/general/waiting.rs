//! The general search's open list: the [`Queue`]'s ring, and a heap for the keys that are beyond it.
//!
//! A link or a dear step can raise a key by far more than the ring spans. Such a key waits in the heap until the ring
//! has come round to it, so that points still come out in order.

use crate::{
    cost::Cost,
    error::Result,
    geometry::Point,
    memory::{Allocator, Buffer, Reservation, heap},
    search::engine::queue::{BUCKETS, Queue},
};

pub(super) struct Waiting {
    /// A bucket spans `1 << shift` of key.
    shift: u32,
    /// Each key with its packed point.
    distant: Buffer<(Cost, u32)>,
}

impl Waiting {
    pub fn new(allocator: Allocator) -> Self {
        Self { shift: 0, distant: Buffer::new(allocator) }
    }

    pub fn bytes(&self) -> usize {
        self.distant.bytes()
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, points: usize) -> Result<()> {
        reservation.room(&mut self.distant, points)
    }

    pub fn reset(&mut self, queue: &mut Queue, shift: u32) -> Result<()> {
        self.shift = shift;
        self.distant.clear();
        queue.reset(0)
    }

    /// Makes sure that the next `more` pushes cannot fail.
    #[inline(always)]
    pub fn make_room(&mut self, queue: &mut Queue, more: usize) -> Result<()> {
        self.distant.reserve(more)?;
        queue.reserve(more)
    }

    #[inline(always)]
    fn fits_ring(&self, queue: &Queue, key: Cost) -> bool {
        key >> self.shift < queue.lowest() + BUCKETS as u64
    }

    #[inline(always)]
    pub fn push(&mut self, queue: &mut Queue, key: Cost, point: Point) -> Result<()> {
        if self.fits_ring(queue, key) {
            queue.push(key >> self.shift, point.packed(), key)
        } else {
            self.push_distant(key, point)
        }
    }

    #[cold]
    fn push_distant(&mut self, key: Cost, point: Point) -> Result<()> {
        heap::push(&mut self.distant, (key, point.packed()))
    }

    /// A point of the lowest bucket, unless no key is below `bound`.
    #[inline(always)]
    pub fn pop(&mut self, queue: &mut Queue, bound: Cost) -> Result<Option<Point>> {
        loop {
            if !self.distant.is_empty() {
                self.admit_distant(queue)?;
            }
            match queue.pop(bound >> self.shift) {
                Some((_, key)) if key >= bound => {}
                popped => return Ok(popped.map(|(point, _)| Point::unpack(point))),
            }
        }
    }

    #[cold]
    fn admit_distant(&mut self, queue: &mut Queue) -> Result<()> {
        if queue.is_empty() {
            queue.reset(self.distant[0].0 >> self.shift)?;
        }
        while let Some(&(key, point)) = self.distant.first().filter(|&&(key, _)| self.fits_ring(queue, key)) {
            queue.push(key >> self.shift, point, key)?;
            heap::pop(&mut self.distant);
        }
        Ok(())
    }
}
