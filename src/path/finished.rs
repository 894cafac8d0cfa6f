//! A finished path, and the ways of writing its points out.

use super::{Leap, Trail, run};
use crate::{
    cost::{self, Cost},
    error::Result,
    geometry::Point,
    map::Way,
    memory::{Allocator, Buffer, Output, Reservation, holds},
    outcome::Outcome,
    simd::Backend,
};
use std::fmt;

/// Where a path that was found starts and ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trip {
    pub start: Point,
    pub end: Point,
    /// That of the steps, and that of the goal itself.
    pub cost: Cost,
    pub on_arrival: Cost,
    /// None if it stops short of every goal.
    pub goal: Option<usize>,
}

impl Trip {
    /// One that ends on the only goal, which has no cost of its own.
    pub fn to_goal(start: Point, goal: Point, cost: Cost) -> Self {
        Self { start, end: goal, cost, on_arrival: 0, goal: Some(0) }
    }
}

/// The answer to a search: its outcome and, if there is a path, the points from start to end.
pub struct Path {
    /// The trip, or why there is none.
    trip: std::result::Result<Trip, Outcome>,
    len: usize,
    /// Holds the path when every cell is wanted, and `waypoints` holds it otherwise.
    trail: Trail,
    waypoints: Buffer<Waypoint>,
    backend: Backend,
}

holds!(Path { trail, waypoints } besides { trip, len, backend });

/// A point of a path that has been given a shape.
#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    pub point: Point,
    /// The number of the link that arrives here, if one does.
    pub link: Option<u32>,
}

impl Path {
    pub(crate) fn new(allocator: Allocator) -> Self {
        let trail = Trail::new(allocator);
        let waypoints = Buffer::new(allocator);
        Self { trip: Err(Outcome::NoPath), len: 0, trail, waypoints, backend: Backend::Portable }
    }

    pub(crate) fn reserve(&mut self, reservation: &mut Reservation, turns: usize) -> Result<()> {
        self.trail.reserve(reservation, turns)?;
        reservation.room(&mut self.waypoints, turns)
    }

    pub(crate) fn set_none(&mut self, outcome: Outcome) {
        self.trip = Err(outcome);
        self.len = 0;
    }

    /// On an error the path before is kept.
    pub(crate) fn set_cells(&mut self, trip: Trip, trail: &Trail, backend: Backend) -> Result<()> {
        self.trail.copy_from(trail)?;
        self.waypoints.clear();
        self.trip = Ok(trip);
        self.backend = backend;
        self.len = 1 + trail.leaps.len() + trail.runs.iter().map(|run| run.steps() as u32).sum::<u32>() as usize;
        Ok(())
    }

    /// On an error the path before is kept.
    pub(crate) fn set_waypoints(
        &mut self,
        trip: Trip,
        waypoints: impl ExactSizeIterator<Item = Waypoint>,
    ) -> Result<()> {
        self.waypoints.reserve(waypoints.len().saturating_sub(self.waypoints.len()))?;
        self.waypoints.clear();
        self.trail.clear();
        self.trip = Ok(trip);
        self.len = waypoints.len();
        self.waypoints.extend(waypoints)
    }

    /// How the search came out. There are points only for [`Outcome::Found`] and [`Outcome::Partial`].
    #[must_use]
    pub fn outcome(&self) -> Outcome {
        match self.trip {
            Ok(trip) if trip.goal.is_some() => Outcome::Found,
            Ok(_) => Outcome::Partial,
            Err(outcome) => outcome,
        }
    }

    /// The number of points, both ends included.
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no path.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The cost of the path on the grid, whatever its shape; 0 if there is none.
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.trip.map_or(0.0, |trip| cost::to_real(trip.cost + trip.on_arrival))
    }

    /// The position, among the goals given, of the one that the path reaches.
    #[must_use]
    pub fn goal(&self) -> Option<usize> {
        self.trip.ok()?.goal
    }

    /// The last point.
    #[must_use]
    pub fn end(&self) -> Option<Point> {
        Some(self.trip.ok()?.end)
    }

    /// Writes as many points as fit, from the start, and returns how many that was.
    pub fn copy_to(&self, points: &mut [Point]) -> usize {
        self.write_to(Output::of(points))
    }

    pub(crate) fn write_to(&self, points: Output<'_, Point>) -> usize {
        let Ok(trip) = self.trip else { return 0 };
        let mut points = points.first(self.len);
        let count = points.len();
        if self.waypoints.is_empty() {
            self.backend.run(
                #[inline(always)]
                || run::write_cells(trip.start, &self.trail.runs, self.trail.leaps.iter().map(|leap| leap.to), points),
            );
        } else {
            points.write(self.waypoints.iter().map(|waypoint| waypoint.point));
        }
        count
    }

    /// The points from start to end, one at a time. [`Self::copy_to`] is quicker for all of a long path.
    ///
    /// ```
    /// use gridwave::{Cells, Point, Rules, find_path};
    ///
    /// let cells = Cells::new(&[0, 0, 1, 0, 0], 5, 1)?;
    /// let path = find_path(&cells, &Rules::default().wrap_x(true), Point::new(1, 0), Point::new(3, 0))?;
    /// assert!(path.points().map(|point| point.x).eq([1, 0, 4, 3]));
    /// assert!(path.clone().points().eq(path.to_vec()));
    /// # Ok::<(), gridwave::Error>(())
    /// ```
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let start = self.trip.ok().map(|trip| trip.start).filter(|_| self.waypoints.is_empty());
        let mut leaps = self.trail.leaps.iter();
        let ways = self.trail.runs.iter().flat_map(|&run| std::iter::repeat_n(run, run.steps().max(1)));
        let after_start = ways.scan(start.unwrap_or_default(), move |here, run| {
            *here = if run.is_leap() { leaps.next()?.to } else { here.moved(run.heading(), 1) };
            Some(*here)
        });
        let waypoints = self.waypoints.iter().map(|waypoint| waypoint.point);
        start.into_iter().chain(after_start).chain(waypoints).take(self.len)
    }

    /// For each point, the position in the profile's list of the link that arrived there, if one did.
    pub fn links(&self) -> impl Iterator<Item = Option<usize>> {
        let mut leaps = self.trail.leaps.iter();
        let after_start = self.trail.runs.iter().flat_map(move |run| {
            let link = match run.is_leap().then(|| leaps.next()).flatten() {
                Some(&Leap { way: Way::Link(number), .. }) => Some(number),
                _ => None,
            };
            std::iter::repeat_n(link, run.steps().max(1))
        });
        let start = self.waypoints.is_empty().then_some(None);
        let waypoints = self.waypoints.iter().map(|waypoint| waypoint.link.map(|number| number as usize));
        start.into_iter().chain(after_start).chain(waypoints).take(self.len)
    }

    /// All the points, in a new vector.
    #[must_use]
    pub fn to_vec(&self) -> Vec<Point> {
        let mut points = vec![Point::default(); self.len];
        self.copy_to(&mut points);
        points
    }
}

/// Keeps an answer beyond its searcher's next query. It panics if memory runs out.
impl Clone for Path {
    fn clone(&self) -> Self {
        let mut copy =
            Self { trip: self.trip, len: self.len, backend: self.backend, ..Self::new(Allocator::default()) };
        copy.trail.copy_from(&self.trail).expect("there is memory for the copy");
        copy.waypoints.extend(self.waypoints.iter().copied()).expect("there is memory for the copy");
        copy
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Path");
        fields.field("outcome", &self.outcome()).field("len", &self.len).field("cost", &self.cost()).finish()
    }
}
