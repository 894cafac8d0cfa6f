//! libtcod's A*.

use super::Showing;
use crate::{contenders::Course, scene::Query};
use std::ffi::{c_int, c_void};

#[link(name = "tcod")]
unsafe extern "C" {
    fn TCOD_map_new(width: c_int, height: c_int) -> *mut c_void;
    fn TCOD_map_set_properties(map: *mut c_void, x: c_int, y: c_int, transparent: bool, walkable: bool);
    fn TCOD_map_delete(map: *mut c_void);
    fn TCOD_path_new_using_map(map: *mut c_void, diagonal_cost: f32) -> *mut c_void;
    fn TCOD_path_compute(path: *mut c_void, start_x: c_int, start_y: c_int, goal_x: c_int, goal_y: c_int) -> bool;
    fn TCOD_path_size(path: *mut c_void) -> c_int;
    fn TCOD_path_delete(path: *mut c_void);
}

pub fn run(course: &Course<'_>) -> Showing {
    let map = course.model.map;
    // SAFETY: both objects are checked for NULL and deleted after their last use, and every point is on the map.
    unsafe {
        let cells = TCOD_map_new(map.width, map.height);
        assert!(!cells.is_null());
        for point in map.points() {
            TCOD_map_set_properties(cells, point.x, point.y, true, map.is_open(point));
        }
        let path = TCOD_path_new_using_map(cells, 0.0); // a cost of 0 forbids diagonals
        assert!(!path.is_null());
        let showing = Showing::time(course, |Query { start, goal }| {
            TCOD_path_compute(path, start.x, start.y, goal.x, goal.y).then(|| TCOD_path_size(path) as usize)
        });
        TCOD_path_delete(path);
        TCOD_map_delete(cells);
        showing
    }
}
