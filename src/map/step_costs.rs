//! The cost of every step of a [`Patch`], as a table.
//!
//! Where a step's cost is just a whole number times its length, the patch's own words are quicker to read. The table
//! serves all else, as whoever reads it needs to know no rule at all.

use super::{COST_BITS, Features, NO_STEP_SHIFT, Patch, Steps, patch::Padded};
use crate::{
    cost::{DIAGONAL, diagonal_of, mean, price_of},
    geometry::{Heading, Point, STEPS},
    rules::{Moves, SlopePrices},
    simd::{NO_STEP, Sheet},
};

/// For each heading, the cost of the step between each point and its neighbour that way.
pub(crate) type StepCosts = [Sheet; 8];

/// What a step's cost depends on, for each point. It is working space, to be kept from one patch to the next.
pub(crate) struct Prices {
    /// By a straight step and by a diagonal one.
    entering: [Padded<u32>; 2],
    heights: Padded<f32>,
}

impl Prices {
    pub const ZEROES: Self = Self { entering: [Padded::filled(0); 2], heights: Padded::filled(0.0) };

    #[inline(always)]
    fn read(&mut self, patch: &Patch, steps: &Steps<'_>, top_left: Point) {
        let [straight, diagonal] = &mut self.entering;
        let (straight, diagonal) = (straight.rows(), diagonal.rows());
        let words = patch.0.as_flattened();
        if steps.features.has(Features::OWN_PRICES) {
            steps.layer.terrain.copy_prices(top_left, straight);
            for (price, word) in straight.as_flattened_mut().iter_mut().zip(words) {
                *price = price.wrapping_add(price_of(word & COST_BITS));
            }
        } else {
            for (price, word) in straight.as_flattened_mut().iter_mut().zip(words) {
                *price = price_of(word & COST_BITS);
            }
        }
        if steps.metric.diagonal == DIAGONAL {
            for (cost, &price) in diagonal.as_flattened_mut().iter_mut().zip(straight.as_flattened()) {
                *cost = diagonal_of(price);
            }
        } else {
            *diagonal = *straight;
        }
        if let Some(heights) = steps.priced_heights() {
            heights.copy_patch(top_left, self.heights.rows());
        }
    }

    /// Fills one heading's sheet, and returns one more than its dearest step.
    #[inline(always)]
    fn price<const SLOPES: bool>(&self, patch: &Patch, rule: StepRule, heading: Heading, sheet: &mut Sheet) -> u32 {
        let here = Point::default();
        let (from, to) = if rule.leaving { (here, STEPS[heading]) } else { (STEPS[heading], here) };
        let entering = &self.entering[heading & 1];
        // The mean of a price and itself is that price, so one loop serves both kinds of pricing.
        let prices = [entering.at(if rule.by_mean { from } else { to }), entering.at(to)];
        let heights = [self.heights.at(from), self.heights.at(to)];
        let no_step = 1 << (NO_STEP_SHIFT + heading as u32);
        let words = patch.0.as_flattened();
        let mut dearest = 0;
        for (index, cost) in sheet.as_flattened_mut().iter_mut().enumerate() {
            let slope = if SLOPES { rule.slopes.of(heights[1][index] - heights[0][index]) } else { 0 };
            let step = mean(prices[0][index], prices[1][index]).wrapping_add(slope);
            *cost = if words[index] & no_step == 0 { step } else { NO_STEP };
            dearest = cost.wrapping_add(1).max(dearest);
        }
        dearest
    }
}

#[derive(Clone, Copy)]
struct StepRule {
    leaving: bool,
    by_mean: bool,
    slopes: SlopePrices,
}

impl Patch {
    /// `top_left` and `leaving` must be as the patch was filled. With 4-way moves it leaves the diagonals' sheets
    /// alone. Returns no less than the dearest step.
    #[inline(never)]
    pub fn tabulate(
        &self,
        prices: &mut Prices,
        steps: &Steps<'_>,
        top_left: Point,
        leaving: bool,
        table: &mut StepCosts,
    ) -> u32 {
        steps.layer.backend.run(
            #[inline(always)]
            || {
                prices.read(self, steps, top_left);
                let rule =
                    StepRule { leaving, by_mean: steps.features.has(Features::MEAN), slopes: steps.layer.slope_prices };
                let gap = if steps.layer.rules.moves == Moves::Four { 2 } else { 1 };
                let mut dearest = 0;
                for (heading, sheet) in table.iter_mut().enumerate().step_by(gap) {
                    dearest = dearest.max(if steps.features.has(Features::SLOPES) {
                        prices.price::<true>(self, rule, heading, sheet)
                    } else {
                        prices.price::<false>(self, rule, heading, sheet)
                    });
                }
                dearest
            },
        )
    }
}
