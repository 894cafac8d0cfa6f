//! How long one slice of a sliced search can take.

use crate::{
    contenders::search,
    error::Result,
    maps::{paint::PATCHES, query::Query, scene::Scene},
    measure,
    model::{Model, Unit},
    table::{Table, figure},
};
use gridwave::{Grid, Options, Searcher};

const SAMPLE: usize = 3;
const REPEATS: usize = 4;

pub fn run(scenes: &[Scene]) -> Result<()> {
    let scene = scenes.iter().max_by_key(|scene| scene.map.area()).ok_or("no maps")?;
    measure::progress(&format!("slices: {}", scene.name));
    let mut table = Table::new("rules, budget");
    let patches = PATCHES.on(&scene.map);
    for (rules, map, unit) in
        [("4-way", &scene.map, Unit::FOUR), ("8-way", &scene.map, Unit::EIGHT), ("terrain", &patches, Unit::EIGHT)]
    {
        let grid = Model::new(map, unit).grid();
        let mut searcher = Searcher::new();
        searcher.reserve(&grid)?;
        for budget in [100, 1000, 10_000] {
            let mut slices = Vec::new();
            for query in scene.sample(SAMPLE) {
                let mut fastest = time_slices(&mut searcher, &grid, query, budget)?;
                for _ in 1..REPEATS {
                    let again = time_slices(&mut searcher, &grid, query, budget)?;
                    assert_eq!(again.len(), fastest.len(), "the number of slices is repeatable");
                    fastest.iter_mut().zip(again).for_each(|(fastest, again)| *fastest = fastest.min(again));
                }
                slices.extend(fastest);
            }
            table.row(&format!("{rules}, {}", figure(budget.into()))).amount("slices", slices.len() as f64);
            table.amount("mean slice", slices.iter().sum::<f64>() / slices.len() as f64);
            table.amount("worst slice", slices.into_iter().reduce(f64::max));
        }
    }
    table.print(&format!(
        "Sliced search on {} ({}x{}) with a reserved searcher: µs, over {SAMPLE} queries. Each slice is the fastest of \
         {REPEATS} repeats. The first includes beginning the search; copying the path out is in none.",
        scene.name, scene.map.width, scene.map.height
    ));
    Ok(())
}

fn time_slices(searcher: &mut Searcher, grid: &Grid, query: Query, budget: u32) -> Result<Vec<f64>> {
    let whole = search(searcher, grid, query).to_vec();
    let (begun, mut beginning) =
        measure::once_by_wall_clock(|| searcher.begin(grid, &Options::default(), query.start, query.goal));
    begun?;
    let mut slices = Vec::new();
    loop {
        let (path, micros) = measure::once_by_wall_clock(|| searcher.advance(grid, budget));
        slices.push(micros + std::mem::take(&mut beginning));
        if let Some(path) = path? {
            assert!(path.to_vec() == whole, "slicing changed the path for {query:?}");
            return Ok(slices);
        }
    }
}
