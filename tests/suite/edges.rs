//! The largest sides, the dearest paths and the most awkward patterns.

use crate::{
    cases::*,
    oracle::{Form, Link, ODD_COLUMNS, ODD_ROWS, Question, Unit},
};
use gridwave::{Grid, Index, Options, Searcher, find_path};
use std::f64::consts::SQRT_2;

const MOST: i32 = 32_768;

/// Every kind of query that suits the unit, from the top left.
fn check_all(scene: &Scene, goal: (i32, i32)) {
    let (outward, mut searcher) = (scene.model.outward((0, 0)), Searcher::new());
    let path = find_path(&view(&scene.map), &rules(&scene.unit), point((0, 0)), point(goal)).unwrap();
    scene.check(&outward, &plain((0, 0), goal), |_| answer(&path));
    // Under other rules, an index of these maps takes seconds to build.
    let index = (scene.unit == Unit { costs: scene.unit.costs, ..walker(scene.moves % 2) })
        .then(|| Index::load(&Index::build(&scene.grid, 0).unwrap().save()).unwrap());
    for form in [Form::Turns, Form::Smooth] {
        let question = Question { form, closest: true, ..plain((0, 0), goal) };
        scene.search(&mut searcher, &outward, &question);
        if let Some(index) = &index {
            scene.check(&outward, &question, |asked| ask_index(&mut searcher, index, asked));
        }
    }
    scene.field(&mut searcher, &plain((0, 0), goal));
}

#[test]
fn the_longest_row_and_column_work() {
    for (width, height) in [(MOST, 1), (1, MOST), (MOST, 3), (3, MOST), (1, 1)] {
        for moves in 0..4 {
            let mut map = Map::filled(width, height, FLOOR);
            map.fill((1, 1), 1, 1, WALL);
            check_all(&Scene::new(map, unit(moves, false, 1, [255; 5])), (width - 1, height - 1));
        }
    }
}

#[test]
fn the_longest_rows_and_columns_work_in_hex_and_round_a_seam() {
    for (width, height) in [(MOST, 1), (1, MOST), (MOST, 4), (4, MOST)] {
        for moves in [1, 4, ODD_ROWS, ODD_COLUMNS] {
            let mut map = Map::filled(width, height, FLOOR);
            map.fill((1, 1), 1, 1, 2);
            let [wrap_x, wrap_y] = may_wrap(&walker(moves), width, height);
            let scene = Scene::new(map, Unit { wrap_x, wrap_y, ..unit(moves, false, 1, TABLES[2]) });
            check_all(&scene, (width * 5 / 8, height * 5 / 8));
        }
    }
}

#[test]
fn spirals_combs_and_checkerboards_work() {
    const SIDE: i32 = 131;
    let spiral = |x: i32, y: i32| {
        let ring = x.min(y).min(SIDE - 1 - x).min(SIDE - 1 - y);
        (ring % 2 == 1) != (x == ring && y == ring + 1)
    };
    let patterns: [&dyn Fn(i32, i32) -> bool; 6] = [
        &spiral,
        &|x, y| x % 2 == 1 && y > 0,
        &|x, y| y % 2 == 1 && x < SIDE - 1,
        &|x, y| (x + y) % 2 == 1,
        &|x, y| x % 2 == 1 && y % 2 == 1,
        &|x, y| (x + y) % 4 == 3 && x.min(y) > 0,
    ];
    for is_wall in patterns {
        for moves in 0..4 {
            let scene = Scene::new(Map::drawn(SIDE, SIDE, |x, y| is_wall(x, y).into()), walker(moves));
            check_all(&scene, (66, 64));
        }
    }
}

#[test]
fn a_4096_serpentine_at_the_highest_cost_does_not_overflow() {
    let mut map = Map::filled(4096, 4096, FLOOR);
    for y in (1..4096).step_by(2) {
        map.fill((y / 2 % 2, y), 4095, 1, WALL);
    }
    let (start, goal, steps) = (point((0, 0)), point((0, 4095)), 2048 * 4097 - 1);
    // A cheaper start, which no path enters, makes the terrain uneven.
    for (moves, first_cell, cost) in [(0, FLOOR, 255), (1, FLOOR, 65_535), (1, 2, 65_535)] {
        map.cells[0] = first_cell;
        let rules = rules(&Unit { wide_costs: Some(cost_table([cost, 1, 0, 0, 0])), ..walker(moves) });
        let path = find_path(&view(&map), &rules, start, goal).unwrap();
        assert_eq!((path.len(), path.cost()), (steps + 1, steps as f64 * f64::from(cost)));
        let (grid, mut searcher) = (Grid::new(&view(&map), &rules).unwrap(), Searcher::new());
        let path = searcher.search(&grid, &Options::default(), start, goal).unwrap();
        assert_eq!((path.len(), path.cost()), (steps + 1, steps as f64 * f64::from(cost)));
    }
}

#[test]
fn a_million_moves_at_the_highest_costs_do_not_overflow() {
    const SIDE: i32 = 1024;
    let next =
        |at: i32| Link { from: (at % SIDE, at / SIDE), to: ((at + 1) % SIDE, (at + 1) / SIDE), extra_cost: 65_535 };
    let moves = SIDE * SIDE - 1;
    // Each cell is walled in, and has a link to the next.
    let walled = Unit { wide_costs: Some([65_535; 256]), barriers: [u16::MAX; 256], ..walker(1) };
    let grid = grid_of(&Map::filled(SIDE, SIDE, FLOOR), &Unit { links: (0..moves).map(next).collect(), ..walled });
    let answer = ask(&mut Searcher::new(), &grid, 0, &plain((0, 0), (SIDE - 1, SIDE - 1)));
    assert_eq!(answer.cost, f64::from(moves) * 131_070.0);
    assert!(answer.links.into_iter().eq([None].into_iter().chain((0..moves as usize).map(Some))));
}

fn assert_corner_to_corner(moves: u32, path: &gridwave::Path) {
    let (steps, length) = if moves == 0 { (2 * (MOST - 1), 1.0) } else { (MOST - 1, SQRT_2) };
    assert_eq!(path.to_vec().len(), steps as usize + 1);
    assert!((path.cost() / (f64::from(steps) * length) - 1.0).abs() < 1e-9);
}

#[test]
fn one_call_crosses_the_largest_open_map() {
    let map = Map::filled(MOST, MOST, FLOOR);
    for moves in [0, 1] {
        let path = find_path(&view(&map), &rules(&walker(moves)), point((0, 0)), point((MOST - 1, MOST - 1)));
        assert_corner_to_corner(moves, &path.unwrap());
    }
}

#[test]
#[ignore = "needs several gigabytes of memory"]
fn a_grid_holds_the_largest_open_map() {
    let map = Map::filled(MOST, MOST, FLOOR);
    for moves in [0, 1] {
        let (grid, mut searcher) = (Grid::new(&view(&map), &rules(&walker(moves))).unwrap(), Searcher::new());
        let path = searcher.search(&grid, &Options::default(), point((0, 0)), point((MOST - 1, MOST - 1)));
        assert_corner_to_corner(moves, path.unwrap());
    }
}
