//! One entry of a movement range.

use crate::geometry::Point;

/// A cell in range, and the cost of getting there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Reach {
    /// The cell.
    pub point: Point,
    /// The cost of a cheapest path to it.
    pub cost: f64,
}
