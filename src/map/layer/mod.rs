//! A map as one kind of unit sees it. The unit's size ends here: everything above takes it for a point.

mod build;

use super::{
    Bitmap, Cells, EvenGround, Features,
    evenness::Evenness,
    heights::Heights,
    links::{FIRST_LINK, Links},
    plane::Plane,
    tally::Tally,
    terrain::Terrain,
    turns::TurnMap,
};
use crate::{
    cost::{Metric, Price},
    error::{Error, Result},
    geometry::{NOWHERE, Point, Rect},
    memory::holds,
    rules::{Layout, Rules, SlopePrices},
    simd::Backend,
};

/// A map is *mostly even* while it has at least this many open points for each odd one.
const OPEN_PER_ODD: usize = 256;

/// What all the profiles of a grid are made from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub cells: Cells<'a>,
    pub heights: Option<&'a Heights>,
}

/// The facts about each point. They follow from the map as it stands, never from the edits that led to it.
pub(crate) struct Layer {
    pub rules: Rules,
    pub layout: Layout,
    pub features: Features,
    pub backend: Backend,
    pub open: Bitmap,
    pub terrain: Terrain,
    /// For each point, the headings in which no step leaves it, and those in which none arrives. Each is absent if
    /// nothing can set it.
    pub barred: [Plane; 2],
    /// Those of the points, if the rules heed them. For a unit of one cell they are the grid's own.
    pub heights: Option<Heights>,
    pub slope_prices: SlopePrices,
    /// For a larger unit, the own price of each cell. For a unit of one cell the terrain has those.
    own_of_cells: Plane<Price>,
    pub links: Links,
    pub tally: Tally,
    /// These two serve jump searches. A layer made for one query gets turns only if it needs them.
    turns: Option<TurnMap>,
    evenness: Option<Evenness>,
}

holds!(Layer { open, terrain, barred, heights, own_of_cells, links, turns, evenness } besides { rules, slope_prices, layout, features, backend, tally });

impl Layer {
    /// The own price of each cell.
    pub fn own_prices(&self) -> &Plane<Price> {
        if self.rules.unit_is_one_cell() { &self.terrain.own } else { &self.own_of_cells }
    }

    /// After a change, [`Self::update`] must follow.
    pub(super) fn own_prices_mut(&mut self) -> &mut Plane<Price> {
        if self.rules.unit_is_one_cell() { &mut self.terrain.own } else { &mut self.own_of_cells }
    }

    pub fn set_links(&mut self, links: Links) {
        self.features = self.features.with(Features::LINKS, !links.is_empty());
        self.links = links;
    }

    /// The open points with no odd one in or next to them. It is right only while the map is mostly even.
    pub(super) fn not_rough(&self) -> &Bitmap {
        self.evenness.as_ref().map_or(&self.open, |evenness| &evenness.not_rough)
    }

    /// The map must be plain and mostly even.
    #[inline(always)]
    pub fn even_ground(&self) -> EvenGround<'_> {
        EvenGround {
            open: &self.open,
            not_rough: self.not_rough(),
            turns: self.turns.as_ref(),
            moves: self.rules.moves,
            has_rough: !self.terrain.is_even(),
            metric: self.rules.metric().at(self.terrain.summary.ground),
            backend: self.backend,
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        self.layout.bounds
    }

    /// Whether the unit fits at a point, overlays aside. The point may be just off the map.
    #[inline(always)]
    pub fn is_open(&self, point: Point) -> bool {
        self.open.is_open(point)
    }

    /// Whether so few points are odd that a search gains by jumping over the rest.
    pub fn is_mostly_even(&self) -> bool {
        self.terrain.is_even() || self.evenness.is_some() && self.terrain.summary.odd <= self.tally.open / OPEN_PER_ODD
    }

    /// The points from which the unit covers some cell of `cells`, before any seam or edge is allowed for.
    pub fn covering(&self, cells: Rect) -> Rect {
        Rect { left: cells.left + 1 - self.rules.unit_width(), top: cells.top + 1 - self.rules.unit_height(), ..cells }
    }

    /// The parts of the map that hold each point from which the unit comes within `reach` of `cells`.
    pub fn points_near(&self, cells: Rect, reach: i32) -> impl Iterator<Item = Rect> + use<> {
        self.layout.pieces(self.covering(cells).padded(reach))
    }

    /// What steps cost on the cheapest terrain present.
    #[inline(always)]
    pub fn cheapest_metric(&self) -> Metric {
        self.rules.metric().at(self.terrain.cheapest())
    }

    /// The headings in which walls and the map's edges let a unit at `point` step.
    #[inline(always)]
    pub fn unwalled_steps(&self, point: Point) -> u8 {
        self.steps_avoiding(point, 0)
    }

    /// The same, with more `walls` among the 3x3 points round it.
    #[inline(always)]
    pub(super) fn steps_avoiding(&self, point: Point, walls: usize) -> u8 {
        self.rules.moves.successors()[NOWHERE][self.open.around(self.open.position(point)) & !walls]
    }

    /// Where a flow field's direction leads from a point, walls and barriers aside.
    #[inline(always)]
    pub fn follow(&self, point: Point, direction: u8) -> Option<Point> {
        match direction.checked_sub(FIRST_LINK) {
            Some(link) => self.links.at::<false>(point).nth(link.into()).map(|number| self.links.list[number].to),
            None => self.layout.next(point, self.layout.heading(point, direction.into())?),
        }
    }

    /// Refuses points outside the map.
    pub fn check_inside(&self, start: Point, goals: &[Point]) -> Result<()> {
        check_inside(self.bounds(), start, goals)
    }
}

pub(crate) fn check_inside(bounds: Rect, start: Point, goals: &[Point]) -> Result<()> {
    if !bounds.contains(start) {
        return Err(Error::StartOutside);
    }
    if goals.iter().all(|&goal| bounds.contains(goal)) { Ok(()) } else { Err(Error::GoalOutside) }
}
