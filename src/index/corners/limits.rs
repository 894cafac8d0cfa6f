//! The limits that let a cost share a word with a node or an edge.

use crate::{cost::Cost, index::packing::NODES};

pub(super) const MOST_NODES: usize = NODES.capacity();
/// From one node to higher ranks.
pub(super) const MOST_EDGES: usize = 1 << 9;
/// The most that a chain of edges up the hierarchy may cost.
pub(super) const HIGHEST_CLIMB: Cost = (1 << 37) - 1;
