//! The top of a hierarchy that was too dense to finish. It has no order and no labels, so it is searched by A*,
//! guided by landmarks (Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005).

use super::hierarchy::Hierarchy;
use crate::{
    cost::Cost,
    error::Result,
    geometry::{Point, Rect},
    index::{
        marks::{Climb, FAR, Mark, Meeting},
        packing::NODES,
    },
    memory::{Buffer, heap},
};

/// The costs to landmarks round the map's edge, in units of `1 << COARSE` so that they fit one cache line.
type LandmarkCosts = [u32; 16];
const COARSE: u32 = 8;
const NO_WAY: u32 = (FAR >> COARSE) as u32;

#[derive(Clone, Copy)]
struct DownEdge {
    cost: Cost,
    to: u32,
}

/// The edges from each node of the core down to the others. The hierarchy holds only those that go up.
pub(super) struct Core {
    /// The lowest rank in it; the count of nodes if it is empty.
    pub first: u32,
    starts: Buffer<u32>,
    down_edges: Buffer<DownEdge>,
    landmark_costs: Buffer<LandmarkCosts>,
}

impl Core {
    pub fn new(hierarchy: &Hierarchy, first: u32, bounds: Rect) -> Result<Self> {
        let allocator = hierarchy.ranks.allocator();
        let nodes = first..hierarchy.node_count() as u32;
        let edges = || nodes.clone().flat_map(|node| hierarchy.edge_range(node).map(move |edge| (node, edge)));
        let slot = |edge: usize| (hierarchy.edges[edge].to - first) as usize;
        // A counting sort by the higher end: the sums give where each node's edges end, and filling moves that to
        // the start.
        let mut starts = Buffer::<u32>::zeroed(allocator, nodes.len() + 1)?;
        edges().for_each(|(_, edge)| starts[slot(edge)] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut down_edges = Buffer::filled(allocator, starts[nodes.len()] as usize, DownEdge { cost: 0, to: 0 })?;
        for (to, edge) in edges() {
            starts[slot(edge)] -= 1;
            down_edges[starts[slot(edge)] as usize] = DownEdge { cost: hierarchy.edges[edge].cost, to };
        }
        let mut core =
            Self { first, starts, down_edges, landmark_costs: Buffer::filled(allocator, nodes.len(), [NO_WAY; 16])? };
        // The landmarks are the nodes nearest to 16 spots that are evenly spaced round the map.
        let rim = Rect::sized(5, 5).points().filter(|spot| spot.x % 4 == 0 || spot.y % 4 == 0);
        for (landmark, spot) in rim.enumerate() {
            let spot = Point::new(spot.x * bounds.right / 4, spot.y * bounds.bottom / 4);
            if let Some(node) = nodes.clone().min_by_key(|&node| hierarchy.point(node).squared_distance(spot)) {
                core.measure_from(hierarchy, node, landmark)?;
            }
        }
        Ok(core)
    }

    fn measure_from(&mut self, hierarchy: &Hierarchy, source: u32, landmark: usize) -> Result<()> {
        let allocator = self.down_edges.allocator();
        let mut costs = Buffer::filled(allocator, self.landmark_costs.len(), FAR)?;
        let mut open = Buffer::new(allocator);
        costs[(source - self.first) as usize] = 0;
        open.push(source.into())?;
        while let Some(word) = heap::pop(&mut open) {
            let node = NODES.number(word);
            let cost = NODES.cost(word);
            if cost > costs[(node - self.first) as usize] {
                continue;
            }
            self.landmark_costs[(node - self.first) as usize][landmark] = (cost >> COARSE) as u32;
            self.for_each_edge(hierarchy, node, |to, step| {
                let known = &mut costs[(to - self.first) as usize];
                if cost + step >= *known {
                    return Ok(());
                }
                *known = cost + step;
                heap::push(&mut open, NODES.pack(*known, to))
            })?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.starts.bytes() + self.down_edges.bytes() + self.landmark_costs.bytes()
    }

    /// Gives the other end and the cost of each edge at `node`.
    #[inline(always)]
    fn for_each_edge(
        &self,
        hierarchy: &Hierarchy,
        node: u32,
        mut visit: impl FnMut(u32, Cost) -> Result<()>,
    ) -> Result<()> {
        let slot = (node - self.first) as usize;
        for edge in hierarchy.edges_of(node) {
            visit(edge.to, edge.cost)?;
        }
        for edge in &self.down_edges[self.starts[slot] as usize..self.starts[slot + 1] as usize] {
            visit(edge.to, edge.cost)?;
        }
        Ok(())
    }

    /// Those of an end, from the nodes that it climbed to.
    fn landmark_costs_of(&self, climb: &Climb<'_>) -> LandmarkCosts {
        climb.costs().filter(|&(node, _)| node >= self.first).fold([NO_WAY; 16], |best, (node, cost)| {
            let landmark_costs = &self.landmark_costs[(node - self.first) as usize];
            std::array::from_fn(|landmark| best[landmark].min(landmark_costs[landmark] + (cost >> COARSE) as u32))
        })
    }

    /// The least that it can cost from `node` to somewhere with these costs to the landmarks.
    #[inline(always)]
    fn estimate(&self, node: u32, goal: &LandmarkCosts) -> Cost {
        let differences =
            self.landmark_costs[(node - self.first) as usize].iter().zip(goal).map(|(a, b)| a.abs_diff(*b));
        // Two roundings went into the goal's costs.
        Cost::from(differences.fold(0, u32::max).saturating_sub(2)) << COARSE
    }
}

/// Carries the start's climb on through the core until no way can beat `best`. Returns the work done.
#[inline(always)]
pub(super) fn search(
    core: &Core,
    hierarchy: &Hierarchy,
    [start, goal]: &mut [Climb<'_>; 2],
    best: &mut Meeting,
    open: &mut Buffer<u64>,
) -> Result<usize> {
    let mut work = 0;
    let landmark_costs = core.landmark_costs_of(goal);
    open.clear();
    for (node, cost) in start.costs().filter(|&(node, _)| node >= core.first) {
        heap::push(open, NODES.pack((cost + core.estimate(node, &landmark_costs)).min(FAR), node))?;
    }
    while let Some(word) = heap::pop(open).filter(|&word| NODES.cost(word) < best.cost) {
        let node = NODES.number(word);
        let cost = start.mark(node).cost();
        if cost + core.estimate(node, &landmark_costs) < NODES.cost(word) {
            continue;
        }
        best.consider_shared(node, cost + goal.mark(node).cost());
        core.for_each_edge(
            hierarchy,
            node,
            #[inline(always)]
            |to, step| {
                work += 2;
                if cost + step >= start.mark(to).cost() {
                    return Ok(());
                }
                start.reach(to, Mark::new(cost + step, node))?;
                heap::push(open, NODES.pack((cost + step + core.estimate(to, &landmark_costs)).min(FAR), to))
            },
        )?;
    }
    Ok(work)
}
