//! An allocator that keeps account of its blocks and fails on request.

use super::abi::gw_allocator;
use std::{
    alloc::{self, Layout},
    cell::{Cell, RefCell},
    collections::BTreeMap,
    ffi::c_void,
    panic, ptr,
};

#[derive(Default)]
pub struct Heap {
    blocks: RefCell<BTreeMap<usize, Layout>>,
    held: Cell<usize>,
    peak: Cell<usize>,
    requests: Cell<usize>,
    failing_request: Cell<Option<usize>>,
    failed: Cell<bool>,
    unwinds: bool,
}

impl Heap {
    /// One that fails by panicking, which is the only way to make a sound library panic.
    pub fn unwinding() -> Self {
        Self { unwinds: true, ..Self::default() }
    }

    /// The heap must stay where it is until everything made with this is destroyed.
    pub fn hooks(&self) -> gw_allocator {
        gw_allocator { allocate: Some(allocate), release: Some(release), user: ptr::from_ref(self).cast_mut().cast() }
    }

    pub fn held(&self) -> usize {
        self.held.get()
    }

    pub fn peak(&self) -> usize {
        self.peak.get()
    }

    pub fn requests(&self) -> usize {
        self.requests.get()
    }

    /// Refuses one request, after granting `successes`.
    pub fn fail_after(&self, successes: usize) {
        self.failing_request.set(Some(self.requests() + successes));
    }

    /// Whether a request was refused since this was last asked.
    pub fn take_failure(&self) -> bool {
        self.failed.take()
    }
}

/// Runs `attempt` to fail the first allocation, then the second, and so on until it returns false because there
/// was none left to fail. Returns how many were failed.
pub fn each_allocation(mut attempt: impl FnMut(usize) -> bool) -> usize {
    (0..).take_while(|&successes| attempt(successes)).count()
}

unsafe extern "C-unwind" fn allocate(user: *mut c_void, size: usize, align: usize) -> *mut c_void {
    // SAFETY: `hooks` made `user` from a heap that is still in place.
    let heap = unsafe { &*user.cast::<Heap>() };
    assert!(size > 0 && align <= 8, "asked for {size} bytes aligned to {align}");
    if heap.failing_request.get() == Some(heap.requests.replace(heap.requests() + 1)) {
        heap.failed.set(true);
        if heap.unwinds {
            // Unlike `panic!`, this prints nothing.
            panic::resume_unwind(Box::new("a forced panic"));
        }
        return ptr::null_mut();
    }
    let layout = Layout::from_size_align(size, align).unwrap();
    // SAFETY: the size is not 0.
    let block = unsafe { alloc::alloc(layout) };
    assert!(!block.is_null(), "no room for {size} bytes");
    // Fresh memory is often zero, which would hide a read of it.
    // SAFETY: the block is new and has this size.
    unsafe { block.write_bytes(0xA5, size) };
    heap.blocks.borrow_mut().insert(block.addr(), layout);
    heap.held.set(heap.held() + size);
    heap.peak.set(heap.peak().max(heap.held()));
    block.cast()
}

unsafe extern "C-unwind" fn release(user: *mut c_void, block: *mut c_void, size: usize, align: usize) {
    // SAFETY: `hooks` made `user` from a heap that is still in place.
    let heap = unsafe { &*user.cast::<Heap>() };
    let layout = heap.blocks.borrow_mut().remove(&block.addr()).expect("the block came from this allocator");
    assert_eq!((size, align), (layout.size(), layout.align()));
    heap.held.set(heap.held() - size);
    // SAFETY: the block was on record with this layout, and no longer is.
    unsafe { alloc::dealloc(block.cast(), layout) };
}
