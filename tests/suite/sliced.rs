//! Searches that are spread over several calls.

use crate::{
    cases::*,
    oracle::{Link, Overlay, Question, Unit, thin_wall},
};
use gridwave::{Error, Index, Options, Searcher};
use std::sync::Arc;

#[test]
fn any_budget_gives_the_points_of_the_whole_search() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(40), 700, 10, |random, scene| {
        let question = scene.any_question(random);
        let whole = ask(&mut searcher, &scene.grid, 0, &question);
        for budget in [1, 2, 3, random.between(4, 40) as u32, 500, u32::MAX] {
            begin(&mut searcher, &scene.grid, 0, &question);
            assert!(searcher.last_path().unwrap().is_none());
            assert_eq!(finish(&mut searcher, &scene.grid, budget).0, whole, "budget {budget}, {question:?}");
            assert_eq!(answer(searcher.last_path().unwrap().unwrap()), whole);
            assert_eq!(searcher.advance(&scene.grid, 1).err(), Some(Error::NoSearch));
        }
    });
}

#[test]
fn a_long_search_takes_many_small_slices() {
    for unit in [walker(0), walker(1), walker(3), unit(1, false, 1, TABLES[2])] {
        let random = &mut seeded(41);
        let scene = Scene::new(Map::maze(random, 301, 301, 1).with_terrain(random), unit);
        let mut searcher = Searcher::new();
        begin(&mut searcher, &scene.grid, 0, &plain((0, 0), (300, 300)));
        let (answer, slices) = finish(&mut searcher, &scene.grid, 10);
        assert!(slices as usize > answer.points.len() / 100, "{slices} slices for {} points", answer.points.len());
    }
}

/// A search from the goal would cover the field, where a textbook one only follows the corridor.
#[test]
fn a_start_up_a_corridor_costs_only_the_corridor() {
    for unit in [walker(0), walker(1), unit(1, false, 1, TABLES[2])] {
        let mut map = Map::noise(&mut seeded(44), 400, 400, 20);
        for (y, byte) in [(0, 2), (1, 1), (2, 0), (3, 1)] {
            map.fill((0, y), 400, 1, byte);
        }
        map.fill((399, 1), 1, 1, 0);
        map.fill((0, 3), 1, 30, 0);
        let (scene, mut searcher) = (Scene::new(map, unit), Searcher::new());
        begin(&mut searcher, &scene.grid, 0, &plain((0, 0), (0, 3)));
        let (answer, slices) = finish(&mut searcher, &scene.grid, 1);
        assert_eq!(answer.points.len(), 802);
        assert!(slices < 2000, "{slices} slices");
    }
}

#[test]
fn high_costs_that_barely_differ_take_each_cell_about_once() {
    for moves in [0, 1] {
        let random = &mut seeded(45);
        let map = Map::drawn(200, 200, |_, _| random.pick(&[0, 2]));
        let (scene, mut searcher) = (Scene::new(map, unit(moves, false, 1, [254, 255, 0, 0, 0])), Searcher::new());
        begin(&mut searcher, &scene.grid, 0, &plain((0, 0), (199, 120)));
        let (answer, slices) = finish(&mut searcher, &scene.grid, 1);
        scene.check(&scene.model.outward((0, 0)), &plain((0, 0), (199, 120)), |_| answer.clone());
        assert!(slices < 200 * 200, "{slices} slices");
    }
}

#[test]
fn a_changed_grid_is_reported_and_the_search_carries_on_once_it_is_restored() {
    let (mut searcher, mut interrupted) = (Searcher::new(), 0);
    Scene::each(&mut seeded(42), 400, 3, |random, mut scene| {
        let question = scene.any_question(random);
        begin(&mut searcher, &scene.grid, 0, &question);
        let (whole, slices) = finish(&mut searcher, &scene.grid, 5);
        begin(&mut searcher, &scene.grid, 0, &question);
        let before = random.below(slices as i32) as u32;
        (0..before).for_each(|_| assert!(searcher.advance(&scene.grid, 5).unwrap().is_none()));
        interrupted += u32::from(before > 0);

        let cell = scene.map.cell(random);
        let old = scene.map.cells[scene.model.index(cell)];
        scene.grid.write(point(cell), &view(&Map::filled(1, 1, old ^ 1))).unwrap();
        assert_eq!(searcher.advance(&scene.grid, 5).err(), Some(Error::GridChanged));
        scene.grid.write(point(cell), &view(&Map::filled(1, 1, old))).unwrap();
        assert_eq!(finish(&mut searcher, &scene.grid, 5), (whole, slices - before));
    });
    assert!(interrupted > 100);
}

