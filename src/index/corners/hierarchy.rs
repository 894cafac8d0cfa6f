//! The ranked corners, each with its edges to higher ranks and the runs that walk them.

use super::{
    finder::Corners,
    graph::{Graph, INWARD, OUTWARD},
    limits::{HIGHEST_CLIMB, MOST_NODES},
};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::Point,
    index::{
        budget::{Built, Halt},
        progress::Progress,
    },
    map::Layer,
    memory::{Buffer, holds},
    path::{Run, push_joining, push_segment, push_segment_back},
};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub cost: Cost,
    pub to: u32,
    /// Its runs start where those of the edge before end.
    runs_end: u32,
}

/// A node is known by its rank. Costs are for floor of cost 1.
pub(super) struct Hierarchy {
    pub corners: Corners,
    /// The rank of each corner, and the packed point of each rank.
    pub ranks: Buffer<u32>,
    points: Buffer<u32>,
    /// Where each node's edges start, and then where the last one's end.
    edge_starts: Buffer<u32>,
    pub edges: Buffer<Edge>,
    pub runs: Buffer<Run>,
}

holds!(Hierarchy { corners, ranks, points, edge_starts, edges, runs });

impl Hierarchy {
    /// One with no edges yet. `ranks` must hold each number below the count of corners once.
    pub fn new(corners: Corners, ranks: Buffer<u32>) -> Result<Self> {
        let allocator = ranks.allocator();
        let mut points = Buffer::filled(allocator, corners.count(), u32::MAX)?;
        for (point, &rank) in corners.points().zip(ranks.iter()) {
            *points.get_mut(rank as usize).ok_or(Error::IndexDamaged)? = point.packed();
        }
        if points.contains(&u32::MAX) || points.len() > MOST_NODES {
            return Err(Error::IndexDamaged);
        }
        let mut edge_starts = Buffer::new(allocator);
        edge_starts.reserve_total(corners.count() + 1)?;
        edge_starts.push(0)?;
        Ok(Self { corners, ranks, points, edge_starts, edges: Buffer::new(allocator), runs: Buffer::new(allocator) })
    }

    /// Adds the edges of the next rank. A shortcut's runs are those of two edges from a lower one.
    pub fn add_node(&mut self, layer: &Layer, graph: &Graph, corner: u32) -> Built<()> {
        let node = self.ranks[corner as usize];
        for arc in graph.arcs(corner) {
            let to = self.ranks[arc.to as usize];
            let tail = self.point(node);
            let head = self.point(to);
            match arc.via {
                OUTWARD => push_segment(&mut self.runs, layer.rules.moves, tail, head)?,
                INWARD => push_segment_back(&mut self.runs, layer.rules.moves, head, tail)?,
                via => {
                    let via = self.ranks[via as usize];
                    let [down, up] = [node, to].map(|end| self.run_range(self.edge_between(via, end)));
                    let first = self.runs.len();
                    for (index, reversed) in down.rev().map(|index| (index, true)).chain(up.map(|index| (index, false)))
                    {
                        let run = if reversed { self.runs[index].reversed() } else { self.runs[index] };
                        push_joining(&mut self.runs, first, run)?;
                    }
                }
            }
            let runs_end = u32::try_from(self.runs.len()).map_err(|_| Halt::OverBudget)?;
            self.add_edge(to, arc.cost, runs_end)?;
        }
        Ok(self.end_node()?)
    }

    pub fn add_edge(&mut self, to: u32, cost: Cost, runs_end: u32) -> Result<()> {
        self.edges.push(Edge { cost, to, runs_end })
    }

    pub fn end_node(&mut self) -> Result<()> {
        self.edge_starts.push(self.edges.len() as u32)
    }

    /// Whether no climb costs more than [`HIGHEST_CLIMB`].
    pub fn costs_fit(&self, progress: &mut Progress<'_>) -> Result<bool> {
        let mut heights = Buffer::<Cost>::zeroed(self.ranks.allocator(), self.node_count())?;
        for node in (0..self.node_count()).rev() {
            let edges = self.edges_of(node as u32);
            heights[node] = edges.iter().map(|edge| edge.cost + heights[edge.to as usize]).max().unwrap_or(0);
            if heights[node] > HIGHEST_CLIMB {
                return Ok(false);
            }
            progress.count(1 + edges.len())?;
        }
        Ok(true)
    }

    #[inline(always)]
    pub fn node_count(&self) -> usize {
        self.points.len()
    }

    /// Turns a rank into a depth counted from the top, and back.
    #[inline(always)]
    pub fn mirrored(&self, node: u32) -> u32 {
        self.node_count() as u32 - 1 - node
    }

    #[inline(always)]
    pub fn point(&self, node: u32) -> Point {
        Point::unpack(self.points[node as usize])
    }

    #[inline(always)]
    pub fn node_at(&self, point: Point) -> Option<u32> {
        Some(self.ranks[self.corners.number(point)?])
    }

    /// The node at a turn that a fan found.
    #[inline(always)]
    pub fn node_at_turn(&self, packed: u64) -> u32 {
        self.node_at(Point::unpack(packed as u32)).expect("a turn is a corner")
    }

    #[inline(always)]
    pub fn edge_range(&self, node: u32) -> Range<usize> {
        self.edge_starts[node as usize] as usize..self.edge_starts[node as usize + 1] as usize
    }

    #[inline(always)]
    pub fn edges_of(&self, node: u32) -> &[Edge] {
        &self.edges[self.edge_range(node)]
    }

    /// The cheapest edge from `node` to `to`, which must exist.
    pub fn edge_between(&self, node: u32, to: u32) -> usize {
        let candidates = self.edge_range(node).filter(|&edge| self.edges[edge].to == to);
        candidates.min_by_key(|&edge| self.edges[edge].cost).expect("the edge was followed before")
    }

    #[inline(always)]
    pub fn run_range(&self, edge: usize) -> Range<usize> {
        self.edges[..edge].last().map_or(0, |before| before.runs_end as usize)..self.edges[edge].runs_end as usize
    }
}
