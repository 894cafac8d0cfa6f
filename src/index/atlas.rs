//! The index for a small map with 4-way moves on even ground: the first run of a cheapest path between each two points.
//!
//! On such a map even looking round for corners takes most of a query's time. Here a query reads one byte for each
//! straight run of its path, which takes a third of the time.

use super::{
    budget::Budget,
    bytes::{Reader, Writer, ensure},
    verdict::Verdict,
};
use crate::{
    cost::Cost,
    error::Result,
    geometry::{Point, opposite},
    map::{Layer, Steps},
    memory::{Allocator, Buffer, holds},
    path::{Run, Trail},
    rules::Moves,
};

const MOST_POINTS: usize = 2048;
const WORK_PER_PAIR: usize = 8;
const LONGEST_RUN: u8 = 63;
const NO_PLACE: u16 = u16::MAX;

/// A run's steps, above two bits for its heading in *quarter* turns from east. It is 0 at the goal, and where there is
/// no path.
#[derive(Clone, Copy)]
struct FirstRun(u8);

impl FirstRun {
    fn new(quarter: usize, steps: u8) -> Self {
        Self(steps << 2 | quarter as u8)
    }

    #[inline(always)]
    fn quarter(self) -> usize {
        usize::from(self.0 % 4)
    }

    #[inline(always)]
    fn steps(self) -> u8 {
        self.0 / 4
    }
}

pub(super) struct Atlas {
    /// For each point, its *place* among the open ones in row-major order.
    places: Buffer<u16>,
    /// A row for each goal, with an entry for each start.
    entries: Buffer<u8>,
}

holds!(Atlas { places, entries });

impl Atlas {
    /// Whether it suits a layer, which must be one that a corner index serves.
    pub fn serves(layer: &Layer) -> bool {
        layer.rules.moves == Moves::Four && (1..=MOST_POINTS).contains(&layer.tally.open)
    }

    pub fn fits(layer: &Layer, budget: &Budget<'_>) -> bool {
        let pairs = layer.tally.open.pow(2);
        budget.afford(pairs + 2 * layer.bounds().area()).is_ok() && budget.has_work_for(WORK_PER_PAIR, pairs)
    }

    /// One with no entries yet, and the place that each of the four steps from each place leads to.
    fn unfilled(allocator: Allocator, layer: &Layer) -> Result<(Self, Buffer<[u16; 4]>)> {
        let steps = Steps::new(layer);
        let bounds = layer.bounds();
        let open = || bounds.points().filter(|&point| steps.is_open(point));
        let mut places = Buffer::filled(allocator, bounds.area(), NO_PLACE)?;
        open().zip(0..).for_each(|(point, place)| places[bounds.index(point)] = place);
        let mut neighbours = Buffer::new(allocator);
        for point in open() {
            let place = |heading| steps.step(point, heading).map_or(NO_PLACE, |(to, _)| places[bounds.index(to)]);
            neighbours.push([0, 2, 4, 6].map(place))?;
        }
        Ok((Self { places, entries: Buffer::new(allocator) }, neighbours))
    }

    /// Searches breadth first from each goal. Of the cheapest ways on from a point, it keeps the one with fewest runs.
    pub fn build(allocator: Allocator, layer: &Layer, budget: &mut Budget<'_>) -> Result<Self> {
        let (mut atlas, neighbours) = Self::unfilled(allocator, layer)?;
        let count = neighbours.len();
        atlas.entries = Buffer::zeroed(allocator, count * count)?;
        let mut steps_and_runs = Buffer::filled(allocator, count, [0_u16; 2])?;
        let mut queue = Buffer::new(allocator);
        for (goal, row) in atlas.entries.chunks_mut(count).enumerate() {
            steps_and_runs.fill([u16::MAX; 2]);
            steps_and_runs[goal] = [0; 2];
            queue.clear();
            queue.push(goal)?;
            let mut done = 0;
            while let Some(&here) = queue.get(done) {
                done += 1;
                let [steps, runs] = steps_and_runs[here];
                for (quarter_back, &before) in
                    neighbours[here].iter().enumerate().filter(|&(_, &place)| place != NO_PLACE)
                {
                    let before = usize::from(before);
                    let quarter = opposite(2 * quarter_back) / 2;
                    let onward = FirstRun(row[here]);
                    let lengthens = onward.quarter() == quarter && (1..LONGEST_RUN).contains(&onward.steps());
                    let offer = [steps + 1, runs + u16::from(!lengthens)];
                    if steps_and_runs[before][0] == u16::MAX {
                        queue.push(before)?;
                    }
                    if offer < steps_and_runs[before] {
                        steps_and_runs[before] = offer;
                        row[before] = FirstRun::new(quarter, 1 + if lengthens { onward.steps() } else { 0 }).0;
                    }
                }
            }
            budget.spend(WORK_PER_PAIR * count, 0.97 * goal as f64 / count as f64)?;
        }
        Ok(atlas)
    }

    /// Puts a cheapest path between two open points in `trail`.
    #[inline(always)]
    pub fn find(&self, layer: &Layer, ends: [Point; 2], trail: &mut Trail) -> Result<Verdict> {
        let bounds = layer.bounds();
        let count = layer.tally.open;
        let [mut here, goal] = ends.map(|end| bounds.index(end));
        let row = &self.entries[usize::from(self.places[goal]) * count..][..count];
        let offsets = [1, bounds.width(), 1_usize.wrapping_neg(), bounds.width().wrapping_neg()];
        let mut steps = 0;
        while here != goal {
            let entry = FirstRun(row[usize::from(self.places[here])]);
            let length = usize::from(entry.steps());
            if length == 0 {
                return Ok(Verdict::NoPath);
            }
            trail.runs.push(Run::new(2 * entry.quarter(), length))?;
            here = here.wrapping_add(offsets[entry.quarter()].wrapping_mul(length));
            steps += length;
            // Only forged bytes lead round in a circle.
            ensure(steps < count)?;
        }
        Ok(Verdict::Path(steps as Cost * layer.cheapest_metric().straight))
    }

    pub fn write(&self, writer: &mut Writer<'_>) {
        writer.put(self.entries.iter().map(|&entry| [entry]));
    }

    /// Checks that no run meets a wall.
    pub fn read(body: &mut Reader<'_>, allocator: Allocator, layer: &Layer) -> Result<Self> {
        ensure(Self::serves(layer))?;
        let entries = body.take::<1>(layer.tally.open.pow(2) as u64)?.as_flattened();
        let (mut atlas, neighbours) = Self::unfilled(allocator, layer)?;
        let mut clear = Buffer::new(allocator);
        clear.extend((0..neighbours.len() as u16).map(|start| {
            [0, 1, 2, 3].map(|quarter| {
                let next =
                    |&place: &u16| Some(neighbours[usize::from(place)][quarter]).filter(|&next| next != NO_PLACE);
                std::iter::successors(next(&start), next).take(LONGEST_RUN.into()).count() as u8
            })
        }))?;
        let is_sound = |(&entry, clear): (&u8, &[u8; 4])| {
            entry == 0 || (1..=clear[FirstRun(entry).quarter()]).contains(&FirstRun(entry).steps())
        };
        ensure(entries.chunks(clear.len()).all(|row| row.iter().zip(clear.iter()).all(is_sound)))?;
        atlas.entries.extend(entries.iter().copied())?;
        Ok(atlas)
    }
}
