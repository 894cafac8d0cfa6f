//! Where memory comes from.

use crate::error::{Error, Result};
use std::{alloc::Layout, ffi::c_void, ptr::NonNull};

/// The C allocator.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod system {
    use std::alloc::Layout;

    /// # Safety
    /// The layout must not be empty, nor aligned to more than a scalar type.
    pub unsafe fn allocate(layout: Layout, zeroed: bool) -> *mut u8 {
        // SAFETY: both take any size. calloc leaves large blocks untouched, so pages that no search reaches are free.
        unsafe { if zeroed { libc::calloc(1, layout.size()) } else { libc::malloc(layout.size()) } }.cast()
    }

    /// # Safety
    /// The block must come from `allocate`, and not be used again.
    pub unsafe fn release(block: *mut u8, _: Layout) {
        // SAFETY: the caller vouches that `allocate` made the block.
        unsafe { libc::free(block.cast()) }
    }
}

/// Bare WebAssembly has no C library, so Rust's allocator stands in.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod system {
    pub use std::alloc::dealloc as release;
    use std::alloc::{Layout, alloc, alloc_zeroed};

    /// # Safety
    /// The layout must not be empty, nor aligned to more than a scalar type.
    pub unsafe fn allocate(layout: Layout, zeroed: bool) -> *mut u8 {
        // SAFETY: the caller vouches that the layout is not empty.
        unsafe { if zeroed { alloc_zeroed(layout) } else { alloc(layout) } }
    }
}

/// A caller's allocation functions.
#[derive(Clone, Copy)]
pub(crate) struct Hooks {
    pub allocate: unsafe extern "C-unwind" fn(*mut c_void, usize, usize) -> *mut c_void,
    pub release: unsafe extern "C-unwind" fn(*mut c_void, *mut c_void, usize, usize),
    pub user: *mut c_void,
}

/// The caller's hooks, or by default the C allocator.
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
    #[inline(never)] // A copy for each type of buffer would only make the library larger.
    pub fn allocate(self, layout: Layout, zeroed: bool) -> Result<NonNull<u8>> {
        assert!(layout.size() > 0 && layout.align() <= align_of::<u64>());
        // SAFETY: the layout was just checked, and `with_hooks` vouches for the hooks.
        let block = unsafe {
            match self.0 {
                Some(hooks) => (hooks.allocate)(hooks.user, layout.size(), layout.align()).cast(),
                None => system::allocate(layout, zeroed),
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
    #[inline(never)] // As for `allocate`.
    pub unsafe fn release(self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the block goes back to where it came from, as the caller guarantees.
        unsafe {
            match self.0 {
                Some(hooks) => (hooks.release)(hooks.user, block.as_ptr().cast(), layout.size(), layout.align()),
                None => system::release(block.as_ptr(), layout),
            }
        }
    }
}
