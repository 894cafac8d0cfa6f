//! The points at which a path may end.

use super::{Model, terms::*};
use std::collections::BTreeSet;

impl Model {
    /// The open points that serve some goal.
    pub fn ends(&self, goals: &[Cell], area: Area) -> Vec<Cell> {
        let mut ends: Vec<Cell> = match area {
            Area::Goal => goals.to_vec(),
            Area::Adjacent => goals.iter().flat_map(|&goal| self.adjacent_to(goal)).collect(),
            Area::Radius(steps) => {
                let near = self.within(goals.iter().copied(), steps);
                let open = self.cells().filter(|&point| self.is_open(point));
                open.filter(|&point| self.footprint(point).any(|cell| near[self.index(cell)])).collect()
            }
        };
        ends.retain(|&end| self.is_open(end));
        ends
    }

    /// The first goal that an open point serves.
    pub(super) fn first_served(&self, end: Cell, goals: &[Cell], area: Area) -> Option<usize> {
        match area {
            Area::Goal => goals.iter().position(|&goal| goal == end),
            Area::Adjacent => goals.iter().position(|&goal| self.adjacent_to(goal).any(|point| point == end)),
            Area::Radius(steps) => {
                let near = self.within(self.footprint(end), steps);
                goals.iter().position(|&goal| near[self.index(goal)])
            }
        }
    }

    /// The points, open or not, at which the unit covers a cell that leads onto the goal, but not the goal itself.
    fn adjacent_to(&self, goal: Cell) -> impl Iterator<Item = Cell> {
        let doorsteps = (0..8).filter_map(move |side| {
            self.neighbour(goal, side).filter(|&cell| self.allows_one_cell(cell, goal, opposite(side)))
        });
        let over_goal: BTreeSet<Cell> = self.points_over(goal).collect();
        doorsteps.flat_map(|cell| self.points_over(cell)).filter(move |point| !over_goal.contains(point))
    }

    /// The points at which the unit covers a cell.
    fn points_over(&self, (x, y): Cell) -> impl Iterator<Item = Cell> {
        self.footprint((0, 0)).filter_map(move |(dx, dy)| self.locate((x - dx, y - dy)))
    }
}
