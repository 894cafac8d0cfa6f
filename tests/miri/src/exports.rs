//! The unsafe blocks of the C boundary: each function, with outputs that are not initialised.

use crate::{abi::*, memory::Output, scene::*};
use std::{
    ffi::c_void,
    ptr::{null, null_mut},
};

pub fn one_call() {
    let cells = pillars(5, 3, 2);
    let found = reply(7, |path, room, result| {
        // SAFETY: the cells hold every row, and `reply` passes arrays of the size that it says.
        unsafe { gw_find_path(cells.as_ptr(), 5, 3, 0, null(), 0, 0, 4, 2, path, room, result) }
    });
    assert_eq!(found, (GW_OK, 6.0));
}

pub fn grids() {
    let scene = Scene::small();
    let Scene { grid, searcher, goal } = scene;
    let (mut number, mut point, mut sides) = (Output::new(1), Output::new(1), [Output::new(1), Output::new(1)]);
    let (mut costs, mut barriers, mut links) = (Output::new(256), Output::new(256), Output::new(2));
    let mut rules = RULES;
    // SAFETY: the objects are alive, each array has the size that the call needs, and only what it wrote is read.
    unsafe {
        assert_eq!(gw_grid_size(grid, sides[0].start(), sides[1].start()), GW_OK);
        assert_eq!((sides[0].get(0), sides[1].get(0)), (5, 3));
        assert_eq!(gw_grid_rules(grid, 0, &mut rules, costs.start(), barriers.start()), GW_OK);
        assert_eq!((gw_grid_add_profile(grid, &rules, number.start()), number.get(0)), (GW_OK, 1));
        assert_eq!((costs.get(0), barriers.get(255), gw_grid_profile_count(grid)), (1, 0, 2));
        assert_eq!(gw_grid_set_rules(grid, 1, &gw_rules { agent_size: 2, ..RULES }), GW_OK);
        assert_eq!(gw_grid_line_of_sight(grid, 0, 0, 0, 4, 0), GW_OK);
        assert_eq!(gw_grid_write(grid, 2, 0, [1; 3].as_ptr(), 1, 3, 0), GW_OK);
        assert_eq!(gw_grid_connected(grid, 0, 0, 0, 4, 0), GW_NO_PATH);
        assert_eq!((gw_grid_region(grid, 0, 4, 2, number.start()), number.get(0)), (GW_OK, 3));
        assert_eq!(gw_grid_set_links(grid, 0, &gw_link { from: START, to: goal, extra_cost: 2 }, 1), GW_OK);
        assert_eq!((gw_grid_step(grid, 0, 0, 0, 8, point.start()), point.get(0)), (GW_OK, goal));
        assert_eq!(scene.search(goal), (GW_OK, 3.0));
        assert_eq!((gw_searcher_links(searcher, links.start(), 2), links.get(0), links.get(1)), (GW_OK, -1, 0));
        assert_eq!(gw_grid_prepare(grid, 0, i32::MAX), GW_OK);
        assert!(gw_grid_bytes(grid) > 0 && gw_searcher_bytes(searcher) > 0);
    }
}

/// Runs a batch with room for the first of its two paths, and part of the second.
fn check_batch(
    goal: gw_point,
    call: impl FnOnce(*const gw_pair, i32, *mut gw_point, i32, *mut gw_answer) -> gw_status,
) {
    let (mut points, mut answers) = (Output::new(9), Output::new(2));
    let status = call([gw_pair { start: START, goal }; 2].as_ptr(), 2, points.start(), 9, answers.start());
    assert_eq!(status, GW_BUFFER_TOO_SMALL);
    // SAFETY: a batch writes every answer, and these paths fill the array.
    unsafe { assert_eq!((answers.get(0).result.cost, answers.get(1).offset, points.get(7)), (6.0, 7, START)) };
}

