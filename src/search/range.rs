//! The cells that a unit can reach within a cost.

use super::{Options, Searcher, origins::origins};
use crate::{cost, error::Result, geometry::Point, map::Grid};

/// A cell in range, and the cost of getting there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Reach {
    /// The cell.
    pub point: Point,
    /// The cost of a cheapest path to it.
    pub cost: f64,
}

impl Searcher {
    /// The cells within [`Options::max_cost`] of `start`, by cost, then row, then column; `None` if the start is
    /// blocked. A shape or [`Options::closest`] is refused.
    pub fn movement_range(&mut self, grid: &Grid, options: &Options, start: Point) -> Result<Option<&[Reach]>> {
        let layer = &grid.profile(options.profile)?.layer;
        options.check_pathless()?;
        layer.check_inside(start, &[])?;
        let limit = options.limit()?;
        self.abandon();
        if !layer.open.is_open(start) && !options.leave_blocked_start {
            return Ok(None);
        }
        self.range.clear();
        let (engine, mut fuel) = (&mut self.query.engine, i64::MAX);
        engine.begin_flood(layer, limit, origins(layer, start).map(|origin| (origin.point, origin.cost)))?;
        engine.flood::<false>(layer, &mut fuel, |point, cost, _| {
            self.range.push(Reach { point, cost: cost::to_real(cost) })
        })?;
        // Costs are never negative, so their bits order as they do.
        self.range
            .sort_unstable_by_key(|reach| u128::from(reach.cost.to_bits()) << 32 | u128::from(reach.point.packed()));
        Ok(Some(&self.range))
    }
}
