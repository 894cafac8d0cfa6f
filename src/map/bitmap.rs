//! One bit a cell.
//!
//! A cell's *position* is the number of its bit. Rows follow each other, with *padding* of zeroes above, below and
//! between them, so a step in any heading adds a fixed amount to a position and needs no test for the edge of the map.

use crate::{
    error::Result,
    geometry::{Heading, Point, Rect, STEPS},
    memory::{Allocator, Buffer, Reservation, holds},
    simd::Backend,
};

/// The side of a [`Block`].
pub(crate) const BLOCK: i32 = 64;

/// An aligned square of cells, a word for each row with the leftmost cell in bit 0.
pub(crate) type Block = [u64; 64];

/// 64 cells of a row, little-endian so that a load at any byte sees them in order.
pub(crate) type Word = [u8; 8];

/// Each byte's bits as eight bytes, all ones or all zeroes.
pub(crate) static BITS_AS_BYTES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) as u8 >> (index % 8) & 1).wrapping_neg();
        index += 1;
    }
    table
};

/// A bit for each cell of a map, in whole blocks and padded with zeroes, so that a neighbour needs no bounds test.
pub(crate) struct Bitmap {
    /// Only [`Self::reshape`] resizes it, which [`Self::load`] relies on for safety.
    words: Buffer<Word>,
    /// Eight bytes can be read from any byte before this one.
    loads_end: usize,
    bounds: Rect,
    /// Words in a row. The last is empty, and is the padding both of this row and of the next.
    stride: usize,
}

holds!(Bitmap { words } besides { loads_end, bounds, stride });

impl Bitmap {
    /// How many bits a load from any position is sure to give, besides the one at that position.
    pub const WINDOW: usize = 56;

    /// All zeroes.
    pub fn new(allocator: Allocator, bounds: Rect) -> Result<Self> {
        let mut bitmap = Self::empty(allocator);
        bitmap.reshape(bounds).map(|()| bitmap)
    }

    /// With no cells, and no memory.
    pub fn empty(allocator: Allocator) -> Self {
        Self { words: Buffer::new(allocator), loads_end: 0, bounds: Rect::default(), stride: 0 }
    }

    pub fn words_for(bounds: Rect) -> usize {
        let blocks = bounds.in_squares(BLOCK);
        (blocks.height() * 64 + 2) * (blocks.width() + 1) + 2
    }

