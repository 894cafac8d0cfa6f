//! Patterns of terrain, to lay over the floor of any map.

use super::{map::Map, random::scatter};

#[derive(Clone, Copy)]
pub struct Paint {
    pub name: &'static str,
    pub cost: fn(i32, i32) -> u8,
}

impl Paint {
    pub fn on(self, map: &Map) -> Map {
        map.with_costs(self.cost)
    }
}

pub const EVEN: Paint = Paint { name: "even ground", cost: |_, _| 1 };

/// Rolling areas that cost 1, 2, 4 and 8.
pub const PATCHES: Paint = Paint {
    name: "patches",
    cost: |x, y| {
        let x = f64::from(x);
        let y = f64::from(y);
        1 << (2.0 + 0.99 * ((x / 17.0 + y / 41.0).sin() + (y / 23.0 - x / 53.0).cos())) as u8
    },
};

/// Winding roads that cost 1, through ground that costs 3. A straight-line estimate is of little use here.
pub const ROADS: Paint = Paint {
    name: "roads",
    cost: |x, y| {
        let on_road = |across: i32, along: i32, bend: f64, spacing: i32| {
            (f64::from(across + 9) + 8.0 * (f64::from(along) / bend).sin()) as i32 % spacing < 2
        };
        if on_road(x, y, 19.0, 61) || on_road(y, x, 29.0, 47) { 1 } else { 3 }
    },
};

/// A random cost from 1 to 8 in each cell.
pub const NOISE: Paint = Paint { name: "noise", cost: |x, y| 1 + (scatter(x, y) % 8) as u8 };

/// Even ground, in which one square of 4x4 cells in 500 costs 5.
pub const PUDDLES: Paint =
    Paint { name: "puddles", cost: |x, y| if scatter(x / 4, y / 4).is_multiple_of(500) { 5 } else { 1 } };

/// The paints that leave no large stretch of even ground.
pub const DENSE: [Paint; 3] = [PATCHES, ROADS, NOISE];
