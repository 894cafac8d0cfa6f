//! Reads paths and ranges out of the costs of each facing.

use super::{TurningTiles, turning_of};
use crate::{
    cost::Cost,
    error::Result,
    geometry::{Point, opposite},
    map::{Steps, Way},
    path::Trail,
    rules::Turning,
    search::{engine::tiles::board::WHOLE_TILE, task::Task},
    simd::FAR,
};

impl TurningTiles {
    fn cost_facing(&self, point: Point, facing: usize) -> Cost {
        let cost = |(page, place): (usize, Point)| {
            self.board.pages.get(page).costs[facing][place.y as usize][place.x as usize]
        };
        self.board.copies(point).map(cost).fold(FAR, Cost::min)
    }

    fn facing_with(&self, turning: &Turning, point: Point, cost: Cost) -> Option<usize> {
        (0..turning.facings).find(|&facing| self.cost_facing(point, facing) == cost)
    }

    /// Walks from `here`, which costs `cost`, back to an origin. Returns whether it got there.
    ///
    /// Each cost came from a step with the same facing, from a turn on the spot, or from a link, and is dearer than the
    /// cost that it came from by just that much.
    pub fn trace(
        &mut self,
        task: &Task<'_>,
        here: &mut Point,
        cost: &mut Cost,
        trail: &mut Trail,
        fuel: &mut i64,
    ) -> Result<bool> {
        let steps = &task.steps;
        let layout = &steps.layer.layout;
        let turning = turning_of(task.state);
        while *fuel > 0 {
            *fuel -= 1 + steps.point_fuel();
            let facing =
                self.traced.or_else(|| self.facing_with(&turning, *here, *cost)).expect("the cost is the point's");
            let mut origins =
                task.state.origins.all().iter().filter(|origin| (origin.point, origin.cost) == (*here, *cost));
            if origins.any(|origin| origin.facing(layout, &turning).is_none_or(|first| first == facing)) {
                return Ok(true);
            }
            let turned = |&other: &usize| self.cost_facing(*here, other) + Cost::from(turning.cost) == *cost;
            if let Some((way, from, step)) = self.step_into(steps, &turning, *here, facing, *cost) {
                trail.push_back(from, way, *here)?;
                (*here, *cost, self.traced) = (from, *cost - step, Some(facing));
            } else if let Some(other) = turning.beside(facing).into_iter().find(turned) {
                (*cost, self.traced) = (*cost - Cost::from(turning.cost), Some(other));
            } else {
                *fuel -= steps.layer.links.count(*here, true) as i64 * (2 + steps.point_fuel());
                let came_by = |&(_, from, link): &(Way, Point, Cost)| {
                    link <= *cost && self.facing_with(&turning, from, *cost - link).is_some()
                };
                let (way, from, link) = steps.links::<true>(*here).find(came_by).expect("each cost came from another");
                trail.push_back(from, way, *here)?;
                (*here, *cost, self.traced) = (from, *cost - link, None);
            }
        }
        Ok(false)
    }

    /// The step with this facing that gives `point` its cost, if one does.
    fn step_into(
        &self,
        steps: &Steps<'_>,
        turning: &Turning,
        point: Point,
        facing: usize,
        cost: Cost,
    ) -> Option<(Way, Point, Cost)> {
        let behind = (facing + turning.facings / 2) % turning.facings;
        let heading = opposite(turning.heading(&steps.layer.layout, point, behind));
        let (from, step) = steps.step_into(point, heading)?;
        (self.cost_facing(from, facing) + step == cost).then_some((Way::Step(heading), from, step))
    }

    /// Calls `visit` once with each point that a flood reached within the limit. Tiles that share a point are not given
    /// all its facings, so it counts in the first that has its least cost.
    pub fn for_each_reached(&self, task: &Task<'_>, visit: &mut dyn FnMut(Point, Cost) -> Result<()>) -> Result<()> {
        let turning = turning_of(task.state);
        let least = |(page, place): (usize, Point)| (self.board.pages.get(page).least_at(&turning, place), page);
        for page in 0..self.board.pages.len() {
            let top_left = self.board.top_left_of(page);
            for place in WHOLE_TILE.points() {
                let (cost, _) = least((page, place));
                let point = top_left.plus(place);
                let is_first = || {
                    WHOLE_TILE.padded(-1).contains(place)
                        || self.board.copies(point).map(least).min() == Some((cost, page))
                };
                if cost != FAR && cost <= task.state.limit && is_first() {
                    visit(point, cost)?;
                }
            }
        }
        Ok(())
    }
}
