//! The search algorithms behind one front. [`choice`] says which serves what.
//!
//! Each spreads from its *seeds*, which are the origins. A jump search for many goals instead seeds the
//! goals, and spreads from them to the start, so that its estimate has a single target. Work is paid for in *fuel*, a
//! unit of which is about one point expanded. An engine stops when its fuel runs out and can carry on, also after a
//! failed allocation.

mod breadth;
mod choice;
mod detour;
pub(crate) mod expansions;
mod general;
mod jump;
mod nodes;
mod probe;
mod queue;
mod results;
mod schedule;
mod tiles;

pub(crate) use choice::Kind;
pub(super) use tiles::{ALIGNED, Onward, Purpose, Tiles, most_tiles};

use super::needs::Needs;
use crate::{
    cost::Cost,
    error::Result,
    geometry::Point,
    map::{EvenGround, Merged, Steps},
    memory::{Allocator, Reservation, holds},
    rules::Moves,
};
use breadth::Breadth;
use choice::Review;
use detour::Detour;
use general::General;
use jump::Jump;
use probe::Probe;
use queue::Queue;
use tiles::TurningTiles;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unseeded,
    /// A jump search has been given this many of its goals.
    Seeding(usize),
    Running,
}

/// The working memory of every algorithm, and which of them is running.
pub(super) struct Engine {
    pub kind: Kind,
    stage: Stage,
    /// While the first engine of a strategy has its try: the fuel that it has left, and the engine to take over then.
    then: Option<(i64, Kind)>,
    is_merging: bool,
    /// When tiles are next asked whether the ground that they have met suits them.
    review: Option<Review>,
    /// The fuel that the search may burn before a long list of goals is put in a tree.
    until_tree: i64,
    /// Whether the probe has shown that there is no path at any cost.
    pub shut_in: bool,
    /// How far the trail has been followed, and the cost there.
    traced: Point,
    traced_cost: Cost,
    queue: Queue,
    merged: Merged,
    breadth: Breadth,
    detour: Detour,
    general: General,
    jump: Jump,
    tiles: Tiles,
    /// It is not reserved for, as it takes eight times the memory and few callers need it.
    turning: TurningTiles,
    probe: Probe,
    /// The engine that a test wants used wherever it serves.
    #[cfg(test)]
    pub forced: Option<Kind>,
}

holds!(
    Engine { queue, merged, breadth, detour, general, jump, tiles, turning, probe }
    besides { kind, stage, then, is_merging, review, until_tree, shut_in, traced, traced_cost, #[cfg(test)] forced }
);

/// Runs `work` on no more fuel than `allowance`, and takes what it burns from both.
pub(super) fn rationed<T>(fuel: &mut i64, allowance: &mut i64, work: impl FnOnce(&mut i64) -> T) -> T {
    let ration = (*fuel).min(*allowance);
    let mut left = ration;
    let output = work(&mut left);
    *fuel -= ration - left;
    *allowance -= ration - left;
    output
}

impl Engine {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            kind: Kind::General,
            stage: Stage::Unseeded,
            then: None,
            is_merging: false,
            review: None,
            until_tree: 0,
            shut_in: false,
            traced: Point::default(),
            traced_cost: 0,
            queue: Queue::new(allocator),
            merged: Merged::new(allocator),
            breadth: Breadth::new(allocator),
            detour: Detour::new(allocator),
            general: General::new(allocator),
            jump: Jump::new(allocator),
            tiles: Tiles::new(allocator),
            turning: TurningTiles::new(allocator),
            probe: Probe::new(allocator),
            #[cfg(test)]
            forced: None,
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        let leaps = needs.leaps();
        // A point can wait several times over, once for each cheaper way found to it.
        self.queue.reserve_total(reservation, 4 * needs.entries + jump::MOST_SUCCESSORS + leaps)?;
        self.general.reserve(reservation, needs.bounds)?;
        self.tiles.reserve(reservation, needs.bounds, most_tiles(needs.bounds), needs.entries + leaps)?;
        self.probe.reserve(reservation, needs.bounds, leaps)?;
        if needs.four_way {
            self.breadth.reserve(reservation, needs)?;
            self.detour.reserve(reservation, needs.bounds)?;
        }
        if needs.four_way || needs.eight_way {
            self.merged.reserve(reservation, needs.bounds)?;
        }
        self.jump.reserve(reservation, needs)
    }

    /// Clears reserved memory that a slice would otherwise have to.
    pub fn clear_reserved(&mut self, needs: &Needs) -> Result<()> {
        if needs.four_way || needs.eight_way { self.merged.fit(needs.bounds, Moves::Eight) } else { Ok(()) }
    }

    /// Whether a test wants one engine to do all the work.
    pub fn is_forced(&self) -> bool {
        #[cfg(test)]
        return self.forced.is_some();
        #[cfg(not(test))]
        false
    }

    fn last_kind(&self) -> Kind {
        self.then.map_or(self.kind, |(_, kind)| kind)
    }

    /// Whether an engine is to run that must be given only goals that the regions allow.
    pub fn needs_sifted_goals(&self) -> bool {
        self.last_kind().is_for_even_ground()
    }

    /// The fuel that it may burn before such an engine runs.
    pub fn fuel_before_sifting(&self) -> i64 {
        match self.then {
            _ if self.kind.is_for_even_ground() => 0,
            Some((left, next)) if next.is_for_even_ground() => left,
            _ => i64::MAX,
        }
    }

    /// Whether a jump search is to run, now or after a try.
    pub fn will_jump(&self) -> bool {
        self.last_kind() == Kind::Jump
    }
}

/// What an engine for even ground reads.
#[inline(always)]
fn ground<'a>(merged: &'a Merged, steps: &Steps<'a>) -> EvenGround<'a> {
    if steps.has_overlay() { merged.ground(steps.layer) } else { steps.layer.even_ground() }
}
