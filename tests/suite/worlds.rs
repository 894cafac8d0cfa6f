//! Hex maps, seams, barriers and oblong units, together and with every query.

use crate::{
    cases::*,
    oracle::{self, Lattice, Question, Status, Unit},
};
use gridwave::Searcher;

/// Each combination that is not refused, with and without barriers and links.
fn every_traveller(random: &mut Random, map: &Map) -> Vec<Unit> {
    let squares = (oracle::FOUR..oracle::AXIAL).flat_map(|moves| [(moves, 1, 1), (moves, 2, 1), (moves, 2, 3)]);
    let hexagons = (oracle::AXIAL..=oracle::EVEN_COLUMNS).map(|moves| (moves, 1, 1));
    let mut units = Vec::new();
    for ((moves, size, height), choices) in squares.chain(hexagons).flat_map(|kind| (0..16).map(move |n| (kind, n))) {
        let [wrap_x, wrap_y, has_barriers, has_links] = [1, 2, 4, 8].map(|bit| choices & bit != 0);
        let barriers = if has_barriers { any_barriers(random) } else { [0; 256] };
        let links = if has_links { any_links(random, map) } else { Vec::new() };
        let plain = unit(moves, random.one_in(3), size, random.pick(&TABLES));
        units.push(Unit { height, wrap_x, wrap_y, barriers, links, ..plain });
    }
    units.retain(|unit| unit.moves != oracle::AXIAL || !(unit.wrap_x || unit.wrap_y));
    units
}

#[test]
fn every_combination_of_rules_answers_every_query() {
    let random = &mut seeded(180);
    let mut searcher = Searcher::new();
    for (width, height) in [(4, 4), (18, 14), (32, 16), (66, 20), (12, 70)] {
        for unit in every_traveller(random, &Map::filled(width, height, FLOOR)) {
            let scene = Scene::new(any_map(random, width, height).with_fences(random), unit);
            scene.check_queries(random, &mut searcher, 3);
            scene.check_connectivity(random, &scene.grid, 0);
        }
    }
}

#[test]
fn worlds_of_many_blocks_answer_every_query() {
    let random = &mut seeded(181);
    let mut searcher = Searcher::new();
    for _ in 0..40 {
        let (width, height) = random.pick(&[(192, 128), (130, 194), (258, 70)]);
        let map = any_map(random, width, height);
        Scene::world(random, map).check_queries(random, &mut searcher, 4);
    }
}

#[test]
fn large_oblong_units_fit_round_seams_and_between_fences() {
    let random = &mut seeded(182);
    let mut searcher = Searcher::new();
    for (size, height) in [(1, 9), (9, 1), (17, 2), (3, 20), (65, 1), (2, 66), (80, 3), (4, 70), (1, 71), (1, u32::MAX)]
    {
        for _ in 0..6 {
            let mut map = Map::filled(80, 70, FLOOR).with_terrain(random);
            (0..4).for_each(|_| map.fill(map.cell(random), 1, 1, random.pick(&[WALL, FENCES.start, FENCES.end - 1])));
            let unit =
                Unit { height, barriers: any_barriers(random), ..unit(random.below(4) as u32, false, size, TABLES[2]) };
            let [wrap_x, wrap_y] = may_wrap(&unit, map.width, map.height).map(|may| may && !random.one_in(3));
            let scene = Scene::new(map, Unit { wrap_x, wrap_y, ..unit });
            scene.check_queries(random, &mut searcher, 2);
            scene.check_connectivity(random, &scene.grid, 0);
        }
    }
}

#[test]
fn each_barrier_bit_bars_the_steps_that_it_should() {
    let mut searcher = Searcher::new();
    for (moves, bit) in (0..9).flat_map(|moves| (0..16).map(move |bit| (moves, bit))) {
        let mut unit = walker(moves);
        unit.barriers[usize::from(FENCES.start)] = 1 << bit;
        for fence in [(1, 1), (2, 2)] {
            let scene =
                Scene::new(Map::drawn(4, 4, |x, y| if (x, y) == fence { FENCES.start } else { FLOOR }), unit.clone());
            for cell in scene.cells() {
                scene.range(&mut searcher, &Question { limit: Some(1.5), ..plain(cell, cell) });
                scene.field(&mut searcher, &plain(cell, cell));
                for other in scene.cells() {
                    let seen = status(scene.grid.line_of_sight(0, point(cell), point(other)).unwrap());
                    assert_eq!(seen, scene.line_of_sight(cell, other), "{cell:?} to {other:?}, {unit:?}");
                }
            }
        }
    }
}

