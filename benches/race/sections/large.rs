//! Time and memory on very large generated maps.

use crate::{
    baked::{Baked, EFFORTS},
    contenders::{Course, search},
    error::Result,
    maps::{
        generate,
        map::FLOOR,
        paint::{EVEN, PATCHES},
        query::Query,
        scene::Scene,
    },
    measure,
    model::{Model, Unit},
    scoreboard::Scoreboard,
    table::Table,
    textbook::{self, Lean},
};
use gridwave::{Point, Searcher};

const SIDE: i32 = 16384;
const INDEX_SAMPLE: usize = 20;

pub fn maps(board: &mut Scoreboard) -> Result<()> {
    mazes()?;
    let mut table = Table::new("ground");
    let forest = generate::forest(SIDE, 1000);
    let mut map = forest.with_costs(|_, _| 3);
    let even = long_search(&mut table, "even ground", &Model::new(&map, Unit::EIGHT));
    map.set(Point::new(SIDE / 2, SIDE / 3), FLOOR);
    let with_road = long_search(&mut table, "one cell of road", &Model::new(&map, Unit::EIGHT));
    board.add("one cell of road, large", "the map without it", "forest 16384", even, with_road);
    long_search(&mut table, PATCHES.name, &Model::new(&PATCHES.on(&forest), Unit::EIGHT));
    table.print(&format!(
        "One 8-way search by a new searcher across a forest of {SIDE}x{SIDE}. Its peak is the rise in resident memory. \
         The cells reached are those of the textbook A*."
    ));
    Ok(())
}

fn mazes() -> Result<()> {
    let mut table = Table::new("maze");
    for side in [1024, 4096, SIDE] {
        measure::progress(&format!("a maze of {side}"));
        let map = generate::maze(side);
        let model = Model::new(&map, Unit::FOUR);
        let query = Query::new((0, 0), (side - 2, side - 2));
        let find = || gridwave::find_path(&map.cells(), &model.rules, query.start, query.goal);
        let ((path, micros), peak) = measure::with_peak_bytes(|| measure::once(find));

        // In a maze with no loops, a legal path that never turns back is the shortest.
        let points = path?.to_vec();
        let steps = points.len() as f64 - 1.0;
        model.check_path(&points, query, steps);
        assert!(points.windows(3).all(|three| three[0] != three[2]), "the path turns back");

        table.row(&format!("{side}x{side}")).amount("steps", steps).amount("ms", micros / 1e3);
        table.amount("peak bytes a cell", peak.map(|bytes| bytes / map.area() as f64));
    }
    table.print("One call from corner to corner of a maze, 4-way. The peak is the rise in resident memory.");
    Ok(())
}

/// Adds a row, and gives the search's µs.
fn long_search(table: &mut Table, name: &str, model: &Model<'_>) -> f64 {
    measure::progress(&format!("a long search: {name}"));
    let query = Query::new((1, 1), (SIDE - 2, SIDE * 3 / 4));
    let cells = model.map.area() as f64;
    let (grid, creation) = measure::once(|| model.grid());
    let mut searcher = Searcher::new();
    let ((points, micros), peak) =
        measure::with_peak_bytes(|| measure::once(|| search(&mut searcher, &grid, query).to_vec()));
    let mut lean = Lean::new(model);
    let (right, astar) = measure::once(|| lean.cost(query));
    model.check_path(&points, query, right);

    table.row(name).amount("creating the grid, ms", creation / 1e3);
    table.amount("grid's bytes a cell", grid.bytes() as f64 / cells).amount("search, ms", micros / 1e3);
    table.ratio(textbook::name(model), astar / micros).amount("peak, MB", peak.map(|bytes| bytes / 1e6));
    table.amount("bytes a cell reached", peak.map(|bytes| bytes / lean.cells_reached() as f64));
    micros
}

/// Each size gets a table of its own, so that a run cut short still shows the smaller ones.
pub fn indexes() -> Result<()> {
    for side in [512, 1024, 2048, 4096] {
        let scene = Scene::with_random_queries(&format!("{side}x{side}"), generate::landscape(side));
        let mut table = Table::new("ground, effort");
        for paint in [EVEN, PATCHES] {
            let map = paint.on(&scene.map);
            let model = Model::new(&map, Unit::EIGHT);
            let grid = model.grid();
            let course = Course::by_grid(&model, &grid, &scene.sample(INDEX_SAMPLE));
            let on_grid = course.grid(&grid);
            for (effort_name, effort) in EFFORTS {
                let row = format!("{}, {effort_name}", paint.name);
                measure::progress(&format!("an index of {}: {row}", scene.name));
                let baked = Baked::new(&grid, effort)?;
                baked.tabulate(&mut table, &row, on_grid, course.index(&baked.index));
            }
        }
        table.print(&format!("An 8-way index of lakes and buildings, {}.", scene.name));
    }
    Ok(())
}
