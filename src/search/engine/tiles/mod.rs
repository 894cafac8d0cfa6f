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
//! after the visit.
//!
//! No key is ever below that of the tile being visited, so the point that gave the tile its key has its final cost.
//! Each visit therefore settles a new point of the tile's rim, or a new end of a leap, which bounds their number.

mod board;
mod crawl;
mod field;
mod leaps;
mod onward;
mod results;
mod sides;
mod store;
mod tile;
mod turning;
mod visit;

pub(in crate::search) use board::most_tiles;
pub(in crate::search) use onward::Onward;
pub(super) use turning::TurningTiles;

use crate::{
    cost::{Cost, price_of},
    error::Result,
    geometry::{Point, Rect},
    map::{SPACING, Sheets, StepTables, Steps},
    memory::{Allocator, Buffer, Reservation, holds},
    rules::Moves,
    search::{
        passes::{Counting, Lowered},
        task::TaskState,
    },
    simd::{Backend, DEAREST_STEP},
};
use board::Board;
use tile::Tile;

/// With this centre, the first tile starts at the corner of the map.
pub(in crate::search) const ALIGNED: Point = Point::new(SPACING / 2, SPACING / 2);
/// The fuel that a visit to a narrow tile takes.
pub(super) const VISIT: i64 = 4;

/// What the tiles are to find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Purpose {
    /// The cost from a seed to each point.
    OutwardCosts,
    /// The cost from each point to a seed.
    InwardCosts,
    /// Only which points can reach a seed. All costs are 0.
    InwardReach,
}

pub(in crate::search) struct Tiles {
    board: Board<Tile>,
    sheets: Sheets,
    pub tables: StepTables,
    purpose: Purpose,
    counting: Counting,
    /// Whether steps are priced from a table, as the rules do not fit the words of a patch.
    needs_tables: bool,
    /// The highest cost of entering that a patch's words may price in a narrow tile. None if no point costs more.
    dearest_narrow: Option<u32>,
    /// Whether a visit first tries to [`crawl`].
    crawls: bool,
    has_visited: bool,
    /// For a field, a bit for each page that it has read since a cost there last changed.
    read: Buffer<u64>,
    backend: Backend,
}

holds!(
    Tiles { board, sheets, tables, read }
    besides { purpose, counting, needs_tables, dearest_narrow, crawls, has_visited, backend }
);

impl Tiles {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            board: Board::new(allocator),
            sheets: Sheets::new(allocator),
            tables: StepTables::new(allocator),
            needs_tables: false,
            purpose: Purpose::OutwardCosts,
            counting: Counting::default(),
            dearest_narrow: None,
            crawls: false,
            has_visited: false,
            read: Buffer::new(allocator),
            backend: Backend::Portable,
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect, tiles: usize, waiting: usize) -> Result<()> {
        self.board.reserve(reservation, bounds, tiles, waiting)?;
        self.sheets.reserve(reservation, 2 * tiles)?;
        self.tables.reserve(reservation)
    }

    /// Every cost below this is final. None if no tile is waiting.
    #[inline(always)]
    pub fn least_key(&mut self) -> Option<Cost> {
        self.board.next(Cost::MAX).map(|(_, key)| key)
    }

    pub fn tile_count(&self) -> usize {
        self.board.pages.len()
    }

    /// Lays the tiles out round `centre`.
    pub fn begin(&mut self, steps: &Steps<'_>, centre: Point, purpose: Purpose) -> Result<()> {
        self.purpose = purpose;
        self.follow(steps);
        self.has_visited = false;
        self.read.clear();
        self.sheets.clear();
        self.board.begin(steps.layer.bounds(), centre)
    }

    /// Chooses how to visit tiles, to suit the map as it is now.
    pub fn follow(&mut self, steps: &Steps<'_>) {
        let diagonals = steps.layer.rules.moves != Moves::Four;
        let counts = u32::from(self.purpose != Purpose::InwardReach);
        let lengths = [steps.metric.straight, steps.metric.step(diagonals.into())].map(|length| counts * length as u32);
        self.counting =
            Counting { inward: self.purpose != Purpose::OutwardCosts, lengths, diagonals, can_double_back: false };
        self.needs_tables = counts != 0 && !steps.features.has_whole_costs();
        self.dearest_narrow = DEAREST_STEP.checked_div(lengths[1]).filter(|&cost| price_of(cost) < steps.dearest());
        self.crawls = counts != 0 && steps.layer.tally.is_all_corridors();
        self.backend = steps.layer.backend;
    }

    /// Makes sure that `more` tiles can be added or woken, and can become wide.
    #[inline(always)]
    pub fn make_room(&mut self, more: usize) -> Result<()> {
        self.board.make_room(more)?;
        self.sheets.make_room((self.sheets.len() + 2 * more).min(2 * self.board.pages.squares().area()))
    }

    /// Notes that some costs of a tile have been lowered, and has it wait for a visit with at most this key.
    #[inline(always)]
    fn wake(&mut self, page: usize, key: Cost, lowered: Lowered, unshared: u8) -> Result<()> {
        let tile = self.board.pages.get_mut(page);
        tile.lowered.add(lowered);
        tile.unshared |= unshared;
        self.set_unread(page);
        self.board.wake(page, key)
    }

    /// Gives a point a cost, unless it has one as low.
    pub fn seed(&mut self, state: &TaskState, point: Point, cost: Cost) -> Result<()> {
        self.seed_knowing(state, point, cost, 0)
    }

    /// The same, where the rest of the way is known to cost at least `rest`.
    fn seed_knowing(&mut self, state: &TaskState, point: Point, cost: Cost, rest: Cost) -> Result<()> {
        self.make_room(1)?;
        let square = self.board.home(point);
        let place = point.minus(self.board.top_left(square));
        let found = self.board.pages.find(square);
        if cost > state.limit || found.is_some_and(|page| self.cost_in(page, place) <= cost) {
            return Ok(());
        }
        let key =
            cost + if self.counting.inward { 0 } else { state.estimate.at(state.estimate.all(), point).max(rest) };
        if key >= state.bound {
            return Ok(());
        }
        let page = found.unwrap_or_else(|| self.add(square, cost));
        self.set_cost(page, place, cost);
        let lowered = Lowered { rows: 1 << place.y, columns: 1 << place.x };
        self.wake(page, key, lowered, lowered.sides())
    }
}
