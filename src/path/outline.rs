//! A path as straight segments, which is the form that every shape works on.

use super::{Leap, Trail};
use crate::{
    error::Result,
    geometry::Point,
    map::{Features, Lattice, Steps, Way},
    memory::Buffer,
};

/// How many steps have their costs read for a unit of fuel.
const STEPS_PER_FUEL: i64 = 8;
/// No more steps than this are read ahead, or a run that is cut short again and again would take quadratic time.
const LONGEST_READ: usize = 32;

/// How a path comes to a bend.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Incoming {
    /// The start counts as this too.
    Segment,
    /// By steps whose cost any other way would change, as on a slope. Like a leap, they are left as they are.
    Fixed,
    /// By a step across a seam, in this heading.
    Seam(u8),
    /// By the link with this number.
    Link(u32),
}

/// The end of a segment or a leap, or the start of the path.
#[derive(Clone, Copy)]
pub(super) struct Bend {
    pub spot: Point,
    /// The lowest cost of any point that the path entered since the bend before. No shortcut may cross a dearer one.
    pub cost_cap: u32,
    pub arrival: Incoming,
}

impl Bend {
    #[inline(always)]
    pub fn is_leap(&self) -> bool {
        self.arrival != Incoming::Segment
    }

    /// The leap that arrives here, if one does.
    pub fn leap(&self, lattice: Lattice) -> Option<Leap> {
        let way = match self.arrival {
            Incoming::Segment | Incoming::Fixed => return None,
            Incoming::Seam(heading) => Way::Step(heading.into()),
            Incoming::Link(number) => Way::Link(number as usize),
        };
        Some(Leap { to: lattice.point(self.spot), way })
    }
}

/// Whether `next` carries straight on from the last segment of `bends`.
#[inline(always)]
pub(super) fn carries_on(bends: &[Bend], next: &Bend) -> bool {
    let [.., before, last] = bends else { return false };
    let old = last.spot.minus(before.spot);
    let new = next.spot.minus(last.spot);
    let times = |one: i32, other: i32| i64::from(one) * i64::from(other);
    // The cross product is 0 and the dot product positive.
    times(old.x, new.y) == times(old.y, new.x)
        && times(old.x, new.x) + times(old.y, new.y) > 0
        && !last.is_leap()
        && !next.is_leap()
}

/// Drops each bend at which the direction does not change, unless the cost of the ground does and that is `wanted`.
/// Fixed steps become segments like any other.
pub(super) fn join_straights(bends: &mut Buffer<Bend>, wanted: Costs) {
    let mut kept = 0;
    for index in 0..bends.len() {
        let mut bend = bends[index];
        if bend.arrival == Incoming::Fixed {
            bend.arrival = Incoming::Segment;
        }
        let changes_cost = || wanted == Costs::EveryChange && bends[kept - 1].cost_cap != bend.cost_cap;
        kept += usize::from(!carries_on(&bends[..kept], &bend) || changes_cost());
        bends[kept - 1] = bend;
    }
    bends.truncate(kept);
}

/// What an outline records of the costs of the points that it enters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Costs {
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
        wanted: Costs,
        bends: &mut Buffer<Bend>,
        fuel: &mut i64,
    ) -> Result<bool> {
        let lattice = Lattice(steps.layer.rules.moves);
        let uneven = wanted != Costs::Ignored && (steps.has_overlay() || !steps.layer.terrain.is_even());
        let cost_at = |point: Point| if uneven { steps.price(point) } else { u32::MAX };
        // Under mean pricing, a step between two prices costs half of each, so a line at another angle would change the
        // cost.
        let fixes_changes = uneven && wanted == Costs::EveryChange && steps.features.has(Features::MEAN);
        let can_fix = fixes_changes || wanted != Costs::Ignored && steps.priced_heights().is_some();
        let is_fixed = |from: Point, to: Point| {
            steps.rise(from, to) != 0.0 || fixes_changes && (!steps.is_open(from) || cost_at(from) != cost_at(to))
        };
        while let Some(&run) = trail.runs.get(self.run) {
            if *fuel <= 0 {
                return Ok(false);
            }
            *fuel -= 1;
            bends.reserve(1)?;
            if run.is_leap() {
                let Leap { to, way } = trail.leaps[self.leap];
                let arrival = match way {
                    Way::Step(heading) => Incoming::Seam(heading as u8),
                    Way::Link(number) => Incoming::Link(number as u32),
                };
                bends.push(Bend { spot: lattice.spot(to), cost_cap: cost_at(to), arrival })?;
                self.leap += 1;
                self.run += 1;
                continue;
            }
            let last = bends.len() - 1;
            let here = lattice.point(bends[last].spot);
            // A run across staggered lines zig-zags on screen.
            let mut count = if lattice.is_staggered() { 1 } else { run.steps() - self.taken };
            count = count.min(if uneven || can_fix { LONGEST_READ } else { count });
            let mut cost_cap = u32::MAX;
            if uneven {
                let cost = |taken: usize| cost_at(here.moved(run.heading(), taken as i32 + 1));
                cost_cap = cost(0);
                count = (1..count).find(|&taken| cost(taken) != cost_cap).unwrap_or(count);
                *fuel -= count as i64 / STEPS_PER_FUEL;
            }
            let mut arrival = Incoming::Segment;
            if can_fix {
                let fixed = |taken: usize| {
                    is_fixed(here.moved(run.heading(), taken as i32), here.moved(run.heading(), taken as i32 + 1))
                };
                arrival = if fixed(0) { Incoming::Fixed } else { Incoming::Segment };
                count = (1..count).find(|&taken| fixed(taken) != (arrival == Incoming::Fixed)).unwrap_or(count);
                *fuel -= count as i64 / STEPS_PER_FUEL;
            }
            let next = Bend { spot: lattice.spot(here.moved(run.heading(), count as i32)), cost_cap, arrival };
            if carries_on(bends, &next) && (wanted != Costs::EveryChange || bends[last].cost_cap == cost_cap) {
                bends[last] = Bend { cost_cap: cost_cap.min(bends[last].cost_cap), ..next };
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
