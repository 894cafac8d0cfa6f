//! The directed graph of points while it is being contracted.

use crate::{
    cost::Cost,
    error::Result,
    geometry::set_bits,
    index::{
        budget::{Budget, Built, Halt},
        marks::FAR,
        packing::{NODES, VIAS},
        progress::Progress,
    },
    map::Steps,
    memory::{Allocator, Buffer},
};

/// A node is a point's place in row-major order, and shares a word with a cost.
pub(super) const MOST_NODES: usize = NODES.capacity();
/// The most that one arc may cost.
pub(super) const DEAREST_ARC: Cost = (1 << 38) - 1;
/// The `via` of an arc that is one step or link.
pub(super) const DIRECT: u32 = MOST_NODES as u32;
/// The two arcs between a node and a neighbour: the one that leaves the node, and the one that comes to it.
pub(super) const OUT: usize = 0;
pub(super) const IN: usize = 1;

const MOST_NEIGHBOURS: usize = 1 << 12;
const NODES_PER_POOL: usize = 256;

/// A cost, above the node that a shortcut passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Arc(u64);

impl Arc {
    /// It costs [`FAR`].
    pub const NONE: Self = Self(VIAS.pack(FAR, 0));

    pub fn new(cost: Cost, via: u32) -> Self {
        Self(VIAS.pack(cost, via))
    }

    #[inline(always)]
    pub fn cost(self) -> Cost {
        VIAS.cost(self.0)
    }

