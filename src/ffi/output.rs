//! Writes paths into a caller's arrays.

use super::{
    arguments::{self, Array, Packed},
    status::*,
    types::*,
};
use crate::{Error, Path, Point};

const NO_RESULT: gw_result = gw_result { length: 0, goal: -1, end: gw_point { x: -1, y: -1 }, cost: 0.0 };

/// Where one path goes.
pub(super) struct PathOutput<'a> {
    points: Array<Point>,
    result: &'a mut Packed<gw_result>,
}

impl PathOutput<'_> {
    /// Sets `result` to "no path", so make this before anything else can fail.
    ///
    /// # Safety
    /// Each pointer must be NULL, or valid until the output is dropped.
    pub unsafe fn new(path: *mut gw_point, capacity: i32, result: *mut gw_result) -> Result<Self, Refusal> {
        // SAFETY: the caller vouches for the pointer.
        let result = unsafe { arguments::preset(result.cast(), Packed(NO_RESULT)) }?;
        Ok(Self { points: Array::new(path.cast::<Point>(), capacity)?, result })
    }

    pub fn write(self, path: &Path) -> Result<gw_status, Refusal> {
        // SAFETY: `new` took the array as valid.
        let points = unsafe { self.points.first(path.len()) };
        self.result.0 = result_of(path);
        Ok(write_points(path, points))
    }
}

fn result_of(path: &Path) -> gw_result {
    let Some(Point { x, y }) = path.end() else { return NO_RESULT };
    let goal = path.goal().map_or(-1, |goal| goal as i32);
    gw_result { length: path.len() as i32, goal, end: gw_point { x, y }, cost: path.cost() }
}

fn write_points(path: &Path, points: &mut [Point]) -> gw_status {
    if path.copy_to(points) < path.len() { GW_BUFFER_TOO_SMALL } else { status_of(path.outcome()) }
}

/// Where a batch's questions come from and its answers go.
pub(super) struct Batch<'a> {
    pairs: &'a [gw_pair],
    points: &'a mut [Point],
    answers: &'a mut [Packed<gw_answer>],
}

impl Batch<'_> {
    /// Runs `body` as an export's, and gives every answer the status if the whole batch is refused.
    ///
    /// # Safety
    /// Each pointer must be NULL or valid for its count.
    pub unsafe fn guard(
        (pairs, pair_count): (*const gw_pair, i32),
        (points, capacity): (*mut gw_point, i32),
        answers: *mut gw_answer,
        body: impl FnOnce(Batch<'_>) -> Result<gw_status, Refusal>,
    ) -> gw_status {
        // SAFETY: the caller vouches for the arrays, and `gw_point` is laid out as `Point`.
        guard(|| unsafe {
            let answers = Array::new(answers.cast::<Packed<gw_answer>>(), pair_count)?.first(usize::MAX);
            let mut answered = None;
            let status = guard(|| {
                let points = Array::new(points.cast::<Point>(), capacity)?.first(usize::MAX);
                let batch = Batch { pairs: Array::new(pairs, pair_count)?.read(), points, answers };
                Ok(*answered.insert(body(batch)?))
            });
            if answered.is_none() {
                answers.fill(Packed(gw_answer { status, offset: 0, result: NO_RESULT }));
            }
            Ok(status)
        })
    }

    pub fn answer<S>(
        self,
        searcher: &mut S,
        search: impl Fn(&mut S, Point, Point) -> Result<&Path, Error>,
    ) -> gw_status {
        let mut used = 0;
        let mut status = GW_OK;
        for (gw_pair { start, goal }, slot) in self.pairs.iter().zip(self.answers) {
            let mut answer = gw_answer { status: GW_OK, offset: used as i32, result: NO_RESULT };
            answer.status = match search(searcher, Point::new(start.x, start.y), Point::new(goal.x, goal.y)) {
                Ok(path) => {
                    answer.result = result_of(path);
                    write_points(path, &mut self.points[used..])
                }
                Err(error @ (Error::StartOutside | Error::GoalOutside)) => Refusal::from(error).0,
                Err(error) => {
                    status = Refusal::from(error).0;
                    status
                }
            };
            slot.0 = answer;
            used = self.points.len().min(used + answer.result.length as usize);
            if answer.status == GW_BUFFER_TOO_SMALL && status == GW_OK {
                status = GW_BUFFER_TOO_SMALL;
            }
        }
        status
    }
}

/// Writes a map's width and height, or zeroes if there is no map.
///
/// # Safety
/// Each pointer must be NULL or valid.
pub(super) unsafe fn write_size(
    width: *mut i32,
    height: *mut i32,
    size: Result<(i32, i32), Refusal>,
) -> Result<gw_status, Refusal> {
    // SAFETY: the caller vouches for the pointers.
    let (width, height) = unsafe { (arguments::preset(width, 0), arguments::preset(height, 0)) };
    let width = width?;
    let height = height?;
    (*width, *height) = size?;
    Ok(GW_OK)
}
