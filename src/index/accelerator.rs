//! The part of an index that beats a search of the grid. No other code chooses between its kinds.

use super::{
    atlas::Atlas,
    budget::{Allowance, Budget, Halt},
    bytes::{Reader, Writer},
    corners::CornerIndex,
    marks::Verdict,
    points::PointIndex,
};
use crate::{
    error::{Error, Result},
    geometry::Point,
    map::Layer,
    memory::Allocator,
    path::Trail,
    search::Scratch,
};

#[allow(clippy::large_enum_variant, reason = "an index has one, and a box cannot report a failed allocation")]
pub(super) enum Accelerator {
    /// None fits the budget.
    None,
    Corners(CornerIndex),
    Points(PointIndex),
    Atlas(Atlas),
}

impl Accelerator {
    pub fn allowance(layer: &Layer) -> &'static Allowance {
        if CornerIndex::serves(layer) { &CornerIndex::ALLOWANCE } else { &PointIndex::ALLOWANCE }
    }

    pub fn build(allocator: Allocator, layer: &Layer, budget: &mut Budget<'_>) -> Result<Self> {
        let built = if !CornerIndex::serves(layer) {
            PointIndex::build(allocator, layer, budget).map(Self::Points)
        } else if Atlas::serves(layer) && Atlas::fits(layer, budget) {
            Atlas::build(allocator, layer, budget).map(Self::Atlas)
        } else {
            CornerIndex::build(allocator, layer, budget).map(Self::Corners)
        };
        built.or_else(|halt| match halt {
            Halt::OverBudget => Ok(Self::None),
            Halt::Failed(error) => Err(error),
        })
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Corners(index) => index.bytes(),
            Self::Points(index) => index.bytes(),
            Self::Atlas(atlas) => atlas.bytes(),
        }
    }

    /// Looks for a cheapest path between two open points, and adds what that took to `work`.
    #[inline(always)]
    pub fn find(
        &self,
        layer: &Layer,
        ends: [Point; 2],
        scratch: &mut Scratch,
        trail: &mut Trail,
        work: &mut usize,
    ) -> Result<Verdict> {
        match self {
            Self::None => Ok(Verdict::Unknown),
            Self::Atlas(atlas) => atlas.find(layer, ends, trail),
            Self::Corners(index) => index.find(layer, ends, scratch, trail, work),
            Self::Points(index) => index.find(layer, ends, scratch, trail, work),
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
        }
    }

    pub fn read(kind: u8, body: &mut Reader<'_>, allocator: Allocator, layer: &Layer) -> Result<Self> {
        match kind {
            0 => Ok(Self::None),
            1 => CornerIndex::read(body, allocator, layer).map(Self::Corners),
            2 => PointIndex::read(body, allocator, layer).map(Self::Points),
            3 if CornerIndex::serves(layer) => Atlas::read(body, allocator, layer).map(Self::Atlas),
            _ => Err(Error::IndexDamaged),
        }
    }
}
