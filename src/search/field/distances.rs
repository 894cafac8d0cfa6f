//! A bare field, for an owner of many: it has one goal, tells only costs, and is told of the changes.

use super::flood::Flood;
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    geometry::{Point, Rect},
    map::{Layer, Source, Steps},
    memory::{Allocator, holds},
    search::goals::Area,
};

/// The fuel for flooding between looks at whether a point has been reached.
const ROUND: i64 = 32;

/// The cost from each point to one goal, flooded only as far as it is asked.
pub(crate) struct Distances(Flood);

holds!(Distances { 0 });

impl Distances {
    pub fn new(allocator: Allocator, steps: &Steps<'_>, source: &Source<'_>, goal: Point) -> Result<Self> {
        let mut flood = Flood::new(allocator);
        flood.ends.goals.set(steps.layer, source, (&[goal], None), Rect::at(goal, 1, 1), Area::Exact)?;
        flood.restart(steps)?;
        Ok(Self(flood))
    }

    /// Takes note of changes to these rectangles of cells, or to their overlay.
    pub fn note_changes(&mut self, layer: &Layer, source: &Source<'_>, changes: &[Rect]) -> Result<()> {
        self.0.ends.goals.look_again(layer, source);
        changes.iter().try_for_each(|&cells| self.0.note_change(layer, cells, 1))
    }

    /// The cost so far of an open point, which is [`UNLIMITED`] if it has none, and whether that is final.
    pub fn peek(&mut self, point: Point) -> (Cost, bool) {
        let cost = self.0.cost_so_far(point).unwrap_or(UNLIMITED);
        (cost, self.0.frontier().is_none_or(|frontier| frontier > cost))
    }

    /// Floods a little further toward a point that costs at most `highest`.
    pub fn flood(&mut self, steps: &Steps<'_>, highest: Cost, fuel: &mut i64) -> Result<()> {
        let mut round = ROUND;
        self.0.advance(steps, highest, &mut round)?;
        *fuel -= (ROUND - round).max(1);
        Ok(())
    }
}
