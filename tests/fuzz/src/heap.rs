//! An allocator that keeps account of its blocks and fails on request.

use crate::abi::gw_allocator;
use std::{
    alloc::{self, Layout},
    cell::{Cell, RefCell},
    collections::BTreeMap,
    ffi::c_void,
    ptr,
};

#[derive(Default)]
pub struct Heap {
    blocks: RefCell<BTreeMap<usize, Layout>>,
    held: Cell<usize>,
    peak: Cell<usize>,
    requests: Cell<usize>,
    failing_request: Cell<Option<usize>>,
    failed: Cell<bool>,
}

impl Heap {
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

unsafe extern "C" fn allocate(user: *mut c_void, size: usize, align: usize) -> *mut c_void {
    let heap = unsafe { &*user.cast::<Heap>() };
    assert!(size > 0 && align <= 8, "asked for {size} bytes aligned to {align}");
    if heap.failing_request.get() == Some(heap.requests.replace(heap.requests() + 1)) {
        heap.failed.set(true);
        return ptr::null_mut();
    }
    let layout = Layout::from_size_align(size, align).unwrap();
    let block = unsafe { alloc::alloc(layout) };
    assert!(!block.is_null(), "no room for {size} bytes");
    // Fresh memory is often zero, which would hide a read of it.
    unsafe { block.write_bytes(0xA5, size) };
    heap.blocks.borrow_mut().insert(block.addr(), layout);
    heap.held.set(heap.held() + size);
    heap.peak.set(heap.peak().max(heap.held()));
    block.cast()
}

unsafe extern "C" fn release(user: *mut c_void, block: *mut c_void, size: usize, align: usize) {
    let heap = unsafe { &*user.cast::<Heap>() };
    let layout = heap.blocks.borrow_mut().remove(&block.addr()).expect("the block came from this allocator");
    assert_eq!((size, align), (layout.size(), layout.align()));
    heap.held.set(heap.held() - size);
    unsafe { alloc::dealloc(block.cast(), layout) };
}
