//! One level of the quadtree: the ports of equal squares, and how four of them merge.

use super::{extent::Extent, joins::Joins, sets::Sets};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    map::{BLOCK, Layer},
    memory::{Allocator, Buffer, Zeroable},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    North,
    South,
    West,
    East,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::West, Self::East];

    /// The coordinate of `point` that runs along this side.
    pub fn along(self, point: Point) -> i32 {
        if matches!(self, Self::North | Self::South) { point.x } else { point.y }
    }

    /// The (x, y) within a block of a cell on this side.
    pub fn cell(self, along: usize) -> (usize, usize) {
        [(along, 0), (along, 63), (0, along), (63, along)][self as usize]
    }

    /// The two children, numbered in row-major order, that make up this side of their parent.
    fn children(self) -> [usize; 2] {
        [[0, 1], [2, 3], [0, 2], [1, 3]][self as usize]
    }

    fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// A stretch of points along a side, each joined to the next, in map coordinates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Port {
    pub first: u16,
    pub last: u16,
    /// The largest square that has ports has at most 65,536.
    pub label: u16,
}

// SAFETY: its fields are all integers.
unsafe impl Zeroable for Port {}

pub(super) struct Level {
    pub squares: Rect,
    /// Where each side's ports start within a square's share of `ports`; the last entry is that share.
    side_starts: [usize; 5],
    ports: Buffer<Port>,
    port_counts: Buffer<[u32; 4]>,
    /// How many labels each square's ports use. Higher labels name regions that end inside the square.
    label_counts: Buffer<u32>,
    /// What each of those labels is called in the parent square.
    parent_labels: Buffer<u32>,
    /// The two halves of the extent of every label of each square, the higher ones too. A block needs no sides.
    firsts: Buffer<u32>,
    sides: Buffer<u32>,
    /// The squares of the level below, and the most labels that each has. A square has at most as many in all as its
    /// children have between them.
    children: Rect,
    labels_per_child: usize,
    side: i32,
}

impl Level {
    /// The level above `below`, or that of the blocks.
    pub fn new(allocator: Allocator, layer: &Layer, below: Option<&Self>) -> Result<Self> {
        let blocks = layer.open.blocks();
        let side = below.map_or(BLOCK, |below| 2 * below.side);
        // Ports have a wall between them, unless a barrier parts them.
        let cells_per_port = if layer.has_barriers() { 1 } else { 2 };
        let squares = blocks.in_squares(side / BLOCK);
        // Above the blocks, sides that no square faces need no ports. That keeps thin maps small.
        let room = |length: i32, facing: i32| {
            if side > BLOCK && facing == 1 { 0 } else { side.min(length * BLOCK) as usize / cells_per_port }
        };
        let (level, upright) = (room(blocks.right, squares.bottom), room(blocks.bottom, squares.right));
        let share = 2 * (level + upright);
        let (children, labels_per_child) = below.map_or((squares, share), |below| (below.squares, below.most_labels()));
        let all_labels = children.area() * labels_per_child;
        Ok(Self {
            squares,
            side,
            firsts: Buffer::zeroed(allocator, all_labels)?,
            sides: Buffer::zeroed(allocator, if side == BLOCK { 0 } else { all_labels })?,
            children,
            labels_per_child,
            side_starts: [0, level, 2 * level, 2 * level + upright, share],
            ports: Buffer::zeroed(allocator, squares.area() * share)?,
            port_counts: Buffer::zeroed(allocator, squares.area())?,
            label_counts: Buffer::zeroed(allocator, squares.area())?,
            parent_labels: Buffer::zeroed(allocator, squares.area() * share)?,
        })
    }

    pub fn bytes(&self) -> usize {
        let labels = self.label_counts.bytes() + self.parent_labels.bytes() + self.firsts.bytes() + self.sides.bytes();
        self.ports.bytes() + self.port_counts.bytes() + labels
    }

    pub fn most_labels(&self) -> usize {
        self.side_starts[4]
    }

    /// The ports of one side in order; none for a square beyond the map.
    pub fn ports(&self, square: Point, side: Side) -> &[Port] {
        if !self.squares.contains(square) {
            return &[];
        }
        let index = self.squares.index(square);
        let start = index * self.most_labels() + self.side_starts[side as usize];
        &self.ports[start..][..self.port_counts[index][side as usize] as usize]
    }

    /// Returns whether they differ from those before.
    #[inline(always)]
    pub fn set_ports(&mut self, square: Point, side: Side, ports: impl Iterator<Item = Port>) -> bool {
        let (index, side) = (self.squares.index(square), side as usize);
        let share = index * self.most_labels();
        let slots = &mut self.ports[share + self.side_starts[side]..share + self.side_starts[side + 1]];
        let (mut count, mut changed) = (0, false);
        for (slot, port) in slots.iter_mut().zip(ports) {
            changed |= std::mem::replace(slot, port) != port;
            count += 1;
        }
        changed | (std::mem::replace(&mut self.port_counts[index][side], count) != count)
    }

    pub fn set_label_count(&mut self, square: Point, count: u32) {
        self.label_counts[self.squares.index(square)] = count;
    }

