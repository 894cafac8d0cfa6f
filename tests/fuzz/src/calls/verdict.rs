//! Puts the ABI's questions and replies to the oracle.

use crate::{
    abi::*,
    input::Input,
    map::{Map, Rules},
    oracle::{Answer, Cell, Form, Model, Question, Status, Unit, Verdict},
    query::{draw_limit, options},
    reply::Reply,
};
use std::{array, fmt::Debug, ptr};

pub fn model(map: &Map, rules: &Rules) -> Model {
    let costs = rules.costs.as_deref().copied().unwrap_or_else(|| array::from_fn(|byte| (byte == 0).into()));
    let unit =
        Unit { moves: rules.moves, diagonal_one: rules.diagonal == GW_DIAGONAL_ONE, size: rules.agent_size, costs };
    Model::new(&map.cells, map.width, map.height, &unit)
}

pub fn cell(point: gw_point) -> Cell {
    (point.x, point.y)
}

pub fn cells(points: &[gw_point]) -> Vec<Cell> {
    points.iter().copied().map(cell).collect()
}

pub fn limit(options: &gw_options) -> Option<f64> {
    (options.flags & GW_LIMIT_COST != 0).then_some(options.max_cost)
}

pub fn draw_point(input: &mut Input, model: &Model) -> gw_point {
    gw_point { x: input.between(0, model.width - 1), y: input.between(0, model.height - 1) }
}

pub fn draw_goals(input: &mut Input, model: &Model) -> Vec<gw_point> {
    let (count, first) = (input.pick(&[1, 2, 3, 4, 9, 40]), draw_point(input, model));
    let scattered = |n| gw_point { x: (first.x + 7 * n) % model.width, y: (first.y + 11 * n) % model.height };
    (0..count).map(|n| if (1..4).contains(&n) { draw_point(input, model) } else { scattered(n) }).collect()
}

pub fn draw_options(input: &mut Input, profile: u32) -> gw_options {
    let choice = input.below(24) as u32;
    options(profile, choice % 8, choice / 8, draw_limit(input))
}

#[track_caller]
pub fn accept(verdict: Verdict, context: impl Debug) {
    if let Err(complaint) = verdict {
        panic!("{complaint}: {context:?}");
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Source {
    Grid(*const gw_grid),
    Index(*const gw_index),
}

#[derive(Clone, Debug)]
pub struct Query {
    pub source: Source,
    pub options: gw_options,
    pub start: gw_point,
    pub goals: Vec<gw_point>,
    pub nearest: bool,
}

impl Query {
    pub fn single(source: Source, options: gw_options, pair: gw_pair) -> Self {
        Self { source, options, start: pair.start, goals: vec![pair.goal], nearest: false }
    }

    pub fn draw(input: &mut Input, source: Source, profile: u32, model: &Model) -> Self {
        let nearest = matches!(source, Source::Grid(_)) && input.one_in(3);
        let goals = if nearest { draw_goals(input, model) } else { vec![draw_point(input, model)] };
        Self { source, options: draw_options(input, profile), start: draw_point(input, model), goals, nearest }
    }

    pub fn ask(&self, searcher: *mut gw_searcher, capacity: usize) -> Reply {
        let Self { source, ref options, start: gw_point { x, y }, ref goals, nearest } = *self;
        let (goal, count) = (goals[0], goals.len() as i32);
        Reply::of(capacity, |path, capacity, result| unsafe {
            match source {
                Source::Grid(grid) if nearest => {
                    gw_search_nearest(searcher, grid, options, x, y, goals.as_ptr(), count, path, capacity, result)
                }
                Source::Grid(grid) => gw_search(searcher, grid, options, x, y, goal.x, goal.y, path, capacity, result),
                Source::Index(index) => {
                    gw_index_search(searcher, index, options, x, y, goal.x, goal.y, path, capacity, result)
                }
            }
        })
    }

    /// The whole reply from a searcher with no history, which any other must match bit for bit.
    pub fn ask_afresh(&self) -> Reply {
        let mut searcher = ptr::null_mut();
        assert_eq!(unsafe { gw_searcher_create(ptr::null(), &mut searcher) }, GW_OK);
        let length = self.ask(searcher, 0).result.length as usize;
        let reply = Reply::held_by(searcher, length);
        unsafe { gw_searcher_destroy(searcher) };
        reply
    }

    /// [`Self::ask_afresh`], once the oracle has accepted it.
    pub fn expected(&self, model: &Model) -> Reply {
        let reply = self.ask_afresh();
        self.check(model, &reply);
        if self.options.shape == GW_SHAPE_SMOOTH && !reply.points.is_empty() {
            let plain = Self { options: gw_options { shape: GW_SHAPE_CELLS, ..self.options }, ..self.clone() };
            accept(model.check_smooth(&cells(&plain.ask_afresh().points), &cells(&reply.points)), self);
        }
        reply
    }

    pub fn check(&self, model: &Model, reply: &Reply) {
        use Status::*;
        let question = Question {
            start: cell(self.start),
            goals: cells(&self.goals),
            nearest: self.nearest,
            closest: self.options.flags & GW_CLOSEST != 0,
            leave: self.options.flags & GW_LEAVE_BLOCKED_START != 0,
            limit: limit(&self.options),
            form: [Form::Cells, Form::Turns, Form::Smooth][self.options.shape as usize],
        };
        let outcomes = [Found, NoPath, StartBlocked, GoalBlocked, Partial, TooFar];
        let Some(status) = outcomes.into_iter().find(|&status| status as gw_status == reply.status) else {
            panic!("status {}: {self:?}", reply.status);
        };
        let goal = reply.result.goal.try_into().ok();
        let answer = Answer { status, points: cells(&reply.points), cost: reply.result.cost, goal };
        accept(model.check(&question, &answer), (self, reply));
    }
}
