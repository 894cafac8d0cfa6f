//! What a [field](crate::search::field) needs of the tiles besides a search: to seed, read and forget whole tiles.

use super::Tiles;
use crate::{
    cost::{Cost, one_to_float, to_float},
    error::Result,
    geometry::{Heading, Point, Rect},
    map::{LAST, PATCH, PatchMask, TileLine},
    memory::Reservation,
    search::passes::Lowered,
    simd::{FAR, UNREACHED, WideLine, WideSheet, each_lane, lanes_where, rolled},
};

impl Tiles {
    pub fn has_visited(&self) -> bool {
        self.has_visited
    }

    pub fn reserve_read(&mut self, reservation: &mut Reservation, tiles: usize) -> Result<()> {
        reservation.room(&mut self.read, tiles.div_ceil(64))
    }

    #[inline(always)]
    pub fn is_read(&self, page: usize) -> bool {
        self.read.get(page / 64).is_some_and(|word| word >> (page % 64) & 1 != 0)
    }

    pub fn set_read(&mut self, page: usize) -> Result<()> {
        self.read.grow_to(page / 64 + 1, 0)?;
        self.read[page / 64] |= 1 << (page % 64);
        Ok(())
    }

    #[inline(always)]
    pub fn set_unread(&mut self, page: usize) {
        if let Some(word) = self.read.get_mut(page / 64) {
            *word &= !(1 << (page % 64));
        }
    }

    /// The first page that has not been read, where all before `from` have.
    pub fn next_unread(&self, from: usize) -> Option<usize> {
        let word = from / 64 + self.read.iter().skip(from / 64).take_while(|&&word| word == u64::MAX).count();
        let page = 64 * word + self.read.get(word).map_or(0, |word| word.trailing_ones() as usize);
        (page < self.tile_count()).then_some(page)
    }

    pub fn squares(&self) -> Rect {
        self.board.pages.squares()
    }

    #[inline(always)]
    pub fn square(&self, page: usize) -> Point {
        self.board.pages.square(page)
    }

    /// The square may be off the map.
    #[inline(always)]
    pub fn page(&self, square: Point) -> Option<usize> {
        if self.squares().contains(square) { self.board.pages.find(square) } else { None }
    }

    /// The costs along the side of a tile in this straight heading.
    #[inline(never)]
    pub fn side(&self, page: usize, heading: Heading) -> WideLine {
        self.backend.run(
            #[inline(always)]
            || self.costs_along(page, TileLine::toward(heading)),
        )
    }

    /// Lowers each cost of a tile to that in `costs`, of which `least` is the lowest.
    pub fn lower_to(&mut self, square: Point, costs: &WideSheet, least: Cost) -> Result<()> {
        self.make_room(1)?;
        let page = self.page(square).unwrap_or_else(|| self.add(square, least));
        let mut lowered = Lowered::default();
        self.backend.run(
            #[inline(always)]
            || {
                for (line, offered) in costs.iter().enumerate() {
                    let row = TileLine::row(line);
                    let known = self.costs_along(page, row);
                    let columns = lanes_where(|x| offered[x] < known[x]);
                    if columns != 0 {
                        self.set_costs_along(page, row, &each_lane(|x| offered[x].min(known[x])));
                        lowered.add(Lowered { rows: 1 << line, columns });
                    }
                }
            },
        );
        if lowered.rows == 0 { Ok(()) } else { self.wake(page, least, lowered, lowered.sides()) }
    }

    /// Has a tile brought to rest again from all its points, and its `sides` handed on, once keys have come to this
    /// one.
    pub fn revisit(&mut self, page: usize, key: Cost, sides: u8) -> Result<()> {
        self.wake(page, key, Lowered::ALL, sides)
    }

    /// The lowest cost among some points of a tile, or [`FAR`].
    #[inline(never)]
    pub fn least_among(&self, page: usize, points: &PatchMask) -> Cost {
        self.backend.run(
            #[inline(always)]
            || {
                let mut least = [FAR; PATCH];
                for (line, &bits) in points.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
                    let costs = self.costs_along(page, TileLine::row(line));
                    least = each_lane(|x| least[x].min(if bits & 1 << x != 0 { costs[x] } else { FAR }));
                }
                least.into_iter().fold(FAR, Cost::min)
            },
        )
    }

    /// Makes these points of a tile unreached.
    #[inline(always)]
    pub fn forget(&mut self, page: usize, points: &PatchMask) {
        let tile = *self.board.pages.get(page);
        let halves = if tile.is_wide() {
            &[(tile.low, FAR as u32), (tile.high, (FAR >> 32) as u32)][..]
        } else {
            &[(tile.low, UNREACHED)]
        };
        for &(sheet, unreached) in halves {
            for (row, &bits) in self.sheets.get_mut(sheet).iter_mut().zip(points) {
                *row = each_lane(|x| if u32::from(bits) & 1 << x != 0 { unreached } else { row[x] });
            }
        }
    }

    /// The points of a tile that cost no less than they do in `costs`, which must be reached there.
    #[inline(never)]
    pub fn no_cheaper_than(&self, page: usize, costs: &WideSheet) -> PatchMask {
        self.points_where(page, |x, y, known| (known >= costs[y][x]) & (costs[y][x] != FAR))
    }

    /// The points of a tile whose column, row and cost pass a test.
    #[inline(always)]
    fn points_where(&self, page: usize, test: impl Fn(usize, usize, Cost) -> bool) -> PatchMask {
        let mut points = [0; PATCH];
        self.backend.run(
            #[inline(always)]
            || {
                for line in rolled(PATCH) {
                    let costs = self.costs_along(page, TileLine::row(line));
                    points[line] = lanes_where(|x| test(x, line, costs[x]));
                }
            },
        );
        points
    }

    /// Calls `visit` with each row of a tile but the last, as floats that are infinite beyond `limit`.
    #[inline(always)]
    pub fn for_each_float_row(&self, page: usize, limit: Cost, mut visit: impl FnMut(usize, [f32; PATCH])) {
        let tile = self.board.pages.get(page);
        if tile.is_wide() {
            for line in 0..LAST {
                let costs = self.costs_along(page, TileLine::row(line));
                visit(
                    line,
                    each_lane(|x| if costs[x] <= limit.min(FAR - 1) { one_to_float(costs[x]) } else { f32::INFINITY }),
                );
            }
            return;
        }
        let base = tile.base as f64;
        let too_high = (limit + 1).saturating_sub(tile.base).min(UNREACHED.into()) as u32;
        for (line, &costs) in self.sheets.get(tile.low)[..LAST].iter().enumerate() {
            let floats = each_lane(|x| to_float(base + f64::from(costs[x])));
            visit(line, each_lane(|x| if costs[x] < too_high { floats[x] } else { f32::INFINITY }));
        }
    }

    /// The points of a tile that cost no more than `limit`.
    #[inline(never)]
    pub fn within(&self, page: usize, limit: Cost) -> PatchMask {
        self.points_where(page, |_, _, cost| cost <= limit.min(FAR - 1))
    }
}
