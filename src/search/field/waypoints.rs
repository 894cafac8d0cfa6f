//! Finds a point for a unit to glide toward.
//!
//! It follows a cheapest way one straight *leg* at a time, over ground of one price and height, while the end of each
//! leg is in sight. Along the first leg whose end is not, it bisects for the furthest point that is.
//!
//! A line is in sight only if the unit's whole square can slide along it, so a point anywhere in the cell touches no
//! wall. And as the line is no dearer than the legs, no cell that the unit comes into is dearer than the last.
//!
//! Where a diagonal is as short as a straight step, the unit can drift into a cell that costs the same as the last. If
//! both cells chose diagonals, they could hand it back and forth for ever. So there straight steps go first, whatever
//! the field's direction says.

use super::{
    ask::{Asker, Move},
    directions::{NO_DIRECTION, first_heading},
};
use crate::{
    error::Result,
    geometry::{DIAGONAL_HEADINGS, Point},
    map::{Floor, Way},
};

/// Further legs seldom stay in sight, and then hardly change the line.
const MOST_LEGS: usize = 8;

impl Asker<'_> {
    /// `first` is where the point leads.
    pub fn waypoint(&mut self, point: Point, first: Move) -> Result<Point> {
        let steps = self.steps;
        let is_step = matches!(first.way, Way::Step(heading) if point.moved(heading, 1) == first.to);
        // Rows of hexagons interlock, so a long line from the tip of one can cut the tip of a wall in the next row.
        if !is_step || !steps.is_open(point) || steps.layer.rules.moves.is_hex() {
            return Ok(first.to);
        }
        let layout = &steps.layer.layout;
        let prefers_straight = steps.metric.diagonal == steps.metric.straight;
        let entered = match self.headings(point)? {
            Some(headings @ 1..) if prefers_straight => point.moved(first_heading(headings).into(), 1),
            _ => first.to,
        };
        let price = steps.price(entered);
        let is_even = steps.costs_follow_length();
        let keeps_ground = |from: Point, to: Point| is_even || steps.price(to) == price && steps.rise(from, to) == 0.0;
        let sees = |other: Point| Floor::new(&steps, [point, other], price).holds(point, other, &mut 0);

        let mut seen = point;
        for _ in 0..MOST_LEGS {
            // Elsewhere diagonals go first, which keeps the way from hugging the wall that it has just come round.
            let headings = self.headings(seen)?.unwrap_or(0);
            let diagonals = if prefers_straight { 0 } else { headings & DIAGONAL_HEADINGS };
            let heading = first_heading(if diagonals != 0 { diagonals } else { headings });
            if heading == NO_DIRECTION {
                break;
            }
            let (end, count) = self.run(seen, heading.into(), keeps_ground)?;
            if count == 0 {
                break;
            } else if sees(end) {
                seen = end;
                continue;
            }
            let (mut visible, mut hidden) = (0, count);
            while hidden - visible > 1 {
                let middle = visible.midpoint(hidden);
                *(if sees(seen.moved(heading.into(), middle)) { &mut visible } else { &mut hidden }) = middle;
            }
            seen = seen.moved(heading.into(), visible);
            break;
        }
        let is_shortcut = seen != point && (prefers_straight || layout.least_steps(seen.minus(point)) > 1);
        Ok(if is_shortcut { seen } else { first.to })
    }
}
