// Generated from include/gridwave.h by `python3 bindings/generate`. Do not edit.
#![allow(non_camel_case_types, non_snake_case)]
#![allow(dead_code, reason = "it mirrors the whole header")]

use std::ffi::{c_char, c_void};

pub type gw_status = i32;

pub const GW_MOVES_4: u32 = 0;
pub const GW_MOVES_8: u32 = 1;
pub const GW_MOVES_8_CUT_CORNERS: u32 = 2;
pub const GW_MOVES_8_SQUEEZE: u32 = 3;
pub const GW_MOVES_HEX_AXIAL: u32 = 4;
pub const GW_MOVES_HEX_ODD_ROWS: u32 = 5;
pub const GW_MOVES_HEX_EVEN_ROWS: u32 = 6;
pub const GW_MOVES_HEX_ODD_COLUMNS: u32 = 7;
pub const GW_MOVES_HEX_EVEN_COLUMNS: u32 = 8;
pub const GW_DIAGONAL_SQRT2: u32 = 0;
pub const GW_DIAGONAL_ONE: u32 = 1;
pub const GW_WRAP_X: u32 = 1;
pub const GW_WRAP_Y: u32 = 2;
pub const GW_EAST: u32 = 0;
pub const GW_SOUTH_EAST: u32 = 1;
pub const GW_SOUTH: u32 = 2;
pub const GW_SOUTH_WEST: u32 = 3;
pub const GW_WEST: u32 = 4;
pub const GW_NORTH_WEST: u32 = 5;
pub const GW_NORTH: u32 = 6;
pub const GW_NORTH_EAST: u32 = 7;
pub const GW_FIRST_LINK: u32 = 8;
pub const GW_CLOSEST: u32 = 1;
pub const GW_LEAVE_BLOCKED_START: u32 = 2;
pub const GW_LIMIT_COST: u32 = 4;
pub const GW_ADJACENT: u32 = 8;
pub const GW_STRAIGHT: u32 = 16;
pub const GW_OVERLAY_STOP: u8 = 254;
pub const GW_OVERLAY_WALL: u8 = 255;
pub const GW_PRICE_ENTERED: u32 = 0;
pub const GW_PRICE_MEAN: u32 = 1;
pub const GW_SHAPE_CELLS: u32 = 0;
pub const GW_SHAPE_TURNS: u32 = 1;
pub const GW_SHAPE_SMOOTH: u32 = 2;
pub const GW_SHAPE_TAUT: u32 = 3;
pub const GW_NO_DIRECTION: u8 = 255;
pub const GW_EFFORT_FULL: u32 = 0;
pub const GW_EFFORT_QUICK: u32 = 1;
pub const GW_INDEX_MAP_ONLY: u32 = 0;
pub const GW_INDEX_LANDMARKS: u32 = 1;
pub const GW_INDEX_HIERARCHY: u32 = 2;
pub const GW_OK: gw_status = 0;
pub const GW_NO_PATH: gw_status = 1;
pub const GW_BUFFER_TOO_SMALL: gw_status = 2;
pub const GW_START_BLOCKED: gw_status = 3;
pub const GW_GOAL_BLOCKED: gw_status = 4;
pub const GW_PARTIAL: gw_status = 5;
pub const GW_TOO_FAR: gw_status = 6;
pub const GW_IN_PROGRESS: gw_status = 7;
pub const GW_UNSURE: gw_status = 8;
pub const GW_ERROR_NULL_POINTER: gw_status = -1;
pub const GW_ERROR_MISALIGNED: gw_status = -2;
pub const GW_ERROR_NEGATIVE_COUNT: gw_status = -3;
pub const GW_ERROR_MAP_SIZE: gw_status = -4;
pub const GW_ERROR_STRIDE: gw_status = -5;
pub const GW_ERROR_START_OUTSIDE: gw_status = -6;
pub const GW_ERROR_GOAL_OUTSIDE: gw_status = -7;
pub const GW_ERROR_WRITE_OUTSIDE: gw_status = -8;
pub const GW_ERROR_STRUCT_SIZE: gw_status = -9;
pub const GW_ERROR_UNKNOWN_FIELD: gw_status = -10;
pub const GW_ERROR_UNKNOWN_MOVES: gw_status = -11;
pub const GW_ERROR_UNKNOWN_DIAGONAL: gw_status = -12;
pub const GW_ERROR_UNKNOWN_FLAG: gw_status = -13;
pub const GW_ERROR_UNKNOWN_SHAPE: gw_status = -14;
pub const GW_ERROR_UNKNOWN_PROFILE: gw_status = -15;
pub const GW_ERROR_COST_LIMIT: gw_status = -16;
pub const GW_ERROR_OPTION_NOT_APPLICABLE: gw_status = -17;
pub const GW_ERROR_NO_GOALS: gw_status = -18;
pub const GW_ERROR_FIELD_TOO_SHORT: gw_status = -19;
pub const GW_ERROR_BUDGET: gw_status = -20;
pub const GW_ERROR_NO_SEARCH: gw_status = -21;
pub const GW_ERROR_GRID_CHANGED: gw_status = -22;
pub const GW_ERROR_ALLOCATOR: gw_status = -23;
pub const GW_ERROR_OUT_OF_MEMORY: gw_status = -24;
pub const GW_ERROR_CANCELLED: gw_status = -26;
pub const GW_ERROR_INDEX_FOREIGN: gw_status = -27;
pub const GW_ERROR_INDEX_NEWER: gw_status = -28;
pub const GW_ERROR_INDEX_TRUNCATED: gw_status = -29;
pub const GW_ERROR_INDEX_DAMAGED: gw_status = -30;
pub const GW_ERROR_INTERNAL: gw_status = -31;
pub const GW_ERROR_TWO_COST_TABLES: gw_status = -32;
pub const GW_ERROR_UNKNOWN_WRAP: gw_status = -33;
pub const GW_ERROR_HEX_UNIT: gw_status = -34;
pub const GW_ERROR_WRAP_AXIAL: gw_status = -35;
pub const GW_ERROR_WRAP_SIDE: gw_status = -36;
pub const GW_ERROR_WRAP_STAGGER: gw_status = -37;
pub const GW_ERROR_LINK_OUTSIDE: gw_status = -38;
pub const GW_ERROR_LINK_COST: gw_status = -39;
pub const GW_ERROR_TOO_MANY_LINKS: gw_status = -40;
pub const GW_ERROR_LINKS_FROM_POINT: gw_status = -41;
pub const GW_ERROR_OVERLAY_TOO_SHORT: gw_status = -42;
pub const GW_ERROR_OVERLAY_STRIDE: gw_status = -43;
pub const GW_ERROR_GOAL_RADIUS: gw_status = -44;
pub const GW_ERROR_RADIUS_AND_ADJACENT: gw_status = -45;
pub const GW_ERROR_INDEX_OVERLAY: gw_status = -46;
pub const GW_ERROR_UNKNOWN_EFFORT: gw_status = -47;
pub const GW_ERROR_UNKNOWN_PRICING: gw_status = -48;
pub const GW_ERROR_OWN_COST: gw_status = -49;
pub const GW_ERROR_HEIGHT: gw_status = -50;
pub const GW_ERROR_SLOPE_COST: gw_status = -51;
pub const GW_ERROR_SLOPE_LIMIT: gw_status = -52;
pub const GW_ERROR_SLOPE_TOO_DEAR: gw_status = -53;
pub const GW_ERROR_TURN_COST: gw_status = -54;
pub const GW_ERROR_FACING: gw_status = -55;
pub const GW_ERROR_TURN_COST_NOT_APPLICABLE: gw_status = -56;
pub const GW_ERROR_GOAL_COST: gw_status = -57;
pub const GW_ERROR_GOAL_COST_COUNT: gw_status = -58;
pub const GW_ERROR_NO_AIM: gw_status = -59;
pub const GW_ERROR_FIELD_SIZE: gw_status = -60;
pub const GW_ERROR_VIEW_RADIUS: gw_status = -63;
pub const GW_ERROR_VIEW_UNIT: gw_status = -64;
pub const GW_ERROR_CROWD_UNIT_SIZE: gw_status = -66;
pub const GW_ERROR_TOO_MANY_UNITS: gw_status = -67;
pub const GW_ERROR_SHARED_START: gw_status = -68;
pub const GW_ERROR_SHARED_GOAL: gw_status = -69;
pub const GW_ERROR_NO_PLAN: gw_status = -70;
pub const GW_ERROR_UNKNOWN_UNIT: gw_status = -71;

