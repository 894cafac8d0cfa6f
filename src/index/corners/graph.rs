//! The graph of corners while it is being contracted.

use super::finder::Corners;
use crate::{
    cost::Cost,
    error::Result,
    geometry::Point,
    index::{
        budget::{Budget, Built, Halt},
        progress::Progress,
    },
    map::Layer,
    memory::{Allocator, Buffer},
};

/// The `via` of an arc that is the canonical way from its tail, and of the same edge seen from the other end.
pub(super) const OUTWARD: u32 = u32::MAX;
pub(super) const INWARD: u32 = u32::MAX - 1;

/// Keeps the numbers of arcs, gaps and shortcuts included, within 32 bits.
pub(super) const MOST_ARCS: usize = 1 << 30;

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub cost: Cost,
    pub to: u32,
    /// The node that a shortcut passes.
    pub via: u32,
}

#[derive(Clone, Copy)]
struct List {
    start: u32,
    len: u32,
    room: u32,
}

/// Undirected, with an arc at each end of an edge. Nodes are numbered as the corners are.
pub(super) struct Graph {
    lists: Buffer<List>,
    /// A list that outgrows its room moves to the end.
    arcs: Buffer<Arc>,
    arcs_linked: usize,
}

impl Graph {
    pub fn new(allocator: Allocator, layer: &Layer, corners: &Corners, budget: &mut Budget<'_>) -> Built<Self> {
        let lists = Buffer::filled(allocator, corners.count(), List { start: 0, len: 0, room: 0 })?;
        let mut graph = Self { lists, arcs: Buffer::new(allocator), arcs_linked: 0 };
        let metric = layer.rules.metric();
        let mut found = Buffer::new(allocator);
        // Reaching directly is mutual, so each node's own scan gives its whole list.
        for (node, from) in corners.points().enumerate() {
            let start = graph.arcs.len();
            budget.progress.keep_room(&mut graph.arcs)?;
            found.clear();
            let swept = corners.visible(layer, from, &mut found)?;
            graph.arcs.extend(found.iter().map(|&point| {
                let point = Point::unpack(point as u32);
                let to = corners.number(point).expect("only corners are found");
                Arc { cost: metric.distance(from, point), to: to as u32, via: if node < to { OUTWARD } else { INWARD } }
            }))?;
            let len = (graph.arcs.len() - start) as u32;
            graph.lists[node] = List { start: start as u32, len, room: len };
            budget.spend(4 * swept + 16, 0.05 * node as f64 / corners.count() as f64)?;
            budget.progress.count(16 * len as usize)?;
            budget.afford(graph.arcs.len() * size_of::<Arc>())?;
            if budget.work_is_spent() || graph.arcs.len() > MOST_ARCS {
                return Err(Halt::OverBudget);
            }
        }
        graph.arcs_linked = graph.arcs.len();
        graph.compact(0, &mut budget.progress)?;
        Ok(graph)
    }

    /// Those of contracted nodes included.
    pub fn edge_count(&self) -> usize {
        self.arcs_linked / 2
    }

    pub fn node_count(&self) -> usize {
        self.lists.len()
    }

    #[inline(always)]
    pub fn arcs(&self, node: u32) -> &[Arc] {
        let list = self.lists[node as usize];
        &self.arcs[list.start as usize..][..list.len as usize]
    }

    fn find(&self, node: u32, to: u32) -> Option<usize> {
        Some(self.lists[node as usize].start as usize + self.arcs(node).iter().position(|arc| arc.to == to)?)
    }

    /// Adds an arc, or replaces a dearer one to the same node.
    pub fn link(&mut self, node: u32, arc: Arc, progress: &mut Progress<'_>) -> Result<()> {
        if let Some(index) = self.find(node, arc.to) {
            if arc.cost < self.arcs[index].cost {
                self.arcs[index] = arc;
            }
            return Ok(());
        }
        let List { len, room, .. } = self.lists[node as usize];
        if len == room {
            let room = room + room / 2 + 2;
            if (self.arcs.len() + room as usize) * size_of::<Arc>() > self.arcs.bytes() {
                self.compact(room as usize, progress)?;
            }
            let start = self.lists[node as usize].start as usize;
            let moved = self.arcs.len();
            self.arcs.extend((0..room).map(|_| arc))?;
            self.arcs.copy_within(start..start + len as usize, moved);
            self.lists[node as usize] = List { start: moved as u32, len, room };
        }
        let list = &mut self.lists[node as usize];
        self.arcs[(list.start + list.len) as usize] = arc;
        list.len += 1;
        self.arcs_linked += 1;
        Ok(())
    }

    /// Copies the lists to a new buffer without their gaps, leaving at least `spare` room.
    fn compact(&mut self, spare: usize, progress: &mut Progress<'_>) -> Result<()> {
        let live: usize = self.lists.iter().map(|list| list.len as usize).sum();
        let mut arcs = Buffer::new(self.arcs.allocator());
        arcs.reserve_total(live + live / 4 + spare)?;
        for list in self.lists.iter_mut() {
            let start = arcs.len() as u32;
            arcs.extend(self.arcs[list.start as usize..][..list.len as usize].iter().copied())?;
            *list = List { start, len: list.len, room: list.len };
            progress.count(4 + 4 * list.len as usize)?;
        }
        self.arcs = arcs;
        Ok(())
    }

    pub fn unlink(&mut self, node: u32, to: u32) {
        let index = self.find(node, to).expect("an edge has an arc at each end");
        let list = &mut self.lists[node as usize];
        list.len -= 1;
        self.arcs[index] = self.arcs[(list.start + list.len) as usize];
    }
}
