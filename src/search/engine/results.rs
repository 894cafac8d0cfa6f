//! Reads a path or a range out of whichever engine has finished.

use super::{Engine, Kind, ground};
use crate::{cost::Cost, error::Result, geometry::Point, path::Trail, search::task::Task};

impl Engine {
    /// The engines for even ground have a single target, and tell the task only now how they got there.
    pub(super) fn start_trace(&mut self, task: &mut Task<'_>) {
        let from_origin = |arrival: Option<Cost>| Some(arrival? + task.state.origins.all()[0].cost);
        let arrival = match self.kind {
            Kind::Jump if self.jump.inward => from_origin(self.jump.arrival).map(|cost| (self.jump.target, cost)),
            Kind::Jump => self.jump.arrival.map(|cost| (self.jump.target, cost)),
            Kind::Breadth => from_origin(self.breadth.arrival()).map(|cost| (task.goals.points[0], cost)),
            Kind::Detour => from_origin(self.detour.arrival()).map(|cost| (task.goals.points[0], cost)),
            Kind::General | Kind::Tiles | Kind::Turning => None,
        };
        if let Some((target, cost)) = arrival {
            task.offer(target, cost);
        }
        if let Some(best) = task.state.best {
            self.traced = best.point();
            self.traced_cost = best.cost - best.on_arrival;
        }
    }

    /// Gathers the way to the task's best in `trail`, which must begin empty. Once that is done, it returns the origin
    /// that the way starts from and the end that it comes to.
    pub fn trace(&mut self, task: &Task<'_>, trail: &mut Trail, fuel: &mut i64) -> Result<Option<[Point; 2]>> {
        let layer = task.steps.layer;
        let here = &mut self.traced;
        let done = match self.kind {
            Kind::General => self.general.trace(&task.steps, here, trail, fuel),
            Kind::Tiles => self.tiles.trace(task, here, &mut self.traced_cost, trail, fuel),
            Kind::Turning => self.turning.trace(task, here, &mut self.traced_cost, trail, fuel),
            Kind::Jump => self.jump.trace(layer, here, &mut trail.runs, fuel),
            Kind::Breadth => self.breadth.trace(&ground(&self.merged, &task.steps), here, &mut trail.runs, fuel),
            Kind::Detour => self.detour.trace(here, &mut trail.runs, fuel),
        }?;
        let Some(best) = task.state.best.filter(|_| done) else { return Ok(None) };
        if self.kind == Kind::Jump && self.jump.inward {
            return Ok(Some([best.point(), self.traced]));
        }
        trail.turn_round();
        Ok(Some([self.traced, best.point()]))
    }

    /// Calls `visit` once with each point of a finished range, and its cost.
    #[inline(always)]
    pub fn for_each_in_range(&self, task: &Task<'_>, mut visit: impl FnMut(Point, Cost) -> Result<()>) -> Result<()> {
        match self.kind {
            Kind::Tiles => self.tiles.for_each_reached(task.state.limit, visit),
            Kind::Turning => self.turning.for_each_reached(task, &mut visit),
            _ => self.general.for_each_reached(visit),
        }
    }
}
