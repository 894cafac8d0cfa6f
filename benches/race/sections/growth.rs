//! How the time and memory of each job grow when the map has ten times the cells. Moves are 8-way.

use crate::{
    contenders::{cost_of, search},
    error::Result,
    maps::{
        generate,
        map::{FENCE_TO_EAST, FLOOR, Map, WALL},
        paint::{PATCHES, ROADS},
        query::Query,
        random::Random,
        scene::{Scene, evenly_spaced, nearby_queries},
    },
    measure,
    model::{Model, Unit, check_cost},
    table::Table,
};
use gridwave::{Cells, Field, Grid, Options, Point, Searcher, Visibility};

const SIDES: [i32; 2] = [512, 1620];
const SAMPLE: usize = 6;
const EDITS: usize = 40;

/// By how much a job itself grows: not at all, with a way across the map, or with its area.
const FIXED: f64 = 1.0;
const SIDE: f64 = 3.16;
const AREA: f64 = 10.0;

/// Each job's name, its own growth, and its µs or bytes on one map.
#[derive(Default)]
struct Figures(Vec<(String, f64, f64)>);

impl Figures {
    fn time(&mut self, job: &str, growth: f64, micros: f64) {
        self.0.push((format!("{job}, µs"), growth, micros));
    }

    fn memory(&mut self, holder: &str, bytes: usize) {
        self.0.push((format!("{holder}, KB"), AREA, bytes as f64 / 1e3));
    }
}

pub fn run() -> Result<()> {
    let [usual, large] = SIDES.map(|side| -> Result<Figures> {
        let mut figures = Figures::default();
        let scene = Scene::with_random_queries("forest", PATCHES.on(&generate::forest(side, 50)));
        open_field(&mut figures, side)?;
        repairs(&mut figures, &scene)?;
        costs(&mut figures, &scene)?;
        prepared(&mut figures, &scene)?;
        views(&mut figures, side)?;
        Ok(figures)
    });
    let mut table = Table::new("job");
    for ((job, growth, usual), (.., large)) in usual?.0.into_iter().zip(large?.0) {
        table.row(&job).amount("usual", usual).amount("large", large);
        table.ratio("grows", large / usual).ratio("the job grows", growth);
    }
    table.print(&format!("Maps of {0}x{0} and {1}x{1}.", SIDES[0], SIDES[1]));
    Ok(())
}

fn finished_field(grid: &Grid, options: Options, goal: Point) -> Result<Field> {
    let mut field = Field::new();
    field.aim(grid, &options, &[goal])?;
    assert!(field.update(grid, u32::MAX)?, "the budget ran out");
    Ok(field)
}

/// Nothing cuts a straight line short here, which is the worst case for questions that follow one.
fn open_field(figures: &mut Figures, side: i32) -> Result<()> {
    let map = generate::open(side, side);
    let grid = Model::new(&map, Unit::EIGHT).grid();
    let (goal, mut random) = (Point::new(0, 0), Random::default());
    let units: Vec<Point> = (0..300).map(|_| map.point(random.below(map.area()))).collect();
    for (kind, options) in [("field", Options::default()), ("straight field", Options::default().straight(true))] {
        let mut field = finished_field(&grid, options, goal)?;
        let mut time = |job: &str, growth, micros| figures.time(&format!("open {kind}: {job}"), growth, micros);
        time("a direction", FIXED, measure::each(&units, |&unit| field.ask(&grid, unit)));
        time("a waypoint", SIDE, measure::each(&units, |&unit| field.waypoint(&grid, unit)));
        time("a path", SIDE, measure::each(&units[..SAMPLE], |&unit| field.path(&grid, unit).map(cost_of)));
    }
    Ok(())
}

