//! Coordinates in which a straight line on screen is a straight line in numbers.
//!
//! A *spot* is a point in those coordinates. On square and axial maps it is the point itself. A staggered map is
//! turned into an axial one, whose rows are the map's rows or columns, whichever run straight.

use crate::{geometry::Point, rules::Moves};

#[derive(Clone, Copy)]
pub(crate) struct Lattice(pub Moves);

impl Lattice {
    #[inline(always)]
    pub fn is_staggered(self) -> bool {
        self.0.staggers_rows() || self.0.staggers_columns()
    }

    /// How far a row of a staggered map has drifted from its axial place.
    #[inline(always)]
    fn drift(self, row: i32) -> i32 {
        (row + i32::from(matches!(self.0, Moves::HexEvenRows | Moves::HexEvenColumns))) >> 1
    }

    #[inline(always)]
    pub fn spot(self, point: Point) -> Point {
        if !self.is_staggered() {
            return point;
        }
        let Point { x, y } = if self.0.staggers_columns() { point.transposed() } else { point };
        Point::new(x - self.drift(y), y)
    }

    #[inline(always)]
    pub fn point(self, spot: Point) -> Point {
        if !self.is_staggered() {
            return spot;
        }
        let point = Point::new(spot.x + self.drift(spot.y), spot.y);
        if self.0.staggers_columns() { point.transposed() } else { point }
    }

    /// The two kinds of step that cover `offset` most directly, each with how many it takes. The commoner is first.
    #[inline(always)]
    pub fn steps(self, offset: Point) -> [(Point, i32); 2] {
        let across = offset.x.abs();
        let down = offset.y.abs();
        let slanted = Point::new(offset.x.signum(), offset.y.signum());
        let horizontal = Point::new(slanted.x, 0);
        let upright = Point::new(0, slanted.y);
        let [first, second] = if self.0 == Moves::Four || self.0.is_hex() && slanted.x == slanted.y {
            [(horizontal, across), (upright, down)]
        } else {
            [(if across > down { horizontal } else { upright }, (across - down).abs()), (slanted, across.min(down))]
        };
        if first.1 >= second.1 { [first, second] } else { [second, first] }
    }
}

/// The spots of one row from `left` to `right`, both included.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub left: i32,
    pub right: i32,
}

impl Span {
    #[inline(always)]
    pub fn at(x: i32) -> Self {
        Self { left: x, right: x }
    }

    #[inline(always)]
    pub fn holds(self, other: Self) -> bool {
        self.left <= other.left && other.right <= self.right
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { left: self.left.min(other.left), right: self.right.max(other.right) }
    }

    /// Its `left` is above its `right` if the two share nothing.
    #[inline(always)]
    pub fn overlap(self, other: Self) -> Self {
        Self { left: self.left.max(other.left), right: self.right.min(other.right) }
    }

    /// With each end moved east by its own amount.
    #[inline(always)]
    pub fn moved(self, left: i32, right: i32) -> Self {
        Self { left: self.left + left, right: self.right + right }
    }

    #[inline(always)]
    pub fn nearest(self, x: i32) -> i32 {
        x.max(self.left).min(self.right)
    }
}

/// Where a line that is not horizontal meets one row after another.
#[derive(Clone, Copy)]
pub(crate) struct Crossings {
    /// The line is at `whole + part / rows`, and moves by `stride + creep / rows` from row to row.
    whole: i32,
    part: i32,
    stride: i32,
    creep: i32,
    rows: i32,
}

impl Crossings {
    /// Starts `skipped` rows after that of `from`.
    #[inline(always)]
    pub fn new(from: Point, to: Point, skipped: i32) -> Self {
        let across = to.x - from.x;
        let rows = (to.y - from.y).abs();
        let stride = across.div_euclid(rows);
        let creep = across.rem_euclid(rows);
        let crept = creep * skipped;
        Self { whole: from.x + stride * skipped + crept / rows, part: crept % rows, stride, creep, rows }
    }

    /// The spot that the line passes through in this row, or the two that it passes between.
    #[inline(always)]
    pub fn here(&self) -> Span {
        Span { left: self.whole, right: self.whole + i32::from(self.part != 0) }
    }

    /// Moves on a row.
    #[inline(always)]
    pub fn advance(&mut self) -> Span {
        let carries = self.part + self.creep >= self.rows;
        self.whole += self.stride + i32::from(carries);
        self.part += self.creep - if carries { self.rows } else { 0 };
        self.here()
    }
}
