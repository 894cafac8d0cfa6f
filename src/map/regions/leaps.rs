//! Joins the parts of the tree that seams and links connect.
//!
//! Each end of a possible seam step or of a link is an *anchor*, which remembers what it is joined to inside its
//! block. A *part* is a region of the tree that has an anchor. After an edit only the anchors of the edited blocks are
//! looked at again. If that or the tree changed, the parts are listed afresh and put in sets: first by the seams,
//! which gives the region that a caller is told, and then by the links as well, which tells what can be reached.

use super::{
    extent::Extent,
    sets::Sets,
    tree::{Local, Tree, block_of},
};
use crate::{
    error::Result,
    geometry::{Heading, Point, Rect, opposite, set_bits},
    map::{GOLDEN, Layer, Link, Steps},
    memory::{Allocator, Buffer, holds},
};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Anchor {
    point: Point,
    /// None while the point is blocked.
    local: Option<Local>,
    /// Its place among the parts, or [`NONE`].
    part: u32,
}

/// Its points are packed.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// The first of its own points.
    first: u32,
    /// The first of all that it is joined to by seams.
    pub first_by_steps: u32,
    /// All that it is joined to by seams and links.
    pub extent: Extent,
}

pub(super) struct LeapJoins {
    /// Sorted by [`order`].
    anchors: Buffer<Anchor>,
    /// The anchors at the ends of each step that could cross a seam, and its heading.
    seams: Buffer<([u32; 2], u8)>,
    links: Buffer<[u32; 2]>,
    parts: Buffer<Part>,
    /// A hash table of the parts by their first points, at most half full.
    table: Buffer<u32>,
    scratch: Buffer<u32>,
}

holds!(LeapJoins { anchors, seams, links, parts, table, scratch });

/// By block, and then in reading order.
fn order(point: Point) -> u64 {
    u64::from(block_of(point).packed()) << 32 | u64::from(point.packed())
}

/// Each pair of neighbours across a seam, once.
fn seam_steps(layer: &Layer) -> impl Iterator<Item = ([Point; 2], Heading)> {
    let layout = layer.layout;
    let Rect { right, bottom, .. } = layout.bounds;
    let last_column = (0..if layout.wrap_x { bottom } else { 0 }).map(move |y| Point::new(right - 1, y));
    let last_row = (0..if layout.wrap_y { right } else { 0 }).map(move |x| Point::new(x, bottom - 1));
    last_column.chain(last_row).flat_map(move |from| {
        let crosses = move |&heading: &Heading| from.moved(heading, 1).x == right || from.moved(heading, 1).y == bottom;
        let ends = move |heading: Heading| Some(([from, layout.next(from, heading)?], heading));
        set_bits(layout.headings(from)).filter(crosses).filter_map(ends)
    })
}

impl LeapJoins {
    pub fn new(allocator: Allocator, layer: &Layer, tree: &Tree, links: &[Link]) -> Result<Self> {
        let mut keys = Buffer::new(allocator);
        let link_ends = || links.iter().map(|link| [link.from, link.to]);
        for point in seam_steps(layer).map(|(ends, _)| ends).chain(link_ends()).flatten() {
            keys.push(order(point))?;
        }
        keys.sort_unstable();
        let count = keys.chunk_by(u64::eq).count();
        let mut leaps = Self {
            anchors: Buffer::new(allocator),
            seams: Buffer::new(allocator),
            links: Buffer::new(allocator),
            parts: Buffer::new(allocator),
            table: Buffer::zeroed(allocator, if count == 0 { 0 } else { (2 * count).next_power_of_two() })?,
            scratch: Buffer::zeroed(allocator, 2 * count)?,
        };
        leaps.parts.reserve_total(count)?;
        leaps.anchors.reserve_total(count)?;
        for equal in keys.chunk_by(u64::eq) {
            leaps.anchors.push(Anchor { point: Point::unpack(equal[0] as u32), local: None, part: NONE })?;
        }
        let place = |point: Point| leaps.anchors.partition_point(|anchor| order(anchor.point) < order(point)) as u32;
        for (ends, heading) in seam_steps(layer) {
            leaps.seams.push((ends.map(place), heading as u8))?;
        }
        leaps.links.extend(link_ends().map(|ends| ends.map(place)))?;
        leaps.locate_anchors(layer, tree, layer.open.blocks());
        leaps.join(layer, tree);
        Ok(leaps)
    }

