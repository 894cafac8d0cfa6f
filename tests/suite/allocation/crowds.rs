//! Fails each allocation of a crowd in any world, while the map and the goals change under it.

use super::*;
use crate::oracle::{Cell, Unit};

/// One state of the map.
struct Stage<'a> {
    scene: Scene,
    grid: CGrid<'a>,
}

/// A world, and the same after each of two edits. The first two numbers give plain squares.
fn stages<'a>(random: &mut Random, heap: &'a Heap, number: u32) -> [Stage<'a>; 3] {
    let map = Map::rooms(random, 34, 12, 6);
    let (mut map, unit) = if number < 2 { (map, walker(number)) } else { any_world(random, map) };
    let unit = Unit { size: 1, height: 0, ..unit };
    [(); 3].map(|()| {
        let stage =
            Stage { scene: Scene::new(map.clone(), unit.clone()), grid: CGrid::create(heap, &map, &unit).unwrap() };
        let (corner, patch) = map.edit(random);
        map.paste(corner, &patch);
        stage
    })
}

/// No two share a start or a goal, and each can arrive.
fn errands(random: &mut Random, scene: &Scene) -> Vec<[Cell; 2]> {
    let mut units: Vec<[Cell; 2]> = Vec::new();
    for _ in 0..8 {
        let [start, goal] = [(); 2].map(|()| scene.open_cell(random));
        let is_new = units.iter().all(|other| other[0] != start && other[1] != goal);
        if is_new && scene.is_open(start) && scene.outward(start)[scene.index(goal)].is_finite() {
            units.push([start, goal]);
        }
    }
    units
}

/// The last tick is for one unit alone, whose move shows whether the failure has left its distances wrong.
#[test]
fn ticks_are_right_after_any_failed_allocation() {
    let (random, grid_heap, mut failures) = (&mut seeded(140), Heap::default(), 0);
    for number in 0..8 {
        let stages = stages(random, &grid_heap, number);
        let errands = errands(random, &stages[0].scene);
        // The caller either asks again, or goes on to the next edit with the work half done.
        for asks_again in [true, false] {
            failures += each_allocation(|successes| {
                let heap = Heap::default();
                let mut crowd = CCrowd::create(&heap).unwrap();
                heap.fail_after(successes);
                let (mut units, mut failed) = (errands.clone(), false);
                for (tick, Stage { scene, grid }) in stages.iter().flat_map(|stage| [stage; 2]).enumerate() {
                    match tick {
                        1 => units.iter_mut().skip(1).step_by(2).for_each(|unit| unit[1] = errands[0][1]),
                        5 => units.truncate(1),
                        _ => {}
                    }
                    let mut stepped = crowd.step(grid, None, &units);
                    assert_eq!(stepped.as_ref().err(), heap.take_failure().then_some(&GW_ERROR_OUT_OF_MEMORY));
                    failed |= stepped.is_err();
                    if stepped.is_err() && asks_again {
                        stepped = Ok(crowd.step(grid, None, &units).unwrap());
                    }
                    assert_eq!(crowd.bytes(), heap.held());
                    let Ok(next) = stepped else { continue };
                    let verdict = match units[..] {
                        [alone] => scene.check_lone_move(alone, next[0]),
                        _ => scene.check_tick(&units.iter().map(|unit| unit[0]).collect::<Vec<_>>(), &next),
                    };
                    scene.expect(verdict, &(successes, tick, &units));
                    units.iter_mut().zip(next).for_each(|(unit, point)| unit[0] = point);
                }
                drop(crowd);
                assert_eq!(heap.held(), 0);
                failed
            });
        }
    }
    assert!(failures > 500, "{failures}");
}

#[test]
fn a_plan_carries_on_after_any_failed_allocation() {
    let (random, grid_heap, mut plans) = (&mut seeded(141), Heap::default(), 0);
    for number in 0..6 {
        let [Stage { scene, grid }, ..] = stages(random, &grid_heap, number);
        let units = errands(random, &scene);
        each_allocation(|successes| {
            let heap = Heap::default();
            let mut crowd = CCrowd::create(&heap).unwrap();
            heap.fail_after(successes);
            let (mut has_begun, mut failed) = (false, false);
            for _ in 0..6 {
                let status = if has_begun { crowd.advance(&grid, 400) } else { crowd.begin(&grid, None, &units) };
                assert_eq!(status.min(GW_OK), if heap.take_failure() { GW_ERROR_OUT_OF_MEMORY } else { GW_OK });
                assert_eq!(crowd.bytes(), heap.held());
                has_begun |= status == GW_IN_PROGRESS;
                failed |= status < 0;
                if status == GW_OK {
                    scene.expect(scene.check_plan(&units, &crowd.paths(units.len())), &(successes, &units));
                    plans += 1;
                }
            }
            drop(crowd);
            assert_eq!(heap.held(), 0);
            failed
        });
    }
    assert!(plans > 500, "{plans}");
}
