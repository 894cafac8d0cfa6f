//! A finished path, and the ways of writing its points out.

mod run;
mod segment;
mod shape;

pub(crate) use run::{RUNS_PER_LINE, Run, push_joining, push_steps, turn_round};
pub(crate) use segment::{legs, push_segment, push_segment_back};
pub use shape::Shape;
pub(crate) use shape::Shaper;

use crate::{
    cost::{self, Cost},
    error::Result,
    geometry::Point,
    memory::{Allocator, Buffer},
    outcome::Outcome,
    simd::Backend,
};
use std::fmt;

/// Where a path that was found starts and ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trip {
    pub start: Point,
    pub end: Point,
    pub cost: Cost,
    /// None if it stops short of every goal.
    pub goal: Option<usize>,
}

/// The answer to a search: its outcome and, if there is a path, the points from start to end.
pub struct Path {
    /// The trip, or why there is none.
    trip: std::result::Result<Trip, Outcome>,
    len: usize,
    /// Holds the path when every cell is wanted, and `waypoints` holds it otherwise.
    runs: Buffer<Run>,
    waypoints: Buffer<Point>,
    backend: Backend,
}

impl Path {
    pub(crate) fn new(allocator: Allocator) -> Self {
        let (runs, waypoints) = (Buffer::new(allocator), Buffer::new(allocator));
        Self { trip: Err(Outcome::NoPath), len: 0, runs, waypoints, backend: Backend::Portable }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.runs.bytes() + self.waypoints.bytes()
    }

    pub(crate) fn reserve(&mut self, turns: usize) -> Result<()> {
        self.runs.reserve_total(turns)?;
        self.waypoints.reserve_total(turns)
    }

    pub(crate) fn set_none(&mut self, outcome: Outcome) {
        (self.trip, self.len) = (Err(outcome), 0);
    }

    /// On an error the path before is kept.
    pub(crate) fn set_cells(&mut self, trip: Trip, runs: &[Run], backend: Backend) -> Result<()> {
        self.runs.reserve(runs.len().saturating_sub(self.runs.len()))?;
        self.runs.clear();
        self.waypoints.clear();
        self.runs.extend(runs.iter().copied())?;
        (self.trip, self.backend) = (Ok(trip), backend);
        self.len = 1 + runs.iter().map(|run| run.steps() as u32).sum::<u32>() as usize;
        Ok(())
    }

    /// On an error the path before is kept.
    pub(crate) fn set_waypoints(&mut self, trip: Trip, points: impl ExactSizeIterator<Item = Point>) -> Result<()> {
        self.waypoints.reserve(points.len().saturating_sub(self.waypoints.len()))?;
        self.waypoints.clear();
        (self.trip, self.len) = (Ok(trip), points.len());
        self.waypoints.extend(points)
    }

    /// How the search came out. There are points only for [`Outcome::Found`] and [`Outcome::Partial`].
    pub fn outcome(&self) -> Outcome {
        match self.trip {
            Ok(trip) if trip.goal.is_some() => Outcome::Found,
            Ok(_) => Outcome::Partial,
            Err(outcome) => outcome,
        }
    }

    /// The number of points, both ends included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no path.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The cost of the path on the grid, whatever its shape; 0 if there is none.
    pub fn cost(&self) -> f64 {
        self.trip.map_or(0.0, |trip| cost::to_real(trip.cost))
    }

    /// The position, among the goals given, of the one that the path reaches.
    pub fn goal(&self) -> Option<usize> {
        self.trip.ok()?.goal
    }

    /// The last point.
    pub fn end(&self) -> Option<Point> {
        Some(self.trip.ok()?.end)
    }

    /// Writes as many points as fit, from the start, and returns how many that was.
    pub fn copy_to(&self, points: &mut [Point]) -> usize {
        let Ok(trip) = self.trip else { return 0 };
        let count = self.len.min(points.len());
        let points = &mut points[..count];
        if self.waypoints.is_empty() {
            self.backend.run(
                #[inline(always)]
                || run::write_cells(trip.start, &self.runs, points),
            );
        } else {
            points.copy_from_slice(&self.waypoints[..count]);
        }
        count
    }

    /// All the points, in a new vector.
    pub fn to_vec(&self) -> Vec<Point> {
        let mut points = vec![Point::default(); self.len];
        self.copy_to(&mut points);
        points
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Path");
        fields.field("outcome", &self.outcome()).field("len", &self.len).field("cost", &self.cost()).finish()
    }
}
