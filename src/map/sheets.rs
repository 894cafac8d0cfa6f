//! A pool of [`Sheet`]s, each aligned so that a line of it is one line of the cache.

use super::StepCosts;
use crate::{
    error::Result,
    memory::{Allocator, Buffer, Reservation, holds},
    simd::Sheet,
};

/// Sheets come this many at a time and never move, so that memory follows the search closely even while it grows.
const CHUNK: usize = 16;
const CHUNK_WORDS: usize = CHUNK * size_of::<Sheet>() / size_of::<u32>();
/// An allocator aligns to less than a line of the cache, so a chunk has spare words to start after.
const SPARE_WORDS: usize = 15;

pub(crate) struct Sheets {
    chunks: Buffer<Buffer<u32>>,
    len: usize,
}

holds!(Sheets { chunks } besides { len });

#[inline(always)]
fn skipped(words: &[u32]) -> usize {
    words.as_ptr().addr().wrapping_neg() % 64 / size_of::<u32>()
}

impl Sheets {
    pub fn new(allocator: Allocator) -> Self {
        Self { chunks: Buffer::new(allocator), len: 0 }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, sheets: usize) -> Result<()> {
        reservation.room(&mut self.chunks, sheets.div_ceil(CHUNK))?;
        for _ in self.chunks.len()..sheets.div_ceil(CHUNK) {
            if let Some(chunk) = reservation.zeroed(CHUNK_WORDS + SPARE_WORDS)? {
                self.chunks.push(chunk)?;
            }
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes sure that there is room for this many sheets in all.
    #[inline(always)]
    pub fn make_room(&mut self, total: usize) -> Result<()> {
        if total <= self.chunks.len() * CHUNK { Ok(()) } else { self.grow(total) }
    }

    #[cold]
    fn grow(&mut self, total: usize) -> Result<()> {
        while self.chunks.len() * CHUNK < total {
            self.chunks.push(Buffer::zeroed(self.chunks.allocator(), CHUNK_WORDS + SPARE_WORDS)?)?;
        }
        Ok(())
    }

    /// The number of a new sheet, which holds whatever an earlier search left there.
    #[inline(always)]
    pub fn add(&mut self) -> u32 {
        self.len += 1;
        self.len as u32 - 1
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> &Sheet {
        let words = &*self.chunks[number as usize / CHUNK];
        &words[skipped(words)..][..CHUNK_WORDS].as_chunks().0.as_chunks().0[number as usize % CHUNK]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, number: u32) -> &mut Sheet {
        &mut self.chunk_mut(number as usize / CHUNK)[number as usize % CHUNK]
    }

    #[inline(always)]
    fn chunk_mut(&mut self, chunk: usize) -> &mut [Sheet; CHUNK] {
        let words = &mut *self.chunks[chunk];
        let skipped = skipped(words);
        words[skipped..].as_chunks_mut().0.as_chunks_mut().0.first_chunk_mut().expect("the spare words are extra")
    }
}

/// Room for the table of one patch's steps, by rows and by columns.
pub(crate) struct StepTables(Sheets);

holds!(StepTables { 0 });

impl StepTables {
    pub fn new(allocator: Allocator) -> Self {
        Self(Sheets::new(allocator))
    }

    pub fn reserve(&mut self, reservation: &mut Reservation) -> Result<()> {
        self.0.reserve(reservation, CHUNK)
    }

    #[inline(always)]
    pub fn make_room(&mut self) -> Result<()> {
        self.0.make_room(CHUNK)
    }

    #[inline(always)]
    pub fn both(&mut self) -> &mut [StepCosts; 2] {
        self.0.chunk_mut(0).as_chunks_mut().0.first_chunk_mut().expect("a chunk holds two tables")
    }
}
