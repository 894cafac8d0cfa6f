//! The unsafe blocks of the engines, each of which starts from zeroed memory.

use crate::{abi::*, scene::*};
use std::{array, f64::consts::SQRT_2, ptr::null};

fn assert_found((status, cost): (gw_status, f64), expected: f64) {
    assert!(status == GW_OK && (cost - expected).abs() < 1e-4, "status {status}, cost {cost}, not {expected}");
}

pub fn tiles() {
    let costs: [u8; 256] = array::from_fn(|byte| if byte == 0 { 1 } else { 9 });
    let rules = gw_rules { moves: GW_MOVES_8, costs: costs.as_ptr(), ..RULES };
    // SAFETY: the table has 256 entries.
    let scene = unsafe { Scene::new(&pillars(12, 4, 3), 12, &rules, null()) };
    assert_found(scene.search(scene.goal), 8.0 + 3.0 * SQRT_2);
}

/// Floor so dear that a tile counts in 64 bits, with the backend's wide lanes.
pub fn wide_tiles() {
    let costs: [u16; 256] = array::from_fn(|byte| if byte == 0 { 50_000 } else { u16::MAX });
    let rules = gw_rules { moves: GW_MOVES_8, wide_costs: costs.as_ptr(), ..RULES };
    // SAFETY: the table has 256 entries.
    let scene = unsafe { Scene::new(&pillars(12, 4, 3), 12, &rules, null()) };
    let (status, cost) = scene.search(scene.goal);
    assert_found((status, cost / 50_000.0), 8.0 + 3.0 * SQRT_2);
}

/// Along two sides of the map, with one turn.
pub fn turning_tiles() {
    let Scene { grid, searcher, goal } = &Scene::small();
    let options = gw_options { size: size_of::<gw_options>() as u32, turn_cost: 0.5, ..gw_options::default() };
    // SAFETY: the objects are alive, and `reply` passes arrays of the size that it says.
    let found = reply(7, |path, room, result| unsafe {
        gw_search(*searcher, *grid, &options, START.x, START.y, goal.x, goal.y, path, room, result)
    });
    assert_found(found, 6.5);
}

/// A cluttered map goes to the detour search, a near goal to the general one, and an open map to jumps.
pub fn even_ground() {
    // SAFETY: both pointers may be NULL.
    let cluttered = unsafe { Scene::new(&pillars(16, 4, 4), 16, null(), null()) };
    assert_found(cluttered.search(cluttered.goal), 18.0);
    assert_found(cluttered.search(gw_point { x: 2, y: 2 }), 4.0);
    // SAFETY: the rules have no tables.
    let open = unsafe { Scene::new(&pillars(24, 4, 12), 24, &gw_rules { moves: GW_MOVES_8, ..RULES }, null()) };
    assert_found(open.search(open.goal), 20.0 + 3.0 * SQRT_2);
}
