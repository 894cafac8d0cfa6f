//! Peers from crates.io.

use super::showing::Showing;
use crate::{
    contenders::Course,
    maps::map::{STEPS, moved},
};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use gridwave::Point;

/// The `pathfinding` crate's A*, with the Manhattan distance.
pub fn pathfinding(course: &Course<'_>) -> Showing {
    let map = course.model.map;
    Showing::time(course, |query| {
        let successors = |&here: &Point| {
            let around = [0, 2, 4, 6].map(|direction| (moved(here, STEPS[direction]), 1));
            around.into_iter().filter(|&(next, _)| map.is_open(next))
        };
        let estimate = |point: &Point| (point.x - query.goal.x).abs() + (point.y - query.goal.y).abs();
        let (path, _) = pathfinding::prelude::astar(&query.start, successors, estimate, |&point| point == query.goal)?;
        Some(path.len() - 1)
    })
}

/// The `grid_pathfinding` crate's jump point search.
pub fn grid_pathfinding(course: &Course<'_>) -> Showing {
    let map = course.model.map;
    let mut grid = PathingGrid::new(map.width as usize, map.height as usize, false);
    grid.allow_diagonal_move = false;
    for point in map.points() {
        grid.grid.set(point.x, point.y, !map.is_open(point));
    }
    grid.initialize();
    grid.generate_components();
    let convert = |point: Point| grid_util::point::Point::new(point.x, point.y);
    Showing::time(course, |query| {
        let path = grid.get_path_single_goal(convert(query.start), convert(query.goal), false)?;
        Some(path.windows(2).map(|pair| pair[0].manhattan_distance(&pair[1]) as usize).sum())
    })
}
