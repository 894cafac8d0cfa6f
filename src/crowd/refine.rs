//! Makes a plan better by planning a few units again, one after another, round all the rest (MAPF-LNS; Li, Chen,
//! Harabor, Stuckey and Koenig, 2021).
//!
//! A *group* is a unit that is late, and some of those that are in its way. Their new paths are kept if neither the sum of
//! their arrival times nor that of their costs is higher than before.

use super::{
    graph::NONE,
    tables::Scene,
    timetable::{Timetable, wait_cost},
    unit::Unit,
};
use crate::{
    cost::Cost,
    error::Result,
    map::mix,
    memory::{Allocator, Buffer, holds},
};

const LARGEST_GROUP: usize = 8;
/// How many states a search may make, for each tick of the path that it is to replace and besides.
const PATIENCE_PER_TICK: usize = 64;
const LEAST_PATIENCE: usize = 4096;
/// How many ticks of a path are put in the timetable, or taken out, for a unit of fuel.
const TICKS_PER_FUEL: usize = 16;

/// The units, and how far each starts from its goal.
type Errands<'a> = (&'a [Unit], &'a [Cost]);

/// For each unit, its node at each tick until it arrives for good.
pub(super) type Paths = Buffer<Buffer<u32>>;

pub(super) struct Refiner {
    timetable: Timetable,
    /// The cost of each path that has been put in the timetable, with its waits.
    costs: Buffer<Cost>,
    /// How many of those are above their distances.
    late: usize,
    group: Buffer<u32>,
    drafts: [Buffer<u32>; LARGEST_GROUP],
    draws: u64,
}

holds!(Refiner { timetable, costs, group, drafts } besides { late, draws });

