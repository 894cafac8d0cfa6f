//! Where the costs to the landmarks are kept. They are *coarse*: each step is shifted down by some bits and
//! rounded down, and no cost goes above [`UNREACHED`]. So they fit 32 bits, and are never above the true ones.
//!
//! A search by tiles reads them only along the rims of its tiles, and the rest follow from those. That is an eighth
//! of the points, which leaves room for 36 landmarks. The far end of each leap has a cost too. A jump search reads them
//! at any point, so a map that is searched by jumps has 8 landmarks, and 16 bits of each cost at every point as well.

use crate::{
    cost::Cost,
    error::Result,
    geometry::{EAST, Heading, NORTH, Point, Rect, SOUTH, WEST},
    map::{Layer, PATCH, SPACING, Way, tiling},
    memory::{Allocator, Buffer, holds},
    simd::{Line, Sheet, UNREACHED, each_lane, prefetch},
};

pub(crate) const MOST_LANDMARKS: usize = 36;
pub(crate) const LANDMARKS_AT_POINTS: usize = 8;
/// Fewer than this are not worth the upkeep.
const FEWEST_LANDMARKS: usize = 4;
const BYTES_PER_CELL: usize = 24;
/// What the rest of the landmarks' state may take: in all, for each tile, and for each tile and landmark.
const OTHER_BYTES: [usize; 3] = [20_000, 64, 16];
/// Coarse costs have room for a way this many times the map's width and height, over its commonest ground.
const LONGEST_WAY: Cost = 32;
const WORDS_PER_LINE: usize = PATCH;
/// How many words can be filled for a unit of fuel, given that each page of memory is a fault.
const WORDS_PER_FUEL: usize = 256;

/// Each landmark's cost from one point, in *quanta*: coarse costs shifted down by [`Table::point_shift`]. The highest
/// number stands for that much or more.
pub(crate) type PointCosts = [u16; LANDMARKS_AT_POINTS];

/// One landmark's costs over a tile.
#[repr(align(64))]
pub(crate) struct CoarseCosts(pub Sheet);

impl CoarseCosts {
    pub const UNREACHED: Self = Self([[UNREACHED; PATCH]; PATCH]);

    #[inline(always)]
    pub fn at(&mut self, place: Point) -> &mut u32 {
        &mut self.0[place.y as usize % PATCH][place.x as usize % PATCH]
    }
}

pub(crate) struct Table {
    bounds: Rect,
    pub squares: Rect,
    pub count: usize,
    /// A coarse cost is a cost shifted down by this.
    pub shift: u32,
    /// For each tile, each landmark's line along its top, and then along its left. Spare words before them align the
    /// lines.
    rims: Buffer<u32>,
    /// For each link and then each point on the map's edge, if that is a seam: each landmark's cost from there.
    leaps: Buffer<u32>,
    links: usize,
    ends_of_leaps: usize,
    /// Row-major, for a map that is searched by jumps.
    points: Buffer<PointCosts>,
    pub has_points: bool,
    /// By how many bits a coarse cost is shifted down to fit 16.
    pub point_shift: u32,
}

holds!(Table { rims, leaps, points } besides { bounds, squares, count, shift, links, ends_of_leaps, has_points, point_shift });