/// The hole lies across the edge of a block, and has several points on its rim that are equally near its middle.
#[test]
fn the_closest_hexagon_to_a_goal_in_a_round_hole_is_the_cheapest_of_the_nearest() {
    let mut searcher = Searcher::new();
    for moves in oracle::ODD_ROWS..=oracle::EVEN_COLUMNS {
        let placed = |along, across| if moves < oracle::ODD_COLUMNS { (along, across) } else { (across, along) };
        let (width, height) = placed(76, 14);
        let lattice = Lattice { width, height, moves, wrap_x: false, wrap_y: false };
        for goal in (60..68).flat_map(|along| [placed(along, 6), placed(along, 7)]) {
            for rim in [12, 28, 52] {
                let map = Map::drawn(width, height, |x, y| (lattice.gap((x, y), goal) < rim).into());
                let scene = Scene::new(map, walker(moves));
                for start in [placed(52, 6), placed(75, 6)] {
                    let question = Question { closest: true, ..plain(start, goal) };
                    scene.search(&mut searcher, &scene.outward(start), &question);
                }
            }
        }
    }
}

#[test]
fn a_step_leads_where_the_layout_and_the_links_say() {
    Scene::each(&mut seeded(183), 400, 0, |random, scene| {
        let corners = [(0, 0), (scene.width - 1, scene.height - 1), (scene.width - 1, 0), scene.any_cell(random)];
        for from in corners.into_iter().chain(scene.unit.links.iter().take(9).map(|link| link.from)) {
            for direction in (0..20).chain([207, 208, 255]) {
                let next = scene.grid.step(0, point(from), direction).unwrap().map(cell_of);
                assert_eq!(next, scene.leads_to(from, direction.into()), "{direction} from {from:?}, {:?}", scene.unit);
            }
        }
    });
}

/// The oracle works these out by rule. Here they are written out, so that it cannot share a mistake with the library.
#[test]
fn the_oracle_has_the_usual_hex_neighbours() {
    let layouts = [
        (oracle::AXIAL, [(3, 2), (2, 3), (1, 3), (1, 2), (2, 1), (3, 1)]),
        (oracle::ODD_ROWS, [(3, 2), (2, 3), (1, 3), (1, 2), (1, 1), (2, 1)]),
        (oracle::EVEN_ROWS, [(3, 2), (3, 3), (2, 3), (1, 2), (2, 1), (3, 1)]),
        (oracle::ODD_COLUMNS, [(3, 2), (2, 3), (1, 2), (1, 1), (2, 1), (3, 1)]),
        (oracle::EVEN_COLUMNS, [(3, 3), (2, 3), (1, 3), (1, 2), (2, 1), (3, 2)]),
    ];
    for (moves, neighbours) in layouts {
        let lattice = Lattice { width: 5, height: 5, moves, wrap_x: false, wrap_y: false };
        assert!((0..8).filter_map(|direction| lattice.neighbour((2, 2), direction)).eq(neighbours), "moves {moves}");
        assert_eq!(neighbours.map(|neighbour| lattice.gap((2, 2), neighbour)), [4; 6], "moves {moves}");
    }
}

#[test]
fn a_search_against_one_way_streets_ends_rightly() {
    let random = &mut seeded(184);
    let mut searcher = Searcher::new();
    let mut dead_ends = 0;
    for _ in 0..150 {
        let mut unit = unit(random.below(9) as u32, false, 1, random.pick(&TABLES[..3]));
        let banned = random.of(0..8);
        unit.barriers = [(0..3).fold(0, |bits, turn| bits | oracle::no_exit((banned + turn) % 8)); 256];
        let scene = Scene::new(any_map(random, 70, 40), unit);
        let start = scene.open_cell(random);
        let outward = scene.outward(start);
        for _ in 0..10 {
            let status = scene.search(&mut searcher, &outward, &scene.question(random, start, Some(&outward))).status;
            dead_ends += usize::from(matches!(status, Status::NoPath | Status::Partial));
        }
    }
    assert!(dead_ends > 300, "{dead_ends}");
}
