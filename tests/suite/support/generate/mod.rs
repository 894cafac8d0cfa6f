//! Seeded cases, the same on every platform.

mod maps;
mod questions;
mod random;
mod units;

pub use maps::*;
pub use questions::*;
pub use random::*;
pub use units::*;