impl Table {
    /// With as many landmarks as fit, if that is enough. It must [grow](Self::grow) before use.
    pub fn new(allocator: Allocator, layer: &Layer, for_jumps: bool) -> Result<Option<Self>> {
        let bounds = layer.bounds();
        let squares = bounds.in_squares(SPACING);
        let sides = bounds.width() + bounds.height();
        let links = layer.links.list.len();
        let ends_of_leaps = links + if layer.layout.wraps() { 2 * sides } else { 0 };
        let each = (squares.area() * (2 * size_of::<Line>() + OTHER_BYTES[2]) + ends_of_leaps * 12) as u64;
        let fitting = |per_cell: usize| {
            let room = (per_cell as u64 * bounds.area() as u64)
                .saturating_sub((OTHER_BYTES[0] + OTHER_BYTES[1] * squares.area()) as u64);
            (room / each).min(MOST_LANDMARKS as u64) as usize
        };
        let beside_points = fitting(BYTES_PER_CELL - size_of::<PointCosts>()).min(LANDMARKS_AT_POINTS);
        let has_points = for_jumps && beside_points >= FEWEST_LANDMARKS;
        let count = if has_points { beside_points } else { fitting(BYTES_PER_CELL) };
        if count < FEWEST_LANDMARKS {
            return Ok(None);
        }
        let longest = LONGEST_WAY * sides as Cost * Cost::from(layer.terrain.summary.ground);
        let mut table = Self {
            bounds,
            squares,
            count,
            shift: (longest >> u32::BITS).checked_ilog2().map_or(0, |bits| bits + 1),
            rims: Buffer::new(allocator),
            leaps: Buffer::new(allocator),
            links,
            ends_of_leaps,
            points: Buffer::new(allocator),
            has_points,
            point_shift: 0,
        };
        let [rims, leaps, points] = table.lengths();
        table.rims.reserve_total(rims)?;
        table.leaps.reserve_total(leaps)?;
        table.points.reserve_total(points)?;
        Ok(Some(table))
    }

    fn lengths(&self) -> [usize; 3] {
        let rims = (self.squares.area() * 2 * self.count + 1).saturating_mul(WORDS_PER_LINE);
        [rims, self.ends_of_leaps * self.count, if self.has_points { self.bounds.area() } else { 0 }]
    }

    /// Fills more of the table with costs that are unreached. Returns whether it is whole.
    pub fn grow(&mut self, fuel: &mut i64) -> Result<bool> {
        fn fill<T: Copy>(buffer: &mut Buffer<T>, len: usize, value: T, fuel: &mut i64) -> Result<bool> {
            let per_fuel = WORDS_PER_FUEL * size_of::<u32>() / size_of::<T>();
            let units = ((len - buffer.len()).div_ceil(per_fuel) as i64).min(*fuel).max(0);
            *fuel -= units;
            buffer.grow_to(len.min(buffer.len() + units as usize * per_fuel), value).map(|()| buffer.len() == len)
        }
        let [rims, leaps, points] = self.lengths();
        Ok(fill(&mut self.rims, rims, UNREACHED, fuel)?
            && fill(&mut self.leaps, leaps, UNREACHED, fuel)?
            && fill(&mut self.points, points, [u16::MAX; LANDMARKS_AT_POINTS], fuel)?)
    }

    /// Where the lines along one side of a tile begin, unless that side is off the map.
    #[inline(always)]
    fn start_of(&self, square: Point, side: Heading) -> Option<usize> {
        let owner = square.plus(Point::new((side == EAST).into(), (side == SOUTH).into()));
        let spare = self.rims.as_ptr().addr().wrapping_neg() % size_of::<Line>() / size_of::<u32>();
        let first = || (2 * self.squares.index(owner) + usize::from(side & 2 == 0)) * self.count;
        self.squares.contains(owner).then(|| spare + first() * WORDS_PER_LINE)
    }

    /// Each landmark's costs along one side of a tile. There are none off the map.
    #[inline(always)]
    pub fn side(&self, square: Point, side: Heading) -> &[Line] {
        self.start_of(square, side).map_or(&[], |start| self.rims[start..][..self.count * WORDS_PER_LINE].as_chunks().0)
    }

    #[inline(always)]
    pub fn side_mut(&mut self, square: Point, side: Heading, landmark: usize) -> Option<&mut Line> {
        let start = self.start_of(square, side)?;
        self.rims[start + landmark * WORDS_PER_LINE..].first_chunk_mut()
    }

    #[inline(always)]
    pub fn prefetch_rim<const N: usize>(&self, square: Point, landmarks: [usize; N]) {
        let Some(north) = self.start_of(square, NORTH) else { return };
        for sides_on in [0, 1, 3, 2 * self.squares.width()] {
            for landmark in landmarks {
                prefetch(&self.rims, north + (sides_on * self.count + landmark) * WORDS_PER_LINE);
            }
        }
    }

