//! Straight runs of steps.

use crate::{
    error::Result,
    geometry::{Heading, Point, STEPS, opposite},
    memory::{Buffer, Output},
};

/// Up to [`Run::LONGEST`] steps in one heading. The heading is the low three bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run(pub u16);

impl Run {
    pub const LONGEST: usize = 8191;

    /// A run of no steps marks a leap.
    pub const LEAP: Self = Self(0);

    #[inline(always)]
    pub const fn is_leap(self) -> bool {
        self.steps() == 0
    }

    pub const fn new(heading: Heading, steps: usize) -> Self {
        Self((steps << 3 | heading) as u16)
    }

    #[inline(always)]
    pub const fn heading(self) -> Heading {
        self.0 as usize & 7
    }

    #[inline(always)]
    pub const fn steps(self) -> usize {
        self.0 as usize >> 3
    }

    #[inline(always)]
    pub const fn reversed(self) -> Self {
        Self::new(opposite(self.heading()), self.steps())
    }

    /// One run that does the work of this and `next`, if there is such a run.
    #[inline(always)]
    pub fn joined(self, next: Self) -> Option<Self> {
        let steps = self.steps() + next.steps();
        (self.heading() == next.heading() && !self.is_leap() && steps <= Self::LONGEST)
            .then(|| Self::new(self.heading(), steps))
    }

    #[inline(always)]
    pub const fn end(self, start: Point) -> Point {
        start.moved(self.heading(), self.steps() as i32)
    }
}

/// The most runs that one line across the largest map takes.
pub(crate) const RUNS_PER_LINE: usize = 5;

/// Appends `steps` steps, which may be none. Neighbouring runs may share a heading.
#[inline(always)]
pub(crate) fn push_steps(runs: &mut Buffer<Run>, heading: Heading, mut steps: usize) -> Result<()> {
    while steps > Run::LONGEST {
        runs.push(Run::new(heading, Run::LONGEST))?;
        steps -= Run::LONGEST;
    }
    // Pushing and then dropping an empty run is cheaper than a branch that cannot be predicted.
    let kept = runs.len() + usize::from(steps > 0);
    runs.push(Run::new(heading, steps))?;
    runs.truncate(kept);
    Ok(())
}

/// Appends `run`, or lengthens the last run if that is at `first` or later and goes the same way.
#[inline(always)]
pub(crate) fn push_joining(runs: &mut Buffer<Run>, first: usize, run: Run) -> Result<()> {
    if let Some(last) = runs[first..].last_mut()
        && let Some(joined) = last.joined(run)
    {
        *last = joined;
        return Ok(());
    }
    runs.push(run)
}

/// Makes a way lead from its end to its start.
#[inline(always)]
pub(crate) fn turn_round(runs: &mut [Run]) {
    runs.reverse();
    runs.iter_mut().for_each(|run| *run = run.reversed());
}

/// The points one to eight steps away in each heading.
static STRIDES: [[Point; 8]; 8] = {
    let mut strides = [[STEPS[0]; 8]; 8];
    let mut index = 0;
    while index < 64 {
        strides[index / 8][index % 8] = Point::new(0, 0).moved(index / 8, index as i32 % 8 + 1);
        index += 1;
    }
    strides
};

/// Fills `points`, which is no longer than the path, with every cell from `start` on.
#[inline(always)]
pub(super) fn write_cells(
    start: Point,
    runs: &[Run],
    mut leaps: impl Iterator<Item = Point>,
    mut points: Output<'_, Point>,
) {
    let Some(first) = points.part(0..1) else { return };
    first.store([start]);
    let mut here = start;
    let mut written = 1;
    for run in runs {
        if run.is_leap() {
            let Some((point, to)) = points.part(written..written + 1).zip(leaps.next()) else { return };
            point.store([to]);
            here = to;
            written += 1;
            continue;
        }
        let strides = &STRIDES[run.heading()];
        let end = written + run.steps();
        // Eight points at a time make wide stores; the next run overwrites any that go too far.
        let mut base = here;
        loop {
            let ahead = strides.map(|stride| Point::new(base.x + stride.x, base.y + stride.y));
            if let Some(chunk) = points.part(written..written + 8) {
                chunk.store(ahead);
            } else if let Some(mut rest) = points.part(written..points.len()) {
                rest.write(ahead);
            } else {
                return;
            }
            base = ahead[7];
            written += 8;
            if written >= end {
                break;
            }
        }
        here = run.end(here);
        written = end;
    }
}
