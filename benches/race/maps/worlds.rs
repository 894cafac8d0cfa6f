//! Turns a flat map into other kinds of world.

use super::{
    map::{FENCE_TO_EAST, LEDGE_TO_NORTH, Map, WALL, moved},
    random::{Random, scatter},
};
use gridwave::{Link, Overlay, Point};

/// Where a point goes when the map is [`rolled`].
pub fn roll(map: &Map, point: Point) -> Point {
    Point::new((point.x + map.width / 2) % map.width, point.y)
}

/// The map turned by half its width, so that the seam of a wrapping world runs through what was its middle.
pub fn rolled(map: &Map) -> Map {
    let mut rolled = map.clone();
    map.points().for_each(|point| rolled.set(roll(map, point), map.at(point)));
    rolled
}

/// Fences and ledges six cells long, each on a sixteenth of the roomy ground.
pub fn with_barriers(map: &Map) -> Map {
    Map::from_fn(map.width, map.height, |x, y| {
        let point = Point::new(x, y);
        let mark = match (scatter(x, y / 6) % 16, scatter(x / 6, y) % 16) {
            _ if !map.is_roomy(point) => 0,
            (0, _) => FENCE_TO_EAST,
            (_, 1) => LEDGE_TO_NORTH,
            _ => 0,
        };
        map.at(point) | mark
    })
}

/// Where a point of `plan` is on one floor of a [`building`].
pub fn on_floor(plan: &Map, point: Point, floor: i32) -> Point {
    moved(point, (0, floor * (plan.height + 1)))
}

/// Copies of `plan`, with a row of wall between each two.
pub fn building(plan: &Map, floors: i32) -> Map {
    let bytes = vec![&plan.bytes[..]; floors as usize].join(&vec![WALL; plan.width as usize][..]);
    Map { width: plan.width, height: floors * (plan.height + 1) - 1, bytes }
}

/// Flights of stairs at random `spots`, dealt in turn to each floor but the top one. A flight is two links.
pub fn stairs(plan: &Map, floors: i32, spots: &[Point], flights: i32) -> Vec<Link> {
    let mut random = Random::default();
    let flight = |number: i32| {
        let low = on_floor(plan, random.pick(spots), number % (floors - 1));
        let high = on_floor(plan, low, 1);
        [Link { from: low, to: high, extra_cost: 3 }, Link { from: high, to: low, extra_cost: 1 }]
    };
    (0..flights).flat_map(flight).collect()
}

/// An overlay with a unit on one roomy cell in 200, and danger that adds 1 to 6 on a third of the map.
pub fn units_and_danger(map: &Map) -> Vec<u8> {
    let byte = |point: Point| {
        if scatter(point.x, point.y).is_multiple_of(200) && map.is_roomy(point) {
            Overlay::WALL
        } else if scatter(point.x / 24, point.y / 24).is_multiple_of(3) {
            1 + (scatter(point.y, point.x) % 6) as u8
        } else {
            0
        }
    };
    map.points().map(byte).collect()
}
