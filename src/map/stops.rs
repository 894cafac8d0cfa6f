//! Where a straight move must stop, stored so that finding the next stop is one load and one bit count.

use super::{BLOCK, Bitmap, Block, Moves, bitmap::Bits};
use crate::{
    error::Result,
    geometry::{Direction, Point, Rect, STEPS},
    memory::Allocator,
};

/// The cells of one block at which a wall forces a canonical path to consider a turn.
pub(crate) struct Turns {
    /// For a path heading east, south, west and north.
    pub heading: [Block; 4],
    pub open: Block,
}

impl Turns {
    #[inline(always)]
    pub fn of(bitmap: &Bitmap, moves: Moves, block: Point) -> Self {
        let words = |column: i32| bitmap.words_down::<66>(column, block.y * BLOCK - 1);
        let (mut west, centre, mut east) = (words(block.x - 1), words(block.x), words(block.x + 1));
        for y in 0..66 {
            west[y] = centre[y] << 1 | west[y] >> 63;
            east[y] = centre[y] >> 1 | east[y] << 63;
        }
        let mut turns = Self { heading: [[0; 64]; 4], open: [0; 64] };
        for y in 0..64 {
            let (n, s, w, e) = (centre[y], centre[y + 2], west[y + 1], east[y + 1]);
            let (nw, ne, sw, se) = (west[y], east[y], west[y + 2], east[y + 2]);
            let forced = if moves.cuts_corners() {
                // A wall beside the path ends just ahead.
                [ne & !n | se & !s, sw & !w | se & !e, nw & !n | sw & !s, nw & !w | ne & !e]
            } else {
                // A wall beside the path has just ended.
                let (nw, ne, sw, se) = (n & w & !nw, n & e & !ne, s & w & !sw, s & e & !se);
                [nw | sw, nw | ne, ne | se, sw | se]
            };
            turns.open[y] = centre[y + 1];
            for (heading, forced) in turns.heading.iter_mut().zip(forced) {
                heading[y] = forced & centre[y + 1];
            }
        }
        turns
    }

    /// The cells that are a turn for any heading.
    #[inline(always)]
    pub fn corners(&self) -> Block {
        let [east, south, west, north] = &self.heading;
        let mut corners = [0; 64];
        for (y, row) in corners.iter_mut().enumerate() {
            *row = east[y] | south[y] | west[y] | north[y];
        }
        corners
    }
}

/// Maps a point to its position in one plane.
#[derive(Clone, Copy, Default)]
struct Plane {
    origin: isize,
    per_x: isize,
    per_y: isize,
}

/// A bit plane for each straight direction, set at walls and turns. The planes are mirrored and
/// transposed so that every direction reads toward higher bits, and every line ends in a word of stops.
pub(crate) struct Stops {
    bits: Bits,
    planes: [Plane; 4],
    /// With 4-way moves the vertical steps sweep, and need no plane.
    vertical: bool,
}

impl Stops {
    /// Every block must be set before the first scan.
    pub fn new(allocator: Allocator, blocks: Rect, moves: Moves) -> Result<Self> {
        let vertical = moves != Moves::Four;
        let (across, down) = (blocks.right as isize, blocks.bottom as isize);
        let (row, column) = ((across + 1) * 64, (down + 1) * 64);
        let (rows, columns) = (row * down * 64, if vertical { column * across * 64 } else { 0 });
        let planes = [
            Plane { origin: 0, per_x: 1, per_y: row },
            Plane { origin: 2 * rows, per_x: column, per_y: 1 },
            Plane { origin: rows + across * 64 - 1, per_x: -1, per_y: row },
            Plane { origin: 2 * rows + columns + down * 64 - 1, per_x: column, per_y: -1 },
        ];
        let [row, column, rows, columns] = [row, column, rows, columns].map(|bits| bits as usize / 64);
        let words = 2 * (rows + columns);
        let mut bits = Bits::new(allocator, words)?;
        for end in (row..=2 * rows).step_by(row).chain((2 * rows + column..=words).step_by(column)) {
            bits.set_word(end - 1, !0);
        }
        Ok(Self { bits, planes, vertical })
    }

    pub fn bytes(&self) -> usize {
        self.bits.bytes()
    }

    #[inline(always)]
    pub fn set_block(&mut self, block: Point, turns: &Turns) {
        let (left, top) = (block.x * BLOCK, block.y * BLOCK);
        for (plane, heading) in turns.heading.iter().enumerate().step_by(if self.vertical { 1 } else { 2 }) {
            let mut lines = *heading;
            lines.iter_mut().zip(&turns.open).for_each(|(line, open)| *line |= !open);
            let first = match plane {
                0 => Point::new(left, top),
                1 => {
                    transpose(&mut lines);
                    Point::new(left, top)
                }
                2 => {
                    lines.iter_mut().for_each(|line| *line = line.reverse_bits());
                    Point::new(left + 63, top)
                }
                _ => {
                    lines.reverse();
                    transpose(&mut lines);
                    Point::new(left, top + 63)
                }
            };
            let first = self.position(plane * 2, first) / 64;
            let stride = self.planes[plane].per_x.max(self.planes[plane].per_y) as usize / 64;
            for (index, &line) in lines.iter().enumerate() {
                self.bits.set_word(first + index * stride, line);
            }
        }
    }

    /// Where `point` lies in the plane for the straight `direction`.
    #[inline(always)]
    pub fn position(&self, direction: Direction, point: Point) -> usize {
        let plane = self.planes[direction / 2 % 4];
        (plane.origin + plane.per_x * point.x as isize + plane.per_y * point.y as isize) as usize
    }

    /// What a step toward `step` adds, wrapping, to a position in the plane for `direction`.
    #[inline(always)]
    pub fn offset(&self, direction: Direction, step: Direction) -> usize {
        let (plane, step) = (self.planes[direction / 2 % 4], STEPS[step & 7]);
        (plane.per_x * step.x as isize + plane.per_y * step.y as isize) as usize
    }

    #[inline(always)]
    pub fn is_stop(&self, position: usize) -> bool {
        self.bits.from(position) & 1 != 0
    }

    /// The steps from `position` to the next stop. If that is above `reach`, it may give any number from
    /// `reach + 1` up to it.
    #[inline(always)]
    pub fn scan(&self, position: usize, reach: usize) -> usize {
        let mut steps = 1;
        loop {
            let bits = self.bits.from(position + steps);
            if bits != 0 {
                return steps + bits.trailing_zeros() as usize;
            }
            steps += Bits::WINDOW;
            if steps > reach {
                return steps;
            }
        }
    }
}

/// Swaps ever smaller quadrants, which moves bit x of word y to bit y of word x.
#[inline(always)]
fn transpose(block: &mut Block) {
    #[inline(always)]
    fn swap<const SIDE: usize>(block: &mut Block) {
        let mask = u64::MAX / ((1 << SIDE) + 1);
        for pair in block.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = pair.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> SIDE ^ *lower) & mask;
                *upper ^= difference << SIDE;
                *lower ^= difference;
            }
        }
    }
    swap::<32>(block);
    swap::<16>(block);
    swap::<8>(block);
    swap::<4>(block);
    swap::<2>(block);
    swap::<1>(block);
}
