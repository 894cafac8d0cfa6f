//! The kept field, which every other call may edit the grid under.

use super::World;
use crate::{
    abi::*,
    client::*,
    heap::Heap,
    oracle::{Model, Question},
    query::{draw_cell, draw_goal_costs, draw_question},
    verdict::accept,
};
use std::rc::Rc;

/// The last aim that the field took.
#[derive(Clone)]
pub(super) struct Aim {
    profile: u32,
    question: Question,
    size: (i32, i32),
}

impl World<'_> {
    /// Half of the time it changes just one goal of the aim before, so that work is kept.
    pub(super) fn aim_field(&mut self) {
        let size = (self.map.width, self.map.height);
        let (profile, question) = match self.aim_in_force() {
            Ok((Aim { profile, mut question, .. }, model)) if self.input.one_in(2) => {
                let place = self.input.below(question.goals.len());
                question.goals[place] = draw_cell(&mut self.input, &model);
                (profile, question)
            }
            _ => {
                let (profile, model) = self.draw_profile();
                let question = draw_question(&mut self.input, &model).for_kept_field();
                (profile, draw_goal_costs(&mut self.input, question))
            }
        };
        let aimed = self.field.aim(&self.grid, &raw_options(profile, &question), &question.goals);
        if self.made(aimed).is_some() {
            self.aim = Some(Aim { profile, question, size });
        }
    }

    /// Or else the error that every question must get.
    fn aim_in_force(&mut self) -> Result<(Aim, Rc<Model>), gw_status> {
        let aim = self.aim.clone().ok_or(GW_ERROR_NO_AIM)?;
        if aim.profile as usize >= self.profiles.len() {
            return Err(GW_ERROR_UNKNOWN_PROFILE);
        } else if aim.size != (self.map.width, self.map.height) {
            return Err(GW_ERROR_FIELD_SIZE);
        }
        let model = self.model(aim.profile);
        Ok((aim, model))
    }

    pub(super) fn update_field(&mut self) {
        let updated = self.field.update(&self.grid, self.input.pick(&[1, 3, 10, 40, 1000]));
        match self.aim_in_force() {
            Ok(_) => _ = self.made(updated),
            Err(status) => assert_eq!(updated, Err(status)),
        }
    }

    /// It must answer as a new field does, once the oracle has accepted that.
    pub(super) fn ask_field(&mut self) {
        let Ok((Aim { profile, question, .. }, model)) = self.aim_in_force() else { return self.aim_field() };
        let (heap, grid, area) = (Heap::default(), &self.grid, model.area());
        let mut fresh = CField::create(&heap).unwrap();
        fresh.aim(grid, &raw_options(profile, &question), &question.goals).unwrap();
        let (whole, flow) = (fresh.read(grid, area).unwrap(), model.flow(&question));
        accept(flow.check_arrays(Some(&whole.costs), Some(&whole.directions)), &model, &question);
        let cell = draw_cell(&mut self.input, &model);
        let is_same = match self.input.below(3) {
            0 => {
                let right = fresh.ask(grid, &[cell]).unwrap();
                let (cost, direction, waypoint) = right[0];
                assert_eq!((cost, direction), (whole.costs[model.index(cell)], whole.directions[model.index(cell)]));
                accept(flow.check_waypoint(cell, direction, waypoint), &model, &question);
                self.field.ask(grid, &[cell]).map(|given| given == right)
            }
            1 => {
                let right = fresh.path(grid, cell, area).unwrap();
                // The C ABI does not tell which links a field's path takes.
                if model.unit.links.is_empty() {
                    accept(flow.check_path(cell, &whole.directions, &right.answer()), &model, &question);
                }
                self.field.path(grid, cell, area).map(|given| given == right)
            }
            _ => {
                accept(flow.check_goals(&whole.costs, &whole.directions, &whole.goals), &model, &question);
                self.field.read(grid, area).map(|given| given == whole)
            }
        };
        assert_ne!(self.made(is_same), Some(false), "{cell:?}, {question:?}");
    }
}
