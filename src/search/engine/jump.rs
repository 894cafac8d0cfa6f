//! Jump point search for even ground (Harabor and Grastien, "Improving Jump Point Search", 2014).
//!
//! It is A* over *nodes*, the few points at which a canonical path can bend. From each node it casts
//! [rays and sweeps](Rays), and the turns that the rays end on become nodes. A sweep also ends in a node on every 32nd
//! row of the map. That bounds the work of one expansion, lets the queue put off sweeps that lead away from the target,
//! and makes those that overlap meet and merge.
//!
//! A map may have a few points of another price than its ground. Those and their neighbours are rough: rays and sweeps
//! stop on them, and each is expanded a step at a time in every heading, as plain A* would.
//!
//! Nodes leave the [`Queue`] only nearly in order, so it ends only once no bucket can beat the best way to the target.

use super::{expansions, nodes::Nodes, queue::Queue};
use crate::{
    cost::{Cost, Metric, STRAIGHT},
    error::Result,
    geometry::{Heading, NOWHERE, Point, STEPS, heading_of, opposite, set_bits},
    map::{EvenGround, LONGEST_SWEEP, Layer, Rays, Steps},
    memory::{Allocator, Buffer, Reservation, holds},
    path::{Run, push_segment_back},
    rules::Moves,
    search::{estimate::Estimate, landmarks::PointEstimate, needs::Needs, task::Task},
};
use std::hint::select_unpredictable as select;

/// The target, four rays, and four sweeps, each with two rays for every step and a node where it pauses.
pub(super) const MOST_SUCCESSORS: usize = 1 + 4 + 4 * (2 * LONGEST_SWEEP as usize + 1);

/// An expansion counts its *work* in steps of a sweep. This many take a unit of fuel.
const WORK_PER_FUEL: i64 = 16;
/// A ray takes this much work, and one more for every so many cells of its length.
const WORK_PER_RAY: usize = 8;
const RAY_CELLS_PER_WORK: usize = 64;

/// The bits of a heading, which may be `NOWHERE`.
const HEADING_BITS: u32 = 4;
/// Where diagonals make costs uneven, a bucket spans a step over this. Otherwise it spans a step.
const FINER_BUCKETS: Cost = 8;

/// What the queue holds for a node: the heading of its last step, below as much of its cost as fits. That is enough to
/// tell whether a cheaper way to it has been found since.
#[inline(always)]
fn queued(cost: Cost, heading: Heading) -> u64 {
    cost << HEADING_BITS | heading as u64
}

pub(super) struct Jump {
    nodes: Nodes,
    /// With one goal it spreads from the origins, as a textbook search does, so that no map is a worse case for it than
    /// for that. With more it spreads *inward*, from the goals to the origin, so that it still has a single target.
    pub inward: bool,
    pub target: Point,
    /// What the estimate counts for each step, unless it has cheap areas to allow for.
    per_step: Metric,
    /// Only keys below this are of interest.
    bound: Cost,
    /// The cost of the best way to the target so far.
    pub arrival: Option<Cost>,
    /// Whether some node has just been expanded too often.
    must_sort: bool,
}

holds!(Jump { nodes } besides { inward, target, per_step, bound, arrival, must_sort });

/// What a search to one goal may know besides the distance to it.
#[derive(Clone, Copy)]
struct Hints<'a> {
    /// The task's estimate, if it has cheap areas to allow for.
    estimate: Option<&'a Estimate>,
    by_landmarks: Option<PointEstimate<'a>>,
}

impl<'a> Hints<'a> {
    fn of(task: &'a Task<'_>) -> Self {
        let [goal] = *task.goals.points else { return Self { estimate: None, by_landmarks: None } };
        Self {
            estimate: (task.state.estimate.all() > 1).then_some(&task.state.estimate),
            by_landmarks: task.landmarks.and_then(|landmarks| PointEstimate::new(landmarks, &task.steps, goal)),
        }
    }
}

