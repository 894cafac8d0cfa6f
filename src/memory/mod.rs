//! Allocation that can fail, through the caller's hooks or the C allocator.

mod allocator;
mod buffer;
pub(crate) mod heap;
mod reservation;

pub(crate) use allocator::{Allocator, Hooks};
pub(crate) use buffer::{Buffer, Zeroable};
pub(crate) use reservation::Reservation;
