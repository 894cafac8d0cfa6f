//! The bitmaps of even ground, with one query's overlay merged into them.
//!
//! The engines for even ground skip most of the map unseen, so they cannot read an overlay as they go. A searcher
//! keeps its own copy of their bitmaps instead. In it the overlay's walls are walls, and its other marks are rough.
//!
//! Nothing tells a searcher what has changed since its last query, so it works out afresh which points are open and
//! which are rough, which takes little longer than reading the overlay. Comparing them with the copy shows which rows
//! and columns differ, and only those have their turn bits worked out again. The result never depends on what the copy
//! held.

use super::{BLOCK, Bitmap, EvenGround, Layer, Overlay, Steps, bitmap::Word, overlay::Laid, turns::TurnMap};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, Buffer, Reservation, holds},
    rules::Moves,
};

/// An overlay is too busy to merge if it has more than one wall in this many cells.
const CELLS_PER_WALL: usize = 64;
/// It is also too busy if, beyond `FEW_MARKS`, the rows of a band so far have more than one wall in this many cells. So
/// a busy overlay is given up in a time that does not grow with the map.
const CELLS_PER_WALL_IN_BAND: usize = 16;
const FEW_MARKS: usize = 256;
/// Any other mark makes nine points rough, and counts as this many walls.
const WALLS_PER_ROUGH_MARK: usize = 4;
/// A unit of fuel takes this many cells through one of the three stages, or applies this many marks.
const CELLS_PER_FUEL: usize = 4096;
const MARKS_PER_FUEL: usize = 8;
/// What a band takes however short it is.
const BAND_FUEL: i64 = 2;

/// How a merge stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Merging {
    Paused,
    Done,
    TooBusy,
}

pub(crate) struct Merged {
    /// What the bitmaps are for. None while they differ in size.
    shape: Option<(Rect, Moves)>,
    open: Bitmap,
    not_rough: Bitmap,
    turns: TurnMap,
    /// A bit for each row, and for each column, whose turn bits are out of date. They outlast an unfinished merge.
    stale: [Buffer<u64>; 2],
    /// The bits of `open` and of `not_rough` for the *band* in hand, which is 64 rows.
    band: [Buffer<Word>; 2],
    /// How many bands have been dealt with: first for their bits, then for their turns, and last those of columns.
    bands_done: i32,
    /// The marks so far, counted in walls.
    marks: usize,
    has_rough: bool,
}

holds!(Merged { open, not_rough, turns, stale, band } besides { shape, bands_done, marks, has_rough });

