//! Where the tiles of one search lie, and the order in which they wait for their visits.

use crate::{
    cost::Cost,
    error::Result,
    geometry::{EAST, Heading, NORTH, Point, Rect, SOUTH, WEST},
    map::{SPACING, patch_at, tiling},
    memory::{Allocator, Buffer, Reservation, Zeroable, heap, holds},
    search::pages::Pages,
};

pub(super) const WHOLE_TILE: Rect = patch_at(Point::new(0, 0));
/// The key of a tile that is not waiting.
const ASLEEP: Cost = Cost::MAX;

/// A bit for each heading that leads from a place of a tile to another.
#[inline(always)]
pub(super) fn steps_inside(place: Point) -> u8 {
    let unless = |is_on_side: bool, outward: Heading| !(u8::from(is_on_side) * 0b1000_0011).rotate_left(outward as u32);
    unless(place.x == SPACING, EAST)
        & unless(place.y == SPACING, SOUTH)
        & unless(place.x == 0, WEST)
        & unless(place.y == 0, NORTH)
}

/// The most tiles that a map can have.
pub(in crate::search) fn most_tiles(bounds: Rect) -> usize {
    (bounds.width() / SPACING as usize + 2) * (bounds.height() / SPACING as usize + 2)
}

/// A `T` for each tile that has been added.
pub(super) struct Board<T> {
    pub pages: Pages<T>,
    /// For each page, the least key among the points that have been lowered since its last visit, or [`ASLEEP`].
    keys: Buffer<Cost>,
    /// A heap of keys, each with `!page`, so that of equal keys the newest tile goes first.
    waiting: Buffer<(Cost, u32)>,
    /// Where the map's top-left point lies in the first tile.
    offset: Point,
}

holds!(Board<T> { pages, keys, waiting } besides { offset });

impl<T: Zeroable> Board<T> {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            pages: Pages::new(allocator),
            keys: Buffer::new(allocator),
            waiting: Buffer::new(allocator),
            offset: Point::default(),
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect, tiles: usize, waiting: usize) -> Result<()> {
        self.pages.reserve(reservation, most_tiles(bounds), tiles)?;
        reservation.room(&mut self.keys, tiles)?;
        reservation.room(&mut self.waiting, waiting)
    }

    /// Lays the tiles out so that `centre` is in the middle of one, which lets most short searches end in one visit.
    pub fn begin(&mut self, bounds: Rect, centre: Point) -> Result<()> {
        self.offset =
            Point::new((SPACING / 2 - centre.x).rem_euclid(SPACING), (SPACING / 2 - centre.y).rem_euclid(SPACING));
        self.keys.clear();
        self.waiting.clear();
        self.pages.reset(Rect::sized(bounds.right + self.offset.x, bounds.bottom + self.offset.y).in_squares(SPACING))
    }

    /// The tile that holds a point other than in its last row or column.
    #[inline(always)]
    pub fn home(&self, point: Point) -> Point {
        tiling::home(point.plus(self.offset))
    }

    #[inline(always)]
    pub fn top_left(&self, square: Point) -> Point {
        tiling::top_left(square).minus(self.offset)
    }

    #[inline(always)]
    pub fn top_left_of(&self, page: usize) -> Point {
        self.top_left(self.pages.square(page))
    }

    /// The up to four pages that hold a point, each with the point's place there.
    #[inline(always)]
    pub fn copies(&self, point: Point) -> impl Iterator<Item = (usize, Point)> {
        let home = self.home(point);
        [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().filter_map(move |(left, up)| {
            let square = home.minus(Point::new(left, up));
            let place = point.minus(self.top_left(square));
            (WHOLE_TILE.contains(place) && self.pages.squares().contains(square))
                .then(|| Some((self.pages.find(square)?, place)))?
        })
    }

    /// Makes sure that `more` tiles can be added or woken.
    #[inline(always)]
    pub fn make_room(&mut self, more: usize) -> Result<()> {
        self.pages.make_room(more)?;
        self.keys.reserve(more.min(self.pages.squares().area() - self.keys.len()))?;
        self.waiting.reserve(more)
    }

    /// The new page is asleep, and holds whatever an earlier search left there.
    #[inline(always)]
    pub fn add(&mut self, square: Point) -> usize {
        self.keys.push(ASLEEP).expect("room was made");
        self.pages.add(square)
    }

    /// Has a tile wait for a visit with at most this key.
    #[inline(always)]
    pub fn wake(&mut self, page: usize, key: Cost) -> Result<()> {
        if key >= self.keys[page] {
            return Ok(());
        }
        self.keys[page] = key;
        heap::push(&mut self.waiting, (key, !(page as u32)))
    }

    /// The page to visit next and its key, if that is below `bound`. It drops entries that a lower key has replaced.
    #[inline(always)]
    pub fn next(&mut self, bound: Cost) -> Option<(usize, Cost)> {
        loop {
            let &(key, inverted) = self.waiting.first().filter(|&&(key, _)| key < bound)?;
            if self.keys[!inverted as usize] == key {
                return Some((!inverted as usize, key));
            }
            heap::pop(&mut self.waiting);
        }
    }

    /// Takes the page that [`Self::next`] has just given off the heap.
    #[inline(always)]
    pub fn take(&mut self, page: usize) {
        heap::pop(&mut self.waiting);
        self.keys[page] = ASLEEP;
    }
}
