//! One tick for every unit, by priority inheritance with backtracking (PIBT; Okumura, Machida, Défago and Tamura, 2022).
//!
//! Units choose in order of priority. Each claims the best point that is still unclaimed. If a unit that has not chosen
//! stands there, it is *pushed*: it chooses at once, and may not stay. If it has nowhere to go it stays after all, and
//! the pusher tries its next best. Each unit chooses once, so a tick's time follows their number. A chain of pushes can
//! be as long as the crowd, so it is kept in a list and not on the stack.

use super::{
    arrows::TileArrows,
    choice::{Choice, WAIT},
    graph::{Edge, Graph, NODES_PER_PAGE, NONE},
    tables::Scene,
    unit::{Mood, Unit},
};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    memory::{Allocator, Buffer, holds},
    simd::prefetch,
};

/// A copy of a unit's arrows for the page that it is on. The tables of a large crowd are far too many for the caches,
/// and with this a unit reads its own only when it moves to another page.
#[derive(Clone, Copy)]
struct Excerpt {
    goal: u32,
    page: u32,
    arrows: TileArrows,
}

/// A unit in the chain of pushes.
#[derive(Clone, Copy)]
struct Chooser {
    unit: u32,
    /// Where the choices that it has not tried begin.
    first: u32,
    /// The unit that is to follow it if it takes its first choice.
    follower: u32,
    /// If all the chain so far has one goal and only queues for it: how much closer this unit is than the first.
    lead: Option<Cost>,
}

pub(super) struct Tick {
    pub units: Buffer<Unit>,
    /// Seeds the choice among equals.
    pub salt: u64,
    pub choices: Buffer<Choice>,
    chain: Buffer<Chooser>,
    /// One for each unit, on even ground.
    excerpts: Buffer<Excerpt>,
    outdated: Buffer<u32>,
}

holds!(Tick { units, choices, chain, excerpts, outdated } besides { salt });

impl Tick {
    pub fn new(allocator: Allocator) -> Self {
        let (choices, chain) = (Buffer::new(allocator), Buffer::new(allocator));
        Self {
            units: Buffer::new(allocator),
            salt: 0,
            choices,
            chain,
            excerpts: Buffer::new(allocator),
            outdated: Buffer::new(allocator),
        }
    }

    #[inline]
    pub fn unit(&self, unit: u32) -> Unit {
        self.units[unit as usize]
    }

    /// Puts the units on their nodes, and works out each one's mood and wishes. [`Self::lift`] must follow.
    pub fn place(&mut self, scene: &mut Scene<'_>) -> Result<()> {
        for (number, unit) in (0..).zip(self.units.iter_mut()) {
            scene.graph.node_mut(unit.at).occupant = number;
            unit.next = NONE;
        }
        if scene.tables.is_even {
            self.renew_excerpts(scene)?;
        }
        for (number, unit) in self.units.iter_mut().enumerate() {
            unit.wishes = self.excerpts.get(number).map_or(0, |excerpt| excerpt.arrows.at(unit.at % NODES_PER_PAGE));
            unit.mood = if unit.wishes != 0 { Mood::Going } else { Self::look_around(scene, unit)? };
        }
        Ok(())
    }

    /// Lists the units that need a new one first. The loop that reads their tables then has no branch to mispredict, so
    /// the reads of several units overlap.
    fn renew_excerpts(&mut self, scene: &Scene<'_>) -> Result<()> {
        let blank = Excerpt { goal: NONE, page: NONE, arrows: TileArrows::default() };
        self.excerpts.grow_to(self.units.len(), blank)?;
        self.outdated.clear();
        for (number, (unit, excerpt)) in (0..).zip(self.units.iter().zip(self.excerpts.iter())) {
            if (excerpt.goal, excerpt.page) != (unit.goal, unit.at / NODES_PER_PAGE) {
                prefetch(&scene.tables.list, unit.table as usize);
                self.outdated.push(number)?;
            }
        }
        for &number in self.outdated.iter() {
            let Unit { at, goal, table, .. } = self.unit(number);
            let arrows = scene.table(table).arrows.around(scene.graph.point(at));
            self.excerpts[number as usize] = Excerpt { goal, page: at / NODES_PER_PAGE, arrows };
        }
        Ok(())
    }

    /// After any change to the world.
    pub fn forget_excerpts(&mut self) {
        self.excerpts.clear();
    }

    /// The arrows of a unit's table at a node, on even ground.
    #[inline]
    pub fn arrows(&self, scene: &Scene<'_>, unit: u32, node: u32) -> u16 {
        let excerpt = &self.excerpts[unit as usize];
        match excerpt.arrows.at(node % NODES_PER_PAGE) {
            arrows @ 1.. if excerpt.page == node / NODES_PER_PAGE => arrows,
            _ => scene.arrows(self.unit(unit).table, node),
        }
    }

