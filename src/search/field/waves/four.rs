//! 4-way flow fields on even ground: breadth-first search with no branch for each cell.
//!
//! A cell's *depth* is its number of steps from an end. The cells of one depth share a cost, and a list. To expand a
//! cell, each of its four neighbours is written to the end of the next list, but the end moves on only past those that
//! were free. The next write replaces any other. A cell goes into the field when it is expanded.

use super::output::WaveOutput;
use crate::{
    cost::{Cost, one_to_float},
    error::Result,
    geometry::{EAST, NORTH, SOUTH, WEST},
    map::Layer,
    memory::{Allocator, Buffer, Reservation, holds},
    search::{field::directions::NO_DIRECTION, goals::Goals, needs::Needs},
};

/// From the top: 31 bits for a cell's position in the bitmap, 30 for its index in the field, and 3 for the heading of
/// its step toward an end. One addition moves it to a neighbour.
type Listed = u64;
const POSITION_SHIFT: u32 = 33;
const INDEX_SHIFT: u32 = 3;
const INDEX_MASK: usize = (1 << (POSITION_SHIFT - INDEX_SHIFT)) - 1;
const HEADING_MASK: Listed = (1 << INDEX_SHIFT) - 1;

/// In place of the heading of an end. No 4-way step has this one.
const AT_END: u64 = 1;
/// What the field holds for each value of an entry's heading.
const DIRECTIONS: [u8; 8] = [0, NO_DIRECTION, 2, 0, 4, 0, 6, 0];

/// How many cells are expanded between checks for room.
const ROUND: usize = 64;

/// An entry; or, from differences of position and index, what to add to one.
fn entry(position: isize, index: isize, step: u64) -> Listed {
    ((position as u64) << POSITION_SHIFT).wrapping_add((index as u64) << INDEX_SHIFT) + step
}

fn room_for(waiting: usize) -> usize {
    (waiting + 4 * ROUND).next_power_of_two()
}

pub(super) struct FourWayWave {
    /// A bit for each cell that is open and not yet listed, laid out as the bitmap is.
    free: Buffer<u64>,
    /// The lists of this depth and the next.
    lists: [Buffer<Listed>; 2],
}

holds!(FourWayWave { free, lists });

impl FourWayWave {
    pub fn new(allocator: Allocator) -> Self {
        Self { free: Buffer::new(allocator), lists: [Buffer::new(allocator), Buffer::new(allocator)] }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        reservation.room(&mut self.free, needs.words)?;
        self.lists.iter_mut().try_for_each(|list| reservation.room(list, room_for(needs.entries)))
    }

    /// Sets the entry of every cell within `limit` of an end.
    pub fn flood(&mut self, layer: &Layer, goals: &mut Goals, limit: Cost, field: &mut WaveOutput<'_>) -> Result<()> {
        let open = &layer.open;
        self.free.clear();
        self.free.extend(open.words().iter().copied().map(u64::from_le_bytes))?;
        let free = &mut *self.free;
        let [mut list, mut next] = self.lists.each_mut();
        let mut waiting = 0;
        goals.for_each_end(layer, |end| {
            list.grow_to(room_for(waiting), 0)?;
            list[waiting] = entry(open.position(end) as isize, layer.bounds().index(end) as isize, AT_END);
            waiting += take(free, open.position(end));
            Ok(())
        })?;
        let pitch = open.pitch() as isize;
        let width = layer.bounds().width() as isize;
        let step_cost = layer.cheapest_metric().straight;
        let mut cost = 0;
        while waiting > 0 && cost <= limit {
            let mut found = 0;
            for round in list[..waiting].chunks(ROUND) {
                if next.len() < found + 4 * ROUND {
                    next.grow_to(room_for(found), 0)?;
                }
                found += layer.backend.run(
                    #[inline(always)]
                    || expand(free, pitch, width, round, &mut next[found..]),
                );
                let cost = one_to_float(cost);
                for &entry in round {
                    field.set(
                        (entry >> INDEX_SHIFT) as usize & INDEX_MASK,
                        cost,
                        DIRECTIONS[(entry & HEADING_MASK) as usize],
                    );
                }
            }
            std::mem::swap(&mut list, &mut next);
            waiting = found;
            cost += step_cost;
        }
        Ok(())
    }
}

/// Clears a bit, and returns what it was.
#[inline(always)]
fn take(bits: &mut [u64], position: usize) -> usize {
    let word = bits[position / 64];
    bits[position / 64] = word & !(1 << (position % 64));
    (word >> (position % 64) & 1) as usize
}

/// Lists the free neighbours of `cells` in `next`, and returns their number.
#[inline(always)]
fn expand(free: &mut [u64], pitch: isize, width: isize, cells: &[Listed], next: &mut [Listed]) -> usize {
    let next = &mut next[..4 * ROUND];
    let mut added = 0;
    let moves = [(pitch, width, NORTH), (1, 1, WEST), (-1, -1, EAST), (-pitch, -width, SOUTH)];
    for &cell in cells {
        for (in_bitmap, in_field, back) in moves {
            // The remainder changes nothing, but spares a check of the bounds.
            next[added % (4 * ROUND)] = (cell & !HEADING_MASK).wrapping_add(entry(in_bitmap, in_field, back as u64));
            added += take(free, ((cell >> POSITION_SHIFT) as usize).wrapping_add_signed(in_bitmap));
        }
    }
    added
}
