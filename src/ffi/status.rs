//! Status codes, their messages, and the guard that turns a panic into one.

use super::c::c_char;
use crate::{Error, Outcome};
use std::{ffi::CStr, panic};

/// 0 for success, positive for another outcome, negative for an error.
pub type gw_status = i32;

/// Success. For a search: the path reaches a goal.
pub const GW_OK: gw_status = 0;
/// No goal can be reached. For a question of yes or no, such as gw_grid_sees: no.
pub const GW_NO_PATH: gw_status = 1;
/// The output did not all fit; its full length is reported.
pub const GW_BUFFER_TOO_SMALL: gw_status = 2;
/// The unit does not fit at the start. Tested before the goal.
pub const GW_START_BLOCKED: gw_status = 3;
/// The unit does not fit at the goal.
pub const GW_GOAL_BLOCKED: gw_status = 4;
/// Under GW_CLOSEST: the path ends as near to a goal as it can.
pub const GW_PARTIAL: gw_status = 5;
/// Under GW_LIMIT_COST: a goal can be reached, but only at more than the limit. With an overlay, or where
/// gw_grid_connected gives GW_UNSURE, it may be that no goal can be reached at all.
pub const GW_TOO_FAR: gw_status = 6;
/// A call that takes a budget has more work to do.
pub const GW_IN_PROGRESS: gw_status = 7;
/// From gw_grid_connected, in a world with one-way steps or links: only a search can tell.
pub const GW_UNSURE: gw_status = 8;

