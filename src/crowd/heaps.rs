//! Units that share a goal. They gather round it in a *heap*, which fills out from the inside and comes to rest.

use super::{
    graph::NONE,
    tables::Scene,
    tick::Tick,
    unit::{Mood, Unit, furthest_first, unit_of},
};
use crate::{
    cost::Cost,
    error::Result,
    memory::{Allocator, Buffer, holds},
};

/// Through how many resting strangers a unit looks for one that shares its goal.
const LONGEST_QUEUE: usize = 8;

pub(super) struct Heaps {
    /// For each table, 1 if a unit rests at its goal or round it.
    has_begun: Buffer<u8>,
    /// How far each heaped unit is from its goal, and room to sort them by that.
    depths: Buffer<Cost>,
    heaped: Buffer<u64>,
}

holds!(Heaps { has_begun, depths, heaped });

impl Heaps {
    pub fn new(allocator: Allocator) -> Self {
        Self { has_begun: Buffer::new(allocator), depths: Buffer::new(allocator), heaped: Buffer::new(allocator) }
    }

    /// Whether a heap has begun at a unit's goal, so that it can at best join it.
    #[inline]
    pub fn awaits(&self, scene: &Scene<'_>, unit: &Unit) -> bool {
        self.has_begun[unit.table as usize] != 0 && scene.tables.is_shared(unit.table)
    }

    /// Lets a unit rest if each of its best moves leads only into the heap round its goal.
    pub fn gather(&mut self, tick: &mut Tick, scene: &mut Scene<'_>, before: &[Unit]) -> Result<()> {
        self.has_begun.set_to_zeroes(scene.tables.list.len())?;
        for (number, unit) in tick.units.iter().enumerate() {
            let rests = |other: &Unit| other.mood == Mood::Resting && other.goal == unit.goal;
            if rests(unit) || before.get(number).is_some_and(rests) {
                self.has_begun[unit.table as usize] = 1;
            }
        }
        for number in 0..tick.units.len() {
            let unit = tick.units[number];
            if unit.mood != Mood::Going || !self.awaits(scene, &unit) {
                continue;
            }
            let mut is_walled_off = true;
            for index in scene.exits(unit.at)? {
                let edge = scene.graph.edges[index];
                if is_walled_off && unit.wishes >> edge.heading & 1 != 0 {
                    is_walled_off = meets_resting_mate(tick, scene, before, unit, edge.to)?;
                }
            }
            if is_walled_off {
                tick.units[number].mood = Mood::Resting;
            }
        }
        Ok(())
    }

    /// Lets the heaped units choose, the furthest first. One that finds no room leaves all those that it has tried
    /// standing, which is right only if they have no further to go than it has.
    pub fn fill_out(&mut self, tick: &mut Tick, scene: &mut Scene<'_>, before: &[Unit]) -> Result<()> {
        self.heaped.clear();
        for (number, unit) in tick.units.iter().enumerate() {
            if !unit.is_heaped(scene) {
                continue;
            }
            self.depths.grow_to(tick.units.len(), 0)?;
            let has_stayed = |old: &Unit| old.mood == Mood::Resting && (old.at, old.goal) == (unit.at, unit.goal);
            if unit.at == unit.goal || !before.get(number).is_some_and(has_stayed) {
                self.depths[number] = scene.distance(unit.table, unit.at)?;
            }
            self.heaped.push(furthest_first(self.depths[number], number))?;
        }
        self.heaped.sort_unstable();
        for unit in self.heaped.iter().map(|&key| unit_of(key)) {
            if tick.unit(unit).next == NONE {
                tick.choose(scene, unit)?;
            }
        }
        Ok(())
    }
}

/// Whether a unit's way on from `node` is taken up by resting units, as far as one with its own goal.
fn meets_resting_mate(tick: &Tick, scene: &mut Scene<'_>, before: &[Unit], unit: Unit, mut node: u32) -> Result<bool> {
    for _ in 0..LONGEST_QUEUE {
        let occupant = scene.graph.node(node).occupant;
        if occupant == NONE {
            break;
        }
        let other = tick.unit(occupant);
        let rested = |old: &Unit| old.mood == Mood::Resting && (old.next, old.goal) == (other.at, other.goal);
        if other.mood != Mood::Resting && !before.get(occupant as usize).is_some_and(rested) {
            break;
        } else if other.goal == unit.goal {
            return Ok(true);
        }
        let from = node;
        for index in scene.exits(from)? {
            let to = scene.graph.edges[index].to;
            if (node == from || scene.graph.node(node).occupant == NONE) && scene.is_closer(unit.table, from, to)? {
                node = to;
            }
        }
    }
    Ok(false)
}
