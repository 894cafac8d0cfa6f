//! An index's own copy of one profile: its cells, rules, links, own prices and heights, as a grid.
//!
//! The cells are numbered afresh by *kind*, which is a cost and a barrier together. So entries of the rules that the
//! map does not use slow nothing down, and a stored cell takes only the bits that the number of kinds calls for.

use super::{
    bytes::{Reader, Writer, ensure},
    progress::Progress,
};
use crate::{
    cost::{OWN_COSTS, from_real},
    error::{Error, Result},
    geometry::{MAX_SIDE, Point, Rect},
    map::{Cells, Grid, Layer, Link, Source},
    memory::{Allocator, Buffer, holds},
    rules::{Barrier, Diagonal, Moves, Pricing, Rules, Slopes},
    simd::Backend,
};

const DIAGONALS: [Diagonal; 2] = [Diagonal::Sqrt2, Diagonal::One];

pub(super) struct Snapshot {
    pub grid: Grid,
    kinds: usize,
}

holds!(Snapshot { grid } besides { kinds });

impl Snapshot {
    #[inline(never)] // Its frame is large, and stacks may be small.
    pub fn take(allocator: Allocator, whole: &Source<'_>, source: &Layer, progress: &mut Progress<'_>) -> Result<Self> {
        let cells = whole.cells;
        let mut is_used = [false; 256];
        for row in cells.rows() {
            row.iter().for_each(|&byte| is_used[usize::from(byte)] = true);
            progress.count(row.len() / 2)?;
        }
        let mut rules = source.rules.clone().wide_costs([0; 256]).barriers([Barrier::NONE; 256]);
        let mut kind_of = [0; 256];
        let mut kinds = 0;
        for byte in (0..256).filter(|&byte| is_used[byte]) {
            let cost = source.rules.costs[byte];
            let barrier = source.rules.barriers[byte];
            let known = (0..kinds).find(|&kind| rules.costs[kind] == cost && rules.barriers[kind] == barrier);
            let kind = known.unwrap_or(kinds);
            kinds = kinds.max(kind + 1);
            rules.costs[kind] = cost;
            rules.barriers[kind] = barrier;
            kind_of[byte] = kind as u8;
        }
        let bounds = cells.bounds();
        let mut renumbered = Buffer::new(allocator);
        renumbered.reserve_total(bounds.area())?;
        for row in cells.rows() {
            renumbered.extend(row.iter().map(|&byte| kind_of[usize::from(byte)]))?;
            progress.count(row.len() / 2)?;
        }
        let cells = Cells::new(&renumbered, bounds.right, bounds.bottom)?;
        let mut grid = Grid::create(allocator, source.backend, &cells, &rules)?;
        progress.report()?;
        if let Some(own) = source.own_prices().whole() {
            grid.write_prices(0, Point::default(), &own, |price| price)?;
            progress.report()?;
        }
        if let Some(heights) = whole.heights.filter(|_| rules.slopes.matter()).and_then(|heights| heights.whole()) {
            grid.write_heights(Point::default(), &heights)?;
            progress.report()?;
        }
        grid.set_links(0, &source.links.list)?;
        Ok(Self { grid, kinds })
    }

    fn layer(&self) -> &Layer {
        &self.grid.profiles()[0].layer
    }

    pub fn write(&self, writer: &mut Writer<'_>) {
        let Layer { rules, links, .. } = self.layer();
        writer.put([self.grid.width(), self.grid.height()].map(i32::to_le_bytes));
        let wrap = u8::from(rules.wrap_x) | u8::from(rules.wrap_y) << 1;
        writer.put([[rules.moves as u8, rules.diagonal as u8, wrap, (self.kinds - 1) as u8]]);
        writer.put([rules.unit_width(), rules.unit_height()].map(|side| (side as u16).to_le_bytes()));
        let own = self.layer().own_prices().whole();
        let heights = self.grid.source().heights.and_then(|heights| heights.whole());
        writer.put([[rules.pricing as u8, own.is_some().into(), heights.is_some().into(), 0]]);
        writer.put(rules.slopes.bits().map(u32::to_le_bytes));
        writer.put(rules.costs[..self.kinds].iter().map(|cost| cost.to_le_bytes()));
        writer.put(rules.barriers[..self.kinds].iter().map(|barrier| barrier.bits().to_le_bytes()));
        let bits = bits_per_cell(self.kinds);
        let pack = |cells: &[u8]| cells.iter().rev().fold(0, |word, &kind| word << bits | u64::from(kind));
        for row in self.grid.cells().rows() {
            writer.put(row.chunks(64 / bits).map(|cells| pack(cells).to_le_bytes()));
        }
        own.iter().flat_map(Cells::rows).for_each(|row| writer.put(row.iter().map(|price| price.to_le_bytes())));
        heights.iter().flat_map(Cells::rows).for_each(|row| writer.put(row.iter().map(|height| height.to_le_bytes())));
        writer.put([(links.list.len() as u32).to_le_bytes()]);
        for link in links.list.iter() {
            writer.put([link.from.packed(), link.to.packed(), link.extra_cost].map(u32::to_le_bytes));
        }
    }