/// The mean µs of `work` after a wall of one cell goes up or comes down.
fn after_edits(
    grid: &mut Grid,
    map: &Map,
    mut work: impl FnMut(&mut Grid) -> std::result::Result<bool, gridwave::Error>,
) -> Result<f64> {
    let mut micros = 0.0;
    for site in evenly_spaced(&map.floor(), 7 * EDITS + 1).into_iter().step_by(7).take(EDITS) {
        for byte in [WALL, map.at(site)] {
            grid.write(site, &Cells::new(&[byte], 1, 1)?)?;
            let (is_done, spent) = measure::once(|| work(grid));
            assert!(is_done?, "the budget ran out");
            micros += spent / (2 * EDITS) as f64;
        }
    }
    Ok(micros)
}

fn repairs(figures: &mut Figures, scene: &Scene) -> Result<()> {
    let (mut grid, query) = (Model::new(&scene.map, Unit::EIGHT).grid(), scene.queries[0]);
    let (field, micros) = measure::once(|| finished_field(&grid, Options::default(), query.goal));
    let mut field = field?;
    figures.time("field: new", AREA, micros);
    figures.time(
        "field: repair after a wall",
        AREA,
        after_edits(&mut grid, &scene.map, |it| field.update(it, u32::MAX))?,
    );
    grid.write(Point::default(), &ROADS.on(&scene.map).cells())?;
    figures.time("field: repair after every cell changes", AREA, measure::once(|| field.update(&grid, u32::MAX)).1);
    figures.memory("field", field.bytes());
    check_cost(cost_of(field.path(&grid, query.start)?), cost_of(search(&mut Searcher::new(), &grid, query)));
    Ok(())
}

/// The µs a query, its costs, and the bytes of a searcher that has answered them.
fn time_searches(grid: &Grid, options: Options, queries: &[Query]) -> (f64, Vec<f64>, usize) {
    let mut searcher = Searcher::new();
    let mut cost = |query: &Query| cost_of(searcher.search(grid, &options, query.start, query.goal).expect("a path"));
    let costs = queries.iter().map(&mut cost).collect();
    (measure::each(queries, cost), costs, searcher.bytes())
}

