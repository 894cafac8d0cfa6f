//! Where the landmarks go.
//!
//! A landmark helps when it lies beyond the goal, so they belong round the outside. The largest part of the map is cut
//! into equal sectors round its middle, for half of them. Each sector's landmark is the point, on some tile's rim, from
//! which it costs most to get to the middle.
//!
//! That leaves the goals at the ends of inner passages, or far from a road, with none beyond them. So each of the other
//! landmarks goes to the point that is furthest from all those before it.

use super::table::{MOST_LANDMARKS, Table};
use crate::{
    geometry::{EAST, NORTH, Point, Rect, SOUTH, WEST},
    map::{Layer, PATCH, Region, Regions, SPACING, mix, tiling},
    simd::{UNREACHED, each_lane},
};

/// How many open points are compared to tell which part is the largest, and how many tiles are tried for them.
const SAMPLES: usize = 64;
const MOST_TRIES: u64 = 1024;

#[derive(Default)]
pub(crate) struct Survey {
    /// An open point of a rim, near the middle of `extent`.
    pub middle: Option<Point>,
    /// The rectangle that holds the samples of the largest part.
    extent: Rect,
    /// For each sector, the highest cost so far, and where it is.
    furthest: [(u32, Point); MOST_LANDMARKS / 2],
    /// The same for the cost to the nearest landmark.
    remotest: (u32, Point),
}

impl Survey {
    pub fn begin(layer: &Layer, regions: &Regions, squares: Rect, fuel: &mut i64) -> Self {
        let open_on_rim = |attempt: u64| {
            let top_left = squares.point((mix(attempt) % squares.area() as u64) as usize).times(SPACING);
            let mut rim = (0..2 * SPACING).map(|n| top_left.moved(if n % 2 == 0 { EAST } else { SOUTH }, n / 2));
            *fuel -= 1;
            rim.find(|&point| layer.bounds().contains(point) && layer.is_open(point))
        };
        let mut samples = [(Point::default(), Region::default()); SAMPLES];
        let found = samples.iter_mut().zip((0..MOST_TRIES).filter_map(open_on_rim));
        let count = found.map(|(sample, point)| *sample = (point, regions.at(layer, point))).count();
        let samples = &samples[..count];
        let joined_to = |region: Region| {
            samples.iter().filter(move |(_, other)| other.is_joined_to(&region)).map(|&(point, _)| point)
        };
        let Some(&(_, largest)) = samples.iter().max_by_key(|&&(_, region)| joined_to(region).count()) else {
            return Self::default();
        };
        let extent = joined_to(largest).map(|point| Rect::at(point, 1, 1)).reduce(Rect::union).unwrap_or_default();
        let middle = joined_to(largest).min_by_key(|point| point.squared_distance(extent.middle()));
        Self { middle, extent, ..Self::default() }
    }

    /// The first landmark of the table must be the middle.
    pub fn look_from_middle(&mut self, table: &Table, square: Point) {
        for (cost, point) in furthest_from(table, square, 1) {
            let furthest = &mut self.furthest[sector(self.extent, point, table.count / 2)];
            *furthest = if cost > furthest.0 { (cost, point) } else { *furthest };
        }
    }

    pub fn look_from_landmarks(&mut self, table: &Table, square: Point, count: usize) {
        for found in furthest_from(table, square, count) {
            self.remotest = if found.0 > self.remotest.0 { found } else { self.remotest };
        }
    }

    pub fn furthest(&self) -> u32 {
        self.furthest.iter().fold(0, |most, &(cost, _)| most.max(cost))
    }

    /// None once the sectors that have a point are used up.
    pub fn in_sector(&self, landmark: usize) -> Option<Point> {
        self.furthest.iter().filter(|&&(cost, _)| cost > 0).nth(landmark).map(|&(_, point)| point)
    }

    /// What the looks from the landmarks have found since the last time.
    pub fn take_remotest(&mut self) -> Option<Point> {
        Some(std::mem::take(&mut self.remotest)).filter(|&(cost, _)| cost > 0).map(|(_, point)| point)
    }
}

/// Of a tile's top, and of its left, the point with the highest cost to the nearest of the first `count` landmarks.
fn furthest_from(table: &Table, square: Point, count: usize) -> [(u32, Point); 2] {
    [(NORTH, EAST), (WEST, SOUTH)].map(|(side, onward)| {
        let lines = table.side(square, side)[..count].iter();
        let nearest = lines.fold([UNREACHED; PATCH], |nearest, line| each_lane(|lane| nearest[lane].min(line[lane])));
        let reached = (0..SPACING).zip(nearest).filter(|&(_, cost)| cost != UNREACHED);
        let (lane, cost) = reached.max_by_key(|&(_, cost)| cost).unwrap_or_default();
        (cost, tiling::top_left(square).moved(onward, lane))
    })
}

/// Which of `count` sectors round the middle of `extent` holds a point. In place of an angle, it measures along the
/// rectangle's outline, from a corner to where the line through the point meets it.
fn sector(extent: Rect, point: Point, count: usize) -> usize {
    let offset = point.minus(extent.middle());
    let (x, y) = (i64::from(offset.x) * extent.height() as i64, i64::from(offset.y) * extent.width() as i64);
    let half_side = x.abs().max(y.abs()).max(1);
    let round = match () {
        () if x == half_side => half_side + y,
        () if y == half_side => 3 * half_side - x,
        () if x == -half_side => 5 * half_side - y,
        () => 7 * half_side + x,
    };
    ((round * count as i64 + 4 * half_side) / (8 * half_side)) as usize % count
}
