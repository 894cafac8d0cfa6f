//! Measures how a path looks on screen.

use super::{Model, terms::*};

impl Model {
    /// How far a point is from a segment.
    fn distance(&self, point: Cell, from: Cell, to: Cell) -> f64 {
        let along = self.offset(from, to);
        let out = self.offset(from, point);
        let share = (out.0 * along.0 + out.1 * along.1) / (along.0 * along.0 + along.1 * along.1).max(0.5);
        let share = share.clamp(0.0, 1.0);
        (out.0 - share * along.0).hypot(out.1 - share * along.1)
    }

    /// How far the furthest of the points is from a line through at least two waypoints.
    pub fn strays(&self, points: &[Cell], line: &[Cell]) -> f64 {
        let off =
            |&point: &Cell| line.windows(2).map(|leg| self.distance(point, leg[0], leg[1])).fold(f64::MAX, f64::min);
        points.iter().map(off).fold(0.0, f64::max)
    }

    /// Whether a wall lies on the inside of a bend, so that even the shortest line that cuts it off is blocked.
    pub fn is_held(&self, [before, at, after]: [Cell; 3]) -> bool {
        let cross = |one: (f64, f64), other: (f64, f64)| one.0 * other.1 - one.1 * other.0;
        let back = self.offset(at, before);
        let on = self.offset(at, after);
        let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (at.0 + dx, at.1 + dy)));
        around
            .filter(|&cell| !self.is_open(cell))
            .map(|wall| self.offset(at, wall))
            .any(|wall| cross(back, wall) * cross(back, on) > 1e-9 && cross(wall, on) * cross(back, on) > 1e-9)
    }
}
