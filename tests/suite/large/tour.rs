//! Puts each kind of question to one world, with as few floods of the oracle as will do.

use crate::{
    cases::*,
    oracle::{Area, Cell, Form, Model, Question},
};
use gridwave::{Crowd, Effort, Index, Options, Searcher, find_path};
use std::ops::ControlFlow;

/// The oracle's search with turns takes several times as long as one without.
const MOST_CELLS_FOR_TURNS: usize = 1_300_000;

/// A start, and the oracle's costs from it.
struct Origin {
    start: Cell,
    outward: Vec<f64>,
}

impl Origin {
    /// One that can reach much of the map, if a few tries find one.
    fn new(random: &mut Random, scene: &Scene) -> Self {
        let mut tries = 0;
        loop {
            let start = scene.open_cell(random);
            let outward = scene.outward(start);
            tries += 1;
            if tries == 5 || outward.iter().filter(|cost| cost.is_finite()).count() > scene.area() / 8 {
                return Self { start, outward };
            }
        }
    }

    /// Plain ones, to the dearest point and to points at each scale of distance, and then a few of any kind. None has
    /// an overlay or turns, so the same costs serve for all.
    fn questions(&self, random: &mut Random, scene: &Scene) -> Vec<Question> {
        let Self { start, ref outward } = *self;
        let reached = scene.cells().zip(outward).filter(|(_, cost)| cost.is_finite());
        let dearest = reached.max_by(|a, b| a.1.total_cmp(b.1)).map_or(start, |(cell, _)| cell);
        let mut questions = vec![plain(start, dearest), plain(start, scene.open_cell(random))];
        for reach in [40, 200, 700] {
            let mut near = |at: i32, side: i32| (at + random.between(-reach, reach)).clamp(0, side - 1);
            questions.push(plain(start, (near(start.0, scene.width), near(start.1, scene.height))));
        }
        for _ in 0..4 {
            let question = scene.question(random, start, Some(outward));
            questions.push(Question { overlay: None, turn_cost: 0.0, facing: None, ..near_goals_only(question) });
        }
        questions
    }
}

/// The oracle floods a goal's whole radius, once for each goal.
fn near_goals_only(question: Question) -> Question {
    let area = if let Area::Radius(steps) = question.area { Area::Radius(steps.min(40)) } else { question.area };
    Question { area, ..question }
}

pub fn tour(random: &mut Random, mut scene: Scene) {
    let searcher = &mut Searcher::new();
    let origin = Origin::new(random, &scene);
    searches(random, &scene, searcher, &origin);
    index(random, &scene, searcher, &origin);
    if scene.unit.footprint() == (1, 1) {
        crowd(random, &scene, &origin);
    }

    let goals = vec![origin.start, scene.open_cell(random), scene.open_cell(random)];
    let aim = scene.with_goal_costs(random, Question { goals, form: Form::Taut, ..plain((0, 0), (0, 0)) });
    let mut field = aimed(&scene.grid, &aim);
    let once = scene.field(searcher, &aim);
    assert!(read_out(&mut field, &scene.grid).costs == once.costs, "a kept field differs from a one-off one");
    while !scene.grid.prepare(0, 100_000).unwrap() {}
    for question in origin.questions(random, &scene) {
        scene.search(searcher, &origin.outward, &question);
    }

    // Both the field and the landmarks now have to be mended.
    let Scene { mut map, unit, mut grid, .. } = scene;
    for _ in 0..40 {
        let (corner, patch) = map.edit(random);
        // A wall from side to side would leave little to search.
        if patch.width < map.width && patch.height < map.height || patch.cells[0] == FLOOR {
            map.paste(corner, &patch);
            grid.write(point(corner), &view(&patch)).unwrap();
            field.update(&grid, 3000).unwrap();
            grid.prepare(0, 3000).unwrap();
        }
    }
    let mut scene = Scene { model: Model::new(&map.cells, map.width, map.height, &unit), map, unit, grid };
    let origin = Origin::new(random, &scene);
    for budget in [1, u32::MAX] {
        scene.grid.prepare(0, budget).unwrap();
        for question in &origin.questions(random, &scene)[..6] {
            scene.search(searcher, &origin.outward, question);
        }
    }
    let (flow, start) = (scene.flow(&aim), scene.open_cell(random));
    let path = answer(field.path(&scene.grid, point(start)).unwrap());
    let whole = read_out(&mut field, &scene.grid);
    scene.expect(flow.check_arrays(Some(&whole.costs), Some(&whole.directions)), &aim);
    scene.expect(flow.check_goals(&whole.costs, &whole.directions, &whole.goals), &aim);
    scene.expect(flow.check_path(start, &whole.directions, &path), &aim);
    for cell in [(); 50].map(|()| scene.open_cell(random)) {
        let waypoint = cell_of(field.waypoint(&scene.grid, point(cell)).unwrap());
        scene.expect(flow.check_waypoint(cell, whole.directions[scene.index(cell)], waypoint), &aim);
    }
}

