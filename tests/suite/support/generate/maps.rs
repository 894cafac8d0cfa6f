//! Maps, and edits to them.

use super::Random;
use std::{fmt, ops::Range};

pub const FLOOR: u8 = 0;
pub const WALL: u8 = 1;
/// The bytes whose costs each unit chooses.
pub const TERRAINS: Range<u8> = 2..6;
/// The bytes that carry a unit's barriers. They cost as much as the floor.
pub const FENCES: Range<u8> = 6..14;

#[derive(Clone, PartialEq)]
pub struct Map {
    pub width: i32,
    pub height: i32,
    pub cells: Vec<u8>,
}

impl Map {
    pub const KINDS: i32 = 6;

    pub fn drawn(width: i32, height: i32, mut cell: impl FnMut(i32, i32) -> u8) -> Self {
        Self { width, height, cells: (0..width * height).map(|at| cell(at % width, at / width)).collect() }
    }

    pub fn filled(width: i32, height: i32, byte: u8) -> Self {
        Self { width, height, cells: vec![byte; (width * height) as usize] }
    }

    pub fn noise(random: &mut Random, width: i32, height: i32, percent: i32) -> Self {
        Self::drawn(width, height, |_, _| u8::from(random.below(100) < percent))
    }

    /// Some doors are missing, so some rooms are sealed.
    pub fn rooms(random: &mut Random, width: i32, height: i32, side: i32) -> Self {
        let mut map = Self::drawn(width, height, |x, y| u8::from(x % side == side - 1 || y % side == side - 1));
        for y in (0..height).step_by(side as usize) {
            for x in (0..width).step_by(side as usize) {
                let (along, door) = (random.below(side - 1), random.below(5));
                map.fill((x + side - 1, y + along), 1, door, FLOOR);
                let (along, door) = (random.below(side - 1), random.below(5));
                map.fill((x + along, y + side - 1), door, 1, FLOOR);
            }
        }
        map
    }

    /// A maze without loops, whose corridors are `wide` cells wide.
    pub fn maze(random: &mut Random, width: i32, height: i32, wide: i32) -> Self {
        let (mut map, pitch) = (Self::filled(width, height, WALL), wide + 1);
        let mut trail = vec![(0, 0)];
        map.fill((0, 0), wide, wide, FLOOR);
        while let Some(&(x, y)) = trail.last() {
            let mut ways = [(x + pitch, y), (x, y + pitch), (x - pitch, y), (x, y - pitch)];
            ways.swap(0, random.below(4) as usize);
            ways.rotate_left(random.below(4) as usize);
            let unvisited = |&(x, y): &(i32, i32)| {
                (0..width).contains(&x) && (0..height).contains(&y) && map.cells[(y * width + x) as usize] == WALL
            };
            if let Some(next) = ways.into_iter().find(unvisited) {
                map.fill((x.min(next.0), y.min(next.1)), wide + (x - next.0).abs(), wide + (y - next.1).abs(), FLOOR);
                trail.push(next);
            } else {
                trail.pop();
            }
        }
        map
    }

    pub fn of_kind(random: &mut Random, kind: i32, width: i32, height: i32) -> Self {
        let scale = random.below(30);
        match kind {
            0 => Self::noise(random, width, height, scale / 3),
            1 => Self::noise(random, width, height, 15 + scale),
            2 => Self::rooms(random, width, height, 4 + scale),
            3 => Self::maze(random, width, height, 1 + scale / 8),
            4 => Self::filled(width, height, FLOOR).with_buildings(random),
            _ => Self::filled(width, height, FLOOR),
        }
    }

    fn with_buildings(mut self, random: &mut Random) -> Self {
        for _ in 0..(self.width + self.height) / 8 {
            let (corner, long, short) = (self.cell(random), random.between(1, 90), random.between(1, 8));
            let (width, height) = random.pick(&[(long, short), (short, long), (short, short)]);
            self.fill(corner, width, height, WALL);
        }
        self
    }

    /// Turns floor into terrain, in speckles or in patches.
    pub fn with_terrain(mut self, random: &mut Random) -> Self {
        let (patch, mut kinds) = (random.pick(&[1, 3, 11, 40]), [0; 251]);
        kinds.fill_with(|| random.pick(&[0, 0, 0, 2, 2, 3, 4, 5]));
        for (at, cell) in (0..).zip(&mut self.cells).filter(|(_, cell)| **cell == FLOOR) {
            *cell = kinds[((at % self.width / patch + at / self.width / patch * 37) % 251) as usize];
        }
        self
    }

