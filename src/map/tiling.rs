//! How tiles lie on a map. A tile has 16x16 points, and shares each of its sides with a neighbour.
//!
//! ```text
//!     0 . . . 15
//!     +-------+-------+       A tile is named by its *square*: its column and row among tiles.
//!     | (0,0) | (1,0) |       A point's *place* is its column and row in a tile.
//!     +-------+-------+
//!             0 . . . 15
//! ```
//!
//! Fields and landmarks put the first tile at the corner of the map, as the functions here do. A search for a path
//! shifts them all, to have its start in the middle of one.

use super::PATCH;
use crate::{
    geometry::{EAST, Heading, NORTH, Point, Rect, SOUTH, WEST},
    simd::each_lane,
};

/// The number of a tile's last row or column.
pub(crate) const LAST: usize = PATCH - 1;
/// The distance from one tile to the next.
pub(crate) const SPACING: i32 = LAST as i32;
pub(crate) const SIDES: [Heading; 4] = [EAST, SOUTH, WEST, NORTH];
/// The most tiles that hold one point, which is then a corner of each.
pub(crate) const MOST_COPIES: usize = 4;

/// The square of the one tile that holds a point other than in its last row or column.
#[inline(always)]
pub(crate) fn home(point: Point) -> Point {
    Point::new(point.x / SPACING, point.y / SPACING)
}

#[inline(always)]
pub(crate) fn top_left(square: Point) -> Point {
    square.times(SPACING)
}

/// The squares of all the tiles that hold some of these points of the map.
pub(crate) fn squares_over(points: Rect) -> Rect {
    let first = home(points.top_left().minus(Point::new(1, 1)));
    Rect::spanning(first, home(Point::new(points.right - 1, points.bottom - 1)))
}

/// One row of a tile, or if `upright` one column.
#[derive(Clone, Copy)]
pub(crate) struct TileLine {
    pub upright: bool,
    pub line: usize,
}

impl TileLine {
    #[inline(always)]
    pub fn row(line: usize) -> Self {
        Self { upright: false, line }
    }

    /// The edge of a tile in a straight heading. The east and west ones are columns, and the others rows.
    #[inline(always)]
    pub fn toward(heading: Heading) -> Self {
        Self { upright: heading & 2 == 0, line: if heading < WEST { PATCH - 1 } else { 0 } }
    }

    #[inline(always)]
    pub fn read<T: Copy + Default>(self, sheet: &[[T; PATCH]; PATCH]) -> [T; PATCH] {
        if self.upright { each_lane(|y| sheet[y][self.line % PATCH]) } else { sheet[self.line % PATCH] }
    }

    #[inline(always)]
    pub fn write<T>(self, sheet: &mut [[T; PATCH]; PATCH], values: [T; PATCH]) {
        if self.upright {
            sheet.iter_mut().zip(values).for_each(|(row, value)| row[self.line % PATCH] = value);
        } else {
            sheet[self.line % PATCH] = values;
        }
    }
}
