//! Carries costs from a tile to its neighbours, through the rows and columns that they share.
//!
//! A corner belongs to four tiles. It gets to the diagonal one by way of either of the two between.

use super::{
    Tiles,
    tile::{HIGHEST, whole},
};
use crate::{
    cost::Cost,
    error::Result,
    geometry::{EAST, Heading, Point, Rect, SOUTH, opposite, set_bits},
    map::{LAST, PATCH, TileLine},
    search::{estimate::Shortlist, passes::Lowered, task::Task},
    simd::{DEAREST_STEP, FAR, LaneWork, Lanes, Line, Sheet, UNREACHED, WideLine, each_lane, lanes_where},
};

/// The way from a tile that has just been visited to one of its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Border {
    /// The neighbour's.
    pub square: Point,
    pub heading: Heading,
    pub beacons: Shortlist,
}

impl Border {
    /// The shared line, in the tile that was visited.
    #[inline(always)]
    pub fn near_side(self) -> TileLine {
        TileLine::toward(self.heading)
    }

    /// The same line, in the neighbour.
    #[inline(always)]
    pub fn far_side(self) -> TileLine {
        TileLine { line: LAST - self.near_side().line, ..self.near_side() }
    }

    /// Those on some `sides` of a tile that have a neighbour among `squares`.
    #[inline(always)]
    pub fn around(squares: Rect, square: Point, sides: u8, beacons: Shortlist) -> impl Iterator<Item = Self> {
        let borders = set_bits(sides).map(move |heading| Self { square: square.moved(heading, 1), heading, beacons });
        borders.filter(move |border| squares.contains(border.square))
    }

    /// The top or left end of the shared line, given the neighbour's top-left point.
    #[inline(always)]
    pub fn first(self, top_left: Point) -> Point {
        let side = self.far_side();
        top_left.moved(if side.upright { EAST } else { SOUTH }, side.line as i32)
    }

    /// The least key of these costs along the line, given the lowest of them and the line's [first](Self::first) point.
    #[inline(never)]
    pub fn least_key(self, task: &Task<'_>, first: Point, costs: &WideLine, least: Cost) -> Cost {
        if self.beacons == 0 {
            return least;
        }
        task.steps.layer.backend.run(
            #[inline(always)]
            || {
                let key = task.state.estimate.least_along_widely(self.beacons, first, self.far_side().upright, costs);
                let Some((landmarks, by_landmarks)) = task.landmark_estimate() else { return key };
                let above =
                    |cost: Cost| if cost == FAR { UNREACHED } else { (cost - least).min(HIGHEST.into()) as u32 };
                let above = each_lane(|lane| above(costs[lane]));
                key.max(least + by_landmarks.least_along(landmarks, self.square, opposite(self.heading), &above))
            },
        )
    }

    /// What is lowered in the neighbour when these lanes of the line are, and the other sides that it must then share.
    #[inline(always)]
    pub fn lowering(self, lanes: u16) -> (Lowered, u8) {
        let TileLine { upright, line } = self.far_side();
        let lowered = if upright {
            Lowered { rows: lanes, columns: 1 << line }
        } else {
            Lowered { rows: 1 << line, columns: lanes }
        };
        (lowered, lowered.sides() & !(1 << opposite(self.heading)))
    }
}

#[inline(never)]
fn wholly(base: Cost, costs: &Line) -> WideLine {
    each_lane(|lane| whole(base, costs[lane]))
}

/// Merges a line of narrow costs into those that the neighbour knows, and works out what that gains.
struct Weighing<'a> {
    task: &'a Task<'a>,
    border: Border,
    first: Point,
    offered: &'a Line,
    /// The neighbour's costs, if it has any.
    known: Option<&'a Sheet>,
    merged: &'a mut Line,
}

/// The lanes that are lowered, and their least cost and key above the base.
struct Gain {
    changed: u16,
    least: Cost,
    key: Cost,
}

