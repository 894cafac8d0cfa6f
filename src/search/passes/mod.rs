//! Brings the costs of one tile to rest: afterwards no step inside it leads anywhere more cheaply.
//!
//! A *pass* goes over the tile a line at a time, and lowers all sixteen costs of a line at once, each from the three
//! points before it (see [`stepping`]).
//!
//! So one pass down the rows carries costs along any way that keeps within 45 degrees of south, however long. With
//! a pass up, and the same two on the transposed tile, every heading is covered. Passes over the rows and over the
//! columns alternate until they change nothing. A pass's *sources* are the lines that have changed since it last ran.
//! It starts at the first of them, and stops once it is beyond the last and changes nothing more.

mod lone;
mod stepping;

pub(super) use lone::{LoneTile, after_leap};
pub(super) use stepping::{ByTable, ByWords, CostsOf, InwardStepping, LineStep, SheetOf, Stepping};

use crate::{
    geometry::{EAST, Heading, NORTH, Point, SOUTH, WEST},
    map::{PATCH, Patch, Prices, Sites, StepCosts, Steps},
    simd::{Backend, CostLanes, LaneWork, Lanes, Sheet, WideSheet, shared_if},
};

/// A bit for each row, and for each column, that holds a cost that has been lowered.
#[derive(Clone, Copy, Default)]
pub(super) struct Lowered {
    pub rows: u16,
    pub columns: u16,
}

impl Lowered {
    pub const ALL: Self = Self { rows: u16::MAX, columns: u16::MAX };

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.rows |= other.rows;
        self.columns |= other.columns;
    }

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
    /// What a straight and a diagonal step cost on ground of cost 1.
    pub lengths: [u32; 2],
    pub diagonals: bool,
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
    /// None until some patch needs a table.
    prices: Option<Prices>,
}

impl Workspace {
    #[inline(always)]
    pub fn new() -> Self {
        Self { by_columns: Patch::ZEROES, steps: [Patch::ZEROES; 2], sites: Sites::ZEROES, prices: None }
    }

    /// [Tabulates](Patch::tabulate) the patch by rows.
    #[inline(always)]
    #[allow(clippy::unnecessary_lazy_evaluations, reason = "the zeroes are too many to make at each visit")]
    pub fn tabulate(&mut self, steps: &Steps<'_>, top_left: Point, leaving: bool, table: &mut StepCosts) -> u32 {
        self.steps[0].tabulate(self.prices.get_or_insert_with(|| Prices::ZEROES), steps, top_left, leaving, table)
    }

    /// For a narrow tile. It needs the patch by rows, and the first of any `tables`, and leaves the costs by columns
    /// too. `given` is what has been lowered since the tile was last at rest. Returns what it lowered itself.
    #[inline(always)]
    pub fn relax(
        &mut self,
        backend: Backend,
        counting: Counting,
        tables: Option<&mut [StepCosts; 2]>,
        by_rows: &mut Sheet,
        given: Lowered,
    ) -> Lowered {
        backend.with_lanes(RelaxNarrow { workspace: self, counting, tables, by_rows, given })
    }
}

/// The arguments of [`Workspace::relax`], on their way to an instruction set.
struct RelaxNarrow<'a> {
    workspace: &'a mut Workspace,
    counting: Counting,
    tables: Option<&'a mut [StepCosts; 2]>,
    by_rows: &'a mut Sheet,
    given: Lowered,
}

impl LaneWork for RelaxNarrow<'_> {
    type Output = Lowered;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Lowered {
        let Self { workspace, counting, tables, by_rows, given } = self;
        if let Some(tables) = tables {
            flip_table(lanes, tables, counting.diagonals);
            let costs = [by_rows, &mut workspace.by_columns.0];
            return alternate(ByTable { lanes, tables: tables.each_ref() }, counting, costs, given);
        }
        let [Patch(row_words), Patch(column_words)] = &mut workspace.steps;
        lanes.transpose(row_words, column_words);
        let words = [&*row_words, &*column_words];
        let costs = [by_rows, &mut workspace.by_columns.0];
        if counting.inward {
            alternate(ByWords::<L, true> { lanes, words, lengths: counting.lengths }, counting, costs, given)
        } else {
            alternate(ByWords::<L, false> { lanes, words, lengths: counting.lengths }, counting, costs, given)
        }
    }
}

/// By rows and by columns.
#[repr(align(64))]
pub(super) struct WideCosts(pub [WideSheet; 2]);

/// The same for a wide tile. It needs the first of `tables`, which is by rows.
pub(super) struct RelaxWide<'a> {
    pub tables: &'a mut [StepCosts; 2],
    pub counting: Counting,
    pub costs: &'a mut WideCosts,
    pub given: Lowered,
}

impl LaneWork for RelaxWide<'_> {
    type Output = Lowered;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Lowered {
        let Self { tables, counting, costs, given } = self;
        flip_table(lanes, tables, counting.diagonals);
        alternate(ByTable { lanes: lanes.wide(), tables: tables.each_ref() }, counting, costs.0.each_mut(), given)
    }
}