impl Refiner {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            timetable: Timetable::new(allocator),
            costs: Buffer::new(allocator),
            late: 0,
            group: Buffer::new(allocator),
            drafts: [(); LARGEST_GROUP].map(|()| Buffer::new(allocator)),
            draws: 0,
        }
    }

    pub fn start_again(&mut self) {
        *self = Self { draws: self.draws, ..Self::new(self.costs.allocator()) };
    }

    fn below(&mut self, count: usize) -> usize {
        self.draws += 1;
        (((mix(self.draws) >> 32) * count as u64) >> 32) as usize
    }

    /// Works until the fuel ends, or until every unit has a cheapest path with no wait.
    pub fn advance(&mut self, scene: &mut Scene<'_>, errands: Errands<'_>, paths: &mut Paths) -> Result<()> {
        while scene.fuel > 0 {
            let unit = self.costs.len();
            if let Some(path) = paths.get(unit) {
                let cost_of = |pair: &[u32]| {
                    scene.graph.edge_index(pair[0], pair[1]).map_or(wait_cost(scene), |edge| scene.length(edge))
                };
                self.costs.push(path.windows(2).map(cost_of).sum())?;
                self.late += usize::from(self.costs[unit] > errands.1[unit]);
                self.timetable.add(scene.graph, unit as u32, path)?;
                scene.fuel -= 1 + (2 * path.len() / TICKS_PER_FUEL) as i64;
            } else if self.late == 0 {
                break;
            } else if self.timetable.is_worn_out() {
                self.start_again();
            } else {
                self.choose_group(scene, errands, paths)?;
                self.replan(scene, errands, paths)?;
            }
        }
        Ok(())
    }

    fn join(&mut self, unit: u32) -> Result<()> {
        if unit == NONE || self.group.contains(&unit) { Ok(()) } else { self.group.push(unit) }
    }

    fn choose_group(&mut self, scene: &mut Scene<'_>, (units, distances): Errands<'_>, paths: &Paths) -> Result<()> {
        self.group.clear();
        scene.fuel -= 1;
        let drawn = [(); 3].map(|()| self.below(units.len()));
        let late = drawn.into_iter().max_by_key(|&unit| self.costs[unit] - distances[unit]).unwrap_or(0);
        if self.costs[late] == distances[late] {
            return Ok(());
        }
        self.group.push(late as u32)?;
        let size = 1 + self.below(LARGEST_GROUP);
        let (unit, path) = (units[late], &paths[late]);
        // It cannot arrive for good until the last of the others has passed its goal.
        let soonest =
            (distances[late] / wait_cost(scene)).min(path.len() as Cost / 2 + distances[late] / wait_cost(scene) / 2);
        for index in (0..self.timetable.stays(unit.goal).len()).rev() {
            let stay = self.timetable.stays(unit.goal)[index];
            if self.group.len() < size && Cost::from(stay.until) > soonest {
                self.join(stay.unit)?;
            }
        }
        // The rest are those that it would meet if it went straight on from somewhere along its path.
        for _ in 0..4 {
            let mut tick = self.below(path.len());
            tick = self.below(tick + 1);
            let mut node = path[tick];
            while self.group.len() < size && node != NONE && tick < path.len() {
                tick += 1;
                scene.fuel -= i64::from(tick.is_multiple_of(4));
                let next = self.step_closer(scene, unit.table, node)?;
                self.join(self.timetable.occupant(next, tick as u32))?;
                let comer = self.timetable.occupant(node, tick as u32);
                if self.group.len() < size && comer == self.timetable.occupant(next, tick as u32 - 1) {
                    self.join(comer)?;
                }
                node = next;
            }
        }
        Ok(())
    }

    /// Any neighbour that is closer to the goal, or [`NONE`].
    fn step_closer(&mut self, scene: &mut Scene<'_>, table: u32, node: u32) -> Result<u32> {
        let exits = scene.exits(node)?;
        let skipped = self.below(exits.len());
        for index in exits.clone().skip(skipped).chain(exits.take(skipped)) {
            let to = scene.graph.edges[index].to;
            if scene.is_closer(table, node, to)? {
                return Ok(to);
            }
        }
        Ok(NONE)
    }

    fn replan(&mut self, scene: &mut Scene<'_>, (units, distances): Errands<'_>, paths: &mut Paths) -> Result<()> {
        // The late unit goes first, or it would get its old path back.
        for place in 2..self.group.len() {
            let other = 1 + self.below(place);
            self.group.swap(place, other);
        }
        let mut slack = 0;
        let mut ticks_saved = 0;
        for unit in self.group.iter().map(|&unit| unit as usize) {
            self.timetable.remove(&paths[unit]);
            slack += self.costs[unit] - distances[unit];
            ticks_saved += paths[unit].len() as i64;
            scene.fuel -= (3 * paths[unit].len() / TICKS_PER_FUEL) as i64;
        }
        let mut costs = [0; LARGEST_GROUP];
        let mut planned = 0;
        for (&number, draft) in self.group.iter().zip(&mut self.drafts) {
            let unit = number as usize;
            let errand = (Unit { at: paths[unit][0], ..units[unit] }, distances[unit]);
            let patience = LEAST_PATIENCE + PATIENCE_PER_TICK * paths[unit].len();
            let Some(cost) = self.timetable.find(scene, errand, (distances[unit] + slack, patience), draft)? else {
                break;
            };
            self.timetable.add(scene.graph, number, draft)?;
            slack -= cost - distances[unit];
            ticks_saved -= draft.len() as i64;
            costs[planned] = cost;
            planned += 1;
        }
        if planned < self.group.len() || ticks_saved < 0 {
            self.drafts[..planned].iter().for_each(|draft| self.timetable.remove(draft));
            return self
                .group
                .iter()
                .try_for_each(|&unit| self.timetable.add(scene.graph, unit, &paths[unit as usize]));
        }

        for (place, &unit) in self.group.iter().enumerate() {
            std::mem::swap(&mut paths[unit as usize], &mut self.drafts[place]);
            let old = std::mem::replace(&mut self.costs[unit as usize], costs[place]);
            self.late += usize::from(costs[place] > distances[unit as usize]);
            self.late -= usize::from(old > distances[unit as usize]);
        }
        Ok(())
    }
}
