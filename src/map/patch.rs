//! The steps and costs of a 16x16 square of points, worked out all at once.
//!
//! A grid stores none of this. It is quicker to derive than to fetch, it can start at any point, and an overlay or
//! an edit needs no upkeep. Each fact about the points is copied into a flat array of bytes, in which a neighbour is
//! a fixed distance away, so that one loop with no branches applies [`passage`] to 32 or more points at a time.

use super::{BITS_AS_BYTES, Overlay, Steps};
use crate::{
    geometry::{Heading, Point, STEPS, opposite},
    rules::{Corners, NO, Site, YES, passage},
};

/// The side of a patch.
pub(crate) const PATCH: usize = 16;
/// The part of a patch's word that is the cost of entering.
pub(crate) const COST_BITS: u32 = (1 << BARRED_SHIFT) - 1;
/// Bit `BARRED_SHIFT + heading` of a word is set if the point has no step with its neighbour in that heading.
pub(crate) const BARRED_SHIFT: u32 = 24;

/// A word for each point, by rows. A step that would leave the patch counts as barred.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Patch(pub [[u32; PATCH]; PATCH]);

/// A byte for each point, with two spare rows above and below for the neighbours of the outer ones.
#[repr(align(32))]
struct Bytes([[u8; PATCH]; PATCH + 4]);

impl Bytes {
    const ZEROES: Self = Self([[0; PATCH]; PATCH + 4]);

    #[inline(always)]
    fn rows(&mut self) -> &mut [[u8; PATCH]] {
        &mut self.0[2..PATCH + 2]
    }

    /// The byte at `step` from the point with this row-major index.
    #[inline(always)]
    fn near(&self, index: usize, step: Point) -> u8 {
        self.0.as_flattened()[index + ((step.y + 2) * PATCH as i32 + step.x) as usize]
    }
}

/// For each point, the headings that stay inside the patch.
static INSIDE: [u8; PATCH * PATCH] = {
    let mut masks = [0; PATCH * PATCH];
    let mut index = 0;
    while index < PATCH * PATCH * 8 {
        let next = Point::new((index / 8 % PATCH) as i32, (index / 8 / PATCH) as i32).moved(index % 8, 1);
        masks[index / 8] |= (((next.x as usize) < PATCH && (next.y as usize) < PATCH) as u8) << (index % 8);
        index += 1;
    }
    masks
};

/// What [`passage`] reads, for each point.
struct Sites {
    open: Bytes,
    /// Open, and not stopped by the overlay.
    leavable: Bytes,
    barred: [Bytes; 2],
}

impl Sites {
    /// A bit for each heading in which the point has a step with its neighbour: to it if `LEAVING`, or else from it.
    #[inline(always)]
    fn steps<const LEAVING: bool, const BARRIERS: bool>(&self, corners: Corners, masks: &mut [u8; PATCH * PATCH]) {
        for (index, mask) in masks.iter_mut().enumerate() {
            let with = |side: Heading| self.step::<LEAVING, BARRIERS>(corners, index, side) & 1 << side;
            *mask &= with(0) | with(1) | with(2) | with(3) | with(4) | with(5) | with(6) | with(7);
        }
    }

    #[inline(always)]
    fn step<const LEAVING: bool, const BARRIERS: bool>(&self, corners: Corners, index: usize, side: Heading) -> u8 {
        let (from, heading) = if LEAVING { (Point::new(0, 0), side) } else { (STEPS[side], opposite(side)) };
        let to = self.site::<BARRIERS>(index, from.moved(heading, 1));
        let beside = if heading & 1 == 0 {
            [to; 2]
        } else {
            [
                self.site::<BARRIERS>(index, from.moved(heading + 7, 1)),
                self.site::<BARRIERS>(index, from.moved(heading + 1, 1)),
            ]
        };
        self.leavable.near(index, from) & passage(corners, heading, self.site::<BARRIERS>(index, from), beside, to)
    }

    #[inline(always)]
    fn site<const BARRIERS: bool>(&self, index: usize, step: Point) -> Site {
        Site {
            open: self.open.near(index, step),
            no_exit: if BARRIERS { self.barred[0].near(index, step) } else { 0 },
            no_entry: if BARRIERS { self.barred[1].near(index, step) } else { 0 },
        }
    }
}

