//! Random cases, and the translation between the oracle's terms and the library's.

use super::{
    generate::{Map, Random},
    oracle::{Answer, Cell, Form, Model, Question, Status, Unit, Verdict},
};
use gridwave::{Cells, Diagonal, Grid, Index, Moves, Options, Outcome, Path, Point, Rules, Searcher, Shape};
use std::{env, fmt::Debug};

/// Each test gives its own `stream`. Set GRIDWAVE_SEED to a number to try other cases.
pub fn seeded(stream: u64) -> Random {
    let seed: u64 = env::var("GRIDWAVE_SEED").map_or(0, |seed| seed.parse().expect("GRIDWAVE_SEED is a number"));
    println!("GRIDWAVE_SEED={seed}");
    Random(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ stream << 40)
}

pub fn point((x, y): Cell) -> Point {
    Point::new(x, y)
}

pub fn points(cells: &[Cell]) -> Vec<Point> {
    cells.iter().copied().map(point).collect()
}

pub fn view(map: &Map) -> Cells<'_> {
    Cells::new(&map.cells, map.width, map.height).unwrap()
}

/// `floor` holds the costs of byte 0 and of the four terrains.
pub fn unit(moves: u32, diagonal_one: bool, size: u32, floor: [u8; 5]) -> Unit {
    let mut costs = [0; 256];
    costs[0] = floor[0];
    costs[2..6].copy_from_slice(&floor[1..]);
    Unit { moves, diagonal_one, size, costs }
}

pub fn walker(moves: u32) -> Unit {
    unit(moves, false, 1, [1; 5])
}

pub const TABLES: [[u8; 5]; 5] = [[1; 5], [7; 5], [1, 2, 3, 5, 9], [3, 1, 255, 0, 254], [2, 2, 2, 2, 1]];

pub fn any_unit(random: &mut Random) -> Unit {
    let floor = if random.one_in(3) { [1; 5] } else { random.pick(&TABLES) };
    unit(random.below(4) as u32, random.one_in(3), random.pick(&[1, 1, 1, 1, 2, 3]), floor)
}

pub fn every_unit() -> impl Iterator<Item = Unit> {
    (0..32).flat_map(|n| TABLES.map(|floor| unit(n % 4, n & 4 != 0, [1, 2, 3, 5][n as usize / 8], floor)))
}

pub fn rules(unit: &Unit) -> Rules {
    let moves = [Moves::Four, Moves::Eight, Moves::EightCutCorners, Moves::EightSqueeze][unit.moves as usize];
    let diagonal = if unit.diagonal_one { Diagonal::One } else { Diagonal::Sqrt2 };
    Rules::default().moves(moves).diagonal(diagonal).agent_size(unit.size).costs(unit.costs)
}

pub fn options(question: &Question) -> Options {
    let shape = [Shape::Cells, Shape::Turns, Shape::Smooth][question.form as usize];
    let options = Options::default().closest(question.closest).leave_blocked_start(question.leave).shape(shape);
    question.limit.map_or(options, |limit| options.max_cost(limit))
}

pub fn status(outcome: Outcome) -> Status {
    match outcome {
        Outcome::Found => Status::Found,
        Outcome::NoPath => Status::NoPath,
        Outcome::StartBlocked => Status::StartBlocked,
        Outcome::GoalBlocked => Status::GoalBlocked,
        Outcome::Partial => Status::Partial,
        Outcome::TooFar => Status::TooFar,
        #[allow(unreachable_patterns, reason = "the enum is exhaustive inside its own crate")]
        other => panic!("the oracle does not know {other:?}"),
    }
}

pub fn answer(path: &Path) -> Answer {
    let points = path.to_vec();
    assert_eq!(path.end(), points.last().copied());
    let points = points.iter().map(|point| (point.x, point.y)).collect();
    Answer { status: status(path.outcome()), points, cost: path.cost(), goal: path.goal() }
}

pub fn plain(start: Cell, goal: Cell) -> Question {
    Question { start, goals: vec![goal], ..Question::default() }
}

pub fn ask(searcher: &mut Searcher, grid: &Grid, profile: u32, question: &Question) -> Answer {
    let (options, start, goals) = (options(question).profile(profile), point(question.start), points(&question.goals));
    let path = match question.nearest {
        true => searcher.search_nearest(grid, &options, start, &goals),
        false => searcher.search(grid, &options, start, goals[0]),
    };
    answer(path.unwrap())
}

pub fn ask_index(searcher: &mut Searcher, index: &Index, question: &Question) -> Answer {
    answer(searcher.search_index(index, &options(question), point(question.start), point(question.goals[0])).unwrap())
}

pub fn begin(searcher: &mut Searcher, grid: &Grid, profile: u32, question: &Question) {
    let (options, start, goals) = (options(question).profile(profile), point(question.start), points(&question.goals));
    match question.nearest {
        true => searcher.begin_nearest(grid, &options, start, &goals).unwrap(),
        false => searcher.begin(grid, &options, start, goals[0]).unwrap(),
    }
}

/// The answer to the search that was begun, and the slices that it took.
pub fn finish(searcher: &mut Searcher, grid: &Grid, budget: u32) -> (Answer, u32) {
    let done = |slices| searcher.advance(grid, budget).unwrap().map(|path| (answer(path), slices));
    (1..50_000_000).find_map(done).expect("the search ends")
}

