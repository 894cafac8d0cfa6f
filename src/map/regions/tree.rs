//! Which points are joined by steps that cross no seam, kept current through edits.
//!
//! The map is a quadtree of squares whose leaves are blocks. A parent is worked out from its four children's ports
//! alone. An edit relabels its blocks and, if that changes their ports, merges their parents again. So it never floods
//! the map; and since the room for ports is fixed, it never allocates.

use super::{
    block,
    extent::Extent,
    joins::Joins,
    level::{Level, Side},
};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    map::{BLOCK, Block, Layer},
    memory::{Allocator, Buffer, holds},
};

/// What a point is joined to inside its own block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Local {
    /// The ports with this label.
    Port(u32),
    /// No side. This is the first of the points that it is joined to, packed.
    Enclosed(u32),
}

pub(super) fn block_of(point: Point) -> Point {
    Point::new(point.x / BLOCK, point.y / BLOCK)
}

pub(super) struct Tree {
    /// From the blocks up to a single square.
    levels: Buffer<Level>,
    joins: Joins,
    scratch: Buffer<u32>,
}

holds!(Tree { levels, joins, scratch });

impl Tree {
    pub fn new(allocator: Allocator, layer: &Layer) -> Result<Self> {
        let mut levels = Buffer::<Level>::new(allocator);
        while levels.last().is_none_or(|top| top.squares.area() > 1) {
            levels.push(Level::new(allocator, layer, levels.last())?)?;
        }
        let most_members =
            levels.iter().map(|level| 4 * level.most_labels()).fold(block::most_spans(layer), usize::max);
        let scratch = Buffer::zeroed(allocator, 2 * most_members)?;
        let mut tree = Self { levels, joins: Joins::new(allocator, layer)?, scratch };
        tree.update_joins(layer, layer.bounds());
        tree.update(layer, layer.bounds());
        Ok(tree)
    }

    /// The first half of catching up with a change to `points`. It must be done for every change before the second.
    pub fn update_joins(&mut self, layer: &Layer, points: Rect) {
        self.joins.update(layer, points);
    }

    /// Catches up with a change to `points`. Returns the blocks that it labelled again, and whether any label may
    /// now stand for other points.
    pub fn update(&mut self, layer: &Layer, points: Rect) -> (Rect, bool) {
        let blocks = Joins::affected_by(layer, points).in_squares(BLOCK);
        // A barrier on the border between two blocks shows in neither's ports.
        let mut changed = !layer.features.only_walls_bar_steps() && blocks.area() > 1;
        layer.backend.run(
            #[inline(always)]
            || {
                for block in blocks.points() {
                    let rows = std::array::from_fn(|y| self.joins.row(layer, block, y));
                    changed |= block::label(&mut self.levels[0], block, &rows, &mut self.scratch);
                }
            },
        );
        let mut squares = blocks;
        for depth in (1..self.levels.len()).filter(|_| changed) {
            squares = squares.in_squares(2);
            let (below, above) = self.levels.split_at_mut(depth);
            for square in squares.points() {
                above[0].merge(square, &mut below[depth - 1], layer, &self.joins, &mut self.scratch);
            }
        }
        (blocks, changed)
    }

    /// Floods from an open point until it comes to a side of its block.
    pub fn locate(&self, layer: &Layer, point: Point) -> Local {
        let block = block_of(point);
        let top_left = Point::new(block.x * BLOCK, block.y * BLOCK);
        let mut reached = [0; 64];
        reached[point.y as usize % 64] = 1 << (point.x % BLOCK);
        match block::flood(|y| self.joins.row(layer, block, y), &mut reached, 1 << (point.y % BLOCK), true) {
            Some((side, along)) => {
                let along = side.along(top_left) as u16 + along;
                let ports = self.levels[0].ports(block, side);
                Local::Port(ports[ports.partition_point(|port| port.last < along)].label.into())
            }
            None => {
                let y = reached.iter().take_while(|&&row| row == 0).count();
                Local::Enclosed(top_left.plus(Point::new(reached[y].trailing_zeros() as i32, y as i32)).packed())
            }
        }
    }

    /// Follows a label up the tree as far as it has ports.
    pub fn extent(&self, block: Point, local: Local) -> Extent {
        let mut label = match local {
            Local::Port(label) => label,
            Local::Enclosed(first) => return Extent::within_block(Point::unpack(first)),
        };
        let mut square = block;
        let mut depth = 0;
        while depth + 1 < self.levels.len()
            && let Some(parent) = self.levels[depth].parent_label(square, label)
        {
            depth += 1;
            square = Point::new(square.x / 2, square.y / 2);
            label = parent;
        }
        self.levels[depth].extent(square, label)
    }

    /// The points of a block that are joined inside it to one of the `seeds`, or to a port that is `wanted`.
    pub fn flood(
        &self,
        layer: &Layer,
        block: Point,
        seeds: impl Iterator<Item = Point>,
        wanted: impl Fn(Extent) -> bool,
    ) -> Block {
        let mut reached = [0; 64];
        seeds.for_each(|seed| reached[seed.y as usize % 64] |= 1 << (seed.x % BLOCK));
        for side in Side::ALL {
            for port in self.levels[0].ports(block, side) {
                if wanted(self.extent(block, Local::Port(port.label.into()))) {
                    let (x, y) = side.cell(usize::from(port.first) % 64);
                    reached[y] |= 1 << x;
                }
            }
        }
        let pending = reached.iter().rev().fold(0, |pending, &row| pending << 1 | u64::from(row != 0));
        block::flood(|y| self.joins.row(layer, block, y), &mut reached, pending, false);
        reached
    }
}
