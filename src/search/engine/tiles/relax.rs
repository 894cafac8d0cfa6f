//! Brings the costs of one tile to rest: afterwards no step inside it leads anywhere more cheaply.
//!
//! A *pass* goes over the tile a line at a time, and lowers all sixteen costs of a line at once from the three
//! points before each:
//!
//! ```text
//!     a b c      the line before
//!      \|/
//!       x        x = min(x, b + straight, min(a, c) + diagonal)
//! ```
//!
//! So one pass down the rows carries costs along any way that keeps within 45 degrees of south, however long. With
//! a pass up, and the same two on the transposed tile, every heading is covered. Passes over the rows and over the
//! columns alternate until they change nothing. A pass's *sources* are the lines that have changed since it last ran.
//! It starts at the first of them, and stops once it is beyond the last and changes nothing more.

use crate::{
    geometry::{EAST, Heading, NORTH, SOUTH, WEST},
    map::{COST_BITS, NO_STEP_SHIFT, PATCH, Patch, Sites},
    simd::{Backend, LaneWork, Lanes, Line},
};

/// The cost of a point that has not been reached. Adding any step to it does not wrap.
pub(super) const UNREACHED: u32 = u32::MAX - DEAREST_STEP;
pub(super) const DEAREST_STEP: u32 = (1 << 29) - 1;

/// A bit for each row, and for each column, that holds a cost that has been lowered.
#[derive(Clone, Copy, Default)]
pub(super) struct Lowered {
    pub rows: u16,
    pub columns: u16,
}

impl Lowered {
    /// A bit for the heading of each side of the tile that is among them.
    #[inline(always)]
    pub fn sides(self) -> u8 {
        let [rows, columns] = [self.rows, self.columns];
        ((columns >> 15) << EAST | (rows >> 15) << SOUTH | (columns & 1) << WEST | (rows & 1) << NORTH) as u8
    }
}

/// How steps are counted.
#[derive(Clone, Copy, Default)]
pub(super) struct Counting {
    /// Whether costs are those of going *to* the seeds, so that each step is taken backward.
    pub inward: bool,
    pub straight: u32,
    /// None with 4-way moves.
    pub diagonal: Option<u32>,
    /// Whether a cheapest way can step diagonally to the next line and at once back, in a V. Without barriers one step
    /// along the line would do instead. With them the V may be the only way, so the lines that one pass has lowered
    /// are sources for the opposite pass too.
    pub can_double_back: bool,
}

/// The working space for a tile, whose costs by rows stay where they are.
pub(super) struct Workspace {
    pub by_columns: Patch,
    /// By rows and by columns.
    pub steps: [Patch; 2],
    pub sites: Sites,
}

impl Workspace {
    #[inline(always)]
    pub fn new() -> Self {
        Self { by_columns: Patch::ZEROES, steps: [Patch::ZEROES; 2], sites: Sites::ZEROES }
    }

    /// Needs the steps by rows, and leaves the costs by columns too. `given` is what has been lowered since the tile
    /// was last at rest. Returns what it lowered itself.
    #[inline(always)]
    pub fn relax(
        &mut self,
        backend: Backend,
        counting: Counting,
        by_rows: &mut [Line; PATCH],
        given: Lowered,
    ) -> Lowered {
        backend.with_lanes(Relaxing { workspace: self, counting, by_rows, given })
    }

    /// Keeps the costs twice, by rows and by columns, and transposes whichever copy has just changed into the other.
    /// A lane lowered in one copy is a line to pass over in the other, so `waiting` gathers the sources of each.
    #[inline(always)]
    fn alternate<L: Lanes, const INWARD: bool>(
        &mut self,
        lanes: L,
        counting: Counting,
        by_rows: &mut [Line; PATCH],
        given: Lowered,
    ) -> Lowered {
        let by_columns = &mut self.by_columns.0;
        let [Patch(row_steps), Patch(column_steps)] = &mut self.steps;
        lanes.transpose(row_steps, column_steps);
        let mut all = Lowered::default();
        let mut waiting = given;
        // Costs that came in from the left or the right go furthest in a pass over the columns. The rows then sit out
        // the first time round the loop, and are owed their passes the second.
        if given.rows.count_ones() > given.columns.count_ones() {
            waiting.rows = 0;
        }
        let mut rows_owed = given.rows & !waiting.rows;
        let mut columns_are_stale = true;
        loop {
            let lowered = pass_both_ways::<L, INWARD, NORTH, SOUTH>(lanes, counting, by_rows, row_steps, waiting.rows);
            all.rows |= lowered.lines;
            all.columns |= lowered.lanes;
            waiting.rows = std::mem::take(&mut rows_owed) | if counting.can_double_back { lowered.lines } else { 0 };
            waiting.columns |= lowered.lanes;
            if std::mem::take(&mut columns_are_stale) || lowered.lines != 0 {
                lanes.transpose(by_rows, by_columns);
            }

            let lowered =
                pass_both_ways::<L, INWARD, WEST, EAST>(lanes, counting, by_columns, column_steps, waiting.columns);
            all.columns |= lowered.lines;
            all.rows |= lowered.lanes;
            waiting.columns = if counting.can_double_back { lowered.lines } else { 0 };
            waiting.rows |= lowered.lanes;
            if lowered.lines != 0 {
                lanes.transpose(by_columns, by_rows);
            } else if waiting.rows == 0 {
                return all;
            }
        }
    }
}

