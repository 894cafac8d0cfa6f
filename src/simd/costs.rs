//! Sixteen costs at a time, of 32 bits or of 64, behind one set of operations.

use super::{
    line::{Line, each_lane, lanes_where},
    shared_if,
};

/// A narrow tile has no dearer step than this, so that a way right across it fits in a lane.
pub(crate) const DEAREST_STEP: u32 = (1 << 26) - 1;
/// In a narrow tile, the cost of a point that has not been reached. Adding any step to it does not wrap.
pub(crate) const UNREACHED: u32 = u32::MAX - DEAREST_STEP;
/// In place of the cost of a step that cannot be taken. Every real cost is lower.
pub(crate) const NO_STEP: u32 = u32::MAX;
/// The 64-bit cost of a point that has not been reached. Every real cost is lower.
pub(crate) const FAR: u64 = 1 << 62;

pub(crate) type WideLine = [u64; 16];
pub(crate) type WideSheet = [WideLine; 16];

/// Sixteen costs, narrow or wide.
pub(crate) trait CostLanes: Copy {
    type Word: Copy;
    type Costs: Copy;
    /// As [`Backend::is_built_for_size`](super::Backend::is_built_for_size).
    const FOR_SIZE: bool = false;

    fn read(self, line: &[Self::Word; 16]) -> Self::Costs;
    fn written(self, costs: Self::Costs) -> [Self::Word; 16];
    fn least(self, a: Self::Costs, b: Self::Costs) -> Self::Costs;
    /// Where a step is [`NO_STEP`], the sum is at least that of an unreached point.
    fn after(self, costs: Self::Costs, steps: &Line) -> Self::Costs;
    /// As [`Lanes::neighbours`](super::Lanes::neighbours).
    fn beside(self, costs: Self::Costs) -> [Self::Costs; 2];
    fn differing(self, a: Self::Costs, b: Self::Costs) -> u16;
    fn flip(self, from: &[[Self::Word; 16]; 16], to: &mut [[Self::Word; 16]; 16]);
}

/// Plain arrays of 64-bit costs, for the backends with no instructions of their own for those.
#[derive(Clone, Copy)]
pub(crate) struct WideArrays;

impl CostLanes for WideArrays {
    type Word = u64;
    type Costs = WideLine;
    const FOR_SIZE: bool = cfg!(target_arch = "x86_64");

    #[inline(always)]
    fn read(self, line: &WideLine) -> WideLine {
        *line
    }

    #[inline(always)]
    fn written(self, costs: WideLine) -> WideLine {
        costs
    }

    /// No sum reaches the sign bit, and more CPUs can compare signed lanes.
    #[inline(always)]
    fn least(self, a: WideLine, b: WideLine) -> WideLine {
        each_lane(|lane| (a[lane] as i64).min(b[lane] as i64) as u64)
    }

    #[inline(always)]
    fn after(self, costs: WideLine, steps: &Line) -> WideLine {
        each_lane(|lane| (costs[lane] + u64::from(steps[lane])) | if steps[lane] == NO_STEP { FAR } else { 0 })
    }

    #[inline(always)]
    fn beside(self, costs: WideLine) -> [WideLine; 2] {
        [each_lane(|lane| costs[(lane + 15) % 16]), each_lane(|lane| costs[(lane + 1) % 16])]
    }

    #[inline(always)]
    fn differing(self, a: WideLine, b: WideLine) -> u16 {
        lanes_where(|lane| a[lane] != b[lane])
    }

    #[inline(always)]
    fn flip(self, from: &[WideLine; 16], to: &mut [WideLine; 16]) {
        shared_if(
            Self::FOR_SIZE,
            #[inline(always)]
            || {
                for (x, line) in to.iter_mut().enumerate() {
                    *line = each_lane(|y| from[y][x]);
                }
            },
        );
    }
}
