//! A growable array that reports a failed allocation instead of aborting.

use super::Allocator;
use crate::error::{Error, Result};
use std::{
    alloc::Layout,
    ops::{Deref, DerefMut},
    ptr::{self, NonNull},
    slice,
};

/// # Safety
/// All-zero bytes must be a valid value of the type.
pub(crate) unsafe trait Zeroable: Copy {}
// SAFETY: zero is an integer.
unsafe impl Zeroable for u8 {}
// SAFETY: zero is an integer.
unsafe impl Zeroable for u16 {}
// SAFETY: zero is an integer.
unsafe impl Zeroable for u32 {}
// SAFETY: zero is an integer.
unsafe impl Zeroable for u64 {}
// SAFETY: all zero bits are the number 0.
unsafe impl Zeroable for f32 {}
// SAFETY: an array is nothing but its elements.
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

/// Like `Vec`, but there is no way to grow it that can abort. A failed call changes nothing.
///
/// Every method keeps two things true, on which the unsafe blocks rest: `start` is a block from `allocator` for
/// `capacity` elements, or dangles if that is 0; and its first `len` elements are initialised.
pub(crate) struct Buffer<T> {
    start: NonNull<T>,
    len: usize,
    capacity: usize,
    allocator: Allocator,
}

// SAFETY: a buffer owns its elements, as a `Vec` does.
unsafe impl<T: Send> Send for Buffer<T> {}
// SAFETY: a shared buffer gives out only shared references.
unsafe impl<T: Sync> Sync for Buffer<T> {}

impl<T> Buffer<T> {
    pub fn new(allocator: Allocator) -> Self {
        Self { start: NonNull::dangling(), len: 0, capacity: 0, allocator }
    }

    pub fn allocator(&self) -> Allocator {
        self.allocator
    }

    /// The size of the block that it holds.
    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<T>()
    }

    /// Where its first element is.
    pub(super) fn start(&self) -> NonNull<T> {
        self.start
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// An empty buffer that owns `block`.
    ///
    /// # Safety
    /// The block must come from `allocator`, laid out for `capacity` elements, and have no other owner.
    pub(super) unsafe fn adopt(allocator: Allocator, block: NonNull<u8>, capacity: usize) -> Self {
        Self { start: block.cast(), len: 0, capacity, allocator }
    }

    /// Moves the elements into the block of `roomier`, which must be empty, and frees the old block.
    pub(super) fn move_into(&mut self, mut roomier: Self) {
        assert!(roomier.len == 0 && roomier.capacity >= self.len);
        // SAFETY: the two buffers own distinct blocks, and the new one has room.
        unsafe { roomier.start.copy_from_nonoverlapping(self.start, self.len) };
        roomier.len = self.len;
        self.len = 0; // The elements have moved, so dropping the old buffer must only free its block.
        *self = roomier;
    }

    /// Makes room for `total` elements in all, and no more than that.
    pub fn reserve_total(&mut self, total: usize) -> Result<()> {
        if total > self.capacity { self.reallocate(total, false) } else { Ok(()) }
    }

    /// Makes room for `more` elements, doubling so that repeated calls stay cheap.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        if more <= self.capacity - self.len {
            return Ok(());
        }
        self.grow(more)
    }

    /// It is out of line so that each of the many pushes holds only a test and a call.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize) -> Result<()> {
        self.reallocate(self.len.saturating_add(more).max(self.capacity * 2).max(8), false)
    }

    /// Gives back the room beyond the length.
    pub fn shrink(&mut self) -> Result<()> {
        if self.len.max(1) < self.capacity { self.reallocate(self.len.max(1), false) } else { Ok(()) }
    }

    #[cold]
    fn reallocate(&mut self, capacity: usize, zeroed: bool) -> Result<()> {
        assert!(self.len <= capacity);
        let counts = [self.len, self.capacity, capacity];
        // SAFETY: the counts describe the buffer's block, which is replaced at once.
        self.start =
            unsafe { move_block(&self.allocator, self.start.cast(), Layout::new::<T>(), counts, zeroed) }?.cast();
        self.capacity = capacity;
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) -> Result<()> {
        self.reserve(1)?;
        // SAFETY: `reserve` made room at `len`.
        unsafe { self.start.add(self.len).write(value) };
        self.len += 1;
        Ok(())
    }

    /// Appends the values that `values` yields, up to the length that it reports.
    #[inline(always)]
    pub fn extend(&mut self, values: impl ExactSizeIterator<Item = T>) -> Result<()> {
        let count = values.len();
        self.reserve(count)?;
        let mut len = self.len;
        for (_, value) in (0..count).zip(values) {
            // SAFETY: `reserve` made room for `count` more, and the range stops the loop there.
            unsafe { self.start.add(len).write(value) };
            len += 1;
        }
        self.len = len;
        Ok(())
    }
}

