//! Who is where when, and the best path for one more unit through that (SIPP; Phillips and Likhachev, 2011).
//!
//! Each node has its *stays* in order of time, and between them are *gaps*. It is never worse to reach a gap sooner, as a
//! unit can wait there. So the search is an A* over gaps, of which there are far fewer than ticks.

use super::{
    graph::{Graph, NONE},
    tables::Scene,
    unit::Unit,
};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    memory::{Allocator, Buffer, heap, holds},
};

const FOREVER: u32 = u32::MAX;
const MOST_STATES: usize = 1 << 20;
const STATES_PER_FUEL: i64 = 4;

/// The soonest that a search has reached a gap.
#[derive(Clone, Copy, Default)]
struct Mark {
    search: u32,
    tick: u32,
}

/// A unit on one node from one tick until just before another.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub from: u32,
    pub until: u32,
    pub unit: u32,
    /// Of the gap before it.
    mark: Mark,
}

struct Line {
    stays: Buffer<Stay>,
    /// Of the gap after them all.
    mark: Mark,
}

holds!(Line { stays } besides { mark });

impl Line {
    #[inline]
    fn mark(&mut self, gap: usize) -> &mut Mark {
        self.stays.get_mut(gap).map_or(&mut self.mark, |stay| &mut stay.mark)
    }
}

#[derive(Clone, Copy)]
struct State {
    node: u32,
    gap: u32,
    tick: u32,
    parent: u32,
    spent: Cost,
    left: Cost,
}

pub(super) struct Timetable {
    lines: Buffer<Line>,
    states: Buffer<State>,
    /// A heap of keys. From the top, each has a state's estimate, the distance that it has left, and its number.
    open: Buffer<u64>,
    searches: u32,
}

holds!(Timetable { lines, states, open } besides { searches });

/// What a tick of waiting adds to the cost of a path: as much as the cheapest step.
pub(super) fn wait_cost(scene: &Scene<'_>) -> Cost {
    if scene.tables.is_even { 1 } else { scene.steps.layer.terrain.cheapest().into() }
}

