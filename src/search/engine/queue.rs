//! The open list of the searches that go a point at a time: a ring of buckets, with a heap behind it.
//!
//! A bucket holds a small range of keys, as a stack. So points come out only nearly in order, and one can be expanded
//! again when a slightly cheaper way to it turns up. That is seldom, and far quicker than keeping exact order. If it
//! happens to one point [too often](Expansions), the search has the rest of that bucket [sorted](Queue::sort_bucket).
//! From then on its keys come out of the heap, in exact order, and so each point at its final cost. No key is ever
//! below that of the point being expanded, so no point is expanded more than four times.
//!
//! The heap also takes the keys that are beyond the ring, as after a link or a dear step.
//!
//! Two sets of bits find the next bucket that has entries, however far round the ring it is:
//!
//! ```text
//!     summary     a bit for each word of `occupied`
//!     occupied    a bit for each bucket
//!     heads       the newest entry of each bucket, which links to the one before it
//! ```

use crate::{
    cost::Cost,
    error::Result,
    geometry::{Point, set_bits},
    memory::{Allocator, Buffer, Reservation, heap, holds},
};

const BUCKETS: usize = 4096;
/// The ring spans at least this many steps over the ground.
const STEPS_IN_RING: Cost = 8;
/// How many entries are moved to the heap for a unit of fuel.
const SORTED_PER_FUEL: i64 = 4;
/// Entry 0 is never used, so that zeroed memory is a set of empty stacks.
const NONE: u32 = 0;

/// How often a point has been expanded, in two bits of a word that its search keeps for it.
pub(super) struct Expansions<const ONCE: u32, const TWICE: u32>;

impl<const ONCE: u32, const TWICE: u32> Expansions<ONCE, TWICE> {
    pub const BITS: u32 = ONCE | TWICE;

    /// The word after one more, and whether that one is too many.
    #[inline(always)]
    pub fn counted(word: u32) -> (u32, bool) {
        (word | ONCE | ((word & ONCE) * (TWICE / ONCE)), word & TWICE != 0)
    }
}

/// An entry of the ring. It is linked to the next in its bucket.
#[derive(Clone, Copy)]
struct Linked {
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
    entries: Buffer<Linked>,
    /// The head of a stack of entries that have been popped, to be used again.
    free: u32,
    len: usize,
    /// A bucket spans `1 << shift` of key.
    shift: u32,
    /// The bucket at which the ring starts. No entry of the ring is in a lower one.
    current: u64,
    /// The bucket that has been sorted, if any.
    sorted: u64,
    /// Each key with its inverted value and its packed point. Of equal keys, the highest value comes first.
    heap: Buffer<(Cost, u64, u32)>,
}

holds!(Queue { heads, entries, heap } besides { occupied, summary, free, len, shift, current, sorted });

impl Queue {
    pub fn new(allocator: Allocator) -> Self {
        let heads = Buffer::new(allocator);
        let entries = Buffer::new(allocator);
        Self {
            heads,
            occupied: [0; BUCKETS / 64],
            summary: 0,
            entries,
            free: NONE,
            len: 0,
            shift: 0,
            current: 0,
            sorted: 0,
            heap: Buffer::new(allocator),
        }
    }

    /// Empties the queue, for keys from about `lowest` on. A bucket spans about `width` of key, or more if the ring
    /// would then be too short for ground where a step costs `step`.
    pub fn reset(&mut self, lowest: Cost, width: Cost, step: Cost) -> Result<()> {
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
        self.heap.clear();
        self.shift = width.max(2 * STEPS_IN_RING * step / BUCKETS as Cost).max(1).ilog2();
        self.current = lowest >> self.shift;
        self.sorted = u64::MAX;
        self.entries.push(Linked { value: 0, point: 0, next: NONE })
    }

    pub fn reserve_total(&mut self, reservation: &mut Reservation, entries: usize) -> Result<()> {
        reservation.zeroes(&mut self.heads, 1)?;
        reservation.room(&mut self.heap, entries)?;
        reservation.room(&mut self.entries, entries + 1)
    }

