//! Batches, which only the C ABI has.

use crate::{
    contenders::Course,
    measure,
    model::{Model, Unit},
    scene::{Query, Scene},
    sections::announced,
    table::Table,
};
use gridwave::Point;
use std::{
    ffi::c_void,
    ptr::{null, null_mut},
};

const SAMPLE: usize = 100;
const GW_OK: i32 = 0;
const GW_MOVES_8: u32 = 1;

#[repr(C)]
struct GwRules {
    size: u32,
    moves: u32,
    diagonal: u32,
    agent_size: u32,
    costs: *const u8,
}

/// `gw_answer`, with its `gw_result` spelled out.
#[derive(Clone, Default)]
#[repr(C)]
struct GwAnswer {
    status: i32,
    offset: i32,
    length: i32,
    goal: i32,
    end: Point,
    cost: f64,
}

unsafe extern "C" {
    fn gw_grid_create(
        cells: *const u8,
        width: i32,
        height: i32,
        stride: i32,
        rules: *const GwRules,
        allocator: *const c_void,
        grid: *mut *mut c_void,
    ) -> i32;
    fn gw_grid_destroy(grid: *mut c_void);
    fn gw_searcher_create(allocator: *const c_void, searcher: *mut *mut c_void) -> i32;
    fn gw_searcher_destroy(searcher: *mut c_void);
    fn gw_search_batch(
        searcher: *mut c_void,
        grid: *const c_void,
        options: *const c_void,
        pairs: *const Query,
        pair_count: i32,
        points: *mut Point,
        capacity: i32,
        answers: *mut GwAnswer,
    ) -> i32;
}

pub fn run(scenes: &[Scene]) {
    let mut table = Table::new("map");
    for scene in announced("batches", scenes) {
        let model = Model::new(&scene.map, Unit::EIGHT);
        let grid = model.grid();
        let course = Course::by_grid(&model, &grid, &scene.sample(SAMPLE));
        let (singly, batched) = (course.grid(&grid), time(&course));
        table.row(&scene.name).amount("singly", singly).amount("batch", batched);
        table.ratio("singly / batch", singly / batched);
    }
    table.print_with_summary(&format!(
        "gw_search_batch against single searches from Rust, 8-way: µs a query, {SAMPLE} queries a map."
    ));
}

fn time(course: &Course<'_>) -> f64 {
    let map = course.model.map;
    let rules =
        GwRules { size: size_of::<GwRules>() as u32, moves: GW_MOVES_8, diagonal: 0, agent_size: 1, costs: null() };
    let pairs: Vec<Query> = course.cases.iter().map(|&(query, _)| query).collect();
    // No step costs less than 1.
    let capacity: i32 = course.cases.iter().map(|&(_, cost)| cost as i32 + 1).sum();
    let (mut points, mut answers) = (vec![Point::default(); capacity as usize], vec![GwAnswer::default(); pairs.len()]);
    let (mut grid, mut searcher) = (null_mut(), null_mut());

    // SAFETY: the declarations match gridwave.h, each array has its stated length, and the objects are destroyed last.
    let micros = unsafe {
        assert_eq!(gw_grid_create(map.bytes.as_ptr(), map.width, map.height, 0, &rules, null(), &mut grid), GW_OK);
        assert_eq!(gw_searcher_create(null(), &mut searcher), GW_OK);
        let (count, points, answers) = (pairs.len() as i32, points.as_mut_ptr(), answers.as_mut_ptr());
        let batch = || gw_search_batch(searcher, grid, null(), pairs.as_ptr(), count, points, capacity, answers);
        assert_eq!(batch(), GW_OK);
        let micros = measure::best(batch);
        gw_searcher_destroy(searcher);
        gw_grid_destroy(grid);
        micros
    };
    for (answer, &(query, right)) in answers.iter().zip(&course.cases) {
        course.model.check_path(&points[answer.offset as usize..][..answer.length as usize], query, right);
    }
    micros / pairs.len() as f64
}
