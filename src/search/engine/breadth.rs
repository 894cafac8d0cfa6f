//! Breadth-first search with no branch for each cell, for 4-way moves in corridors.
//!
//! Where passages are one cell wide, jumps are short and flooding bits gains a cell or two at a time. What is left is
//! to make a cell cheap. A cell's *depth* is its number of steps from the seed, and each depth has a list. To expand a
//! cell, each of its four neighbours is written to the end of the next list, but the end moves on only past those that
//! were free. The next write replaces any other.
//!
//! Each cell has a byte, which is set from the layer's bitmap a row at a time, just ahead of the search:
//!
//! ```text
//!     0          a wall, or on a list
//!     1          free
//!     2, 4, 6    expanded, at a depth that is 0, 1 or 2 modulo 3
//! ```
//!
//! The depths of neighbours differ by at most one, so that is enough to tell which of them leads back to the seed.

use crate::{
    cost::Cost,
    error::Result,
    geometry::{EAST, NORTH, Point, SOUTH, WEST, set_bits},
    map::{BITS_AS_BYTES, EvenGround},
    memory::{Allocator, Buffer, Reservation, holds},
    path::{Run, push_joining},
    search::needs::Needs,
};
use std::ops::Range;

/// Open and not yet on a list. It is the only state with bit 0 set.
const FREE: u8 = 1;
/// How many cells are expanded between checks for room and fuel.
const ROUND: usize = 64;
/// How many cells are expanded, and how many are loaded from the bitmap, for a unit of fuel.
const EXPANDED_PER_FUEL: i64 = 8;
const LOADED_PER_FUEL: i64 = 256;

const fn expanded_at(depth: u64) -> u8 {
    2 + 2 * (depth % 3) as u8
}

pub(super) struct Breadth {
    /// A byte for each position of the bitmap. Only `loaded` rows mean anything.
    states: Buffer<u8>,
    loaded: Range<i32>,
    /// The positions of the cells at this depth and the next, by the parity of the depth.
    lists: [Buffer<u32>; 2],
    /// The part of this depth's list that is still to be expanded.
    waiting: Range<usize>,
    /// The length of the next depth's list.
    found: usize,
    seed: Point,
    target: Point,
    step_cost: Cost,
    limit: Cost,
    depth: u64,
    arrived: bool,
}

holds!(Breadth { states, lists } besides { loaded, waiting, found, seed, target, step_cost, limit, depth, arrived });