fn searches(random: &mut Random, scene: &Scene, searcher: &mut Searcher, origin: &Origin) {
    let Origin { start, ref outward } = *origin;
    let questions = origin.questions(random, scene);
    for question in &questions {
        let whole = scene.search(searcher, outward, question);
        assert!(ask_in_slices(searcher, &scene.grid, question, 500).0 == whole, "slices changed {question:?}");
    }
    if scene.unit == scene.unit.rules_alone() {
        for question in &questions[..5] {
            let path = find_path(&view(&scene.map), &rules(&scene.unit), point(start), point(question.goals[0]));
            scene.check(outward, question, |_| answer(path.as_ref().unwrap()));
        }
    }
    let far = Question { closest: true, ..questions[0].clone() };
    let overlay = Some(any_overlay(random, scene.width, scene.height));
    scene.search(searcher, outward, &Question { overlay, ..far.clone() });
    if scene.area() <= MOST_CELLS_FOR_TURNS {
        scene.search(searcher, outward, &scene.with_turns(random, far.clone()));
    }
    scene.range(searcher, &Question { limit: Some(outward[scene.index(far.goals[0])] / 2.0), ..far });
}

fn index(random: &mut Random, scene: &Scene, searcher: &mut Searcher, origin: &Origin) {
    let built = Index::build_with_effort(&scene.grid, 0, Effort::Quick, |_| ControlFlow::Continue(())).unwrap();
    let loaded = Index::load(&built.save()).unwrap();
    for question in origin.questions(random, scene).iter().map(Question::for_index) {
        let given = scene.check(&origin.outward, &question, |asked| ask_index(searcher, &loaded, asked));
        assert!(ask_index(searcher, &built, &question) == given, "loading changed {question:?}");
    }
}

/// One unit walks to the dearest point at the oracle's cost. Then a block of units sets out for a few far goals.
fn crowd(random: &mut Random, scene: &Scene, origin: &Origin) {
    let (mut crowd, options) = (Crowd::new(), &Options::default());
    let goals: Vec<Cell> = origin.questions(random, scene)[..3].iter().map(|question| question.goals[0]).collect();
    let (mut at, mut left) = (origin.start, origin.outward[scene.index(goals[0])]);
    let slack = left * 1e-9;
    while at != goals[0] {
        let next = cell_of(crowd.step(&scene.grid, options, None, &[[point(at), point(goals[0])]]).unwrap()[0]);
        left -= scene.move_cost(at, next).expect("a unit that is alone moves on");
        assert!(left >= -slack, "{next:?} is on no cheapest way from {:?} to {:?}", origin.start, goals[0]);
        at = next;
    }

    let is_near = |(x, y): Cell| (x - origin.start.0).abs().max((y - origin.start.1).abs()) < 25;
    let mut now: Vec<Cell> = scene.cells().filter(|&cell| is_near(cell) && scene.is_open(cell)).step_by(2).collect();
    for _ in 0..20 {
        let units: Vec<_> = now.iter().zip(goals.iter().cycle()).map(|(&at, &goal)| [point(at), point(goal)]).collect();
        let next: Vec<Cell> =
            crowd.step(&scene.grid, options, None, &units).unwrap().iter().copied().map(cell_of).collect();
        scene.expect(scene.check_tick(&now, &next), &goals);
        now = next;
    }
}
