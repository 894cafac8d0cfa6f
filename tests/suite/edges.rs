//! The largest sides, the dearest paths and the most awkward patterns.

use crate::{
    cases::*,
    generate::{FLOOR, Map, WALL},
    oracle::{Form, Question},
};
use gridwave::{Grid, Index, Options, Searcher, find_path};
use std::f64::consts::SQRT_2;

const MOST: i32 = 32_768;

/// Every kind of query that suits the unit, from the top left.
fn check_all(scene: &Scene, goal: (i32, i32)) {
    let (outward, mut searcher) = (scene.model.outward((0, 0)), Searcher::new());
    let path = find_path(&view(&scene.map), &rules(&scene.unit), point((0, 0)), point(goal)).unwrap();
    scene.check(&outward, &plain((0, 0), goal), |_| answer(&path));
    let index = (scene.unit.moves < 2).then(|| Index::load(&Index::build(&scene.grid, 0).unwrap().save()).unwrap());
    for form in [Form::Turns, Form::Smooth] {
        let question = Question { form, closest: true, ..plain((0, 0), goal) };
        scene.check(&outward, &question, |asked| ask(&mut searcher, &scene.grid, 0, asked));
        if let Some(index) = &index {
            scene.check(&outward, &question, |asked| ask_index(&mut searcher, index, asked));
        }
    }
    let (mut costs, mut directions) = (vec![0.0; outward.len()], vec![0; outward.len()]);
    searcher
        .flow_field(&scene.grid, &Options::default(), &[point(goal)], Some(&mut costs), Some(&mut directions))
        .unwrap();
    scene.expect(scene.model.check_field(&[goal], None, Some(&costs), Some(&directions)), &goal);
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
fn a_4096_serpentine_at_cost_255_does_not_overflow() {
    let mut map = Map::filled(4096, 4096, FLOOR);
    for y in (1..4096).step_by(2) {
        map.fill((y / 2 % 2, y), 4095, 1, WALL);
    }
    let (start, goal, steps) = (point((0, 0)), point((0, 4095)), 2048 * 4097 - 1);
    // A cheaper start, which no path enters, makes the terrain uneven.
    for (moves, first_cell) in [(0, FLOOR), (1, FLOOR), (1, 2)] {
        map.cells[0] = first_cell;
        let rules = rules(&unit(moves, false, 1, [255, 1, 0, 0, 0]));
        let path = find_path(&view(&map), &rules, start, goal).unwrap();
        assert_eq!((path.len(), path.cost()), (steps + 1, steps as f64 * 255.0));
        let (grid, mut searcher) = (Grid::new(&view(&map), &rules).unwrap(), Searcher::new());
        let path = searcher.search(&grid, &Options::default(), start, goal).unwrap();
        assert_eq!((path.len(), path.cost()), (steps + 1, steps as f64 * 255.0));
    }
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
