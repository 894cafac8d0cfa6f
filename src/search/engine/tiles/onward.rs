//! Finds, for a field, the steps that lead on from each point of a tile.
//!
//! A step leads *onward* if its cost, plus that of the point that it enters, is no more than the cost of the point that
//! it leaves. One vector comparison tells that for a row of points and one heading, so a tile takes 16 times 8 of them.

use super::Tiles;
use crate::{
    error::Result,
    geometry::{Heading, STEPS},
    map::{PATCH, Patch, PatchMask, StepCosts, Steps},
    search::passes::{ByTable, ByWords, InwardStepping, SheetOf, Workspace},
    simd::{CostLanes, FAR, LaneWork, Lanes, Sheet, UNREACHED, WideSheet, shared_if},
};

/// For each heading, the points whose step that way stays in the tile and leads on at no more than their own cost. Once
/// costs are final, those are the cheapest steps.
pub(in crate::search) type Onward = [PatchMask; 8];

impl Tiles {
    /// Works out a tile's [`Onward`] steps, and gives its reached points.
    pub fn find_onward(
        &mut self,
        workspace: &mut Workspace,
        steps: &Steps<'_>,
        page: usize,
        onward: &mut Onward,
    ) -> Result<PatchMask> {
        let top_left = self.board.top_left_of(page);
        workspace.steps[0].fill(&mut workspace.sites, steps, top_left, true);
        let tile = *self.board.pages.get(page);
        let mut whole = None;
        if tile.is_wide() {
            self.read_whole(page, whole.insert([[0; PATCH]; PATCH]));
        }
        let mut table = None;
        if self.needs_tables || tile.is_wide() || self.is_too_dear(&workspace.steps[0]) {
            self.tables.make_room()?;
            let tables = self.tables.both();
            workspace.tabulate(steps, top_left, true, &mut tables[0]);
            table = Some(&tables[0]);
        }
        let reading = Reading {
            patch: &workspace.steps[0],
            table,
            narrow: self.sheets.get(tile.low),
            whole: whole.as_ref(),
            lengths: self.counting.lengths,
            diagonals: self.counting.diagonals,
            onward,
        };
        Ok(self.backend.with_lanes(reading))
    }
}

/// The arguments of [`Tiles::find_onward`], on their way to an instruction set.
struct Reading<'a> {
    patch: &'a Patch,
    table: Option<&'a StepCosts>,
    narrow: &'a Sheet,
    /// The costs of a wide tile, which also has a table.
    whole: Option<&'a WideSheet>,
    lengths: [u32; 2],
    diagonals: bool,
    onward: &'a mut Onward,
}

impl LaneWork for Reading<'_> {
    type Output = PatchMask;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> PatchMask {
        let Self { patch, table, narrow, whole, lengths, diagonals, onward } = self;
        match (table, whole) {
            (Some(table), Some(whole)) => {
                compare(ByTable { lanes: lanes.wide(), tables: [table; 2] }, whole, FAR, diagonals, onward)
            }
            (Some(table), None) => compare(ByTable { lanes, tables: [table; 2] }, narrow, UNREACHED, diagonals, onward),
            (None, _) => compare(
                ByWords::<L, true> { lanes, words: [&patch.0; 2], lengths },
                narrow,
                UNREACHED,
                diagonals,
                onward,
            ),
        }
    }
}

/// Compares each row of costs with what each of its eight steps leads on at.
#[inline(always)]
fn compare<S: InwardStepping>(
    stepping: S,
    costs: &SheetOf<S>,
    unreached: <S::Lanes as CostLanes>::Word,
    diagonals: bool,
    onward: &mut Onward,
) -> PatchMask {
    let lanes = stepping.lanes();
    let mut reached = [0; PATCH];
    *onward = [[0; PATCH]; 8];
    for y in 0..PATCH {
        let own = lanes.read(&costs[y]);
        reached[y] = lanes.differing(own, lanes.read(&[unreached; PATCH]));
        let mut compare_step = {
            #[inline(always)]
            |heading: Heading| {
                let onward = &mut onward[heading][y];
                shared_if(
                    S::Lanes::FOR_SIZE,
                    #[inline(always)]
                    || {
                        // The rows wrap round, but no step leaves the tile.
                        let beyond = (y as i32 + STEPS[heading].y) as usize % PATCH;
                        let offered = stepping.onto(heading, [y, beyond], lanes.read(&costs[beyond]));
                        *onward = reached[y] & !lanes.differing(lanes.least(own, offered), offered);
                    },
                );
            }
        };
        compare_step(0);
        compare_step(2);
        compare_step(4);
        compare_step(6);
        if diagonals {
            compare_step(1);
            compare_step(3);
            compare_step(5);
            compare_step(7);
        }
    }
    reached
}
