//! The queries that can take an overlay.

use super::{Asked, Options, Reach, Searcher};
use crate::{
    error::Result,
    geometry::Point,
    map::{Grid, Overlay},
    memory::Output,
    outcome::Outcome,
    path::Path,
};

/// A searcher about to answer one query with an overlay. See [`Searcher::with_overlay`].
#[derive(Debug)]
#[must_use]
pub struct Overlaid<'s, 'o> {
    pub(crate) searcher: &'s mut Searcher,
    pub(crate) overlay: Option<Overlay<'o>>,
}

impl Searcher {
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
        self.with_any_overlay(Some(overlay))
    }

    pub(crate) fn with_any_overlay<'o>(&mut self, overlay: Option<Overlay<'o>>) -> Overlaid<'_, 'o> {
        Overlaid { searcher: self, overlay }
    }
}

impl<'s> Overlaid<'s, '_> {
    /// As [`Searcher::search`].
    pub fn search(self, grid: &Grid, options: &Options, start: Point, goal: Point) -> Result<&'s Path> {
        self.searcher.run(grid, self.overlay, options, start, Asked::One(&goal))
    }

    /// As [`Searcher::search_nearest`].
    pub fn search_nearest(self, grid: &Grid, options: &Options, start: Point, goals: &[Point]) -> Result<&'s Path> {
        self.searcher.run(grid, self.overlay, options, start, Asked::Nearest(goals))
    }

    /// As [`Searcher::begin`]. The overlay is copied.
    pub fn begin(self, grid: &Grid, options: &Options, start: Point, goal: Point) -> Result<()> {
        self.searcher.begin_sliced(grid, self.overlay, options, start, Asked::One(&goal))
    }

    /// As [`Searcher::begin_nearest`]. The overlay is copied.
    pub fn begin_nearest(self, grid: &Grid, options: &Options, start: Point, goals: &[Point]) -> Result<()> {
        self.searcher.begin_sliced(grid, self.overlay, options, start, Asked::Nearest(goals))
    }

    /// As [`Searcher::flow_field`]. A field has no start, so the whole overlay counts.
    pub fn flow_field(
        self,
        grid: &Grid,
        options: &Options,
        goals: &[Point],
        costs: Option<&mut [f32]>,
        directions: Option<&mut [u8]>,
    ) -> Result<Outcome> {
        self.write_flow_field(grid, options, goals, costs.map(Output::of), directions.map(Output::of))
    }

    pub(crate) fn write_flow_field(
        self,
        grid: &Grid,
        options: &Options,
        goals: &[Point],
        costs: Option<Output<'_, f32>>,
        directions: Option<Output<'_, u8>>,
    ) -> Result<Outcome> {
        self.searcher.flow_field_over(grid, self.overlay, options, goals, costs, directions)
    }

    /// As [`Searcher::movement_range`].
    pub fn movement_range(self, grid: &Grid, options: &Options, start: Point) -> Result<Option<&'s [Reach]>> {
        self.searcher.movement_range_over(grid, self.overlay, options, start)
    }
}
