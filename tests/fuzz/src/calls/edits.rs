//! Making and changing the grid.

use super::{
    Held, Profile, World,
    verdict::{Query, Source},
};
use crate::{
    abi::*,
    map::{Map, Rules},
};
use std::{mem, ptr};

const MOST_PROFILES: usize = 4;

impl World<'_> {
    fn create(&mut self, map: &Map, rules: &Rules) -> Option<*mut gw_grid> {
        let ((cells, stride), raw, mut grid) = (map.strided(&mut self.input), rules.raw(), ptr::null_mut());
        let raw = if *rules == Rules::default() { ptr::null() } else { &raw };
        let hooks = self.heap.hooks();
        let status = unsafe { gw_grid_create(cells.as_ptr(), map.width, map.height, stride, raw, &hooks, &mut grid) };
        assert_eq!(grid.is_null(), status != GW_OK);
        self.succeeded(status).then_some(grid)
    }

    fn add_to(&self, grid: *mut gw_grid, rules: &Rules, expected: usize) -> bool {
        let mut number = 0;
        let added = self.succeeded(unsafe { gw_grid_add_profile(grid, &rules.raw(), &mut number) });
        assert_eq!(number, if added { expected as u32 } else { u32::MAX });
        added
    }

    pub(super) fn replace_map(&mut self) {
        let (map, rules) = (Map::draw(&mut self.input), Rules::draw(&mut self.input));
        if let Some(grid) = self.create(&map, &rules) {
            unsafe { gw_grid_destroy(self.grid) };
            (self.grid, self.map, self.profiles) = (grid, map, vec![Profile { rules, model: None }]);
        }
    }

    /// Swaps in a grid made straight from the cells, which must answer as the edited one does.
    pub(super) fn rebuild_grid(&mut self) {
        let Some(mut grid) = self.create(&self.map.clone(), &self.profiles[0].rules.clone()) else { return };
        if self.profiles.iter().enumerate().skip(1).all(|(number, profile)| self.add_to(grid, &profile.rules, number)) {
            let (profile, model) = self.draw_profile();
            let query = Query::draw(&mut self.input, Source::Grid(self.grid), profile, &model);
            assert_eq!(query.ask_afresh(), Query { source: Source::Grid(grid), ..query.clone() }.ask_afresh());
            mem::swap(&mut self.grid, &mut grid);
        }
        unsafe { gw_grid_destroy(grid) };
    }

    pub(super) fn add_profile(&mut self) {
        let rules = Rules::draw(&mut self.input);
        if self.profiles.len() < MOST_PROFILES && self.add_to(self.grid, &rules, self.profiles.len()) {
            self.profiles.push(Profile { rules, model: None });
        }
    }

    pub(super) fn write(&mut self) {
        let at = self.map.point(&mut self.input);
        let room = [self.map.width - at.x, self.map.height - at.y];
        let [width, height] = room.map(|room| self.input.pick(&[1, 1, 2, 3, 9, 70, room]).min(room));
        let patch = Map::draw_sized(&mut self.input, width, height);
        self.paste(at, &patch);
    }

    /// Brings back the cells that the sliced search began on, so that it can go on.
    pub(super) fn undo_writes(&mut self) {
        if let Held::Sliced(sliced) = self.held.clone()
            && (sliced.map.width, sliced.map.height) == (self.map.width, self.map.height)
        {
            self.paste(gw_point::default(), &sliced.map);
        }
    }

    fn paste(&mut self, at: gw_point, patch: &Map) {
        let ((cells, stride), requests) = (patch.strided(&mut self.input), self.heap.requests());
        let status = unsafe { gw_grid_write(self.grid, at.x, at.y, cells.as_ptr(), patch.width, patch.height, stride) };
        let has_large_unit = self.profiles.iter().any(|profile| profile.rules.agent_size > 1);
        assert!(has_large_unit || self.heap.requests() == requests, "a write allocated");
        if self.succeeded(status) {
            self.map.paste(at, patch);
            self.profiles.iter_mut().for_each(|profile| profile.model = None);
        }
    }
}
