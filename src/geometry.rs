//! Points, rectangles and the eight headings.

/// The most cells along one side of a map.
pub(crate) const MAX_SIDE: i32 = 32_768;

/// A cell: `x` is the column and `y` the row, with (0, 0) at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The cell in column `x` and row `y`.
    #[must_use]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub(crate) const fn moved(self, heading: Heading, steps: i32) -> Self {
        let step = STEPS[heading & 7];
        Self::new(self.x + step.x * steps, self.y + step.y * steps)
    }

    #[inline(always)]
    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    /// Both coordinates of a point inside a map, in one word that sorts in row-major order.
    #[inline(always)]
    pub(crate) const fn packed(self) -> u32 {
        ((self.y << 16) + self.x) as u32
    }

    #[inline(always)]
    pub(crate) const fn unpack(packed: u32) -> Self {
        Self::new((packed & 0xFFFF) as i32, (packed >> 16) as i32)
    }

    pub(crate) const fn plus(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }

    pub(crate) const fn minus(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }

    /// A step, taken `count` times.
    #[inline(always)]
    pub(crate) const fn times(self, count: i32) -> Self {
        Self::new(self.x * count, self.y * count)
    }

    pub(crate) const fn squared_distance(self, other: Self) -> u64 {
        (self.x.abs_diff(other.x) as u64).pow(2) + (self.y.abs_diff(other.y) as u64).pow(2)
    }
}

/// One of the eight neighbours in the array: 0 to 7, clockwise from east with y down. The odd ones are diagonal.
/// It is the caller's [`Direction`](crate::Direction) on every map but a staggered hex one.
pub(crate) type Heading = usize;

pub(crate) const EAST: Heading = 0;
pub(crate) const SOUTH: Heading = 2;
pub(crate) const WEST: Heading = 4;
pub(crate) const NORTH: Heading = 6;
/// How a search "arrives" at the cells it starts from.
pub(crate) const NOWHERE: Heading = 8;

/// A set of headings is a byte, with a bit for each.
pub(crate) const STRAIGHT_HEADINGS: u8 = 0b0101_0101;
pub(crate) const DIAGONAL_HEADINGS: u8 = !STRAIGHT_HEADINGS;

pub(crate) const STEPS: [Point; 8] = [
    Point::new(1, 0),
    Point::new(1, 1),
    Point::new(0, 1),
    Point::new(-1, 1),
    Point::new(-1, 0),
    Point::new(-1, -1),
    Point::new(0, -1),
    Point::new(1, -1),
];

pub(crate) const fn opposite(heading: Heading) -> Heading {
    heading ^ 4
}

/// The heading whose step has the signs of `dx` and `dy`; east if both are 0.
#[inline(always)]
pub(crate) const fn heading_of(dx: i32, dy: i32) -> Heading {
    const BY_SIGNS: &[u8; 9] = &[5, 6, 7, 4, 0, 0, 3, 2, 1];
    BY_SIGNS[(dy.signum() * 3 + dx.signum() + 4) as usize] as Heading % 8
}

/// The positions of the set bits of `mask`, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let position = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            position
        })
    })
}

/// The cells with `left <= x < right` and `top <= y < bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn at(top_left: Point, width: i32, height: i32) -> Self {
        Self { left: top_left.x, top: top_left.y, right: top_left.x + width, bottom: top_left.y + height }
    }

    pub const fn sized(width: i32, height: i32) -> Self {
        Self::at(Point::new(0, 0), width, height)
    }

    /// The smallest rectangle that holds both points.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x) + 1, bottom: a.y.max(b.y) + 1 }
    }

    pub const fn transposed(self) -> Self {
        Self { left: self.top, top: self.left, right: self.bottom, bottom: self.right }
    }

    pub const fn top_left(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub const fn middle(self) -> Point {
        Point::new(self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub const fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    pub const fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    #[inline(always)]
    pub const fn contains(self, point: Point) -> bool {
        (point.x >= self.left) & (point.x < self.right) & (point.y >= self.top) & (point.y < self.bottom)
    }

    /// Grown by `before` to the left and top and by `after` to the right and bottom, but kept within `bounds`.
    pub fn grown(self, before: i32, after: i32, bounds: Self) -> Self {
        Self {
            left: (self.left - before).max(bounds.left),
            top: (self.top - before).max(bounds.top),
            right: (self.right + after).min(bounds.right),
            bottom: (self.bottom + after).min(bounds.bottom),
        }
    }

    /// Grown by `margin` on every side, on or off the map.
    pub const fn padded(self, margin: i32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// Where the top left of a rectangle of the size of `other` can be, for it to overlap this one.
    #[inline(always)]
    pub const fn reached_by(self, other: Self) -> Self {
        Self { left: self.left + 1 - other.width() as i32, top: self.top + 1 - other.height() as i32, ..self }
    }

    /// The cells that are in both, if there are any.
    #[inline(always)]
    pub fn overlap(self, other: Self) -> Option<Self> {
        Some(self.grown(0, 0, other)).filter(|shared| shared.left < shared.right && shared.top < shared.bottom)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The point with this place in row-major order.
    pub const fn point(self, index: usize) -> Point {
        Point::new(self.left + (index % self.width()) as i32, self.top + (index / self.width()) as i32)
    }

    /// The aligned squares of `side` cells that this rectangle touches, counted in squares.
    pub const fn in_squares(self, side: i32) -> Self {
        Self {
            left: self.left / side,
            top: self.top / side,
            right: (self.right + side - 1) / side,
            bottom: (self.bottom + side - 1) / side,
        }
    }

    /// The cells of these aligned squares of `side` cells.
    pub const fn in_cells(self, side: i32) -> Self {
        Self { left: self.left * side, top: self.top * side, right: self.right * side, bottom: self.bottom * side }
    }

    pub const fn moved_by(self, by: Point) -> Self {
        Self { left: self.left + by.x, top: self.top + by.y, right: self.right + by.x, bottom: self.bottom + by.y }
    }

    /// Where `point` comes among this rectangle's points in row-major order.
    #[inline(always)]
    pub const fn index(self, point: Point) -> usize {
        (point.y - self.top) as usize * self.width() + (point.x - self.left) as usize
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Point::new(x, y)))
    }
}
