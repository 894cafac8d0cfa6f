//! A* whose unit is a tile of 16x16 points, for terrain and for every rule that jumps cannot serve.
//!
//! Tiles are 15 points apart, so that neighbours share a row or a column. Every step then lies wholly inside some
//! tile, and a tile needs nothing from outside it:
//!
//! ```text
//!     0 . . . 15              A visit brings one tile to rest (see `visit`). It then hands each side on to the
//!     +-------+-------+       tile that shares it, and *wakes* that tile if a cost there is lowered. Tiles wait in
//!     |   A   |   B   |       a heap, by the least key among their lowered points. A tile is woken again when a
//!     +-------+-------+       cheaper way into it turns up, so the order affects the speed but not the costs.
//!             0 . . . 15
//! ```
//!
//! The rules come in only through each tile's [`Patch`](crate::map::Patch). Seams and links are taken one at a time,
//! after the visit. A tile stores each cost as its 32-bit excess over a *base* that the tile chooses. If its costs
//! spread too far for that, the search *overflows*, and is given to the general one.
//!
//! This file holds the tiles and their heap.

mod leaps;
mod relax;
mod results;
mod sides;
mod visit;

pub(in crate::search) use results::FieldRow;

use crate::{
    cost::{Cost, DIAGONAL, STRAIGHT},
    error::Result,
    geometry::{Point, Rect},
    map::{PATCH, Steps},
    memory::{Allocator, Buffer, Reservation, Zeroable, heap},
    rules::Moves,
    search::{pages::Pages, task::Aim},
    simd::Line,
};
use relax::{Counting, DEAREST_STEP, Lowered, UNREACHED};

/// The distance between tiles, and the place of a tile's last line.
const STRIDE: i32 = PATCH as i32 - 1;
/// The fuel that a visit takes.
pub(super) const VISIT: i64 = 4;
/// Any step can be added to a cost up to this without passing for unreached.
const HIGHEST: u32 = UNREACHED - DEAREST_STEP - 1;
/// Bases are multiples of this, so that most neighbours share one. A base lies at least two of these below the first
/// cost to reach its tile, where it can, to leave room for cheaper ways that come later.
const BASE_STEP: u64 = 1 << 29;
/// The key of a tile that is not waiting.
const ASLEEP: Cost = Cost::MAX;

#[derive(Clone, Copy)]
struct Tile {
    /// Above the base, by rows.
    costs: [Line; PATCH],
    base: u64,
    /// The least key among the points that have been lowered since the last visit, or [`ASLEEP`].
    key: Cost,
    lowered: Lowered,
    /// A bit for the heading of each side that holds a cost that the neighbour there has not been offered.
    unshared: u8,
}

// SAFETY: its fields are all integers, those of `Lowered` too.
unsafe impl Zeroable for Tile {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Paused,
    Done,
    Overflowed,
}

/// What the tiles are to find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The cost from a seed to each point.
    OutwardCosts,
    /// The cost from each point to a seed.
    InwardCosts,
    /// Only which points can reach a seed. All costs are 0.
    InwardReach,
}

pub(super) struct Tiles {
    pages: Pages<Tile>,
    /// A heap of keys, each with `!page`, so that of equal keys the newest tile goes first.
    waiting: Buffer<(Cost, u32)>,
    /// Where the map's top-left point lies in the first tile.
    offset: Point,
    /// Tiles count in *units* of this cost: 1 with diagonals of the square root of 2, a whole step where all steps are
    /// as long, and 0 if costs are ignored.
    unit: u32,
    counting: Counting,
    overflowed: bool,
}

/// The most tiles that a map can have.
pub(super) fn most_tiles(bounds: Rect) -> usize {
    (bounds.width() / STRIDE as usize + 2) * (bounds.height() / STRIDE as usize + 2)
}