impl Jump {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            nodes: Nodes::new(allocator),
            inward: false,
            target: Point::default(),
            per_step: Metric::default(),
            bound: 0,
            arrival: None,
            must_sort: false,
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        let width = needs.bounds.width();
        let height = needs.bounds.height();
        let sweep_ends = width * height.div_ceil(LONGEST_SWEEP as usize) + width + height;
        self.nodes.reserve_total(
            reservation,
            (needs.turns + sweep_ends + needs.entries).min(width * height) + MOST_SUCCESSORS,
        )
    }

    /// Readies it for its seeds. `limit` is the most that a way from a seed may cost.
    pub fn begin(&mut self, task: &Task<'_>, queue: &mut Queue, limit: Cost) -> Result<()> {
        let layer = task.steps.layer;
        let origin = task.state.origins.all()[0].point;
        let estimate = &task.state.estimate;
        self.nodes.clear();
        self.inward = task.goals.points.len() > 1;
        self.target = if self.inward { origin } else { task.goals.points[0] };
        self.per_step = if self.inward { layer.cheapest_metric() } else { estimate.per_step };
        self.bound = limit + 1;
        self.arrival = None;
        self.must_sort = false;
        let ground = Cost::from(layer.terrain.summary.ground);
        let finer = if task.steps.metric.diagonal.is_multiple_of(STRAIGHT) { 1 } else { FINER_BUCKETS };
        let lowest =
            if self.inward { 0 } else { self.key(&Hints::of(task), origin, 0).saturating_sub(self.per_step.diagonal) };
        queue.reset(lowest, ground / finer, ground)
    }

    pub fn seed(&mut self, task: &Task<'_>, queue: &mut Queue, seed: Point, cost: Cost) -> Result<()> {
        self.nodes.reserve(MOST_SUCCESSORS)?;
        queue.reserve(MOST_SUCCESSORS)?;
        self.relax_out_of_line(queue, &Hints::of(task), [seed, seed], (cost, NOWHERE))
    }

    /// The loops for rough maps share this one copy, for size.
    #[inline(never)]
    fn relax_out_of_line(
        &mut self,
        queue: &mut Queue,
        hints: &Hints<'_>,
        ends: [Point; 2],
        arrival: (Cost, Heading),
    ) -> Result<()> {
        self.relax(queue, ends, arrival, self.key(hints, ends[1], arrival.0))
    }

    #[inline(always)]
    fn key(&self, hints: &Hints<'_>, point: Point, cost: Cost) -> Cost {
        let rest = match hints.estimate {
            Some(estimate) => estimate.on_flat_squares(point),
            None => self.per_step.distance(point, self.target),
        };
        cost + hints.by_landmarks.as_ref().map_or(rest, |by_landmarks| by_landmarks.at(point).max(rest))
    }

    /// Records and queues a way from `parent` to `point`, if it is of interest and the cheapest so far.
    #[inline(always)]
    fn relax(
        &mut self,
        queue: &mut Queue,
        [parent, point]: [Point; 2],
        (cost, heading): (Cost, Heading),
        key: Cost,
    ) -> Result<()> {
        if key >= self.bound || !self.nodes.improve(point.packed(), cost, parent.packed()) {
            return Ok(());
        } else if point != self.target {
            return queue.push(key, point, queued(cost, heading));
        }
        self.bound = cost;
        self.arrival = Some(cost);
        Ok(())
    }

    /// Returns whether the search is over.
    pub fn advance(
        &mut self,
        task: &Task<'_>,
        ground: &EvenGround<'_>,
        queue: &mut Queue,
        fuel: &mut i64,
    ) -> Result<bool> {
        let advance = match task.steps.layer.rules.moves {
            Moves::Four => Self::advance_with::<{ Moves::Four as usize }>,
            Moves::Eight => Self::advance_with::<{ Moves::Eight as usize }>,
            _ => Self::advance_with::<{ Moves::EightCutCorners as usize }>,
        };
        advance(self, task, ground, queue, fuel)
    }

    fn advance_with<const MOVES: usize>(
        &mut self,
        task: &Task<'_>,
        ground: &EvenGround<'_>,
        queue: &mut Queue,
        fuel: &mut i64,
    ) -> Result<bool> {
        let (steps, metric, hints) = (&task.steps, ground.metric, Hints::of(task));
        // The copy for rough maps serves the others too, a little more slowly.
        if !ground.has_rough && !ground.backend.is_built_for_size() {
            ground.backend.run(
                #[inline(always)]
                || {
                    Expander::<MOVES, false> { steps, rays: Rays::over(ground), metric, hints, jump: self, queue }
                        .advance(fuel)
                },
            )
        } else {
            ground.backend.run(
                #[inline(always)]
                || {
                    Expander::<MOVES, true> { steps, rays: Rays::over(ground), metric, hints, jump: self, queue }
                        .advance(fuel)
                },
            )
        }
    }

    #[cold]
    fn sort_bucket(&mut self, hints: Hints<'_>, queue: &mut Queue, fuel: &mut i64) -> Result<()> {
        queue.sort_bucket(&|node, _| self.key(&hints, node, self.nodes.get(node.packed()).0), fuel)?;
        self.must_sort = false;
        Ok(())
    }

    /// Follows the parents from `here` back to a seed, which is its own parent. Returns whether it got there.
    pub fn trace(&self, layer: &Layer, here: &mut Point, runs: &mut Buffer<Run>, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            let parent = Point::unpack(self.nodes.get(here.packed()).1);
            if parent == *here {
                return Ok(true);
            }
            push_segment_back(runs, layer.rules.moves, parent, *here)?;
            *here = parent;
            *fuel -= 1;
        }
        Ok(false)
    }
}

