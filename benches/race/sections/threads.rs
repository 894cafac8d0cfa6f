//! Two threads on the same grids, against one.

use crate::{
    contenders::{Course, search, write_out},
    error::Result,
    maps::scene::Scene,
    measure,
    model::{Model, Unit, check_cost},
    table::Table,
};
use gridwave::{Point, Searcher};
use std::thread;

const SAMPLE: usize = 100;
const ROUNDS: usize = 5;

pub fn run(scenes: &[Scene]) -> Result<()> {
    let prepare = |scene: &Scene| {
        let model = Model::new(&scene.map, Unit::EIGHT);
        let grid = model.grid();
        (Course::by_grid(&model, &grid, &scene.sample(SAMPLE)).cases, grid)
    };
    let jobs: Vec<_> = scenes.iter().map(prepare).collect();
    let largest = scenes.iter().map(|scene| scene.map.area()).max().unwrap_or(0);
    let work = &|(searcher, points): &mut (Searcher, Vec<Point>)| {
        for (cases, grid) in &jobs {
            for &(query, right) in cases {
                check_cost(write_out(search(searcher, grid, query), points).1, right);
            }
        }
    };

    let mut workers = [(); 2].map(|()| (Searcher::new(), vec![Point::default(); largest]));
    let mut fastest = [f64::INFINITY; 2];
    for count in [1, 2].repeat(ROUNDS) {
        let ((), micros) = measure::once_by_wall_clock(|| {
            thread::scope(|scope| {
                for worker in &mut workers[..count] {
                    scope.spawn(move || work(worker));
                }
            });
        });
        fastest[count - 1] = fastest[count - 1].min(micros / count as f64);
    }

    let queries: usize = jobs.iter().map(|(cases, _)| cases.len()).sum();
    let mut table = Table::new("threads");
    for (name, micros) in ["1", "2"].into_iter().zip(fastest) {
        table.row(name).amount("queries a second", queries as f64 * 1e6 / micros);
        table.ratio("against one", fastest[0] / micros);
    }
    table.print(&format!("Threads that share grids, 8-way: each asks the same {SAMPLE} queries of every map."));
    Ok(())
}
