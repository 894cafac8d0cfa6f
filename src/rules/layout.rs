//! Which point lies next to which: squares or hexagons, flat or wrapped.
//!
//! A hex cell's six neighbours are among the eight of its place in the array. So inside the crate a step is always
//! a [`Heading`], and a hex layout only says which headings a point has. On a staggered map those differ from line
//! to line, and are translated to and from the caller's directions here.

use super::{Barrier, Moves, Rules};
use crate::{
    error::{Error, Result},
    geometry::{Heading, NOWHERE, Point, Rect, STEPS, heading_of, opposite, set_bits},
};

/// The heading of each direction, or [`NOWHERE`]: by the moves, and then by whether the point's line is shifted.
static HEADINGS: [[[u8; 8]; 2]; 9] = {
    let mut table = [[[0; 8]; 2]; 9];
    let mut index = 0;
    while index < 9 * 16 {
        table[index / 16][index / 8 % 2][index % 8] = translate(Moves::ALL[index / 16], index / 8 % 2, index % 8) as u8;
        index += 1;
    }
    table
};

/// The same, as a bit for each heading.
static HEADING_MASKS: [[u8; 2]; 9] = {
    let mut table = [[0; 2]; 9];
    let mut index = 0;
    while index < 9 * 16 {
        table[index / 16][index / 8 % 2] |= (1_u32 << HEADINGS[index / 16][index / 8 % 2][index % 8]) as u8;
        index += 1;
    }
    table
};

