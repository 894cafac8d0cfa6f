//! An edit that splits the map in two, and one that joins it again.

use crate::{
    contenders::{search, write_out},
    map::{FLOOR, Map, WALL},
    measure,
    model::{Model, Unit},
    scene::Query,
    table::Table,
    textbook,
};
use gridwave::{Cells, Point, Searcher};

const SIDE: i32 = 2048;
const CYCLES: usize = 100;

pub fn run() {
    measure::progress("door");
    let door = Point::new(SIDE / 2, 0);
    let map = Map::with_walls(SIDE, SIDE, |x, y| x == door.x && y != door.y);
    let across = Query { start: Point::new(5, 900), goal: Point::new(2000, 900) };
    let through = Query { start: Point::new(door.x - 5, 0), goal: Point::new(door.x + 5, 0) };
    let (mut grid, mut searcher) = (Model::new(&map, Unit::EIGHT).grid(), Searcher::new());
    let mut points = [Point::default(); 11];

    let flood = measure::best(|| textbook::bfs(&map, across.start, None));
    let cycle = measure::each(&[(); CYCLES], |()| {
        for (byte, query, right) in [(WALL, across, f64::INFINITY), (FLOOR, through, 10.0)] {
            Cells::new(&[byte], 1, 1).and_then(|cell| grid.write(door, &cell)).expect("a valid edit");
            assert_eq!(write_out(search(&mut searcher, &grid, query), &mut points).1, right);
        }
    });
    let mut table = Table::new("map");
    table.row(&format!("two rooms, {SIDE}x{SIDE}")).amount("BFS flood", flood).amount("cycle", cycle);
    table.ratio("flood / cycle", flood / cycle).print(&format!(
        "Shut the only door, get \"no path\" across the map, open it, and find a 10-step path through it: µs, over \
         {CYCLES} cycles."
    ));
}
