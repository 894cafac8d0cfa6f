//! The structs and constants that cross the boundary.

use super::status::gw_status;
use crate::{Grid, Index, Point, Reach, Searcher};
use std::ffi::c_void;

/// gw_rules.moves: straight steps only.
pub const GW_MOVES_4: u32 = 0;
/// gw_rules.moves: diagonal steps too, where both cells beside the step are open.
pub const GW_MOVES_8: u32 = 1;
/// gw_rules.moves: diagonal steps too, where at least one cell beside the step is open.
pub const GW_MOVES_8_CUT_CORNERS: u32 = 2;
/// gw_rules.moves: diagonal steps too, even between two walls.
pub const GW_MOVES_8_SQUEEZE: u32 = 3;

/// gw_rules.diagonal: a diagonal step is the square root of 2 long.
pub const GW_DIAGONAL_SQRT2: u32 = 0;
/// gw_rules.diagonal: a diagonal step is as long as a straight one.
pub const GW_DIAGONAL_ONE: u32 = 1;

/// gw_options.flags: if no goal can be reached, end at the reachable cell nearest to one in a straight line,
/// the cheapest among equally near ones, with GW_PARTIAL. Under GW_LIMIT_COST that cell is within the limit.
pub const GW_CLOSEST: u32 = 1;
/// gw_options.flags: allow one step off a blocked start. It stays blocked as a goal, a corner and a closest cell.
pub const GW_LEAVE_BLOCKED_START: u32 = 2;
/// gw_options.flags: look no further than max_cost. A returned cost, passed back as the limit, succeeds.
pub const GW_LIMIT_COST: u32 = 4;

/// gw_options.shape: every cell.
pub const GW_SHAPE_CELLS: u32 = 0;
/// gw_options.shape: the ends, and the points where the direction changes.
pub const GW_SHAPE_TURNS: u32 = 1;
/// gw_options.shape: points of the path, none of which can be dropped, joined at any angle. Between two of them
/// the path runs straight, or there is a line of sight over no terrain dearer than the cheapest that the path
/// entered. The cost stays that of the path on the grid.
pub const GW_SHAPE_SMOOTH: u32 = 2;

/// A flow field's direction at a goal, and at a cell that reaches none.
pub const GW_NO_DIRECTION: u8 = 255;

/// A copy of a map, kept ready for searching by one or more kinds of unit.
pub struct gw_grid(pub(super) Grid);

/// The memory that searches work in. It serves one thread at a time, with any grid or index.
pub struct gw_searcher(pub(super) Searcher);

/// A self-contained snapshot of one profile of a grid, prepared for the fastest queries.
pub struct gw_index(pub(super) Index);

/// A cell. For a unit larger than one cell, the top-left cell of its square.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gw_point {
    pub x: i32,
    pub y: i32,
}

/// What a search found.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gw_result {
    /// The points in the whole path, both ends included, even when they did not all fit.
    pub length: i32,
    /// Which goal the path reaches (0 when there is one), or -1.
    pub goal: i32,
    /// Where the whole path ends.
    pub end: gw_point,
    /// The sum, over its steps, of the entered cell's cost times the step's length.
    pub cost: f64,
}

/// How one kind of unit moves.
#[repr(C)]
pub struct gw_rules {
    /// sizeof(gw_rules)
    pub size: u32,
    /// A GW_MOVES_ value.
    pub moves: u32,
    /// A GW_DIAGONAL_ value.
    pub diagonal: u32,
    /// The side of the square that the unit covers; 0 means 1. A point is open when the whole square is open
    /// and inside the map, and costs as much as the dearest cell under it.
    pub agent_size: u32,
    /// 256 entries: the cost of entering a cell that holds that byte, 0 for a wall.
    /// NULL: byte 0 costs 1 and every other byte is a wall.
    pub costs: *const u8,
}

/// The settings of one query.
#[repr(C)]
pub struct gw_options {
    /// sizeof(gw_options)
    pub size: u32,
    /// 0 for the rules given to gw_grid_create, or a number from gw_grid_add_profile.
    pub profile: u32,
    /// Any of GW_CLOSEST, GW_LEAVE_BLOCKED_START and GW_LIMIT_COST.
    pub flags: u32,
    /// A GW_SHAPE_ value.
    pub shape: u32,
    /// Read under GW_LIMIT_COST only, so 0 means a unit with no moves left.
    pub max_cost: f64,
}

/// Where an object gets its memory; a NULL pointer to one means the C allocator. The object copies this struct,
/// and calls it only from functions that make the object or take it as non-const. Neither function may throw.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gw_allocator {
    /// Returns `size` bytes, never 0, aligned to `align`, at most 8; or NULL to fail.
    pub allocate: Option<unsafe extern "C-unwind" fn(user: *mut c_void, size: usize, align: usize) -> *mut c_void>,
    /// Takes back a block, with the size and alignment that it was asked for with.
    pub release: Option<unsafe extern "C-unwind" fn(user: *mut c_void, block: *mut c_void, size: usize, align: usize)>,
    /// Passed to both.
    pub user: *mut c_void,
}

/// A cell in a movement range.
#[repr(C)]
pub struct gw_reach {
    pub point: gw_point,
    /// The cost of a cheapest path to it.
    pub cost: f64,
}

/// One question in a batch.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gw_pair {
    pub start: gw_point,
    pub goal: gw_point,
}

/// One answer in a batch.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gw_answer {
    /// What a single search for this pair, with the room that was left, would have returned.
    pub status: gw_status,
    /// Where its points start in the batch's array.
    pub offset: i32,
    pub result: gw_result,
}

/// The settings for building an index.
#[repr(C)]
pub struct gw_index_options {
    /// sizeof(gw_index_options)
    pub size: u32,
    /// The profile of the grid to take the snapshot of.
    pub profile: u32,
    /// For the index and for the work of building it. NULL: the C allocator.
    pub allocator: *const gw_allocator,
    /// Called now and then on the building thread, with a fraction that rises from 0 to 1.
    /// It returns 0 to go on and anything else to cancel, and must not throw or edit the grid. May be NULL.
    pub progress: Option<unsafe extern "C-unwind" fn(user: *mut c_void, fraction: f64) -> i32>,
    /// Passed to `progress`.
    pub user: *mut c_void,
}

// Each size is the sum of the fields', so no target has padding that a later field could land in.
const _: () = {
    let pointer = size_of::<*const u8>();
    assert!(size_of::<gw_point>() == 8 && size_of::<gw_result>() == 24 && size_of::<gw_reach>() == 16);
    assert!(size_of::<gw_pair>() == 16 && size_of::<gw_answer>() == 32 && size_of::<gw_options>() == 24);
    assert!(size_of::<gw_rules>() == 16 + pointer && size_of::<gw_allocator>() == 3 * pointer);
    assert!(size_of::<gw_index_options>() == 8 + 3 * pointer);
    // Arrays of these are handed to the safe API as they are.
    assert!(size_of::<Point>() == size_of::<gw_point>() && size_of::<Reach>() == size_of::<gw_reach>());
    assert!(GW_NO_DIRECTION == crate::NO_DIRECTION);
};
