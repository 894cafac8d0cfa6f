//! A first plan, by a lazy search of whole arrangements (LaCAM; Okumura, 2023).
//!
//! An *arrangement* gives every unit a node. The search goes depth first, and a [`Tick`] proposes each next arrangement,
//! so with no trouble it simply plays the crowd forward. Each time that it comes back to an arrangement, it dictates the
//! moves of the first few units: every move of one, then every pair of moves of two, and so on. In the end that tries
//! every successor, so a plan is found if there is one.

use super::{
    graph::NONE,
    tables::Scene,
    tick::Tick,
    unit::{Mood, demote},
};
use crate::{
    error::{Error, Result},
    map::mix,
    memory::{Allocator, Buffer, holds},
};

const UNITS_PER_FUEL: usize = 8;
/// Arrangements are stored in blocks of about this many numbers, so that growing copies nothing.
const BLOCK: usize = 1 << 14;

#[derive(Clone, Copy)]
struct Arrangement {
    hash: u64,
    parent: u32,
    /// How many units the next try dictates to, and which combination of their moves it is.
    dictated: u32,
    combination: u64,
}

pub(super) enum Progress {
    Searching,
    Found(u32),
    Impossible,
}

pub(super) struct FirstPlan {
    arrangements: Buffer<Arrangement>,
    /// For each arrangement, the node of each unit and then the units in order of priority.
    blocks: Buffer<Buffer<u32>>,
    count: usize,
    /// The arrangements by their hashes, with open addressing.
    slots: Buffer<u32>,
    stack: Buffer<u32>,
    /// The next arrangement, laid out as in a block.
    proposal: Buffer<u32>,
    tries: u64,
}

holds!(FirstPlan { arrangements, blocks, slots, stack, proposal } besides { count, tries });

impl FirstPlan {
    /// Starts from where the units are.
    pub fn new(allocator: Allocator, tick: &Tick, order: &[u32]) -> Result<Self> {
        let mut search = Self {
            arrangements: Buffer::new(allocator),
            blocks: Buffer::new(allocator),
            count: order.len(),
            slots: Buffer::new(allocator),
            stack: Buffer::new(allocator),
            proposal: Buffer::new(allocator),
            tries: 0,
        };
        search.proposal.extend(tick.units.iter().map(|unit| unit.at))?;
        search.proposal.extend(order.iter().copied())?;
        search.visit(NONE).map(|()| search)
    }

    fn per_block(&self) -> usize {
        (BLOCK / (2 * self.count).max(1)).max(1)
    }

    /// The nodes of an arrangement, and its order of priority.
    pub fn stored(&self, number: u32) -> (&[u32], &[u32]) {
        let block = &self.blocks[number as usize / self.per_block()];
        block[number as usize % self.per_block() * 2 * self.count..][..2 * self.count].split_at(self.count)
    }

    pub fn parent(&self, number: u32) -> u32 {
        self.arrangements[number as usize].parent
    }

    /// Tries one successor. After a failed allocation it tries the same one again.
    pub fn advance(&mut self, scene: &mut Scene<'_>, tick: &mut Tick) -> Result<Progress> {
        let Some(&current) = self.stack.last() else { return Ok(Progress::Impossible) };
        scene.fuel -= 1 + (self.count / if scene.tables.is_even { UNITS_PER_FUEL } else { 2 }) as i64;
        let mut has_arrived = true;
        for (unit, &node) in tick.units.iter_mut().zip(self.stored(current).0) {
            (unit.at, unit.next) = (node, NONE);
            has_arrived &= node == unit.goal;
        }
        let mut arrangement = self.arrangements[current as usize];
        if has_arrived {
            return Ok(Progress::Found(current));
        } else if arrangement.dictated as usize > self.count {
            self.stack.pop();
            return Ok(Progress::Searching);
        }
        tick.salt = self.tries;
        let proposed = self.propose(scene, tick, current, &mut arrangement);
        tick.lift(scene);
        if proposed? {
            let mut proposal = std::mem::replace(&mut self.proposal, Buffer::new(self.stack.allocator()));
            proposal.clear();
            proposal.extend(tick.units.iter().map(|unit| unit.next))?;
            demote(self.stored(current).1, &mut proposal, |unit| tick.unit(unit).next == tick.unit(unit).goal)?;
            self.proposal = proposal;
            self.visit(current)?;
        }
        self.arrangements[current as usize] = arrangement;
        self.tries += 1;
        Ok(Progress::Searching)
    }