pub fn queries() {
    let scene = Scene::small();
    let Scene { grid, searcher, goal } = scene;
    let overlay = [1; 15];
    let size = size_of::<gw_options>() as u32;
    let dearer = gw_options { size, overlay: overlay.as_ptr(), overlay_length: 15, ..gw_options::default() };
    let (mut range, mut count, mut refused) = (Output::new(3), Output::new(1), Output::new(1));
    assert_eq!(scene.field(), 6.0);
    // SAFETY: the objects are alive, each array has the size that is passed with it, and only what was written is read.
    unsafe {
        let nearest =
            |path, room, result| gw_search_nearest(searcher, grid, &dearer, 0, 0, &goal, 1, path, room, result);
        assert_eq!(reply(3, nearest), (GW_BUFFER_TOO_SMALL, 12.0));
        check_batch(goal, |pairs, count, points, room, answers| {
            gw_search_batch(searcher, grid, null(), pairs, count, points, room, answers)
        });
        let status = gw_search_batch(searcher, grid, null(), null(), 1, null_mut(), 0, refused.start());
        assert_eq!([status, refused.get(0).status], [GW_ERROR_NULL_POINTER; 2]);
        let status = gw_movement_range(searcher, grid, null(), 0, 0, range.start(), 3, count.start());
        assert_eq!((status, count.get(0), range.get(2).cost), (GW_BUFFER_TOO_SMALL, 13, 1.0));
        let (mut seen, mut blocker) = (Output::new(2), Output::new(1));
        let status = gw_field_of_view(searcher, grid, &dearer, 0, 0, 1.0, seen.start(), 2, count.start());
        assert_eq!((status, count.get(0), seen.get(1).x), (GW_BUFFER_TOO_SMALL, 3, 1));
        assert_eq!((gw_grid_sees(grid, null(), 0, 0, 1, 0, blocker.start()), blocker.get(0).x), (GW_OK, -1));
        assert_eq!(gw_search_begin_nearest(searcher, grid, null(), 0, 0, &goal, 1), GW_IN_PROGRESS);
        assert_eq!(gw_search_begin(searcher, grid, null(), 0, 0, goal.x, goal.y), GW_IN_PROGRESS);
        assert_eq!(gw_search_advance(searcher, grid, i32::MAX), GW_OK);
        assert_eq!(reply(7, |path, room, result| gw_searcher_path(searcher, path, room, result)), (GW_OK, 6.0));
    }
}

pub fn indexes() {
    unsafe extern "C" fn note(user: *mut c_void, fraction: f64) -> i32 {
        // SAFETY: `user` is the variable below, which outlives the build.
        unsafe { user.cast::<f64>().write(fraction) };
        0
    }
    let scene = Scene::small();
    let Scene { grid, searcher, goal } = scene;
    let mut done = 0.0;
    let options = gw_index_options {
        size: size_of::<gw_index_options>() as u32,
        profile: 0,
        allocator: null(),
        progress: Some(note),
        user: (&raw mut done).cast(),
        effort: 0,
        reserved: 0,
    };
    let (mut built, mut loaded, mut length, mut sides) = (Output::new(1), Output::new(1), Output::new(1), [0, 0]);
    // SAFETY: the objects are alive, each array has the size that is passed with it, and only what was written is read.
    unsafe {
        assert_eq!((gw_index_build(grid, &options, built.start()), done), (GW_OK, 1.0));
        assert_eq!(gw_index_save(built.get(0), null_mut(), 0, length.start()), GW_BUFFER_TOO_SMALL);
        let mut bytes = Output::new(length.get(0) as i32);
        assert_eq!(gw_index_save(built.get(0), bytes.start(), length.get(0), length.start()), GW_OK);
        gw_index_destroy(built.get(0));
        assert_eq!(gw_index_load(bytes.start(), length.get(0), null(), loaded.start()), GW_OK);
        drop(bytes);

        let index = loaded.get(0);
        assert_eq!((gw_index_size(index, &mut sides[0], &mut sides[1]), sides), (GW_OK, [5, 3]));
        let search = |path, room, result| gw_index_search(searcher, index, null(), 0, 0, 4, 2, path, room, result);
        assert_eq!(reply(7, search), (GW_OK, 6.0));
        check_batch(goal, |pairs, count, points, room, answers| {
            gw_index_search_batch(searcher, index, null(), pairs, count, points, room, answers)
        });
        assert!(gw_index_bytes(index) > 0 && gw_index_contents(index) == GW_INDEX_HIERARCHY);
        gw_index_destroy(index);
    }
}

