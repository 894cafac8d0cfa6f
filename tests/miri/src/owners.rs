//! The unsafe blocks that own memory, and those that let it cross threads.

use crate::{abi::*, memory::allocator, scene::*};
use std::{cell::Cell, ptr::null};

/// A reservation that fails gives back the blocks that it has gathered, and one that succeeds hands them out.
pub fn reserving() {
    let grants = Cell::new(u32::MAX);
    // SAFETY: the count outlives the scene.
    let scene = unsafe { Scene::new(&pillars(5, 3, 2), 5, null(), &allocator(&grants)) };
    assert_eq!(scene.search(scene.goal), (GW_OK, 6.0));
    for (granted, expected) in [(0, GW_ERROR_OUT_OF_MEMORY), (3, GW_ERROR_OUT_OF_MEMORY), (u32::MAX, GW_OK)] {
        grants.set(granted);
        // SAFETY: both objects are alive.
        assert_eq!(unsafe { gw_searcher_reserve(scene.searcher, scene.grid) }, expected);
    }
    assert_eq!(scene.search(scene.goal), (GW_OK, 6.0));
}

/// Two threads search one grid, each with a searcher that a third made and destroys.
#[cfg(not(target_family = "wasm"))]
pub fn threads() {
    use gridwave::{Cells, Grid, Options, Point, Rules, Searcher};

    let grid = &Grid::new(&Cells::new(&pillars(5, 3, 2), 5, 3).unwrap(), &Rules::default()).unwrap();
    let mut searchers = [Searcher::new(), Searcher::new()];
    std::thread::scope(|scope| {
        for searcher in &mut searchers {
            scope.spawn(|| {
                let path = searcher.search(grid, &Options::default(), Point::new(0, 0), Point::new(4, 2));
                assert_eq!(path.unwrap().cost(), 6.0);
            });
        }
    });
}
