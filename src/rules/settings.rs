//! All that a caller says about one kind of unit.

use super::{Barrier, Diagonal, Moves, Slopes};
use crate::{
    cost::{DIAGONAL, Metric, STRAIGHT},
    geometry::MAX_SIDE,
};

/// Which points' costs a step pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pricing {
    /// That of the point that it enters.
    #[default]
    Entered,
    /// The mean of both its points', as in GIS tools, so that a path costs the same both ways. A link, and a step off a
    /// blocked start, still pay for the point entered.
    Mean,
}

/// How one kind of unit moves. By default it covers one cell, moves four ways, and walks on byte 0 alone.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) moves: Moves,
    pub(crate) diagonal: Diagonal,
    agent_size: i32,
    /// 0 for a square unit.
    agent_height: i32,
    pub(crate) wrap_x: bool,
    pub(crate) wrap_y: bool,
    pub(crate) costs: [u16; 256],
    pub(crate) barriers: [Barrier; 256],
    pub(crate) pricing: Pricing,
    pub(crate) slopes: Slopes,
}

impl Default for Rules {
    fn default() -> Self {
        let mut costs = [0; 256];
        costs[0] = 1;
        Self {
            moves: Moves::Four,
            diagonal: Diagonal::Sqrt2,
            agent_size: 1,
            agent_height: 0,
            wrap_x: false,
            wrap_y: false,
            costs,
            barriers: [Barrier::NONE; 256],
            pricing: Pricing::Entered,
            slopes: Slopes::default(),
        }
    }
}

/// Rules are equal if their getters agree, so it does not matter whether a square unit's height was given.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        let Self { moves, diagonal, agent_size, agent_height: _, wrap_x, wrap_y, costs, barriers, pricing, slopes } =
            self;
        (*moves, *diagonal, *wrap_x, *wrap_y) == (other.moves, other.diagonal, other.wrap_x, other.wrap_y)
            && (*agent_size, self.unit_height()) == (other.agent_size, other.unit_height())
            && (costs, barriers) == (&other.costs, &other.barriers)
            && (*pricing, slopes.bits()) == (other.pricing, other.slopes.bits())
    }
}

impl Eq for Rules {}

/// All units too large for any map behave alike.
const LARGEST_UNIT: u32 = MAX_SIDE as u32 + 1;

impl Rules {
    /// Sets which steps the unit may take.
    #[must_use]
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets the length of a diagonal step. Hex maps have none.
    #[must_use]
    pub fn diagonal(self, diagonal: Diagonal) -> Self {
        Self { diagonal, ..self }
    }

    /// Sets the side of the square that the unit covers; 0 means 1. A point is the square's top-left cell.
    #[must_use]
    pub fn agent_size(self, side: u32) -> Self {
        Self { agent_size: side.clamp(1, LARGEST_UNIT) as i32, ..self }
    }

    /// Makes the unit [`agent_size`](Self::agent_size) wide and this tall; 0 keeps it square. It never turns.
    #[must_use]
    pub fn agent_height(self, height: u32) -> Self {
        Self { agent_height: height.min(LARGEST_UNIT) as i32, ..self }
    }

    /// Sets the cost of entering a cell that holds each byte; 0 is a wall.
    #[must_use]
    pub fn costs(self, costs: [u8; 256]) -> Self {
        self.wide_costs(costs.map(u16::from))
    }

    /// As [`Self::costs`], which it replaces, with costs up to 65,535.
    #[must_use]
    pub fn wide_costs(self, costs: [u16; 256]) -> Self {
        Self { costs, ..self }
    }

    /// Sets the thin walls, one-way doors and ledges of a cell that holds each byte.
    #[must_use]
    pub fn barriers(self, barriers: [Barrier; 256]) -> Self {
        Self { barriers, ..self }
    }

    /// Joins the map's left edge to its right.
    #[must_use]
    pub fn wrap_x(self, wrap_x: bool) -> Self {
        Self { wrap_x, ..self }
    }

    /// Joins the map's top edge to its bottom.
    #[must_use]
    pub fn wrap_y(self, wrap_y: bool) -> Self {
        Self { wrap_y, ..self }
    }

    /// Sets which points' costs a step pays.
    #[must_use]
    pub fn pricing(self, pricing: Pricing) -> Self {
        Self { pricing, ..self }
    }

