//! A map that is asked many times and edited.

use super::{Cells, Layer, Regions, Rules, in_sight};
use crate::{
    error::{Error, Result},
    geometry::{Point, Rect},
    memory::{Allocator, Buffer},
    outcome::Outcome,
    simd::Backend,
};

/// A layer with its connected regions.
pub(crate) struct Profile {
    pub layer: Layer,
    pub regions: Regions,
}

impl Profile {
    /// Completes a layer whose bits and costs are in place.
    pub fn new(allocator: Allocator, mut layer: Layer) -> Result<Self> {
        let regions = Regions::new(allocator, &layer)?;
        layer.terrain.take_census()?;
        layer.count(1);
        layer.add_turns(allocator)?;
        Ok(Self { layer, regions })
    }

    pub fn bytes(&self) -> usize {
        self.layer.bytes() + self.regions.bytes()
    }

    /// The outcome of a question about two points whose answer, if both are open, is `linked`.
    fn judge(&self, start: Point, goal: Point, linked: impl FnOnce() -> bool) -> Result<Outcome> {
        self.layer.check_inside(start, &[goal])?;
        Ok(match (self.layer.open.is_open(start), self.layer.open.is_open(goal)) {
            (false, _) => Outcome::StartBlocked,
            (_, false) => Outcome::GoalBlocked,
            _ if linked() => Outcome::Found,
            _ => Outcome::NoPath,
        })
    }
}

/// A copy of a map, kept ready for searching by one or more kinds of unit.
///
/// Any number of [`Searcher`](crate::Searcher)s may read it at once.
pub struct Grid {
    cells: Buffer<u8>,
    bounds: Rect,
    backend: Backend,
    profiles: Buffer<Profile>,
    /// The sum of a hash of each word of `cells`, so an edit updates it in proportion to its own size.
    cell_hash: u64,
    /// Kept between writes, so that edits of a size seen before allocate nothing.
    scratch: Buffer<u8>,
}

impl Grid {
    /// Copies `cells`. `rules` becomes profile 0.
    pub fn new(cells: &Cells<'_>, rules: &Rules) -> Result<Self> {
        Self::create(Allocator::default(), Backend::fastest(), cells, rules)
    }

    pub(crate) fn create(allocator: Allocator, backend: Backend, cells: &Cells<'_>, rules: &Rules) -> Result<Self> {
        let bounds = cells.bounds();
        let mut grid = Self {
            cells: Buffer::zeroed(allocator, bounds.area().next_multiple_of(8))?,
            bounds,
            backend,
            profiles: Buffer::new(allocator),
            cell_hash: 0,
            scratch: Buffer::new(allocator),
        };
        grid.profiles.reserve_total(1)?;
        for (row, bytes) in grid.cells.chunks_mut(bounds.width()).zip(cells.rows()) {
            row.copy_from_slice(bytes);
        }
        grid.cell_hash = hash_words(&grid.cells, 0, bounds.area());
        grid.add_profile(rules)?;
        Ok(grid)
    }

    /// Adds a kind of unit and returns its number, for [`Options::profile`](crate::Options::profile).
    pub fn add_profile(&mut self, rules: &Rules) -> Result<u32> {
        let allocator = self.allocator();
        let cells = Cells::new(&self.cells, self.bounds.right, self.bounds.bottom)?;
        let profile = Profile::new(allocator, Layer::packed(allocator, self.backend, &cells, rules)?)?;
        self.profiles.push(profile)?;
        Ok(self.profiles.len() as u32 - 1)
    }

    /// Replaces a rectangle of cells, with its top left at `corner`, for every profile. On an error nothing changes.
    pub fn write(&mut self, corner: Point, cells: &Cells<'_>) -> Result<()> {
        let (width, height) = (cells.bounds().right, cells.bounds().bottom);
        if !self.bounds.contains(corner)
            || corner.x + width > self.bounds.right
            || corner.y + height > self.bounds.bottom
        {
            return Err(Error::WriteOutside);
        }
        let changed = Rect::at(corner, width, height);
        let scratch = self.profiles.iter().map(|profile| profile.layer.scratch_needed(changed)).max();
        self.scratch.renew_if_shorter(scratch.unwrap_or(0))?;

        for (y, row) in (corner.y..).zip(cells.rows()) {
            let start = self.bounds.index(Point::new(corner.x, y));
            let before = hash_words(&self.cells, start, row.len());
            self.cells[start..][..row.len()].copy_from_slice(row);
            self.cell_hash =
                self.cell_hash.wrapping_sub(before).wrapping_add(hash_words(&self.cells, start, row.len()));
        }
        let whole = Cells::new(&self.cells, self.bounds.right, self.bounds.bottom)?;
        for Profile { layer, regions } in self.profiles.iter_mut() {
            layer.update(&whole, changed, &mut self.scratch);
            regions.update(layer, layer.affected_by(changed));
        }
        Ok(())
    }

    /// [`Outcome::Found`] if some path leads from `start` to `goal`. It runs no search.
    pub fn connected(&self, profile: u32, start: Point, goal: Point) -> Result<Outcome> {
        let profile = self.profile(profile)?;
        let region = |point: Point| profile.regions.at(&profile.layer, point);
        profile.judge(start, goal, || region(start) == region(goal))
    }

    /// [`Outcome::Found`] if the unit can slide straight between the points, either way. Terrain does not block it.
    pub fn line_of_sight(&self, profile: u32, start: Point, goal: Point) -> Result<Outcome> {
        let profile = self.profile(profile)?;
        profile.judge(start, goal, || in_sight(&profile.layer, start, goal, u8::MAX))
    }

    /// The memory that the grid holds.
    pub fn bytes(&self) -> usize {
        let profiles: usize = self.profiles.iter().map(Profile::bytes).sum();
        size_of::<Self>() + self.cells.bytes() + self.scratch.bytes() + self.profiles.bytes() + profiles
    }

    pub(crate) fn allocator(&self) -> Allocator {
        self.cells.allocator()
    }

    pub(crate) fn profile(&self, number: u32) -> Result<&Profile> {
        self.profiles.get(number as usize).ok_or(Error::UnknownProfile)
    }

    pub(crate) fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    /// A hash of the size, the cells and one profile's rules.
    pub(crate) fn fingerprint(&self, profile: u32) -> Result<u64> {
        let rules = &self.profile(profile)?.layer.rules;
        let settings =
            [self.bounds.right, self.bounds.bottom, rules.moves as i32, rules.diagonal as i32, rules.agent_size];
        let hash = mix(self.cell_hash) ^ hash_words(&rules.costs, 0, 256);
        Ok(settings.iter().fold(hash, |hash, &setting| mix(hash ^ setting as u64)))
    }
}

/// Sums a hash of the place and contents of each 8-byte word that `len` bytes from `start` touch.
fn hash_words(bytes: &[u8], start: usize, len: usize) -> u64 {
    let words = &bytes.as_chunks::<8>().0[start / 8..(start + len).div_ceil(8)];
    (start as u64 / 8..)
        .zip(words)
        .fold(0, |sum, (place, word)| sum.wrapping_add(mix(mix(place) ^ u64::from_le_bytes(*word))))
}

/// A one-to-one scramble, with the constants of SplitMix64.
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}