/// Moves `len` elements to a new block for `new_capacity`, and frees the old. One copy serves every type of buffer.
///
/// # Safety
/// `old` must be a block from `allocator` for `old_capacity` elements, or dangle if that is 0, and must not be used
/// after a success. `len` must be within both capacities.
#[inline(never)]
unsafe fn move_block(
    allocator: &Allocator,
    old: NonNull<u8>,
    element: Layout,
    [len, old_capacity, new_capacity]: [usize; 3],
    zeroed: bool,
) -> Result<NonNull<u8>> {
    let layout = |count: usize| {
        Layout::from_size_align(element.size().saturating_mul(count), element.align()).map_err(|_| Error::OutOfMemory)
    };
    let old_layout = layout(old_capacity)?;
    let new = allocator.allocate(layout(new_capacity)?, zeroed)?;
    if old_capacity > 0 {
        // SAFETY: the blocks are distinct and both have room for `len`, and the old one was taken with this layout.
        unsafe {
            new.copy_from_nonoverlapping(old, len * element.size());
            allocator.release(old, old_layout);
        }
    }
    Ok(new)
}

impl<T: Copy> Buffer<T> {
    pub fn filled(allocator: Allocator, len: usize, value: T) -> Result<Self> {
        let mut buffer = Self::new(allocator);
        buffer.grow_to(len, value)?;
        Ok(buffer)
    }

    /// Appends copies of `value` until there are at least `len` elements.
    #[inline(never)]
    pub fn grow_to(&mut self, len: usize, value: T) -> Result<()> {
        self.reserve_total(len)?;
        self.extend((self.len..len).map(|_| value))
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.len -= 1;
        Some(last)
    }
}

impl<T: Zeroable> Buffer<T> {
    /// Appends zeroes, within the room that there is, until there are `len` elements.
    pub(super) fn pad_with_zeroes(&mut self, len: usize) {
        assert!(self.len <= len && len <= self.capacity);
        // SAFETY: the range is inside the block, and zeroes are valid elements.
        unsafe { self.start.add(self.len).write_bytes(0, len - self.len) };
        self.len = len;
    }

    #[inline(never)]
    pub fn zeroed(allocator: Allocator, len: usize) -> Result<Self> {
        let mut buffer = Self::new(allocator);
        if len > 0 {
            buffer.reallocate(len, true)?;
            buffer.len = len; // Zeroes are valid elements.
        }
        Ok(buffer)
    }

    /// Replaces the contents with `len` zeroes, in the same block if that has room.
    pub fn set_to_zeroes(&mut self, len: usize) -> Result<()> {
        if len > self.capacity {
            *self = Self::zeroed(self.allocator, len)?;
        } else {
            self.clear();
            self.pad_with_zeroes(len);
        }
        Ok(())
    }

    /// Replaces the contents with `len` zeroes if there are fewer than `len` elements.
    pub fn renew_if_shorter(&mut self, len: usize) -> Result<()> {
        if self.len < len {
            *self = Self::zeroed(self.allocator, len)?;
        }
        Ok(())
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` elements are initialised, and `start` is aligned even when dangling.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes the access exclusive.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

impl<T> Drop for Buffer<T> {
    #[inline(never)] // Every way out of a function, by error or by panic, would hold a copy.
    fn drop(&mut self) {
        if self.capacity == 0 {
            return;
        }
        // SAFETY: the elements are initialised and ours, and the block was taken with this layout.
        unsafe {
            ptr::drop_in_place::<[T]>(&mut **self);
            self.allocator.release(self.start.cast(), Layout::from_size_align_unchecked(self.bytes(), align_of::<T>()));
        }
    }
}
