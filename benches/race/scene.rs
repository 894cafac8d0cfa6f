//! A map with the questions to ask of it.

use crate::{generate, generate::Random, map::Map, textbook};
use gridwave::Point;

/// Laid out as `gw_pair`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Query {
    pub start: Point,
    pub goal: Point,
}

pub struct Scene {
    pub name: String,
    pub map: Map,
    /// Each has a 4-way path.
    pub queries: Vec<Query>,
}

impl Scene {
    pub fn generated() -> Vec<Self> {
        vec![
            Self::with_random_queries("landscape 512", generate::landscape(512)),
            Self::with_random_queries("landscape 1024", generate::landscape(1024)),
            Self::with_random_queries("rooms 512", generate::rooms(512, 16)),
            Self::with_random_queries("maze 512", generate::maze(512)),
            Self::with_random_queries("wide maze 512", generate::wide_maze(512, 16)),
            Self::with_random_queries("noise 256", generate::noise(256, 25)),
        ]
    }

    pub fn with_random_queries(name: &str, map: Map) -> Self {
        let (region, mut random) = (main_region(&map), Random::default());
        let queries = (0..1000).map(|_| Query { start: random.pick(&region), goal: random.pick(&region) }).collect();
        Self { name: name.into(), map, queries }
    }

    pub fn sample(&self, size: usize) -> Vec<Query> {
        evenly_spaced(&self.queries, size)
    }
}

/// The middle item of each of `size` equal parts, or all the items if they are fewer.
pub fn evenly_spaced<T: Copy>(items: &[T], size: usize) -> Vec<T> {
    let size = size.min(items.len());
    (0..size).map(|part| items[(2 * part + 1) * items.len() / (2 * size)]).collect()
}

/// The cells of the largest region that a few probes land in.
pub fn main_region(map: &Map) -> Vec<Point> {
    let open: Vec<Point> = map.points().filter(|&point| map.is_open(point)).collect();
    let mut largest = Vec::new();
    for probe in evenly_spaced(&open, 9) {
        let steps = textbook::bfs(map, probe, None);
        let region: Vec<Point> = open.iter().copied().filter(|&point| steps[map.index(point)] >= 0).collect();
        if region.len() > largest.len() {
            largest = region;
        }
        if 2 * largest.len() > open.len() {
            break;
        }
    }
    largest
}
