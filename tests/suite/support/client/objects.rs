//! Grids, searchers and indexes that are destroyed when dropped, and cannot outlive their heap.

use super::super::{abi::*, heap::Heap};
use std::{ffi::c_void, marker::PhantomData, ptr};

pub struct Handle<'heap, T> {
    raw: *mut T,
    bytes: unsafe extern "C" fn(*const T) -> u64,
    destroy: unsafe extern "C" fn(*mut T),
    heap: PhantomData<&'heap Heap>,
}

pub type CGrid<'heap> = Handle<'heap, gw_grid>;
pub type CSearcher<'heap> = Handle<'heap, gw_searcher>;
pub type CIndex<'heap> = Handle<'heap, gw_index>;

impl<T> Handle<'_, T> {
    pub fn made_by(
        bytes: unsafe extern "C" fn(*const T) -> u64,
        destroy: unsafe extern "C" fn(*mut T),
        make: impl FnOnce(*mut *mut T) -> gw_status,
    ) -> Result<Self, gw_status> {
        let mut raw = ptr::dangling_mut();
        let status = make(&mut raw);
        assert_eq!(raw.is_null(), status != GW_OK, "status {status}");
        if status == GW_OK { Ok(Self { raw, bytes, destroy, heap: PhantomData }) } else { Err(status) }
    }

    pub fn raw(&self) -> *mut T {
        self.raw
    }

    pub fn bytes(&self) -> usize {
        // SAFETY: the object is alive.
        unsafe { (self.bytes)(self.raw) as usize }
    }
}

impl<T> Drop for Handle<'_, T> {
    fn drop(&mut self) {
        // SAFETY: the object is ours, and its heap outlives it.
        unsafe { (self.destroy)(self.raw) };
    }
}

impl<'heap> CSearcher<'heap> {
    pub fn create(heap: &'heap Heap) -> Result<Self, gw_status> {
        // SAFETY: both pointers come from references.
        Self::made_by(gw_searcher_bytes, gw_searcher_destroy, |out| unsafe { gw_searcher_create(&heap.hooks(), out) })
    }

    pub fn reserve(&mut self, grid: &CGrid) -> gw_status {
        // SAFETY: both objects are alive.
        unsafe { gw_searcher_reserve(self.raw, grid.raw) }
    }
}

impl<'heap> CIndex<'heap> {
    pub fn build(heap: &'heap Heap, grid: &CGrid) -> Result<Self, gw_status> {
        Self::build_with_progress(heap, grid, |_| 0)
    }

    pub fn build_with_progress(
        heap: &'heap Heap,
        grid: &CGrid,
        progress: impl FnMut(f64) -> i32,
    ) -> Result<Self, gw_status> {
        Self::build_with(heap, grid, 0, GW_EFFORT_FULL, progress)
    }

    pub fn build_with<F: FnMut(f64) -> i32>(
        heap: &'heap Heap,
        grid: &CGrid,
        profile: u32,
        effort: u32,
        mut progress: F,
    ) -> Result<Self, gw_status> {
        unsafe extern "C" fn report<F: FnMut(f64) -> i32>(user: *mut c_void, fraction: f64) -> i32 {
            // SAFETY: `user` is the closure, which outlives the build.
            unsafe { (*user.cast::<F>())(fraction) }
        }
        let (size, hooks, user) = (size_of::<gw_index_options>() as u32, heap.hooks(), (&raw mut progress).cast());
        let options = gw_index_options {
            size,
            profile,
            allocator: &hooks,
            progress: Some(report::<F>),
            user,
            effort,
            reserved: 0,
        };
        // SAFETY: the grid is alive, and so is all that the options point to.
        Self::made_by(gw_index_bytes, gw_index_destroy, |index| unsafe { gw_index_build(grid.raw, &options, index) })
    }

    pub fn load(heap: &'heap Heap, bytes: &[u8]) -> Result<Self, gw_status> {
        // SAFETY: the length is the slice's, and the other pointers come from references.
        Self::made_by(gw_index_bytes, gw_index_destroy, |index| unsafe {
            gw_index_load(bytes.as_ptr(), bytes.len() as u64, &heap.hooks(), index)
        })
    }

    pub fn size(&self) -> (i32, i32) {
        let mut size = (-7, -7);
        // SAFETY: the index is alive, and the other pointers come from references.
        assert_eq!(unsafe { gw_index_size(self.raw, &mut size.0, &mut size.1) }, GW_OK);
        size
    }

    pub fn contents(&self) -> u32 {
        // SAFETY: the index is alive.
        unsafe { gw_index_contents(self.raw) }
    }

    /// The status and the whole length.
    pub fn save_to(&self, bytes: &mut [u8]) -> (gw_status, usize) {
        let mut length = 0;
        // SAFETY: the index is alive, and the capacity is the slice's.
        let status = unsafe { gw_index_save(self.raw, bytes.as_mut_ptr(), bytes.len() as u64, &mut length) };
        (status, length as usize)
    }

    pub fn save(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.save_to(&mut []).1];
        assert_eq!(self.save_to(&mut bytes), (GW_OK, bytes.len()));
        bytes
    }
}
