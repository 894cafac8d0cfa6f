//! From bytes and rules to what a search reads: steps, costs and connected regions.
//!
//! A [`Grid`] holds the cells, and a [`Profile`] for each kind of unit. A profile is a [`Layer`], which stores the
//! facts about each point, and its [`Regions`]. Searches read a layer in one of three ways: a point at a time through
//! [`Steps`], 256 at a time through a [`Patch`], or, where walls are the only rule, as bits through [`Rays`] and its
//! [`Bitmap`]. Shapes read it through a [`Floor`].

mod bitmap;
mod canonical;
mod cells;
mod census;
mod evenness;
mod features;
mod floor;
mod footprint;
mod grid;
mod hash;
mod heights;
mod landmarks;
mod lattice;
mod layer;
mod links;
mod masks;
mod merged;
mod overlay;
mod patch;
mod plane;
mod profile;
mod pyramid;
mod rays;
mod regions;
mod scramble;
mod sheets;
mod sight;
mod step_costs;
mod steps;
mod tally;
mod terrain;
pub(crate) mod tiling;
mod turns;
mod writes;

pub(crate) use bitmap::{BITS_AS_BYTES, BLOCK, Bitmap, Block, swap_quadrants};
pub use cells::Cells;
pub(crate) use census::{CheapArea, MOST_CHEAP_AREAS};
pub(crate) use evenness::EvenGround;
pub(crate) use features::Features;
pub(crate) use floor::Floor;
pub use grid::Grid;
pub(crate) use hash::{HASHED_SIDE, Hashes, REACH_OF_A_CELL, hashed_cells};
pub(crate) use landmarks::{Landmarks, Renewal, Survey, Waiting, table};
pub(crate) use lattice::{Crossings, Lattice, Span};
pub(crate) use layer::{Layer, Source, check_inside};
pub(crate) use links::MOST_GROUPS;
pub use links::{FIRST_LINK, Link};
pub(crate) use masks::{PatchMask, leaping_points, points_of};
pub(crate) use merged::{Merged, Merging};
pub use overlay::Overlay;
pub(crate) use patch::{COST_BITS, NO_STEP_SHIFT, Patch, Sites};
pub(crate) use plane::{PATCH, patch_at};
pub(crate) use profile::Profile;
pub(crate) use rays::{LONGEST_SWEEP, Rays};
pub(crate) use regions::{Region, Regions};
pub(crate) use scramble::{GOLDEN, mix};
pub(crate) use sheets::{Sheets, StepTables};
pub(crate) use sight::in_sight;
pub(crate) use step_costs::{Prices, StepCosts};
pub(crate) use steps::{Steps, Way, approaches};
pub(crate) use tally::Tally;
pub(crate) use tiling::{LAST, MOST_COPIES, SIDES, SPACING, TileLine};
