//! Flow fields.

use crate::{
    map::{STEPS, moved},
    measure,
    model::{Model, Unit, check_cost},
    scene::Scene,
    sections::announced,
    table::Table,
    textbook,
};
use gridwave::{NO_DIRECTION, Options, Point, Searcher};

const SAMPLE: usize = 3;

pub fn run(scenes: &[Scene]) {
    let mut table = Table::new("map");
    for scene in announced("flow fields", scenes) {
        let goals: Vec<Point> = scene.sample(SAMPLE).iter().map(|query| query.goal).collect();
        let (four, eight) = (Model::new(&scene.map, Unit::FOUR), Model::new(&scene.map, Unit::EIGHT));
        let flood = |goal: Point| textbook::bfs(&scene.map, goal, None);

        let bfs = measure::each(&goals, |&goal| flood(goal));
        let ours = time(&four, &goals, |goal| flood(goal).into_iter().map(textbook::steps_as_cost).collect());
        table.row(&scene.name).amount("BFS", bfs).amount("4-way field", ours).ratio("BFS / field", bfs / ours);

        let dijkstra = measure::each(&goals, |&goal| textbook::dijkstra(&eight, goal));
        let ours = time(&eight, &goals, |goal| textbook::dijkstra(&eight, goal));
        table.amount("Dijkstra", dijkstra).amount("8-way field", ours).ratio("Dijkstra / field", dijkstra / ours);
    }
    table.print_with_summary(&format!(
        "Flow fields to one goal, against textbook floods: µs a field, {SAMPLE} fields a map. gridwave writes costs \
         and directions, and the floods costs only."
    ));
}

fn time(model: &Model<'_>, goals: &[Point], right_costs: impl Fn(Point) -> Vec<f64>) -> f64 {
    let (map, grid, mut searcher) = (model.map, model.grid(), Searcher::new());
    let (mut costs, mut directions) = (vec![0.0; map.area()], vec![0; map.area()]);
    let mut fill = |goal: Point, costs: &mut [f32], directions: &mut [u8]| {
        searcher.flow_field(&grid, &Options::default(), &[goal], Some(costs), Some(directions)).expect("a valid query")
    };
    for &goal in goals {
        fill(goal, &mut costs, &mut directions);
        let right = right_costs(goal);
        for (index, here) in map.points().enumerate() {
            check_cost(costs[index].into(), right[index]);
            if here == goal || right[index].is_infinite() {
                assert_eq!(directions[index], NO_DIRECTION);
            } else {
                let next = moved(here, STEPS[usize::from(directions[index])]);
                check_cost(model.step(here, next) + right[map.index(next)], right[index]);
            }
        }
    }
    measure::each(goals, |&goal| fill(goal, &mut costs, &mut directions))
}
