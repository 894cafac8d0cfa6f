//! The cheapest way between each two nodes of the core.
//!
//! A node of the core is known here by its *slot*, and an edge between two of them is a *hop*.

use super::{
    graph::OUT,
    hierarchy::{CORE, Hierarchy, pair},
};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::Point,
    index::{
        budget::{Budget, Built, Halt},
        marks::FAR,
        packing::{NODES, SLOTS},
        progress::Progress,
        subset::Subset,
    },
    map::Steps,
    memory::{Buffer, heap, holds},
    path::{Run, Trail},
};

/// The runs of hops are kept ready until there are this many for each open point, or this many steps were unpacked.
pub(super) const RUNS_PER_POINT: usize = 4;
const STEPS_PER_POINT: usize = 32;

/// The cost of a way, above the number of its last hop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CoreWay(u64);

impl CoreWay {
    /// The last hop of a way that has none.
    pub const NO_HOP: u32 = NODES.capacity() as u32 - 1;
    pub const NO_WAY: Self = Self::new(FAR, Self::NO_HOP);

    pub const fn new(cost: Cost, hop: u32) -> Self {
        Self(NODES.pack(cost, hop))
    }

    #[inline(always)]
    pub fn cost(self) -> Cost {
        NODES.cost(self.0)
    }

