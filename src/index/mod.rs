//! An index for maps that do not change.
//!
//! A shortest path bends only at corners, so the map reduces to a graph of them ([`corners`]). That graph is
//! ranked and given shortcuts ([`contraction`]), which makes the [`hierarchy`]; and as many of its top nodes
//! as memory allows get [`labels`]. A [`query`] then only compares a few short lists. Where ranking would cost
//! too much, it stops and leaves a [`core`] to be searched; and where even that does not fit, the index holds no
//! hierarchy and searches its snapshot as a grid does.

mod budget;
mod contraction;
mod core;
mod corners;
mod graph;
mod hierarchy;
mod labels;
mod marks;
mod outlook;
mod query;
mod stored;
mod witness;

use crate::{
    error::{Error, Result},
    geometry::{Point, Rect},
    map::{BITS_AS_BYTES, Cells, Grid, Profile},
    memory::{Allocator, Buffer},
    outcome::Outcome,
    path::{Path, Trip},
    rules::{Diagonal, Moves, Rules},
    search::{Area, Asked, Options, Searcher},
    simd::Backend,
};
use budget::{Budget, Halt};
use hierarchy::Hierarchy;
use std::ops::ControlFlow;

/// A self-contained snapshot of one profile of a grid, prepared for the fastest queries.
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
    allocator: Allocator,
    snapshot: Grid,
    hierarchy: Option<Hierarchy>,
}

impl Index {
    /// The profile must have [`Moves::Four`] or [`Moves::Eight`], and all the floor on the map must cost the same.
    pub fn build(grid: &Grid, profile: u32) -> Result<Self> {
        Self::build_with_progress(grid, profile, |_| ControlFlow::Continue(()))
    }

    /// Calls `progress` now and then with a fraction that rises from 0 to 1. It breaks to cancel the build.
    pub fn build_with_progress(
        grid: &Grid,
        profile: u32,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self> {
        Self::build_in(Allocator::default(), grid, profile, &mut progress)
    }

    pub(crate) fn build_in(
        allocator: Allocator,
        grid: &Grid,
        profile: u32,
        progress: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self> {
        let source = &grid.profile(profile)?.layer;
        if !matches!(source.rules.moves, Moves::Four | Moves::Eight)
            || !source.terrain.is_even()
            || !source.is_flat_and_square()
            || !source.links.is_empty()
            || source.terrain.cheapest() > 255
        {
            return Err(Error::UnsupportedRules);
        }
        let mut budget = Budget::new(source.bounds(), progress);
        budget.report(0.0)?;
        let rules = snapshot_rules(source.rules.moves, source.rules.diagonal, source.terrain.cheapest() as u8);
        let snapshot = snapshot(allocator, source.backend, source.bounds(), &rules, |y| source.open.row(y))?;
        budget.memory = budget.memory.saturating_sub(snapshot.bytes());
        let hierarchy = match Hierarchy::build(allocator, &snapshot.profiles()[0].layer, &mut budget) {
            Ok(hierarchy) => Some(hierarchy),
            Err(Halt::OverBudget) => None,
            Err(Halt::Failed(error)) => return Err(error),
        };
        budget.report(1.0)?;
        Ok(Self { allocator, snapshot, hierarchy })
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.snapshot.width()
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.snapshot.height()
    }

    /// The memory that the index holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() - size_of::<Grid>()
            + self.snapshot.bytes()
            + self.hierarchy.as_ref().map_or(0, Hierarchy::bytes)
    }

    pub(crate) fn allocator(&self) -> Allocator {
        self.allocator
    }

    pub(crate) fn profile(&self, number: u32) -> Result<&Profile> {
        self.snapshot.profile(number)
    }
}

/// The unit's size and the table are already in the snapshot's bits, so only the cost of its floor is left.
fn snapshot_rules(moves: Moves, diagonal: Diagonal, floor_cost: u8) -> Rules {
    let mut costs = [floor_cost; 256];
    costs[0] = 0;
    Rules::default().moves(moves).diagonal(diagonal).costs(costs)
}

fn snapshot<'a>(
    allocator: Allocator,
    backend: Backend,
    bounds: Rect,
    rules: &Rules,
    row: impl Fn(i32) -> &'a [[u8; 8]],
) -> Result<Grid> {
    let mut cells = Buffer::zeroed(allocator, bounds.area())?;
    for (y, cells) in (0..).zip(cells.chunks_mut(bounds.width())) {
        for (cells, &bits) in cells.chunks_mut(8).zip(row(y).as_flattened()) {
            cells.copy_from_slice(&BITS_AS_BYTES[usize::from(bits)][..cells.len()]);
        }
    }
    Grid::create(allocator, backend, &Cells::new(&cells, bounds.right, bounds.bottom)?, rules)
}

impl Searcher {
    /// As [`Self::search`], on an index. The profile must be 0.
    pub fn search_index(&mut self, index: &Index, options: &Options, start: Point, goal: Point) -> Result<&Path> {
        let snapshot = index.profile(options.profile)?;
        let layer = &snapshot.layer;
        layer.check_inside(start, &[goal])?;
        let limit = options.limit()?;
        if let Some(hierarchy) = &index.hierarchy
            && options.area()? == Area::Exact
            && layer.open.is_open(start)
            && layer.open.is_open(goal)
        {
            let (trail, scratch) = self.lend();
            let cost = query::find(hierarchy, layer, [start, goal], scratch, &mut trail.runs)?;
            match cost.map(|cost| cost * u64::from(layer.terrain.cheapest())) {
                Some(cost) if cost <= limit => {
                    return self.adopt(snapshot, Trip { start, end: goal, cost, goal: Some(0) }, options);
                }
                Some(_) if !options.closest => return Ok(self.adopt_none(Outcome::TooFar)),
                // The regions rule out a path at once, unless there is one too dear for the hierarchy to count.
                _ => {}
            }
        }
        self.run(&index.snapshot, None, options, start, Asked::One(&goal))
    }
}
