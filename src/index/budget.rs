//! What a build may spend.
//!
//! Work is counted in edges looked at, never in time, so that the same map gives the same index everywhere. The small
//! numbers that builders add to their work are rough overheads, in the same unit.

use super::progress::Progress;
use crate::error::{Error, Result};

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

/// What a hierarchy may take for each cell of the map.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub bytes: usize,
    pub work: u64,
}

/// Smaller maps get the budget of this many cells, as some memory does not shrink with the map.
const FEWEST_CELLS: usize = 128 * 128;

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

/// What was built, or `None` if it did not fit the budget.
pub(super) fn if_afforded<T>(built: Built<T>) -> Result<Option<T>> {
    match built {
        Ok(built) => Ok(Some(built)),
        Err(Halt::OverBudget) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

pub(super) struct Budget<'a> {
    /// The most bytes that the index may take.
    pub memory: usize,
    allowed: u64,
    spent: u64,
    pub progress: Progress<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(cells: usize, allowance: Allowance, progress: Progress<'a>) -> Self {
        let cells = cells.max(FEWEST_CELLS);
        Self {
            memory: cells.saturating_mul(allowance.bytes),
            allowed: cells as u64 * allowance.work,
            spent: 0,
            progress,
        }
    }

    /// Counts `work` against the budget, with the build `fraction` done.
    #[inline]
    pub fn spend(&mut self, work: usize, fraction: f64) -> Result<()> {
        self.spent += work as u64;
        self.progress.reach(fraction);
        self.progress.count(work)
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
