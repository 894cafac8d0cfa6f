//! Files in each released format. If a test here fails, mend the loader: the files must never change.
//!
//! Release 1.0 saved those of version 1. No map this small reaches the last three regimes by itself, so those were cut
//! down from the first, then loaded and saved again by that release.

use super::layout::{Regime, regime};
use crate::{
    cases::*,
    generate::Map,
    oracle::{Link, Unit},
    tamper::FROZEN,
};
use gridwave::{Contents, Index, Searcher};

/// Wider than one stored word, with a sealed room.
const ROWS: [&str; 9] = [
    "..........#.....................#...................#.................",
    "..........#.......######........#...................#......#######....",
    "....##....#.......#....#........#.......###.........#......#..........",
    "....##............#....#................###................#..........",
    "....##............######................###................#....######",
    "..........#.....................#...................#......#..........",
    "########..#.....................#########....########......#####......",
    "..........#..........#................................................",
    "..........#..........#.............................................#..",
];

fn is_wall(x: i32, y: i32) -> bool {
    ROWS[y as usize].as_bytes()[x as usize] == b'#'
}

fn even_scene(moves: u32, size: u32) -> Scene {
    Scene::new(Map::drawn(70, 9, |x, y| is_wall(x, y).into()), unit(moves, false, size, [3; 5]))
}

fn small_scene() -> Scene {
    Scene::new(Map::drawn(12, 9, |x, y| is_wall(x, y).into()), walker(0))
}

/// Terrain, cut corners, a one-way barrier, a seam and links.
fn world() -> Scene {
    let map = Map::drawn(14, 9, |x, y| if is_wall(x, y) { 1 } else { [0, 0, 2, 3, 4][(x + 2 * y) as usize % 5] });
    let links =
        vec![Link { from: (0, 0), to: (13, 8), extra_cost: 0 }, Link { from: (1, 8), to: (6, 2), extra_cost: 40 }];
    let mut unit = Unit { wrap_x: true, links, ..unit(2, false, 1, [3, 1, 9, 2, 0]) };
    unit.barriers[3] = 1;
    Scene::new(map, unit)
}

/// Terrain of over two thousand open points, which is too many for a quick build to rank.
fn terrain() -> Scene {
    let map = Map::drawn(70, 36, |x, y| if is_wall(x, y % 9) { 1 } else { [0, 2, 3, 4][(x / 4 + y / 3) as usize % 4] });
    Scene::new(map, unit(1, false, 1, [3, 1, 9, 2, 0]))
}

/// The same world with own costs, priced and limited heights, and the mean of two cells.
fn hills() -> Scene {
    let Scene { map, unit, .. } = world();
    let own_costs = Floats::drawn(14, 9, |x, y| ((x * 3 + y) % 7) as f32 * 0.45).values;
    let heights = Floats::drawn(14, 9, |x, y| (x % 6 + y % 4) as f32 * 0.7 - 2.0).values;
    let unit = Unit { climb_cost: 1.5, descent_cost: 0.25, max_climb: 2.0, max_drop: 4.0, ..unit };
    Scene::new(map, Unit { by_mean: true, own_costs, heights, ..unit })
}

#[test]
fn each_frozen_file_still_loads_and_answers_rightly() {
    let contents: [_; FROZEN.len()] = [
        (even_scene(1, 1), Regime::FullLabels, 0x6FA4_E30E),
        (even_scene(0, 2), Regime::FullLabels, 0x0F34_2839),
        (even_scene(1, 1), Regime::PartialLabels, 0x2CCE_74ED),
        (even_scene(1, 1), Regime::Core, 0x87D5_1FE2),
        (even_scene(1, 1), Regime::NoHierarchy, 0xE46F_C8C1),
        (even_scene(1, 1), Regime::FullLabels, 0x726F_917D),
        (world(), Regime::Points, 0x04C1_5A25),
        (small_scene(), Regime::Atlas, 0x6FDC_89E4),
        (terrain(), Regime::Landmarks, 0x5FC7_8193),
        (hills(), Regime::Points, 0x7831_8A5C),
        (terrain(), Regime::Landmarks, 0x8EFA_501A),
        (even_scene(1, 1), Regime::FullLabels, 0xE608_8DD9),
        (small_scene(), Regime::Atlas, 0xE9B8_70FD),
    ];
    let mut searcher = Searcher::new();
    for (file, (scene, expected, checksum)) in FROZEN.into_iter().zip(contents) {
        assert_eq!(crc32fast::hash(&file[..file.len() - 4]), checksum, "a frozen file has changed");
        assert_eq!(regime(file, &scene.model), expected);
        let loaded = Index::load(file).unwrap();
        let held = match expected {
            Regime::Core | Regime::NoHierarchy => Contents::MapOnly,
            Regime::Landmarks => Contents::Landmarks,
            _ => Contents::Hierarchy,
        };
        assert_eq!(loaded.contents(), held);
        let saved_again = Index::load(&loaded.save()).unwrap();
        let stride = if expected == Regime::Landmarks { 47 } else { 11 }; // its map is four times as large
        for (start, index) in scene.model.cells().step_by(stride).zip([&loaded, &saved_again].into_iter().cycle()) {
            let outward = scene.model.outward(start);
            for goal in scene.model.cells() {
                scene.check(&outward, &plain(start, goal), |asked| ask_index(&mut searcher, index, asked));
            }
        }
    }
}