fn costs(figures: &mut Figures, scene: &Scene) -> Result<()> {
    let (map, queries) = (&scene.map, scene.sample(SAMPLE));
    let model = Model::new(map, Unit::EIGHT);
    let values: Vec<f32> = map.points().map(|point| f32::from((ROADS.cost)(point.x, point.y)) + 0.25).collect();
    let (all, one) = (Cells::floats(&values, map.width, map.height, 0)?, Cells::floats(&[2.5], 1, 1, 0)?);
    type Write = fn(&mut Grid, Point, &Cells<'_, f32>) -> std::result::Result<(), gridwave::Error>;
    let kinds: [(&str, Write, _); 2] = [
        ("own costs", |grid, at, values| grid.write_costs(0, at, values), model.rules.clone()),
        ("heights", Grid::write_heights, model.rules.clone().climb_cost(2.0).max_climb(2.0)),
    ];
    for (kind, write, rules) in kinds {
        let mut grid = Grid::new(&map.cells(), &rules)?;
        let (written, micros) = measure::once(|| write(&mut grid, Point::default(), &all));
        written?;
        figures.time(&format!("{kind}: write all"), AREA, micros);
        let sites: Vec<Point> = scene.sample(EDITS).iter().map(|query| query.start).collect();
        let (written, micros) = measure::once(|| sites.iter().try_for_each(|&site| write(&mut grid, site, &one)));
        written?;
        figures.time(&format!("{kind}: write one"), FIXED, micros / EDITS as f64);
        let (micros, _, bytes) = time_searches(&grid, Options::default(), &queries);
        figures.time(&format!("{kind}: a search"), AREA, micros);
        figures.memory(&format!("{kind}: grid and searcher"), grid.bytes() + bytes);
    }
    let (grid, turning) = (model.grid(), Options::default().turn_cost(1.0));
    let (micros, _, bytes) = time_searches(&grid, turning, &queries);
    figures.time("turns: a search", AREA, micros);
    figures.memory("turns: searcher", bytes);
    figures.time("turns: up to 10 cells", FIXED, time_searches(&grid, turning, &nearby_queries(map, 100, 10)).0);
    Ok(())
}

fn prepared(figures: &mut Figures, scene: &Scene) -> Result<()> {
    let (map, far, near) = (&scene.map, scene.sample(SAMPLE), nearby_queries(&scene.map, 100, 10));
    let model = Model::new(map, Unit::EIGHT);
    let [mut plain, mut grid] = [(); 2].map(|()| model.grid());
    figures.time("prepared: at first", AREA, measure::once(|| grid.prepare(0, u32::MAX)).1);
    figures.time("prepared: upkeep after a wall", AREA, after_edits(&mut grid, map, |it| it.prepare(0, u32::MAX))?);
    let race = |figures: &mut Figures, job: &str, growth, grids: [&Grid; 2], options, queries| {
        let [(theirs, right, _), (ours, costs, _)] = grids.map(|grid| time_searches(grid, options, queries));
        costs.into_iter().zip(right).for_each(|(cost, right)| check_cost(cost, right));
        figures.time(&format!("prepared: {job}"), growth, ours);
        figures.time("the same on a plain grid", growth, theirs);
    };
    for (job, growth, options, queries) in [
        ("a search", AREA, Options::default(), &far),
        ("to beside a goal", AREA, Options::default().adjacent(true), &far),
        ("to a radius of 100", AREA, Options::default().goal_radius(100), &far),
        ("up to 10 cells", FIXED, Options::default(), &near),
        ("up to 10 cells, to a radius of 3", FIXED, Options::default().goal_radius(3), &near),
    ] {
        race(figures, job, growth, [&plain, &grid], options, queries);
    }
    let roads = ROADS.on(map);
    figures.time(
        "prepared: writing every cell",
        AREA,
        measure::once(|| grid.write(Point::default(), &roads.cells())).1,
    );
    figures.time("the same on a plain grid", AREA, measure::once(|| plain.write(Point::default(), &roads.cells())).1);
    race(figures, "a search after that", AREA, [&plain, &grid], Options::default(), &far);
    figures.time("prepared: upkeep after that", AREA, measure::once(|| grid.prepare(0, u32::MAX)).1);
    race(figures, "a search after the upkeep", AREA, [&plain, &grid], Options::default(), &far);
    figures.memory("prepared: grid", grid.bytes());
    Ok(())
}

fn views(figures: &mut Figures, side: i32) -> Result<()> {
    let (map, eye) = (generate::open(side, side), Point::new(side / 3, side / 2));
    for (world, unit) in [("squares", Unit::EIGHT), ("hexagons", Unit::HEX), ("a seam", Unit::WRAPPING)] {
        let (grid, mut searcher) = (Model::new(&map, unit).grid(), Searcher::new());
        let mut count = || searcher.field_of_view(&grid, &Options::default(), eye, f64::INFINITY).map(<[Point]>::len);
        figures.time(
            &format!("a view of everything, {world}"),
            AREA,
            measure::best(|| assert_eq!(count(), Ok(map.area()))),
        );
    }

    // The light that is aimed at the second of two walls is split by each dash, and then stopped by the first.
    let target = Point::new(1, side - 1);
    let map = Map::from_fn(3, side, |x, y| match x {
        0 if y % 2 == 1 || y >= side - 4 => FLOOR | FENCE_TO_EAST,
        1 if y >= side - 2 => WALL,
        _ => FLOOR,
    });
    let grid = Model::new(&map, Unit::FENCED).grid();
    let look = || assert_ne!(grid.sees(0, None, Point::new(0, 0), target), Ok(Visibility::Seen));
    figures.time("looking along a dashed thin wall", SIDE, measure::best(look));
    Ok(())
}