/// Gives the table by columns the steps that passes over the columns take.
#[inline(always)]
pub(super) fn flip_table<L: Lanes>(lanes: L, [by_rows, by_columns]: &mut [StepCosts; 2], diagonals: bool) {
    for &heading in &[EAST, WEST, 1, 3, 5, 7][..if diagonals { 6 } else { 2 }] {
        lanes.transpose(&by_rows[heading], &mut by_columns[heading]);
    }
}

/// Keeps the costs twice, by rows and by columns, and transposes whichever copy has just changed into the other.
/// A lane lowered in one copy is a line to pass over in the other, so `waiting` gathers the sources of each.
#[inline(always)]
fn alternate<S: Stepping>(
    stepping: S,
    counting: Counting,
    [by_rows, by_columns]: [&mut SheetOf<S>; 2],
    given: Lowered,
) -> Lowered {
    let mut all = Lowered::default();
    let mut waiting = given;
    // Costs that came in from the left or the right go furthest in a pass over the columns, so that goes first. The
    // rows' passes are put off until the second time round the loop.
    if given.rows.count_ones() > given.columns.count_ones() {
        waiting.rows = 0;
    }
    let mut rows_owed = given.rows & !waiting.rows;
    let mut columns_are_stale = true;
    loop {
        let lowered = pass_both_ways(stepping, counting, [NORTH, SOUTH], by_rows, waiting.rows);
        all.rows |= lowered.lines;
        all.columns |= lowered.lanes;
        waiting.rows = std::mem::take(&mut rows_owed) | if counting.can_double_back { lowered.lines } else { 0 };
        waiting.columns |= lowered.lanes;
        if std::mem::take(&mut columns_are_stale) || lowered.lines != 0 {
            stepping.lanes().flip(by_rows, by_columns);
        }

        let lowered = pass_both_ways(stepping, counting, [WEST, EAST], by_columns, waiting.columns);
        all.columns |= lowered.lines;
        all.rows |= lowered.lanes;
        waiting.columns = if counting.can_double_back { lowered.lines } else { 0 };
        waiting.rows |= lowered.lanes;
        if lowered.lines != 0 {
            stepping.lanes().flip(by_columns, by_rows);
        } else if waiting.rows == 0 {
            return all;
        }
    }
}

/// A bit for each line, and for each lane, in which a pass has lowered a cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub lines: u16,
    pub lanes: u16,
}

/// A pass each way. `before` is the heading from a line to the one with the lower number, and `after` its opposite.
#[inline(always)]
fn pass_both_ways<S: Stepping>(
    stepping: S,
    counting: Counting,
    [before, after]: [Heading; 2],
    costs: &mut SheetOf<S>,
    sources: u16,
) -> Changes {
    let mut changes = Changes::default();
    if counting.diagonals {
        any_pass::<S, true>(stepping, before, costs, sources, &mut changes);
        any_pass::<S, true>(stepping, after, costs, sources, &mut changes);
    } else {
        any_pass::<S, false>(stepping, before, costs, sources, &mut changes);
        any_pass::<S, false>(stepping, after, costs, sources, &mut changes);
    }
    changes
}

/// A [`pass`]. Each heading gets a copy of its own, unless the backend is built for size.
#[inline(always)]
fn any_pass<S: Stepping, const DIAGONALS: bool>(
    stepping: S,
    back: Heading,
    costs: &mut SheetOf<S>,
    sources: u16,
    changes: &mut Changes,
) {
    shared_if(
        S::Lanes::FOR_SIZE,
        #[inline(always)]
        || pass::<S, DIAGONALS>(stepping, back, costs, sources, changes),
    );
}

/// Lowers each line from its neighbour in the heading `back`.
#[inline(always)]
pub(super) fn pass<S: Stepping, const DIAGONALS: bool>(
    stepping: S,
    back: Heading,
    costs: &mut SheetOf<S>,
    sources: u16,
    changes: &mut Changes,
) {
    let lanes = stepping.lanes();
    let ascending = back == NORTH || back == WEST;
    // The line that the pass comes to after this many others.
    let line_at = |count: u32| (if ascending { count } else { !count }) as usize % PATCH;
    let (first, after_last) = if ascending {
        (sources.trailing_zeros(), 16 - sources.leading_zeros())
    } else {
        (sources.leading_zeros(), 16 - sources.trailing_zeros())
    };
    let mut before = lanes.read(&costs[line_at(first)]);
    for count in first + 1..PATCH as u32 {
        let line = line_at(count);
        let old = lanes.read(&costs[line]);
        let new = stepping.lower::<DIAGONALS>(LineStep { back, from: line_at(count - 1), to: line }, before, old);
        costs[line] = lanes.written(new);
        let changed = lanes.differing(old, new);
        changes.lanes |= changed;
        changes.lines |= u16::from(changed != 0) << line;
        // Without diagonals a line costs less than the mispredicted branch that would skip the rest.
        if DIAGONALS && (changed == 0) & (count >= after_last) {
            break;
        }
        before = new;
    }
}
