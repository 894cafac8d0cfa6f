//! The public face of every query. It does no work itself, but owns the parts that do and hands each call to one.

mod overlaid;

pub(crate) use overlaid::Extras;
pub use overlaid::Overlaid;

use crate::{
    batch::{Answer, Batch, Searched},
    error::Result,
    geometry::Point,
    index::{Index, Workspace},
    map::{Grid, Overlay},
    memory::{Allocator, Holder, Output, Reservation, holds},
    outcome::Outcome,
    path::Path,
    search::{Asked, FlowFields, Needs, Options, Paths, Ranges, Reach},
    vision::Views,
};
use std::fmt;

/// The memory that searches work in. It keeps what it grew, so warm queries allocate nothing.
///
/// It serves one thread at a time, with any grid or index, and what it was asked before never changes an answer.
pub struct Searcher {
    pub(crate) paths: Paths,
    pub(crate) fields: FlowFields,
    ranges: Ranges,
    views: Views,
    workspace: Workspace,
}

holds!(Searcher { paths, fields, ranges, views, workspace });

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Searcher").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

impl Searcher {
    /// An empty searcher, which allocates nothing until it is used.
    pub fn new() -> Self {
        Self::with_allocator(Allocator::default())
    }

    pub(crate) fn with_allocator(allocator: Allocator) -> Self {
        Self {
            paths: Paths::new(allocator),
            fields: FlowFields::new(allocator),
            ranges: Ranges::new(allocator),
            views: Views::new(allocator),
            workspace: Workspace::new(allocator),
        }
    }

    pub(crate) fn allocator(&self) -> Allocator {
        self.paths.allocator()
    }

