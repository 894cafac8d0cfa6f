//! Damages a saved index, repairs its envelope, and queries whatever still loads.

use crate::{
    abi::*,
    client::raw_rules,
    generate::Map,
    heap::Heap,
    input::Input,
    oracle::Unit,
    query::{draw_limit, options},
    reply::Reply,
    tamper::*,
};
use std::ptr;

pub fn run(bytes: &[u8]) {
    let input = &mut Input(bytes);
    let saved = bake(input);
    let mut body = body_of(&saved);
    for _ in 0..input.below(8) {
        damage(&mut body, |bound| input.below(bound));
    }
    let stored = seal(&saved, &body);

    let (heap, mut index) = (Heap::default(), ptr::null_mut());
    let status = unsafe { gw_index_load(stored.as_ptr(), stored.len() as u64, &heap.hooks(), &mut index) };
    assert_in_proportion(&heap, INDEX_BYTES_PER_BYTE, stored.len());
    if status == GW_OK {
        let [width, height] = [0, 1].map(|field| i32::from_le_bytes(body.as_chunks().0[field]));
        assert_in_proportion(&query(input, index, width, height), SEARCHER_BYTES_PER_BYTE, stored.len());
        assert_eq!(save(index).len(), stored.len());
    } else {
        assert_eq!((status, index), (GW_ERROR_INDEX_DAMAGED, ptr::null_mut()));
        assert_ne!(stored, saved, "an undamaged index was refused");
    }
    unsafe { gw_index_destroy(index) };
    assert_eq!(heap.held(), 0, "leaked");
}

fn save(index: *const gw_index) -> Vec<u8> {
    let mut length = 0;
    assert_eq!(unsafe { gw_index_save(index, ptr::null_mut(), 0, &mut length) }, GW_BUFFER_TOO_SMALL);
    let mut bytes = vec![0; length as usize];
    assert_eq!(unsafe { gw_index_save(index, bytes.as_mut_ptr(), length, &mut length) }, GW_OK);
    bytes
}

/// The map is kept small because building its index takes most of a run.
fn bake(input: &mut Input) -> Vec<u8> {
    let (long, short) = (input.pick(&[1, 3, 5, 8, 12, 16, 20, 66]), input.between(1, 14));
    let [width, height] = input.pick(&[[long, short], [short, long]]);
    let map = Map::draw_sized(input, width, height);
    let unit = Unit { moves: input.below(2) as u32, diagonal_one: input.one_in(2), ..Unit::default() };
    let (mut grid, mut index) = (ptr::null_mut(), ptr::null_mut());
    unsafe {
        assert_eq!(
            gw_grid_create(map.cells.as_ptr(), width, height, 0, &raw_rules(&unit), ptr::null(), &mut grid),
            GW_OK
        );
        assert_eq!(gw_index_build(grid, ptr::null(), &mut index), GW_OK);
        let saved = save(index);
        gw_index_destroy(index);
        gw_grid_destroy(grid);
        saved
    }
}

/// A damaged index may give wrong paths, but only ones inside the map. Returns the searcher's heap.
fn query(input: &mut Input, index: *const gw_index, width: i32, height: i32) -> Heap {
    let (heap, mut searcher) = (Heap::default(), ptr::null_mut());
    assert_eq!(unsafe { gw_searcher_create(&heap.hooks(), &mut searcher) }, GW_OK);
    let outline = Map { width, height, cells: Vec::new() };
    let inside = |point: &gw_point| (0..width).contains(&point.x) && (0..height).contains(&point.y);
    let ask = |options: gw_options, gw_pair { start, goal }| {
        let mut reply = Reply::of(16, |path, capacity, result| unsafe {
            gw_index_search(searcher, index, &options, start.x, start.y, goal.x, goal.y, path, capacity, result)
        });
        if reply.status == GW_BUFFER_TOO_SMALL {
            reply = Reply::held_by(searcher, reply.result.length as usize);
        }
        assert!(
            is_allowed(reply.status) && reply.points.iter().all(inside),
            "{options:?} {start:?} {goal:?} {reply:?}"
        );
    };

    let first = gw_pair { start: outline.point(input), goal: outline.point(input) };
    let limit = draw_limit(input);
    for flags in 0..=GW_CLOSEST | GW_LEAVE_BLOCKED_START | GW_LIMIT_COST {
        (GW_SHAPE_CELLS..=GW_SHAPE_SMOOTH).for_each(|shape| ask(options(0, flags, shape, limit), first));
    }

    // Few paths cross the damage, so ask for many.
    let cell = |number: i32| gw_point { x: number % width, y: number / width % height };
    let (from, to) = (input.between(0, 255), input.between(0, 255));
    let pairs: Vec<_> = (0..32).map(|n| gw_pair { start: cell(from + 37 * n), goal: cell(to + 101 * n) }).collect();
    let options = options(0, 0, input.below(3) as u32, 0.0);
    pairs.iter().for_each(|&pair| ask(options, pair));

    let (mut points, mut answers) = ([gw_point::default(); 64], [gw_answer::default(); 4]);
    let status = unsafe {
        gw_index_search_batch(
            searcher,
            index,
            &options,
            pairs.as_ptr(),
            4,
            points.as_mut_ptr(),
            64,
            answers.as_mut_ptr(),
        )
    };
    assert!(is_allowed(status) && answers.iter().all(|answer| is_allowed(answer.status)) && points.iter().all(inside));

    unsafe { gw_searcher_destroy(searcher) };
    assert_eq!(heap.held(), 0, "leaked");
    heap
}
