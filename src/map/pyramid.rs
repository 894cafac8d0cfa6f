//! A value for each square of a map, merged four at a time up to one for the whole.
//!
//! An edit works out only its own squares again, and the nodes above them. A reader starts at the root, and goes down
//! only into the nodes that interest it. So both take time that follows their own size, not the map's.

use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer, holds},
};

/// More than the largest map needs for squares of 16 cells.
const MOST_LEVELS: usize = 13;

/// A square with `1 << level` leaves along each side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    pub level: u32,
    pub square: Point,
}

impl Node {
    /// The leaves under it, which may reach off the map.
    pub fn leaves(self) -> Rect {
        Rect::at(self.square, 1, 1).in_cells(1 << self.level)
    }
}

pub(crate) struct Pyramid<T> {
    /// The leaves in row-major order, and then the nodes of each level likewise. The root is last.
    values: Buffer<T>,
    starts: [u32; MOST_LEVELS],
    leaves: Rect,
    top: u32,
}

holds!(Pyramid<T> { values } besides { starts, leaves, top });

impl<T: Copy + Default> Pyramid<T> {
    /// Every value is the default, which must be what merging defaults gives.
    pub fn new(allocator: Allocator, leaves: Rect) -> Result<Self> {
        let top = leaves.width().max(leaves.height()).next_power_of_two().ilog2();
        let mut starts = [0; MOST_LEVELS];
        for level in 0..=top as usize {
            starts[level + 1] = starts[level] + leaves.in_squares(1 << level).area() as u32;
        }
        Ok(Self {
            values: Buffer::filled(allocator, starts[top as usize + 1] as usize, T::default())?,
            starts,
            leaves,
            top,
        })
    }

    pub fn empty(allocator: Allocator) -> Self {
        Self { values: Buffer::new(allocator), starts: [0; MOST_LEVELS], leaves: Rect::default(), top: 0 }
    }

    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        self.values.clear();
        self.values.reserve_total(other.values.len())?;
        (self.starts, self.leaves, self.top) = (other.starts, other.leaves, other.top);
        self.values.extend(other.values.iter().copied())
    }

    pub fn set(&mut self, node: Node, value: T) {
        let index = self.index(node);
        self.values[index] = value;
    }

    pub fn root(&self) -> Node {
        Node { level: self.top, square: Point::default() }
    }

    fn index(&self, node: Node) -> usize {
        let across = (self.leaves.right + (1 << node.level) - 1) >> node.level;
        self.starts[node.level as usize] as usize + (node.square.y * across + node.square.x) as usize
    }

    pub fn get(&self, node: Node) -> T {
        self.values[self.index(node)]
    }

    /// The up to four nodes just below one that is not a leaf.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> + Clone + use<T> {
        let leaves = self.leaves;
        let child = move |quarter: i32| Node {
            level: node.level - 1,
            square: node.square.times(2).plus(Point::new(quarter % 2, quarter / 2)),
        };
        (0..4).map(child).filter(move |child| leaves.contains(child.leaves().top_left()))
    }

    /// Call [`Self::merge_above`] after the last.
    pub fn set_leaf(&mut self, square: Point, value: T) {
        self.values[self.leaves.index(square)] = value;
    }

    /// Works out again every node that lies above some of `leaves`. A missing child counts as the default.
    pub fn merge_above(&mut self, leaves: Rect, merge: impl Fn([T; 4]) -> T) {
        for level in 1..=self.top {
            for square in leaves.in_squares(1 << level).points() {
                let node = Node { level, square };
                let mut below = [T::default(); 4];
                below.iter_mut().zip(self.children(node)).for_each(|(value, child)| *value = self.get(child));
                self.set(node, merge(below));
            }
        }
    }
}
