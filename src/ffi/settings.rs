//! Reads the structs that configure a call. Each function is sound if its pointer is NULL or valid for its size.

use super::{arguments, status::*, types::*};
use crate::{
    Diagonal, Moves, Options, Rules, Shape,
    memory::{Allocator, Hooks},
};
use std::{mem, slice};

const LARGEST_SIZE: usize = 4096;

/// A struct that starts with its size. It must be valid when all zero, which stands for NULL.
pub(super) trait Growable {
    /// Its size in the first release that had it, which stays accepted however it grows.
    const FIRST_SIZE: usize;
}

impl Growable for gw_rules {
    const FIRST_SIZE: usize = 16 + size_of::<usize>();
}

impl Growable for gw_options {
    const FIRST_SIZE: usize = 24;
}

impl Growable for gw_index_options {
    const FIRST_SIZE: usize = 8 + 3 * size_of::<usize>();
}

/// Copies a struct, with zeroes for the fields that the caller's header lacks.
pub(super) unsafe fn sized<T: Growable>(pointer: *const T) -> Result<T, Refusal> {
    // SAFETY: the size comes first, and the caller vouches for that many bytes. No read needs alignment.
    unsafe {
        let mut copy: T = mem::zeroed();
        if pointer.is_null() {
            return Ok(copy);
        }
        let size = pointer.cast::<u32>().read_unaligned() as usize;
        if !(T::FIRST_SIZE..=LARGEST_SIZE).contains(&size) {
            return Err(Refusal(GW_ERROR_STRUCT_SIZE));
        }
        let (known, unknown) = slice::from_raw_parts(pointer.cast::<u8>(), size).split_at(size.min(size_of::<T>()));
        if unknown.iter().any(|&byte| byte != 0) {
            return Err(Refusal(GW_ERROR_UNKNOWN_FIELD));
        }
        (&raw mut copy).cast::<u8>().copy_from_nonoverlapping(known.as_ptr(), known.len());
        Ok(copy)
    }
}

pub(super) unsafe fn rules(pointer: *const gw_rules) -> Result<Rules, Refusal> {
    // SAFETY: the struct is integers and a pointer, and the caller vouches for it.
    let given = unsafe { sized(pointer) }?;
    let moves = match given.moves {
        GW_MOVES_4 => Moves::Four,
        GW_MOVES_8 => Moves::Eight,
        GW_MOVES_8_CUT_CORNERS => Moves::EightCutCorners,
        GW_MOVES_8_SQUEEZE => Moves::EightSqueeze,
        _ => return Err(Refusal(GW_ERROR_UNKNOWN_MOVES)),
    };
    let diagonal = match given.diagonal {
        GW_DIAGONAL_SQRT2 => Diagonal::Sqrt2,
        GW_DIAGONAL_ONE => Diagonal::One,
        _ => return Err(Refusal(GW_ERROR_UNKNOWN_DIAGONAL)),
    };
    let rules = Rules::default().moves(moves).diagonal(diagonal).agent_size(given.agent_size);
    // SAFETY: a table that is not NULL has 256 entries.
    Ok(match unsafe { given.costs.cast::<[u8; 256]>().as_ref() } {
        Some(costs) => rules.costs(*costs),
        None => rules,
    })
}

pub(super) unsafe fn options(pointer: *const gw_options) -> Result<Options, Refusal> {
    // SAFETY: the struct is plain numbers, and the caller vouches for it.
    let given = unsafe { sized(pointer) }?;
    if given.flags & !(GW_CLOSEST | GW_LEAVE_BLOCKED_START | GW_LIMIT_COST) != 0 {
        return Err(Refusal(GW_ERROR_UNKNOWN_FLAG));
    }
    let shape = match given.shape {
        GW_SHAPE_CELLS => Shape::Cells,
        GW_SHAPE_TURNS => Shape::Turns,
        GW_SHAPE_SMOOTH => Shape::Smooth,
        _ => return Err(Refusal(GW_ERROR_UNKNOWN_SHAPE)),
    };
    let options = Options::default()
        .profile(given.profile)
        .shape(shape)
        .closest(given.flags & GW_CLOSEST != 0)
        .leave_blocked_start(given.flags & GW_LEAVE_BLOCKED_START != 0);
    Ok(if given.flags & GW_LIMIT_COST != 0 { options.max_cost(given.max_cost) } else { options })
}

pub(super) unsafe fn allocator(pointer: *const gw_allocator) -> Result<Allocator, Refusal> {
    if pointer.is_null() {
        return Ok(Allocator::default());
    }
    // SAFETY: the caller vouches for the struct, and the header asks of its functions what `with_hooks` does.
    unsafe {
        let gw_allocator { allocate: Some(allocate), release: Some(release), user } = *arguments::shared(pointer)?
        else {
            return Err(Refusal(GW_ERROR_ALLOCATOR));
        };
        Ok(Allocator::with_hooks(Hooks { allocate, release, user }))
    }
}
