//! Crowds.

use super::{
    arguments::{Array, exclusive, preset, shared},
    handle,
    output::PathOutput,
    settings,
    status::*,
    types::*,
};
use crate::{Crowd, Error, Options, Overlay, Point};
use std::ptr;

/// Makes a crowd, which moves many units so that they never collide: a tick at a time with gw_crowd_step, or by a whole
/// plan with gw_crowd_begin. One crowd can do both, and neither disturbs the other.
///
/// In a tick each unit waits, or takes one step or link. No two end on one point, change places, or cross on diagonals.
/// One may enter a point that another is leaving. Costs make units prefer cheap ground, but every move takes one tick.
///
/// A unit is a pair: where it stands, and where it wants to be. There can be 1,048,576. Each covers one cell, and no two
/// may stand on one point. The options give the profile and an overlay, and nothing else. The overlay holds for every
/// unit, even under its own start. When a unit is refused, gw_crowd_unit_at_fault tells which.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_create(allocator: *const gw_allocator, crowd: *mut *mut gw_crowd) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let crowd = preset(crowd, ptr::null_mut())?;
        let allocator = settings::allocator(allocator)?;
        handle::publish(gw_crowd(Crowd::with_allocator(allocator)), allocator, crowd)
    })
}

/// Writes each unit's point for the next tick to `next`, which has `count` entries. Between calls the caller may change
/// goals, move, add or remove units, and edit the grid. The crowd remembers units by their place in the array, and
/// forgets them on a grid of another size. The same sequence of calls gives the same bits.
///
/// Alone, a unit takes a cheapest path. One that is at its goal, or cannot reach it, stays put but makes way. Units that
/// share a goal gather round it and come to rest. One that stands on a blocked point steps off it if it can.
/// GW_OVERLAY_STOP pins a unit. None is pushed to a point from which it could no longer reach its goal. A few units that
/// block each other find a way past, or rest if there is no room; a long file of them in a maze may need a whole plan.
///
/// Returns GW_OK. On an error, `next` gets the points where the units stand, if both arrays are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_step(
    crowd: *mut gw_crowd,
    grid: *const gw_grid,
    options: *const gw_options,
    units: *const gw_pair,
    count: i32,
    next: *mut gw_point,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer. A `gw_point` is laid out as a `Point`, and a
    // `gw_pair` as two.
    guard(|| unsafe {
        let crowd = blameless(crowd);
        let units = Array::new(units.cast::<[Point; 2]>(), count)?.read();
        let mut next = Array::new(next.cast::<Point>(), count)?.output(usize::MAX);
        next.write(units.iter().map(|unit| unit[0]));
        let (crowd, grid, (options, overlay)) = (crowd?, shared(grid)?, crowd_options(options)?);
        next.write(crowd.step(&grid.0, &options, overlay, units).map_err(|error| error.cause)?.iter().copied());
        Ok(GW_OK)
    })
}

/// Sets up a whole plan, in which every unit ends at its goal, so no two may share one. Call gw_crowd_advance to make it.
/// The units and the overlay are copied. On an error the plan before stays.
///
/// Returns GW_IN_PROGRESS, GW_START_BLOCKED or GW_GOAL_BLOCKED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_begin(
    crowd: *mut gw_crowd,
    grid: *const gw_grid,
    options: *const gw_options,
    units: *const gw_pair,
    count: i32,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer, and a `gw_pair` is laid out as two `Point`s.
    guard(|| unsafe {
        let (crowd, grid, (options, overlay)) = (blameless(crowd)?, shared(grid)?, crowd_options(options)?);
        let units = Array::new(units.cast::<[Point; 2]>(), count)?.read();
        Ok(crowd
            .begin(&grid.0, &options, overlay, units)
            .map_err(|error| error.cause)?
            .map_or(GW_IN_PROGRESS, status_of))
    })
}

