//! An index for maps that do not change.
//!
//! It holds a [`snapshot`] of one profile, which can answer any query as a grid does, and an [`accelerator`] that
//! finds a path from one point to another much sooner: a hierarchy of [`corners`] on even ground, an [`atlas`] for the
//! smallest such maps, and a hierarchy of all [`points`] under any other rules. Where a [`trial`] or the build shows
//! that a hierarchy gains nothing, the snapshot is [`prepared`] instead, which speeds up its own search. The
//! [`routing`] says which a query goes to first.

mod accelerator;
mod atlas;
mod budget;
mod bytes;
mod checksum;
mod choice;
mod corners;
mod marks;
mod method;
mod packing;
mod points;
mod prepared;
mod progress;
mod query;
mod routing;
mod snapshot;
mod stored;
mod subset;
mod trial;
mod verdict;
mod workspace;

pub use accelerator::Contents;
pub use budget::Effort;
pub(crate) use workspace::Workspace;

use crate::{
    error::Result,
    map::{Grid, Profile},
    memory::{Allocator, Holder, holds},
};
use accelerator::Accelerator;
use progress::Progress;
use routing::Routing;
use snapshot::Snapshot;
use std::{fmt, ops::ControlFlow};

/// A self-contained snapshot of one profile of a grid, built for the fastest queries.
///
/// ```
/// use gridwave::{Cells, Grid, Index, Options, Point, Rules, Searcher};
///
/// let grid = Grid::new(&Cells::new(&[0, 1, 0, 0, 0, 0], 3, 2)?, &Rules::default())?;
/// let baked = Index::build(&grid, 0)?.save();
///
/// let (index, mut searcher) = (Index::load(&baked)?, Searcher::new());
/// let path = searcher.search_index(&index, &Options::default(), Point::new(0, 0), Point::new(2, 0))?;
/// assert_eq!(path.cost(), 4.0);
/// # Ok::<(), gridwave::Error>(())
/// ```
pub struct Index {
    snapshot: Snapshot,
    accelerator: Accelerator,
    routing: Routing,
}

holds!(Index { snapshot, accelerator } besides { routing });

impl Index {
    /// Builds an index of any profile, with [`Effort::Full`].
    pub fn build(grid: &Grid, profile: u32) -> Result<Self> {
        Self::build_with_progress(grid, profile, |_| ControlFlow::Continue(()))
    }

    /// Calls `progress` many times a second with a fraction that rises from 0 to 1. It breaks to cancel the build.
    pub fn build_with_progress(
        grid: &Grid,
        profile: u32,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self> {
        Self::build_with_effort(grid, profile, Effort::Full, progress)
    }

    /// As [`Self::build_with_progress`], trading the speed of queries for the time that the build takes.
    pub fn build_with_effort(
        grid: &Grid,
        profile: u32,
        effort: Effort,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self> {
        Self::build_in(Allocator::default(), grid, profile, effort, &mut progress)
    }

    pub(crate) fn build_in(
        allocator: Allocator,
        grid: &Grid,
        profile: u32,
        effort: Effort,
        progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self> {
        let source = &grid.profile(profile)?.layer;
        let mut progress = Progress::new(progress);
        progress.report()?;
        let mut snapshot = Snapshot::take(allocator, &grid.source(), source, &mut progress)?;
        let (accelerator, routing) = choice::choose(&mut snapshot.grid, effort, progress.lend())?;
        progress.reach(1.0);
        progress.report()?;
        Ok(Self { snapshot, accelerator, routing })
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> i32 {
        self.snapshot.grid.width()
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> i32 {
        self.snapshot.grid.height()
    }

    /// What the build kept, which tells how fast its queries are.
    #[must_use]
    pub fn contents(&self) -> Contents {
        self.accelerator.contents()
    }

    /// The memory that the index holds.
    #[must_use]
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.held()
    }

    pub(crate) fn allocator(&self) -> Allocator {
        self.snapshot.grid.allocator()
    }

    pub(crate) fn profile(&self, number: u32) -> Result<&Profile> {
        self.snapshot.grid.profile(number)
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Index");
        fields.field("width", &self.width()).field("height", &self.height());
        fields.field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}
