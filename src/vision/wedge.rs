//! Shadowcasting in every world.
//!
//! The plane round the eye is cut into *wedges*, 8 on squares and 12 on hexagons, which are all alike when turned or
//! mirrored. In a wedge the cells stand in *tiers*, numbered by their depth from the eye. A tier starts at the wedge's
//! axis, which meets it at a right angle, and light crosses the tiers in order.
//!
//! ```text
//!     depth 3    o   o   #   o       A beam is all the light between two slopes. To cross a tier, it loses the
//!     depth 2    o   o   o           shadow of each face there that is opaque or a thin wall. What is left is
//!     depth 1    o   o               some narrower beams, and the cells whose centres they touch are seen.
//!                @
//!                axis
//! ```
//!
//! A beam has some width, and a centre on its edge counts. That is what makes a line clear if it is so a hair to one
//! side, a rule that reads the same from both ends. An opaque cell is seen if any light falls on it.

use super::scene::{Body, Scene};
use crate::geometry::{Point, heading_of};

/// Depths are counted in sixths of a tier and sides in half cells, so that every corner of a body is at whole numbers.
const TIER: i64 = 6;

/// The direction from the eye to a place in a wedge.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    side: i64,
    depth: i64,
}

impl Slope {
    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        self.side * other.depth < other.side * self.depth
    }

    #[inline(always)]
    fn moved(self, [side, depth]: [i8; 2]) -> Self {
        Self { side: self.side + i64::from(side), depth: self.depth + i64::from(depth) }
    }

    /// Rounded down.
    #[inline(always)]
    fn side_at(self, depth: i64) -> i64 {
        ((self.side * depth) as u64 / self.depth as u64) as i64
    }

    /// Turned a hair up or down: less than the gap to any corner or centre, as no depth reaches 2^20.
    fn nudged(self, sign: i64) -> Self {
        Self { side: (self.side << 20) + sign, depth: self.depth << 20 }
    }
}

/// The light between two slopes, of which `low` is below `high`.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub low: Slope,
    pub high: Slope,
}

impl Beam {
    #[inline(always)]
    fn touches(self, slope: Slope) -> bool {
        !slope.is_below(self.low) && !self.high.is_below(slope)
    }

    /// The light that is in both. It may have no width.
    #[inline(always)]
    fn within(self, other: Self) -> Self {
        let low = if self.low.is_below(other.low) { other.low } else { self.low };
        Self { low, high: if other.high.is_below(self.high) { other.high } else { self.high } }
    }
}

/// A side of a body that is turned toward the eye.
struct Face {
    /// Its ends, as a side and a depth from the cell's centre.
    low: [i8; 2],
    high: [i8; 2],
    /// The neighbour that shares it, in tiers and in cells along a tier.
    neighbour: [i8; 2],
}

/// A diamond casts the same shadow as the line across its middle.
const DIAMOND: &[Face] = &[Face { low: [-1, 0], high: [1, 0], neighbour: [-1, 0] }];

/// The first face of a whole square or hexagon is its *flank*, which runs parallel to the axis.
const FLANK: usize = 0;

/// Faces come in the order of their slopes. Where two cells' faces overlap, the one that comes first is nearer.
const SQUARE: &[Face] = &[
    Face { low: [-1, 3], high: [-1, -3], neighbour: [0, -1] },
    Face { low: [-1, -3], high: [1, -3], neighbour: [-1, 0] },
];
const HEXAGON: &[Face] = &[
    Face { low: [-1, 2], high: [-1, -2], neighbour: [0, -1] },
    Face { low: [-1, -2], high: [0, -4], neighbour: [-1, -1] },
    Face { low: [0, -4], high: [1, -2], neighbour: [-1, 0] },
];

/// Is told what becomes of a beam in one tier, in the order of the slopes. A cell is given as an offset, and as a position
/// in the map's bits.
pub(super) trait Watcher {
    /// The centre of an open cell is lit.
    fn see(&mut self, offset: Point, position: usize);

    /// An opaque cell is seen, as `beam` falls on the one at `lit`. The two differ only at the corner of a room.
    #[inline(always)]
    fn see_opaque(&mut self, offset: Point, position: usize, _beam: Beam, _lit: Seat) {
        self.see(offset, position);
    }

    /// Some of the light splits off below a shadow, and goes on to the next tier.
    fn pass(&mut self, beam: Beam);

    /// Some of it ends at this opaque cell, or at a thin wall on its way out of this one.
    fn stop(&mut self, _blocker: Point) {}
}

/// A cell of a wedge: its tier, and its number there. The last cell of a tier has the tier's own number.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub tier: i32,
    number: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Wedge<'a> {
    scene: &'a Scene<'a>,
    /// The corners between which a body casts its shadow.
    outline: [[i8; 2]; 2],
    faces: &'static [Face],
    /// The offsets from a cell to the one with its number in the next tier, and to the next in its own.
    deeper: Point,
    along: Point,
    /// By how many half cells each tier's numbers start further behind the axis than the last one's.
    lean: i64,
    /// What the caller calls the way to each face's neighbour, if a thin wall there is heeded.
    directions: [Option<u8>; 3],
}

