//! Ways round the traffic, for a live crowd on even ground with 4-way moves (after Chen, Harabor, Li and Stuckey, "Traffic
//! flow optimisation for lifelong multi-agent path finding", 2024).
//!
//! Units that all take shortest paths meet head on in the same few places. So a unit gets a *guide*: a path on which a step
//! costs more for each guide that comes the other way, and a little more for each that enters the same point. Lanes form
//! by themselves. A tick spends only so much on guides, and a unit with none follows its table.

use super::{
    graph::Graph,
    tables::Scene,
    unit::{Mood, Unit},
};
use crate::{
    error::Result,
    geometry::{Point, heading_of},
    memory::{Allocator, Buffer, heap, holds},
};
use std::iter::successors;

/// A unit gets a guide within this many steps of its goal, walls aside. Traffic further ahead will have changed.
const REACH: u32 = 96;
/// How many points the searches of one tick may expand, and one search.
const WORK_PER_TICK: usize = 16_384;
const WORK_PER_GUIDE: usize = 2048;
/// What each unit takes from the work of a tick. In a crowd too large to serve, a few guides would form no lanes.
const WORK_PER_UNIT: usize = 2;
/// What a step costs, and what it adds for each guide that comes against it or enters the same point.
const STEP: u32 = 16;
const ONCOMING: u32 = 8;
const ALONGSIDE: u32 = 1;
/// What it adds to push a resting unit aside: more than the two steps that it takes to go round.
const DISTURBING: u32 = 56;
/// What the estimate takes a step to cost, traffic included. Being above [`STEP`], it keeps the search narrow.
const ESTIMATED_STEP: u32 = 24;
/// Among how many of its next points a unit that was pushed may join its guide again.
const REJOIN: u32 = 3;
/// A guide holds this many steps. A unit that comes to the end of them gets another.
const MOST_STEPS: usize = 128;

/// East, south, west or north: half of a heading.
type Way = usize;

#[derive(Clone, Copy, Default)]
struct Traffic {
    /// How many guides enter the node, by each way. Fewer than 65,536 units are within [`MOST_STEPS`] of it.
    entering: [u16; 4],
    /// The last search to reach it, and how.
    search: u32,
    spent: u32,
    steps_left: i16,
    way: u8,
}

#[derive(Clone, Copy, Default)]
struct Guide {
    goal: u32,
    /// Where the steps that are left begin, and how many they are.
    from: Point,
    len: u32,
    /// The way of each step in two bits, from the last step back.
    ways: [u64; MOST_STEPS / 32],
}

impl Guide {
    /// The way of the step that comes after so many others.
    #[inline]
    fn way(&self, after: u32) -> Way {
        let place = self.len - 1 - after;
        (self.ways[place as usize / 32] >> (2 * (place % 32)) & 3) as Way
    }
}

pub(super) struct Guides {
    list: Buffer<Guide>,
    traffic: Buffer<Traffic>,
    /// A heap of estimates, each above a node.
    open: Buffer<u64>,
    searches: u32,
    /// The unit whose turn it is to be served first.
    turn: usize,
    /// Of the profile that the guides are for.
    fingerprint: u64,
}

holds!(Guides { list, traffic, open } besides { searches, turn, fingerprint });

impl Guides {
    pub fn new(allocator: Allocator) -> Self {
        let (list, traffic, open) = (Buffer::new(allocator), Buffer::new(allocator), Buffer::new(allocator));
        Self { list, traffic, open, searches: 0, turn: 0, fingerprint: 0 }
    }

    /// Sets the `advice` of the units that have a guide, or get one now.
    pub fn advise(&mut self, scene: &mut Scene<'_>, units: &mut [Unit]) -> Result<()> {
        let allowance = WORK_PER_TICK.saturating_sub(WORK_PER_UNIT * units.len());
        let is_useful = scene.tables.is_even && units.len() > 1 && allowance > 0;
        let fingerprint = scene.profile.fingerprint();
        let is_current = std::mem::replace(&mut self.fingerprint, fingerprint) == fingerprint;
        for unit in if is_useful && is_current { units.len() } else { 0 }..self.list.len() {
            self.drop_steps(scene.graph, unit, self.list[unit].len);
        }
        if !is_useful {
            return Ok(());
        }
        self.list.grow_to(units.len(), Guide::default())?;
        let first = self.turn.min(units.len());
        let mut work = 0;
        for number in (first..units.len()).chain(0..first) {
            let mut unit = units[number];
            if self.list[number].len > 0 {
                unit.advice = self.follow(scene, units, number)?;
            }
            if unit.advice == 0 && work < allowance && wants_guide(scene, units, unit) {
                work += self.search(scene, units, number)?;
                unit.advice = self.follow(scene, units, number)?;
                self.turn = number + 1;
            }
            units[number].advice = unit.advice;
        }
        Ok(())
    }

    /// Drops the first steps of a guide, and takes them out of the traffic.
    fn drop_steps(&mut self, graph: &Graph, unit: usize, count: u32) {
        let guide = &mut self.list[unit];
        for _ in 0..count {
            let way = guide.way(0);
            (guide.from, guide.len) = (guide.from.moved(2 * way, 1), guide.len - 1);
            graph.find(guide.from).into_iter().for_each(|node| self.traffic[node as usize].entering[way] -= 1);
        }
    }

