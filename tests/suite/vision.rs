//! Fields of view, and whether an eye sees one cell.

use crate::{
    abi::*,
    cases::*,
    client::*,
    heap::{Heap, each_allocation},
    oracle::{self, AXIAL, Cell, EAST, EIGHT, Eye, Lattice, ODD_ROWS, Overlay, Unit, thin_wall},
};
use gridwave::{Cells, Grid, Options, Point, Rules, Searcher, Visibility};
use std::ptr;

/// Half are plain squares, which have a loop of their own.
fn any_eye(random: &mut Random, width: i32, height: i32) -> (Map, Unit, Look) {
    let percent = random.pick(&[0, 1, 3, 8, 20, 40]);
    let map =
        if random.one_in(3) { any_map(random, width, height) } else { Map::noise(random, width, height, percent) };
    let (map, unit) = if random.one_in(2) { any_world(random, map) } else { (map, any_unit(random)) };
    let smoke = |random: &mut Random| {
        let stride = width + random.below(3);
        let bytes = (0..stride * height).map(|_| if random.one_in(30) { 255 } else { random.pick(&[0, 7, 254]) });
        Overlay { stride, ..Overlay::new(bytes.collect()) }
    };
    let overlay = random.one_in(3).then(|| smoke(random));
    let radius = if random.one_in(2) { f64::INFINITY } else { f64::from(random.below(400)).sqrt() };
    let look = Look { profile: 0, eye: map.cell(random), radius, overlay };
    (map, Unit { size: 1, height: 0, ..unit }, look)
}

fn lattice(map: &Map, unit: &Unit) -> Lattice {
    Lattice { width: map.width, height: map.height, moves: unit.moves, wrap_x: unit.wrap_x, wrap_y: unit.wrap_y }
}

fn seen(map: &Map, unit: &Unit, eye: Cell, radius: f64) -> Vec<Cell> {
    let grid = grid_of(map, unit);
    let mut searcher = Searcher::new();
    searcher
        .field_of_view(&grid, &Options::default(), point(eye), radius)
        .unwrap()
        .iter()
        .copied()
        .map(cell_of)
        .collect()
}

/// `#` is a wall, `|` has a thin wall to its east, and `/` separates rows.
fn drawn(text: &str) -> Map {
    let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
    Map::drawn(rows[0].len() as i32, rows.len() as i32, |x, y| match rows[y as usize][x as usize] {
        b'#' => WALL,
        b'|' => FENCES.start,
        _ => FLOOR,
    })
}

fn fenced(moves: u32) -> Unit {
    let mut unit = walker(moves);
    unit.barriers[usize::from(FENCES.start)] = thin_wall(EAST);
    unit
}

#[test]
fn views_and_blockers_agree_with_the_oracle() {
    let (random, heap) = (&mut seeded(270), Heap::default());
    let mut searcher = CSearcher::create(&heap).unwrap();
    for _ in 0..1200 {
        let (width, height) = if random.one_in(12) {
            random.pick(&[(140, 3), (4, 70)])
        } else {
            (random.between(1, 20), random.between(1, 20))
        };
        let (map, unit, look) = any_eye(random, width, height);
        let grid = CGrid::create(&heap, &map, &unit).unwrap();
        let (listed, _) = searcher.view(&grid, &look, map.cells.len()).unwrap();
        let eye = |radius| Eye::new(lattice(&map, &unit), &map.cells, &unit, look.overlay.as_ref(), look.eye, radius);
        let expect =
            |verdict: oracle::Verdict| verdict.unwrap_or_else(|why| panic!("{why}\n{look:?}\n{unit:?}\n{map:?}"));
        expect(eye(look.radius).check_view(&listed));
        let eye = eye(f64::INFINITY);
        for target in (0..10).map(|_| map.cell(random)) {
            grid.blocker(&look, target).unwrap().into_iter().for_each(|it| expect(eye.check_blocker(target, it)));
        }
    }
}

