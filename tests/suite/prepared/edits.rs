//! Answers stay right while edits are mended, and while landmarks are renewed.

use super::*;
use crate::oracle::{Form, Link, Unit};

/// Each world is prepared in about twenty parts, with edits between them, and on through the mending and renewals that
/// those bring. Some edits are undone while their mending is under way.
#[test]
fn short_cuts_are_taken_at_every_stage_of_preparation() {
    let random = &mut seeded(902);
    let mut gaining = 0;
    for _ in 0..36 {
        let scene = any_scene(random);
        let whole = prepare(&mut grid_of(&scene.map, &scene.unit), 8) * 8;
        let mut twins = Twins::unprepared(scene);
        for round in 0..36 {
            let budget = random.pick(&[1, 10, whole / 50 + 1, whole / 10 + 1, whole / 4 + 1]);
            twins.grid.prepare(0, if round % 12 == 11 { u32::MAX } else { budget }).unwrap();
            if round % 12 != 11 && !random.one_in(3) {
                let before = twins.scene.map.clone();
                (0..random.pick(&[1, 1, 2, 12])).for_each(|_| twins.edit(random));
                twins.grid.prepare(0, random.pick(&[1, 3, 30, 300, 3000])).unwrap();
                if random.one_in(5) {
                    twins.write((0, 0), &before);
                }
                twins.catch_up();
            }
            twins.check_some(random, if round % 4 == 3 { 6 } else { 2 });
        }
        gaining += usize::from(twins.gains(random));
    }
    assert!(gaining > 12, "only {gaining} worlds still used their landmarks");
}

/// The door is the only edit, so nothing else can bring about the visit that mends it.
#[test]
fn a_door_is_taken_wherever_it_lies_in_its_tile() {
    for (unit, floor) in
        [(walker(1), [0, 0]), (unit(1, false, 1, TABLES[2]), [0, 3]), (unit(2, false, 2, TABLES[2]), [2, 3])]
    {
        for wall in 28..49 {
            let cell = |x, y| if x == wall && y < 76 { WALL } else { floor[((x / 2 + y / 3) % 2) as usize] };
            let mut twins = Twins::prepared(Scene::new(Map::drawn(80, 80, cell), unit.clone()));
            let side = unit.size as i32;
            twins.write((wall, wall - 20), &Map::filled(1, side, FLOOR));
            twins.catch_up();
            let questions = [plain((1, 2), (77, 3)), plain((77, 3), (1, 2))];
            let outward = questions.each_ref().map(|question| twins.scene.outward(question.start));
            loop {
                let is_done = twins.grid.prepare(0, 100).unwrap();
                questions.iter().zip(&outward).for_each(|(question, outward)| twins.check(outward, question));
                if is_done {
                    break;
                }
            }
        }
    }
}

#[test]
fn a_map_that_is_rewritten_gets_new_landmarks() {
    let Scene { map, unit, .. } = terrain_maze(200);
    let random = &mut Random(4);
    let mut twins = Twins::prepared(Scene::new(Map::drawn(200, 200, |x, y| [0, 2][((x + y) % 2) as usize]), unit));
    twins.write((0, 0), &map);
    twins.catch_up();
    while !twins.grid.prepare(0, 5000).unwrap() {
        twins.check_some(random, 2);
    }
    let question = plain((0, 0), (150, 122));
    let [plain, prepared] = twins.work(&question);
    assert!(2 * prepared < plain, "{prepared} slices, against {plain} unprepared");
}

#[test]
fn new_rules_and_links_are_heeded_and_other_profiles_are_left_alone() {
    let random = &mut seeded(903);
    for _ in 0..24 {
        let mut twins = Twins::prepared(any_scene(random));
        let first = twins.scene.unit.clone();
        twins.grid.add_profile(&rules(&first)).unwrap();
        twins.grid.prepare(1, random.pick(&[100, u32::MAX])).unwrap();
        assert_eq!(twins.grid.prepare(0, 1), Ok(true));
        for changes_rules in [false, true] {
            let Scene { map, unit, .. } = &mut twins.scene;
            if changes_rules {
                *unit = unit.under_rules(any_unit(random));
                twins.grid.set_rules(0, &rules(unit)).unwrap();
            } else {
                unit.links = any_links(random, map);
                twins.grid.set_links(0, &links(unit)).unwrap();
            }
            twins.catch_up();
            twins.check_some(random, 3);
            prepare(&mut twins.grid, 1000);
            twins.check_some(random, 3);
        }
        let other = Scene::new(twins.scene.map.clone(), Unit { links: Vec::new(), own_costs: Vec::new(), ..first });
        other.check_once(&other.any_question(random), |asked| ask(&mut twins.searcher, &twins.grid, 1, asked));
    }
}

