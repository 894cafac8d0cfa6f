//! The index for even ground on a flat square map.
//!
//! There a cheapest path bends only at corners, so the map reduces to a [`graph`] of them. That graph is ranked and
//! given shortcuts ([`contraction`]), which makes the [`hierarchy`]; and as many of its top nodes as memory allows get
//! [`labels`]. A [`query`] then only compares a few short lists.
//!
//! An *arc* belongs to the graph while it is being contracted, and an *edge* to the finished hierarchy. A *turn* is a
//! corner at which a canonical path from some point bends, as in `map/turns.rs`.

mod build;
mod contraction;
mod fan;
mod finder;
mod graph;
mod hierarchy;
mod labels;
mod limits;
mod query;
mod shafts;
mod stored;
mod witness;

pub(super) use build::CornerIndex;
