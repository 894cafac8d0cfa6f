//! What it costs to end at each point of a tile.
//!
//! A field asks this for every tile that has ends, and a flee map has a goal on every cell. So a long list of goals
//! with no area round them is sorted by tile, in two passes.

use crate::{
    cost::Cost,
    error::Result,
    geometry::Point,
    map::{PATCH, Steps, patch_at, points_of, tiling},
    memory::{Allocator, Buffer, Reservation, holds},
    search::{
        engine::{Tiles, most_tiles},
        goals::{Area, FEW_GOALS, Goals},
        needs::Needs,
    },
    simd::{FAR, WideSheet},
};

/// Half as many points as fill a line of the cache.
const PREFETCH_STRIDE: usize = 4;

/// For each point of a tile, the cheapest of the goals that it serves, and of those the first.
pub(super) struct Arrivals {
    /// [`FAR`] where the point is no end.
    pub costs: WideSheet,
    pub goals: [[u32; PATCH]; PATCH],
    pub least: Cost,
}

impl Arrivals {
    #[inline(never)]
    fn none() -> Self {
        Self { costs: [[FAR; PATCH]; PATCH], goals: [[0; PATCH]; PATCH], least: FAR }
    }

    #[inline(always)]
    fn offer(&mut self, place: Point, goal: usize, cost: Cost) {
        let (x, y) = (place.x as usize % PATCH, place.y as usize % PATCH);
        if (cost, goal as u32) < (self.costs[y][x], self.goals[y][x]) {
            self.costs[y][x] = cost;
            self.goals[y][x] = goal as u32;
            self.least = self.least.min(cost);
        }
    }
}

pub(super) struct Ends {
    pub goals: Goals,
    /// The places in the list of each tile's goals, one tile after another. Empty unless the list has been sorted.
    by_tile: Buffer<u32>,
    /// Where each tile's part of `by_tile` ends.
    part_ends: Buffer<u32>,
}

holds!(Ends { goals, by_tile, part_ends });

impl Ends {
    pub fn new(allocator: Allocator) -> Self {
        Self { goals: Goals::new(allocator), by_tile: Buffer::new(allocator), part_ends: Buffer::new(allocator) }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        self.goals.reserve(reservation, needs.entries)?;
        reservation.room(&mut self.by_tile, 4 * needs.entries)?;
        reservation.room(&mut self.part_ends, most_tiles(needs.bounds))
    }

    /// Readies a new list of goals for looking up by tile. `tiles` need only be laid out.
    pub fn sort(&mut self, tiles: &Tiles) -> Result<()> {
        self.by_tile.clear();
        if self.goals.points.len() <= FEW_GOALS {
            return Ok(());
        } else if self.goals.area != Area::Exact {
            return self.goals.grow_tree(&mut { i64::MAX }).map(drop);
        }
        let squares = tiles.squares();
        self.part_ends.set_to_zeroes(squares.area())?;
        let counts = &mut *self.part_ends;
        for_each_copy(tiles, &self.goals.points, |_, tile| counts[tile] += 1);
        let total = counts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
        self.by_tile.set_to_zeroes(total as usize)?;
        let by_tile = &mut *self.by_tile;
        for_each_copy(tiles, &self.goals.points, |goal, tile| {
            by_tile[counts[tile] as usize] = goal as u32;
            counts[tile] += 1;
        });
        Ok(())
    }

    /// The goals of a tile, if the list has been sorted.
    fn sorted(&self, tiles: &Tiles, square: Point) -> Option<&[u32]> {
        let tile = tiles.squares().index(square);
        let start = |tile: usize| tile.checked_sub(1).map_or(0, |before| self.part_ends[before] as usize);
        (!self.by_tile.is_empty()).then(|| &self.by_tile[start(tile)..start(tile + 1)])
    }

    /// False if a tile is sure to have no end. It is quick.
    pub fn may_be_in(&self, steps: &Steps<'_>, tiles: &Tiles, square: Point) -> bool {
        let patch = patch_at(tiling::top_left(square));
        match self.sorted(tiles, square) {
            Some(goals) => !goals.is_empty(),
            None if self.goals.area == Area::Exact => self.goals.points.iter().any(|&goal| patch.contains(goal)),
            None => self.goals.surroundings(steps.layer, self.goals.bounds).any(|part| part.overlap(patch).is_some()),
        }
    }

    /// Calls `visit` with the [`Arrivals`] of a tile, unless it has no open end.
    #[inline(always)]
    pub fn with_arrivals<R>(
        &mut self,
        steps: &Steps<'_>,
        tiles: &mut Tiles,
        square: Point,
        visit: impl FnOnce(&mut Tiles, &Arrivals) -> R,
    ) -> Option<R> {
        if !self.may_be_in(steps, tiles, square) {
            return None;
        }
        let mut arrivals = Arrivals::none();
        self.gather(steps, tiles, square, &mut arrivals);
        (arrivals.least != FAR).then(|| visit(tiles, &arrivals))
    }

    #[inline(never)]
    fn gather(&mut self, steps: &Steps<'_>, tiles: &Tiles, square: Point, arrivals: &mut Arrivals) {
        let top_left = tiling::top_left(square);
        if let Some(sorted) = self.sorted(tiles, square) {
            let count = sorted.len();
            let mut least = FAR;
            // A tile's goals lie in many short stretches of a long list. Asking for them all first lets the reads overlap.
            sorted.iter().step_by(PREFETCH_STRIDE).for_each(|&goal| self.goals.prefetch(goal as usize));
            // They are in the order of the list, so a later one must be cheaper to take a point over.
            for &goal in sorted {
                let (point, cost) = (self.goals.points[goal as usize], self.goals.cost(goal as usize));
                let (x, y) = ((point.x - top_left.x) as usize % PATCH, (point.y - top_left.y) as usize % PATCH);
                if cost < arrivals.costs[y][x] && steps.is_open(point) {
                    arrivals.costs[y][x] = cost;
                    arrivals.goals[y][x] = goal;
                    least = least.min(cost);
                }
            }
            arrivals.least = least;
            return self.goals.count_looks(count / 2);
        }
        self.goals.for_each_served(steps.layer, top_left, &mut |goal, cost, points| {
            for point in points_of(top_left, points).filter(|&point| steps.is_open(point)) {
                arrivals.offer(point.minus(top_left), goal, cost);
            }
        });
    }
}

/// Calls `visit` with the place of each point in the list, and the row-major place of each tile that holds it.
#[inline(always)]
fn for_each_copy(tiles: &Tiles, points: &[Point], mut visit: impl FnMut(usize, usize)) {
    let squares = tiles.squares();
    for (number, &point) in points.iter().enumerate() {
        let home = tiling::home(point);
        let place = point.minus(tiling::top_left(home));
        visit(number, squares.index(home));
        let (is_on_left, is_on_top) = (place.x == 0 && home.x > 0, place.y == 0 && home.y > 0);
        if is_on_left {
            visit(number, squares.index(home) - 1);
        }
        if is_on_top {
            visit(number, squares.index(home) - squares.width());
        }
        if is_on_left && is_on_top {
            visit(number, squares.index(home) - squares.width() - 1);
        }
    }
}