/// On plain squares the two are worked out in different ways, so this covers the views that are too large for the oracle.
#[test]
fn a_cell_is_seen_exactly_if_it_is_listed_and_then_sees_back() {
    let (random, heap) = (&mut seeded(271), Heap::default());
    let mut searcher = CSearcher::create(&heap).unwrap();
    for round in 0..400 {
        let most = if round % 10 == 0 { [260, 90] } else { [30, 30] };
        let (width, height) = (random.between(1, most[0]), random.between(1, most[1]));
        let (map, unit, look) = any_eye(random, width, height);
        let look = Look { radius: f64::INFINITY, ..look };
        let (grid, lattice) = (CGrid::create(&heap, &map, &unit).unwrap(), lattice(&map, &unit));
        let sees = |eye, target| grid.blocker(&Look { eye, ..look.clone() }, target).unwrap().is_none();
        let each: Vec<Cell> = lattice.cells().filter(|&cell| sees(look.eye, cell)).collect();
        assert!(searcher.view(&grid, &look, lattice.area()).unwrap().0 == each, "{look:?}\n{unit:?}\n{map:?}");

        let model = oracle::Model::new(&map.cells, width, height, &unit);
        let model = model.under(look.overlay.as_ref(), None);
        for cell in (0..50).map(|_| map.cell(random)).filter(|&cell| model.is_open(cell) && model.is_open(look.eye)) {
            assert_eq!(sees(cell, look.eye), sees(look.eye, cell), "{cell:?}\n{look:?}\n{unit:?}\n{map:?}");
        }
    }
}

/// Each dash splits the light that is aimed at a wall, and the wall is seen if any one part reaches it.
#[test]
fn a_wall_behind_dashed_thin_walls_is_seen_exactly_if_it_is_listed() {
    let random = &mut seeded(277);
    for moves in [EIGHT, AXIAL, ODD_ROWS].into_iter().cycle().take(90) {
        let mut map = Map::noise(random, 9, 120, 2);
        let odds = random.between(2, 9);
        for cell in lattice(&map, &walker(moves)).cells() {
            if random.below(odds) == 0 {
                map.fill(cell, 1, 1, FENCES.start);
            }
        }
        let (eye, grid) = ((4, 0), grid_of(&map, &fenced(moves)));
        let sees = |&cell: &Cell| grid.sees(0, None, point(eye), point(cell)) == Ok(Visibility::Seen);
        let each: Vec<Cell> = lattice(&map, &walker(moves)).cells().filter(sees).collect();
        assert!(seen(&map, &fenced(moves), eye, f64::INFINITY) == each, "{moves}\n{map:?}");
    }
}

#[test]
fn the_longest_and_shallowest_lines_are_exact() {
    let random = &mut seeded(272);
    for (round, moves) in [EIGHT, EIGHT, EIGHT, EIGHT, AXIAL, ODD_ROWS].into_iter().enumerate() {
        let (width, height) = if round % 2 == 0 { (32_768, 5) } else { (5, 32_768) };
        let mut map = Map::filled(width, height, FLOOR);
        (0..8).map(|_| map.cell(random)).collect::<Vec<_>>().into_iter().for_each(|cell| map.fill(cell, 1, 1, WALL));
        let eye = if round < 2 { (0, 0) } else { (width - 1, height - 1) };
        let (grid, listed) = (grid_of(&map, &walker(moves)), seen(&map, &walker(moves), eye, f64::INFINITY));
        // The ends of the stretches in each row or column are where a rounding error would show.
        let is_listed = |&(x, y): &Cell| listed.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).is_ok();
        let next = |(x, y): Cell| if width > height { (x + 1, y) } else { (x, y + 1) };
        let lattice = lattice(&map, &walker(moves));
        let ends = lattice.cells().filter(|&cell| is_listed(&cell) != is_listed(&next(cell)));
        for cell in ends.flat_map(|cell| [cell, next(cell)]).filter(|&cell| lattice.contains(cell)).take(60) {
            let visibility = grid.sees(0, None, point(eye), point(cell)).unwrap();
            assert_eq!(visibility == Visibility::Seen, is_listed(&cell), "{cell:?} in round {round}");
        }
    }
}

