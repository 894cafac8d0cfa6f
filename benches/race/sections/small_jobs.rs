//! The brief questions that make up most of a game's work, against the lean textbook search.

use crate::{
    contenders::{Course, write_out},
    error::Result,
    maps::{
        generate,
        map::{Map, STEPS, moved},
        paint::{EVEN, PATCHES},
        query::Query,
        random::Random,
        scene::{main_region, nearby_queries},
    },
    measure,
    model::{Model, Unit, check_cost},
    scoreboard::Scoreboard,
    textbook::Lean,
};
use gridwave::{Grid, Options, Overlay, Point, Reach, Searcher};
use std::hint::black_box;

const MAP: &str = "forest 256";
const WALKS: usize = 300;
const STARTS: usize = 50;
const UNITS: usize = 200;

pub fn run(board: &mut Scoreboard) -> Result<()> {
    let forest = generate::forest(256, 10);
    for paint in [PATCHES, EVEN] {
        let map = paint.on(&forest);
        let model = Model::new(&map, Unit::EIGHT);
        let grid = model.grid();
        let mut add = |work: String, (theirs, ours): (f64, f64)| {
            board.add(&format!("{work}, {}", paint.name), Lean::NAME, MAP, theirs, ours);
        };
        for apart in [3, 10, 30] {
            let (course, lean) = Course::by_lean_search(&model, &nearby_queries(&map, WALKS, apart));
            add(format!("a walk of up to {apart} cells"), (lean, course.grid(&grid)));
        }
        for count in [20, 2000, 10_000] {
            add(format!("nearest of {count}"), nearest(&model, &grid, count));
        }
        for limit in [5, 12, 40] {
            add(format!("range of {limit}"), range(&model, &grid, limit));
        }
    }
    crowd(board, &PATCHES.on(&forest));
    Ok(())
}

fn nearest(model: &Model<'_>, grid: &Grid, count: usize) -> (f64, f64) {
    let region = main_region(model.map);
    let mut random = Random::default();
    let starts: Vec<Query> =
        (0..STARTS).map(|_| random.pick(&region)).map(|start| Query { start, goal: start }).collect();
    let goals: Vec<Point> = (0..count).map(|_| random.pick(&region)).collect();
    let mut lean = Lean::new(model);
    let mut searcher = Searcher::new();
    let (course, theirs) = Course::by(model, &starts, |query| lean.nearest(query.start, &goals));
    let ours = course.time_to_any_end(
        |query, points| {
            let path = searcher.search_nearest(grid, &Options::default(), query.start, &goals);
            write_out(path.expect("a valid query"), points)
        },
        |_, end| goals.contains(&end),
    );
    (theirs, ours)
}

fn range(model: &Model<'_>, grid: &Grid, limit: i32) -> (f64, f64) {
    // The margin keeps rounding from deciding about cells that cost exactly the limit.
    let limit = f64::from(limit) + 0.001;
    let options = Options::default().max_cost(limit);
    let mut lean = Lean::new(model);
    let mut flood = |start: Point, cells: &mut Vec<Reach>| {
        cells.clear();
        lean.flood(start, limit, |point, cost| cells.push(Reach { point, cost }));
    };
    let mut searcher = Searcher::new();
    let mut ask = |start: Point, cells: &mut Vec<Reach>| {
        let found = searcher.movement_range(grid, &options, start).expect("a valid query");
        found.unwrap_or(&[]).clone_into(black_box(cells));
    };

    let mut right = Vec::new();
    let mut found = Vec::new();
    let mut counts = Vec::new();
    for Query { start, .. } in nearby_queries(model.map, STARTS, 0) {
        flood(start, &mut right);
        ask(start, &mut found);
        for cells in [&mut right, &mut found] {
            cells.sort_by_key(|reach| model.map.index(reach.point));
        }
        assert!(found.iter().map(|reach| reach.point).eq(right.iter().map(|reach| reach.point)), "the range's cells");
        found.iter().zip(&right).for_each(|(found, right)| check_cost(found.cost, right.cost));
        counts.push((start, right.len()));
    }
    let theirs = measure::each(&counts, |&(start, _)| flood(start, &mut right));
    let ours = measure::each(&counts, |&(start, count)| {
        ask(start, &mut found);
        assert_eq!(found.len(), count);
    });
    (theirs, ours)
}

/// Walks among other units, and to a goal that eight more of them surround.
fn crowd(board: &mut Scoreboard, map: &Map) {
    let region = main_region(map);
    let mut random = Random::default();
    let besieged = region[region.len() * 4 / 5..].iter().copied().find(|&point| map.is_roomy(point)).expect("room");
    let mut overlay = vec![0; map.area()];
    for unit in (0..UNITS).map(|_| random.pick(&region)).chain(STEPS.map(|step| moved(besieged, step))) {
        overlay[map.index(unit)] = Overlay::WALL;
    }
    overlay[map.index(besieged)] = 0;
    let model = Model::new(map, Unit::EIGHT).with_overlay(&overlay);
    let grid = model.grid();

    let mut lean = Lean::new(&model);
    let mut walks = nearby_queries(map, 2 * WALKS, 10);
    walks.retain(|&query| model.fits(query.start) && query.start != besieged && lean.cost(query).is_finite());
    let (course, theirs) = Course::by_lean_search(&model, &walks);
    board.add("a walk of up to 10 cells among 200 units", Lean::NAME, MAP, theirs, course.grid(&grid));

    let sieges: Vec<Query> = walks[..STARTS].iter().map(|&walk| Query { goal: besieged, ..walk }).collect();
    let (course, flood) = Course::by_lean_search(&model, &sieges);
    assert!(course.cases.iter().all(|(_, cost)| cost.is_infinite()));
    let ours = course.grid(&grid);
    board.add("a surrounded goal", Lean::NAME, MAP, flood, ours);
    board.add("a surrounded goal", "a lean walk of up to 10 cells", MAP, theirs, ours);
}
