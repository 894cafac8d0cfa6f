//! Takes the row or column between a path's ends whenever that is as cheap as the path.
//!
//! Free diagonals, terrain and links all make ties, and each engine breaks them in its own way.

use super::{Leap, RUNS_PER_LINE, Run, Trail, Trip, push_steps};
use crate::{
    cost::Cost,
    error::Result,
    geometry::{Heading, Point, heading_of, opposite},
    map::{Steps, Way},
};

/// A walk along the line, first directly and then the other way, round a seam.
#[derive(Clone, Copy, Default)]
pub(crate) struct ClearLine {
    /// None when there is nothing left to try.
    heading: Option<Heading>,
    here: Point,
    cost: Cost,
    taken: usize,
    /// The steps before the seam, and the point after it.
    seam: Option<(usize, Point)>,
    /// Whether the path has turned out to be the line, or has been made so.
    pub is_the_path: bool,
}

impl ClearLine {
    #[inline(always)]
    pub fn new(trip: &Trip) -> Self {
        let Point { x, y } = trip.end.minus(trip.start);
        Self { heading: ((x == 0) != (y == 0)).then(|| heading_of(x, y)), here: trip.start, ..Self::default() }
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.heading.is_none()
    }

    /// Returns whether it is done.
    pub fn advance(&mut self, steps: &Steps<'_>, trip: &Trip, trail: &mut Trail, fuel: &mut i64) -> Result<bool> {
        while let Some(heading) = self.heading {
            if self.taken == 0 && trail.runs.iter().all(|run| !run.is_leap() && run.heading() == heading) {
                *self = Self { is_the_path: true, ..Self::default() };
            } else if self.here == trip.end {
                self.replace(heading, trail)?;
                *self = Self { is_the_path: true, ..Self::default() };
            } else if *fuel <= 0 {
                return Ok(false);
            } else if let Some((next, cost)) =
                steps.step(self.here, heading).filter(|step| self.cost + step.1 <= trip.cost)
            {
                if next != self.here.moved(heading, 1) {
                    self.seam = Some((self.taken, next));
                }
                self.here = next;
                self.cost += cost;
                self.taken += 1;
                *fuel -= 1;
            } else {
                let direct = Self::new(trip);
                let turns_back = direct.heading == self.heading && steps.layer.layout.wraps();
                *self = Self { heading: turns_back.then_some(opposite(heading)), ..direct };
            }
        }
        Ok(true)
    }

    /// On an error nothing changes.
    fn replace(&self, heading: Heading, trail: &mut Trail) -> Result<()> {
        trail.runs.reserve_total(2 * RUNS_PER_LINE + 1)?;
        trail.leaps.reserve_total(usize::from(self.seam.is_some()))?;
        trail.clear();
        let mut left = self.taken;
        if let Some((before, to)) = self.seam {
            push_steps(&mut trail.runs, heading, before)?;
            trail.runs.push(Run::LEAP)?;
            trail.leaps.push(Leap { to, way: Way::Step(heading) })?;
            left -= before + 1;
        }
        push_steps(&mut trail.runs, heading, left)
    }
}
