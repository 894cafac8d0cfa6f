//! Lines of sight.

use super::{Model, terms::*};

impl Model {
    /// Whether [`Self::slides`] states the rule for this kind of world.
    pub fn knows_sight(&self) -> bool {
        !self.is_hex() && !self.unit.has_barriers() && !self.has_overlay
    }

    /// Whether the unit can slide between the points, entering nothing dearer than `dearest`.
    pub fn slides(&self, from: Cell, to: Cell, dearest: u32) -> bool {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let passable = |cell: Cell| self.is_open(cell) && (cell == from || self.entry(cell) <= dearest);
        if dx.abs() == dy.abs() && self.moves >= CUT_CORNERS {
            let along = |steps: i32| (from.0 + steps * dx.signum(), from.1 + steps * dy.signum());
            return self.is_open(from)
                && (1..=dx.abs()).all(|n| passable(along(n)) && self.walk(&[along(n - 1), along(n)]).is_ok());
        }
        // Separating axes: the swept square misses a point's square only if x, y or the line's normal parts them.
        let overlaps = |&(x, y): &Cell| {
            let across = i64::from(x - from.0) * i64::from(dy) - i64::from(y - from.1) * i64::from(dx);
            across.abs() < i64::from(dx.abs() + dy.abs()).max(1)
        };
        (from.1.min(to.1)..=from.1.max(to.1))
            .flat_map(|y| (from.0.min(to.0)..=from.0.max(to.0)).map(move |x| (x, y)))
            .filter(overlaps)
            .all(passable)
    }

    pub fn line_of_sight(&self, start: Cell, goal: Cell) -> Status {
        self.judge(start, goal, || self.slides(start, goal, u32::MAX))
    }
}
