//! The search's loop: visits the waiting tile with the least key, until none is below the bound.
//!
//! A visit works out the tile's patch, brings its costs to rest (by [passes](crate::search::passes)), offers any ends
//! in it to the task, and carries its costs on to its neighbours ([`sides`](super::sides)) and over its
//! [`leaps`](super::leaps).

use super::{Tiles, VISIT, leaps::LEAPS_PER_FUEL, sides::Border, tile::HIGHEST};
use crate::{
    cost::Cost,
    error::Result,
    geometry::{Point, set_bits},
    map::{PATCH, Patch, TileLine, leaping_points},
    search::{
        engine::expansions,
        passes::{Counting, Lowered, RelaxWide, WideCosts, Workspace},
        task::Task,
    },
    simd::{DEAREST_STEP, UNREACHED},
};

impl Tiles {
    /// Returns whether the search is over.
    pub fn advance(&mut self, task: &mut Task<'_>, fuel: &mut i64) -> Result<bool> {
        self.advance_below(task, Cost::MAX, fuel)
    }

    /// The same, but the tiles with this key or more are left waiting.
    pub fn advance_below(&mut self, task: &mut Task<'_>, pause: Cost, fuel: &mut i64) -> Result<bool> {
        self.has_visited = true;
        self.backend.run(
            #[inline(always)]
            || {
                let mut workspace = Workspace::new();
                while *fuel > 0 {
                    let Some(next) = self.board.next(task.state.bound.min(pause)) else { return Ok(true) };
                    self.visit(&mut workspace, task, next, fuel)?;
                    task.goals.pay(fuel);
                }
                Ok(false)
            },
        )
    }

    /// All the memory that it needs is taken before anything changes, so after a failure it can be repeated.
    #[inline(always)]
    fn visit(
        &mut self,
        workspace: &mut Workspace,
        task: &mut Task<'_>,
        (page, key): (usize, Cost),
        fuel: &mut i64,
    ) -> Result<()> {
        let inward = self.counting.inward;
        let top_left = self.board.top_left_of(page);
        let leaps = leaping_points(&task.steps, top_left, inward);
        let most_leaps = leaps.as_ref().map_or(0, |(_, most)| *most);
        self.set_unread(page);
        if let Some((landmarks, by_landmarks)) = task.landmark_estimate().filter(|_| !inward) {
            by_landmarks.prefetch(landmarks, self.board.pages.square(page));
        }
        self.make_room(5 + most_leaps)?;
        let point_fuel = task.steps.point_fuel();
        let (sides, work) = if self.crawls && self.crawl(&task.steps, page, top_left) {
            (Some(self.finish_crawl(workspace, page)), 1)
        } else {
            self.relax(workspace, task, (page, key), top_left)?
        };
        expansions::note(top_left);
        *fuel -= VISIT * (work + point_fuel) + most_leaps as i64 * (1 + point_fuel) / LEAPS_PER_FUEL;
        if let Some(sides) = sides {
            let tile = *self.board.pages.get(page);
            for border in self.conclude(task, page, sides) {
                self.hand_on(task, border, (tile.base, tile.low), &workspace.by_columns.0)?;
            }
        }
        leaps.map_or(Ok(()), |(points, _)| self.take_leaps(task, page, &points))
    }

    /// Takes a tile off the heap, and brings it to rest by passes. Returns the sides that are still to be handed on,
    /// and the work as a multiple of a usual visit's. There are no such sides if the tile is wide, as it has then
    /// handed them on itself, or if it has just become wide and must be visited again.
    #[inline(always)]
    fn relax(
        &mut self,
        workspace: &mut Workspace,
        task: &mut Task<'_>,
        (page, key): (usize, Cost),
        top_left: Point,
    ) -> Result<(Option<u8>, i64)> {
        let inward = self.counting.inward;
        let can_double_back = workspace.steps[0].fill(&mut workspace.sites, &task.steps, top_left, inward);
        let mut is_wide = self.board.pages.get(page).is_wide();
        let by_table = self.needs_tables || is_wide || self.is_too_dear(&workspace.steps[0]);
        if by_table {
            self.tables.make_room()?;
            is_wide |= workspace.tabulate(&task.steps, top_left, inward, &mut self.tables.both()[0]) > DEAREST_STEP;
        }
        self.board.take(page);
        let counting = Counting { can_double_back, ..self.counting };
        let mut sides = None;
        if is_wide {
            self.visit_wide(counting, task, page)?;
        } else {
            sides = self.relax_narrow(workspace, counting, by_table, page);
            if sides.is_none() {
                self.widen(page);
                self.wake(page, key, Lowered::ALL, Lowered::ALL.sides())?;
            }
        }
        Ok((sides, 1 + i64::from(by_table)))
    }

