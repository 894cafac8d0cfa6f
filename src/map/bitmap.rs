//! One bit a cell.

use crate::{
    error::Result,
    geometry::{Direction, Point, Rect, STEPS},
    memory::{Allocator, Buffer},
};

/// The side of a [`Block`].
pub(crate) const BLOCK: i32 = 64;

/// An aligned square of cells, a word for each row with the leftmost cell in bit 0.
pub(crate) type Block = [u64; 64];

/// A string of bits that can be read from any position with a single load.
pub(crate) struct Bits {
    words: Buffer<[u8; 8]>,
    last_load: usize,
}

impl Bits {
    /// How many bits of [`Self::from`] are sure to be valid.
    pub const WINDOW: usize = 56;

    pub fn new(allocator: Allocator, words: usize) -> Result<Self> {
        // The spare word lets a load start in the last real one.
        Ok(Self { words: Buffer::zeroed(allocator, words + 1)?, last_load: words * 8 })
    }

    pub fn bytes(&self) -> usize {
        self.words.bytes()
    }

    /// The bits from `position` on, padded with zeroes.
    #[inline(always)]
    pub fn from(&self, position: usize) -> u64 {
        let byte = position / 8;
        assert!(byte <= self.last_load);
        // SAFETY: `new` allocated `last_load + 8` bytes, and a byte array needs no alignment.
        // Slicing instead would add a second check to the innermost loop of every search.
        u64::from_le_bytes(unsafe { *self.words.as_ptr().byte_add(byte) }) >> (position % 8)
    }

    #[inline(always)]
    pub fn set_word(&mut self, index: usize, word: u64) {
        self.words[index] = word.to_le_bytes();
    }
}

/// The open cells of a map, in whole blocks with a rim of walls, so that a neighbour needs no bounds test.
pub(crate) struct Bitmap {
    bits: Bits,
    bounds: Rect,
    /// Words in a row. The last is empty, and is the rim both of this row and of the next.
    stride: usize,
}

impl Bitmap {
    /// All walls.
    pub fn new(allocator: Allocator, bounds: Rect) -> Result<Self> {
        let blocks = bounds.in_squares(BLOCK);
        let stride = blocks.width() + 1;
        Ok(Self { bits: Bits::new(allocator, (blocks.height() * 64 + 2) * stride + 1)?, bounds, stride })
    }

    pub fn bytes(&self) -> usize {
        self.bits.bytes()
    }

    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The extent of the map in blocks.
    pub fn blocks(&self) -> Rect {
        self.bounds.in_squares(BLOCK)
    }

    /// The bit position of a point on the map or its rim.
    #[inline(always)]
    pub fn position(&self, point: Point) -> usize {
        (point.y + 1) as usize * self.stride * 64 + (point.x + 64) as usize
    }

    /// What a step adds to a position, wrapping.
    #[inline(always)]
    pub fn offset(&self, direction: Direction) -> usize {
        let step = STEPS[direction & 7];
        (step.y as usize).wrapping_mul(self.stride * 64).wrapping_add(step.x as usize)
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> bool {
        self.bits.from(position) & 1 != 0
    }

    #[inline(always)]
    pub fn is_open(&self, point: Point) -> bool {
        self.get(self.position(point))
    }

    /// The 3x3 cells centred on a position, in row-major order from bit 0.
    #[inline(always)]
    pub fn around(&self, position: usize) -> usize {
        let row = |position: usize| (self.bits.from(position - 1) & 7) as usize;
        row(position - self.stride * 64) | row(position) << 3 | row(position + self.stride * 64) << 6
    }

    /// Whether the `count` cells from `point` eastward are all open.
    #[inline(always)]
    pub fn all_open(&self, point: Point, count: usize) -> bool {
        let position = self.position(point);
        (0..count)
            .step_by(Bits::WINDOW)
            .all(|done| self.bits.from(position + done).trailing_ones() as usize >= (count - done).min(Bits::WINDOW))
    }

    /// The words that hold row `y` of the map, little-endian.
    pub fn row(&self, y: i32) -> &[[u8; 8]] {
        &self.bits.words[self.position(Point::new(0, y)) / 64..][..self.stride - 1]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [[u8; 8]] {
        let first = self.position(Point::new(0, y)) / 64;
        &mut self.bits.words[first..][..self.stride - 1]
    }

    /// The words in block column `column` (-1 and one past the last are the rim), from row `top` down.
    #[inline(always)]
    pub fn words_down<const ROWS: usize>(&self, column: i32, top: i32) -> [u64; ROWS] {
        let first = self.position(Point::new(column * BLOCK, top)) / 64;
        let mut words = [0; ROWS];
        for (row, word) in words.iter_mut().enumerate() {
            *word = u64::from_le_bytes(self.bits.words[first + row * self.stride]);
        }
        words
    }

    #[inline(always)]
    pub fn block(&self, block: Point) -> Block {
        self.words_down(block.x, block.y * BLOCK)
    }
}
