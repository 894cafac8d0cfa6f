//! Queries that give no path.

use super::World;
use crate::{
    abi::*,
    client::*,
    oracle::{Eye, FIRST_LINK, Question},
    query::{draw_cell, draw_goal_costs, draw_overlay, draw_question},
    verdict::accept,
};
use std::ptr::null_mut;

impl World<'_> {
    pub(super) fn flow_field(&mut self) {
        let (profile, model) = self.draw_profile();
        let question = draw_question(&mut self.input, &model);
        let question = draw_goal_costs(&mut self.input, question);
        let field = self.searcher.field(&self.grid, profile, &question, model.area());
        self.abandon(field.status);
        if self.ran_out(field.status) {
            return;
        }
        accept(field.check(&model, &question), &model, &question);
        if self.input.one_in(4) {
            self.half_field(profile, &question, &field);
        }
    }

    /// Asks for only one of the two arrays, which must be as it was in the `whole`.
    fn half_field(&mut self, profile: u32, question: &Question, whole: &Field) {
        let area = whole.costs.len();
        let (mut costs, mut directions) = (vec![-7.0; area], vec![77; area]);
        let wants_costs = self.input.one_in(2);
        let arrays = if wants_costs { (costs.as_mut_ptr(), null_mut()) } else { (null_mut(), directions.as_mut_ptr()) };
        let (options, goals) = (raw_options(profile, &question.for_field()), raw_points(&question.goals));
        let (searcher, grid, count) = (self.searcher.raw(), self.grid.raw(), goals.len() as i32);
        // SAFETY: the objects are alive, and each array has the size that is passed with it.
        let status =
            unsafe { gw_flow_field(searcher, grid, &options, goals.as_ptr(), count, arrays.0, arrays.1, area as i32) };
        self.abandon(status);
        if !self.ran_out(status) {
            assert_eq!(status, whole.status);
            assert!(if wants_costs { costs == whole.costs } else { directions == whole.directions }, "{question:?}");
        }
    }

    pub(super) fn movement_range(&mut self) {
        let (profile, model) = self.draw_profile();
        let question = draw_question(&mut self.input, &model);
        let range = self.searcher.range(&self.grid, profile, &question, model.area());
        self.abandon(range.status);
        if self.ran_out(range.status) {
            return;
        }
        accept(range.check(&model, &question), &model, &question);
        if self.input.one_in(4) {
            assert_eq!(
                self.searcher.range(&self.grid, profile, &question, range.count / 2),
                range.cut_to(range.count / 2)
            );
        }
    }

    pub(super) fn connected_and_in_sight(&mut self) {
        let (profile, model) = self.draw_profile();
        let [start, goals @ ..] = [(); 4].map(|()| draw_cell(&mut self.input, &model));
        let connected = |goal| self.grid.connected(profile, start, goal);
        accept(model.check_connected(start, &model.outward(start), &goals, connected), &model, start);
        for goal in goals {
            let in_sight = self.grid.line_of_sight(profile, start, goal);
            assert_eq!(in_sight, model.line_of_sight(start, goal), "{start:?} to {goal:?}");
        }
    }

    /// The `sight` target has new grids. This is an edited one, with a searcher that has done other work.
    pub(super) fn look(&mut self) {
        let (profile, model) = self.draw_profile();
        let overlay = self.input.one_in(3).then(|| draw_overlay(&mut self.input, &model));
        let radius = self.input.pick(&[0.0, 1.5, 3.0, 5.0]);
        let look = Look { profile, eye: draw_cell(&mut self.input, &model), radius, overlay };
        let view = self.searcher.view(&self.grid, &look, model.area());
        self.abandon(view.as_ref().err().copied().unwrap_or(GW_OK));
        if model.unit.footprint() != (1, 1) {
            assert_eq!(view, Err(GW_ERROR_VIEW_UNIT));
        } else if let Some((seen, _)) = self.made(view) {
            let eye = Eye::new(**model, &self.map.cells, &model.unit, look.overlay.as_ref(), look.eye, radius);
            accept(eye.check_view(&seen), &model, &look);
            assert_eq!(self.grid.blocker(&look, self.input.pick(&seen)), Ok(None), "{look:?}");
        }
    }

    pub(super) fn regions_and_steps(&mut self) {
        let (profile, model) = self.draw_profile();
        let regions = model.regions();
        for _ in 0..3 {
            let cell = draw_cell(&mut self.input, &model);
            assert_eq!(self.grid.region(profile, cell), regions[model.index(cell)], "{cell:?}");
            for direction in 0..u32::from(FIRST_LINK) + 3 {
                assert_eq!(self.grid.step(profile, cell, direction), model.leads_to(cell, direction), "{cell:?}");
            }
        }
    }
}
