//! Reads and writes the costs of a [`Tile`] as whole costs, whether it is narrow or wide.

use super::{
    Tiles,
    tile::{Tile, whole},
};
use crate::{
    cost::Cost,
    geometry::Point,
    map::{PATCH, TileLine},
    search::passes::Lowered,
    simd::{FAR, Sheet, UNREACHED, WideLine, WideSheet, each_lane},
};

/// Bases are multiples of this, so that most neighbours share one. A base lies at least two of these below the first
/// cost to reach its tile, where it can, to leave room for cheaper ways that come later.
const BASE_STEP: Cost = 1 << 29;

#[inline(always)]
fn joined(low: u32, high: u32) -> Cost {
    Cost::from(high) << 32 | Cost::from(low)
}

impl Tiles {
    /// Adds a narrow tile with a base that suits a first cost of about `cost`.
    #[inline(always)]
    pub(super) fn add(&mut self, square: Point, cost: Cost) -> usize {
        let page = self.board.add(square);
        let low = self.sheets.add();
        self.sheets.get_mut(low).as_flattened_mut().fill(UNREACHED);
        let base = (cost / BASE_STEP).saturating_sub(2) * BASE_STEP;
        *self.board.pages.get_mut(page) = Tile { base, low, high: low, lowered: Lowered::default(), unshared: 0 };
        page
    }

    /// The cost at a column and row of a tile, or [`FAR`].
    #[inline(always)]
    pub fn cost_in(&self, page: usize, place: Point) -> Cost {
        self.costs_of(page)(place)
    }

    /// The same, for reading many.
    #[inline(always)]
    pub(super) fn costs_of(&self, page: usize) -> impl Fn(Point) -> Cost {
        let tile = *self.board.pages.get(page);
        let low = self.sheets.get(tile.low);
        let high = tile.is_wide().then(|| self.sheets.get(tile.high));
        #[inline(always)]
        move |place| {
            let read = |sheet: &Sheet| sheet[place.y as usize % PATCH][place.x as usize % PATCH];
            high.map_or(whole(tile.base, read(low)), |high| joined(read(low), read(high)))
        }
    }

    #[inline(always)]
    pub(super) fn costs_along(&self, page: usize, side: TileLine) -> WideLine {
        let tile = self.board.pages.get(page);
        let low = side.read(self.sheets.get(tile.low));
        if !tile.is_wide() {
            return each_lane(|lane| whole(tile.base, low[lane]));
        }
        let high = side.read(self.sheets.get(tile.high));
        each_lane(|lane| joined(low[lane], high[lane]))
    }

    #[inline(always)]
    pub(super) fn read_whole(&self, page: usize, costs: &mut WideSheet) {
        let tile = self.board.pages.get(page);
        let halves = self.sheets.get(tile.low).as_flattened().iter().zip(self.sheets.get(tile.high).as_flattened());
        let pairs = costs.as_flattened_mut().iter_mut().zip(halves);
        if tile.is_wide() {
            pairs.for_each(|(cost, (&low, &high))| *cost = joined(low, high));
        } else {
            pairs.for_each(|(cost, (&above, _))| *cost = whole(tile.base, above));
        }
    }

    /// Replaces all the costs of a tile, which makes it wide.
    #[inline(always)]
    pub(super) fn write_whole(&mut self, page: usize, costs: &WideSheet) {
        let tile = self.board.pages.get_mut(page);
        if !tile.is_wide() {
            tile.high = self.sheets.add();
            tile.base = 0;
        }
        for (sheet, shift) in [(tile.low, 0), (tile.high, 32)] {
            let halves = self.sheets.get_mut(sheet).as_flattened_mut();
            halves.iter_mut().zip(costs.as_flattened()).for_each(|(half, cost)| *half = (cost >> shift) as u32);
        }
    }

    #[cold]
    pub(super) fn widen(&mut self, page: usize) {
        let mut costs = [[0; PATCH]; PATCH];
        self.read_whole(page, &mut costs);
        self.write_whole(page, &costs);
    }

    #[inline(always)]
    pub(super) fn set_costs_along(&mut self, page: usize, side: TileLine, costs: &WideLine) {
        let tile = self.board.pages.get(page);
        if !tile.is_wide() {
            if costs.iter().fold(true, |all, &cost| all & tile.can_hold(cost)) {
                let above =
                    each_lane(|lane| if costs[lane] == FAR { UNREACHED } else { (costs[lane] - tile.base) as u32 });
                return side.write(self.sheets.get_mut(tile.low), above);
            }
            self.widen(page);
        }
        let tile = self.board.pages.get(page);
        side.write(self.sheets.get_mut(tile.low), each_lane(|lane| costs[lane] as u32));
        side.write(self.sheets.get_mut(tile.high), each_lane(|lane| (costs[lane] >> 32) as u32));
    }

    /// The cost must not be [`FAR`].
    #[inline(always)]
    pub(super) fn set_cost(&mut self, page: usize, place: Point, cost: Cost) {
        if !self.board.pages.get(page).is_wide() && !self.board.pages.get(page).can_hold(cost) {
            self.widen(page);
        }
        let tile = self.board.pages.get(page);
        // In a narrow tile the second write replaces the first.
        for (sheet, half) in [(tile.high, cost >> 32), (tile.low, cost - tile.base)] {
            self.sheets.get_mut(sheet)[place.y as usize % PATCH][place.x as usize % PATCH] = half as u32;
        }
    }
}
