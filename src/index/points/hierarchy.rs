//! Each node's edges to and from higher levels, and how to turn an edge back into steps.
//!
//! About half of all edges are single steps. Those take one bit each, and their costs come from the map.

use super::graph::{Arc, DIRECT, IN, Neighbour, OUT};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::{Heading, Point, Rect, heading_of, opposite, set_bits},
    index::{
        budget::{Built, Halt},
        packing::NODES,
        progress::Progress,
    },
    map::{Steps, Way},
    memory::{Allocator, Buffer, holds},
    path::Trail,
};
use std::ops::Range;

/// The level of the nodes that were never taken out.
pub(super) const CORE: u8 = u8::MAX;

/// An edge that is listed: a cost, above the node at its other end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Edge(pub u64);

impl Edge {
    #[inline(always)]
    pub fn cost(self) -> Cost {
        NODES.cost(self.0)
    }

    #[inline(always)]
    pub fn node(self) -> u32 {
        NODES.number(self.0)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Where its listed edges start: those that leave it, then those that come to it.
    pub first: u32,
    pub counts: [u8; 2],
    /// The headings of the neighbours that a step goes to, and of those that one comes from.
    pub steps: [u8; 2],
}

/// A node below the core holds its edges to and from higher levels. One in it lists those to the rest of the core.
pub(super) struct Hierarchy {
    pub bounds: Rect,
    pub levels: Buffer<u8>,
    pub nodes: Buffer<Node>,
    pub edges: Buffer<Edge>,
    /// For each edge, the lower node that it passes, or [`DIRECT`].
    pub vias: Buffer<u32>,
}

holds!(Hierarchy { levels, nodes, edges, vias } besides { bounds });

impl Hierarchy {
    pub fn new(allocator: Allocator, bounds: Rect) -> Result<Self> {
        Ok(Self {
            bounds,
            levels: Buffer::zeroed(allocator, bounds.area())?,
            nodes: Buffer::filled(allocator, bounds.area(), Node::default())?,
            edges: Buffer::new(allocator),
            vias: Buffer::new(allocator),
        })
    }

    /// Gives a node its edges, and lifts their other ends above it.
    pub fn add_node(&mut self, steps: &Steps<'_>, node: u32, neighbours: &[Neighbour]) -> Built<()> {
        let here = self.point(node);
        let mut record = Node { first: self.next_edge()?, ..Node::default() };
        for flow in [OUT, IN] {
            for neighbour in neighbours.iter().filter(|neighbour| neighbour.arcs[flow] != Arc::NONE) {
                let arc = neighbour.arcs[flow];
                let level = self.level(neighbour.node).max(self.level(node) + 1);
                self.levels[neighbour.node as usize] = level;
                let heading = heading_between(here, self.point(neighbour.node)).filter(|_| arc.via() == DIRECT);
                match heading.filter(|&heading| step_beside(steps, here, heading, flow) == Some(arc.cost())) {
                    Some(heading) => record.steps[flow] |= 1 << heading,
                    None => {
                        self.list(neighbour.node, arc)?;
                        record.counts[flow] += 1;
                    }
                }
            }
        }
        self.nodes[node as usize] = record;
        Ok(())
    }

    pub fn add_core_node(&mut self, node: u32, neighbours: &[Neighbour]) -> Built<()> {
        let first = self.next_edge()?;
        for neighbour in neighbours.iter().filter(|neighbour| neighbour.arcs[OUT] != Arc::NONE) {
            self.list(neighbour.node, neighbour.arcs[OUT])?;
        }
        let count = u8::try_from(self.next_edge()? - first).map_err(|_| Halt::OverBudget)?;
        self.levels[node as usize] = CORE;
        self.nodes[node as usize] = Node { first, counts: [count, 0], steps: [0; 2] };
        Ok(())
    }

    fn next_edge(&self) -> Built<u32> {
        u32::try_from(self.edges.len()).map_err(|_| Halt::OverBudget)
    }

    fn list(&mut self, other: u32, arc: Arc) -> Result<()> {
        self.edges.push(Edge(NODES.pack(arc.cost(), other)))?;
        self.vias.push(arc.via())
    }

    /// Puts the edges in the order of their nodes, so that those near on the map are near in memory.
    pub fn sort_edges(&mut self, progress: &mut Progress<'_>) -> Result<()> {
        let mut edges = Buffer::new(self.edges.allocator());
        let mut vias = Buffer::new(self.edges.allocator());
        edges.reserve_total(self.edges.len())?;
        vias.reserve_total(self.edges.len())?;
        for node in 0..self.nodes.len() as u32 {
            let range = self.edge_range(node, OUT).start..self.edge_range(node, IN).end;
            progress.count(16 + 4 * range.len())?;
            self.nodes[node as usize].first = edges.len() as u32;
            edges.extend(self.edges[range.clone()].iter().copied())?;
            vias.extend(self.vias[range].iter().copied())?;
        }
        self.edges = edges;
        self.vias = vias;
        Ok(())
    }