/// The search's loop, compiled for one kind of moves, and with or without the tests for rough points.
struct Expander<'a, const MOVES: usize, const ROUGH: bool> {
    steps: &'a Steps<'a>,
    rays: Rays<'a, MOVES, ROUGH>,
    /// What steps cost on the ground.
    metric: Metric,
    hints: Hints<'a>,
    jump: &'a mut Jump,
    queue: &'a mut Queue,
}

impl<const MOVES: usize, const ROUGH: bool> Expander<'_, MOVES, ROUGH> {
    #[inline(always)]
    fn advance(&mut self, fuel: &mut i64) -> Result<bool> {
        while *fuel > 0 {
            if self.jump.must_sort {
                self.jump.sort_bucket(self.hints, self.queue, fuel)?;
            }
            self.jump.nodes.reserve(MOST_SUCCESSORS)?;
            self.queue.reserve(MOST_SUCCESSORS)?;
            let Some((node, value)) = self.queue.pop(self.jump.bound) else { return Ok(true) };
            *fuel -= 1;
            let heading = value as usize % (1 << HEADING_BITS);
            let room = self.jump.arrival.map_or(Cost::MAX, |arrival| arrival.saturating_sub(self.key(node, 0)));
            // The entry is of no use if a cheaper way to its node has been queued since, or one to the target.
            let is_of_use = |cost: Cost| (queued(cost, heading) == value) & (cost < room);
            if let Some((cost, too_often)) = self.jump.nodes.expand(node.packed(), is_of_use) {
                self.jump.must_sort = too_often;
                expansions::note(node);
                *fuel -= self.expand(node, cost, heading)?;
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn key(&self, point: Point, cost: Cost) -> Cost {
        self.jump.key(&Hints { estimate: self.hints.estimate.filter(|_| ROUGH), ..self.hints }, point, cost)
    }

    #[inline(always)]
    fn relax(&mut self, parent: Point, point: Point, cost: Cost, heading: Heading) -> Result<()> {
        if ROUGH {
            return self.jump.relax_out_of_line(self.queue, &self.hints, [parent, point], (cost, heading));
        }
        let key = self.key(point, cost);
        self.jump.relax(self.queue, [parent, point], (cost, heading), key)
    }

    /// Returns the fuel used.
    #[inline(always)]
    fn expand(&mut self, node: Point, cost: Cost, arrival: Heading) -> Result<i64> {
        if self.rays.is_rough(node) {
            return self.step_from(node, cost).map(|()| 1 + 2 * self.steps.point_fuel());
        }
        let headings = self.rays.successors(node, arrival);
        let sweeps = Rays::<MOVES>::MOVES.sweeps();
        let mut work = 0;
        if node.x == self.jump.target.x || node.y == self.jump.target.y {
            self.try_target(node, cost, headings & !sweeps)?;
        }
        for heading in set_bits(headings & self.rays.headings_to_turns(node)) {
            work += self.ray(node, node, cost, heading)?;
        }
        for heading in set_bits(headings & sweeps) {
            work += self.sweep(node, cost, heading)?;
        }
        Ok(work as i64 / WORK_PER_FUEL)
    }

    /// Expands a rough point. The bitmaps have all the walls, so only stops and prices are left to ask about.
    #[inline(never)]
    fn step_from(&mut self, node: Point, cost: Cost) -> Result<()> {
        for heading in set_bits(self.rays.successors(node, NOWHERE)) {
            let next = node.moved(heading, 1);
            let (from, to, forward) =
                if self.jump.inward { (next, node, opposite(heading)) } else { (node, next, heading) };
            if self.steps.can_leave(from) {
                self.relax(node, next, cost + self.steps.step_cost(from, forward, to), heading)?;
            }
        }
        Ok(())
    }

    /// Rays find only turns, so a target in line with a node is looked for separately.
    #[inline(always)]
    fn try_target(&mut self, node: Point, cost: Cost, straights: u8) -> Result<()> {
        let target = self.jump.target;
        let heading = heading_of(target.x - node.x, target.y - node.y);
        let steps = (node.x.abs_diff(target.x) + node.y.abs_diff(target.y)) as usize;
        if straights >> heading & 1 == 0 || !self.rays.is_clear(node, heading, steps) {
            return Ok(());
        }
        self.relax(node, target, cost + self.metric.straight * steps as Cost, heading)
    }

    /// Follows a ray that is known to come to a turn. Returns the work done.
    #[inline(always)]
    fn ray(&mut self, node: Point, from: Point, cost: Cost, heading: Heading) -> Result<usize> {
        let steps = self.rays.steps_to_turn(from, heading);
        self.relax(node, from.moved(heading, steps as i32), cost + self.metric.straight * steps as Cost, heading)?;
        Ok(WORK_PER_RAY + steps / RAY_CELLS_PER_WORK)
    }

    /// Sweeps from a node, follows the rays that come to turns, and makes a node where the sweep pauses. Returns the
    /// work done.
    #[inline(always)]
    fn sweep(&mut self, node: Point, cost: Cost, heading: Heading) -> Result<usize> {
        let four = Rays::<MOVES>::MOVES == Moves::Four;
        let step = STEPS[heading & 7];
        let target = self.jump.target;
        let to_fixed_row = LONGEST_SWEEP - ((node.y * step.y) & (LONGEST_SWEEP - 1));
        // It must also end in a node where it comes in line with the target.
        let across = (target.x - node.x) * step.x;
        let down = (target.y - node.y) * step.y;
        let in_line = if four { down } else { across.min(down) };
        let sweep = self.rays.sweep(node, heading, to_fixed_row.min(select(in_line > 0, in_line, LONGEST_SWEEP)));

        let step_cost = if four { self.metric.straight } else { self.metric.diagonal };
        let mut work = sweep.steps as usize;
        for (steps, branch) in sweep.rays() {
            work += self.ray(node, node.moved(heading, steps), cost + step_cost * steps as Cost, branch)?;
        }
        if sweep.paused {
            self.relax(node, node.moved(heading, sweep.steps), cost + step_cost * sweep.steps as Cost, heading)?;
        }
        Ok(work)
    }
}
