//! Which queries try the grid before the accelerator.
//!
//! An accelerator takes about as long for any query, whereas the grid is very quick when the goal is near or the
//! ground is open. So a build tries both on a sample of queries in each *bracket* of distances, and notes where the
//! grid does better. It counts their work and does not time it, so that the same map gives the same index everywhere.
//!
//! The grid gets only so much fuel, because a goal that is near may still be a long way round. Queries that
//! have a direct way come to neither, so they are not sampled.

use super::{
    accelerator::Accelerator,
    bytes::{Reader, Writer},
    progress::Progress,
    workspace::Workspace,
};
use crate::{
    cost::UNLIMITED,
    error::Result,
    geometry::{Point, Rect},
    map::{Grid, Layer, Profile, Steps},
    memory::Buffer,
    outcome::Outcome,
    search::{Options, Paths, find_direct},
};

const BRACKETS: usize = 16;
const MOST_SAMPLES: usize = 48;
const DRAWS_PER_SAMPLE: usize = 100;
/// How much of an accelerator's work takes as long as one unit of the grid's fuel, on even ground with no rule but
/// walls, and on any other. Both are at the low end of what was measured, so that a close call goes to the grid.
const WORK_PER_FUEL_IF_EVEN: usize = 18;
const WORK_PER_FUEL_OTHERWISE: usize = 55;
/// A search takes this long to set out, which its fuel does not count.
const FUEL_TO_BEGIN: i64 = 5;
/// The *rival* is an accelerator's time for one query, in the grid's fuel. It counts as no more than this, so that sums
/// fit 32 bits.
const HIGHEST_RIVAL: usize = 1 << 22;
/// The grid may take this many times as long as the accelerator would, before that takes over.
const PATIENCE: u32 = 4;
/// Enough for the grid to go round a pillar.
const LEAST_FUEL: u32 = 48;
/// What a sample takes at worst, as a build's work: to look up the regions of its ends, and for each unit of fuel.
const WORK_PER_DRAW: usize = 2000;
const BUILD_WORK_PER_FUEL: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Routing {
    /// A bit for each bracket in which the grid goes first.
    brackets: u32,
    /// What the grid may burn there.
    fuel: u32,
}

impl Routing {
    pub const NEVER_GRID_FIRST: Self = Self { brackets: 0, fuel: 0 };
    /// For an index whose accelerator finds no paths.
    pub const GRID_ALONE: Self = Self { brackets: (1 << BRACKETS) - 1, fuel: u32::MAX };

    pub fn choose(grid: &Grid, hierarchy: &Accelerator, progress: &mut Progress<'_>) -> Result<Self> {
        let mut routing = Self::NEVER_GRID_FIRST;
        let mut sampler = Sampler::new(grid, progress)?;
        // A bracket with no samples goes the way of the one before, and the grid does best in the nearest.
        let mut grid_wins = true;
        for bracket in 0..BRACKETS {
            sampler.progress.reach(0.98 + 0.02 * bracket as f64 / BRACKETS as f64);
            if sampler.draw(bracket)? {
                let work = sampler.mean_work(hierarchy)?;
                grid_wins = sampler.grid_beats(work)?;
                routing.fuel = routing.fuel.max(u32::from(grid_wins) * PATIENCE * sampler.as_fuel(work));
            }
            routing.brackets |= u32::from(grid_wins) << bracket;
        }
        // The grid may go first in a bracket that had no samples, and needs some fuel there too.
        routing.fuel = routing.fuel.max(LEAST_FUEL);
        Ok(routing)
    }

    pub fn is_always_grid_first(self) -> bool {
        self.brackets == (1 << BRACKETS) - 1
    }

    /// The grid's fuel, if it goes first between these points.
    #[inline(always)]
    pub fn fuel_for(self, layer: &Layer, ends: [Point; 2]) -> Option<i64> {
        (self.brackets != 0 && self.brackets >> bracket_of(distance(layer, ends)) & 1 != 0).then_some(self.fuel.into())
    }

    pub fn write(&self, writer: &mut Writer<'_>) {
        writer.put([self.brackets, self.fuel].map(u32::to_le_bytes));
    }

    pub fn read(body: &mut Reader<'_>) -> Result<Self> {
        let [brackets, fuel] = [body.one()?, body.one()?].map(u32::from_le_bytes);
        Ok(Self { brackets, fuel })
    }
}

/// Along the axis on which it is greater, and round a seam if that is shorter.
#[inline(always)]
fn distance(layer: &Layer, [start, goal]: [Point; 2]) -> i32 {
    let gaps = layer.layout.gaps(start, Rect::at(goal, 1, 1));
    gaps.x.abs().max(gaps.y.abs())
}

/// Bracket `n` holds the distances that take `n` bits.
#[inline(always)]
fn bracket_of(distance: i32) -> usize {
    (i32::BITS - distance.leading_zeros()) as usize
}

