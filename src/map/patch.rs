//! The steps and costs of a 16x16 square of points, worked out all at once.
//!
//! A grid stores none of this. It is quicker to derive than to fetch, it can start at any point, and an overlay or
//! an edit needs no upkeep. Each fact about the points is copied into a flat array of bytes, in which a neighbour is
//! a fixed distance away, so that one loop with no branches applies [`passage`] to 32 or more points at a time.
//!
//! ```text
//!     layer, overlay  ->  a byte for each fact  ->  a byte of headings  ->  a word for each point:
//!                         of each point (`Sites`)   that have a step        bits 31-24  headings with no step
//!                                                                           bits 23-0   the cost of entering
//! ```

use super::{BITS_AS_BYTES, Features, Layer, Overlay, PATCH, Steps, patch_at};
use crate::{
    cost::price_of,
    geometry::{Heading, Point, STEPS, opposite},
    rules::{CornerRule, NO, Site, YES, passage},
};

/// The part of a patch's word that is the cost of entering.
pub(crate) const COST_BITS: u32 = (1 << NO_STEP_SHIFT) - 1;
/// Bit `NO_STEP_SHIFT + heading` of a word is set if the point has no step with its neighbour in that heading.
pub(crate) const NO_STEP_SHIFT: u32 = 24;

/// A word for each point, by rows. No step leaves the patch.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Patch(pub [[u32; PATCH]; PATCH]);

const POINTS: usize = PATCH * PATCH;

/// A value for each point, with two spare rows above and below for the neighbours of the outer ones. A neighbour is
/// then a fixed distance away, so that a loop over all points becomes vector code.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Padded<T>(pub [[T; PATCH]; PATCH + 4]);

impl<T: Copy> Padded<T> {
    #[inline(always)]
    pub const fn filled(value: T) -> Self {
        Self([[value; PATCH]; PATCH + 4])
    }

    #[inline(always)]
    pub fn rows(&mut self) -> &mut [[T; PATCH]; PATCH] {
        self.0[2..].first_chunk_mut().expect("the spare rows are extra")
    }

    /// For each point in row-major order, the value at `step` from it. At the edge of the patch that is nonsense.
    #[inline(always)]
    pub fn at(&self, step: Point) -> &[T; POINTS] {
        let first = ((step.y + 2) * PATCH as i32 + step.x) as usize;
        self.0.as_flattened()[first..].first_chunk().expect("a step is to a neighbour")
    }
}

type Bytes = Padded<u8>;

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

/// What [`passage`] reads, for each point. It is working space, to be kept from one patch to the next.
pub(crate) struct Sites {
    open: Bytes,
    /// Open, and not stopped by the overlay.
    leavable: Bytes,
    barred: [Bytes; 2],
}

impl Sites {
    pub const ZEROES: Self = Self { open: Bytes::filled(0), leavable: Bytes::filled(0), barred: [Bytes::filled(0); 2] };

    /// Keeps the bit of each heading in which the point has a step with its neighbour: to it if `LEAVING`, or else
    /// from it. `WALLS_ONLY` leaves out barriers and stops.
    #[inline(always)]
    fn steps<const LEAVING: bool, const WALLS_ONLY: bool>(
        &self,
        corner_rule: CornerRule,
        masks: &mut [u8; PATCH * PATCH],
    ) {
        for (index, mask) in masks.iter_mut().enumerate() {
            let with = |toward: Heading| self.step::<LEAVING, WALLS_ONLY>(corner_rule, index, toward) & 1 << toward;
            *mask &= with(0) | with(1) | with(2) | with(3) | with(4) | with(5) | with(6) | with(7);
        }
    }

