//! Closest, limit and nearest on even ground, each beside a plain search.

use crate::{
    contenders::{Course, write_out},
    error::Result,
    maps::{query::Query, random::Random, scene::Scene},
    model::{Model, Unit},
    scoreboard::Scoreboard,
    textbook::Lean,
};
use gridwave::{Options, Point, Searcher};

const SAMPLE: usize = 4;
const PLAIN: &str = "a plain search";

pub fn run(board: &mut Scoreboard, scenes: &[Scene]) -> Result<()> {
    for scene in scenes {
        let model = Model::new(&scene.map, Unit::EIGHT);
        let grid = model.grid();
        let queries = scene.sample(SAMPLE);
        let mut lean = Lean::new(&model);
        let mut searcher = Searcher::new();
        let mut ask = |options: Options, start: Point, goals: &[Point], points: &mut [Point]| {
            write_out(searcher.search_nearest(&grid, &options, start, goals).expect("a valid query"), points)
        };
        let (floor, walls): (Vec<Point>, Vec<Point>) = scene.map.points().partition(|&point| model.fits(point));
        let mut random = Random::default();

        let (whole, _) = Course::by(&model, &queries, |query| lean.cost(query));
        let plain = whole.grid(&grid);
        let limit = whole.cases.iter().map(|&(_, cost)| cost).sum::<f64>() / (2 * SAMPLE) as f64 + 0.001;
        let within_limit = |&(query, cost): &(Query, f64)| (query, if cost < limit { cost } else { f64::INFINITY });
        let limited = Course { model: &model, cases: whole.cases.iter().map(within_limit).collect() };
        let ours = limited.grid_with(&grid, &Options::default().max_cost(limit));
        board.add("a limit of half the mean cost", PLAIN, &scene.name, plain, ours);

        let other = random.pick(&floor);
        let (nearest, _) = Course::by(&model, &queries, |query| lean.nearest(query.start, &[query.goal, other]));
        let ours = nearest.time_to_any_end(
            |query, points| ask(Options::default(), query.start, &[query.goal, other], points),
            |query, end| end == query.goal || end == other,
        );
        board.add("nearest of 2", PLAIN, &scene.name, plain, ours);

        if !walls.is_empty() {
            let wall = random.pick(&walls);
            let toward_wall = |query: &Query| {
                let (goal, cost) = lean.closest(query.start, &[wall], f64::INFINITY);
                (Query { goal, ..*query }, cost)
            };
            let closest = Course { model: &model, cases: queries.iter().map(toward_wall).collect() };
            let gap = |point: Point| (point.x - wall.x).pow(2) + (point.y - wall.y).pow(2);
            let ours = closest.time_to_any_end(
                |query, points| ask(Options::default().closest(true), query.start, &[wall], points),
                |query, end| gap(end) == gap(query.goal),
            );
            board.add("closest to a wall", PLAIN, &scene.name, closest.grid(&grid), ours);
        }
    }
    Ok(())
}
