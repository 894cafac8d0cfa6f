//! The work on a grid's [`Landmarks`](crate::map::Landmarks). The [`upkeep`] places them and notices edits, [`spread`]
//! works out the costs to them, and a search takes its [`Bearings`] from those.

mod bearings;
mod spread;
mod upkeep;

pub(super) use bearings::{Bearings, PointBearings};
