//! The tiles whose costs to some landmark may fall too steeply.

use super::table::MOST_LANDMARKS;
use crate::{
    error::Result,
    geometry::{Point, Rect, set_bits},
    map::{Steps, leaping_points, points_of, tiling},
    memory::{Allocator, Buffer, heap, holds},
};

/// How many tiles can be woken for a unit of fuel.
const WOKEN_PER_FUEL: usize = 8;
/// The bits of a tile's number on the largest map.
const TILE_BITS: u32 = 24;

/// The visits that are due: all of one landmark's before the next one's, and the cheapest first.
pub(crate) struct Waiting {
    squares: Rect,
    /// Each entry has, from the top, a landmark, the least cost that was lowered, and a tile.
    heap: Buffer<u64>,
    /// For each tile, a bit for each landmark that it is due for, and for how many tiles each landmark is.
    due: Buffer<u64>,
    counts: [u32; MOST_LANDMARKS],
    landmarks: u64,
}

holds!(Waiting { heap, due } besides { squares, counts, landmarks });

impl Waiting {
    pub fn new(allocator: Allocator, squares: Rect) -> Result<Self> {
        let due = Buffer::zeroed(allocator, squares.area())?;
        Ok(Self { squares, heap: Buffer::new(allocator), due, counts: [0; MOST_LANDMARKS], landmarks: 0 })
    }

    /// A bit for each landmark that some tile is due for.
    #[inline(always)]
    pub fn landmarks(&self) -> u64 {
        self.landmarks
    }

    pub fn wake(&mut self, square: Point, landmark: usize, cost: u32) -> Result<()> {
        let tile = self.squares.index(square);
        heap::push(&mut self.heap, ((landmark as u64) << u32::BITS | u64::from(cost)) << TILE_BITS | tile as u64)?;
        self.counts[landmark] += u32::from(self.due[tile] >> landmark & 1 == 0);
        self.due[tile] |= 1 << landmark;
        self.landmarks |= 1 << landmark;
        Ok(())
    }

    pub fn make_room(&mut self, more: usize) -> Result<()> {
        self.heap.reserve(more)
    }

    pub fn wake_copies(&mut self, point: Point, landmark: usize) -> Result<()> {
        tiling::squares_over(Rect::at(point, 1, 1)).points().try_for_each(|square| self.wake(square, landmark, 0))
    }

    /// Wakes the tiles that hold some of these points for all of `landmarks`, and those at the other ends of their
    /// leaps.
    pub fn note_change(&mut self, steps: &Steps<'_>, points: Rect, landmarks: u64, fuel: &mut i64) -> Result<()> {
        let mut work = WOKEN_PER_FUEL;
        let mut wake = |square: Point| {
            let missing = landmarks & !self.due[self.squares.index(square)];
            work += 1 + missing.count_ones() as usize;
            set_bits(missing).try_for_each(|landmark| self.wake(square, landmark, 0))
        };
        for square in tiling::squares_over(points).points() {
            wake(square)?;
            let top_left = tiling::top_left(square);
            for inward in [false, true] {
                let Some((leaping, _)) = leaping_points(steps, top_left, inward) else { continue };
                for point in points_of(top_left, &leaping).filter(|&point| points.contains(point)) {
                    steps.leaps(point, inward).try_for_each(|(_, other, _)| wake(tiling::home(other)))?;
                }
            }
        }
        *fuel -= (work / WOKEN_PER_FUEL) as i64;
        Ok(())
    }

    /// The next visit. It drops entries for visits that a cheaper entry has brought about.
    pub fn next(&mut self) -> Option<(usize, Point)> {
        loop {
            let entry = *self.heap.first()?;
            let (landmark, tile) = ((entry >> TILE_BITS >> u32::BITS) as usize, entry as usize % (1 << TILE_BITS));
            if self.due[tile] >> landmark & 1 != 0 {
                return Some((landmark, self.squares.point(tile)));
            }
            heap::pop(&mut self.heap);
        }
    }

    pub fn take(&mut self, landmark: usize, square: Point) {
        heap::pop(&mut self.heap);
        self.due[self.squares.index(square)] &= !(1 << landmark);
        self.counts[landmark] -= 1;
        self.landmarks &= !(u64::from(self.counts[landmark] == 0) << landmark);
    }
}
