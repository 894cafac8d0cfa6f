//! The settings of one query.

use crate::{
    cost::{self, Cost, UNLIMITED},
    error::{Error, Result},
    path::Shape,
};

/// The settings of one query. By default: profile 0, no limit, and every cell of the path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    pub(crate) profile: u32,
    pub(crate) closest: bool,
    pub(crate) leave_blocked_start: bool,
    pub(crate) max_cost: Option<f64>,
    pub(crate) shape: Shape,
}

impl Options {
    /// Chooses the kind of unit, by the number from [`Grid::add_profile`](crate::Grid::add_profile).
    pub fn profile(self, profile: u32) -> Self {
        Self { profile, ..self }
    }

    /// If no goal can be reached, ends at the reachable cell nearest to one in a straight line.
    pub fn closest(self, closest: bool) -> Self {
        Self { closest, ..self }
    }

    /// Lets the unit take one step off a blocked start.
    pub fn leave_blocked_start(self, leave_blocked_start: bool) -> Self {
        Self { leave_blocked_start, ..self }
    }

    /// Looks no further than this cost.
    pub fn max_cost(self, max_cost: f64) -> Self {
        Self { max_cost: Some(max_cost), ..self }
    }

    /// Chooses which points of the path are handed out.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub(crate) fn limit(&self) -> Result<Cost> {
        match self.max_cost {
            None => Ok(UNLIMITED),
            Some(limit) if limit >= 0.0 => Ok(cost::largest_within(limit)),
            Some(_) => Err(Error::CostLimit),
        }
    }

    /// Refuses the settings that only a path can honour.
    pub(crate) fn check_pathless(&self) -> Result<()> {
        if self.closest || self.shape != Shape::Cells { Err(Error::OptionNotApplicable) } else { Ok(()) }
    }
}
