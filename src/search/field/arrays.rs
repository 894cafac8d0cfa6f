//! Writes a whole field into the caller's arrays.

use super::{
    ask::Asker,
    directions::{NO_DIRECTION, first_heading},
    flood::Flood,
    straight::{Straightener, as_directions},
};
use crate::{
    cost::{Cost, UNLIMITED, one_to_float},
    error::{Error, Result},
    geometry::{Point, Rect},
    map::{LAST, Lattice, Layer, PATCH, SPACING, leaping_points, points_of, tiling},
    memory::Output,
    rules::Layout,
    search::engine::Onward,
    simd::each_lane,
};

/// In the array of goals, a cell whose directions have not been followed yet.
const UNKNOWN: i32 = -2;

/// The caller's arrays, each with an entry for every cell or else empty.
#[derive(Default)]
pub(crate) struct Arrays<'a> {
    pub costs: Output<'a, f32>,
    pub directions: Output<'a, u8>,
    pub goals: Output<'a, i32>,
}

impl<'a> Arrays<'a> {
    /// Takes the first `cells` entries of each array that is given.
    pub fn new(
        cells: usize,
        costs: Option<Output<'a, f32>>,
        directions: Option<Output<'a, u8>>,
        goals: Option<Output<'a, i32>>,
    ) -> Result<Self> {
        fn leading<T: Copy>(array: Option<Output<'_, T>>, count: usize) -> Result<Output<'_, T>> {
            match array {
                Some(array) if array.len() < count => Err(Error::FieldTooShort),
                _ => Ok(array.unwrap_or_default().first(count)),
            }
        }
        Ok(Self {
            costs: leading(costs, cells)?,
            directions: leading(directions, cells)?,
            goals: leading(goals, cells)?,
        })
    }
}

/// Stores a row of a tile from `first`. It may write one entry too many, which the next tile then replaces.
#[inline(always)]
fn store_row<T: Copy>(array: &mut Output<'_, T>, bounds: Rect, first: Point, values: [T; PATCH]) {
    let start = bounds.index(first);
    let room = (bounds.right - first.x) as usize;
    if first.y >= bounds.bottom {
        return;
    }
    match array.part(start..start + PATCH) {
        Some(part) if room >= PATCH => part.store(values),
        _ => drop(array.rest(start).first(room).write(values)),
    }
}

impl Asker<'_> {
    /// Floods all that is left, and writes the costs and the directions, which it gives back.
    pub fn write<'o>(
        &mut self,
        straightener: &mut Straightener,
        mut costs: Output<'_, f32>,
        directions: Output<'o, u8>,
    ) -> Result<&'o mut [u8]> {
        let steps = self.steps;
        let layer = steps.layer;
        let limit = self.settings.limit;
        let straight = self.settings.options.straight && directions.len() > 0;
        self.flood.advance(&steps, limit, &mut { i64::MAX })?;
        if straight {
            straightener.make_room(layer.bounds())?;
        }
        if directions.len() > 0 {
            self.flood.read_all(&steps, &mut { i64::MAX })?;
        }
        if costs.len() > 0 {
            layer.backend.run(
                #[inline(always)]
                || self.flood.write_costs(layer.bounds(), limit, &mut costs),
            );
        }
        let directions = directions.fill(0);
        if !directions.is_empty() {
            layer.backend.run(
                #[inline(always)]
                || self.flood.write_headings(layer, limit, &mut Output::of(directions)),
            );
            layer.backend.run(
                #[inline(always)]
                || choose_directions(&layer.layout, straight.then_some(straightener), directions),
            );
            self.write_leaps(directions);
        }
        if self.settings.options.leave_blocked_start {
            for (index, point) in layer.bounds().points().enumerate().filter(|&(_, point)| !steps.is_open(point)) {
                let Some((cost, Some(first))) = self.step_off(point)? else { continue };
                costs.rest(index).write([one_to_float(cost)]);
                directions.get_mut(index).into_iter().for_each(|direction| *direction = first.direction(&steps, point));
            }
        }
        Ok(directions)
    }

    /// Gives a seam or a link to each point that has no cheapest step, and is no end.
    fn write_leaps(&self, directions: &mut [u8]) {
        let (flood, steps) = (&*self.flood, &self.steps);
        for page in 0..if steps.features.has_leaps() { flood.tiles.tile_count() } else { 0 } {
            let top_left = tiling::top_left(flood.tiles.square(page));
            let Some((points, _)) = leaping_points(steps, top_left, false) else { continue };
            let within = flood.tiles.within(page, self.settings.limit);
            for point in points_of(top_left, &each_lane(|y| points[y] & within[y] & !flood.ways.get(page).ends[y])) {
                let direction = &mut directions[steps.layer.bounds().index(point)];
                if *direction == NO_DIRECTION {
                    *direction =
                        flood.leap_from(steps, point).map_or(NO_DIRECTION, |leap| leap.direction(steps, point));
                }
            }
        }
    }

    /// Writes the goal that each cell's `directions` end at, or -1. Each cell is passed over at most twice: once on the
    /// way to a cell whose goal is known, and again to be given that.
    pub fn write_goals(&mut self, directions: &[u8], goals: Output<'_, i32>) {
        let steps = self.steps;
        let layer = steps.layer;
        let bounds = layer.bounds();
        let goals = goals.fill(UNKNOWN);
        let Flood { tiles, ends, ways, .. } = &mut *self.flood;
        for page in (0..tiles.tile_count()).filter(|&page| ways.get(page).ends != [0; PATCH]) {
            let square = tiles.square(page);
            ends.with_arrivals(&steps, tiles, square, |tiles, arrivals| {
                let top_left = tiling::top_left(square);
                let within = tiles.within(page, self.settings.limit);
                for end in points_of(top_left, &each_lane(|y| ways.get(page).ends[y] & within[y])) {
                    let place = end.minus(top_left);
                    goals[bounds.index(end)] = arrivals.goals[place.y as usize][place.x as usize] as i32;
                }
            });
        }
        let onward = |point: Point| match directions[bounds.index(point)] {
            NO_DIRECTION => None,
            direction => layer.follow(point, direction),
        };
        for start in bounds.points() {
            let way = || std::iter::successors(Some(start), |&point| onward(point)).map(|point| bounds.index(point));
            let goal = way().map(|index| goals[index]).find(|&goal| goal != UNKNOWN).unwrap_or(-1);
            for index in way() {
                if std::mem::replace(&mut goals[index], goal) != UNKNOWN {
                    break;
                }
            }
        }
    }
}

