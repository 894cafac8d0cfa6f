//! The room that a unit has for moving at any angle.
//!
//! Join each clear point to its clear neighbours, except through a barrier, and fill in every square whose sides are
//! all there; on a hex map, every triangle. That is the *floor*. On a square map it is just where the unit can slide
//! without overlapping anything. Its corners are all points of the map, so it can be handled in integers.
//!
//! ```text
//!   o---o---o   #   o      A *strip* is a piece of floor between two rows, as wide as it can be.
//!   |///|///|       |      It is convex. Here there are two, and the second has no width.
//!   o---o---o---o---o      A *rung* is a join between the two rows.
//! ```
//!
//! A point is *clear* if it is open, costs no more than the way allows, and can be left; and where height has a price,
//! if it is at the way's height. A rung is known by the *sum* of the x of its two ends, which rises by one from each
//! rung to the next along a strip. On a square map an even sum is an upright rung, and an odd one stands for both
//! diagonals of a square.

use super::{
    Steps,
    lattice::{Lattice, Span},
};
use crate::{
    cost::{Price, price_of},
    geometry::{Point, Rect, heading_of, opposite},
    rules::Moves,
};

/// How many points are tested together for having nothing special about them.
const CHUNK: i32 = 16;
/// How many spots of a span are found for a unit of fuel.
const SPOTS_PER_FUEL: i64 = 64;
/// The same where each is tested for barriers.
const BARRED_SPOTS_PER_FUEL: i64 = 8;

/// Its methods take and give [spots](super::lattice).
#[derive(Clone, Copy)]
pub(crate) struct Floor<'a> {
    pub(super) steps: &'a Steps<'a>,
    pub lattice: Lattice,
    /// Dearer points are not clear.
    dearest: Price,
    /// The first is not entered, so its cost does not count. The last is not left, so it may be a stop.
    ends: [Point; 2],
    /// Whether points must be at the height of the first end.
    keeps_height: bool,
    /// How far east of its upper end a rung's lower end can be.
    slants: Span,
    /// Whether a row of the bitmap says all there is to know about a row of spots.
    only_walls: bool,
}

impl<'a> Floor<'a> {
    /// For a way between two spots over ground that costs at most `dearest`.
    #[inline(always)]
    pub fn new(steps: &'a Steps<'a>, ends: [Point; 2], dearest: Price) -> Self {
        Self::over(steps, ends, dearest, steps.priced_heights().is_some())
    }

    /// For a line of sight, to which no price matters.
    pub(super) fn for_sight(steps: &'a Steps<'a>, ends: [Point; 2]) -> Self {
        Self::over(steps, ends, Price::MAX, false)
    }

    #[inline(always)]
    fn over(steps: &'a Steps<'a>, ends: [Point; 2], dearest: Price, keeps_height: bool) -> Self {
        let layer = steps.layer;
        let moves = steps.layer.rules.moves;
        let special = keeps_height || !steps.features.only_walls_bar_steps() || layer.terrain.summary.dearest > dearest;
        let slants = Span { left: -i32::from(moves.is_hex()), right: 0 };
        Self {
            steps,
            lattice: Lattice(moves),
            dearest,
            ends,
            keeps_height,
            slants,
            only_walls: !special && !moves.staggers_columns(),
        }
    }

    /// Whether a diagonal step can *brush* a corner: pass closer to it than a sliding unit could.
    pub fn can_be_brushed(steps: &Steps<'_>) -> bool {
        let layer = steps.layer;
        let moves = steps.layer.rules.moves;
        let more_than_walls =
            !steps.features.only_walls_bar_steps() || !layer.terrain.is_even() || steps.priced_heights().is_some();
        moves.cuts_corners() || moves == Moves::Eight && more_than_walls
    }

    /// Adds the half squares that brushing steps cross, which makes it the floor of a unit that moves cell by cell.
    pub fn with_brushed_corners(self) -> Self {
        let moves = self.lattice.0;
        let brushed = (moves.cuts_corners() || moves == Moves::Eight && !self.only_walls) && !self.has_barriers();
        if brushed { Self { slants: Span { left: -1, right: 1 }, ..self } } else { self }
    }

    /// Runs `work`, in a copy with most of its tests compiled out if there is nothing but squares and walls.
    #[inline(always)]
    pub fn specialised<R>(&self, mut work: impl FnMut(&Self) -> R) -> R {
        if self.only_walls && self.slants == Span::at(0) {
            work(&Self { lattice: Lattice(Moves::Eight), slants: Span::at(0), only_walls: true, ..*self })
        } else {
            work(self)
        }
    }