impl Merged {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            shape: None,
            open: Bitmap::empty(allocator),
            not_rough: Bitmap::empty(allocator),
            turns: TurnMap::empty(allocator, Moves::Eight, true),
            stale: [Buffer::new(allocator), Buffer::new(allocator)],
            band: [Buffer::new(allocator), Buffer::new(allocator)],
            bands_done: 0,
            marks: 0,
            has_rough: false,
        }
    }

    fn bitmaps(&mut self, bounds: Rect) -> impl Iterator<Item = (&mut Bitmap, Rect)> {
        self.turns.bitmaps(bounds).chain([(&mut self.open, bounds), (&mut self.not_rough, bounds)])
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect) -> Result<()> {
        let blocks = bounds.in_squares(BLOCK);
        self.bitmaps(bounds).try_for_each(|(bitmap, bounds)| bitmap.reserve(reservation, bounds))?;
        reservation.room(&mut self.stale[0], blocks.height())?;
        reservation.room(&mut self.stale[1], blocks.width())?;
        self.band.iter_mut().try_for_each(|band| reservation.room(band, 64 * (blocks.width() + 1)))
    }

    /// The fuel that a merge takes, marks aside.
    pub fn fuel(bounds: Rect) -> i64 {
        (3 * bounds.area() / CELLS_PER_FUEL) as i64
    }

    pub fn begin(&mut self, layer: &Layer) -> Result<()> {
        self.has_rough = !layer.terrain.is_even();
        self.fit(layer.bounds(), layer.rules.moves)
    }

    /// Readies it for a merge on such a map. For a new size, that takes time in proportion to the map.
    pub fn fit(&mut self, bounds: Rect, moves: Moves) -> Result<()> {
        match self.shape.take() {
            Some((old, _)) if old != bounds => self.reshape(bounds)?,
            None => self.reshape(bounds)?,
            Some((_, old)) if old.cuts_corners() == moves.cuts_corners() => {}
            Some(_) => self.stale.iter_mut().for_each(|lines| lines.fill(u64::MAX)),
        }
        self.shape = Some((bounds, moves));
        self.bands_done = 0;
        self.marks = 0;
        Ok(())
    }

    /// Makes it all walls.
    fn reshape(&mut self, bounds: Rect) -> Result<()> {
        let blocks = bounds.in_squares(BLOCK);
        self.bitmaps(bounds).try_for_each(|(bitmap, bounds)| bitmap.reshape(bounds))?;
        self.stale[0].set_to_zeroes(blocks.height())?;
        self.stale[1].set_to_zeroes(blocks.width())?;
        self.band.iter_mut().try_for_each(|band| band.set_to_zeroes(64 * (blocks.width() + 1)))
    }

    /// The fuel is that of a copy in which every line differs, so that slices do not depend on earlier queries.
    pub fn advance(&mut self, steps: &Steps<'_>, fuel: &mut i64) -> Merging {
        let layer = steps.layer;
        let overlay = steps.overlay.as_ref().expect("there is an overlay to merge");
        let blocks = layer.open.blocks();
        while *fuel > 0 {
            let band = self.bands_done;
            let upright = band >= 2 * blocks.bottom;
            if band < blocks.bottom {
                let before = self.marks;
                let is_merged = layer.backend.run(
                    #[inline(always)]
                    || self.merge_band(layer, overlay, band),
                );
                *fuel -= ((self.marks - before) / MARKS_PER_FUEL) as i64;
                if !is_merged {
                    return Merging::TooBusy;
                }
            } else if !upright {
                self.update_turns(layer, false, band - blocks.bottom);
            } else if band < 2 * blocks.bottom + blocks.right && layer.rules.moves != Moves::Four {
                self.update_turns(layer, true, band - 2 * blocks.bottom);
            } else {
                return Merging::Done;
            }
            let line = if upright { layer.bounds().height() } else { layer.bounds().width() };
            *fuel -= BAND_FUEL + (64 * line).div_ceil(CELLS_PER_FUEL) as i64;
            self.bands_done += 1;
        }
        Merging::Paused
    }

    /// Starts from the layer's bits of one band, applies each mark that bears on it, and stores what differs.
    /// Returns false if the overlay is too busy.
    #[inline(always)]
    fn merge_band(&mut self, layer: &Layer, overlay: &Laid<'_>, band: i32) -> bool {
        let pitch = layer.open.words_in_row();
        let rows = Rect::at(Point::new(0, band * BLOCK), layer.bounds().right, BLOCK).grown(0, 0, layer.bounds());
        let [open, not_rough] = &mut self.band;
        open.copy_from_slice(layer.open.band(band));
        not_rough.copy_from_slice(layer.not_rough().band(band));
        let unit_height = layer.rules.unit_height();
        let mut most_marks = self.marks + FEW_MARKS * unit_height as usize;
        for y in (rows.top - 1).max(0)..layer.bounds().bottom.min(rows.bottom + unit_height) {
            most_marks += rows.width().div_ceil(CELLS_PER_WALL_IN_BAND);
            most_marks = most_marks.min(layer.bounds().area() / CELLS_PER_WALL);
            let bytes = &overlay.cells.from(Point::new(0, y))[..rows.width()];
            for_each_mark(bytes, |x, byte| {
                let cell = Point::new(x as i32, y);
                if !overlay.cleared.contains(cell) && self.marks <= most_marks {
                    let is_wall = byte == Overlay::WALL;
                    let points = layer.covering(Rect::at(cell, 1, 1)).padded(i32::from(!is_wall));
                    clear(not_rough, pitch, rows, points);
                    if is_wall {
                        clear(open, pitch, rows, points);
                    }
                    self.has_rough |= !is_wall;
                    self.marks += unit_height as usize * if is_wall { 1 } else { WALLS_PER_ROUGH_MARK };
                }
            });
            if self.marks > most_marks {
                return false;
            }
        }
        self.store_band(layer, band);
        true
    }

    /// The bitmaps of a finished merge.
    pub fn ground<'a>(&'a self, layer: &'a Layer) -> EvenGround<'a> {
        let bitmaps = EvenGround {
            open: &self.open,
            not_rough: &self.not_rough,
            turns: Some(&self.turns),
            ..layer.even_ground()
        };
        EvenGround { has_rough: self.has_rough, ..bitmaps }
    }

    /// Takes the band in hand, and notes the lines that differ.
    #[inline(always)]
    fn store_band(&mut self, layer: &Layer, band: i32) {
        let [open, not_rough] = &self.band;
        if **open == *self.open.band(band) && **not_rough == *self.not_rough.band(band) {
            return;
        }
        let pitch = self.open.words_in_row();
        for column in 0..pitch - 1 {
            let mut rows = 0;
            let mut columns = 0;
            for (new, stored) in [(open, &mut self.open), (not_rough, &mut self.not_rough)] {
                let stored = stored.band_mut(band);
                for (y, index) in (column..).step_by(pitch).take(64).enumerate() {
                    let old = std::mem::replace(&mut stored[index], new[index]);
                    let differing = u64::from_le_bytes(old) ^ u64::from_le_bytes(new[index]);
                    rows |= u64::from(differing != 0) << y;
                    columns |= differing;
                }
            }
            if rows != 0 {
                self.stale[0][band as usize] |= rows;
                self.stale[1][column] |= columns;
                let block = Rect::at(Point::new(column as i32, band), 1, 1).in_cells(BLOCK);
                self.turns.copy_columns(layer.backend, &self.open, Some(&self.not_rough), block);
            }
        }
    }

    /// Works out the turn bits of the stale lines of one band, a stretch of neighbouring lines at a time.
    fn update_turns(&mut self, layer: &Layer, upright: bool, band: i32) {
        let mut stale = std::mem::take(&mut self.stale[usize::from(upright)][band as usize]);
        // A line's neighbours are worked out with it, so gaps of up to two lines are not worth a call of their own.
        stale |= stale << 1 & stale >> 1 | stale << 1 & stale >> 2 | stale << 2 & stale >> 1;
        while stale != 0 {
            let skipped = stale.trailing_zeros();
            let end = skipped + (stale >> skipped).trailing_ones();
            let lines = band * BLOCK + skipped as i32..band * BLOCK + end as i32;
            self.turns.update_lines(layer.backend, [&self.open, &self.not_rough], layer.rules.moves, upright, lines);
            stale &= u64::MAX.unbounded_shl(end);
        }
    }
}

