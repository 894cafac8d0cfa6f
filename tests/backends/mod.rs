//! Tests each engine and each instruction set that this CPU has. `src/lib.rs` includes this file, as it needs the
//! crate's insides.

mod allocation;
mod engines;
#[allow(dead_code, unused_imports, reason = "it also serves the suite")]
#[path = "../suite/support/mod.rs"]
mod support;
mod work;

use crate::{
    Cells, Crowd, Grid, Options, Point, Rules,
    memory::Allocator,
    search::find_path_on,
    simd::{Backend, ByteSet},
};
use std::{io::Write, sync::Once};
use support::{cases::*, golden as scenes, oracle::Unit};

/// Says which backends there are, past the harness's capture, so that a missing one does not go unnoticed.
fn backends() -> Vec<Backend> {
    let backends: Vec<_> = Backend::available().collect();
    static SAID: Once = Once::new();
    SAID.call_once(|| writeln!(std::io::stderr(), "testing the backends of this CPU: {backends:?}").unwrap());
    backends
}

fn grid_on(backend: Backend, cells: &Cells<'_>, rules: &Rules) -> Grid {
    Grid::create(Allocator::default(), backend, cells, rules).unwrap()
}

#[test]
fn no_backend_that_this_cpu_can_run_is_left_out() {
    #[cfg(target_arch = "x86_64")]
    let vector_sets = usize::from(is_x86_feature_detected!("avx2")) + usize::from(is_x86_feature_detected!("avx512f"));
    #[cfg(not(target_arch = "x86_64"))]
    let vector_sets = usize::from(cfg!(any(target_arch = "aarch64", target_feature = "simd128")));
    assert_eq!(backends().len(), 1 + vector_sets);
}

#[test]
fn each_backend_packs_as_a_table_lookup_does() {
    let random = &mut Random(7);
    for backend in backends() {
        for width in 1..=200 {
            let table: [u16; 256] = std::array::from_fn(|_| random.pick(&[0, 0, 0, 0, 1, 255, 256, 65_535]));
            let cells: Vec<u8> = (0..width).map(|_| random.below(256) as u8).collect();
            let mut words = [[0xA5; 8]; 5];
            backend.pack(&ByteSet::nonzero_in(&table), [(&cells[..], &mut words[..])].into_iter());
            let (packed, beyond) = words.split_at(cells.len().div_ceil(64));
            for x in 0..packed.len() * 64 {
                let floor = cells.get(x).is_some_and(|&byte| table[usize::from(byte)] != 0);
                assert_eq!(
                    packed.as_flattened()[x / 8] >> (x % 8) & 1 != 0,
                    floor,
                    "{backend:?}, width {width}, x {x}"
                );
            }
            assert!(beyond.iter().all(|word| *word == [0xA5; 8]), "{backend:?} wrote past a row of {width}");
        }
    }
}

#[test]
fn each_backend_gives_the_golden_hashes() {
    let hashes = |backend| {
        let grid = |cells: &Cells<'_>, rules: &Rules| grid_on(backend, cells, rules);
        let answers = scenes::hash_answers(grid, |cells, rules, start, goal| {
            find_path_on(backend, cells, rules, start, goal).unwrap()
        });
        (
            backend,
            [
                answers,
                scenes::hash_indexes(grid),
                scenes::hash_fields(&grid),
                scenes::hash_prepared(grid),
                scenes::hash_views(grid),
            ],
        )
    };
    let all: Vec<_> = backends().into_iter().map(hashes).collect();
    assert!(
        all.iter().all(|(_, hashes)| *hashes
            == [scenes::ANSWERS, scenes::INDEXES, scenes::FIELDS, scenes::PREPARED, scenes::VIEWS]),
        "{all:016X?}"
    );
}

/// The suite pins a hash of crowds, but only on the fastest backend.
#[test]
fn each_backend_moves_crowds_alike() {
    let random = &mut seeded(8);
    for number in 0..12 {
        let map = Map::noise(random, 40, 34, 10);
        let (map, unit) = if number < 4 { (map, walker(number)) } else { any_world(random, map) };
        let scene = Scene::new(map, Unit { size: 1, height: 0, ..unit });
        let outward = scene.outward(scene.open_cell(random));
        let places: Vec<Point> =
            scene.cells().filter(|&cell| outward[scene.index(cell)].is_finite()).map(point).collect();
        let errands: Vec<_> =
            places.iter().zip(places.iter().rev()).step_by(37).map(|(&from, &to)| [from, to]).collect();
        let moves = |backend| {
            let grid = furnished(grid_on(backend, &view(&scene.map), &rules(&scene.unit)), &scene.unit);
            let (mut crowd, options) = (Crowd::new(), &Options::default());
            crowd.begin(&grid, options, None, &errands).unwrap();
            crowd.advance(&grid, 10_000).unwrap();
            let mut points: Vec<Point> = (0..errands.len()).flat_map(|unit| crowd.path(unit).unwrap()).collect();
            let mut units = errands.clone();
            for _ in 0..20 {
                let next = crowd.step(&grid, options, None, &units).unwrap().to_vec();
                units.iter_mut().zip(&next).for_each(|(unit, &point)| unit[0] = point);
                points.extend(next);
            }
            points
        };
        let all: Vec<_> = backends().into_iter().map(moves).collect();
        assert!(all.iter().all(|points| *points == all[0]), "{:?}", scene.unit);
    }
}
