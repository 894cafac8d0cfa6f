//! A file saved by the first release. If this fails, mend the loader: the file must never change.

use super::layout::{Regime, regime};
use crate::{cases::*, generate::Map};
use gridwave::{Index, Searcher};

const VERSION_1: &[u8] = include_bytes!("../frozen/index-v1.bin");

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

#[test]
fn the_first_format_still_loads_and_answers_rightly() {
    let map = Map::drawn(70, 9, |x, y| u8::from(ROWS[y as usize].as_bytes()[x as usize] == b'#'));
    let scene = Scene::new(map, unit(1, false, 1, [3; 5]));
    assert_eq!(crc32fast::hash(&VERSION_1[..VERSION_1.len() - 4]), 0x6FA4_E30E, "the frozen file has changed");
    assert_eq!(regime(VERSION_1, &scene.model), Regime::FullLabels);
    let (index, mut searcher) = (Index::load(VERSION_1).unwrap(), Searcher::new());
    for start in scene.model.cells().step_by(3) {
        let outward = scene.model.outward(start);
        for goal in scene.model.cells() {
            scene.check(&outward, &plain(start, goal), |asked| ask_index(&mut searcher, &index, asked));
        }
    }
}