impl LaneWork for Weighing<'_> {
    type Output = Option<Gain>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<Gain> {
        let Self { task, border, first, offered, known, merged } = self;
        let old = match known {
            Some(sheet) => lanes.load(&border.far_side().read(sheet)),
            None => lanes.splat(UNREACHED),
        };
        let new = lanes.min(old, lanes.load(offered));
        let changed = lanes.differences(old, new);
        if changed == 0 {
            return None;
        }
        *merged = lanes.store(new);
        let gains = lanes.blend(changed, new, lanes.splat(UNREACHED));
        let least = lanes.lowest(gains).into();
        let gains = lanes.store(gains);
        let mut key = least;
        if border.beacons != 0 {
            let prepared = task.landmark_estimate();
            if let Some((landmarks, by_landmarks)) = prepared {
                key = by_landmarks.least_along(landmarks, border.square, opposite(border.heading), &gains).max(key);
            }
            if prepared.is_none_or(|(_, by_landmarks)| !by_landmarks.is_enough) {
                key =
                    task.state.estimate.least_along(border.beacons, first, border.far_side().upright, &gains).max(key);
            }
        }
        Some(Gain { changed, least, key })
    }
}

impl Tiles {
    /// Lowers the costs of the tile that shares a side with a narrow one, and wakes it if that is of any use.
    /// `base` and `sheet` are the narrow one's. Its east and west sides are read from `by_columns`, where they are
    /// lines.
    ///
    /// The neighbour's key is the least among the points that gain. That is worked out before anything is written, so
    /// that no tile is made, or woken, for costs that are beyond the limit or the bound.
    #[inline(always)]
    pub(super) fn hand_on(
        &mut self,
        task: &Task<'_>,
        border: Border,
        (base, sheet): (Cost, u32),
        by_columns: &Sheet,
    ) -> Result<()> {
        let side = border.far_side();
        let offered = &if side.upright { by_columns } else { self.sheets.get(sheet) }[border.near_side().line % PATCH];
        let found = self.board.pages.find(border.square);
        let tile = found.map(|page| self.board.pages.get(page));
        if matches!(tile, Some(tile) if tile.base != base || tile.is_wide())
            || !task.state.estimate.fits_lanes(DEAREST_STEP)
        {
            return self.hand_on_widely(task, border, &wholly(base, offered));
        }
        let mut merged = [0; PATCH];
        let known = tile.map(|tile| self.sheets.get(tile.low));
        let weighing = Weighing { task, border, first: self.first_of(border), offered, known, merged: &mut merged };
        let Some(Gain { changed, least, key }) = self.backend.with_lanes(weighing) else { return Ok(()) };
        let (least, key) = (base + least, base + key);
        if least > task.state.limit || key >= task.state.bound {
            return Ok(());
        }
        let page = found.unwrap_or_else(|| self.add(border.square, least));
        let tile = self.board.pages.get(page);
        if tile.base != base {
            return self.hand_on_widely(task, border, &wholly(base, &merged));
        }
        side.write(self.sheets.get_mut(tile.low), merged);
        self.wake_across(page, key, border, changed)
    }

    /// The same in whole costs, for any two tiles.
    #[inline(never)]
    pub(super) fn hand_on_widely(&mut self, task: &Task<'_>, border: Border, offered: &WideLine) -> Result<()> {
        self.backend.run(
            #[inline(always)]
            || {
                let side = border.far_side();
                let found = self.board.pages.find(border.square);
                let known = match found {
                    Some(page) => self.costs_along(page, side),
                    None => [FAR; PATCH],
                };
                let changed = lanes_where(|lane| offered[lane] < known[lane]);
                if changed == 0 {
                    return Ok(());
                }
                let gains: WideLine = each_lane(|lane| if offered[lane] < known[lane] { offered[lane] } else { FAR });
                let least = gains.into_iter().fold(FAR, Cost::min);
                let key = border.least_key(task, self.first_of(border), &gains, least);
                if least > task.state.limit || key >= task.state.bound {
                    return Ok(());
                }
                let page = found.unwrap_or_else(|| self.add(border.square, least));
                self.set_costs_along(page, side, &each_lane(|lane| offered[lane].min(known[lane])));
                self.wake_across(page, key, border, changed)
            },
        )
    }

    #[inline(always)]
    fn first_of(&self, border: Border) -> Point {
        border.first(self.board.top_left(border.square))
    }

    #[inline(always)]
    fn wake_across(&mut self, page: usize, key: Cost, border: Border, changed: u16) -> Result<()> {
        let (lowered, unshared) = border.lowering(changed);
        self.wake(page, key, lowered, unshared)
    }
}
