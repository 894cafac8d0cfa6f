//! Damages a saved index, repairs its envelope, and queries whatever still loads.

use crate::{
    abi::*,
    client::*,
    generate::{Map, Random, any_world, plain, walker},
    heap::Heap,
    input::Input,
    oracle::{Form, Question},
    query::draw_limit,
    tamper::*,
};
use std::sync::LazyLock;

/// A build takes far longer than a load, so each run starts from one of these: the frozen files, then small indexes
/// of even ground and of any world.
static SAVED: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let random = &mut Random(1);
    let heap = Heap::default();
    let baked = (0..57).map(|number| {
        let (map, unit) = if number < 12 {
            (Map::noise(random, 12, 8, 15), walker(number % 2))
        } else {
            let map = Map::noise(random, 6, 4, 10).with_terrain(random);
            any_world(random, map)
        };
        let grid = CGrid::create(&heap, &map, &unit).unwrap();
        CIndex::build(&heap, &grid).unwrap().save()
    });
    FROZEN.into_iter().map(<[u8]>::to_vec).chain(baked).collect()
});

pub fn run(bytes: &[u8]) {
    let input = &mut Input(bytes);
    let saved = &SAVED[input.below(SAVED.len())];
    let mut body = body_of(saved);
    for _ in 0..input.between(1, 3) {
        damage(&mut body, |bound| input.below(bound));
    }
    let stored = seal(saved, &body);

    let heap = Heap::default();
    match CIndex::load(&heap, &stored) {
        Ok(index) => {
            query(input, &index, stored.len());
            // Version 1 is saved again as version 2.
            if stored[8] > 1 && input.one_in(4) {
                assert!(index.save() == stored, "loading changed the bytes");
            }
        }
        Err(status) => assert!(status == GW_ERROR_INDEX_DAMAGED && stored != *saved, "status {status}"),
    }
    assert_in_proportion(&heap, INDEX_BYTES_PER_BYTE, stored.len());
    assert_eq!(heap.held(), 0, "leaked");
}

/// A damaged index may give wrong paths, but only ones inside the map.
fn query(input: &mut Input, index: &CIndex, stored_length: usize) {
    let heap = Heap::default();
    let mut searcher = CSearcher::create(&heap).unwrap();
    let (width, height) = index.size();
    let inside = |point: &gw_point| (0..width).contains(&point.x) && (0..height).contains(&point.y);
    let mut draw_cell = || (input.between(0, width - 1), input.between(0, height - 1));
    let pairs = [(); 3].map(|()| raw_pair(draw_cell(), draw_cell()));
    let batch = searcher.batch(Source::Index(index), &Question::default(), &pairs, 64);
    assert!(is_allowed(batch.status) && batch.answers.iter().all(|answer| is_allowed(answer.status)), "{batch:?}");
    assert!(batch.points.iter().all(inside), "{batch:?}");

    let question = Question {
        closest: input.one_in(2),
        leave: input.one_in(2),
        limit: input.one_in(3).then(|| draw_limit(input)),
        form: input.pick(&[Form::Cells, Form::Turns, Form::Smooth]),
        ..plain(cell_at(pairs[0].start), cell_at(pairs[0].goal))
    };
    let mut reply = searcher.search(Source::Index(index), &question, 16);
    if reply.status == GW_BUFFER_TOO_SMALL {
        reply = searcher.last_path(reply.result.length as usize);
    }
    assert!(is_allowed(reply.status) && reply.points.iter().all(inside), "{question:?}: {reply:?}");
    drop(searcher);
    assert_in_proportion(&heap, SEARCHER_BYTES_PER_BYTE, stored_length);
    assert_eq!(heap.held(), 0, "leaked");
}
