//! Long searches with an overlay, and to a wide goal area.

use crate::{
    arena::Arena,
    contenders::{Course, write_out},
    error::Result,
    maps::{
        generate,
        paint::{EVEN, PATCHES},
        query::Query,
        scene::Scene,
        worlds,
    },
    model::{Model, Unit},
    textbook::Lean,
};
use gridwave::{Options, Searcher};

const SAMPLE: usize = 8;
const RADIUS: i32 = 1000;

pub fn run(arena: &mut Arena, scenes: &[Scene]) -> Result<()> {
    for scene in scenes {
        units_and_danger(arena, scene);
        all_zero(arena, scene);
    }
    large_radius(arena);
    Ok(())
}

fn units_and_danger(arena: &mut Arena, scene: &Scene) {
    let map = PATCHES.on(&scene.map);
    let mut overlay = worlds::units_and_danger(&map);
    let queries = scene.sample(SAMPLE);
    for end in queries.iter().flat_map(|query| [query.start, query.goal]) {
        overlay[map.index(end)] = 0;
    }
    let model = Model::new(&map, Unit::EIGHT).with_overlay(&overlay);
    arena.race_textbook("units and danger, patches", &scene.name, &model, &model.grid(), &queries);
}

fn all_zero(arena: &mut Arena, scene: &Scene) {
    const WORK: &str = "all-zero overlay, even ground";
    let zeros = vec![0; scene.map.area()];
    let model = Model::new(&scene.map, Unit::EIGHT).with_overlay(&zeros);
    let grid = model.grid();
    let (course, ours) = arena.race_textbook(WORK, &scene.name, &model, &grid, &scene.sample(SAMPLE));
    let bare = Course { model: &Model::new(&scene.map, Unit::EIGHT), cases: course.cases };
    arena.board.add(WORK, "no overlay", &scene.name, bare.grid(&grid), ours);
}

/// The area holds four million cells, and the start is 10 or 900 cells from its edge.
fn large_radius(arena: &mut Arena) {
    let options = Options::default().goal_radius(RADIUS as u32);
    let forest = generate::forest(3072, 20);
    for paint in [EVEN, PATCHES] {
        let map = paint.on(&forest);
        let model = Model::new(&map, Unit::EIGHT);
        let grid = model.grid();
        let mut lean = Lean::new(&model);
        let mut searcher = Searcher::new();
        for gap in [10, 900] {
            let queries =
                [300, 1100, 1900, 2700].map(|y| Query::new((2000 - RADIUS - gap, y), (2000, y.clamp(1000, 2000))));
            let queries: Vec<Query> = queries.into_iter().filter(|query| model.fits(query.start)).collect();
            let (course, theirs) = Course::by(&model, &queries, |query| lean.cost_to_area(query, RADIUS));
            let ours = course.time_to_any_end(
                |Query { start, goal }, points| {
                    write_out(searcher.search(&grid, &options, start, goal).expect("a valid query"), points)
                },
                |query, end| model.estimate(end, query.goal, RADIUS) == 0.0,
            );
            let work = format!("radius of {RADIUS}, {gap} cells away, {}", paint.name);
            arena.board.add(&work, Lean::NAME, "forest 3072", theirs, ours);
        }
    }
}