    /// Makes sure that the next `more` pushes cannot fail.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        self.heap.reserve(more)?;
        self.entries.reserve(more)
    }

    /// `value` should rise with the cost of getting to the point, so that ties go toward the goal.
    #[inline(always)]
    pub fn push(&mut self, key: Cost, point: Point, value: u64) -> Result<()> {
        let bucket = key >> self.shift;
        if (bucket.wrapping_sub(self.current) >= BUCKETS as u64) | (bucket == self.sorted) {
            return self.push_on_heap(key, point, value);
        }
        let bucket = bucket as usize % BUCKETS;
        let entry = Linked { value, point: point.packed(), next: self.heads[0][bucket] };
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

    #[cold]
    fn push_on_heap(&mut self, key: Cost, point: Point, value: u64) -> Result<()> {
        heap::push(&mut self.heap, (key, !value, point.packed()))
    }

    /// A point of the lowest bucket with its value, unless all of that bucket is above `highest`.
    #[inline(always)]
    pub fn pop(&mut self, highest: Cost) -> Option<(Point, u64)> {
        let bucket = self.lowest_in_ring();
        if self.heap.first().is_some_and(|&(key, ..)| key >> self.shift <= bucket) {
            return self.pop_from_heap(highest);
        } else if bucket > highest >> self.shift || self.len == 0 {
            return None;
        }
        self.current = bucket;
        Some(self.take())
    }

    #[cold]
    fn pop_from_heap(&mut self, highest: Cost) -> Option<(Point, u64)> {
        let &(key, inverted, point) =
            self.heap.first().filter(|&&(key, ..)| key >> self.shift <= highest >> self.shift)?;
        heap::pop(&mut self.heap);
        self.current = self.current.max(key >> self.shift);
        Some((Point::unpack(point), !inverted))
    }

    /// The first bucket that has entries, or the highest number if none has.
    #[inline(always)]
    fn lowest_in_ring(&mut self) -> u64 {
        if self.len == 0 {
            return u64::MAX;
        }
        // While the rest of a word is empty, go to the start of the next word that the summary names.
        let mut bucket = self.current;
        let mut ahead = self.occupied[bucket as usize / 64 % 64] >> (bucket % 64);
        while ahead == 0 {
            let word = (bucket / 64 % 64) as u32;
            self.summary &= !(u64::from(self.occupied[word as usize] == 0) << word);
            bucket = (bucket | 63) + 1 + 64 * u64::from(self.summary.rotate_right(word + 1).trailing_zeros());
            ahead = self.occupied[bucket as usize / 64 % 64];
        }
        bucket + u64::from(ahead.trailing_zeros())
    }

    /// The newest entry of the current bucket, which must have one.
    #[inline(always)]
    fn take(&mut self) -> (Point, u64) {
        let bucket = self.current as usize % BUCKETS;
        let index = self.heads[0][bucket];
        let entry = &mut self.entries[index as usize];
        let next = std::mem::replace(&mut entry.next, self.free);
        self.heads[0][bucket] = next;
        self.occupied[bucket / 64] ^= u64::from(next == NONE) << (bucket % 64);
        self.free = index;
        self.len -= 1;
        (Point::unpack(entry.point), entry.value)
    }

    /// Puts the current bucket in exact order from now on. `key_of` gives the key of an entry's point and value. After
    /// a failed allocation it can carry on.
    #[cold]
    pub fn sort_bucket(&mut self, key_of: &dyn Fn(Point, u64) -> Cost, fuel: &mut i64) -> Result<()> {
        self.sorted = self.current;
        let mut moved = 0;
        while self.heads[0][self.current as usize % BUCKETS] != NONE {
            self.heap.reserve(1)?;
            let (point, value) = self.take();
            self.push_on_heap(key_of(point, value), point, value)?;
            moved += 1;
        }
        *fuel -= moved / SORTED_PER_FUEL;
        Ok(())
    }
}
