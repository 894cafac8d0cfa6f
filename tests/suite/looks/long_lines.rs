//! Lines over so many rows that each is checked only beyond the one before.

use super::*;
use crate::oracle::{Unit, thin_wall};

/// Checks the smooth and the taut path along many corridors, each after `change`.
fn check_corridors(random: &mut Random, change: impl Fn(&mut Random, &mut Map, &mut Unit)) {
    let mut searcher = Searcher::new();
    for moves in (0..9).cycle().take(90) {
        let mut map = slanting_corridor(random.between(130, 160), random.pick(&[(5, 3), (7, 5), (9, 10), (2, 1)]));
        let mut unit = unit(moves, false, 1, [3, 2, 3, 3, 3]);
        change(random, &mut map, &mut unit);
        let scene = Scene::new(map, unit);
        let (start, goal) = ((0, 0), (scene.width - 1, scene.height - 1));
        let outward = scene.outward(start);
        for form in [Form::Smooth, Form::Taut] {
            scene.search(&mut searcher, &outward, &Question { form, ..plain(start, goal) });
        }
    }
}

/// Changes some of the floor in a row of the lower half.
fn paint_far_row(random: &mut Random, map: &mut Map, byte: u8, percent: i32) {
    let row = random.between(map.height / 2, map.height - 10);
    let cells = &mut map.cells[(row * map.width) as usize..][..map.width as usize];
    cells.iter_mut().filter(|cell| **cell == FLOOR && random.below(100) < percent).for_each(|cell| *cell = byte);
}

#[test]
fn a_long_line_ends_before_cheaper_ground() {
    check_corridors(&mut seeded(255), |random, map, _| paint_far_row(random, map, 2, 100));
}

#[test]
fn a_long_line_crosses_no_thin_wall() {
    check_corridors(&mut seeded(256), |random, map, unit| {
        unit.barriers[usize::from(FENCES.start)] = thin_wall(random.of(1..4));
        (0..3).for_each(|_| paint_far_row(random, map, FENCES.start, 30));
    });
}
