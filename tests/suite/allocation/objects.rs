//! Fails each allocation of the functions that make or change an object.

use super::*;
use crate::index::{cluttered_scene, layout::in_every_regime};

/// Each failure must leave nothing behind. `check` gets the object that is made once none fails.
fn fail_each_in_making<T>(
    make: impl Fn(&Heap) -> Result<Handle<'_, T>, gw_status>,
    mut check: impl FnMut(&Handle<'_, T>),
) {
    let failures = each_allocation(|successes| {
        let heap = Heap::default();
        heap.fail_after(successes);
        let (made, failed) = (make(&heap), heap.take_failure());
        assert_eq!(made.as_ref().err(), failed.then_some(&GW_ERROR_OUT_OF_MEMORY), "allocation {successes}");
        if let Ok(object) = made {
            assert_eq!(object.bytes(), heap.held());
            check(&object);
        }
        assert_eq!(heap.held(), 0, "allocation {successes}");
        failed
    });
    assert!(failures > 0);
}

#[test]
fn a_failed_create_leaves_nothing_behind() {
    let random = &mut seeded(120);
    for scene in scenes(random, 70, 66) {
        let check = |grid: &CGrid| check_answers(random, &scene, Source::Grid(grid, 0));
        fail_each_in_making(|heap| CGrid::create(heap, &scene.map, &scene.unit), check);
    }
    fail_each_in_making(|heap| CSearcher::create(heap), |new| assert_eq!(new.last_path(0).status, GW_ERROR_NO_SEARCH));
}

#[test]
fn a_failed_build_or_load_leaves_nothing_behind() {
    let (random, grid_heap) = (&mut seeded(121), Heap::default());
    for moves in [0, 1].repeat(3) {
        let scene = cluttered_scene(random, moves);
        let grid = CGrid::create(&grid_heap, &scene.map, &scene.unit).unwrap();
        let mut check = |index: &CIndex| check_answers(random, &scene, Source::Index(index));
        fail_each_in_making(|heap| CIndex::build(heap, &grid), &mut check);
        for stored in in_every_regime(&CIndex::build(&grid_heap, &grid).unwrap().save(), &scene.model) {
            fail_each_in_making(|heap| CIndex::load(heap, &stored), &mut check);
        }
    }
}

#[test]
fn a_failed_profile_leaves_the_grid_as_it_was() {
    let random = &mut seeded(122);
    for added in scenes(random, 70, 20) {
        let first = Scene::new(added.map.clone(), any_unit(random));
        let failures = each_allocation(|successes| {
            let heap = Heap::default();
            let mut grid = CGrid::create(&heap, &first.map, &first.unit).unwrap();
            let held = heap.held();
            heap.fail_after(successes);
            let (mut profile, failed) = (grid.add_profile(&added.unit), heap.take_failure());
            if failed {
                assert_eq!((profile, heap.held()), (Err(GW_ERROR_OUT_OF_MEMORY), held));
                check_answers(random, &first, Source::Grid(&grid, 0));
                profile = grid.add_profile(&added.unit);
            }
            assert_eq!((profile, grid.bytes()), (Ok(1), heap.held()));
            check_answers(random, &added, Source::Grid(&grid, 1));
            drop(grid);
            assert_eq!(heap.held(), 0);
            failed
        });
        assert!(failures > 0);
    }
}

#[test]
fn a_failed_write_changes_no_profile() {
    let random = &mut seeded(123);
    for _ in 0..40 {
        let units = [walker(1), unit(random.below(4) as u32, false, 2, random.pick(&TABLES))];
        let mut map = Map::noise(random, 70, 20, 5).with_terrain(random);
        let (before, (corner, patch)) = (units.clone().map(|unit| Scene::new(map.clone(), unit)), map.edit(random));
        map.paste(corner, &patch);
        let after = units.clone().map(|unit| Scene::new(map.clone(), unit));
        let failures = each_allocation(|successes| {
            let heap = Heap::default();
            let mut grid = CGrid::create(&heap, &before[0].map, &units[0]).unwrap();
            grid.add_profile(&units[1]).unwrap();
            heap.fail_after(successes);
            let (mut status, failed) = (grid.write(corner, &patch), heap.take_failure());
            if failed {
                assert_eq!(status, GW_ERROR_OUT_OF_MEMORY);
                check_every_cell(random, &before, &grid);
                status = grid.write(corner, &patch);
            }
            assert_eq!((status, grid.bytes()), (GW_OK, heap.held()));
            check_every_cell(random, &after, &grid);
            drop(grid);
            assert_eq!(heap.held(), 0);
            failed
        });
        assert!(failures > 0);
    }
}

/// A field shows a changed cell anywhere in the goal's region, which a few paths could miss.
fn check_every_cell(random: &mut Random, profiles: &[Scene], grid: &CGrid) {
    let heap = Heap::default();
    for (profile, scene) in (0..).zip(profiles) {
        let question = plain((0, 0), scene.open_cell(random));
        let field = CSearcher::create(&heap).unwrap().field(grid, profile, &question, scene.map.cells.len());
        scene.expect(scene.model.check_field(&question.goals, None, Some(&field.costs), None), &question);
    }
}
