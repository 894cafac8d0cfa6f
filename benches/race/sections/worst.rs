//! The hunt for the worst input: awkward maps under many rules, against the textbook search for the same rules.

use crate::{
    contenders::Course,
    error::Result,
    maps::{
        awkward::{self, SIDE},
        generate,
        map::{LEDGE_TO_NORTH, Map, WALL},
        paint::{EVEN, NOISE, PUDDLES, Paint},
        query::Query,
        random::{Random, scatter},
        worlds,
    },
    measure,
    model::{Model, Unit},
    table::Table,
};
use gridwave::{Link, Moves, Overlay, Point};
use std::collections::HashSet;

const WILD: Paint = Paint { name: "costs of 1 to 255", cost: |x, y| 1 + (scatter(x, y) % 255) as u8 };
const CLOSE: Paint = Paint { name: "costs of 254 or 255", cost: |x, y| 254 + (scatter(x, y) % 2) as u8 };

/// A cheap lane that winds to and fro between dear ones, so that a wave passes through each area many times.
const LANES: Paint = Paint {
    name: "winding lanes",
    cost: |x, y| if y % 2 == 0 || x == (if y % 4 == 1 { SIDE - 1 } else { 0 }) { 1 } else { 255 },
};

/// Below this, a search's time is mostly its fixed cost. Such trials are ranked apart, or they would hide the others.
const BRIEF_MICROS: f64 = 20.0;

const GRID: &str = "a grid";
const ONE_CALL: &str = "one call";

/// One search, with its time and the textbook's.
struct Trial {
    way: &'static str,
    input: String,
    theirs: f64,
    ours: f64,
}

impl Trial {
    fn ratio(&self) -> f64 {
        self.theirs / self.ours
    }
}

pub fn run() -> Result<()> {
    let mut table = Table::new("map");
    let mut trials = Vec::new();
    for (name, map, query) in awkward::cases() {
        measure::progress(&format!("worst: {name}"));
        table.row(name);
        each_model(&map, |rules, model| {
            let more = race(&format!("{name}; {rules}"), model, query);
            table.ratio(rules, more.iter().map(Trial::ratio).reduce(f64::min));
            trials.extend(more);
        });
    }
    table.print_with_summary(&format!(
        "Awkward maps, {SIDE}x{SIDE} unless stated: the rival's time over gridwave's, so below 1x gridwave loses. Each \
         is the lowest of one call and a grid, in both directions."
    ));

    trials.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    for way in [GRID, ONE_CALL] {
        let (brief, long): (Vec<&Trial>, Vec<&Trial>) =
            trials.iter().filter(|trial| trial.way == way).partition(|trial| trial.ours < BRIEF_MICROS);
        print_worst(&long, &format!("{way}, at {BRIEF_MICROS} µs or more"));
        print_worst(&brief, &format!("{way}, under {BRIEF_MICROS} µs"));
    }
    Ok(())
}

/// The trials are sorted, worst first.
fn print_worst(trials: &[&Trial], kind: &str) {
    let mut table = Table::new("input");
    let mut shown = HashSet::new();
    for trial in trials.iter().filter(|trial| shown.insert(&trial.input)).take(10) {
        table.row(&trial.input).amount("rival, µs", trial.theirs).amount("gridwave, µs", trial.ours);
        table.amount("times slower", 1.0 / trial.ratio());
    }
    let losses = trials.iter().filter(|trial| trial.ratio() < 1.0).count();
    table.print(&format!("The worst inputs for {kind}. It loses {losses} of {} such trials.", trials.len()));
}

fn each_model(map: &Map, mut visit: impl FnMut(&str, &Model<'_>)) {
    let squeeze = Unit { moves: Moves::EightSqueeze, ..Unit::EIGHT };
    for (moves, unit, paints) in [
        ("4-way", Unit::FOUR, &[EVEN, CLOSE, LANES][..]),
        ("8-way", Unit::EIGHT, &[EVEN, PUDDLES, WILD, LANES]),
        ("diagonal one", Unit::DIAGONAL_ONE, &[EVEN]),
        ("squeeze", squeeze, &[EVEN, NOISE]),
        ("hex", Unit::HEX, &[EVEN, NOISE]),
        ("wrap", Unit::WRAPPING, &[EVEN]),
    ] {
        // A map that wraps is at least three cells wide.
        for paint in paints.iter().filter(|_| !unit.wraps_x || map.width >= 3) {
            visit(&format!("{moves}, {}", paint.name), &Model::new(&paint.on(map), unit));
        }
    }
    visit("barriers", &Model::new(&worlds::with_barriers(map), Unit::FENCED));
    let mut ledge = map.clone();
    let near_the_bottom = |point: &Point| point.y == map.height - 2 && map.is_open(*point);
    map.points().filter(near_the_bottom).for_each(|point| ledge.set(point, LEDGE_TO_NORTH));
    visit("a ledge right across", &Model::new(&ledge, Unit::FENCED));
    let walls: Vec<u8> = map.bytes.iter().map(|&byte| if byte == WALL { Overlay::WALL } else { 0 }).collect();
    let open = generate::open(map.width, map.height);
    visit("walls as an overlay", &Model::new(&open, Unit::EIGHT).with_overlay(&walls));

    let floor = map.floor();
    let mut random = Random::default();
    let mut portal = || Link { from: random.pick(&floor), to: random.pick(&floor), extra_cost: 0 };
    let portals = (0..=floor.len() / 10).map(|_| portal()).collect();
    visit("a portal in every tenth cell", &Model::new(map, Unit::EIGHT).with_links(portals));
}

/// A grid keeps its memory between queries, so it meets the lean search, or BFS if that is faster. One call keeps
/// nothing, so it meets the textbook search.
fn race(input: &str, model: &Model<'_>, query: Query) -> Vec<Trial> {
    let grid = model.grid();
    let mut trials = Vec::new();
    for query in [query, query.reversed()] {
        // One query on a tiny map, or one that ends at once, is too quick for the clock, so it is repeated.
        let (course, textbook) = Course::by_textbook(model, &vec![query; 1 + 20_000 / model.map.area()]);
        let (_, single) = Course::by_lean_search(model, &[query]);
        let (repeated, lean) = Course::by_lean_search(model, &vec![query; 1 + (50.0 / single.max(0.05)) as usize]);
        trials.push(Trial { way: GRID, input: input.into(), theirs: lean.min(textbook), ours: repeated.grid(&grid) });
        if model.overlay.is_none() && !model.is_linked() {
            trials.push(Trial { way: ONE_CALL, input: input.into(), theirs: textbook, ours: course.find_path() });
        }
    }
    trials
}
