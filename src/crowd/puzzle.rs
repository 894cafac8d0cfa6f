//! A few units in a tight place, solved as a sliding puzzle.
//!
//! The board is the 64 nodes nearest to one unit, called *spots*, and a move takes one unit to a free spot. A unit has to
//! end on its goal, or if that is further, leave the board where its way does. The puzzle starts with the one unit and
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

const MOST_SPOTS: usize = 64;
pub(super) const MOST_PIECES: usize = 8;
/// How many positions all the searches for one puzzle may store.
const MOST_POSITIONS: usize = 1 << 13;
/// What setting up a board counts as, in positions.
const WORK_OF_A_BOARD: usize = 512;
/// The estimate counts each step that is left as this many moves, which trades the shortest solution for a quick one.
const GREED: u32 = 2;
/// What it adds to step where a unit stands that is not in the puzzle.
const INTRUSION: u32 = 4;
/// The spot of a piece that has left the board.
const GONE: u8 = u8::MAX;

/// The spot of each piece.
type Spots = [u8; MOST_PIECES];

/// A unit in the puzzle.
#[derive(Clone, Copy)]
struct Piece {
    unit: u32,
    start: u8,
    /// The spot from which it leaves the board, or [`GONE`].
    exit: u8,
    /// From each spot, how many steps it has left. All are 0 if it may end anywhere.
    steps_left: [u8; MOST_SPOTS],
}

#[derive(Clone, Copy)]
struct Position {
    spots: Spots,
    spent: u32,
    /// The position before, and the move from it.
    parent: u16,
    piece: u8,
    to: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    /// Its unit's place among [`Puzzle::units`].
    pub piece: u8,
    pub to: u32,
    /// Whether the unit has then left the board.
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
    /// The node of each spot, and a bit for each spot that a unit can go to from it and come back from.
    nodes: Buffer<u32>,
    neighbours: Buffer<u64>,
    pieces: Buffer<Piece>,
    positions: Buffer<Position>,
    /// The positions by their hashes, with open addressing. Each is one more than its number.
    slots: Buffer<u16>,
    /// A heap of estimates, each above the number of a position.
    open: Buffer<u64>,
    /// How many positions the last puzzle took.
    pub work: usize,
}

holds!(Puzzle { nodes, neighbours, pieces, positions, slots, open } besides { work });

