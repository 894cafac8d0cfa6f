//! The state of one field, and the order in which work is done on it.
//!
//! There are four kinds of work, and each waits for those before it to be done:
//!
//! 1. A tile whose cells, overlay or goals have changed is *refreshed*. A new field begins with the tiles of its goals.
//! 2. A tile that may hold costs that are too low is *examined*, and forgets them (see [`mend`](super::mend)).
//! 3. Tiles are visited, cheapest first, as in any search. Every cost below the least key is then final.
//! 4. A tile is *read*, which is to work out its [`Ways`] from its costs. That is kept until a cost there changes.

use super::{ends::Ends, work_list::WorkList};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    geometry::Point,
    map::{PatchMask, Steps, tiling},
    memory::{Allocator, Reservation, Zeroable, holds},
    search::{
        engine::{ALIGNED, Onward, Purpose, Tiles, most_tiles},
        needs::Needs,
        pages::Pool,
        passes::Workspace,
        task::{Task, TaskState},
    },
    simd::FAR,
};

/// The fuel for reading a tile.
const READ: i64 = 2;

/// Where each point of a tile leads.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    /// The cheapest steps. A point in `ends` has none.
    pub onward: Onward,
    pub reached: PatchMask,
    /// The ends at which stopping is as cheap as going on.
    pub ends: PatchMask,
}

// SAFETY: its fields are all integers.
unsafe impl Zeroable for Ways {}

pub(super) struct Flood {
    pub tiles: Tiles,
    pub ends: Ends,
    /// For each page that has been read.
    pub ways: Pool<Ways>,
    pub to_refresh: WorkList,
    pub to_examine: WorkList,
    state: TaskState,
}

holds!(Flood { tiles, ends, ways, to_refresh, to_examine } besides { state });

impl Flood {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            tiles: Tiles::new(allocator),
            ends: Ends::new(allocator),
            ways: Pool::new(allocator),
            to_refresh: WorkList::new(allocator),
            to_examine: WorkList::new(allocator),
            state: TaskState { limit: UNLIMITED, bound: Cost::MAX, ..TaskState::new() },
        }
    }

    /// For a field that is never mended.
    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        let tiles = most_tiles(needs.bounds);
        self.tiles.reserve(reservation, needs.bounds, tiles, 4 * tiles + needs.entries + needs.leaps())?;
        self.tiles.reserve_read(reservation, tiles)?;
        self.ends.reserve(reservation, needs)?;
        self.ways.reserve(reservation, tiles)?;
        self.to_refresh.reserve(reservation, tiles, tiles)?;
        self.to_examine.reserve(reservation, tiles, 0)
    }

    /// Forgets everything but the goals, and lays the tiles out. It floods nothing.
    pub fn restart(&mut self, steps: &Steps<'_>) -> Result<()> {
        self.tiles.begin(steps, ALIGNED, Purpose::InwardCosts)?;
        self.to_refresh.reset(self.tiles.squares())?;
        self.to_examine.reset(self.tiles.squares())?;
        self.ends.sort(&self.tiles)?;
        let goals = &self.ends.goals;
        for group in 0..goals.group_count() {
            let cells = goals.group_bounds(group);
            let squares = goals.surroundings(steps.layer, cells).flat_map(|part| tiling::squares_over(part).points());
            for square in squares.filter(|&square| self.ends.may_be_in(steps, &self.tiles, square)) {
                self.to_refresh.add(square, 0)?;
            }
        }
        Ok(())
    }

    /// What a point costs so far. Once that is final, every tile that holds the point has it, so one tile will do.
    #[inline(always)]
    pub fn cost_so_far(&self, point: Point) -> Option<Cost> {
        let home = tiling::home(point);
        self.tiles
            .page(home)
            .map(|page| self.tiles.cost_in(page, point.minus(tiling::top_left(home))))
            .filter(|&cost| cost < FAR)
    }

    /// Every cost below this is final. None if all are.
    #[inline(never)]
    pub fn frontier(&mut self) -> Option<Cost> {
        let is_mended = self.to_refresh.next().is_none() && self.to_examine.next().is_none();
        if is_mended { self.tiles.least_key() } else { Some(0) }
    }

    /// Works until every cost up to `highest` is final, or the fuel ends. Returns whether they are. After a
    /// failed allocation it can carry on.
    pub fn advance(&mut self, steps: &Steps<'_>, highest: Cost, fuel: &mut i64) -> Result<bool> {
        self.tiles.follow(steps);
        let mut workspace = None;
        while *fuel > 0 {
            if let Some(square) = self.to_refresh.next() {
                self.refresh(steps, square, fuel)?;
            } else if let Some(square) = self.to_examine.next() {
                self.examine(workspace.get_or_insert_with(Workspace::new), steps, square, fuel)?;
            } else {
                return self.tiles.advance_below(
                    &mut Task::new(*steps, &mut self.ends.goals, &mut self.state),
                    highest + 1,
                    fuel,
                );
            }
            self.ends.goals.pay(fuel);
        }
        Ok(false)
    }

    /// Reads every tile that has not been read. Returns whether that is done.
    pub fn read_all(&mut self, steps: &Steps<'_>, fuel: &mut i64) -> Result<bool> {
        let mut workspace = None;
        let mut page = 0;
        while let Some(unread) = self.tiles.next_unread(page) {
            if *fuel <= 0 {
                return Ok(false);
            }
            page = unread;
            self.read(workspace.get_or_insert_with(Workspace::new), steps, page, fuel)?;
        }
        Ok(true)
    }

    /// Reads a tile, unless that has been done since its costs last changed.
    #[inline(always)]
    pub fn read(&mut self, workspace: &mut Workspace, steps: &Steps<'_>, page: usize, fuel: &mut i64) -> Result<()> {
        if self.tiles.is_read(page) { Ok(()) } else { self.find_ways(workspace, steps, page, fuel) }
    }

    /// The ways of the tile at a square, if there is one.
    #[inline(always)]
    pub fn ways_at(&mut self, steps: &Steps<'_>, square: Point) -> Result<Option<&Ways>> {
        let Some(page) = self.tiles.page(square) else { return Ok(None) };
        if !self.tiles.is_read(page) {
            self.read_alone(steps, page)?;
        }
        Ok(Some(self.ways.get(page)))
    }

    #[cold]
    fn read_alone(&mut self, steps: &Steps<'_>, page: usize) -> Result<()> {
        self.tiles.follow(steps);
        self.find_ways(&mut Workspace::new(), steps, page, &mut 0)
    }

    #[inline(never)]
    fn find_ways(&mut self, workspace: &mut Workspace, steps: &Steps<'_>, page: usize, fuel: &mut i64) -> Result<()> {
        self.ways.make_room(page + 1)?;
        let ways = self.ways.get_mut(page);
        ways.reached = self.tiles.find_onward(workspace, steps, page, &mut ways.onward)?;
        ways.ends = PatchMask::default();
        let square = self.tiles.square(page);
        self.ends.with_arrivals(steps, &mut self.tiles, square, |tiles, arrivals| {
            ways.ends = tiles.no_cheaper_than(page, &arrivals.costs);
            for onward in &mut ways.onward {
                onward.iter_mut().zip(ways.ends).for_each(|(points, ends)| *points &= !ends);
            }
        });
        *fuel -= READ * (1 + steps.point_fuel());
        self.ends.goals.pay(fuel);
        self.tiles.set_read(page)
    }
}
