//! The index for any rules: terrain, hexagons, seams, barriers and links.
//!
//! Every open point is a node of a directed [`graph`]. The [`contraction`] takes most of them out, adding shortcuts,
//! which makes the [`hierarchy`]. The few that are left are the *core*, and a [`table`] holds the cost between each two
//! of them. A [`query`] climbs from both ends to the core and looks up the rest. This is transit node routing (Arz,
//! Luxen and Sanders, "Transit Node Routing Reconsidered", 2013).
//!
//! An *arc* belongs to the graph while it is being contracted, and an *edge* to the finished hierarchy. A *flow* is
//! `OUT` of a node or `IN` to it. A node's *level* is above that of each neighbour that was taken out before it.

mod build;
mod contraction;
mod graph;
mod hierarchy;
mod query;
mod ring;
mod stored;
mod table;
mod witness;

pub(super) use build::PointIndex;
