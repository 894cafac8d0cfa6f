//! Flow fields and movement ranges against the oracle.

use crate::{cases::*, oracle::Question};
use gridwave::{Options, Outcome, Searcher};

#[test]
fn flow_fields_lead_each_cell_to_its_nearest_goal() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(30), 1200, 16, |random, scene| {
        let goals: Vec<_> = (0..random.pick(&[1, 1, 2, 5, 200])).map(|_| scene.cell(random)).collect();
        let limit = random.one_in(2).then(|| scene.limit(random, &scene.model.inward(&goals)));
        let options = options(&Question { limit, ..Question::default() });
        let mut fill = |costs: Option<&mut [f32]>, directions: Option<&mut [u8]>| {
            searcher.flow_field(&scene.grid, &options, &points(&goals), costs, directions).unwrap()
        };
        let area = scene.map.cells.len();
        let (mut costs, mut directions) = (vec![-1.0; area + 1], vec![99; area + 1]);
        let outcome = fill(Some(&mut costs), Some(&mut directions));
        let any_open = goals.iter().any(|&goal| scene.model.is_open(goal));
        assert_eq!(outcome, if any_open { Outcome::Found } else { Outcome::NoPath });
        scene.expect(scene.model.check_field(&goals, limit, Some(&costs), Some(&directions)), &(&goals, limit));
        assert_eq!((costs.pop(), directions.pop()), (Some(-1.0), Some(99)), "written beyond the map");

        let (mut costs_alone, mut directions_alone) = (vec![-1.0; area], vec![99; area]);
        let outcomes = [fill(Some(&mut costs_alone), None), fill(None, Some(&mut directions_alone)), fill(None, None)];
        assert_eq!(outcomes, [outcome; 3]);
        assert!(costs_alone == costs && directions_alone == directions, "an absent array changes the other");
    });
}

#[test]
fn a_cost_read_from_a_field_keeps_its_cell_as_the_limit() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(31), 300, 0, |random, scene| {
        let (goal, at) = ([point(scene.open_cell(random))], scene.model.index(scene.open_cell(random)));
        let mut cost_under = |options: Options| {
            let mut costs = vec![0.0; scene.map.cells.len()];
            searcher.flow_field(&scene.grid, &options, &goal, Some(&mut costs), None).unwrap();
            costs[at]
        };
        let cost = cost_under(Options::default());
        assert_eq!(cost_under(Options::default().max_cost(cost.into())), cost);
    });
}

#[test]
fn ranges_hold_the_right_cells_and_costs_in_order() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(32), 1200, 8, |random, scene| {
        let (start, leave) = (scene.cell(random), random.one_in(2));
        let limit = (!random.one_in(4)).then(|| scene.limit(random, &scene.model.outward(start)));
        let question = Question { start, leave, limit, ..Question::default() };
        let range = searcher.movement_range(&scene.grid, &options(&question), point(start)).unwrap();
        let range: Option<Vec<_>> =
            range.map(|range| range.iter().map(|reach| ((reach.point.x, reach.point.y), reach.cost)).collect());
        scene.expect(scene.model.check_range(start, leave, limit, range.as_deref()), &question);
    });
}
