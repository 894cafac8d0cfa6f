//! The parts of the benchmark. Each prints its own tables.

mod eight_way;
mod growth;
mod index;
mod one_call;
mod queries;
mod worst;

use crate::{Request, Result, chart::Chart, measure, scene::Scene};

type Section = fn(&Request, &[Scene], &mut Chart) -> Result<()>;

pub const ALL: [(&str, Section); 6] = [
    ("one-call", |_, scenes, chart| one_call::run(scenes, chart)),
    ("eight-way", |request, scenes, chart| eight_way::run(scenes, request.warthog.as_deref(), chart)),
    ("index", index::run),
    ("queries", |_, scenes, _| queries::run(scenes)),
    ("growth", |_, _, _| growth::run()),
    ("worst", |_, _, _| worst::run()),
];

/// The scenes, each announced as its turn comes.
fn announced<'a>(job: &'a str, scenes: &'a [Scene]) -> impl Iterator<Item = &'a Scene> {
    scenes.iter().inspect(move |scene| measure::progress(&format!("{job}: {}", scene.name)))
}

/// How many queries it takes for the faster way to repay its set-up, if it is faster.
fn break_even(set_up: f64, slower: f64, faster: f64) -> Option<f64> {
    (faster < slower).then(|| (set_up / (slower - faster)).ceil())
}
