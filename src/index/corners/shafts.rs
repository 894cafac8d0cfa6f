//! What each point sees with 4-way moves, worked out beforehand.
//!
//! A *shaft* is a column of open points from one wall to the next. A 4-way [`Fan`] sweeps up and down its origin's
//! shaft and casts a ray from every point there, so all points of a shaft see the same turns.
//!
//! ```text
//!     # # # # # #
//!     . | - - T .      Every point of the shaft `|` sees the turn T.
//!     . | . # . .
//!     # # # # # #
//! ```

use super::{fan::Fan, hierarchy::Hierarchy};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    index::{progress::Progress, subset::Subset},
    map::{Layer, Rays},
    memory::{Buffer, holds},
    rules::Moves,
};

#[derive(Clone, Copy)]
struct Shaft {
    top: u16,
    bottom: u16,
    /// Its part of `seen`.
    first: u32,
    end: u32,
}

pub(super) struct Shafts {
    /// The map with its columns as rows, which numbers the points of each shaft in order.
    columns: Rect,
    tops: Subset,
    shafts: Buffer<Shaft>,
    /// The nodes that each shaft sees. There are at most two for each point.
    seen: Buffer<u32>,
}

holds!(Shafts { tops, shafts, seen } besides { columns });

impl Shafts {
    pub fn new(layer: &Layer, hierarchy: &Hierarchy, progress: &mut Progress<'_>) -> Result<Self> {
        let allocator = hierarchy.ranks.allocator();
        let columns = Rect::sized(layer.bounds().bottom, layer.bounds().right);
        let is_top = |point: Point| layer.is_open(point) && !layer.is_open(Point::new(point.x, point.y - 1));
        let mut points = columns.points().map(Point::transposed);
        let tops = Subset::new(allocator, columns.area().div_ceil(64), &mut |_| {
            progress.count(128)?;
            Ok((0..64).zip(&mut points).fold(0, |bits, (bit, point)| bits | u64::from(is_top(point)) << bit))
        })?;
        let mut shafts = Buffer::new(allocator);
        shafts.reserve_total(tops.len())?;
        let mut seen = Buffer::new(allocator);
        let mut turns = Buffer::new(allocator);
        for top in tops.members().map(|member| columns.point(member).transposed()) {
            turns.clear();
            let fan = Fan::survey(Rays::<{ Moves::Four as usize }>::new(layer), top, &mut turns)?;
            let first = seen.len() as u32;
            seen.extend(turns.iter().map(|&turn| hierarchy.node_at_turn(turn)))?;
            let bottom = top.y as usize + fan.steps_swept();
            shafts.push(Shaft { top: top.y as u16, bottom: bottom as u16, first, end: seen.len() as u32 })?;
            progress.count(16 + fan.steps_swept() + 16 * turns.len())?;
        }
        seen.shrink()?;
        Ok(Self { columns, tops, shafts, seen })
    }

    /// The fan from an open point, and the nodes that it sees.
    #[inline(always)]
    pub fn fan(&self, origin: Point) -> (Fan, &[u32]) {
        let member = self.columns.index(origin.transposed());
        let shaft = self.shafts[self.tops.count_below(member) + usize::from(self.tops.contains(member)) - 1];
        let fan = Fan::in_shaft(origin, shaft.top.into(), shaft.bottom.into());
        (fan, &self.seen[shaft.first as usize..shaft.end as usize])
    }
}