/// The arguments of [`Workspace::relax`], on their way to an instruction set.
struct Relaxing<'a> {
    workspace: &'a mut Workspace,
    counting: Counting,
    by_rows: &'a mut [Line; PATCH],
    given: Lowered,
}

impl LaneWork for Relaxing<'_> {
    type Output = Lowered;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Lowered {
        let Self { workspace, counting, by_rows, given } = self;
        if counting.inward {
            workspace.alternate::<L, true>(lanes, counting, by_rows, given)
        } else {
            workspace.alternate::<L, false>(lanes, counting, by_rows, given)
        }
    }
}

/// A bit for each line, and for each lane, in which a pass has lowered a cost.
#[derive(Clone, Copy, Default)]
struct Changes {
    lines: u16,
    lanes: u16,
}

/// A pass each way. `BEFORE` is the heading from a line to the one with the lower number, and `AFTER` its opposite.
#[inline(always)]
fn pass_both_ways<L: Lanes, const INWARD: bool, const BEFORE: Heading, const AFTER: Heading>(
    lanes: L,
    counting: Counting,
    costs: &mut [Line; PATCH],
    steps: &[Line; PATCH],
    sources: u16,
) -> Changes {
    let mut changes = Changes::default();
    if counting.diagonal.is_some() {
        pass::<L, INWARD, true, BEFORE>(lanes, counting, costs, steps, sources, &mut changes);
        pass::<L, INWARD, true, AFTER>(lanes, counting, costs, steps, sources, &mut changes);
    } else {
        pass::<L, INWARD, false, BEFORE>(lanes, counting, costs, steps, sources, &mut changes);
        pass::<L, INWARD, false, AFTER>(lanes, counting, costs, steps, sources, &mut changes);
    }
    changes
}

/// Lowers each line from its neighbour in the heading `BACK`. A step is paid for by the point that it enters: the
/// one being lowered, or if `INWARD`, the one that it is lowered from.
#[inline(always)]
fn pass<L: Lanes, const INWARD: bool, const DIAGONALS: bool, const BACK: Heading>(
    lanes: L,
    counting: Counting,
    costs: &mut [Line; PATCH],
    steps: &[Line; PATCH],
    sources: u16,
    changes: &mut Changes,
) {
    let ascending = BACK == NORTH || BACK == WEST;
    // The line that the pass comes to after this many others.
    let line_at = |count: u32| (if ascending { count } else { !count }) as usize % PATCH;
    let (first, after_last) = if ascending {
        (sources.trailing_zeros(), 16 - sources.leading_zeros())
    } else {
        (sources.leading_zeros(), 16 - sources.trailing_zeros())
    };
    // The bits of a patch's word that bar the steps to `a`, `b` and `c` in the diagram. Those headings go clockwise
    // when the line before is to the north or the east, and anticlockwise otherwise.
    let to_a = if BACK == NORTH || BACK == EAST { 7 } else { 1 };
    let bits = [(BACK + to_a) % 8, BACK, (BACK + 8 - to_a) % 8].map(|heading| NO_STEP_SHIFT + heading as u32);
    let straight = lanes.splat(counting.straight);
    let diagonal = lanes.splat(counting.diagonal.unwrap_or(0));
    let unreached = lanes.splat(UNREACHED);
    let cost_bits = lanes.splat(COST_BITS);

    let mut before = lanes.load(&costs[line_at(first)]);
    let mut entry_before = lanes.and(lanes.load(&steps[line_at(first)]), cost_bits);
    for count in first + 1..PATCH as u32 {
        let line = line_at(count);
        let old = lanes.load(&costs[line]);
        let words = lanes.load(&steps[line]);
        let entry = lanes.and(words, cost_bits);
        let paid = if INWARD { entry_before } else { entry };
        let mut new = lanes.select(words, bits[1], old, lanes.min(old, lanes.add(before, lanes.mul(paid, straight))));
        if DIAGONALS {
            let step = lanes.mul(paid, diagonal);
            // Inward, a step is priced by `a` or `c`, so it is added before their lanes move across.
            let [left, right] = lanes.neighbours(if INWARD { lanes.add(before, step) } else { before });
            let lower = lanes
                .min(lanes.select(words, bits[0], unreached, left), lanes.select(words, bits[2], unreached, right));
            new = lanes.min(new, if INWARD { lower } else { lanes.add(lower, step) });
        }
        costs[line] = lanes.store(new);
        let changed = lanes.differences(old, new);
        changes.lanes |= changed;
        changes.lines |= u16::from(changed != 0) << line;
        // Without diagonals a line costs less than the mispredicted branch that would skip the rest.
        if DIAGONALS && (changed == 0) & (count >= after_last) {
            break;
        }
        before = new;
        entry_before = entry;
    }
}
