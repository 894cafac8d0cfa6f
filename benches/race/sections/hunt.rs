//! A random search for the queries on which a grid does worst against the lean search.
//!
//! A case follows from its seed alone, so `hunt --seed SEED --count 1` runs it again. [`drawn`] has the maps and the
//! rules that cases are made of.

use crate::{
    contenders::cost_of,
    error::Result,
    maps::{drawn, map::moved, query::Query, random::Random},
    measure,
    model::{Model, check_cost},
    table::Table,
    textbook::Lean,
};
use gridwave::{Cells, Grid, Options, Overlay, Point, Searcher};
use std::ops::Range;

/// Below this, a query's time is mostly its fixed cost, and it is ranked apart.
const BRIEF_MICROS: f64 = 20.0;
/// A query that seems to take more than this share of the lean search's time is timed again with care.
const SUSPECT: f64 = 0.3;
const SHOWN: usize = 20;
/// Each case has a query whose goals are at most this far from the start, for each of these.
const REACHES: [i32; 8] = [3, 6, 12, 24, 60, 200, 2048, 2048];

/// Ways to give a grid more to do that leave every answer the same. The seeds take them in turn.
type Variant = fn(&mut Grid, &Model<'_>) -> Result<()>;
const VARIANTS: [(&str, Variant); 5] = [
    ("", |_, _| Ok(())),
    ("", |_, _| Ok(())),
    (", prepared", |grid, _| Ok(grid.prepare(0, u32::MAX).map(drop)?)),
    (", as own costs", |grid, model| {
        let cost = |&byte: &u8| f32::from(model.unit.cost(byte).max(1));
        let costs: Vec<f32> = model.map.bytes.iter().map(cost).collect();
        Ok(grid.write_costs(0, Point::default(), &Cells::floats(&costs, grid.width(), grid.height(), 0)?)?)
    }),
    (", on gentle hills", |grid, model| {
        let heights: Vec<f32> = model.map.points().map(|point| ((point.x / 7 + point.y / 5) % 2) as f32).collect();
        *grid = Grid::new(&model.map.cells(), &model.rules.clone().max_climb(2.0))?;
        grid.set_links(0, model.links())?;
        Ok(grid.write_heights(Point::default(), &Cells::floats(&heights, grid.width(), grid.height(), 0)?)?)
    }),
];

struct Trial {
    seed: u64,
    input: String,
    theirs: f64,
    ours: f64,
}

impl Trial {
    fn times_slower(&self) -> f64 {
        self.ours / self.theirs
    }
}

pub fn run(seeds: Range<u64>) -> Result<()> {
    let mut trials = Vec::new();
    for seed in seeds.clone() {
        let mut random = Random::seeded(seed);
        let world = drawn::World::draw(&mut random);
        let model = world.model();
        let floor: Vec<Point> = world.map.points().filter(|&point| model.fits(point)).collect();
        let mut rivals =
            Rivals { grid: model.grid(), searcher: Searcher::new(), lean: Lean::new(&model), model: &model };
        let (variant, apply) = VARIANTS[seed as usize % VARIANTS.len()];
        apply(&mut rivals.grid, &model)?;
        for reach in REACHES.into_iter().filter(|_| !floor.is_empty()) {
            let start = random.pick(&floor);
            let goals = draw_goals(&mut random, &model, start, reach);
            let (theirs, ours, cost) = rivals.race(start, &goals);
            let ends = match *goals {
                [goal] => format!("{},{}", goal.x, goal.y),
                _ => format!("{} goals", goals.len()),
            };
            let input = format!("{}{variant}; {},{} to {ends} at a cost of {cost:.0}", world.name, start.x, start.y);
            trials.push(Trial { seed, input, theirs, ours });
        }
    }
    trials.sort_by(|a, b| b.times_slower().total_cmp(&a.times_slower()));
    let (brief, long): (Vec<Trial>, Vec<Trial>) = trials.into_iter().partition(|trial| trial.ours < BRIEF_MICROS);
    print_worst(&long, &format!("Seeds {seeds:?}, at {BRIEF_MICROS} µs or more"), SHOWN);
    print_worst(&brief, &format!("Under {BRIEF_MICROS} µs"), SHOWN / 4);
    Ok(())
}

/// At least one open point, and most often just one. Where there is none within reach, it is the start.
fn draw_goals(random: &mut Random, model: &Model<'_>, start: Point, reach: i32) -> Vec<Point> {
    let count = random.pick(&[1, 1, 1, 1, 1, 1, 2, 12, 300]);
    let (across, down) = (reach.min(model.map.width), reach.min(model.map.height));
    let near = (0..50 * count).map(|_| moved(start, (random.within(across), random.within(down))));
    let goals: Vec<Point> = near.filter(|&goal| model.fits(goal)).take(count).collect();
    if goals.is_empty() { vec![start] } else { goals }
}

struct Rivals<'a> {
    model: &'a Model<'a>,
    grid: Grid,
    searcher: Searcher,
    lean: Lean<'a>,
}

impl Rivals<'_> {
    /// The µs of the lean search and of the grid, and the cost that they agree on.
    fn race(&mut self, start: Point, goals: &[Point]) -> (f64, f64, f64) {
        let mut theirs = || match *goals {
            [goal] => self.lean.cost(Query { start, goal }),
            _ => self.lean.nearest(start, goals),
        };
        let mut ours = || {
            let options = Options::default();
            let path = match self.model.overlay.map(Overlay::new) {
                Some(overlay) => self.searcher.with_overlay(overlay).search_nearest(&self.grid, &options, start, goals),
                None => self.searcher.search_nearest(&self.grid, &options, start, goals),
            };
            cost_of(path.expect("a valid query"))
        };
        let (right, mut their_micros) = measure::once(&mut theirs);
        check_cost(ours(), right);
        let (_, mut our_micros) = measure::once(&mut ours);
        // The lean search's first run is slowed by cold memory, so a brief one proves nothing.
        if our_micros > SUSPECT * their_micros || their_micros < 100.0 * BRIEF_MICROS {
            their_micros = warm_micros(theirs);
            our_micros = warm_micros(ours);
        }
        (their_micros, our_micros, right)
    }
}

/// The fastest of three passes, each long enough for the clock.
fn warm_micros(mut work: impl FnMut() -> f64) -> f64 {
    let (_, once) = measure::once(&mut work);
    let repeats = 1 + (BRIEF_MICROS / once.max(0.5)) as usize;
    let mut pass = || measure::once(|| (0..repeats).map(|_| work()).sum::<f64>()).1 / repeats as f64;
    pass().min(pass()).min(pass())
}

/// The trials are sorted, worst first. It shows one for each seed.
fn print_worst(trials: &[Trial], caption: &str, rows: usize) {
    let mut table = Table::new("seed: input");
    let mut shown = std::collections::HashSet::new();
    for trial in trials.iter().filter(|trial| shown.insert(trial.seed)).take(rows) {
        table.row(&format!("{}: {}", trial.seed, trial.input));
        table.amount("lean search, µs", trial.theirs).amount("grid, µs", trial.ours);
        table.amount("times slower", trial.times_slower());
    }
    let slower = |times: f64| trials.iter().filter(|trial| trial.times_slower() > times).count();
    table.print(&format!(
        "{caption}: of {} queries, a grid is slower on {}, and over 3 times slower on {}.",
        trials.len(),
        slower(1.0),
        slower(3.0)
    ));
}
