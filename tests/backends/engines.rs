//! Each engine is made to answer every query that it can, also those for which another would be chosen.

use super::{
    backends, grid_on,
    support::{
        cases::*,
        oracle::{Answer, Cell, Question, Status, Unit},
    },
};
use crate::{Grid, Searcher, search::Kind};

/// All that is repeatable about one question.
#[derive(PartialEq)]
struct Outputs {
    whole: Answer,
    sliced: (Answer, u32),
    field: FlowField,
    range: Option<Vec<(Cell, f64)>>,
}

/// How many searches, fields and ranges the forced engine ended, not counting those with nothing to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Runs {
    searches: usize,
    fields: usize,
    ranges: usize,
}

struct Trial {
    kind: Kind,
    searcher: Searcher,
    runs: Runs,
}

impl Trial {
    fn new(kind: Kind) -> Self {
        let mut searcher = Searcher::new();
        searcher.force(Some(kind));
        Self { kind, searcher, runs: Runs::default() }
    }

    fn ran(&self, had_work: bool) -> usize {
        usize::from(had_work && self.searcher.last_engine() == self.kind)
    }

    fn ask(&mut self, grid: &Grid, question: &Question) -> Outputs {
        let whole = ask(&mut self.searcher, grid, 0, question);
        self.runs.searches += self.ran(whole.points.len() > 2);
        let sliced = ask_in_slices(&mut self.searcher, grid, question, 13);
        assert_eq!(sliced.0, whole, "{:?}, {question:?}", self.kind);
        let field = ask_field(&mut self.searcher, grid, 0, question);
        self.runs.fields += self.ran(field.status == Status::Found);
        let range = ask_range(&mut self.searcher, grid, 0, question);
        self.runs.ranges += self.ran(range.as_ref().is_some_and(|range| range.len() > 2));
        Outputs { whole, sliced, field, range }
    }
}

/// The oracle checks the first backend's outputs, and every other backend must give the same bits.
fn check_engine(kind: Kind, random: &mut Random, scene_of: impl Fn(&mut Random, Map) -> Scene) -> Runs {
    let mut trials: Vec<_> = backends().into_iter().map(|backend| (backend, Trial::new(kind))).collect();
    for number in 0..150 {
        let map = if number % 50 == 49 { any_map(random, 200, 140) } else { small_map(random) };
        let scene = scene_of(random, map);
        let start = scene.open_cell(random);
        let outward = scene.outward(start);
        let questions = [plain(start, scene.open_cell(random)), scene.question(random, start, Some(&outward))];
        let mut outputs = trials.iter_mut().map(|(backend, trial)| {
            let grid = linked(grid_on(*backend, &view(&scene.map), &rules(&scene.unit)), &scene.unit);
            (*backend, questions.each_ref().map(|question| trial.ask(&grid, question)))
        });
        let (_, first) = outputs.next().unwrap();
        for (backend, other) in outputs {
            scene.expect(if other == first { Ok(()) } else { Err(format!("{backend:?} differs")) }, &questions);
        }
        let searcher = &mut trials[0].1.searcher;
        for (question, Outputs { whole, field, range, .. }) in questions.iter().zip(first) {
            assert_eq!(scene.search(searcher, &outward, question), whole);
            scene.expect(
                scene.check_field(question, field.status, Some(&field.costs), Some(&field.directions)),
                question,
            );
            scene.expect(scene.check_range(question, range.as_deref()), question);
        }
    }
    let runs = trials[0].1.runs;
    assert!(trials.iter().all(|(_, trial)| trial.runs == runs), "some backend used another engine");
    runs
}

/// Even ground, whatever terrain the map has.
fn even(random: &mut Random, map: Map, moves: u32) -> Scene {
    Scene::new(map, unit(moves, random.one_in(3), random.pick(&[1, 1, 1, 2]), [random.pick(&[1, 7, 255]); 5]))
}

#[test]
fn the_general_search_answers_everything() {
    let runs = check_engine(Kind::General, &mut seeded(300), Scene::any);
    assert!(runs.searches > 80 && runs.fields > 200 && runs.ranges > 150, "{runs:?}");
}

#[test]
fn tiles_answer_searches_fields_and_ranges() {
    let runs = check_engine(Kind::Tiles, &mut seeded(301), Scene::any);
    assert!(runs.searches > 60 && runs.fields > 150 && runs.ranges > 100, "{runs:?}");
}

#[test]
fn jumps_answer_searches_on_even_and_nearly_even_ground() {
    let runs = check_engine(Kind::Jump, &mut seeded(302), |random, map| {
        let moves = random.below(4) as u32;
        even(random, map, moves)
    });
    assert!(runs.searches > 60, "{runs:?}");
    let runs = check_engine(Kind::Jump, &mut seeded(303), |random, Map { width, height, .. }| {
        let kind = random.below(Map::KINDS);
        let map = Map::of_kind(random, kind, width, height).with_odd_cells(random);
        Scene::new(map, unit(random.below(4) as u32, random.one_in(3), 1, [3, 1, 2, 4, 9]))
    });
    assert!(runs.searches > 30, "{runs:?}");
}

/// On dearer ground, the longest path on the largest map would leave no room for a heading beside its cost.
#[test]
fn jumps_take_steps_that_cost_up_to_4095() {
    for cost in [4095, 4096] {
        let scene = Scene::new(Map::filled(40, 30, FLOOR), Unit { wide_costs: Some([cost; 256]), ..walker(1) });
        let mut trial = Trial::new(Kind::Jump);
        scene.search(&mut trial.searcher, &scene.outward((0, 0)), &plain((0, 0), (39, 20)));
        assert_eq!(trial.searcher.last_engine() == Kind::Jump, cost == 4095);
    }
}

#[test]
fn both_floods_of_bits_answer_four_way_searches() {
    for kind in [Kind::Breadth, Kind::Detour] {
        let runs = check_engine(kind, &mut seeded(304), |random, map| even(random, map, 0));
        assert!(runs.searches > 60, "{kind:?}: {runs:?}");
    }
}

#[test]
fn waves_answer_fields_on_even_ground() {
    let runs = check_engine(Kind::Wave, &mut seeded(305), |random, map| {
        let moves = random.below(4) as u32;
        even(random, map, moves)
    });
    assert!(runs.fields > 150, "{runs:?}");
}
