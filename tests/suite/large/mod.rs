//! Worlds of 1,000 to 3,000 cells a side, where one engine hands over to another and costs outgrow 32 bits. The oracle
//! takes seconds for each, so only `check`, beside this file, runs them.

mod sight;
mod tour;

use crate::{
    cases::*,
    oracle::{EVEN_COLUMNS, ODD_ROWS, Unit},
};
use tour::tour;

/// A test that takes the [`tour`] of each world.
macro_rules! worlds {
    ($($name:ident: $stream:literal, |$random:ident| $world:expr;)*) => {$(
        #[test]
        #[ignore = "heavy: tests/suite/large/check runs it"]
        fn $name() {
            let $random = &mut seeded($stream);
            let (map, unit) = $world;
            tour($random, Scene::new(map, unit));
        }
    )*};
}

/// Ridges and valleys a few hundred cells apart.
fn hills(width: i32, height: i32) -> Vec<f32> {
    let wave = |at: i32, pitch: i32| (at % (2 * pitch) - pitch).abs() as f32;
    Floats::drawn(width, height, |x, y| 0.31 * wave(x + y / 3, 170) + 0.43 * wave(y - x / 5 + width, 110)).values
}

worlds! {
    four_way_clutter: 1000, |random| (Map::noise(random, 3000, 1000, 25), walker(0));
    four_way_maze: 1001, |random| (Map::maze(random, 1025, 1025, 1), walker(0));
    eight_way_rooms: 1002, |random| (Map::rooms(random, 2049, 2047, 40), walker(1));
    buildings_and_puddles: 1003, |random| {
        (Map::of_kind(random, 4, 1000, 3000).with_odd_cells(random), unit(2, false, 1, TABLES[5]))
    };
    terrain: 1004, |random| (Map::noise(random, 1500, 1300, 12).with_terrain(random), unit(1, false, 1, TABLES[2]));
    a_dear_maze: 1005, |random| {
        let wide_costs = Some(cost_table(WIDE_TABLES[0]));
        (Map::maze(random, 1100, 1000, 4).with_terrain(random), Unit { wide_costs, ..walker(3) })
    };
    a_large_unit_on_hills: 1006, |random| {
        let hiker = Unit { heights: hills(1200, 1000), climb_cost: 3.0, max_climb: 0.7, ..unit(1, false, 2, TABLES[2]) };
        (Map::noise(random, 1200, 1000, 3).with_terrain(random), hiker)
    };
    own_costs_by_the_mean: 1007, |random| {
        let own_costs = Floats::costs(random, 1000, 1100).values;
        (Map::rooms(random, 1000, 1100, 60), Unit { own_costs, by_mean: true, ..walker(1) })
    };
    hexagons_with_seams: 1008, |random| {
        let moves = random.pick(&[ODD_ROWS, EVEN_COLUMNS]);
        let traveller = Unit { wrap_x: true, wrap_y: true, ..unit(moves, false, 1, TABLES[2]) };
        (Map::noise(random, 1200, 1000, 20).with_terrain(random), traveller)
    };
    fences_and_links: 1009, |random| {
        let map = Map::noise(random, 1000, 1000, 8).with_terrain(random).with_fences(random);
        let traveller = Unit { barriers: any_barriers(random), links: any_links(random, &map), ..unit(1, true, 1, TABLES[5]) };
        (map, traveller)
    };
    any_rules: 1010, |random| {
        let map = any_map(random, 1030, 1000);
        any_world(random, map)
    };
}
