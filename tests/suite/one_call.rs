//! `find_path` against the oracle.

use crate::{
    cases::*,
    oracle::{Cell, Unit},
};
use gridwave::{Cells, find_path};

fn check(scene: &Scene, outward: &[f64], start: Cell, goal: Cell) {
    let path = find_path(&view(&scene.map), &rules(&scene.unit), point(start), point(goal)).unwrap();
    scene.check(outward, &plain(start, goal), |_| answer(&path));
}

#[test]
fn paths_are_cheapest_under_every_rule_combination() {
    let random = &mut seeded(1);
    for unit in every_unit().flat_map(|unit| vec![unit; 6]) {
        let scene = Scene::new(small_map(random), unit);
        let start = scene.cell(random);
        let outward = scene.model.outward(start);
        check(&scene, &outward, start, start);
        (0..8).for_each(|_| check(&scene, &outward, start, scene.cell(random)));
    }
}

#[test]
fn paths_are_cheapest_in_any_world() {
    let random = &mut seeded(5);
    for _ in 0..900 {
        let map = small_map(random);
        let scene = Scene::world(random, map).unlinked();
        let start = scene.cell(random);
        let outward = scene.outward(start);
        (0..6).for_each(|_| check(&scene, &outward, start, scene.cell(random)));
    }
}

#[test]
fn a_window_does_not_hide_the_way_round_a_seam() {
    for moves in [0, 1, 3, 5, 8] {
        let mut map = Map::filled(400, 400, FLOOR);
        map.fill((20, 0), 1, 390, WALL);
        let scene = Scene::new(map, Unit { wrap_x: true, wrap_y: true, ..walker(moves) });
        let outward = scene.outward((18, 5));
        for goal in [(22, 5), (399, 5), (18, 399), (398, 397), (22, 200)] {
            check(&scene, &outward, (18, 5), goal);
        }
    }
}

#[test]
fn paths_are_cheapest_when_the_window_must_grow() {
    Scene::each(&mut seeded(2), 0, 40, |random, scene| {
        let scene = scene.unlinked();
        let start = scene.open_cell(random);
        let outward = scene.model.outward(start);
        for reach in [2, 5, 10, 20, 40, 300].repeat(3) {
            let mut near = |at: i32, side: i32| (at + random.between(-reach, reach)).clamp(0, side - 1);
            check(&scene, &outward, start, (near(start.0, scene.map.width), near(start.1, scene.map.height)));
        }
    });
}

#[test]
fn a_cheap_detour_beats_a_dear_path_inside_the_window() {
    let random = &mut seeded(3);
    for reach in (20..34).chain(76..84) {
        let mut map = Map::filled(600, 600, 0);
        map.fill((300, 300 - reach), 1, 2 * reach + 1, random.pick(&[WALL, 2, 2]));
        let floor = [1, random.between(35, 170) as u8, 1, 1, 1];
        let scene = Scene::new(map, unit(random.below(4) as u32, random.one_in(2), random.pick(&[1, 2]), floor));
        check(&scene, &scene.model.outward((298, 300)), (298, 300), (301, 300));
    }
}

#[test]
fn bytes_between_rows_change_nothing() {
    Scene::each(&mut seeded(4), 200, 0, |random, scene| {
        let (Map { width, height, cells }, gap) = (&scene.map, random.between(1, 70));
        let padded = cells.chunks(*width as usize).collect::<Vec<_>>().join(&vec![0; gap as usize][..]);
        let strided = Cells::with_stride(&padded, *width, *height, width + gap).unwrap();
        let (start, goal) = (point(scene.open_cell(random)), point(scene.open_cell(random)));
        let solve = |cells| answer(&find_path(&cells, &rules(&scene.unit), start, goal).unwrap());
        assert_eq!(solve(strided), solve(view(&scene.map)));
    });
}
