//! The cells beside a wall's corner, and which of them a point reaches directly.
//!
//! These are the subgoals of Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in
//! Eight-Neighbor Grids", 2013.

use crate::{
    error::Result,
    geometry::{Heading, Point, Rect, WEST},
    index::subset::Subset,
    map::{BLOCK, Bitmap, Layer},
    memory::{Allocator, Buffer, holds},
    rules::Moves,
};

pub(super) struct Corners {
    /// The open cells that are not corners, by rows and by columns.
    non_corners: [Bitmap; 2],
    /// Each is numbered by its row, with rows this many words long, and then by its column.
    members: Subset,
    row_words: usize,
}

holds!(Corners { non_corners, members } besides { row_words });

impl Corners {
    pub fn new(allocator: Allocator, layer: &Layer) -> Result<Self> {
        let open = &layer.open;
        let words = Rect::sized(open.blocks().right, open.bounds().bottom);
        let mut rows = Bitmap::new(allocator, open.bounds())?;
        // A corner has a wall diagonally next to it, with both cells between them open.
        let members = Subset::new(allocator, words.area(), &mut |word| {
            let Point { x, y } = words.point(word);
            let west_and_east = |y: i32| {
                [open.word(x, y) << 1 | open.word(x - 1, y) >> 63, open.word(x, y) >> 1 | open.word(x + 1, y) << 63]
            };
            let [west, east] = west_and_east(y);
            let here = open.word(x, y);
            let corners = [y - 1, y + 1].into_iter().fold(0, |corners, beside| {
                let diagonal = west_and_east(beside);
                corners | here & open.word(x, beside) & (west & !diagonal[0] | east & !diagonal[1])
            });
            rows.row_mut(y)[x as usize] = (here & !corners).to_le_bytes();
            Ok(corners)
        })?;
        let mut columns = Bitmap::new(allocator, rows.bounds().transposed())?;
        columns.copy_transposed(layer.backend, &rows, rows.bounds());
        Ok(Self { non_corners: [rows, columns], members, row_words: words.width() })
    }

    pub fn count(&self) -> usize {
        self.members.len()
    }

    /// Every corner, in row-major order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let cells = Rect::sized(self.row_words as i32 * BLOCK, self.non_corners[0].bounds().bottom);
        self.members.members().map(move |member| cells.point(member))
    }

    /// Where a point of the map comes in that order, if it is a corner.
    #[inline(always)]
    pub fn number(&self, point: Point) -> Option<usize> {
        let member = point.y as usize * self.row_words * BLOCK as usize + point.x as usize;
        self.members.contains(member).then(|| self.members.count_below(member))
    }

    /// The bitmap whose rows run along a straight heading, and the position there of the cell after `from`.
    #[inline(always)]
    fn line(&self, from: Point, heading: Heading) -> (&Bitmap, usize) {
        let lines = &self.non_corners[heading / 2 % 2];
        let vertical = heading & 2 != 0;
        let position = lines.position(if vertical { from.transposed() } else { from });
        (lines, if heading < WEST { position + 1 } else { position - 1 })
    }

    /// How many open cells that are not corners follow `from` in a straight heading. It may stop counting above
    /// `enough`.
    #[inline(always)]
    fn clearance(&self, from: Point, heading: Heading, enough: usize) -> usize {
        let (lines, start) = self.line(from, heading);
        lines.count_set(start, heading >= WEST, enough)
    }

    /// Appends, packed, each corner that a canonical path from `from` reaches with no other corner as good a way
    /// there. Returns the number of steps swept.
    #[inline(always)]
    pub fn visible(&self, layer: &Layer, from: Point, found: &mut Buffer<u64>) -> Result<usize> {
        let mut look = Look { corners: self, layer, found, clear: [usize::MAX; 4] };
        // Each heading is written out so that it is a constant in its copy of the loop.
        look.clear = [look.ray(from, 0)?, look.ray(from, 2)?, look.ray(from, 4)?, look.ray(from, 6)?];
        Ok(if layer.rules.moves == Moves::Four {
            look.sweep(from, Moves::Four, 2)? + look.sweep(from, Moves::Four, 6)?
        } else {
            look.sweep(from, Moves::Eight, 1)?
                + look.sweep(from, Moves::Eight, 3)?
                + look.sweep(from, Moves::Eight, 5)?
                + look.sweep(from, Moves::Eight, 7)?
        })
    }
}

struct Look<'a> {
    corners: &'a Corners,
    layer: &'a Layer,
    found: &'a mut Buffer<u64>,
    /// The clearance of the origin in each straight heading.
    clear: [usize; 4],
}

impl Look<'_> {
    /// Notes `point` if it is open. Pushing and taking back is cheaper than a branch that cannot be predicted.
    #[inline(always)]
    fn note(&mut self, point: Point) -> Result<()> {
        let kept = self.found.len() + usize::from(self.layer.is_open(point));
        self.found.push(point.packed().into())?;
        self.found.truncate(kept);
        Ok(())
    }

    /// Notes a corner at the end of a ray from the origin, and returns the clearance.
    #[inline(always)]
    fn ray(&mut self, from: Point, heading: Heading) -> Result<usize> {
        let clear = self.corners.clearance(from, heading, usize::MAX);
        self.note(from.moved(heading, clear as i32 + 1))?;
        Ok(clear)
    }

    /// Sweeps from the origin until it comes to a wall or a corner, and casts a ray to either side at each step.
    ///
    /// A ray need go no further than the one before it on its side: whatever lies beyond is as near by way of the
    /// corner, or round the wall, that ended that one. So `reach` only shrinks, and a corner is noted when it does.
    /// The starts of the two rays and the sweep's own cell are positions in bitmaps, each moved by a fixed offset.
    #[inline(always)]
    fn sweep(&mut self, from: Point, moves: Moves, heading: Heading) -> Result<usize> {
        let branches = moves.branches(heading);
        let corners = self.corners;
        let rows = &corners.non_corners[0];
        let starts = |point: Point| [corners.line(point, branches[0]), corners.line(point, branches[1])];
        let mut rays = starts(from);
        let next = starts(from.moved(heading, 1));
        let offsets = [0, 1].map(|side| next[side].1.wrapping_sub(rays[side].1));
        let mut reach = branches.map(|branch| self.clear[branch / 2]);
        let mut position = rows.position(from);
        let mut swept = 0;
        loop {
            // While both rays get anywhere, the cells beside a diagonal step are known to be open.
            let hemmed_in = moves != Moves::Four && reach[0].min(reach[1]) == 0;
            if hemmed_in && self.layer.unwalled_steps(from.moved(heading, swept)) >> heading & 1 == 0 {
                return Ok(swept as usize);
            }
            position = position.wrapping_add(rows.offset(heading));
            swept += 1;
            if !rows.get(position) {
                // What ends a vertical sweep has been noted by the vertical ray.
                if moves != Moves::Four {
                    self.note(from.moved(heading, swept))?;
                }
                return Ok(swept as usize);
            }
            for (side, (lines, start)) in rays.iter_mut().enumerate() {
                *start = start.wrapping_add(offsets[side]);
                let clear = lines.count_set(*start, branches[side] >= WEST, reach[side]);
                if clear < reach[side] {
                    reach[side] = clear;
                    self.note(from.moved(heading, swept).moved(branches[side], clear as i32 + 1))?;
                }
            }
        }
    }
}
