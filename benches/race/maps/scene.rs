//! A map with the questions to ask of it.

use super::{
    generate,
    map::{Map, moved},
    query::Query,
    random::Random,
};
use gridwave::Point;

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

    pub fn generated_small() -> Vec<Self> {
        vec![
            Self::with_random_queries("rooms 96", generate::rooms(96, 12)),
            Self::with_random_queries("wide maze 128", generate::wide_maze(128, 8)),
        ]
    }

    pub fn with_random_queries(name: &str, map: Map) -> Self {
        let region = main_region(&map);
        let mut random = Random::default();
        let queries = (0..1000).map(|_| Query { start: random.pick(&region), goal: random.pick(&region) }).collect();
        Self { name: name.into(), map, queries }
    }

    pub fn sample(&self, size: usize) -> Vec<Query> {
        evenly_spaced(&self.queries, size)
    }
}

/// Queries in the main region whose ends are at most `apart` cells from each other along each axis.
pub fn nearby_queries(map: &Map, count: usize, apart: i32) -> Vec<Query> {
    let region = main_region(map);
    let in_region = |point: &Point| region.binary_search_by_key(&(point.y, point.x), |cell| (cell.y, cell.x)).is_ok();
    let mut random = Random::default();
    let draw = || {
        let start = random.pick(&region);
        Query { start, goal: moved(start, (random.within(apart), random.within(apart))) }
    };
    std::iter::repeat_with(draw).filter(|query| in_region(&query.goal)).take(count).collect()
}

/// The middle item of each of `size` equal parts, or all the items if they are fewer.
pub fn evenly_spaced<T: Copy>(items: &[T], size: usize) -> Vec<T> {
    let size = size.min(items.len());
    (0..size).map(|part| items[(2 * part + 1) * items.len() / (2 * size)]).collect()
}

/// The cells of the largest region that a few probes land in, in reading order.
pub fn main_region(map: &Map) -> Vec<Point> {
    let open = map.floor();
    let mut largest = Vec::new();
    for probe in evenly_spaced(&open, 9) {
        let steps = map.bfs(probe, None);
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
