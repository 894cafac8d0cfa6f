//! Crowds: many units that never collide.
//!
//! The [`ground`] is what a crowd keeps of its world: a [`graph`] of the points that units have come near, and
//! [`tables`] of the distances to their goals. On that, a [`tick`] moves every unit once. A [`live`] crowd runs one tick
//! for each call, [`guides`] units round the traffic, gathers those with one goal in [`heaps`], and unties [`knots`] by
//! solving a small [`puzzle`].
//! A [`plan`] strings ticks together into a [`first_plan`], and then [`refine`]s it.

mod arrows;
mod checks;
mod choice;
mod corridors;
mod first_plan;
mod graph;
mod ground;
mod guides;
mod heaps;
mod knots;
mod live;
mod plan;
mod puzzle;
mod ranking;
mod refine;
mod tables;
mod tick;
mod timetable;
mod unit;

pub use checks::CrowdError;

use crate::{
    cost::to_real,
    error::Error,
    geometry::Point,
    map::{Grid, Overlay},
    memory::{Allocator, Buffer, Holder, Output, holds},
    outcome::Outcome,
    search::Options,
};
use checks::Request;
use live::Live;
use plan::Plan;
use std::fmt;

/// Moves many units so that they never collide: a tick at a time with [`Self::step`], or by a whole plan.
///
/// In a tick each unit waits, or takes one step or link. No two end on one point, change places, or cross on diagonals,
/// but one may enter a point that another is leaving. A unit is a pair of points: where it stands, and its goal. There
/// can be 1,048,576, each of one cell. The options give the profile and nothing else.
///
/// ```
/// use gridwave::{Cells, Crowd, Grid, Options, Point, Rules};
///
/// let grid = Grid::new(&Cells::new(&[0, 0, 0, 1, 0, 1], 3, 2)?, &Rules::default())?;
/// let (west, east) = (Point::new(0, 0), Point::new(2, 0));
/// let mut units = [[west, east], [east, west]];
/// let mut crowd = Crowd::new();
/// for _ in 0..10 {
///     let next = crowd.step(&grid, &Options::default(), None, &units)?;
///     units.iter_mut().zip(next).for_each(|(unit, &point)| unit[0] = point);
/// }
/// assert_eq!(units, [[east, east], [west, west]]);
/// # Ok::<(), gridwave::CrowdError>(())
/// ```
pub struct Crowd {
    live: Option<Live>,
    next: Buffer<Point>,
    plan: Option<Plan>,
    seen: Buffer<u32>,
    at_fault: Option<usize>,
}

holds!(Crowd { live, next, plan, seen } besides { at_fault });

impl Default for Crowd {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Crowd").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

impl Crowd {
    /// A crowd that allocates nothing until it has units.
    #[must_use]
    pub fn new() -> Self {
        Self::with_allocator(Allocator::default())
    }

    pub(crate) fn with_allocator(allocator: Allocator) -> Self {
        Self { live: None, next: Buffer::new(allocator), plan: None, seen: Buffer::new(allocator), at_fault: None }
    }

    pub(crate) fn allocator(&self) -> Allocator {
        self.seen.allocator()
    }

    /// The memory that the crowd holds.
    #[must_use]
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.held()
    }

    /// Gives each unit's point for the next tick. Between calls the goals, the units and the grid may all change. The
    /// crowd remembers units by their place in the slice. It leaves a plan alone.
    ///
    /// Alone, a unit takes a cheapest path. One that is at its goal, or cannot reach it, stays put but makes way. Units
    /// that share a goal gather round it and come to rest. One on a blocked point steps off it if it can, and
    /// [`Overlay::STOP`] pins one.
    pub fn step(
        &mut self,
        grid: &Grid,
        options: &Options,
        overlay: Option<Overlay<'_>>,
        units: &[[Point; 2]],
    ) -> Result<&[Point], CrowdError> {
        let checked = Request { grid, options, overlay, units }.check(&mut self.seen, true);
        self.at_fault = checked.err().and_then(|error| error.unit);
        let (profile, overlay) = checked?;
        let bounds = profile.layer.bounds();
        let allocator = self.allocator();
        self.next.reserve_total(units.len())?;
        let live = match &mut self.live {
            Some(live) if live.ground.bounds == bounds => live,
            other => other.insert(Live::new(allocator, bounds)?),
        };
        live.step((grid, profile), overlay, units)?;
        self.next.clear();
        self.next.extend(live.tick.units.iter().map(|unit| live.ground.graph.point(unit.next)))?;
        Ok(&self.next)
    }