    /// A bit for the heading that a unit's guide gives. If there is none, the guide is dropped.
    fn follow(&mut self, scene: &mut Scene<'_>, units: &[Unit], number: usize) -> Result<u8> {
        let (unit, guide) = (units[number], &self.list[number]);
        let (mut passed, mut advice) = (guide.len, 0);
        if guide.goal == unit.goal && wants_guide(scene, units, unit) {
            let (at, mut point) = (scene.graph.point(unit.at), guide.from);
            for after in 0..REJOIN.min(guide.len) {
                point = point.moved(2 * guide.way(after), 1);
                let step = point.minus(at);
                if step.x.abs() + step.y.abs() == 1 {
                    (passed, advice) = (after, 1 << heading_of(step.x, step.y));
                    if !scene.steps.can_leave(point) && point != scene.graph.point(unit.goal) {
                        (passed, advice) = (guide.len, 0);
                    }
                }
            }
        }
        self.drop_steps(scene.graph, number, passed);
        Ok(advice)
    }

    /// Makes a guide by A*, with the unit's table for the estimate. Returns how many points it expanded.
    fn search(&mut self, scene: &mut Scene<'_>, units: &[Unit], number: usize) -> Result<usize> {
        let unit = units[number];
        if self.searches == u32::MAX {
            self.traffic.iter_mut().for_each(|traffic| traffic.search = 0);
            self.searches = 0;
        }
        self.searches += 1;
        let search = self.searches;
        self.cover(scene)?;
        let start = &mut self.traffic[unit.at as usize];
        *start = Traffic { search, spent: 0, steps_left: 0, ..*start };
        self.open.clear();
        self.open.push(key(start, unit.at))?;
        for work in 1..WORK_PER_GUIDE {
            let Some(least) = heap::pop(&mut self.open) else { return Ok(work) };
            let node = least as u32;
            let here = self.traffic[node as usize];
            let arrows = scene.arrows(unit.table, node);
            if node == unit.goal {
                self.trace(scene.graph, number, unit);
                return Ok(work);
            } else if least != key(&here, node) || arrows == 0 {
                continue;
            }
            // No later way to it is taken up, so each point is expanded once.
            self.traffic[node as usize].spent = 0;
            let exits = scene.exits(node)?;
            self.cover(scene)?;
            for edge in &scene.graph.edges[exits] {
                let there = &mut self.traffic[edge.to as usize];
                let oncoming = u32::from(here.entering[usize::from((edge.heading ^ 4) / 2)]);
                let toll = ONCOMING * oncoming + ALONGSIDE * there.entering.map(u32::from).iter().sum::<u32>();
                let disturbing = DISTURBING * u32::from(unit.disturbs(scene, units, edge.to));
                let spent = here.spent + STEP + toll.min(1 << 16) + disturbing;
                if there.search != search || spent < there.spent {
                    let steps_left = here.steps_left + 1 - 2 * (arrows >> edge.heading & 1) as i16;
                    *there = Traffic { search, spent, steps_left, way: edge.heading / 2, ..*there };
                    heap::push(&mut self.open, key(there, edge.to))?;
                }
            }
        }
        Ok(WORK_PER_GUIDE)
    }

    #[inline]
    fn cover(&mut self, scene: &Scene<'_>) -> Result<()> {
        let missing = scene.graph.nodes.len() - self.traffic.len();
        self.traffic.extend((0..missing).map(|_| Traffic::default()))
    }

    /// Turns the path that a search found into a guide, and adds it to the traffic.
    fn trace(&mut self, graph: &Graph, number: usize, unit: Unit) {
        let back = |traffic: &[Traffic], node: u32| {
            let point = graph.point(node).moved(2 * Way::from(traffic[node as usize].way), -1);
            graph.find(point).filter(|&node| node != unit.at)
        };
        let len = successors(Some(unit.goal), |&node| back(&self.traffic, node)).count();
        let mut last =
            successors(Some(unit.goal), |&node| back(&self.traffic, node)).nth(len.saturating_sub(MOST_STEPS));
        let mut guide = Guide { goal: unit.goal, from: graph.point(unit.at), ..Guide::default() };
        while let Some(node) = last {
            let Traffic { entering, way, .. } = &mut self.traffic[node as usize];
            entering[Way::from(*way)] += 1;
            guide.ways[guide.len as usize / 32] |= u64::from(*way) << (2 * (guide.len % 32));
            guide.len += 1;
            last = back(&self.traffic, node);
        }
        self.list[number] = guide;
    }
}

/// The steps left are counted from those at the start, so they may be negative.
#[inline]
fn key(traffic: &Traffic, node: u32) -> u64 {
    let estimate = traffic.spent + ESTIMATED_STEP * (traffic.steps_left + WORK_PER_GUIDE as i16) as u32;
    u64::from(estimate) << 32 | u64::from(node)
}

/// One whose goal is taken by a unit that shares it makes for the heap round it, and has no lane to keep.
#[inline]
fn wants_guide(scene: &Scene<'_>, units: &[Unit], unit: Unit) -> bool {
    let [at, goal] = [scene.graph.point(unit.at), scene.graph.point(unit.goal)];
    unit.mood == Mood::Going
        && at.x.abs_diff(goal.x) + at.y.abs_diff(goal.y) <= REACH
        && !(scene.tables.is_shared(unit.table)
            && units.get(scene.graph.node(unit.goal).occupant as usize).is_some_and(|other| other.goal == unit.goal))
}