/// Calls `visit` with the place and the value of each byte that is not 0. Few are, so it first asks that of 64 at once,
/// and then of 8.
#[inline(always)]
fn for_each_mark(bytes: &[u8], mut visit: impl FnMut(usize, u8)) {
    let mut visit_word = |first: usize, mut word: u64| {
        while word != 0 {
            let place = word.trailing_zeros() / 8;
            visit(first + place as usize, (word >> (8 * place)) as u8);
            word &= !(0xFF << (8 * place));
        }
    };
    let (chunks, rest) = bytes.as_chunks::<64>();
    let mut last = [0; 64];
    if !rest.is_empty() {
        last[..rest.len()].copy_from_slice(rest);
    }
    for (number, chunk) in chunks.iter().chain([&last]).enumerate() {
        let words = chunk.as_chunks::<8>().0;
        if words.iter().fold(0, |any, word| any | u64::from_ne_bytes(*word)) != 0 {
            (64 * number..)
                .step_by(8)
                .zip(words)
                .for_each(|(first, word)| visit_word(first, u64::from_le_bytes(*word)));
        }
    }
}

/// Clears the bits of those of `points` that lie in a band, which holds these `rows`.
#[inline(always)]
fn clear(band: &mut [Word], pitch: usize, rows: Rect, points: Rect) {
    let Some(points) = points.overlap(rows) else { return };
    for column in points.left / BLOCK..=(points.right - 1) / BLOCK {
        let from = |x: i32| u64::MAX.unbounded_shl((x - column * BLOCK).max(0) as u32);
        let kept = !from(points.left) | from(points.right);
        for y in points.top..points.bottom {
            let word = &mut band[(y - rows.top) as usize * pitch + column as usize];
            *word = (u64::from_le_bytes(*word) & kept).to_le_bytes();
        }
    }
}
