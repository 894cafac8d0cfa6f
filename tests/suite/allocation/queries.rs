//! Fails each allocation that a searcher makes.

use super::*;
use crate::{
    index::layout::in_every_regime,
    oracle::{self, Area, Form, Overlay, Unit},
};

/// Gives `attempt` a new searcher for each allocation that it makes, with that one set to fail. It returns the
/// error that it met, if any, and must leave the searcher to give what `job` expects.
fn fail_each_in(
    job: &Job,
    source: Source,
    mut attempt: impl FnMut(&mut CSearcher, &Output) -> Option<gw_status>,
) -> usize {
    let expected = job.expected(source);
    each_allocation(|successes| {
        let heap = Heap::default();
        let mut searcher = CSearcher::create(&heap).unwrap();
        heap.fail_after(successes);
        let (error, failed) = (attempt(&mut searcher, &expected), heap.take_failure());
        assert_eq!(error, failed.then_some(GW_ERROR_OUT_OF_MEMORY), "allocation {successes} of {job:?}");
        assert_eq!(searcher.bytes(), heap.held());
        if failed {
            assert_eq!(
                job.run(&mut searcher, source).as_ref(),
                Ok(&expected),
                "after allocation {successes} of {job:?}"
            );
        }
        drop(searcher);
        assert_eq!(heap.held(), 0);
        failed
    })
}

fn fail_each_in_every_job(random: &mut Random, scene: &Scene, source: Source) -> usize {
    let fail_each = |job| fail_each_in(job, source, |searcher, _| job.run(searcher, source).err());
    let jobs = Job::all(random, scene, source);
    jobs.iter().map(fail_each).sum()
}

#[test]
fn a_failed_query_on_a_grid_succeeds_when_asked_again() {
    let (random, heap, mut failures) = (&mut seeded(130), Heap::default(), 0);
    for scene in scenes(random, 70, 40) {
        let grid = CGrid::create(&heap, &scene.map, &scene.unit).unwrap();
        failures += (0..2).map(|_| fail_each_in_every_job(random, &scene, Source::Grid(&grid, 0))).sum::<usize>();
    }
    assert!(failures > 1000, "{failures}");
}

#[test]
fn a_failed_query_on_an_index_succeeds_when_asked_again() {
    let (random, heap, mut failures) = (&mut seeded(131), Heap::default(), 0);
    for scene in index_scenes(random, 14) {
        let grid = CGrid::create(&heap, &scene.map, &scene.unit).unwrap();
        for stored in in_every_regime(&CIndex::build(&heap, &grid).unwrap().save(), &scene.model) {
            failures += fail_each_in_every_job(random, &scene, Source::Index(&CIndex::load(&heap, &stored).unwrap()));
        }
    }
    assert!(failures > 1000, "{failures}");
}

/// Fails each allocation of a sliced search, which is then advanced again. Returns how often that was.
fn resume_after_each_failure(grid: &CGrid, question: Question, area: usize) -> usize {
    let job = Job { kind: Kind::Search, question, area };
    let mut resumed = 0;
    fail_each_in(&job, Source::Grid(grid, 0), |searcher, expected| {
        let begun = searcher.begin(grid, 0, &job.question);
        if begun < 0 {
            return Some(begun);
        }
        let error = Some(searcher.finish(grid)).filter(|&status| status < 0);
        if error.is_some() {
            searcher.finish(grid);
            resumed += 1;
        }
        assert_eq!(&Output::Path(searcher.last_path(area)), expected, "{job:?}");
        error
    });
    resumed
}

#[test]
fn a_sliced_search_carries_on_after_a_failed_slice() {
    let (random, heap, mut resumed) = (&mut seeded(132), Heap::default(), 0);
    for scene in scenes(random, 70, 40).iter().cycle().take(160) {
        let grid = CGrid::create(&heap, &scene.map, &scene.unit).unwrap();
        resumed += resume_after_each_failure(&grid, scene.any_question(random), scene.area());
    }
    assert!(resumed > 300, "{resumed}");
}

