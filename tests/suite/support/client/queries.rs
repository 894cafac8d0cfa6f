//! Each query, with marked arrays that show what it wrote.

use super::super::{
    generate::Map,
    reply::{SPARE, UNWRITTEN},
};
use super::*;

pub const UNREACHED: gw_reach = gw_reach { point: UNWRITTEN, cost: -7.0 };

/// What is searched: a grid with one of its profiles, or an index.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Grid(&'a CGrid<'a>, u32),
    Index(&'a CIndex<'a>),
}

#[derive(Debug, PartialEq)]
pub struct Batch {
    pub status: gw_status,
    pub answers: Vec<gw_answer>,
    pub points: Vec<gw_point>,
}

#[derive(Debug, PartialEq)]
pub struct Range {
    pub status: gw_status,
    pub count: usize,
    pub cells: Vec<gw_reach>,
}

#[derive(Debug, PartialEq)]
pub struct Field {
    pub status: gw_status,
    pub costs: Vec<f32>,
    pub directions: Vec<u8>,
}

/// Drops all but the first `written` entries, which must still be `mark`.
#[track_caller]
fn keep_written<T: PartialEq>(array: &mut Vec<T>, written: usize, mark: T) {
    assert!(array.drain(written..).all(|entry| entry == mark), "wrote past entry {written}");
}

pub fn find_path(map: &Map, unit: &Unit, (x, y): Cell, goal: Cell, capacity: usize) -> Reply {
    let (cells, rules) = (map.cells.as_ptr(), raw_rules(unit));
    // SAFETY: a map has width * height cells, and `of` passes arrays of the size that it says.
    Reply::of(capacity, |path, capacity, result| unsafe {
        gw_find_path(cells, map.width, map.height, 0, &rules, x, y, goal.0, goal.1, path, capacity, result)
    })
}

impl CSearcher<'_> {
    pub fn search(&mut self, source: Source, question: &Question, capacity: usize) -> Reply {
        let (searcher, (x, y), goals) = (self.raw(), question.start, raw_points(&question.goals));
        let (goal, count) = (goals[0], goals.len() as i32);
        // SAFETY: the objects are alive, and each array has the size that is passed with it.
        Reply::of(capacity, |path, room, result| unsafe {
            match source {
                Source::Grid(grid, profile) if question.nearest => {
                    let options = raw_options(profile, question);
                    gw_search_nearest(searcher, grid.raw(), &options, x, y, goals.as_ptr(), count, path, room, result)
                }
                Source::Grid(grid, profile) => {
                    let options = raw_options(profile, question);
                    gw_search(searcher, grid.raw(), &options, x, y, goal.x, goal.y, path, room, result)
                }
                Source::Index(index) => {
                    let options = raw_options(0, question);
                    gw_index_search(searcher, index.raw(), &options, x, y, goal.x, goal.y, path, room, result)
                }
            }
        })
    }

    pub fn last_path(&self, capacity: usize) -> Reply {
        Reply::held_by(self.raw(), capacity)
    }

    pub fn begin(&mut self, grid: &CGrid, profile: u32, question: &Question) -> gw_status {
        let (options, (x, y), goals) = (raw_options(profile, question), question.start, raw_points(&question.goals));
        // SAFETY: the objects are alive, and the count is that of the goals.
        unsafe {
            if question.nearest {
                gw_search_begin_nearest(self.raw(), grid.raw(), &options, x, y, goals.as_ptr(), goals.len() as i32)
            } else {
                gw_search_begin(self.raw(), grid.raw(), &options, x, y, goals[0].x, goals[0].y)
            }
        }
    }

    pub fn advance(&mut self, grid: &CGrid, budget: i32) -> gw_status {
        // SAFETY: both objects are alive.
        unsafe { gw_search_advance(self.raw(), grid.raw(), budget) }
    }

    /// Advances in small slices until the search ends or fails.
    pub fn finish(&mut self, grid: &CGrid) -> gw_status {
        (0..1_000_000).map(|_| self.advance(grid, 50)).find(|&status| status != GW_IN_PROGRESS).expect("it ends")
    }

    /// `settings` gives the flags, limit and shape.
    pub fn batch(&mut self, source: Source, settings: &Question, pairs: &[gw_pair], capacity: usize) -> Batch {
        let unanswered = gw_answer { offset: -7, ..Default::default() };
        let (mut points, mut answers) = (vec![UNWRITTEN; capacity + SPARE], vec![unanswered; pairs.len() + SPARE]);
        let (searcher, asked, count, room) = (self.raw(), pairs.as_ptr(), pairs.len() as i32, capacity as i32);
        let (packed, answered) = (points.as_mut_ptr(), answers.as_mut_ptr());
        // SAFETY: the objects are alive, and each array has at least the size that is passed with it.
        let status = unsafe {
            match source {
                Source::Grid(grid, profile) => {
                    let options = raw_options(profile, settings);
                    gw_search_batch(searcher, grid.raw(), &options, asked, count, packed, room, answered)
                }
                Source::Index(index) => {
                    let options = raw_options(0, settings);
                    gw_index_search_batch(searcher, index.raw(), &options, asked, count, packed, room, answered)
                }
            }
        };
        keep_written(&mut answers, pairs.len(), unanswered);
        let needed: usize = answers.iter().map(|answer| answer.result.length as usize).sum();
        keep_written(&mut points, needed.min(capacity), UNWRITTEN);
        Batch { status, answers, points }
    }

    /// Takes the start, the limit and the leave to step off a wall from `question`.
    pub fn range(&mut self, grid: &CGrid, profile: u32, question: &Question, capacity: usize) -> Range {
        let settings = Question { leave: question.leave, limit: question.limit, ..Question::default() };
        let (options, (x, y)) = (raw_options(profile, &settings), question.start);
        let (mut cells, mut count) = (vec![UNREACHED; capacity + SPARE], -7);
        // SAFETY: the objects are alive, and the array is longer than the capacity.
        let status = unsafe {
            gw_movement_range(self.raw(), grid.raw(), &options, x, y, cells.as_mut_ptr(), capacity as i32, &mut count)
        };
        let count = usize::try_from(count).unwrap();
        keep_written(&mut cells, count.min(capacity), UNREACHED);
        Range { status, count, cells }
    }

    /// Takes the goals and the limit from `question`. `area` is the map's, and the capacity is a little more.
    pub fn field(&mut self, grid: &CGrid, profile: u32, question: &Question, area: usize) -> Field {
        let options = raw_options(profile, &Question { limit: question.limit, ..Question::default() });
        let (goals, room) = (raw_points(&question.goals), area + SPARE);
        let (mut costs, mut directions) = (vec![-7.0; room], vec![77; room]);
        // SAFETY: the objects are alive, and each array has the size that is passed with it.
        let status = unsafe {
            let (count, costs, directions) = (goals.len() as i32, costs.as_mut_ptr(), directions.as_mut_ptr());
            gw_flow_field(self.raw(), grid.raw(), &options, goals.as_ptr(), count, costs, directions, room as i32)
        };
        keep_written(&mut costs, area, -7.0);
        keep_written(&mut directions, area, 77);
        Field { status, costs, directions }
    }
}
