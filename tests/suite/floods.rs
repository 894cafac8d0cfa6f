//! Flow fields and movement ranges against the oracle.

use crate::{cases::*, oracle::Question};
use gridwave::{Options, Searcher};

#[test]
fn flow_fields_lead_each_cell_to_its_nearest_goal() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(30), 1600, 16, |random, scene| {
        let goals: Vec<_> = (0..random.pick(&[1, 1, 1, 2, 5, 200, 3000])).map(|_| scene.cell(random)).collect();
        let limit = random.one_in(2).then(|| scene.limit(random, &scene.inward(&goals)));
        let question = Question { goals, limit, ..scene.any_question(random) };
        let both = scene.field(&mut searcher, &question);

        let mut fill = |costs, directions| fill_field(&mut searcher, &scene.grid, 0, &question, costs, directions);
        let mut costs = vec![-1.0; scene.area() + 1];
        let mut directions = vec![222; scene.area() + 1];
        let statuses = [fill(Some(&mut costs), None), fill(None, Some(&mut directions)), fill(None, None)];
        assert_eq!(statuses, [both.status; 3]);
        assert_eq!((costs.pop(), directions.pop()), (Some(-1.0), Some(222)), "written beyond the map");
        assert!(costs == both.costs && directions == both.directions, "an absent array changes the other");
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
    Scene::each(&mut seeded(32), 1600, 10, |random, scene| {
        let question = scene.any_question(random);
        let limit = (!random.one_in(4)).then(|| scene.limit(random, &scene.outward(question.start)));
        scene.range(&mut searcher, &Question { limit, ..question });
    });
}
