//! Kept fields against the oracle, and against new fields.

mod allocation;
mod gliding;
mod refusals;
mod work;

use crate::{
    cases::*,
    oracle::{Area, Overlay, Question, Status, Unit},
};
use gridwave::Searcher;

fn play(random: &mut Random, scene: Scene, rounds: usize) {
    let mut play = Play::new(random, scene);
    (0..rounds).for_each(|_| drop(play.round(random)));
}

#[test]
fn a_field_stays_right_through_edits_and_new_aims() {
    Scene::each(&mut seeded(400), 400, 0, |random, scene| play(random, scene, 8));
}

#[test]
fn so_it_does_on_maps_of_many_tiles() {
    let random = &mut seeded(401);
    for number in 0..24 {
        let map = if number % 12 == 0 { large_map(random) } else { any_map(random, 121, 106) };
        let scene = Scene::any(random, map);
        play(random, scene, 6);
    }
}

#[test]
fn so_it_does_in_corridors_of_one_cell() {
    let random = &mut seeded(402);
    for _ in 0..80 {
        let (width, height) = (random.between(30, 90), random.between(16, 62));
        let mut map = Map::maze(random, width, height, 1);
        // Loops give a repair something to choose between.
        (0..random.below(12)).for_each(|_| map.fill(map.cell(random), 1, 1, FLOOR));
        let map = if random.one_in(2) { map.with_terrain(random) } else { map };
        let (map, unit) = any_world(random, map);
        let mut play = Play::new(random, Scene::new(map, Unit { size: 1, height: 0, ..unit }));
        play.edits_are_tiny = true;
        (0..8).for_each(|_| drop(play.round(random)));
    }
}

#[test]
fn so_it_does_where_costs_are_very_dear() {
    let random = &mut seeded(403);
    for _ in 0..60 {
        let map = any_map(random, 62, 47).with_terrain(random);
        let unit = Unit { wide_costs: Some(cost_table(random.pick(&WIDE_TABLES))), ..any_traveller(random, &map) };
        play(random, Scene::new(map, unit), 8);
    }
}

#[test]
fn so_it_does_across_seams_and_links() {
    let random = &mut seeded(404);
    for _ in 0..100 {
        let (width, height) = (random.pick(&[16, 30, 31, 46, 64]), random.pick(&[15, 16, 32, 46]));
        let map = any_map(random, width, height);
        let (map, unit) = any_world(random, map);
        let [wrap_x, wrap_y] = may_wrap(&unit, width, height);
        let unit = Unit { wrap_x, wrap_y, links: any_links(random, &map), ..unit };
        play(random, Scene::new(map, unit), 8);
    }
}

#[test]
fn so_it_does_with_every_cell_a_goal() {
    Scene::each(&mut seeded(405), 60, 0, |random, scene| {
        let everywhere = Question { goals: scene.cells().collect(), area: Area::Goal, ..scene.any_question(random) };
        let question = scene.with_goal_costs(random, everywhere).for_kept_field();
        let mut play = Play::new(random, scene);
        play.question = question;
        aim(&mut play.field, &play.scene.grid, &play.question);
        (0..5).for_each(|_| drop(play.round(random)));
    });
}

#[test]
fn a_kept_field_has_the_costs_of_a_one_off_field_and_any_array_may_be_absent() {
    let mut searcher = Searcher::new();
    Scene::each(&mut seeded(406), 300, 2, |random, scene| {
        let (question, grid) = (scene.any_goals(random), &scene.grid);
        let whole = read_out(&mut aimed(grid, &question), grid);
        assert!(scene.field(&mut searcher, &question).costs == whole.costs, "{question:?}");
        let area = scene.area();
        let mut apart = Readout { costs: vec![-1.0; area], directions: vec![222; area], goals: vec![-7; area] };
        aimed(grid, &question).read(grid, Some(&mut apart.costs), None, None).unwrap();
        aimed(grid, &question).read(grid, None, Some(&mut apart.directions), None).unwrap();
        aimed(grid, &question).read(grid, None, None, Some(&mut apart.goals)).unwrap();
        assert!(apart == whole, "{question:?}");
    });
}

#[test]
fn a_field_can_move_between_profiles_and_between_maps_of_other_sizes() {
    let mut field = gridwave::Field::new();
    Scene::each(&mut seeded(407), 100, 0, |random, mut scene| {
        let other = any_unit(random);
        let profile = scene.grid.add_profile(&rules(&other)).unwrap();
        let question = Question { goals: vec![scene.cell(random), scene.cell(random)], ..Question::default() };
        let other_grid = grid_of(&scene.map, &other);
        for (profile, grid) in [(0, &scene.grid), (profile, &other_grid), (0, &scene.grid)] {
            field.aim(&scene.grid, &options(&question).profile(profile), &points(&question.goals)).unwrap();
            assert!(read_out(&mut field, &scene.grid) == read_out(&mut aimed(grid, &question), grid));
        }
    });
}

#[test]
fn a_start_that_the_overlay_blocks_is_too_far_from_a_goal_beyond_the_limit() {
    let grid = grid_of(&Map::filled(6, 1, FLOOR), &walker(0));
    let overlay = Some(Overlay::new(vec![Overlay::WALL, 0, 0, 0, 0, 0]));
    for (limit, status) in [(4.0, Status::TooFar), (5.0, Status::Found)] {
        let question = Question { leave: true, limit: Some(limit), overlay: overlay.clone(), ..plain((0, 0), (5, 0)) };
        assert_eq!(answer(aimed(&grid, &question).path(&grid, point((0, 0))).unwrap()).status, status);
    }
}