impl<'a> Wedge<'a> {
    #[inline(always)]
    pub fn all(scene: &'a Scene<'a>) -> impl Iterator<Item = Self> {
        (0..if scene.body == Body::Hexagon { 12 } else { 8 }).map(|index| Self::new(scene, index))
    }

    #[inline(never)]
    fn new(scene: &'a Scene<'a>, index: usize) -> Self {
        let (faces, first, round) = match scene.body {
            Body::Diamond => (DIAMOND, index & !1, 8),
            Body::Square => (SQUARE, index & !1, 8),
            Body::Hexagon => (HEXAGON, index / 2, 6),
        };
        let deeper = scene.neighbour(first);
        let along = scene.neighbour(if index.is_multiple_of(2) { first + 1 } else { first + round - 1 }).minus(deeper);
        let (outline, lean) = ([faces[0].low, faces[faces.len() - 1].high], (scene.body == Body::Hexagon).into());
        let mut wedge = Self { scene, outline, faces, deeper, along, lean, directions: [None; 3] };
        for (index, face) in faces.iter().enumerate().filter(|_| scene.has_thin_walls()) {
            let Point { x, y } = wedge.beside(Point::default(), face.neighbour);
            wedge.directions[index] = Some(heading_of(x.signum(), y.signum()) as u8);
        }
        wedge
    }

    /// The same wedge, in which light goes through the thin walls on flanks. [`Self::clears_flanks`] makes up for that.
    pub fn ignoring_flanks(mut self) -> Self {
        self.directions[FLANK] = None;
        self
    }

    /// All the light that leaves the eye.
    pub fn whole(&self) -> Beam {
        Beam { low: Slope { side: 0, depth: TIER }, high: self.centre(Seat { tier: 1, number: 1 }) }
    }

    /// None if the centre of the cell at this offset is outside the wedge.
    pub fn seat(&self, offset: Point) -> Option<Seat> {
        let cross = |a: Point, b: Point| a.x * b.y - a.y * b.x;
        let area = cross(self.deeper, self.along);
        let seat = Seat { tier: cross(offset, self.along) / area, number: cross(self.deeper, offset) / area };
        (seat.number <= seat.tier && self.centre(seat).side >= 0).then_some(seat)
    }

    /// The light that passes a hair to each side of a cell's centre, and all that is aimed at its body. Each is absent if
    /// it is outside the wedge.
    pub fn aimed_at(&self, seat: Seat) -> [Option<Beam>; 3] {
        let centre = self.centre(seat);
        let whole = self.whole();
        let [low, high] = self.outline;
        [(centre.nudged(-1), centre), (centre, centre.nudged(1)), (centre.moved(low), centre.moved(high))]
            .map(|(low, high)| Some(Beam { low, high }.within(whole)).filter(|beam| beam.low.is_below(beam.high)))
    }

    #[inline(always)]
    fn centre(&self, Seat { tier, number }: Seat) -> Slope {
        Slope { side: 2 * i64::from(number) - self.lean * i64::from(tier), depth: TIER * i64::from(tier) }
    }

    #[inline(always)]
    fn beside(&self, offset: Point, [tiers, cells]: [i8; 2]) -> Point {
        offset.plus(self.deeper.times(tiers.into())).plus(self.along.times(cells.into()))
    }

    #[inline(always)]
    fn offset(&self, Seat { tier, number }: Seat) -> Point {
        self.deeper.times(tier).plus(self.along.times(number))
    }

    /// The cell at an offset, if it is on the map.
    #[inline(always)]
    fn cell(&self, offset: Point) -> Option<Point> {
        self.scene.cell(self.scene.point(offset))
    }

    #[inline(always)]
    fn ends_light(&self, offset: Point) -> bool {
        self.scene.ends_light(self.scene.point(offset))
    }

    /// Whether the face with this index has a thin wall that is heeded.
    #[inline(always)]
    fn has_thin_wall(&self, offset: Point, cell: Option<Point>, face: usize) -> bool {
        self.directions[face].zip(cell).is_some_and(|(direction, cell)| {
            let neighbour = self.scene.point(self.beside(offset, self.faces[face].neighbour));
            self.scene.has_thin_wall(cell, neighbour, direction)
        })
    }

    /// Takes a beam across one tier, and returns what is left of it above the last shadow.
    ///
    /// It goes through the cells that the beam overlaps, from the axis outward. Most are clear, and are dealt with here. At
    /// each shadow, `beam.low` rises to its end. No shadow covers the centre of an earlier cell.
    #[inline(always)]
    pub fn cross(&self, tier: i32, mut beam: Beam, watcher: &mut impl Watcher) -> Option<Beam> {
        let mut seat = self.entered(tier, beam.low);
        let (mut centre, mut offset) = (self.centre(seat), self.offset(seat));
        while centre.moved(self.outline[0]).is_below(beam.high) {
            match self.cell(offset).and_then(|cell| self.scene.position_if_clear(cell)) {
                Some(position) if beam.touches(centre) => watcher.see(offset, position),
                Some(_) => {}
                None => beam = self.cross_cell(seat, beam, watcher)?,
            }
            (seat.number, centre, offset) = (seat.number + 1, centre.moved([2, 0]), offset.plus(self.along));
        }
        Some(beam)
    }

