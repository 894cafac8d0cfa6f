//! A priority queue for keys that only rise: a ring of buckets, each a stack.
//!
//! A key here is the number of a bucket, so callers shift their own keys down. Two levels of bits find the next bucket
//! that has entries, however far round the ring it is:
//!
//! ```text
//!     summary     a bit for each word of `occupied`
//!     occupied    a bit for each bucket
//!     heads       the newest entry of each bucket, which links to the one before it
//! ```

use crate::{
    error::Result,
    geometry::set_bits,
    memory::{Allocator, Buffer, Reservation},
};

pub(super) const BUCKETS: usize = 4096;
/// Entry 0 is never used, so that zeroed memory is a set of empty stacks.
const NONE: u32 = 0;

#[derive(Clone, Copy)]
struct Entry {
    value: u64,
    point: u32,
    next: u32,
}

pub(super) struct Queue {
    heads: Buffer<[u32; BUCKETS]>,
    /// A bit for each bucket that may have entries.
    occupied: [u64; BUCKETS / 64],
    /// A bit for each word of `occupied` that may have bits, so that dear steps skip their empty buckets at once.
    summary: u64,
    entries: Buffer<Entry>,
    /// The head of a stack of entries that have been popped, to be used again.
    free: u32,
    len: usize,
    /// The key at which the ring starts. No entry has a lower one.
    current: u64,
}

impl Queue {
    pub fn new(allocator: Allocator) -> Self {
        let heads = Buffer::new(allocator);
        let entries = Buffer::new(allocator);
        Self { heads, occupied: [0; BUCKETS / 64], summary: 0, entries, free: NONE, len: 0, current: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.heads.bytes() + self.entries.bytes()
    }

    /// Empties the queue, and starts its ring at `lowest`.
    pub fn reset(&mut self, lowest: u64) -> Result<()> {
        self.heads.renew_if_shorter(1)?;
        for word in set_bits(self.summary) {
            let heads = &mut self.heads[0][word * 64..][..64];
            if std::mem::take(&mut self.occupied[word]) != 0 {
                heads.fill(NONE);
            }
        }
        self.entries.clear();
        self.summary = 0;
        self.free = NONE;
        self.len = 0;
        self.current = lowest;
        self.entries.push(Entry { value: 0, point: 0, next: NONE })
    }

    pub fn reserve_total(&mut self, reservation: &mut Reservation, entries: usize) -> Result<()> {
        reservation.zeroes(&mut self.heads, 1)?;
        reservation.room(&mut self.entries, entries + 1)
    }

    /// The key of the first bucket of the ring.
    #[inline(always)]
    pub fn lowest(&self) -> u64 {
        self.current
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Makes sure that the next `more` pushes cannot fail.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.entries.reserve(more)
    }

    /// A key beyond the ring goes in its last bucket and so comes out early, which costs time but not accuracy.
    /// One before the ring goes in its first.
    #[inline(always)]
    pub fn push(&mut self, key: u64, point: u32, value: u64) -> Result<()> {
        let bucket = key.clamp(self.current, self.current + BUCKETS as u64 - 1) as usize % BUCKETS;
        let entry = Entry { value, point, next: self.heads[0][bucket] };
        let mut index = self.free;
        if index == NONE {
            index = self.entries.len() as u32;
            self.entries.push(entry)?;
        } else {
            self.free = std::mem::replace(&mut self.entries[index as usize], entry).next;
        }
        self.heads[0][bucket] = index;
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.summary |= 1 << (bucket / 64);
        self.len += 1;
        Ok(())
    }

    /// The newest packed point and value of the lowest bucket, unless its key is above `highest`.
    #[inline(always)]
    pub fn pop(&mut self, highest: u64) -> Option<(u32, u64)> {
        if self.len == 0 {
            return None;
        }
        // While the rest of the current word is empty, go to the start of the next word that the summary names.
        let mut ahead = self.occupied[self.current as usize / 64 % 64] >> (self.current % 64);
        while ahead == 0 {
            let word = (self.current / 64 % 64) as u32;
            self.summary &= !(u64::from(self.occupied[word as usize] == 0) << word);
            self.current =
                (self.current | 63) + 1 + 64 * u64::from(self.summary.rotate_right(word + 1).trailing_zeros());
            ahead = self.occupied[self.current as usize / 64 % 64];
        }
        self.current += u64::from(ahead.trailing_zeros());
        if self.current > highest {
            return None;
        }
        let bucket = self.current as usize % BUCKETS;
        let index = self.heads[0][bucket];
        let entry = &mut self.entries[index as usize];
        let next = std::mem::replace(&mut entry.next, self.free);
        self.heads[0][bucket] = next;
        self.occupied[bucket / 64] ^= u64::from(next == NONE) << (bucket % 64);
        self.free = index;
        self.len -= 1;
        Some((entry.point, entry.value))
    }
}
