//! The rules of movement, stated apart from the library so that they can judge its answers.

use crate::{
    map::{FLOOR, Map, WALL, moved},
    scene::Query,
};
use gridwave::{Diagonal, Grid, Moves, Point, Rules};
use std::f64::consts::SQRT_2;

#[derive(Clone, Copy)]
pub struct Unit {
    pub moves: Moves,
    pub diagonal: Diagonal,
    pub size: i32,
}

impl Unit {
    pub const FOUR: Self = Self { moves: Moves::Four, diagonal: Diagonal::Sqrt2, size: 1 };
    pub const EIGHT: Self = Self { moves: Moves::Eight, ..Self::FOUR };
    pub const DIAGONAL_ONE: Self = Self { diagonal: Diagonal::One, ..Self::EIGHT };
}

/// A map as one kind of unit sees it.
pub struct Model<'a> {
    pub map: &'a Map,
    pub unit: Unit,
    pub rules: Rules,
    pub has_terrain: bool,
    pub cheapest: f64,
    /// The cost of entering each cell, or 0 where the unit does not fit.
    entry: Vec<u8>,
}

impl<'a> Model<'a> {
    pub fn new(map: &'a Map, unit: Unit) -> Self {
        let costs: [u8; 256] = std::array::from_fn(|byte| match byte as u8 {
            FLOOR => 1,
            WALL => 0,
            cost => cost,
        });
        let entry_at = |corner: Point| {
            let square = (0..unit.size).flat_map(|dy| (0..unit.size).map(move |dx| moved(corner, (dx, dy))));
            let mut under = square.map(|point| costs[usize::from(map.at(point))]);
            under.try_fold(0, |dearest, cost| (cost > 0).then_some(cost.max(dearest))).unwrap_or(0)
        };
        let has_terrain = map.bytes.iter().any(|&byte| byte > WALL);
        let rules = Rules::default().moves(unit.moves).diagonal(unit.diagonal).agent_size(unit.size as u32);
        let rules = if has_terrain { rules.costs(costs) } else { rules };
        let entry: Vec<u8> = map.points().map(entry_at).collect();
        let cheapest = entry.iter().copied().filter(|&cost| cost > 0).min().map_or(1.0, f64::from);
        Self { map, unit, rules, has_terrain, cheapest, entry }
    }

    pub fn grid(&self) -> Grid {
        Grid::new(&self.map.cells(), &self.rules).expect("memory for a grid")
    }

    pub fn fits(&self, point: Point) -> bool {
        self.map.contains(point) && self.entry[self.map.index(point)] > 0
    }

    /// The length of a diagonal move, which takes two steps under 4-way rules.
    pub fn diagonal_length(&self) -> f64 {
        match (self.unit.moves, self.unit.diagonal) {
            (Moves::Four, _) => 2.0,
            (_, Diagonal::One) => 1.0,
            _ => SQRT_2,
        }
    }

    /// The cost of a step to a neighbour where the unit fits; infinite if a corner forbids it.
    pub fn step(&self, from: Point, to: Point) -> f64 {
        let entry = f64::from(self.entry[self.map.index(to)]);
        if from.x == to.x || from.y == to.y {
            return entry;
        }
        let beside = [Point::new(from.x, to.y), Point::new(to.x, from.y)].map(|point| self.fits(point));
        let allowed = match self.unit.moves {
            Moves::Four => false,
            Moves::Eight => beside[0] && beside[1],
            Moves::EightCutCorners => beside[0] || beside[1],
            _ => true,
        };
        if allowed { entry * self.diagonal_length() } else { f64::INFINITY }
    }

    /// Whether a unit that may not cut corners can slide straight between two points.
    pub fn sees(&self, a: Point, b: Point) -> bool {
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        let swept = |x: i32, y: i32| (dx * (y - a.y) - dy * (x - a.x)).abs() < dx.abs() + dy.abs();
        (a.y.min(b.y)..=a.y.max(b.y))
            .all(|y| (a.x.min(b.x)..=a.x.max(b.x)).all(|x| !swept(x, y) || self.fits(Point::new(x, y))))
    }

    /// Panics unless `points` is a legal path for the query at this cost, or is empty and the cost infinite.
    pub fn check_path(&self, points: &[Point], query: Query, cost: f64) {
        if cost.is_infinite() {
            return assert!(points.is_empty(), "{query:?} has no path");
        }
        assert_eq!((points.first(), points.last()), (Some(&query.start), Some(&query.goal)), "the path's ends");
        let steps = points.windows(2).map(|pair| {
            let reach = (pair[0].x - pair[1].x).abs().max((pair[0].y - pair[1].y).abs());
            assert!(reach == 1 && self.fits(pair[1]), "{query:?} takes the illegal step {pair:?}");
            self.step(pair[0], pair[1])
        });
        check_cost(steps.sum(), cost);
    }
}

#[track_caller]
pub fn check_cost(found: f64, right: f64) {
    assert!(found == right || (found / right - 1.0).abs() < 1e-6, "the cost is {found} but should be {right}");
}