    pub fn via(self) -> u32 {
        VIAS.number(self.0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub arcs: [Arc; 2],
    pub node: u32,
}

#[derive(Clone, Copy, Default)]
struct List {
    start: u32,
    len: u16,
    room: u16,
}

/// Two nodes with an arc either way are each in the other's list of neighbours.
pub(super) struct Graph {
    lists: Buffer<List>,
    /// A list that outgrows its room moves to the end of its pool. Many small pools keep nodes that are near on the
    /// map near in memory, and can be rid of their gaps without a second copy of the graph.
    pools: Buffer<Buffer<Neighbour>>,
}

impl Graph {
    pub fn new(allocator: Allocator, steps: &Steps<'_>, budget: &mut Budget<'_>) -> Built<Self> {
        let bounds = steps.layer.bounds();
        let lists = Buffer::filled(allocator, bounds.area(), List::default())?;
        let mut graph = Self { lists, pools: Buffer::new(allocator) };
        graph.pools.extend((0..bounds.area().div_ceil(NODES_PER_POOL)).map(|_| Buffer::new(allocator)))?;
        for (node, from) in (0..).zip(bounds.points()).filter(|&(_, from)| steps.is_open(from)) {
            let by_step = set_bits(steps.candidates(from)).filter_map(|heading| steps.step(from, heading));
            let by_link = steps.links::<false>(from).map(|(_, to, cost)| (to, cost));
            for (to, cost) in by_step.chain(by_link).filter(|&(to, _)| to != from) {
                let work = graph.add_arc(node, bounds.index(to) as u32, Arc::new(cost, DIRECT))?;
                budget.spend(work, 0.02 * f64::from(node) / bounds.area() as f64)?;
            }
            budget.progress.count(128)?;
            budget.check_work()?;
        }
        Ok(graph)
    }

    pub fn node_count(&self) -> usize {
        self.lists.len()
    }

    #[inline(always)]
    pub fn neighbours(&self, node: u32) -> &[Neighbour] {
        let list = self.lists[node as usize];
        &self.pools[node as usize / NODES_PER_POOL][list.start as usize..][..list.len.into()]
    }

    #[inline(always)]
    fn neighbours_mut(&mut self, node: u32) -> &mut [Neighbour] {
        let list = self.lists[node as usize];
        &mut self.pools[node as usize / NODES_PER_POOL][list.start as usize..][..list.len.into()]
    }

    /// Adds an arc, or replaces a dearer one between the same nodes. Returns the work done.
    pub fn add_arc(&mut self, from: u32, to: u32, arc: Arc) -> Built<usize> {
        for (node, other, flow) in [(from, to, OUT), (to, from, IN)] {
            match self.neighbours_mut(node).iter_mut().find(|neighbour| neighbour.node == other) {
                Some(neighbour) if neighbour.arcs[flow].cost() <= arc.cost() => {}
                Some(neighbour) => neighbour.arcs[flow] = arc,
                None => {
                    let mut arcs = [Arc::NONE; 2];
                    arcs[flow] = arc;
                    self.push(node, Neighbour { arcs, node: other })?;
                }
            }
        }
        Ok(self.neighbours(from).len() + self.neighbours(to).len())
    }

    /// The arc must exist.
    pub fn remove_arc(&mut self, from: u32, to: u32) {
        for (node, other, flow) in [(from, to, OUT), (to, from, IN)] {
            let neighbour = self.neighbours_mut(node).iter_mut().find(|neighbour| neighbour.node == other);
            let arcs = &mut neighbour.expect("both ends list an arc").arcs;
            arcs[flow] = Arc::NONE;
            if *arcs == [Arc::NONE; 2] {
                self.forget(node, other);
            }
        }
    }

    pub fn remove_node(&mut self, node: u32) {
        for place in 0..self.neighbours(node).len() {
            self.forget(self.neighbours(node)[place].node, node);
        }
        self.lists[node as usize] = List::default();
    }

    fn forget(&mut self, node: u32, other: u32) {
        let neighbours = self.neighbours_mut(node);
        let place = neighbours.iter().position(|neighbour| neighbour.node == other).expect("both ends list an arc");
        neighbours[place] = neighbours[neighbours.len() - 1];
        self.lists[node as usize].len -= 1;
    }

    fn push(&mut self, node: u32, neighbour: Neighbour) -> Built<()> {
        let List { len, room, .. } = self.lists[node as usize];
        if usize::from(len) == MOST_NEIGHBOURS {
            return Err(Halt::OverBudget);
        } else if len == room {
            let room = (room + room / 2).max(8);
            let number = node as usize / NODES_PER_POOL;
            if self.pools[number].len() + usize::from(room) > self.pools[number].capacity() {
                self.repack(number, room.into())?;
            }
            let pool = &mut self.pools[number];
            let start = self.lists[node as usize].start as usize;
            let moved = pool.len();
            pool.extend((0..room).map(|_| neighbour))?;
            pool.copy_within(start..start + usize::from(len), moved);
            self.lists[node as usize] = List { start: moved as u32, len, room };
        }
        self.lists[node as usize].len += 1;
        self.neighbours_mut(node)[usize::from(len)] = neighbour;
        Ok(())
    }

    /// Copies a pool's lists to a new buffer without the gaps between them, leaving at least `spare` room.
    fn repack(&mut self, number: usize, spare: usize) -> Result<()> {
        let lists = self.lists.chunks_mut(NODES_PER_POOL).nth(number).expect("each pool has lists");
        let live: usize = lists.iter().map(|list| usize::from(list.room)).sum();
        let old = &self.pools[number];
        let mut pool = Buffer::new(old.allocator());
        pool.reserve_total(live + live / 4 + 8 * spare)?;
        for list in lists {
            let start = pool.len() as u32;
            pool.extend(old[list.start as usize..][..list.room.into()].iter().copied())?;
            list.start = start;
        }
        self.pools[number] = pool;
        Ok(())
    }

    /// Gives back the memory of the nodes that have been removed.
    pub fn shrink(&mut self, progress: &mut Progress<'_>) -> Result<()> {
        for number in 0..self.pools.len() {
            self.repack(number, 0)?;
            progress.count(NODES_PER_POOL + 4 * self.pools[number].len())?;
        }
        Ok(())
    }
}
