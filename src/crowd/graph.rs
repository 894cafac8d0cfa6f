//! The part of the map that the units have come near, as numbered nodes with lists of edges.
//!
//! Seams, links, barriers and hexagons all end here: the rest of the crowd sees only edges.

use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::{Heading, Point, Rect, heading_of, set_bits},
    map::Steps,
    memory::{Allocator, Buffer, holds},
};

/// No node, unit or table.
pub(super) const NONE: u32 = u32::MAX;
/// What an edge has for a heading if it is a link.
pub(super) const BY_LINK: u8 = 8;
/// Nodes are made a *page* at a time, which is a square of this side, so that neighbours are near in memory.
const PAGE: i32 = 8;
pub(super) const NODES_PER_PAGE: u32 = 64;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Where its edges start, or [`NONE`] until they are listed.
    first: u32,
    degree: u8,
    /// Whether three or more of its neighbours have other neighbours. None until that is asked.
    is_junction: Option<bool>,
    /// The unit that stands here, and the one that is to at the next tick.
    pub occupant: u32,
    pub claimant: u32,
}

impl Node {
    const BLANK: Self = Self { first: NONE, degree: 0, is_junction: None, occupant: NONE, claimant: NONE };
}

/// The cheapest step or link from one node to another.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub heading: u8,
    /// Whether it is a diagonal, which another unit's may cross.
    pub slants: bool,
    /// Whether the overlay lets no unit move on from its end.
    pub pins: bool,
}

pub(super) struct Graph {
    squares: Rect,
    /// For each square, 0 or one more than the number of its page of nodes.
    pages: Buffer<u32>,
    /// The top left point of each page.
    corners: Buffer<Point>,
    pub nodes: Buffer<Node>,
    pub edges: Buffer<Edge>,
    /// Of each edge. They are kept apart because a tick on even ground never reads them.
    pub costs: Buffer<Cost>,
    /// The nodes whose edges are listed.
    listed: Buffer<u32>,
}

holds!(Graph { pages, corners, nodes, edges, costs, listed } besides { squares });

impl Graph {
    pub fn new(allocator: Allocator, bounds: Rect) -> Result<Self> {
        let squares = bounds.in_squares(PAGE);
        Ok(Self {
            squares,
            pages: Buffer::zeroed(allocator, squares.area())?,
            corners: Buffer::new(allocator),
            nodes: Buffer::new(allocator),
            edges: Buffer::new(allocator),
            costs: Buffer::new(allocator),
            listed: Buffer::new(allocator),
        })
    }

    #[inline]
    pub fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    #[inline]
    pub fn node_mut(&mut self, node: u32) -> &mut Node {
        &mut self.nodes[node as usize]
    }

    #[inline]
    pub fn point(&self, node: u32) -> Point {
        let corner = self.corners[(node / NODES_PER_PAGE) as usize];
        corner.plus(Point::new(node as i32 & 7, node as i32 >> 3 & 7))
    }

    /// The heading of the step between two nodes that are side by side in the array.
    #[inline]
    pub fn heading(&self, from: u32, to: u32) -> Heading {
        let step = self.point(to).minus(self.point(from));
        heading_of(step.x, step.y)
    }

    /// The node of a point on the map, if it has one yet.
    #[inline]
    pub fn find(&self, point: Point) -> Option<u32> {
        let page = self.pages[self.squares.index(Point::new(point.x >> 3, point.y >> 3))].checked_sub(1)?;
        Some(page * NODES_PER_PAGE + ((point.y & 7) * 8 + (point.x & 7)) as u32)
    }

    /// The node of a point on the map. It keeps its number for good.
    #[inline]
    pub fn enter(&mut self, point: Point) -> Result<u32> {
        self.find(point).map_or_else(|| self.add_page(point), Ok)
    }

    #[cold]
    fn add_page(&mut self, point: Point) -> Result<u32> {
        let square = Point::new(point.x / PAGE, point.y / PAGE);
        self.corners.reserve(1)?;
        self.nodes.extend((0..NODES_PER_PAGE).map(|_| Node::BLANK))?;
        self.corners.push(square.times(PAGE))?;
        self.pages[self.squares.index(square)] = self.corners.len() as u32;
        self.enter(point)
    }

