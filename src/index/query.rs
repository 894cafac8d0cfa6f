//! The order in which a query tries the parts of an index: the direct way, the grid on limited fuel, the accelerator,
//! and last the grid in full.

use super::{Index, Workspace, verdict::Verdict};
use crate::{
    error::Result,
    geometry::Point,
    map::Steps,
    outcome::Outcome,
    path::{Path, Trip},
    search::{Area, Asked, Options, Paths, find_direct},
};

impl Index {
    /// A cheapest path from `start` to `goal`, which `paths` keeps as its answer.
    pub(crate) fn search<'p>(
        &self,
        paths: &'p mut Paths,
        workspace: &mut Workspace,
        options: &Options,
        start: Point,
        goal: Point,
    ) -> Result<&'p Path> {
        let grid = &self.snapshot.grid;
        let profile = grid.profile(options.profile)?;
        let layer = &profile.layer;
        layer.check_inside(start, &[goal])?;
        options.check_turns_are_free(layer.rules.moves)?;
        let limit = options.limit()?;
        let ends = [start, goal];
        if options.area()? == Area::Exact && layer.is_open(start) && layer.is_open(goal) {
            let trip = |cost| Trip::to_goal(start, goal, cost);
            if let Some(cost) = find_direct(&Steps::new(layer), ends, limit, paths.lend_trail())? {
                return paths.adopt(profile, trip(cost), options);
            }
            if let Some(mut fuel) = self.routing.fuel_for(layer, ends)
                && paths.run_within(grid, options, ends, &mut fuel)?
            {
                return Ok(paths.answer());
            }
            match self.accelerator.find(layer, ends, workspace, paths.lend_trail(), &mut 0)? {
                Verdict::Path(cost) if cost <= limit => return paths.adopt(profile, trip(cost), options),
                Verdict::Path(_) if !options.closest => return Ok(paths.adopt_none(Outcome::TooFar)),
                Verdict::NoPath if !options.closest => return Ok(paths.adopt_none(Outcome::NoPath)),
                _ => {}
            }
        }
        paths.run(grid, None, options, start, Asked::One(&goal))
    }
}
