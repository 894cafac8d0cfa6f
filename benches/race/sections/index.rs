//! The index: its queries, and what it costs to have one.

use super::{announced, break_even};
use crate::{
    Request, Result,
    chart::Chart,
    contenders::Course,
    measure,
    model::{Model, Unit},
    peers::{Faults, program},
    scene::Scene,
    table::Table,
};
use gridwave::{Grid, Index};

const EIGHT_WAY_SAMPLE: usize = 500;
const FOUR_WAY_SAMPLE: usize = 200;
const GROUP: &str = "Index";

pub fn run(request: &Request, scenes: &[Scene], chart: &mut Chart) -> Result<()> {
    eight_way(request, scenes, chart)?;
    four_way(scenes, chart)
}

/// An index that has been through its stored form, and the µs that building and loading took.
struct Baked {
    index: Index,
    build: f64,
    load: f64,
    peak_bytes: Option<f64>,
}

impl Baked {
    fn new(grid: &Grid) -> Result<Self> {
        let ((index, build), peak_bytes) = measure::with_peak_bytes(|| measure::once(|| Index::build(grid, 0)));
        let stored = index?.save();
        Ok(Self { index: Index::load(&stored)?, build, load: measure::best(|| Index::load(&stored)), peak_bytes })
    }

    fn tabulate(&self, table: &mut Table, scene: &Scene, grid_micros: f64, index_micros: f64) {
        table.amount("build, ms", self.build / 1e3).amount("load, ms", self.load / 1e3);
        table.amount("bytes a cell", self.index.bytes() as f64 / scene.map.area() as f64);
        table.amount("at the build's peak", self.peak_bytes.map(|bytes| bytes / scene.map.area() as f64));
        table.amount("break-even", break_even(self.build, grid_micros, index_micros));
    }
}

fn eight_way(request: &Request, scenes: &[Scene], chart: &mut Chart) -> Result<()> {
    let (mut speed, mut price) = (Table::new("map"), Table::new("map"));
    let mut peers = [("SGCH", &request.sgch), ("Warthog", &request.warthog)].map(|peer| (peer, Faults::default()));
    for scene in announced("8-way index", scenes) {
        let model = Model::new(&scene.map, Unit::EIGHT);
        let grid = model.grid();
        let baked = Baked::new(&grid)?;
        let course = Course::by_grid(&model, &grid, &scene.sample(EIGHT_WAY_SAMPLE));
        let (on_grid, ours) = (course.grid(&grid), course.index(&baked.index));
        speed.row(&scene.name).amount("index", ours).amount("grid", on_grid).ratio("grid / index", on_grid / ours);
        baked.tabulate(price.row(&scene.name), scene, on_grid, ours);
        for ((peer, path), faults) in &mut peers {
            let Some(path) = path else { continue };
            let report = program::run(path, &course)?;
            let micros = report.as_ref().map(|report| report.showing.micros);
            speed.amount(peer, micros).ratio(&format!("{peer} / index"), micros.map(|micros| micros / ours));
            let Some(report) = report else { continue };
            faults.add(report.showing.faults);
            if *peer == "SGCH" {
                price.amount("SGCH build, ms", report.seconds_preparing * 1e3);
                price.amount("SGCH bytes a cell", report.bytes_prepared / scene.map.area() as f64);
            }
        }
    }
    speed.print_with_summary(&format!(
        "8-way index: µs a query, {EIGHT_WAY_SAMPLE} queries a map. A dash marks a map that the peer could not prepare."
    ));
    peers.iter().for_each(|((peer, _), faults)| faults.print(peer));
    price.print_with_summary(
        "The price of an 8-way index. Break-even is the number of those queries after which building it has beaten \
         searching the grid.",
    );
    chart.add(GROUP, "SGCH-JPD, 8-way", &speed, "SGCH / index");
    chart.add(GROUP, "Warthog JPS, 8-way", &speed, "Warthog / index");
    Ok(())
}

fn four_way(scenes: &[Scene], chart: &mut Chart) -> Result<()> {
    let mut table = Table::new("map");
    for scene in announced("4-way index", scenes) {
        let model = Model::new(&scene.map, Unit::FOUR);
        let grid = model.grid();
        let baked = Baked::new(&grid)?;
        let (course, bfs) = Course::by_textbook(&model, &scene.sample(FOUR_WAY_SAMPLE));
        let (ours, on_grid) = (course.index(&baked.index), course.grid(&grid));
        table.row(&scene.name).amount("BFS", bfs).amount("grid", on_grid).amount("index", ours);
        baked.tabulate(table.ratio("BFS / index", bfs / ours), scene, on_grid, ours);
    }
    table.print_with_summary(&format!(
        "4-way index, against textbook BFS: µs a query, {FOUR_WAY_SAMPLE} queries a map. Break-even is the number of \
         queries after which building it has beaten searching the grid."
    ));
    chart.add(GROUP, "textbook BFS, 4-way", &table, "BFS / index");
    Ok(())
}
