//! What shapes cost, counted in slices.

use super::*;

/// The slices that a question takes beyond those for the turns of the same path.
fn extra_slices(scene: &Scene, question: &Question) -> u32 {
    let slices = |question: &Question| ask_in_slices(&mut Searcher::new(), &scene.grid, question, 16).1;
    slices(question) - slices(&Question { form: Form::Turns, straight: false, ..question.clone() })
}

#[test]
fn along_a_slanting_corridor_the_work_is_linear_and_sliced() {
    for slope in [(1, 2), (7, 16), (5, 3)] {
        let [short, long] = [240, 1920].map(|width| {
            let scene = Scene::new(slanting_corridor(width, slope), walker(1));
            let (start, goal) = ((0, 0), (width - 1, scene.height - 1));
            [Question { form: Form::Smooth, ..plain(start, goal) }, taut(start, goal), straight(start, goal)]
                .map(|question| extra_slices(&scene, &question))
        });
        for (short, long) in short.into_iter().zip(long) {
            assert!((4 * short..12 * short).contains(&long), "{short} slices, and {long} for eight times as far");
        }
    }
}
