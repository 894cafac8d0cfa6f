//! Fields of view, against textbook shadowcasting and libtcod.

use crate::{
    arena::Arena,
    error::Result,
    maps::{
        map::Map,
        scene::{Scene, evenly_spaced},
        worlds,
    },
    measure,
    model::{Model, Unit},
    peers::program,
    scoreboard::Scoreboard,
    shadowcast::Shadowcaster,
};
use gridwave::{Options, Point, Searcher, Visibility};
use std::collections::HashSet;

const SAMPLE: usize = 200;
/// With thin walls or a seam, each cell of so many views is looked at singly.
const CHECKED: usize = 3;
const RADII: [i32; 2] = [10, 60];

fn floor<'a>(map: &'a Map, cells: &'a [Point]) -> impl Iterator<Item = Point> {
    cells.iter().copied().filter(|&cell| map.is_open(cell))
}

pub fn run(arena: &mut Arena, scenes: &[Scene]) -> Result<()> {
    let mut searcher = Searcher::new();
    let (mut asked, mut differing) = (0, 0);
    for (world, unit, is_hex) in [("squares", Unit::EIGHT, false), ("hexagons", Unit::HEX, true)] {
        let cast = if is_hex { Shadowcaster::on_hexagons } else { Shadowcaster::on_squares };
        for scene in scenes {
            let (map, grid) = (&scene.map, Model::new(&scene.map, unit).grid());
            let eyes: Vec<Point> = scene.sample(SAMPLE).iter().map(|query| query.start).collect();
            for radius in RADII {
                let mut textbook = Shadowcaster { map, radius, seen: Vec::new() };
                // libtcod leaves out the cells that are exactly at the radius.
                let mut inside_radius = Vec::new();
                for &eye in &eyes {
                    cast(&mut textbook, eye);
                    let seen = searcher.field_of_view(&grid, &Options::default(), eye, radius.into())?;
                    let right: HashSet<Point> = floor(map, &textbook.seen).collect();
                    assert!(floor(map, seen).collect::<HashSet<_>>() == right, "a wrong view from {eye:?}");
                    let is_inside = |cell: &&Point| (cell.x - eye.x).pow(2) + (cell.y - eye.y).pow(2) < radius.pow(2);
                    inside_radius.push(right.iter().filter(is_inside).count());
                }
                let theirs = measure::each(&eyes, |&eye| cast(&mut textbook, eye));
                let ours = measure::each(&eyes, |&eye| {
                    searcher.field_of_view(&grid, &Options::default(), eye, radius.into()).map(<[Point]>::len)
                });
                let work = format!("a view of radius {radius}, {world}");
                arena.board.add(&work, "textbook shadowcasting", &scene.name, theirs, ours);
                let lines: Vec<String> = eyes.iter().map(|eye| format!("{} {} {radius}\n", eye.x, eye.y)).collect();
                if let Some(peer) = arena.program(program::VIEWER).filter(|_| !is_hex)
                    && let Some(([micros, ..], counts)) = program::ask(&peer, map, &lines)?
                {
                    arena.board.add(&work, "libtcod", &scene.name, micros / eyes.len() as f64, ours);
                    asked += counts.len();
                    differing += counts.iter().zip(inside_radius).filter(|&(&its, right)| its != right as f64).count();
                }
            }
        }
    }
    scenes.iter().try_for_each(|scene| thin_walls_and_seam(&mut arena.board, scene))?;
    if asked > 0 {
        println!("libtcod saw another number of open cells in {differing} of {asked} views.\n");
    }
    Ok(())
}

/// The textbook knows neither, so it gets the same eyes on the plain map. The seam runs through each eye.
fn thin_walls_and_seam(board: &mut Scoreboard, scene: &Scene) -> Result<()> {
    let (map, mut searcher) = (&scene.map, Searcher::new());
    let anywhere: Vec<Point> = scene.sample(SAMPLE).iter().map(|query| query.start).collect();
    let mut on_seam = map.floor();
    on_seam.retain(|&point| worlds::roll(map, point).x == 0);
    for (world, unit, changed, eyes) in [
        ("thin walls", Unit::FENCED, worlds::with_barriers(map), anywhere),
        ("across a seam", Unit::WRAPPING, worlds::rolled(map), evenly_spaced(&on_seam, SAMPLE)),
    ] {
        let grid = Model::new(&changed, unit).grid();
        let moved: Vec<Point> =
            eyes.iter().map(|&eye| if unit.wraps_x { worlds::roll(map, eye) } else { eye }).collect();
        for radius in RADII.into_iter().filter(|_| !eyes.is_empty()) {
            for eye in evenly_spaced(&moved, CHECKED) {
                let seen = searcher.field_of_view(&grid, &Options::default(), eye, radius.into())?;
                assert!(seen.iter().all(|&cell| grid.sees(0, None, eye, cell) == Ok(Visibility::Seen)), "from {eye:?}");
            }
            let mut textbook = Shadowcaster { map, radius, seen: Vec::new() };
            let theirs = measure::each(&eyes, |&eye| textbook.on_squares(eye));
            let ours = measure::each(&moved, |&eye| {
                searcher.field_of_view(&grid, &Options::default(), eye, radius.into()).map(<[Point]>::len)
            });
            board.add(
                &format!("a view of radius {radius}, {world}"),
                "the textbook without",
                &scene.name,
                theirs,
                ours,
            );
        }
    }
    Ok(())
}
