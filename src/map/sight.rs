//! Whether a unit can slide straight from one point to another.

use super::Layer;
use crate::geometry::{Point, heading_of};

/// Whether the unit's square, sliding from `from` to `to`, overlaps only open points that cost at most
/// `dearest`. The cost of `from` does not count, as it is not entered.
pub(crate) fn in_sight(layer: &Layer, from: Point, to: Point, dearest: u32) -> bool {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let even = dearest == u32::MAX || layer.terrain.is_even();
    let affordable = |point: Point| even || point == from || layer.terrain.cost(point) <= dearest;
    if dx.abs() == dy.abs() && layer.rules.moves.cuts_corners() {
        // An exact diagonal is a run of ordinary steps, which these rules let brush past a corner.
        let heading = heading_of(dx, dy);
        return layer.open.is_open(from)
            && (0..dx.abs())
                .map(|steps| from.moved(heading, steps))
                .all(|point| layer.unwalled_steps(point) >> heading & 1 != 0 && affordable(point.moved(heading, 1)));
    }
    let (across, down) = (dx.abs(), dy.abs());
    (0..=down).all(|row| {
        // The square overlaps this row while it is between the rows before and after.
        let near = ((row - 1).max(0) * across).checked_div(down).unwrap_or(0);
        let far = ((row + 1).min(down) * across + down - 1).checked_div(down).unwrap_or(across);
        let left = if dx < 0 { from.x - far } else { from.x + near };
        let y = from.y + row * dy.signum();
        layer.open.run(layer.open.position(Point::new(left, y)), false, (far - near) as usize) > (far - near) as usize
            && (even || (left..=left + far - near).all(|x| affordable(Point::new(x, y))))
    })
}
