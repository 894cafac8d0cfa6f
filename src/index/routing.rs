//! Which queries try the grid before the accelerator.
//!
//! An accelerator takes about as long for any query, whereas the grid is very quick when the goal is near or the
//! ground is open. So a build tries both on a sample of queries in each *band* of distances, and notes where the grid
//! does better. It counts their work and does not time it, so that the same map gives the same index everywhere.
//!
//! The grid gets only so much fuel, because a goal that is near may still be a long way round. Queries that
//! have a direct way come to neither, so they are not sampled.

use super::{
    accelerator::Accelerator,
    budget::Budget,
    bytes::{Reader, Writer},
};
use crate::{
    cost::UNLIMITED,
    error::Result,
    geometry::{Point, Rect},
    map::{Grid, Layer, Steps},
    memory::Buffer,
    outcome::Outcome,
    path::Trail,
    search::{Options, Searcher, find_direct},
};

const BANDS: usize = 16;
const MOST_SAMPLES: usize = 48;
const DRAWS_PER_SAMPLE: usize = 100;
/// How much of an accelerator's work takes as long as one unit of the grid's fuel, on even ground with no rule but
/// walls, and on any other. Both are at the low end of what was measured, so that a close call goes to the grid.
const WORK_PER_FUEL_IF_EVEN: usize = 18;
const WORK_PER_FUEL_OTHERWISE: usize = 55;
/// A search takes this long to set out, which its fuel does not count.
const FUEL_TO_BEGIN: usize = 5;
/// The *rival* is an accelerator's time for one query, in the grid's fuel. It counts as no more than this, so that sums
/// fit 32 bits.
const HIGHEST_RIVAL: usize = 1 << 22;
/// The grid may take this many times as long as the accelerator would, before that takes over.
const PATIENCE: u32 = 4;
/// Enough for the grid to go round a pillar.
const LEAST_FUEL: u32 = 48;

#[derive(Clone, Copy)]
pub(super) struct Routing {
    /// A bit for each band in which the grid goes first.
    bands: u32,
    /// What the grid may burn there.
    fuel: u32,
}

impl Routing {
    pub const NEVER_GRID_FIRST: Self = Self { bands: 0, fuel: 0 };
    /// For an index whose accelerator finds no paths.
    pub const GRID_ALONE: Self = Self { bands: (1 << BANDS) - 1, fuel: u32::MAX };

    pub fn choose(grid: &Grid, accelerator: &Accelerator, budget: &mut Budget<'_>) -> Result<Self> {
        if !accelerator.finds_paths() {
            return Ok(Self::GRID_ALONE);
        }
        let mut routing = Self::NEVER_GRID_FIRST;
        if matches!(accelerator, Accelerator::Atlas(_)) {
            return Ok(routing);
        }
        let layer = &grid.profile(0)?.layer;
        let is_even = Steps::new(layer).is_plain_and_mostly_even();
        let work_per_fuel = if is_even { WORK_PER_FUEL_IF_EVEN } else { WORK_PER_FUEL_OTHERWISE };
        let mut searcher = Searcher::with_allocator(grid.allocator());
        let mut samples = Buffer::new(grid.allocator());
        // A band with no samples goes the way of the one before, and the grid does best in the nearest.
        let mut grid_wins = true;
        for band in 0..BANDS {
            draw_samples(grid, band, searcher.lend().0, &mut samples)?;
            if !samples.is_empty() {
                let mut work = 0;
                for &ends in samples.iter() {
                    let (trail, scratch) = searcher.lend();
                    accelerator.find(layer, ends, scratch, trail, &mut work)?;
                }
                let rival = (work / samples.len() / work_per_fuel).clamp(1, HIGHEST_RIVAL) as u32;
                let mut burnt = 0;
                for &ends in samples.iter() {
                    burnt += FUEL_TO_BEGIN + fuel_with_grid_first(&mut searcher, grid, ends, rival)? as usize;
                }
                grid_wins = burnt < rival as usize * samples.len();
                routing.fuel = routing.fuel.max(u32::from(grid_wins) * PATIENCE * rival);
                budget.spend(work, 0.98 + 0.02 * band as f64 / BANDS as f64)?;
            }
            routing.bands |= u32::from(grid_wins) << band;
        }
        // Bands that had no samples have no measure of their own.
        routing.fuel = routing.fuel.max(LEAST_FUEL);
        Ok(routing)
    }

    pub fn is_always_grid_first(self) -> bool {
        self.bands == (1 << BANDS) - 1
    }

    /// The grid's fuel, if it goes first between these points.
    #[inline(always)]
    pub fn fuel_for(self, layer: &Layer, ends: [Point; 2]) -> Option<i64> {
        (self.bands != 0 && self.bands >> band_of(distance(layer, ends)) & 1 != 0).then_some(self.fuel.into())
    }

    pub fn write(&self, writer: &mut Writer<'_>) {
        writer.put([self.bands, self.fuel].map(u32::to_le_bytes));
    }

    pub fn read(body: &mut Reader<'_>) -> Result<Self> {
        let [bands, fuel] = [body.one()?, body.one()?].map(u32::from_le_bytes);
        Ok(Self { bands, fuel })
    }
}

/// Along the axis on which it is greater, and round a seam if that is shorter.
#[inline(always)]
fn distance(layer: &Layer, [start, goal]: [Point; 2]) -> i32 {
    let gaps = layer.layout.gaps(start, Rect::at(goal, 1, 1));
    gaps.x.abs().max(gaps.y.abs())
}

/// Band `n` holds the distances that take `n` bits.
#[inline(always)]
fn band_of(distance: i32) -> usize {
    (i32::BITS - distance.leading_zeros()) as usize
}

/// Pairs of open points in a band that are joined, but not directly. There may be none.
fn draw_samples(grid: &Grid, band: usize, trail: &mut Trail, samples: &mut Buffer<[Point; 2]>) -> Result<()> {
    let profile = grid.profile(0)?;
    let layer = &profile.layer;
    let is_on_map = band <= band_of(grid.width().max(grid.height()) - 1);
    let wanted = if is_on_map { MOST_SAMPLES.min(1 + layer.tally.open / 32) } else { 0 };
    // Knuth's linear congruential generator, of which the top bits are the good ones.
    let mut state = band as u64;
    let mut between = |low: i32, end: i32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (((state >> 32) * (end - low) as u64) >> 32) as i32
    };
    samples.clear();
    for _ in 0..wanted * DRAWS_PER_SAMPLE {
        trail.clear();
        let start = Point::new(between(0, grid.width()), between(0, grid.height()));
        let near = Rect::at(start, 1, 1).padded((1 << band) - 1).grown(0, 0, layer.bounds());
        let goal = Point::new(between(near.left, near.right), between(near.top, near.bottom));
        if layer.is_open(start)
            && layer.is_open(goal)
            && band_of(distance(layer, [start, goal])) == band
            && profile.connected(start, goal) != Outcome::NoPath
            && find_direct(&Steps::new(layer), [start, goal], UNLIMITED, trail)?.is_none()
        {
            samples.push([start, goal])?;
            if samples.len() == wanted {
                break;
            }
        }
    }
    Ok(())
}

/// About what a query burns in all if the grid goes first, where the accelerator takes as long as `rival` fuel.
fn fuel_with_grid_first(searcher: &mut Searcher, grid: &Grid, ends: [Point; 2], rival: u32) -> Result<u32> {
    let allowed = i64::from(PATIENCE * rival);
    let mut left = allowed;
    let finished = searcher.run_within(grid, &Options::default(), ends, &mut left)?;
    Ok((allowed - left) as u32 + if finished { 0 } else { rival })
}
