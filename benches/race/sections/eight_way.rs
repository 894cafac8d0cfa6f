//! Diagonal moves, larger units and terrain, on a grid.

use super::announced;
use crate::{
    Result,
    chart::Chart,
    contenders::Course,
    generate,
    model::{Model, Unit},
    peers::{Faults, program},
    scene::{Query, Scene, evenly_spaced},
    table::Table,
};
use gridwave::{Moves, Outcome};
use std::path::Path;

const TEXTBOOK_SAMPLE: usize = 40;
const WARTHOG_SAMPLE: usize = 200;
const RULES_SAMPLE: usize = 15;
const TERRAIN_SAMPLE: usize = 15;
const GROUP: &str = "Grid, 8-way";

pub fn run(scenes: &[Scene], warthog: Option<&Path>, chart: &mut Chart) -> Result<()> {
    against_astar(scenes, chart);
    if let Some(warthog) = warthog {
        against_warthog(scenes, warthog, chart)?;
    }
    other_rules(scenes);
    terrain(scenes, chart);
    Ok(())
}

fn against_astar(scenes: &[Scene], chart: &mut Chart) {
    let mut table = Table::new("map");
    for scene in announced("8-way against A*", scenes) {
        let model = Model::new(&scene.map, Unit::EIGHT);
        let (course, astar) = Course::by_textbook(&model, &scene.sample(TEXTBOOK_SAMPLE));
        let (one_call, grid) = (course.find_path(), course.grid(&model.grid()));
        table.row(&scene.name).amount("A*", astar).amount("find_path", one_call).amount("grid", grid);
        table.ratio("A* / find_path", astar / one_call).ratio("A* / grid", astar / grid);
    }
    table.print_with_summary(&format!("8-way, against textbook A*: µs a query, {TEXTBOOK_SAMPLE} queries a map."));
    chart.add(GROUP, "textbook A*", &table, "A* / grid");
}

fn against_warthog(scenes: &[Scene], warthog: &Path, chart: &mut Chart) -> Result<()> {
    let (mut table, mut faults) = (Table::new("map"), Faults::default());
    for scene in announced("8-way against Warthog", scenes) {
        let model = Model::new(&scene.map, Unit::EIGHT);
        let grid = model.grid();
        let course = Course::by_grid(&model, &grid, &scene.sample(WARTHOG_SAMPLE));
        let ours = course.grid(&grid);
        table.row(&scene.name).amount("grid", ours);
        if let Some(program::Report { showing, .. }) = program::run(warthog, &course)? {
            table.amount("Warthog", showing.micros).ratio("Warthog / grid", showing.micros / ours);
            faults.add(showing.faults);
        }
    }
    table.print_with_summary(&format!("8-way, against Warthog's JPS: µs a query, {WARTHOG_SAMPLE} queries a map."));
    faults.print("Warthog");
    chart.add(GROUP, "Warthog JPS", &table, "Warthog / grid");
    Ok(())
}

fn other_rules(scenes: &[Scene]) {
    let units = [
        ("8-way", Unit::EIGHT),
        ("cut corners", Unit { moves: Moves::EightCutCorners, ..Unit::EIGHT }),
        ("squeeze", Unit { moves: Moves::EightSqueeze, ..Unit::EIGHT }),
        ("diagonal one", Unit::DIAGONAL_ONE),
        ("agent size 2", Unit { size: 2, ..Unit::EIGHT }),
    ];
    let mut table = Table::new("map");
    for scene in announced("other rules", scenes) {
        table.row(&scene.name);
        for (heading, unit) in units {
            let model = Model::new(&scene.map, unit);
            let grid = model.grid();
            let has_path = |query: &Query| grid.connected(0, query.start, query.goal) == Ok(Outcome::Found);
            let possible: Vec<Query> = scene.queries.iter().copied().filter(has_path).collect();
            let sample = evenly_spaced(&possible, RULES_SAMPLE);
            table.amount(heading, (!sample.is_empty()).then(|| Course::by_textbook(&model, &sample).0.grid(&grid)));
        }
    }
    table.print_with_summary(&format!(
        "Other rules, on a grid: µs a query, {RULES_SAMPLE} queries a map. The larger agent's queries are drawn from \
         those where it has a path, so they differ from the rest and may be fewer."
    ));
}

fn terrain(scenes: &[Scene], chart: &mut Chart) {
    let mut table = Table::new("map");
    for scene in announced("terrain", scenes) {
        table.row(&scene.name);
        let (patches, noise) = (generate::with_patches(&scene.map), generate::with_random_costs(&scene.map, 8));
        for (kind, map) in [("patches", patches), ("noise", noise)] {
            let model = Model::new(&map, Unit::EIGHT);
            let (course, astar) = Course::by_textbook(&model, &scene.sample(TERRAIN_SAMPLE));
            let grid = course.grid(&model.grid());
            table.amount(&format!("{kind}: A*"), astar).amount(&format!("{kind}: grid"), grid);
            table.ratio(&format!("{kind}: A* / grid"), astar / grid);
        }
    }
    table.print_with_summary(&format!(
        "8-way with terrain, against textbook A*: µs a query, {TERRAIN_SAMPLE} queries a map. Patches are rolling \
         areas that cost 1, 2, 4 and 8; noise gives each cell a random cost from 1 to 8."
    ));
    chart.add(GROUP, "textbook A*, with terrain", &table, "patches: A* / grid");
}
