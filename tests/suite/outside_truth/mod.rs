//! Answers that others have published, and the memory budgets on their maps.

mod files;

use crate::{
    cases::*,
    generate::Map,
    oracle::{Answer, Model, Question, Status},
};
use files::{Benchmark, Command, Published, Replay, benchmarks, replays};
use gridwave::{Grid, Index, Searcher};
use std::{iter, sync::Mutex, thread};

const PUBLISHED_LENGTHS: usize = 56_309;
const DYNAMIC_QUERIES: [usize; 2] = [2000, 2200];
const QUERIES_IN_A_PART: usize = 4000;

/// Bytes a cell.
const GRID_BUDGET: f64 = 4.0;
/// One edited map is under 256x256, where padding to whole blocks weighs more.
const EDITED_GRID_BUDGET: f64 = 4.5;
const SEARCHER_BUDGET: f64 = 16.0;
const INDEX_BUDGET: f64 = 100.0;

fn check_length(name: &str, query: &Published, answer: &Answer) {
    let Some(length) = query.length else {
        assert!(answer.points.is_empty(), "{name}: {query:?} has a path");
        return;
    };
    assert_eq!(answer.status, Status::Found, "{name}: {query:?}");
    assert_eq!((answer.points.first(), answer.points.last()), (Some(&query.start), Some(&query.goal)), "{name}");
    assert!((answer.cost - length).abs() <= query.rounding + length * 1e-6, "{name}: {query:?} costs {}", answer.cost);
}

/// Checks each length, and that the points are a legal walk of that length. Returns how many there were.
fn check_lengths(benchmark: &Benchmark, model: &Model, mut ask: impl FnMut(&Question) -> Answer) -> usize {
    for query in &benchmark.queries {
        let answer = ask(&plain(query.start, query.goal));
        check_length(&benchmark.name, query, &answer);
        let walked = model.walk(&answer.points).unwrap_or_else(|why| panic!("{}: {query:?}: {why}", benchmark.name));
        assert!((walked - answer.cost).abs() <= walked * 1e-6, "{}: {query:?} walks {walked}", benchmark.name);
    }
    benchmark.queries.len()
}

fn check_budget(name: &str, map: &Map, object: &str, bytes: usize, budget: f64) {
    let per_cell = bytes as f64 / map.cells.len() as f64;
    println!("{name}: the {object} takes {per_cell:.2} bytes a cell");
    assert!(per_cell <= budget, "{name}: the {object} takes {per_cell:.2} bytes a cell, over {budget}");
}

/// One maze takes half of all the time, so a long list of queries is dealt into parts that each span its range.
fn in_parts(Benchmark { name, map, queries }: Benchmark) -> impl Iterator<Item = Benchmark> {
    let parts = queries.len().div_ceil(QUERIES_IN_A_PART);
    (0..parts).map(move |part| {
        let queries = queries.iter().skip(part).step_by(parts).copied().collect();
        Benchmark { name: name.clone(), map: map.clone(), queries }
    })
}

/// Shares the work among the cores. `check` returns how many lengths it checked.
fn check_every_benchmark(check: impl Fn(&Benchmark, &Scene) -> usize + Sync) {
    let waiting = Mutex::new(benchmarks().flat_map(in_parts));
    let work = || {
        let taken = iter::from_fn(|| waiting.lock().unwrap().next());
        taken.map(|benchmark| check(&benchmark, &Scene::new(benchmark.map.clone(), walker(1)))).sum::<usize>()
    };
    let checked: usize = thread::scope(|scope| {
        let workers: Vec<_> =
            (0..thread::available_parallelism().map_or(1, usize::from)).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    assert_eq!(checked, PUBLISHED_LENGTHS);
}

#[test]
#[ignore = "needs GRIDWAVE_SHARED_DIR"]
fn a_grid_gives_every_published_length_within_its_memory_budget() {
    check_every_benchmark(|benchmark, Scene { map, model, grid, .. }| {
        let mut searcher = Searcher::new();
        let checked = check_lengths(benchmark, model, |question| ask(&mut searcher, grid, 0, question));
        check_budget(&benchmark.name, map, "grid", grid.bytes(), GRID_BUDGET);
        check_budget(&benchmark.name, map, "grid's searcher", searcher.bytes(), SEARCHER_BUDGET);
        checked
    });
}

#[test]
#[ignore = "needs GRIDWAVE_SHARED_DIR"]
fn an_index_gives_every_published_length_within_its_memory_budget() {
    check_every_benchmark(|benchmark, Scene { map, model, grid, .. }| {
        let (index, mut searcher) = (Index::build(grid, 0).unwrap(), Searcher::new());
        let checked = check_lengths(benchmark, model, |question| ask_index(&mut searcher, &index, question));
        check_budget(&benchmark.name, map, "index", index.bytes(), INDEX_BUDGET);
        check_budget(&benchmark.name, map, "index's searcher", searcher.bytes(), SEARCHER_BUDGET);
        checked
    });
}

/// Returns the number of queries.
fn check_replay(Replay { name, first_map, commands }: Replay) -> usize {
    let (mut grid, mut searcher) = (Grid::new(&view(&first_map), &rules(&walker(1))).unwrap(), Searcher::new());
    let mut queries = 0;
    for command in &commands {
        match command {
            Command::Write(corner, patch) => grid.write(point(*corner), &view(patch)).unwrap(),
            Command::Ask(query) => {
                check_length(&name, query, &ask(&mut searcher, &grid, 0, &plain(query.start, query.goal)));
                queries += 1;
            }
        }
    }
    check_budget(&name, &first_map, "edited grid", grid.bytes(), EDITED_GRID_BUDGET);
    check_budget(&name, &first_map, "edited grid's searcher", searcher.bytes(), SEARCHER_BUDGET);
    queries
}

#[test]
#[ignore = "needs GRIDWAVE_SHARED_DIR"]
fn an_edited_grid_gives_every_length_of_the_dynamic_scenarios() {
    assert_eq!(replays().map(check_replay).collect::<Vec<_>>(), DYNAMIC_QUERIES);
}
