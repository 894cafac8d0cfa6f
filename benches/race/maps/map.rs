//! A map's bytes.

use gridwave::{Cells, Point};
use std::collections::VecDeque;

/// Floor that costs 1. A byte above [`WALL`] is floor that costs its value.
pub const FLOOR: u8 = 0;
pub const WALL: u8 = 1;

/// For a unit that heeds barriers, these bits of a byte are marks on top of its cost.
pub const FENCE_TO_EAST: u8 = 64;
pub const LEDGE_TO_NORTH: u8 = 128;

/// Clockwise from east, as flow fields number them.
pub const STEPS: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

#[derive(Clone)]
pub struct Map {
    pub width: i32,
    pub height: i32,
    pub bytes: Vec<u8>,
}

impl Map {
    pub fn from_fn(width: i32, height: i32, mut byte: impl FnMut(i32, i32) -> u8) -> Self {
        let bytes = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| byte(x, y)).collect();
        Self { width, height, bytes }
    }

    pub fn with_walls(width: i32, height: i32, mut is_wall: impl FnMut(i32, i32) -> bool) -> Self {
        Self::from_fn(width, height, |x, y| if is_wall(x, y) { WALL } else { FLOOR })
    }

    /// The same walls, with a cost for each cell of floor.
    pub fn with_costs(&self, mut cost: impl FnMut(i32, i32) -> u8) -> Self {
        Self::from_fn(self.width, self.height, |x, y| match (self.at(Point::new(x, y)), cost(x, y)) {
            (WALL, _) => WALL,
            (_, 1) => FLOOR,
            (_, cost) => cost,
        })
    }

    pub fn cells(&self) -> Cells<'_> {
        Cells::new(&self.bytes, self.width, self.height).expect("a map within the size limit")
    }

    pub fn area(&self) -> usize {
        self.bytes.len()
    }

    pub fn contains(&self, point: Point) -> bool {
        (0..self.width).contains(&point.x) && (0..self.height).contains(&point.y)
    }

    pub fn index(&self, point: Point) -> usize {
        (point.y * self.width + point.x) as usize
    }

    pub fn point(&self, index: usize) -> Point {
        Point::new(index as i32 % self.width, index as i32 / self.width)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.area()).map(|index| self.point(index))
    }

    /// The byte at a point; everything outside is wall.
    pub fn at(&self, point: Point) -> u8 {
        if self.contains(point) { self.bytes[self.index(point)] } else { WALL }
    }

    pub fn is_open(&self, point: Point) -> bool {
        self.at(point) != WALL
    }

    pub fn floor(&self) -> Vec<Point> {
        self.points().filter(|&point| self.is_open(point)).collect()
    }

    /// Whether a point and all eight around it are floor.
    pub fn is_roomy(&self, point: Point) -> bool {
        self.is_open(point) && STEPS.iter().all(|&step| self.is_open(moved(point, step)))
    }

    /// The 4-way steps from `start` to each cell, or -1: a textbook BFS. It stops once `goal` has its number.
    pub fn bfs(&self, start: Point, goal: Option<Point>) -> Vec<i32> {
        let mut steps = vec![-1; self.area()];
        let mut queue = VecDeque::from([start]);
        steps[self.index(start)] = 0;
        while let Some(here) = queue.pop_front() {
            if goal.is_some_and(|goal| steps[self.index(goal)] >= 0) {
                break;
            }
            for step in [STEPS[0], STEPS[2], STEPS[4], STEPS[6]] {
                let next = moved(here, step);
                if self.is_open(next) && steps[self.index(next)] < 0 {
                    steps[self.index(next)] = steps[self.index(here)] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    pub fn set(&mut self, point: Point, byte: u8) {
        let index = self.index(point);
        self.bytes[index] = byte;
    }
}

pub fn moved(point: Point, (dx, dy): (i32, i32)) -> Point {
    Point::new(point.x + dx, point.y + dy)
}
