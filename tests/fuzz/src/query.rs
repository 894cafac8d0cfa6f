//! The options that go into a path query, and the room for its reply.

use crate::{abi::*, input::Input, reply::Reply};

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

impl Reply {
    /// A capacity that is mostly enough, and otherwise just too small or far too small.
    pub fn draw_capacity(&self, input: &mut Input) -> usize {
        let length = self.points.len();
        input.pick(&[length, length + 3, length, length.saturating_sub(1), length / 2, 0])
    }
}
