//! Puts the parts of a point index together, within the budget.

use super::{
    contraction::Contraction,
    graph::MOST_NODES,
    hierarchy::Hierarchy,
    table::{CoreWay, RUNS_PER_POINT, Table},
};
use crate::{
    index::budget::{Budget, Built, Halt},
    map::{Layer, Steps},
    memory::{Allocator, Holder, holds},
    path::Run,
};

/// The core is small enough when its table fits the budget, and has this many entries for each open point.
const ENTRIES_PER_POINT: usize = 40;
/// The same, where the budget has less than [`AMPLE_WORK`] for each open point.
const ENTRIES_PER_POINT_IN_HASTE: usize = 4;
const AMPLE_WORK: usize = 10_000;
/// Even a maze takes about this much for each open point, so with less it is not worth starting.
const LEAST_WORK: usize = 600;
/// Wide places take far more: at least this much for each open 2x2 square.
const LEAST_WORK_PER_SQUARE: u64 = 4000;
/// With more such squares, a build would take many minutes and gigabytes.
const MOST_SQUARES: usize = 2048 * 2048;
/// What a node of the core is expected to take, apart from its entries and runs.
const BYTES_PER_CORE_NODE: usize = 1000;

pub(in crate::index) struct PointIndex {
    pub(super) hierarchy: Hierarchy,
    pub(super) table: Table,
}

holds!(PointIndex { hierarchy, table });

impl PointIndex {
    /// False if the map's counts alone show that it is beyond the budget or the limits.
    pub fn may_fit(layer: &Layer, budget: &Budget<'_>) -> bool {
        let open = layer.tally.open;
        let squares = layer.tally.squares;
        let least_work = LEAST_WORK + (LEAST_WORK_PER_SQUARE * squares as u64 / open.max(1) as u64) as usize;
        layer.bounds().area() <= MOST_NODES && squares <= MOST_SQUARES && budget.has_work_for(least_work, open)
    }

    /// The layer, or a map that it is a part of, must pass [`Self::may_fit`].
    pub fn build(allocator: Allocator, layer: &Layer, budget: &mut Budget<'_>) -> Built<Self> {
        let open = layer.tally.open;
        let steps = Steps::new(layer);
        let memory = budget.memory.saturating_sub(open * RUNS_PER_POINT * size_of::<Run>());
        let entries =
            if budget.has_work_for(AMPLE_WORK, open) { ENTRIES_PER_POINT } else { ENTRIES_PER_POINT_IN_HASTE };
        let largest_core = (entries * open).isqrt();
        let is_enough = |hierarchy: &Hierarchy, core: usize| {
            core <= largest_core
                && hierarchy.bytes_in_use() + core * BYTES_PER_CORE_NODE
                    <= memory.saturating_sub((core * core).saturating_mul(size_of::<CoreWay>()))
        };
        let mut hierarchy = Contraction::new(allocator, steps, budget)?.run(budget, is_enough)?;
        hierarchy.sort_edges(&mut budget.progress)?;
        let mut table = Table::new(&hierarchy)?.ok_or(Halt::OverBudget)?;
        table.fill(budget)?;
        table.keep_runs(&hierarchy, &steps, &mut budget.progress)?;
        let index = Self { hierarchy, table };
        budget.afford(index.held())?;
        Ok(index)
    }
}