    /// The first cell of a tier whose last corner, which is half a cell past its centre, lies above a slope.
    #[inline(always)]
    fn entered(&self, tier: i32, slope: Slope) -> Seat {
        let side = slope.side_at(TIER * i64::from(tier) + i64::from(self.outline[1][1]));
        Seat { tier, number: ((side + self.lean * i64::from(tier) + 1) >> 1) as i32 }
    }

    /// Takes a beam across any one cell, and returns what is left of it above the last shadow.
    #[inline(never)]
    fn cross_cell(&self, seat: Seat, mut beam: Beam, watcher: &mut dyn Watcher) -> Option<Beam> {
        let (centre, offset) = (self.centre(seat), self.offset(seat));
        let (cell, is_opaque) = (self.cell(offset), self.ends_light(offset));
        let position = cell.map(|cell| self.scene.layer.open.position(cell));
        for (index, face) in self.faces.iter().enumerate() {
            let is_thin = self.has_thin_wall(offset, cell, index);
            let shadow = Beam { low: centre.moved(face.low), high: centre.moved(face.high) };
            let overlaps = beam.low.is_below(shadow.high) && shadow.low.is_below(beam.high);
            // On the axis, a flank faces away from the eye.
            if !((is_thin || is_opaque) && overlaps && shadow.low.is_below(shadow.high)) {
                continue;
            }
            if beam.low.is_below(shadow.low) {
                let part = Beam { high: shadow.low, ..beam };
                position.filter(|_| part.touches(centre)).inspect(|&position| watcher.see(offset, position));
                watcher.pass(part);
            }
            watcher.stop(if is_thin { self.beside(offset, face.neighbour) } else { offset });
            if let Some(position) = position.filter(|_| !is_thin) {
                watcher.see_opaque(offset, position, beam.within(shadow), seat);
                if self.scene.body == Body::Square && index != FLANK && beam.touches(shadow.high) {
                    self.see_room_corner(seat, shadow.high, watcher);
                }
            }
            if !shadow.high.is_below(beam.high) {
                return None;
            }
            beam.low = shadow.high;
        }
        position.filter(|_| beam.touches(centre)).inspect(|&position| watcher.see(offset, position));
        Some(beam)
    }

    /// Among whole squares, light touches the corner cell of a room at one point only. It is seen if the wall beside it
    /// is lit right up to that point.
    #[inline(never)]
    fn see_room_corner(&self, wall: Seat, point: Slope, watcher: &mut dyn Watcher) {
        let corner = self.beside(self.offset(wall), [0, 1]);
        if let Some(cell) = self.cell(corner)
            && self.ends_light(corner)
            && self.ends_light(self.beside(corner, [-1, 0]))
        {
            let hair = Beam { low: point.nudged(-1), high: point };
            watcher.see_opaque(corner, self.scene.layer.open.position(cell), hair, wall);
        }
    }

    /// Whether any of a beam that falls on the cell at `lit` misses every thin wall on a flank on its way there.
    ///
    /// Flanks lie on lines parallel to the axis, and a ray crosses each line once. So it takes the beam's lowest ray over
    /// the lines, and raises it to the end of each wall that it meets, until it has crossed them all untouched. Any two
    /// rounds raise it by the whole shadow of a flank. The more lines there are, the wider such a shadow is, so the work of
    /// all rounds grows only as the depth of the cell.
    pub fn clears_flanks(&self, Beam { mut low, high }: Beam, lit: Seat) -> bool {
        let flank = &self.faces[FLANK];
        let mut is_raised = self.directions[FLANK].is_some() && low.side > 0;
        while std::mem::take(&mut is_raised) {
            for side in 1..=self.centre(lit).side {
                // The ray runs a hair above `low`, and so it reaches the line a hair sooner.
                let tier = ((side * low.depth - 1) / low.side + TIER / 2) / TIER;
                let twice_number = side + 1 + self.lean * tier;
                if tier > lit.tier.into() || twice_number % 2 != 0 {
                    continue;
                }
                let seat = Seat { tier: tier as i32, number: (twice_number / 2) as i32 };
                let (from, to) = (self.centre(seat).moved(flank.low), self.centre(seat).moved(flank.high));
                let offset = self.offset(seat);
                if !low.is_below(from) && low.is_below(to) && self.has_thin_wall(offset, self.cell(offset), FLANK) {
                    if !to.is_below(high) {
                        return false;
                    }
                    (low, is_raised) = (to, true);
                }
            }
        }
        true
    }
}
