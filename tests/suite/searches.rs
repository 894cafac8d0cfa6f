//! Searches on a grid against the oracle.

use crate::{
    cases::*,
    oracle::{Form, Question, Status},
};
use gridwave::Searcher;

#[test]
fn paths_are_cheapest_under_every_rule_combination() {
    let (random, mut searcher) = (&mut seeded(10), Searcher::new());
    for unit in every_unit().flat_map(|unit| vec![unit; 6]) {
        let scene = Scene::new(small_map(random), unit);
        let start = scene.cell(random);
        let outward = scene.model.outward(start);
        for _ in 0..10 {
            scene.search(&mut searcher, &outward, &plain(start, scene.cell(random)));
        }
    }
}

#[test]
fn units_wider_than_a_word_or_the_map_fit_only_where_they_should() {
    let (random, mut searcher) = (&mut seeded(11), Searcher::new());
    for size in [0, 8, 17, 63, 64, 65, 70, 130, 131, 40_000, u32::MAX] {
        let mut map = Map::filled(150, 130, 0).with_terrain(random);
        map.fill((75, 0), 1, 20, 1);
        let scene = Scene::new(map, unit(random.below(4) as u32, false, size, random.pick(&TABLES[..3])));
        let outward = scene.model.outward((0, 0));
        for _ in 0..10 {
            let question = scene.question(random, (0, 0), Some(&outward));
            scene.search(&mut searcher, &outward, &question);
        }
    }
}

#[test]
fn flags_limits_shapes_and_goals_combine() {
    let (mut searcher, mut seen) = (Searcher::new(), [0; 7]);
    Scene::each(&mut seeded(12), 2400, 24, |random, scene| {
        let start = scene.cell(random);
        let outward = scene.model.outward(start);
        for _ in 0..16 {
            let question = scene.question(random, start, Some(&outward));
            let answer = scene.search(&mut searcher, &outward, &question);
            seen[answer.status as usize] += 1;
        }
    });
    assert_eq!(seen.iter().filter(|&&count| count > 100).count(), 6, "some outcome is barely tried: {seen:?}");
}

#[test]
fn a_blocked_start_is_left_by_its_best_step() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(13), 800, 4, |random, scene| {
        let blocked = (0..99).map(|_| scene.map.cell(random)).find(|&cell| !scene.model.is_open(cell));
        let start = blocked.unwrap_or((0, 0));
        let outward = scene.model.outward(start);
        for _ in 0..10 {
            let question = Question { leave: true, ..scene.question(random, start, Some(&outward)) };
            scene.search(&mut searcher, &outward, &question);
        }
    });
}

#[test]
fn a_returned_cost_succeeds_as_the_limit_and_nothing_less_does() {
    let (mut searcher, mut tried) = (Searcher::new(), 0);
    Scene::each(&mut seeded(14), 600, 6, |random, scene| {
        let question = plain(scene.open_cell(random), scene.open_cell(random));
        let cost = ask(&mut searcher, &scene.grid, 0, &question).cost;
        if cost > 0.0 {
            let mut within = |limit| ask(&mut searcher, &scene.grid, 0, &Question { limit, ..question.clone() });
            assert_eq!(within(Some(cost)).cost, cost);
            assert_eq!(within(Some(cost.next_down())).status, Status::TooFar);
            tried += 1;
        }
    });
    assert!(tried > 100);
}

#[test]
fn closest_stays_within_a_limit_that_binds() {
    let mut searcher = Searcher::new();
    let mut bound = 0;
    Scene::each(&mut seeded(19), 600, 10, |random, scene| {
        let start = scene.open_cell(random);
        let outward = scene.outward(start);
        for _ in 0..6 {
            let question = Question { closest: true, limit: None, ..scene.question(random, start, None) };
            let free = ask(&mut searcher, &scene.grid, 0, &question);
            let limit = Some(free.cost * random.pick(&[0.05, 0.3, 0.7, 0.99]));
            let answer = scene.search(&mut searcher, &outward, &Question { limit, ..question });
            bound += usize::from(answer.status == Status::Partial && answer.cost > 0.0);
        }
    });
    assert!(bound > 1000, "{bound}");
}

#[test]
fn nearest_takes_from_two_to_ten_thousand_goals() {
    let (random, mut searcher) = (&mut seeded(15), Searcher::new());
    for count in [2, 3, 16, 17, 100, 1000, 10_000].repeat(8) {
        let scene = if count >= 1000 && random.one_in(2) { Scene::large(random) } else { Scene::small(random) };
        let start = scene.open_cell(random);
        let outward = scene.model.outward(start);
        // Keeping the goals to one corner leaves a real search to do.
        let mut far = || (scene.map.width - 1 - scene.map.cell(random).0 / 3, scene.map.cell(random).1 / 3);
        let goals = (0..count).map(|_| far()).collect();
        let closest = scene.map.cells.len() * count < 30_000_000;
        let question = Question { goals, nearest: true, closest, ..scene.question(random, start, Some(&outward)) };
        scene.search(&mut searcher, &outward, &question);
    }
}

#[test]
fn smooth_segments_are_allowed_and_no_waypoint_can_be_dropped() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(16), 800, 8, |random, scene| {
        let start = scene.open_cell(random);
        let outward = scene.model.outward(start);
        for _ in 0..8 {
            let question = Question { form: Form::Smooth, ..plain(start, scene.open_cell(random)) };
            scene.search(&mut searcher, &outward, &question);
        }
    });
}

#[test]
fn line_of_sight_is_exact_and_symmetric() {
    Scene::each(&mut seeded(17), 900, 8, |random, scene| {
        for _ in 0..100 {
            let (start, reach) = (scene.cell(random), random.pick(&[2, 4, 12, 200]));
            let (dx, dy) = (random.between(-reach, reach), random.between(-reach, reach));
            let (dx, dy) = random.pick(&[(dx, dy), (dx, dy), (dx, dx), (dx, -dx), (dx, dy / 8), (dx / 8, dy)]);
            let goal = ((start.0 + dx).clamp(0, scene.map.width - 1), (start.1 + dy).clamp(0, scene.map.height - 1));
            let sees = |from, to| status(scene.grid.line_of_sight(0, point(from), point(to)).unwrap());
            assert_eq!(sees(start, goal), scene.line_of_sight(start, goal), "{start:?} to {goal:?}");
            assert_eq!(sees(start, goal) == Status::Found, sees(goal, start) == Status::Found);
        }
    });
}

#[test]
fn what_was_asked_before_changes_no_answer() {
    let mut used = Searcher::new();
    Scene::each(&mut seeded(18), 500, 6, |random, scene| {
        begin(&mut used, &scene.grid, 0, &scene.any_question(random));
        used.advance(&scene.grid, random.between(1, 60) as u32).unwrap();
        let question = scene.any_question(random);
        assert_eq!(ask(&mut used, &scene.grid, 0, &question), ask(&mut Searcher::new(), &scene.grid, 0, &question));
        used.movement_range(&scene.grid, &gridwave::Options::default().max_cost(9.0), point(question.start)).unwrap();
    });
}