    /// Sets up a whole plan, in which every unit ends at its goal. No two may share one. The overlay is copied. On an
    /// error the plan before stays.
    ///
    /// Returns `None`, or [`Outcome::StartBlocked`] or [`Outcome::GoalBlocked`] for the [unit at fault](Self::unit_at_fault).
    pub fn begin(
        &mut self,
        grid: &Grid,
        options: &Options,
        overlay: Option<Overlay<'_>>,
        units: &[[Point; 2]],
    ) -> Result<Option<Outcome>, CrowdError> {
        let checked = Request { grid, options, overlay, units }.check(&mut self.seen, false);
        self.at_fault = checked.err().and_then(|error| error.unit);
        let plan = Plan::new(self.allocator(), (grid, options.profile), checked?.1, units)?;
        let plan = self.plan.insert(plan);
        self.at_fault = plan.at_fault;
        Ok(plan.outcome)
    }

    /// Does about `budget` units of work on the plan, as [`Searcher::advance`](crate::Searcher::advance) counts them.
    ///
    /// Returns `None` until there is a plan, and then [`Outcome::Found`]. Further calls lower the sum of the arrival times,
    /// and never raise it. [`Outcome::NoPath`] means that no plan exists; given the time, it always ends in one or the
    /// other. After an error it can carry on.
    pub fn advance(&mut self, grid: &Grid, budget: u32) -> Result<Option<Outcome>, Error> {
        if budget == 0 {
            return Err(Error::Budget);
        }
        let plan = self.plan.as_mut().ok_or(Error::NoPlan)?;
        plan.advance(grid, budget)?;
        self.at_fault = plan.at_fault;
        Ok(plan.outcome)
    }

    /// A unit's point at each tick of the best plan so far, from its start until it arrives for good. There are none
    /// until a plan is found.
    pub fn path(&self, unit: usize) -> Result<impl ExactSizeIterator<Item = Point> + DoubleEndedIterator, Error> {
        let plan = self.plan_with(unit)?;
        Ok(plan.path(unit).iter().map(|&node| plan.ground.graph.point(node)))
    }

    /// What the moves of that path cost. Waiting is free.
    pub fn cost(&self, unit: usize) -> Result<f64, Error> {
        let plan = self.plan_with(unit)?;
        let edges = plan.path(unit).windows(2).filter_map(|pair| plan.ground.graph.edge_index(pair[0], pair[1]));
        Ok(to_real(edges.map(|edge| plan.ground.graph.costs[edge]).sum()))
    }

    /// The unit that made the last step, begin or advance fail: one that was refused, is blocked, or could not reach its
    /// goal even alone.
    #[must_use]
    pub fn unit_at_fault(&self) -> Option<usize> {
        self.at_fault
    }

    pub(crate) fn clear_fault(&mut self) {
        self.at_fault = None;
    }

    /// Writes as much of a path as fits. Returns the plan's outcome, and how many points that was.
    pub(crate) fn write_path(
        &self,
        unit: usize,
        mut points: Output<'_, Point>,
    ) -> Result<(Option<Outcome>, usize), Error> {
        Ok((self.plan_with(unit)?.outcome, points.write(self.path(unit)?)))
    }

    fn plan_with(&self, unit: usize) -> Result<&Plan, Error> {
        let plan = self.plan.as_ref().ok_or(Error::NoPlan)?;
        if unit < plan.unit_count() { Ok(plan) } else { Err(Error::UnknownUnit) }
    }
}
