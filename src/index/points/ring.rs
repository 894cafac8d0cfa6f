//! The neighbours of one node, and the cheapest ways between them that keep to those neighbours.
//!
//! Taking a node out calls for a shortcut between two of its neighbours unless there is a *witness*: another way
//! between them that is as cheap. On a grid most witnesses pass only other neighbours. So the arcs among them are
//! copied to a small matrix, which the Floyd-Warshall algorithm closes, eight entries to an instruction.

use super::graph::{Arc, Graph, IN, Neighbour, OUT};
use crate::{
    cost::Cost,
    error::Result,
    index::marks::FAR,
    memory::{Allocator, Buffer},
    simd::Backend,
};

/// A node with more neighbours than this is not taken out.
pub(super) const LARGEST_RING: usize = 248;
const LANES: usize = 8;
/// In the matrix, no way or one too dear to count. Two of these can be added.
const NO_WAY: u32 = u32::MAX / 2;

pub(super) struct Ring {
    /// Those arcs to and from the node that no cheapest path needs are left out.
    pub members: Buffer<Neighbour>,
    /// For each node of the graph, its place among the members plus one, or 0.
    places: Buffer<u8>,
    /// A row for each member that a way starts at.
    matrix: Buffer<[u32; LANES]>,
    vectors_per_row: usize,
    backend: Backend,
}

impl Ring {
    pub fn new(allocator: Allocator, backend: Backend, nodes: usize) -> Result<Self> {
        let places = Buffer::zeroed(allocator, nodes)?;
        Ok(Self {
            members: Buffer::new(allocator),
            places,
            matrix: Buffer::new(allocator),
            vectors_per_row: 0,
            backend,
        })
    }

    /// Makes this the ring of `node`. Returns the work done.
    pub fn gather(&mut self, graph: &Graph, node: u32) -> Result<usize> {
        self.members.clear();
        self.members.extend(graph.neighbours(node).iter().copied())?;
        let count = self.members.len();
        let vectors = count.div_ceil(LANES).max(1);
        self.vectors_per_row = vectors;
        self.matrix.clear();
        self.matrix.extend((0..count * vectors).map(|_| [NO_WAY; LANES]))?;

        let places = &mut *self.places;
        self.members.iter().zip(1..).for_each(|(member, place)| places[member.node as usize] = place);
        let mut work = 16 + count * count * vectors / 4;
        for (from, member) in self.members.iter().enumerate() {
            let row = self.matrix[from * vectors..][..vectors].as_flattened_mut();
            let neighbours = graph.neighbours(member.node);
            for neighbour in neighbours {
                // Sending the arcs that leave the ring to the diagonal is cheaper than a branch.
                let to = usize::from(places[neighbour.node as usize]).checked_sub(1).unwrap_or(from);
                row[to] = narrow(neighbour.arcs[OUT].cost());
            }
            row[from] = NO_WAY;
            work += neighbours.len();
        }
        self.members.iter().for_each(|member| places[member.node as usize] = 0);

        // A constant width lets the compiler unroll each row.
        self.backend.run(
            #[inline(always)]
            || match vectors {
                1 => close::<1>(&mut self.matrix, 1),
                2 => close::<2>(&mut self.matrix, 2),
                3 => close::<3>(&mut self.matrix, 3),
                4 => close::<4>(&mut self.matrix, 4),
                _ => close::<{ LARGEST_RING / LANES }>(&mut self.matrix, vectors),
            },
        );
        Ok(work)
    }

    /// The costs from one member to each, and then some padding.
    #[inline(always)]
    fn row(&self, from: usize) -> &[u32] {
        self.matrix[from * self.vectors_per_row..][..self.vectors_per_row].as_flattened()
    }

    /// Leaves out each arc of the node that is no cheaper than a way by another member.
    pub fn drop_needless_arcs(&mut self) {
        let count = self.members.len();
        let inward = self.costs(IN);
        let mut by_another = [NO_WAY; LARGEST_RING];
        for from in 0..count {
            let row = self.row(from);
            let outward = narrow(self.members[from].arcs[OUT].cost());
            by_another.iter_mut().zip(row).for_each(|(best, way)| *best = (outward + way).min(*best));
            let best = row.iter().zip(&inward).map(|(way, last)| way + last).fold(NO_WAY, u32::min);
            if best < NO_WAY && best <= inward[from] {
                self.members[from].arcs[IN] = Arc::NONE;
            }
        }
        for (member, best) in self.members.iter_mut().zip(by_another) {
            if best < NO_WAY && Cost::from(best) <= member.arcs[OUT].cost() {
                member.arcs[OUT] = Arc::NONE;
            }
        }
    }

    #[inline(always)]
    fn costs(&self, flow: usize) -> [u32; LARGEST_RING] {
        let mut costs = [NO_WAY; LARGEST_RING];
        costs.iter_mut().zip(self.members.iter()).for_each(|(cost, member)| *cost = narrow(member.arcs[flow].cost()));
        costs
    }

    /// The members to which the way from member `from` through the node has no witness here, each with its cost.
    #[inline(always)]
    pub fn unwitnessed(&self, from: usize) -> impl Iterator<Item = (&Neighbour, Cost)> {
        let first = self.members[from].arcs[IN].cost();
        self.members.iter().zip(self.row(from)).enumerate().filter_map(move |(to, (member, &way))| {
            let through = first + member.arcs[OUT].cost();
            let unwitnessed = (way == NO_WAY) | (Cost::from(way) > through);
            (unwitnessed & (through < FAR) & (to != from)).then_some((member, through))
        })
    }

    /// About how many shortcuts taking the node out would add.
    pub fn count_shortcuts(&self) -> u32 {
        let outward = self.costs(OUT);
        let mut shortcuts = 0;
        for (from, member) in self.members.iter().enumerate() {
            let first = narrow(member.arcs[IN].cost());
            let row = self.row(from);
            shortcuts += row.iter().zip(&outward).map(|(&way, last)| u32::from(way > first + last)).sum::<u32>();
            shortcuts -= u32::from(row[from] > first + outward[from]);
        }
        shortcuts
    }
}

#[inline(always)]
fn narrow(cost: Cost) -> u32 {
    cost.min(NO_WAY.into()) as u32
}

/// Lets the ways pass each member in turn. Rows are `vectors` wide, which is at most `MOST`.
#[inline(always)]
fn close<const MOST: usize>(matrix: &mut [[u32; LANES]], vectors: usize) {
    let mut onward = [[0; LANES]; MOST];
    for middle in 0..matrix.len() / vectors {
        onward[..vectors].copy_from_slice(&matrix[middle * vectors..][..vectors]);
        for row in matrix.chunks_exact_mut(vectors) {
            let first = row.as_flattened()[middle];
            for (ways, onward) in row.iter_mut().zip(&onward) {
                *ways = std::array::from_fn(|lane| ways[lane].min(first + onward[lane]));
            }
        }
    }
}
