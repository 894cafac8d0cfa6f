//! Arrays of every size. The client checks on each call that nothing past the answer or the capacity is written.

use crate::{
    abi::*,
    cases::*,
    client::*,
    generate::{FLOOR, Map, Random},
    heap::Heap,
    index::{even_unit, single},
    oracle::Question,
    reply::{NO_RESULT, Reply},
};
use std::ptr::{null, null_mut};

/// More than any path or range on these maps needs.
const AMPLE: usize = 1000;

/// Rows are longer than a vector store, so that a short array can end inside one.
fn each_scene(stream: u64, mut test: impl FnMut(&mut Random, &Scene, &CGrid, &CIndex, &mut CSearcher)) {
    let (random, heap) = (&mut seeded(stream), Heap::default());
    let mut searcher = CSearcher::create(&heap).unwrap();
    for kind in (0..Map::KINDS).cycle().take(60) {
        let scene = Scene::new(Map::of_kind(random, kind, 45, 14), even_unit(random));
        let grid = CGrid::create(&heap, &scene.map, &scene.unit).unwrap();
        test(random, &scene, &grid, &CIndex::build(&heap, &grid).unwrap(), &mut searcher);
    }
}

/// Returns the whole reply, which is right, and of which each smaller capacity gets the first points.
#[track_caller]
fn check_capacities(scene: &Scene, question: &Question, mut ask: impl FnMut(usize) -> Reply) -> Reply {
    let whole = ask(AMPLE);
    scene.expect(scene.model.check(question, &whole.answer()), question);
    for capacity in 0..=whole.points.len() + 1 {
        assert_eq!(ask(capacity), whole.cut_to(capacity), "{question:?} with capacity {capacity}");
    }
    whole
}

#[test]
fn a_short_buffer_is_not_reported_as_no_path() {
    let (map, unit, heap) = (Map::filled(100, 1, FLOOR), walker(0), Heap::default());
    let (grid, mut searcher) = (CGrid::create(&heap, &map, &unit).unwrap(), CSearcher::create(&heap).unwrap());
    let (index, question) = (CIndex::build(&heap, &grid).unwrap(), plain((0, 0), (99, 0)));
    let result = gw_result { length: 100, goal: 0, end: raw_point((99, 0)), cost: 99.0 };
    for (capacity, status) in [(0, GW_BUFFER_TOO_SMALL), (99, GW_BUFFER_TOO_SMALL), (100, GW_OK)] {
        let expected = Reply { status, result, points: (0..capacity as i32).map(|x| raw_point((x, 0))).collect() };
        assert_eq!(find_path(&map, &unit, (0, 0), (99, 0), capacity), expected);
        assert_eq!(searcher.search(Source::Grid(&grid, 0), &question, capacity), expected);
        assert_eq!(searcher.search(Source::Index(&index), &question, capacity), expected);
    }
}

#[test]
fn one_call_fills_every_capacity() {
    each_scene(110, |random, scene, _, _, _| {
        let (start, goal) = (scene.open_cell(random), scene.cell(random));
        check_capacities(scene, &plain(start, goal), |room| find_path(&scene.map, &scene.unit, start, goal, room));
    });
}

#[test]
fn searches_fill_every_capacity_in_every_shape() {
    let mut partial_paths = 0;
    each_scene(111, |random, scene, grid, index, searcher| {
        for _ in 0..8 {
            let question = scene.any_question(random);
            let whole =
                check_capacities(scene, &question, |room| searcher.search(Source::Grid(grid, 0), &question, room));
            partial_paths += usize::from(whole.status == GW_PARTIAL);
            let question = single(question);
            check_capacities(scene, &question, |room| searcher.search(Source::Index(index), &question, room));
        }
    });
    assert!(partial_paths > 10);
}

#[test]
fn the_last_path_is_handed_out_again_at_every_capacity() {
    each_scene(112, |random, scene, grid, index, searcher| {
        for source in [Source::Grid(grid, 0), Source::Index(index)].repeat(3) {
            let question = single(scene.any_question(random));
            let short = searcher.search(source, &question, 1);
            assert_eq!(check_capacities(scene, &question, |room| searcher.last_path(room)).cut_to(1), short);
        }
    });
}

#[test]
fn a_sliced_search_hands_out_its_path_only_once_finished() {
    each_scene(113, |random, scene, grid, _, searcher| {
        let question = scene.any_question(random);
        assert_eq!(searcher.begin(grid, 0, &question), GW_IN_PROGRESS);
        assert_eq!(searcher.last_path(AMPLE).status, GW_IN_PROGRESS);
        let status = searcher.finish(grid);
        assert_eq!(check_capacities(scene, &question, |room| searcher.last_path(room)).status, status);
    });
}

/// What the header says a batch gives, from the replies of single searches.
fn packed(replies: &[Reply], capacity: usize) -> Batch {
    let mut batch = Batch { status: GW_OK, answers: Vec::new(), points: Vec::new() };
    for reply in replies {
        let Reply { status, result, points } = reply.cut_to(capacity - batch.points.len());
        batch.answers.push(gw_answer { status, offset: batch.points.len() as i32, result });
        batch.points.extend(points);
        if status == GW_BUFFER_TOO_SMALL {
            batch.status = status;
        }
    }
    batch
}

