//! The cells seen so far, a bit each. Reading them out sorts them, and drops those that were seen twice.

use crate::{
    error::Result,
    geometry::{Point, Rect, set_bits},
    map::{Bitmap, Layer},
    memory::{Allocator, Buffer, Output, Reservation, holds},
};
use std::{array, hint::black_box, mem, ops::Range};

/// For each four bits, the places of those that are set, as offsets along a row. Last comes the offset to the next four.
static SET_BITS: [[Point; 4]; 17] = {
    let mut table = [[Point::new(4, 0); 4]; 17];
    let mut index = 0;
    while index < 16 * 4 {
        let (bits, place) = (index / 4, index % 4);
        table[bits][(bits & ((1_usize << place) - 1)).count_ones() as usize].x = place as i32;
        index += 1;
    }
    table
};

/// The bits are laid out as those of the map's [`Bitmap`], so that one position serves both. Every bit is clear between two
/// views, so a view costs nothing for the part of the map that it does not see.
pub(super) struct Marks {
    bytes: Buffer<u8>,
}

holds!(Marks { bytes });

impl Marks {
    pub fn new(allocator: Allocator) -> Self {
        Self { bytes: Buffer::new(allocator) }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect) -> Result<()> {
        reservation.zeroes(&mut self.bytes, 8 * Bitmap::words_for(bounds))
    }

    /// Marks the eye alone. [`Pen::drain`] must follow.
    #[inline(always)]
    pub fn begin(&mut self, open: &Bitmap, eye: Point) -> Result<Pen<'_>> {
        self.bytes.renew_if_shorter(8 * open.words().len())?;
        let mut pen = Pen { bytes: &mut self.bytes, count: 0, extent: Rect::at(eye, 1, 1) };
        pen.mark(open.position(eye));
        Ok(pen)
    }
}

/// Makes the marks of one view, and reads them out.
pub(super) struct Pen<'a> {
    bytes: &'a mut [u8],
    count: usize,
    /// A box round the marked points, before any seam is allowed for.
    extent: Rect,
}

impl Pen<'_> {
    /// How many cells are marked.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Every mark must be in an area that was passed to this.
    #[inline(always)]
    pub fn widen(&mut self, area: Rect) {
        self.extent = self.extent.union(area);
    }

    /// Lends the marks to `work` as a pen of its own, which a loop can keep in registers.
    #[inline(always)]
    pub fn lend<R>(&mut self, work: impl FnOnce(&mut Pen<'_>) -> R) -> R {
        let mut pen = Pen { bytes: self.bytes, ..*self };
        let result = work(&mut pen);
        (self.count, self.extent) = (pen.count, pen.extent);
        result
    }

    #[inline(always)]
    fn word(&mut self, byte: usize) -> &mut [u8; 8] {
        // No map has so many bytes, and the sum of a narrower number needs no test for overflow.
        let byte = byte as u32 as usize;
        (&mut self.bytes[byte..byte + 8]).try_into().expect("the lengths agree")
    }

    #[inline(always)]
    pub fn mark(&mut self, position: usize) {
        let byte = &mut self.bytes[position / 8];
        self.count += usize::from(!*byte >> (position % 8) & 1);
        *byte |= 1 << (position % 8);
    }

    /// Marks up to 56 cells from `start` on: eastward from bit 0, or westward from bit 63.
    #[inline(always)]
    pub fn mark_strip(&mut self, start: usize, west: bool, bits: u64) {
        let word = self.word(start / 8 - if west { 7 } else { 0 });
        let bits = if west { bits >> (!start % 8) } else { bits << (start % 8) };
        let before = u64::from_le_bytes(*word);
        *word = (before | bits).to_le_bytes();
        self.count += (bits & !before).count_ones() as usize;
    }

    /// Clears the marks, and writes as many of their cells as fit.
    #[inline(always)]
    pub fn drain(&mut self, layer: &Layer, cells: Output<'_, Point>) {
        layer.backend.run(
            #[inline(always)]
            || Pen { bytes: self.bytes, ..*self }.read_rows(layer, cells),
        );
    }

    /// A row is read 64 cells at a time. The empty word at its end keeps those from reaching into the next.
    #[inline(always)]
    fn read_rows(mut self, Layer { layout, open, .. }: &Layer, cells: Output<'_, Point>) {
        let Rect { left, top, right, bottom } = self.extent;
        let [west, east] = pieces(left..right, layout.bounds.right, layout.wrap_x);
        let [north, south] = pieces(top..bottom, layout.bounds.bottom, layout.wrap_y);
        let mut list = List { cells: cells.first(self.count), written: 0, table: black_box(&SET_BITS) };
        for rows in [north, south] {
            for y in rows {
                let row = open.position(Point::new(0, y));
                let mut x = west.start & !7;
                while x < west.end.max(east.end) {
                    let bits = u64::from_le_bytes(mem::take(self.word((row + x as usize) / 8)));
                    list.append(Point::new(x, y), bits);
                    x += 64;
                    if x >= west.end {
                        x = x.max(east.start & !7);
                    }
                }
            }
        }
    }
}

/// The answer, as far as it has been written. It has no more room than there are marks.
struct List<'a> {
    cells: Output<'a, Point>,
    written: u32,
    /// [`SET_BITS`], hidden from the compiler: knowing each `y` to be 0, it would store the coordinates one by one.
    table: &'static [[Point; 4]; 17],
}

impl List<'_> {
    /// Writes the cell of each set bit. Bit 0 stands for `first`.
    ///
    /// Scattered marks would defeat a loop over each. So it skips to the next mark and takes eight bits from there. Every
    /// four bits store four cells, and the next four overwrite those that were not wanted. Only the end of the list, which
    /// has no room for that, is written a cell at a time.
    #[inline(always)]
    fn append(&mut self, mut first: Point, mut bits: u64) {
        while bits != 0 {
            let written = self.written as usize;
            let Some(mut room) = self.cells.part(written..written + 8) else {
                let each = set_bits(bits).map(|x| first.plus(Point::new(x as i32, 0)));
                self.written += self.cells.rest(written).write(each) as u32;
                return;
            };
            first.x += bits.trailing_zeros() as i32;
            bits >>= bits.trailing_zeros();
            let mut from = [first; 4];
            let mut kept = 0;
            for four in [bits & 15, bits >> 4 & 15] {
                let offsets = self.table[four as usize];
                let part = room.part(kept..kept + 4).expect("there is room");
                part.store::<4>(array::from_fn(|index| from[index].plus(offsets[index])));
                kept += four.count_ones() as usize;
                from = array::from_fn(|index| from[index].plus(self.table[16][index]));
            }
            self.written += kept as u32;
            first.x += 8;
            bits >>= 8;
        }
    }
}

/// The parts of a side that a span covers when it is cut at the ends or carried round the seam, in order. The first is
/// never empty.
#[inline(always)]
fn pieces(Range { start, end }: Range<i32>, side: i32, wraps: bool) -> [Range<i32>; 2] {
    match wraps {
        true if end - start >= side => [0..side, 0..0],
        true if start < 0 => [0..end, start + side..side],
        true if end > side => [0..end - side, start..side],
        _ => [start.max(0)..end.min(side), 0..0],
    }
}
