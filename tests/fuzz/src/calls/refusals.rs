//! Calls with one bad argument. Later calls show whether the objects came through unharmed.

use super::{
    World,
    verdict::{Query, Source},
};
use crate::{abi::*, map::Rules, query::options};
use std::ptr::{null, null_mut};

impl World<'_> {
    pub(super) fn refuse(&mut self) {
        let (status, expected) = self.input.pick(&[Self::bad_query, Self::bad_rules, Self::bad_call])(self);
        assert_eq!(status, expected);
        self.abandon(status);
    }

    fn bad_query(&mut self) -> (gw_status, gw_status) {
        let (source, profile, model, profiles) = match self.index.clone() {
            Some((index, model)) if self.input.one_in(2) => (Source::Index(index), 0, model, 1),
            _ => {
                let (profile, model) = self.draw_profile();
                (Source::Grid(self.grid), profile, model, self.profiles.len() as u32)
            }
        };
        let input = &mut self.input;
        let good = Query::draw(input, source, profile, &model);
        let edges = [(-1, 0), (0, -1), (model.width, 0), (0, model.height), (i32::MIN, i32::MAX)];
        let outside = input.pick(&edges.map(|(x, y)| gw_point { x, y }));
        let with = |options| Query { options, ..good.clone() };
        let gw_options { flags, shape, max_cost, .. } = good.options;
        let (query, expected) = match input.below(7) {
            0 => (Query { start: outside, ..good }, GW_ERROR_START_OUTSIDE),
            1 => (Query { goals: [&good.goals[1..], &[outside]].concat(), ..good }, GW_ERROR_GOAL_OUTSIDE),
            2 => (with(gw_options { size: input.pick(&[0, 23, 4097]), ..good.options }), GW_ERROR_STRUCT_SIZE),
            3 => (with(options(input.pick(&[profiles, u32::MAX]), flags, shape, max_cost)), GW_ERROR_UNKNOWN_PROFILE),
            4 => (with(options(profile, flags | 8 << input.below(29), shape, max_cost)), GW_ERROR_UNKNOWN_FLAG),
            5 => (with(options(profile, flags, input.pick(&[3, u32::MAX]), max_cost)), GW_ERROR_UNKNOWN_SHAPE),
            _ => (with(options(profile, GW_LIMIT_COST, shape, input.pick(&[-1e-300, f64::NAN]))), GW_ERROR_COST_LIMIT),
        };
        (query.ask(self.searcher, 2).status, expected)
    }

    fn bad_rules(&mut self) -> (gw_status, gw_status) {
        let good = Rules::default().raw();
        let (rules, expected) = self.input.pick(&[
            (gw_rules { size: good.size - 1, ..good }, GW_ERROR_STRUCT_SIZE),
            (gw_rules { moves: 4, ..good }, GW_ERROR_UNKNOWN_MOVES),
            (gw_rules { diagonal: 2, ..good }, GW_ERROR_UNKNOWN_DIAGONAL),
        ]);
        (unsafe { gw_grid_add_profile(self.grid, &rules, &mut 0) }, expected)
    }

    fn bad_call(&mut self) -> (gw_status, gw_status) {
        let (searcher, grid, width, height) = (self.searcher, self.grid, self.map.width, self.map.height);
        let (walls, goal, result) = ([1; 4], &gw_point::default(), &mut gw_result::default());
        let (walls, closest) = (walls.as_ptr(), &options(0, GW_CLOSEST, 0, 0.0));
        let (x, y) = self.input.pick(&[(-1, 0), (width - 1, 0), (0, height - 1), (i32::MAX, i32::MAX)]);
        let side = self.input.pick(&[0, -1, 32769, i32::MIN]);
        let field = |options, goal_count, capacity| unsafe {
            gw_flow_field(searcher, grid, options, goal, goal_count, null_mut(), null_mut(), capacity)
        };
        let mut search =
            |grid, path, capacity| unsafe { gw_search(searcher, grid, null(), 0, 0, 0, 0, path, capacity, result) };
        unsafe {
            match self.input.below(13) {
                0 => (gw_grid_write(grid, x, y, walls, 2, 2, 0), GW_ERROR_WRITE_OUTSIDE),
                1 => (gw_grid_write(grid, 0, 0, walls, side, 1, 0), GW_ERROR_MAP_SIZE),
                2 => (gw_grid_create(walls, 2, 2, 1, null(), null(), &mut null_mut()), GW_ERROR_STRIDE),
                3 => (field(null(), 1, width * height - 1), GW_ERROR_FIELD_TOO_SHORT),
                4 => (field(null(), 0, width * height), GW_ERROR_NO_GOALS),
                5 => (field(closest, 1, width * height), GW_ERROR_OPTION_NOT_APPLICABLE),
                6 => (search(null(), null_mut(), 0), GW_ERROR_NULL_POINTER),
                7 => (search(grid, null_mut(), 1), GW_ERROR_NULL_POINTER),
                8 => (search(grid, null_mut(), -1), GW_ERROR_NEGATIVE_COUNT),
                9 => (search(grid, [gw_point::default(); 2].as_mut_ptr().byte_add(1), 1), GW_ERROR_MISALIGNED),
                10 => (gw_search_begin_nearest(searcher, grid, null(), 0, 0, null(), 0), GW_ERROR_NO_GOALS),
                11 => (gw_search_begin(searcher, grid, null(), 0, 0, width, 0), GW_ERROR_GOAL_OUTSIDE),
                _ => (gw_movement_range(searcher, grid, null(), -1, 0, null_mut(), 0, &mut 0), GW_ERROR_START_OUTSIDE),
            }
        }
    }
}
