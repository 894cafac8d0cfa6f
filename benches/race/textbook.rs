//! The searches that a programmer would write from a textbook. They find costs only, and trace no path.

use crate::{
    map::{Map, STEPS, moved},
    model::Model,
    scene::Query,
};
use gridwave::{Moves, Point};
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

/// The 4-way steps from `start` to each cell, or -1. It stops once `goal` has its number.
pub fn bfs(map: &Map, start: Point, goal: Option<Point>) -> Vec<i32> {
    let mut steps = vec![-1; map.area()];
    let mut queue = VecDeque::from([start]);
    steps[map.index(start)] = 0;
    while let Some(here) = queue.pop_front() {
        if goal.is_some_and(|goal| steps[map.index(goal)] >= 0) {
            break;
        }
        for step in [STEPS[0], STEPS[2], STEPS[4], STEPS[6]] {
            let next = moved(here, step);
            if map.is_open(next) && steps[map.index(next)] < 0 {
                steps[map.index(next)] = steps[map.index(here)] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}

pub fn steps_as_cost(steps: i32) -> f64 {
    if steps < 0 { f64::INFINITY } else { steps.into() }
}

/// The cost from `start` to each cell.
pub fn dijkstra(model: &Model<'_>, start: Point) -> Vec<f64> {
    best_first(model, start, None, |_| 0.0)
}

/// The cost of a cheapest path, or infinity: by BFS for 4-way moves on even floor, and otherwise by A*.
pub fn cost(model: &Model<'_>, Query { start, goal }: Query) -> f64 {
    if model.unit.moves == Moves::Four && model.unit.size == 1 && !model.has_terrain {
        return steps_as_cost(bfs(model.map, start, Some(goal))[model.map.index(goal)]);
    }
    let diagonal_extra = model.diagonal_length() - 1.0;
    let estimate = |point: Point| {
        let (dx, dy) = ((point.x - goal.x).abs(), (point.y - goal.y).abs());
        // The slight excess breaks ties toward the goal.
        (f64::from(dx.max(dy)) + diagonal_extra * f64::from(dx.min(dy))) * model.cheapest * (1.0 + 1e-9)
    };
    best_first(model, start, Some(goal), estimate)[model.map.index(goal)]
}

fn best_first(model: &Model<'_>, start: Point, goal: Option<Point>, estimate: impl Fn(Point) -> f64) -> Vec<f64> {
    let map = model.map;
    let mut best = vec![f64::INFINITY; map.area()];
    let mut closed = vec![false; map.area()];
    // Floats that are not negative sort as their bits do.
    let mut heap = BinaryHeap::from([Reverse((0_u64, map.index(start)))]);
    best[map.index(start)] = 0.0;
    while let Some(Reverse((_, index))) = heap.pop() {
        let here = map.point(index);
        if Some(here) == goal {
            break;
        }
        if std::mem::replace(&mut closed[index], true) {
            continue;
        }
        for step in STEPS {
            let next = moved(here, step);
            if !model.fits(next) || closed[map.index(next)] {
                continue;
            }
            let cost = best[index] + model.step(here, next);
            if cost < best[map.index(next)] {
                best[map.index(next)] = cost;
                heap.push(Reverse(((cost + estimate(next)).to_bits(), map.index(next))));
            }
        }
    }
    best
}
