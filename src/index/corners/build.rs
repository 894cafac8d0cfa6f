//! Puts the parts of a corner index together, within the budget.

use super::{
    contraction::contract,
    core::Core,
    finder::Corners,
    graph::Graph,
    hierarchy::Hierarchy,
    labels::{Labels, MOST_LABELS},
    limits::MOST_NODES,
    shafts::Shafts,
};
use crate::{
    error::Result,
    index::budget::{Allowance, Budget, Built, Halt},
    map::Layer,
    memory::{Allocator, Buffer},
    rules::Moves,
};

/// Shafts take up to 15 bytes a cell, so they are added only if the index so far takes at most this many for each.
const BYTES_BEFORE_SHAFTS: usize = 64;

pub(in crate::index) struct CornerIndex {
    pub(super) hierarchy: Hierarchy,
    /// At most one of these two has any nodes.
    pub(super) labels: Labels,
    pub(super) core: Core,
    pub(super) shafts: Option<Shafts>,
}

impl CornerIndex {
    pub const ALLOWANCE: Allowance = Allowance { bytes: 98, full_work: 4000, quick_work: 200 };

    /// Whether cheapest paths on this layer bend only at corners.
    pub fn serves(layer: &Layer) -> bool {
        matches!(layer.rules.moves, Moves::Four | Moves::Eight)
            && layer.terrain.is_even()
            && layer.is_flat_and_square()
            && layer.links.is_empty()
    }

    pub fn build(allocator: Allocator, layer: &Layer, budget: &mut Budget<'_>) -> Built<Self> {
        let corners = Corners::new(allocator, layer)?;
        if corners.count() > MOST_NODES {
            return Err(Halt::OverBudget);
        }
        let mut graph = Graph::new(allocator, layer, &corners, budget)?;
        let (order, contracted) = contract(allocator, &mut graph, budget)?;
        // With 4-way moves, flooding tiles beats a core, and the long climbs that are left when few labels fit.
        let needs_labels = layer.rules.moves == Moves::Four;
        if needs_labels && contracted < order.len() {
            return Err(Halt::OverBudget);
        }
        let mut ranks = Buffer::zeroed(allocator, order.len())?;
        order.iter().zip(0..).for_each(|(&corner, rank)| ranks[corner as usize] = rank);
        let mut hierarchy = Hierarchy::new(corners, ranks)?;
        hierarchy.edges.reserve_total(order.iter().map(|&corner| graph.arcs(corner).len()).sum())?;
        for &corner in order.iter() {
            hierarchy.add_node(layer, &graph, corner)?;
            budget.spend(16, 0.7)?;
            budget.afford(hierarchy.edges.bytes() + size_of_val(&*hierarchy.runs))?;
        }
        drop((graph, order));
        hierarchy.runs.shrink()?;
        let core = Core::new(&hierarchy, contracted as u32, layer.bounds())?;
        budget.afford(hierarchy.bytes() + core.bytes())?;
        if !hierarchy.costs_fit(core.first)? {
            return Err(Halt::OverBudget);
        }
        let mut labels = Labels::new(allocator);
        if contracted == hierarchy.node_count() {
            labels = Labels::build(&hierarchy, budget)?;
            if needs_labels && labels.count() < contracted.min(MOST_LABELS) / 4 {
                return Err(Halt::OverBudget);
            }
        }
        Ok(Self::assemble(layer, hierarchy, labels, core)?)
    }

    /// Adds what is not stored.
    pub(super) fn assemble(layer: &Layer, hierarchy: Hierarchy, labels: Labels, core: Core) -> Result<Self> {
        let mut index = Self { hierarchy, labels, core, shafts: None };
        if layer.rules.moves == Moves::Four && index.bytes() / BYTES_BEFORE_SHAFTS <= layer.bounds().area() {
            index.shafts = Some(Shafts::new(layer, &index.hierarchy)?);
        }
        Ok(index)
    }

    pub fn bytes(&self) -> usize {
        self.hierarchy.bytes() + self.labels.bytes() + self.core.bytes() + self.shafts.as_ref().map_or(0, Shafts::bytes)
    }
}
