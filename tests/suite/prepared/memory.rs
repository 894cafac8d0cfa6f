//! How much memory preparing takes, and what happens when there is none.

use super::*;
use crate::{
    heap::each_allocation,
    oracle::{Link, Unit},
};

const MOST_BYTES_PER_CELL: usize = 24;

#[test]
fn it_takes_at_most_24_bytes_a_cell() {
    let random = &mut seeded(906);
    let mut with_landmarks = 0;
    for (width, height) in [(4, 4), (33, 33), (36, 40), (46, 46), (61, 61), (68, 68), (76, 76), (121, 106), (1000, 4)] {
        for kind in 0..6 {
            let map = Map::noise(random, width, height, 10).with_terrain(random);
            let count = [0, 0, 0, 200, 20, 2][kind];
            let link = |_| Link { from: map.cell(random), to: map.cell(random), extra_cost: random.below(50) as u32 };
            let links = (0..(width * height).checked_div(count).unwrap_or(0)).map(link).collect();
            let unit = match kind {
                0 => walker(1),
                1 => Unit { by_mean: true, wrap_x: true, wrap_y: true, ..unit(1, false, 1, TABLES[2]) },
                _ => Unit { links, ..unit(1, false, 1, TABLES[2]) },
            };
            let heap = Heap::default();
            let mut grids = [(); 2].map(|()| CGrid::create(&heap, &map, &unit).unwrap());
            for round in 0..4 {
                assert_eq!(grids[1].prepare(0, i32::MAX), GW_OK);
                let added = grids[1].bytes() - grids[0].bytes();
                assert!(added <= MOST_BYTES_PER_CELL * map.cells.len(), "{added} bytes, {width}x{height}, kind {kind}");
                assert_eq!(grids[0].bytes() + grids[1].bytes(), heap.held());
                with_landmarks += usize::from(round == 0 && added > 0);
                let other = Map::noise(random, width, height, 20 - 6 * round).with_terrain(random);
                grids.iter_mut().for_each(|grid| assert_eq!(grid.write((0, 0), &other), GW_OK));
            }
        }
    }
    assert!(with_landmarks > 24, "only {with_landmarks} had landmarks");
}

#[test]
fn it_carries_on_after_each_failed_allocation() {
    let random = &mut seeded(907);
    let mut failures = 0;
    for _ in 0..8 {
        let before = any_scene(random);
        let mut map = before.map.clone();
        for _ in 0..30 {
            let (corner, patch) = gap(random, &map);
            map.paste(corner, &patch);
        }
        let scenes = [Scene::new(map, before.unit.clone()), before];
        let start = scenes[1].open_cell(random);
        let outwards = scenes.each_ref().map(|scene| scene.outward(start));
        failures += each_allocation(|successes| {
            let (heap, spare) = (Heap::default(), Heap::default());
            let mut grid = CGrid::create(&heap, &scenes[1].map, &scenes[1].unit).unwrap();
            let mut searcher = CSearcher::create(&spare).unwrap();
            heap.fail_after(successes);
            let mut has_failed = false;
            for (scene, outward) in scenes.iter().zip(&outwards).rev() {
                while grid.write((0, 0), &scene.map) != GW_OK {
                    assert!(heap.take_failure());
                    has_failed = true;
                }
                let mut status = GW_IN_PROGRESS;
                while status != GW_OK {
                    status = grid.prepare(0, i32::MAX);
                    assert_eq!(status, if heap.take_failure() { GW_ERROR_OUT_OF_MEMORY } else { GW_OK });
                    assert_eq!(grid.bytes(), heap.held());
                    has_failed |= status != GW_OK;
                    for _ in 0..4 {
                        let question = plain(start, scene.open_cell(random));
                        scene.check(outward, &question, |asked| searcher.ask(Source::Grid(&grid, 0), asked));
                    }
                }
            }
            drop(grid);
            assert_eq!(heap.held(), 0, "leaked");
            has_failed
        });
    }
    assert!(failures > 30, "only {failures} allocations");
}

#[test]
fn a_search_with_landmarks_carries_on_after_each_failed_allocation() {
    let random = &mut seeded(908);
    for _ in 0..12 {
        let (scene, spare) = (any_scene(random), Heap::default());
        let mut grid = CGrid::create(&spare, &scene.map, &scene.unit).unwrap();
        assert_eq!(grid.prepare(0, i32::MAX), GW_OK);
        let (question, source) = (plain(scene.open_cell(random), scene.open_cell(random)), Source::Grid(&grid, 0));
        let right = CSearcher::create(&spare).unwrap().search(source, &question, scene.area());
        each_allocation(|successes| {
            let heap = Heap::default();
            let mut searcher = CSearcher::create(&heap).unwrap();
            heap.fail_after(successes);
            let status = searcher.search(source, &question, scene.area()).status;
            let has_failed = heap.take_failure();
            assert_eq!(status, if has_failed { GW_ERROR_OUT_OF_MEMORY } else { right.status });
            if has_failed {
                assert_eq!(searcher.search(source, &question, scene.area()), right);
            }
            has_failed
        });
    }
}