#[test]
fn an_own_cost_or_a_height_is_a_changed_grid_until_it_is_written_back() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(47), 400, 0, |random, scene| {
        let is_height = random.one_in(2);
        let mut unit = Unit { climb_cost: 2.0, ..scene.unit };
        let plane = if is_height { &mut unit.heights } else { &mut unit.own_costs };
        let cell = scene.map.cell(random);
        let old = plane.get(scene.model.index(cell)).copied().unwrap_or(0.0);
        // A plane of zeroes may be searched by another engine than none at all, so here it is there from the start.
        plane.resize(scene.map.cells.len(), 0.0);
        let mut scene = Scene::new(scene.map, unit);
        let question = scene.any_question(random);
        let (whole, slices) = ask_in_slices(&mut searcher, &scene.grid, &question, 5);
        begin(&mut searcher, &scene.grid, 0, &question);
        let before = random.below(slices as i32) as u32;
        (0..before).for_each(|_| assert!(searcher.advance(&scene.grid, 5).unwrap().is_none()));
        for value in [4.321, old] {
            let patch = Floats::drawn(1, 1, |_, _| value);
            match is_height {
                true => scene.grid.write_heights(point(cell), &floats(&patch)).unwrap(),
                false => scene.grid.write_costs(0, point(cell), &floats(&patch)).unwrap(),
            }
            if value != old {
                assert_eq!(searcher.advance(&scene.grid, 5).err(), Some(Error::GridChanged));
            }
        }
        assert_eq!(finish(&mut searcher, &scene.grid, 5), (whole, slices - before));
    });
}

#[test]
fn a_first_write_of_zeroes_is_either_a_changed_grid_or_no_change_at_all() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(48), 400, 0, |random, scene| {
        let mut scene = scene.rules_alone();
        let question = scene.any_question(random);
        let (whole, slices) = ask_in_slices(&mut searcher, &scene.grid, &question, 5);
        begin(&mut searcher, &scene.grid, 0, &question);
        (0..random.below(slices as i32)).for_each(|_| assert!(searcher.advance(&scene.grid, 5).unwrap().is_none()));
        let zero = Floats::drawn(1, 1, |_, _| 0.0);
        match random.one_in(2) {
            true => scene.grid.write_heights(point((0, 0)), &floats(&zero)).unwrap(),
            false => scene.grid.write_costs(0, point((0, 0)), &floats(&zero)).unwrap(),
        }
        match searcher.advance(&scene.grid, u32::MAX) {
            Ok(path) => assert_eq!(path.map(answer), Some(whole)),
            Err(error) => assert_eq!(error, Error::GridChanged),
        }
    });
}

/// One gets its heights in a first write, and the other in a later one, with the zeroes negative.
#[test]
fn grids_with_equal_heights_are_twins_whether_or_not_the_rules_heed_them() {
    let slope = |sign: f32| Floats::drawn(40, 20, |x, _| if x < 20 { sign * 0.0 } else { 1.0 });
    for climb_cost in [0.0, 2.0] {
        let with = |heights| grid_of(&Map::filled(40, 20, FLOOR), &Unit { climb_cost, heights, ..walker(1) });
        let (first, mut twin) = (with(slope(1.0).values), with(vec![7.0; 40 * 20]));
        twin.write_heights(point((0, 0)), &floats(&slope(-1.0))).unwrap();
        let (mut searcher, question) = (Searcher::new(), plain((0, 0), (39, 19)));
        let whole = ask(&mut searcher, &first, 0, &question);
        begin(&mut searcher, &first, 0, &question);
        assert_eq!(finish(&mut searcher, &twin, 5).0, whole);
    }
}

#[test]
fn a_twin_grid_can_take_over_at_any_slice() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(43), 400, 3, |random, scene| {
        let other = Map::noise(random, scene.map.width, scene.map.height, 30);
        let mut twin = grid_of(&other, &scene.unit);
        twin.write(point((0, 0)), &view(&scene.map)).unwrap();
        let question = scene.any_question(random);
        let whole = ask(&mut searcher, &scene.grid, 0, &question);
        begin(&mut searcher, &scene.grid, 0, &question);
        while searcher.advance(random.pick(&[&scene.grid, &twin]), 4).unwrap().is_none() {}
        assert_eq!(answer(searcher.last_path().unwrap().unwrap()), whole);
    });
}

