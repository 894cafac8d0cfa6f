//! A few units in a tight place, solved as a sliding puzzle.
//!
//! The arena is the 64 nodes nearest to one unit, called *seats*, and a move takes one unit to a free seat. A unit has to
//! end on its goal, or if that is further, leave the arena where its way does. The puzzle starts with the one unit and
//! ignores the rest. Whenever a solution runs into another, that one joins and it is solved again (independence detection;
//! Standley, 2010), so only the units that matter are in it.

use super::{
    graph::NONE,
    tables::Scene,
    unit::{Mood, Unit},
};
use crate::{
    error::Result,
    geometry::set_bits,
    map::mix,
    memory::{Allocator, Buffer, heap, holds},
};

const MOST_SEATS: usize = 64;
pub(super) const MOST_TOKENS: usize = 8;
/// How many positions all the searches for one puzzle may store.
const MOST_POSITIONS: usize = 1 << 13;
/// What setting up an arena counts as, in positions.
const WORK_OF_AN_ARENA: usize = 512;
/// The estimate counts each step that is left as this many moves, which trades the shortest solution for a quick one.
const GREED: u32 = 2;
/// What it adds to step where a unit stands that is not in the puzzle.
const INTRUSION: u32 = 4;
/// The seat of a token that has left the arena.
const GONE: u8 = u8::MAX;

/// The seat of each token.
type Seats = [u8; MOST_TOKENS];

/// A unit in the puzzle.
#[derive(Clone, Copy)]
struct Token {
    unit: u32,
    start: u8,
    /// The seat from which it leaves the arena, or [`GONE`].
    exit: u8,
    /// From each seat, how many steps it has left. All are 0 if it may end anywhere.
    steps_left: [u8; MOST_SEATS],
}

