//! From which cells a straight move comes to a turn before it comes to a wall.
//!
//! A *turn* is a cell where a wall beside the path ends, so that a canonical path may bend there. A rough point
//! counts as one too. Most straight moves meet none, and these bits let a search skip them without looking.
//!
//! ```text
//!     the row above      . . # . . . . .
//!     this row           . . . T . . # .
//!     heading east       1 1 1 1 0 0 0 0
//! ```

use super::{
    BLOCK, Bitmap,
    bitmap::{Word, fill_down, fill_up},
};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, holds},
    rules::Moves,
    simd::Backend,
};
use std::ops::Range;

/// How many words are marked together: as many as the widest vector holds.
const GROUP: usize = 8;

/// For the rows of one bitmap: whether a turn lies at or ahead of each cell, heading east and heading west.
pub(crate) struct Turns(pub [Bitmap; 2]);

holds!(Turns { 0 });

impl Turns {
    fn empty(allocator: Allocator) -> Self {
        Self([Bitmap::empty(allocator), Bitmap::empty(allocator)])
    }

    /// Catches up with a change to the `points` of `open`, which can matter as far as the next wall each way.
    fn update(&mut self, backend: Backend, open: &Bitmap, not_rough: &Bitmap, moves: Moves, points: Rect) {
        let near = points.grown(1, 1, open.bounds());
        let columns = near.in_squares(BLOCK);
        let index = |column: i32, y: i32| open.position(Point::new(column * BLOCK, y)) / 64;
        if columns.width() == open.blocks().width() {
            // The padding is a wall between each row and the next, so whole rows can be taken as one range of words.
            return self.update_words(
                backend,
                open,
                not_rough,
                moves,
                index(0, near.top)..index(columns.right, near.bottom - 1),
            );
        }
        for y in near.top..near.bottom {
            let has_wall = |&word: &Word| word != [!0; 8];
            let start = index(columns.left, y);
            let end = index(columns.right, y);
            // Widen the range over the words that are all open, and the one with a wall beyond them.
            let before = open.words()[..start].iter().rev().position(has_wall).unwrap_or(0);
            let after = open.words()[end..].iter().position(has_wall).unwrap_or(0);
            // Where those walls are the padding, there is nothing in their words to update.
            self.update_words(
                backend,
                open,
                not_rough,
                moves,
                (start - before - 1).max(index(0, y))..(end + after + 1).min(index(open.blocks().right, y)),
            );
        }
    }

    #[inline(never)]
    fn update_words(&mut self, backend: Backend, open: &Bitmap, not_rough: &Bitmap, moves: Moves, range: Range<usize>) {
        backend.run_wide(
            #[inline(always)]
            || self.work_out(open, not_rough, moves, range),
        );
    }

    /// First marks the turns of each word, and spreads them back along its spans of open cells. Then carries the
    /// result from each word into the next, eastward and westward, for the spans that go on there.
    #[inline(always)]
    fn work_out(&mut self, open: &Bitmap, not_rough: &Bitmap, moves: Moves, range: Range<usize>) {
        let len = range.len();
        let stride = open.pitch() / 64;
        let line = |start: usize| &open.words()[start - 1..start + len + 1];
        let above = line(range.start - stride);
        let row = line(range.start);
        let below = line(range.start + stride);
        let not_rough = &not_rough.words()[range.start - 1..range.end + 1];
        let [eastward, westward] =
            self.0.each_mut().map(|turns| &mut turns.words_mut()[range.start - 1..range.end + 1]);
        let in_groups = len - len % GROUP;
        for first in (0..in_groups).step_by(GROUP) {
            mark::<GROUP>([above, row, below, not_rough], moves, first, [eastward, westward]);
        }
        for first in in_groups..len {
            mark::<1>([above, row, below, not_rough], moves, first, [eastward, westward]);
        }
        // What crosses from word to word is kept out of the marking, so that it can use vectors.
        // Starting each row afresh lets the CPU work on several at once.
        for first in (1..=len).step_by(stride) {
            let end = (first + stride - 1).min(len + 1);
            let mut from_west = get(westward, first - 1);
            let mut from_east = get(eastward, end);
            let up = westward[first..end].iter_mut().zip(&row[first..end]);
            let down = eastward[first..end].iter_mut().zip(&row[first..end]).rev();
            for ((west, west_open), (east, east_open)) in up.zip(down) {
                let west_open = u64::from_le_bytes(*west_open);
                let east_open = u64::from_le_bytes(*east_open);
                // The open cells at the west end of one word, and at the east end of the other. They see a turn if the
                // nearest cell of the word beyond does, whose bit is spread into a mask.
                let first_span = west_open & !west_open.wrapping_add(1);
                let last_span = !u64::MAX.unbounded_shr(east_open.leading_ones());
                from_west = u64::from_le_bytes(*west) | first_span & (from_west as i64 >> 63) as u64;
                from_east = u64::from_le_bytes(*east) | last_span & (from_east & 1).wrapping_neg();
                *west = from_west.to_le_bytes();
                *east = from_east.to_le_bytes();
            }
        }
    }
}

#[inline(always)]
fn get(line: &[Word], index: usize) -> u64 {
    u64::from_le_bytes(line[index])
}

