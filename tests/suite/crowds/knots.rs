//! Units of a live crowd that stand in each other's way in tight places.

use super::{manners::settle, *};
use crate::oracle::{EIGHT, FOUR};

pub(super) const TWO_FORKS: [&str; 4] = ["....#", ".#...", ".##.#", "....."];
/// On that map, these two push each other to and fro for as long as they look only one move ahead.
pub(super) const RIVALS: [[Cell; 2]; 2] = [[(1, 0), (0, 1)], [(2, 0), (1, 3)]];

fn have_arrived(units: &[[Cell; 2]]) -> bool {
    units.iter().all(|[at, goal]| at == goal)
}

#[test]
fn two_rivals_both_arrive() {
    let (heap, mut units) = (Heap::default(), RIVALS);
    settle(&World::drawn(&heap, FOUR, &TWO_FORKS), &mut units, 40);
    assert!(have_arrived(&units), "{units:?}");
}

/// With two units no way out needs several to move at once, which a knot's puzzle does not try.
#[test]
fn small_crowds_come_to_rest_and_two_units_arrive_if_a_plan_exists() {
    let (heap, random) = (Heap::default(), &mut seeded(2610));
    let mut endings = [0; 2];
    for round in 0..1500 {
        let unit = Unit { moves: [FOUR, EIGHT][round % 2], ..Unit::default() };
        let world = World::new(&heap, Map::noise(random, 5, 4, 30), unit, None);
        let mut units = world.errands(random, 2 + round / 2 % 2);
        let has_plan = world.plan(&mut CCrowd::create(&heap).unwrap(), &units, 1000, 1000) == GW_OK;
        settle(&world, &mut units, 200);
        if units.len() == 2 {
            assert_eq!(have_arrived(&units), has_plan, "{units:?} on {:?}", world.map.cells);
            endings[usize::from(has_plan)] += 1;
        }
    }
    assert!(endings.iter().all(|&count| count > 50), "{endings:?}");
}

#[test]
fn a_file_of_units_turns_round_in_a_dead_end() {
    let heap = Heap::default();
    for (moves, length) in [FOUR, EIGHT].into_iter().flat_map(|moves| (3..=7).map(move |length| (moves, length))) {
        let map = Map::drawn(16, 9, |x, y| u8::from(x >= 16 - length && y != 4));
        let world = World::new(&heap, map, Unit { moves, ..Unit::default() }, None);
        let mut crowd = CCrowd::create(&heap).unwrap();
        let mut units: Units = (0..length).map(|n| [(15 - n, 4), (16 - length + n, 4)]).collect();
        (0..400).for_each(|_| _ = world.tick(&mut crowd, &mut units));
        assert!(have_arrived(&units), "{units:?}");
    }
}

#[test]
fn a_unit_that_gave_up_goes_on_when_there_is_room() {
    let heap = Heap::default();
    let mut crowd = CCrowd::create(&heap).unwrap();
    let mut units = [[(0, 0), (4, 0)], [(4, 0), (0, 0)]];
    for (lower_row, can_pass) in [("#####", false), ("##.##", true)] {
        let world = World::drawn(&heap, FOUR, &[".....", lower_row]);
        (0..60).for_each(|_| _ = world.tick(&mut crowd, &mut units));
        assert!((0..30).all(|_| !world.tick(&mut crowd, &mut units)));
        assert_eq!(have_arrived(&units), can_pass);
    }
}

#[test]
fn a_unit_that_gave_up_goes_on_when_it_is_put_past_the_other() {
    let heap = Heap::default();
    let world = World::drawn(&heap, FOUR, &["....."]);
    let mut crowd = CCrowd::create(&heap).unwrap();
    let mut units = [[(0, 0), (4, 0)], [(4, 0), (0, 0)]];
    (0..60).for_each(|_| _ = world.tick(&mut crowd, &mut units));
    (units[0][0], units[1][0]) = ((3, 0), (1, 0));
    world.tick(&mut crowd, &mut units);
    assert!(have_arrived(&units), "{units:?}");
}

#[test]
fn a_slow_unit_gets_past_a_quick_one() {
    let heap = Heap::default();
    for rest in 1..4 {
        let mut world = World::drawn(&heap, FOUR, &[".......", "###.###"]);
        let mut crowd = CCrowd::create(&heap).unwrap();
        let (mut units, mut waiting) = ([[(0, 0), (6, 0)], [(5, 0), (5, 0)]], 0);
        for _ in 0..150 {
            let at = units[0][0];
            let pin = |cell: Cell| if cell == at && waiting > 0 { Overlay::STOP } else { 0 };
            world.overlay = Some(Overlay::new(world.model.cells().map(pin).collect()));
            world.tick(&mut crowd, &mut units);
            waiting = if units[0][0] == at { waiting - 1 } else { rest };
        }
        assert!(have_arrived(&units), "{units:?}");
    }
}

#[test]
fn ticks_keep_the_rules_while_knots_are_untied_in_any_world() {
    let (heap, random) = (Heap::default(), &mut seeded(2611));
    for _ in 0..300 {
        let map = Map::noise(random, 7, 5, 30);
        let mut world = World::any(&heap, random, map);
        let count = 3 + random.below(10) as usize;
        let mut units = world.errands(random, count);
        let mut crowd = CCrowd::create(&heap).unwrap();
        for _ in 0..80 {
            let cell = world.model.any_cell(random);
            match random.below(60) {
                0 => world.edit(random),
                1 => units.iter_mut().step_by(3).for_each(|unit| unit[1] = cell),
                2 if !units.is_empty() => _ = units.swap_remove(0),
                _ => {}
            }
            world.tick(&mut crowd, &mut units);
        }
    }
}