#[test]
fn every_wall_of_an_empty_room_is_seen() {
    let random = &mut seeded(273);
    for unit in [walker(EIGHT), fenced(EIGHT)].iter().cycle().take(200) {
        let (width, height) = (random.between(3, 80), random.between(3, 30));
        let mut map = Map::filled(width, height, WALL);
        map.fill((1, 1), width - 2, height - 2, FLOOR);
        let eye = (random.between(1, width - 2), random.between(1, height - 2));
        assert_eq!(seen(&map, unit, eye, f64::INFINITY).len(), map.cells.len(), "{width}x{height} from {eye:?}");
    }
}

#[test]
fn a_wall_is_seen_and_so_is_the_floor_past_its_corner() {
    let listed = seen(&drawn("......./...#.../......."), &walker(EIGHT), (1, 2), f64::INFINITY);
    assert!(listed.contains(&(3, 1)) && listed.contains(&(3, 0)) && !listed.contains(&(5, 0)));
}

#[test]
fn a_thin_wall_hides_an_opaque_cell_right_behind_it() {
    assert_eq!(seen(&drawn(".|#"), &fenced(EIGHT), (0, 0), 9.0), [(0, 0), (1, 0)]);
}

#[test]
fn the_blocker_is_not_a_wall_that_the_line_only_grazes() {
    let blocker = |text, unit: Unit, target| grid_of(&drawn(text), &unit).sees(0, None, point((0, 0)), point(target));
    let hidden = |cell| Ok(Visibility::Hidden { blocker: point(cell) });
    assert_eq!(blocker(".#...../......./....#../.......", walker(EIGHT), (6, 3)), hidden((4, 2)));
    assert_eq!(blocker(".#./.#./...", fenced(EIGHT), (2, 2)), hidden((1, 1)));
    assert_eq!(blocker(".../##./...", fenced(EIGHT), (2, 2)), hidden((1, 1)));
    assert_eq!(blocker("|..", fenced(EIGHT), (2, 0)), hidden((0, 0)));
}

#[test]
fn a_cliff_stops_no_light() {
    let rules = Rules::default().max_climb(1.0).max_drop(1.0);
    let mut grid = Grid::new(&Cells::new(&[0; 3], 3, 1).unwrap(), &rules).unwrap();
    grid.write_heights(Point::new(0, 0), &Cells::floats(&[0.0, 9.0, 0.0], 3, 1, 0).unwrap()).unwrap();
    assert_eq!(grid.sees(0, None, Point::new(0, 0), Point::new(2, 0)), Ok(Visibility::Seen));
    assert_eq!(Searcher::new().field_of_view(&grid, &Options::default(), Point::new(0, 0), 2.0).unwrap().len(), 3);
}

#[test]
fn a_short_buffer_gets_the_start_of_the_list_and_rust_gets_it_all() {
    let (random, heap) = (&mut seeded(274), Heap::default());
    let mut searcher = CSearcher::create(&heap).unwrap();
    for _ in 0..20 {
        let (map, unit, look) = any_eye(random, 24, 7);
        let (grid, look) = (CGrid::create(&heap, &map, &unit).unwrap(), Look { overlay: None, ..look });
        let all = seen(&map, &unit, look.eye, look.radius);
        for capacity in 0..=all.len() {
            assert_eq!(searcher.view(&grid, &look, capacity), Ok((all[..capacity].to_vec(), all.len())));
        }
    }
}

#[test]
fn a_view_survives_each_failed_allocation_and_then_needs_none() {
    let (random, grid_heap, mut failures) = (&mut seeded(275), Heap::default(), 0);
    for _ in 0..100 {
        let (map, unit, look) = any_eye(random, 90, 70);
        let (grid, area) = (CGrid::create(&grid_heap, &map, &unit).unwrap(), map.cells.len());
        // Marks that a failure left behind would show in a smaller view.
        let looks = [Look { radius: 1.0, ..look.clone() }, look];
        let right = looks.each_ref().map(|look| CSearcher::create(&grid_heap).unwrap().view(&grid, look, area));
        failures += each_allocation(|successes| {
            let heap = Heap::default();
            let mut searcher = CSearcher::create(&heap).unwrap();
            heap.fail_after(successes);
            let first = searcher.view(&grid, &looks[1], area);
            if !heap.take_failure() {
                let requests = heap.requests();
                assert_eq!((&searcher.view(&grid, &looks[1], area), heap.requests()), (&first, requests));
                return false;
            }
            assert_eq!(first, Err(GW_ERROR_OUT_OF_MEMORY));
            assert_eq!(looks.each_ref().map(|look| searcher.view(&grid, look, area)), right);
            assert_eq!(searcher.bytes(), heap.held());
            true
        });
    }
    assert!(failures > 150, "{failures}");
}

