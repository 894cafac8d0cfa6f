//! What a build accepts, reports and keeps.

use super::{check_index, cluttered_scene};
use crate::{
    abi::*,
    cases::*,
    client::{CGrid, CIndex},
    generate::{FLOOR, Map, WALL},
    heap::Heap,
};
use gridwave::{Grid, Index, Searcher};

#[test]
fn rules_for_bytes_that_are_not_on_the_map_leave_no_trace() {
    let map = Map::filled(70, 9, FLOOR);
    let [plain, varied] = [[3; 5], [3, 1, 255, 0, 254]].map(|floor| grid_of(&map, &unit(1, false, 1, floor)));
    assert_eq!(Index::build(&plain, 0).unwrap().save(), Index::build(&varied, 0).unwrap().save());
}

#[test]
fn an_index_outlives_its_grid_and_ignores_later_edits() {
    let random = &mut seeded(82);
    let scene = cluttered_scene(random, 1);
    let mut grid = Grid::new(&view(&scene.map), &rules(&scene.unit)).unwrap();
    let index = Index::build(&grid, 0).unwrap();
    grid.write(point((0, 0)), &view(&Map::filled(scene.map.width, scene.map.height, WALL))).unwrap();
    drop(grid);
    check_index(random, &scene, &index, &mut Searcher::new(), 8);
}

/// Enough work for reports from part of the way through.
fn busy_grid(heap: &Heap) -> CGrid<'_> {
    CGrid::create(heap, &Map::noise(&mut seeded(83), 64, 56, 12), &walker(1)).unwrap()
}

fn reported_fractions(grid: &CGrid) -> Vec<f64> {
    let mut fractions = Vec::new();
    let record = |fraction| {
        fractions.push(fraction);
        0
    };
    CIndex::build_with_progress(&Heap::default(), grid, record).unwrap();
    fractions
}

#[test]
fn progress_rises_from_0_to_1() {
    let fractions = reported_fractions(&busy_grid(&Heap::default()));
    assert!(fractions.len() > 4 && fractions.is_sorted(), "{fractions:?}");
    assert_eq!((fractions[0], fractions[fractions.len() - 1]), (0.0, 1.0));
}

#[test]
fn cancelling_at_each_report_stops_at_once_and_leaks_nothing() {
    let grid_heap = Heap::default();
    let grid = busy_grid(&grid_heap);
    for (last, verdict) in (1..=reported_fractions(&grid).len()).zip([1, -1, i32::MIN].into_iter().cycle()) {
        let (heap, mut reports) = (Heap::default(), 0);
        let cancel = |_| {
            reports += 1;
            if reports == last { verdict } else { 0 }
        };
        assert_eq!(CIndex::build_with_progress(&heap, &grid, cancel).err(), Some(GW_ERROR_CANCELLED));
        assert_eq!((reports, heap.held()), (last, 0));
    }
}
