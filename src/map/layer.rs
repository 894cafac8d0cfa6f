//! A map as one kind of unit sees it. The unit's size ends here: everything above takes it for a point.

use super::{
    BLOCK, Bitmap, Cells, EvenGround, Features,
    evenness::Evenness,
    footprint::{Footprints, Scratch},
    heights::{Heights, add_steep_exits},
    links::Links,
    plane::Plane,
    tally::Tally,
    terrain::Terrain,
    turns::TurnMap,
};
use crate::{
    cost::{Metric, Price},
    error::{Error, Result},
    geometry::{NOWHERE, Point, Rect},
    memory::{Allocator, Shared, holds},
    rules::{Barrier, Layout, Rules, SlopePrices},
    simd::{Backend, ByteSet},
};

/// A map is *mostly even* while it has at least this many open points for each odd one.
const OPEN_PER_ODD: usize = 256;

/// What all the profiles of a grid are made from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub cells: Cells<'a>,
    pub heights: Option<&'a Heights>,
}

/// Every answer follows from the map as it stands, never from the edits that led to them.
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
    /// With no tally and no turns yet. `own` has the own price of each cell, or is absent.
    fn new(
        allocator: Allocator,
        backend: Backend,
        source: &Source<'_>,
        rules: &Rules,
        own: Plane<Price>,
    ) -> Result<Self> {
        let bounds = source.cells.bounds();
        let layout = Layout::new(bounds, rules)?;
        let heights = source.heights.filter(|_| rules.slopes.matter());
        let features = Features::of(rules, own.is_present(), heights.is_some());
        let (own_of_points, own_of_cells, heights) = if rules.unit_is_one_cell() {
            (own, Plane::absent(allocator), heights.cloned())
        } else {
            let heights = heights.map(|_| Shared::new(allocator, Plane::new(allocator, bounds, true)?)).transpose()?;
            (Plane::new(allocator, bounds, own.is_present())?, own, heights)
        };
        let mut layer = Self {
            features,
            layout,
            rules: rules.clone(),
            backend,
            open: Bitmap::new(allocator, bounds)?,
            terrain: Terrain::new(allocator, bounds, rules, own_of_points)?,
            barred: [
                Plane::new(allocator, bounds, features.has(Features::BARRIERS))?,
                Plane::new(allocator, bounds, rules.has_barriers())?,
            ],
            heights,
            slope_prices: rules.slopes.prices(),
            own_of_cells,
            links: Links::none(allocator),
            tally: Tally::default(),
            turns: None,
            evenness: None,
        };
        let mut scratch = Scratch::new(allocator);
        layer.make_room(&mut scratch, bounds)?;
        layer.update_heights(source, bounds, &mut scratch);
        layer.pack(&source.cells, bounds, &mut scratch);
        Ok(layer)
    }

    /// A layer for one query, with no tally and no turns yet.
    pub fn disposable(allocator: Allocator, backend: Backend, cells: &Cells<'_>, rules: &Rules) -> Result<Self> {
        Self::new(allocator, backend, &Source { cells: *cells, heights: None }, rules, Plane::absent(allocator))
    }

    /// A layer that is ready for every query and for edits.
    pub(super) fn editable(
        allocator: Allocator,
        backend: Backend,
        source: &Source<'_>,
        rules: &Rules,
        own: Plane<Price>,
    ) -> Result<Self> {
        let mut layer = Self::new(allocator, backend, source, rules, own)?;
        layer.count(1);
        if layer.features.can_become_plain() {
            if layer.terrain.can_vary() {
                layer.evenness = Some(Evenness::new(allocator, layer.bounds(), layer.terrain.summary.ground)?);
            }
            layer.add_turns(allocator)?;
        }
        Ok(layer)
    }

    /// The own price of each cell.
    pub fn own_prices(&self) -> &Plane<Price> {
        if self.rules.unit_is_one_cell() { &self.terrain.own } else { &self.own_of_cells }
    }

    /// After a change, [`Self::update`] must follow.
    pub(super) fn own_prices_mut(&mut self) -> &mut Plane<Price> {
        if self.rules.unit_is_one_cell() { &mut self.terrain.own } else { &mut self.own_of_cells }
    }

    /// Sets the tally from one row in every `gap`.
    pub fn count(&mut self, gap: usize) {
        self.tally = Tally::of(self.backend, &self.open, self.rules.moves, self.bounds(), gap);
    }

    pub fn add_turns(&mut self, allocator: Allocator) -> Result<()> {
        self.turns = Some(TurnMap::new(allocator, self.bounds(), self.rules.moves, self.evenness.is_some())?);
        self.update_turns(self.bounds());
        Ok(())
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

    fn unit_fits_map(&self) -> bool {
        self.rules.unit_width() <= self.bounds().right && self.rules.unit_height() <= self.bounds().bottom
    }

    /// Gets the scratch that it needs after a change to these cells.
    pub(super) fn make_room(&self, scratch: &mut Scratch, changed: Rect) -> Result<()> {
        if self.rules.unit_is_one_cell() || !self.unit_fits_map() {
            return Ok(());
        }
        // This is the most for a change of that size anywhere, so that moving an edit does not make it allocate.
        let points = self.covering(changed).padded(1);
        let bounds = self.bounds();
        let size = [bounds.width().min(points.width() + 2 * BLOCK as usize), bounds.height().min(points.height())];
        scratch.make_room(&self.rules, size, self.heights.is_some() || self.own_of_cells.is_present())
    }

    /// Works out the heights of a larger unit's `points` again. They must all be right before any is updated.
    pub(super) fn update_heights(&mut self, source: &Source<'_>, points: Rect, scratch: &mut Scratch) {
        if !self.rules.unit_is_one_cell()
            && self.unit_fits_map()
            && let Some((of_points, of_cells)) = self.heights.as_mut().and_then(Shared::get_mut).zip(source.heights)
        {
            let footprints = Footprints::new(&source.cells, &self.rules, self.layout, points);
            footprints.write_heights(of_cells, points, of_points, &mut scratch.words);
        }
    }

    /// Works `points` out again from the whole map `cells`.
    pub(super) fn update(&mut self, cells: &Cells<'_>, points: Rect, scratch: &mut Scratch) {
        // Where a large unit straddles a seam, the rest of a word may be stale too.
        let points = if self.layout.wraps() { self.open.in_whole_words(points) } else { points };
        let tally = |layer: &Self| Tally::of(layer.backend, &layer.open, layer.rules.moves, points, 1);
        let before = tally(self);
        self.pack(cells, points, scratch);
        self.tally.replace(before, tally(self));

        let ground = self.terrain.summary.ground;
        let mostly_even = self.is_mostly_even();
        match &mut self.evenness {
            Some(evenness) if mostly_even && evenness.ground != ground => {
                evenness.ground = ground;
                self.update_turns(self.bounds());
            }
            _ => self.update_turns(points),
        }
    }

    /// Works out which of `points` are open, and their costs and barriers.
    fn pack(&mut self, cells: &Cells<'_>, points: Rect, scratch: &mut Scratch) {
        let points = self.open.in_whole_words(points);
        if self.rules.unit_is_one_cell() {
            self.pack_cells(&cells.window(points), points.top_left());
        } else if self.unit_fits_map() {
            self.pack_footprints(cells, points, scratch);
        }
        self.terrain.summarise(self.backend, &self.open, points);
        if let Some(heights) = self.heights.as_ref().filter(|_| self.rules.slopes.have_limit()) {
            self.backend.run(
                #[inline(always)]
                || {
                    let [no_exit, no_entry] = &mut self.barred;
                    for first in (points.top..points.bottom).map(|y| Point::new(points.left, y)) {
                        let exits = no_exit.row_mut(first, points.width());
                        if !no_entry.is_present() {
                            exits.fill(0);
                        }
                        add_steep_exits(heights, self.rules.slopes, &self.layout, first, exits);
                    }
                },
            );
        }
    }

    fn pack_cells(&mut self, cells: &Cells<'_>, top_left: Point) {
        let Rules { costs, barriers, .. } = &self.rules;
        self.backend.pack(&ByteSet::nonzero_in(costs), cells.rows().zip(self.open.rows_from(top_left)));
        if !self.terrain.low.is_present() && !self.barred[1].is_present() {
            return;
        }
        // Maps of costs are common, and copying a row is far quicker than looking up each of its bytes.
        let bytes_are_costs = *costs == const { own_values() };
        for (y, bytes) in (top_left.y..).zip(cells.rows()) {
            let first = Point::new(top_left.x, y);
            if bytes_are_costs {
                self.terrain.low.row_mut(first, bytes.len()).copy_from_slice(bytes);
            } else {
                self.terrain.write_row(first, bytes.iter().map(|&byte| costs[usize::from(byte)]));
            }
            write_barriers(
                &mut self.barred,
                &self.layout,
                first,
                bytes.iter().map(|&byte| barriers[usize::from(byte)]),
            );
        }
    }

    fn pack_footprints(&mut self, cells: &Cells<'_>, points: Rect, scratch: &mut Scratch) {
        let footprints = Footprints::new(cells, &self.rules, self.layout, points);
        let (costs, barriers) = footprints.work_out(&mut scratch.costs);
        let own = &self.own_of_cells;
        let prices = if own.is_present() { footprints.prices(own, &mut scratch.words) } else { &[] };
        for (index, y) in (points.top..points.bottom).enumerate() {
            let first = Point::new(points.left, y);
            let row = index * footprints.pitch()..index * footprints.pitch() + points.width();
            let words = &mut self.open.row_mut(y)[(points.left / BLOCK) as usize..];
            for (word, costs) in words.iter_mut().zip(costs[row.clone()].chunks(64)) {
                *word = costs.iter().rev().fold(0, |word, &cost| word << 1 | u64::from(cost != 0)).to_le_bytes();
            }
            self.terrain.write_row(first, costs[row.clone()].iter().copied());
            self.terrain.own.row_mut(first, row.len()).copy_from_slice(prices.get(row.clone()).unwrap_or_default());
            let barriers = barriers.get(row).unwrap_or_default().iter().map(|&bits| Barrier::from_bits(bits));
            write_barriers(&mut self.barred, &self.layout, first, barriers);
        }
    }

    fn update_turns(&mut self, mut points: Rect) {
        let Some(turns) = &mut self.turns else { return };
        if let Some(evenness) = &mut self.evenness {
            evenness.update(self.backend, &self.open, &self.terrain, points);
            points = points.grown(1, 1, self.layout.bounds);
        }
        let not_rough = self.evenness.as_ref().map(|evenness| &evenness.not_rough);
        turns.update(self.backend, &self.open, not_rough, self.rules.moves, points);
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

    /// Refuses points outside the map.
    pub fn check_inside(&self, start: Point, goals: &[Point]) -> Result<()> {
        check_inside(self.bounds(), start, goals)
    }
}

/// The table in which each byte costs its own value.
const fn own_values() -> [u16; 256] {
    let mut costs = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        costs[byte] = byte as u16;
        byte += 1;
    }
    costs
}

fn write_barriers(barred: &mut [Plane; 2], layout: &Layout, first: Point, row: impl ExactSizeIterator<Item = Barrier>) {
    let [no_exit, no_entry] = barred.each_mut().map(|plane| plane.row_mut(first, row.len()));
    for (x, ((no_exit, no_entry), barrier)) in (first.x..).zip(no_exit.iter_mut().zip(no_entry).zip(row)) {
        [*no_exit, *no_entry] = layout.barred_headings(Point::new(x, first.y), barrier);
    }
}

pub(crate) fn check_inside(bounds: Rect, start: Point, goals: &[Point]) -> Result<()> {
    if !bounds.contains(start) {
        return Err(Error::StartOutside);
    }
    if goals.iter().all(|&goal| bounds.contains(goal)) { Ok(()) } else { Err(Error::GoalOutside) }
}
