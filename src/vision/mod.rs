//! What an eye sees: a field of view, or one cell of it. Whether a *body* can slide along a line is another question,
//! which `map/sight.rs` answers.
//!
//! `wedge.rs` casts light in every world. `sweep.rs` uses it for a whole view, and `line.rs` for one cell. Where there is
//! no thin wall or seam, `rows.rs` is a faster way to a whole view on squares, and `rings.rs` on hexagons.

mod line;
mod marks;
mod rings;
mod rows;
mod scene;
mod sweep;
mod wedge;

use crate::{
    error::{Error, Result},
    geometry::{MAX_SIDE, Point},
    map::{Grid, Overlay},
    memory::{Allocator, Buffer, Output, Reservation, holds},
    search::{Needs, Options},
};
use marks::{Marks, Pen};
use scene::{Body, Scene};

/// Whether an eye sees a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// A field of view with no limit would list the cell.
    Seen,
    /// It would not.
    Hidden {
        /// The first opaque cell on the line between the centres, or the last cell before a thin wall.
        blocker: Point,
    },
}

impl Grid {
    /// Whether [`Searcher::field_of_view`](crate::Searcher::field_of_view) would list `target`, with no limit on its
    /// radius. It allocates nothing.
    ///
    /// ```
    /// use gridwave::{Cells, Grid, Point, Rules, Visibility};
    ///
    /// let grid = Grid::new(&Cells::new(&[0, 0, 1, 0], 4, 1)?, &Rules::default())?;
    /// let (eye, wall, beyond) = (Point::new(0, 0), Point::new(2, 0), Point::new(3, 0));
    /// assert_eq!(grid.sees(0, None, eye, wall)?, Visibility::Seen);
    /// assert_eq!(grid.sees(0, None, eye, beyond)?, Visibility::Hidden { blocker: wall });
    /// # Ok::<(), gridwave::Error>(())
    /// ```
    pub fn sees(&self, profile: u32, overlay: Option<Overlay<'_>>, eye: Point, target: Point) -> Result<Visibility> {
        let scene = Scene::new(self, profile, overlay, eye)?;
        scene.layer.check_inside(eye, &[target])?;
        Ok(line::visibility(&scene, target))
    }
}

/// Refuses every option but the profile, and returns that.
#[inline]
pub(crate) fn profile_of(options: &Options) -> Result<u32> {
    let plain = *options == Options::default().profile(options.profile);
    plain.then_some(options.profile).ok_or(Error::OptionNotApplicable)
}

/// How far an eye sees.
#[derive(Clone, Copy)]
struct Radius {
    /// Rounded down.
    whole: i32,
    /// The largest whole number whose square root is within it, so that a radius of `sqrt(13)` takes in (2, 3).
    squared: u64,
}

impl Radius {
    #[inline]
    fn new(radius: f64) -> Result<Self> {
        if radius.is_nan() || radius < 0.0 {
            return Err(Error::ViewRadius);
        }
        // No two cells are further apart than this, even in steps on an axial map.
        let radius = radius.min(f64::from(2 * MAX_SIDE));
        let nearest = (radius * radius + 0.5) as i64;
        Ok(Self { whole: radius as i32, squared: (nearest - i64::from((nearest as f64).sqrt() > radius)) as u64 })
    }

    /// How far it reaches to each side in the row `y` away from the eye's, which must be in range. The root of a whole
    /// number this small never rounds up to the next.
    #[inline(always)]
    fn half_width(self, y: i32) -> i32 {
        ((self.squared as i64 - i64::from(y).pow(2)) as f64).sqrt() as i32
    }
}

/// A request for a field of view that has been checked.
pub(crate) struct View<'a> {
    scene: Scene<'a>,
    radius: Radius,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(
        grid: &'a Grid,
        overlay: Option<Overlay<'a>>,
        options: &Options,
        eye: Point,
        radius: f64,
    ) -> Result<Self> {
        Ok(Self { scene: Scene::new(grid, profile_of(options)?, overlay, eye)?, radius: Radius::new(radius)? })
    }
}

/// The memory that fields of view are worked out in.
pub(crate) struct Views {
    marks: Marks,
    sweeps: Sweeps,
    /// It starts with the last answer to a Rust caller.
    cells: Buffer<Point>,
}

holds!(Views { marks, sweeps, cells });

impl Views {
    pub fn new(allocator: Allocator) -> Self {
        let sweeps = Sweeps {
            in_wedges: Buffer::new(allocator),
            in_rows: Buffer::new(allocator),
            in_rings: Buffer::new(allocator),
            disc: rows::Disc::POINT,
        };
        Self { marks: Marks::new(allocator), sweeps, cells: Buffer::new(allocator) }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        self.marks.reserve(reservation, needs.bounds)?;
        reservation.room(&mut self.sweeps.in_wedges, needs.entries)?;
        reservation.room(&mut self.sweeps.in_rows, needs.entries)?;
        reservation.room(&mut self.sweeps.in_rings, needs.entries)?;
        reservation.room(&mut self.cells, needs.entries)
    }

    /// Writes as many of the cells as fit, and returns the number of them all.
    #[inline(always)]
    pub fn write(&mut self, view: &View<'_>, cells: Output<'_, Point>) -> Result<usize> {
        let mut pen = self.marks.begin(&view.scene.layer.open, view.scene.eye)?;
        let count = self.sweeps.mark(view, &mut pen);
        pen.drain(view.scene.layer, if count.is_ok() { cells } else { Output::default() });
        count
    }

    pub fn list(&mut self, view: &View<'_>) -> Result<&[Point]> {
        let mut pen = self.marks.begin(&view.scene.layer.open, view.scene.eye)?;
        let count = self.sweeps.mark(view, &mut pen).and_then(|count| {
            self.cells.reserve(count.saturating_sub(self.cells.len()))?;
            self.cells.grow_to(count, Point::default()).map(|()| count)
        });
        pen.drain(view.scene.layer, Output::of(&mut self.cells));
        count.map(|count| &self.cells[..count])
    }
}

/// What each way of casting light works in.
struct Sweeps {
    /// The beams that have split off, and are yet to be followed.
    in_wedges: Buffer<sweep::Waiting>,
    in_rows: Buffer<rows::Beam>,
    in_rings: Buffer<rings::Beam>,
    disc: rows::Disc,
}

holds!(Sweeps { in_wedges, in_rows, in_rings } besides { disc });

impl Sweeps {
    /// Marks the cells that are seen, and returns their number.
    #[inline(always)]
    fn mark(&mut self, View { scene, radius }: &View<'_>, pen: &mut Pen<'_>) -> Result<usize> {
        let is_plain = !scene.has_thin_walls() && scene.is_clear_of_seams(radius.whole);
        match scene.body {
            Body::Diamond if is_plain => rows::sweep(scene, *radius, &mut self.disc, &mut self.in_rows, pen)?,
            Body::Hexagon if is_plain => rings::sweep(scene, *radius, &mut self.in_rings, pen)?,
            _ => sweep::sweep(scene, *radius, &mut self.in_wedges, pen)?,
        }
        Ok(pen.count())
    }
}
