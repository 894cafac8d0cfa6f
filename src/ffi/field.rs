//! Flow fields that are kept.

use super::{
    arguments::{self, Array, exclusive, optional, preset, shared},
    handle,
    output::PathOutput,
    settings,
    status::*,
    types::*,
};
use crate::{Error, Field, Point, search::Arrays, searcher::Extras};
use std::ptr;

/// Makes a field with no aim.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_create(allocator: *const gw_allocator, field: *mut *mut gw_field) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let field = preset(field, ptr::null_mut())?;
        let allocator = settings::allocator(allocator)?;
        handle::publish(gw_field(Field::with_allocator(allocator)), allocator, field)
    })
}

/// Gives a field its goals. It takes what gw_flow_field does, and a shape for gw_field_path. It copies the goals, their
/// costs and the overlay, and floods nothing. Aiming again keeps the work that still holds, such as that for all but
/// one of 300 goals. On failure the aim before stays.
///
/// From then on every answer is exact for the grid that is passed, as it stands, which may be any grid of this size.
/// The field notices edits, new rules and new links by itself. It does only the work that an answer needs, and keeps
/// it. After an edit it mends the costs that change; after new rules or links it starts again.
///
/// Returns GW_OK, even if there is no open point to end on, or no goal at all. No cell then has a way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_aim(
    field: *mut gw_field,
    grid: *const gw_grid,
    options: *const gw_options,
    goals: *const gw_point,
    goal_count: i32,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let (field, grid) = (exclusive(field)?, shared(grid)?);
        let (options, Extras { overlay, goal_costs }) = settings::options(options)?;
        field.0.aim_with(&grid.0, &options, arguments::points(goals, goal_count)?, goal_costs, overlay)?;
        Ok(GW_OK)
    })
}

/// Does about `budget` units of work, as gw_search_advance counts them, toward the whole field. Later questions are
/// then only look-ups. After an error it can carry on.
///
/// Returns GW_IN_PROGRESS, or GW_OK when nothing is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_update(field: *mut gw_field, grid: *const gw_grid, budget: i32) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let is_done = exclusive(field)?.0.update(&shared(grid)?.0, budget.max(0) as u32)?;
        Ok(if is_done { GW_OK } else { GW_IN_PROGRESS })
    })
}

/// Answers for each of `count` points. Any of the three arrays may be NULL. Costs have the bits of gw_flow_field's.
/// Directions are as it describes, and depend only on the aim and the grid, never on what came before. With GW_STRAIGHT
/// a direction takes time that follows the way to the next corner.
///
/// A waypoint is for a unit that glides: a point further along, with a lower cost, and joined to the asked one as two
/// points of a smooth path are. With no such shortcut, and on hexagons, it is the next step, and with no direction the
/// point itself. A unit that glides from anywhere in its cell toward the waypoint's centre, and asks again in each new
/// cell, arrives and touches no wall, but for the corners that its moves cut.
///
/// Returns GW_OK. A point outside the map gives GW_ERROR_START_OUTSIDE, and nothing is written. If memory runs out,
/// only some points have been answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_ask(
    field: *mut gw_field,
    grid: *const gw_grid,
    points: *const gw_point,
    count: i32,
    costs: *mut f32,
    directions: *mut u8,
    waypoints: *mut gw_point,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer, and `gw_point` is laid out as `Point`.
    guard(|| unsafe {
        let (field, grid) = (exclusive(field)?, shared(grid)?);
        let points = Array::new(points.cast::<Point>(), count)?.read();
        let mut costs = optional(costs, count)?.unwrap_or_default();
        let mut directions = optional(directions, count)?.unwrap_or_default();
        let mut waypoints = optional(waypoints.cast::<Point>(), count)?.unwrap_or_default();
        let mut done = 0;
        field.0.ask_each(
            &grid.0,
            points,
            [costs.len() > 0, directions.len() > 0, waypoints.len() > 0],
            |guidance, waypoint| {
                costs.rest(done).write([guidance.cost]);
                directions.rest(done).write([guidance.direction]);
                waypoints.rest(done).write([waypoint]);
                done += 1;
            },
        )?;
        Ok(GW_OK)
    })
}

/// Follows the directions from a point, and gives the path in the shape that the aim asked for.
///
/// Returns as gw_search_nearest does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_path(
    field: *mut gw_field,
    grid: *const gw_grid,
    x: i32,
    y: i32,
    path: *mut gw_point,
    capacity: i32,
    result: *mut gw_result,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let output = PathOutput::new(path, capacity, result)?;
        output.write(exclusive(field)?.0.path(&shared(grid)?.0, Point::new(x, y))?)
    })
}

/// Fills width * height entries, row-major, with what gw_field_ask gives for each cell. `goals` gets the goal that each
/// cell's directions end at, or -1. Any of the three arrays may be NULL. If memory runs out, they are left incomplete.
///
/// Returns GW_OK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_read(
    field: *mut gw_field,
    grid: *const gw_grid,
    costs: *mut f32,
    directions: *mut u8,
    goals: *mut i32,
    capacity: i32,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let (field, grid) = (exclusive(field)?, shared(grid)?);
        let cells = grid.0.cells().bounds().area();
        if arguments::count(capacity)? < cells as u64 {
            return Err(Error::FieldTooShort.into());
        }
        let arrays = Arrays::new(
            cells,
            optional(costs, capacity)?,
            optional(directions, capacity)?,
            optional(goals, capacity)?,
        )?;
        field.0.write(&grid.0, arrays)?;
        Ok(GW_OK)
    })
}

/// The bytes that the field holds from its allocator; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_bytes(field: *const gw_field) -> u64 {
    // SAFETY: the caller keeps the header's contract for the pointer.
    unsafe { shared(field) }.map_or(0, |field| field.0.bytes() as u64)
}

/// Frees a field. Accepts NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_destroy(field: *mut gw_field) {
    // SAFETY: the handle is NULL or was published with the field's own allocator.
    unsafe { handle::destroy(field, |field| field.0.allocator()) }
}