#[test]
fn a_batch_packs_single_answers_into_every_capacity() {
    each_scene(114, |random, scene, grid, index, searcher| {
        let settings = single(scene.any_question(random));
        let mut ends: Vec<_> = (0..4).map(|_| (scene.open_cell(random), scene.cell(random))).collect();
        ends.insert(2, random.pick(&[((-1, 0), (0, 0)), ((0, 0), (0, scene.map.height))]));
        let pairs: Vec<_> = ends.iter().map(|&(start, goal)| raw_pair(start, goal)).collect();
        for source in [Source::Grid(grid, 0), Source::Index(index)] {
            let ask = |&(start, goal)| {
                searcher.search(source, &Question { start, goals: vec![goal], ..settings.clone() }, AMPLE)
            };
            let replies: Vec<Reply> = ends.iter().map(ask).collect();
            for capacity in 0..=replies.iter().map(|reply| reply.points.len()).sum::<usize>() + 1 {
                assert_eq!(searcher.batch(source, &settings, &pairs, capacity), packed(&replies, capacity));
            }
            assert_eq!(searcher.batch(source, &settings, &[], 3), packed(&[], 3));
        }
    });
}

#[test]
fn a_range_fills_every_capacity() {
    each_scene(115, |random, scene, grid, _, searcher| {
        let question = Question { limit: Some(f64::from(scene.unit.costs[0]) * 5.5), ..scene.any_question(random) };
        let whole = searcher.range(grid, 0, &question, AMPLE);
        let cells: Vec<_> = whole.cells.iter().map(|reach| ((reach.point.x, reach.point.y), reach.cost)).collect();
        let listed = (whole.status != GW_START_BLOCKED).then_some(&cells[..]);
        scene.expect(scene.model.check_range(question.start, question.leave, question.limit, listed), &question);
        for capacity in 0..=whole.count {
            let status = if capacity < whole.count { GW_BUFFER_TOO_SMALL } else { whole.status };
            let expected = Range { status, count: cells.len(), cells: whole.cells[..capacity].to_vec() };
            assert_eq!(searcher.range(grid, 0, &question, capacity), expected);
        }
    });
}

#[test]
fn a_field_writes_one_entry_a_cell_however_much_room_it_has() {
    each_scene(116, |random, scene, grid, _, searcher| {
        let question = Question { limit: None, ..scene.any_question(random) };
        let Field { costs, directions, .. } = searcher.field(grid, 0, &question, scene.map.cells.len());
        scene.expect(scene.model.check_field(&question.goals, None, Some(&costs), Some(&directions)), &question);
    });
}

#[test]
fn saving_fills_every_capacity_and_always_gives_the_length() {
    let heap = Heap::default();
    let grid = CGrid::create(&heap, &Map::noise(&mut seeded(117), 12, 9, 20), &walker(1)).unwrap();
    let index = CIndex::build(&heap, &grid).unwrap();
    let whole = index.save();
    for capacity in 0..=whole.len() + 1 {
        let (mut bytes, written) = (vec![0xEE; whole.len() + 16], capacity.min(whole.len()));
        let status = if capacity < whole.len() { GW_BUFFER_TOO_SMALL } else { GW_OK };
        assert_eq!(index.save_to(&mut bytes[..capacity]), (status, whole.len()));
        assert!(bytes[..written] == whole[..written], "capacity {capacity}");
        assert!(bytes[written..].iter().all(|&byte| byte == 0xEE), "capacity {capacity}");
    }
}

#[test]
fn a_null_array_with_no_capacity_asks_for_the_length() {
    let (map, heap) = (Map::filled(5, 1, FLOOR), Heap::default());
    let (grid, searcher) = (CGrid::create(&heap, &map, &walker(0)).unwrap(), CSearcher::create(&heap).unwrap());
    let (index, goal, pair) = (CIndex::build(&heap, &grid).unwrap(), raw_point((4, 0)), raw_pair((0, 0), (4, 0)));
    let saved = index.save();
    let (searcher, grid, index, none) = (searcher.raw(), grid.raw(), index.raw(), null_mut());
    let (mut results, mut answers) = ([NO_RESULT; 5], [gw_answer::default(); 2]);
    let (mut count, mut length) = (0, 0);
    // SAFETY: the objects are alive, each NULL array has capacity 0, and the rest come from references.
    let statuses = unsafe {
        [
            gw_find_path(map.cells.as_ptr(), 5, 1, 0, null(), 0, 0, 4, 0, none, 0, &mut results[0]),
            gw_search(searcher, grid, null(), 0, 0, 4, 0, none, 0, &mut results[1]),
            gw_search_nearest(searcher, grid, null(), 0, 0, &goal, 1, none, 0, &mut results[2]),
            gw_index_search(searcher, index, null(), 0, 0, 4, 0, none, 0, &mut results[3]),
            gw_searcher_path(searcher, none, 0, &mut results[4]),
            gw_search_batch(searcher, grid, null(), &pair, 1, none, 0, &mut answers[0]),
            gw_index_search_batch(searcher, index, null(), &pair, 1, none, 0, &mut answers[1]),
            gw_movement_range(searcher, grid, null(), 0, 0, null_mut(), 0, &mut count),
            gw_index_save(index, null_mut(), 0, &mut length),
        ]
    };
    assert_eq!(statuses, [GW_BUFFER_TOO_SMALL; 9]);
    assert_eq!((results.map(|result| result.length), answers.map(|answer| answer.result.length)), ([5; 5], [5; 2]));
    assert_eq!((count, length), (5, saved.len() as u64));
}
