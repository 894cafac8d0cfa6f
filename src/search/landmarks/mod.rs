//! The work on a grid's [`Landmarks`](crate::map::Landmarks). The [`upkeep`] places them and notices edits, [`spread`]
//! works out the costs to them, and a search makes a [`LandmarkEstimate`] from those.

mod estimate;
mod spread;
mod upkeep;

pub(super) use estimate::{LandmarkEstimate, PointEstimate};
