//! What stops light, as one eye finds it.
//!
//! A cell is named by its *offset* from the eye, so that a seam needs no care. An offset is twice the difference of the two
//! points. On a staggered map it also counts the half cell by which a line is shifted, so that a step in one direction
//! adds the same to it everywhere.

use crate::{
    error::{Error, Result},
    geometry::{Point, Rect},
    map::{Cells, Grid, Layer, Overlay},
    rules::{Layout, Moves},
};

/// The part of an opaque cell that stops light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Body {
    /// It joins the middles of a square's sides.
    Diamond,
    /// Where there can be thin walls, light would leak between one of them and a diamond.
    Square,
    Hexagon,
}

pub(super) struct Scene<'a> {
    pub layer: &'a Layer,
    pub overlay: Option<Cells<'a>>,
    pub eye: Point,
    pub body: Body,
    /// The map's bytes, if the rules have barriers.
    bytes: Option<Cells<'a>>,
    /// Where the eye is, in the half cells that offsets count.
    origin: Point,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, profile: u32, overlay: Option<Overlay<'a>>, eye: Point) -> Result<Self> {
        let layer = &grid.profile(profile)?.layer;
        if !layer.rules.unit_is_one_cell() {
            return Err(Error::ViewUnit);
        }
        layer.check_inside(eye, &[])?;
        // The layer's own barriers will not do, as they include the steps that are too steep.
        let [_, no_entry] = &layer.barred;
        let bytes = no_entry.is_present().then(|| grid.cells());
        let body = match bytes {
            _ if layer.layout.moves.is_hex() => Body::Hexagon,
            Some(_) => Body::Square,
            None => Body::Diamond,
        };
        let overlay = grid.lay(overlay)?;
        Ok(Self { layer, overlay, eye, body, bytes, origin: in_half_cells(&layer.layout, eye) })
    }

    #[inline(always)]
    pub fn layout(&self) -> &'a Layout {
        &self.layer.layout
    }

    /// Where an offset leads in the array, before any seam is allowed for.
    #[inline(always)]
    pub fn point(&self, offset: Point) -> Point {
        let Point { x, y } = self.origin.plus(offset);
        Point::new(x >> 1, y >> 1)
    }

    /// The reverse of [`Self::point`].
    pub fn offset(&self, point: Point) -> Point {
        in_half_cells(self.layout(), point).minus(self.origin)
    }

    /// The offset of one of a cell's neighbours. The index goes round and round it.
    #[inline(never)]
    pub fn neighbour(&self, index: usize) -> Point {
        let round: &[[i8; 2]] = match self.layout().moves {
            Moves::HexAxial => &[[2, 0], [0, 2], [-2, 2], [-2, 0], [0, -2], [2, -2]],
            moves if moves.staggers_rows() => &[[2, 0], [1, 2], [-1, 2], [-2, 0], [-1, -2], [1, -2]],
            moves if moves.staggers_columns() => &[[0, 2], [2, 1], [2, -1], [0, -2], [-2, -1], [-2, 1]],
            _ => &[[2, 0], [2, 2], [0, 2], [-2, 2], [-2, 0], [-2, -2], [0, -2], [2, -2]],
        };
        let [x, y] = round[index % round.len()];
        Point::new(x.into(), y.into())
    }

    /// Whether no cell within so many steps of the eye is across a seam.
    #[inline(always)]
    pub fn is_clear_of_seams(&self, steps: i32) -> bool {
        let Layout { bounds, wrap_x, wrap_y, .. } = *self.layout();
        let clears = |eye: i32, side: i32| eye >= steps && eye + steps < side;
        (!wrap_x || clears(self.eye.x, bounds.right)) && (!wrap_y || clears(self.eye.y, bounds.bottom))
    }

    /// The largest size of each part of an offset that goes the nearest way round.
    pub fn nearest_way(&self) -> Point {
        let Layout { bounds, wrap_x, wrap_y, .. } = *self.layout();
        Point::new(if wrap_x { bounds.right } else { i32::MAX }, if wrap_y { bounds.bottom } else { i32::MAX })
    }

    #[inline(always)]
    pub fn is_on_map(&self, point: Point) -> bool {
        let Rect { right, bottom, .. } = self.layout().bounds;
        (point.x as u32) < right as u32 && (point.y as u32) < bottom as u32
    }

    /// Whether light can cross a point that is off the map, on its way to a cell. It can up to half a lap round a seam. It
    /// can also just off an edge: along the jagged one of a staggered map, a line between two cells can leave it.
    #[inline(always)]
    fn is_in_reach(&self, point: Point) -> bool {
        let Layout { bounds, wrap_x, wrap_y, .. } = *self.layout();
        let reaches = |wraps: bool, at: i32, eye: i32, side: i32| {
            if wraps { (at - eye).abs() <= (side + 3) / 2 } else { -1 <= at && at <= side }
        };
        reaches(wrap_x, point.x, self.eye.x, bounds.right) && reaches(wrap_y, point.y, self.eye.y, bounds.bottom)
    }

    /// The cell at a point, if there is one that light can reach.
    #[inline(always)]
    pub fn cell(&self, point: Point) -> Option<Point> {
        if self.is_on_map(point) { Some(point) } else { self.cell_across_seam(point) }
    }

    #[inline(never)]
    fn cell_across_seam(&self, point: Point) -> Option<Point> {
        self.layout().place(point).filter(|_| self.is_in_reach(point))
    }

    /// Whether a point is opaque, or out of light's reach.
    #[inline(never)]
    pub fn ends_light(&self, point: Point) -> bool {
        self.cell(point)
            .map_or_else(|| !self.is_in_reach(point), |cell| !self.layer.is_open(cell) || self.is_smoked(cell))
    }

    /// Whether the overlay makes a wall of a cell.
    #[inline(always)]
    pub fn is_smoked(&self, cell: Point) -> bool {
        self.overlay.as_ref().is_some_and(|overlay| overlay.at(cell) == Overlay::WALL)
    }

    #[inline(always)]
    pub fn has_thin_walls(&self) -> bool {
        self.bytes.is_some()
    }

    /// The position of a cell in the map's bits, if it is plain to see that neither it nor any of its sides stops light.
    #[inline(always)]
    pub fn position_if_clear(&self, cell: Point) -> Option<usize> {
        let position = self.layer.open.position(cell);
        let is_open = self.layer.open.get(position) && !self.is_smoked(cell);
        (is_open && (!self.has_thin_walls() || self.is_far_from_barriers(cell))).then_some(position)
    }

    #[inline(never)]
    fn is_far_from_barriers(&self, cell: Point) -> bool {
        self.layout().bounds.padded(-1).contains(cell) && self.layer.barred.iter().all(|it| it.is_blank_around(cell))
    }

    /// Whether the side is barred both ways between a cell and its neighbour, which lies in `direction`.
    #[inline(always)]
    pub fn has_thin_wall(&self, cell: Point, neighbour: Point, direction: u8) -> bool {
        let Some((bytes, neighbour)) = self.bytes.zip(self.layout().place(neighbour)) else { return false };
        let barrier = |cell: Point| self.layer.rules.barriers[usize::from(bytes.at(cell))].bits();
        // Bit 0 stands for the step out of `cell`, and bit 8 for the step into it.
        let barred = barrier(cell) >> direction | barrier(neighbour).swap_bytes() >> (direction ^ 4);
        barred & 0x101 == 0x101
    }
}

#[inline(always)]
fn in_half_cells(layout: &Layout, point: Point) -> Point {
    let staggered = Point::new(layout.moves.staggers_rows().into(), layout.moves.staggers_columns().into());
    point.times(2).plus(staggered.times(layout.shift(point)))
}
