//! Stairs and portals: the estimate stays a lower bound, and a path names the links that it takes.

use crate::{
    cases::*,
    oracle::{FIRST_LINK, Form, Link, Question, Status, Unit},
};
use gridwave::Searcher;

#[test]
fn from_one_to_thousands_of_links_leave_paths_cheapest() {
    let random = &mut seeded(190);
    let mut searcher = Searcher::new();
    let mut taken = 0;
    for count in [1, 2, 5, 17, 65, 300, 3000].repeat(12) {
        let (width, height) = random.pick(&[(40, 40), (140, 70), (70, 200)]);
        let map = any_map(random, width, height);
        let dearest = random.pick(&[0, 10, 200]);
        let link =
            |_| Link { from: map.cell(random), to: map.cell(random), extra_cost: random.between(0, dearest) as u32 };
        let links = (0..count).map(link).collect();
        let unit = Unit { links, ..any_traveller(random, &map) };
        let scene = Scene::new(map, unit);
        scene.check_queries(random, &mut searcher, 3);
        let start = scene.open_cell(random);
        let outward = scene.outward(start);
        for _ in 0..10 {
            let answer = scene.search(&mut searcher, &outward, &plain(start, scene.open_cell(random)));
            taken += answer.links.iter().flatten().count();
        }
    }
    assert!(taken > 300, "{taken}");
}

#[test]
fn a_tower_is_climbed_by_its_best_stairs() {
    let random = &mut seeded(191);
    let mut searcher = Searcher::new();
    for (floors, stairs) in [(2, 1), (5, 3), (12, 2), (30, 10)].repeat(3) {
        let (map, links) = tower(random, 33, floors, stairs);
        let scene = Scene::new(map, Unit { links, ..unit(random.below(9) as u32, false, 1, random.pick(&TABLES)) });
        scene.check_queries(random, &mut searcher, 8);
        scene.check_connectivity(random, &scene.grid, 0);
    }
}

/// The estimate of a short query lumps together the links that seem far out of its way.
#[test]
fn a_goal_just_behind_a_long_wall_is_reached_by_the_best_distant_link() {
    let random = &mut seeded(192);
    let mut searcher = Searcher::new();
    let mut map = Map::filled(130, 64, FLOOR);
    map.fill((1, 60), 129, 1, WALL);
    let (start, goal) = ((65, 59), (65, 61));
    for number in 0..90 {
        let link = |_| Link {
            from: (random.below(130), random.below(60)),
            to: goal,
            extra_cost: random.between(17, 40) as u32,
        };
        let links = (0..2 + number % 4).map(link).collect();
        let scene = Scene::new(map.clone(), Unit { links, ..walker(number % 9) });
        scene.search(&mut searcher, &scene.outward(start), &plain(start, goal));
    }
}

/// A tile keeps its costs in 32 bits, near the first one to reach it. A link can bring one that is far from that.
#[test]
fn a_link_can_be_far_dearer_or_far_cheaper_than_the_ground_where_it_lands() {
    let link = |from, to, extra_cost| Link { from, to, extra_cost };
    let mut map = Map::filled(120, 30, FLOOR);
    map.fill((60, 0), 1, 30, WALL);
    map.fill((0, 0), 5, 3, WALL);
    map.fill((1, 1), 1, 1, FLOOR);
    map.fill((3, 1), 1, 1, FLOOR);
    let start = (6, 6);
    for (links, goal) in [
        (vec![link(start, (1, 1), 65_535), link((1, 1), (3, 1), 65_535)], (3, 1)),
        (vec![link(start, (100, 6), 65_535), link((55, 6), (101, 7), 0)], (110, 20)),
    ] {
        let scene = Scene::new(map.clone(), Unit { links, ..walker(1) });
        scene.search(&mut Searcher::new(), &scene.outward(start), &plain(start, goal));
        scene.range(&mut Searcher::new(), &plain(start, goal));
    }
}

#[test]
fn a_field_keeps_a_link_that_costs_just_its_limit() {
    let links = vec![Link { from: (1, 0), to: (3, 0), extra_cost: 2 }];
    let scene = Scene::new(Map::drawn(30, 1, |x, _| (x == 2).into()), Unit { links, ..walker(0) });
    for straight in [false, true] {
        let field =
            scene.field(&mut Searcher::new(), &Question { straight, limit: Some(4.0), ..plain((0, 0), (4, 0)) });
        assert_eq!((field.costs[1], field.directions[1]), (4.0, FIRST_LINK));
    }
}

#[test]
fn of_two_hundred_links_from_a_point_the_cheapest_is_named() {
    let mut searcher = Searcher::new();
    for cheapest in [0, 77, 199] {
        let elsewhere = Link { from: (2, 0), to: (0, 0), extra_cost: 0 };
        let across = |nth| Link { from: (0, 0), to: (2, 0), extra_cost: if nth == cheapest { 65_534 } else { 65_535 } };
        let links = [elsewhere].into_iter().chain((0..200).map(across)).collect();
        let grid = grid_of(&Map::drawn(3, 1, |x, _| (x == 1).into()), &Unit { links, ..walker(0) });
        let question = plain((0, 0), (2, 0));
        let answer = ask(&mut searcher, &grid, 0, &question);
        assert_eq!((answer.cost, answer.links), (65_535.0, vec![None, Some(usize::from(cheapest) + 1)]));
        assert_eq!(ask_field(&mut searcher, &grid, 0, &question).directions[0], FIRST_LINK + cheapest);
    }
}

#[test]
fn every_shape_keeps_a_link_that_continues_a_straight_line() {
    let links = vec![Link { from: (3, 0), to: (4, 0), extra_cost: 0 }];
    // The wall between the two cells makes the link the only way.
    let mut unit = Unit { links, ..walker(1) };
    unit.barriers[usize::from(FENCES.start)] = crate::oracle::thin_wall(0);
    let grid = grid_of(&Map::drawn(8, 1, |x, _| if x == 3 { FENCES.start } else { FLOOR }), &unit);
    for form in [Form::Turns, Form::Smooth] {
        let answer = ask(&mut Searcher::new(), &grid, 0, &Question { form, ..plain((0, 0), (7, 0)) });
        assert_eq!(answer.points, [(0, 0), (3, 0), (4, 0), (7, 0)]);
        assert_eq!(answer.links, [None, None, Some(0), None]);
    }
}

#[test]
fn a_link_works_only_while_both_ends_are_open() {
    let links =
        vec![Link { from: (1, 0), to: (3, 0), extra_cost: 0 }, Link { from: (3, 0), to: (1, 0), extra_cost: 0 }];
    let mut grid = grid_of(&Map::drawn(5, 1, |x, _| (x == 2).into()), &Unit { links, ..walker(0) });
    let mut searcher = Searcher::new();
    for (x, byte, right) in [(1, WALL, Status::NoPath), (1, FLOOR, Status::Found), (3, WALL, Status::NoPath)] {
        grid.write(point((x, 0)), &view(&Map::filled(1, 1, byte))).unwrap();
        assert_eq!(status(grid.connected(0, point((0, 0)), point((4, 0))).unwrap()), right);
        for start in [(0, 0), (1, 0)] {
            assert_eq!(ask(&mut searcher, &grid, 0, &Question { leave: true, ..plain(start, (4, 0)) }).status, right);
        }
    }
}