    /// The fuel for finding a span, and the strip beside it.
    #[inline(always)]
    pub fn fuel(&self, span: Span) -> i64 {
        let spots = i64::from(span.right - span.left);
        if self.has_barriers() { spots / BARRED_SPOTS_PER_FUEL } else { spots / SPOTS_PER_FUEL }
    }

    #[inline(always)]
    pub(super) fn has_barriers(&self) -> bool {
        !self.only_walls && !self.steps.features.only_walls_and_overlay_bar_steps()
    }

    /// Whether no step between open points can leave the floor.
    pub fn holds_every_step(&self) -> bool {
        self.only_walls && (self.slants.right == 1 || !self.lattice.0.cuts_corners())
    }

    #[inline(always)]
    pub fn is_clear(&self, spot: Point) -> bool {
        let steps = self.steps;
        let point = self.lattice.point(spot);
        let passable = || steps.price(point) <= self.dearest && (steps.can_leave(point) || spot == self.ends[1]);
        steps.layer.bounds().contains(point)
            && steps.is_open(point)
            && (passable() && self.is_at_height(point) || spot == self.ends[0])
    }

    #[inline(always)]
    fn is_at_height(&self, point: Point) -> bool {
        !self.keeps_height || self.steps.rise(self.lattice.point(self.ends[0]), point) == 0.0
    }

    /// Whether a barrier stands between two neighbours, for a step either way.
    fn is_barred(&self, one: Point, other: Point) -> bool {
        let [no_exit, no_entry] = &self.steps.layer.barred;
        let bars = |from: Point, to: Point, heading: usize| {
            (no_exit.get(from).unwrap_or(0) | no_entry.get(to).unwrap_or(0)) >> heading & 1 != 0
        };
        let one = self.lattice.point(one);
        let other = self.lattice.point(other);
        let heading = heading_of(other.x - one.x, other.y - one.y);
        let is_step = heading & 1 == 0 || self.lattice.0 != Moves::Four;
        is_step && (bars(one, other, heading) || bars(other, one, opposite(heading)))
    }

    /// Whether a barrier cuts the rung below row `top` whose ends add up to `sum`. In a square, that is both diagonals.
    pub(super) fn is_rung_barred(&self, top: i32, sum: i32) -> bool {
        let west = sum >> 1;
        let east = (sum + 1) >> 1;
        self.is_barred(Point::new(east, top), Point::new(west, top + 1))
            || !self.lattice.0.is_hex() && self.is_barred(Point::new(west, top), Point::new(east, top + 1))
    }

    /// How far the floor goes along the row from `spot`, up to `most`. `sign` is 1 for east and -1 for west.
    #[inline(always)]
    pub fn reach(&self, spot: Point, sign: i32, most: i32) -> i32 {
        if self.lattice.0.staggers_columns() {
            return self.reach_between_walls(spot, sign, most);
        }
        let open = &self.steps.layer.open;
        let next = open.position(self.lattice.point(spot)).wrapping_add_signed(sign as isize);
        let unwalled = most.min(open.count_set(next, sign < 0, most as usize) as i32);
        if self.only_walls { unwalled } else { self.reach_between_walls(spot, sign, unwalled) }
    }

    /// As [`Self::reach`], testing each spot, but skipping whole chunks that have nothing in them to stop it.
    fn reach_between_walls(&self, spot: Point, sign: i32, most: i32) -> i32 {
        let at = |distance: i32| Point::new(spot.x + sign * distance, spot.y);
        let barriers = self.has_barriers();
        let mut reached = 0;
        while reached < most {
            let end = most.min(reached + CHUNK);
            if end - reached < CHUNK || !self.is_ordinary(at(if sign < 0 { end } else { reached })) {
                let stops =
                    |&from: &i32| !self.is_clear(at(from + 1)) || barriers && self.is_barred(at(from), at(from + 1));
                if let Some(last) = (reached..end).find(stops) {
                    return last;
                }
            }
            reached = end;
        }
        most
    }

