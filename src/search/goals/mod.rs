//! The goals of one query.
//!
//! A *goal* is a cell that the caller names. An *end* is a point that *serves* some goal: the goal itself, or any point
//! in its area. [`ends`] finds them. A long list is scanned at first, and put in a [`tree`] once that pays.

mod ends;
mod separation;
mod tree;

use crate::{
    cost::{Cost, from_real},
    error::{Error, Result},
    geometry::{Point, Rect},
    map::{Layer, Source, approaches},
    memory::{Allocator, Buffer, Reservation, holds},
    simd::prefetch,
};
use tree::GoalTree;

/// Up to this many goals are each given their own estimate, and each checked against the regions.
pub(super) const FEW_GOALS: usize = 16;
/// Work is counted in *looks*: at one goal and one point, at one node of the tree, or with vectors at this many goals.
const SCANNED_PER_LOOK: usize = 32;
const LOOKS_PER_FUEL: usize = 12;
/// Putting a goal in the tree takes this many.
const LOOKS_TO_PLANT: usize = 8;

const GOAL_COSTS: std::ops::RangeInclusive<f32> = 0.0..=1e9;

/// Which points serve a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Area {
    #[default]
    Exact,
    /// Those from which some cell under the unit is within this many steps, walls aside.
    Radius(i32),
    /// Those from which the unit could step onto it.
    Adjacent,
}

pub(super) struct Goals {
    pub points: Buffer<Point>,
    /// What is paid on arrival at each, or nothing.
    costs: Buffer<f32>,
    pub area: Area,
    /// The smallest rectangle that holds every goal.
    pub bounds: Rect,
    /// For [`Area::Adjacent`], the [`approaches`] of each goal.
    approaches: Buffer<u8>,
    /// It is used once it has every goal.
    tree: GoalTree,
    /// The looks that no fuel has been taken for yet.
    looks: usize,
}

holds!(Goals { points, costs, approaches, tree } besides { area, bounds, looks });

