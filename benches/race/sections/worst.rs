//! Maps made to be awkward, against the textbook search for the same rules.

use crate::{
    Result,
    contenders::Course,
    generate,
    map::Map,
    measure,
    model::{Model, Unit},
    scene::{Query, main_region},
    table::{Table, figure},
    textbook,
};
use gridwave::Point;

const SIDE: i32 = 512;
const LAST: i32 = SIDE - 1;

pub fn run() -> Result<()> {
    let mut table = Table::new("map");
    let mut lowest = (f64::INFINITY, String::new());
    for (name, map, query) in cases() {
        measure::progress(&format!("worst: {name}"));
        let rough = generate::with_random_costs(&map, 255);
        let close = map.with_costs(|x, y| 254 + rough.at(Point::new(x, y)) % 2);
        table.row(name);
        for (rules, map, unit) in [
            ("4-way", &map, Unit::FOUR),
            ("8-way", &map, Unit::EIGHT),
            ("diagonal one", &map, Unit::DIAGONAL_ONE),
            ("terrain", &rough, Unit::EIGHT),
            ("close costs", &close, Unit::FOUR),
        ] {
            for (way, (textbook, ours)) in ["find_path", "grid"].iter().zip(worse_direction(map, unit, query)) {
                table.ratio(&format!("{rules}: {way}"), textbook / ours);
                if textbook / ours < lowest.0 {
                    let times = format!("{} µs against {} µs", figure(ours), figure(textbook));
                    lowest = (textbook / ours, format!("{name}, {rules}, {way}, at {times}"));
                }
            }
        }
    }
    table.print_with_summary(&format!(
        "Awkward maps, {SIDE}x{SIDE} unless stated: the textbook search's time over gridwave's, so below 1x gridwave \
         loses. One query a map, between far ends, in whichever direction gives the lower ratio. The textbook search \
         is BFS for plain 4-way and otherwise A*. Terrain is 8-way, with a random cost from 1 to 255 in each cell. \
         Close costs are 4-way, each 254 or 255."
    ));
    println!("The lowest ratio is {}x: {}.\n", figure(lowest.0), lowest.1);
    Ok(())
}

/// The textbook's µs and gridwave's, for find_path and then for a grid.
fn worse_direction(map: &Map, unit: Unit, query: Query) -> [(f64, f64); 2] {
    let model = Model::new(map, unit);
    let grid = model.grid();
    // One query on a tiny map is too quick for the clock.
    let repeats = 1 + 20_000 / map.area();
    let [there, back] = [query, Query { start: query.goal, goal: query.start }].map(|query| {
        let (course, textbook) = Course::by_textbook(&model, &vec![query; repeats]);
        [(textbook, course.find_path()), (textbook, course.grid(&grid))]
    });
    [0, 1].map(|way| if there[way].0 / there[way].1 < back[way].0 / back[way].1 { there[way] } else { back[way] })
}

fn cases() -> Vec<(&'static str, Map, Query)> {
    let square = |is_wall: fn(i32, i32) -> bool| Map::with_walls(SIDE, SIDE, is_wall);
    let open = |width: i32, height: i32| Map::with_walls(width, height, |_, _| false);
    let solvable = [
        ("open", open(SIDE, SIDE)),
        ("serpentine of rows", square(serpentine)),
        ("serpentine of columns", square(|x, y| serpentine(y, x))),
        ("serpentine of staircases", square(staircases)),
        ("one staircase", square(|x, y| x != y && x != y + 1)),
        ("spiral", square(spiral)),
        ("comb", square(|x, y| x % 2 == 1 && y > 0)),
        ("checkerboard of pillars", square(|x, y| x % 2 == 1 && y % 2 == 1)),
        ("staggered pillars", square(|x, y| (x + 2 * y) % 5 == 0)),
        ("maze", generate::maze(SIDE)),
        ("noise, 5% walls", generate::noise(SIDE, 5)),
        ("noise, 20% walls", generate::noise(SIDE, 20)),
        ("noise, 38% walls", generate::noise(SIDE, 38)),
        ("corridor into a field", square(|x, y| y < 8 && serpentine(x, y))),
        ("32768x1", open(32768, 1)),
        ("1x32768", open(1, 32768)),
        ("open 8x8", open(8, 8)),
        ("maze 32x32", generate::maze(32)),
    ];
    let unsolvable = [
        ("no path: one end walled in", square(|x, y| x.max(y) == 2)),
        ("no path: wall across pillars", square(|x, y| x == SIDE / 2 || (x % 3 == 2 && y % 3 == 2))),
        ("no path: checkerboard", square(|x, y| (x + y) % 2 == 1)),
    ];
    let corners = Query { start: Point::new(0, 0), goal: Point::new(LAST, LAST) };
    let solvable = solvable.into_iter().map(|(name, map)| {
        let start = farthest(&map, main_region(&map)[0]);
        let goal = farthest(&map, start);
        (name, map, Query { start, goal })
    });
    solvable.chain(unsolvable.map(|(name, map)| (name, map, corners))).collect()
}

fn farthest(map: &Map, from: Point) -> Point {
    let steps = textbook::bfs(map, from, None);
    map.points().max_by_key(|&point| steps[map.index(point)]).unwrap_or(from)
}

fn serpentine(x: i32, y: i32) -> bool {
    y % 2 == 1 && x != if y % 4 == 1 { LAST } else { 0 }
}

/// Diagonal walls, each with a gap at the other end from the one before.
fn staircases(x: i32, y: i32) -> bool {
    let gap = if (x + y) % 6 == 2 { x == 0 || y == LAST } else { y == 0 || x == LAST };
    (x + y) % 3 == 2 && !gap
}

/// Nested rings, each cut beside its top left corner and joined there to the next.
fn spiral(x: i32, y: i32) -> bool {
    let ring = x.min(y).min(LAST - x).min(LAST - y);
    (ring % 2 == 1) != (x == ring && y == ring + 1)
}