/// Does about `budget` units of work on the plan, as gw_search_advance counts them. The smallest pieces of work are one
/// tick for all the units, the distances to one goal, and new paths for up to eight units. What a piece takes beyond the
/// budget comes out of the next calls'. `grid` may be any grid like the one that the plan began on. After an error the
/// plan can carry on.
///
/// Returns GW_IN_PROGRESS until there is a plan, and then GW_OK. Further calls lower the sum of the arrival times, and
/// never raise it. GW_NO_PATH means that no plan exists. Given the time it always ends in one or the other, but to rule
/// out every arrangement of more than a few units takes longer than anyone can wait, and memory grows with the work: set
/// a limit. An edit gives GW_ERROR_GRID_CHANGED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_advance(crowd: *mut gw_crowd, grid: *const gw_grid, budget: i32) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        Ok(blameless(crowd)?.advance(&shared(grid)?.0, budget.max(0) as u32)?.map_or(GW_IN_PROGRESS, status_of))
    })
}

/// Gives a unit's point at each tick of the best plan so far, from its start until it arrives for good. Buffers work as
/// for any path. `result.cost` is that of the moves; waiting is free. Read all the paths between the same two calls of
/// gw_crowd_advance, as any of them may change.
///
/// Returns GW_OK or GW_BUFFER_TOO_SMALL; with no plan found, what gw_crowd_advance would; or GW_ERROR_NO_PLAN or
/// GW_ERROR_UNKNOWN_UNIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_path(
    crowd: *const gw_crowd,
    unit: i32,
    path: *mut gw_point,
    capacity: i32,
    result: *mut gw_result,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let output = PathOutput::new(path, capacity, result)?;
        let crowd = &shared(crowd)?.0;
        let unit = usize::try_from(unit).unwrap_or(usize::MAX);
        let (len, end) = (crowd.path(unit)?.len(), crowd.path(unit)?.next_back());
        let (outcome, written) = crowd.write_path(unit, output.points.output(len))?;
        output.result.0 = super::output::result_of(len, Some(0), end, crowd.cost(unit)?);
        Ok(outcome.map_or(GW_IN_PROGRESS, |outcome| status_of_list(outcome, written, len)))
    })
}

/// The unit that made the last step, begin or advance fail: one that is outside the map, is blocked, could not reach
/// its goal even alone, or is the later of two on one point or with one goal. -1 if there is none, and for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_unit_at_fault(crowd: *const gw_crowd) -> i32 {
    // SAFETY: the caller keeps the header's contract for the pointer.
    unsafe { shared(crowd) }.ok().and_then(|crowd| crowd.0.unit_at_fault()).map_or(-1, |unit| unit as i32)
}

/// The bytes that the crowd holds from its allocator; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_bytes(crowd: *const gw_crowd) -> u64 {
    // SAFETY: the caller keeps the header's contract for the pointer.
    unsafe { shared(crowd) }.map_or(0, |crowd| crowd.0.bytes() as u64)
}

/// Frees a crowd. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_destroy(crowd: *mut gw_crowd) {
    // SAFETY: the handle is NULL or was published with the crowd's own allocator.
    unsafe { handle::destroy(crowd, |crowd| crowd.0.allocator()) }
}

/// The crowd, with no unit left at fault from an earlier call.
unsafe fn blameless<'a>(crowd: *mut gw_crowd) -> Result<&'a mut Crowd, Refusal> {
    // SAFETY: the caller vouches for the pointer.
    let crowd = &mut unsafe { exclusive(crowd) }?.0;
    crowd.clear_fault();
    Ok(crowd)
}

unsafe fn crowd_options<'a>(options: *const gw_options) -> Result<(Options, Option<Overlay<'a>>), Refusal> {
    // SAFETY: the caller vouches for the pointer.
    let (options, extras) = unsafe { settings::options(options) }?;
    if extras.goal_costs.is_some() { Err(Error::OptionNotApplicable.into()) } else { Ok((options, extras.overlay)) }
}
