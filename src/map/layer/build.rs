//! Works a layer out from the cells, at first and after each edit.
//!
//! Both take the same route, for the whole map or for a rectangle of it: the open points with their costs and barriers,
//! then the tally, and last the bitmaps that jumps read.

use super::{Layer, Source};
use crate::{
    cost::Price,
    error::Result,
    geometry::{Point, Rect},
    map::{
        BLOCK, Bitmap, Cells, Features, Tally,
        evenness::Evenness,
        footprint::{Footprints, Scratch},
        heights::add_steep_exits,
        links::Links,
        plane::Plane,
        terrain::Terrain,
        turns::TurnMap,
    },
    memory::{Allocator, Shared},
    rules::{Barrier, Layout, Rules},
    simd::{Backend, ByteSet},
};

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
    pub(in crate::map) fn editable(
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

    /// Sets the tally from one row in every `gap`.
    pub fn count(&mut self, gap: usize) {
        self.tally = Tally::of(self.backend, &self.open, self.rules.moves, self.bounds(), gap);
    }

    pub fn add_turns(&mut self, allocator: Allocator) -> Result<()> {
        self.turns = Some(TurnMap::new(allocator, self.bounds(), self.rules.moves, self.evenness.is_some())?);
        self.update_turns(self.bounds());
        Ok(())
    }

    fn unit_fits_map(&self) -> bool {
        self.rules.unit_width() <= self.bounds().right && self.rules.unit_height() <= self.bounds().bottom
    }

    /// Gets the scratch that it needs after a change to these cells.
    pub(in crate::map) fn make_room(&self, scratch: &mut Scratch, changed: Rect) -> Result<()> {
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
    pub(in crate::map) fn update_heights(&mut self, source: &Source<'_>, points: Rect, scratch: &mut Scratch) {
        if !self.rules.unit_is_one_cell()
            && self.unit_fits_map()
            && let Some((of_points, of_cells)) = self.heights.as_mut().and_then(Shared::get_mut).zip(source.heights)
        {
            let footprints = Footprints::new(&source.cells, &self.rules, self.layout, points);
            footprints.write_heights(of_cells, points, of_points, &mut scratch.words);
        }
    }

    /// Works `points` out again from the whole map `cells`.
    pub(in crate::map) fn update(&mut self, cells: &Cells<'_>, points: Rect, scratch: &mut Scratch) {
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
