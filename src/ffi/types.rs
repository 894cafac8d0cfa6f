//! The structs and constants that cross the boundary.

pub(super) use super::c::{c_void, size_t};
use super::status::gw_status;
use crate::{Direction, Field, Grid, Index, Link, Moves, Point, Reach, Searcher};

/// gw_rules.moves: straight steps only.
pub const GW_MOVES_4: u32 = 0;
/// gw_rules.moves: diagonal steps too, where both cells beside the step are open.
pub const GW_MOVES_8: u32 = 1;
/// gw_rules.moves: diagonal steps too, where at least one cell beside the step is open.
pub const GW_MOVES_8_CUT_CORNERS: u32 = 2;
/// gw_rules.moves: diagonal steps too, even between two walls.
pub const GW_MOVES_8_SQUEEZE: u32 = 3;
/// gw_rules.moves: hexagons in axial coordinates, with neighbours (1,0) (0,1) (-1,1) (-1,0) (0,-1) (1,-1), which are
/// directions 0 2 3 4 6 7. On every hex map a step is 1 long and has no corner rule, and a unit covers one cell.
pub const GW_MOVES_HEX_AXIAL: u32 = 4;
/// gw_rules.moves: hexagons with pointy tops, the odd rows half a cell to the right: directions 0 1 3 4 5 7.
pub const GW_MOVES_HEX_ODD_ROWS: u32 = 5;
/// gw_rules.moves: the same, with the even rows moved instead.
pub const GW_MOVES_HEX_EVEN_ROWS: u32 = 6;
/// gw_rules.moves: hexagons with flat tops, the odd columns half a cell down: directions 1 2 3 5 6 7.
pub const GW_MOVES_HEX_ODD_COLUMNS: u32 = 7;
/// gw_rules.moves: the same, with the even columns moved instead.
pub const GW_MOVES_HEX_EVEN_COLUMNS: u32 = 8;

/// gw_rules.diagonal: a diagonal step is the square root of 2 long.
pub const GW_DIAGONAL_SQRT2: u32 = 0;
/// gw_rules.diagonal: a diagonal step is as long as a straight one.
pub const GW_DIAGONAL_ONE: u32 = 1;

/// gw_rules.wrap: the left edge joins the right, at a seam. Steps, corners, a unit's cells, nearness and goal_radius
/// all go round it, and points stay inside the map. A side that wraps is at least 3 cells and at least the unit's,
/// with an even number of staggered rows or columns. An axial hex map cannot wrap.
pub const GW_WRAP_X: u32 = 1;
/// gw_rules.wrap: the top edge joins the bottom, likewise.
pub const GW_WRAP_Y: u32 = 2;

/// Directions are as seen on screen, with y down. On a staggered hex map each means the same in every row and column.
/// On an axial one they are those of the stored rectangle.
pub const GW_EAST: u32 = 0;
pub const GW_SOUTH_EAST: u32 = 1;
pub const GW_SOUTH: u32 = 2;
pub const GW_SOUTH_WEST: u32 = 3;
pub const GW_WEST: u32 = 4;
pub const GW_NORTH_WEST: u32 = 5;
pub const GW_NORTH: u32 = 6;
pub const GW_NORTH_EAST: u32 = 7;
/// A direction of GW_FIRST_LINK + k means the k-th of the links that leave the point, in the order given.
pub const GW_FIRST_LINK: u32 = 8;

/// gw_options.flags: if no goal can be reached, end at the reachable cell nearest to one in a straight line,
/// the cheapest among equally near ones, with GW_PARTIAL. Under GW_LIMIT_COST that cell is within the limit.
pub const GW_CLOSEST: u32 = 1;
/// gw_options.flags: allow one step off a blocked start. It stays blocked as a goal, a corner and a closest cell.
pub const GW_LEAVE_BLOCKED_START: u32 = 2;
/// gw_options.flags: look no further than max_cost. A returned cost, passed back as the limit, succeeds.
pub const GW_LIMIT_COST: u32 = 4;
/// gw_options.flags: end beside a goal, which may be blocked. The unit does not cover the goal, and from a cell under
/// it a unit of one cell could step onto the goal if that were open, the overlay aside. It cannot go with a radius.
pub const GW_ADJACENT: u32 = 8;
/// gw_options.flags: among the cheapest paths, pick one that looks direct. On even ground it stays within one cell
/// of its own GW_SHAPE_TAUT line. In a flow field on open ground, a unit stays within four cells of its straight
/// line to the goal, from up to 256 cells away. A range refuses it.
pub const GW_STRAIGHT: u32 = 16;