/// Sides are mostly on and around the edges of words and blocks.
pub fn small_map(random: &mut Random) -> Map {
    let edge = random.pick(&[1, 2, 7, 8, 9, 31, 32, 33, 56, 57, 62, 63, 64, 65, 66, 127, 128, 129, 191, 193]);
    let other = if random.one_in(5) { random.between(62, 67) } else { random.between(1, 30) };
    let (width, height) = random.pick(&[(edge, other), (edge, other), (other, edge), (other + 3, other)]);
    any_map(random, width, height)
}

pub fn large_map(random: &mut Random) -> Map {
    let (long, short) = (random.pick(&[255, 257, 320, 449, 513, 600]), random.between(200, 330));
    let (width, height) = random.pick(&[(long, short), (short, long)]);
    any_map(random, width, height)
}

fn any_map(random: &mut Random, width: i32, height: i32) -> Map {
    let kind = random.below(2 * Map::KINDS - 1) % Map::KINDS;
    let map = Map::of_kind(random, kind, width, height);
    if random.one_in(4) { map } else { map.with_terrain(random) }
}

/// One map and unit, as the oracle and the library each see them.
pub struct Scene {
    pub map: Map,
    pub unit: Unit,
    pub model: Model,
    pub grid: Grid,
}

impl Scene {
    pub fn new(map: Map, unit: Unit) -> Self {
        let model = Model::new(&map.cells, map.width, map.height, &unit);
        Self { grid: Grid::new(&view(&map), &rules(&unit)).unwrap(), map, unit, model }
    }

    pub fn small(random: &mut Random) -> Self {
        Self::new(small_map(random), any_unit(random))
    }

    pub fn large(random: &mut Random) -> Self {
        Self::new(large_map(random), any_unit(random))
    }

    /// `small` small scenes, then `large` large ones.
    pub fn each(random: &mut Random, small: usize, large: usize, mut test: impl FnMut(&mut Random, Self)) {
        for number in 0..small + large {
            let scene = if number < small { Self::small(random) } else { Self::large(random) };
            test(random, scene);
        }
    }

    /// Open, unless many tries find no such point.
    pub fn open_cell(&self, random: &mut Random) -> Cell {
        (0..50).map(|_| self.map.cell(random)).find(|&cell| self.model.is_open(cell)).unwrap_or((0, 0))
    }

    /// Open more often than not.
    pub fn cell(&self, random: &mut Random) -> Cell {
        if random.one_in(2) { self.map.cell(random) } else { self.open_cell(random) }
    }

    /// Often exactly the cost of some cell.
    pub fn limit(&self, random: &mut Random, costs: &[f64]) -> f64 {
        let exact = costs[self.model.index(self.open_cell(random))];
        let small = f64::from(random.below(80)) / 2.0;
        random.pick(&[exact, exact, exact / 2.0, small, small, 0.0])
    }

    /// Any mix of flags, shape and goals. `outward` holds the costs from `start`, if limits should match them.
    pub fn question(&self, random: &mut Random, start: Cell, outward: Option<&[f64]>) -> Question {
        let nearest = random.one_in(3);
        let count = if nearest { random.pick(&[1, 2, 2, 3, 5, 9, 20]) } else { 1 };
        let goals = (0..count).map(|_| if random.one_in(40) { start } else { self.cell(random) }).collect();
        let limit = outward.map(|costs| self.limit(random, costs)).unwrap_or_else(|| random.below(200).into());
        let form = random.pick(&[Form::Cells, Form::Turns, Form::Smooth]);
        let (closest, leave, limit) = (random.one_in(2), random.one_in(2), random.one_in(3).then_some(limit));
        Question { start, goals, nearest, closest, leave, limit, form }
    }

    pub fn any_question(&self, random: &mut Random) -> Question {
        let start = self.cell(random);
        self.question(random, start, None)
    }

    /// Checks what `ask` answers, and that a shape is drawn from the path that it gives unshaped.
    #[track_caller]
    pub fn check(&self, outward: &[f64], question: &Question, mut ask: impl FnMut(&Question) -> Answer) -> Answer {
        let answer = ask(question);
        self.expect(self.model.check_with(outward, question, &answer), question);
        if question.form != Form::Cells {
            let cells = ask(&Question { form: Form::Cells, ..question.clone() });
            assert_eq!((answer.status, answer.cost, answer.goal), (cells.status, cells.cost, cells.goal));
            match question.form {
                Form::Smooth => self.expect(self.model.check_smooth(&cells.points, &answer.points), question),
                _ => assert_eq!(answer.points, super::oracle::turns(&cells.points)),
            }
        }
        answer
    }

    #[track_caller]
    pub fn expect(&self, verdict: Verdict, asked: &impl Debug) {
        let Err(complaint) = verdict else { return };
        let (Map { width, height, cells }, Unit { moves, diagonal_one, size, costs }) = (&self.map, &self.unit);
        let row = |row: &[u8]| row.iter().map(|&byte| char::from(b".#2345"[usize::from(byte)])).collect::<String>();
        let rows: Vec<String> = cells.chunks(*width as usize).filter(|_| cells.len() < 5000).map(row).collect();
        panic!(
            "{complaint}\n{asked:?}\n{width}x{height}, moves {moves}, diagonal one {diagonal_one}, size {size}, \
             costs {:?}\n{}",
            &costs[..6],
            rows.join("\n")
        );
    }
}
