//! Straight paths.

use super::*;
use gridwave::{Error, Options};

#[test]
fn on_even_ground_a_straight_path_stays_within_a_cell_of_its_taut_line() {
    let (random, mut searcher, mut tried) = (&mut seeded(254), Searcher::new(), 0);
    for moves in (0..9).cycle().take(900) {
        let scene = even_scene(random, moves, 3);
        let start = scene.open_cell(random);
        let outward = scene.outward(start);
        for _ in 0..4 {
            let question = straight(start, scene.open_cell(random));
            let cells = scene.search(&mut searcher, &outward, &question).points;
            let line = ask(&mut searcher, &scene.grid, 0, &Question { form: Form::Taut, ..question.clone() }).points;
            if cells.len() > 1 {
                let stray = scene.strays(&cells, &line);
                scene.expect(if stray <= 1.0 { Ok(()) } else { Err(format!("{stray} from {line:?}")) }, &question);
                tried += 1;
            }
        }
    }
    assert!(tried > 1000, "{tried}");
}

#[test]
fn on_terrain_it_runs_straight_across_each_kind_of_ground() {
    let map = Map::drawn(120, 60, |x, _| if x < 60 { FLOOR } else { 2 });
    for moves in 0..9 {
        let scene = Scene::new(map.clone(), unit(moves, false, 1, [2, 3, 1, 1, 1]));
        let cells = points_of(&scene, &straight((0, 0), (119, 45)));
        let border = cells.iter().rposition(|cell| cell.0 < 60).unwrap();
        let stray = scene.strays(&cells, &[(0, 0), cells[border], (119, 45)]);
        assert!(stray <= 1.0, "{stray} with moves {moves}");
    }
}

#[test]
fn a_range_refuses_it() {
    let grid = grid_of(&Map::filled(3, 3, FLOOR), &walker(1));
    let refusal = Searcher::new().movement_range(&grid, &Options::default().straight(true), point((0, 0))).err();
    assert_eq!(refusal, Some(Error::OptionNotApplicable));
}
