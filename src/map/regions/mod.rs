//! Which open points are joined, directions aside, so that no search floods a map in vain.
//!
//! A region number for each point would make an edit as slow as the region is large. So nothing is stored for the
//! inside of a block. Only its *ports*, the stretches of open points along its sides, have a *label*, which is the same
//! for ports that are joined inside the block. Four blocks merge into a square with ports and labels of its own, and so
//! on up:
//!
//! ```text
//!     0 0 # 1   0 0 # 1        0 0 # 0 0 0 # 1
//!     0 . # 1   0 . # 1   ->   0 . # . . . # 1      Ports that face each other are joined,
//!     0 . # #   0 . # #        0 . # # . . # #      so three of the four labels become one.
//!     0 0 0 0   0 0 0 0        0 0 0 0 0 0 0 0
//! ```
//!
//! To find a point's region, flood from it to a port of its block, and follow that label up for as long as it has
//! ports. The last label has the region's [`Extent`], whose first point names it.
//!
//! [`joins`] says which neighbours are joined. [`block`] labels a block and [`merge`] a square, each into its [`level`]
//! of the [`tree`]. That covers a flat map, and [`leaps`] adds seams and links.

mod block;
mod extent;
mod joins;
mod leaps;
mod level;
mod merge;
mod sets;
mod tree;

use super::{Block, Layer, Link};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, holds},
};
use extent::Extent;
use leaps::LeapJoins;
use tree::{Tree, block_of};

/// What a point is joined to, until the next edit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Region {
    /// The first point, in reading order, of those that it is joined to by steps.
    pub first: Point,
    /// All that it is joined to by steps and links.
    linked: Extent,
}

impl Region {
    /// Whether steps and links join the two, if they may be taken either way.
    pub fn is_joined_to(&self, other: &Self) -> bool {
        self.linked.first == other.linked.first
    }

    /// The blocks that hold all that it is joined to.
    pub fn blocks(&self) -> Rect {
        self.linked.blocks()
    }
}

pub(crate) struct Regions {
    tree: Tree,
    leaps: LeapJoins,
}

holds!(Regions { tree, leaps });

impl Regions {
    pub fn new(allocator: Allocator, layer: &Layer) -> Result<Self> {
        let tree = Tree::new(allocator, layer)?;
        Ok(Self { leaps: LeapJoins::new(allocator, layer, &tree, &layer.links.list)?, tree })
    }

    /// On an error nothing changes.
    pub fn set_links(&mut self, allocator: Allocator, layer: &Layer, links: &[Link]) -> Result<()> {
        self.leaps = LeapJoins::new(allocator, layer, &self.tree, links)?;
        Ok(())
    }

    /// Catches up with a change to these rectangles of points.
    pub fn update(&mut self, layer: &Layer, pieces: impl Iterator<Item = Rect> + Clone) {
        pieces.clone().for_each(|points| self.tree.update_joins(layer, points));
        let mut changed = false;
        for points in pieces {
            let (blocks, labels_changed) = self.tree.update(layer, points);
            let touches_seam = points.overlap(layer.layout.away_from_seams()) != Some(points);
            changed |= self.leaps.locate_anchors(layer, &self.tree, blocks) | labels_changed | touches_seam;
        }
        if changed {
            self.leaps.join(layer, &self.tree);
        }
    }

    /// The region of an open point.
    pub fn at(&self, layer: &Layer, point: Point) -> Region {
        self.with_leaps(self.tree.extent(block_of(point), self.tree.locate(layer, point)))
    }

    fn with_leaps(&self, extent: Extent) -> Region {
        match self.leaps.part(extent.first) {
            Some(part) => Region { first: Point::unpack(part.first_by_steps), linked: part.extent },
            None => Region { first: Point::unpack(extent.first), linked: extent },
        }
    }

    /// The points of one block that are joined to any of `members`, each an open point with its region.
    pub fn mask(&self, layer: &Layer, block: Point, members: &[(Point, Region)]) -> Block {
        let wanted = |linked: Extent| members.iter().any(|(_, member)| member.linked.first == linked.first);
        let anchors = self.leaps.enclosed_anchors(block).filter(|(_, part)| wanted(part.extent));
        let own = members.iter().map(|&(point, _)| point).filter(|&point| block_of(point) == block);
        self.tree.flood(layer, block, own.chain(anchors.map(|(point, _)| point)), |extent| {
            wanted(self.with_leaps(extent).linked)
        })
    }
}
