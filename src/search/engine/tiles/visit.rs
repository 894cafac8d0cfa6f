//! The search's loop: visits the waiting tile with the least key, until none is below the bound.
//!
//! A visit works out the tile's patch, brings its costs to rest ([`relax`](super::relax)), offers any ends in it to the
//! task, and carries its costs on to its neighbours ([`sides`](super::sides)) and over its [`leaps`](super::leaps).

use super::{
    ASLEEP, HIGHEST, Progress, STRIDE, Tiles, VISIT,
    leaps::leaping_points,
    relax::{UNREACHED, Workspace},
    sides::SideCosts,
};
use crate::{
    error::Result,
    geometry::{WEST, set_bits},
    memory::heap,
    search::{
        goals::{PatchMask, points_of},
        task::Task,
    },
};

const LEAPS_PER_FUEL: i64 = 8;

impl Tiles {
    pub fn advance(&mut self, task: &mut Task<'_>, fuel: &mut i64) -> Result<Progress> {
        task.steps.layer.backend.run(
            #[inline(always)]
            || {
                let mut workspace = Workspace::new();
                while !self.overflowed {
                    if *fuel <= 0 {
                        return Ok(Progress::Paused);
                    }
                    let Some(page) = self.next_page(task.aim.bound) else { return Ok(Progress::Done) };
                    self.visit(&mut workspace, task, page, fuel)?;
                }
                Ok(Progress::Overflowed)
            },
        )
    }

    /// All the memory that it needs is taken before anything changes, so after a failure it can be repeated.
    #[inline(always)]
    fn visit(&mut self, workspace: &mut Workspace, task: &mut Task<'_>, page: usize, fuel: &mut i64) -> Result<()> {
        let inward = self.counting.inward;
        let square = self.pages.square(page);
        let top_left = self.top_left(square);
        let leaps = leaping_points(&task.steps, top_left, inward);
        let most_leaps = leaps.as_ref().map_or(0, |(_, most)| *most);
        self.make_room(4 + most_leaps)?;
        heap::pop(&mut self.waiting);
        *fuel -= VISIT + most_leaps as i64 / LEAPS_PER_FUEL;

        workspace.steps[0].fill(&mut workspace.sites, &task.steps, top_left, inward);
        let tile = self.pages.get_mut(page);
        tile.key = ASLEEP;
        let lowered = workspace.relax(
            task.steps.layer.backend,
            self.counting,
            &mut tile.costs,
            std::mem::take(&mut tile.lowered),
        );
        let sides = std::mem::take(&mut tile.unshared) | lowered.sides();
        let base = tile.base;
        // Look for a cost so high that a step more could pass for unreached. The subtraction wraps unreached points
        // round to 0 and keeps the order of the others, so a plain maximum finds it.
        let mut highest = 0;
        for cost in workspace.by_columns.0.as_flattened() {
            highest = cost.wrapping_sub(UNREACHED).max(highest);
        }
        self.overflowed |= highest > HIGHEST.wrapping_sub(UNREACHED);

        if !inward && let Some(ends) = task.ends_in(top_left, fuel) {
            self.offer_ends(task, page, &ends);
        }
        let beacons = if inward { 0 } else { task.aim.estimate.shortlist(top_left) };
        for heading in set_bits(sides) {
            // The east and west sides are columns, the others rows. East and south are the last line, the others line 0.
            let lines = if heading & 2 == 0 { &workspace.by_columns.0 } else { &self.pages.get(page).costs };
            let costs = lines[if heading < WEST { STRIDE as usize } else { 0 }];
            self.hand_on(task, SideCosts { square, heading, base, costs, beacons })?;
        }
        leaps.map_or(Ok(()), |(points, _)| self.take_leaps(task, page, &points))
    }

    fn offer_ends(&self, task: &mut Task<'_>, page: usize, ends: &PatchMask) {
        let top_left = self.top_left(self.pages.square(page));
        for end in points_of(top_left, ends) {
            if let Some(units) = self.units_in(page, end.minus(top_left)) {
                task.offer(end, self.to_cost(units));
            }
        }
    }
}
