//! Which open points are connected, kept current through edits.
//!
//! The map is a quadtree of squares whose leaves are blocks. Each square records its *ports*, the runs of
//! open cells along its sides, labelled so that ports joined inside the square share a label. A parent is
//! worked out from its four children's ports alone. An edit relabels its blocks and climbs only while ports
//! change, so it never floods the map; and since the room for ports is fixed, it never allocates.

mod block;
mod level;
mod sets;

use super::{BLOCK, Block, Layer, Moves};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer},
};
use level::{Level, Side};

/// Names a connected set of open points, until the next edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Region {
    /// One more than the level of the smallest square in which it has no port; 0 inside a block.
    depth: u32,
    square: u32,
    label: u32,
}

pub(crate) struct Regions {
    /// From the blocks up to a single square.
    levels: Buffer<Level>,
    scratch: Buffer<u32>,
    /// Cutting a corner joins nothing that two straight steps do not, so only squeezing joins diagonally.
    diagonal: bool,
}

impl Regions {
    pub fn new(allocator: Allocator, layer: &Layer) -> Result<Self> {
        let mut levels = Buffer::new(allocator);
        let (mut side, mut labels) = (BLOCK, block::MOST_RUNS);
        loop {
            let level = Level::new(allocator, layer.open.blocks(), side)?;
            let (is_root, most_labels) = (level.squares.area() == 1, level.most_labels());
            levels.push(level)?;
            if is_root {
                break;
            }
            (side, labels) = (side * 2, labels.max(4 * most_labels));
        }
        let diagonal = layer.rules.moves == Moves::EightSqueeze;
        let mut regions = Self { levels, scratch: Buffer::zeroed(allocator, 2 * labels)?, diagonal };
        regions.update(layer, layer.bounds());
        Ok(regions)
    }

    pub fn bytes(&self) -> usize {
        self.levels.bytes() + self.levels.iter().map(Level::bytes).sum::<usize>() + self.scratch.bytes()
    }

    /// Catches up with a change to the bits of `points`.
    pub fn update(&mut self, layer: &Layer, points: Rect) {
        let mut squares = points.in_squares(BLOCK);
        let mut changed = false;
        layer.backend.run(
            #[inline(always)]
            || {
                for square in squares.points() {
                    let open = layer.open.block(square);
                    changed |= block::label(&mut self.levels[0], square, &open, self.diagonal, &mut self.scratch);
                }
            },
        );
        for depth in 1..self.levels.len() {
            if !std::mem::take(&mut changed) {
                break;
            }
            squares = squares.in_squares(2);
            let (below, above) = self.levels.split_at_mut(depth);
            for square in squares.points() {
                changed |= above[0].merge(square, &mut below[depth - 1], self.diagonal, &mut self.scratch);
            }
        }
    }

    /// The region of an open point.
    pub fn at(&self, layer: &Layer, point: Point) -> Region {
        let square = Point::new(point.x / BLOCK, point.y / BLOCK);
        let row = |y: usize| layer.open.word(square.x, square.y * BLOCK + y as i32);
        let mut reached = [0; 64];
        reached[point.y as usize % 64] = 1 << (point.x % BLOCK);
        match block::flood(row, &mut reached, 1 << (point.y % BLOCK), self.diagonal, true) {
            Some((side, along)) => {
                let along = (side.along(square) * BLOCK) as u16 + along;
                let ports = self.levels[0].ports(square, side);
                self.of_label(square, ports[ports.partition_point(|port| port.last < along)].label)
            }
            None => {
                let y = reached.iter().take_while(|&&row| row == 0).count();
                let first_cell = y as u32 * 64 + reached[y].trailing_zeros();
                Region { depth: 0, square: square.packed(), label: first_cell }
            }
        }
    }

    fn of_label(&self, mut square: Point, mut label: u32) -> Region {
        let mut depth = 0;
        while depth + 1 < self.levels.len()
            && let Some(parent) = self.levels[depth].parent_label(square, label)
        {
            (depth, square, label) = (depth + 1, Point::new(square.x / 2, square.y / 2), parent);
        }
        Region { depth: depth as u32 + 1, square: square.packed(), label }
    }

    /// The points of one block that are connected to any of `members`, each an open point with its region.
    pub fn mask(&self, layer: &Layer, square: Point, members: impl Iterator<Item = (Point, Region)> + Clone) -> Block {
        let mut reached = [0; 64];
        for (point, _) in members.clone().filter(|(point, _)| Point::new(point.x / BLOCK, point.y / BLOCK) == square) {
            reached[point.y as usize % 64] |= 1 << (point.x % BLOCK);
        }
        for side in Side::ALL {
            for port in self.levels[0].ports(square, side) {
                let region = self.of_label(square, port.label);
                if members.clone().any(|(_, member)| member == region) {
                    let (x, y) = side.cell(usize::from(port.first) % 64);
                    reached[y] |= 1 << x;
                }
            }
        }
        let open = layer.open.block(square);
        block::flood(|y| open[y], &mut reached, !0, self.diagonal, false);
        reached
    }
}
