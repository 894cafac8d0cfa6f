//! Status codes, their messages, and the guard that turns a panic into one.

use crate::{Error, Outcome};
use std::{
    ffi::{CStr, c_char},
    panic,
};

/// 0 for success, positive for another outcome, negative for an error.
pub type gw_status = i32;

/// Success. For a search: the path reaches a goal.
pub const GW_OK: gw_status = 0;
/// No goal can be reached.
pub const GW_NO_PATH: gw_status = 1;
/// The output did not all fit; its full length is reported.
pub const GW_BUFFER_TOO_SMALL: gw_status = 2;
/// The unit does not fit at the start. Tested before the goal.
pub const GW_START_BLOCKED: gw_status = 3;
/// The unit does not fit at the goal.
pub const GW_GOAL_BLOCKED: gw_status = 4;
/// Under GW_CLOSEST: the path ends as near to a goal as it can.
pub const GW_PARTIAL: gw_status = 5;
/// Under GW_LIMIT_COST: a goal can be reached, but only at more than the limit.
pub const GW_TOO_FAR: gw_status = 6;
/// A sliced search needs more work.
pub const GW_IN_PROGRESS: gw_status = 7;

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
/// The start is outside the map.
pub const GW_ERROR_START_OUTSIDE: gw_status = -6;
/// A goal is outside the map.
pub const GW_ERROR_GOAL_OUTSIDE: gw_status = -7;
/// The written rectangle is not wholly inside the map.
pub const GW_ERROR_WRITE_OUTSIDE: gw_status = -8;
/// A struct's `size` is below the first release's or above 4096.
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
/// A flag or shape has no meaning for this function.
pub const GW_ERROR_OPTION_NOT_APPLICABLE: gw_status = -17;
/// The list of goals is empty.
pub const GW_ERROR_NO_GOALS: gw_status = -18;
/// A flow field's capacity is below width * height.
pub const GW_ERROR_FIELD_TOO_SHORT: gw_status = -19;
/// A slice's budget is below 1.
pub const GW_ERROR_BUDGET: gw_status = -20;
/// The searcher holds no search to advance, or no path to hand out.
pub const GW_ERROR_NO_SEARCH: gw_status = -21;
/// The grid's cells or rules differ from those that the sliced search began on.
pub const GW_ERROR_GRID_CHANGED: gw_status = -22;
/// A gw_allocator lacks one of its two functions.
pub const GW_ERROR_ALLOCATOR: gw_status = -23;
/// An allocation failed.
pub const GW_ERROR_OUT_OF_MEMORY: gw_status = -24;
/// An index cannot be built for the profile's rules.
pub const GW_ERROR_UNSUPPORTED_RULES: gw_status = -25;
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

const ERRORS: [(Error, gw_status); 21] = [
    (Error::MapSize, GW_ERROR_MAP_SIZE),
    (Error::Stride, GW_ERROR_STRIDE),
    (Error::CellsTooShort, GW_ERROR_STRIDE),
    (Error::StartOutside, GW_ERROR_START_OUTSIDE),
    (Error::GoalOutside, GW_ERROR_GOAL_OUTSIDE),
    (Error::WriteOutside, GW_ERROR_WRITE_OUTSIDE),
    (Error::UnknownProfile, GW_ERROR_UNKNOWN_PROFILE),
    (Error::CostLimit, GW_ERROR_COST_LIMIT),
    (Error::OptionNotApplicable, GW_ERROR_OPTION_NOT_APPLICABLE),
    (Error::NoGoals, GW_ERROR_NO_GOALS),
    (Error::FieldTooShort, GW_ERROR_FIELD_TOO_SHORT),
    (Error::Budget, GW_ERROR_BUDGET),
    (Error::NoSearch, GW_ERROR_NO_SEARCH),
    (Error::GridChanged, GW_ERROR_GRID_CHANGED),
    (Error::OutOfMemory, GW_ERROR_OUT_OF_MEMORY),
    (Error::UnsupportedRules, GW_ERROR_UNSUPPORTED_RULES),
    (Error::Cancelled, GW_ERROR_CANCELLED),
    (Error::IndexForeign, GW_ERROR_INDEX_FOREIGN),
    (Error::IndexNewer, GW_ERROR_INDEX_NEWER),
    (Error::IndexTruncated, GW_ERROR_INDEX_TRUNCATED),
    (Error::IndexDamaged, GW_ERROR_INDEX_DAMAGED),
];

/// A negative status on its way out.
#[derive(Clone, Copy)]
pub(super) struct Refusal(pub gw_status);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(ERRORS.iter().find(|entry| entry.0 == error).map_or(GW_ERROR_INTERNAL, |entry| entry.1))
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
    }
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
        GW_ERROR_NULL_POINTER => c"a pointer that is needed is NULL",
        GW_ERROR_MISALIGNED => c"a pointer is not aligned for its type",
        GW_ERROR_NEGATIVE_COUNT => c"a count or capacity is negative",
        GW_ERROR_STRUCT_SIZE => c"a struct's size field is wrong: set it to the struct's sizeof",
        GW_ERROR_UNKNOWN_FIELD => c"a struct sets a field that only a newer gridwave has",
        GW_ERROR_UNKNOWN_MOVES => c"the rules' moves is not a GW_MOVES_ value",
        GW_ERROR_UNKNOWN_DIAGONAL => c"the rules' diagonal is not a GW_DIAGONAL_ value",
        GW_ERROR_UNKNOWN_FLAG => c"the options have an unknown flag",
        GW_ERROR_UNKNOWN_SHAPE => c"the options' shape is not a GW_SHAPE_ value",
        GW_ERROR_ALLOCATOR => c"an allocator needs both an allocate and a release function",
        GW_ERROR_INTERNAL => c"a bug in gridwave was caught: please report it",
        _ => ERRORS.iter().find(|entry| entry.1 == status).map_or(c"unknown status", |entry| entry.0.message()),
    };
    message.as_ptr()
}
