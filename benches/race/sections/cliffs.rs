//! Ordinary questions on which a design that is fast elsewhere can do far more work than the answer needs.

use crate::{
    contenders::{Course, write_out},
    error::Result,
    maps::{
        generate,
        map::{Map, WALL},
        paint::PATCHES,
        query::Query,
    },
    measure,
    model::{Model, Unit, check_cost},
    scoreboard::Scoreboard,
    textbook::{self, Lean},
};
use gridwave::{Grid, Options, Point, Searcher, Shape};

pub fn run(board: &mut Scoreboard) -> Result<()> {
    shut_room(board);
    slanting_corridor(board);
    closest_within_a_limit(board);
    blocked_start(board);
    first_slice(board)
}

/// Times the walk to the point that is closest to any of the goals, which each query gives as its goal.
fn time_closest(course: &Course<'_>, grid: &Grid, options: Options, goals: &[Point]) -> f64 {
    let options = options.closest(true);
    let mut searcher = Searcher::new();
    course.time(|query, points| {
        write_out(searcher.search_nearest(grid, &options, query.start, goals).expect("a valid query"), points)
    })
}

/// A unit shut in a room of 10x10 cells, asked for something far away. The rival floods the room.
fn shut_room(board: &mut Scoreboard) {
    const MAP: &str = "open 4096";
    const REPEATS: usize = 20;
    let map = Map::with_walls(4096, 4096, |x, y| (2 * x - 51).abs().max((2 * y - 51).abs()) == 11);
    let model = Model::new(&map, Unit::EIGHT);
    let grid = model.grid();
    let escape = Query::new((25, 25), (4000, 4000));
    let (way_out, flood) = Course::by_lean_search(&model, &[escape; REPEATS]);
    for count in [1, 100] {
        let goals: Vec<Point> = (0..count).map(|n| Point::new(4000 - 9 * n, 3000 + 7 * n)).collect();
        let (goal, cost) = Lean::new(&model).closest(escape.start, &goals, f64::INFINITY);
        let course = Course { model: &model, cases: vec![(Query { goal, ..escape }, cost); REPEATS] };
        let ours = time_closest(&course, &grid, Options::default(), &goals);
        board.add(&format!("from a shut room, closest to {count} far away"), Lean::NAME, MAP, flood, ours);
    }
    board.add("one call, out of a shut room", Lean::NAME, MAP, flood, way_out.find_path());
    let way_in = Course { model: &model, cases: vec![(escape.reversed(), way_out.cases[0].1); REPEATS] };
    board.add("one call, into a shut room", "a lean search out of it", MAP, flood, way_in.find_path());
}

fn slanting_corridor(board: &mut Scoreboard) {
    let map = Map::with_walls(4096, 2052, |x, y| (y - x / 2).abs() > 3);
    let model = Model::new(&map, Unit::EIGHT);
    let grid = model.grid();
    let (course, _) = Course::by_textbook(&model, &[Query::new((0, 0), (4094, 2047))]);
    let time = |shape: Shape| course.waypoints(&grid, &Options::default().shape(shape)).0;
    let turns = time(Shape::Turns);
    for (work, shape) in [("smooth, along a corridor", Shape::Smooth), ("taut, along a corridor", Shape::Taut)] {
        board.add(work, "turns only", "corridor 4096", turns, time(shape));
    }
}

fn closest_within_a_limit(board: &mut Scoreboard) {
    const WORK: &str = "closest, within a cost of 700";
    const MAP: &str = "forest 2048";
    const LIMIT: f64 = 700.001;
    let map = generate::forest(2048, 1000);
    let model = Model::new(&map, Unit::EIGHT);
    let grid = model.grid();
    let far = Query::new((700, 800), (2040, 1900));
    let mut lean = Lean::new(&model);
    let ((goal, cost), flood) = measure::once(|| lean.closest(far.start, &[far.goal], LIMIT));
    let course = Course { model: &model, cases: vec![(Query { goal, ..far }, cost)] };
    let ours = time_closest(&course, &grid, Options::default().max_cost(LIMIT), &[far.goal]);
    board.add(WORK, Lean::NAME, MAP, flood, ours);
    board.add(WORK, "a search to the same end", MAP, course.grid(&grid), ours);
}

fn blocked_start(board: &mut Scoreboard) {
    let map = generate::maze(512);
    let model = Model::new(&map, Unit::EIGHT);
    let grid = model.grid();
    let options = Options::default().leave_blocked_start(true);
    let walls = map.points().filter(|&point| map.at(point) == WALL && (point.x + point.y) % 2 == 1);
    let queries: Vec<Query> = walls.step_by(4000).map(|start| Query { start, goal: Point::new(256, 256) }).collect();
    let (course, _) = Course::by_textbook(&model, &queries);

    let mut searcher = Searcher::new();
    let after_first_step = |query: &Query| {
        let path = searcher.search(&grid, &options, query.start, query.goal).expect("a valid query");
        Query { start: path.to_vec()[1], ..*query }
    };
    let (free, _) = Course::by_textbook(&model, &queries.iter().map(after_first_step).collect::<Vec<_>>());
    let ours = course.grid_with(&grid, &options);
    board.add("leaving a blocked start", "starting one step on", "maze 512", free.grid(&grid), ours);
}

/// Memory that is reserved but never touched would cost page faults in the first frame.
fn first_slice(board: &mut Scoreboard) -> Result<()> {
    let map = PATCHES.on(&generate::open(1024, 1024));
    let model = Model::new(&map, Unit::EIGHT);
    let grid = model.grid();
    let query = Query::new((0, 0), (1023, 1023));
    let right = textbook::cost(&model, query);
    let mut fastest = [f64::INFINITY; 2];
    // Each searcher is kept, so that the next one cannot be given its touched pages.
    let mut searchers = [(); 5].map(|()| Searcher::new());
    for searcher in &mut searchers {
        searcher.reserve(&grid)?;
        for fastest in &mut fastest {
            let (advanced, micros) = measure::once(|| {
                searcher.begin(&grid, &Options::default(), query.start, query.goal)?;
                searcher.advance(&grid, 10_000).map(|path| path.is_some())
            });
            assert!(!advanced?, "one slice is not the whole search");
            *fastest = fastest.min(micros);
            check_cost(searcher.advance(&grid, u32::MAX)?.ok_or("an endless search")?.cost(), right);
        }
    }
    board.add("the first slice after a reserve", "the same slice, warm", "patches 1024", fastest[1], fastest[0]);
    Ok(())
}
