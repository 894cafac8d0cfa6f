//! What a crowd knows of a unit in one tick, and how units are put in order.

use super::{checks::MOST_UNITS, graph::NONE, tables::Scene};
use crate::{cost::Cost, error::Result, memory::Buffer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mood {
    /// On its way.
    Going,
    /// At its goal, or as near as the others who share it allow.
    Resting,
    /// With no way to its goal.
    Stranded,
    /// On a blocked point.
    Stuck,
}

#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub at: u32,
    /// [`NONE`] until it has chosen.
    pub next: u32,
    pub goal: u32,
    pub table: u32,
    /// A bit for the heading of each edge that starts a cheapest way.
    pub wishes: u16,
    pub mood: Mood,
    /// A bit for the heading that its guide gives, if it has one.
    pub advice: u8,
}

impl Unit {
    pub fn new(at: u32, goal: u32, table: u32) -> Self {
        Self { at, next: NONE, goal, table, wishes: 0, mood: Mood::Going, advice: 0 }
    }

    /// Whether it rests at or round a goal that it shares.
    #[inline]
    pub fn is_heaped(&self, scene: &Scene<'_>) -> bool {
        self.mood == Mood::Resting && scene.tables.is_shared(self.table)
    }

    /// Whether a unit with another goal rests on a node.
    #[inline]
    pub fn disturbs(&self, scene: &Scene<'_>, units: &[Self], node: u32) -> bool {
        units
            .get(scene.graph.node(node).occupant as usize)
            .is_some_and(|other| other.is_idle() && other.goal != self.goal)
    }

    /// Whether it has stopped trying to get to its goal.
    pub fn is_idle(&self) -> bool {
        matches!(self.mood, Mood::Resting | Mood::Stranded)
    }
}

/// A key that sorts units by their distances.
pub(super) fn furthest_first(distance: Cost, unit: usize) -> u64 {
    !distance << MOST_UNITS.ilog2() | unit as u64
}

pub(super) fn unit_of(key: u64) -> u32 {
    (key % MOST_UNITS as u64) as u32
}

/// Writes the next order of priority: units that are on their way keep theirs, ahead of those that `rests`.
pub(super) fn demote(order: &[u32], next: &mut Buffer<u32>, rests: impl Fn(u32) -> bool) -> Result<()> {
    let mut front = next.len();
    next.extend(order.iter().copied())?;
    let mut back = next.len() - order.iter().filter(|&&unit| rests(unit)).count();
    for &unit in order {
        let rests = rests(unit);
        next[if rests { back } else { front }] = unit;
        back += usize::from(rests);
        front += usize::from(!rests);
    }
    Ok(())
}