/// A byte of gw_options.overlay: the cell can be entered but not left, as a zone of control.
pub const GW_OVERLAY_STOP: u8 = 254;
/// A byte of gw_options.overlay: the cell is a wall in every way.
pub const GW_OVERLAY_WALL: u8 = 255;

/// gw_rules.pricing: a step costs its length times the cost of the point that it enters.
pub const GW_PRICE_ENTERED: u32 = 0;
/// gw_rules.pricing: a step costs its length times the mean of its two points' costs, overlay included, so that a path
/// costs the same both ways, as in GIS tools. A link, and a step off a blocked start, pay for the point entered.
pub const GW_PRICE_MEAN: u32 = 1;

/// gw_options.shape: every cell.
pub const GW_SHAPE_CELLS: u32 = 0;
/// gw_options.shape: the ends, and the points where the direction changes.
pub const GW_SHAPE_TURNS: u32 = 1;
/// gw_options.shape: points of the path, none of which can be dropped, joined at any angle. Between two of them
/// the path runs straight, or there is a line of sight over no terrain dearer than the cheapest that the path
/// entered. The cost stays that of the path on the grid.
pub const GW_SHAPE_SMOOTH: u32 = 2;
/// gw_options.shape: the path pulled tight like a string, so that it bends only round a corner of a wall, a barrier
/// or dearer ground, and has a waypoint wherever the cost of the ground changes. Waypoints are joined as for
/// GW_SHAPE_SMOOTH, but need not be points of the path on the grid, and it may cross a seam at another place.
/// One straight run of steps keeps only its ends. The cost stays that of the path on the grid.
pub const GW_SHAPE_TAUT: u32 = 3;

/// A flow field's direction at a goal, and at a cell that reaches none.
pub const GW_NO_DIRECTION: u8 = 255;

/// A copy of a map, kept ready for searching by one or more kinds of unit.
pub struct gw_grid(pub(super) Grid);

/// The memory that searches work in. It serves one thread at a time, with any grid or index.
pub struct gw_searcher(pub(super) Searcher);

/// A flow field that is kept, and mended after edits. It serves one thread at a time.
pub struct gw_field(pub(super) Field);

/// Many units that never collide. It serves one thread at a time.
pub struct gw_crowd(pub(super) crate::Crowd);

/// A self-contained snapshot of one profile of a grid, built for the fastest queries.
pub struct gw_index(pub(super) Index);

/// A cell. For a unit larger than one cell, the top-left cell under it.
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
    /// The sum of the costs of its steps, links and turns, and of its goal's.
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
    /// The side of the square that the unit covers; 0 means 1. A point is open when all the cells under the
    /// unit are open and on the map, and costs as much as the dearest of them.
    pub agent_size: u32,
    /// 256 entries: the cost of entering a cell that holds that byte, 0 for a wall.
    /// NULL: byte 0 costs 1 and every other byte is a wall.
    pub costs: *const u8,
    /// NULL, or 256 entries that stand in for `costs`, up to 65535. Giving both is an error.
    pub wide_costs: *const u16,
    /// NULL, or 256 entries, by cell byte, each made of GW_NO_EXIT, GW_NO_ENTRY and GW_THIN_WALL. A step is barred if
    /// it is for any cell under the unit, and a unit does not fit over two cells that are barred from each other both
    /// ways. A diagonal step on squares has two ways round, each of two straight steps: GW_MOVES_8 needs both unbarred
    /// and open, GW_MOVES_8_CUT_CORNERS one, and GW_MOVES_8_SQUEEZE one unbarred.
    pub barriers: *const u16,
    /// Any of GW_WRAP_X and GW_WRAP_Y.
    pub wrap: u32,
    /// 0 for a square unit. Otherwise the unit is agent_size wide and this tall, whichever way it faces.
    pub agent_height: u32,
    /// A GW_PRICE_ value.
    pub pricing: u32,
    /// From 0 to 1e9: what a step pays for each unit of height that it rises, whatever its length. Links ignore
    /// heights. Where height has a price, the shortcuts of a smooth or taut path cross only level ground.
    pub climb_cost: f32,
    /// The same for each unit of height that it falls.
    pub descent_cost: f32,
    /// The most that one step may rise; 0 means no limit. A steeper step is barred as by a barrier, for lines of sight
    /// too, and so is a diagonal whose ways round are.
    pub max_climb: f32,
    /// The same for a fall. Where the two limits differ, some steps may go one way only.
    pub max_drop: f32,
    /// Must be 0.
    pub reserved: u32,
}

