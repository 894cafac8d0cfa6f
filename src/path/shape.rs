//! Thins a path to its turns, or to waypoints at any angle.

use super::Run;
use crate::{
    error::Result,
    geometry::Point,
    map::{Layer, in_sight},
    memory::{Allocator, Buffer},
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
struct Waypoint {
    point: Point,
    /// The cheapest terrain that the path entered since the waypoint before.
    cheapest: u8,
}

/// Takes the turns in order, and for a smooth path drops each waypoint that the newest makes needless.
pub(crate) struct Shaper {
    waypoints: Buffer<Waypoint>,
    next_run: usize,
    /// Whether the waypoint before the last may yet be dropped.
    unsettled: bool,
}

impl Shaper {
    pub fn new(allocator: Allocator) -> Self {
        Self { waypoints: Buffer::new(allocator), next_run: 0, unsettled: false }
    }

    pub fn bytes(&self) -> usize {
        self.waypoints.bytes()
    }

    pub fn reserve(&mut self, turns: usize) -> Result<()> {
        self.waypoints.reserve_total(turns)
    }

    pub fn begin(&mut self, start: Point) -> Result<()> {
        self.waypoints.clear();
        (self.next_run, self.unsettled) = (0, false);
        self.waypoints.push(Waypoint { point: start, cheapest: u8::MAX })
    }

    /// Works until the runs or the fuel end. Returns whether it is done.
    pub fn advance(&mut self, layer: &Layer, runs: &[Run], shape: Shape, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            if self.unsettled {
                *fuel -= self.try_shortcut(layer);
                continue;
            }
            let Some(&run) = runs.get(self.next_run) else { return Ok(true) };
            self.waypoints.reserve(1)?;
            let last = self.waypoints[self.waypoints.len() - 1].point;
            let mut next = Waypoint { point: run.end(last), cheapest: u8::MAX };
            *fuel -= 1;
            if shape == Shape::Smooth && !layer.terrain.is_even() {
                let entered = (1..=run.steps() as i32).map(|steps| last.moved(run.direction(), steps));
                next.cheapest = entered.map(|point| layer.terrain.cost(point)).fold(u8::MAX, u8::min);
                *fuel -= run.steps() as i64 / 8;
            }
            let continues = |other: Option<&Run>| other.is_some_and(|other| other.direction() == run.direction());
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
        self.unsettled = in_sight(layer, from.point, to.point, cheapest);
        if self.unsettled {
            *middle = Waypoint { point: to.point, cheapest };
            self.waypoints.pop();
        }
        1 + i64::from(cells / 8)
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.waypoints.iter().map(|waypoint| waypoint.point)
    }
}
