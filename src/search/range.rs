//! The cells that a unit can reach within a cost.

use super::{
    Options, Paths, Reach,
    goals::Area,
    needs::Needs,
    task::{Origins, Task, Wanted},
};
use crate::{
    cost,
    error::{Error, Result},
    geometry::Point,
    map::{Grid, Overlay, Steps},
    memory::{Allocator, Buffer, Reservation, holds},
};

/// Finds movement ranges, and keeps the last.
pub(crate) struct Ranges {
    range: Buffer<Reach>,
}

holds!(Ranges { range });

impl Ranges {
    pub fn new(allocator: Allocator) -> Self {
        Self { range: Buffer::new(allocator) }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        reservation.room(&mut self.range, needs.entries)
    }

    pub fn find(
        &mut self,
        paths: &mut Paths,
        grid: &Grid,
        overlay: Option<Overlay<'_>>,
        options: &Options,
        start: Point,
    ) -> Result<Option<&[Reach]>> {
        let layer = &grid.profile(options.profile)?.layer;
        options.check_pathless()?;
        if options.area() != Ok(Area::Exact) || options.straight {
            return Err(Error::OptionNotApplicable);
        }
        layer.check_inside(start, &[])?;
        let limit = options.limit()?;
        let turning = options.turning(layer.rules.moves)?;
        let steps = Steps::overlaid(layer, grid.lay(overlay)?, Some(start));
        let query = paths.lend_query();
        if !steps.is_open(start) && !options.leave_blocked_start {
            return Ok(None);
        }
        self.range.clear();
        query.state.wanted = Wanted::Range;
        query.state.origins = Origins::of(&steps, start).turned(&steps, start, turning);
        query.state.turning = turning;
        query.state.limit = limit;
        let mut task = Task::new(steps, &mut query.goals, &mut query.state);
        query.engine.begin(&mut task, false);
        query.engine.advance(&mut task, &mut { i64::MAX })?;
        query
            .engine
            .for_each_in_range(&task, |point, cost| self.range.push(Reach { point, cost: cost::to_real(cost) }))?;
        // Costs are never negative, so their bits order as they do.
        self.range
            .sort_unstable_by_key(|reach| u128::from(reach.cost.to_bits()) << 32 | u128::from(reach.point.packed()));
        Ok(Some(&self.range))
    }
}
