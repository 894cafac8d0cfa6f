//! The kinds of ground on which an engine's shortcuts could go wrong.

use crate::{
    cases::*,
    oracle::{Question, Status, Unit},
};
use gridwave::Searcher;

#[test]
fn a_few_dearer_or_cheaper_cells_are_not_missed() {
    let random = &mut seeded(170);
    let mut searcher = Searcher::new();
    for number in 0..500 {
        let (width, height) = if number < 480 { random.pick(&[(40, 30), (130, 20), (70, 70)]) } else { (300, 200) };
        let map = Map::of_kind(random, number % Map::KINDS, width, height).with_odd_cells(random);
        let floor = random.pick(&[[3, 9, 4, 255, 4], [3, 1, 2, 1, 2], [3, 1, 2, 4, 9], [255, 1, 254, 1, 1]]);
        let unit = unit(random.below(4) as u32, random.one_in(4), random.pick(&[1, 1, 1, 2]), floor);
        Scene::new(map, unit).check_queries(random, &mut searcher, 5);
    }
}

/// Each place of the odd cell is tried, as only those on or next to the best paths can show a fault.
#[test]
fn one_odd_cell_anywhere_near_the_way_is_allowed_for() {
    let random = &mut seeded(171);
    let mut searcher = Searcher::new();
    for (moves, byte) in (0..4).flat_map(|moves| [(moves, 2), (moves, 5)]) {
        let even = Map::noise(random, 20, 11, 6);
        for at in (0..even.cells.len()).filter(|&at| even.cells[at] == FLOOR) {
            let mut map = even.clone();
            map.cells[at] = byte;
            let scene = Scene::new(map, unit(moves, false, 1, [5, 1, 5, 5, 6]));
            let start = scene.open_cell(random);
            let outward = scene.outward(start);
            for _ in 0..12 {
                scene.search(&mut searcher, &outward, &plain(start, scene.open_cell(random)));
            }
        }
    }
}

/// The map is otherwise empty, so that jumps are used. Its rows are kept in words of 64 cells.
#[test]
fn an_odd_cell_counts_at_the_edge_of_a_word_and_at_either_end_of_a_path() {
    let random = &mut seeded(175);
    let mut searcher = Searcher::new();
    for (moves, byte) in (0..4).flat_map(|moves| [(moves, 2), (moves, 5)]) {
        for odd in (62..66).map(|x| (x, 10)) {
            let mut map = Map::filled(90, 21, FLOOR);
            map.fill(odd, 1, 1, byte);
            let scene = Scene::new(map, unit(moves, false, 1, [5, 1, 5, 5, 6]));
            let mut beside = |side: i32| (odd.0 + side * random.between(5, 20), random.between(7, 13));
            for start in [odd, beside(-1), beside(-1), beside(1), beside(1)] {
                let outward = scene.outward(start);
                for goal in [odd, beside(-1), beside(-1), beside(1), beside(1)] {
                    let question = plain(start, goal);
                    scene.search(&mut searcher, &outward, &question);
                    // With several goals, jumps spread from the goals and take each step backward.
                    let goals = vec![goal, (0, 0)];
                    scene.search(&mut searcher, &outward, &Question { goals, nearest: true, ..question });
                }
            }
        }
    }
}

#[test]
fn a_cheap_road_far_from_the_straight_way_is_taken() {
    let mut searcher = Searcher::new();
    for (moves, row) in (0..9).flat_map(|moves| [(moves, 40), (moves, 95), (moves, 130)]) {
        let mut map = Map::filled(260, 131, FLOOR);
        map.fill((0, row), 260, 1, 2);
        let scene = Scene::new(map, unit(moves, false, 1, [9, 1, 9, 9, 9]));
        let outward = scene.outward((2, 1));
        for x in [30, 100, 180, 259] {
            assert_eq!(scene.search(&mut searcher, &outward, &plain((2, 1), (x, 2))).status, Status::Found);
        }
    }
}

#[test]
fn costs_too_far_apart_for_32_bits_stay_exact() {
    let random = &mut seeded(172);
    let mut searcher = Searcher::new();
    for number in 0..260 {
        let (width, height) = if number < 250 { random.pick(&[(17, 17), (70, 35), (33, 66)]) } else { (200, 140) };
        let map = Map::of_kind(random, number % Map::KINDS, width, height).with_terrain(random);
        let unit = match random.below(4) {
            // Even a byte is enough, in a maze or where a tile is entered again after a long way round.
            0 => unit(random.below(9) as u32, false, 1, [255, 1, 254, 255, 255]),
            _ => Unit { wide_costs: Some(cost_table(random.pick(&WIDE_TABLES))), ..walker(random.below(9) as u32) },
        };
        Scene::new(map, unit).check_queries(random, &mut searcher, 3);
    }
}

#[test]
fn the_two_sides_of_a_long_wall_keep_their_own_costs() {
    let random = &mut seeded(173);
    let mut searcher = Searcher::new();
    for (moves, floor) in [(0, 255), (1, 255), (1, 90), (5, 255)] {
        let mut map = Map::drawn(1500, 12, |x, y| if (x + y) % 7 == 0 { 2 } else { FLOOR });
        map.fill((0, 6), 1499, 1, WALL);
        let scene = Scene::new(map, unit(moves, false, 1, [floor, floor - 1, 0, 0, 0]));
        scene.search(&mut searcher, &scene.outward((0, 0)), &plain((0, 0), (0, 11)));
        scene.field(&mut searcher, &plain((0, 0), (0, 0)));
        scene.check_queries(random, &mut searcher, 2);
    }
}

#[test]
fn thin_maps_work_under_any_rules() {
    let random = &mut seeded(174);
    let mut searcher = Searcher::new();
    for _ in 0..300 {
        let long = random.pick(&[1, 2, 3, 4, 16, 65, 300, 1000]);
        let short = random.between(1, 4);
        let (width, height) = random.pick(&[(long, short), (short, long)]);
        let map = Map::noise(random, width, height, short - 1).with_terrain(random);
        let scene = Scene::any(random, map);
        scene.check_queries(random, &mut searcher, 4);
        scene.check_connectivity(random, &scene.grid, 0);
    }
}
