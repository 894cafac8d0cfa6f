//! What a function that writes a path gives back through the C ABI.

use super::abi::*;

pub const NO_RESULT: gw_result = gw_result { length: 0, goal: -1, end: gw_point { x: -1, y: -1 }, cost: 0.0 };
pub const UNWRITTEN: gw_point = gw_point { x: -7, y: -7 };
/// Entries after the capacity, which no call may touch.
pub const SPARE: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub status: gw_status,
    pub result: gw_result,
    pub points: Vec<gw_point>,
}

impl Reply {
    /// Gives `call` a path array and a result, and checks what the header promises of every reply.
    pub fn of(capacity: usize, call: impl FnOnce(*mut gw_point, i32, *mut gw_result) -> gw_status) -> Self {
        let mut points = vec![UNWRITTEN; capacity + SPARE];
        let mut result = gw_result { length: -7, ..Default::default() };
        let status = call(points.as_mut_ptr(), capacity as i32, &mut result);
        assert_ne!(status, GW_ERROR_INTERNAL);
        let length = usize::try_from(result.length).unwrap();
        assert_eq!(status == GW_BUFFER_TOO_SMALL, length > capacity);
        match status {
            GW_OK | GW_PARTIAL => assert_eq!(points[length - 1], result.end),
            GW_BUFFER_TOO_SMALL => {}
            _ => assert_eq!(result, NO_RESULT),
        }
        assert!(points.drain(length.min(capacity)..).all(|point| point == UNWRITTEN), "wrote past the path");
        Self { status, result, points }
    }

    pub fn held_by(searcher: *const gw_searcher, capacity: usize) -> Self {
        // SAFETY: callers pass a live searcher, and `of` passes arrays of the size that it says.
        Self::of(capacity, |path, capacity, result| unsafe { gw_searcher_path(searcher, path, capacity, result) })
    }

    /// What the same call must give with this capacity.
    pub fn cut_to(&self, capacity: usize) -> Self {
        match self.points.get(..capacity) {
            Some(points) if capacity < self.points.len() => {
                Self { status: GW_BUFFER_TOO_SMALL, result: self.result, points: points.to_vec() }
            }
            _ => self.clone(),
        }
    }
}
