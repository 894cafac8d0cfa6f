//! The two ways in which a pass lowers one line of a tile from the line before.
//!
//! ```text
//!     a b c      the line before
//!      \|/
//!       x        x = min(x, a + the step from a, b + the step from b, c + the step from c)
//! ```

use crate::{
    geometry::{EAST, Heading, NORTH, STEPS},
    map::{COST_BITS, NO_STEP_SHIFT, PATCH, StepCosts},
    simd::{CostLanes, Lanes, Sheet, UNREACHED},
};

/// One step of a pass: from the line numbered `from` to the one numbered `to`, which has it in the heading `back`.
#[derive(Clone, Copy)]
pub(in crate::search) struct LineStep {
    pub back: Heading,
    pub from: usize,
    pub to: usize,
}

impl LineStep {
    /// The headings from `x` to `a`, `b` and `c`. They go clockwise when the line before is to the north or the east,
    /// and anticlockwise otherwise.
    #[inline(always)]
    fn headings(self) -> [Heading; 3] {
        let to_a = if self.back == NORTH || self.back == EAST { 7 } else { 1 };
        [(self.back + to_a) % 8, self.back, (self.back + 8 - to_a) % 8]
    }

    /// 0 for a pass over the rows, and 1 for one over the columns.
    #[inline(always)]
    fn axis(self) -> usize {
        usize::from(self.back & 2 == 0)
    }
}

pub(in crate::search) type CostsOf<S> = <<S as Stepping>::Lanes as CostLanes>::Costs;
pub(in crate::search) type SheetOf<S> = [[<<S as Stepping>::Lanes as CostLanes>::Word; PATCH]; PATCH];

pub(in crate::search) trait Stepping: Copy {
    type Lanes: CostLanes;

    fn lanes(self) -> Self::Lanes;
    fn lower<const DIAGONALS: bool>(
        self,
        line_step: LineStep,
        before: CostsOf<Self>,
        old: CostsOf<Self>,
    ) -> CostsOf<Self>;
}

/// For a field, whose costs are those of going to the seeds.
pub(in crate::search) trait InwardStepping: Stepping {
    /// From each point of the first of `rows`, what it costs to step in a heading and then go on.
    /// `beyond` has the costs of the second, which the step leads to. Where there is no step, that passes for
    /// unreached.
    fn onto(self, heading: Heading, rows: [usize; 2], beyond: CostsOf<Self>) -> CostsOf<Self>;
}

/// Prices each step as it goes, from the words of a patch. A step is paid for by the point that it enters: the one
/// being lowered, or if `INWARD`, the one that it is lowered from.
#[derive(Clone, Copy)]
pub(in crate::search) struct ByWords<'a, L, const INWARD: bool> {
    pub lanes: L,
    /// By rows and by columns.
    pub words: [&'a Sheet; 2],
    /// What a straight and a diagonal step cost on ground of cost 1.
    pub lengths: [u32; 2],
}

impl<L: Lanes, const INWARD: bool> Stepping for ByWords<'_, L, INWARD> {
    type Lanes = L;

    #[inline(always)]
    fn lanes(self) -> L {
        self.lanes
    }

    #[inline(always)]
    fn lower<const DIAGONALS: bool>(self, line_step: LineStep, before: L::Vector, old: L::Vector) -> L::Vector {
        let lanes = self.lanes;
        let sheet = self.words[line_step.axis()];
        let [a, b, c] = line_step.headings();
        let bit = |heading: Heading| NO_STEP_SHIFT + heading as u32;
        let words = lanes.load(&sheet[line_step.to]);
        let paid = lanes.and(if INWARD { lanes.load(&sheet[line_step.from]) } else { words }, lanes.splat(COST_BITS));
        let by_b = lanes.add(before, lanes.mul(paid, lanes.splat(self.lengths[0])));
        let new = lanes.min_unless(words, bit(b), old, by_b);
        if !DIAGONALS {
            return new;
        }
        let step = lanes.mul(paid, lanes.splat(self.lengths[1]));
        let unreached = lanes.splat(UNREACHED);
        // Inward, a step is priced by `a` or `c`, so it is added before their lanes move across.
        let [left, right] = lanes.neighbours(if INWARD { lanes.add(before, step) } else { before });
        let lower =
            lanes.min(lanes.select(words, bit(a), unreached, left), lanes.select(words, bit(c), unreached, right));
        lanes.min(new, if INWARD { lower } else { lanes.add(lower, step) })
    }
}

impl<L: Lanes> InwardStepping for ByWords<'_, L, true> {
    #[inline(always)]
    fn onto(self, heading: Heading, [from, to]: [usize; 2], beyond: L::Vector) -> L::Vector {
        let lanes = self.lanes;
        let words = self.words[0];
        let paid = lanes.and(lanes.load(&words[to]), lanes.splat(COST_BITS));
        let onward = lanes.add(beyond, lanes.mul(paid, lanes.splat(self.lengths[heading % 2])));
        let bit = NO_STEP_SHIFT + heading as u32;
        lanes.select(lanes.load(&words[from]), bit, lanes.splat(UNREACHED), seen_from(lanes, heading, onward))
    }
}

/// Reads each step's cost from a table.
#[derive(Clone, Copy)]
pub(in crate::search) struct ByTable<'a, C> {
    pub lanes: C,
    /// By rows and by columns.
    pub tables: [&'a StepCosts; 2],
}

impl<C: CostLanes> Stepping for ByTable<'_, C> {
    type Lanes = C;

    #[inline(always)]
    fn lanes(self) -> C {
        self.lanes
    }

    #[inline(always)]
    fn lower<const DIAGONALS: bool>(self, line_step: LineStep, before: C::Costs, old: C::Costs) -> C::Costs {
        let lanes = self.lanes;
        let table = self.tables[line_step.axis()];
        let [a, b, c] = line_step.headings();
        let new = lanes.least(old, lanes.after(before, &table[b][line_step.to]));
        if !DIAGONALS {
            return new;
        }
        let [left, right] = lanes.beside(before);
        lanes.least(
            new,
            lanes.least(lanes.after(left, &table[a][line_step.to]), lanes.after(right, &table[c][line_step.to])),
        )
    }
}

impl<C: CostLanes> InwardStepping for ByTable<'_, C> {
    #[inline(always)]
    fn onto(self, heading: Heading, [from, _]: [usize; 2], beyond: C::Costs) -> C::Costs {
        self.lanes.after(seen_from(self.lanes, heading, beyond), &self.tables[0][heading][from])
    }
}

/// Gives each lane the cost of the column that a step in this heading leads to.
#[inline(always)]
fn seen_from<C: CostLanes>(lanes: C, heading: Heading, costs: C::Costs) -> C::Costs {
    match STEPS[heading].x {
        0 => costs,
        across => lanes.beside(costs)[usize::from(across > 0)],
    }
}