/// Random questions are often answered at once. These all go from a corner to the middle, each with one option.
#[test]
fn a_long_query_with_each_option_survives_each_failure() {
    let random = &mut seeded(136);
    let mut map = Map::noise(random, 120, 60, 8).with_terrain(random);
    map.fill((0, 0), 6, 6, FLOOR);
    map.fill((57, 27), 7, 7, FLOOR);
    let marks = |is_marked: fn(i32, i32) -> bool, mark: u8| {
        Some(Overlay::new(Map::drawn(120, 60, |x, y| u8::from(is_marked(x, y)) * mark).cells))
    };
    let long = plain((0, 0), (60, 30));
    let shut_in = marks(|x, y| (x - 60).abs().max((y - 30).abs()) == 2, Overlay::WALL);
    let questions = [
        Question { overlay: marks(|x, y| (x + y) % 5 == 0, 9), ..long.clone() },
        Question { overlay: shut_in.clone(), ..long.clone() },
        Question { overlay: shut_in, closest: true, ..long.clone() },
        Question { area: Area::Adjacent, ..long.clone() },
        Question { area: Area::Radius(9), ..long.clone() },
        Question { area: Area::Adjacent, goals: (40..80).map(|x| (x, 30)).collect(), nearest: true, ..long.clone() },
        Question { form: Form::Taut, ..long.clone() },
        Question { turn_cost: 0.5, ..long.clone() },
        Question {
            goals: vec![(60, 30), (58, 28)],
            goal_costs: Some([1.0, 40.0].into()),
            nearest: true,
            ..long.clone()
        },
        Question { form: Form::Smooth, straight: true, ..long },
    ];
    let stairs = vec![oracle::Link { from: (3, 3), to: (30, 20), extra_cost: 1 }];
    let wide_costs = Some(cost_table(WIDE_TABLES[0]));
    let hex = Unit { wrap_x: true, wide_costs, links: stairs, ..walker(oracle::ODD_ROWS) };
    let waves = Floats::drawn(120, 60, |x, y| 1.0 + ((x / 5 + y / 7) % 9) as f32 * 0.37).values;
    let hiker = Unit { own_costs: waves.clone(), heights: waves, climb_cost: 2.0, by_mean: true, ..walker(1) };
    let heap = Heap::default();
    for unit in [walker(0), unit(1, false, 1, TABLES[2]), hex, hiker] {
        let grid = CGrid::create(&heap, &map, &unit).unwrap();
        let source = Source::Grid(&grid, 0);
        for question in &questions {
            assert!(resume_after_each_failure(&grid, question.clone(), map.cells.len()) > 0, "{question:?}");
            // A field takes no cost of turning, and a range does.
            for kind in [Kind::Search, if question.turn_cost > 0.0 { Kind::Range } else { Kind::Field }] {
                let job = Job { kind, question: question.clone(), area: map.cells.len() };
                assert!(fail_each_in(&job, source, |searcher, _| job.run(searcher, source).err()) > 0, "{job:?}");
            }
        }
    }
}

#[test]
fn a_failed_reserve_leaves_the_searcher_usable() {
    let (random, heap) = (&mut seeded(133), Heap::default());
    for scene in scenes(random, 70, 40) {
        let grid = CGrid::create(&heap, &scene.map, &scene.unit).unwrap();
        let (source, reserve) = (Source::Grid(&grid, 0), |searcher: &mut CSearcher| searcher.reserve(&grid));
        let job = Job::all(random, &scene, source).swap_remove(random.below(5) as usize);
        assert!(fail_each_in(&job, source, |searcher, _| Some(reserve(searcher)).filter(|&status| status < 0)) > 0);
    }
}

#[test]
fn a_failed_reserve_gives_back_what_it_took() {
    let random = &mut seeded(135);
    let grid_heap = Heap::default();
    for (number, scene) in scenes(random, 130, 70).iter().enumerate() {
        let grid = CGrid::create(&grid_heap, &scene.map, &scene.unit).unwrap();
        let earlier = (number % 2 == 1).then(|| scene.any_question(random));
        let failures = each_allocation(|successes| {
            let heap = Heap::default();
            let mut searcher = CSearcher::create(&heap).unwrap();
            let last = earlier.as_ref().map(|question| searcher.search(Source::Grid(&grid, 0), question, scene.area()));
            let held = heap.held();
            heap.fail_after(successes);
            let failed = searcher.reserve(&grid) == GW_ERROR_OUT_OF_MEMORY;
            assert_eq!(failed, heap.take_failure());
            if failed {
                assert!(heap.held() <= held, "allocation {successes}: {} bytes, up from {held}", heap.held());
                assert!(last.is_none_or(|last| last == searcher.last_path(scene.area())), "the last path is lost");
            }
            failed
        });
        assert!(failures > 0);
    }
}

/// Fails each allocation of a second search. Returns how many there were.
fn check_last_path_is_kept(source: Source, [first, second]: [Question; 2], area: usize) -> usize {
    each_allocation(|successes| {
        let heap = Heap::default();
        let mut searcher = CSearcher::create(&heap).unwrap();
        let last = searcher.ask(source, &first);
        heap.fail_after(successes);
        let failed = searcher.search(source, &second, area).status == GW_ERROR_OUT_OF_MEMORY;
        assert_eq!(failed, heap.take_failure());
        if failed {
            assert_eq!(searcher.last_answer(), last, "{first:?}, then allocation {successes} of {second:?}");
        }
        failed
    })
}

#[test]
fn a_failed_search_leaves_the_last_path_as_it_was() {
    let (random, heap, mut failures) = (&mut seeded(134), Heap::default(), [0; 2]);
    for scene in scenes(random, 70, 40).iter().cycle().take(160) {
        let grid = CGrid::create(&heap, &scene.map, &scene.unit).unwrap();
        let questions = [(); 2].map(|()| scene.any_question(random));
        failures[0] += check_last_path_is_kept(Source::Grid(&grid, 0), questions, scene.map.cells.len());
    }
    for scene in index_scenes(random, 54) {
        let index = CIndex::build(&heap, &CGrid::create(&heap, &scene.map, &scene.unit).unwrap()).unwrap();
        let questions = [(); 2].map(|()| scene.any_question(random).for_index());
        failures[1] += check_last_path_is_kept(Source::Index(&index), questions, scene.map.cells.len());
    }
    assert!(failures.iter().all(|&count| count > 100), "{failures:?}");
}
