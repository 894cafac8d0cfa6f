//! What good-looking paths cost in time, and how near to the shortest line they come.

use crate::{
    contenders::Course,
    error::Result,
    maps::{
        generate,
        paint::{EVEN, PATCHES},
        scene::{Scene, evenly_spaced},
    },
    measure,
    model::{Model, Unit},
    scoreboard::Scoreboard,
    table::Table,
};
use gridwave::{Grid, Options, Outcome, Point, Shape};

const SAMPLE: usize = 20;
const SHAPES: [(&str, Shape); 3] = [("turns", Shape::Turns), ("smooth", Shape::Smooth), ("taut", Shape::Taut)];

pub fn run(board: &mut Scoreboard, scenes: &[Scene]) -> Result<()> {
    let mut sight = Table::new("map");
    for paint in [EVEN, PATCHES] {
        for scene in scenes {
            let map = paint.on(&scene.map);
            let model = Model::new(&map, Unit::EIGHT);
            let grid = model.grid();
            let course = Course::by_grid(&model, &grid, &scene.sample(SAMPLE));
            let plain = course.grid(&grid);
            let mut add = |look: &str, ours: f64| {
                board.add(&format!("{look}, {}", paint.name), "a plain search", &scene.name, plain, ours);
            };
            add("straight", course.grid_with(&grid, &Options::default().straight(true)));
            for (name, shape) in SHAPES {
                let (micros, paths) = course.waypoints(&grid, &Options::default().shape(shape));
                add(name, micros);
                if shape == Shape::Smooth && paint.name == EVEN.name {
                    sight.row(&scene.name).amount("line of sight", line_of_sight(&model, &grid, &paths));
                }
            }
        }
    }
    sight.print_with_summary("Lines of sight, from each smoothed waypoint to the next two: µs.");
    lengths();
    Ok(())
}

fn line_of_sight(model: &Model<'_>, grid: &Grid, paths: &[Vec<Point>]) -> f64 {
    let mut lines = Vec::new();
    for points in paths {
        let pairs = [1, 2].into_iter().flat_map(|ahead| points.iter().zip(points.iter().skip(ahead)));
        lines.extend(pairs.map(|(&a, &b)| (a, b, model.sees(a, b))));
    }
    measure::each(&lines, |&(a, b, clear)| {
        assert_eq!(grid.line_of_sight(0, a, b) == Ok(Outcome::Found), clear, "from {a:?} to {b:?}");
    })
}

fn lengths() {
    let mut table = Table::new("map");
    for scene in [
        Scene::with_random_queries("5% walls", generate::noise(40, 5)),
        Scene::with_random_queries("15% walls", generate::noise(40, 15)),
        Scene::with_random_queries("30% walls", generate::noise(40, 30)),
        Scene::with_random_queries("rooms", generate::rooms(40, 8)),
        Scene::with_random_queries("wide maze", generate::wide_maze(40, 5)),
    ] {
        let model = Model::new(&scene.map, Unit::EIGHT);
        let grid = model.grid();
        let mut queries = evenly_spaced(&scene.queries, 100);
        queries.retain(|query| query.start != query.goal);
        let (course, _) = Course::by_textbook(&model, &queries);
        let optima: Vec<f64> = queries.iter().map(|query| any_angle_optimum(&model, query.start, query.goal)).collect();
        table.row(&scene.name);
        for (name, shape) in SHAPES {
            let (_, paths) = course.waypoints(&grid, &Options::default().shape(shape));
            let length = |path: &[Point]| path.windows(2).map(|pair| distance(pair[0], pair[1])).sum::<f64>();
            let ratios: f64 = paths.iter().zip(&optima).map(|(path, optimum)| length(path) / optimum).sum();
            table.amount(name, 100.0 * (ratios / paths.len() as f64 - 1.0));
        }
    }
    table.print("Mean length over that of the shortest line that bends only at the centres of cells, on 40x40: %.");
}

/// A* in which every cell is a neighbour of each one that it sees.
fn any_angle_optimum(model: &Model<'_>, start: Point, goal: Point) -> f64 {
    let first_length = |point: Point| if point == start { 0.0 } else { f64::INFINITY };
    let mut waiting: Vec<(Point, f64)> =
        model.map.floor().into_iter().map(|point| (point, first_length(point))).collect();
    loop {
        let bounds = waiting.iter().map(|&(point, length)| length + distance(point, goal));
        let (best, _) = bounds.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).expect("the goal is waiting");
        let (here, length) = waiting.swap_remove(best);
        if here == goal {
            return length;
        }
        for (next, known) in &mut waiting {
            let through_here = length + distance(here, *next);
            if through_here < *known && model.sees(here, *next) {
                *known = through_here;
            }
        }
    }
}

fn distance(a: Point, b: Point) -> f64 {
    f64::from((a.x - b.x).pow(2) + (a.y - b.y).pow(2)).sqrt()
}