    fn label_count(&self, square: Point) -> u32 {
        if self.squares.contains(square) { self.label_counts[self.squares.index(square)] } else { 0 }
    }

    fn extent_slot(&self, square: Point, label: u32) -> usize {
        let across = if self.side == BLOCK { 1 } else { 2 };
        let first_child = Point::new(across * square.x, across * square.y);
        let rows = across.min(self.children.bottom - first_child.y);
        let children_before = first_child.y * self.children.right + first_child.x * rows;
        children_before as usize * self.labels_per_child + label as usize
    }

    pub fn extent(&self, square: Point, label: u32) -> Extent {
        let slot = self.extent_slot(square, label);
        let first = self.firsts[slot];
        self.sides.get(slot).map_or(Extent::within_block(Point::unpack(first)), |&sides| Extent { first, sides })
    }

    /// Returns whether its first point differs from that before.
    pub fn set_extent(&mut self, square: Point, label: u32, extent: Extent) -> bool {
        let slot = self.extent_slot(square, label);
        if let Some(sides) = self.sides.get_mut(slot) {
            *sides = extent.sides;
        }
        std::mem::replace(&mut self.firsts[slot], extent.first) != extent.first
    }

    /// None if the region has no port here.
    pub fn parent_label(&self, square: Point, label: u32) -> Option<u32> {
        let index = self.squares.index(square);
        (label < self.label_counts[index]).then(|| self.parent_labels[index * self.most_labels() + label as usize])
    }

    /// Works out `square` from its four children in `below`.
    ///
    /// The children's labels are put in one set wherever two ports face each other across an inner border and are
    /// joined. The sets that reach an outer side are numbered first, and become the labels of the square's ports.
    pub fn merge(&mut self, square: Point, below: &mut Self, layer: &Layer, joins: &Joins, scratch: &mut [u32]) {
        let children = [0, 1, 2, 3].map(|child| Point::new(square.x * 2 + child % 2, square.y * 2 + child / 2));
        let mut labels_before = [0; 5];
        for (child, &place) in children.iter().enumerate() {
            labels_before[child + 1] = labels_before[child] + below.label_count(place);
        }
        // The ports on side `facing` of the two children along `side`, each with its label made distinct.
        let ports = |side: Side, facing: Side| {
            let below = &*below;
            side.children().into_iter().flat_map(move |child| {
                let ports = below.ports(children[child], facing).iter();
                ports.map(move |&port| (port, u32::from(port.label) + labels_before[child]))
            })
        };
        let centre = Point::new(children[3].x * below.side, children[3].y * below.side);
        let mut sets = Sets::new(scratch, labels_before[4] as usize);
        for side in [Side::North, Side::West] {
            // Each border is taken whole, so that a diagonal step across the centre is seen too.
            let border = Border { layer, joins, side, centre };
            let mut across = ports(side.opposite(), side);
            let mut other = across.next();
            let slack = u16::from(joins.diagonal);
            for (port, member) in ports(side, side.opposite()) {
                while other.is_some_and(|(other, _)| other.last + slack < port.first) {
                    other = across.next();
                }
                let touching =
                    other.into_iter().chain(across.clone()).take_while(|(other, _)| other.first <= port.last + slack);
                touching
                    .filter(|&(other, _)| border.joins(port, other))
                    .for_each(|(_, other)| sets.join(member, other));
            }
        }
        for side in Side::ALL {
            let outer = ports(side, side).map(|(port, member)| Port { label: sets.number(member) as u16, ..port });
            self.set_ports(square, side, outer);
        }
        self.set_label_count(square, sets.numbered);

        // A set's lowest member comes first, and so starts its extent.
        for (child, &place) in children.iter().enumerate() {
            for (label, member) in (0..).zip(labels_before[child]..labels_before[child + 1]) {
                let parent = sets.number(member);
                let slot = below.squares.index(place) * below.most_labels() + label as usize;
                below.parent_labels[slot] = parent;
                let own = below.extent(place, label);
                let extent = if sets.root(member) == member { own } else { own.union(self.extent(square, parent)) };
                self.set_extent(square, parent, extent);
            }
        }
    }
}

/// The line between a square's upper and lower children if `side` is north, or its left and right ones if it is west.
struct Border<'a> {
    layer: &'a Layer,
    joins: &'a Joins,
    side: Side,
    centre: Point,
}

impl Border<'_> {
    /// Whether a port before the line is joined to one after it that it touches.
    fn joins(&self, before: Port, after: Port) -> bool {
        if !self.layer.has_barriers() && before.first <= after.last && after.first <= before.last {
            return true;
        }
        let point = |along: u16, back: i32| match self.side {
            Side::North => Point::new(along.into(), self.centre.y - back),
            _ => Point::new(self.centre.x - back, along.into()),
        };
        let within_one =
            |first: u16, last: u16, port: Port| port.first.max(first.saturating_sub(1))..=port.last.min(last + 1);
        within_one(after.first, after.last, before).any(|from| {
            within_one(from, from, after).any(|to| self.joins.are_joined(self.layer, point(from, 1), point(to, 0)))
        })
    }
}
