//! For each goal, a *table* that tells how far it is from anywhere. Units with one goal share it.
//!
//! On even ground with 4-way moves a table is [`Arrows`], and in any other world a kept field. Either is worked out only
//! as far as it is asked.

use super::{
    arrows::{ArrowFlood, Arrows},
    graph::{Graph, NONE},
};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    geometry::{Point, Rect},
    map::{Cells, Grid, Layer, Profile, Source, Steps},
    memory::{Allocator, Buffer, holds},
    outcome::Outcome,
    search::Distances,
};

pub(super) struct Table {
    /// The goal's node, or [`NONE`] if the table is spare.
    node: u32,
    goal: Point,
    pub arrows: Arrows,
    /// One or none. It is large, and a unit that never leaves its goal needs none.
    field: Buffer<Distances>,
}

holds!(Table { arrows, field } besides { node, goal });

impl Table {
    fn new(allocator: Allocator, node: u32, goal: Point) -> Self {
        Self { node, goal, arrows: Arrows::new(allocator), field: Buffer::new(allocator) }
    }

    fn forget(&mut self) {
        *self = Self::new(self.field.allocator(), self.node, self.goal);
    }
}

pub(super) struct Tables {
    pub list: Buffer<Table>,
    /// How many units have each table.
    users: Buffer<u32>,
    /// For each node, the table that leads there or [`NONE`]. It may be shorter than the nodes.
    by_goal: Buffer<u32>,
    spare: Buffer<u32>,
    /// Whether the tables are arrows. A distance is then a count of steps.
    pub is_even: bool,
    flood: ArrowFlood,
}

holds!(Tables { list, users, by_goal, spare, flood } besides { is_even });

impl Tables {
    pub fn new(allocator: Allocator) -> Self {
        let (list, by_goal, spare) = (Buffer::new(allocator), Buffer::new(allocator), Buffer::new(allocator));
        Self { list, users: Buffer::new(allocator), by_goal, spare, is_even: false, flood: ArrowFlood::new(allocator) }
    }

    /// The table for a goal, with one more user.
    pub fn claim(&mut self, node: u32, goal: Point) -> Result<u32> {
        self.by_goal.extend((self.by_goal.len()..node as usize + 1).map(|_| NONE))?;
        if self.by_goal[node as usize] == NONE {
            self.users.grow_to(self.list.len() + 1, 0)?;
            let table = Table::new(self.list.allocator(), node, goal);
            self.by_goal[node as usize] = match self.spare.pop() {
                Some(number) => {
                    self.list[number as usize] = table;
                    number
                }
                None => self.list.push(table).map(|()| self.list.len() as u32 - 1)?,
            };
        }
        let number = self.by_goal[node as usize];
        self.users[number as usize] += 1;
        Ok(number)
    }

    /// One user fewer. The table stays until a sweep, so that units can trade goals.
    pub fn release(&mut self, table: u32) {
        self.users[table as usize] -= 1;
    }

    #[inline]
    pub fn is_shared(&self, table: u32) -> bool {
        self.users[table as usize] > 1
    }

    /// Frees the tables that have no user.
    pub fn sweep(&mut self) -> Result<()> {
        for ((number, table), &users) in (0..).zip(self.list.iter_mut()).zip(self.users.iter()) {
            if users == 0 && table.node != NONE {
                self.spare.push(number)?;
                self.by_goal[std::mem::replace(&mut table.node, NONE) as usize] = NONE;
                table.forget();
            }
        }
        Ok(())
    }

    pub fn start_again(&mut self, is_even: bool) {
        self.is_even = is_even;
        self.list.iter_mut().for_each(Table::forget);
    }

    pub fn note_changes(&mut self, layer: &Layer, source: &Source<'_>, changes: &[Rect]) -> Result<()> {
        for table in self.list.iter_mut() {
            if let Some(field) = table.field.first_mut() {
                field.note_changes(layer, source, changes)?;
            } else if changes.iter().any(|&cells| table.arrows.depends_on(cells)) {
                table.forget();
            }
        }
        Ok(())
    }
}