    /// The places of the anchors in one row of blocks, from column `left` to before `right`.
    fn anchors_in(&self, y: i32, left: i32, right: i32) -> std::ops::Range<usize> {
        let before =
            |x: i32| self.anchors.partition_point(|anchor| block_of(anchor.point).packed() < Point::new(x, y).packed());
        before(left)..before(right)
    }

    /// Looks at the anchors of these blocks again. Returns whether any changed.
    pub fn locate_anchors(&mut self, layer: &Layer, tree: &Tree, blocks: Rect) -> bool {
        let mut changed = false;
        for y in blocks.top..blocks.bottom {
            let places = self.anchors_in(y, blocks.left, blocks.right);
            for anchor in &mut self.anchors[places] {
                let local = layer.is_open(anchor.point).then(|| tree.locate(layer, anchor.point));
                changed |= std::mem::replace(&mut anchor.local, local) != local;
            }
        }
        changed
    }

    /// The open anchors of a block that are joined to no side of it, each with its part.
    pub fn enclosed_anchors(&self, block: Point) -> impl Iterator<Item = (Point, &Part)> {
        let anchors = self.anchors[self.anchors_in(block.y, block.x, block.x + 1)].iter();
        let enclosed = anchors.filter(|anchor| matches!(anchor.local, Some(Local::Enclosed(_))));
        enclosed.map(|anchor| (anchor.point, &self.parts[anchor.part as usize]))
    }

    /// Lists the parts afresh, and joins them by the seams and links that work.
    pub fn join(&mut self, layer: &Layer, tree: &Tree) {
        self.list_parts(tree);
        let anchors = &*self.anchors;
        let parts = &mut *self.parts;
        let open_parts =
            |ends: [u32; 2]| Some(ends.map(|end| anchors[end as usize].part)).filter(|ends| !ends.contains(&NONE));
        let mut sets = Sets::new(&mut self.scratch, parts.len());
        let steps = Steps::new(layer);
        for &(ends, heading) in self.seams.iter() {
            let [from, to] = ends.map(|end| anchors[end as usize].point);
            let heading = Heading::from(heading);
            if let Some([a, b]) = open_parts(ends)
                && sets.root(a) != sets.root(b)
                && (steps.allows(from, heading, to) || steps.allows(to, opposite(heading), from))
            {
                sets.join(a, b);
            }
        }
        share_extents(parts, &mut sets);
        parts.iter_mut().for_each(|part| part.first_by_steps = part.extent.first);
        self.links.iter().filter_map(|&ends| open_parts(ends)).for_each(|[a, b]| sets.join(a, b));
        share_extents(parts, &mut sets);
    }

    fn list_parts(&mut self, tree: &Tree) {
        self.table.fill(NONE);
        self.parts.clear();
        // Most anchors share their block and their label with the one before.
        let mut last = None;
        for index in 0..self.anchors.len() {
            let Anchor { point, local, .. } = self.anchors[index];
            self.anchors[index].part = match (local, last) {
                (None, _) => NONE,
                (Some(local), Some((known, part))) if known == (block_of(point), local) => part,
                (Some(local), _) => {
                    let part = self.list_part(tree.extent(block_of(point), local));
                    last = Some(((block_of(point), local), part));
                    part
                }
            };
        }
    }

    fn list_part(&mut self, extent: Extent) -> u32 {
        let slot = self.slot(extent.first);
        if self.table[slot] == NONE {
            self.table[slot] = self.parts.len() as u32;
            let part = Part { first: extent.first, first_by_steps: extent.first, extent };
            self.parts.push(part).expect("there is room for a part for each anchor");
        }
        self.table[slot]
    }

    /// The slot of the table that holds the part with this first point, or the empty one where it would go.
    fn slot(&self, first: u32) -> usize {
        let mut slot = (u64::from(first).wrapping_mul(GOLDEN) >> 32) as usize;
        loop {
            slot &= self.table.len() - 1;
            if self.parts.get(self.table[slot] as usize).is_none_or(|part| part.first == first) {
                return slot;
            }
            slot += 1;
        }
    }

    /// The part with this first point, if it has an anchor.
    pub fn part(&self, first: u32) -> Option<&Part> {
        if self.parts.is_empty() { None } else { self.parts.get(self.table[self.slot(first)] as usize) }
    }
}

/// Gives each part the extent of its whole set.
fn share_extents(parts: &mut [Part], sets: &mut Sets<'_>) {
    for member in 0..parts.len() {
        let root = sets.root(member as u32) as usize;
        parts[root].extent = parts[root].extent.union(parts[member].extent);
    }
    for member in 0..parts.len() {
        parts[member].extent = parts[sets.root(member as u32) as usize].extent;
    }
}
