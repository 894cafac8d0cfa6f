//! Puts the parts of a corner index together, within the budget.

use super::{
    contraction::contract,
    finder::Corners,
    graph::Graph,
    hierarchy::Hierarchy,
    labels::{Labels, MOST_LABELS},
    limits::MOST_NODES,
    shafts::Shafts,
};
use crate::{
    cost::price_of,
    error::Result,
    index::{
        budget::{Budget, Built, Halt},
        progress::Progress,
    },
    map::Layer,
    memory::{Allocator, Buffer, Holder, holds},
    rules::Moves,
};

/// Shafts take up to 15 bytes a cell, so they are added only if the index so far takes at most this many for each.
const BYTES_BEFORE_SHAFTS: usize = 64;
/// What it takes to find the two halves of a shortcut.
const WORK_PER_EDGE: usize = 64;

pub(in crate::index) struct CornerIndex {
    pub(super) hierarchy: Hierarchy,
    pub(super) labels: Labels,
    pub(super) shafts: Option<Shafts>,
}

holds!(CornerIndex { hierarchy, labels, shafts });

impl CornerIndex {
    /// Whether cheapest paths on this layer bend only at corners.
    pub fn serves(layer: &Layer) -> bool {
        matches!(layer.rules.moves, Moves::Four | Moves::Eight)
            && layer.terrain.is_even()
            && layer.features.is_plain()
            && layer.terrain.cheapest().is_multiple_of(price_of(1))
    }

    pub fn build(allocator: Allocator, layer: &Layer, budget: &mut Budget<'_>) -> Built<Self> {
        let corners = Corners::new(allocator, layer)?;
        if corners.count() > MOST_NODES {
            return Err(Halt::OverBudget);
        }
        let mut graph = Graph::new(allocator, layer, &corners, budget)?;
        let order = contract(allocator, &mut graph, budget)?;
        let mut ranks = Buffer::zeroed(allocator, order.len())?;
        order.iter().zip(0..).for_each(|(&corner, rank)| ranks[corner as usize] = rank);
        let mut hierarchy = Hierarchy::new(corners, ranks)?;
        hierarchy.edges.reserve_total(order.iter().map(|&corner| graph.arcs(corner).len()).sum())?;
        for &corner in order.iter() {
            let runs = hierarchy.runs.len();
            budget.progress.keep_room(&mut hierarchy.runs)?;
            hierarchy.add_node(layer, &graph, corner)?;
            budget.spend(16, 0.7)?;
            budget.progress.count(WORK_PER_EDGE * graph.arcs(corner).len() + hierarchy.runs.len() - runs)?;
            budget.afford(hierarchy.edges.bytes() + size_of_val(&*hierarchy.runs))?;
        }
        drop((graph, order));
        let runs = hierarchy.runs.len();
        budget.progress.move_to(&mut hierarchy.runs, runs)?;
        budget.afford(hierarchy.held())?;
        if !hierarchy.costs_fit(&mut budget.progress)? {
            return Err(Halt::OverBudget);
        }
        let labels = Labels::build(&hierarchy, budget)?;
        // With 4-way moves, a search of the grid beats the long climbs that are left when few labels fit.
        if layer.rules.moves == Moves::Four && labels.count() < hierarchy.node_count().min(MOST_LABELS) / 4 {
            return Err(Halt::OverBudget);
        }
        Ok(Self::assemble(layer, hierarchy, labels, &mut budget.progress)?)
    }

    /// Adds what is not stored.
    pub(super) fn assemble(
        layer: &Layer,
        hierarchy: Hierarchy,
        labels: Labels,
        progress: &mut Progress<'_>,
    ) -> Result<Self> {
        let mut index = Self { hierarchy, labels, shafts: None };
        if layer.rules.moves == Moves::Four && index.held() / BYTES_BEFORE_SHAFTS <= layer.bounds().area() {
            index.shafts = Some(Shafts::new(layer, &index.hierarchy, progress)?);
        }
        Ok(index)
    }
}
