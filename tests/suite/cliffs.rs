//! Ordinary queries that could cost as much as the whole map. Work is counted in slices, and room in bytes.

use crate::{
    cases::*,
    oracle::{Answer, Area, Cell, Link, Overlay, Question, Status, Unit},
};
use gridwave::{Grid, Searcher};

const SIDE: i32 = 1024;
const AREA: usize = (SIDE * SIDE) as usize;
const BUDGET: u32 = 100;

/// Byte 2 is a road, and the others are dearer than the floor.
fn rambler() -> Unit {
    unit(1, false, 1, [3, 1, 4, 6, 9])
}

fn countryside() -> Map {
    Map::drawn(SIDE, SIDE, |x, y| [FLOOR, 3, FLOOR, 4, 2][((x / 7 + y / 5 * 3 + x / 31) % 5) as usize])
}

/// The answer, and the slices that it took.
fn work(grid: &Grid, question: &Question) -> (Answer, u32) {
    ask_in_slices(&mut Searcher::new(), grid, question, BUDGET)
}

/// The search must get this status for one unit of work in a hundred cells of the map, and half a byte a cell.
#[track_caller]
fn assert_local(grid: &Grid, question: &Question, status: Status) -> Answer {
    let (answer, slices) = work(grid, question);
    assert_eq!(answer.status, status);
    // Each goal has to be looked at.
    let most = AREA / 100 + 8 * question.goals.len();
    assert!((slices * BUDGET) as usize <= most, "{slices} slices of {BUDGET}");

    // A sliced search copies the overlay, so the bytes are those of a whole one.
    let mut searcher = Searcher::new();
    ask(&mut searcher, grid, 0, question);
    assert!(searcher.bytes() <= AREA / 2 + 64 * question.goals.len(), "{} bytes", searcher.bytes());
    answer
}

#[test]
fn one_odd_cell_does_not_slow_the_rest_of_the_map() {
    let random = &mut seeded(240);
    for kind in [2, 4, 5] {
        let mut scene = Scene::new(Map::of_kind(random, kind, 512, 512), rambler());
        let questions = [(); 20].map(|()| plain(scene.open_cell(random), scene.open_cell(random)));
        let total = |grid: &Grid| questions.iter().map(|question| work(grid, question).1).sum::<u32>();
        let even = total(&scene.grid);
        let odd_cell = scene.open_cell(random);
        for byte in [2, 5] {
            scene.grid.write(point(odd_cell), &view(&Map::filled(1, 1, byte))).unwrap();
            let uneven = total(&scene.grid);
            assert!(uneven <= 5 * even, "map {kind}: {uneven} slices with one byte {byte}, and {even} without");
        }
    }
}

#[test]
fn a_short_search_on_terrain_stays_near() {
    assert_local(&grid_of(&countryside(), &rambler()), &plain((500, 500), (512, 491)), Status::Found);
}

#[test]
fn ten_thousand_far_goals_do_not_slow_the_way_to_a_near_one() {
    let random = &mut seeded(241);
    let mut goals: Vec<Cell> = (0..10_000).map(|_| (random.between(100, SIDE - 1), random.below(SIDE))).collect();
    goals[7000] = (14, 505);
    for map in [countryside(), Map::filled(SIDE, SIDE, FLOOR)] {
        let question = Question { goals: goals.clone(), nearest: true, ..plain((10, 500), (0, 0)) };
        assert_eq!(assert_local(&grid_of(&map, &rambler()), &question, Status::Found).goal, Some(7000));
    }
}

#[test]
fn closest_from_a_shut_room_looks_only_at_the_room() {
    let mut map = Map::filled(SIDE, SIDE, FLOOR);
    map.fill((20, 20), 12, 12, WALL);
    map.fill((21, 21), 10, 10, FLOOR);
    let grid = grid_of(&map, &rambler());
    for count in [1, 100] {
        let goals = (0..count).map(|n| (1000 - 2 * n, 700 + 3 * n)).collect();
        let question = Question { goals, nearest: true, closest: true, ..plain((25, 25), (0, 0)) };
        assert_eq!(assert_local(&grid, &question, Status::Partial).points.last(), Some(&(30, 30)));
    }
}

#[test]
fn closest_under_a_limit_does_not_flood_all_that_is_in_range() {
    let grid = grid_of(&Map::filled(SIDE, SIDE, FLOOR), &walker(1));
    let question = Question { closest: true, limit: Some(450.0), ..plain((500, 500), (1020, 500)) };
    assert_eq!(assert_local(&grid, &question, Status::Partial).points.last(), Some(&(950, 500)));
}

#[test]
fn leaving_a_blocked_start_takes_one_search() {
    let scene = Scene::new(Map::maze(&mut Random(5), 301, 301, 1), walker(1));
    let (answer, blocked) = work(&scene.grid, &Question { leave: true, ..plain((151, 151), (0, 0)) });
    let (_, open) = work(&scene.grid, &plain(answer.points[1], (0, 0)));
    let (_, beside_a_wall) = work(&scene.grid, &Question { leave: true, ..plain((151, 150), (0, 0)) });
    assert!(blocked.max(beside_a_wall) <= 2 * open + 2, "{blocked} and {beside_a_wall} slices, against {open}");
}

#[test]
fn a_goal_that_other_units_surround_is_refused_without_a_flood() {
    let ring = Map::drawn(SIDE, SIDE, |x, y| if (x - 900).abs().max((y - 800).abs()) == 1 { Overlay::WALL } else { 0 });
    let question = Question { overlay: Some(Overlay::new(ring.cells)), ..plain((10, 10), (900, 800)) };
    for map in [countryside(), Map::filled(SIDE, SIDE, FLOOR)] {
        assert_local(&grid_of(&map, &rambler()), &question, Status::NoPath);
    }
}

#[test]
fn a_radius_of_a_thousand_is_not_turned_into_a_list_of_cells() {
    let question = Question { area: Area::Radius(1000), ..plain((3, 500), (SIDE - 1, 500)) };
    for map in [countryside(), Map::filled(SIDE, SIDE, FLOOR)] {
        let answer = assert_local(&grid_of(&map, &rambler()), &question, Status::Found);
        assert_eq!(answer.points.last().map(|end| end.0), Some(23));
    }
}

#[test]
fn links_and_seams_do_not_cost_the_search_its_estimate() {
    let map = Map::filled(SIDE, SIDE, FLOOR);
    let links = vec![Link { from: (5, 5), to: (1000, 1000), extra_cost: 0 }];
    let linked = grid_of(&map, &Unit { links, ..rambler() });
    assert_local(&linked, &plain((300, 500), (600, 500)), Status::Found);
    assert_local(&linked, &plain((200, 5), (800, 1000)), Status::Found);
    assert_local(&grid_of(&map, &Unit { wrap_x: true, ..rambler() }), &plain((150, 500), (850, 500)), Status::Found);
}