pub fn fields() {
    let scene = Scene::small();
    let Scene { grid, goal, .. } = scene;
    let (size, goal_costs) = (size_of::<gw_options>() as u32, [2.0]);
    let options = gw_options { size, goal_costs: goal_costs.as_ptr(), goal_cost_count: 1, ..gw_options::default() };
    let (mut made, mut waypoint) = (Output::new(1), Output::new(1));
    // SAFETY: the objects are alive, each array has the size that is passed with it, and only what was written is read.
    unsafe {
        assert_eq!(gw_field_create(null(), made.start()), GW_OK);
        let field = made.get(0);
        assert_eq!(gw_field_aim(field, grid, &options, &goal, 1), GW_OK);
        assert_eq!(gw_field_update(field, grid, i32::MAX), GW_OK);
        assert_eq!(gw_grid_write(grid, 0, 1, &1, 1, 1, 0), GW_OK);

        let (mut cost, mut direction) = (Output::new(1), Output::new(1));
        assert_eq!(gw_field_ask(field, grid, &START, 1, cost.start(), direction.start(), waypoint.start()), GW_OK);
        assert_eq!((cost.get(0), u32::from(direction.get(0)), waypoint.get(0).y), (8.0, GW_EAST, 0));
        assert_eq!(reply(7, |path, room, result| gw_field_path(field, grid, 0, 0, path, room, result)), (GW_OK, 8.0));

        let (mut costs, mut directions, mut goals) = (Output::new(15), Output::new(15), Output::new(15));
        assert_eq!(gw_field_read(field, grid, costs.start(), directions.start(), goals.start(), 15), GW_OK);
        assert!((0..15).all(|at| costs.get(at).is_finite() == (goals.get(at) == 0)));
        assert_eq!((0..15).filter(|&at| directions.get(at) == GW_NO_DIRECTION).count(), 4);
        assert!(gw_field_bytes(field) > 0);
        gw_field_destroy(field);
    }
}

pub fn crowds() {
    let scene = Scene::small();
    let Scene { grid, goal, .. } = scene;
    let units = [gw_pair { start: START, goal }, gw_pair { start: goal, goal: START }];
    let (mut made, mut next, mut refused) = (Output::new(1), Output::new(2), Output::new(2));
    // SAFETY: the objects are alive, each array has the size that is passed with it, and only what was written is read.
    unsafe {
        assert_eq!(gw_crowd_create(null(), made.start()), GW_OK);
        let crowd = made.get(0);
        assert_eq!(gw_crowd_step(crowd, grid, null(), units.as_ptr(), 2, next.start()), GW_OK);
        assert_eq!([0, 1].map(|unit| next.get(unit).x + next.get(unit).y), [1, 5]);
        let status = gw_crowd_step(crowd, grid, null(), [units[0]; 2].as_ptr(), 2, refused.start());
        assert_eq!((status, refused.get(1), gw_crowd_unit_at_fault(crowd)), (GW_ERROR_SHARED_START, START, 1));

        assert_eq!(gw_crowd_begin(crowd, grid, null(), units.as_ptr(), 1), GW_IN_PROGRESS);
        assert_eq!(gw_crowd_advance(crowd, grid, 100), GW_OK);
        assert_eq!(reply(7, |path, room, result| gw_crowd_path(crowd, 0, path, room, result)), (GW_OK, 6.0));
        assert!(gw_crowd_bytes(crowd) > 0);
        gw_crowd_destroy(crowd);
    }
}

/// Rules as a program built against 1.0 passes them, and as one built against a later release might: each in a block
/// of just that size, at an odd address.
pub fn struct_sizes() {
    let scene = Scene::small();
    for size in [16 + size_of::<usize>(), size_of::<gw_rules>() + 8] {
        let mut bytes = vec![0_u8; 1 + size];
        bytes[1..5].copy_from_slice(&(size as u32).to_ne_bytes());
        let rules = bytes[1..].as_mut_ptr().cast();
        let (mut costs, mut barriers) = (Output::new(256), Output::new(256));
        // SAFETY: the grid is alive, the rules have the size that they say, and each table has 256 entries.
        unsafe {
            assert_eq!(gw_grid_set_rules(scene.grid, 0, rules), GW_OK);
            let expected = if size < size_of::<gw_rules>() { GW_ERROR_STRUCT_SIZE } else { GW_OK };
            assert_eq!(gw_grid_rules(scene.grid, 0, rules, costs.start(), barriers.start()), expected);
        }
    }
}

/// The two functions that only WebAssembly has.
#[cfg(target_family = "wasm")]
pub fn host_buffers() {
    unsafe extern "C" {
        fn gw_buffer_create(size: usize) -> *mut u8;
        fn gw_buffer_destroy(buffer: *mut u8);
    }
    // SAFETY: the buffer has 8 bytes, is aligned for any type of the header, and is freed once.
    unsafe {
        let buffer = gw_buffer_create(8);
        assert_eq!(buffer.cast::<u64>().replace(u64::MAX), 0);
        gw_buffer_destroy(buffer);
    }
}
