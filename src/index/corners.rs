//! The cells beside a wall's corner, and which of them a point reaches directly.
//!
//! These are the subgoals of Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in
//! Eight-Neighbor Grids", 2013.

use crate::{
    error::Result,
    geometry::{Direction, Point, Rect, WEST, set_bits},
    map::{BLOCK, Bitmap, Layer, Moves},
    memory::{Allocator, Buffer},
    path::legs,
};

pub(super) struct Corners {
    /// The open cells that are not corners, by rows and by columns.
    plain: [Bitmap; 2],
    /// The extent of `words`.
    extent: Rect,
    /// The corners in each 64 cells of a row, and how many come before them.
    words: Buffer<[u64; 2]>,
    pub count: usize,
}

impl Corners {
    pub fn new(allocator: Allocator, layer: &Layer) -> Result<Self> {
        let open = &layer.open;
        let extent = Rect::sized(open.blocks().right, open.bounds().bottom);
        let mut words = Buffer::<[u64; 2]>::zeroed(allocator, extent.area())?;
        let (mut rows, mut count) = (Bitmap::new(allocator, open.bounds())?, 0);
        for (Point { x, y }, word) in extent.points().zip(words.iter_mut()) {
            let west_and_east = |y: i32| {
                [open.word(x, y) << 1 | open.word(x - 1, y) >> 63, open.word(x, y) >> 1 | open.word(x + 1, y) << 63]
            };
            let ([west, east], here) = (west_and_east(y), open.word(x, y));
            let corners = [y - 1, y + 1].into_iter().fold(0, |corners, beside| {
                let diagonal = west_and_east(beside);
                corners | here & open.word(x, beside) & (west & !diagonal[0] | east & !diagonal[1])
            });
            rows.row_mut(y)[x as usize] = (here & !corners).to_le_bytes();
            *word = [corners, count];
            count += u64::from(corners.count_ones());
        }
        let mut columns = rows.new_transposed()?;
        columns.copy_transposed(&rows, rows.bounds());
        Ok(Self { plain: [rows, columns], extent, words, count: count as usize })
    }

    pub fn bytes(&self) -> usize {
        self.plain[0].bytes() + self.plain[1].bytes() + self.words.bytes()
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

    /// How many plain cells follow `from` in a straight direction. It may stop counting above `enough`.
    #[inline(always)]
    fn clearance(&self, from: Point, direction: Direction, enough: usize) -> usize {
        let (lines, next) = (&self.plain[direction / 2 % 2], from.moved(direction, 1));
        lines.run(lines.position(if direction & 2 == 0 { next } else { next.transposed() }), direction >= WEST, enough)
    }

    /// Appends, packed, each corner that a canonical path from `from` reaches with no other corner as good a way
    /// there. Returns the number of steps swept.
    #[inline(always)]
    pub fn visible(&self, layer: &Layer, from: Point, found: &mut Buffer<u64>) -> Result<usize> {
        let mut look = Look { corners: self, layer, found, clear: [usize::MAX; 4] };
        // Each direction is written out so that it is a constant in its copy of the loop.
        look.clear = [
            look.ray(from, 0, usize::MAX)?,
            look.ray(from, 2, usize::MAX)?,
            look.ray(from, 4, usize::MAX)?,
            look.ray(from, 6, usize::MAX)?,
        ];
        Ok(if layer.rules.moves == Moves::Four {
            look.sweep(from, Moves::Four, 2)? + look.sweep(from, Moves::Four, 6)?
        } else {
            look.sweep(from, Moves::Eight, 1)?
                + look.sweep(from, Moves::Eight, 3)?
                + look.sweep(from, Moves::Eight, 5)?
                + look.sweep(from, Moves::Eight, 7)?
        })
    }

    /// Whether the canonical way from `from` to `to` is free. It may say no if that passes a corner.
    #[inline(always)]
    pub fn direct(&self, layer: &Layer, from: Point, to: Point) -> bool {
        let [(sweep, swept), (straight, steps)] = legs(layer.rules.moves, from, to);
        let bend = from.moved(sweep, swept as i32);
        layer.open.is_open(bend)
            && self.clearance(bend, straight, steps) + 1 >= steps
            && if layer.rules.moves == Moves::Four {
                self.clearance(from, sweep, swept) + 1 >= swept
            } else {
                (0..swept as i32).all(|steps| layer.legal_steps(from.moved(sweep, steps)) >> sweep & 1 != 0)
            }
    }
}

struct Look<'a> {
    corners: &'a Corners,
    layer: &'a Layer,
    found: &'a mut Buffer<u64>,
    /// The clearance of the origin in each straight direction.
    clear: [usize; 4],
}

impl Look<'_> {
    /// Notes `point` if it is open. Pushing and taking back is cheaper than a branch that cannot be predicted.
    #[inline(always)]
    fn note(&mut self, point: Point, wanted: bool) -> Result<()> {
        let kept = self.found.len() + usize::from(wanted & self.layer.open.is_open(point));
        self.found.push(point.packed().into())?;
        self.found.truncate(kept);
        Ok(())
    }

    /// Notes a corner within `reach` steps, and returns the reach of the next ray: one that outran this
    /// could as well go by the corner or wall that ended it.
    #[inline(always)]
    fn ray(&mut self, from: Point, direction: Direction, reach: usize) -> Result<usize> {
        let clear = self.corners.clearance(from, direction, reach);
        self.note(from.moved(direction, clear as i32 + 1), clear < reach)?;
        Ok(clear.min(reach))
    }

    #[inline(always)]
    fn sweep(&mut self, from: Point, moves: Moves, direction: Direction) -> Result<usize> {
        let branches = moves.branches(direction);
        let (mut reach, mut here) = (branches.map(|branch| self.clear[branch / 2]), from);
        for swept in 0.. {
            let next = here.moved(direction, 1);
            if moves == Moves::Four {
                // What ends a vertical sweep has been noted by the vertical ray.
                if swept == self.clear[direction / 2] {
                    return Ok(swept);
                }
            } else {
                let open = &self.layer.open;
                let passable = open.is_open(Point::new(next.x, here.y)) & open.is_open(Point::new(here.x, next.y));
                if !(passable & self.corners.plain[0].is_open(next)) {
                    return self.note(next, passable).map(|()| swept);
                }
            }
            here = next;
            reach = [self.ray(here, branches[0], reach[0])?, self.ray(here, branches[1], reach[1])?];
        }
        unreachable!("a sweep ends at the rim")
    }
}