    /// The memory that the searcher holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.held()
    }

    /// Allocates, for every profile of `grid` as it is now, all memory whose size follows from the map. Lists
    /// whose length depends on the query (goals, waiting cells, straight runs, a range) get room for at least
    /// 1,024 entries plus one for every 16 cells. A query on that grid then allocates only if it outgrows such a list,
    /// or pays for turning.
    ///
    /// It abandons a sliced search. If it fails, it gives back all that it took.
    pub fn reserve(&mut self, grid: &Grid) -> Result<()> {
        self.paths.abandon();
        let needs = Needs::of(grid);
        Reservation::make(self.allocator(), |reservation| {
            self.paths.reserve(reservation, &needs)?;
            self.fields.reserve(reservation, &needs)?;
            self.views.reserve(reservation, &needs)?;
            self.ranges.reserve(reservation, &needs)
        })?;
        self.paths.clear_reserved(&needs)
    }

    /// A cheapest path from `start` to `goal`.
    pub fn search(&mut self, grid: &Grid, options: &Options, start: Point, goal: Point) -> Result<&Path> {
        self.paths.run(grid, None, options, start, Asked::One(&goal))
    }

    /// A cheapest path from `start` to whichever of `goals` is cheapest to reach.
    pub fn search_nearest(&mut self, grid: &Grid, options: &Options, start: Point, goals: &[Point]) -> Result<&Path> {
        self.paths.run(grid, None, options, start, Asked::Nearest(goals, None))
    }

    /// Starts [`Self::search`] as a sliced search, for [`Self::advance`] to carry out. Any other query abandons it.
    pub fn begin(&mut self, grid: &Grid, options: &Options, start: Point, goal: Point) -> Result<()> {
        self.paths.begin_sliced(grid, None, options, start, Asked::One(&goal))
    }

    /// Starts [`Self::search_nearest`] as a sliced search.
    pub fn begin_nearest(&mut self, grid: &Grid, options: &Options, start: Point, goals: &[Point]) -> Result<()> {
        self.paths.begin_sliced(grid, None, options, start, Asked::Nearest(goals, None))
    }

    /// Does about `budget` units of work on the sliced search, and returns its path once it is finished.
    ///
    /// `grid` must hold the cells, rules and links that the search began on. After any error the search can carry on.
    pub fn advance(&mut self, grid: &Grid, budget: u32) -> Result<Option<&Path>> {
        self.paths.advance(grid, budget)
    }

    /// The answer to the last search again, or `None` while a sliced search is under way.
    pub fn last_path(&self) -> Result<Option<&Path>> {
        self.paths.last_path()
    }

    /// Fills either or both arrays, row-major, with each cell's way to its nearest goal: the cost, or infinity,
    /// and the first step, or [`NO_DIRECTION`](crate::NO_DIRECTION). [`Grid::step`] tells where a direction leads.
    ///
    /// The outcome is [`Outcome::NoPath`] if there is no open point to end on. A shape and [`Options::closest`] are
    /// refused. With [`Options::leave_blocked_start`], a blocked cell gets the cheapest step off it.
    pub fn flow_field(
        &mut self,
        grid: &Grid,
        options: &Options,
        goals: &[Point],
        costs: Option<&mut [f32]>,
        directions: Option<&mut [u8]>,
    ) -> Result<Outcome> {
        self.with(Extras::default()).flow_field(grid, options, goals, costs, directions)
    }

    /// The cells within [`Options::max_cost`] of `start`, by cost, then row, then column; `None` if the start is
    /// blocked. With [`Options::leave_blocked_start`], a blocked start is left out of its own range. A shape,
    /// a goal area, [`Options::straight`] and [`Options::closest`] are refused.
    pub fn movement_range(&mut self, grid: &Grid, options: &Options, start: Point) -> Result<Option<&[Reach]>> {
        self.with(Extras::default()).movement_range(grid, options, start)
    }

    /// The cells that an eye sees, its own included, by row and then column. `radius` is measured between centres on
    /// squares and in steps on hexagons, and may be infinite. Across a seam a cell is looked at by the nearest way
    /// round.
    ///
    /// Light is stopped by the profile's walls, by [`Overlay::WALL`], and by sides that are barred both ways. An open
    /// cell is seen if the line between the centres is clear a hair to its left or right, so two open cells see each
    /// other or neither does. An opaque cell is seen if any light falls on it. The profile's unit must cover one cell,
    /// and every other option is refused.
    ///
    /// ```
    /// use gridwave::{Cells, Grid, Options, Point, Rules, Searcher};
    ///
    /// let grid = Grid::new(&Cells::new(&[0, 1, 0], 3, 1)?, &Rules::default())?;
    /// let (mut searcher, eye) = (Searcher::new(), Point::new(0, 0));
    /// assert_eq!(searcher.field_of_view(&grid, &Options::default(), eye, 8.0)?, [eye, Point::new(1, 0)]);
    /// # Ok::<(), gridwave::Error>(())
    /// ```
    pub fn field_of_view(&mut self, grid: &Grid, options: &Options, eye: Point, radius: f64) -> Result<&[Point]> {
        self.with(Extras::default()).field_of_view(grid, options, eye, radius)
    }

    /// As [`Self::search`], on an index. The profile must be 0.
    pub fn search_index(&mut self, index: &Index, options: &Options, start: Point, goal: Point) -> Result<&Path> {
        index.search(&mut self.paths, &mut self.workspace, options, start, goal)
    }

    /// Runs [`Self::search`] for each start and goal, and packs the paths one after another into `points`.
    ///
    /// Bad options refuse the whole batch. Otherwise there is an answer for each pair, and an error in one, such as a
    /// point outside the map, does not stop the others. A pair is searched only when its answer is taken.
    pub fn search_batch<'a>(
        &'a mut self,
        grid: &'a Grid,
        options: &Options,
        pairs: &'a [[Point; 2]],
        points: &'a mut [Point],
    ) -> Result<impl ExactSizeIterator<Item = Result<Answer>> + use<'a>> {
        self.batch(Searched::Grid(grid, None), *options, pairs, Output::of(points))
    }

    /// As [`Self::search_batch`], on an index. The profile must be 0.
    pub fn search_index_batch<'a>(
        &'a mut self,
        index: &'a Index,
        options: &Options,
        pairs: &'a [[Point; 2]],
        points: &'a mut [Point],
    ) -> Result<impl ExactSizeIterator<Item = Result<Answer>> + use<'a>> {
        self.batch(Searched::Index(index), *options, pairs, Output::of(points))
    }

    pub(crate) fn batch<'a>(
        &'a mut self,
        searched: Searched<'a>,
        options: Options,
        pairs: &'a [[Point; 2]],
        points: Output<'a, Point>,
    ) -> Result<Batch<'a>> {
        Batch::new(&mut self.paths, &mut self.workspace, searched, options, pairs, points)
    }

    /// Lays `overlay` over the grid for one query. It is read in place, and only near where the search goes.
    ///
    /// ```
    /// use gridwave::{Cells, Grid, Options, Overlay, Point, Rules, Searcher};
    ///
    /// let grid = Grid::new(&Cells::new(&[0; 6], 3, 2)?, &Rules::default())?;
    /// let units = [Overlay::WALL, Overlay::WALL, 0,
    ///              0,             0,             0];
    /// let (mut searcher, start, goal) = (Searcher::new(), Point::new(0, 0), Point::new(2, 0));
    /// let path = searcher.with_overlay(Overlay::new(&units)).search(&grid, &Options::default(), start, goal)?;
    /// assert_eq!(path.cost(), 4.0);
    /// # Ok::<(), gridwave::Error>(())
    /// ```
    pub fn with_overlay<'o>(&mut self, overlay: Overlay<'o>) -> Overlaid<'_, 'o> {
        self.with(Extras { overlay: Some(overlay), goal_costs: None })
    }

    /// Gives each goal of one search for the nearest, or of one flow field, a cost from 0 to 1e9 that is added on
    /// arrival.
    ///
    /// It counts in the path's cost, in a field and against a limit. An end serves the cheapest of its goals, and of
    /// those the first. A field leads on past a goal only if that is strictly cheaper. [`Options::closest`] ignores
    /// them.
    ///
    /// ```
    /// use gridwave::{Cells, Grid, Options, Point, Rules, Searcher};
    ///
    /// let grid = Grid::new(&Cells::new(&[0; 6], 6, 1)?, &Rules::default())?;
    /// let (mut searcher, goals) = (Searcher::new(), [Point::new(0, 0), Point::new(5, 0)]);
    /// let path = searcher.with_goal_costs(&[9.0, 1.0]).search_nearest(&grid, &Options::default(), Point::new(1, 0), &goals)?;
    /// assert_eq!((path.goal(), path.cost()), (Some(1), 5.0));
    /// # Ok::<(), gridwave::Error>(())
    /// ```
    pub fn with_goal_costs<'o>(&mut self, goal_costs: &'o [f32]) -> Overlaid<'_, 'o> {
        self.with(Extras::default()).with_goal_costs(goal_costs)
    }

    pub(crate) fn with<'o>(&mut self, extras: Extras<'o>) -> Overlaid<'_, 'o> {
        Overlaid { searcher: self, extras }
    }
}
