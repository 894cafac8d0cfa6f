//! From bytes and rules to what a search reads: bits, costs and connected regions.

mod bitmap;
mod cells;
mod footprint;
mod grid;
mod layer;
mod moves;
mod rays;
mod regions;
mod rules;
mod sight;
mod tally;
mod terrain;
mod turns;

pub(crate) use bitmap::{BLOCK, Bitmap, Block, swap_quadrants};
pub use cells::Cells;
pub(crate) use cells::MAX_SIDE;
pub use grid::Grid;
pub(crate) use grid::Profile;
pub(crate) use layer::{Layer, check_inside};
pub use moves::Moves;
pub(crate) use rays::{LONGEST_SWEEP, Rays};
pub(crate) use regions::{Region, Regions};
pub use rules::{Diagonal, Rules};
pub(crate) use sight::in_sight;
