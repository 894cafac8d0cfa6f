//! What good-looking paths cost in time, and how near to the shortest line they come.

use crate::{
    contenders::Course,
    error::Result,
    maps::{
        map::moved,
        paint::{EVEN, PATCHES},
        query::Query,
        scene::Scene,
    },
    measure,
    model::{Model, Unit},
    scoreboard::Scoreboard,
    table::Table,
};
use gridwave::{Grid, Options, Outcome, Point, Shape};

const SAMPLE: usize = 20;
/// The optimum takes time that grows as the square of this.
const MOST_CORNERS: usize = 4000;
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
    lengths(scenes);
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

fn lengths(scenes: &[Scene]) {
    let mut table = Table::new("map");
    for scene in scenes {
        let model = Model::new(&scene.map, Unit::EIGHT);
        let (grid, corners) = (model.grid(), corners(&model));
        if corners.len() > MOST_CORNERS {
            continue;
        }
        let mut queries = scene.sample(SAMPLE);
        queries.retain(|query| query.start != query.goal);
        let course = Course::by_grid(&model, &grid, &queries);
        let length = |path: &Vec<Point>| path.windows(2).map(|pair| distance(pair[0], pair[1])).sum::<f64>();
        let lengths = SHAPES.map(|(_, shape)| {
            course.waypoints(&grid, &Options::default().shape(shape)).1.iter().map(length).collect::<Vec<_>>()
        });
        let optima: Vec<f64> = queries.iter().map(|&query| any_angle_optimum(&grid, &corners, query)).collect();
        table.row(&scene.name);
        for ((name, _), lengths) in SHAPES.into_iter().zip(lengths) {
            let excesses = || lengths.iter().zip(&optima).map(|(length, optimum)| 100.0 * (length / optimum - 1.0));
            assert!(excesses().all(|excess| excess > -1e-6), "a path is shorter than the optimum");
            table.amount(&format!("{name}, mean"), excesses().sum::<f64>().abs() / optima.len() as f64);
            table.amount(&format!("{name}, most"), excesses().fold(0.0, f64::max));
        }
    }
    table.print(&format!(
        "Length over that of the shortest line along which the unit can slide, on maps with up to {MOST_CORNERS} corners: %."
    ));
}

/// A cell that is diagonal to the tip of a wall, and the product of the two parts of the step to that wall.
type Corner = (Point, i32);

/// The unit is a square the size of a cell, so a shortest line bends only at these.
fn corners(model: &Model<'_>) -> Vec<Corner> {
    let tips = |cell: Point| {
        let fits = move |step: (i32, i32)| model.fits(moved(cell, step));
        let diagonals = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
        diagonals.filter(move |&(x, y)| fits((x, 0)) && fits((0, y)) && !fits((x, y))).map(move |(x, y)| (cell, x * y))
    };
    model.map.floor().into_iter().flat_map(tips).collect()
}

/// A* in which each corner is a neighbour of those that it sees. A line that bends round a wall never points at it.
fn any_angle_optimum(grid: &Grid, corners: &[Corner], Query { start, goal }: Query) -> f64 {
    let all = corners.iter().copied().chain([(goal, 0)]);
    let mut waiting: Vec<_> = all.map(|corner| (corner, f64::INFINITY, distance(corner.0, goal))).collect();
    let (mut here, mut slant, mut length) = (start, 0, 0.0);
    while here != goal {
        let mut best = (f64::INFINITY, 0);
        for (index, ((next, next_slant), known, rest)) in waiting.iter_mut().enumerate() {
            let way = ((next.x - here.x) * (next.y - here.y)).signum();
            let through_here = length + distance(here, *next);
            if (way * slant <= 0) & (way * *next_slant <= 0) & (through_here < *known)
                && grid.line_of_sight(0, here, *next) == Ok(Outcome::Found)
            {
                *known = through_here;
            }
            if *known + *rest < best.0 {
                best = (*known + *rest, index);
            }
        }
        ((here, slant), length, _) = waiting.swap_remove(best.1);
    }
    length
}

fn distance(a: Point, b: Point) -> f64 {
    f64::from((a.x - b.x).pow(2) + (a.y - b.y).pow(2)).sqrt()
}