    /// What it holds once its edges are sorted.
    pub fn bytes_in_use(&self) -> usize {
        self.levels.bytes() + self.nodes.bytes() + size_of_val(&*self.edges) + size_of_val(&*self.vias)
    }

    #[inline(always)]
    pub fn point(&self, node: u32) -> Point {
        let width = self.bounds.right as u32;
        Point::new((node % width) as i32, (node / width) as i32)
    }

    #[inline(always)]
    pub fn level(&self, node: u32) -> u8 {
        self.levels[node as usize]
    }

    #[inline(always)]
    pub fn edge_range(&self, node: u32, flow: usize) -> Range<usize> {
        let Node { first, counts, .. } = self.nodes[node as usize];
        let start = first as usize + if flow == IN { counts[OUT].into() } else { 0 };
        start..start + usize::from(counts[flow])
    }

    /// Gives the other end and the cost of each edge of a node in one flow, until `visit` returns true.
    #[inline(always)]
    pub fn any_edge(
        &self,
        steps: &Steps<'_>,
        node: u32,
        flow: usize,
        mut visit: impl FnMut(u32, Cost) -> Result<bool>,
    ) -> Result<bool> {
        for heading in set_bits(self.nodes[node as usize].steps[flow]) {
            let here = self.point(node);
            let beside = here.moved(heading, 1);
            let (from, heading, to) =
                if flow == OUT { (here, heading, beside) } else { (beside, opposite(heading), here) };
            if visit(self.bounds.index(beside) as u32, steps.step_cost(from, heading, to))? {
                return Ok(true);
            }
        }
        for edge in &self.edges[self.edge_range(node, flow)] {
            if visit(edge.node(), edge.cost())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The node that would hold an edge, in which flow, and the edge's other end.
    #[inline(always)]
    pub fn holder(&self, from: u32, to: u32) -> (u32, usize, u32) {
        if self.level(from) <= self.level(to) { (from, OUT, to) } else { (to, IN, from) }
    }

    /// The number of the edge between two nodes, if it is listed.
    #[inline(always)]
    pub fn listed(&self, from: u32, to: u32) -> Option<usize> {
        let (node, flow, other) = self.holder(from, to);
        let range = self.edge_range(node, flow);
        Some(range.start + self.edges[range].iter().position(|edge| edge.node() == other)?)
    }

    /// Pops edges off `stack` until it is empty, and gathers their steps backward. An edge is given by [`pair`].
    /// Each step is taken from `steps_left`, which only forged bytes can use up.
    pub fn unpack(
        &self,
        steps: &Steps<'_>,
        stack: &mut Buffer<u64>,
        steps_left: &mut usize,
        trail: &mut Trail,
    ) -> Result<()> {
        while let Some(word) = stack.pop() {
            let mut from = (word >> 32) as u32;
            let to = word as u32;
            let is_listed = loop {
                match self.listed(from, to).map(|edge| self.vias[edge]) {
                    None => break false,
                    Some(DIRECT) => break true,
                    Some(via) => {
                        stack.push(pair(from, via))?;
                        from = via;
                    }
                }
            };
            let [from, to] = [self.point(from), self.point(to)];
            let way = match is_listed {
                true => cheapest_way(steps, from, to).ok_or(Error::IndexDamaged)?.0,
                false => Way::Step(heading_of(to.x - from.x, to.y - from.y)),
            };
            *steps_left = steps_left.checked_sub(1).ok_or(Error::IndexDamaged)?;
            trail.push_back(from, way, to)?;
        }
        Ok(())
    }
}

#[inline(always)]
pub(super) fn pair(from: u32, to: u32) -> u64 {
    u64::from(from) << 32 | u64::from(to)
}

/// The heading from one point to another, if they are next to each other in the array.
pub(super) fn heading_between(from: Point, to: Point) -> Option<Heading> {
    Some(heading_of(to.x - from.x, to.y - from.y)).filter(|&heading| from.moved(heading, 1) == to)
}

/// The cost of the step to (`OUT`) or from (`IN`) the point beside `here`, if there is one that crosses no seam.
pub(super) fn step_beside(steps: &Steps<'_>, here: Point, heading: Heading, flow: usize) -> Option<Cost> {
    let step = if flow == OUT { steps.step(here, heading) } else { steps.step_into(here, opposite(heading)) };
    step.filter(|&(other, _)| other == here.moved(heading, 1)).map(|(_, cost)| cost)
}

/// The cheapest single step or link between two points.
pub(super) fn cheapest_way(steps: &Steps<'_>, from: Point, to: Point) -> Option<(Way, Cost)> {
    let step = heading_between(from, to)
        .and_then(|heading| Some((Way::Step(heading), step_beside(steps, from, heading, OUT)?)));
    let leaps = steps.leaps(from, false).filter(|&(_, end, _)| end == to).map(|(way, _, cost)| (way, cost));
    step.into_iter().chain(leaps).min_by_key(|&(_, cost)| cost)
}
