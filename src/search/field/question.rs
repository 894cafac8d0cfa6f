//! What a field is asked for, and the checks on it.

use crate::{
    cost::{self, Cost, UNLIMITED, to_float},
    error::{Error, Result},
    geometry::{Point, Rect},
    map::{Cells, Grid, Overlay},
    search::{
        Options,
        goals::{Area, Goals},
    },
};

#[derive(Clone, Copy)]
pub(crate) struct FieldQuestion<'a> {
    pub options: Options,
    pub goals: &'a [Point],
    pub goal_costs: Option<&'a [f32]>,
    pub overlay: Option<Overlay<'a>>,
}

/// The settings of a question that has been checked.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub options: Options,
    pub area: Area,
    pub limit: Cost,
    /// The smallest rectangle that holds every goal.
    pub goal_bounds: Rect,
}

impl<'a> FieldQuestion<'a> {
    pub(super) fn check(&self, grid: &Grid) -> Result<(Settings, Option<Cells<'a>>)> {
        let options = self.options;
        let layer = &grid.profile(options.profile)?.layer;
        if options.closest {
            return Err(Error::OptionNotApplicable);
        }
        options.check_turns_are_free(layer.rules.moves)?;
        let limit = options.limit()?;
        let area = options.area()?;
        let limit = options.max_cost.map_or(UNLIMITED, |max_cost| widen(limit, max_cost));
        let goal_bounds = Goals::check(layer, self.goals, self.goal_costs)?;
        Ok((Settings { options, area, limit, goal_bounds }, grid.lay(self.overlay)?))
    }
}

/// Rounding to `f32` can bring a cost down to the limit. Such a cell is kept, so that a cost read from a
/// field works as a limit. This bisects for the highest cost that rounds to no more than `max_cost`.
fn widen(limit: Cost, max_cost: f64) -> Cost {
    let mut within = limit;
    let mut beyond = cost::largest_within(max_cost * 1.000_001).max(limit) + 1;
    while beyond - within > 1 {
        let middle = within.midpoint(beyond);
        if f64::from(to_float(middle as f64)) <= max_cost {
            within = middle;
        } else {
            beyond = middle;
        }
    }
    within
}
