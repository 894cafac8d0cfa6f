//! The part of an index that beats a search of the grid. No other code chooses between its kinds.

use super::{
    budget::{Allowance, Budget, Halt},
    bytes::{Reader, Writer},
    corners::CornerIndex,
    marks::Verdict,
};
use crate::{
    error::{Error, Result},
    geometry::Point,
    map::Layer,
    memory::Allocator,
    path::Trail,
    search::Scratch,
};

#[expect(clippy::large_enum_variant, reason = "an index has one, and a box cannot report a failed allocation")]
pub(super) enum Accelerator {
    /// None fits the budget, or none would pay.
    None,
    Corners(CornerIndex),
}

impl Accelerator {
    pub fn allowance(_layer: &Layer) -> &'static Allowance {
        &CornerIndex::ALLOWANCE
    }

    pub fn build(allocator: Allocator, layer: &Layer, budget: &mut Budget<'_>) -> Result<Self> {
        let built = if CornerIndex::serves(layer) {
            CornerIndex::build(allocator, layer, budget).map(Self::Corners)
        } else {
            Ok(Self::None)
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
        }
    }

    /// Looks for a cheapest path between two open points.
    #[inline(always)]
    pub fn find(&self, layer: &Layer, ends: [Point; 2], scratch: &mut Scratch, trail: &mut Trail) -> Result<Verdict> {
        match self {
            Self::None => Ok(Verdict::Unknown),
            Self::Corners(index) => index.find(layer, ends, scratch, trail),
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
        }
    }

    pub fn read(kind: u8, body: &mut Reader<'_>, allocator: Allocator, layer: &Layer) -> Result<Self> {
        match kind {
            0 => Ok(Self::None),
            1 => CornerIndex::read(body, allocator, layer).map(Self::Corners),
            _ => Err(Error::IndexDamaged),
        }
    }
}
