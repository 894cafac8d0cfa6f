//! Overlays and goal areas. Any random question may have either; here each one does.

use crate::{
    cases::*,
    oracle::{Area, Overlay, Question, Status, Unit},
};
use gridwave::Searcher;

/// Checks a search, whole and sliced, and with the same options a field and a range. Returns the search's status.
fn check_each_query(scene: &Scene, searcher: &mut Searcher, question: &Question) -> Status {
    let answer = scene.check_once(question, |asked| ask(searcher, &scene.grid, 0, asked));
    assert_eq!(ask_in_slices(searcher, &scene.grid, question, 11).0, answer);
    scene.field(searcher, question);
    scene.range(searcher, question);
    answer.status
}

#[test]
fn an_overlay_adds_blocks_and_stops_in_every_query() {
    let mut searcher = Searcher::new();
    let mut seen = [0; 7];
    Scene::each(&mut seeded(200), 1200, 8, |random, scene| {
        let overlay = Some(any_overlay(random, scene.width, scene.height));
        seen[check_each_query(&scene, &mut searcher, &Question { overlay, ..scene.any_question(random) }) as usize] +=
            1;
    });
    assert_eq!(seen.iter().filter(|&&count| count > 5).count(), 6, "some outcome is barely tried: {seen:?}");
}

/// It is long enough to cover its start from points that are more than a tile away.
#[test]
fn a_long_unit_is_not_in_its_own_way() {
    let start = (30, 30);
    for (size, height) in [(2, 20), (20, 2)] {
        let scene = Scene::new(Map::filled(80, 80, FLOOR), Unit { size, height, ..walker(1) });
        let mut marks = Map::filled(80, 80, 0);
        marks.fill(start, size as i32, height as i32, Overlay::WALL);
        let overlay = Some(Overlay::new(marks.cells));
        for goal in [(30, 0), (0, 30), (30, 60), (60, 30)] {
            let question = Question { overlay: overlay.clone(), ..plain(start, goal) };
            assert_eq!(check_each_query(&scene, &mut Searcher::new(), &question), Status::Found);
        }
    }
}

#[test]
fn a_goal_area_is_reached_at_its_cheapest_point_in_every_query() {
    let mut searcher = Searcher::new();
    let mut walls_reached = 0;
    Scene::each(&mut seeded(201), 1200, 8, |random, scene| {
        let mut question = Question { area: any_area(random), ..scene.any_question(random) };
        question.goals.fill_with(|| scene.any_cell(random));
        let status = check_each_query(&scene, &mut searcher, &question);
        walls_reached +=
            usize::from(status == Status::Found && !question.goals.iter().any(|&goal| scene.is_open(goal)));
    });
    assert!(walls_reached > 30, "{walls_reached}");
}

#[test]
fn every_radius_has_the_right_outline_in_every_layout() {
    let random = &mut seeded(202);
    let mut searcher = Searcher::new();
    for _ in 0..150 {
        let map = Map::filled(random.between(1, 22), random.between(1, 22), FLOOR);
        let scene = Scene::world(random, map);
        for steps in 1..=12 {
            let question =
                Question { area: Area::Radius(steps), ..plain(scene.open_cell(random), scene.any_cell(random)) };
            scene.field(&mut searcher, &question);
            scene.check_once(&question, |asked| ask(&mut searcher, &scene.grid, 0, asked));
        }
    }
}

#[test]
fn goals_that_other_units_surround_are_passed_over() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(203), 400, 4, |random, scene| {
        let mut question = scene.any_question(random);
        let mut marks = vec![0; scene.area()];
        for &goal in question.goals.iter().step_by(2) {
            let steps = random.pick(&[0, 0, 1, 4, 20]);
            let [inside, outside] = [steps, steps + 1].map(|steps| scene.within([goal], steps));
            let mark = random.pick(&[Overlay::WALL, Overlay::STOP]);
            (0..marks.len()).filter(|&at| outside[at] && !inside[at]).for_each(|at| marks[at] = mark);
        }
        question.overlay = Some(Overlay::new(marks));
        scene.check_once(&question, |asked| ask(&mut searcher, &scene.grid, 0, asked));
    });
}

#[test]
fn an_overlay_leaves_no_trace_on_the_next_query() {
    let mut used = Searcher::new();
    Scene::each(&mut seeded(204), 300, 3, |random, scene| {
        let question = scene.any_question(random);
        for _ in 0..3 {
            let overlay = (!random.one_in(3)).then(|| any_overlay(random, scene.width, scene.height));
            let question = &Question { overlay, ..question.clone() };
            assert_eq!(ask(&mut used, &scene.grid, 0, question), ask(&mut Searcher::new(), &scene.grid, 0, question));
            assert!(
                ask_field(&mut used, &scene.grid, 0, question)
                    == ask_field(&mut Searcher::new(), &scene.grid, 0, question)
            );
        }
    });
}
