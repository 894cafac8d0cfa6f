//! A map that is asked many times and edited.

use super::{Cells, Link, Overlay, Profile, Source, footprint::Scratch, heights::Heights, in_sight, plane::Plane};
use crate::{
    error::{Error, Result},
    geometry::{Point, Rect},
    memory::{Allocator, Buffer, Holder, holds},
    outcome::Outcome,
    rules::Rules,
    simd::Backend,
};
use std::fmt;

/// A copy of a map, kept ready for searching by one or more kinds of unit.
///
/// Any number of [`Searcher`](crate::Searcher)s may read it at once.
pub struct Grid {
    pub(super) cells: Buffer<u8>,
    pub(super) bounds: Rect,
    backend: Backend,
    pub(super) profiles: Buffer<Profile>,
    /// None until some are written.
    pub(super) heights: Option<Heights>,
    pub(super) scratch: Scratch,
}

holds!(Grid { cells, profiles, heights, scratch } besides { bounds, backend });

impl Grid {
    /// Copies `cells`. `rules` becomes profile 0.
    pub fn new(cells: &Cells<'_>, rules: &Rules) -> Result<Self> {
        Self::create(Allocator::default(), Backend::fastest(), cells, rules)
    }

    pub(crate) fn create(allocator: Allocator, backend: Backend, cells: &Cells<'_>, rules: &Rules) -> Result<Self> {
        let bounds = cells.bounds();
        let mut grid = Self {
            cells: Buffer::zeroed(allocator, bounds.area())?,
            bounds,
            backend,
            profiles: Buffer::new(allocator),
            heights: None,
            scratch: Scratch::new(allocator),
        };
        grid.profiles.reserve_total(1)?;
        for (row, bytes) in grid.cells.chunks_mut(bounds.width()).zip(cells.rows()) {
            row.copy_from_slice(bytes);
        }
        grid.add_profile(rules)?;
        Ok(grid)
    }

    /// Adds a kind of unit and returns its number, for [`Options::profile`](crate::Options::profile).
    pub fn add_profile(&mut self, rules: &Rules) -> Result<u32> {
        let allocator = self.allocator();
        let profile = Profile::new(allocator, self.backend, &self.source(), rules, &[], Plane::absent(allocator))?;
        self.profiles.push(profile)?;
        Ok(self.profiles.len() as u32 - 1)
    }

    /// Replaces a profile's rules and keeps its links and own costs. On an error nothing changes.
    pub fn set_rules(&mut self, profile: u32, rules: &Rules) -> Result<()> {
        self.profiles[profile as usize] = self.profile(profile)?.remade(self.allocator(), &self.source(), rules)?;
        Ok(())
    }

    /// Replaces a profile's whole list of links: at most 1,048,576, and 200 from one point. On an error nothing
    /// changes.
    pub fn set_links(&mut self, profile: u32, links: &[Link]) -> Result<()> {
        let allocator = self.allocator();
        self.profile_mut(profile)?.set_links(allocator, links)
    }

    /// [`Outcome::Found`] if some path leads from `start` to `goal`. It runs no search, so where steps or links go
    /// one way it may give [`Outcome::Unsure`].
    pub fn connected(&self, profile: u32, start: Point, goal: Point) -> Result<Outcome> {
        self.judge(profile, start, goal, |profile| profile.connected(start, goal))
    }

    /// [`Outcome::Found`] if the unit can slide straight between the points, either way. Terrain does not block it.
    /// It takes no link, and crosses no seam and no barrier, not even one that bars only the other way.
    pub fn line_of_sight(&self, profile: u32, start: Point, goal: Point) -> Result<Outcome> {
        let sees = |profile: &Profile| in_sight(&profile.layer, start, goal);
        self.judge(profile, start, goal, |profile| if sees(profile) { Outcome::Found } else { Outcome::NoPath })
    }

    /// The outcome of a question about two points, which is `verdict` if both are open.
    fn judge(
        &self,
        profile: u32,
        start: Point,
        goal: Point,
        verdict: impl FnOnce(&Profile) -> Outcome,
    ) -> Result<Outcome> {
        let profile = self.profile(profile)?;
        profile.layer.check_inside(start, &[goal])?;
        Ok(match (profile.layer.is_open(start), profile.layer.is_open(goal)) {
            (false, _) => Outcome::StartBlocked,
            (_, false) => Outcome::GoalBlocked,
            _ => verdict(profile),
        })
    }

    /// The number of the room or island that holds a point; `None` if the unit does not fit there.
    ///
    /// Points joined by steps, in either direction and without links, share a region. Its number is `y * width + x`
    /// of its first point in reading order, so it changes only when the region does.
    pub fn region(&self, profile: u32, point: Point) -> Result<Option<u32>> {
        let Profile { layer, regions, .. } = self.profile(profile)?;
        layer.check_inside(point, &[])?;
        Ok(layer.is_open(point).then(|| self.bounds.index(regions.at(layer, point).first) as u32))
    }

    /// Where a flow field's direction leads from a point, walls and barriers aside; `None` if it leads nowhere.
    ///
    /// `direction` is a [`Direction`](crate::Direction) as a number, or [`FIRST_LINK`](crate::FIRST_LINK) or above for
    /// a link.
    pub fn step(&self, profile: u32, point: Point, direction: u8) -> Result<Option<Point>> {
        let layer = &self.profile(profile)?.layer;
        layer.check_inside(point, &[])?;
        Ok(layer.follow(point, direction))
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> i32 {
        self.bounds.right
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> i32 {
        self.bounds.bottom
    }

    /// The number of profiles, at least 1.
    #[must_use]
    pub fn profile_count(&self) -> u32 {
        self.profiles.len() as u32
    }

    /// The rules of a profile.
    pub fn rules(&self, profile: u32) -> Result<&Rules> {
        Ok(&self.profile(profile)?.layer.rules)
    }

    /// The memory that the grid holds.
    #[must_use]
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.held()
    }

    pub(crate) fn allocator(&self) -> Allocator {
        self.cells.allocator()
    }

    pub(crate) fn cells(&self) -> Cells<'_> {
        Cells::new(&self.cells, self.bounds.right, self.bounds.bottom).expect("the size was checked")
    }

    pub(crate) fn source(&self) -> Source<'_> {
        Source { cells: self.cells(), heights: self.heights.as_ref() }
    }

    /// Checks an overlay against the map's size.
    pub(crate) fn lay<'o>(&self, overlay: Option<Overlay<'o>>) -> Result<Option<Cells<'o>>> {
        overlay.map(|overlay| overlay.cells(self.bounds)).transpose()
    }

    pub(crate) fn profile(&self, number: u32) -> Result<&Profile> {
        self.profiles.get(number as usize).ok_or(Error::UnknownProfile)
    }

    pub(crate) fn profile_mut(&mut self, number: u32) -> Result<&mut Profile> {
        self.profiles.get_mut(number as usize).ok_or(Error::UnknownProfile)
    }

    pub(crate) fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    /// A hash of all that one profile is made from.
    pub(crate) fn fingerprint(&self, profile: u32) -> Result<u64> {
        self.profile(profile).map(Profile::fingerprint)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Grid");
        fields.field("width", &self.width()).field("height", &self.height());
        fields.field("profile_count", &self.profile_count()).finish_non_exhaustive()
    }
}
