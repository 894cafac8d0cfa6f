//! Hex, wrap-around, barriers and floors.

use crate::{
    arena::Arena,
    contenders::Course,
    error::Result,
    maps::{
        paint::{EVEN, PATCHES},
        query::Query,
        scene::Scene,
    },
    textbook,
    world::World,
};
use gridwave::Moves;

const SAMPLE: usize = 6;

/// The textbook search takes too long over three floors of a larger map.
const MOST_CELLS: usize = 1100 * 1100;

pub fn run(arena: &mut Arena, scenes: &[Scene]) -> Result<()> {
    for paint in [PATCHES, EVEN] {
        for scene in scenes.iter().filter(|scene| scene.map.area() <= MOST_CELLS) {
            for world in World::all(scene, paint, SAMPLE) {
                let work = format!("{}, {}", world.name, paint.name);
                let model = world.model();
                let grid = model.grid();
                // Barriers cut some paths, and a refusal without a search would flatter gridwave.
                let cases = Course::by_grid(&model, &grid, &world.queries).cases;
                let (solvable, refused): (Vec<_>, Vec<_>) = cases.into_iter().partition(|(_, cost)| cost.is_finite());
                assert!(refused.iter().all(|&(query, _)| textbook::cost(&model, query).is_infinite()), "a missed path");
                let queries: Vec<Query> = solvable.into_iter().map(|(query, _)| query).collect();
                if queries.is_empty() {
                    continue;
                }
                let (course, ours) = arena.race_textbook(&work, &scene.name, &model, &grid, &queries);
                if model.unit.moves == Moves::HexOddRows {
                    arena.race_program(&work, "hexx", &scene.name, &course, ours)?;
                }
            }
        }
    }
    Ok(())
}