pub const fn GW_NO_EXIT(d: u32) -> u32 {
    1 << d
}

pub const fn GW_NO_ENTRY(d: u32) -> u32 {
    256 << d
}

pub const fn GW_THIN_WALL(d: u32) -> u32 {
    257 << d
}

pub const fn GW_FACING(d: u32) -> u32 {
    1 + d
}

#[repr(C)]
pub struct gw_crowd([u8; 0]);

#[repr(C)]
pub struct gw_field([u8; 0]);

#[repr(C)]
pub struct gw_grid([u8; 0]);

#[repr(C)]
pub struct gw_index([u8; 0]);

#[repr(C)]
pub struct gw_searcher([u8; 0]);

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct gw_rules {
    pub size: u32,
    pub moves: u32,
    pub diagonal: u32,
    pub agent_size: u32,
    pub costs: *const u8,
    pub wide_costs: *const u16,
    pub barriers: *const u16,
    pub wrap: u32,
    pub agent_height: u32,
    pub pricing: u32,
    pub climb_cost: f32,
    pub descent_cost: f32,
    pub max_climb: f32,
    pub max_drop: f32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct gw_point {
    pub x: i32,
    pub y: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct gw_result {
    pub length: i32,
    pub goal: i32,
    pub end: gw_point,
    pub cost: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct gw_allocator {
    pub allocate: Option<unsafe extern "C-unwind" fn(user: *mut c_void, size: usize, align: usize) -> *mut c_void>,
    pub release: Option<unsafe extern "C-unwind" fn(user: *mut c_void, block: *mut c_void, size: usize, align: usize)>,
    pub user: *mut c_void,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct gw_link {
    pub from: gw_point,
    pub to: gw_point,
    pub extra_cost: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct gw_options {
    pub size: u32,
    pub profile: u32,
    pub flags: u32,
    pub shape: u32,
    pub max_cost: f64,
    pub goal_radius: u32,
    pub overlay_stride: i32,
    pub overlay: *const u8,
    pub overlay_length: usize,
    pub goal_costs: *const f32,
    pub goal_cost_count: usize,
    pub turn_cost: f32,
    pub facing: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct gw_pair {
    pub start: gw_point,
    pub goal: gw_point,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct gw_answer {
    pub status: gw_status,
    pub offset: i32,
    pub result: gw_result,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct gw_reach {
    pub point: gw_point,
    pub cost: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct gw_index_options {
    pub size: u32,
    pub profile: u32,
    pub allocator: *const gw_allocator,
    pub progress: Option<unsafe extern "C" fn(user: *mut c_void, fraction: f64) -> i32>,
    pub user: *mut c_void,
    pub effort: u32,
    pub reserved: u32,
}

unsafe extern "C" {
    pub fn gw_version() -> u32;
    pub fn gw_status_message(status: gw_status) -> *const c_char;
    pub fn gw_find_path(
        cells: *const u8,
        width: i32,
        height: i32,
        stride: i32,
        rules: *const gw_rules,
        start_x: i32,
        start_y: i32,
        goal_x: i32,
        goal_y: i32,
        path: *mut gw_point,
        capacity: i32,
        result: *mut gw_result,
    ) -> gw_status;
    pub fn gw_grid_create(
        cells: *const u8,
        width: i32,
        height: i32,
        stride: i32,
        rules: *const gw_rules,
        allocator: *const gw_allocator,
        grid: *mut *mut gw_grid,
    ) -> gw_status;
    pub fn gw_grid_add_profile(grid: *mut gw_grid, rules: *const gw_rules, profile: *mut u32) -> gw_status;
    pub fn gw_grid_set_rules(grid: *mut gw_grid, profile: u32, rules: *const gw_rules) -> gw_status;
    pub fn gw_grid_set_links(grid: *mut gw_grid, profile: u32, links: *const gw_link, count: i32) -> gw_status;
    pub fn gw_grid_write(
        grid: *mut gw_grid,
        x: i32,
        y: i32,
        cells: *const u8,
        width: i32,
        height: i32,
        stride: i32,
    ) -> gw_status;
    pub fn gw_grid_write_costs(
        grid: *mut gw_grid,
        profile: u32,
        x: i32,
        y: i32,
        costs: *const f32,
        width: i32,
        height: i32,
        stride: i32,
    ) -> gw_status;
    pub fn gw_grid_write_heights(
        grid: *mut gw_grid,
        x: i32,
        y: i32,
        heights: *const f32,
        width: i32,
        height: i32,
        stride: i32,
    ) -> gw_status;
    pub fn gw_grid_connected(
        grid: *const gw_grid,
        profile: u32,
        start_x: i32,
        start_y: i32,
        goal_x: i32,
        goal_y: i32,
    ) -> gw_status;
    pub fn gw_grid_line_of_sight(
        grid: *const gw_grid,
        profile: u32,
        start_x: i32,
        start_y: i32,
        goal_x: i32,
        goal_y: i32,
    ) -> gw_status;
    pub fn gw_grid_region(grid: *const gw_grid, profile: u32, x: i32, y: i32, region: *mut u32) -> gw_status;
    pub fn gw_grid_step(
        grid: *const gw_grid,
        profile: u32,
        x: i32,
        y: i32,
        direction: u32,
        next: *mut gw_point,
    ) -> gw_status;
    pub fn gw_grid_size(grid: *const gw_grid, width: *mut i32, height: *mut i32) -> gw_status;
    pub fn gw_grid_profile_count(grid: *const gw_grid) -> u32;
    pub fn gw_grid_rules(
        grid: *const gw_grid,
        profile: u32,
        rules: *mut gw_rules,
        wide_costs: *mut u16,
        barriers: *mut u16,
    ) -> gw_status;
    pub fn gw_grid_prepare(grid: *mut gw_grid, profile: u32, budget: i32) -> gw_status;
    pub fn gw_grid_bytes(grid: *const gw_grid) -> u64;
    pub fn gw_grid_destroy(grid: *mut gw_grid);
    pub fn gw_searcher_create(allocator: *const gw_allocator, searcher: *mut *mut gw_searcher) -> gw_status;
    pub fn gw_searcher_reserve(searcher: *mut gw_searcher, grid: *const gw_grid) -> gw_status;
    pub fn gw_searcher_path(
        searcher: *const gw_searcher,
        path: *mut gw_point,
        capacity: i32,
        result: *mut gw_result,
    ) -> gw_status;
    pub fn gw_searcher_links(searcher: *const gw_searcher, links: *mut i32, capacity: i32) -> gw_status;
    pub fn gw_searcher_bytes(searcher: *const gw_searcher) -> u64;
    pub fn gw_searcher_destroy(searcher: *mut gw_searcher);
    pub fn gw_search(
        searcher: *mut gw_searcher,
        grid: *const gw_grid,
        options: *const gw_options,
        start_x: i32,
        start_y: i32,
        goal_x: i32,
        goal_y: i32,
        path: *mut gw_point,
        capacity: i32,
        result: *mut gw_result,
    ) -> gw_status;
    pub fn gw_search_nearest(
        searcher: *mut gw_searcher,
        grid: *const gw_grid,
        options: *const gw_options,
        start_x: i32,
        start_y: i32,
        goals: *const gw_point,
        goal_count: i32,
        path: *mut gw_point,
        capacity: i32,
        result: *mut gw_result,
    ) -> gw_status;
    pub fn gw_search_batch(
        searcher: *mut gw_searcher,
        grid: *const gw_grid,
        options: *const gw_options,
        pairs: *const gw_pair,
        pair_count: i32,
        points: *mut gw_point,
        capacity: i32,
        answers: *mut gw_answer,
    ) -> gw_status;
    pub fn gw_flow_field(
        searcher: *mut gw_searcher,
        grid: *const gw_grid,
        options: *const gw_options,
        goals: *const gw_point,
        goal_count: i32,
        costs: *mut f32,
        directions: *mut u8,
        capacity: i32,
    ) -> gw_status;
    pub fn gw_movement_range(
        searcher: *mut gw_searcher,
        grid: *const gw_grid,
        options: *const gw_options,
        start_x: i32,
        start_y: i32,
        range: *mut gw_reach,
        capacity: i32,
        count: *mut i32,
    ) -> gw_status;
    pub fn gw_search_begin(
        searcher: *mut gw_searcher,
        grid: *const gw_grid,
        options: *const gw_options,
        start_x: i32,
        start_y: i32,
        goal_x: i32,
        goal_y: i32,
    ) -> gw_status;
    pub fn gw_search_begin_nearest(
        searcher: *mut gw_searcher,
        grid: *const gw_grid,
        options: *const gw_options,
        start_x: i32,
        start_y: i32,
        goals: *const gw_point,
        goal_count: i32,
    ) -> gw_status;
    pub fn gw_search_advance(searcher: *mut gw_searcher, grid: *const gw_grid, budget: i32) -> gw_status;
    pub fn gw_field_of_view(
        searcher: *mut gw_searcher,
        grid: *const gw_grid,
        options: *const gw_options,
        x: i32,
        y: i32,
        radius: f64,
        cells: *mut gw_point,
        capacity: i32,
        count: *mut i32,
    ) -> gw_status;
    pub fn gw_grid_sees(
        grid: *const gw_grid,
        options: *const gw_options,
        x: i32,
        y: i32,
        target_x: i32,
        target_y: i32,
        blocker: *mut gw_point,
    ) -> gw_status;
    pub fn gw_field_create(allocator: *const gw_allocator, field: *mut *mut gw_field) -> gw_status;
    pub fn gw_field_aim(
        field: *mut gw_field,
        grid: *const gw_grid,
        options: *const gw_options,
        goals: *const gw_point,
        goal_count: i32,
    ) -> gw_status;
    pub fn gw_field_update(field: *mut gw_field, grid: *const gw_grid, budget: i32) -> gw_status;
    pub fn gw_field_ask(
        field: *mut gw_field,
        grid: *const gw_grid,
        points: *const gw_point,
        count: i32,
        costs: *mut f32,
        directions: *mut u8,
        waypoints: *mut gw_point,
    ) -> gw_status;
    pub fn gw_field_path(
        field: *mut gw_field,
        grid: *const gw_grid,
        x: i32,
        y: i32,
        path: *mut gw_point,
        capacity: i32,
        result: *mut gw_result,
    ) -> gw_status;
    pub fn gw_field_read(
        field: *mut gw_field,
        grid: *const gw_grid,
        costs: *mut f32,
        directions: *mut u8,
        goals: *mut i32,
        capacity: i32,
    ) -> gw_status;
    pub fn gw_field_bytes(field: *const gw_field) -> u64;
    pub fn gw_field_destroy(field: *mut gw_field);
    pub fn gw_crowd_create(allocator: *const gw_allocator, crowd: *mut *mut gw_crowd) -> gw_status;
    pub fn gw_crowd_step(
        crowd: *mut gw_crowd,
        grid: *const gw_grid,
        options: *const gw_options,
        units: *const gw_pair,
        count: i32,
        next: *mut gw_point,
    ) -> gw_status;
    pub fn gw_crowd_begin(
        crowd: *mut gw_crowd,
        grid: *const gw_grid,
        options: *const gw_options,
        units: *const gw_pair,
        count: i32,
    ) -> gw_status;
    pub fn gw_crowd_advance(crowd: *mut gw_crowd, grid: *const gw_grid, budget: i32) -> gw_status;
    pub fn gw_crowd_path(
        crowd: *const gw_crowd,
        unit: i32,
        path: *mut gw_point,
        capacity: i32,
        result: *mut gw_result,
    ) -> gw_status;
    pub fn gw_crowd_unit_at_fault(crowd: *const gw_crowd) -> i32;
    pub fn gw_crowd_bytes(crowd: *const gw_crowd) -> u64;
    pub fn gw_crowd_destroy(crowd: *mut gw_crowd);
    pub fn gw_index_build(
        grid: *const gw_grid,
        options: *const gw_index_options,
        index: *mut *mut gw_index,
    ) -> gw_status;
    pub fn gw_index_search(
        searcher: *mut gw_searcher,
        index: *const gw_index,
        options: *const gw_options,
        start_x: i32,
        start_y: i32,
        goal_x: i32,
        goal_y: i32,
        path: *mut gw_point,
        capacity: i32,
        result: *mut gw_result,
    ) -> gw_status;
    pub fn gw_index_search_batch(
        searcher: *mut gw_searcher,
        index: *const gw_index,
        options: *const gw_options,
        pairs: *const gw_pair,
        pair_count: i32,
        points: *mut gw_point,
        capacity: i32,
        answers: *mut gw_answer,
    ) -> gw_status;
    pub fn gw_index_save(index: *const gw_index, bytes: *mut u8, capacity: u64, length: *mut u64) -> gw_status;
    pub fn gw_index_load(
        bytes: *const u8,
        length: u64,
        allocator: *const gw_allocator,
        index: *mut *mut gw_index,
    ) -> gw_status;
    pub fn gw_index_size(index: *const gw_index, width: *mut i32, height: *mut i32) -> gw_status;
    pub fn gw_index_contents(index: *const gw_index) -> u32;
    pub fn gw_index_bytes(index: *const gw_index) -> u64;
    pub fn gw_index_destroy(index: *mut gw_index);
}
