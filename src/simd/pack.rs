//! Packs rows of bytes into bits, by whether each byte is in a set.
//!
//! A shuffle instruction looks up 16 or more bytes at once in a table of 16. So the set's 256 bits are kept as two such
//! tables. One shuffle of each, by a cell's low four bits, fetches the byte that holds its bit, and a third, by its
//! high four bits, makes the mask that picks the bit out. Each backend does that for 64 cells; the rest is here.

/// A set of byte values, laid out for lookup by byte shuffle: a byte's bit is bit `byte >> 4 & 7` of
/// `halves[byte >> 7][byte & 15]`.
#[derive(Clone, Copy)]
pub(crate) struct ByteSet {
    pub(super) halves: [[u8; 16]; 2],
}

impl ByteSet {
    /// The bytes whose entry in `table` is not 0.
    pub fn nonzero_in(table: &[u16; 256]) -> Self {
        let mut halves = [[0; 16]; 2];
        for (high, entries) in table.as_chunks::<16>().0.iter().enumerate() {
            for (bits, &entry) in halves[high >> 3].iter_mut().zip(entries) {
                *bits |= u8::from(entry != 0) << (high & 7);
            }
        }
        Self { halves }
    }

    /// A bit for each of the cells that is in the set.
    pub(super) fn classify(&self, cells: &[u8; 64]) -> u64 {
        cells.iter().rev().fold(0, |word, &byte| {
            word << 1 | u64::from(self.halves[usize::from(byte >> 7)][usize::from(byte & 15)] >> (byte >> 4 & 7) & 1)
        })
    }
}

/// Rows of cells, each with the words to pack it into.
pub(crate) trait Rows<'a>: Iterator<Item = (&'a [u8], &'a mut [[u8; 8]])> {}
impl<'a, T: Iterator<Item = (&'a [u8], &'a mut [[u8; 8]])>> Rows<'a> for T {}

#[inline(always)]
pub(super) fn pack_with<'a>(rows: impl Rows<'a>, classify: impl Fn(&[u8; 64]) -> u64) {
    for (cells, words) in rows {
        let (chunks, tail) = cells.as_chunks::<64>();
        for (chunk, word) in chunks.iter().zip(&mut *words) {
            *word = classify(chunk).to_le_bytes();
        }
        if !tail.is_empty() {
            // Nothing past the row may be read, so the last load overlaps the one before or takes a copy.
            let mut copy = [0; 64];
            let chunk = cells.last_chunk().unwrap_or_else(|| {
                copy[64 - tail.len()..].copy_from_slice(tail);
                &copy
            });
            words[chunks.len()] = (classify(chunk) >> (64 - tail.len())).to_le_bytes();
        }
    }
}