impl Tiles {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            pages: Pages::new(allocator),
            waiting: Buffer::new(allocator),
            offset: Point::default(),
            unit: 0,
            counting: Counting::default(),
            overflowed: false,
        }
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes() + self.waiting.bytes()
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect, tiles: usize, waiting: usize) -> Result<()> {
        self.pages.reserve(reservation, most_tiles(bounds), tiles)?;
        reservation.room(&mut self.waiting, waiting)
    }

    /// Whether every step fits in a lane.
    pub fn can_count(steps: &Steps<'_>) -> bool {
        steps.metric.diagonal != DIAGONAL || Cost::from(steps.dearest()) * DIAGONAL <= DEAREST_STEP.into()
    }

    /// Whether no tile is waiting.
    pub fn is_at_rest(&mut self) -> bool {
        self.next_page(Cost::MAX).is_none()
    }

    pub fn tile_count(&self) -> usize {
        self.pages.len()
    }

    /// Lays the tiles out so that `centre` is in the middle of one, which lets most short searches end in one visit.
    pub fn begin(&mut self, steps: &Steps<'_>, centre: Point, purpose: Purpose) -> Result<()> {
        let (unit, straight, diagonal) = match steps.metric.diagonal {
            _ if purpose == Purpose::InwardReach => (0, 0, 0),
            DIAGONAL => (1, STRAIGHT as u32, DIAGONAL as u32),
            _ => (STRAIGHT as u32, 1, 1),
        };
        let diagonal = (steps.layer.rules.moves != Moves::Four).then_some(diagonal);
        self.unit = unit;
        self.counting = Counting {
            inward: purpose != Purpose::OutwardCosts,
            straight,
            diagonal,
            can_double_back: steps.layer.has_barriers(),
        };
        self.offset =
            Point::new((STRIDE / 2 - centre.x).rem_euclid(STRIDE), (STRIDE / 2 - centre.y).rem_euclid(STRIDE));
        self.overflowed = false;
        self.waiting.clear();
        let bounds = steps.layer.bounds();
        self.pages.reset(Rect::sized(bounds.right + self.offset.x, bounds.bottom + self.offset.y).in_squares(STRIDE))
    }

    /// The tile that holds a point other than in its last row or column.
    #[inline(always)]
    fn home(&self, point: Point) -> Point {
        Point::new((point.x + self.offset.x) / STRIDE, (point.y + self.offset.y) / STRIDE)
    }

    #[inline(always)]
    fn top_left(&self, square: Point) -> Point {
        Point::new(square.x * STRIDE, square.y * STRIDE).minus(self.offset)
    }

    #[inline(always)]
    fn to_units(&self, cost: Cost) -> u64 {
        match self.unit {
            0 => 0,
            1 => cost,
            _ => cost / STRAIGHT,
        }
    }

    #[inline(always)]
    fn to_cost(&self, units: u64) -> Cost {
        units * Cost::from(self.unit)
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) -> Result<()> {
        self.pages.make_room(more)?;
        self.waiting.reserve(more)
    }

    /// Adds a tile with a base that suits a first cost of about `units`.
    #[inline(always)]
    fn add(&mut self, square: Point, units: u64) -> usize {
        let page = self.pages.add(square);
        let tile = self.pages.get_mut(page);
        tile.costs.as_flattened_mut().fill(UNREACHED);
        tile.base = (units / BASE_STEP).saturating_sub(2) * BASE_STEP;
        tile.key = ASLEEP;
        tile.lowered = Lowered::default();
        tile.unshared = 0;
        page
    }

    /// Notes that some costs of a tile have been lowered, and has it wait for a visit with at most this key.
    #[inline(always)]
    fn wake(&mut self, page: usize, key: Cost, lowered: Lowered, unshared: u8) -> Result<()> {
        let tile = self.pages.get_mut(page);
        tile.lowered.rows |= lowered.rows;
        tile.lowered.columns |= lowered.columns;
        tile.unshared |= unshared;
        if key >= tile.key {
            return Ok(());
        }
        tile.key = key;
        heap::push(&mut self.waiting, (key, !(page as u32)))
    }

    /// Gives a point a cost, unless it has one as low.
    pub fn seed(&mut self, aim: &Aim, point: Point, cost: Cost) -> Result<()> {
        self.make_room(1)?;
        let units = self.to_units(cost);
        let square = self.home(point);
        let place = point.minus(self.top_left(square));
        let found = self.pages.find(square);
        if cost > aim.limit || found.and_then(|page| self.units_in(page, place)).is_some_and(|known| known <= units) {
            return Ok(());
        }
        let key = if self.unit == 0 { 0 } else { cost + aim.estimate.at(aim.estimate.all(), point) };
        if key >= aim.bound {
            return Ok(());
        }
        let page = found.unwrap_or_else(|| self.add(square, units));
        let tile = self.pages.get_mut(page);
        match units.checked_sub(tile.base).filter(|&above| above <= HIGHEST.into()) {
            Some(above) => tile.costs[place.y as usize][place.x as usize] = above as u32,
            None => self.overflowed = true,
        }
        let lowered = Lowered { rows: 1 << place.y, columns: 1 << place.x };
        self.wake(page, key, lowered, lowered.sides())
    }

    /// The cost at a column and row of a tile, if that point has been reached.
    #[inline(always)]
    fn units_in(&self, page: usize, place: Point) -> Option<u64> {
        let tile = self.pages.get(page);
        let above = tile.costs[place.y as usize][place.x as usize];
        (above != UNREACHED).then(|| tile.base + u64::from(above))
    }

    /// The page to visit next, which stays at the top of the heap. It drops entries that a lower key has replaced.
    #[inline(always)]
    fn next_page(&mut self, bound: Cost) -> Option<usize> {
        loop {
            let &(key, inverted) = self.waiting.first().filter(|&&(key, _)| key < bound)?;
            if self.pages.get(!inverted as usize).key == key {
                return Some(!inverted as usize);
            }
            heap::pop(&mut self.waiting);
        }
    }
}
