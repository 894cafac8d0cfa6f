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

/// How far a point is from a segment, on screen.
fn distance(model: &Model, point: Cell, from: Cell, to: Cell) -> f64 {
    let (along, out) = (model.offset(from, to), model.offset(from, point));
    let share = (out.0 * along.0 + out.1 * along.1) / (along.0 * along.0 + along.1 * along.1).max(0.5);
    let share = share.clamp(0.0, 1.0);
    (out.0 - share * along.0).hypot(out.1 - share * along.1)
}

/// How far the furthest of the points is from a line through at least two waypoints.
fn strays(model: &Model, points: &[Cell], line: &[Cell]) -> f64 {
    let off =
        |&point: &Cell| line.windows(2).map(|leg| distance(model, point, leg[0], leg[1])).fold(f64::MAX, f64::min);
    points.iter().map(off).fold(0.0, f64::max)
}

/// The points that a unit passes as it follows a flow field.
fn follow(model: &Model, field: &FlowField, start: Cell) -> Vec<Cell> {
    let next = |&here: &Cell| model.leads_to(here, field.directions[model.index(here)].into());
    std::iter::successors(Some(start), next).collect()
}