    /// [`YES`] if the point with this index has such a step with its neighbour in the heading `toward`. Points are
    /// given by their offsets from that one. At the edge of the patch it reads nonsense, which [`INSIDE`] masks off.
    #[inline(always)]
    fn step<const LEAVING: bool, const WALLS_ONLY: bool>(
        &self,
        corner_rule: CornerRule,
        index: usize,
        toward: Heading,
    ) -> u8 {
        let (from, heading) = if LEAVING { (Point::new(0, 0), toward) } else { (STEPS[toward], opposite(toward)) };
        let site = |step: Point| self.site::<WALLS_ONLY>(index, step);
        let to = site(from.moved(heading, 1));
        let beside = if heading & 1 == 0 {
            [to; 2]
        } else {
            [site(from.moved(heading + 7, 1)), site(from.moved(heading + 1, 1))]
        };
        let leavable = if WALLS_ONLY { &self.open } else { &self.leavable };
        leavable.at(from)[index] & passage(corner_rule, heading, site(from), beside, to)
    }

    #[inline(always)]
    fn site<const WALLS_ONLY: bool>(&self, index: usize, step: Point) -> Site {
        Site {
            open: self.open.at(step)[index],
            no_exit: if WALLS_ONLY { 0 } else { self.barred[0].at(step)[index] },
            no_entry: if WALLS_ONLY { 0 } else { self.barred[1].at(step)[index] },
        }
    }

    /// Sets which points are open, and gives the low bytes of their costs. That of any other point means nothing.
    #[inline(always)]
    fn read_ground(&mut self, layer: &Layer, top_left: Point) -> [[u8; PATCH]; PATCH] {
        let terrain = &layer.terrain;
        let mut low = [[terrain.base_cost as u8; PATCH]; PATCH];
        if terrain.low.is_present() {
            terrain.low.copy_patch(top_left, &mut low);
        }
        let patch = patch_at(top_left);
        // A wall costs 0, so where the low bytes are the whole costs and all on the map, they also tell what is open.
        if terrain.low.is_present() && !terrain.high.is_present() && patch.union(layer.bounds()) == layer.bounds() {
            let open = self.open.rows().as_flattened_mut();
            open.iter_mut().zip(low.as_flattened()).for_each(|(open, &cost)| *open = if cost != 0 { YES } else { NO });
            return low;
        }
        for (y, row) in (top_left.y..).zip(self.open.rows()) {
            let [left, right] = layer.open.sixteen(Point::new(top_left.x, y)).to_le_bytes();
            row[..8].copy_from_slice(&BITS_AS_BYTES[usize::from(left)]);
            row[8..].copy_from_slice(&BITS_AS_BYTES[usize::from(right)]);
        }
        low
    }

    /// Returns whether there are any. Off the map it may read some that make no difference.
    #[inline(always)]
    fn read_barriers(&mut self, layer: &Layer, top_left: Point) -> bool {
        let mut any = 0;
        for (plane, barred) in layer.barred.iter().zip(&mut self.barred) {
            if plane.is_present() {
                // Rows off the map must not keep what an earlier patch left, or slices would differ.
                *barred.rows() = [[0; PATCH]; PATCH];
                plane.copy_patch(top_left, barred.rows());
                any |= barred.rows().as_flattened().iter().fold(0, |any, bits| any | bits);
            }
        }
        any != 0
    }

    #[inline(always)]
    fn all_open(&mut self) -> bool {
        let mut all = YES;
        for open in self.open.rows().as_flattened() {
            all &= open;
        }
        all == YES
    }

    /// Closes and stops points as an overlay's highest bytes say. Returns whether any point is stopped.
    #[inline(always)]
    fn read_overlay(&mut self, highest: &[[u8; PATCH]; PATCH]) -> bool {
        let open = self.open.rows().as_flattened_mut();
        let leavable = self.leavable.rows().as_flattened_mut();
        let mut any_stopped = NO;
        for ((open, leavable), &highest) in open.iter_mut().zip(leavable).zip(highest.as_flattened()) {
            *open &= if highest < Overlay::WALL { YES } else { NO };
            *leavable = *open & if highest < Overlay::STOP { YES } else { NO };
            any_stopped |= *open ^ *leavable;
        }
        any_stopped != NO
    }
}

impl Patch {
    pub const ZEROES: Self = Self([[0; PATCH]; PATCH]);