    /// Between ticks, after any change to the world. Listing them again costs the units no more than one more tick would.
    pub fn forget_edges(&mut self) {
        while let Some(node) = self.listed.pop() {
            *self.node_mut(node) = Node::BLANK;
        }
        self.edges.clear();
        self.costs.clear();
    }

    /// Where the edges of a node are in [`Self::edges`]. There are at most 208.
    #[inline]
    pub fn exits(&mut self, steps: &Steps<'_>, node: u32) -> Result<std::ops::Range<usize>> {
        if self.node(node).first == NONE {
            self.list(steps, node)?;
        }
        Ok(self.listed_exits(node))
    }

    /// The same, but empty if they have never been asked for.
    #[inline]
    pub fn listed_exits(&self, node: u32) -> std::ops::Range<usize> {
        let Node { first, degree, .. } = *self.node(node);
        first as usize..first as usize + degree as usize
    }

    /// Whether units can always pass each other at a node: three or more of its edges lead to more than a niche.
    #[inline]
    pub fn is_junction(&mut self, steps: &Steps<'_>, node: u32) -> Result<bool> {
        self.node(node).is_junction.map_or_else(|| self.count_ways(steps, node), Ok)
    }

    #[cold]
    fn count_ways(&mut self, steps: &Steps<'_>, node: u32) -> Result<bool> {
        let mut ways = 0;
        for index in self.exits(steps, node)? {
            ways += usize::from(ways < 3 && self.exits(steps, self.edges[index].to)?.len() > 1);
        }
        Ok(*self.node_mut(node).is_junction.insert(ways == 3))
    }

    /// The edge between two nodes, among those that are listed.
    #[inline]
    pub fn edge(&self, from: u32, to: u32) -> Option<Edge> {
        self.edge_index(from, to).map(|index| self.edges[index])
    }

    /// Where that is in [`Self::edges`].
    #[inline]
    pub fn edge_index(&self, from: u32, to: u32) -> Option<usize> {
        self.listed_exits(from).find(|&index| self.edges[index].to == to)
    }

    /// The two ends of the diagonal that crosses the one between these nodes, if both have nodes.
    pub fn crossing(&self, from: u32, to: u32) -> Option<[u32; 2]> {
        let [from, to] = [self.point(from), self.point(to)];
        Some([self.find(Point::new(from.x, to.y))?, self.find(Point::new(to.x, from.y))?])
    }

    #[inline(never)]
    fn list(&mut self, steps: &Steps<'_>, node: u32) -> Result<()> {
        let point = self.point(node);
        let first = self.edges.len();
        if first > (NONE / 2) as usize {
            return Err(Error::OutOfMemory);
        }
        if steps.is_open(point) {
            let is_bare = steps.is_bare(point);
            for heading in set_bits(steps.candidates(point)) {
                let to = point.moved(heading, 1);
                let step =
                    if is_bare { Some((to, steps.bare_cost(point, heading, to))) } else { steps.step(point, heading) };
                step.map_or(Ok(()), |(to, cost)| self.add_edge(steps, first, heading as u8, to, cost))?;
            }
            for (_, to, cost) in steps.links::<false>(point).filter(|&(_, to, _)| to != point) {
                self.add_edge(steps, first, BY_LINK, to, cost)?;
            }
        } else {
            for (heading, to, cost) in steps.steps_off(point) {
                self.add_edge(steps, first, heading as u8, to, cost)?;
            }
        }
        self.listed.push(node)?;
        let degree = (self.edges.len() - first) as u8;
        *self.node_mut(node) = Node { first: first as u32, degree, ..*self.node(node) };
        Ok(())
    }

    #[inline(never)]
    fn add_edge(&mut self, steps: &Steps<'_>, first: usize, heading: u8, point: Point, cost: Cost) -> Result<()> {
        let to = self.enter(point)?;
        if let Some(twin) = (first..self.edges.len()).find(|&index| self.edges[index].to == to) {
            // A link beside a step makes a move that crosses nothing.
            self.edges[twin].slants = false;
            self.costs[twin] = cost.min(self.costs[twin]);
            return Ok(());
        }
        let slants = heading % 2 == 1 && !steps.layer.rules.moves.is_hex();
        self.edges.reserve(1)?;
        self.costs.push(cost)?;
        self.edges.push(Edge { to, heading, slants, pins: !steps.can_leave(point) })
    }
}
