//! How units behave in a live crowd.

use super::*;
use crate::oracle::{AXIAL, EIGHT, FOUR};

/// Ticks until nobody has moved for ten, which must happen within the limit.
#[track_caller]
pub(super) fn settle(world: &World, units: &mut [[Cell; 2]], limit: usize) {
    let heap = Heap::default();
    let mut crowd = CCrowd::create(&heap).unwrap();
    let mut still = 0;
    for _ in 0..limit + 10 {
        still = if world.tick(&mut crowd, units) { 0 } else { still + 1 };
        if still == 10 {
            return;
        }
    }
    panic!("the units do not come to rest: {units:?}");
}

#[test]
fn a_lone_unit_takes_a_cheapest_way_wherever_it_is_put() {
    let (heap, random) = (Heap::default(), &mut seeded(2601));
    for round in 0..240 {
        let map = if round % 4 == 0 { any_map(random, 110, 70) } else { small_map(random) };
        let mut world = World::any(&heap, random, map);
        let mut crowd = CCrowd::create(&heap).unwrap();
        let mut unit = [world.model.cell(random), world.model.cell(random)];
        for _ in 0..24 {
            match random.below(12) {
                0 => world.edit(random),
                1 | 2 => unit[0] = world.model.cell(random),
                3 => unit[1] = world.model.cell(random),
                _ => {}
            }
            let next = crowd.step(&world.grid, world.overlay.as_ref(), &[unit]).unwrap()[0];
            world.model.check_lone_move(unit, next).unwrap();
            unit[0] = next;
        }
    }
}

#[test]
fn units_pass_in_corridors_and_dead_ends() {
    let heap = Heap::default();
    let pocket: &[&str] = &[".........", "######.##"];
    let dead_end: &[&str] = &["...######", ".........", "...######"];
    let scenes = [
        (pocket, vec![[(0, 0), (8, 0)], [(8, 0), (0, 0)]]),
        (dead_end, vec![[(0, 1), (8, 1)], [(6, 1), (6, 1)]]),
        (dead_end, vec![[(8, 1), (0, 0)], [(5, 1), (5, 1)]]),
        (dead_end, vec![[(8, 1), (7, 1)], [(7, 1), (8, 1)]]),
    ];
    for moves in [FOUR, EIGHT] {
        for (rows, mut units) in scenes.clone() {
            settle(&World::drawn(&heap, moves, rows), &mut units, 50);
            assert!(units.iter().all(|[at, goal]| at == goal), "{units:?}");
        }
    }
}

#[test]
fn a_unit_with_no_way_makes_way_and_a_pinned_one_does_not() {
    let heap = Heap::default();
    let mut world = World::drawn(&heap, FOUR, &[".....", "###.#"]);
    let mut units = [[(0, 0), (4, 0)], [(2, 0), (0, 1)]];
    settle(&world, &mut units, 12);
    assert_eq!(units.map(|unit| unit[0]), [(4, 0), (3, 1)]);

    world.overlay = Some(Overlay::new(vec![0, 0, Overlay::STOP, 0, 0, 0, 0, 0, 0, 0]));
    let mut units = [[(0, 0), (4, 0)], [(2, 0), (3, 1)]];
    settle(&world, &mut units, 0);
}

#[test]
fn squads_gather_round_their_goals_and_rest() {
    let (heap, random) = (Heap::default(), &mut seeded(2602));
    for round in 0..60 {
        let moves = [FOUR, EIGHT, AXIAL][round % 3];
        let world = World::new(&heap, Map::filled(32, 32, 0), Unit { moves, ..Unit::default() }, None);
        let goals = world.places(random, 1 + round % 4);
        let mut units: Units =
            world.places(random, 100).into_iter().zip(goals.into_iter().cycle()).map(Into::into).collect();
        settle(&world, &mut units, 400);
        assert!(units.iter().all(|[at, goal]| (at.0 - goal.0).abs().max((at.1 - goal.1).abs()) <= 18), "{units:?}");
    }
}

/// A trip is 21 steps as a mean, so units that never met would arrive about 1,900 times.
#[test]
fn a_dense_stream_forms_lanes() {
    let (heap, random) = (Heap::default(), &mut Random(2607));
    let posts = Map::drawn(41, 21, |x, y| u8::from(x % 2 == 1 && y % 2 == 1));
    let world = World::new(&heap, posts, Unit::default(), None);
    let mut crowd = CCrowd::create(&heap).unwrap();
    let mut units = world.errands(random, 200);
    let mut arrivals = 0;
    for _ in 0..200 {
        world.tick(&mut crowd, &mut units);
        for unit in units.iter_mut().filter(|unit| unit[0] == unit[1]) {
            unit[1] = world.model.open_cell(random);
            arrivals += 1;
        }
    }
    assert!(arrivals > 1000, "{arrivals}");
}

#[test]
fn a_chain_of_pushes_as_long_as_the_crowd_needs_no_stack() {
    let push = || {
        let heap = Heap::default();
        let world = World::new(&heap, Map::filled(30_000, 1, 0), Unit::default(), None);
        let mut units: Units = (0..29_999).map(|x| [(x, 0); 2]).collect();
        units[0][1] = (29_999, 0);
        world.tick(&mut CCrowd::create(&heap).unwrap(), &mut units);
        assert_eq!(units[29_998][0], (29_999, 0));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(push).unwrap().join().unwrap();
}

#[test]
fn a_squad_fills_out_behind_a_door() {
    let heap = Heap::default();
    for moves in [FOUR, EIGHT] {
        let wall = Map::drawn(21, 11, |x, y| u8::from(x == 10 && y != 5));
        let mut units: Units = (0..30).map(|n| [(n % 5, n / 5), (11, 5)]).collect();
        settle(&World::new(&heap, wall, Unit { moves, ..Unit::default() }, None), &mut units, 60);
        assert!(units.iter().filter(|[at, _]| at.0 > 10).count() >= 20, "{units:?}");
    }
}

#[test]
fn a_unit_in_the_open_walks_round_one_that_rests() {
    let heap = Heap::default();
    for moves in [FOUR, EIGHT] {
        let world = World::new(&heap, Map::filled(21, 5, 0), Unit { moves, ..Unit::default() }, None);
        let mut crowd = CCrowd::create(&heap).unwrap();
        let mut units = [[(0, 2), (20, 2)], [(10, 2), (10, 2)]];
        while world.tick(&mut crowd, &mut units) {
            assert_eq!(units[1][0], (10, 2));
        }
        assert_eq!(units[0][0], (20, 2));
    }
}