    /// Whether a move leads closer to a unit's goal.
    #[inline(never)]
    pub fn is_closer(&self, scene: &mut Scene<'_>, unit: u32, from: u32, to: u32) -> Result<bool> {
        if !scene.tables.is_even {
            return scene.is_closer(self.unit(unit).table, from, to);
        }
        Ok(self.arrows(scene, unit, from) >> scene.graph.heading(from, to) & 1 != 0)
    }

    #[inline]
    fn look_around(scene: &mut Scene<'_>, unit: &mut Unit) -> Result<Mood> {
        if !scene.steps.is_open(scene.graph.point(unit.at)) {
            return Ok(Mood::Stuck);
        } else if unit.at == unit.goal {
            return Ok(Mood::Resting);
        } else if scene.tables.is_even {
            let reaches = scene.reaches(unit.table, unit.at)?;
            unit.wishes = scene.arrows(unit.table, unit.at);
            return Ok(if reaches { Mood::Going } else { Mood::Stranded });
        }
        let here = scene.distance(unit.table, unit.at)?;
        if here == UNLIMITED {
            return Ok(Mood::Stranded);
        }
        for index in scene.exits(unit.at)? {
            let edge = scene.graph.edges[index];
            unit.wishes |=
                u16::from(scene.distance(unit.table, edge.to)? + scene.graph.costs[index] == here) << edge.heading;
        }
        Ok(Mood::Going)
    }

    /// Takes the units and their claims off the nodes, however far the tick got.
    pub fn lift(&self, scene: &mut Scene<'_>) {
        for unit in self.units.iter() {
            scene.graph.node_mut(unit.at).occupant = NONE;
            if unit.next != NONE {
                scene.graph.node_mut(unit.next).claimant = NONE;
            }
        }
    }

    /// Whether a unit at `from` can take an edge, given the claims so far.
    #[inline]
    pub fn is_free(&self, scene: &Scene<'_>, from: u32, edge: Edge) -> bool {
        let node = scene.graph.node(edge.to);
        node.claimant == NONE
            && (node.occupant == NONE || self.unit(node.occupant).next != from)
            && !(edge.slants && self.is_crossed(scene, from, edge.to))
    }

    fn is_crossed(&self, scene: &Scene<'_>, from: u32, to: u32) -> bool {
        let goes = |start: u32, end: u32| {
            let unit = scene.graph.node(start).occupant;
            unit != NONE && self.unit(unit).next == end && scene.graph.edge(start, end).is_some_and(|edge| edge.slants)
        };
        scene.graph.crossing(from, to).is_some_and(|[a, b]| goes(a, b) || goes(b, a))
    }

    #[inline]
    pub fn claim(&mut self, scene: &mut Scene<'_>, unit: u32, node: u32) {
        self.units[unit as usize].next = node;
        scene.graph.node_mut(node).claimant = unit;
    }

