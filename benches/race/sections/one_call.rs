//! 4-way paths, from one call and from a grid.

use super::{announced, break_even};
use crate::{
    Result,
    chart::Chart,
    contenders::Course,
    measure,
    model::{Model, Unit},
    peers::{Faults, LIBRARIES},
    scene::Scene,
    table::Table,
};

const SAMPLE: usize = 200;
const PEER_SAMPLE: usize = 20;
const GROUP: &str = "One call, 4-way";

pub fn run(scenes: &[Scene], chart: &mut Chart) -> Result<()> {
    against_bfs(scenes, chart);
    against_libraries(scenes, chart);
    Ok(())
}

fn against_bfs(scenes: &[Scene], chart: &mut Chart) {
    let mut table = Table::new("map");
    for scene in announced("4-way against BFS", scenes) {
        let model = Model::new(&scene.map, Unit::FOUR);
        let (course, bfs) = Course::by_textbook(&model, &scene.sample(SAMPLE));
        let (one_call, grid) = (course.find_path(), course.grid(&model.grid()));
        let creation = measure::best(|| model.grid());
        table.row(&scene.name).amount("BFS", bfs).amount("find_path", one_call).amount("grid", grid);
        table.ratio("BFS / find_path", bfs / one_call).ratio("BFS / grid", bfs / grid);
        table.amount("grid creation", creation).amount("break-even", break_even(creation, one_call, grid));
    }
    table.print_with_summary(&format!(
        "4-way, against textbook BFS: µs a query, {SAMPLE} queries a map. Break-even is the number of queries after \
         which creating a grid has beaten find_path."
    ));
    chart.add(GROUP, "textbook BFS", &table, "BFS / find_path");
}

fn against_libraries(scenes: &[Scene], chart: &mut Chart) {
    let mut table = Table::new("map");
    let mut faults = [Faults::default(); LIBRARIES.len()];
    let heading = |peer: &str| format!("{peer} / find_path");
    for scene in announced("4-way against libraries", scenes) {
        let model = Model::new(&scene.map, Unit::FOUR);
        let (course, _) = Course::by_textbook(&model, &scene.sample(PEER_SAMPLE));
        let one_call = course.find_path();
        table.row(&scene.name).amount("find_path", one_call).amount("grid", course.grid(&model.grid()));
        for ((peer, run), faults) in LIBRARIES.iter().zip(&mut faults) {
            let showing = run(&course);
            table.amount(peer, showing.micros).ratio(&heading(peer), showing.micros / one_call);
            faults.add(showing.faults);
        }
    }
    table.print_with_summary(&format!(
        "4-way, against other libraries: µs a query, {PEER_SAMPLE} queries a map. Their set-up for the map is not \
         timed; find_path has none."
    ));
    for ((peer, _), faults) in LIBRARIES.iter().zip(faults) {
        faults.print(peer);
        chart.add(GROUP, peer, &table, &heading(peer));
    }
}
