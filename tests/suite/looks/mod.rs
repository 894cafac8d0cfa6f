//! How paths and crowds look. That every shape is legal under every rule is the oracle's check, made in all searches.

mod clear_lines;
mod crowds;
mod pitfalls;
mod straight;
mod taut;
mod work;

use crate::{
    cases::*,
    oracle::{Cell, Form, Model, Question},
};
use gridwave::Searcher;

/// The points of a path, which the oracle has accepted.
#[track_caller]
fn points_of(scene: &Scene, question: &Question) -> Vec<Cell> {
    let mut searcher = Searcher::new();
    scene.check_once(question, |asked| ask(&mut searcher, &scene.grid, 0, asked)).points
}

fn taut(start: Cell, goal: Cell) -> Question {
    Question { form: Form::Taut, ..plain(start, goal) }
}

fn straight(start: Cell, goal: Cell) -> Question {
    Question { straight: true, ..plain(start, goal) }
}

/// The points that a unit passes as it follows a flow field.
fn follow(model: &Model, field: &FlowField, start: Cell) -> Vec<Cell> {
    let next = |&here: &Cell| model.leads_to(here, field.directions[model.index(here)].into());
    std::iter::successors(Some(start), next).collect()
}
