//! A field of view on plain squares, from the map's bits. It sees exactly what the wedges would.
//!
//! The map is stored by rows, and so is the answer. So light is followed from row to row in each of four *quadrants*,
//! however shallow its angle, and a beam reads and marks up to 56 cells of a row at once. Here `x` and `y` count outward
//! from the eye, and a slope is `x / y`.
//!
//! A steep line meets a diamond's left and right tips, and a shallow one its top and bottom:
//!
//! ```text
//!                       where x < y           where x > y
//!     shadow from     (x - 1/2) / y         x / (y + 1/2)
//!     shadow to       (x + 1/2) / y         x / (y - 1/2)
//! ```
//!
//! A shallow shadow can also fall on the next cells of its own row. So the walls of a row are taken in order from the eye.

use super::{Radius, marks::Pen, scene::Scene};
use crate::{
    error::Result,
    geometry::{MAX_SIDE, Point, Rect},
    map::{Bitmap, Cells, Overlay},
    memory::Buffer,
};

/// A slope is a fraction, rounded down to this many binary places. Its denominator is at most 2^16, and so is the number of
/// half rows that it is multiplied by. So a product is short by less than `SLACK`, and the true one is either a whole number
/// of half cells or twice that far from any. The cell at or before a place therefore comes out exact.
const PLACES: u32 = 34;
const SLACK: i64 = 1 << 17;
const HALF_CELL: i64 = 1 << PLACES;

/// An edge of a beam that is this far out, well beyond any map, is turned back toward it, so that no place overflows.
const FAR_OFF: i64 = 16 * MAX_SIDE as i64 * HALF_CELL;

/// The last cell whose centre is at or before a place.
#[inline(always)]
fn floor(place: i64) -> i32 {
    ((place + SLACK) >> (PLACES + 1)) as i32
}

/// The last cell whose centre is before a place.
#[inline(always)]
fn below(place: i64) -> i32 {
    ((place - 1) >> (PLACES + 1)) as i32
}

#[derive(Clone, Copy)]
struct Slope(i64);

impl Slope {
    #[inline(always)]
    fn new(half_cells: i32, half_rows: i32) -> Self {
        Self((((half_cells as u64) << PLACES) / half_rows as u64) as i64)
    }

    /// Where the shadow of a wall begins.
    #[inline(always)]
    fn before(x: i32, y: i32) -> Self {
        let shallow = i32::from(x > y);
        Self::new(2 * x - 1 + shallow, 2 * y + shallow)
    }

    /// Where it ends.
    #[inline(always)]
    fn after(x: i32, y: i32) -> Self {
        let shallow = i32::from(x >= y);
        Self::new(2 * x + 1 - shallow, 2 * y - shallow)
    }

    /// Where the line crosses the middle of a row, which must not be far off the map.
    #[inline(always)]
    fn place(self, y: i32) -> i64 {
        self.0 * i64::from(2 * y)
    }

    /// The line touches the diamonds of a row whose centres are this near to where it crosses the middle.
    #[inline(always)]
    fn reach(self) -> i64 {
        self.0.max(HALF_CELL)
    }
}

/// The light between two slopes, and the row that it is about to cross.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    low: Slope,
    high: Slope,
    y: i32,
}

/// Cells of a row as the bits of a word, in order from the eye: from bit 0 up to its east, and from bit 63 down to its west.
struct Strip<const WEST: bool>;

impl<const WEST: bool> Strip<WEST> {
    const SIGN: i32 = if WEST { -1 } else { 1 };
    const CELLS: i32 = Bitmap::WINDOW as i32;

    /// All but the first `count` cells, of which there are 0 to 63.
    #[inline(always)]
    fn past(count: i32) -> u64 {
        if WEST { !0 >> count } else { !0 << count }
    }

    /// The same for any number.
    #[inline(always)]
    fn past_any(count: i32) -> u64 {
        Self::past(count.clamp(0, 63))
    }

    /// How many cells come before the first that is set.
    #[inline(always)]
    fn first(bits: u64) -> i32 {
        (if WEST { bits.leading_zeros() } else { bits.trailing_zeros() }) as i32
    }
}