    /// Lets the units choose, but for heaped ones. Returns false if the claims made beforehand leave one no place.
    pub fn choose_all(&mut self, scene: &mut Scene<'_>, order: &[u32]) -> Result<bool> {
        for (place, &number) in order.iter().enumerate() {
            self.prefetch(scene.graph, &order[place..]);
            let unit = self.unit(number);
            if unit.next != NONE || unit.is_heaped(scene) {
                continue;
            } else if unit.is_idle() && scene.graph.node(unit.at).claimant == NONE {
                self.claim(scene, number, unit.at);
            } else if !self.choose(scene, number)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The order of priority jumps about the map, so a large crowd would wait for memory at every unit. This asks for
    /// what the next few will read, in three stages, as each address comes from the stage before.
    #[inline]
    fn prefetch(&self, graph: &Graph, coming: &[u32]) {
        if let [_, _, _, near, _, middle, _, _, far, ..] = *coming {
            prefetch(&self.units, far as usize);
            let at = self.unit(middle).at as usize;
            [at, at + 8, at.wrapping_sub(8)].into_iter().for_each(|node| prefetch(&graph.nodes, node));
            prefetch(&self.excerpts, middle as usize);
            let exits = graph.listed_exits(self.unit(near).at);
            [exits.start, exits.end.wrapping_sub(1)].into_iter().for_each(|edge| prefetch(&graph.edges, edge));
        }
    }

    /// Moves a unit, and all that it pushes.
    pub fn choose(&mut self, scene: &mut Scene<'_>, root: u32) -> Result<bool> {
        self.choices.clear();
        self.chain.clear();
        let chooser = self.begin(scene, root, NONE, self.unit(root).is_heaped(scene).then_some(0))?;
        self.push_through(scene, chooser)
    }

    /// Moves a unit that has claimed its own node to `to` instead, if it can, pushing others. Returns whether it did.
    pub fn dictate(&mut self, scene: &mut Scene<'_>, number: u32, to: u32) -> Result<bool> {
        let at = self.unit(number).at;
        let first = scene.exits(at)?.start;
        let edge = scene.graph.edge_index(at, to).filter(|&index| !scene.graph.edges[index].pins);
        let Some(edge) = edge else { return Ok(false) };
        self.choices.clear();
        self.chain.clear();
        self.choices.push(Choice::only(edge - first))?;
        (self.units[number as usize].next, scene.graph.node_mut(at).claimant) = (NONE, NONE);
        self.push_through(scene, Chooser { unit: number, first: 0, follower: NONE, lead: None })
    }

    /// Tries a unit's choices, and those of each unit that it pushes. Returns false if it has none left, and stays.
    fn push_through(&mut self, scene: &mut Scene<'_>, mut chooser: Chooser) -> Result<bool> {
        loop {
            let unit = self.unit(chooser.unit);
            let Some(choice) = self.take_best(chooser.first as usize) else {
                self.claim(scene, chooser.unit, unit.at);
                let Some(pusher) = self.chain.pop() else { return Ok(false) };
                self.units[pusher.unit as usize].next = NONE;
                chooser = Chooser { follower: NONE, ..pusher };
                continue;
            };
            let edge = (choice.exit() != WAIT)
                .then(|| scene.graph.edges[scene.graph.listed_exits(unit.at).start + choice.exit()]);
            let is_open = |edge: Edge| {
                self.is_free(scene, unit.at, edge) && !(chooser.lead.is_some() && self.joins_heap(scene, unit, edge))
            };
            if !edge.map_or(scene.graph.node(unit.at).claimant == NONE, is_open) {
                chooser.follower = NONE;
                continue;
            }
            let to = edge.map_or(unit.at, |edge| edge.to);
            self.claim(scene, chooser.unit, to);
            let pushed = scene.graph.node(to).occupant;
            if pushed == NONE || self.unit(pushed).next != NONE {
                break;
            }
            self.chain.push(chooser)?;
            let lead = match chooser.lead.zip(edge) {
                Some((lead, edge)) if choice.leads_closer() && self.unit(pushed).goal == unit.goal => {
                    Some(Self::lead_after(scene, unit, edge, lead)?)
                }
                _ => None,
            };
            chooser = self.begin(scene, pushed, chooser.unit, lead)?;
        }
        loop {
            if chooser.follower != NONE {
                self.pull(scene, chooser.follower, self.unit(chooser.unit).at)?;
            }
            let Some(pusher) = self.chain.pop() else { return Ok(true) };
            chooser = pusher;
        }
    }

    /// Whether a unit on its way would push into the heap round its goal. It waits instead, until it is heaped itself.
    #[inline]
    fn joins_heap(&self, scene: &Scene<'_>, unit: Unit, edge: Edge) -> bool {
        let other = self.units.get(scene.graph.node(edge.to).occupant as usize);
        other.is_some_and(|other| {
            other.goal == unit.goal && other.mood == Mood::Resting && other.next == NONE && unit.mood == Mood::Going
        })
    }

    /// Lists a unit's choices.
    #[inline]
    fn begin(&mut self, scene: &mut Scene<'_>, unit: u32, pusher: u32, lead: Option<Cost>) -> Result<Chooser> {
        let first = self.choices.len();
        let best = match lead {
            Some(lead) if self.unit(unit).mood == Mood::Resting => self.rank_in_heap(scene, unit, lead)?,
            _ => self.rank(scene, unit, pusher, lead.is_some())?,
        };
        let mut follower = NONE;
        if best.leads_closer() && lead.is_none() {
            let ahead = scene.graph.edges[scene.graph.listed_exits(self.unit(unit).at).start + best.exit()].to;
            follower = self.partner(scene, unit, ahead)?;
            if follower != NONE {
                self.choices[first..].iter_mut().for_each(Choice::reverse);
            }
        }
        Ok(Chooser { unit, first: first as u32, follower, lead: lead.or((pusher == NONE).then_some(0)) })
    }

    /// Removes the best of the choices from `first` on. Most units take their first, so they are not sorted.
    #[inline]
    fn take_best(&mut self, first: usize) -> Option<Choice> {
        if self.choices.len() == first {
            return None;
        }
        let mut best = self.choices.pop()?;
        for choice in &mut self.choices[first..] {
            (best, *choice) = (best.min(*choice), best.max(*choice));
        }
        Some(best)
    }

    fn pull(&mut self, scene: &mut Scene<'_>, follower: u32, to: u32) -> Result<()> {
        let Unit { at, next, .. } = self.unit(follower);
        scene.exits(at)?;
        if next == NONE && scene.graph.edge(at, to).is_some_and(|edge| self.is_free(scene, at, edge)) {
            self.claim(scene, follower, to);
        }
        Ok(())
    }
}
