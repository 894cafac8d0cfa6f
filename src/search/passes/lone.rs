//! Brings one tile to rest on its own, outside any search.
//!
//! Its costs are [coarse](crate::map::table), so they never spread too far for a narrow tile.

use super::{Counting, Lowered, Workspace};
use crate::{
    cost::Cost,
    error::Result,
    geometry::Point,
    map::{StepTables, Steps, table::CoarseCosts},
    rules::Moves,
    simd::{Backend, DEAREST_STEP, NO_STEP, UNREACHED},
};

/// The lengths of steps can be shifted by this many bits and lose under one part in a thousand. Past that, each step's
/// whole cost is shifted instead.
const MOST_SHIFT_OF_LENGTHS: u32 = 5;

/// The coarse cost of a leap, and then the rest.
pub(in crate::search) fn after_leap(leap: Cost, shift: u32, rest: u32) -> u32 {
    ((leap >> shift) + Cost::from(rest)).min(UNREACHED.into()) as u32
}

pub(in crate::search) struct LoneTile<'a> {
    workspace: Workspace,
    tables: &'a mut StepTables,
    counting: Counting,
    by_table: bool,
    backend: Backend,
}

impl<'a> LoneTile<'a> {
    #[inline(always)]
    pub fn new(tables: &'a mut StepTables) -> Self {
        let counting = Counting::default();
        Self { workspace: Workspace::new(), tables, counting, by_table: false, backend: Backend::Portable }
    }

    /// Works out the steps of the tile at `top_left`.
    #[inline(never)]
    pub fn load(&mut self, steps: &Steps<'_>, top_left: Point, inward: bool, shift: u32) -> Result<()> {
        let diagonals = steps.layer.rules.moves != Moves::Four;
        let lengths = [0, diagonals.into()].map(|heading| (steps.metric.step(heading) >> shift) as u32);
        let workspace = &mut self.workspace;
        let can_double_back = workspace.steps[0].fill(&mut workspace.sites, steps, top_left, inward);

        self.backend = steps.layer.backend;
        self.by_table = !steps.features.has_whole_costs()
            || shift > MOST_SHIFT_OF_LENGTHS
            || steps.dearest() >> shift > DEAREST_STEP / 2 && workspace.steps[0].dearest() > DEAREST_STEP / lengths[1];
        self.counting = Counting { inward, lengths, diagonals, can_double_back: can_double_back || self.by_table };
        if self.by_table {
            self.tables.make_room()?;
            let table = &mut self.tables.both()[0];
            let dearest = workspace.tabulate(steps, top_left, inward, table);
            for step in
                table.as_flattened_mut().as_flattened_mut().iter_mut().filter(|_| shift > 0 || dearest > DEAREST_STEP)
            {
                *step = if *step == NO_STEP { NO_STEP } else { (*step >> shift).min(DEAREST_STEP) };
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub fn relax(&mut self, costs: &mut CoarseCosts) {
        let tables = self.by_table.then(|| self.tables.both());
        self.workspace.relax(self.backend, self.counting, tables, &mut costs.0, Lowered::ALL);
    }
}