    /// Version 2 has no pricing, own prices or heights.
    pub fn read(body: &mut Reader<'_>, version: u32, allocator: Allocator, backend: Backend) -> Result<Self> {
        let bounds = read_bounds(body)?;
        let [moves, diagonal, wrap, last_kind] = body.one()?.map(usize::from);
        let [unit_width, unit_height] = [body.one()?, body.one()?].map(|side| u32::from(u16::from_le_bytes(side)));
        ensure(moves < Moves::ALL.len() && diagonal < DIAGONALS.len() && wrap < 4)?;
        let mut rules = Rules::default().moves(Moves::ALL[moves]).diagonal(DIAGONALS[diagonal]);
        rules = rules.agent_size(unit_width).agent_height(unit_height).wrap_x(wrap & 1 != 0).wrap_y(wrap & 2 != 0);
        ensure(rules.get_agent_size() == unit_width && rules.get_agent_height() == unit_height)?;
        let [pricing, has_own, has_heights, reserved] = if version > 2 { body.one()? } else { [0; 4] };
        ensure(pricing | has_own | has_heights <= 1 && reserved == 0)?;
        if version > 2 {
            let [climb_cost, descent_cost, max_climb, max_drop] =
                [body.one()?, body.one()?, body.one()?, body.one()?].map(f32::from_le_bytes);
            rules.pricing = [Pricing::Entered, Pricing::Mean][usize::from(pricing)];
            rules.slopes = Slopes { climb_cost, descent_cost, max_climb, max_drop };
        }
        let kinds = last_kind + 1;
        for (cost, &stored) in rules.costs.iter_mut().zip(body.take(kinds as u64)?) {
            *cost = u16::from_le_bytes(stored);
        }
        for (barrier, &stored) in rules.barriers.iter_mut().zip(body.take(kinds as u64)?) {
            *barrier = Barrier::from_bits(u16::from_le_bytes(stored));
        }
        let mut snapshot = Self::read_cells(body, allocator, backend, bounds, &rules, kinds)?;
        let grid = &mut snapshot.grid;
        if has_own == 1 {
            let prices = Cells::checked(body.take(bounds.area() as u64)?, bounds.right, bounds.bottom, 0)?;
            let valid = from_real(*OWN_COSTS.start())..=from_real(*OWN_COSTS.end());
            ensure(
                prices
                    .rows()
                    .flatten()
                    .map(|&price| u32::from_le_bytes(price))
                    .all(|price| price == 0 || valid.contains(&price.into())),
            )?;
            grid.write_prices(0, Point::default(), &prices, u32::from_le_bytes)?;
        }
        if has_heights == 1 {
            let mut heights = Buffer::new(allocator);
            heights.extend(body.take(bounds.area() as u64)?.iter().map(|&height| f32::from_le_bytes(height)))?;
            grid.write_heights(Point::default(), &Cells::floats(&heights, bounds.right, bounds.bottom, 0)?)
                .map_err(as_damage)?;
        }

        let count = u32::from_le_bytes(body.one()?);
        let mut links = Buffer::new(allocator);
        links.extend(body.take(3 * u64::from(count))?.as_chunks::<3>().0.iter().map(|fields| {
            let [from, to, extra_cost] = fields.map(u32::from_le_bytes);
            Link { from: Point::unpack(from), to: Point::unpack(to), extra_cost }
        }))?;
        snapshot.grid.set_links(0, &links).map_err(as_damage)?;
        Ok(snapshot)
    }

    /// Also returns the kind of accelerator that follows. Version 1 holds only the points where the unit fits, so
    /// they become the floor of a unit of one cell.
    pub fn read_version_1(body: &mut Reader<'_>, allocator: Allocator, backend: Backend) -> Result<(Self, u8)> {
        let bounds = read_bounds(body)?;
        let [moves, diagonal, floor_cost, accelerator] = body.one()?;
        ensure(moves <= 1 && diagonal <= 1 && floor_cost > 0 && accelerator <= 1)?;
        let mut rules =
            Rules::default().moves(Moves::ALL[usize::from(moves)]).diagonal(DIAGONALS[usize::from(diagonal)]);
        rules.costs[..2].copy_from_slice(&[0, floor_cost.into()]);
        Ok((Self::read_cells(body, allocator, backend, bounds, &rules, 2)?, accelerator))
    }

    fn read_cells(
        body: &mut Reader<'_>,
        allocator: Allocator,
        backend: Backend,
        bounds: Rect,
        rules: &Rules,
        kinds: usize,
    ) -> Result<Self> {
        let bits = bits_per_cell(kinds);
        let mut words = body.take((bounds.width().div_ceil(64 / bits) * bounds.height()) as u64)?.iter();
        let mut cells = Buffer::<u8>::zeroed(allocator, bounds.area())?;
        for row in cells.chunks_mut(bounds.width()) {
            for (cells, &word) in row.chunks_mut(64 / bits).zip(&mut words) {
                let mut word = u64::from_le_bytes(word);
                for cell in cells {
                    *cell = (word & ((1 << bits) - 1)) as u8;
                    word >>= bits;
                }
                ensure(word == 0)?;
            }
        }
        ensure(usize::from(cells.iter().copied().fold(0, u8::max)) < kinds)?;
        let cells = Cells::new(&cells, bounds.right, bounds.bottom)?;
        Ok(Self { grid: Grid::create(allocator, backend, &cells, rules).map_err(as_damage)?, kinds })
    }
}

/// 1, 2, 4 or 8.
fn bits_per_cell(kinds: usize) -> usize {
    (kinds.next_power_of_two().ilog2() as usize).next_power_of_two()
}

fn read_bounds(body: &mut Reader<'_>) -> Result<Rect> {
    let [width, height] = [body.one()?, body.one()?].map(i32::from_le_bytes);
    ensure([width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)))?;
    Ok(Rect::sized(width, height))
}

/// Rules, links or heights that a grid refuses were never saved.
fn as_damage(error: Error) -> Error {
    if error == Error::OutOfMemory { error } else { Error::IndexDamaged }
}