#[test]
fn a_sliced_search_outlasts_any_change_of_preparation() {
    let random = &mut seeded(904);
    for _ in 0..60 {
        let Twins { scene, grid: prepared, mut searcher } = Twins::prepared(any_scene(random));
        // The same cells, with landmarks that were placed and lowered on another map.
        let mut other = grid_of(&winding_map(random, scene.width, scene.height), &scene.unit);
        other.prepare(0, random.pick(&[500, u32::MAX])).unwrap();
        other.write(point((0, 0)), &view(&scene.map)).unwrap();
        let start = scene.open_cell(random);
        let outward = scene.outward(start);
        for round in 0..8 {
            let question = match round % 4 {
                3 => Question { form: Form::Cells, ..scene.question(random, start, Some(&outward)) },
                _ => plain(start, scene.open_cell(random)),
            };
            let whole = ask(&mut searcher, &prepared, 0, &question);
            assert_eq!(ask_in_slices(&mut searcher, &prepared, &question, 7).0, whole);

            let (budget, odds) = (random.pick(&[1, 5, 40]), random.pick(&[1, 4, 20]));
            let mut which = random.below(3);
            begin(&mut searcher, [&prepared, &other, &scene.grid][which as usize], 0, &question);
            let found = loop {
                if let Some(path) = searcher.advance([&prepared, &other, &scene.grid][which as usize], budget).unwrap()
                {
                    break answer(path);
                }
                other.prepare(0, 20).unwrap();
                which = if random.one_in(odds) { random.below(3) } else { which };
            };
            scene.check(&outward, &question, |_| found.clone());
            assert_alike(&scene, &question, &found, &whole);
        }
    }
}

#[test]
fn a_map_with_no_floor_is_prepared_and_can_be_opened_later() {
    let Scene { map, unit, .. } = terrain_maze(130);
    let mut twins = Twins::prepared(Scene::new(Map::filled(130, 130, WALL), unit));
    twins.write((0, 0), &map);
    twins.catch_up();
    prepare(&mut twins.grid, 1000);
    twins.check_some(&mut Random(5), 6);
    assert!(twins.gains(&mut Random(6)));
}

/// No landmark's cost changes where the link arrives, so only the tile that it leaves has anything to mend.
#[test]
fn a_link_is_taken_once_the_point_that_it_enters_is_cheap() {
    const DEAR: u8 = 5;
    for (from, to, start, goal) in [((3, 40), (140, 8), (40, 40), (146, 5)), ((146, 70), (8, 8), (110, 50), (3, 5))] {
        let mut map = Map::drawn(150, 80, |x, y| [0, 2][((x / 2 + y / 3) % 2) as usize]);
        map.fill(to, 1, 1, DEAR);
        let links = vec![Link { from, to, extra_cost: 0 }];
        let mut twins = Twins::prepared(Scene::new(map, Unit { links, ..unit(1, false, 1, [1, 2, 2, 2, 255]) }));
        twins.write(to, &Map::filled(1, 1, FLOOR));
        twins.catch_up();
        prepare(&mut twins.grid, u32::MAX);
        twins.check(&twins.scene.outward(start), &plain(start, goal));
    }
}

/// A jump search reads 16 bits of each landmark's cost. A corridor 20,000 cells long makes the lowest bit worth a whole
/// step: the costs from before it no longer fit, and a bound that is rounded the wrong way gives a dearer path.
#[test]
fn a_very_long_corridor_makes_the_costs_at_points_coarser_but_no_path_dearer() {
    let random = &mut seeded(909);
    let mut map = Map::filled(400, 300, FLOOR);
    for _ in 0..400 {
        map.fill((random.below(400), random.between(204, 299)), random.between(1, 5), random.between(1, 5), WALL);
    }
    let mut twins = Twins::prepared(Scene::new(map, walker(1)));
    let corridor = Map::drawn(400, 200, |x, y| u8::from(y % 4 == 3 && if y % 8 == 3 { x < 397 } else { x > 2 }));
    twins.write((0, 0), &corridor);
    twins.catch_up();
    // Every step costs the same both ways, so one flood from the corridor's mouth gives the cost from any start.
    let mouth = (1, 201);
    let costs = twins.scene.outward(mouth);
    let mut check = |twins: &mut Twins, count: usize| {
        for _ in 0..count {
            let start = (random.below(400), random.between(200, 299));
            let found = ask(&mut twins.searcher, &twins.grid, 0, &plain(start, mouth));
            let right = costs[twins.scene.index(start)];
            assert!(right.is_infinite() || (found.cost - right).abs() < 1e-6, "{start:?}: {}, not {right}", found.cost);
        }
    };
    while !twins.grid.prepare(0, 3000).unwrap() {
        check(&mut twins, 3);
    }
    check(&mut twins, 300);
}
