//! Buffers for a JavaScript host, which has no `malloc` to call. C needs neither function, so the header has neither.

use crate::memory::Allocator;
use std::{alloc::Layout, ptr};

/// The bytes ahead of a buffer that hold its size, so that the host need not remember it. Also its alignment.
const PREFIX: usize = 8;

fn block_layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.checked_add(PREFIX)?, PREFIX).ok()
}

/// `size` zero bytes in the module's memory, aligned for any of the header's types; or NULL if memory runs out.
#[unsafe(no_mangle)]
pub extern "C" fn gw_buffer_create(size: usize) -> *mut u8 {
    let Some(Ok(block)) = block_layout(size).map(|layout| Allocator::default().allocate(layout, true)) else {
        return ptr::null_mut();
    };
    // SAFETY: the block is new, aligned for a `usize`, and at least as long as the prefix.
    unsafe {
        block.cast::<usize>().write(size);
        block.add(PREFIX).as_ptr()
    }
}

/// Frees a buffer from `gw_buffer_create`. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_buffer_destroy(buffer: *mut u8) {
    let Some(buffer) = ptr::NonNull::new(buffer) else { return };
    // SAFETY: the caller vouches that `gw_buffer_create` made the buffer, so its size lies in the prefix.
    unsafe {
        let block = buffer.sub(PREFIX);
        if let Some(layout) = block_layout(block.cast::<usize>().read()) {
            Allocator::default().release(block, layout);
        }
    }
}