    /// Works out the patch whose top-left point is `top_left`, which must overlap the map. Its bits are for the steps
    /// that leave each point if `leaving`, and otherwise for those that arrive. Seams and links are left out.
    /// Returns whether some point of it has a barrier.
    ///
    /// `sites` must have been used for no other layer: only a layer with barriers writes its `barred` bytes, which must
    /// otherwise still be zero.
    #[inline(never)]
    pub fn fill(&mut self, sites: &mut Sites, steps: &Steps<'_>, top_left: Point, leaving: bool) -> bool {
        steps.layer.backend.run(
            #[inline(always)]
            || self.work_out(sites, steps, top_left, leaving),
        )
    }

    #[inline(always)]
    fn work_out(&mut self, sites: &mut Sites, steps: &Steps<'_>, top_left: Point, leaving: bool) -> bool {
        let layer = steps.layer;
        let low = sites.read_ground(layer, top_left);
        let effects = steps.overlay.as_ref().map(|overlay| overlay.effects(layer, top_left));
        let any_stopped = effects.as_ref().is_some_and(
            #[inline(always)]
            |effects| sites.read_overlay(&effects.highest),
        );

        // Start from the headings that the layout has, which repeat every two rows and columns.
        let mut masks = INSIDE;
        let headings = |x: i32, y: i32| layer.layout.headings(top_left.plus(Point::new(x, y)));
        let two_rows = [[[headings(0, 0), headings(1, 0)]; PATCH / 2], [[headings(0, 1), headings(1, 1)]; PATCH / 2]];
        for masks in masks.as_chunks_mut::<{ 2 * PATCH }>().0 {
            masks.iter_mut().zip(two_rows.as_flattened().as_flattened()).for_each(|(mask, headings)| *mask &= headings);
        }
        let corner_rule = CornerRule::of(layer.rules.moves);
        let barriers = !layer.features.only_walls_bar_steps() && sites.read_barriers(layer, top_left);
        if barriers && effects.is_none() {
            sites.leavable.0 = sites.open.0;
        }
        // Where walls alone decide, each step has one back, and with no walls either there is nothing to take away.
        match (barriers || any_stopped, leaving) {
            (true, true) => sites.steps::<true, false>(corner_rule, &mut masks),
            (true, false) => sites.steps::<false, false>(corner_rule, &mut masks),
            (false, _) if sites.all_open() => {}
            (false, _) => sites.steps::<true, true>(corner_rule, &mut masks),
        }

        // The cost is added up from its low byte, its high byte and the overlay. Own prices do not fit a word, so where
        // there are any, it holds only the overlay.
        let has_terrain = !layer.features.has(Features::OWN_PRICES);
        let low = if has_terrain { &low } else { &[[0; PATCH]; PATCH] };
        for (word, (&low, &mask)) in self.0.as_flattened_mut().iter_mut().zip(low.as_flattened().iter().zip(&masks)) {
            *word = u32::from(low) | u32::from(!mask) << NO_STEP_SHIFT;
        }
        if has_terrain && layer.terrain.summary.dearest > price_of(u8::MAX.into()) {
            let mut high = [[(layer.terrain.base_cost >> 8) as u8; PATCH]; PATCH];
            if layer.terrain.high.is_present() {
                layer.terrain.high.copy_patch(top_left, &mut high);
            }
            self.add_costs(&high, 8);
        }
        if let Some(effects) = &effects {
            self.add_costs(&effects.added, 0);
        }
        barriers
    }

    #[inline(always)]
    fn add_costs(&mut self, bytes: &[[u8; PATCH]; PATCH], shift: u32) {
        let words = self.0.as_flattened_mut();
        words.iter_mut().zip(bytes.as_flattened()).for_each(|(word, &byte)| *word += u32::from(byte) << shift);
    }

    /// The highest cost of entering that any of its words holds.
    #[inline(always)]
    pub fn dearest(&self) -> u32 {
        self.0.as_flattened().iter().fold(0, |dearest, word| (word & COST_BITS).max(dearest))
    }

    /// Whether the point in this column and row has a step with its neighbour in `heading`.
    #[inline(always)]
    pub fn has_step(&self, place: Point, heading: Heading) -> bool {
        self.0[place.y as usize][place.x as usize] >> (NO_STEP_SHIFT + heading as u32) & 1 == 0
    }
}
