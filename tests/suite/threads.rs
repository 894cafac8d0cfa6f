//! Many threads share one grid and one index.

use crate::{cases::*, oracle::Question};
use gridwave::{Index, Searcher};
use std::{sync::Barrier, thread};

const THREADS: usize = 8;

/// Each thread's work must give the same when all run at once as when it runs alone.
fn assert_same_together<T: PartialEq + Send>(work: impl Fn(usize) -> T + Sync) {
    let together = Barrier::new(THREADS);
    thread::scope(|scope| {
        let alone: Vec<T> = (0..THREADS).map(&work).collect();
        for (number, alone) in alone.into_iter().enumerate() {
            let (together, work) = (&together, &work);
            scope.spawn(move || {
                together.wait();
                assert!(work(number) == alone, "thread {number}");
            });
        }
    });
}

#[test]
fn eight_threads_get_the_answers_that_one_does() {
    let random = &mut seeded(50);
    let scene = Scene::new(Map::rooms(random, 200, 200, 14), walker(1));
    let index = Index::build(&scene.grid, 0).unwrap();
    let questions: Vec<Question> = (0..100).map(|_| scene.any_question(random)).collect();
    assert_same_together(|_| {
        let mut searcher = Searcher::new();
        let both = |question: &Question| {
            (ask_index(&mut searcher, &index, &question.for_index()), ask(&mut searcher, &scene.grid, 0, question))
        };
        questions.iter().map(both).collect::<Vec<_>>()
    });
}

#[test]
fn each_thread_has_an_overlay_of_its_own() {
    let random = &mut seeded(51);
    for _ in 0..6 {
        let map = any_map(random, 130, 70);
        let scene = Scene::any(random, map);
        let overlays = [(); THREADS].map(|()| any_overlay(random, scene.width, scene.height));
        let questions = [(); 8].map(|()| scene.any_question(random));
        assert_same_together(|number| {
            let mut searcher = Searcher::new();
            let overlaid =
                questions.clone().map(|question| Question { overlay: Some(overlays[number].clone()), ..question });
            scene.check_once(&overlaid[0], |asked| ask(&mut searcher, &scene.grid, 0, asked));
            let field = ask_field(&mut searcher, &scene.grid, 0, &overlaid[0]);
            (field, overlaid.map(|question| ask(&mut searcher, &scene.grid, 0, &question)))
        });
    }
}
