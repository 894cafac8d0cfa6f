//! What goes through an allocator, and what happens when it fails.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod c_allocator;
mod crowds;
mod objects;
mod panics;
mod queries;
mod warm;

use crate::{
    abi::*,
    cases::*,
    client::*,
    heap::{Heap, each_allocation},
    index::cluttered_scene,
    oracle::Question,
    reply::Reply,
};

/// Plain squares under each kind of move, and then any worlds. `tests/backends` fails the allocations of each engine.
fn scenes(random: &mut Random, width: i32, height: i32) -> Vec<Scene> {
    let units = (0..4).flat_map(|moves| [walker(moves), unit(moves, moves == 2, 1 + moves % 2, TABLES[2])]);
    let scene = |(kind, unit)| Scene::new(Map::of_kind(random, kind, width, height).with_terrain(random), unit);
    let mut scenes: Vec<_> = units.flat_map(|unit| (0..4).map(move |kind| (kind, unit.clone()))).map(scene).collect();
    for _ in 0..32 {
        let map = any_map(random, width, height);
        scenes.push(Scene::world(random, map));
    }
    scenes
}

/// `count` each for an atlas, a corner index, a point index on even ground, and an index of any world.
fn index_scenes(random: &mut Random, count: usize) -> Vec<Scene> {
    let mut scenes: Vec<_> = [0, 1, 2].repeat(count).into_iter().map(|moves| cluttered_scene(random, moves)).collect();
    for _ in 0..count {
        let map = Map::noise(random, 12, 8, 10).with_terrain(random);
        scenes.push(Scene::world(random, map));
    }
    scenes
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Search,
    Sliced,
    Batch,
    Range,
    Field,
}

#[derive(Debug, PartialEq)]
enum Output {
    Path(Reply),
    Batch(Batch),
    Range(Range),
    Field(Field),
}

/// One use of a searcher.
#[derive(Debug)]
struct Job {
    kind: Kind,
    question: Question,
    area: usize,
}

impl Job {
    /// One of each kind that `source` takes.
    fn all(random: &mut Random, scene: &Scene, source: Source) -> Vec<Self> {
        let kinds: &[Kind] = match source {
            Source::Grid(..) => &[Kind::Search, Kind::Sliced, Kind::Batch, Kind::Range, Kind::Field],
            Source::Index(_) => &[Kind::Search, Kind::Batch],
        };
        let job = |&kind| {
            let start = if random.one_in(4) { scene.cell(random) } else { scene.open_cell(random) };
            let question = scene.question(random, start, None);
            let question = if matches!(source, Source::Index(_)) { question.for_index() } else { question };
            Self { kind, question, area: scene.map.cells.len() }
        };
        kinds.iter().map(job).collect()
    }

    /// The output, or the first error.
    fn run(&self, searcher: &mut CSearcher, source: Source) -> Result<Output, gw_status> {
        let Self { kind, ref question, area } = *self;
        let passed = |status| if status < 0 { Err(status) } else { Ok(()) };
        match (kind, source) {
            (Kind::Search, _) => {
                let reply = searcher.search(source, question, area);
                passed(reply.status).map(|()| Output::Path(reply))
            }
            (Kind::Batch, _) => {
                let (start, goal) = (question.start, question.goals[0]);
                let batch = searcher.batch(source, question, &[raw_pair(start, goal), raw_pair(goal, start)], 2 * area);
                assert_eq!(batch.answers.iter().any(|answer| answer.status < 0), batch.status < 0);
                passed(batch.status).map(|()| Output::Batch(batch))
            }
            (Kind::Sliced, Source::Grid(grid, profile)) => {
                passed(searcher.begin(grid, profile, question))?;
                passed(searcher.finish(grid)).map(|()| Output::Path(searcher.last_path(area)))
            }
            (Kind::Range, Source::Grid(grid, profile)) => {
                let range = searcher.range(grid, profile, question, area);
                passed(range.status).map(|()| Output::Range(range))
            }
            (Kind::Field, Source::Grid(grid, profile)) => {
                let field = searcher.field(grid, profile, question, area);
                passed(field.status).map(|()| Output::Field(field))
            }
            (_, Source::Index(_)) => panic!("an index takes no {kind:?}"),
        }
    }

    /// What a new searcher gives when no allocation fails. Answers repeat, so any other must give the same.
    fn expected(&self, source: Source) -> Output {
        self.run(&mut CSearcher::create(&Heap::default()).unwrap(), source).unwrap()
    }
}

#[track_caller]
fn check_answers(random: &mut Random, scene: &Scene, source: Source) {
    let (heap, start) = (Heap::default(), scene.open_cell(random));
    let (mut searcher, outward) = (CSearcher::create(&heap).unwrap(), scene.model.outward(start));
    for _ in 0..4 {
        let question = scene.question(random, start, Some(&outward)).for_index();
        scene.check(&outward, &question, |asked| searcher.ask(source, asked));
    }
}
