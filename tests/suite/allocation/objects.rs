//! Fails each allocation of the functions that make or change an object.

use super::*;
use crate::{index::layout::in_every_regime, oracle::Unit, tamper::FROZEN};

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
    for scene in index_scenes(random, 4) {
        let grid = CGrid::create(&grid_heap, &scene.map, &scene.unit).unwrap();
        let mut check = |index: &CIndex| check_answers(random, &scene, Source::Index(index));
        for effort in [GW_EFFORT_FULL, GW_EFFORT_QUICK] {
            fail_each_in_making(|heap| CIndex::build_with(heap, &grid, 0, effort, |_| 0), &mut check);
        }
        for stored in in_every_regime(&CIndex::build(&grid_heap, &grid).unwrap().save(), &scene.model) {
            fail_each_in_making(|heap| CIndex::load(heap, &stored), &mut check);
        }
    }
}

#[test]
fn a_failed_build_of_landmarks_leaves_nothing_behind() {
    let (random, grid_heap) = (&mut Random(126), Heap::default());
    let waves = Floats::drawn(70, 50, |x, y| 1.0 + ((x / 3 + y / 2) % 9) as f32).values;
    let hiker = Unit { own_costs: waves.clone(), heights: waves, climb_cost: 2.0, ..walker(1) };
    let scene = Scene::new(Map::rooms(random, 70, 50, 14), hiker);
    let grid = CGrid::create(&grid_heap, &scene.map, &scene.unit).unwrap();
    let check = |index: &CIndex| {
        assert_eq!(index.contents(), GW_INDEX_LANDMARKS);
        check_answers(random, &scene, Source::Index(index));
    };
    fail_each_in_making(|heap| CIndex::build_with(heap, &grid, 0, GW_EFFORT_QUICK, |_| 0), check);
}

#[test]
fn a_failed_load_of_each_released_format_leaves_nothing_behind() {
    for file in FROZEN {
        let saved_again = CIndex::load(&Heap::default(), file).unwrap().save();
        fail_each_in_making(|heap| CIndex::load(heap, file), |index| assert!(index.save() == saved_again));
    }
}

#[test]
fn a_failed_profile_leaves_the_grid_as_it_was() {
    let random = &mut seeded(122);
    for added in scenes(random, 70, 20).iter().map(Scene::rules_alone) {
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

/// Fails each allocation of a `change` to a grid whose profiles are `before`. The grid must answer as it did, and
/// as `after` once the change has been made again. Returns how many were failed.
fn fail_each_in_changing(
    random: &mut Random,
    before: &[Scene],
    after: &[Scene],
    change: impl Fn(&mut CGrid) -> gw_status,
) -> usize {
    each_allocation(|successes| {
        let heap = Heap::default();
        let mut grid = CGrid::create(&heap, &before[0].map, &before[0].unit).unwrap();
        for scene in &before[1..] {
            let profile = grid.add_profile(&scene.unit).unwrap();
            grid.furnish(profile, &scene.unit).unwrap();
        }
        heap.fail_after(successes);
        let mut status = change(&mut grid);
        let failed = heap.take_failure();
        if failed {
            assert_eq!((status, grid.bytes()), (GW_ERROR_OUT_OF_MEMORY, heap.held()));
            check_every_cell(random, before, &grid);
            status = change(&mut grid);
        }
        assert_eq!((status, grid.bytes()), (GW_OK, heap.held()));
        check_every_cell(random, after, &grid);
        drop(grid);
        assert_eq!(heap.held(), 0);
        failed
    })
}

/// A field shows a changed cell anywhere in the goal's region, which a few paths could miss.
fn check_every_cell(random: &mut Random, profiles: &[Scene], grid: &CGrid) {
    let heap = Heap::default();
    let mut searcher = CSearcher::create(&heap).unwrap();
    for (profile, scene) in (0..).zip(profiles) {
        grid.assert_rules(profile, &scene.unit);
        let question = plain((0, 0), scene.open_cell(random));
        scene.expect(searcher.field(grid, profile, &question, scene.area()).check(scene, &question), &question);
        assert!(scene.cells().map(|cell| grid.region(profile, cell)).eq(scene.regions()), "{:?}", scene.unit);
    }
}

fn fenced_map(random: &mut Random) -> Map {
    Map::noise(random, 70, 12, 5).with_terrain(random).with_fences(random)
}

#[test]
fn a_failed_write_changes_no_profile() {
    let random = &mut seeded(123);
    for _ in 0..40 {
        let mut map = fenced_map(random);
        let units = [any_traveller(random, &map), unit(random.below(4) as u32, false, 2, random.pick(&TABLES))];
        let before = units.clone().map(|unit| Scene::new(map.clone(), unit));
        let (corner, patch) = map.edit(random);
        map.paste(corner, &patch);
        let after = units.map(|unit| Scene::new(map.clone(), unit));
        assert!(fail_each_in_changing(random, &before, &after, |grid| grid.write(corner, &patch)) > 0);
    }
}

#[test]
fn failed_rules_or_links_leave_the_old_ones() {
    let random = &mut seeded(124);
    for _ in 0..40 {
        let map = fenced_map(random);
        let old = any_traveller(random, &map);
        let old = any_ground(random, &map, old);
        let new_rules = old.under_rules(any_traveller(random, &map));
        let new_links = Unit { links: any_links(random, &map), ..old.clone() };
        let [before, ruled, linked] =
            [&old, &new_rules, &new_links].map(|unit| [Scene::new(map.clone(), unit.clone())]);
        assert!(fail_each_in_changing(random, &before, &ruled, |grid| grid.set_rules(0, &new_rules)) > 0);
        assert!(fail_each_in_changing(random, &before, &linked, |grid| grid.set_links(0, &new_links.links)) > 0);
    }
}

/// A first write makes profiles anew, and a later one needs room only for a large unit.
#[test]
fn failed_costs_or_heights_change_no_profile() {
    let random = &mut seeded(125);
    for _ in 0..30 {
        let map = fenced_map(random);
        let first = any_traveller(random, &map);
        let first = any_ground(random, &map, first);
        let large = Unit { size: 2, climb_cost: 1.5, max_drop: 1.0, heights: first.heights.clone(), ..walker(1) };
        let units = [first, large];
        let scenes = |units: &[Unit; 2]| units.clone().map(|unit| Scene::new(map.clone(), unit));
        let before = scenes(&units);

        let (mut costed, profile) = (units.clone(), random.below(2) as u32);
        let (corner, costs) = map.edit_floats(random, Floats::costs);
        costs.paste_into(&mut costed[profile as usize].own_costs, &map, corner);
        let write = |grid: &mut CGrid| grid.write_costs(profile, corner, &costs);
        let failures = fail_each_in_changing(random, &before, &scenes(&costed), write);
        assert!(failures > 0 || !units[profile as usize].own_costs.is_empty());

        let mut raised = units.clone();
        let (corner, heights) = map.edit_floats(random, Floats::heights);
        raised.iter_mut().for_each(|unit| heights.paste_into(&mut unit.heights, &map, corner));
        let failures =
            fail_each_in_changing(random, &before, &scenes(&raised), |grid| grid.write_heights(corner, &heights));
        assert!(failures > 0 || !units[0].heights.is_empty());
    }
}
