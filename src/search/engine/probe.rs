//! Finds out early that the ends are shut in.
//!
//! The regions cannot see an overlay or which way a step goes, so a search for a goal that other units surround would
//! flood the map. The probe spreads backward from the ends, one tile for every so many of the search. If it runs out
//! of tiles without coming to an origin, there is no path.

use super::tiles::{Purpose, Tiles, VISIT, most_tiles};
use crate::{
    error::Result,
    geometry::Rect,
    memory::{Allocator, Reservation, holds},
    search::{
        goals::FEW_GOALS,
        task::{Task, Wanted},
    },
};

/// The fuel that the search burns before the probe's first visit to a tile.
const FIRST_WAIT: i64 = 6 * VISIT;
/// After each visit, the search burns this many times as much as the visit did.
const WAIT: i64 = 24;
const SEEDED_AT_ONCE: usize = 16;
/// The probe gives up when it holds more than `1 / SHARE` of the map's tiles, and more than `SHARE` tiles.
const SHARE: usize = 32;
/// Larger areas take long to seed, and are hard to shut in.
const LARGEST_RADIUS: i32 = 8;
/// Room for the tiles that one goal's area seeds, and for those that they wake.
const TILES_PER_GOAL: usize = 64;

pub(super) struct Probe {
    tiles: Tiles,
    /// How many goals have had their ends seeded, and how many points round the next have been looked at.
    seeded: (usize, usize),
    has_visited: bool,
    /// The fuel that the search may burn before the probe's next visit.
    pub wait: i64,
}

holds!(Probe { tiles } besides { seeded, has_visited, wait });

fn most_held(bounds: Rect) -> usize {
    SHARE.max(most_tiles(bounds) / SHARE)
}

impl Probe {
    pub fn new(allocator: Allocator) -> Self {
        Self { tiles: Tiles::new(allocator), seeded: (0, 0), has_visited: false, wait: i64::MAX }
    }

    /// One visit can wake a tile for each of its `leaps`.
    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect, leaps: usize) -> Result<()> {
        let tiles = most_held(bounds) + TILES_PER_GOAL * FEW_GOALS + leaps;
        self.tiles.reserve(reservation, bounds, tiles.min(most_tiles(bounds)), tiles)
    }

    /// `one_way` is whether the regions can be wrong even with no overlay.
    pub fn begin(&mut self, task: &Task<'_>, one_way: bool) {
        let small = task.goals.points.len() <= FEW_GOALS && task.goals.radius() <= LARGEST_RADIUS;
        let useful = task.state.wanted == Wanted::End && small && (one_way || task.steps.has_overlay());
        self.seeded = (0, 0);
        self.has_visited = false;
        self.wait = if useful { FIRST_WAIT } else { i64::MAX };
    }

    pub fn is_unseeded(&self) -> bool {
        self.seeded == (0, 0)
    }

    pub fn is_yet_to_start(&self) -> bool {
        self.wait <= FIRST_WAIT && !self.has_visited
    }

    /// Seeds a few ends, or once they all are, visits one tile. Returns whether that has shown that there is no path.
    pub fn take_turn(&mut self, task: &mut Task<'_>, fuel: &mut i64) -> Result<bool> {
        let steps = task.steps;
        if self.seeded.0 < task.goals.points.len() {
            return self.seed_next(task, fuel).map(|()| false);
        }
        let mut left = 1;
        self.tiles.advance(task, &mut left)?;
        let burnt = VISIT.max(1 - left);
        *fuel -= burnt;
        self.has_visited = true;
        let arrived = task.state.best.is_some()
            || task.state.origins.all().iter().any(|origin| self.tiles.cost_at(origin.point).is_some());
        let hopeless = !arrived && self.tiles.least_key().is_none();
        self.wait =
            if arrived || self.tiles.tile_count() > most_held(steps.layer.bounds()) { i64::MAX } else { WAIT * burnt };
        Ok(hopeless)
    }

    /// Seeds the ends among the next few points round a goal.
    fn seed_next(&mut self, task: &Task<'_>, fuel: &mut i64) -> Result<()> {
        let Task { steps, goals, .. } = task;
        let (goal, looked) = self.seeded;
        if self.is_unseeded() {
            self.tiles.begin(steps, goals.points[0], Purpose::InwardReach)?;
        }
        let mut count = 0;
        let mut skipped = looked;
        for part in goals.surroundings(steps.layer, Rect::at(goals.points[goal], 1, 1)) {
            for point in (skipped..part.area()).take(SEEDED_AT_ONCE - count).map(|number| part.point(number)) {
                if goals.serves(steps.layer, goal, point) && steps.is_open(point) {
                    self.tiles.seed(task.state, point, 0)?;
                }
                count += 1;
            }
            skipped = skipped.saturating_sub(part.area());
        }
        *fuel -= count as i64 * (1 + steps.point_fuel());
        self.seeded = if count < SEEDED_AT_ONCE { (goal + 1, 0) } else { (goal, looked + count) };
        Ok(())
    }
}
