//! Closest, limit, nearest, range, shapes and line of sight, each beside a plain search.

use crate::{
    Result,
    contenders::{Course, write_out},
    generate::Random,
    measure,
    model::{Model, Unit, check_cost},
    scene::{Query, Scene},
    sections::announced,
    table::Table,
    textbook,
};
use gridwave::{Grid, Options, Outcome, Point, Reach, Searcher, Shape};
use std::hint::black_box;

const SAMPLE: usize = 12;
const CROWD: usize = 10_000;
const RANGE: f64 = 20.0;

/// One start, with the right answer to each kind of question from there.
struct Case {
    query: Query,
    cost: f64,
    /// A wall to walk toward, and where and at what cost that ends.
    wall: Point,
    closest: (Point, f64),
    two_goals: [Point; 2],
    nearest_of_two: f64,
    nearest_of_crowd: f64,
    range: Vec<Reach>,
}

impl Case {
    fn new(model: &Model<'_>, query: Query, wall: Point, second_goal: Point, crowd: &[Point]) -> Self {
        let costs = textbook::dijkstra(model, query.start);
        let cost = |point: Point| costs[model.map.index(point)];
        let nearest = |goals: &[Point]| goals.iter().map(|&goal| cost(goal)).fold(f64::INFINITY, f64::min);
        let reached = || model.map.points().filter(|&point| cost(point).is_finite());
        let gap = |point: Point| (point.x - wall.x).pow(2) + (point.y - wall.y).pow(2);
        let closest = reached().min_by_key(|&point| (gap(point), cost(point).to_bits())).unwrap_or(query.start);
        let two_goals = [query.goal, second_goal];
        Self {
            query,
            cost: cost(query.goal),
            wall,
            closest: (closest, cost(closest)),
            two_goals,
            nearest_of_two: nearest(&two_goals),
            nearest_of_crowd: nearest(crowd),
            range: reached().filter(|&p| cost(p) <= RANGE).map(|point| Reach { point, cost: cost(point) }).collect(),
        }
    }
}

struct Bench<'a> {
    model: &'a Model<'a>,
    grid: Grid,
    searcher: Searcher,
    points: Vec<Point>,
    cases: Vec<Case>,
}

pub fn run(scenes: &[Scene]) -> Result<()> {
    let mut table = Table::new("map");
    for scene in announced("kinds of query", scenes) {
        let (map, mut random) = (&scene.map, Random::default());
        let model = Model::new(map, Unit::EIGHT);
        let (floor, walls): (Vec<Point>, Vec<Point>) = map.points().partition(|&point| map.is_open(point));
        let crowd: Vec<Point> = (0..CROWD).map(|_| random.pick(&floor)).collect();
        let case = |query: Query| {
            let wall = if walls.is_empty() { query.goal } else { random.pick(&walls) };
            Case::new(&model, query, wall, random.pick(&floor), &crowd)
        };
        let cases = scene.sample(SAMPLE).into_iter().map(case).collect();
        let points = vec![Point::default(); map.area()];
        let mut bench = Bench { model: &model, grid: model.grid(), searcher: Searcher::new(), points, cases };

        table.row(&scene.name).amount("search", bench.plain(|case| (case.query.goal, case.cost)));
        table.amount("turns", bench.shaped(Shape::Turns)?).amount("smooth", bench.shaped(Shape::Smooth)?);
        table.amount("limit", bench.limit()).amount("closest", bench.closest());
        table.amount("search to closest", bench.plain(|case| case.closest));
        table.amount("nearest of 2", bench.nearest(None)).amount("nearest of 10,000", bench.nearest(Some(&crowd)));
        table.amount("range", bench.range()?).amount("line of sight", bench.line_of_sight()?);
    }
    table.print_with_summary(&format!(
        "Kinds of query, 8-way on a grid: µs a query, {SAMPLE} starts a map. The limit is half the path's cost. \
         Closest walks toward a random wall, and the next column is a plain search to where that ends. Further goals \
         are random. The range is a cost of {RANGE}. Lines of sight run from each smoothed waypoint to the next two."
    ));
    Ok(())
}

