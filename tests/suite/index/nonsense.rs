//! Bytes with a good checksum that gridwave did not write.

use super::{cluttered_scene, layout::in_every_regime};
use crate::{
    abi::*,
    cases::*,
    client::{CIndex, CSearcher, Source, raw_pair},
    generate::{Map, Random},
    heap::Heap,
    oracle::{Form, Question},
    tamper::*,
};
use gridwave::{Index, Options, Searcher};

/// Answers may be wrong, but their points lie on the map. Returns how many queries noticed the damage.
fn query(random: &mut Random, index: &CIndex, stored: &[u8]) -> usize {
    let [width, height] = [0, 1].map(|field| i32::from_le_bytes(body_of(stored).as_chunks().0[field]));
    let inside = |point: &gw_point| (0..width).contains(&point.x) && (0..height).contains(&point.y);
    let (heap, room) = (Heap::default(), 2 * (width * height) as usize);
    let (mut searcher, mut pairs, mut noticed) = (CSearcher::create(&heap).unwrap(), Vec::new(), 0);
    for _ in 0..24 {
        let [start, goal] = [(); 2].map(|()| (random.below(width), random.below(height)));
        let (closest, leave, limit) = (random.one_in(4), random.one_in(4), random.one_in(4).then_some(9.0));
        let form = random.pick(&[Form::Cells, Form::Turns, Form::Smooth]);
        let question = Question { closest, leave, limit, form, ..plain(start, goal) };
        let reply = searcher.search(Source::Index(index), &question, room);
        assert!(is_allowed(reply.status) && reply.points.iter().all(inside), "{question:?}: {reply:?}");
        assert_ne!(reply.status, GW_BUFFER_TOO_SMALL, "{question:?}: the path is far longer than the map is large");
        noticed += usize::from(reply.status == GW_ERROR_INDEX_DAMAGED);
        pairs.push(raw_pair(start, goal));
    }
    let batch = searcher.batch(Source::Index(index), &Question::default(), &pairs[..8], room);
    assert!(is_allowed(batch.status) && batch.answers.iter().all(|answer| is_allowed(answer.status)), "{batch:?}");
    assert!(batch.points.iter().all(inside), "{batch:?}");
    drop(searcher);
    assert_in_proportion(&heap, SEARCHER_BYTES_PER_BYTE, stored.len());
    assert_eq!(heap.held(), 0);
    noticed
}

#[test]
fn nonsense_cannot_crash_hang_or_overallocate() {
    let random = &mut seeded(100);
    let (mut refused, mut loaded, mut noticed) = (0, 0, 0);
    let mut scenes: Vec<_> = [0, 1].repeat(5).into_iter().map(|moves| cluttered_scene(random, moves)).collect();
    for _ in 0..10 {
        let map = Map::noise(random, 8, 6, 10).with_terrain(random);
        scenes.push(Scene::world(random, map));
    }
    let built = scenes.iter().map(|scene| in_every_regime(&Index::build(&scene.grid, 0).unwrap().save(), scene));
    for forms in built.chain(FROZEN.map(|file| vec![file.to_vec()])) {
        for saved in forms.iter().cycle().take(1000) {
            let mut body = body_of(saved);
            (0..random.pick(&[1, 1, 2, 4]))
                .for_each(|_| damage(&mut body, |bound| random.below(bound as i32) as usize));
            let (stored, heap) = (seal(saved, &body), Heap::default());
            match CIndex::load(&heap, &stored) {
                Ok(index) => (loaded, noticed) = (loaded + 1, noticed + query(random, &index, &stored)),
                Err(GW_ERROR_INDEX_DAMAGED) => refused += 1,
                Err(status) => panic!("status {status} for {stored:?}"),
            }
            assert_in_proportion(&heap, INDEX_BYTES_PER_BYTE, stored.len());
            assert_eq!(heap.held(), 0);
        }
    }
    assert!(refused > 1000 && loaded > 1000 && noticed > 20, "{refused} refused, {loaded} loaded, {noticed} noticed");
}

#[test]
fn a_point_index_that_loads_gives_only_paths_that_can_be_walked() {
    let (random, mut searcher, mut loaded) = (&mut seeded(101), Searcher::new(), 0);
    let scene = Scene::new(Map::noise(random, 8, 6, 10).with_terrain(random), unit(2, false, 1, [1, 2, 3, 5, 9]));
    let [saved, bare] = &in_every_regime(&Index::build(&scene.grid, 0).unwrap().save(), &scene)[..] else { panic!() };
    for _ in 0..4000 {
        let mut body = body_of(saved);
        let mut accelerator = body.split_off(body_of(bare).len());
        damage(&mut accelerator, |bound| random.below(bound as i32) as usize);
        let Ok(index) = Index::load(&seal(saved, &[body, accelerator].concat())) else { continue };
        loaded += 1;
        for _ in 0..10 {
            let ends = [(); 2].map(|()| point(scene.open_cell(random)));
            let Ok(path) = searcher.search_index(&index, &Options::default(), ends[0], ends[1]) else { continue };
            let (points, cost) = (path.to_vec(), path.cost());
            assert!(points.is_empty() || [points[0], points[points.len() - 1]] == ends);
            // No step is cheaper than the cheapest way between its ends, and a step through a wall has no such way.
            let least: f64 =
                points.windows(2).map(|step| scene.outward(cell_of(step[0]))[scene.index(cell_of(step[1]))]).sum();
            assert!(least <= cost + 1e-6, "{points:?} cannot be walked for {cost}");
        }
    }
    assert!(loaded > 50, "{loaded}");
}

#[test]
fn a_few_bytes_that_claim_the_largest_map_allocate_nothing() {
    let side = 32_768_i32.to_le_bytes();
    let settings: [&[u8]; 2] = [&[1, 0, 1, 1], &[1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0]];
    for (version, settings) in (1..).zip(settings) {
        let signature = [&b"\x89GWINDEX"[..], &[version, 0, 0, 0]].concat();
        let heap = Heap::default();
        let stored = seal(&signature, &[&side[..], &side, settings, &[0; 64]].concat());
        assert_eq!(CIndex::load(&heap, &stored).err(), Some(GW_ERROR_INDEX_DAMAGED));
        assert_eq!(heap.peak(), 0);
    }
}