impl Breadth {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            states: Buffer::new(allocator),
            loaded: 0..0,
            lists: [Buffer::new(allocator), Buffer::new(allocator)],
            waiting: 0..0,
            found: 0,
            seed: Point::default(),
            target: Point::default(),
            step_cost: 0,
            limit: 0,
            depth: 0,
            arrived: false,
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        reservation.zeroes(&mut self.states, needs.words * 64)?;
        self.lists.iter_mut().try_for_each(|list| reservation.zeroes(list, room_for(needs.entries)))
    }

    pub fn begin(&mut self, ground: &EvenGround<'_>, seed: Point, target: Point, limit: Cost) -> Result<()> {
        self.states.renew_if_shorter(ground.open.words().len() * 64)?;
        self.lists.iter_mut().try_for_each(|list| make_room(list, 0))?;
        self.seed = seed;
        self.target = target;
        self.step_cost = ground.metric.straight;
        self.limit = limit;
        self.depth = 0;
        self.arrived = seed == target;
        self.loaded = seed.y..seed.y;
        self.waiting = 0..1;
        self.found = 0;
        (0..2).for_each(|_| self.load_further(ground));
        self.states[ground.open.position(seed)] = 0;
        self.lists[0][0] = ground.open.position(seed) as u32;
        Ok(())
    }

    /// Loads one more row each way, which keeps ahead of a search that spreads by at most a row for each depth.
    fn load_further(&mut self, ground: &EvenGround<'_>) {
        let rows = [self.loaded.start - 1, self.loaded.end];
        self.loaded = rows[0]..rows[1] + 1;
        for y in rows.into_iter().filter(|y| (-1..=ground.open.bounds().bottom).contains(y)) {
            // A row is loaded with the padding on both sides.
            let bytes = ground.open.position(Point::new(-8, y)) / 8
                ..ground.open.position(Point::new(ground.open.bounds().right, y)) / 8 + 1;
            let states = &mut self.states.as_chunks_mut().0[bytes.clone()];
            for (states, &byte) in states.iter_mut().zip(&ground.open.words().as_flattened()[bytes]) {
                *states = BITS_AS_BYTES[usize::from(byte)].map(|open| open & FREE);
            }
        }
    }

    pub fn arrival(&self) -> Option<Cost> {
        self.arrived.then_some(self.depth * self.step_cost)
    }

    /// Returns whether the search is over.
    pub fn advance(&mut self, ground: &EvenGround<'_>, fuel: &mut i64) -> Result<bool> {
        let pitch = ground.open.pitch();
        let target = ground.open.position(self.target);
        while !self.arrived && *fuel > 0 {
            let [even, odd] = &mut self.lists;
            let (list, next) = if self.depth.is_multiple_of(2) { (even, odd) } else { (odd, even) };
            make_room(next, self.found)?;
            let round = &list[self.waiting.start..self.waiting.end.min(self.waiting.start + ROUND)];
            self.found = expand(&mut self.states, pitch, round, expanded_at(self.depth), next, self.found);
            self.waiting.start += round.len();
            *fuel -= 1 + round.len() as i64 / EXPANDED_PER_FUEL;
            if self.waiting.is_empty() {
                self.waiting = 0..std::mem::take(&mut self.found);
                self.depth += 1;
                if self.waiting.is_empty() || self.depth * self.step_cost > self.limit {
                    return Ok(true);
                }
                self.arrived = self.loaded.contains(&self.target.y) && self.states[target] != FREE;
                if self.depth <= ground.open.bounds().height() as u64 {
                    self.load_further(ground);
                    *fuel -= pitch as i64 / LOADED_PER_FUEL;
                }
            }
        }
        Ok(self.arrived)
    }

    /// Walks from `here` to ever lower depths, as far as the seed. Returns whether it got there.
    pub fn trace(
        &self,
        ground: &EvenGround<'_>,
        here: &mut Point,
        runs: &mut Buffer<Run>,
        fuel: &mut i64,
    ) -> Result<bool> {
        let mut position = ground.open.position(*here);
        // The target was found but not expanded, so it has no depth of its own.
        let mut depth = if *here == self.target { self.depth } else { u64::from(self.states[position] / 2 - 1) };
        while *here != self.seed {
            if *fuel <= 0 {
                return Ok(false);
            }
            // One less, modulo 3.
            depth = (depth + 2) % 3;
            let leads_back = |heading: usize| {
                u8::from(self.states[position.wrapping_add(ground.open.offset(heading))] == expanded_at(depth))
                    << heading
            };
            let ways = leads_back(EAST) | leads_back(SOUTH) | leads_back(WEST) | leads_back(NORTH);
            let heading = set_bits(ways).next().expect("each cell was reached from another");
            push_joining(runs, 0, Run::new(heading, 1))?;
            *here = here.moved(heading, 1);
            position = position.wrapping_add(ground.open.offset(heading));
            *fuel -= 1;
        }
        Ok(true)
    }
}

#[inline(always)]
fn make_room(list: &mut Buffer<u32>, len: usize) -> Result<()> {
    if len + 4 * ROUND < list.len() { Ok(()) } else { list.grow_to(room_for(len), 0) }
}

fn room_for(len: usize) -> usize {
    (len + 4 * ROUND + 1).next_power_of_two()
}

/// Marks `cells` and appends their free neighbours to the first `found` of `next`. Returns the new count.
#[inline(never)]
fn expand(states: &mut [u8], pitch: usize, cells: &[u32], mark: u8, next: &mut [u32], found: usize) -> usize {
    let next = &mut next[found..found + 4 * ROUND];
    let mut added = 0;
    for &cell in cells {
        let cell = cell as usize;
        states[cell] = mark;
        for neighbour in [cell + pitch, cell + 1, cell - 1, cell - pitch] {
            let state = states[neighbour];
            states[neighbour] = state & !FREE;
            // The remainder changes nothing, but spares a check of the bounds.
            next[added % (4 * ROUND)] = neighbour as u32;
            added += usize::from(state & FREE);
        }
    }
    found + added
}
