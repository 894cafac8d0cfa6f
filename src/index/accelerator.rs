//! The part of an index that beats a search of the grid. [`choice`](super::choice) picks its kind, which no query then
//! needs to know.

use super::{
    atlas::Atlas,
    bytes::{Reader, Writer, ensure},
    corners::CornerIndex,
    points::PointIndex,
    prepared,
    verdict::Verdict,
    workspace::Workspace,
};
use crate::{
    error::{Error, Result},
    geometry::Point,
    map::{Grid, Layer},
    memory::Holder,
    path::Trail,
};

/// What an index holds besides its map. A build keeps only what fits its budget and makes queries faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contents {
    /// Nothing, so it searches as a grid does.
    MapOnly = 0,
    /// Landmarks, which make searches on terrain up to a few times faster than a grid's.
    Landmarks = 1,
    /// A hierarchy, which finds far paths with next to no search.
    Hierarchy = 2,
}

#[allow(clippy::large_enum_variant, reason = "an index has one, and a box cannot report a failed allocation")]
pub(super) enum Accelerator {
    None,
    Corners(CornerIndex),
    Points(PointIndex),
    Atlas(Atlas),
    /// It finds no path itself, but speeds up the grid.
    Landmarks,
}

impl Holder for Accelerator {
    fn held(&self) -> usize {
        match self {
            Self::None | Self::Landmarks => 0,
            Self::Corners(index) => index.held(),
            Self::Points(index) => index.held(),
            Self::Atlas(atlas) => atlas.held(),
        }
    }
}

impl Accelerator {
    pub fn contents(&self) -> Contents {
        match self {
            Self::None => Contents::MapOnly,
            Self::Landmarks => Contents::Landmarks,
            Self::Corners(_) | Self::Points(_) | Self::Atlas(_) => Contents::Hierarchy,
        }
    }

    /// Looks for a cheapest path between two open points, and adds what that took to `work`.
    #[inline(always)]
    pub fn find(
        &self,
        layer: &Layer,
        ends: [Point; 2],
        workspace: &mut Workspace,
        trail: &mut Trail,
        work: &mut usize,
    ) -> Result<Verdict> {
        match self {
            Self::None | Self::Landmarks => Ok(Verdict::Unknown),
            Self::Atlas(atlas) => atlas.find(layer, ends, trail),
            Self::Corners(index) => index.find(layer, ends, workspace, trail, work),
            Self::Points(index) => index.find(layer, ends, workspace, trail, work),
        }
    }

    /// Writes a byte for its kind, and then its contents.
    pub fn write(&self, writer: &mut Writer<'_>) {
        match self {
            Self::None => writer.put([[0]]),
            Self::Corners(index) => {
                writer.put([[1]]);
                index.write(writer);
            }
            Self::Points(index) => {
                writer.put([[2]]);
                index.write(writer);
            }
            Self::Atlas(atlas) => {
                writer.put([[3]]);
                atlas.write(writer);
            }
            Self::Landmarks => writer.put([[4]]),
        }
    }

    pub fn read(version: u32, kind: u8, body: &mut Reader<'_>, grid: &mut Grid) -> Result<Self> {
        let allocator = grid.allocator();
        let layer = &grid.profile(0)?.layer;
        match kind {
            0 => Ok(Self::None),
            1 => Ok(CornerIndex::read(body, allocator, layer)?.map_or(Self::None, Self::Corners)),
            2 => PointIndex::read(body, allocator, layer).map(Self::Points),
            3 if CornerIndex::serves(layer) => Atlas::read(body, allocator, layer).map(Self::Atlas),
            4 => {
                if version < 3 {
                    prepared::skip_places(body, grid)?;
                }
                ensure(body.0.is_empty())?;
                prepared::load(grid).map(|()| Self::Landmarks)
            }
            _ => Err(Error::IndexDamaged),
        }
    }
}
