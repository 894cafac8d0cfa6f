//! An edited grid is the same as a fresh one.

use crate::{
    cases::*,
    generate::{Map, Random},
    oracle::Unit,
};
use gridwave::{Grid, Searcher};

fn edit_and_compare(random: &mut Random, mut map: Map, rounds: usize) {
    let mut units: Vec<Unit> = vec![any_unit(random), any_unit(random)];
    let (mut grid, mut searcher) = (Grid::new(&view(&map), &rules(&units[0])).unwrap(), Searcher::new());
    assert_eq!(grid.add_profile(&rules(&units[1])), Ok(1));
    for round in 0..rounds {
        for _ in 0..random.between(1, 8) {
            let (corner, patch) = map.edit(random);
            map.paste(corner, &patch);
            grid.write(point(corner), &view(&patch)).unwrap();
        }
        if round == 1 {
            units.push(any_unit(random));
            assert_eq!(grid.add_profile(&rules(&units[2])), Ok(2));
        }
        for (profile, unit) in (0..).zip(&units) {
            let fresh = Scene::new(map.clone(), unit.clone());
            let start = fresh.open_cell(random);
            let outward = fresh.model.outward(start);
            for goal in (0..100).map(|_| fresh.cell(random)) {
                let connected = status(grid.connected(profile, point(start), point(goal)).unwrap());
                assert_eq!(connected, fresh.model.connected(start, goal, &outward), "{start:?} to {goal:?}");
            }
            for _ in 0..3 {
                let question = fresh.question(random, start, Some(&outward));
                let answer = fresh.check(&outward, &question, |asked| ask(&mut searcher, &grid, profile, asked));
                begin(&mut searcher, &grid, profile, &question);
                let (sliced, slices) = finish(&mut searcher, &grid, 7);
                begin(&mut searcher, &fresh.grid, 0, &question);
                assert_eq!(finish(&mut searcher, &fresh.grid, 7), (answer.clone(), slices), "{question:?}");
                assert_eq!(sliced, answer);
            }
        }
    }
}

#[test]
fn edited_profiles_give_the_points_slices_and_regions_of_a_fresh_grid() {
    let random = &mut seeded(20);
    for _ in 0..200 {
        let map = small_map(random);
        edit_and_compare(random, map, 6);
    }
}

#[test]
fn regions_stay_right_through_edits_of_large_maps() {
    let random = &mut seeded(21);
    for _ in 0..8 {
        let map = large_map(random);
        edit_and_compare(random, map, 4);
    }
}

#[test]
fn undoing_an_edit_restores_the_points_and_slices() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(22), 300, 5, |random, mut scene| {
        let question = plain(scene.open_cell(random), scene.open_cell(random));
        begin(&mut searcher, &scene.grid, 0, &question);
        let before = finish(&mut searcher, &scene.grid, 3);
        let ((left, top), patch) = scene.map.edit(random);
        let old = |x, y| scene.map.cells[scene.model.index((left + x, top + y))];
        let undo = Map::drawn(patch.width, patch.height, old);
        scene.grid.write(point((left, top)), &view(&patch)).unwrap();
        scene.grid.write(point((left, top)), &view(&undo)).unwrap();
        begin(&mut searcher, &scene.grid, 0, &question);
        assert_eq!(finish(&mut searcher, &scene.grid, 3), before);
    });
}
