//! Searches where costs differ.

use crate::{
    arena::Arena,
    contenders::Course,
    error::Result,
    maps::{
        map::FLOOR,
        paint::{DENSE, PATCHES, PUDDLES, Paint},
        scene::Scene,
    },
    model::{Charge, Model, Unit},
    textbook,
};

const SAMPLE: usize = 8;

pub fn run(arena: &mut Arena, scenes: &[Scene]) -> Result<()> {
    for scene in scenes {
        for paint in DENSE {
            eight_way(arena, scene, paint, Some("8-way search, dense paints"))?;
        }
        eight_way(arena, scene, PUDDLES, None)?;
        let patches = PATCHES.on(&scene.map);
        let model = Model::new(&patches, Unit::FOUR);
        arena.race_textbook("4-way search, patches", &scene.name, &model, &model.grid(), &scene.sample(SAMPLE));
        odd_cell(arena, scene);
    }
    Ok(())
}

/// The times count toward `overall` as well as toward the paint's own race.
fn eight_way(arena: &mut Arena, scene: &Scene, paint: Paint, overall: Option<&str>) -> Result<()> {
    let work = format!("8-way search, {}", paint.name);
    let map = paint.on(&scene.map);
    let model = Model::new(&map, Unit::EIGHT);
    let queries = scene.sample(SAMPLE);
    let (course, astar) = Course::by_textbook(&model, &queries);
    let ours = course.grid(&model.grid());
    for work in [&*work].into_iter().chain(overall) {
        arena.board.add(work, textbook::name(&model), &scene.name, astar, ours);
    }
    if arena.has_program("JPSW") {
        // JPSW charges for a step in another way, so it is judged by its own rule.
        let model = model.charging(Charge::MeanOfCellsTouched);
        let cases = queries.iter().map(|&query| (query, textbook::cost(&model, query))).collect();
        let report = arena.race_program(&work, "JPSW", &scene.name, &Course { model: &model, cases }, ours)?;
        if let (Some(report), Some(overall)) = (report, overall) {
            arena.board.add(overall, "JPSW", &scene.name, report.showing.micros, ours);
        }
    }
    Ok(())
}

/// Ground that costs 3, with one cell of road at 1 or of mud at 9.
fn odd_cell(arena: &mut Arena, scene: &Scene) {
    let mut map = scene.map.with_costs(|_, _| 3);
    let mut time_with = |byte: u8| {
        map.set(scene.queries[scene.queries.len() / 3].start, byte);
        let model = Model::new(&map, Unit::EIGHT);
        Course::by_textbook(&model, &scene.sample(SAMPLE)).0.grid(&model.grid())
    };
    let even = time_with(3);
    for (work, byte) in [("one cell of road", FLOOR), ("one cell of mud", 9)] {
        arena.board.add(work, "the map without it", &scene.name, even, time_with(byte));
    }
}
