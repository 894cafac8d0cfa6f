//! The *fan* of one end of a query: the canonical paths from it, as far as the turns that it sees.

use crate::{
    error::Result,
    geometry::{NORTH, NOWHERE, Point, SOUTH, set_bits},
    map::{LONGEST_SWEEP, Rays},
    memory::Buffer,
    path::legs,
};

/// Every cell has a cheapest path from the origin that is either [direct](Self::is_direct) or passes a turn found.
#[derive(Clone, Copy)]
pub(super) struct Fan {
    origin: Point,
    /// How far it can sweep in each heading.
    sweeps: [i32; 8],
}

impl Fan {
    /// Appends the turns to `found`, packed. They are all corners, and all different.
    #[inline(always)]
    pub fn survey<const MOVES: usize>(rays: Rays<'_, MOVES>, origin: Point, found: &mut Buffer<u64>) -> Result<Self> {
        let legal = rays.successors(origin, NOWHERE);
        let mut sweeps = [0; 8];
        for heading in set_bits(rays.headings_to_turns(origin)) {
            cast(rays, origin, heading, found)?;
        }
        for heading in set_bits(legal & Rays::<MOVES>::MOVES.sweeps()) {
            // A sweep covers only so many steps at once, and *pauses* where it may yet go on.
            let mut here = origin;
            loop {
                let sweep = rays.sweep(here, heading, LONGEST_SWEEP);
                for (steps, branch) in sweep.rays() {
                    cast(rays, here.moved(heading, steps), branch, found)?;
                }
                here = here.moved(heading, sweep.steps);
                sweeps[heading & 7] += sweep.steps;
                let onward = if sweep.paused { rays.successors(here, heading) } else { break };
                for branch in set_bits(onward & rays.headings_to_turns(here)) {
                    cast(rays, here, branch, found)?;
                }
                if onward >> heading & 1 == 0 {
                    break;
                }
            }
        }
        Ok(Self { origin, sweeps })
    }

    /// What [`Self::survey`] would give with 4-way moves, where the open column round `origin` has these ends.
    #[inline(always)]
    pub fn in_shaft(origin: Point, top: i32, bottom: i32) -> Self {
        let mut sweeps = [0; 8];
        sweeps[NORTH] = origin.y - top;
        sweeps[SOUTH] = bottom - origin.y;
        Self { origin, sweeps }
    }

    #[inline(always)]
    pub fn steps_swept(&self) -> usize {
        self.sweeps.iter().sum::<i32>() as usize
    }

    /// Whether the canonical way to `point`, a sweep and then a straight line, is free.
    #[inline(always)]
    pub fn is_direct<const MOVES: usize>(&self, rays: Rays<'_, MOVES>, point: Point) -> bool {
        let [(sweep, swept), (straight, steps)] = legs(Rays::<MOVES>::MOVES, self.origin, point);
        swept as i32 <= self.sweeps[sweep] && rays.is_clear(self.origin.moved(sweep, swept as i32), straight, steps)
    }
}

/// Appends the turn that a ray is known to come to.
#[inline(always)]
fn cast<const MOVES: usize>(rays: Rays<'_, MOVES>, from: Point, heading: usize, found: &mut Buffer<u64>) -> Result<()> {
    found.push(from.moved(heading, rays.steps_to_turn(from, heading) as i32).packed().into())
}
