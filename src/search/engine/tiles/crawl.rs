//! Brings a tile to rest a point at a time, where that is quicker than passes.
//!
//! In one-cell corridors a visit lowers only a few points, and a pass carries a cost no further than the next bend. So
//! there a visit first crawls, and gives way to the passes if that takes long.

use super::{Tiles, board::steps_inside, tile::HIGHEST};
use crate::{
    cost::Cost,
    geometry::{Point, opposite, set_bits},
    map::{PATCH, Steps},
    search::passes::Lowered,
    simd::UNREACHED,
};

/// After lowering this many points, it has taken about as long as passes would.
const MOST_LOWERED: usize = 128;
/// It begins from each point where a lowered row meets a lowered column, unless there are more than this.
const MOST_SOURCES: u32 = 16;

impl Tiles {
    /// Returns whether the tile is at rest. Either way the tile records what was lowered, so that passes can take over.
    ///
    /// It is a breadth-first search inside the tile, with its queue in a fixed array. A point joins the queue each time
    /// that its cost falls. It gives up at a point with any rule but walls and terrain, or at a cost too high for the
    /// tile.
    #[inline(never)]
    pub(super) fn crawl(&mut self, steps: &Steps<'_>, page: usize, top_left: Point) -> bool {
        let inward = self.counting.inward;
        let tile = self.board.pages.get_mut(page);
        let given = tile.lowered;
        if tile.is_wide() || given.rows.count_ones() * given.columns.count_ones() > MOST_SOURCES {
            return false;
        }
        let costs = self.sheets.get_mut(tile.low);
        // Each entry is a place in the tile, with the heading back to where it was lowered from, if there is one.
        let mut waiting = [[0_u8; 2]; MOST_SOURCES as usize + MOST_LOWERED + 8];
        let mut count = 0;
        for y in set_bits(given.rows) {
            for x in set_bits(given.columns) {
                waiting[count] = [(y * PATCH + x) as u8, 0];
                count += usize::from(costs[y][x] != UNREACHED);
            }
        }
        let mut lowered = Lowered::default();
        let mut done = 0;
        'points: while done < count && count <= MOST_SOURCES as usize + MOST_LOWERED {
            let [index, back] = waiting[done];
            let place = Point::new(i32::from(index % 16), i32::from(index / 16));
            let point = top_left.plus(place);
            if !steps.is_bare(point) {
                break;
            }
            let cost = Cost::from(costs[place.y as usize][place.x as usize]);
            for heading in set_bits(steps.candidates(point) & steps_inside(place) & !back) {
                let next = place.moved(heading, 1);
                let other = top_left.plus(next);
                let offered = cost
                    + if inward {
                        steps.bare_cost(other, heading, point)
                    } else {
                        steps.bare_cost(point, heading, other)
                    };
                let known = &mut costs[next.y as usize % PATCH][next.x as usize % PATCH];
                if offered > HIGHEST.into() {
                    break 'points;
                } else if offered < Cost::from(*known) {
                    *known = offered as u32;
                    lowered.add(Lowered { rows: 1 << next.y, columns: 1 << next.x });
                    waiting[count] = [(next.y * 16 + next.x) as u8, 1 << opposite(heading)];
                    count += 1;
                }
            }
            done += 1;
        }
        tile.lowered.add(lowered);
        tile.unshared |= lowered.sides();
        done == count
    }
}
