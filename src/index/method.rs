//! The two kinds of hierarchy, and what each may spend.

use super::{
    accelerator::Accelerator,
    budget::{Allowance, Budget, Built, Effort},
    corners::CornerIndex,
    points::PointIndex,
};
use crate::map::{Grid, Layer};

/// What the nodes of a hierarchy are.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Corners,
    Points,
}

impl Method {
    pub fn of(layer: &Layer) -> Self {
        if CornerIndex::serves(layer) { Self::Corners } else { Self::Points }
    }

    pub fn allowance(self, effort: Effort) -> Allowance {
        match (self, effort) {
            (Self::Corners, Effort::Full) => Allowance { bytes: 98, work: 4000 },
            (Self::Corners, Effort::Quick) => Allowance { bytes: 98, work: 400 },
            (Self::Points, Effort::Full) => Allowance { bytes: 198, work: 30_000 },
            (Self::Points, Effort::Quick) => Allowance { bytes: 198, work: 400 },
        }
    }

    /// A whole map takes more work for each cell than a plot of it. Holding a quick trial's plots to half stops most
    /// builds that would run out just before their end.
    pub fn plot_allowance(self, effort: Effort) -> Allowance {
        let Allowance { bytes, work } = self.allowance(effort);
        Allowance {
            bytes,
            work: if matches!((self, effort), (Self::Corners, Effort::Quick)) { work / 2 } else { work },
        }
    }

    /// The least work that a query takes on a map, if it takes this much on a plot. A core of points is a far smaller
    /// share of a map than of a plot, so climbs to it are four or more times as long. To be safe, this assumes twice.
    pub fn least_query_work(self, on_plot: usize) -> usize {
        match self {
            Self::Corners => on_plot,
            Self::Points => 2 * on_plot,
        }
    }

    /// About how many nodes a hierarchy of this layer has.
    pub fn nodes(self, layer: &Layer) -> usize {
        match self {
            Self::Corners => layer.tally.corners,
            Self::Points => layer.tally.open,
        }
    }

    /// False if the map's counts alone show that the budget is too small.
    pub fn may_fit(self, layer: &Layer, budget: &Budget<'_>) -> bool {
        match self {
            Self::Corners => true,
            Self::Points => PointIndex::may_fit(layer, budget),
        }
    }

    #[inline(never)] // Its frame is large, and stacks may be small.
    pub fn build(self, grid: &Grid, budget: &mut Budget<'_>) -> Built<Accelerator> {
        let layer = &grid.profile(0)?.layer;
        match self {
            Self::Corners => CornerIndex::build(grid.allocator(), layer, budget).map(Accelerator::Corners),
            Self::Points => PointIndex::build(grid.allocator(), layer, budget).map(Accelerator::Points),
        }
    }
}
