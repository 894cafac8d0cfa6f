//! Plays a sequence of calls on one grid, one searcher and one index, and checks every answer against the oracle.

mod areas;
mod edits;
mod index;
mod paths;
mod refusals;
mod slices;
mod verdict;

use crate::{
    abi::*,
    heap::Heap,
    input::Input,
    map::{Map, Rules},
    oracle::Model,
};
use slices::Held;
use std::{ptr, rc::Rc};

/// Bounds the calls in one run, so that large maps get few.
const CELLS_PER_RUN: usize = 24_000;
const CELLS_PER_CALL: usize = 400;

struct World<'a> {
    input: Input<'a>,
    /// Serves all three objects.
    heap: &'a Heap,
    map: Map,
    profiles: Vec<Profile>,
    grid: *mut gw_grid,
    searcher: *mut gw_searcher,
    held: Held,
    /// Set where the header leaves open whether the searcher still has what it held.
    may_have_forgotten: bool,
    index: Option<(*mut gw_index, Rc<Model>)>,
}

struct Profile {
    rules: Rules,
    /// Made on first use after an edit.
    model: Option<Rc<Model>>,
}

pub fn run(bytes: &[u8]) {
    let heap = Heap::default();
    let mut world = World {
        input: Input(bytes),
        heap: &heap,
        map: Map { width: 0, height: 0, cells: Vec::new() },
        profiles: Vec::new(),
        grid: ptr::null_mut(),
        searcher: ptr::null_mut(),
        held: Held::Nothing,
        may_have_forgotten: false,
        index: None,
    };
    world.replace_searcher();
    world.replace_map();
    let mut spent = 0;
    while !world.input.is_empty() && spent < CELLS_PER_RUN {
        world.call();
        world.check_bytes();
        spent += CELLS_PER_CALL + world.map.cells.len() / 4;
    }
    world.replace_index(None);
    unsafe {
        gw_grid_destroy(world.grid);
        gw_searcher_destroy(world.searcher);
    }
    assert_eq!(heap.held(), 0, "leaked");
}

impl World<'_> {
    fn call(&mut self) {
        match self.input.below(32) {
            0..6 => self.search(),
            6..8 => self.find_path(),
            8 => self.batch_on_grid(),
            9..11 => self.begin(),
            11..14 => self.advance(),
            14 => self.fetch_path(),
            15 => self.flow_field(),
            16 => self.movement_range(),
            17 => self.connected_and_in_sight(),
            18..21 => self.write(),
            21 => self.undo_writes(),
            22 => self.add_profile(),
            23 => self.build_index(),
            24..26 => self.search_index(),
            26 => self.batch_on_index(),
            27..29 => self.heap.fail_after(self.input.below(48)),
            29 => self.refuse(),
            30 => self.reserve(),
            _ => self.input.pick(&[Self::replace_searcher, Self::rebuild_grid, Self::replace_map, Self::reload])(self),
        }
    }

    /// Whether the call ran out of memory, which it may report only if it did.
    fn ran_out(&self, status: gw_status) -> bool {
        assert!(status != GW_ERROR_OUT_OF_MEMORY || self.heap.take_failure(), "no allocation failed");
        status == GW_ERROR_OUT_OF_MEMORY
    }

    /// For a call that can only succeed or run out of memory.
    fn succeeded(&self, status: gw_status) -> bool {
        assert!(status == GW_OK || self.ran_out(status), "status {status}");
        status == GW_OK
    }

    fn check_bytes(&self) {
        let index = self.index.as_ref().map_or(ptr::null_mut(), |(index, _)| *index);
        let reported = unsafe { gw_grid_bytes(self.grid) + gw_searcher_bytes(self.searcher) + gw_index_bytes(index) };
        assert_eq!(reported, self.heap.held() as u64);
    }

    fn draw_profile(&mut self) -> (u32, Rc<Model>) {
        let number = self.input.below(self.profiles.len()) as u32;
        (number, self.model(number))
    }

    fn model(&mut self, profile: u32) -> Rc<Model> {
        let Profile { rules, model } = &mut self.profiles[profile as usize];
        model.get_or_insert_with(|| Rc::new(verdict::model(&self.map, rules))).clone()
    }

    fn replace_searcher(&mut self) {
        let mut searcher = ptr::null_mut();
        if self.succeeded(unsafe { gw_searcher_create(&self.heap.hooks(), &mut searcher) }) {
            unsafe { gw_searcher_destroy(self.searcher) };
            self.searcher = searcher;
            self.hold(Held::Nothing);
        } else {
            assert!(searcher.is_null());
        }
    }

    fn reserve(&mut self) {
        let status = unsafe { gw_searcher_reserve(self.searcher, self.grid) };
        self.succeeded(status);
        self.abandon(status);
    }
}
