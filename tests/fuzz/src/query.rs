//! The options that go into a path query, and the reply that comes out.

use crate::{abi::*, input::Input};

pub const NO_RESULT: gw_result = gw_result { length: 0, goal: -1, end: gw_point { x: -1, y: -1 }, cost: 0.0 };
pub const UNWRITTEN: gw_point = gw_point { x: -7, y: -7 };

pub fn options(profile: u32, flags: u32, shape: u32, max_cost: f64) -> gw_options {
    gw_options { size: size_of::<gw_options>() as u32, profile, flags, shape, max_cost }
}

pub fn draw_limit(input: &mut Input) -> f64 {
    match input.byte() {
        255 => f64::INFINITY,
        254 => f64::MAX,
        byte @ 192.. => f64::from(byte - 191).powi(2) * 3.0,
        byte => f64::from(byte) / 4.0,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub status: gw_status,
    pub result: gw_result,
    pub points: Vec<gw_point>,
}

impl Reply {
    /// Gives `call` a path array and a result, and checks what the header promises of every reply.
    pub fn of(capacity: usize, call: impl FnOnce(*mut gw_point, i32, *mut gw_result) -> gw_status) -> Self {
        let (mut points, mut result) = (vec![UNWRITTEN; capacity], gw_result { length: -7, ..Default::default() });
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
        Self::of(capacity, |path, capacity, result| unsafe { gw_searcher_path(searcher, path, capacity, result) })
    }

    /// A capacity that is mostly enough, and otherwise just too small or far too small.
    pub fn draw_capacity(&self, input: &mut Input) -> usize {
        let length = self.points.len();
        input.pick(&[length, length + 3, length, length.saturating_sub(1), length / 2, 0])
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