    /// Asks for the room that [`Self::reshape`] would need.
    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect) -> Result<()> {
        reservation.room(&mut self.words, Self::words_for(bounds))
    }

    /// Makes it all zeroes, for a map of this size. On an error nothing changes.
    pub fn reshape(&mut self, bounds: Rect) -> Result<()> {
        self.words.set_to_zeroes(Self::words_for(bounds))?;
        self.loads_end = (self.words.len() - 1) * 8 + 1;
        self.bounds = bounds;
        self.stride = bounds.in_squares(BLOCK).width() + 1;
        Ok(())
    }

    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The extent of the map in blocks.
    pub fn blocks(&self) -> Rect {
        self.bounds.in_squares(BLOCK)
    }

    /// The distance between positions in neighbouring rows.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        self.stride * 64
    }

    /// The bit position of a point on the map or its padding.
    #[inline(always)]
    pub fn position(&self, point: Point) -> usize {
        (point.y + 1) as usize * self.pitch() + (point.x + 64) as usize
    }

    /// What a step adds to a position, wrapping.
    #[inline(always)]
    pub fn offset(&self, heading: Heading) -> usize {
        let step = STEPS[heading & 7];
        (step.y as usize).wrapping_mul(self.pitch()).wrapping_add(step.x as usize)
    }

    /// The 64 bits that start at a byte.
    #[inline(always)]
    pub fn load(&self, byte: usize) -> u64 {
        assert!(byte < self.loads_end);
        // SAFETY: `words` holds `loads_end + 7` bytes, and a byte array needs no alignment.
        // Slicing instead would add a second check to the innermost loop of every search.
        u64::from_le_bytes(unsafe { *self.words.as_ptr().byte_add(byte) })
    }

    /// The bits from `position` eastward, starting at bit 0 and padded with zeroes.
    #[inline(always)]
    pub fn from(&self, position: usize) -> u64 {
        self.load(position / 8) >> (position % 8)
    }

    /// The bits from `position` westward, starting at bit 63 and padded with zeroes.
    #[inline(always)]
    pub fn back_from(&self, position: usize) -> u64 {
        self.load(position / 8 - 7) << (7 - position % 8)
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> bool {
        self.from(position) & 1 != 0
    }

    /// Whether a point's bit is set, whatever the bitmap stands for.
    #[inline(always)]
    pub fn is_open(&self, point: Point) -> bool {
        self.get(self.position(point))
    }

    pub fn set(&mut self, point: Point, value: bool) {
        let position = self.position(point);
        let byte = &mut self.words.as_flattened_mut()[position / 8];
        *byte = *byte & !(1 << (position % 8)) | u8::from(value) << (position % 8);
    }

    /// The 16 bits from `point` eastward, with zeroes for those off the map. It may start up to 16 cells off it.
    #[inline(always)]
    pub fn sixteen(&self, point: Point) -> u16 {
        if point.y >= 0 && point.y < self.bounds.bottom { self.from(self.position(point)) as u16 } else { 0 }
    }

    /// The 3x3 cells centred on a position, in row-major order from bit 0.
    #[inline(always)]
    pub fn around(&self, position: usize) -> usize {
        let byte = (position - 1) / 8;
        let shift = (position - 1) % 8;
        let row = |byte: usize| (self.load(byte) >> shift & 7) as usize;
        row(byte - self.stride * 8) | row(byte) << 3 | row(byte + self.stride * 8) << 6
    }

    /// How many bits in a row are set from `position` on, westward if `back`. It may stop counting above `enough`.
    #[inline(always)]
    pub fn count_set(&self, position: usize, back: bool, enough: usize) -> usize {
        let mut count = 0;
        loop {
            let more = if back {
                self.back_from(position - count).leading_ones()
            } else {
                self.from(position + count).trailing_ones()
            };
            if more as usize <= Self::WINDOW {
                return count + more as usize;
            }
            count += Self::WINDOW;
            if count > enough {
                return count;
            }
        }
    }

    /// Every word, padding included; a position divided by 64 is an index here.
    #[inline(always)]
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [Word] {
        &mut self.words
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: i32) -> &mut [Word] {
        let first = self.position(Point::new(0, y)) / 64;
        &mut self.words[first..][..self.stride - 1]
    }

    /// How many words a row takes, with the padding after it.
    pub fn words_in_row(&self) -> usize {
        self.stride
    }

    /// The words of one row of blocks, each row with the padding after it.
    #[inline(always)]
    pub fn band(&self, band: i32) -> &[Word] {
        &self.words[self.position(Point::new(0, band * BLOCK)) / 64..][..64 * self.stride]
    }

    #[inline(always)]
    pub fn band_mut(&mut self, band: i32) -> &mut [Word] {
        let first = self.position(Point::new(0, band * BLOCK)) / 64;
        &mut self.words[first..][..64 * self.stride]
    }

    /// `area`, widened to the ends of the words that it touches.
    pub fn in_whole_words(&self, area: Rect) -> Rect {
        let words = area.in_squares(BLOCK);
        Rect { left: words.left * BLOCK, right: self.bounds.right.min(words.right * BLOCK), ..area }
    }

    /// The words of each row from `top_left` on, which must be the first cell of a word.
    pub fn rows_from(&mut self, top_left: Point) -> impl Iterator<Item = &mut [Word]> {
        let first = self.position(top_left) / 64;
        self.words[first..].chunks_mut(self.stride)
    }

    /// The word in row `y` of block column `column`. Either may be on the padding.
    #[inline(always)]
    pub fn word(&self, column: i32, y: i32) -> u64 {
        self.load(self.position(Point::new(column * BLOCK, y)) / 8)
    }

    #[inline(always)]
    pub fn block(&self, block: Point) -> Block {
        let mut words = [0; 64];
        (block.y * BLOCK..).zip(&mut words).for_each(|(y, word)| *word = self.word(block.x, y));
        words
    }

    /// Copies the blocks of `rows` that `area` touches, with x and y swapped.
    #[inline(never)]
    pub fn copy_transposed(&mut self, backend: Backend, rows: &Self, area: Rect) {
        backend.run_wide(
            #[inline(always)]
            || self.copy_blocks(rows, area),
        );
    }

    #[inline(always)]
    fn copy_blocks(&mut self, rows: &Self, area: Rect) {
        for block in area.in_squares(BLOCK).points() {
            let mut words = rows.block(block);
            transpose(&mut words);
            for (x, word) in (block.x * BLOCK..).zip(words) {
                self.row_mut(x)[block.y as usize] = word.to_le_bytes();
            }
        }
    }
}

/// Swaps ever smaller quadrants, which moves bit x of word y to bit y of word x.
#[inline(always)]
fn transpose(block: &mut Block) {
    swap_quadrants::<32, 32>(block);
    swap_quadrants::<16, 16>(block);
    swap_quadrants::<8, 8>(block);
    swap_quadrants::<4, 4>(block);
    swap_quadrants::<2, 2>(block);
    swap_quadrants::<1, 1>(block);
}

/// In each rectangle of `2 * ROWS` by `2 * BITS`, swaps the top right quarter with the bottom left.
#[inline(always)]
pub(crate) fn swap_quadrants<const ROWS: usize, const BITS: u32>(block: &mut Block) {
    // `BITS` ones and `BITS` zeroes, over and over.
    let mask = u64::MAX / ((1 << BITS) + 1);
    for pair in block.chunks_exact_mut(2 * ROWS) {
        let (upper, lower) = pair.split_at_mut(ROWS);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = (*upper >> BITS ^ *lower) & mask;
            *upper ^= difference << BITS;
            *lower ^= difference;
        }
    }
}

/// Spreads each of `seeds` toward the high bits, as far as `open` has no gap. Adding a seed carries up through just
/// those bits.
#[inline(always)]
pub(crate) fn fill_up(open: u64, seeds: u64) -> u64 {
    (open.wrapping_add(seeds) ^ open) & open | seeds
}

/// The same toward the low bits. No carry goes that way, so it spreads by doubling.
#[inline(always)]
pub(crate) fn fill_down(mut open: u64, mut seeds: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        seeds |= seeds >> shift & open;
        open &= open >> shift;
    }
    seeds
}
