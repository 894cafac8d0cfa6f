//! 8-way flow fields on even ground, with no heap and no table of costs.
//!
//! It is Dijkstra's algorithm with two first-in first-out queues, one for the cells reached by a straight step and one
//! for those reached by a diagonal. Cells are expanded in order of cost, and all that go into one queue have the same
//! added, so each queue is in order too. The cheaper of the two heads is then the cheapest of all, and a cell is final
//! the first time that it is taken. Trying only canonical steps leaves about one entry for each cell (Sturtevant and
//! Rabin, "Canonical Orderings on Grids", 2016).

use super::output::WaveOutput;
use crate::{
    cost::{Cost, one_to_float},
    error::Result,
    geometry::{DIAGONAL_HEADINGS, NOWHERE, STEPS, STRAIGHT_HEADINGS, set_bits},
    map::Layer,
    memory::{Allocator, Buffer, Reservation, holds},
    search::{field::directions::NO_DIRECTION, goals::Goals, needs::Needs},
};
use std::hint::select_unpredictable as select;

/// The step toward the goal, by the heading in which the flood arrived.
const STEP_BACK: [u8; 16] = [4, 5, 6, 7, 0, 1, 2, 3, NO_DIRECTION, 0, 0, 0, 0, 0, 0, 0];

/// A cell's position in the bitmap, in the high half, and its index in the field, so that one addition moves both.
type BothIndexes = u64;

const HEADING_BITS: u32 = 4;
const HEADING_MASK: u64 = (1 << HEADING_BITS) - 1;

#[derive(Clone, Copy)]
struct Queued {
    /// The cost, and in the low bits the heading of arrival.
    key: u64,
    place: BothIndexes,
}

/// How many entries are taken between checks for room. Each adds at most four to a queue.
const ROUND: usize = 128;
/// Stands for the head of an empty queue. Its key is beyond any limit, so it ends the flood when both are empty.
const END: Queued = Queued { key: u64::MAX, place: 0 };

/// A queue is not a ring: when it runs out of room, what is waiting moves to its front. Twice that much room makes
/// this rare enough to cost nothing.
fn room_for(waiting: usize) -> usize {
    (2 * waiting + 4 * ROUND + 1).next_power_of_two()
}

pub(super) struct EightWayWave {
    /// A bit for each cell that is final, laid out as the bitmap is.
    taken: Buffer<u64>,
    /// The entries reached by a straight step, and by a diagonal one.
    queues: [Buffer<Queued>; 2],
}

holds!(EightWayWave { taken, queues });

impl EightWayWave {
    pub fn new(allocator: Allocator) -> Self {
        Self { taken: Buffer::new(allocator), queues: [Buffer::new(allocator), Buffer::new(allocator)] }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, needs: &Needs) -> Result<()> {
        reservation.room(&mut self.taken, needs.words)?;
        self.queues.iter_mut().try_for_each(|queue| reservation.room(queue, room_for(needs.entries)))
    }

    /// Sets the entry of every cell within `limit` of an end.
    pub fn flood(&mut self, layer: &Layer, goals: &mut Goals, limit: Cost, field: &mut WaveOutput<'_>) -> Result<()> {
        self.taken.clear();
        self.taken.grow_to(layer.open.words().len(), 0)?;
        self.queues.iter_mut().for_each(Buffer::clear);
        goals.for_each_end(layer, |end| {
            let place = (layer.open.position(end) as u64) << 32 | layer.bounds().index(end) as u64;
            if layer.is_open(end) { self.queues[0].push(Queued { key: NOWHERE as u64, place }) } else { Ok(()) }
        })?;
        layer.backend.run(
            #[inline(always)]
            || self.drain(layer, limit, field),
        )
    }

    #[inline(always)]
    fn drain(&mut self, layer: &Layer, limit: Cost, field: &mut WaveOutput<'_>) -> Result<()> {
        let open = &layer.open;
        let successors = layer.rules.moves.successors();
        let metric = layer.cheapest_metric();
        // What a step in each heading adds to an entry.
        let steps: [Queued; 8] = std::array::from_fn(|heading| {
            let in_field = i64::from(STEPS[heading].y) * layer.bounds().width() as i64 + i64::from(STEPS[heading].x);
            let place = ((open.offset(heading) as u64) << 32).wrapping_add_signed(in_field);
            Queued { key: metric.step(heading) << HEADING_BITS | heading as u64, place }
        });
        let taken = &mut *self.taken;
        let last_key = limit.min(u64::MAX >> (HEADING_BITS + 1)) << HEADING_BITS | HEADING_MASK;
        let mut heads = [0; 2];
        let mut tails = [self.queues[0].len(), 0];
        loop {
            // Room for a whole round is made here, which keeps the loop below free of calls.
            for (queue, (head, tail)) in self.queues.iter_mut().zip(heads.iter_mut().zip(&mut tails)) {
                if *tail + 4 * ROUND >= queue.len() {
                    queue.copy_within(*head..*tail, 0);
                    *tail -= std::mem::take(head);
                    queue.grow_to(room_for(*tail), END)?;
                }
            }
            let [straight, diagonal] = self.queues.each_mut().map(|queue| &mut **queue);
            for _ in 0..ROUND {
                let first = select(heads[0] < tails[0], straight[heads[0]], END);
                let second = select(heads[1] < tails[1], diagonal[heads[1]], END);
                let is_diagonal = second.key < first.key;
                let entry = select(is_diagonal, second, first);
                if entry.key > last_key {
                    return Ok(());
                }
                heads[0] += usize::from(!is_diagonal);
                heads[1] += usize::from(is_diagonal);
                let position = (entry.place >> 32) as usize;
                let arrival = (entry.key & HEADING_MASK) as usize;
                let word = &mut taken[position / 64];
                if *word >> (position % 64) & 1 != 0 {
                    continue;
                }
                *word |= 1 << (position % 64);
                field.set(entry.place as u32 as usize, one_to_float(entry.key >> HEADING_BITS), STEP_BACK[arrival]);
                let next = |heading: usize| Queued {
                    key: (entry.key & !HEADING_MASK) + steps[heading & 7].key,
                    place: entry.place.wrapping_add(steps[heading & 7].place),
                };
                let onward = successors[arrival][open.around(position)];
                for heading in set_bits(onward & STRAIGHT_HEADINGS) {
                    straight[tails[0]] = next(heading);
                    tails[0] += 1;
                }
                for heading in set_bits(onward & DIAGONAL_HEADINGS) {
                    diagonal[tails[1]] = next(heading);
                    tails[1] += 1;
                }
            }
        }
    }
}