    /// Whether an open spot and the [`CHUNK`] open ones east of it are sure to be clear and joined.
    #[inline(always)]
    fn is_ordinary(&self, spot: Point) -> bool {
        let layer = self.steps.layer;
        let first = self.lattice.point(spot);
        if self.lattice.0.staggers_columns() {
            return false;
        }
        let highest = |bytes: &[u8]| u32::from(bytes.iter().fold(0, |highest, &byte| highest.max(byte)));
        let [low, high, no_exit, no_entry] =
            [&layer.terrain.low, &layer.terrain.high, &layer.barred[0], &layer.barred[1]]
                .map(|plane| highest(plane.row(first, CHUNK as usize + 1)));
        let under = Rect::at(first, CHUNK + layer.rules.unit_width(), layer.rules.unit_height());
        let own = layer.terrain.own.row(first, CHUNK as usize + 1).iter().fold(0, |dearest, &own| own.max(dearest));
        let by_byte = if layer.terrain.low.is_present() { high << 8 | low } else { layer.terrain.base_cost.into() };
        price_of(by_byte).max(own) <= self.dearest
            && (!self.keeps_height || (0..=CHUNK).all(|x| self.is_at_height(Point::new(first.x + x, first.y))))
            && no_exit | no_entry == 0
            && self.steps.overlay.is_none_or(|overlay| {
                under.union(layer.bounds()) == layer.bounds()
                    && overlay.cells.window(under).rows().all(|row| highest(row) == 0)
            })
    }

    /// Whether the floor covers a part of a row.
    #[inline(always)]
    pub(super) fn holds_span(&self, row: i32, span: Span) -> bool {
        let first = Point::new(span.left, row);
        let more = span.right - span.left;
        if self.only_walls {
            let open = &self.steps.layer.open;
            return open.count_set(open.position(self.lattice.point(first)), false, more as usize) > more as usize;
        }
        self.is_clear(first) && self.reach(first, 1, more) == more
    }

    /// The floor along the row on both sides of `spot`, as far as it is in `window`.
    #[inline(always)]
    pub fn span(&self, spot: Point, window: Span) -> Span {
        Span::at(spot.x).moved(-self.reach(spot, -1, spot.x - window.left), self.reach(spot, 1, window.right - spot.x))
    }

    /// How far east a rung can lead that goes down (1) or up (-1).
    #[inline(always)]
    pub(super) fn slants(&self, sign: i32) -> Span {
        if sign > 0 { self.slants } else { Span { left: -self.slants.right, right: -self.slants.left } }
    }

    /// The two horizontal sides of the strip that a line on the floor crosses, from beside `from` to beside `to` in the
    /// next row. `spans` are the [spans](Self::span) of those two spots.
    #[inline(always)]
    pub fn strip(&self, from: Point, to: Point, spans: [Span; 2]) -> [Span; 2] {
        let slants = self.slants(to.y - from.y);
        let entry = spans[0].overlap(spans[1].moved(-slants.right, -slants.left));
        let exit = spans[1].overlap(spans[0].moved(slants.left, slants.right));
        if self.only_walls {
            [entry, exit]
        } else if self.has_barriers() {
            self.cut_at_barriers(from, to, [entry, exit])
        } else if self.slants.right == 1 && self.lattice.0 == Moves::Eight {
            // These moves brush dear ground, but not walls.
            let trim = |side: Span, other: Span, other_row: i32| {
                let is_walled = |x: i32| !self.steps.is_open(Point::new(x, other_row));
                let left = side.left < other.left && is_walled(side.left);
                let right = side.right > other.right && is_walled(side.right);
                side.moved(i32::from(left), -i32::from(right))
            };
            [trim(entry, exit, to.y), trim(exit, entry, from.y)]
        } else {
            [entry, exit]
        }
    }

    /// Whether a barrier cuts the rung halfway between two clear spots in neighbouring rows, which no strip then joins.
    #[inline(always)]
    pub fn is_cut(&self, from: Point, to: Point) -> bool {
        self.has_barriers() && self.is_rung_barred(from.y.min(to.y), from.x + to.x)
    }

    /// Narrows a strip to the rungs between the nearest barred one on either side of where the line crosses it.
    fn cut_at_barriers(&self, from: Point, to: Point, [entry, exit]: [Span; 2]) -> [Span; 2] {
        let top = from.y.min(to.y);
        let crossed = from.x + to.x;
        let is_barred = |&sum: &i32| self.is_rung_barred(top, sum);
        let first = entry.left + exit.left;
        let last = entry.right + exit.right;
        let first = (first..crossed).rev().find(is_barred).map_or(first, |barred| barred + 1);
        let last = (crossed + 1..=last).find(is_barred).map_or(last, |barred| barred - 1);
        let upper = Span { left: (first + 1) >> 1, right: (last + 1) >> 1 };
        let lower = Span { left: first >> 1, right: last >> 1 };
        match (self.lattice.0.is_hex(), from.y == top) {
            (true, true) => [upper, lower],
            (true, false) => [lower, upper],
            (false, _) => [upper.overlap(lower); 2],
        }
    }
}
