//! A map as one kind of unit sees it: all that a search reads.

use super::{BLOCK, Bitmap, Cells, Rules, footprint, tally::Tally, terrain::Terrain, turns::TurnMap};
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
    turns: Option<TurnMap>,
    pub tally: Tally,
}

impl Layer {
    /// All walls, to be filled through `open`.
    pub fn new(allocator: Allocator, backend: Backend, bounds: Rect, rules: &Rules) -> Result<Self> {
        let (open, terrain) = (Bitmap::new(allocator, bounds)?, Terrain::new(allocator, bounds, rules)?);
        Ok(Self { rules: rules.clone(), backend, open, terrain, turns: None, tally: Tally::default() })
    }

    /// A layer with only its bits and costs.
    pub fn packed(allocator: Allocator, backend: Backend, cells: &Cells<'_>, rules: &Rules) -> Result<Self> {
        let mut layer = Self::new(allocator, backend, cells.bounds(), rules)?;
        let mut scratch = Buffer::zeroed(allocator, layer.scratch_needed(cells.bounds()))?;
        layer.pack(cells, cells.bounds(), &mut scratch);
        Ok(layer)
    }

    /// Sets the tally from one row in every `gap`.
    pub fn count(&mut self, gap: usize) {
        self.tally = Tally::of(self, self.bounds(), gap);
    }

    pub fn add_turns(&mut self, allocator: Allocator) -> Result<()> {
        self.turns = Some(TurnMap::new(allocator, &self.open, self.rules.moves)?);
        self.update_turns(self.bounds());
        Ok(())
    }

    pub fn turns(&self) -> &TurnMap {
        self.turns.as_ref().expect("turns are added before a jump search")
    }

    pub fn bytes(&self) -> usize {
        self.open.bytes() + self.terrain.bytes() + self.turns.as_ref().map_or(0, TurnMap::bytes)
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

    /// How many bytes of scratch [`Self::update`] needs.
    pub fn scratch_needed(&self, changed: Rect) -> usize {
        let (bounds, reach) = (self.bounds(), 2 * (self.rules.agent_size as usize - 1));
        // This is the most for a change of that size anywhere, so that moving an edit does not make it allocate.
        let width = (changed.width() + reach + 2 * BLOCK as usize).min(bounds.width());
        if reach == 0 { 0 } else { width * (changed.height() + reach).min(bounds.height()) }
    }

    /// Catches up with the `changed` part of the whole map `cells`.
    pub fn update(&mut self, cells: &Cells<'_>, changed: Rect, scratch: &mut [u8]) {
        let points = self.affected_by(changed);
        let before = Tally::of(self, points, 1);
        self.pack(cells, changed, scratch);
        self.tally.replace(before, Tally::of(self, points, 1));
        self.update_turns(points);
    }

    fn pack(&mut self, cells: &Cells<'_>, changed: Rect, scratch: &mut [u8]) {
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
        let (first, stride) = (self.open.position(points.corner()) / 64, self.open.pitch() / 64);
        self.backend
            .pack(&ByteSet::nonzero_in(&table), source.rows().zip(self.open.words_mut()[first..].chunks_mut(stride)));
        self.terrain.write(points.corner(), &source, &table);
    }

    fn update_turns(&mut self, points: Rect) {
        if let Some(turns) = &mut self.turns {
            self.backend.run_wide(
                #[inline(always)]
                || turns.update(&self.open, self.rules.moves, points),
            );
        }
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
