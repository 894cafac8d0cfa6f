//! Looks beyond a ring for the witnesses that it lacks, by a short run of Dijkstra's algorithm.

use super::graph::{Graph, OUT};
use crate::{
    cost::Cost,
    error::Result,
    index::{marks::FAR, packing::NODES},
    memory::{Allocator, Buffer, heap},
};

pub(super) struct Witness {
    costs: Buffer<Cost>,
    touched: Buffer<u32>,
    /// Each word is a cost above a node.
    heap: Buffer<u64>,
}

impl Witness {
    pub fn new(allocator: Allocator, nodes: usize) -> Result<Self> {
        let costs = Buffer::filled(allocator, nodes, FAR)?;
        Ok(Self { costs, touched: Buffer::new(allocator), heap: Buffer::new(allocator) })
    }

    /// The cost of some way that the last search found, or [`FAR`].
    #[inline(always)]
    pub fn cost(&self, node: u32) -> Cost {
        self.costs[node as usize]
    }

    /// Spreads from `source` as far as the cost `furthest`, from at most `most` nodes, and never from `avoided`.
    /// Giving up early only adds a shortcut that was not needed. Returns the work done.
    pub fn search(&mut self, graph: &Graph, source: u32, avoided: u32, furthest: Cost, most: usize) -> Result<usize> {
        let costs = &mut *self.costs;
        self.touched.iter().for_each(|&node| costs[node as usize] = FAR);
        self.touched.clear();
        self.heap.clear();
        self.touched.push(source)?;
        self.heap.push(source.into())?;
        costs[source as usize] = 0;
        let mut work = 0;
        let mut left = most;
        while left > 0
            && let Some(word) = heap::pop(&mut self.heap)
        {
            let node = NODES.number(word);
            let cost = NODES.cost(word);
            if cost > costs[node as usize] || node == avoided {
                continue;
            }
            left -= 1;
            let neighbours = graph.neighbours(node);
            for neighbour in neighbours {
                let cost = cost + neighbour.arcs[OUT].cost();
                let known = &mut costs[neighbour.node as usize];
                if cost < (furthest + 1).min(*known) {
                    *known = cost;
                    self.touched.push(neighbour.node)?;
                    heap::push(&mut self.heap, NODES.pack(cost, neighbour.node))?;
                }
            }
            work += 8 + neighbours.len();
        }
        Ok(work + 8 * self.touched.len())
    }
}
