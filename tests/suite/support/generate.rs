//! Seeded numbers and maps, the same on every platform.

pub const FLOOR: u8 = 0;
pub const WALL: u8 = 1;

/// A 64-bit linear congruential generator, of which only the high half is used.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, count: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * count as u64) >> 32) as i32
    }

    /// Both ends included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below(high - low + 1)
    }

    pub fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as i32) as usize]
    }
}

/// Bytes 2 to 5 are terrain, whose cost each test chooses.
#[derive(Clone)]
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
