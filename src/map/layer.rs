//! A map as one kind of unit sees it: all that a search reads.

use super::{BLOCK, Bitmap, Cells, Rules, Stops, Turns, footprint, terrain::Terrain};
use crate::{
    cost::{Cost, Metric},
    error::{Error, Result},
    geometry::{Direction, NOWHERE, Point, Rect},
    memory::{Allocator, Buffer},
    simd::{Backend, ByteSet},
};

/// Everything here follows from the cells and rules alone, never from the edits that led to them.
pub(crate) struct Layer {
    pub rules: Rules,
    pub backend: Backend,
    pub open: Bitmap,
    pub terrain: Terrain,
    /// Absent only in a layer made for one query, until a search needs it.
    stops: Option<Stops>,
    /// The open cells and the corners of each block.
    block_tallies: Buffer<[u32; 2]>,
    tally: [u32; 2],
}

impl Layer {
    /// All walls, to be filled by [`Self::pack`] or through `open`.
    pub fn new(allocator: Allocator, backend: Backend, bounds: Rect, rules: &Rules) -> Result<Self> {
        Ok(Self {
            rules: rules.clone(),
            backend,
            open: Bitmap::new(allocator, bounds)?,
            terrain: Terrain::new(allocator, bounds, rules)?,
            stops: None,
            block_tallies: Buffer::zeroed(allocator, bounds.in_squares(BLOCK).area())?,
            tally: [0; 2],
        })
    }

    /// A layer with its bits and costs, still to be [surveyed](Self::survey).
    pub fn packed(allocator: Allocator, backend: Backend, cells: &Cells<'_>, rules: &Rules) -> Result<Self> {
        let mut layer = Self::new(allocator, backend, cells.bounds(), rules)?;
        let mut scratch = Buffer::zeroed(allocator, layer.scratch_needed(cells.bounds()))?;
        layer.pack(cells, cells.bounds(), &mut scratch);
        Ok(layer)
    }

    pub fn bytes(&self) -> usize {
        let stops = self.stops.as_ref().map_or(0, Stops::bytes);
        self.open.bytes() + self.terrain.bytes() + stops + self.block_tallies.bytes()
    }

    pub fn bounds(&self) -> Rect {
        self.open.bounds()
    }

    /// The points whose footprint touches `changed`.
    pub fn affected_by(&self, changed: Rect) -> Rect {
        changed.grown(self.rules.agent_size - 1, 0, self.bounds())
    }

    /// The points to repack after a change, in whole words, and the cells under them.
    fn repacked(&self, changed: Rect) -> (Rect, Rect) {
        let (affected, bounds) = (self.affected_by(changed), self.bounds());
        let words = affected.in_squares(BLOCK);
        let points = Rect { left: words.left * BLOCK, right: bounds.right.min(words.right * BLOCK), ..affected };
        (points, points.grown(0, self.rules.agent_size - 1, bounds))
    }

    /// How many bytes of scratch [`Self::pack`] needs.
    pub fn scratch_needed(&self, changed: Rect) -> usize {
        if self.rules.agent_size == 1 { 0 } else { self.repacked(changed).1.area() }
    }

    /// Brings the bits and costs up to date with the `changed` part of the whole map `cells`.
    pub fn pack(&mut self, cells: &Cells<'_>, changed: Rect, scratch: &mut [u8]) {
        let (points, covered) = self.repacked(changed);
        let (source, table) = if self.rules.agent_size == 1 {
            (cells.window(points), self.rules.costs)
        } else {
            let costs = &mut scratch[..covered.area()];
            footprint::point_costs(&cells.window(covered), &self.rules, costs);
            let source =
                Cells::with_stride(costs, points.width() as i32, points.height() as i32, covered.width() as i32);
            (source.expect("the points lie within the covered cells"), std::array::from_fn(|cost| cost as u8))
        };
        let floor = ByteSet::nonzero_in(&table);
        for (y, row) in (points.top..).zip(source.rows()) {
            self.backend.pack(&floor, row, &mut self.open.row_mut(y)[(points.left / BLOCK) as usize..]);
        }
        self.terrain.write(points.corner(), &source, &table);
    }

    /// Brings the tallies and any stops up to date with the bits of `points`.
    pub fn survey(&mut self, points: Rect) {
        let blocks = points.grown(1, 1, self.bounds()).in_squares(BLOCK);
        self.backend.run(
            #[inline(always)]
            || {
                for block in blocks.points() {
                    let turns = Turns::of(&self.open, self.rules.moves, block);
                    let (mut new, corners) = ([0; 2], turns.corners());
                    for (open, corners) in turns.open.iter().zip(corners) {
                        new = [new[0] + open.count_ones(), new[1] + corners.count_ones()];
                    }
                    let old = std::mem::replace(&mut self.block_tallies[self.open.blocks().index(block)], new);
                    self.tally = [self.tally[0] + new[0] - old[0], self.tally[1] + new[1] - old[1]];
                    if let Some(stops) = &mut self.stops {
                        stops.set_block(block, &turns);
                    }
                }
            },
        );
    }

    /// Stands in for a survey when the tally is wanted only to choose an algorithm: it samples a few rows.
    pub fn estimate_tally(&mut self) {
        self.backend.run(
            #[inline(always)]
            || {
                // An odd gap does not fall in step with walls laid out in powers of two.
                for y in (1..self.bounds().bottom).step_by(7) {
                    for (above, row) in self.open.row(y - 1).iter().zip(self.open.row(y)) {
                        let (above, row) = (u64::from_le_bytes(*above), u64::from_le_bytes(*row));
                        // A 2x2 square with one wall in it has one corner.
                        let (both, one) = (above & row, above ^ row);
                        self.tally[0] += row.count_ones();
                        self.tally[1] += (both & one >> 1 | one & both >> 1).count_ones();
                    }
                }
            },
        );
    }

    /// Surveys the whole map, and keeps stops from now on.
    pub fn add_stops(&mut self) -> Result<()> {
        self.stops = Some(Stops::new(self.block_tallies.allocator(), self.open.blocks(), self.rules.moves)?);
        self.tally = [0; 2];
        self.survey(self.bounds());
        Ok(())
    }

    pub fn stops(&self) -> &Stops {
        self.stops.as_ref().expect("stops are added before a jump search")
    }

    pub fn open_count(&self) -> usize {
        self.tally[0] as usize
    }

    /// How many open points have a wall's corner beside them.
    pub fn corner_count(&self) -> usize {
        self.tally[1] as usize
    }

    /// What steps cost on the cheapest terrain present.
    pub fn cheapest_metric(&self) -> Metric {
        self.rules.metric().times(self.terrain.cheapest())
    }

    /// The directions in which a unit at `point` may step.
    #[inline(always)]
    pub fn legal_steps(&self, point: Point) -> u8 {
        self.rules.moves.successors()[NOWHERE][self.open.around(self.open.position(point))]
    }

    /// The cost of a legal step from `point`.
    pub fn step_cost(&self, point: Point, direction: Direction) -> Cost {
        self.rules.metric().times(self.terrain.cost(point.moved(direction, 1))).step(direction)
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
