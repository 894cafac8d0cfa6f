//! From bytes and rules to what a search reads: steps, costs and connected regions.

mod bitmap;
mod canonical;
mod cells;
mod evenness;
mod floor;
mod footprint;
mod grid;
mod lattice;
mod layer;
mod links;
mod overlay;
mod patch;
mod plane;
mod profile;
mod rays;
mod regions;
mod sight;
mod steps;
mod tally;
mod terrain;
mod turns;

pub(crate) use bitmap::{BITS_AS_BYTES, BLOCK, Bitmap, Block, swap_quadrants};
pub use cells::Cells;
pub(crate) use floor::Floor;
pub use grid::Grid;
pub(crate) use lattice::{Crossings, Lattice, Span};
pub(crate) use layer::{Layer, check_inside};
pub use links::{FIRST_LINK, Link};
pub(crate) use links::{LinkGroup, MOST_GROUPS};
pub use overlay::Overlay;
pub(crate) use patch::{BARRED_SHIFT, COST_BITS, PATCH, Patch, Sites};
pub(crate) use profile::Profile;
pub(crate) use rays::{LONGEST_SWEEP, Rays};
pub(crate) use regions::{Region, Regions};
pub(crate) use sight::in_sight;
pub(crate) use steps::{Steps, Way, approaches};
