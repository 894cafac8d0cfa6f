//! Queries that give no path.

use super::{
    World,
    verdict::{accept, cell, cells, draw_goals, draw_point, limit},
};
use crate::{
    abi::*,
    query::{draw_limit, options},
};
use std::ptr;

impl World<'_> {
    pub(super) fn flow_field(&mut self) {
        let (profile, model) = self.draw_profile();
        let options = options(profile, self.input.pick(&[0, GW_LIMIT_COST]), 0, draw_limit(&mut self.input));
        let (goals, area) = (draw_goals(&mut self.input, &model), self.map.cells.len());
        let mut costs = (!self.input.one_in(4)).then(|| vec![-7.0; area]);
        let mut directions = (!self.input.one_in(4)).then(|| vec![77; area]);
        let status = unsafe {
            let costs = costs.as_mut().map_or(ptr::null_mut(), Vec::as_mut_ptr);
            let directions = directions.as_mut().map_or(ptr::null_mut(), Vec::as_mut_ptr);
            let count = goals.len() as i32;
            gw_flow_field(self.searcher, self.grid, &options, goals.as_ptr(), count, costs, directions, area as i32)
        };
        self.abandon(status);
        if !self.ran_out(status) {
            let goals = cells(&goals);
            assert_eq!(status, if goals.iter().any(|&goal| model.is_open(goal)) { GW_OK } else { GW_NO_PATH });
            let verdict = model.check_field(&goals, limit(&options), costs.as_deref(), directions.as_deref());
            accept(verdict, (options, goals));
        }
    }

    pub(super) fn movement_range(&mut self) {
        let (profile, model) = self.draw_profile();
        let leave = self.input.one_in(2);
        let flags = self.input.pick(&[GW_LIMIT_COST, 0]) | if leave { GW_LEAVE_BLOCKED_START } else { 0 };
        let options = options(profile, flags, 0, draw_limit(&mut self.input));
        let (start, searcher, grid) = (draw_point(&mut self.input, &model), self.searcher, self.grid);
        let ask = |capacity: usize| {
            let (mut range, mut count) = (vec![gw_reach::default(); capacity], -7);
            let (array, room) = (range.as_mut_ptr(), capacity as i32);
            let status =
                unsafe { gw_movement_range(searcher, grid, &options, start.x, start.y, array, room, &mut count) };
            range.truncate(count as usize);
            (status, range, count as usize)
        };
        let (status, range, count) = ask(self.map.cells.len());
        self.abandon(status);
        if self.ran_out(status) {
            return;
        }
        assert!(matches!(status, GW_OK | GW_START_BLOCKED) && count == range.len(), "status {status}, {count} cells");
        let listed: Vec<_> = range.iter().map(|reach| (cell(reach.point), reach.cost)).collect();
        let verdict = model.check_range(cell(start), leave, limit(&options), (status == GW_OK).then_some(&listed[..]));
        accept(verdict, (options, start));
        if count > 0 && self.input.one_in(4) {
            assert_eq!(ask(count / 2), (GW_BUFFER_TOO_SMALL, range[..count / 2].to_vec(), count));
        }
    }

    pub(super) fn connected_and_in_sight(&mut self) {
        let (profile, model) = self.draw_profile();
        let start @ (x, y) = cell(draw_point(&mut self.input, &model));
        let outward = model.outward(start);
        for _ in 0..3 {
            let goal = cell(draw_point(&mut self.input, &model));
            let connected = unsafe { gw_grid_connected(self.grid, profile, x, y, goal.0, goal.1) };
            assert_eq!(connected, model.connected(start, goal, &outward) as gw_status, "{start:?} to {goal:?}");
            let in_sight = unsafe { gw_grid_line_of_sight(self.grid, profile, x, y, goal.0, goal.1) };
            assert_eq!(in_sight, model.line_of_sight(start, goal) as gw_status, "{start:?} to {goal:?}");
        }
    }
}
