//! Where a wave writes its field.

use crate::{memory::Output, search::field::directions::NO_DIRECTION};

/// The caller's arrays; one that was not given is empty.
pub(in crate::search::field) struct WaveOutput<'a> {
    costs: &'a mut [f32],
    pub directions: &'a mut [u8],
}

impl<'a> WaveOutput<'a> {
    /// Begins with every cell as one that reaches no end.
    pub fn new(costs: Output<'a, f32>, directions: Output<'a, u8>) -> Self {
        Self { costs: costs.fill(f32::INFINITY), directions: directions.fill(NO_DIRECTION) }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, cost: f32, direction: u8) {
        if let Some(entry) = self.costs.get_mut(index) {
            *entry = cost;
        }
        if let Some(entry) = self.directions.get_mut(index) {
            *entry = direction;
        }
    }
}