impl Flood {
    #[inline(always)]
    fn write_costs(&self, bounds: Rect, limit: Cost, costs: &mut Output<'_, f32>) {
        let squares = self.tiles.squares();
        for y in 0..squares.bottom {
            for x in 0..squares.right {
                let square = Point::new(x, y);
                let top_left = tiling::top_left(square);
                let mut store = {
                    #[inline(always)]
                    |line: usize, row| store_row(costs, bounds, top_left.plus(Point::new(0, line as i32)), row)
                };
                match self.tiles.page(square) {
                    Some(page) => self.tiles.for_each_float_row(page, limit, store),
                    None => (0..LAST).for_each(|line| store(line, [f32::INFINITY; PATCH])),
                }
            }
        }
    }

    /// Gives each cell a bit for every heading that starts a cheapest way. The array must begin as zeroes.
    #[inline(always)]
    fn write_headings(&self, layer: &Layer, limit: Cost, headings: &mut Output<'_, u8>) {
        for square in self.tiles.squares().points() {
            let Some(page) = self.tiles.page(square) else { continue };
            let onward = self.onward_from_all_copies(square, page);
            let mut within = if limit < UNLIMITED { self.tiles.within(page, limit) } else { [u16::MAX; PATCH] };
            // The last column is left as zeroes, for there may be no next tile to replace it.
            within = each_lane(|y| within[y] & u16::MAX >> 1);
            let top_left = tiling::top_left(square);
            let rows = as_bytes(&onward.map(|points| each_lane(|y| points[y] & within[y])));
            for (line, &row) in (0..SPACING).zip(&rows) {
                store_row(headings, layer.bounds(), top_left.plus(Point::new(0, line)), row);
            }
        }
    }

    /// A tile's steps onward, with those that its first row and column have in the tiles before it.
    #[inline(always)]
    fn onward_from_all_copies(&self, square: Point, page: usize) -> Onward {
        let mut onward = self.ways.get(page).onward;
        let before = |left: i32, up: i32| {
            self.tiles.page(square.minus(Point::new(left, up))).map(|other| &self.ways.get(other).onward)
        };
        if let Some(west) = before(1, 0) {
            for heading in [3, 4, 5] {
                onward[heading] = each_lane(|y| onward[heading][y] | west[heading][y] >> LAST);
            }
        }
        if let Some(north) = before(0, 1) {
            for heading in [5, 6, 7] {
                onward[heading][0] |= north[heading][LAST];
            }
        }
        onward[5][0] |= before(1, 1).map_or(0, |diagonal| diagonal[5][LAST] >> LAST);
        onward
    }
}

/// From a bit for each point and heading, to a byte for each point.
///
/// A word gathers the eight headings' bytes for half a row, which makes it a square of 8x8 bits. Three rounds of swaps
/// transpose that. The same is done to all 32 words, so it becomes vector code.
#[inline(always)]
fn as_bytes(onward: &Onward) -> [[u8; PATCH]; PATCH] {
    let mut words = [0_u64; 2 * PATCH];
    for (heading, points) in onward.iter().enumerate() {
        let halves = points.map(u16::to_le_bytes);
        words.iter_mut().zip(halves.as_flattened()).for_each(|(word, &half)| *word |= u64::from(half) << (8 * heading));
    }
    let mut rows = [[0; PATCH]; PATCH];
    for (half, mut word) in rows.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(words) {
        for (apart, lower) in [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)] {
            let differing = (word ^ word >> apart) & lower;
            word ^= differing | differing << apart;
        }
        *half = word.to_le_bytes();
    }
    rows
}

/// Turns each cell's set of headings into the one direction that the caller gets.
#[inline(always)]
fn choose_directions(layout: &Layout, straightener: Option<&mut Straightener>, cells: &mut [u8]) {
    let staggered = Lattice(layout.moves).is_staggered();
    if let Some(straightener) = straightener {
        if staggered {
            as_directions(layout, cells);
        }
        return straightener.choose(layout, cells);
    }
    for cell in cells.iter_mut() {
        *cell = first_heading(*cell);
    }
    for (y, row) in (0..).zip(cells.chunks_mut(layout.bounds.width())).take_while(|_| staggered) {
        let directions: [[u8; 8]; 2] =
            [0, 1].map(|x| std::array::from_fn(|heading| layout.direction(Point::new(x, y), heading)));
        for (x, cell) in row.iter_mut().enumerate() {
            *cell = directions[x % 2].get(usize::from(*cell)).copied().unwrap_or(NO_DIRECTION);
        }
    }
}
