//! Straight flow fields.

use super::*;
use crate::oracle::{Overlay, Unit};

/// The furthest that a unit gets from its straight line, of those that start within `radius` of the goal.
fn worst_stray(scene: &Scene, question: &Question, radius: f64) -> f64 {
    let (field, goal) = (ask_field(&mut Searcher::new(), &scene.grid, 0, question), question.goals[0]);
    let starts = scene.cells().step_by(197).filter(|&start| scene.length(&[start, goal]) <= radius);
    let stray = |start: Cell| {
        let walked = follow(scene, &field, start);
        assert_eq!(walked.last(), Some(&goal));
        scene.strays(&walked, &[start, goal])
    };
    starts.filter(|&start| scene.is_open(start)).map(stray).fold(0.0, f64::max)
}

#[test]
fn on_open_ground_units_stay_within_four_cells_of_their_lines() {
    let units = (0..9).map(walker).chain([unit(1, true, 1, [1; 5]), unit(1, false, 3, [7; 5])]);
    for unit in units {
        let scene = Scene::new(Map::filled(513, 513, FLOOR), unit);
        let stray = worst_stray(&scene, &straight((0, 0), (256, 255)), 256.0);
        assert!(stray <= 4.0, "{stray} cells for {:?}", scene.unit);
    }
}

#[test]
fn so_they_do_at_the_highest_cost_and_under_an_overlay() {
    let scene = Scene::new(Map::filled(129, 129, FLOOR), Unit { wide_costs: Some([65_535; 256]), ..walker(1) });
    let overlay = Some(Overlay::new(vec![9; 129 * 129]));
    for question in [straight((0, 0), (3, 5)), Question { overlay, ..straight((0, 0), (3, 5)) }] {
        assert!(worst_stray(&scene, &question, 256.0) <= 4.0);
    }
}

#[test]
fn a_straight_field_has_the_costs_of_a_plain_one_under_every_rule() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(252), 400, 2, |random, scene| {
        let question = Question { straight: true, ..scene.any_question(random) };
        let plain = ask_field(&mut searcher, &scene.grid, 0, &Question { straight: false, ..question.clone() });
        let field = scene.field(&mut searcher, &question);
        assert!(field.costs == plain.costs);
        assert!(field == ask_field(&mut Searcher::new(), &scene.grid, 0, &question));
    });
}