/// Marks the turns of the `N` words after the one at `start`, and spreads them back within each word. With a fixed
/// count, and no store until the end, it becomes vector code even in a build for size.
#[inline(always)]
fn mark<const N: usize>(lines: [&[Word]; 4], moves: Moves, start: usize, [eastward, westward]: [&mut [Word]; 2]) {
    let part = |line: usize| &lines[line][start..][..N + 2];
    let (above, row, below, not_rough) = (part(0), part(1), part(2), part(3));
    let (mut east_marks, mut west_marks) = ([[0; 8]; N], [[0; 8]; N]);
    for index in 1..N + 1 {
        let mut east = !get(not_rough, index);
        let mut west = east;
        for side in [above, below] {
            let beside = get(side, index);
            let before = beside << 1 | get(side, index - 1) >> 63;
            let after = beside >> 1 | get(side, index + 1) << 63;
            // A unit that cuts corners turns beside the wall's last cell, and any other just past it.
            east |= if moves.cuts_corners() { after & !beside } else { beside & !before };
            west |= if moves.cuts_corners() { before & !beside } else { beside & !after };
        }
        let open = get(row, index);
        east_marks[index - 1] = fill_down(open, east & open).to_le_bytes();
        west_marks[index - 1] = fill_up(open, west & open).to_le_bytes();
    }
    eastward[start + 1..][..N].copy_from_slice(&east_marks);
    westward[start + 1..][..N].copy_from_slice(&west_marks);
}

/// A map with x and y swapped, so that its columns can be read as rows.
pub(crate) struct Columns {
    pub open: Bitmap,
    /// Absent if the rules have no rough points.
    not_rough: Option<Bitmap>,
    pub turns: Turns,
}

holds!(Columns { open, not_rough, turns });

impl Columns {
    pub fn not_rough(&self) -> &Bitmap {
        self.not_rough.as_ref().unwrap_or(&self.open)
    }
}

/// The turns of a whole map.
pub(crate) struct TurnMap {
    pub rows: Turns,
    /// With 4-way moves vertical steps sweep, and need none.
    pub columns: Option<Columns>,
}

holds!(TurnMap { rows, columns });

impl TurnMap {
    /// To be [updated](Self::update) for the whole map before use.
    pub fn new(allocator: Allocator, bounds: Rect, moves: Moves, can_be_rough: bool) -> Result<Self> {
        let mut map = Self::empty(allocator, moves, can_be_rough);
        map.bitmaps(bounds).try_for_each(|(bitmap, bounds)| bitmap.reshape(bounds))?;
        Ok(map)
    }

    /// With no cells, and no memory.
    pub fn empty(allocator: Allocator, moves: Moves, can_be_rough: bool) -> Self {
        let columns = (moves != Moves::Four).then(|| Columns {
            open: Bitmap::empty(allocator),
            not_rough: can_be_rough.then(|| Bitmap::empty(allocator)),
            turns: Turns::empty(allocator),
        });
        Self { rows: Turns::empty(allocator), columns }
    }

    /// Each of its bitmaps, with the size that it has for a map of this one.
    pub fn bitmaps(&mut self, bounds: Rect) -> impl Iterator<Item = (&mut Bitmap, Rect)> {
        let columns = self
            .columns
            .iter_mut()
            .flat_map(|Columns { open, not_rough, turns }| turns.0.iter_mut().chain([open]).chain(not_rough));
        self.rows
            .0
            .iter_mut()
            .map(move |rows| (rows, bounds))
            .chain(columns.map(move |columns| (columns, bounds.transposed())))
    }

    pub fn update(&mut self, backend: Backend, open: &Bitmap, not_rough: Option<&Bitmap>, moves: Moves, points: Rect) {
        self.rows.update(backend, open, not_rough.unwrap_or(open), moves, points);
        self.copy_columns(backend, open, not_rough, points);
        self.update_columns(backend, moves, points.transposed());
    }

    /// Brings the transposed bitmaps up to date with `points`, but not their turns.
    pub fn copy_columns(&mut self, backend: Backend, open: &Bitmap, not_rough: Option<&Bitmap>, points: Rect) {
        let Some(columns) = &mut self.columns else { return };
        columns.open.copy_transposed(backend, open, points);
        if let Some((columns, rows)) = columns.not_rough.as_mut().zip(not_rough) {
            columns.copy_transposed(backend, rows, points);
        }
    }

    fn update_columns(&mut self, backend: Backend, moves: Moves, transposed: Rect) {
        let Some(Columns { open, not_rough, turns }) = &mut self.columns else { return };
        turns.update(backend, open, not_rough.as_ref().unwrap_or(open), moves, transposed);
    }

    /// Catches up with a change to whole rows, or if `upright` to whole columns that have been copied.
    pub fn update_lines(
        &mut self,
        backend: Backend,
        [open, not_rough]: [&Bitmap; 2],
        moves: Moves,
        upright: bool,
        lines: Range<i32>,
    ) {
        let bounds = if upright { open.bounds().transposed() } else { open.bounds() };
        match (Rect { top: lines.start, bottom: lines.end, ..bounds }).overlap(bounds) {
            Some(lines) if upright => self.update_columns(backend, moves, lines),
            Some(lines) => self.rows.update(backend, open, not_rough, moves, lines),
            None => {}
        }
    }
}
