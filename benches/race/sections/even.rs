//! Searches on even ground, from one call and from a grid.

use crate::{
    arena::Arena,
    contenders::Course,
    error::Result,
    maps::{
        query::Query,
        scene::{Scene, evenly_spaced},
    },
    measure,
    model::{Model, Unit},
    peers::crates,
    textbook,
};
use gridwave::{Moves, Outcome};

const TEXTBOOK_SAMPLE: usize = 30;
const LIBRARY_SAMPLE: usize = 8;
const WARTHOG_SAMPLE: usize = 200;
const RULES_SAMPLE: usize = 6;

pub fn run(arena: &mut Arena, scenes: &[Scene]) -> Result<()> {
    for scene in scenes {
        against_textbook(arena, scene);
        against_libraries(arena, scene)?;
        against_warthog(arena, scene)?;
        other_rules(arena, scene);
    }
    Ok(())
}

fn against_textbook(arena: &mut Arena, scene: &Scene) {
    for (moves, unit) in [("4-way", Unit::FOUR), ("8-way", Unit::EIGHT)] {
        let model = Model::new(&scene.map, unit);
        let (course, theirs) = Course::by_textbook(&model, &scene.sample(TEXTBOOK_SAMPLE));
        let one_call = course.find_path();
        arena.board.add(&format!("one call, {moves}"), textbook::name(&model), &scene.name, theirs, one_call);
        arena.board.add(
            &format!("grid, {moves}"),
            textbook::name(&model),
            &scene.name,
            theirs,
            course.grid(&model.grid()),
        );
        arena.board.add(
            &format!("creating a grid, {moves}"),
            "one call",
            &scene.name,
            one_call,
            measure::best(|| model.grid()),
        );
    }
}

fn against_libraries(arena: &mut Arena, scene: &Scene) -> Result<()> {
    const WORK: &str = "one call, 4-way";
    let model = Model::new(&scene.map, Unit::FOUR);
    let (course, _) = Course::by_textbook(&model, &scene.sample(LIBRARY_SAMPLE));
    let ours = course.find_path();
    arena.record(WORK, "pathfinding", &scene.name, &crates::pathfinding(&course), ours);
    arena.record(WORK, "grid_pathfinding", &scene.name, &crates::grid_pathfinding(&course), ours);
    arena.race_program(WORK, "libtcod", &scene.name, &course, ours)?;
    Ok(())
}

fn against_warthog(arena: &mut Arena, scene: &Scene) -> Result<()> {
    if arena.has_program("Warthog") {
        let model = Model::new(&scene.map, Unit::EIGHT);
        let grid = model.grid();
        let course = Course::by_grid(&model, &grid, &scene.sample(WARTHOG_SAMPLE));
        arena.race_program("grid, 8-way", "Warthog", &scene.name, &course, course.grid(&grid))?;
    }
    Ok(())
}

/// The larger unit is asked only where it has a path, and on some maps that is nowhere.
fn other_rules(arena: &mut Arena, scene: &Scene) {
    for (work, unit) in [
        ("grid, cutting corners", Unit { moves: Moves::EightCutCorners, ..Unit::EIGHT }),
        ("grid, squeezing", Unit { moves: Moves::EightSqueeze, ..Unit::EIGHT }),
        ("grid, diagonals of length 1", Unit::DIAGONAL_ONE),
        ("grid, a 2x2 unit", Unit { size: 2, ..Unit::EIGHT }),
    ] {
        let model = Model::new(&scene.map, unit);
        let grid = model.grid();
        let has_path = |query: &Query| grid.connected(0, query.start, query.goal) == Ok(Outcome::Found);
        let possible: Vec<Query> = scene.queries.iter().copied().filter(has_path).collect();
        if !possible.is_empty() {
            arena.race_textbook(work, &scene.name, &model, &grid, &evenly_spaced(&possible, RULES_SAMPLE));
        }
    }
}
