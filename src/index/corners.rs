//! The cells beside a wall's corner, and which of them a point reaches directly.
//!
//! These are the subgoals of Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in
//! Eight-Neighbor Grids", 2013.

use crate::{
    error::Result,
    geometry::{Point, Rect, set_bits},
    map::{BLOCK, Layer, Moves, Stops, Turns},
    memory::{Allocator, Buffer},
    path::legs,
};

pub(super) struct Corners {
    /// Set at walls and at every corner.
    stops: Stops,
    /// The extent of `words`.
    extent: Rect,
    /// The corners in each 64 cells of a row, and how many come before them.
    words: Buffer<[u64; 2]>,
    pub count: usize,
}

impl Corners {
    pub fn new(allocator: Allocator, layer: &Layer) -> Result<Self> {
        let blocks = layer.open.blocks();
        let extent = Rect::sized(blocks.right, blocks.bottom * BLOCK);
        let mut stops = Stops::new(allocator, blocks, Moves::Eight)?;
        let mut words = Buffer::<[u64; 2]>::zeroed(allocator, extent.area())?;
        for block in blocks.points() {
            let turns = Turns::of(&layer.open, layer.rules.moves, block);
            let corners = turns.corners();
            stops.set_block(block, &Turns { heading: [corners; 4], ..turns });
            for (y, row) in (block.y * BLOCK..).zip(corners) {
                words[extent.index(Point::new(block.x, y))][0] = row;
            }
        }
        let mut count = 0;
        for [bits, before] in words.iter_mut() {
            *before = count;
            count += u64::from(bits.count_ones());
        }
        Ok(Self { stops, extent, words, count: count as usize })
    }

    pub fn bytes(&self) -> usize {
        self.stops.bytes() + self.words.bytes()
    }

    /// Every corner, in row-major order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let words = self.extent.points().zip(self.words.iter());
        words.flat_map(|(word, [bits, _])| set_bits(*bits).map(move |x| Point::new(word.x * BLOCK + x as i32, word.y)))
    }

    /// Where a point of the map comes in that order, if it is a corner.
    #[inline(always)]
    pub fn number(&self, point: Point) -> Option<usize> {
        let [bits, before] = self.words[self.extent.index(Point::new(point.x >> 6, point.y))];
        let bit = 1 << (point.x & 63);
        (bits & bit != 0).then(|| before as usize + (bits & (bit - 1)).count_ones() as usize)
    }

    /// Reports each corner that a canonical path from `from` reaches with no other corner as good a way there.
    /// Returns the number of steps swept.
    #[inline(always)]
    pub fn visible(&self, layer: &Layer, from: Point, mut report: impl FnMut(Point) -> Result<()>) -> Result<usize> {
        let moves = layer.rules.moves;
        let (mut clear, mut swept) = ([0; 4], 0);
        for direction in [0, 2, 4, 6] {
            let steps = self.stops.scan(self.stops.position(direction, from), usize::MAX);
            clear[direction / 2] = steps - 1;
            if layer.open.is_open(from.moved(direction, steps as i32)) {
                report(from.moved(direction, steps as i32))?;
            }
        }
        for sweep in set_bits(moves.sweeps() & layer.legal_steps(from)) {
            let branches = moves.branches(sweep);
            let mut along = branches.map(|branch| self.stops.position(branch, from));
            let offsets = branches.map(|branch| self.stops.offset(branch, sweep));
            // A ray that outruns the one before could as well go by the stop that ended that one.
            let mut reach = branches.map(|branch| clear[branch / 2]);
            let mut here = from;
            for steps in 1.. {
                here = here.moved(sweep, 1);
                along = [along[0].wrapping_add(offsets[0]), along[1].wrapping_add(offsets[1])];
                if self.stops.is_stop(along[0]) {
                    // A vertical sweep ends where the vertical ray did, which has been reported.
                    if moves != Moves::Four {
                        report(here)?;
                    }
                    break;
                }
                for side in 0..2 {
                    let steps = self.stops.scan(along[side], reach[side]);
                    let end = here.moved(branches[side], steps as i32);
                    if steps <= reach[side] {
                        reach[side] = steps - 1;
                        if layer.open.is_open(end) {
                            report(end)?;
                        }
                    }
                }
                swept += 1;
                if if moves == Moves::Four {
                    steps == clear[sweep / 2]
                } else {
                    layer.legal_steps(here) >> sweep & 1 == 0
                } {
                    break;
                }
            }
        }
        Ok(swept)
    }

    /// Whether the canonical way from `from` to `to` is free. It may say no if that passes a corner.
    #[inline(always)]
    pub fn direct(&self, layer: &Layer, from: Point, to: Point) -> bool {
        let [(sweep, swept), (straight, steps)] = legs(layer.rules.moves, from, to);
        let bend = from.moved(sweep, swept as i32);
        let clear = |from: Point, direction: usize, steps: usize| {
            self.stops.scan(self.stops.position(direction, from), steps) >= steps
        };
        layer.open.is_open(bend)
            && clear(bend, straight, steps)
            && if layer.rules.moves == Moves::Four {
                clear(from, sweep, swept)
            } else {
                (0..swept as i32).all(|steps| layer.legal_steps(from.moved(sweep, steps)) >> sweep & 1 != 0)
            }
    }
}
