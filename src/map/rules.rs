//! How one kind of unit moves.

use super::{MAX_SIDE, Moves};
use crate::cost::{DIAGONAL, Metric, STRAIGHT};

/// The length of a diagonal step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagonal {
    /// The square root of 2.
    #[default]
    Sqrt2,
    /// The same as a straight step.
    One,
}

/// How one kind of unit moves. By default it covers one cell, moves four ways, and walks on byte 0 alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) moves: Moves,
    pub(crate) diagonal: Diagonal,
    pub(crate) agent_size: i32,
    pub(crate) costs: [u8; 256],
}

impl Default for Rules {
    fn default() -> Self {
        let mut costs = [0; 256];
        costs[0] = 1;
        Self { moves: Moves::Four, diagonal: Diagonal::Sqrt2, agent_size: 1, costs }
    }
}

impl Rules {
    /// Sets which steps the unit may take.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets the length of a diagonal step.
    pub fn diagonal(self, diagonal: Diagonal) -> Self {
        Self { diagonal, ..self }
    }

    /// Sets the side of the square that the unit covers; 0 means 1. A point is the square's top-left cell.
    pub fn agent_size(self, side: u32) -> Self {
        // All units too large for any map behave alike.
        Self { agent_size: side.clamp(1, MAX_SIDE as u32 + 1) as i32, ..self }
    }

    /// Sets the cost of entering a cell that holds each byte; 0 is a wall.
    pub fn costs(self, costs: [u8; 256]) -> Self {
        Self { costs, ..self }
    }

    pub(crate) fn metric(&self) -> Metric {
        let diagonal = match (self.moves, self.diagonal) {
            (Moves::Four, _) => 2 * STRAIGHT,
            (_, Diagonal::Sqrt2) => DIAGONAL,
            (_, Diagonal::One) => STRAIGHT,
        };
        Metric { straight: STRAIGHT, diagonal }
    }

    pub(crate) fn cost_range(&self) -> (u8, u8) {
        floor_range(&self.costs)
    }
}

/// The lowest and highest of the `costs` that are not 0; 1 for both if there are none.
pub(super) fn floor_range(costs: &[u8]) -> (u8, u8) {
    let lowest = costs.iter().fold(u8::MAX, |lowest, cost| lowest.min(cost.wrapping_sub(1)));
    (lowest.wrapping_add(1).max(1), costs.iter().fold(1, |highest, &cost| highest.max(cost)))
}
