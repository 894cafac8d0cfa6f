//! Flow fields: from every cell, the cost and the first step to the nearest goal.

mod eight;
mod four;

pub(super) use eight::EightWayField;
pub(super) use four::FourWayField;

use super::{Options, Searcher};
use crate::{
    cost::{self, Cost, STRAIGHT, UNLIMITED},
    error::{Error, Result},
    geometry::Point,
    map::{Grid, Moves},
    outcome::Outcome,
};

/// The direction of a goal, and of a cell that reaches none.
pub const NO_DIRECTION: u8 = 255;

/// The caller's arrays; one that was not given is empty.
struct Field<'a> {
    costs: &'a mut [f32],
    directions: &'a mut [u8],
}

impl Field<'_> {
    #[inline(always)]
    fn set(&mut self, index: usize, cost: f32, direction: u8) {
        if let Some(entry) = self.costs.get_mut(index) {
            *entry = cost;
        }
        if let Some(entry) = self.directions.get_mut(index) {
            *entry = direction;
        }
    }
}

#[inline(always)]
fn to_float(cost: Cost) -> f32 {
    (cost as i64 as f64 * (1.0 / STRAIGHT as f64)) as f32
}

/// Rounding to `f32` can bring a cost down to the limit. Such a cell is kept, so that a cost read from a
/// field works as a limit.
fn widen(limit: Cost, max_cost: f64) -> Cost {
    let (mut within, mut beyond) = (limit, cost::largest_within(max_cost * 1.000_001).max(limit) + 1);
    while beyond - within > 1 {
        let middle = within.midpoint(beyond);
        *(if f64::from(to_float(middle)) <= max_cost { &mut within } else { &mut beyond }) = middle;
    }
    within
}

impl Searcher {
    /// Fills either or both arrays, row-major, with each cell's way to its nearest goal: the cost, or infinity,
    /// and the first step, 0 to 7 clockwise from east, or [`NO_DIRECTION`].
    ///
    /// The outcome is [`Outcome::NoPath`] if every goal is blocked. Only the profile and the limit may be set.
    pub fn flow_field(
        &mut self,
        grid: &Grid,
        options: &Options,
        goals: &[Point],
        costs: Option<&mut [f32]>,
        directions: Option<&mut [u8]>,
    ) -> Result<Outcome> {
        let layer = &grid.profile(options.profile)?.layer;
        options.check_pathless()?;
        if options.leave_blocked_start {
            return Err(Error::OptionNotApplicable);
        }
        let limit = options.limit()?;
        let limit = options.max_cost.map_or(UNLIMITED, |max_cost| widen(limit, max_cost));
        if goals.is_empty() {
            return Err(Error::NoGoals);
        }
        layer.check_inside(Point::default(), goals)?;
        let cells = layer.bounds().area();
        let mut field = Field { costs: first(costs, cells)?, directions: first(directions, cells)? };

        self.abandon();
        field.costs.fill(f32::INFINITY);
        field.directions.fill(NO_DIRECTION);
        let open_goals = goals.iter().copied().filter(|&goal| layer.open.is_open(goal));
        if layer.terrain.is_even() && layer.rules.moves == Moves::Four {
            self.four_way_field.flood(layer, open_goals.clone(), limit, &mut field)?;
        } else if layer.terrain.is_even() {
            self.eight_way_field.flood(layer, open_goals.clone(), limit, &mut field)?;
        } else {
            let (engine, mut fuel) = (&mut self.query.engine, i64::MAX);
            engine.begin_flood(layer, limit, open_goals.clone().map(|goal| (goal, 0)))?;
            engine.flood::<true>(layer, &mut fuel, |point, cost, step| {
                field.set(layer.bounds().index(point), to_float(cost), step.map_or(NO_DIRECTION, |step| step as u8));
                Ok(())
            })?;
        }
        Ok(if open_goals.clone().next().is_some() { Outcome::Found } else { Outcome::NoPath })
    }
}

fn first<T>(array: Option<&mut [T]>, count: usize) -> Result<&mut [T]> {
    array.map_or(Ok(&mut []), |array| array.get_mut(..count).ok_or(Error::FieldTooShort))
}