/// A pointer that is needed is NULL.
pub const GW_ERROR_NULL_POINTER: gw_status = -1;
/// A pointer is not aligned for its type.
pub const GW_ERROR_MISALIGNED: gw_status = -2;
/// A count or capacity is negative.
pub const GW_ERROR_NEGATIVE_COUNT: gw_status = -3;
/// A width or height is not from 1 to 32768.
pub const GW_ERROR_MAP_SIZE: gw_status = -4;
/// A stride is neither 0 nor at least the width.
pub const GW_ERROR_STRIDE: gw_status = -5;
/// The start, an eye or a point that is asked about is outside the map.
pub const GW_ERROR_START_OUTSIDE: gw_status = -6;
/// A goal or a target is outside the map.
pub const GW_ERROR_GOAL_OUTSIDE: gw_status = -7;
/// The written rectangle is not wholly inside the map.
pub const GW_ERROR_WRITE_OUTSIDE: gw_status = -8;
/// A struct's `size` is below that of the first release with this function, is above 4096, or cuts a field in two.
pub const GW_ERROR_STRUCT_SIZE: gw_status = -9;
/// A struct from a newer header sets a field that this library does not have.
pub const GW_ERROR_UNKNOWN_FIELD: gw_status = -10;
/// `moves` is not a GW_MOVES_ value.
pub const GW_ERROR_UNKNOWN_MOVES: gw_status = -11;
/// `diagonal` is not a GW_DIAGONAL_ value.
pub const GW_ERROR_UNKNOWN_DIAGONAL: gw_status = -12;
/// `flags` has a bit that this library does not know.
pub const GW_ERROR_UNKNOWN_FLAG: gw_status = -13;
/// `shape` is not a GW_SHAPE_ value.
pub const GW_ERROR_UNKNOWN_SHAPE: gw_status = -14;
/// The grid or index has no such profile.
pub const GW_ERROR_UNKNOWN_PROFILE: gw_status = -15;
/// `max_cost` is negative or NaN.
pub const GW_ERROR_COST_LIMIT: gw_status = -16;
/// An option has no meaning for this function.
pub const GW_ERROR_OPTION_NOT_APPLICABLE: gw_status = -17;
/// A search or gw_flow_field has an empty list of goals.
pub const GW_ERROR_NO_GOALS: gw_status = -18;
/// A flow field's capacity is below width * height.
pub const GW_ERROR_FIELD_TOO_SHORT: gw_status = -19;
/// A budget is below 1.
pub const GW_ERROR_BUDGET: gw_status = -20;
/// The searcher holds no search to advance, or no path to hand out.
pub const GW_ERROR_NO_SEARCH: gw_status = -21;
/// The grid's cells, costs, heights, rules or links differ from those that the sliced search or plan began on.
pub const GW_ERROR_GRID_CHANGED: gw_status = -22;
/// A gw_allocator lacks one of its two functions.
pub const GW_ERROR_ALLOCATOR: gw_status = -23;
/// An allocation failed.
pub const GW_ERROR_OUT_OF_MEMORY: gw_status = -24;
// -25 had a meaning in earlier releases, so it is never reused.
/// The progress callback cancelled the build.
pub const GW_ERROR_CANCELLED: gw_status = -26;
/// The bytes are not a stored index.
pub const GW_ERROR_INDEX_FOREIGN: gw_status = -27;
/// The stored index has a later format than this library reads.
pub const GW_ERROR_INDEX_NEWER: gw_status = -28;
/// The stored index ends early.
pub const GW_ERROR_INDEX_TRUNCATED: gw_status = -29;
/// The stored index fails its checksum or makes no sense.
pub const GW_ERROR_INDEX_DAMAGED: gw_status = -30;
/// A bug in the library was caught. Destroy the objects that the call was given as non-const.
pub const GW_ERROR_INTERNAL: gw_status = -31;
/// The rules give both `costs` and `wide_costs`.
pub const GW_ERROR_TWO_COST_TABLES: gw_status = -32;
/// `wrap` has a bit other than GW_WRAP_X and GW_WRAP_Y.
pub const GW_ERROR_UNKNOWN_WRAP: gw_status = -33;
/// A unit on a hex map is larger than one cell.
pub const GW_ERROR_HEX_UNIT: gw_status = -34;
/// An axial hex map is asked to wrap.
pub const GW_ERROR_WRAP_AXIAL: gw_status = -35;
/// A side that wraps is below 3 cells, or below the unit's.
pub const GW_ERROR_WRAP_SIDE: gw_status = -36;
/// A map wraps across an odd number of staggered rows or columns.
pub const GW_ERROR_WRAP_STAGGER: gw_status = -37;
/// An end of a link is outside the map.
pub const GW_ERROR_LINK_OUTSIDE: gw_status = -38;
/// A link's extra cost is above 65,535.
pub const GW_ERROR_LINK_COST: gw_status = -39;
/// There are more than 1,048,576 links.
pub const GW_ERROR_TOO_MANY_LINKS: gw_status = -40;
/// More than 200 links leave one point.
pub const GW_ERROR_LINKS_FROM_POINT: gw_status = -41;
/// The overlay has fewer bytes than the map's size and its stride need.
pub const GW_ERROR_OVERLAY_TOO_SHORT: gw_status = -42;
/// The overlay's stride is neither 0 nor at least the map's width.
pub const GW_ERROR_OVERLAY_STRIDE: gw_status = -43;
/// The goal radius is above 32,768.
pub const GW_ERROR_GOAL_RADIUS: gw_status = -44;
/// A query asks for both a goal radius and an adjacent end.
pub const GW_ERROR_RADIUS_AND_ADJACENT: gw_status = -45;
/// A query on an index has an overlay.
pub const GW_ERROR_INDEX_OVERLAY: gw_status = -46;
/// The effort is not one of the GW_EFFORT constants.
pub const GW_ERROR_UNKNOWN_EFFORT: gw_status = -47;
/// `pricing` is not a GW_PRICE_ value.
pub const GW_ERROR_UNKNOWN_PRICING: gw_status = -48;
/// A cell's own cost is neither 0 nor from 1/256 to 65,535.
pub const GW_ERROR_OWN_COST: gw_status = -49;
/// A height is not from -1,000,000 to 1,000,000.
pub const GW_ERROR_HEIGHT: gw_status = -50;
/// The cost of climbing or of descending is not from 0 to 1e9.
pub const GW_ERROR_SLOPE_COST: gw_status = -51;
/// The limit on climbing or on dropping is negative or NaN.
pub const GW_ERROR_SLOPE_LIMIT: gw_status = -52;
/// The rise or fall between two neighbours could cost a step more than 32,768.
pub const GW_ERROR_SLOPE_TOO_DEAR: gw_status = -53;
/// The cost of turning is not from 0 to 65,535.
pub const GW_ERROR_TURN_COST: gw_status = -54;
/// The facing is not a direction of the moves.
pub const GW_ERROR_FACING: gw_status = -55;
/// There is a cost of turning where it cannot be honoured.
pub const GW_ERROR_TURN_COST_NOT_APPLICABLE: gw_status = -56;
/// A goal's cost is not from 0 to 1e9.
pub const GW_ERROR_GOAL_COST: gw_status = -57;
/// The number of goal costs is not that of the goals.
pub const GW_ERROR_GOAL_COST_COUNT: gw_status = -58;
/// The field has not been aimed.
pub const GW_ERROR_NO_AIM: gw_status = -59;
/// The grid's size is not that of the one that the field was aimed on.
pub const GW_ERROR_FIELD_SIZE: gw_status = -60;
/// The radius of a field of view is negative or NaN.
pub const GW_ERROR_VIEW_RADIUS: gw_status = -63;
/// The profile for seeing has a unit larger than one cell.
pub const GW_ERROR_VIEW_UNIT: gw_status = -64;
/// A crowd's profile has a unit larger than one cell.
pub const GW_ERROR_CROWD_UNIT_SIZE: gw_status = -66;
/// A crowd has more than 1,048,576 units.
pub const GW_ERROR_TOO_MANY_UNITS: gw_status = -67;
/// Two units stand on one point.
pub const GW_ERROR_SHARED_START: gw_status = -68;
/// Two units of a whole plan have one goal.
pub const GW_ERROR_SHARED_GOAL: gw_status = -69;
/// The crowd has begun no plan.
pub const GW_ERROR_NO_PLAN: gw_status = -70;
/// The plan has no such unit.
pub const GW_ERROR_UNKNOWN_UNIT: gw_status = -71;