#[test]
fn the_same_bytes_under_other_rules_or_sides_are_a_changed_grid() {
    let grid = |width, height, unit| grid_of(&Map::filled(width, height, 0), &unit);
    let mut searcher = Searcher::new();
    begin(&mut searcher, &grid(8, 4, walker(1)), 0, &plain((0, 0), (7, 3)));
    let units = [walker(2), unit(1, true, 1, [1; 5]), unit(1, false, 2, [1; 5]), unit(1, false, 1, [2; 5])];
    for other in units.map(|unit| grid(8, 4, unit)).into_iter().chain([grid(4, 8, walker(1))]) {
        assert_eq!(searcher.advance(&other, 1).err(), Some(Error::GridChanged));
    }
    assert_eq!(finish(&mut searcher, &grid(8, 4, walker(1)), 1).0.points.len(), 8);
}

#[test]
fn other_rules_or_links_are_a_changed_grid_until_they_are_set_back() {
    let link = Link { from: (1, 0), to: (6, 3), extra_cost: 1 };
    let first = Unit { links: vec![link], ..walker(1) };
    let others = [
        Unit { moves: 5, ..first.clone() },
        Unit { height: 2, ..first.clone() },
        Unit { wrap_x: true, ..first.clone() },
        Unit { wrap_y: true, ..first.clone() },
        Unit { barriers: [thin_wall(0); 256], ..first.clone() },
        Unit { wide_costs: Some(cost_table([257, 1, 1, 1, 1])), ..first.clone() },
        Unit { by_mean: true, ..first.clone() },
        Unit { climb_cost: 1.0, ..first.clone() },
        Unit { descent_cost: 1.0, ..first.clone() },
        Unit { max_climb: 1.0, ..first.clone() },
        Unit { max_drop: 1.0, ..first.clone() },
        Unit { links: Vec::new(), ..first.clone() },
        Unit { links: vec![Link { extra_cost: 2, ..link }], ..first.clone() },
        Unit { links: vec![Link { to: (6, 2), ..link }], ..first.clone() },
        Unit { links: vec![Link { from: link.to, to: link.from, ..link }], ..first.clone() },
    ];
    let mut grid = grid_of(&Map::filled(8, 4, FLOOR), &first);
    let mut searcher = Searcher::new();
    for other in &others {
        begin(&mut searcher, &grid, 0, &plain((0, 0), (7, 3)));
        for (unit, error) in [(other, Some(Error::GridChanged)), (&first, None)] {
            grid.set_rules(0, &rules(unit)).unwrap();
            grid.set_links(0, &links(unit)).unwrap();
            assert_eq!(searcher.advance(&grid, u32::MAX).err(), error, "{other:?}");
        }
        assert_eq!(searcher.last_path().unwrap().unwrap().cost(), 4.0);
    }
}

#[test]
fn a_sliced_search_keeps_the_overlay_that_it_began_with() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(46), 300, 4, |random, scene| {
        let overlay = Some(any_overlay(random, scene.width, scene.height));
        let mut question = Question { overlay, ..scene.any_question(random) };
        let whole = ask(&mut searcher, &scene.grid, 0, &question);
        begin(&mut searcher, &scene.grid, 0, &question);
        Arc::get_mut(&mut question.overlay.as_mut().unwrap().bytes).unwrap().fill(Overlay::WALL);
        assert_eq!(finish(&mut searcher, &scene.grid, 9).0, whole);
    });
}

#[test]
fn any_other_query_abandons_a_sliced_search() {
    let grid = &Scene::new(Map::drawn(9, 9, |x, y| u8::from((x, y) == (4, 4))), walker(0)).grid;
    let (index, options, corner) = (Index::build(grid, 0).unwrap(), &Options::default(), point((0, 0)));
    for query in 0..6 {
        let mut searcher = Searcher::new();
        begin(&mut searcher, grid, 0, &plain((0, 0), (8, 8)));
        let done = match query {
            0 => searcher.search(grid, options, corner, corner).is_ok(),
            1 => searcher.search_index(&index, options, corner, corner).is_ok(),
            2 => searcher.movement_range(grid, options, corner).is_ok(),
            3 => searcher.flow_field(grid, options, &[corner], Some(&mut [0.0; 81]), None).is_ok(),
            4 => searcher.movement_range(grid, options, point((4, 4))) == Ok(None),
            _ => searcher.reserve(grid).is_ok(),
        };
        assert!(done);
        assert_eq!(searcher.advance(grid, 1).err(), Some(Error::NoSearch), "query {query}");
    }
}
