//! Times gridwave's three ways in, in µs a query, on queries whose right costs are known.

use crate::{
    measure,
    model::{Model, check_cost},
    scene::Query,
    textbook,
};
use gridwave::{Grid, Index, Options, Path, Point, Searcher};
use std::hint::black_box;

/// Queries, each with its right cost, which is infinite where there is no path.
pub struct Course<'a> {
    pub model: &'a Model<'a>,
    pub cases: Vec<(Query, f64)>,
}

impl<'a> Course<'a> {
    /// Takes the right costs from the textbook search, and gives its time as well.
    pub fn by_textbook(model: &'a Model<'a>, queries: &[Query]) -> (Self, f64) {
        let mut cases = Vec::new();
        let pass = || cases = queries.iter().map(|&query| (query, textbook::cost(model, query))).collect();
        let micros = measure::best(pass) / queries.len() as f64;
        (Self { model, cases }, micros)
    }

    /// Takes the right costs from a grid, for samples too large for the textbook search.
    pub fn by_grid(model: &'a Model<'a>, grid: &Grid, queries: &[Query]) -> Self {
        let mut searcher = Searcher::new();
        let mut cost = |query: Query| cost_of(search(&mut searcher, grid, query));
        Self { model, cases: queries.iter().map(|&query| (query, cost(query))).collect() }
    }

    pub fn find_path(&self) -> f64 {
        let (cells, rules) = (self.model.map.cells(), &self.model.rules);
        self.time(|query, points| {
            write_out(&gridwave::find_path(&cells, rules, query.start, query.goal).expect("a valid query"), points)
        })
    }

    pub fn grid(&self, grid: &Grid) -> f64 {
        let mut searcher = Searcher::new();
        self.time(|query, points| write_out(search(&mut searcher, grid, query), points))
    }

    pub fn index(&self, index: &Index) -> f64 {
        let (mut searcher, options) = (Searcher::new(), Options::default());
        self.time(|query, points| {
            write_out(searcher.search_index(index, &options, query.start, query.goal).expect("a valid query"), points)
        })
    }

    /// One pass, which also warms up, checks every step of every path. The timed passes check the costs.
    fn time(&self, mut answer: impl FnMut(Query, &mut [Point]) -> (usize, f64)) -> f64 {
        let mut points = vec![Point::default(); self.model.map.area()];
        for &(query, right) in &self.cases {
            let (length, _) = answer(query, &mut points);
            self.model.check_path(&points[..length], query, right);
        }
        measure::each(&self.cases, |&(query, right)| check_cost(answer(query, &mut points).1, right))
    }
}

pub fn search<'s>(searcher: &'s mut Searcher, grid: &Grid, query: Query) -> &'s Path {
    searcher.search(grid, &Options::default(), query.start, query.goal).expect("a valid query")
}

/// Copies out every point, and gives their number and the cost.
pub fn write_out(path: &Path, points: &mut [Point]) -> (usize, f64) {
    (path.copy_to(black_box(points)), cost_of(path))
}

fn cost_of(path: &Path) -> f64 {
    if path.is_empty() { f64::INFINITY } else { path.cost() }
}