    /// Turns a few cells of floor into terrain, alone or in small puddles.
    pub fn with_odd_cells(mut self, random: &mut Random) -> Self {
        for _ in 0..random.pick(&[1, 1, 2, 5, 20]) {
            let (left, top) = self.cell(random);
            let side = random.pick(&[1, 1, 1, 2, 5]);
            let byte = random.of(TERRAINS);
            for y in top..self.height.min(top + side) {
                let row = &mut self.cells[(y * self.width) as usize..][..self.width as usize];
                row.iter_mut()
                    .skip(left as usize)
                    .take(side as usize)
                    .filter(|it| **it == FLOOR)
                    .for_each(|it| *it = byte);
            }
        }
        self
    }

    /// Turns floor into fences, scattered or in long lines.
    pub fn with_fences(mut self, random: &mut Random) -> Self {
        let percent = random.pick(&[1, 1, 4, 15, 60]);
        let pitch = random.between(3, 40);
        let [upright, level] = [(); 2].map(|()| random.one_in(3).then(|| random.of(FENCES)));
        for (at, cell) in (0..).zip(&mut self.cells).filter(|(_, cell)| **cell == FLOOR) {
            let line =
                upright.filter(|_| at % self.width % pitch == 2).or(level.filter(|_| at / self.width % pitch == 2));
            *cell = if random.below(100) < percent { random.of(FENCES) } else { line.unwrap_or(FLOOR) };
        }
        self
    }

    /// The rectangle is clipped to the map.
    pub fn fill(&mut self, (left, top): (i32, i32), width: i32, height: i32, byte: u8) {
        for y in top..self.height.min(top + height) {
            for x in left..self.width.min(left + width) {
                self.cells[(y * self.width + x) as usize] = byte;
            }
        }
    }

    pub fn paste(&mut self, (left, top): (i32, i32), patch: &Self) {
        for (y, row) in (top..).zip(patch.cells.chunks(patch.width as usize)) {
            self.cells[(y * self.width + left) as usize..][..row.len()].copy_from_slice(row);
        }
    }

    pub fn cell(&self, random: &mut Random) -> (i32, i32) {
        (random.below(self.width), random.below(self.height))
    }

    /// A corner and a patch that fits there: a door, a wall across the map, or a building.
    pub fn edit(&self, random: &mut Random) -> ((i32, i32), Self) {
        let (wide, high) = (random.between(1, 70), random.between(1, 70));
        let (width, height) = random.pick(&[(1, 1), (2, 3), (self.width, 1), (1, self.height), (wide, high)]);
        let (width, height) = (width.min(self.width), height.min(self.height));
        let corner = (random.between(0, self.width - width), random.between(0, self.height - height));
        let patch = match random.below(4) {
            0 => Self::noise(random, width, height, 30).with_terrain(random),
            1 => Self::filled(width, height, WALL),
            _ => Self::filled(width, height, random.pick(&[FLOOR, FLOOR, FLOOR, WALL, 2])),
        };
        (corner, patch)
    }
}

/// Draws a small map: `.` is floor, `#` a wall, and any other byte its number in base 36.
impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |&byte: &u8| match byte {
            FLOOR => '.',
            WALL => '#',
            _ => char::from_digit(byte.into(), 36).unwrap_or('?'),
        };
        write!(out, "{}x{}", self.width, self.height)?;
        let mut rows = self.cells.chunks(self.width as usize).filter(|_| self.cells.len() < 5000);
        rows.try_for_each(|row| write!(out, "\n{}", row.iter().map(letter).collect::<String>()))
    }
}

/// Sides are mostly on and around the edges of tiles, words and blocks.
pub fn small_map(random: &mut Random) -> Map {
    let edge =
        random.pick(&[1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 56, 57, 62, 63, 64, 65, 66, 127, 128, 129, 191, 193]);
    let other = if random.one_in(5) { random.between(62, 67) } else { random.between(1, 30) };
    let (width, height) = random.pick(&[(edge, other), (edge, other), (other, edge), (other + 3, other)]);
    any_map(random, width, height)
}

pub fn large_map(random: &mut Random) -> Map {
    let long = random.pick(&[255, 257, 320, 449, 513, 600]);
    let short = random.between(200, 330);
    let (width, height) = random.pick(&[(long, short), (short, long)]);
    any_map(random, width, height)
}

/// Even, nearly even, or full of terrain.
pub fn any_map(random: &mut Random, width: i32, height: i32) -> Map {
    let kind = random.below(2 * Map::KINDS - 1) % Map::KINDS;
    let map = Map::of_kind(random, kind, width, height);
    match random.below(5) {
        0 => map,
        1 => map.with_odd_cells(random),
        _ => map.with_terrain(random),
    }
}