    #[inline(always)]
    pub fn hop(self) -> u32 {
        NODES.number(self.0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub cost: Cost,
    pub from: u16,
    pub to: u16,
    /// Its runs, backward, and their steps in all. It has none if it takes a leap or there was no room.
    first_run: u32,
    run_count: u32,
    pub steps: u32,
}

pub(super) struct Table {
    /// The node of each slot. They follow a Z-order curve, so the entries that a query reads share cache lines.
    pub nodes: Buffer<u32>,
    /// The slot of each node of the core, in row-major order.
    slots: Buffer<u16>,
    core: Subset,
    pub hops: Buffer<Hop>,
    runs: Buffer<Run>,
    /// A row for each slot that a way starts at.
    pub entries: Buffer<CoreWay>,
}

holds!(Table { nodes, slots, core, hops, runs, entries });

impl Table {
    /// One with no entries yet. `None` if the core is too large.
    pub fn new(hierarchy: &Hierarchy) -> Result<Option<Self>> {
        let allocator = hierarchy.levels.allocator();
        let levels = &hierarchy.levels;
        let core = Subset::new(allocator, levels.len().div_ceil(64), &mut |word| {
            Ok(levels[64 * word..].iter().take(64).rfold(0, |bits, &level| bits << 1 | u64::from(level == CORE)))
        })?;
        if core.len() > SLOTS.capacity() {
            return Ok(None);
        }
        let mut ordered = Buffer::new(allocator);
        for node in core.members().map(|node| node as u32) {
            ordered.push(NODES.pack(z_order(hierarchy.point(node)) as u64, node))?;
        }
        ordered.sort_unstable();
        let mut nodes = Buffer::new(allocator);
        nodes.extend(ordered.iter().map(|&word| NODES.number(word)))?;
        let slots = Buffer::zeroed(allocator, nodes.len())?;
        let mut table = Self {
            nodes,
            slots,
            core,
            hops: Buffer::new(allocator),
            runs: Buffer::new(allocator),
            entries: Buffer::new(allocator),
        };
        for slot in 0..table.nodes.len() {
            table.slots[table.core.count_below(table.nodes[slot] as usize)] = slot as u16;
        }
        table.hops.reserve_total(table.nodes.iter().map(|&node| hierarchy.edge_range(node, OUT).len()).sum())?;
        for from in 0..table.nodes.len() {
            for edge in &hierarchy.edges[hierarchy.edge_range(table.nodes[from], OUT)] {
                let to = table.slot(edge.node()) as u16;
                table.hops.push(Hop {
                    cost: edge.cost(),
                    from: from as u16,
                    to,
                    first_run: 0,
                    run_count: 0,
                    steps: 0,
                })?;
            }
        }
        Ok(Some(table))
    }

    /// Fills each row by Dijkstra's algorithm.
    pub fn fill(&mut self, budget: &mut Budget<'_>) -> Built<()> {
        let count = self.nodes.len();
        let allocator = self.nodes.allocator();
        let mut starts = Buffer::new(allocator);
        starts.extend((0..count + 1).map(|slot| self.hops.partition_point(|hop| usize::from(hop.from) < slot)))?;
        self.entries.reserve_total(count * count)?;
        let mut open = Buffer::<u64>::new(allocator);
        for source in 0..count {
            self.entries.grow_to((source + 1) * count, CoreWay::NO_WAY)?;
            let row = &mut self.entries[source * count..][..count];
            row[source] = CoreWay::new(0, CoreWay::NO_HOP);
            open.push(source as u64)?;
            while let Some(word) = heap::pop(&mut open) {
                let slot = SLOTS.number(word) as usize;
                let cost = SLOTS.cost(word);
                if cost > row[slot].cost() {
                    continue;
                } else if cost >= FAR / 2 {
                    return Err(Halt::OverBudget);
                }
                for (number, hop) in (starts[slot]..).zip(&self.hops[starts[slot]..starts[slot + 1]]) {
                    let known = &mut row[usize::from(hop.to)];
                    if cost + hop.cost < known.cost() {
                        *known = CoreWay::new(cost + hop.cost, number as u32);
                        heap::push(&mut open, SLOTS.pack(known.cost(), hop.to.into()))?;
                    }
                }
            }
            budget.spend(self.hops.len() + 32 * count, 0.87 + 0.1 * source as f64 / count as f64)?;
        }
        Ok(())
    }

    /// Unpacks hops once and for all, as most of a long path is hops.
    pub fn keep_runs(&mut self, hierarchy: &Hierarchy, steps: &Steps<'_>, progress: &mut Progress<'_>) -> Result<()> {
        let allocator = self.nodes.allocator();
        let open = steps.layer.tally.open;
        let mut is_used = Buffer::<u8>::zeroed(allocator, self.hops.len())?;
        for row in self.entries.chunks(self.nodes.len().max(1)) {
            for entry in row.iter().filter(|entry| entry.hop() != CoreWay::NO_HOP) {
                is_used[entry.hop() as usize] = 1;
            }
            progress.count(row.len())?;
        }
        let mut stack = Buffer::new(allocator);
        let mut trail = Trail::new(allocator);
        let mut steps_left = STEPS_PER_POINT * open;
        for (hop, _) in self.hops.iter_mut().zip(is_used.iter()).filter(|&(_, &is_used)| is_used == 1) {
            let before = steps_left;
            trail.clear();
            stack.push(pair(self.nodes[usize::from(hop.from)], self.nodes[usize::from(hop.to)]))?;
            match hierarchy.unpack(steps, &mut stack, &mut steps_left, &mut trail) {
                // Unpacking gives this error when it has used up its steps. The other hops are unpacked by each query
                // that takes them.
                Err(Error::IndexDamaged) => break,
                unpacked => unpacked?,
            }
            progress.count(32 * (before - steps_left))?;
            if trail.leaps.is_empty() && self.runs.len() + trail.runs.len() <= RUNS_PER_POINT * open {
                hop.first_run = self.runs.len() as u32;
                hop.run_count = trail.runs.len() as u32;
                hop.steps = (before - steps_left) as u32;
                self.runs.extend(trail.runs.iter().copied())?;
            }
        }
        self.runs.shrink()
    }

    /// The node must be in the core.
    #[inline(always)]
    pub fn slot(&self, node: u32) -> usize {
        self.slots[self.core.count_below(node as usize)].into()
    }

    #[inline(always)]
    pub fn row(&self, from: usize) -> &[CoreWay] {
        &self.entries[from * self.nodes.len()..][..self.nodes.len()]
    }

    #[inline(always)]
    pub fn runs_of(&self, hop: &Hop) -> &[Run] {
        &self.runs[hop.first_run as usize..][..hop.run_count as usize]
    }
}

/// Interleaves the bits of the two coordinates.
fn z_order(point: Point) -> i32 {
    (0..15).fold(0, |key, bit| key | (point.x >> bit & 1) << (2 * bit) | (point.y >> bit & 1) << (2 * bit + 1))
}