/// A bit for each of `count` cells from `leftmost` on that the overlay makes a wall.
#[inline(never)]
fn overlay_walls(overlay: &Cells<'_>, leftmost: Point, count: i32) -> u64 {
    let bytes = &overlay.from(leftmost)[..count as usize];
    bytes.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(byte == Overlay::WALL))
}

/// How far a radius reaches to each side in each row. A root takes long, so those of the nearest rows are kept from one view
/// to the next.
pub(super) struct Disc {
    radius: Radius,
    half_widths: [u16; 64],
}

impl Disc {
    pub const POINT: Self = Self { radius: Radius { whole: 0, squared: 0 }, half_widths: [0; 64] };

    #[inline(never)]
    fn resize(&mut self, radius: Radius) {
        self.radius = radius;
        for (y, half_width) in (0..=radius.whole).zip(&mut self.half_widths) {
            *half_width = radius.half_width(y).min(MAX_SIDE) as u16;
        }
    }

    #[inline(always)]
    fn half_width(&self, y: i32) -> i32 {
        self.half_widths.get(y as usize).map_or_else(|| self.radius.half_width(y), |&known| known.into())
    }
}

/// Marks the cells that are seen, other than the eye's.
#[inline(always)]
pub(super) fn sweep(
    scene: &Scene<'_>,
    radius: Radius,
    disc: &mut Disc,
    waiting: &mut Buffer<Beam>,
    pen: &mut Pen<'_>,
) -> Result<()> {
    if disc.radius.squared != radius.squared {
        disc.resize(radius);
    }
    waiting.clear();
    scene.layer.backend.run(
        #[inline(always)]
        || {
            pen.lend(
                #[inline(always)]
                |pen| {
                    Side::<true>::sweep(scene, disc, waiting, pen)?;
                    Side::<false>::sweep(scene, disc, waiting, pen)
                },
            )
        },
    )
}

/// The two quadrants to one side of the eye.
struct Side<'a, 'p, const WEST: bool> {
    scene: &'a Scene<'a>,
    open: &'a Bitmap,
    disc: &'a Disc,
    /// The eye's position in `open`.
    origin: usize,
    /// The largest `x` that is in range and on the map.
    width: i32,
    waiting: &'a mut Buffer<Beam>,
    pen: &'a mut Pen<'p>,
    /// No mark has a larger `x` or `y`.
    furthest: Point,
}

impl<'a, 'p, const WEST: bool> Side<'a, 'p, WEST> {
    #[inline(always)]
    fn sweep(scene: &'a Scene<'a>, disc: &'a Disc, waiting: &'a mut Buffer<Beam>, pen: &'a mut Pen<'p>) -> Result<()> {
        let (eye, open) = (scene.eye, &scene.layer.open);
        let width = disc.radius.whole.min(if WEST { eye.x } else { open.bounds().right - 1 - eye.x });
        let mut side =
            Self { scene, open, disc, origin: open.position(eye), width, waiting, pen, furthest: Point::default() };
        let whole = Beam { low: Slope(0), high: Slope::new(2 * side.cross_own_row(), 1), y: 1 };
        for down in [-1, 1] {
            side.furthest.y = 0;
            let rows = if down < 0 { eye.y } else { open.bounds().bottom - 1 - eye.y };
            let status = side.follow(whole, down, rows.min(disc.radius.whole));
            side.pen.widen(Rect::at(side.cell(side.furthest.x, down * side.furthest.y), 1, 1));
            status?;
        }
        Ok(())
    }

    #[inline(always)]
    fn cell(&self, x: i32, rows_down: i32) -> Point {
        self.scene.eye.plus(Point::new(Strip::<WEST>::SIGN * x, rows_down))
    }

