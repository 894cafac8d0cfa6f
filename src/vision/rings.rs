//! A field of view on hexagons with no thin wall or seam in range. It sees exactly what the wedges would, with half as many
//! beams.
//!
//! The cells that are `ring` steps from the eye form a hexagon, and light crosses these rings in order in each of six
//! *sixths*. There the cells of a ring are numbered from 0 to `ring`, and a slope is a number over its ring. A sixth looks the
//! same from both of its sides, so each edge of a beam is measured from its own side, and one formula serves both.
//!
//! The shadows of neighbours in a ring overlap a little, and the cell that is nearer to the middle is in front.

use super::{Radius, marks::Pen, scene::Scene};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    memory::Buffer,
};
use std::ops::Range;

/// A slope is a fraction, rounded down to this many binary places. Its denominator is below 2^18, and so is the depth that
/// it is multiplied by. So a product is short by less than `SLACK`, and the true one is either whole or further than that
/// from any whole number. Two slopes that differ do so by at least 16 in the last place.
const PLACES: u32 = 40;
const SLACK: u64 = 1 << 18;
const ONE: u64 = 1 << PLACES;

/// Where the shadow of a cell ends. That is at a corner, which is in thirds of a cell: the far one of its side in the first
/// half of the ring, and the near one in the second.
#[inline(always)]
fn after(number: i32, ring: i32) -> u64 {
    let (side, depth) = if 2 * number < ring { (3 * number + 2, 3 * ring + 1) } else { (3 * number + 1, 3 * ring - 1) };
    ((side as u64) << PLACES) / depth as u64
}

/// The first cell whose shadow ends above a slope, and the first whose centre is not below it.
#[inline(always)]
fn entered(slope: u64, ring: i32) -> (i32, i32) {
    let (depth, rounding) = if slope < ONE / 2 { (3 * ring + 1, 1) } else { (3 * ring - 1, 2) };
    let overlapped = (((slope * depth as u64 + SLACK) >> PLACES) as u32 + rounding) / 3;
    (overlapped as i32, ((slope * ring as u64 + (ONE - 1)) >> PLACES) as i32)
}

/// The light between two edges, and the ring that it is about to cross.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    low: u64,
    /// The other edge, from the other side.
    mirrored: u64,
    ring: i32,
}

/// Whether there is any light between two such edges. If they are the same, rounding takes at most 1 from their sum.
#[inline(always)]
fn has_width(low: u64, mirrored: u64) -> bool {
    low + mirrored < ONE - 1
}

/// Marks the cells that are seen, other than the eye's.
#[inline(never)]
pub(super) fn sweep(scene: &Scene<'_>, radius: Radius, waiting: &mut Buffer<Beam>, pen: &mut Pen<'_>) -> Result<()> {
    waiting.clear();
    for index in 0..6 {
        let deeper = scene.neighbour(index);
        let along = scene.neighbour(index + 1).minus(deeper);
        let mut sixth = Sixth { scene, deeper, along, waiting, pen, status: Ok(()) };
        let mut next = Some(Beam { low: 0, mirrored: 0, ring: 1 });
        while let Some(mut beam) = next {
            while beam.ring <= radius.whole && sixth.cross(&mut beam) {
                beam.ring += 1;
            }
            next = sixth.waiting.pop();
        }
        sixth.status?;
    }
    Ok(())
}

struct Sixth<'a, 'p> {
    scene: &'a Scene<'a>,
    /// The offsets from a cell to the one with its number in the next ring, and to the next in its own.
    deeper: Point,
    along: Point,
    waiting: &'a mut Buffer<Beam>,
    pen: &'a mut Pen<'p>,
    status: Result<()>,
}

impl Sixth<'_, '_> {
    #[inline(always)]
    fn point(&self, ring: i32, number: i32) -> Point {
        self.scene.point(self.deeper.times(ring).plus(self.along.times(number)))
    }

    /// Takes a beam across its ring, and returns whether any is left above the last shadow. The other parts are left waiting.
    #[inline(always)]
    fn cross(&mut self, beam: &mut Beam) -> bool {
        let ring = beam.ring;
        let (first, first_lit) = entered(beam.low, ring);
        let (last, last_lit) = entered(beam.mirrored, ring);
        let (last, lit) = (ring - last, first_lit..ring + 1 - last_lit);
        self.pen.widen(Rect::spanning(self.point(ring, first), self.point(ring, last)));
        let mut number = first;
        while number <= last {
            number = self.mark_open_cells(ring, number..last + 1, &lit);
            if number <= last && !self.shade(beam, number, number == first) {
                return false;
            }
            number += 1;
        }
        has_width(beam.low, beam.mirrored)
    }

    /// Goes through these cells of a ring while they are open, marks those that are `lit`, and returns where it stopped.
    ///
    /// The rim of the map's bits stops it at an edge. On a staggered map the steps between positions alternate, so each is
    /// found from the last but one.
    #[inline(always)]
    fn mark_open_cells(&mut self, ring: i32, mut numbers: Range<i32>, lit: &Range<i32>) -> i32 {
        let (scene, open, start) = (self.scene, &self.scene.layer.open, self.point(ring, numbers.start));
        if scene.is_on_map(start) {
            if scene.overlay.is_some() {
                numbers.end = self.first_opaque(ring, numbers.clone());
            }
            let (mut position, mut next) = (open.position(start), open.position(self.point(ring, numbers.start + 1)));
            let two_steps = (self.along.y * open.pitch() as i32 + self.along.x) as isize;
            self.pen.lend(|pen| {
                while numbers.start < numbers.end && open.get(position) {
                    if lit.contains(&numbers.start) {
                        pen.mark(position);
                    }
                    (numbers.start, position, next) =
                        (numbers.start + 1, next, position.wrapping_add_signed(two_steps));
                }
            });
        }
        numbers.start
    }

    #[inline(never)]
    fn first_opaque(&self, ring: i32, numbers: Range<i32>) -> i32 {
        let is_opaque = |&number: &i32| self.scene.ends_light(self.point(ring, number));
        numbers.clone().find(is_opaque).unwrap_or(numbers.end)
    }

    /// Takes the shadow of a cell, if it casts one, from a beam. Returns whether light can fall on any later cell of the ring.
    #[inline(never)]
    fn shade(&mut self, beam: &mut Beam, number: i32, is_first: bool) -> bool {
        let (scene, ring) = (self.scene, beam.ring);
        let point = self.point(ring, number);
        if !scene.is_on_map(point) && !scene.ends_light(point) {
            return true;
        }
        let part = Beam { low: beam.low, mirrored: after(ring - number, ring), ring: ring + 1 };
        if has_width(part.low, part.mirrored) {
            self.status = self.status.and(self.waiting.push(part));
        }
        // All of the light that is aimed at the first cell may fall on the next, which is in front of it.
        let is_covered = is_first
            && 2 * number + 1 < ring
            && !has_width(beam.low, after(ring - number - 1, ring))
            && scene.ends_light(self.point(ring, number + 1));
        if scene.is_on_map(point) && !is_covered {
            self.pen.mark(scene.layer.open.position(point));
        }
        beam.low = after(number, ring);
        2 * number < ring || has_width(beam.low, beam.mirrored)
    }
}
