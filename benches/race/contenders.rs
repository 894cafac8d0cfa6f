//! Times gridwave on questions whose right answers are known, in µs a question.

use crate::{
    maps::{
        map::{STEPS, moved},
        query::Query,
    },
    measure,
    model::{Model, check_cost},
    textbook::{self, Lean},
};
use gridwave::{Grid, Index, NO_DIRECTION, Options, Overlay, Path, Point, Searcher};
use std::hint::black_box;

/// Queries, each with its right cost, which is infinite where there is no path.
pub struct Course<'a> {
    pub model: &'a Model<'a>,
    pub cases: Vec<(Query, f64)>,
}

impl<'a> Course<'a> {
    /// Takes the right costs from a rival, and gives its time as well.
    pub fn by(model: &'a Model<'a>, queries: &[Query], mut cost: impl FnMut(Query) -> f64) -> (Self, f64) {
        let mut cases = Vec::new();
        let micros = measure::best(|| cases = queries.iter().map(|&query| (query, cost(query))).collect());
        (Self { model, cases }, micros / queries.len() as f64)
    }

    pub fn by_textbook(model: &'a Model<'a>, queries: &[Query]) -> (Self, f64) {
        Self::by(model, queries, |query| textbook::cost(model, query))
    }

    pub fn by_lean_search(model: &'a Model<'a>, queries: &[Query]) -> (Self, f64) {
        let mut lean = Lean::new(model);
        Self::by(model, queries, |query| lean.cost(query))
    }

    /// Takes the right costs from a grid, for samples too large for the textbook search.
    pub fn by_grid(model: &'a Model<'a>, grid: &Grid, queries: &[Query]) -> Self {
        let mut searcher = Searcher::new();
        let mut cost = |query: Query| cost_of(search(&mut searcher, grid, query));
        Self { model, cases: queries.iter().map(|&query| (query, cost(query))).collect() }
    }

    pub fn find_path(&self) -> f64 {
        let cells = self.model.map.cells();
        self.time(|query, points| {
            let path = gridwave::find_path(&cells, &self.model.rules, query.start, query.goal);
            write_out(&path.expect("a valid query"), points)
        })
    }

    pub fn grid(&self, grid: &Grid) -> f64 {
        self.grid_with(grid, &Options::default())
    }

    /// The options must ask for every cell of the whole way. The model's overlay, if it has one, goes with each query.
    pub fn grid_with(&self, grid: &Grid, options: &Options) -> f64 {
        let mut searcher = Searcher::new();
        self.time(|Query { start, goal }, points| {
            let path = match self.model.overlay {
                Some(bytes) => searcher.with_overlay(Overlay::new(bytes)).search(grid, options, start, goal),
                None => searcher.search(grid, options, start, goal),
            };
            write_out(path.expect("a valid query"), points)
        })
    }

    /// Times searches whose options ask for waypoints. It also gives each path, once checked.
    pub fn waypoints(&self, grid: &Grid, options: &Options) -> (f64, Vec<Vec<Point>>) {
        let mut searcher = Searcher::new();
        let mut paths = Vec::new();
        let micros = self.time_with_check(
            |query, points| {
                write_out(searcher.search(grid, options, query.start, query.goal).expect("a valid query"), points)
            },
            |points, query, _| {
                self.model.check_waypoints(points, query);
                paths.push(points.to_vec());
            },
        );
        (micros, paths)
    }

    pub fn index(&self, index: &Index) -> f64 {
        let mut searcher = Searcher::new();
        self.time(|query, points| {
            let path = searcher.search_index(index, &Options::default(), query.start, query.goal);
            write_out(path.expect("a valid query"), points)
        })
    }

    /// Times any search that walks from each query's start to its goal. `answer` returns what [`write_out`] does.
    pub fn time(&self, answer: impl FnMut(Query, &mut [Point]) -> (usize, f64)) -> f64 {
        self.time_with_check(answer, |points, query, right| self.model.check_path(points, query, right))
    }

    /// Times a search that chooses its own end, which `is_end` must accept for the query.
    pub fn time_to_any_end(
        &self,
        answer: impl FnMut(Query, &mut [Point]) -> (usize, f64),
        is_end: impl Fn(Query, Point) -> bool,
    ) -> f64 {
        self.time_with_check(answer, |points, query, right| {
            let end = points.last().copied();
            assert!(end.is_none_or(|end| is_end(query, end)), "{query:?} ends at {end:?}");
            self.model.check_path(points, Query { goal: end.unwrap_or(query.goal), ..query }, right);
        })
    }

    /// One pass, which also warms up, gives every path to `check`. The timed passes check the costs.
    fn time_with_check(
        &self,
        mut answer: impl FnMut(Query, &mut [Point]) -> (usize, f64),
        mut check: impl FnMut(&[Point], Query, f64),
    ) -> f64 {
        // No step costs less than 1, so a path has at most one point more than its cost.
        let dearest = self.cases.iter().map(|&(_, cost)| cost).filter(|cost| cost.is_finite()).fold(0.0, f64::max);
        let mut points = vec![Point::default(); self.model.map.area().min(dearest as usize + 2)];
        for &(query, right) in &self.cases {
            let (length, _) = answer(query, &mut points);
            check(&points[..length], query, right);
        }
        measure::each(&self.cases, |&(query, right)| check_cost(answer(query, &mut points).1, right))
    }
}

/// Times a flow field on square cells, and checks each cell's direction and cost against the `right` costs.
pub fn field(model: &Model<'_>, grid: &Grid, options: &Options, goal: Point, right: &[f64]) -> f64 {
    let map = model.map;
    let mut searcher = Searcher::new();
    let mut costs = vec![0.0; map.area()];
    let mut directions = vec![0; map.area()];
    let mut fill = || {
        searcher.flow_field(grid, options, &[goal], Some(&mut costs), Some(&mut directions)).expect("a valid query");
    };
    fill();
    let micros = measure::best(fill);
    for (index, here) in map.points().enumerate() {
        check_cost(costs[index].into(), right[index]);
        if here == goal || right[index].is_infinite() {
            assert_eq!(directions[index], NO_DIRECTION);
        } else {
            let next = moved(here, STEPS[usize::from(directions[index])]);
            check_cost(model.hop(here, next) + right[map.index(next)], right[index]);
        }
    }
    micros
}

pub fn search<'s>(searcher: &'s mut Searcher, grid: &Grid, query: Query) -> &'s Path {
    searcher.search(grid, &Options::default(), query.start, query.goal).expect("a valid query")
}

/// Copies out every point, and gives their number and the cost.
pub fn write_out(path: &Path, points: &mut [Point]) -> (usize, f64) {
    (path.copy_to(black_box(points)), cost_of(path))
}

pub fn cost_of(path: &Path) -> f64 {
    if path.is_empty() { f64::INFINITY } else { path.cost() }
}
