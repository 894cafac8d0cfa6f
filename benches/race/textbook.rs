//! The searches that a programmer would write from a textbook. They find costs only, and trace no path.

use crate::{maps::query::Query, model::Model};
use gridwave::Point;
use std::{cmp::Reverse, collections::BinaryHeap};

/// What [`cost`] runs, as the tables call it.
pub fn name(model: &Model<'_>) -> &'static str {
    match (model.suits_bfs(), model.is_linked()) {
        (true, _) => "textbook BFS",
        (_, true) => "textbook Dijkstra",
        _ => "textbook A*",
    }
}

/// The cost of a cheapest path, or infinity, with arrays allocated for this query.
pub fn cost(model: &Model<'_>, query: Query) -> f64 {
    if model.suits_bfs() {
        return steps_as_cost(model.map.bfs(query.start, Some(query.goal))[model.map.index(query.goal)]);
    }
    Lean::new(model).cost(query)
}

pub fn steps_as_cost(steps: i32) -> f64 {
    if steps < 0 { f64::INFINITY } else { steps.into() }
}

/// The cost from `start` to each cell.
pub fn dijkstra(model: &Model<'_>, start: Point) -> Vec<f64> {
    let mut search = Lean::new(model);
    search.flood(start, f64::INFINITY, |_, _| {});
    search.best
}

/// A* and Dijkstra with a binary heap. One that is kept between queries is the *lean* search: it clears nothing, but
/// tells this query's marks from older ones by their number.
pub struct Lean<'a> {
    model: &'a Model<'a>,
    best: Vec<f64>,
    /// The number of the last query to reach each cell, negated once the cell is settled.
    reached: Vec<i32>,
    /// The number of the last query that had each cell among its many goals.
    wanted: Vec<i32>,
    number: i32,
    /// Floats that are not negative sort as their bits do.
    heap: BinaryHeap<Reverse<(u64, usize)>>,
}

impl<'a> Lean<'a> {
    pub const NAME: &'static str = "lean search";

    pub fn new(model: &'a Model<'a>) -> Self {
        let best = vec![f64::INFINITY; model.map.area()];
        Self { model, reached: vec![0; best.len()], best, wanted: Vec::new(), number: 0, heap: BinaryHeap::new() }
    }

    pub fn cost(&mut self, Query { start, goal }: Query) -> f64 {
        let model = self.model;
        self.search(start, f64::INFINITY, |point| model.estimate(point, goal, 0), |point, _| point == goal)
    }

    /// The cost to come within `radius` 8-way steps of the goal.
    pub fn cost_to_area(&mut self, Query { start, goal }: Query, radius: i32) -> f64 {
        let model = self.model;
        let estimate = |point: Point| model.estimate(point, goal, radius);
        self.search(start, f64::INFINITY, estimate, |point, _| estimate(point) == 0.0)
    }

    pub fn nearest(&mut self, start: Point, goals: &[Point]) -> f64 {
        let map = self.model.map;
        let number = self.number + 1;
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.resize(map.area(), 0);
        goals.iter().for_each(|&goal| wanted[map.index(goal)] = number);
        let cost = self.search(start, f64::INFINITY, |_| 0.0, |point, _| wanted[map.index(point)] == number);
        self.wanted = wanted;
        cost
    }

    /// Of the points within `limit`, the one nearest to a goal as the crow flies, and its cost. Ties go to the cheaper.
    pub fn closest(&mut self, start: Point, goals: &[Point], limit: f64) -> (Point, f64) {
        let mut closest = (start, 0.0);
        let mut least = i32::MAX;
        self.flood(start, limit, |point, cost| {
            for goal in goals {
                let gap = (point.x - goal.x).pow(2) + (point.y - goal.y).pow(2);
                if gap < least {
                    least = gap;
                    closest = (point, cost);
                }
            }
        });
        closest
    }

    /// Visits each point within `limit` with its cost, cheapest first.
    pub fn flood(&mut self, start: Point, limit: f64, mut visit: impl FnMut(Point, f64)) {
        let never_ends = |point: Point, cost: f64| {
            visit(point, cost);
            false
        };
        self.search(start, limit, |_| 0.0, never_ends);
    }

    /// How many cells the last query reached.
    pub fn cells_reached(&self) -> usize {
        self.reached.iter().filter(|number| number.abs() == self.number).count()
    }

    fn search(
        &mut self,
        start: Point,
        limit: f64,
        estimate: impl Fn(Point) -> f64,
        mut is_end: impl FnMut(Point, f64) -> bool,
    ) -> f64 {
        let model = self.model;
        self.number += 1;
        self.heap.clear();
        self.offer(start, 0.0, limit, &estimate);
        while let Some(Reverse((_, index))) = self.heap.pop() {
            if std::mem::replace(&mut self.reached[index], -self.number) < 0 {
                continue;
            }
            let here = model.map.point(index);
            let cost = self.best[index];
            if is_end(here, cost) {
                return cost;
            }
            for next in model.neighbours(here) {
                if model.fits(next) && !self.is_settled(next) {
                    self.offer(next, cost + model.step(here, next), limit, &estimate);
                }
            }
            for (next, link_cost) in model.links_from(here) {
                if !self.is_settled(next) {
                    self.offer(next, cost + link_cost, limit, &estimate);
                }
            }
        }
        f64::INFINITY
    }

    fn is_settled(&self, point: Point) -> bool {
        self.reached[self.model.map.index(point)] == -self.number
    }

    #[inline(always)]
    fn offer(&mut self, point: Point, cost: f64, limit: f64, estimate: impl Fn(Point) -> f64) {
        let index = self.model.map.index(point);
        let known = if self.reached[index] == self.number { self.best[index] } else { f64::INFINITY };
        if cost < known && cost <= limit {
            self.best[index] = cost;
            self.reached[index] = self.number;
            self.heap.push(Reverse(((cost + estimate(point)).to_bits(), index)));
        }
    }
}
