//! Brings the costs of every facing of one tile to rest.
//!
//! It goes round the circle of facings, clockwise and back in turn. Each facing first takes, in the rows where the two
//! beside it have been lowered, their costs plus a turn. One pass in its own direction then carries its new costs as
//! far as they go. So one round finds every way that bends to one side only, and few tiles need more than four.

use crate::{
    geometry::{Heading, NORTH, Point, SOUTH, STEPS, heading_of, set_bits},
    map::{PATCH, StepCosts},
    rules::{Layout, Turning},
    search::passes::{Changes, CostsOf, LineStep, Lowered, Stepping, flip_table, pass},
    simd::{CostLanes, LaneWork, Lanes, WideSheet},
};

/// The steps of one facing.
#[derive(Clone, Copy)]
struct OneWay<'a, C> {
    lanes: C,
    /// By rows, or by columns if the pass goes over those.
    table: &'a StepCosts,
    /// The heading back to where a step comes from, by the parity of the line that it comes to.
    backs: [Heading; 2],
    upright: bool,
}

impl<C: CostLanes> Stepping for OneWay<'_, C> {
    type Lanes = C;

    #[inline(always)]
    fn lanes(self) -> C {
        self.lanes
    }

    #[inline(always)]
    fn lower<const DIAGONALS: bool>(
        self,
        line_step: LineStep,
        before: CostsOf<Self>,
        old: CostsOf<Self>,
    ) -> CostsOf<Self> {
        let back = self.backs[line_step.to % 2] % 8;
        let from = match if self.upright { STEPS[back].y } else { STEPS[back].x } {
            0 => before,
            ..0 => self.lanes.beside(before)[0],
            _ => self.lanes.beside(before)[1],
        };
        self.lanes.least(old, self.lanes.after(from, &self.table[back][line_step.to]))
    }
}

pub(super) struct Relaxing<'a> {
    /// By rows, and room for the same by columns.
    pub tables: &'a mut [StepCosts; 2],
    pub costs: &'a mut [WideSheet; 8],
    /// For each facing, what has been lowered since the tile was last at rest.
    pub given: [Lowered; 8],
    pub turning: &'a Turning,
    pub layout: &'a Layout,
    pub top_left: Point,
}

impl LaneWork for Relaxing<'_> {
    /// What it lowered itself, with any facing.
    type Output = Lowered;

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) -> Lowered {
        flip_table(lanes, self.tables, self.layout.moves.staggers_columns());
        let lanes = lanes.wide();
        let facings = self.turning.facings;
        let mut by_columns = [[0; PATCH]; PATCH];
        let mut all = Lowered::default();
        // For each facing, the rows in which one beside it has been lowered.
        let mut owed = [0; 8];
        let mut clockwise = true;
        while owed != [0; 8] || self.given.iter().any(|given| given.rows != 0) {
            for count in 0..facings {
                let facing = if clockwise { count } else { facings - 1 - count };
                let mut sources = std::mem::take(&mut self.given[facing]);
                let turned = self.turn_to(lanes, facing, std::mem::take(&mut owed[facing]));
                sources.add(turned);
                if sources.rows != 0 {
                    let stepped = self.step_on(lanes, facing, sources, &mut by_columns);
                    all.add(turned);
                    all.add(stepped);
                    self.turning
                        .beside(facing)
                        .into_iter()
                        .for_each(|other| owed[other] |= sources.rows | stepped.rows);
                }
            }
            clockwise = !clockwise;
        }
        all
    }
}

impl Relaxing<'_> {
    #[inline(always)]
    fn turn_to<C: CostLanes<Word = u64>>(&mut self, lanes: C, facing: usize, rows: u16) -> Lowered {
        let [left, right] = self.turning.beside(facing).map(|other| other % 8);
        let turn = [self.turning.cost; PATCH];
        let mut lowered = Lowered::default();
        for y in set_bits(rows).map(|y| y % PATCH) {
            let beside = lanes.least(lanes.read(&self.costs[left][y]), lanes.read(&self.costs[right][y]));
            let old = lanes.read(&self.costs[facing % 8][y]);
            let new = lanes.least(old, lanes.after(beside, &turn));
            self.costs[facing % 8][y] = lanes.written(new);
            let columns = lanes.differing(old, new);
            lowered.add(Lowered { rows: u16::from(columns != 0) << y, columns });
        }
        lowered
    }

    /// A facing whose steps stay in their rows is passed over by columns. So is one that leads to another column where
    /// those are staggered, as its step then differs from column to column.
    #[inline(always)]
    fn step_on<C: CostLanes<Word = u64>>(
        &mut self,
        lanes: C,
        facing: usize,
        sources: Lowered,
        by_columns: &mut WideSheet,
    ) -> Lowered {
        let facings = self.turning.facings;
        let behind = if facing < facings / 2 { facing + facings / 2 } else { facing - facings / 2 };
        let backs =
            [0, 1].map(|line| self.turning.heading(self.layout, self.top_left.plus(Point::new(line, line)), behind));
        let step = STEPS[backs[0]];
        let upright = if self.layout.moves.staggers_columns() { step.x != 0 } else { step.y == 0 };
        let stepping = OneWay { lanes, table: &self.tables[usize::from(upright)], backs, upright };
        let by_rows = &mut self.costs[facing % 8];
        let mut changes = Changes::default();
        if upright {
            lanes.flip(by_rows, by_columns);
        }
        let (back, costs, lines) = match upright {
            true => (heading_of(step.x, 0), &mut *by_columns, sources.columns),
            false => (if step.y < 0 { NORTH } else { SOUTH }, &mut *by_rows, sources.rows),
        };
        pass::<_, true>(stepping, back, costs, lines, &mut changes);
        if !upright {
            return Lowered { rows: changes.lines, columns: changes.lanes };
        } else if changes.lines != 0 {
            lanes.flip(by_columns, by_rows);
        }
        Lowered { rows: changes.lanes, columns: changes.lines }
    }
}