impl Timetable {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            lines: Buffer::new(allocator),
            states: Buffer::new(allocator),
            open: Buffer::new(allocator),
            searches: 0,
        }
    }

    /// Whether marks of old searches could soon pass for new ones.
    pub fn is_worn_out(&self) -> bool {
        self.searches > u32::MAX / 2
    }

    #[inline]
    pub fn stays(&self, node: u32) -> &[Stay] {
        self.lines.get(node as usize).map_or(&[], |line| &line.stays)
    }

    /// The unit on a node at a tick, or [`NONE`].
    pub fn occupant(&self, node: u32, tick: u32) -> u32 {
        let stays = self.stays(node);
        let stay = stays.get(stays.partition_point(|stay| stay.until <= tick));
        stay.filter(|stay| stay.from <= tick).map_or(NONE, |stay| stay.unit)
    }

    #[inline]
    fn cover(&mut self, graph: &Graph) -> Result<()> {
        while self.lines.len() < graph.nodes.len() {
            self.lines.push(Line { stays: Buffer::new(self.lines.allocator()), mark: Mark::default() })?;
        }
        Ok(())
    }

    pub fn add(&mut self, graph: &Graph, unit: u32, path: &[u32]) -> Result<()> {
        self.cover(graph)?;
        let mut from = 0;
        for run in path.chunk_by(|a, b| a == b) {
            let end = from + run.len() as u32;
            let stay = Stay {
                from,
                until: if end as usize == path.len() { FOREVER } else { end },
                unit,
                mark: Mark::default(),
            };
            let stays = &mut self.lines[run[0] as usize].stays;
            let place = stays.partition_point(|other| other.from < from);
            stays.push(stay)?;
            let last = stays.len() - 1;
            stays.copy_within(place..last, place + 1);
            stays[place] = stay;
            from = end;
        }
        Ok(())
    }

    pub fn remove(&mut self, path: &[u32]) {
        let mut from = 0;
        for run in path.chunk_by(|a, b| a == b) {
            let stays = &mut self.lines[run[0] as usize].stays;
            let place = stays.partition_point(|other| other.from < from);
            stays.copy_within(place + 1.., place);
            stays.truncate(stays.len() - 1);
            from += run.len() as u32;
        }
    }

    /// Whether a unit takes the diagonal that crosses this one, and arrives at `tick`.
    fn is_crossed(&self, graph: &Graph, from: u32, to: u32, tick: u32) -> bool {
        let goes = |start: u32, end: u32| {
            let unit = self.occupant(start, tick - 1);
            unit != NONE && self.occupant(end, tick) == unit
        };
        graph.crossing(from, to).is_some_and(|[a, b]| goes(a, b) || goes(b, a))
    }

    /// Writes a cheap path from `unit.at`, which is `distance` from the goal, and returns its cost with the waits. None if
    /// there is none within `limit`, or after `patience` states.
    pub fn find(
        &mut self,
        scene: &mut Scene<'_>,
        (unit, distance): (Unit, Cost),
        (limit, patience): (Cost, usize),
        path: &mut Buffer<u32>,
    ) -> Result<Option<Cost>> {
        self.searches += 1;
        self.states.clear();
        self.open.clear();
        self.cover(scene.graph)?;
        let goal_gap = self.stays(unit.goal).len() as u32;
        let goal_is_free = self.stays(unit.goal).last().map_or(0, |stay| stay.until);
        let mut found = None;
        self.states.push(State { node: unit.at, gap: 0, tick: 0, parent: NONE, spent: 0, left: distance })?;
        self.open.push(0)?;
        while let Some(key) = heap::pop(&mut self.open).filter(|_| self.states.len() < patience) {
            let number = (key % MOST_STATES as u64) as u32;
            let state = self.states[number as usize];
            if (state.node, state.gap) == (unit.goal, goal_gap) {
                found = Some(state);
                break;
            }
            self.expand(scene, unit, number, goal_is_free, limit)?;
        }
        scene.fuel -= 1 + self.states.len() as i64 / if scene.tables.is_even { STATES_PER_FUEL } else { 1 };
        let Some(last) = found else { return Ok(None) };
        path.clear();
        path.grow_to(last.tick as usize + 1, unit.goal)?;
        let mut state = last;
        while let Some(&parent) = self.states.get(state.parent as usize) {
            path[parent.tick as usize..state.tick as usize].fill(parent.node);
            state = parent;
        }
        Ok(Some(last.spent))
    }

    #[inline]
    fn expand(&mut self, scene: &mut Scene<'_>, unit: Unit, number: u32, goal_is_free: u32, limit: Cost) -> Result<()> {
        let state = self.states[number as usize];
        let (search, is_even, wait) = (self.searches, scene.tables.is_even, wait_cost(scene));
        // Keys tell costs apart to a 64th of a tick.
        let coarseness = wait.ilog2().saturating_sub(6);
        // Where costs are ticks, a gap is marked as soon as it is queued. Elsewhere a later arrival may be the cheaper one.
        let mark = self.lines[state.node as usize].mark(state.gap as usize);
        if mark.search == search && mark.tick + u32::from(is_even) <= state.tick {
            return Ok(());
        }
        *mark = Mark { search, tick: state.tick };
        let arrows = scene.arrows(unit.table, state.node);
        if is_even && arrows == 0 && state.node != unit.goal {
            return Ok(());
        }
        let (latest, comer) =
            self.stays(state.node).get(state.gap as usize).map_or((FOREVER - 1, NONE), |stay| (stay.from, stay.unit));
        let exits = scene.exits(state.node)?;
        self.cover(scene.graph)?;
        for index in exits {
            let edge = scene.graph.edges[index];
            let left = if is_even {
                (state.left + 1).saturating_sub(2 * Cost::from(arrows >> edge.heading & 1))
            } else {
                scene.distance(unit.table, edge.to)?
            };
            let moved = state.spent + scene.length(index);
            if left == UNLIMITED || moved + left > limit {
                continue;
            }
            let first = self.stays(edge.to).partition_point(|stay| stay.from <= state.tick + 1);
            for gap in first..=self.stays(edge.to).len() {
                let stays = self.stays(edge.to);
                let (opens, leaver) = stays[..gap].last().map_or((0, NONE), |stay| (stay.until, stay.unit));
                let last = latest.min(stays.get(gap).map_or(FOREVER, |stay| stay.from) - 1);
                let mut tick = opens.max(state.tick + 1);
                if tick > latest {
                    break;
                }
                while edge.slants && tick <= last && self.is_crossed(scene.graph, state.node, edge.to, tick) {
                    tick += 1;
                }
                let changes_places = tick == opens && tick == latest && leaver == comer;
                if tick > last || changes_places {
                    continue;
                }
                let spent = moved + wait * Cost::from(tick - state.tick - 1);
                let estimate = spent + left.max(wait * Cost::from(goal_is_free.saturating_sub(tick)));
                if estimate > limit || self.states.len() == MOST_STATES {
                    break;
                }
                let mark = self.lines[edge.to as usize].mark(gap);
                if mark.search == search && mark.tick <= tick {
                    continue;
                } else if is_even {
                    *mark = Mark { search, tick };
                }
                let field = |cost: Cost| (cost >> coarseness).min((1 << 22) - 1);
                let key = field(estimate.saturating_sub(self.states[0].left)) << 42
                    | field(left) << 20
                    | self.states.len() as u64;
                self.states.push(State { node: edge.to, gap: gap as u32, tick, parent: number, spent, left })?;
                heap::push(&mut self.open, key)?;
            }
        }
        Ok(())
    }
}
