//! Hub labels for the top of the hierarchy.
//!
//! A node's *label* lists some higher nodes, its *hubs*, each with the cost of climbing there. Any two labelled nodes
//! share a hub on a cheapest path between them, so comparing two lists takes the place of a search
//! (Abraham, Delling, Goldberg and Werneck, "Hierarchical Hub Labelings for Shortest Paths", 2012).

use super::{hierarchy::Hierarchy, limits::MOST_EDGES};
use crate::{
    cost::Cost,
    error::Result,
    index::{budget::Budget, packing::HUBS},
    memory::{Allocator, Buffer, Holder, holds},
};

pub(super) const MOST_LABELS: usize = HUBS.capacity();
/// Labels are kept in chunks of this many entries, so that growing never holds two copies of them all.
pub(super) const CHUNK: usize = 1 << 15;

/// From the top: 37 bits for the cost to the hub, 9 for which of the node's edges leads there, 18 for the hub.
#[derive(Clone, Copy)]
pub(super) struct HubCost(pub u64);

impl HubCost {
    fn new(hub: usize, edge: usize, cost: Cost) -> Self {
        Self(HUBS.pack(cost * MOST_EDGES as u64 + edge as u64, hub as u32))
    }

    /// The hub's depth from the top of the hierarchy.
    #[inline(always)]
    pub fn hub(self) -> usize {
        HUBS.number(self.0) as usize
    }

    #[inline(always)]
    pub fn edge(self) -> usize {
        HUBS.cost(self.0) as usize % MOST_EDGES
    }

    #[inline(always)]
    pub fn cost(self) -> Cost {
        HUBS.cost(self.0) / MOST_EDGES as u64
    }
}

#[derive(Clone, Copy)]
struct LabelPlace {
    chunk: u32,
    start: u16,
    len: u16,
}

/// By depth from the top. Each label is sorted by hub, and so ends with the node itself.
pub(super) struct Labels {
    spans: Buffer<LabelPlace>,
    chunks: Buffer<Buffer<HubCost>>,
}

holds!(Labels { spans, chunks });

impl Labels {
    pub fn new(allocator: Allocator) -> Self {
        Self { spans: Buffer::new(allocator), chunks: Buffer::new(allocator) }
    }

    /// Labels nodes from the top down until they or the budget run out.
    ///
    /// Every edge of a node leads to one that has its label already. So the node's possible hubs are those of its
    /// neighbours, each by the cheapest edge, which `best` collects. The needless ones are then left out.
    pub fn build(hierarchy: &Hierarchy, budget: &mut Budget<'_>) -> Result<Self> {
        let allocator = hierarchy.ranks.allocator();
        let wanted = hierarchy.node_count().min(MOST_LABELS);
        let mut labels = Self::new(allocator);
        let mut best = Buffer::filled(allocator, wanted, HubCost(u64::MAX))?;
        let mut hubs = Buffer::new(allocator);
        let mut label = Buffer::new(allocator);
        let fixed_bytes = hierarchy.held();
        for depth in 0..wanted {
            let mut work = 16;
            for (index, edge) in hierarchy.edges_of(hierarchy.mirrored(depth as u32)).iter().enumerate() {
                for above in labels.get(hierarchy.mirrored(edge.to) as usize) {
                    let entry = &mut best[above.hub()];
                    if entry.0 == u64::MAX {
                        hubs.push(above.hub() as u64)?;
                    }
                    entry.0 = entry.0.min(HubCost::new(above.hub(), index, above.cost() + edge.cost).0);
                    work += 1;
                }
            }
            hubs.sort_unstable();
            label.clear();
            for &hub in hubs.iter() {
                // A hub is needless if a higher one is on a way to it that is as cheap.
                let entry = best[hub as usize];
                let theirs = labels.get(hub as usize);
                let higher = theirs[..theirs.len() - 1]
                    .iter()
                    .rev()
                    .position(|higher| best[higher.hub()].cost() + higher.cost() <= entry.cost());
                work += higher.unwrap_or(theirs.len()) / 2 + 8;
                if higher.is_none() {
                    label.push(entry)?;
                }
            }
            label.push(HubCost::new(depth, 0, 0))?;
            hubs.iter().for_each(|&hub| best[hub as usize] = HubCost(u64::MAX));
            hubs.clear();
            let bytes =
                fixed_bytes + 2 * labels.spans.bytes() + (labels.chunks.len() + 1) * CHUNK * size_of::<HubCost>();
            budget.spend(work, 0.7 + 0.3 * depth as f64 / wanted as f64)?;
            if budget.work_is_spent() || budget.afford(bytes).is_err() || label.len() > CHUNK {
                break;
            }
            labels.push(label.iter().copied())?;
        }
        Ok(labels)
    }

    /// Adds the next label, of at most [`CHUNK`] entries.
    pub fn push(&mut self, label: impl ExactSizeIterator<Item = HubCost>) -> Result<()> {
        if self.chunks.last().is_none_or(|chunk| chunk.len() + label.len() > CHUNK) {
            self.chunks.push(Buffer::new(self.spans.allocator()))?;
        }
        let last = self.chunks.len() - 1;
        let chunk = &mut self.chunks[last];
        // Only the first chunk starts small, for the sake of small maps.
        chunk.reserve_total(if last == 0 { (chunk.len() + label.len()).next_power_of_two() } else { CHUNK })?;
        self.spans.push(LabelPlace { chunk: last as u32, start: chunk.len() as u16, len: label.len() as u16 })?;
        chunk.extend(label)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.spans.len()
    }

    #[inline(always)]
    pub fn get(&self, depth: usize) -> &[HubCost] {
        let span = self.spans[depth];
        &self.chunks[span.chunk as usize][span.start.into()..][..span.len.into()]
    }
}
