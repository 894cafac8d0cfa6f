//! How open and how cluttered a map is.

use super::{BLOCK, Bitmap};
use crate::{geometry::Rect, rules::Moves, simd::Backend};

/// With more open cells than this for each open 2x2 square, a map is *cramped*. An operation on many cells at once then
/// reaches only a few new ones.
const CRAMPED: usize = 4;
/// With more than this it is all corridors, where such an operation reaches only one.
const CORRIDORS: usize = 12;

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub open: usize,
    /// At least as many as the open points at which a wall can force a turn.
    pub corners: usize,
    /// The open 2x2 squares. A map with few is all corridors.
    pub squares: usize,
}

impl Tally {
    /// Counts whole words, as far as a change to `points` could matter, from one row in every `gap`.
    pub fn of(backend: Backend, open: &Bitmap, moves: Moves, points: Rect, gap: usize) -> Self {
        let near = points.grown(1, 0, open.bounds());
        let columns = near.in_squares(BLOCK);
        let cuts_corners = moves.cuts_corners();
        backend.run(
            #[inline(always)]
            || {
                let mut tally = Self::default();
                for y in (near.top..near.bottom).step_by(gap) {
                    for x in columns.left..columns.right {
                        // The 2x2 square that starts at each cell: `a` and `b` in this row, `c` and `d` below.
                        let with_east = |y: i32| (open.word(x, y), open.word(x, y) >> 1 | open.word(x + 1, y) << 63);
                        let (a, b) = with_east(y);
                        let (c, d) = with_east(y + 1);
                        let one_wall = a & c & (b ^ d) | b & d & (a ^ c);
                        let diagonal = a & d | b & c;
                        tally.open += a.count_ones() as usize;
                        tally.squares += (a & b & c & d).count_ones() as usize;
                        // Cutting corners, a unit turns at both ends of an open diagonal that has a wall beside it.
                        tally.corners += if cuts_corners {
                            2 * (diagonal & !(a & b & c & d)).count_ones()
                        } else {
                            one_wall.count_ones()
                        } as usize;
                    }
                }
                Self { open: tally.open * gap, corners: tally.corners * gap, squares: tally.squares * gap }
            },
        )
    }

    pub fn is_cramped(self) -> bool {
        self.squares < self.open / CRAMPED
    }

    pub fn is_all_corridors(self) -> bool {
        self.squares < self.open / CORRIDORS
    }

    pub fn replace(&mut self, old: Self, new: Self) {
        self.open = self.open + new.open - old.open;
        self.corners = self.corners + new.corners - old.corners;
        self.squares = self.squares + new.squares - old.squares;
    }
}