impl Patch {
    pub const ZEROES: Self = Self([[0; PATCH]; PATCH]);

    /// Works out the patch whose top-left point is `corner`, which must overlap the map. Its bits are for the steps
    /// that leave each point if `LEAVING`, and otherwise for those that arrive. Seams and links are left out.
    #[inline(always)]
    pub fn fill<const LEAVING: bool>(&mut self, steps: &Steps<'_>, corner: Point) {
        let layer = steps.layer;
        let mut sites = Sites { open: Bytes::ZEROES, leavable: Bytes::ZEROES, barred: [Bytes::ZEROES, Bytes::ZEROES] };
        for (y, row) in (corner.y..).zip(sites.open.rows()) {
            let [left, right] = layer.open.sixteen(Point::new(corner.x, y)).to_le_bytes();
            row[..8].copy_from_slice(&BITS_AS_BYTES[usize::from(left)]);
            row[8..].copy_from_slice(&BITS_AS_BYTES[usize::from(right)]);
        }
        self.fill_costs(steps, corner);
        if let Some(overlay) = &steps.overlay {
            let effects = overlay.effects(layer, corner);
            let (open, leavable) = (sites.open.rows().as_flattened_mut(), sites.leavable.rows().as_flattened_mut());
            for ((open, leavable), &highest) in open.iter_mut().zip(leavable).zip(effects.highest.as_flattened()) {
                *leavable = *open & if highest < Overlay::STOP { YES } else { NO };
                *open &= if highest < Overlay::WALL { YES } else { NO };
            }
            let added = effects.added.as_flattened();
            self.0.as_flattened_mut().iter_mut().zip(added).for_each(|(word, &added)| *word += u32::from(added));
        } else {
            sites.leavable.0 = sites.open.0;
        }

        let mut masks = INSIDE;
        let headings = |x: i32, y: i32| layer.layout.headings(corner.plus(Point::new(x, y)));
        let two_rows = [[[headings(0, 0), headings(1, 0)]; PATCH / 2], [[headings(0, 1), headings(1, 1)]; PATCH / 2]];
        for masks in masks.as_chunks_mut::<{ 2 * PATCH }>().0 {
            masks.iter_mut().zip(two_rows.as_flattened().as_flattened()).for_each(|(mask, headings)| *mask &= headings);
        }
        let corners = Corners::of(layer.rules.moves);
        if layer.has_barriers() {
            layer.barred[0].copy_patch(corner, sites.barred[0].rows());
            layer.barred[1].copy_patch(corner, sites.barred[1].rows());
            sites.steps::<LEAVING, true>(corners, &mut masks);
        } else {
            sites.steps::<LEAVING, false>(corners, &mut masks);
        }
        self.0
            .as_flattened_mut()
            .iter_mut()
            .zip(&masks)
            .for_each(|(word, &mask)| *word |= u32::from(!mask) << BARRED_SHIFT);
    }

    /// Points that are not open get any cost up to the dearest.
    #[inline(always)]
    fn fill_costs(&mut self, steps: &Steps<'_>, corner: Point) {
        let (terrain, words) = (&steps.layer.terrain, self.0.as_flattened_mut());
        if terrain.is_even() {
            return words.fill(terrain.cheapest());
        }
        let mut bytes = [[0; PATCH]; PATCH];
        terrain.low.copy_patch(corner, &mut bytes);
        words.iter_mut().zip(bytes.as_flattened()).for_each(|(word, &low)| *word = low.into());
        if terrain.high.is_present() {
            terrain.high.copy_patch(corner, &mut bytes);
            words.iter_mut().zip(bytes.as_flattened()).for_each(|(word, &high)| *word |= u32::from(high) << 8);
        }
    }

    /// Whether the point in this column and row has a step with its neighbour in `heading`.
    #[inline(always)]
    pub fn has_step(&self, place: Point, heading: Heading) -> bool {
        self.0[place.y as usize][place.x as usize] >> (BARRED_SHIFT + heading as u32) & 1 == 0
    }
}
