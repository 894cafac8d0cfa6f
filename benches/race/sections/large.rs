//! Time and memory on very large generated maps.

use crate::{
    baked::{Baked, EFFORTS},
    contenders::{Course, search},
    error::Result,
    maps::{
        generate,
        map::{FLOOR, Map},
        paint::{EVEN, PATCHES},
        query::Query,
        scene::Scene,
    },
    measure,
    model::{Model, Unit, check_cost},
    scoreboard::Scoreboard,
    table::Table,
    textbook::{self, Lean},
};
use gridwave::{Point, Searcher};
use std::f64::consts::SQRT_2;

const SIDE: i32 = 16384;
const INDEX_SAMPLE: usize = 20;

/// A textbook search needs minutes to flood so large a map, so two of the three are laid out to have known answers.
pub fn maps(board: &mut Scoreboard) -> Result<()> {
    mazes()?;
    let mut table = Table::new("ground");
    one_cell_of_road(board, &mut table);
    terrain(&mut table);
    table.print(&format!(
        "One 8-way search by a new searcher across a forest of {SIDE}x{SIDE}. Its peak is the rise in resident memory. \
         The share of cells that a search reaches is that of the textbook A* on a map an eighth as wide."
    ));
    Ok(())
}

/// The road goes on a diagonal step of a cheapest path. No path can save more by it, so that one stays the cheapest.
fn one_cell_of_road(board: &mut Scoreboard, table: &mut Table) {
    const GROUND: u8 = 3;
    let mut map = generate::forest(SIDE, 1000).with_costs(|_, _| GROUND);
    let query = Query::new((1, 1), (SIDE - 2, SIDE * 3 / 4));
    let model = Model::new(&map, Unit::EIGHT);
    let right = textbook::cost(&model, query);
    let even = LongSearch::run(table, "even ground", &model, query, right);

    let mut steps = even.points.windows(2).skip(even.points.len() / 3);
    let diagonal = steps.find(|step| step[0].x != step[1].x && step[0].y != step[1].y).expect("a diagonal step");
    map.set(diagonal[1], FLOOR);
    let right = right - f64::from(GROUND - 1) * SQRT_2;
    let with_road = LongSearch::run(table, "one cell of road", &Model::new(&map, Unit::EIGHT), query, right);
    board.add("one cell of road, large", "the map without it", "forest 16384", even.micros, with_road.micros);
}

fn terrain(table: &mut Table) {
    let (small, query, right) = patches_with_a_known_answer(SIDE / 8);
    let model = Model::new(&small, Unit::EIGHT);
    let mut lean = Lean::new(&model);
    check_cost(lean.cost(query), right);
    let share = lean.cells_reached() as f64 / small.area() as f64;

    let (map, query, right) = patches_with_a_known_answer(SIDE);
    let search = LongSearch::run(table, PATCHES.name, &Model::new(&map, Unit::EIGHT), query, right);
    table.amount("% reached", 100.0 * share);
    table.amount("bytes a cell reached", search.peak_bytes.map(|bytes| bytes / (share * map.area() as f64)));
}

/// Patches, raised so that no cell is cheaper than the one in the middle row of its column. That row has no tree, so
/// it is a cheapest way across, though a search must rule out most of the map to know it.
fn patches_with_a_known_answer(side: i32) -> (Map, Query, f64) {
    let middle = side / 2;
    let row: Vec<u8> = (0..side).map(|x| (PATCHES.cost)(x, middle)).collect();
    let mut forest = generate::forest(side, 1000);
    (0..side).for_each(|x| forest.set(Point::new(x, middle), FLOOR));
    let map = forest.with_costs(|x, y| (PATCHES.cost)(x, y).max(row[x as usize]));
    (map, Query::new((0, middle), (side - 1, middle)), row[1..].iter().copied().map(f64::from).sum())
}

struct LongSearch {
    points: Vec<Point>,
    micros: f64,
    peak_bytes: Option<f64>,
}

impl LongSearch {
    /// Also adds its row to the table.
    fn run(table: &mut Table, name: &str, model: &Model<'_>, query: Query, right: f64) -> Self {
        measure::progress(&format!("a long search: {name}"));
        let (grid, creation) = measure::once(|| model.grid());
        let mut searcher = Searcher::new();
        let ((points, micros), peak_bytes) =
            measure::with_peak_bytes(|| measure::once(|| search(&mut searcher, &grid, query).to_vec()));
        model.check_path(&points, query, right);
        table.row(name).amount("creating the grid, ms", creation / 1e3);
        table.amount("grid's bytes a cell", grid.bytes() as f64 / model.map.area() as f64);
        table.amount("search, ms", micros / 1e3).amount("peak, MB", peak_bytes.map(|bytes| bytes / 1e6));
        Self { points, micros, peak_bytes }
    }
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
