//! Region numbers, and whether two points are connected. `edits` checks both after changes.

use crate::{
    cases::*,
    client::CGrid,
    heap::Heap,
    oracle::{Link, Status, Unit, no_exit, thin_wall},
};

#[test]
fn regions_and_connections_are_right_in_every_world() {
    Scene::each(&mut seeded(210), 1200, 16, |random, scene| scene.check_connectivity(random, &scene.grid, 0));
}

#[test]
fn the_c_functions_say_of_two_points_what_the_rust_ones_do() {
    let heap = Heap::default();
    Scene::each(&mut seeded(211), 100, 0, |random, scene| {
        let grid = CGrid::create(&heap, &scene.map, &scene.unit).unwrap();
        for [start, goal] in [(); 20].map(|()| [scene.cell(random), scene.cell(random)]) {
            let in_rust = [
                scene.grid.connected(0, point(start), point(goal)),
                scene.grid.line_of_sight(0, point(start), point(goal)),
            ];
            assert_eq!(
                [grid.connected(0, start, goal), grid.line_of_sight(0, start, goal)],
                in_rust.map(|it| status(it.unwrap()))
            );
        }
    });
}

#[test]
fn a_room_keeps_its_number_until_it_changes() {
    let mut map = Map::filled(200, 100, FLOOR);
    map.fill((70, 0), 1, 100, WALL);
    map.fill((140, 0), 1, 100, WALL);
    let mut grid = grid_of(&map, &walker(1));
    let edits = [
        ((30, 30), WALL, [0, 71, 141]),
        ((71, 0), WALL, [0, 72, 141]),
        ((140, 99), FLOOR, [0, 72, 72]),
        ((70, 64), FLOOR, [0, 0, 0]),
        ((140, 99), WALL, [0, 0, 141]),
    ];
    for (cell, byte, numbers) in edits {
        grid.write(point(cell), &view(&Map::filled(1, 1, byte))).unwrap();
        assert_eq!([10, 100, 190].map(|x| grid.region(0, point((x, 90))).unwrap()), numbers.map(Some), "{cell:?}");
    }
}

#[test]
fn a_link_connects_two_regions_without_merging_them() {
    let there = Link { from: (0, 0), to: (2, 0), extra_cost: 9 };
    let links = vec![there, Link { from: there.to, to: there.from, extra_cost: 0 }];
    let grid = grid_of(&Map::drawn(3, 1, |x, _| (x == 1).into()), &Unit { links, ..walker(0) });
    assert_eq!([0, 1, 2].map(|x| grid.region(0, point((x, 0))).unwrap()), [Some(0), None, Some(2)]);
    assert_eq!(grid.connected(0, point((2, 0)), point((0, 0))).map(status), Ok(Status::Found));
}

#[test]
fn a_one_way_world_is_still_sure_that_parted_points_are_parted() {
    let grid = grid_of(&Map::drawn(5, 1, |x, _| (x == 2).into()), &Unit { barriers: [no_exit(4); 256], ..walker(0) });
    let connected = |from, to| status(grid.connected(0, point((from, 0)), point((to, 0))).unwrap());
    assert_eq!(connected(0, 4), Status::NoPath);
    assert_ne!(connected(0, 1), Status::NoPath);
    assert_ne!(connected(1, 0), Status::Found);
}

#[test]
fn each_barrier_bit_alone_makes_a_world_one_way() {
    let random = &mut seeded(212);
    for (moves, bit) in (0..9).flat_map(|moves| (0..16).map(move |bit| (moves, bit))) {
        for walls in 0..16 {
            let map = Map::drawn(2, 2, |x, y| walls >> (2 * y + x) & 1);
            let scene = Scene::new(map, Unit { barriers: [1 << bit; 256], ..walker(moves) });
            scene.check_connectivity(random, &scene.grid, 0);
        }
    }
}

#[test]
fn a_link_onward_is_no_way_back() {
    let links = [(0, 2), (2, 4), (4, 2)].map(|(from, to)| Link { from: (from, 0), to: (to, 0), extra_cost: 0 });
    let grid = grid_of(&Map::drawn(5, 1, |x, _| x as u8 % 2), &Unit { links: links.to_vec(), ..walker(0) });
    assert_ne!(status(grid.connected(0, point((2, 0)), point((0, 0))).unwrap()), Status::Found);
}

#[test]
fn a_thin_wall_on_a_seam_parts_two_rooms_while_it_stands() {
    let mut unit = Unit { wrap_x: true, ..walker(0) };
    unit.barriers[usize::from(FENCES.start)] = thin_wall(crate::oracle::EAST);
    let mut grid = grid_of(&Map::drawn(5, 1, |x, _| (x == 2).into()), &unit);
    for (byte, number) in [(FENCES.start, 3), (FLOOR, 0)] {
        grid.write(point((4, 0)), &view(&Map::filled(1, 1, byte))).unwrap();
        assert_eq!(grid.region(0, point((4, 0))), Ok(Some(number)));
    }
}
