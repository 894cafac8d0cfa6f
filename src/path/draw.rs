//! Turns an outline back into steps, spread as evenly along each segment as they can be.
//!
//! A pulled line is the shortest way past the same corners by every measure of length, that of the grid included.
//! So the steps cost just what the path did, and each of them is on the floor that the line crosses.

use super::{Run, outline::Bend, push_joining};
use crate::{
    error::Result,
    geometry::{Point, heading_of},
    map::Lattice,
    memory::Buffer,
};

#[derive(Clone, Copy, Default)]
pub(super) struct Drawer {
    /// The bend that the segment starts from.
    bend: usize,
    /// How many of its commoner and its rarer steps are drawn.
    drawn: [i32; 2],
}

impl Drawer {
    /// `runs` must begin empty. Returns whether it is done.
    pub fn advance(
        &mut self,
        lattice: Lattice,
        bends: &[Bend],
        runs: &mut Buffer<Run>,
        fuel: &mut i64,
    ) -> Result<bool> {
        while let [from, to, ..] = bends[self.bend..] {
            if to.leap {
                runs.push(Run::LEAP)?;
            } else if !self.draw(lattice, from.spot, to.spot, runs, fuel)? {
                return Ok(false);
            }
            *self = Self { bend: self.bend + 1, drawn: [0; 2] };
        }
        Ok(true)
    }

    fn draw(
        &mut self,
        lattice: Lattice,
        from: Point,
        to: Point,
        runs: &mut Buffer<Run>,
        fuel: &mut i64,
    ) -> Result<bool> {
        let [(common, commons), (rare, rares)] = lattice.steps(to.minus(from));
        while self.drawn != [commons, rares] {
            if *fuel <= 0 {
                return Ok(false);
            }
            *fuel -= 1;
            // Each rare step comes in the middle of its share of the common ones.
            let due = if self.drawn[1] == rares { commons } else { share(commons, rares, self.drawn[1]) };
            let longest = if lattice.is_staggered() { 1 } else { Run::LONGEST as i32 };
            let (kind, step, count) =
                if self.drawn[0] < due { (0, common, longest.min(due - self.drawn[0])) } else { (1, rare, 1) };
            let [taken, others] = self.drawn;
            let here = from.plus(Point::new(common.x * taken + rare.x * others, common.y * taken + rare.y * others));
            let Point { x, y } = lattice.point(here.plus(step)).minus(lattice.point(here));
            push_joining(runs, 0, Run::new(heading_of(x, y), count as usize))?;
            self.drawn[kind] += count;
        }
        Ok(true)
    }
}

/// How many common steps come before the rare one with this number.
#[inline(always)]
fn share(commons: i32, rares: i32, number: i32) -> i32 {
    ((commons as u32 * (2 * number as u32 + 1) + rares as u32) / (2 * rares as u32)) as i32
}