/// Makes both a list of the errors and a `match`, so that an error with no status does not compile.
macro_rules! statuses {
    ($($error:ident => $status:ident,)*) => {
        const ERRORS: &[Error] = &[$(Error::$error),*];

        fn status_of_error(error: Error) -> gw_status {
            match error {
                $(Error::$error => $status,)*
            }
        }
    };
}

statuses! {
    MapSize => GW_ERROR_MAP_SIZE,
    Stride => GW_ERROR_STRIDE,
    CellsTooShort => GW_ERROR_STRIDE,
    StartOutside => GW_ERROR_START_OUTSIDE,
    GoalOutside => GW_ERROR_GOAL_OUTSIDE,
    WriteOutside => GW_ERROR_WRITE_OUTSIDE,
    UnknownProfile => GW_ERROR_UNKNOWN_PROFILE,
    CostLimit => GW_ERROR_COST_LIMIT,
    OptionNotApplicable => GW_ERROR_OPTION_NOT_APPLICABLE,
    NoGoals => GW_ERROR_NO_GOALS,
    FieldTooShort => GW_ERROR_FIELD_TOO_SHORT,
    Budget => GW_ERROR_BUDGET,
    NoSearch => GW_ERROR_NO_SEARCH,
    GridChanged => GW_ERROR_GRID_CHANGED,
    OutOfMemory => GW_ERROR_OUT_OF_MEMORY,
    Cancelled => GW_ERROR_CANCELLED,
    IndexForeign => GW_ERROR_INDEX_FOREIGN,
    IndexNewer => GW_ERROR_INDEX_NEWER,
    IndexTruncated => GW_ERROR_INDEX_TRUNCATED,
    IndexDamaged => GW_ERROR_INDEX_DAMAGED,
    HexUnit => GW_ERROR_HEX_UNIT,
    WrapAxial => GW_ERROR_WRAP_AXIAL,
    WrapSide => GW_ERROR_WRAP_SIDE,
    WrapStagger => GW_ERROR_WRAP_STAGGER,
    LinkOutside => GW_ERROR_LINK_OUTSIDE,
    LinkCost => GW_ERROR_LINK_COST,
    TooManyLinks => GW_ERROR_TOO_MANY_LINKS,
    LinksFromPoint => GW_ERROR_LINKS_FROM_POINT,
    OverlayTooShort => GW_ERROR_OVERLAY_TOO_SHORT,
    OverlayStride => GW_ERROR_OVERLAY_STRIDE,
    GoalRadius => GW_ERROR_GOAL_RADIUS,
    RadiusAndAdjacent => GW_ERROR_RADIUS_AND_ADJACENT,
    OwnCost => GW_ERROR_OWN_COST,
    Height => GW_ERROR_HEIGHT,
    SlopeCost => GW_ERROR_SLOPE_COST,
    SlopeLimit => GW_ERROR_SLOPE_LIMIT,
    SlopeTooDear => GW_ERROR_SLOPE_TOO_DEAR,
    TurnCost => GW_ERROR_TURN_COST,
    Facing => GW_ERROR_FACING,
    TurnCostNotApplicable => GW_ERROR_TURN_COST_NOT_APPLICABLE,
    GoalCost => GW_ERROR_GOAL_COST,
    GoalCostCount => GW_ERROR_GOAL_COST_COUNT,
    NoAim => GW_ERROR_NO_AIM,
    FieldSize => GW_ERROR_FIELD_SIZE,
    ViewRadius => GW_ERROR_VIEW_RADIUS,
    ViewUnit => GW_ERROR_VIEW_UNIT,
    CrowdUnitSize => GW_ERROR_CROWD_UNIT_SIZE,
    TooManyUnits => GW_ERROR_TOO_MANY_UNITS,
    SharedStart => GW_ERROR_SHARED_START,
    SharedGoal => GW_ERROR_SHARED_GOAL,
    NoPlan => GW_ERROR_NO_PLAN,
    UnknownUnit => GW_ERROR_UNKNOWN_UNIT,
}

