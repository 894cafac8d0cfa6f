//! The parts of the benchmark. `benches/README.md` says what each one measures.

mod changing;
mod cliffs;
mod costs;
mod crowds;
mod edits;
mod even;
mod fields;
mod growth;
mod hunt;
mod index;
mod kept;
mod kinds;
mod large;
mod looks;
mod overlays;
mod prepared;
mod sight;
mod slices;
mod small_jobs;
mod steady;
mod terrain;
mod threads;
mod worlds;
mod worst;

use crate::{
    arena::Arena,
    error::Result,
    maps::{changing::Story, scene::Scene},
};
use std::ops::Range;

pub struct Scenes {
    pub usual: Vec<Scene>,
    pub small: Vec<Scene>,
    pub changing: Vec<Story>,
    /// Those of the worlds that the hunt draws.
    pub seeds: Range<u64>,
}

pub type Section = (&'static str, fn(&mut Arena, &Scenes) -> Result<()>);

pub const USUAL: &[Section] = &[
    ("even", |arena, scenes| even::run(arena, &scenes.usual)),
    ("terrain", |arena, scenes| terrain::run(arena, &scenes.usual)),
    ("costs", |arena, scenes| costs::run(&mut arena.board, &scenes.usual)),
    ("fields", |arena, scenes| fields::run(&mut arena.board, &scenes.usual)),
    ("kept-fields", |arena, scenes| kept::run(arena, &scenes.usual)),
    ("worlds", |arena, scenes| worlds::run(arena, &scenes.usual)),
    ("overlays", |arena, scenes| overlays::run(arena, &scenes.usual)),
    ("small-jobs", |arena, _| small_jobs::run(&mut arena.board)),
    ("cliffs", |arena, _| cliffs::run(&mut arena.board)),
    ("steady", |arena, scenes| steady::run(&mut arena.board, &scenes.usual)),
    ("kinds", |arena, scenes| kinds::run(&mut arena.board, &scenes.usual)),
    ("looks", |arena, scenes| looks::run(&mut arena.board, &scenes.usual)),
    ("prepared", |arena, scenes| prepared::run(&mut arena.board, &scenes.usual)),
    ("changing", |_, scenes| changing::run(&scenes.changing)),
    ("sight", |arena, scenes| sight::run(arena, &scenes.usual)),
    ("index", |arena, scenes| index::on_even_ground(arena, &scenes.usual, &scenes.small)),
    ("terrain-index", |arena, scenes| index::on_terrain(arena, &scenes.usual)),
    ("odd-index", |arena, _| index::in_odd_places(arena)),
    ("edits", |arena, _| edits::run(arena)),
    ("crowds", |_, _| crowds::run()),
    ("slices", |_, scenes| slices::run(&scenes.usual)),
    ("threads", |_, scenes| threads::run(&scenes.usual)),
    ("growth", |_, _| growth::run()),
    ("worst", |_, _| worst::run()),
    ("hunt", |_, scenes| hunt::run(scenes.seeds.clone())),
];

/// These take many minutes, or many gigabytes.
pub const ON_REQUEST: &[Section] =
    &[("large-maps", |arena, _| large::maps(&mut arena.board)), ("large-indexes", |_, _| large::indexes())];