/// A way from one point to another, and not back: stairs, a portal or a jump.
#[repr(C)]
pub struct gw_link {
    pub from: gw_point,
    pub to: gw_point,
    /// Up to 65535. The link costs this plus a straight step into `to`.
    pub extra_cost: u32,
}

/// The settings of one query.
#[repr(C)]
pub struct gw_options {
    /// sizeof(gw_options)
    pub size: u32,
    /// 0 for the rules given to gw_grid_create, or a number from gw_grid_add_profile.
    pub profile: u32,
    /// Any of GW_CLOSEST, GW_LEAVE_BLOCKED_START, GW_LIMIT_COST, GW_ADJACENT and GW_STRAIGHT.
    pub flags: u32,
    /// A GW_SHAPE_ value.
    pub shape: u32,
    /// Read under GW_LIMIT_COST only, so 0 means a unit with no moves left.
    pub max_cost: f64,
    /// Above 0, a path may end at any open point from which some cell under the unit is within this many steps of a
    /// goal, counted as if there were no walls, barriers or links. The goal may be blocked. The limit is 32768.
    /// With a radius or GW_ADJACENT, result->goal is the first goal that the end serves, having no end to reach gives
    /// GW_NO_PATH, and GW_CLOSEST measures to the goals themselves.
    pub goal_radius: u32,
    /// The distance between the rows of `overlay`; 0 means the map's width.
    pub overlay_stride: i32,
    /// NULL, or a byte for each cell, for this query alone: 0 changes nothing, 1 to 253 adds to the cost of entering,
    /// and the rest are GW_OVERLAY_STOP and GW_OVERLAY_WALL. A large unit pays the largest addition under it, and is
    /// stopped or blocked by any cell under it. The cells under the unit at its start are read as 0, so one array of
    /// occupied cells serves every unit. It is read in place, and only near where the search goes; a sliced search
    /// copies it, and an index refuses it.
    pub overlay: *const u8,
    /// The bytes of `overlay` that may be read. Too few for the map is an error.
    pub overlay_length: size_t,
    /// NULL, or a cost from 0 to 1e9 for each goal, which is added on arrival. It counts in result->cost, in a field
    /// and against a limit. An end serves the cheapest of its goals, and of those the first. A field leads on past a
    /// goal only if that is strictly cheaper. GW_CLOSEST ignores them. Searches for the nearest goal and fields take
    /// them.
    pub goal_costs: *const f32,
    /// The number of `goal_costs`, which must be that of the goals.
    pub goal_cost_count: size_t,
    /// From 0 to 65535: the cost of each smallest turn that the moves allow, which is 90 degrees with 4-way moves, 60
    /// on hexagons and 45 with 8-way moves. Turning onto or off a link is free. Searches, batches and ranges take it.
    /// Fields, crowds, an index, GW_STRAIGHT, and the smooth and taut shapes refuse it.
    pub turn_cost: f32,
    /// 0 if the first step may go any way for nothing, or GW_FACING(d) for a direction that the moves have.
    pub facing: u32,
}

/// Where an object gets its memory; a NULL pointer to one means the C allocator. The object copies this struct,
/// and calls it only from functions that make the object or take it as non-const. Neither function may throw.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct gw_allocator {
    /// Returns `size` bytes, never 0, aligned to `align`, at most 8; or NULL to fail.
    pub allocate: Option<unsafe extern "C-unwind" fn(user: *mut c_void, size: size_t, align: size_t) -> *mut c_void>,
    /// Takes back a block, with the size and alignment that it was asked for with.
    pub release:
        Option<unsafe extern "C-unwind" fn(user: *mut c_void, block: *mut c_void, size: size_t, align: size_t)>,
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