    #[inline(always)]
    pub(super) fn is_too_dear(&self, patch: &Patch) -> bool {
        self.dearest_narrow.is_some_and(
            #[inline(always)]
            |most| patch.dearest() > most,
        )
    }

    /// Takes a tile that is at rest off the heap, and gives the sides to hand on.
    #[inline(always)]
    fn finish_crawl(&mut self, workspace: &mut Workspace, page: usize) -> u8 {
        self.board.take(page);
        let tile = self.board.pages.get_mut(page);
        tile.lowered = Lowered::default();
        for side in set_bits(tile.unshared).map(TileLine::toward).filter(|side| side.upright) {
            workspace.by_columns.0[side.line] = side.read(self.sheets.get(tile.low));
        }
        std::mem::take(&mut tile.unshared)
    }

    /// Gives the sides to hand on, or None if the costs have turned out to spread too far for a narrow tile.
    #[inline(always)]
    fn relax_narrow(
        &mut self,
        workspace: &mut Workspace,
        counting: Counting,
        by_table: bool,
        page: usize,
    ) -> Option<u8> {
        let tile = self.board.pages.get_mut(page);
        let given = std::mem::take(&mut tile.lowered);
        let tables = by_table.then(|| self.tables.both());
        let lowered = workspace.relax(self.backend, counting, tables, self.sheets.get_mut(tile.low), given);
        let sides = std::mem::take(&mut tile.unshared) | lowered.sides();
        // Look for a cost so high that a step more could pass for unreached. The subtraction wraps unreached points
        // round to 0 and keeps the order of the others, so a plain maximum finds it.
        let mut highest = 0;
        for cost in workspace.by_columns.0.as_flattened() {
            highest = cost.wrapping_sub(UNREACHED).max(highest);
        }
        (highest <= HIGHEST.wrapping_sub(UNREACHED)).then_some(sides)
    }

    #[inline(never)]
    fn visit_wide(&mut self, counting: Counting, task: &mut Task<'_>, page: usize) -> Result<()> {
        let tile = self.board.pages.get_mut(page);
        let given = std::mem::take(&mut tile.lowered);
        let unshared = std::mem::take(&mut tile.unshared);
        let mut costs = WideCosts([[[0; PATCH]; PATCH]; 2]);
        self.backend.run(
            #[inline(always)]
            || self.read_whole(page, &mut costs.0[0]),
        );
        let tables = self.tables.both();
        let lowered = self.backend.with_lanes(RelaxWide { tables, counting, costs: &mut costs, given });
        self.backend.run(
            #[inline(always)]
            || self.write_whole(page, &costs.0[0]),
        );
        for border in self.conclude(task, page, unshared | lowered.sides()) {
            let side = border.near_side();
            self.hand_on_widely(task, border, &costs.0[usize::from(side.upright)][side.line])?;
        }
        Ok(())
    }

    /// Offers the ends in a tile that is at rest, and gives the borders on those of its `sides` that have a neighbour.
    #[inline(always)]
    fn conclude(&self, task: &mut Task<'_>, page: usize, sides: u8) -> impl Iterator<Item = Border> + use<> {
        let square = self.board.pages.square(page);
        let top_left = self.board.top_left(square);
        let mut beacons = 0;
        if !self.counting.inward {
            task.offer_patch(top_left, &|place| self.cost_in(page, place));
            beacons = task.state.estimate.shortlist(top_left);
        }
        Border::around(self.board.pages.squares(), square, sides, beacons)
    }
}
