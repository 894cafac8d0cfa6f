//! What a build may spend, and its reports of progress.

use crate::{
    error::{Error, Result},
    geometry::Rect,
};
use std::ops::ControlFlow;

/// How much time a build may take to make queries fast. Costs are exact with either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// The fastest queries, for an index that is baked beforehand.
    #[default]
    Full,
    /// A small part of the work, for an index that is built while a level loads.
    Quick,
}

/// What one kind of index may take for each cell of the map. Work is counted in edges looked at, never in time, so
/// that the same map gives the same index everywhere. The small numbers that builders add to their work are rough
/// overheads, in the same unit.
pub(super) struct Allowance {
    pub bytes: usize,
    pub full_work: u64,
    pub quick_work: u64,
}

/// Smaller maps get the budget of this many cells, as some memory does not shrink with the map.
const FEWEST_CELLS: usize = 128 * 128;
const WORK_BETWEEN_REPORTS: u64 = 1 << 20;

/// Why a hierarchy was not finished.
pub(super) enum Halt {
    OverBudget,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Built<T> = std::result::Result<T, Halt>;

pub(super) struct Budget<'a> {
    /// The most bytes that the index may take.
    pub memory: usize,
    allowed: u64,
    spent: u64,
    next_report: u64,
    reported: f64,
    progress: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
}

impl<'a> Budget<'a> {
    pub fn new(
        bounds: Rect,
        allowance: &Allowance,
        effort: Effort,
        progress: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Self {
        let cells = bounds.area().max(FEWEST_CELLS);
        let work = match effort {
            Effort::Full => allowance.full_work,
            Effort::Quick => allowance.quick_work,
        };
        Self {
            memory: cells.saturating_mul(allowance.bytes),
            allowed: cells as u64 * work,
            spent: 0,
            next_report: WORK_BETWEEN_REPORTS,
            reported: 0.0,
            progress,
        }
    }

    pub fn report(&mut self, fraction: f64) -> Result<()> {
        self.reported = self.reported.max(fraction);
        if (self.progress)(self.reported).is_break() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Reports that this part of what remained is done.
    pub fn report_part(&mut self, part: f64) -> Result<()> {
        self.report(self.reported + part * (1.0 - self.reported))
    }

    /// Counts `work`, with the build `fraction` done.
    #[inline]
    pub fn spend(&mut self, work: usize, fraction: f64) -> Result<()> {
        self.spent += work as u64;
        if self.spent < self.next_report {
            return Ok(());
        }
        self.next_report = self.spent + WORK_BETWEEN_REPORTS;
        self.report(fraction)
    }

    pub fn work_is_spent(&self) -> bool {
        self.spent > self.allowed
    }

    pub fn has_work_for(&self, work_each: usize, count: usize) -> bool {
        self.spent + work_each as u64 * count as u64 <= self.allowed
    }

    pub fn check_work(&self) -> Built<()> {
        if self.work_is_spent() { Err(Halt::OverBudget) } else { Ok(()) }
    }

    /// Halts if the index would be too large with `bytes`.
    pub fn afford(&self, bytes: usize) -> Built<()> {
        if bytes > self.memory { Err(Halt::OverBudget) } else { Ok(()) }
    }
}