impl Goals {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            points: Buffer::new(allocator),
            costs: Buffer::new(allocator),
            area: Area::Exact,
            bounds: Rect::default(),
            approaches: Buffer::new(allocator),
            tree: GoalTree::new(allocator),
            looks: 0,
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, count: usize) -> Result<()> {
        reservation.room(&mut self.points, count)?;
        reservation.room(&mut self.costs, count)?;
        reservation.room(&mut self.approaches, count)?;
        self.tree.reserve(reservation, count)
    }

    /// Refuses a list that leaves the map or has bad costs, and otherwise gives the rectangle that holds it.
    pub fn check(layer: &Layer, points: &[Point], costs: Option<&[f32]>) -> Result<Rect> {
        if let Some(costs) = costs {
            if costs.len() != points.len() {
                return Err(Error::GoalCostCount);
            } else if !costs.iter().fold(true, |all, cost| all & GOAL_COSTS.contains(cost)) {
                return Err(Error::GoalCost);
            }
        }
        let Some(&first) = points.first() else { return Ok(Rect::default()) };
        let (least, most) = layer.backend.run(
            #[inline(always)]
            || {
                points.iter().fold((first, first), |(least, most), point| {
                    (
                        Point::new(least.x.min(point.x), least.y.min(point.y)),
                        Point::new(most.x.max(point.x), most.y.max(point.y)),
                    )
                })
            },
        );
        layer.check_inside(Point::default(), &[least, most])?;
        Ok(Rect::spanning(least, most))
    }

    fn make_room(&mut self, count: usize, area: Area) -> Result<()> {
        self.points.reserve(count.saturating_sub(self.points.len()))?;
        self.approaches.reserve(if area == Area::Adjacent { count.saturating_sub(self.approaches.len()) } else { 0 })
    }

    pub fn clear(&mut self, area: Area) {
        self.points.clear();
        self.costs.clear();
        self.approaches.clear();
        self.tree.clear();
        self.area = area;
        self.looks = 0;
    }

    /// Takes on a list, with what [`Self::check`] gave for it. On an error nothing changes.
    pub fn set(
        &mut self,
        layer: &Layer,
        source: &Source<'_>,
        (points, costs): (&[Point], Option<&[f32]>),
        bounds: Rect,
        area: Area,
    ) -> Result<()> {
        let costs = costs.unwrap_or_default();
        self.make_room(points.len(), area)?;
        self.costs.reserve(costs.len().saturating_sub(self.costs.len()))?;
        self.clear(area);
        self.bounds = bounds;
        self.points.extend(points.iter().copied())?;
        self.costs.extend(costs.iter().copied())?;
        self.approaches.grow_to(if area == Area::Adjacent { points.len() } else { 0 }, 0)?;
        self.look_again(layer, source);
        Ok(())
    }

    /// Catches up with the map, which decides from which sides a goal can be approached.
    pub fn look_again(&mut self, layer: &Layer, source: &Source<'_>) {
        for (sides, &goal) in self.approaches.iter_mut().zip(self.points.iter()) {
            *sides = approaches(source, &layer.rules, &layer.layout, goal);
        }
    }

    #[inline(always)]
    pub fn have_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    #[inline(always)]
    pub fn cost(&self, goal: usize) -> Cost {
        self.costs.get(goal).map_or(0, |&cost| from_real(cost))
    }

    #[inline(always)]
    pub fn prefetch(&self, goal: usize) {
        prefetch(&self.points, goal);
        prefetch(&self.costs, goal);
    }

    /// How many *groups* the goals make. A few goals are each a group of their own, and many are one group together.
    pub fn group_count(&self) -> usize {
        if self.points.len() <= FEW_GOALS { self.points.len() } else { 1 }
    }

    /// The smallest rectangle that holds the goals of a group.
    pub fn group_bounds(&self, group: usize) -> Rect {
        if self.points.len() <= FEW_GOALS { Rect::at(self.points[group], 1, 1) } else { self.bounds }
    }

    /// The least cost of the goals of a group.
    pub fn least_cost(&self, group: usize) -> Cost {
        let goals = if self.points.len() <= FEW_GOALS { group..group + 1 } else { 0..self.points.len() };
        self.costs.get(goals).map_or(0, |costs| {
            from_real(costs.iter().fold(f32::MAX, |least, &cost| if cost < least { cost } else { least }))
        })
    }

    pub fn forget_costs(&mut self) {
        self.costs.clear();
    }

    /// Appends one goal of `other`, whose area this list must have. On an error nothing changes.
    pub fn push_from(&mut self, other: &Self, goal: usize) -> Result<()> {
        self.costs.reserve(other.have_costs().into())?;
        self.push(other.points[goal])?;
        self.costs.extend(other.costs.get(goal).copied().into_iter())?;
        self.approaches.extend(other.approaches.get(goal).copied().into_iter())
    }

    pub fn push(&mut self, point: Point) -> Result<()> {
        self.make_room(self.points.len() + 1, self.area)?;
        let cell = Rect::at(point, 1, 1);
        self.bounds = if self.points.is_empty() { cell } else { self.bounds.union(cell) };
        self.points.push(point)
    }

    /// Takes the fuel for the work that it has done since the last time.
    #[inline(always)]
    pub fn pay(&mut self, fuel: &mut i64) {
        if self.looks >= LOOKS_PER_FUEL {
            *fuel -= (self.looks / LOOKS_PER_FUEL) as i64;
            self.looks %= LOOKS_PER_FUEL;
        }
    }

    pub fn count_looks(&mut self, looks: usize) {
        self.looks += looks;
    }

    /// Counts one pass over the list with vectors.
    pub fn count_scan(&mut self) {
        self.looks += self.points.len() / SCANNED_PER_LOOK;
    }

    fn has_tree(&self) -> bool {
        self.tree.len() == self.points.len()
    }

    /// The fuel that it would take to put the goals in a tree, if they are many and in none yet.
    pub fn fuel_for_tree(&self) -> Option<i64> {
        (self.points.len() > FEW_GOALS && !self.has_tree())
            .then(|| (self.points.len() * LOOKS_TO_PLANT / LOOKS_PER_FUEL) as i64)
    }

    /// Returns whether the tree is finished.
    pub fn grow_tree(&mut self, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 && !self.has_tree() {
            self.tree.add_next(&self.points, &self.costs, self.bounds)?;
            self.looks += LOOKS_TO_PLANT;
            self.pay(fuel);
        }
        Ok(self.has_tree())
    }
}
