//! A path as straight segments, which is the form that every shape works on.

use super::Trail;
use crate::{
    error::Result,
    geometry::Point,
    map::{Lattice, Steps},
    memory::Buffer,
};

/// The end of a segment, or the start of the path.
#[derive(Clone, Copy)]
pub(super) struct Bend {
    pub spot: Point,
    /// The cheapest ground that the path entered on the way from the bend before. No shortcut may cross dearer.
    pub ground: u32,
    /// Whether the next of the trail's leaps arrives here, instead of a segment.
    pub leap: bool,
}

impl Bend {
    pub fn landing(spot: Point) -> Self {
        Self { spot, ground: u32::MAX, leap: true }
    }
}

/// Whether `next` carries straight on from the last segment of `bends`.
#[inline(always)]
pub(super) fn carries_on(bends: &[Bend], next: &Bend) -> bool {
    let [.., before, last] = bends else { return false };
    let (old, new) = (last.spot.minus(before.spot), next.spot.minus(last.spot));
    let times = |one: i32, other: i32| i64::from(one) * i64::from(other);
    times(old.x, new.y) == times(old.y, new.x)
        && times(old.x, new.x) + times(old.y, new.y) > 0
        && !last.leap
        && !next.leap
}

/// Drops each bend at which only the ground changes.
pub(super) fn join_straights(bends: &mut Buffer<Bend>) {
    let mut kept = 0;
    for index in 0..bends.len() {
        let bend = bends[index];
        kept += usize::from(!carries_on(&bends[..kept], &bend));
        bends[kept - 1] = bend;
    }
    bends.truncate(kept);
}

/// What an outline records of the ground.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Ignored,
    Cheapest,
    /// There is also a bend wherever the cost changes.
    EveryChange,
}

/// Reads a trail, and puts a bend wherever its direction on screen changes.
#[derive(Clone, Copy, Default)]
pub(super) struct Outliner {
    run: usize,
    /// The steps of that run that are done.
    taken: usize,
    leap: usize,
}

impl Outliner {
    /// `bends` must begin with just the start. Returns whether it is done.
    pub fn advance(
        &mut self,
        steps: &Steps<'_>,
        trail: &Trail,
        wanted: Ground,
        bends: &mut Buffer<Bend>,
        fuel: &mut i64,
    ) -> Result<bool> {
        let lattice = Lattice(steps.layer.rules.moves);
        let uneven = wanted != Ground::Ignored && (steps.has_overlay() || !steps.layer.terrain.is_even());
        while let Some(&run) = trail.runs.get(self.run) {
            if *fuel <= 0 {
                return Ok(false);
            }
            *fuel -= 1;
            bends.reserve(1)?;
            if run.is_leap() {
                bends.push(Bend::landing(lattice.spot(trail.leaps[self.leap].to)))?;
                self.leap += 1;
                self.run += 1;
                continue;
            }
            let last = bends.len() - 1;
            let here = lattice.point(bends[last].spot);
            // A run across staggered lines zig-zags on screen.
            let mut count = if lattice.is_staggered() { 1 } else { run.steps() - self.taken };
            let mut ground = u32::MAX;
            if uneven {
                let cost = |taken: usize| steps.entry_cost(here.moved(run.heading(), taken as i32 + 1));
                ground = cost(0);
                count = (1..count).find(|&taken| cost(taken) != ground).unwrap_or(count);
                *fuel -= count as i64 / 8;
            }
            let next = Bend { spot: lattice.spot(here.moved(run.heading(), count as i32)), ground, leap: false };
            if carries_on(bends, &next) && (wanted != Ground::EveryChange || bends[last].ground == ground) {
                bends[last] = Bend { ground: ground.min(bends[last].ground), ..next };
            } else {
                bends.push(next)?;
            }
            self.taken += count;
            if self.taken == run.steps() {
                self.taken = 0;
                self.run += 1;
            }
        }
        Ok(true)
    }
}
