//! Which move a unit likes best.
//!
//! Moves that lead closer come first, then waiting, then the rest. Within each class the least *regret* wins, which is
//! what the move adds to the cost of the whole way. Equal moves are told apart by how much they hinder other units, and
//! last by a fixed sequence of random numbers. The move that a unit's guide gives counts as the best that leads closer.

use super::{
    choice::{Choice, Class, WAIT},
    graph::{BY_LINK, Edge, NONE},
    tables::Scene,
    tick::Tick,
    unit::{Mood, Unit},
};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    map::mix,
};

impl Tick {
    /// Adds a unit's choices to the list, and returns the best. One that is pushed by a unit with its own goal
    /// moves `only_closer`, or not at all.
    #[inline]
    pub(super) fn rank(
        &mut self,
        scene: &mut Scene<'_>,
        number: u32,
        pusher: u32,
        only_closer: bool,
    ) -> Result<Choice> {
        let unit = self.unit(number);
        let exits = scene.exits(unit.at)?;
        let is_even = scene.tables.is_even;
        let mut chance = mix(self.salt ^ u64::from(number) << 40);
        let mut best =
            Choice::new(if unit.mood == Mood::Stuck { Class::LastResort } else { Class::Wait }, 0, 0, 0, WAIT);
        self.choices.push(best)?;
        let pushed_on = if pusher != NONE && is_even { self.arrows(scene, pusher, unit.at) } else { 0 };
        let is_simple = is_even && matches!(unit.mood, Mood::Going | Mood::Resting);
        let (here, stride) = if is_simple { (0, 0) } else { Self::bearings(scene, unit)? };
        for (exit, index) in exits.enumerate() {
            let edge = scene.graph.edges[index];
            let wished = unit.wishes >> edge.heading & 1 != 0;
            let (class, regret) = if is_simple {
                if edge.pins && !wished {
                    continue;
                }
                let is_advised = unit.advice >> edge.heading & 1 != 0;
                let leads_on = is_advised && !only_closer || wished;
                (
                    if leads_on { Class::Closer } else { Class::Aside },
                    u64::from(!is_advised) + u64::from(!wished && !is_advised),
                )
            } else {
                let Some((class, regret)) = Self::weigh(scene, unit, index, here, stride)? else { continue };
                (class, regret + if unit.disturbs(scene, &self.units, edge.to) { stride } else { 0 })
            };
            if only_closer && class != Class::Closer {
                continue;
            }
            let is_in_the_way = if is_even || pusher == NONE {
                pushed_on >> edge.heading & 1 != 0
            } else {
                self.unit(pusher).mood == Mood::Going && scene.is_closer(self.unit(pusher).table, unit.at, edge.to)?
            };
            let choice = Choice::new(class, regret, self.hindrance(scene, edge, is_in_the_way), chance, exit);
            chance = chance.rotate_right(7);
            best = best.min(choice);
            self.choices.push(choice)?;
        }
        Ok(best)
    }

    /// The same for a unit in the heap that rests round a shared goal, when a unit behind it wants to get closer.
    ///
    /// It may move to any point that is closer than the first of the chain. So a chain that ends on a free point always
    /// lowers the sum of the distances, and the heap fills out and comes to rest. Outer points are tried first, which
    /// leaves its core still.
    #[inline(never)]
    pub(super) fn rank_in_heap(&mut self, scene: &mut Scene<'_>, number: u32, lead: Cost) -> Result<Choice> {
        let unit = self.unit(number);
        let wait = Choice::new(Class::Wait, 0, 0, 0, WAIT);
        self.choices.push(wait)?;
        for (exit, index) in scene.exits(unit.at)?.enumerate() {
            let edge = scene.graph.edges[index];
            let occupant = scene.graph.node(edge.to).occupant;
            let lead = Self::lead_after(scene, unit, edge, lead)?;
            if lead > 0 && !edge.pins && (occupant == NONE || self.unit(occupant).goal == unit.goal) {
                let chance = mix(self.salt ^ u64::from(edge.to) << 32);
                self.choices.push(Choice::new(
                    Class::Closer,
                    if occupant == NONE { 0 } else { lead },
                    0,
                    chance,
                    exit,
                ))?;
            }
        }
        Ok(wait)
    }

    /// How much closer than the first of its chain a unit is after a move, or 0.
    pub(super) fn lead_after(scene: &mut Scene<'_>, unit: Unit, edge: Edge, lead: Cost) -> Result<Cost> {
        let (here, there) = if scene.tables.is_even {
            (1, 2 * Cost::from(unit.wishes >> edge.heading & 1 == 0))
        } else {
            (scene.distance(unit.table, unit.at)?, scene.distance(unit.table, edge.to)?)
        };
        Ok((lead + here).saturating_sub(there))
    }

    /// A unit's distance from its goal, and the cost of its best move, which is what a tick of waiting is worth.
    #[inline(never)]
    fn bearings(scene: &mut Scene<'_>, unit: Unit) -> Result<(Cost, Cost)> {
        if matches!(unit.mood, Mood::Stranded | Mood::Stuck) {
            return Ok((UNLIMITED, 0));
        }
        let wished = scene.exits(unit.at)?.filter(|&index| unit.wishes >> scene.graph.edges[index].heading & 1 != 0);
        let stride = wished.map(|index| scene.graph.costs[index]).min();
        Ok((scene.distance(unit.table, unit.at)?, stride.unwrap_or(0)))
    }

    /// The class and regret of a move. None if the unit would lose its way to its goal by it.
    #[inline(never)]
    fn weigh(
        scene: &mut Scene<'_>,
        unit: Unit,
        index: usize,
        here: Cost,
        stride: Cost,
    ) -> Result<Option<(Class, Cost)>> {
        let (edge, cost) = (scene.graph.edges[index], scene.graph.costs[index]);
        if unit.mood == Mood::Stranded {
            return Ok(Some((if edge.pins { Class::LastResort } else { Class::Aside }, cost)));
        }
        let there = scene.distance(unit.table, edge.to)?;
        if unit.mood == Mood::Stuck {
            return Ok(Some((Class::Aside, there + scene.length(index))));
        } else if there == UNLIMITED {
            return Ok(None);
        }
        let regret = there + cost - here;
        Ok(Some((if there < here && regret <= stride { Class::Closer } else { Class::Aside }, regret)))
    }

    /// How much a move gets in the way of others: of the unit that pushes, and of one that stands there.
    #[inline]
    fn hindrance(&self, scene: &Scene<'_>, edge: Edge, is_in_the_way: bool) -> u64 {
        let mut hindrance = 8 * u64::from(is_in_the_way);
        let occupant = scene.graph.node(edge.to).occupant;
        if occupant != NONE {
            let other = self.unit(occupant);
            let is_oncoming = edge.heading != BY_LINK && other.wishes >> (edge.heading ^ 4) & 1 != 0;
            hindrance += if other.next != NONE { 0 } else { 1 + 2 * u64::from(is_oncoming || other.is_idle()) };
        }
        hindrance
    }
}
