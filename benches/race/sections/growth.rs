//! How time and memory grow with the map.

use crate::{
    Result,
    contenders::{Course, write_out},
    generate, measure,
    model::{Model, Unit},
    scene::{Query, Scene},
    table::Table,
};
use gridwave::{Index, Point};

const INDEX_SAMPLE: usize = 100;

pub fn run() -> Result<()> {
    one_call()?;
    index()
}

fn one_call() -> Result<()> {
    let mut table = Table::new("maze");
    for side in [512, 1024, 2048, 4096, 8192, 16384] {
        measure::progress(&format!("growth of find_path: {side}"));
        let map = generate::maze(side);
        let model = Model::new(&map, Unit::FOUR);
        let area = map.area() as f64;
        let query = Query { start: Point::new(0, 0), goal: Point::new(side - 2, side - 2) };
        let find = || gridwave::find_path(&map.cells(), &model.rules, query.start, query.goal);

        // In a maze with no loops, a legal path that never turns back is the shortest.
        let mut points = find()?.to_vec();
        let steps = points.len() as f64 - 1.0;
        model.check_path(&points, query, steps);
        assert!(points.windows(3).all(|three| three[0] != three[2]), "the path turns back");

        let mut call = || assert_eq!(write_out(&find().expect("a valid query"), &mut points).1, steps);
        let peak = measure::with_peak_bytes(&mut call).1;
        let micros = measure::best(&mut call);
        table.row(&format!("{side}x{side}")).amount("steps", steps).amount("ms", micros / 1e3);
        table.amount("ns a cell", micros * 1e3 / area).amount("peak bytes a cell", peak.map(|bytes| bytes / area));
    }
    table.print(
        "find_path from corner to corner of a generated maze, 4-way: one query a map. Memory is the rise in resident \
         pages, beyond the caller's cells and points.",
    );
    Ok(())
}

fn index() -> Result<()> {
    let mut table = Table::new("landscape");
    for side in [512, 1024, 2048, 4096] {
        measure::progress(&format!("growth of the index: {side}"));
        let scene = Scene::with_random_queries(&format!("{side}x{side}"), generate::landscape(side));
        let model = Model::new(&scene.map, Unit::EIGHT);
        let area = scene.map.area() as f64;
        let grid = model.grid();
        let (index, build) = measure::once(|| Index::build(&grid, 0));
        let index = index?;
        let course = Course::by_grid(&model, &grid, &scene.sample(INDEX_SAMPLE));
        table.row(&scene.name).amount("build, ms", build / 1e3).amount("build, ns a cell", build * 1e3 / area);
        table.amount("MB", index.bytes() as f64 / 1e6).amount("bytes a cell", index.bytes() as f64 / area);
        table.amount("index, µs", course.index(&index)).amount("grid, µs", course.grid(&grid));
    }
    table.print(&format!("An 8-way index of a generated map of lakes and buildings: {INDEX_SAMPLE} queries a map."));
    Ok(())
}
