//! Where a map that is mostly even really is even, so that jumps can cross it and stop beside the rest.

use super::{BLOCK, Bitmap, terrain::Terrain};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::Allocator,
    simd::{Backend, ByteSet},
};

pub(crate) struct Evenness {
    /// The cost that the bits were worked out for. It follows the map's ground only while the map is mostly even,
    /// as only then are they read, so that edits seldom have to redo them all.
    pub ground: u32,
    /// The open points of another cost.
    odd: Bitmap,
    /// The open points that are neither odd nor next to one that is. The other open points are *rough*.
    pub even: Bitmap,
}

impl Evenness {
    /// To be [updated](Self::update) for the whole map before use.
    pub fn new(allocator: Allocator, bounds: Rect, ground: u32) -> Result<Self> {
        Ok(Self { ground, odd: Bitmap::new(allocator, bounds)?, even: Bitmap::new(allocator, bounds)? })
    }

    pub fn bytes(&self) -> usize {
        self.odd.bytes() + self.even.bytes()
    }

    /// Catches up with a change to `points`, which matters to their neighbours too.
    pub fn update(&mut self, backend: Backend, open: &Bitmap, terrain: &Terrain, points: Rect) {
        let is_odd = std::array::from_fn(|cost| u16::from(cost != 0 && cost != self.ground as usize));
        let words = open.in_whole_words(points);
        let costs = (words.top..words.bottom).map(|y| terrain.low.row(Point::new(words.left, y), words.width()));
        backend.pack(&ByteSet::nonzero_in(&is_odd), costs.zip(self.odd.rows_from(words.top_left())));

        let near = points.grown(1, 1, open.bounds());
        let columns = near.in_squares(BLOCK);
        for y in near.top..near.bottom {
            let odd = |x: i32| self.odd.word(x, y - 1) | self.odd.word(x, y) | self.odd.word(x, y + 1);
            for x in columns.left..columns.right {
                let rough = odd(x) | odd(x) << 1 | odd(x) >> 1 | odd(x - 1) >> 63 | odd(x + 1) << 63;
                self.even.row_mut(y)[x as usize] = (open.word(x, y) & !rough).to_le_bytes();
            }
        }
    }
}