    /// A tile with one landmark's costs on its rim, and no others.
    #[inline(always)]
    pub fn rim(&self, square: Point, landmark: usize) -> CoarseCosts {
        let mut costs = CoarseCosts::UNREACHED;
        let line = |side: Heading| self.side(square, side).get(landmark).unwrap_or(&[UNREACHED; PATCH]);
        costs.0[0] = *line(NORTH);
        costs.0[PATCH - 1] = *line(SOUTH);
        for (row, (&west, &east)) in costs.0.iter_mut().zip(line(WEST).iter().zip(line(EAST))) {
            row[0] = row[0].min(west);
            row[PATCH - 1] = row[PATCH - 1].min(east);
        }
        costs
    }

    fn end_of_leap(&self, way: Way, to: Point) -> usize {
        let Rect { right, bottom, .. } = self.bounds;
        self.count
            * match way {
                Way::Link(number) => number,
                Way::Step(_) if to.y == 0 || to.y == bottom - 1 => self.links + (2 * to.x + to.y.signum()) as usize,
                Way::Step(_) => self.links + (2 * (right + to.y) + to.x.signum()) as usize,
            }
    }

    /// Each landmark's cost from where a leap leads to.
    pub fn after(&self, way: Way, to: Point) -> &[u32] {
        &self.leaps[self.end_of_leap(way, to)..][..self.count]
    }

    pub fn after_mut(&mut self, way: Way, to: Point, landmark: usize) -> &mut u32 {
        let index = self.end_of_leap(way, to) + landmark;
        &mut self.leaps[index]
    }

    #[inline(always)]
    pub fn points(&self) -> (&[PointCosts], usize) {
        (&self.points, self.bounds.width())
    }

    /// Chooses a quantum for costs of up to twice `furthest`. Returns whether the one before could stay.
    pub fn suit_points_to(&mut self, furthest: u32) -> bool {
        let wanted = (furthest >> (u16::BITS - 1)).checked_ilog2().map_or(0, |bits| bits + 1);
        let can_stay = !self.has_points || (wanted..=wanted + 1).contains(&self.point_shift);
        if !can_stay {
            self.point_shift = wanted;
        }
        can_stay
    }

    /// Takes the costs of a tile's own points, which are those before its last row and column.
    #[inline(always)]
    pub fn set_points(&mut self, square: Point, landmark: usize, costs: &CoarseCosts) {
        let own = Rect::at(tiling::top_left(square), SPACING, SPACING).grown(0, 0, self.bounds);
        for (y, row) in (own.top..own.bottom).zip(&costs.0).take_while(|_| self.has_points) {
            let quanta: Line = each_lane(|x| (row[x] >> self.point_shift).min(u16::MAX.into()));
            let points = &mut self.points[self.bounds.index(Point::new(own.left, y))..][..own.width()];
            points
                .iter_mut()
                .zip(quanta)
                .for_each(|(point, quanta)| point[landmark % LANDMARKS_AT_POINTS] = quanta as u16);
        }
    }

    pub fn clear(&mut self, landmark: usize, square: Point, fuel: &mut i64) {
        for side in [NORTH, WEST] {
            self.side_mut(square, side, landmark).into_iter().for_each(|line| line.fill(UNREACHED));
        }
        self.set_points(square, landmark, &CoarseCosts::UNREACHED);
        *fuel -= 1;
    }

    pub fn clear_leaps(&mut self, landmark: usize, fuel: &mut i64) {
        self.leaps.iter_mut().skip(landmark).step_by(self.count).for_each(|cost| *cost = UNREACHED);
        *fuel -= (self.leaps.len() / WORDS_PER_FUEL) as i64;
    }

    /// Puts a landmark on a point of some rim.
    pub fn plant(&mut self, landmark: usize, point: Point) {
        let place = point.minus(tiling::top_left(tiling::home(point)));
        let (side, lane) = if place.y == 0 { (NORTH, place.x) } else { (WEST, place.y) };
        self.side_mut(tiling::home(point), side, landmark).into_iter().for_each(|line| line[lane as usize] = 0);
    }
}
