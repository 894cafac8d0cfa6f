//! The price of entering each point.

use super::{
    BITS_AS_BYTES, Bitmap,
    census::{Census, Count, PriceCode, SIDE, Summary},
    plane::{PATCH, Plane},
};
use crate::{
    cost::{Price, price_of},
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, holds},
    rules::Rules,
    simd::{Backend, Sheet, lanes_where},
};

pub(crate) struct Terrain {
    /// The low byte of each cost, which is 0 for a wall. Absent when the rules have only one cost for an open cell.
    pub low: Plane,
    /// Absent unless there is a low byte and some cost needs more.
    pub high: Plane,
    /// The price of each point that has its own, and otherwise 0. Absent until some cell has been given one.
    pub own: Plane<Price>,
    /// The lowest cost that the rules have. With no low byte, it is that of every open point.
    pub base_cost: u16,
    /// None if every open point must have the same price.
    census: Option<Census>,
    pub summary: Summary,
}

holds!(Terrain { low, high, own, census } besides { base_cost, summary });

impl Terrain {
    /// All walls.
    pub fn new(allocator: Allocator, bounds: Rect, rules: &Rules, own: Plane<Price>) -> Result<Self> {
        let (cheapest, dearest) = rules.cost_range();
        let varies = cheapest != dearest;
        Ok(Self {
            low: Plane::new(allocator, bounds, varies)?,
            high: Plane::new(allocator, bounds, varies && dearest > 255)?,
            base_cost: cheapest as u16,
            census: (varies || own.is_present()).then(|| Census::new(allocator, bounds)).transpose()?,
            own,
            summary: Summary::even(price_of(cheapest)),
        })
    }

    /// Whether two open points can have different prices.
    pub fn can_vary(&self) -> bool {
        self.census.is_some()
    }

    /// Stores the costs of the points from `first` eastward. Call [`Self::summarise`] after the last row.
    #[inline(always)]
    pub fn write_row(&mut self, first: Point, costs: impl ExactSizeIterator<Item = u16> + Clone) {
        let len = costs.len();
        self.low.row_mut(first, len).iter_mut().zip(costs.clone()).for_each(|(low, cost)| *low = cost as u8);
        self.high.row_mut(first, len).iter_mut().zip(costs).for_each(|(high, cost)| *high = (cost >> 8) as u8);
    }

    /// Catches up with a change to `points`.
    pub fn summarise(&mut self, backend: Backend, open: &Bitmap, points: Rect) {
        let Some(mut census) = self.census.take() else { return };
        let summary = backend.run(
            #[inline(always)]
            || {
                census.update(
                    points,
                    #[inline(always)]
                    |square| self.count(open, square),
                );
                census.summary(
                    #[inline(always)]
                    |first, len, ground| {
                        let prices = self.prices(open, first, len);
                        // Less one, a wall is the dearest.
                        let west = lanes_where(|x| prices[x].less_one() < ground - 1);
                        let east = lanes_where(|x| prices[16 + x].less_one() < ground - 1);
                        u32::from(west) | u32::from(east) << 16
                    },
                )
            },
        );
        self.summary = summary.unwrap_or(Summary::even(price_of(self.base_cost.into())));
        self.census = Some(census);
    }

    #[inline(always)]
    fn count(&self, open: &Bitmap, square: Rect) -> Count {
        let firsts = (square.top..square.bottom).map(|y| Point::new(square.left, y));
        if self.high.is_present() || self.own.is_present() {
            let mut prices = [0; SIDE * SIDE];
            prices
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(firsts)
                .for_each(|(row, first)| *row = self.prices(open, first, square.width()));
            return Count::of(&prices, 1);
        }
        let mut costs = [0; SIDE * SIDE];
        costs
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(firsts)
            .for_each(|(row, first)| *row = self.low.padded::<SIDE>(first, square.width()));
        Count::of(&costs, price_of(1))
    }

    /// The prices of up to 32 points from `first` eastward, with 0 for walls and after the last. Prices must be able to
    /// [vary](Self::can_vary).
    #[inline(always)]
    pub(super) fn prices(&self, open: &Bitmap, first: Point, len: usize) -> [Price; SIDE] {
        let low = self.low.padded::<SIDE>(first, len);
        let high = self.high.padded::<SIDE>(first, len);
        let mut prices = [0; SIDE];
        for (price, (low, high)) in prices.iter_mut().zip(low.into_iter().zip(high)) {
            *price = price_of(u32::from(low) | u32::from(high) << 8);
        }
        if self.own.is_present() {
            let own = self.own.padded::<SIDE>(first, len);
            let base = if self.low.is_present() { 0 } else { price_of(self.base_cost.into()) };
            let bits = open.from(open.position(first)) & !(u64::MAX << len);
            let is_open = bits.to_le_bytes().map(|byte| BITS_AS_BYTES[usize::from(byte)]);
            for (price, (own, &is_open)) in prices.iter_mut().zip(own.into_iter().zip(is_open.as_flattened())) {
                *price = if own != 0 { own } else { *price + base } & is_open as i8 as u32;
            }
        }
        prices
    }

    /// The prices of a patch of a map that has own prices. Those of walls, and of points off the map, mean nothing.
    #[inline(always)]
    pub(super) fn copy_prices(&self, top_left: Point, prices: &mut Sheet) {
        self.own.copy_patch(top_left, prices);
        if prices.as_flattened().iter().fold(false, |any, &own| any | (own == 0)) {
            let mut bytes = self.base_cost.to_le_bytes().map(|byte| [[byte; PATCH]; PATCH]);
            for (plane, bytes) in
                [&self.low, &self.high].into_iter().zip(&mut bytes).filter(|(plane, _)| plane.is_present())
            {
                plane.copy_patch(top_left, bytes);
            }
            let by_byte = bytes[0].as_flattened().iter().zip(bytes[1].as_flattened());
            for (price, (&low, &high)) in prices.as_flattened_mut().iter_mut().zip(by_byte) {
                *price = if *price != 0 { *price } else { price_of(u32::from(low) | u32::from(high) << 8) };
            }
        }
    }

    /// The lowest price of any open point.
    #[inline(always)]
    pub fn cheapest(&self) -> Price {
        self.summary.cheapest
    }

    /// Whether all open points have the same price.
    #[inline(always)]
    pub fn is_even(&self) -> bool {
        self.summary.cheapest == self.summary.dearest
    }

    /// The price of entering an open point.
    #[inline(always)]
    pub fn price(&self, point: Point) -> Price {
        match (self.own.get(point), self.low.get(point)) {
            (Some(own @ 1..), _) => own,
            (_, Some(low)) => price_of(u16::from_le_bytes([low, self.high.get(point).unwrap_or(0)]).into()),
            (_, None) => price_of(self.base_cost.into()),
        }
    }
}