/// A crowd's world for the length of one call.
pub(super) struct Scene<'a> {
    pub grid: &'a Grid,
    pub profile: &'a Profile,
    pub overlay: Option<Cells<'a>>,
    pub steps: Steps<'a>,
    pub graph: &'a mut Graph,
    pub tables: &'a mut Tables,
    /// It falls by the work that is done.
    pub fuel: i64,
}

impl Scene<'_> {
    #[inline]
    pub fn exits(&mut self, node: u32) -> Result<std::ops::Range<usize>> {
        self.graph.exits(&self.steps, node)
    }

    #[inline]
    pub fn table(&self, table: u32) -> &Table {
        &self.tables.list[table as usize]
    }

    /// What an edge adds to a distance.
    #[inline]
    pub fn length(&self, edge: usize) -> Cost {
        if self.tables.is_even { 1 } else { self.graph.costs[edge] }
    }

    /// The arrows at a node as they stand, on even ground.
    #[inline]
    pub fn arrows(&self, table: u32, node: u32) -> u16 {
        self.table(table).arrows.at(self.graph.point(node))
    }

    /// Does one piece of the work that tells whether an open node leads to the goal. None if there is more to do.
    pub fn explore(&mut self, table: u32, node: u32) -> Result<Option<bool>> {
        let point = self.graph.point(node);
        let Tables { list, is_even, flood, .. } = &mut *self.tables;
        let Table { goal, arrows, field, .. } = &mut list[table as usize];
        let (cost, is_final) = field.first_mut().map_or((UNLIMITED, false), |field| field.peek(point));
        if point == *goal || arrows.at(point) != 0 {
            return Ok(Some(true));
        } else if is_final || arrows.is_complete {
            return Ok(Some(cost < UNLIMITED));
        }
        let is_hopeless = || {
            !self.steps.is_open(*goal)
                || !self.steps.can_leave(point)
                || self.profile.connected(point, *goal) == Outcome::NoPath
        };
        if cost == UNLIMITED && is_hopeless() {
            return Ok(Some(false));
        } else if *is_even {
            arrows.widen(flood, (self.steps.layer, self.overlay), [*goal, point], &mut self.fuel)?;
        } else if let Some(field) = field.first_mut() {
            field.flood(&self.steps, cost, &mut self.fuel)?;
        } else {
            field.reserve_total(1)?;
            field.push(Distances::new(field.allocator(), &self.steps, &self.grid.source(), *goal)?)?;
        }
        Ok(None)
    }

    /// Whether an open node leads to the goal. If so, the table then covers it.
    #[inline(never)]
    pub fn reaches(&mut self, table: u32, node: u32) -> Result<bool> {
        loop {
            if let Some(reaches) = self.explore(table, node)? {
                return Ok(reaches);
            }
        }
    }

    /// From an open node to the goal, or [`UNLIMITED`]. On even ground it takes a walk all the way there.
    #[inline(never)]
    pub fn distance(&mut self, table: u32, mut node: u32) -> Result<Cost> {
        let mut point = self.graph.point(node);
        let mut walked = 0;
        loop {
            let Table { goal, arrows, field, .. } = &mut self.tables.list[table as usize];
            if let Some((cost, true)) = field.first_mut().map(|field| field.peek(point)) {
                return Ok(cost);
            }
            while let headings @ 1.. = arrows.at(point) {
                point = point.moved(headings.trailing_zeros() as usize, 1);
                walked += 1;
            }
            if point == *goal {
                return Ok(walked);
            }
            node = self.graph.enter(point)?;
            if !self.reaches(table, node)? {
                return Ok(UNLIMITED);
            }
        }
    }

    /// What a field has for a node so far, or [`UNLIMITED`].
    pub fn known_distance(&mut self, table: u32, node: u32) -> Cost {
        let point = self.graph.point(node);
        self.tables.list[table as usize].field.first_mut().map_or(UNLIMITED, |field| field.peek(point).0)
    }

    /// Whether `to`, which is next to `from`, is closer to the goal.
    #[inline(never)]
    pub fn is_closer(&mut self, table: u32, from: u32, to: u32) -> Result<bool> {
        if !self.tables.is_even {
            return Ok(self.distance(table, to)? < self.distance(table, from)?);
        }
        Ok(self.arrows(table, from) >> self.graph.heading(from, to) & 1 != 0)
    }
}
