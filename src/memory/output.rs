//! An array that answers are written to, and that may start out uninitialised.

use std::{mem::MaybeUninit, ops::Range, ptr};

/// A C caller's array may hold no values yet, so a `&mut [T]` to it would be unsound, and filling it first would take a
/// pass of its own. This can only be written, so the same code serves such an array and a Rust caller's slice.
///
/// No method stores an uninitialised value or hands out a slot, on which [`Self::of`] rests.
pub(crate) struct Output<'a, T>(&'a mut [MaybeUninit<T>]);

impl<T> Default for Output<'_, T> {
    fn default() -> Self {
        Self(&mut [])
    }
}

impl<'a, T: Copy> Output<'a, T> {
    pub fn uninitialised(slots: &'a mut [MaybeUninit<T>]) -> Self {
        Self(slots)
    }

    #[inline(always)]
    pub fn of(values: &'a mut [T]) -> Self {
        // SAFETY: the two types have one layout, and only values are ever stored, so the slice stays initialised.
        Self(unsafe { &mut *(ptr::from_mut(values) as *mut [MaybeUninit<T>]) })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The first `count` slots, or all there are.
    #[inline(always)]
    pub fn first(self, count: usize) -> Self {
        let count = count.min(self.len());
        Self(&mut self.0[..count])
    }

    /// Those slots, if they are all there.
    #[inline(always)]
    pub fn part(&mut self, range: Range<usize>) -> Option<Output<'_, T>> {
        self.0.get_mut(range).map(Output)
    }

    /// The slots from `start` on, which may be none.
    #[inline(always)]
    pub fn rest(&mut self, start: usize) -> Output<'_, T> {
        Output(self.0.get_mut(start..).unwrap_or_default())
    }

    /// Writes as many values as fit, and returns how many that was.
    #[inline(always)]
    pub fn write(&mut self, values: impl IntoIterator<Item = T>) -> usize {
        self.0.iter_mut().zip(values).fold(0, |written, (slot, value)| {
            slot.write(value);
            written + 1
        })
    }

    /// Writes every slot with one copy. There must be exactly `N`.
    #[inline(always)]
    pub fn store<const N: usize>(self, values: [T; N]) {
        self.0.copy_from_slice(&values.map(MaybeUninit::new));
    }

    /// Gives every slot the value, after which they can be read too.
    #[inline(always)]
    pub fn fill(self, value: T) -> &'a mut [T] {
        self.0.fill(MaybeUninit::new(value));
        // SAFETY: the two types have one layout, and every slot has just been given a value.
        unsafe { &mut *(ptr::from_mut(self.0) as *mut [T]) }
    }
}
