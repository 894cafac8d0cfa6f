//! Carries costs from a tile across seams and along links, a point at a time.

use super::{Purpose, Tiles};
use crate::{
    error::Result,
    map::{PatchMask, points_of},
    search::task::Task,
    simd::FAR,
};

pub(super) const LEAPS_PER_FUEL: i64 = 8;

impl Tiles {
    /// Seeds the other end of each leap from those of `points` that have been reached.
    #[inline(never)]
    pub(super) fn take_leaps(&mut self, task: &Task<'_>, page: usize, points: &PatchMask) -> Result<()> {
        let top_left = self.board.top_left_of(page);
        for point in points_of(top_left, points) {
            let here = self.cost_in(page, point.minus(top_left));
            if here == FAR {
                continue;
            }
            for (way, other, leap) in task.steps.leaps(point, self.counting.inward) {
                let prepared = task.landmark_estimate().filter(|_| !self.counting.inward);
                let rest = prepared.map_or(0, |(landmarks, by_landmarks)| by_landmarks.after(landmarks, way, other));
                self.seed_knowing(
                    task.state,
                    other,
                    if self.purpose == Purpose::InwardReach { 0 } else { here + leap },
                    rest,
                )?;
            }
        }
        Ok(())
    }
}
