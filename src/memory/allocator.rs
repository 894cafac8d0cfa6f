//! Where memory comes from.

use crate::error::{Error, Result};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    ffi::c_void,
    ptr::NonNull,
};

/// A caller's allocation functions.
#[derive(Clone, Copy)]
pub(crate) struct Hooks {
    pub allocate: unsafe extern "C-unwind" fn(*mut c_void, usize, usize) -> *mut c_void,
    pub release: unsafe extern "C-unwind" fn(*mut c_void, *mut c_void, usize, usize),
    pub user: *mut c_void,
}

/// The caller's hooks, or by default the system's allocator: `malloc` on Unix, and the process heap on Windows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Allocator(Option<Hooks>);

// SAFETY: `with_hooks` requires hooks that work from whichever thread has their object.
unsafe impl Send for Allocator {}
// SAFETY: an object allocates and releases only under exclusive access, so sharing it calls no hook.
unsafe impl Sync for Allocator {}

impl Allocator {
    /// # Safety
    /// The hooks must act as an allocator does, on any thread, for as long as a copy of the result is used.
    pub unsafe fn with_hooks(hooks: Hooks) -> Self {
        Self(Some(hooks))
    }

    /// A block for `layout`, which must not be empty.
    pub fn allocate(self, layout: Layout, zeroed: bool) -> Result<NonNull<u8>> {
        assert!(layout.size() > 0 && layout.align() <= align_of::<u64>());
        // SAFETY: the layout is not empty, and `with_hooks` vouches for the hooks.
        let block = unsafe {
            match self.0 {
                Some(hooks) => (hooks.allocate)(hooks.user, layout.size(), layout.align()).cast(),
                // This leaves large blocks untouched, so pages that no search reaches cost nothing.
                None if zeroed => System.alloc_zeroed(layout),
                None => System.alloc(layout),
            }
        };
        let block = NonNull::new(block).ok_or(Error::OutOfMemory)?;
        if zeroed && self.0.is_some() {
            // SAFETY: the block is new and has this size.
            unsafe { block.write_bytes(0, layout.size()) };
        }
        Ok(block)
    }

    /// # Safety
    /// `block` must come from `allocate` on this allocator with the same layout, and not be used again.
    pub unsafe fn release(self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the block goes back to where it came from, as the caller guarantees.
        unsafe {
            match self.0 {
                Some(hooks) => (hooks.release)(hooks.user, block.as_ptr().cast(), layout.size(), layout.align()),
                None => System.dealloc(block.as_ptr(), layout),
            }
        }
    }
}
