//! Thins a path to its turns, or to waypoints at any angle.

use super::{Run, Trail, Waypoint};
use crate::{
    error::Result,
    geometry::Point,
    map::{Layer, Steps, Way, in_sight},
    memory::{Allocator, Buffer, Reservation},
};

/// Which points of a path are handed out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Every cell.
    #[default]
    Cells,
    /// The ends, and the points where the direction changes.
    Turns,
    /// Waypoints that the unit can slide straight between, none of which can be dropped.
    Smooth,
}

#[derive(Clone, Copy)]
struct Kept {
    point: Point,
    /// The cheapest terrain that the path entered since the waypoint before.
    cheapest: u32,
    /// The leap that arrives here, if one does.
    leap: Option<Way>,
}

/// Takes the turns in order, and for a smooth path drops each waypoint that the newest makes needless.
pub(crate) struct Shaper {
    waypoints: Buffer<Kept>,
    next_run: usize,
    next_leap: usize,
    /// Whether the waypoint before the last may yet be dropped.
    unsettled: bool,
}

impl Shaper {
    pub fn new(allocator: Allocator) -> Self {
        Self { waypoints: Buffer::new(allocator), next_run: 0, next_leap: 0, unsettled: false }
    }

    pub fn bytes(&self) -> usize {
        self.waypoints.bytes()
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, turns: usize) -> Result<()> {
        reservation.room(&mut self.waypoints, turns)
    }

    pub fn begin(&mut self, start: Point) -> Result<()> {
        self.waypoints.clear();
        self.next_run = 0;
        self.next_leap = 0;
        self.unsettled = false;
        self.waypoints.push(Kept { point: start, cheapest: u32::MAX, leap: None })
    }

    /// Works until the runs or the fuel end. Returns whether it is done.
    pub fn advance(&mut self, steps: &Steps<'_>, trail: &Trail, shape: Shape, fuel: &mut i64) -> Result<bool> {
        let (layer, runs) = (steps.layer, &*trail.runs);
        while *fuel > 0 {
            if self.unsettled {
                *fuel -= self.try_shortcut(layer);
                continue;
            }
            let Some(&run) = runs.get(self.next_run) else { return Ok(true) };
            self.waypoints.reserve(1)?;
            if run.is_leap() {
                let leap = trail.leaps[self.next_leap];
                self.waypoints.push(Kept { point: leap.to, cheapest: u32::MAX, leap: Some(leap.way) })?;
                self.next_run += 1;
                self.next_leap += 1;
                continue;
            }
            let last = self.waypoints[self.waypoints.len() - 1].point;
            let mut next = Kept { point: run.end(last), cheapest: u32::MAX, leap: None };
            *fuel -= 1;
            if shape == Shape::Smooth && !layer.terrain.is_even() {
                let entered = (1..=run.steps() as i32).map(|steps| last.moved(run.heading(), steps));
                next.cheapest = entered.map(|point| layer.terrain.cost(point)).fold(u32::MAX, u32::min);
                *fuel -= run.steps() as i64 / 8;
            }
            let continues =
                |other: Option<&Run>| other.is_some_and(|other| !other.is_leap() && other.heading() == run.heading());
            if continues(runs[..self.next_run].last()) {
                next.cheapest = self.waypoints.pop().map_or(0, |passed| passed.cheapest.min(next.cheapest));
            }
            self.waypoints.push(next)?;
            self.next_run += 1;
            self.unsettled = shape == Shape::Smooth && !continues(runs.get(self.next_run));
        }
        Ok(false)
    }

    /// Drops the last waypoint but one if the unit can pass it by. Returns the fuel used.
    fn try_shortcut(&mut self, layer: &Layer) -> i64 {
        let [.., from, middle, to] = &mut *self.waypoints else {
            self.unsettled = false;
            return 0;
        };
        let cheapest = middle.cheapest.min(to.cheapest);
        let cells = from.point.x.abs_diff(to.point.x) + from.point.y.abs_diff(to.point.y);
        self.unsettled = middle.leap.is_none() && in_sight(layer, from.point, to.point, cheapest);
        if self.unsettled {
            *middle = Kept { point: to.point, cheapest, leap: None };
            self.waypoints.pop();
        }
        1 + i64::from(cells / 8)
    }

    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = Waypoint> {
        self.waypoints.iter().map(|kept| Waypoint {
            point: kept.point,
            link: if let Some(Way::Link(number)) = kept.leap { Some(number as u32) } else { None },
        })
    }
}
