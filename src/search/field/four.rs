//! 4-way flow fields on even ground: breadth-first search with no branch for each cell.
//!
//! Every neighbour is written to the next level's list, and the list grows only by those that were free.

use super::writer::{Field, NO_DIRECTION};
use crate::{
    cost::{Cost, to_float},
    error::Result,
    geometry::{EAST, NORTH, SOUTH, WEST},
    map::Layer,
    memory::{Allocator, Buffer, Reservation},
    search::{goals::Goals, needs::Needs},
};

/// From the top: 31 bits for a cell's place in the bitmap, 30 for its place in the field, and 3 for its step
/// toward the goal. One addition moves it to a neighbour.
type Entry = u64;

const AT_GOAL: u64 = 1;
const STEP: [u8; 8] = [0, NO_DIRECTION, 2, 0, 4, 0, 6, 0];

/// How many cells are expanded between checks for room.
const ROUND: usize = 64;

/// Given differences between places, it makes what to add to an entry.
fn entry(position: isize, index: isize, step: u64) -> Entry {
    ((position as u64) << 33).wrapping_add((index as u64) << 3) + step
}

fn room_for(waiting: usize) -> usize {
    (waiting + 4 * ROUND).next_power_of_two()
}

pub(in crate::search) struct FourWayField {
    /// A bit for each cell that is open and not yet listed, laid out as the bitmap is.
    free: Buffer<u64>,
    /// This level and the next.
    lists: [Buffer<Entry>; 2],
}

impl FourWayField {
    pub fn new(allocator: Allocator) -> Self {
        Self { free: Buffer::new(allocator), lists: [Buffer::new(allocator), Buffer::new(allocator)] }
    }

    pub fn bytes(&self) -> usize {
        self.free.bytes() + self.lists[0].bytes() + self.lists[1].bytes()
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        reservation.room(&mut self.free, needs.words)?;
        self.lists.iter_mut().try_for_each(|list| reservation.room(list, room_for(needs.entries)))
    }

    /// Sets the entry of every cell within `limit` of an end.
    pub(super) fn flood(&mut self, layer: &Layer, goals: &mut Goals, limit: Cost, field: &mut Field<'_>) -> Result<()> {
        let open = &layer.open;
        self.free.clear();
        self.free.extend(open.words().iter().copied().map(u64::from_le_bytes))?;
        let (free, [list, next]) = (&mut *self.free, &mut self.lists);
        let (mut list, mut next, mut waiting) = (list, next, 0);
        goals.for_each_end(layer, |end| {
            list.grow_to(room_for(waiting), 0)?;
            list[waiting] = entry(open.position(end) as isize, layer.bounds().index(end) as isize, AT_GOAL);
            waiting += take(free, open.position(end));
            Ok(())
        })?;
        let (pitch, width, step_cost) =
            (open.pitch() as isize, layer.bounds().width() as isize, layer.cheapest_metric().straight);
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
                let cost = to_float(cost as i64 as f64);
                for &entry in round {
                    field.set((entry >> 3) as usize & ((1 << 30) - 1), cost, STEP[entry as usize & 7]);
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
fn expand(free: &mut [u64], pitch: isize, width: isize, cells: &[Entry], next: &mut [Entry]) -> usize {
    let (next, mut added) = (&mut next[..4 * ROUND], 0);
    let moves = [(pitch, width, NORTH), (1, 1, WEST), (-1, -1, EAST), (-pitch, -width, SOUTH)];
    for &cell in cells {
        for (in_bitmap, in_field, back) in moves {
            next[added % (4 * ROUND)] = (cell & !7).wrapping_add(entry(in_bitmap, in_field, back as u64));
            added += take(free, ((cell >> 33) as usize).wrapping_add_signed(in_bitmap));
        }
    }
    added
}
