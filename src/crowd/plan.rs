//! A whole plan, in stages: a table for each unit, a first plan, and then ever better ones.

use super::{
    first_plan::{FirstPlan, Progress},
    graph::NONE,
    ground::Ground,
    refine::{Paths, Refiner},
    tables::Scene,
    tick::Tick,
    unit::{Unit, furthest_first, unit_of},
};
use crate::{
    cost::Cost,
    error::{Error, Result},
    geometry::Point,
    map::{Cells, Grid},
    memory::{Allocator, Buffer, holds},
    outcome::Outcome,
};

pub(super) struct Plan {
    pub ground: Ground,
    profile: u32,
    fingerprint: u64,
    /// None until it is known, and the unit that is the cause if there is one.
    pub outcome: Option<Outcome>,
    pub at_fault: Option<usize>,
    /// The work done beyond the budgets so far. It comes out of the next ones.
    debt: i64,
    stages: Stages,
}

holds!(Plan { ground, stages } besides { profile, fingerprint, outcome, at_fault, debt });

struct Stages {
    tick: Tick,
    /// From start to goal, for the units whose tables are ready.
    distances: Buffer<Cost>,
    first: Option<FirstPlan>,
    paths: Paths,
    refiner: Option<Refiner>,
}

holds!(Stages { tick, distances, first, paths, refiner });

impl Plan {
    pub fn new(
        allocator: Allocator,
        (grid, number): (&Grid, u32),
        overlay: Option<Cells<'_>>,
        units: &[[Point; 2]],
    ) -> Result<Self> {
        let profile = grid.profile(number)?;
        let mut ground = Ground::new(allocator, profile.layer.bounds())?;
        ground.follow(grid, profile, overlay)?;
        let mut tick = Tick::new(allocator);
        tick.units.reserve_total(units.len())?;
        ground.tables.list.reserve_total(units.len())?;
        for &[start, goal] in units {
            let [at, end] = [ground.graph.enter(start)?, ground.graph.enter(goal)?];
            tick.units.push(Unit::new(at, end, ground.tables.claim(end, goal)?))?;
        }
        let steps = ground.scene(grid, profile).steps;
        let blocked = [Outcome::StartBlocked, Outcome::GoalBlocked]
            .into_iter()
            .enumerate()
            .find_map(|(end, outcome)| Some((outcome, units.iter().position(|unit| !steps.is_open(unit[end]))?)));
        let (outcome, at_fault) = blocked.unzip();
        let (distances, paths) = (Buffer::new(allocator), Buffer::new(allocator));
        let stages = Stages { tick, distances, first: None, paths, refiner: None };
        Ok(Self { ground, profile: number, fingerprint: profile.fingerprint(), outcome, at_fault, debt: 0, stages })
    }

    pub fn unit_count(&self) -> usize {
        self.stages.tick.units.len()
    }

    /// It is empty until there is a plan.
    pub fn path(&self, unit: usize) -> &[u32] {
        self.stages.paths.get(unit).map_or(&[], |path| path)
    }

    pub fn advance(&mut self, grid: &Grid, budget: u32) -> Result<()> {
        let profile = grid.profile(self.profile)?;
        if profile.fingerprint() != self.fingerprint {
            return Err(Error::GridChanged);
        }
        let mut scene = self.ground.scene(grid, profile);
        scene.fuel = i64::from(budget) - self.debt;
        let stages = &mut self.stages;
        if self.outcome == Some(Outcome::Found) {
            stages.refine(&mut scene)?;
        }
        while self.outcome.is_none() && scene.fuel > 0 {
            self.outcome = stages.search(&mut scene)?;
            if self.outcome.is_some() {
                stages.first = None;
                self.at_fault = Some(stages.distances.len()).filter(|&unit| unit < stages.tick.units.len());
            }
        }
        self.debt = (-scene.fuel).max(0);
        Ok(())
    }
}

impl Stages {
    /// Does one piece of the work toward a first plan.
    fn search(&mut self, scene: &mut Scene<'_>) -> Result<Option<Outcome>> {
        let allocator = self.paths.allocator();
        if let Some(unit) = self.tick.units.get(self.distances.len()) {
            scene.fuel -= 1;
            match scene.explore(unit.table, unit.at)? {
                Some(true) => self.distances.push(scene.distance(unit.table, unit.at)?)?,
                Some(false) => return Ok(Some(Outcome::NoPath)),
                None => {}
            }
            return Ok(None);
        }
        let Some(first) = &mut self.first else {
            self.first = Some(FirstPlan::new(allocator, &self.tick, &self.first_order()?)?);
            return Ok(None);
        };
        Ok(match first.advance(scene, &mut self.tick)? {
            Progress::Searching => None,
            Progress::Impossible => Some(Outcome::NoPath),
            Progress::Found(last) => {
                self.paths = read_paths(allocator, first, last)?;
                Some(Outcome::Found)
            }
        })
    }

    /// The units with the furthest to go come first.
    fn first_order(&self) -> Result<Buffer<u32>> {
        let allocator = self.paths.allocator();
        let mut keys = Buffer::new(allocator);
        keys.extend(self.distances.iter().enumerate().map(|(unit, &distance)| furthest_first(distance, unit)))?;
        keys.sort_unstable();
        let mut order = Buffer::new(allocator);
        order.extend(keys.iter().map(|&key| unit_of(key))).map(|()| order)
    }

    fn refine(&mut self, scene: &mut Scene<'_>) -> Result<()> {
        let refiner = self.refiner.get_or_insert_with(|| Refiner::new(self.paths.allocator()));
        let refined = refiner.advance(scene, (&self.tick.units, &self.distances), &mut self.paths);
        if refined.is_err() {
            // The paths are whole at every moment, and all else can be worked out from them again.
            refiner.start_again();
        }
        refined
    }
}

/// Turns the arrangements that lead to `last` into a path for each unit.
fn read_paths(allocator: Allocator, search: &FirstPlan, last: u32) -> Result<Paths> {
    let mut backward = Buffer::new(allocator);
    let mut number = last;
    while number != NONE {
        backward.push(search.stored(number).0)?;
        number = search.parent(number);
    }
    let goals = backward[0];
    let mut paths = Buffer::new(allocator);
    paths.reserve_total(goals.len())?;
    for (unit, &goal) in goals.iter().enumerate() {
        let resting = backward.iter().take_while(|nodes| nodes[unit] == goal).count();
        let mut path = Buffer::new(allocator);
        path.extend(backward[resting - 1..].iter().rev().map(|nodes| nodes[unit]))?;
        paths.push(path)?;
    }
    Ok(paths)
}