/// Draws the sample queries of one bracket at a time, and tries them.
pub(super) struct Sampler<'a, 'p> {
    grid: &'a Grid,
    profile: &'a Profile,
    progress: &'a mut Progress<'p>,
    paths: Paths,
    workspace: Workspace,
    samples: Buffer<[Point; 2]>,
}

impl<'a, 'p> Sampler<'a, 'p> {
    pub fn new(grid: &'a Grid, progress: &'a mut Progress<'p>) -> Result<Self> {
        let (paths, workspace) = (Paths::new(grid.allocator()), Workspace::new(grid.allocator()));
        Ok(Self { grid, profile: grid.profile(0)?, progress, paths, workspace, samples: Buffer::new(grid.allocator()) })
    }

    /// A hierarchy's mean work for a query, in the bracket where that is least. `None` if no bracket has samples.
    pub fn least_work(&mut self, hierarchy: &Accelerator) -> Result<Option<usize>> {
        let mut least = None;
        for bracket in 0..BRACKETS {
            if self.draw(bracket)? {
                let work = self.mean_work(hierarchy)?;
                least = Some(work.min(least.unwrap_or(work)));
            }
        }
        Ok(least)
    }

    /// Whether, in every bracket, the grid beats a hierarchy whose queries take this much work.
    pub fn grid_always_beats(&mut self, work: usize) -> Result<bool> {
        // If it loses anywhere, that is most likely far off.
        for bracket in (0..BRACKETS).rev() {
            if self.draw(bracket)? && !self.grid_beats(work)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Draws pairs of open points in a bracket that are joined, but not directly. Returns whether it found any.
    fn draw(&mut self, bracket: usize) -> Result<bool> {
        let layer = &self.profile.layer;
        let bounds = layer.bounds();
        let is_on_map = bracket <= bracket_of(bounds.right.max(bounds.bottom) - 1);
        let wanted = if is_on_map { MOST_SAMPLES.min(1 + layer.tally.open / 32) } else { 0 };
        // Knuth's linear congruential generator, of which the top bits are the good ones.
        let mut state = bracket as u64;
        let mut between = |low: i32, end: i32| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            low + (((state >> 32) * (end - low) as u64) >> 32) as i32
        };
        self.samples.clear();
        for _ in 0..wanted * DRAWS_PER_SAMPLE {
            let start = Point::new(between(0, bounds.right), between(0, bounds.bottom));
            let near = Rect::at(start, 1, 1).padded((1 << bracket) - 1).grown(0, 0, bounds);
            let goal = Point::new(between(near.left, near.right), between(near.top, near.bottom));
            if !layer.is_open(start)
                || !layer.is_open(goal)
                || bracket_of(distance(layer, [start, goal])) != bracket
                || find_direct(&Steps::new(layer), [start, goal], UNLIMITED, self.paths.lend_trail())?.is_some()
            {
                continue;
            }
            self.progress.count(WORK_PER_DRAW)?;
            if self.profile.connected(start, goal) != Outcome::NoPath {
                self.samples.push([start, goal])?;
                if self.samples.len() == wanted {
                    break;
                }
            }
        }
        Ok(!self.samples.is_empty())
    }

    fn mean_work(&mut self, hierarchy: &Accelerator) -> Result<usize> {
        let mut total = 0;
        for &ends in self.samples.iter() {
            let mut work = 0;
            hierarchy.find(&self.profile.layer, ends, &mut self.workspace, self.paths.lend_trail(), &mut work)?;
            self.progress.count(work)?;
            total += work;
        }
        Ok(total / self.samples.len())
    }

    /// The fuel that takes the grid as long as this work takes a hierarchy.
    fn as_fuel(&self, work: usize) -> u32 {
        let is_even = Steps::new(&self.profile.layer).is_plain_and_mostly_even();
        let work_per_fuel = if is_even { WORK_PER_FUEL_IF_EVEN } else { WORK_PER_FUEL_OTHERWISE };
        (work / work_per_fuel).clamp(1, HIGHEST_RIVAL) as u32
    }

    /// Whether the samples take less time in all if the grid goes first, where a hierarchy takes `work` for each.
    fn grid_beats(&mut self, work: usize) -> Result<bool> {
        let rival = i64::from(self.as_fuel(work));
        let allowed = i64::from(PATIENCE) * rival;
        let mut lead = rival * self.samples.len() as i64;
        for &ends in self.samples.iter() {
            let mut left = allowed;
            let finished = self.paths.run_within(self.grid, &Options::default(), ends, &mut left)?;
            self.progress.count(WORK_PER_DRAW + BUILD_WORK_PER_FUEL * (allowed - left) as usize)?;
            lead -= FUEL_TO_BEGIN + allowed - left + if finished { 0 } else { rival };
            if lead <= 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