    /// Gives every unit its `next` if it can, and moves `arrangement` on to its next combination.
    fn propose(
        &self,
        scene: &mut Scene<'_>,
        tick: &mut Tick,
        number: u32,
        arrangement: &mut Arrangement,
    ) -> Result<bool> {
        tick.place(scene)?;
        if arrangement.combination == 0 && tick.units.iter().any(|unit| unit.mood == Mood::Stranded) {
            arrangement.dictated = NONE;
            return Ok(false);
        }
        let order = self.stored(number).1;
        let mut digits = arrangement.combination;
        let (mut is_legal, mut is_last) = (true, true);
        for &unit in &order[..arrangement.dictated as usize] {
            let at = tick.unit(unit).at;
            let exits = scene.exits(at)?;
            let base = exits.len() as u64 + 1;
            let digit = digits % base;
            digits /= base;
            is_last &= digit == base - 1;
            let shuffled = (digit + mix(arrangement.hash ^ u64::from(unit)) % base) % base;
            let edge = scene.graph.edges[exits].get(shuffled as usize).copied();
            is_legal &= edge.map_or(scene.graph.node(at).claimant == NONE, |edge| tick.is_free(scene, at, edge));
            if is_legal {
                tick.claim(scene, unit, edge.map_or(at, |edge| edge.to));
            }
        }
        arrangement.dictated += u32::from(is_last);
        arrangement.combination = if is_last { 0 } else { arrangement.combination + 1 };
        Ok(is_legal && tick.choose_all(scene, order)?)
    }

    /// Puts the proposal on top of the stack, and stores it if it is new. On an error nothing changes.
    fn visit(&mut self, parent: u32) -> Result<()> {
        self.make_room()?;
        let nodes = &self.proposal[..self.count];
        let hash = mix(nodes.iter().fold(0, |hash: u64, &node| hash.rotate_left(23).wrapping_mul(5) ^ u64::from(node)));
        let mut slot = hash as u32 as usize % self.slots.len();
        while self.slots[slot] != NONE {
            let known = self.slots[slot];
            if self.arrangements[known as usize].hash == hash && self.stored(known).0 == nodes {
                return if known == parent { Ok(()) } else { self.stack.push(known) };
            }
            slot = (slot + 1) % self.slots.len();
        }
        let number = self.arrangements.len();
        let block = number / self.per_block();
        self.blocks[block].extend(self.proposal.iter().copied())?;
        self.slots[slot] = number as u32;
        self.arrangements.push(Arrangement { hash, parent, dictated: 0, combination: 0 })?;
        self.stack.push(number as u32)
    }

    fn make_room(&mut self) -> Result<()> {
        let allocator = self.stack.allocator();
        let stored = self.arrangements.len();
        if stored >= 1 << 30 {
            return Err(Error::OutOfMemory);
        }
        self.stack.reserve(1)?;
        self.arrangements.reserve(1)?;
        if stored == self.blocks.len() * self.per_block() {
            let mut block = Buffer::new(allocator);
            block.reserve_total(self.per_block() * 2 * self.count)?;
            self.blocks.push(block)?;
        }
        if 2 * stored >= self.slots.len() {
            self.slots = Buffer::filled(allocator, (4 * stored).max(256), NONE)?;
            for (number, arrangement) in (0..).zip(self.arrangements.iter()) {
                let mut slot = arrangement.hash as u32 as usize % self.slots.len();
                while self.slots[slot] != NONE {
                    slot = (slot + 1) % self.slots.len();
                }
                self.slots[slot] = number;
            }
        }
        Ok(())
    }
}
