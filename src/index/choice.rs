//! Decides which accelerator an index gets, and builds it.

use super::{
    accelerator::Accelerator,
    atlas::Atlas,
    budget::{Budget, Effort, if_afforded},
    method::Method,
    prepared,
    progress::Progress,
    routing::Routing,
    trial,
};
use crate::{error::Result, map::Grid, memory::Holder};

/// A hierarchy that only takes over when the grid runs out of fuel is not worth more bytes than this.
const LARGEST_STANDBY: usize = 2 << 20;

/// The first of these that serves: an atlas, a hierarchy that fits the budget and beats the grid, and landmarks.
pub(super) fn choose(grid: &mut Grid, effort: Effort, progress: Progress<'_>) -> Result<(Accelerator, Routing)> {
    let layer = &grid.profile(0)?.layer;
    let method = Method::of(layer);
    let mut budget = Budget::new(layer.bounds().area(), method.allowance(effort), progress);
    budget.memory = budget.memory.saturating_sub(grid.bytes());
    if matches!(method, Method::Corners) && Atlas::serves(layer) && Atlas::fits(layer, &budget) {
        return Ok((
            Accelerator::Atlas(Atlas::build(grid.allocator(), layer, &mut budget)?),
            Routing::NEVER_GRID_FIRST,
        ));
    }
    if method.may_fit(layer, &budget)
        && !trial::shows_no_gain(grid, method, effort, &mut budget.progress)?
        && let Some(hierarchy) = if_afforded(method.build(grid, &mut budget))?
    {
        let routing = Routing::choose(grid, &hierarchy, &mut budget.progress)?;
        if !routing.is_always_grid_first() || hierarchy.held() <= LARGEST_STANDBY {
            return Ok((hierarchy, routing));
        }
    }
    Ok((
        if prepared::build(grid, &mut budget.progress)? { Accelerator::Landmarks } else { Accelerator::None },
        Routing::GRID_ALONE,
    ))
}
