//! Runs a query for a path, whole or in slices, and keeps its answer.

use super::{
    Options,
    needs::Needs,
    query::{Asked, Query},
};
use crate::{
    error::{Error, Result},
    geometry::Point,
    map::{Cells, Grid, Overlay, Profile},
    memory::{Allocator, Buffer, Reservation, holds},
    outcome::Outcome,
    path::{Path, Shaper, Trail, Trip},
};

/// What a sliced search was begun on.
#[derive(Clone, Copy)]
struct Sliced {
    profile: u32,
    fingerprint: u64,
}

/// Finds paths on grids, one at a time. Ranges borrow its engines, and any query abandons a sliced search.
pub(crate) struct Paths {
    query: Query,
    path: Path,
    has_path: bool,
    sliced: Option<Sliced>,
    /// The sliced search's copy of its overlay, or nothing.
    overlay: Buffer<u8>,
}

holds!(Paths { query, path, overlay } besides { has_path, sliced });

#[cfg(test)]
impl Paths {
    /// Has this engine used wherever it serves.
    pub fn force(&mut self, kind: Option<super::Kind>) {
        self.query.engine.forced = kind;
    }

    /// The engine that the last query ended with.
    pub fn last_engine(&self) -> super::Kind {
        self.query.engine.kind
    }
}

impl Paths {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            query: Query::new(allocator),
            path: Path::new(allocator),
            has_path: false,
            sliced: None,
            overlay: Buffer::new(allocator),
        }
    }

    pub fn allocator(&self) -> Allocator {
        self.overlay.allocator()
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        self.query.reserve(reservation, needs)?;
        reservation.room(&mut self.overlay, needs.bounds.area())?;
        self.path.reserve(reservation, needs.entries)
    }

    /// Clears reserved memory that a slice would otherwise have to.
    pub fn clear_reserved(&mut self, needs: &Needs) -> Result<()> {
        self.query.engine.clear_reserved(needs)
    }

    pub fn run(
        &mut self,
        grid: &Grid,
        overlay: Option<Overlay<'_>>,
        options: &Options,
        start: Point,
        asked: Asked<'_>,
    ) -> Result<&Path> {
        let overlay = grid.lay(overlay)?;
        self.query.begin(grid, overlay, options, start, asked)?;
        self.finish(grid.profile(options.profile)?, overlay)
    }

    fn finish(&mut self, profile: &Profile, overlay: Option<Cells<'_>>) -> Result<&Path> {
        self.abandon();
        self.query.advance(profile, overlay, &mut { i64::MAX }, &mut self.path)?;
        self.has_path = true;
        Ok(&self.path)
    }

    /// As [`Self::run`], but it skips the direct way and gives up when the fuel ends.
    /// Returns whether [`Self::answer`] is ready.
    pub fn run_within(&mut self, grid: &Grid, options: &Options, ends: [Point; 2], fuel: &mut i64) -> Result<bool> {
        self.query.begin(grid, None, options, ends[0], Asked::One(&ends[1]))?;
        self.abandon();
        let profile = grid.profile(options.profile)?;
        self.query.skip_direct(profile);
        if self.query.advance(profile, None, fuel, &mut self.path)? {
            self.has_path = true;
            return Ok(true);
        }
        // Shaping is not held to the fuel, or the shape that is asked for could change which path is found.
        Ok(self.query.is_shaping() && self.finish(profile, None).map(|_| true)?)
    }

    pub fn answer(&self) -> &Path {
        &self.path
    }

    /// Lends the engines and their lists to a query that finds no path.
    pub(super) fn lend_query(&mut self) -> &mut Query {
        self.abandon();
        &mut self.query
    }

    /// Lends an empty trail to a search that lives outside this module.
    pub fn lend_trail(&mut self) -> &mut Trail {
        self.abandon();
        self.query.trail.clear();
        &mut self.query.trail
    }

    /// Makes the trail from [`Self::lend_trail`] the answer.
    #[inline(always)]
    pub fn adopt(&mut self, profile: &Profile, trip: Trip, options: &Options) -> Result<&Path> {
        // On a small map, a turn through the query's phases would take a tenth of the time.
        if Shaper::leaves_alone(&trip, options.shape, options.straight) {
            self.path.set_cells(trip, &self.query.trail, profile.layer.backend)?;
            self.has_path = true;
            return Ok(&self.path);
        }
        self.query.adopt(trip, options)?;
        self.finish(profile, None)
    }

    /// Answers that there is no path.
    pub fn adopt_none(&mut self, outcome: Outcome) -> &Path {
        self.path.set_none(outcome);
        self.has_path = true;
        &self.path
    }

    /// Forgets a sliced search whose memory is about to be reused. The path before it must not pass for its answer.
    pub fn abandon(&mut self) {
        self.has_path &= self.sliced.take().is_none();
    }

    pub fn begin_sliced(
        &mut self,
        grid: &Grid,
        overlay: Option<Overlay<'_>>,
        options: &Options,
        start: Point,
        asked: Asked<'_>,
    ) -> Result<()> {
        let overlay = grid.lay(overlay)?;
        if let Some(cells) = overlay {
            // The copy is as large as the map, so a bad query is refused before room is made for it.
            Query::check(&grid.profile(options.profile)?.layer, options, start, asked)?;
            self.overlay.reserve_total(cells.bounds().area())?;
        }
        self.query.begin(grid, overlay, options, start, asked)?;
        Cells::copy(overlay, &mut self.overlay)?;
        self.sliced = Some(Sliced { profile: options.profile, fingerprint: grid.fingerprint(options.profile)? });
        Ok(())
    }

    /// Does about `budget` units of work on the sliced search, and returns its path once it is finished.
    ///
    /// `grid` must hold the cells, rules and links that the search began on. After any error the search can carry on.
    pub fn advance(&mut self, grid: &Grid, budget: u32) -> Result<Option<&Path>> {
        let sliced = self.sliced.ok_or(Error::NoSearch)?;
        if budget == 0 {
            return Err(Error::Budget);
        }
        if grid.fingerprint(sliced.profile) != Ok(sliced.fingerprint) {
            return Err(Error::GridChanged);
        }
        let overlay = grid.lay((!self.overlay.is_empty()).then(|| Overlay::new(&self.overlay)))?;
        if self.query.advance(grid.profile(sliced.profile)?, overlay, &mut budget.into(), &mut self.path)? {
            self.sliced = None;
            self.has_path = true;
        }
        self.last_path()
    }

    /// The answer to the last search again, or `None` while a sliced search is under way.
    pub fn last_path(&self) -> Result<Option<&Path>> {
        match (self.sliced, self.has_path) {
            (Some(_), _) => Ok(None),
            (None, true) => Ok(Some(&self.path)),
            (None, false) => Err(Error::NoSearch),
        }
    }
}