impl Puzzle {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            nodes: Buffer::new(allocator),
            neighbours: Buffer::new(allocator),
            pieces: Buffer::new(allocator),
            positions: Buffer::new(allocator),
            slots: Buffer::new(allocator),
            open: Buffer::new(allocator),
            work: 0,
        }
    }

    /// The unit of each piece of the last puzzle. None for one that was about to leave the board anyway.
    pub fn units(&self) -> impl Iterator<Item = Option<u32>> {
        self.pieces.iter().map(|piece| (piece.start != GONE).then_some(piece.unit))
    }

    /// Looks for moves that get `first` on its way. They are written from the last back. Units that are `busy` cannot join.
    #[inline(never)]
    pub fn solve(
        &mut self,
        scene: &mut Scene<'_>,
        units: &[Unit],
        first: u32,
        is_busy: &dyn Fn(u32) -> bool,
        moves: &mut Buffer<Move>,
    ) -> Result<Verdict> {
        self.work = WORK_OF_A_BOARD;
        let is_whole = self.lay_out(scene, units[first as usize].at)?;
        let occupant = |scene: &Scene<'_>, node: u32| scene.graph.node(node).occupant;
        let mut outsiders =
            self.nodes.iter().rfold(0, |bits, &node| bits << 1 | u64::from(occupant(scene, node) != NONE));
        let mut joining = Some(0);
        self.pieces.clear();
        while let Some(spot) = joining.take() {
            let unit = occupant(scene, self.nodes[usize::from(spot)]);
            if self.pieces.len() == MOST_PIECES || is_busy(unit) {
                return Ok(Verdict::TooHard);
            }
            outsiders &= !(1 << spot);
            self.add_piece(scene, units, unit, spot)?;
            let Some(mut number) = self.search(outsiders)? else {
                return Ok(if is_whole && self.work < MOST_POSITIONS { Verdict::Impossible } else { Verdict::TooHard });
            };
            moves.clear();
            while number > 0 {
                let Position { spots, parent, piece, to, .. } = self.positions[number];
                moves.push(Move {
                    piece,
                    to: self.nodes[usize::from(to)],
                    is_last: spots[usize::from(piece)] == GONE,
                })?;
                joining = if outsiders >> to & 1 != 0 { Some(to) } else { joining };
                number = parent.into();
            }
        }
        Ok(Verdict::Solved)
    }

    fn spot_of(&self, node: u32) -> Option<usize> {
        self.nodes.iter().position(|&other| other == node)
    }

    /// Makes the board, breadth first. Returns whether it holds every move that its units could ever make.
    fn lay_out(&mut self, scene: &mut Scene<'_>, centre: u32) -> Result<bool> {
        self.nodes.clear();
        self.neighbours.clear();
        self.nodes.push(centre)?;
        let mut is_whole = true;
        while let Some(&node) = self.nodes.get(self.neighbours.len()) {
            let mut neighbours = 0;
            for index in scene.exits(node)? {
                let edge = scene.graph.edges[index];
                let spot = self.spot_of(edge.to).unwrap_or(self.nodes.len());
                if spot == MOST_SPOTS || edge.pins {
                    is_whole = false;
                    continue;
                } else if spot == self.nodes.len() {
                    self.nodes.push(edge.to)?;
                }
                neighbours |= 1 << spot;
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

    fn add_piece(&mut self, scene: &mut Scene<'_>, units: &[Unit], number: u32, start: u8) -> Result<()> {
        let unit = units[number as usize];
        let mut piece = Piece { unit: number, start, exit: GONE, steps_left: [0; MOST_SPOTS] };
        if unit.mood == Mood::Going || unit.at == unit.goal {
            let end = self.end_of_way(scene, unit, start.into())?;
            let leaves = self.nodes[end] != unit.goal;
            if leaves || self.pieces.iter().all(|other| units[other.unit as usize].goal != unit.goal) {
                piece.exit = if leaves { end as u8 } else { GONE };
                piece.start = if start == piece.exit { GONE } else { start };
                let (mut ring, mut reached) = (1_u64 << end, 0);
                for steps in 0..MOST_SPOTS as u8 {
                    reached |= ring;
                    set_bits(ring).for_each(|spot| piece.steps_left[spot] = steps);
                    ring = set_bits(ring).fold(0, |next, spot| next | self.neighbours[spot]) & !reached;
                }
            }
        }
        self.pieces.push(piece)
    }

    /// The last spot of a unit's way to its goal.
    fn end_of_way(&self, scene: &mut Scene<'_>, unit: Unit, mut spot: usize) -> Result<usize> {
        'walk: while scene.reaches(unit.table, self.nodes[spot])? {
            for next in set_bits(self.neighbours[spot]) {
                if scene.is_closer(unit.table, self.nodes[spot], self.nodes[next])? {
                    spot = next;
                    continue 'walk;
                }
            }
            break;
        }
        Ok(spot)
    }

    /// Weighted A* over positions. Returns the number of one in which no piece has steps left.
    fn search(&mut self, outsiders: u64) -> Result<Option<usize>> {
        self.positions.clear();
        self.open.clear();
        self.slots.set_to_zeroes(2 * MOST_POSITIONS)?;
        let spots = std::array::from_fn(|piece| self.pieces.get(piece).map_or(GONE, |piece| piece.start));
        self.visit(Position { spots, spent: 0, parent: 0, piece: 0, to: 0 })?;
        while let Some(least) = heap::pop(&mut self.open) {
            let parent = least as u16;
            let Position { spots, spent, .. } = self.positions[usize::from(parent)];
            if self.steps_left(spots) == 0 {
                return Ok(Some(parent.into()));
            }
            let taken = spots.iter().fold(0, |bits, &spot| bits | 1_u64.unbounded_shl(spot.into()));
            for piece in (0..self.pieces.len()).filter(|&piece| spots[piece] != GONE) {
                for to in set_bits(self.neighbours[usize::from(spots[piece])] & !taken) {
                    if self.work >= MOST_POSITIONS {
                        return Ok(None);
                    }
                    let spent = spent + 1 + INTRUSION * (outsiders >> to & 1) as u32;
                    let mut next = Position { spots, spent, parent, piece: piece as u8, to: to as u8 };
                    next.spots[piece] = if next.to == self.pieces[piece].exit { GONE } else { next.to };
                    self.visit(next)?;
                }
            }
        }
        Ok(None)
    }

    fn steps_left(&self, spots: Spots) -> u32 {
        let steps = self.pieces.iter().zip(spots).filter_map(|(piece, spot)| piece.steps_left.get(usize::from(spot)));
        steps.map(|&steps| u32::from(steps)).sum()
    }

    /// Stores a position and queues it, if it is new.
    fn visit(&mut self, position: Position) -> Result<()> {
        let mut slot = mix(u64::from_le_bytes(position.spots)) as usize % (2 * MOST_POSITIONS);
        while let Some(known) = self.slots[slot].checked_sub(1) {
            if self.positions[usize::from(known)].spots == position.spots {
                return Ok(());
            }
            slot = (slot + 1) % (2 * MOST_POSITIONS);
        }
        let left = self.steps_left(position.spots);
        let estimate = u64::from(position.spent + GREED * left) << 32 | u64::from(left) << 16;
        heap::push(&mut self.open, estimate | self.positions.len() as u64)?;
        self.positions.push(position)?;
        self.slots[slot] = self.positions.len() as u16;
        self.work += 1;
        Ok(())
    }
}