/// Build for the fastest queries, as when baking.
pub const GW_EFFORT_FULL: u32 = 0;
/// Build with a small part of the work, as while a level loads. Costs are as exact, but queries may be slower.
pub const GW_EFFORT_QUICK: u32 = 1;

/// The index holds only its map, and searches as a grid does.
pub const GW_INDEX_MAP_ONLY: u32 = 0;
/// It holds landmarks, which make searches on terrain up to a few times faster than a grid's.
pub const GW_INDEX_LANDMARKS: u32 = 1;
/// It holds a hierarchy, which finds far paths with next to no search.
pub const GW_INDEX_HIERARCHY: u32 = 2;

/// The settings for building an index.
#[repr(C)]
pub struct gw_index_options {
    /// sizeof(gw_index_options)
    pub size: u32,
    /// The profile of the grid to take the snapshot of.
    pub profile: u32,
    /// For the index and for the work of building it. NULL: the C allocator.
    pub allocator: *const gw_allocator,
    /// Called on the building thread, with a fraction that rises from 0 to 1 and may repeat. Calls come at least ten
    /// times a second, but for a few that are further apart on maps of about 2048x2048 and up.
    /// It returns 0 to go on and anything else to cancel, and must not throw or edit the grid. May be NULL.
    pub progress: Option<unsafe extern "C-unwind" fn(user: *mut c_void, fraction: f64) -> i32>,
    /// Passed to `progress`.
    pub user: *mut c_void,
    /// GW_EFFORT_FULL or GW_EFFORT_QUICK.
    pub effort: u32,
    /// Must be 0.
    pub reserved: u32,
}

// Each size is the sum of the fields', so no target has padding that a later field could land in.
const _: () = {
    let pointer = size_of::<*const u8>();
    assert!(size_of::<gw_point>() == 8 && size_of::<gw_result>() == 24 && size_of::<gw_reach>() == 16);
    assert!(size_of::<gw_pair>() == 16 && size_of::<gw_answer>() == 32 && size_of::<gw_options>() == 40 + 4 * pointer);
    assert!(size_of::<gw_rules>() == 48 + 3 * pointer && size_of::<gw_allocator>() == 3 * pointer);
    assert!(size_of::<gw_index_options>() == 16 + 3 * pointer);
    // Arrays of these are handed to the safe API as they are.
    assert!(size_of::<Point>() == size_of::<gw_point>() && size_of::<Reach>() == size_of::<gw_reach>());
    assert!(size_of::<[Point; 2]>() == size_of::<gw_pair>());
    assert!(size_of::<Link>() == 20 && size_of::<gw_link>() == 20);
    assert!(GW_NO_DIRECTION == crate::NO_DIRECTION && GW_FIRST_LINK == crate::FIRST_LINK as u32);
    assert!(GW_OVERLAY_STOP == crate::Overlay::STOP && GW_OVERLAY_WALL == crate::Overlay::WALL);
};

// Moves and directions cross the boundary as their places in these lists.
const _: () = {
    let moves = [
        GW_MOVES_4,
        GW_MOVES_8,
        GW_MOVES_8_CUT_CORNERS,
        GW_MOVES_8_SQUEEZE,
        GW_MOVES_HEX_AXIAL,
        GW_MOVES_HEX_ODD_ROWS,
        GW_MOVES_HEX_EVEN_ROWS,
        GW_MOVES_HEX_ODD_COLUMNS,
        GW_MOVES_HEX_EVEN_COLUMNS,
    ];
    let directions = [GW_EAST, GW_SOUTH_EAST, GW_SOUTH, GW_SOUTH_WEST, GW_WEST, GW_NORTH_WEST, GW_NORTH, GW_NORTH_EAST];
    let mut place = 0;
    while place < moves.len() {
        assert!(moves[place] == Moves::ALL[place] as u32 && directions[place % 8] == Direction::ALL[place % 8] as u32);
        place += 1;
    }
};
