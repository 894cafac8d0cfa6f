//! A quadtree of a long list of goals, so that a search need look only at those near it.
//!
//! A goal sits in the largest square that it has to itself, so the tree has about as many nodes as there are goals. It
//! is built a goal at a time, which lets a sliced search pause. Of goals on one cell, it keeps the first of the
//! cheapest.

use crate::{
    cost::from_real,
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer, Reservation, holds},
};

/// A quarter of a node is empty, or the number of a node, or this plus a goal's place in the list.
const GOAL: u32 = 1 << 31;
const EMPTY: u32 = 0;
/// The most nodes that one goal can add, which is the height of the largest tree.
const MOST_ADDED: usize = 16;

pub(super) struct GoalTree {
    /// The root is first.
    nodes: Buffer<[u32; 4]>,
    root: Square,
    /// How many goals of the list it has been given.
    len: usize,
}

holds!(GoalTree { nodes } besides { root, len });

#[derive(Clone, Copy, Default)]
struct Square {
    top_left: Point,
    side: i32,
}

impl Square {
    fn quarter_of(self, point: Point) -> usize {
        let offset = point.minus(self.top_left);
        usize::from(offset.x & (self.side / 2) != 0) + 2 * usize::from(offset.y & (self.side / 2) != 0)
    }

    fn quarter(self, quarter: usize) -> Self {
        let side = self.side / 2;
        Self { top_left: self.top_left.plus(Point::new(quarter as i32 % 2, quarter as i32 / 2).times(side)), side }
    }

    fn cells(self) -> Rect {
        Rect::at(self.top_left, self.side, self.side)
    }
}

impl GoalTree {
    pub fn new(allocator: Allocator) -> Self {
        Self { nodes: Buffer::new(allocator), root: Square::default(), len: 0 }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, goals: usize) -> Result<()> {
        reservation.room(&mut self.nodes, 2 * goals + MOST_ADDED)
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.len = 0;
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Takes the next goal of a list that lies within `bounds`. On an error nothing changes.
    pub fn add_next(&mut self, goals: &[Point], costs: &[f32], bounds: Rect) -> Result<()> {
        self.nodes.reserve(MOST_ADDED)?;
        if self.len == 0 {
            let side = bounds.width().max(bounds.height()).max(2).next_power_of_two() as i32;
            self.root = Square { top_left: bounds.top_left(), side };
            self.nodes.push([EMPTY; 4])?;
        }
        let point = goals[self.len];
        let mut square = self.root;
        let mut node = 0;
        loop {
            let quarter = square.quarter_of(point);
            let held = self.nodes[node][quarter];
            square = square.quarter(quarter);
            if held == EMPTY {
                self.nodes[node][quarter] = GOAL + self.len as u32;
                break;
            } else if let Some(other) = held.checked_sub(GOAL).map(|other| goals[other as usize]) {
                if other == point {
                    let cost = |goal: usize| costs.get(goal).map(|&cost| from_real(cost));
                    if cost(self.len) < cost((held - GOAL) as usize) {
                        self.nodes[node][quarter] = GOAL + self.len as u32;
                    }
                    break;
                }
                let mut split = [EMPTY; 4];
                split[square.quarter_of(other)] = held;
                self.nodes[node][quarter] = self.nodes.len() as u32;
                self.nodes.push(split)?;
            }
            node = self.nodes[node][quarter] as usize;
        }
        self.len += 1;
        Ok(())
    }

    /// Calls `visit` with the place of each goal in `cells`, and of some near them, until it returns false. Returns how
    /// many nodes it looked at.
    pub fn visit(&self, cells: Rect, visit: &mut dyn FnMut(usize) -> bool) -> usize {
        let mut looks = 0;
        self.visit_under(0, self.root, cells, visit, &mut looks);
        looks
    }

    fn visit_under(
        &self,
        node: usize,
        square: Square,
        cells: Rect,
        visit: &mut dyn FnMut(usize) -> bool,
        looks: &mut usize,
    ) -> bool {
        *looks += 1;
        self.nodes[node].into_iter().enumerate().all(|(quarter, held)| {
            let square = square.quarter(quarter);
            match held.checked_sub(GOAL) {
                _ if held == EMPTY || square.cells().overlap(cells).is_none() => true,
                Some(goal) => visit(goal as usize),
                None => self.visit_under(held as usize, square, cells, visit, looks),
            }
        })
    }

    /// Lowers `least` to the measure of any goal that has a lower one. Returns how many nodes it looked at.
    pub fn lower(&self, measure: &impl Measure, least: &mut u64) -> usize {
        self.lower_under(0, self.root, measure, least)
    }

    fn lower_under(&self, node: usize, square: Square, measure: &impl Measure, least: &mut u64) -> usize {
        let mut below = [(u64::MAX, 0); 4];
        for (quarter, held) in self.nodes[node].into_iter().enumerate().filter(|&(_, held)| held != EMPTY) {
            match held.checked_sub(GOAL) {
                Some(goal) => *least = measure.of_goal(goal as usize).min(*least),
                None => below[quarter] = (measure.least_in(square.quarter(quarter).cells()), quarter),
            }
        }
        // The most promising quarter goes first, so that what it finds rules the others out.
        let mut looks = 1;
        while let Some(next) = below.iter_mut().min().filter(|next| next.0 < *least) {
            next.0 = u64::MAX;
            looks += self.lower_under(self.nodes[node][next.1] as usize, square.quarter(next.1), measure, least);
        }
        looks
    }
}

/// How far goals are from somewhere.
pub(super) trait Measure {
    fn of_goal(&self, goal: usize) -> u64;
    /// No more than the measure of any goal in `cells`.
    fn least_in(&self, cells: Rect) -> u64;
}
