//! What the general search knows of each point: the cheapest way there so far.

use crate::{
    cost::Cost,
    geometry::{Heading, Point, opposite},
    map::{PATCH, PatchMask, Steps},
    memory::Zeroable,
    search::{engine::queue::Expansions, estimate::Shortlist, task::Task},
};

pub(super) const UNREACHED: Cost = Cost::MAX;

/// A mark is the heading back to the point that this one was reached from, or one of these two.
pub(super) const BY_LINK: u8 = 8;
pub(super) const SEED: u8 = 9;
/// The part of a mark that is one of those.
pub(super) const WAY_BACK: u8 = 15;
/// Added to a mark once the point has been expanded at its present cost.
pub(super) const EXPANDED: u8 = 16;
/// The top of a mark counts its expansions at any cost.
pub(super) type Counted = Expansions<32, 64>;

/// The state of 16x16 points. A page is added when the search first comes to one of them.
#[derive(Clone, Copy)]
pub(super) struct Page {
    pub costs: [Cost; PATCH * PATCH],
    pub marks: [u8; PATCH * PATCH],
    pub ends: PatchMask,
    /// The beacons that the estimate must look at here.
    pub beacons: Shortlist,
}

// SAFETY: its fields are all integers.
unsafe impl Zeroable for Page {}

impl Page {
    #[inline(always)]
    pub(super) fn record(&mut self, task: &mut Task<'_>, slot: usize, arrival: Arrival) {
        self.costs[slot] = arrival.cost;
        self.marks[slot] = arrival.mark | self.marks[slot] & Counted::BITS as u8;
        if self.ends[slot / PATCH] >> (slot % PATCH) & 1 != 0 {
            task.offer(arrival.point, arrival.cost);
        }
    }

    /// Records a cheaper arrival if it is within the limit, and gives its key if that is of interest.
    #[inline(always)]
    pub(super) fn admit(&mut self, task: &mut Task<'_>, slot: usize, arrival: Arrival) -> Option<Cost> {
        if arrival.cost > task.state.limit {
            return None;
        }
        self.record(task, slot, arrival);
        Some(arrival.cost + task.state.estimate.at(self.beacons, arrival.point)).filter(|&key| key < task.state.bound)
    }
}

/// A way of reaching a point.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub point: Point,
    pub cost: Cost,
    pub mark: u8,
}

impl Arrival {
    /// Goes on in one of the point's candidate headings.
    #[inline(always)]
    pub(super) fn step(self, steps: &Steps<'_>, heading: Heading) -> Option<Self> {
        if steps.is_bare(self.point) {
            return Some(self.bare_step(steps, heading));
        }
        let (point, step) = steps.step(self.point, heading)?;
        Some(Self { point, cost: self.cost + step, mark: opposite(heading) as u8 })
    }

    /// The same, where the candidates are all steps.
    #[inline(always)]
    pub(super) fn bare_step(self, steps: &Steps<'_>, heading: Heading) -> Self {
        let point = self.point.moved(heading, 1);
        Self { point, cost: self.cost + steps.bare_cost(self.point, heading, point), mark: opposite(heading) as u8 }
    }
}
