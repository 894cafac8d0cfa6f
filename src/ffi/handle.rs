//! Puts objects in their own allocator's memory, and takes them out again.

use super::status::{GW_OK, Refusal, guard, gw_status};
use crate::memory::Allocator;
use std::{alloc::Layout, ptr::NonNull};

/// Moves `object` to a new block and stores that in `handle`.
pub(super) fn publish<T>(object: T, allocator: Allocator, handle: &mut *mut T) -> Result<gw_status, Refusal> {
    let block = allocator.allocate(Layout::new::<T>(), false)?.cast::<T>();
    // SAFETY: the block is new and laid out for a `T`.
    unsafe { block.write(object) };
    *handle = block.as_ptr();
    Ok(GW_OK)
}

/// # Safety
/// `handle` must be NULL or come from [`publish`] with the allocator that `allocator_of` gives, and not be used again.
pub(super) unsafe fn destroy<T>(handle: *mut T, allocator_of: impl FnOnce(&T) -> Allocator) {
    let Some(block) = NonNull::new(handle) else { return };
    // SAFETY: the block holds a live `T` and goes back where it came from, as the caller guarantees.
    guard(|| unsafe {
        let allocator = allocator_of(block.as_ref());
        block.drop_in_place();
        allocator.release(block.cast(), Layout::new::<T>());
        Ok(GW_OK)
    });
}
