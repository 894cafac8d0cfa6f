//! What an eye sees.

use super::{
    arguments::{Array, exclusive, preset, shared},
    settings,
    status::*,
    types::*,
};
use crate::{Outcome, Point, Visibility, vision};

/// Lists the cells that an eye at (x, y) sees, its own included, by y and then x. `count` gets their number even when
/// they did not all fit. `radius` is measured between centres on squares, and in steps on hexagons; infinity means the
/// whole map. Across a seam a cell is looked at by the nearest way round, or by each of those that tie.
///
/// Light is stopped by the profile's walls, by cells with GW_OVERLAY_WALL, and by sides that are barred both ways, but
/// never by the eye's own cell. Links and heights play no part. An opaque square stops it with the diamond that joins
/// the middles of its sides. On hexagons, or if the rules have barriers, the whole cell does.
///
/// An open cell is seen if the line between the centres is clear when moved a hair to the left, or a hair to the right.
/// So two open cells see each other, or neither does. An opaque cell is seen if any light falls on it, and so is the
/// corner of a room.
///
/// The options give the profile, whose unit must cover one cell, and an overlay; anything else is refused.
///
/// Returns GW_OK or GW_BUFFER_TOO_SMALL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_of_view(
    searcher: *mut gw_searcher,
    grid: *const gw_grid,
    options: *const gw_options,
    x: i32,
    y: i32,
    radius: f64,
    cells: *mut gw_point,
    capacity: i32,
    count: *mut i32,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer, and `gw_point` is laid out as `Point`.
    guard(|| unsafe {
        let count = preset(count, 0)?;
        let cells = Array::new(cells.cast::<Point>(), capacity)?.output(usize::MAX);
        let room = cells.len();
        // A small view is so brief that moving the options out of their `Result` would show.
        let (searcher, grid, given) = (exclusive(searcher)?, &shared(grid)?.0, settings::options(options));
        let (options, extras) = given.as_ref().map_err(|&refusal| refusal)?;
        let seen = searcher.0.with(*extras).write_field_of_view(grid, options, Point::new(x, y), radius, cells)?;
        *count = seen as i32;
        Ok(status_of_list(Outcome::Found, room, seen))
    })
}

/// Tells whether gw_field_of_view, with no limit on its radius, would list the target. Use it for looking and shooting,
/// and gw_grid_line_of_sight for moving. It needs no searcher, and allocates nothing.
///
/// If the target is hidden, `blocker` gets the first opaque cell on the line between the centres, or the last cell
/// before a thin wall. A wall that the line only grazes is passed over. Otherwise it gets (-1, -1). It may be NULL.
///
/// Returns GW_OK if the target is seen, or GW_NO_PATH.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_sees(
    grid: *const gw_grid,
    options: *const gw_options,
    x: i32,
    y: i32,
    target_x: i32,
    target_y: i32,
    blocker: *mut gw_point,
) -> gw_status {
    // SAFETY: the caller keeps the header's contract for each pointer.
    guard(|| unsafe {
        let place = (!blocker.is_null()).then(|| preset(blocker, gw_point { x: -1, y: -1 })).transpose()?;
        let (grid, (options, extras)) = (&shared(grid)?.0, settings::options(options)?);
        let (eye, target) = (Point::new(x, y), Point::new(target_x, target_y));
        let visibility = grid.sees(vision::profile_of(&options)?, extras.only_overlay()?, eye, target)?;
        let Visibility::Hidden { blocker: Point { x, y } } = visibility else { return Ok(GW_OK) };
        if let Some(place) = place {
            *place = gw_point { x, y };
        }
        Ok(GW_NO_PATH)
    })
}
