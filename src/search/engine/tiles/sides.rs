//! Carries costs from a tile to its neighbours, through the rows and columns that they share.
//!
//! A corner belongs to four tiles. It gets to the diagonal one by way of either of the two between.

use super::{
    HIGHEST, STRIDE, Tiles,
    relax::{DEAREST_STEP, Lowered, UNREACHED},
};
use crate::{
    error::Result,
    geometry::{EAST, Heading, Point, SOUTH, WEST, opposite, set_bits},
    map::PATCH,
    search::{estimate::Shortlist, task::Task},
    simd::{Line, each_lane, lanes_where, least_lane},
};

/// The costs along one side of a tile that has just been visited.
pub(super) struct SideCosts {
    pub square: Point,
    pub heading: Heading,
    pub base: u64,
    pub costs: Line,
    pub beacons: Shortlist,
}

impl Tiles {
    /// Lowers the costs of the tile that shares a side, and wakes it if that is of any use.
    ///
    /// The neighbour's key is the least among the points that gain. That is worked out before anything is written, so
    /// that no tile is made, or woken, for costs that are beyond the limit or the bound.
    #[inline(always)]
    pub(super) fn hand_on(&mut self, task: &Task<'_>, side: SideCosts) -> Result<()> {
        let square = side.square.moved(side.heading, 1);
        if !self.pages.squares().contains(square) {
            return Ok(());
        }
        let upright = side.heading & 2 == 0;
        // Which of the neighbour's lines is the shared one.
        let line = if side.heading < WEST { 0 } else { STRIDE as usize };
        let found = self.pages.find(square);
        let mut base = side.base;
        let mut known = [UNREACHED; PATCH];
        if let Some(tile) = found.map(|page| self.pages.get(page)) {
            base = tile.base;
            known = if upright { each_lane(|y| tile.costs[y][line]) } else { tile.costs[line] };
        }
        let offered = if base == side.base { side.costs } else { self.rebased(side.costs, side.base, base) };
        let changed = lanes_where(|lane| offered[lane] < known[lane]);
        if changed == 0 {
            return Ok(());
        }
        let mut merged = each_lane(|lane| offered[lane].min(known[lane]));
        let gains: Line = each_lane(|lane| if offered[lane] < known[lane] { offered[lane] } else { UNREACHED });
        let least = base + u64::from(least_lane(gains));
        let mut key = self.to_cost(least);
        if key > task.aim.limit {
            return Ok(());
        } else if side.beacons != 0 {
            let first = self.top_left(square).moved(if upright { EAST } else { SOUTH }, line as i32);
            key = self.to_cost(base)
                + task.aim.estimate.least_along(side.beacons, first, upright, &gains, self.unit, DEAREST_STEP);
            let along = if upright { SOUTH } else { EAST };
            let arrivals = set_bits(changed)
                .map(|lane| (first.moved(along, lane as i32), self.to_cost(base + u64::from(gains[lane]))));
            key = key.max(task.aim.estimate.least_by_landmarks(task.steps.layer, arrivals));
        }
        if key >= task.aim.bound {
            return Ok(());
        }

        let page = found.unwrap_or_else(|| self.add(square, least));
        if base != self.pages.get(page).base {
            merged = self.rebased(merged, base, self.pages.get(page).base);
        }
        let tile = self.pages.get_mut(page);
        if upright {
            tile.costs.iter_mut().zip(merged).for_each(|(row, cost)| row[line] = cost);
        } else {
            tile.costs[line] = merged;
        }
        let lowered = if upright {
            Lowered { rows: changed, columns: 1 << line }
        } else {
            Lowered { rows: 1 << line, columns: changed }
        };
        self.wake(page, key, lowered, lowered.sides() & !(1 << opposite(side.heading)))
    }

    /// The same costs above another base. If one does not fit there, the search has overflowed.
    #[cold]
    fn rebased(&mut self, costs: Line, from: u64, to: u64) -> Line {
        costs.map(|cost| {
            let above = (from + u64::from(cost)).checked_sub(to).filter(|&above| above <= HIGHEST.into());
            self.overflowed |= cost != UNREACHED && above.is_none();
            above.filter(|_| cost != UNREACHED).map_or(UNREACHED, |above| above as u32)
        })
    }
}
