//! Works out which shortcuts must replace a node: those between neighbours that have no *witness*, which is another
//! way between them that is as cheap.

use super::graph::Graph;
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    index::packing::NODES,
    memory::{Allocator, Buffer, heap},
};

const UNREACHED: Cost = UNLIMITED;

pub(super) struct Witness {
    costs: Buffer<Cost>,
    /// For a neighbour that still needs a witness, the cost by way of the node; otherwise 0.
    wanted: Buffer<Cost>,
    touched: Buffer<u32>,
    heap: Buffer<u64>,
    /// Pairs of places in the node's list of arcs.
    pub shortcuts: Buffer<[u32; 2]>,
}

impl Witness {
    pub fn new(allocator: Allocator, nodes: usize) -> Result<Self> {
        Ok(Self {
            costs: Buffer::filled(allocator, nodes, UNREACHED)?,
            wanted: Buffer::zeroed(allocator, nodes)?,
            touched: Buffer::new(allocator),
            heap: Buffer::new(allocator),
            shortcuts: Buffer::new(allocator),
        })
    }

    /// Fills `shortcuts` for one neighbour in every `gap`, expanding at most `effort` nodes from each. Giving up
    /// early only adds a shortcut that was not needed. Returns the work done.
    pub fn examine(&mut self, graph: &Graph, node: u32, gap: usize, effort: usize) -> Result<usize> {
        self.shortcuts.clear();
        let arcs = graph.arcs(node);
        let mut work = 0;
        for (first, from) in arcs.iter().enumerate().skip(gap.div_ceil(2)).step_by(gap) {
            let mut furthest = 0;
            for to in &arcs[..first] {
                self.wanted[to.to as usize] = from.cost + to.cost;
                furthest = furthest.max(from.cost + to.cost);
            }
            // A cost of 0 keeps the search from entering the node.
            self.costs[node as usize] = 0;
            work += self.search(graph, from.to, first, furthest, effort)?;
            self.costs[node as usize] = UNREACHED;
            for (second, to) in arcs[..first].iter().enumerate() {
                let wanted = std::mem::take(&mut self.wanted[to.to as usize]);
                if wanted == 0 {
                    continue;
                }
                // One more step back from the far end finds many witnesses that the search stopped short of.
                let last_steps = graph.arcs(to.to);
                let witness = last_steps.iter().position(|arc| self.costs[arc.to as usize] + arc.cost <= wanted);
                work += witness.unwrap_or(last_steps.len()) / 2;
                if witness.is_none() {
                    self.shortcuts.push([first as u32, second as u32])?;
                }
            }
            self.touched.iter().for_each(|&touched| self.costs[touched as usize] = UNREACHED);
        }
        Ok(work)
    }

    /// Dijkstra's algorithm from one neighbour, until no other wants a witness or `effort` nodes have been expanded.
    fn search(
        &mut self,
        graph: &Graph,
        from: u32,
        mut unwitnessed: usize,
        furthest: Cost,
        effort: usize,
    ) -> Result<usize> {
        self.touched.clear();
        self.heap.clear();
        self.touched.push(from)?;
        self.heap.push(from.into())?;
        self.costs[from as usize] = 0;
        let mut work = 0;
        let mut expanded = 0;
        while expanded < effort
            && unwitnessed > 0
            && let Some(word) = heap::pop(&mut self.heap)
        {
            let node = NODES.number(word);
            let cost = NODES.cost(word);
            if cost > self.costs[node as usize] {
                continue;
            }
            expanded += 1;
            work += 8 + graph.arcs(node).len();
            for arc in graph.arcs(node) {
                let to = arc.to as usize;
                let cost = cost + arc.cost;
                if (cost <= furthest) & (cost < self.costs[to]) {
                    self.touched.push(arc.to)?;
                    self.costs[to] = cost;
                    if cost <= self.wanted[to] {
                        self.wanted[to] = 0;
                        unwitnessed -= 1;
                    }
                    if expanded < effort {
                        heap::push(&mut self.heap, NODES.pack(cost, arc.to))?;
                    }
                    work += 4;
                }
            }
        }
        Ok(work)
    }
}