/// A negative status on its way out.
#[derive(Clone, Copy)]
pub(super) struct Refusal(pub gw_status);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(status_of_error(error))
    }
}

pub(super) fn status_of(outcome: Outcome) -> gw_status {
    match outcome {
        Outcome::Found => GW_OK,
        Outcome::NoPath => GW_NO_PATH,
        Outcome::StartBlocked => GW_START_BLOCKED,
        Outcome::GoalBlocked => GW_GOAL_BLOCKED,
        Outcome::Partial => GW_PARTIAL,
        Outcome::TooFar => GW_TOO_FAR,
        Outcome::Unsure => GW_UNSURE,
    }
}

/// The status of an answer with `len` entries, of which `written` fitted the caller's array.
pub(super) fn status_of_list(outcome: Outcome, written: usize, len: usize) -> gw_status {
    if written < len { GW_BUFFER_TOO_SMALL } else { status_of(outcome) }
}

/// Runs the body of an export so that nothing unwinds into the caller.
pub(super) fn guard(body: impl FnOnce() -> Result<gw_status, Refusal>) -> gw_status {
    match panic::catch_unwind(panic::AssertUnwindSafe(body)) {
        Ok(Ok(status) | Err(Refusal(status))) => status,
        Err(_) => GW_ERROR_INTERNAL,
    }
}

/// The library's version, as major * 1000000 + minor * 1000 + patch.
/// A program built against GW_VERSION works with any library whose version is at least that.
#[unsafe(no_mangle)]
pub extern "C" fn gw_version() -> u32 {
    const fn number(digits: &str) -> u32 {
        let Ok(number) = u32::from_str_radix(digits, 10) else { panic!("a version is made of numbers") };
        number
    }
    const {
        number(env!("CARGO_PKG_VERSION_MAJOR")) * 1_000_000
            + number(env!("CARGO_PKG_VERSION_MINOR")) * 1000
            + number(env!("CARGO_PKG_VERSION_PATCH"))
    }
}

/// Static text that names the cause of any status. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn gw_status_message(status: gw_status) -> *const c_char {
    let message: &CStr = match status {
        GW_OK => c"success",
        GW_NO_PATH => c"there is no path",
        GW_BUFFER_TOO_SMALL => c"the buffer is too small for the whole answer",
        GW_START_BLOCKED => c"the start is blocked",
        GW_GOAL_BLOCKED => c"the goal is blocked",
        GW_PARTIAL => c"the path ends as near to the goal as it can",
        GW_TOO_FAR => c"the goal is beyond the cost limit",
        GW_IN_PROGRESS => c"the search is in progress",
        GW_UNSURE => c"the points are joined, but perhaps only the wrong way: search to find out",
        GW_ERROR_TWO_COST_TABLES => c"the rules give both costs and wide_costs: leave one NULL",
        GW_ERROR_UNKNOWN_WRAP => c"the rules' wrap has a bit other than GW_WRAP_X and GW_WRAP_Y",
        GW_ERROR_INDEX_OVERLAY => c"an index takes no overlay: search the grid instead",
        GW_ERROR_UNKNOWN_EFFORT => c"the effort is neither GW_EFFORT_FULL nor GW_EFFORT_QUICK",
        GW_ERROR_NULL_POINTER => c"a pointer that is needed is NULL",
        GW_ERROR_MISALIGNED => c"a pointer is not aligned for its type",
        GW_ERROR_NEGATIVE_COUNT => c"a count or capacity is negative",
        GW_ERROR_STRUCT_SIZE => c"a struct's size field is wrong: set it to the struct's sizeof",
        GW_ERROR_UNKNOWN_FIELD => c"a struct sets a field that only a newer gridwave has",
        GW_ERROR_UNKNOWN_MOVES => c"the rules' moves is not a GW_MOVES_ value",
        GW_ERROR_UNKNOWN_DIAGONAL => c"the rules' diagonal is not a GW_DIAGONAL_ value",
        GW_ERROR_UNKNOWN_PRICING => c"the rules' pricing is not a GW_PRICE_ value",
        GW_ERROR_UNKNOWN_FLAG => c"the options have an unknown flag",
        GW_ERROR_UNKNOWN_SHAPE => c"the options' shape is not a GW_SHAPE_ value",
        GW_ERROR_ALLOCATOR => c"an allocator needs both an allocate and a release function",
        GW_ERROR_INTERNAL => c"a bug in gridwave was caught: please report it",
        _ => ERRORS
            .iter()
            .find(|&&error| status_of_error(error) == status)
            .map_or(c"unknown status", |error| error.message()),
    };
    message.as_ptr()
}