const fn translate(moves: Moves, shifted: usize, direction: usize) -> Heading {
    let Point { x, y } = STEPS[direction];
    match moves {
        Moves::Four if x != 0 && y != 0 => NOWHERE,
        Moves::HexAxial if x == y => NOWHERE,
        _ if moves.staggers_rows() && x == 0 || moves.staggers_columns() && y == 0 => NOWHERE,
        _ if moves.staggers_rows() && y != 0 => heading_of(shifted as i32 - (x < 0) as i32, y),
        _ if moves.staggers_columns() && x != 0 => heading_of(x, shifted as i32 - (y < 0) as i32),
        _ => direction,
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    pub bounds: Rect,
    pub moves: Moves,
    pub wrap_x: bool,
    pub wrap_y: bool,
}

impl Layout {
    /// Refuses rules that make no sense on a map of this size.
    pub fn new(bounds: Rect, rules: &Rules) -> Result<Self> {
        rules.slopes.check()?;
        let moves = rules.moves;
        let width = bounds.right;
        let height = bounds.bottom;
        let Rules { wrap_x, wrap_y, .. } = *rules;
        if moves.is_hex() && !rules.unit_is_one_cell() {
            Err(Error::HexUnit)
        } else if moves == Moves::HexAxial && (wrap_x || wrap_y) {
            Err(Error::WrapAxial)
        } else if wrap_x && width < rules.unit_width().max(3) || wrap_y && height < rules.unit_height().max(3) {
            Err(Error::WrapSide)
        } else if wrap_x && moves.staggers_columns() && width % 2 != 0
            || wrap_y && moves.staggers_rows() && height % 2 != 0
        {
            Err(Error::WrapStagger)
        } else {
            Ok(Self { bounds, moves, wrap_x, wrap_y })
        }
    }

    #[inline(always)]
    pub fn wraps(&self) -> bool {
        self.wrap_x | self.wrap_y
    }

    /// Whether a step from this point can cross a seam.
    #[inline(always)]
    pub fn is_on_seam(&self, point: Point) -> bool {
        self.wraps() && !self.away_from_seams().contains(point)
    }

    /// The headings in which a step from `point` crosses a seam.
    #[inline(always)]
    pub fn headings_across_seams(&self, point: Point) -> impl Iterator<Item = Heading> {
        let headings = if self.is_on_seam(point) { self.headings(point) } else { 0 };
        set_bits(headings).filter(move |&heading| !self.bounds.contains(point.moved(heading, 1)))
    }

    /// The points that are on no seam.
    #[inline(always)]
    pub fn away_from_seams(&self) -> Rect {
        let x = i32::from(self.wrap_x);
        let y = i32::from(self.wrap_y);
        Rect { left: x, top: y, right: self.bounds.right - x, bottom: self.bounds.bottom - y }
    }

    /// 1 in a row or column that is pushed half a cell along. It means nothing unless the map is staggered.
    #[inline(always)]
    pub fn shift(&self, point: Point) -> i32 {
        let line = if self.moves.staggers_rows() { point.y } else { point.x };
        (line ^ i32::from(matches!(self.moves, Moves::HexEvenRows | Moves::HexEvenColumns))) & 1
    }

    /// A bit for each heading in which `point` has a neighbour, the map's edges aside.
    #[inline(always)]
    pub fn headings(&self, point: Point) -> u8 {
        HEADING_MASKS[self.moves as usize][self.shift(point) as usize]
    }

    /// The heading of a caller's direction at `point`, if there is a neighbour that way.
    pub fn heading(&self, point: Point, direction: usize) -> Option<Heading> {
        let heading = Heading::from(*HEADINGS[self.moves as usize][self.shift(point) as usize].get(direction)?);
        (heading != NOWHERE).then_some(heading)
    }

    /// What the caller calls one of the headings of `point`.
    pub fn direction(&self, point: Point, heading: Heading) -> u8 {
        let headings = &HEADINGS[self.moves as usize][self.shift(point) as usize];
        headings.iter().position(|&other| Heading::from(other) == heading).unwrap_or(heading) as u8
    }

    /// A barrier at `point`, as the headings in which no step leaves it and those in which none arrives.
    #[inline(always)]
    pub fn barred_headings(&self, point: Point, barrier: Barrier) -> [u8; 2] {
        let [exits, sides] = barrier.bits().to_le_bytes();
        if !self.moves.is_hex() {
            // Headings are directions here, and a step that enters by one side heads for the opposite one.
            return [exits, sides.rotate_left(4)];
        }
        let headings = |directions: u8| set_bits(directions).filter_map(|direction| self.heading(point, direction));
        [
            headings(exits).fold(0, |mask, heading| mask | 1 << heading),
            headings(sides).fold(0, |mask, heading| mask | 1 << opposite(heading)),
        ]
    }

    /// Where a point that is less than a whole side off the map lies on it, if anywhere.
    #[inline(always)]
    pub fn place(&self, point: Point) -> Option<Point> {
        if self.bounds.contains(point) {
            return Some(point);
        }
        let round = |at: i32, side: i32, wraps: bool| {
            at + i32::from(wraps) * side * (i32::from(at < 0) - i32::from(at >= side))
        };
        let x = round(point.x, self.bounds.right, self.wrap_x);
        let y = round(point.y, self.bounds.bottom, self.wrap_y);
        Some(Point::new(x, y)).filter(|&point| self.bounds.contains(point))
    }

    #[inline(always)]
    pub fn next(&self, point: Point, heading: Heading) -> Option<Point> {
        self.place(point.moved(heading, 1))
    }

    /// The up to four parts of the map that `area` covers, when it is cut at the edges or carried round the seams.
    /// It must overlap the map.
    pub fn pieces(&self, area: Rect) -> impl Iterator<Item = Rect> + Clone + use<> {
        let spans = |start: i32, end: i32, side: i32, wraps: bool| match (wraps, end - start >= side) {
            (true, true) => [(0, side), (0, 0)],
            (true, false) if start < 0 => [(0, end), (start + side, side)],
            (true, false) if end > side => [(0, end - side), (start, side)],
            _ => [(start.max(0), end.min(side)), (0, 0)],
        };
        let across = spans(area.left, area.right, self.bounds.right, self.wrap_x);
        let down = spans(area.top, area.bottom, self.bounds.bottom, self.wrap_y);
        let piece = move |index: usize| {
            let (left, right) = across[index % 2];
            let (top, bottom) = down[index / 2];
            (left < right && top < bottom).then_some(Rect { left, top, right, bottom })
        };
        (0..4).filter_map(piece)
    }

    /// `point`, and its copies one whole side away across each seam.
    pub fn images(&self, point: Point) -> impl Iterator<Item = Point> + Clone + use<> {
        let x = i32::from(self.wrap_x);
        let y = i32::from(self.wrap_y);
        let size = self.bounds;
        (-y..=y).flat_map(move |j| (-x..=x).map(move |i| point.plus(Point::new(i * size.right, j * size.bottom))))
    }
}
