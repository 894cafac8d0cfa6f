//! Making, editing and inspecting grids.

use super::{
    arguments::{self, exclusive, preset, shared},
    handle, settings,
    status::*,
    types::*,
};
use crate::{Grid, Point, simd::Backend};
use std::ptr;

/// Makes a grid from a copy of the cells. `rules` becomes profile 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_create(
    cells: *const u8,
    width: i32,
    height: i32,
    stride: i32,
    rules: *const gw_rules,
    allocator: *const gw_allocator,
    grid: *mut *mut gw_grid,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let grid = preset(grid, ptr::null_mut())?;
        let (cells, rules) = (arguments::map(cells, width, height, stride)?, settings::rules(rules)?);
        let allocator = settings::allocator(allocator)?;
        handle::publish(gw_grid(Grid::create(allocator, Backend::fastest(), &cells, &rules)?), allocator, grid)
    })
}

/// Adds a kind of unit, and gives its number for gw_options.profile: 1 for the first, and so on.
/// On failure the number is UINT32_MAX, which names no profile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_add_profile(
    grid: *mut gw_grid,
    rules: *const gw_rules,
    profile: *mut u32,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let profile = preset(profile, u32::MAX)?;
        *profile = exclusive(grid)?.0.add_profile(&settings::rules(rules)?)?;
        Ok(GW_OK)
    })
}

/// Replaces the rectangle whose top left is (x, y), for every profile, in time that follows the rectangle's area.
/// It happens whole or not at all. It allocates only for a profile with agent_size above 1, and only for a
/// write wider or taller than each one since that profile was added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_write(
    grid: *mut gw_grid,
    x: i32,
    y: i32,
    cells: *const u8,
    width: i32,
    height: i32,
    stride: i32,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        exclusive(grid)?.0.write(Point::new(x, y), &arguments::map(cells, width, height, stride)?)?;
        Ok(GW_OK)
    })
}

/// Tells whether any path joins two points, without searching.
///
/// Returns GW_OK if one does, or GW_NO_PATH, GW_START_BLOCKED or GW_GOAL_BLOCKED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_connected(
    grid: *const gw_grid,
    profile: u32,
    start_x: i32,
    start_y: i32,
    goal_x: i32,
    goal_y: i32,
) -> gw_status {
    let (start, goal) = (Point::new(start_x, start_y), Point::new(goal_x, goal_y));
    // SAFETY: the caller keeps the header's contract for the pointer.
    guard(|| Ok(status_of(unsafe { shared(grid) }?.0.connected(profile, start, goal)?)))
}

/// Tells whether the unit's square can slide straight between two points without overlapping a wall. An exact
/// diagonal may brush a corner where the rules let a step do so. Terrain costs do not matter, nor does which
/// end is the start.
///
/// Returns GW_OK if it can, or GW_NO_PATH, GW_START_BLOCKED or GW_GOAL_BLOCKED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_line_of_sight(
    grid: *const gw_grid,
    profile: u32,
    start_x: i32,
    start_y: i32,
    goal_x: i32,
    goal_y: i32,
) -> gw_status {
    let (start, goal) = (Point::new(start_x, start_y), Point::new(goal_x, goal_y));
    // SAFETY: the caller keeps the header's contract for the pointer.
    guard(|| Ok(status_of(unsafe { shared(grid) }?.0.line_of_sight(profile, start, goal)?)))
}

/// The bytes that the grid holds from its allocator; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_bytes(grid: *const gw_grid) -> u64 {
    // SAFETY: the caller keeps the header's contract for the pointer.
    unsafe { shared(grid) }.map_or(0, |grid| grid.0.bytes() as u64)
}

/// Frees a grid. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_destroy(grid: *mut gw_grid) {
    // SAFETY: the handle is NULL or was published with the grid's own allocator.
    unsafe { handle::destroy(grid, |grid| grid.0.allocator()) }
}
