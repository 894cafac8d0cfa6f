//! Memory that nothing has written to, so that Miri sees any read of it.

use crate::abi::gw_allocator;
use std::{
    alloc::{Layout, alloc, dealloc},
    cell::Cell,
    ffi::c_void,
    mem::MaybeUninit,
    ptr,
};

/// An array for a call to fill, with no room to spare.
pub struct Output<T>(Box<[MaybeUninit<T>]>);

impl<T: Copy> Output<T> {
    pub fn new(capacity: i32) -> Self {
        Self(Box::new_uninit_slice(capacity as usize))
    }

    pub fn start(&mut self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }

    /// # Safety
    /// The entry must have been written.
    pub unsafe fn get(&self, at: i32) -> T {
        // SAFETY: the caller vouches for the entry.
        unsafe { self.0[at as usize].assume_init() }
    }
}

/// Grants this many more requests. The suite's heap will not do here, as it fills each block.
pub fn allocator(grants: &Cell<u32>) -> gw_allocator {
    gw_allocator { allocate: Some(allocate), release: Some(release), user: ptr::from_ref(grants).cast_mut().cast() }
}

unsafe extern "C-unwind" fn allocate(user: *mut c_void, size: usize, align: usize) -> *mut c_void {
    // SAFETY: `allocator` made `user` from a reference, which its callers keep alive.
    let grants = unsafe { &*user.cast::<Cell<u32>>() };
    let Some(left) = grants.get().checked_sub(1) else { return ptr::null_mut() };
    grants.set(left);
    // SAFETY: the header promises that the size is not 0.
    unsafe { alloc(Layout::from_size_align(size, align).unwrap()).cast() }
}

unsafe extern "C-unwind" fn release(_: *mut c_void, block: *mut c_void, size: usize, align: usize) {
    // SAFETY: the header promises the block's own size and alignment, which Miri checks.
    unsafe { dealloc(block.cast(), Layout::from_size_align(size, align).unwrap()) }
}
