//! Generated maps, the same on every run.

use super::{
    map::{FLOOR, Map, STEPS, WALL, moved},
    random::Random,
};
use gridwave::Point;

pub fn open(width: i32, height: i32) -> Map {
    Map { width, height, bytes: vec![FLOOR; (width * height) as usize] }
}

/// Open ground on which one cell in `odds` is a tree.
pub fn forest(side: i32, odds: usize) -> Map {
    let mut random = Random::default();
    Map::with_walls(side, side, |_, _| random.below(odds) == 0)
}

pub fn noise(side: i32, percent_walls: usize) -> Map {
    let mut random = Random::default();
    Map::with_walls(side, side, |_, _| random.below(100) < percent_walls)
}

/// A depth-first maze, with exactly one route between any two cells. Cells with even coordinates are open.
pub fn maze(side: i32) -> Map {
    let mut map = Map { width: side, height: side, bytes: vec![WALL; (side * side) as usize] };
    let mut random = Random::default();
    let mut trail = vec![Point::new(0, 0)];
    map.set(trail[0], FLOOR);
    while let Some(&here) = trail.last() {
        let mut choices = [(0, 0); 4];
        let mut count = 0;
        for (dx, dy) in STEPS.into_iter().step_by(2) {
            let next = moved(here, (2 * dx, 2 * dy));
            choices[count] = (dx, dy);
            count += usize::from(map.contains(next) && !map.is_open(next));
        }
        if count == 0 {
            trail.pop();
            continue;
        }
        let step = random.pick(&choices[..count]);
        let door = moved(here, step);
        let next = moved(moved(here, step), step);
        map.set(door, FLOOR);
        map.set(next, FLOOR);
        trail.push(next);
    }
    map
}

/// A maze with thin walls, one every `pitch` cells.
pub fn wide_maze(side: i32, pitch: i32) -> Map {
    let plan = maze(2 * side / pitch);
    let shrink = |along: i32| 2 * (along / pitch) + i32::from(along % pitch == pitch - 1);
    Map::with_walls(side, side, |x, y| !plan.is_open(Point::new(shrink(x), shrink(y))))
}

/// Square rooms, with a door in most walls.
pub fn rooms(side: i32, pitch: i32) -> Map {
    let mut map = Map::with_walls(side, side, |x, y| x % pitch == 0 || y % pitch == 0);
    let mut random = Random::default();
    for y in (0..side).step_by(pitch as usize) {
        for x in (0..side).step_by(pitch as usize) {
            let mut along = || 1 + random.below(pitch as usize - 1) as i32;
            for door in [Point::new(x + along(), y), Point::new(x, y + along())] {
                if random.below(5) > 0 {
                    map.set(door, FLOOR);
                }
            }
        }
    }
    map
}

/// Like a strategy game's map: lakes with winding shores, and buildings. Features keep their size as it grows.
pub fn landscape(side: i32) -> Map {
    let mut random = Random::default();
    let heights = Map::from_fn(side / 16 + 2, side / 16 + 2, |_, _| random.below(256) as u8);
    let height = |x: i32, y: i32, scale: i32| {
        let corner = |dx: i32, dy: i32| i32::from(heights.at(Point::new(x / scale + dx, y / scale + dy)));
        let blend = |a: i32, b: i32, along: i32| a * (scale - along % scale) + b * (along % scale);
        blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y) / (scale * scale)
    };
    let mut map = Map::with_walls(side, side, |x, y| 3 * height(x, y, 64) + height(y, x, 16) < 400);
    for _ in 0..map.area() / 2000 {
        let [left, top, width, depth] = [side, side, 12, 12].map(|limit| random.below(limit as usize) as i32);
        for y in top..side.min(top + depth + 3) {
            (left..side.min(left + width + 3)).for_each(|x| map.set(Point::new(x, y), WALL));
        }
    }
    map
}