#[derive(Clone, Copy)]
struct Position {
    seats: Seats,
    spent: u32,
    /// The position before, and the move from it.
    parent: u16,
    token: u8,
    to: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Slide {
    /// Its unit's place among [`Puzzle::units`].
    pub token: u8,
    pub to: u32,
    /// Whether the unit has then left the arena.
    pub is_last: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Solved,
    /// No series of single moves lets all the units arrive.
    Impossible,
    TooHard,
}

pub(super) struct Puzzle {
    /// The node of each seat, and a bit for each seat that a unit can go to from it and come back from.
    nodes: Buffer<u32>,
    neighbours: Buffer<u64>,
    tokens: Buffer<Token>,
    positions: Buffer<Position>,
    /// The positions by their hashes, with open addressing. Each is one more than its number.
    slots: Buffer<u16>,
    /// A heap of estimates, each above the number of a position.
    open: Buffer<u64>,
    /// How many positions the last puzzle took.
    pub work: usize,
}

holds!(Puzzle { nodes, neighbours, tokens, positions, slots, open } besides { work });

impl Puzzle {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            nodes: Buffer::new(allocator),
            neighbours: Buffer::new(allocator),
            tokens: Buffer::new(allocator),
            positions: Buffer::new(allocator),
            slots: Buffer::new(allocator),
            open: Buffer::new(allocator),
            work: 0,
        }
    }

    /// The unit of each token of the last puzzle. None for one that was about to leave the arena anyway.
    pub fn units(&self) -> impl Iterator<Item = Option<u32>> {
        self.tokens.iter().map(|token| (token.start != GONE).then_some(token.unit))
    }

    /// Looks for moves that get `first` on its way. They are written from the last back. Units that are `busy` cannot join.
    #[inline(never)]
    pub fn solve(
        &mut self,
        scene: &mut Scene<'_>,
        units: &[Unit],
        first: u32,
        is_busy: &dyn Fn(u32) -> bool,
        moves: &mut Buffer<Slide>,
    ) -> Result<Verdict> {
        self.work = WORK_OF_AN_ARENA;
        let is_whole = self.lay_out(scene, units[first as usize].at)?;
        let occupant = |scene: &Scene<'_>, node: u32| scene.graph.node(node).occupant;
        let mut outsiders =
            self.nodes.iter().rfold(0, |bits, &node| bits << 1 | u64::from(occupant(scene, node) != NONE));
        let mut joining = Some(0);
        self.tokens.clear();
        while let Some(seat) = joining.take() {
            let unit = occupant(scene, self.nodes[usize::from(seat)]);
            if self.tokens.len() == MOST_TOKENS || is_busy(unit) {
                return Ok(Verdict::TooHard);
            }
            outsiders &= !(1 << seat);
            self.add_token(scene, units, unit, seat)?;
            let Some(mut number) = self.search(outsiders)? else {
                return Ok(if is_whole && self.work < MOST_POSITIONS { Verdict::Impossible } else { Verdict::TooHard });
            };
            moves.clear();
            while number > 0 {
                let Position { seats, parent, token, to, .. } = self.positions[number];
                moves.push(Slide {
                    token,
                    to: self.nodes[usize::from(to)],
                    is_last: seats[usize::from(token)] == GONE,
                })?;
                joining = if outsiders >> to & 1 != 0 { Some(to) } else { joining };
                number = parent.into();
            }
        }
        Ok(Verdict::Solved)
    }

    fn seat_of(&self, node: u32) -> Option<usize> {
        self.nodes.iter().position(|&other| other == node)
    }

    /// Makes the arena, breadth first. Returns whether it holds every move that its units could ever make.
    fn lay_out(&mut self, scene: &mut Scene<'_>, centre: u32) -> Result<bool> {
        self.nodes.clear();
        self.neighbours.clear();
        self.nodes.push(centre)?;
        let mut is_whole = true;
        while let Some(&node) = self.nodes.get(self.neighbours.len()) {
            let mut neighbours = 0;
            for index in scene.exits(node)? {
                let edge = scene.graph.edges[index];
                let seat = self.seat_of(edge.to).unwrap_or(self.nodes.len());
                if seat == MOST_SEATS || edge.pins {
                    is_whole = false;
                    continue;
                } else if seat == self.nodes.len() {
                    self.nodes.push(edge.to)?;
                }
                neighbours |= 1 << seat;
            }
            self.neighbours.push(neighbours)?;
        }
        // A move with no way back could cut a unit off from its goal.
        for from in 0..self.nodes.len() {
            for to in set_bits(self.neighbours[from]) {
                if self.neighbours[to] >> from & 1 == 0 {
                    self.neighbours[from] &= !(1 << to);
                    is_whole = false;
                }
            }
        }
        Ok(is_whole)
    }

    fn add_token(&mut self, scene: &mut Scene<'_>, units: &[Unit], number: u32, start: u8) -> Result<()> {
        let unit = units[number as usize];
        let mut token = Token { unit: number, start, exit: GONE, steps_left: [0; MOST_SEATS] };
        if unit.mood == Mood::Going || unit.at == unit.goal {
            let end = self.end_of_way(scene, unit, start.into())?;
            let leaves = self.nodes[end] != unit.goal;
            if leaves || self.tokens.iter().all(|other| units[other.unit as usize].goal != unit.goal) {
                token.exit = if leaves { end as u8 } else { GONE };
                token.start = if start == token.exit { GONE } else { start };
                let (mut ring, mut reached) = (1_u64 << end, 0);
                for steps in 0..MOST_SEATS as u8 {
                    reached |= ring;
                    set_bits(ring).for_each(|seat| token.steps_left[seat] = steps);
                    ring = set_bits(ring).fold(0, |next, seat| next | self.neighbours[seat]) & !reached;
                }
            }
        }
        self.tokens.push(token)
    }

    /// The last seat of a unit's way to its goal.
    fn end_of_way(&self, scene: &mut Scene<'_>, unit: Unit, mut seat: usize) -> Result<usize> {
        'walk: while scene.reaches(unit.table, self.nodes[seat])? {
            for next in set_bits(self.neighbours[seat]) {
                if scene.is_closer(unit.table, self.nodes[seat], self.nodes[next])? {
                    seat = next;
                    continue 'walk;
                }
            }
            break;
        }
        Ok(seat)
    }

    /// Weighted A* over positions. Returns the number of one in which no token has steps left.
    fn search(&mut self, outsiders: u64) -> Result<Option<usize>> {
        self.positions.clear();
        self.open.clear();
        self.slots.set_to_zeroes(2 * MOST_POSITIONS)?;
        let seats = std::array::from_fn(|token| self.tokens.get(token).map_or(GONE, |token| token.start));
        self.visit(Position { seats, spent: 0, parent: 0, token: 0, to: 0 })?;
        while let Some(least) = heap::pop(&mut self.open) {
            let parent = least as u16;
            let Position { seats, spent, .. } = self.positions[usize::from(parent)];
            if self.steps_left(seats) == 0 {
                return Ok(Some(parent.into()));
            }
            let taken = seats.iter().fold(0, |bits, &seat| bits | 1_u64.unbounded_shl(seat.into()));
            for token in (0..self.tokens.len()).filter(|&token| seats[token] != GONE) {
                for to in set_bits(self.neighbours[usize::from(seats[token])] & !taken) {
                    if self.work >= MOST_POSITIONS {
                        return Ok(None);
                    }
                    let spent = spent + 1 + INTRUSION * (outsiders >> to & 1) as u32;
                    let mut next = Position { seats, spent, parent, token: token as u8, to: to as u8 };
                    next.seats[token] = if next.to == self.tokens[token].exit { GONE } else { next.to };
                    self.visit(next)?;
                }
            }
        }
        Ok(None)
    }

    fn steps_left(&self, seats: Seats) -> u32 {
        let steps = self.tokens.iter().zip(seats).filter_map(|(token, seat)| token.steps_left.get(usize::from(seat)));
        steps.map(|&steps| u32::from(steps)).sum()
    }

    /// Stores a position and queues it, if it is new.
    fn visit(&mut self, position: Position) -> Result<()> {
        let mut slot = mix(u64::from_le_bytes(position.seats)) as usize % (2 * MOST_POSITIONS);
        while let Some(known) = self.slots[slot].checked_sub(1) {
            if self.positions[usize::from(known)].seats == position.seats {
                return Ok(());
            }
            slot = (slot + 1) % (2 * MOST_POSITIONS);
        }
        let left = self.steps_left(position.seats);
        let estimate = u64::from(position.spent + GREED * left) << 32 | u64::from(left) << 16;
        heap::push(&mut self.open, estimate | self.positions.len() as u64)?;
        self.positions.push(position)?;
        self.slots[slot] = self.positions.len() as u16;
        self.work += 1;
        Ok(())
    }
}
