//! Many threads share one grid and one index.

use crate::{cases::*, generate::Map, oracle::Question};
use gridwave::{Index, Searcher};
use std::{sync::Barrier, thread};

#[test]
fn eight_threads_get_the_answers_that_one_does() {
    let random = &mut seeded(50);
    let scene = Scene::new(Map::rooms(random, 200, 200, 14), walker(1));
    let index = Index::build(&scene.grid, 0).unwrap();
    let questions: Vec<Question> = (0..200).map(|_| scene.any_question(random)).collect();
    let answer_all = || {
        let mut searcher = Searcher::new();
        let both = |question: &Question| {
            let (start, goal) = (point(question.start), point(question.goals[0]));
            let indexed = answer(searcher.search_index(&index, &options(question), start, goal).unwrap());
            (indexed, ask(&mut searcher, &scene.grid, 0, question))
        };
        questions.iter().map(both).collect::<Vec<_>>()
    };
    let (alone, together) = (answer_all(), Barrier::new(8));
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                together.wait();
                assert!(answer_all() == alone);
            });
        }
    });
}