    /// The position of a cell, and the opaque ones of `count` from it on, which must be on the map.
    #[inline(always)]
    fn read(&self, x: i32, rows_down: i32, count: i32) -> (usize, u64) {
        let start =
            self.origin.wrapping_add_signed((rows_down * self.open.pitch() as i32 + Strip::<WEST>::SIGN * x) as isize);
        let mut bits = !if WEST { self.open.back_from(start) } else { self.open.from(start) };
        if let Some(overlay) = &self.scene.overlay {
            let walls = overlay_walls(overlay, self.cell(if WEST { x + count - 1 } else { x }, rows_down), count);
            bits |= if WEST { walls << (64 - count) } else { walls };
        }
        (start, bits & !Strip::<WEST>::past(count))
    }

    /// Marks the eye's row as far as its first wall, and returns the `x` of that, or of the first cell out of range.
    #[inline(always)]
    fn cross_own_row(&mut self) -> i32 {
        let mut x = 1;
        while x <= self.width {
            let count = Strip::<WEST>::CELLS.min(self.width + 1 - x);
            let (start, walls) = self.read(x, 0, count);
            let open = Strip::<WEST>::first(walls).min(count);
            self.pen.mark_strip(start, WEST, !Strip::<WEST>::past(count.min(open + 1)));
            x += open;
            if open < count {
                break;
            }
        }
        self.furthest.x = x.min(self.width);
        x
    }

    /// Follows a beam, and all that split off it, for up to `rows` rows. `down` is 1 or -1.
    #[inline(always)]
    fn follow(&mut self, mut beam: Beam, down: i32, rows: i32) -> Result<()> {
        loop {
            let rest = if beam.y <= rows { self.cross(beam, down)? } else { None };
            let Some(next) = rest.or_else(|| self.waiting.pop()) else { return Ok(()) };
            beam = next;
        }
    }

    /// Takes a beam across its row. Of the parts that get through, the last is returned and the others are left waiting.
    #[inline(always)]
    fn cross(&mut self, Beam { mut low, mut high, y }: Beam, down: i32) -> Result<Option<Beam>> {
        let (past, past_any, first_of) = (Strip::<WEST>::past, Strip::<WEST>::past_any, Strip::<WEST>::first);
        if high.place(y) > FAR_OFF {
            high.0 /= 2;
        }
        let (mut low_place, high_place) = (low.place(y), high.place(y));
        // The cells whose diamonds the beam overlaps. Those out of range shade only others that are.
        let mut x = floor(low_place - low.reach()) + 1;
        let last = below(high_place + high.reach()).min(self.width).min(self.disc.half_width(y));
        if x > last {
            return Ok(None);
        }
        self.furthest = Point::new(self.furthest.x.max(last), self.furthest.y.max(y));

        // The part that got through last. It is held back in case there is no other.
        let mut passed = None;
        loop {
            let count = Strip::<WEST>::CELLS.min(last + 1 - x);
            let (start, mut walls) = self.read(x, down * y, count);
            let lit = past_any(below(low_place) + 1 - x) & !past(count.min(floor(high_place) + 1 - x).max(0));
            let mut seen = walls | lit;
            while walls != 0 {
                // Walls that touch cast one shadow.
                let begin = first_of(walls);
                let end = first_of(!walls & past(begin));
                walls &= past(end);
                if x + begin > floor(low_place + low.reach())
                    && let Some(earlier) = passed.replace(Beam { low, high: Slope::before(x + begin, y), y: y + 1 })
                {
                    self.waiting.push(earlier)?;
                }
                // The first wall whose shadow reaches `high` hides the rest of the row.
                let hiding = below(high_place - high.reach()) + 1 - x;
                if end > hiding {
                    self.pen.mark_strip(start, WEST, seen & !past(hiding.max(begin) + 1));
                    return Ok(passed);
                }
                low = Slope::after(x + end - 1, y);
                low_place = low.place(y);
                seen &= walls | !past(end) | past_any(below(low_place) + 1 - x);
            }
            self.pen.mark_strip(start, WEST, seen);
            x += count;
            if x > last {
                break;
            }
        }
        passed.map_or(Ok(()), |earlier| self.waiting.push(earlier))?;
        Ok(Some(Beam { low, high, y: y + 1 }))
    }
}