    /// Sets what a step pays for each unit of height that it rises, whatever its length.
    #[must_use]
    pub fn climb_cost(self, cost: f32) -> Self {
        Self { slopes: Slopes { climb_cost: cost, ..self.slopes }, ..self }
    }

    /// Sets what a step pays for each unit of height that it falls.
    #[must_use]
    pub fn descent_cost(self, cost: f32) -> Self {
        Self { slopes: Slopes { descent_cost: cost, ..self.slopes }, ..self }
    }

    /// Sets the most that a step may rise; 0 means no limit.
    #[must_use]
    pub fn max_climb(self, height: f32) -> Self {
        Self { slopes: Slopes { max_climb: height, ..self.slopes }, ..self }
    }

    /// Sets the most that a step may fall; 0 means no limit.
    #[must_use]
    pub fn max_drop(self, height: f32) -> Self {
        Self { slopes: Slopes { max_drop: height, ..self.slopes }, ..self }
    }

    /// Which steps the unit may take.
    #[must_use]
    pub fn get_moves(&self) -> Moves {
        self.moves
    }

    /// The length of a diagonal step.
    #[must_use]
    pub fn get_diagonal(&self) -> Diagonal {
        self.diagonal
    }

    /// The unit's width, at least 1.
    #[must_use]
    pub fn get_agent_size(&self) -> u32 {
        self.unit_width() as u32
    }

    /// The unit's height, at least 1.
    #[must_use]
    pub fn get_agent_height(&self) -> u32 {
        self.unit_height() as u32
    }

    /// The cost of entering a cell that holds each byte.
    #[must_use]
    pub fn get_costs(&self) -> &[u16; 256] {
        &self.costs
    }

    /// The barriers of a cell that holds each byte.
    #[must_use]
    pub fn get_barriers(&self) -> &[Barrier; 256] {
        &self.barriers
    }

    /// Whether the left edge joins the right.
    #[must_use]
    pub fn get_wrap_x(&self) -> bool {
        self.wrap_x
    }

    /// Whether the top edge joins the bottom.
    #[must_use]
    pub fn get_wrap_y(&self) -> bool {
        self.wrap_y
    }

    /// Which points' costs a step pays.
    #[must_use]
    pub fn get_pricing(&self) -> Pricing {
        self.pricing
    }

    /// What a step pays for each unit of height that it rises, whatever its length.
    #[must_use]
    pub fn get_climb_cost(&self) -> f32 {
        self.slopes.climb_cost
    }

    /// What a step pays for each unit of height that it falls.
    #[must_use]
    pub fn get_descent_cost(&self) -> f32 {
        self.slopes.descent_cost
    }

    /// The most that a step may rise; 0 means no limit.
    #[must_use]
    pub fn get_max_climb(&self) -> f32 {
        self.slopes.max_climb
    }

    /// The most that a step may fall; 0 means no limit.
    #[must_use]
    pub fn get_max_drop(&self) -> f32 {
        self.slopes.max_drop
    }

    #[inline(always)]
    pub(crate) fn unit_width(&self) -> i32 {
        self.agent_size
    }

    #[inline(always)]
    pub(crate) fn unit_height(&self) -> i32 {
        if self.agent_height == 0 { self.agent_size } else { self.agent_height }
    }

    #[inline(always)]
    pub(crate) fn unit_is_one_cell(&self) -> bool {
        self.agent_size == 1 && self.agent_height <= 1
    }

    #[inline(always)]
    pub(crate) fn metric(&self) -> Metric {
        let diagonal = match (self.moves, self.diagonal) {
            (Moves::Four, _) => 2 * STRAIGHT,
            (moves, Diagonal::Sqrt2) if !moves.is_hex() => DIAGONAL,
            _ => STRAIGHT,
        };
        Metric { straight: STRAIGHT, diagonal }
    }

    /// The lowest and highest costs of an open cell; 1 for both if there is none.
    #[inline(never)]
    pub(crate) fn cost_range(&self) -> (u32, u32) {
        // One below each cost, wrapping, makes a wall the highest value.
        let lowest = self.costs.iter().fold(u16::MAX, |lowest, cost| lowest.min(cost.wrapping_sub(1)));
        let highest = self.costs.iter().fold(1, |highest, &cost| highest.max(cost));
        (lowest.wrapping_add(1).max(1).into(), highest.into())
    }

    #[inline(never)]
    pub(crate) fn has_barriers(&self) -> bool {
        self.barriers.iter().fold(0, |all, barrier| all | barrier.bits()) != 0
    }
}