#[test]
fn after_a_reserve_no_view_allocates() {
    let random = &mut seeded(276);
    for _ in 0..100 {
        let ((map, unit, look), heap) = (any_eye(random, 130, 100), Heap::default());
        let (grid, mut searcher) = (CGrid::create(&heap, &map, &unit).unwrap(), CSearcher::create(&heap).unwrap());
        assert_eq!(searcher.reserve(&grid), GW_OK);
        let requests = heap.requests();
        searcher.view(&grid, &look, map.cells.len()).unwrap();
        grid.blocker(&look, map.cell(random)).unwrap();
        assert_eq!(heap.requests(), requests);
    }
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let heap = Heap::default();
    let mut grid = CGrid::create(&heap, &Map::filled(4, 4, FLOOR), &walker(EIGHT)).unwrap();
    let tall = grid.add_profile(&Unit { height: 2, ..walker(EIGHT) }).unwrap();
    let mut searcher = CSearcher::create(&heap).unwrap();
    assert_eq!(searcher.begin(&grid, 0, &plain((0, 0), (3, 3))), GW_IN_PROGRESS);
    for radius in [-0.5, f64::NAN, f64::NEG_INFINITY] {
        assert_eq!(searcher.view(&grid, &Look { radius, ..Look::default() }, 16), Err(GW_ERROR_VIEW_RADIUS));
    }
    for (look, error) in [
        (Look { profile: tall, ..Look::default() }, GW_ERROR_VIEW_UNIT),
        (Look { profile: 2, ..Look::default() }, GW_ERROR_UNKNOWN_PROFILE),
        (Look { eye: (4, 0), ..Look::default() }, GW_ERROR_START_OUTSIDE),
        (Look { overlay: Some(Overlay::new(vec![0; 15])), ..Look::default() }, GW_ERROR_OVERLAY_TOO_SHORT),
    ] {
        assert_eq!((searcher.view(&grid, &look, 16), grid.blocker(&look, (1, 1))), (Err(error), Err(error)));
    }
    assert_eq!(grid.blocker(&Look::default(), (0, i32::MIN)), Err(GW_ERROR_GOAL_OUTSIDE));

    let (none, mut count) = (Look::default().options(), 0);
    let view = |searcher, options: &gw_options, capacity, count| {
        // SAFETY: each pointer is NULL or valid.
        unsafe { gw_field_of_view(searcher, grid.raw(), options, 0, 0, 1.0, ptr::null_mut(), capacity, count) }
    };
    // SAFETY: as above.
    let sees = |grid, options: &gw_options| unsafe { gw_grid_sees(grid, options, 0, 0, 1, 1, ptr::null_mut()) };
    for options in [gw_options { flags: GW_CLOSEST, ..none }, gw_options { goal_radius: 1, ..none }] {
        assert_eq!(view(searcher.raw(), &options, 0, &raw mut count), GW_ERROR_OPTION_NOT_APPLICABLE);
        assert_eq!(sees(grid.raw(), &options), GW_ERROR_OPTION_NOT_APPLICABLE);
    }
    assert_eq!(view(ptr::null_mut(), &none, 0, &raw mut count), GW_ERROR_NULL_POINTER);
    assert_eq!(view(searcher.raw(), &none, 1, &raw mut count), GW_ERROR_NULL_POINTER);
    assert_eq!(view(searcher.raw(), &none, 0, ptr::null_mut()), GW_ERROR_NULL_POINTER);
    assert_eq!(view(searcher.raw(), &none, -1, &raw mut count), GW_ERROR_NEGATIVE_COUNT);
    assert_eq!([sees(ptr::null_mut(), &none), sees(grid.raw(), &none)], [GW_ERROR_NULL_POINTER, GW_OK]);
    assert_eq!(searcher.finish(&grid), GW_OK, "a refusal keeps the sliced search");
}