impl Bench<'_> {
    fn plain(&self, target: fn(&Case) -> (Point, f64)) -> f64 {
        let cases = self.cases.iter().map(|case| (Query { goal: target(case).0, ..case.query }, target(case).1));
        Course { model: self.model, cases: cases.collect() }.grid(&self.grid)
    }

    /// Times searches, each given as its options, goal and right cost.
    fn searches(&mut self, ask: impl Fn(&Case) -> (Options, Point, f64)) -> f64 {
        measure::each(&self.cases, |case| {
            let (options, goal, right) = ask(case);
            let path = self.searcher.search(&self.grid, &options, case.query.start, goal).expect("a valid query");
            check_cost(write_out(path, &mut self.points).1, right);
        })
    }

    fn waypoints(&mut self, shape: Shape) -> Result<Vec<Vec<Point>>> {
        let options = Options::default().shape(shape);
        let paths = self.cases.iter().map(|&Case { query, .. }| {
            let points = self.searcher.search(&self.grid, &options, query.start, query.goal)?.to_vec();
            assert_eq!((points.first(), points.last()), (Some(&query.start), Some(&query.goal)));
            assert!(points.windows(2).all(|pair| self.model.sees(pair[0], pair[1])), "{query:?} crosses a wall");
            Ok(points)
        });
        paths.collect()
    }

    fn shaped(&mut self, shape: Shape) -> Result<f64> {
        self.waypoints(shape)?;
        Ok(self.searches(|case| (Options::default().shape(shape), case.query.goal, case.cost)))
    }

    fn limit(&mut self) -> f64 {
        self.searches(|case| {
            let right = if case.cost == 0.0 { 0.0 } else { f64::INFINITY };
            (Options::default().max_cost(case.cost / 2.0), case.query.goal, right)
        })
    }

    fn closest(&mut self) -> f64 {
        self.searches(|case| (Options::default().closest(true), case.wall, case.closest.1))
    }

    fn nearest(&mut self, crowd: Option<&[Point]>) -> f64 {
        measure::each(&self.cases, |case| {
            let (goals, right) =
                crowd.map_or((&case.two_goals[..], case.nearest_of_two), |crowd| (crowd, case.nearest_of_crowd));
            let path = self.searcher.search_nearest(&self.grid, &Options::default(), case.query.start, goals);
            check_cost(write_out(path.expect("a valid query"), &mut self.points).1, right);
        })
    }

    fn range(&mut self) -> Result<f64> {
        let (options, mut range) = (Options::default().max_cost(RANGE), Vec::new());
        for case in &self.cases {
            self.searcher.movement_range(&self.grid, &options, case.query.start)?.unwrap_or(&[]).clone_into(&mut range);
            range.sort_by_key(|reach| self.model.map.index(reach.point));
            assert!(range.iter().map(|reach| reach.point).eq(case.range.iter().map(|reach| reach.point)));
            range.iter().zip(&case.range).for_each(|(found, right)| check_cost(found.cost, right.cost));
        }
        Ok(measure::each(&self.cases, |case| {
            let found = self.searcher.movement_range(&self.grid, &options, case.query.start).expect("a valid query");
            found.unwrap_or(&[]).clone_into(black_box(&mut range));
            assert_eq!(range.len(), case.range.len());
        }))
    }

    fn line_of_sight(&mut self) -> Result<f64> {
        let mut lines = Vec::new();
        for points in self.waypoints(Shape::Smooth)? {
            let pairs = [1, 2].into_iter().flat_map(|ahead| points.iter().zip(points.iter().skip(ahead)));
            lines.extend(pairs.map(|(&a, &b)| (a, b, self.model.sees(a, b))));
        }
        Ok(measure::each(&lines, |&(a, b, clear)| {
            assert_eq!(self.grid.line_of_sight(0, a, b) == Ok(Outcome::Found), clear, "from {a:?} to {b:?}");
        }))
    }
}
