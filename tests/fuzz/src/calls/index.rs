//! Building, reloading and querying the index.

use super::{
    World,
    verdict::{Query, Source},
};
use crate::{abi::*, load::save, oracle::Model};
use std::{ffi::c_void, mem, ptr, rc::Rc};

struct Progress {
    fractions: Vec<f64>,
    cancel_at: usize,
}

unsafe extern "C" fn report(user: *mut c_void, fraction: f64) -> i32 {
    let progress = unsafe { &mut *user.cast::<Progress>() };
    progress.fractions.push(fraction);
    (progress.fractions.len() == progress.cancel_at).into()
}

impl World<'_> {
    pub(super) fn replace_index(&mut self, index: Option<(*mut gw_index, Rc<Model>)>) {
        if let Some((old, _)) = mem::replace(&mut self.index, index) {
            unsafe { gw_index_destroy(old) };
        }
    }

    pub(super) fn build_index(&mut self) {
        let (profile, model) = self.draw_profile();
        let mut progress = Progress { fractions: Vec::new(), cancel_at: self.input.pick(&[0, 0, 0, 0, 0, 1, 2, 3]) };
        let (hooks, mut index) = (self.heap.hooks(), ptr::null_mut());
        let options = gw_index_options {
            size: size_of::<gw_index_options>() as u32,
            profile,
            allocator: &hooks,
            progress: Some(report),
            user: (&raw mut progress).cast(),
        };
        let status = unsafe { gw_index_build(self.grid, &options, &mut index) };
        let Progress { fractions, cancel_at } = progress;
        assert!(fractions.is_sorted() && fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction)));
        assert_eq!(index.is_null(), status != GW_OK);

        let rules = &self.profiles[profile as usize].rules;
        let mut floor: Vec<_> = model.cells().map(|cell| model.entry(cell)).filter(|&cost| cost != 0).collect();
        floor.dedup();
        if rules.moves > GW_MOVES_8 || floor.len() > 1 {
            assert_eq!(status, GW_ERROR_UNSUPPORTED_RULES);
        } else if status == GW_ERROR_UNSUPPORTED_RULES {
            // Floor of another cost counts even where a large unit cannot enter it at that cost.
            assert!(rules.agent_size > 1 && rules.costs.is_some(), "even floor was refused");
        } else if (1..=fractions.len()).contains(&cancel_at) {
            assert_eq!((status, fractions.len()), (GW_ERROR_CANCELLED, cancel_at));
        } else if self.succeeded(status) {
            assert_eq!(fractions.last(), Some(&1.0));
            self.replace_index(Some((index, model)));
            self.search_index();
        }
    }

    /// Swaps the index for one loaded from its own bytes.
    pub(super) fn reload(&mut self) {
        let Some((index, model)) = self.index.clone() else { return };
        let (bytes, mut loaded) = (save(index), ptr::null_mut());
        let (mut part, mut length) = (vec![0; self.input.below(bytes.len())], 0);
        let status = unsafe { gw_index_save(index, part.as_mut_ptr(), part.len() as u64, &mut length) };
        assert!(status == GW_BUFFER_TOO_SMALL && length == bytes.len() as u64 && bytes.starts_with(&part));
        let status = unsafe { gw_index_load(part.as_ptr(), part.len() as u64, ptr::null(), &mut loaded) };
        assert_eq!(status, GW_ERROR_INDEX_TRUNCATED);

        if self.succeeded(unsafe { gw_index_load(bytes.as_ptr(), length, &self.heap.hooks(), &mut loaded) }) {
            assert_eq!(save(loaded), bytes);
            let query = Query::draw(&mut self.input, Source::Index(loaded), 0, &model);
            assert_eq!(query.ask_afresh(), Query { source: Source::Index(index), ..query.clone() }.ask_afresh());
            self.replace_index(Some((loaded, model)));
        }
    }

    pub(super) fn search_index(&mut self) {
        if let Some((index, model)) = self.index.clone() {
            self.search_in(Source::Index(index), 0, &model);
        }
    }

    pub(super) fn batch_on_index(&mut self) {
        if let Some((index, model)) = self.index.clone() {
            self.batch(Source::Index(index), 0, &model);
        }
    }
}
