//! Where a map that is mostly even really is even, so that jumps can cross it and stop beside the rest.

use super::{BLOCK, Bitmap, census::SIDE, terrain::Terrain, turns::TurnMap};
use crate::{
    cost::{Metric, Price},
    error::Result,
    geometry::{Point, Rect},
    memory::{Allocator, holds},
    rules::Moves,
    simd::Backend,
};

/// What the engines for even ground read: the bitmaps of a layer, or a copy with an overlay merged in.
#[derive(Clone, Copy)]
pub(crate) struct EvenGround<'a> {
    pub open: &'a Bitmap,
    /// The open points that are not rough.
    pub(super) not_rough: &'a Bitmap,
    pub(super) turns: Option<&'a TurnMap>,
    pub has_rough: bool,
    pub moves: Moves,
    /// What steps cost on the ground.
    pub metric: Metric,
    pub backend: Backend,
}

pub(crate) struct Evenness {
    /// The price that the bits were worked out for. It follows the map's ground only while the map is mostly even,
    /// as only then are they read, so that edits seldom have to redo them all.
    pub ground: Price,
    /// The open points of another price.
    odd: Bitmap,
    /// The open points that are neither odd nor next to one that is. The others are *rough*.
    pub not_rough: Bitmap,
}

holds!(Evenness { odd, not_rough } besides { ground });

impl Evenness {
    /// To be [updated](Self::update) for the whole map before use.
    pub fn new(allocator: Allocator, bounds: Rect, ground: Price) -> Result<Self> {
        Ok(Self { ground, odd: Bitmap::new(allocator, bounds)?, not_rough: Bitmap::new(allocator, bounds)? })
    }

    /// Catches up with a change to `points`, which matters to their neighbours too.
    pub fn update(&mut self, backend: Backend, open: &Bitmap, terrain: &Terrain, points: Rect) {
        let words = open.in_whole_words(points);
        backend.run(
            #[inline(always)]
            || {
                for (y, row) in (words.top..words.bottom).zip(self.odd.rows_from(words.top_left())) {
                    let halves = row.as_flattened_mut().as_chunks_mut::<4>().0;
                    for (x, half) in (words.left..words.right).step_by(SIDE).zip(halves) {
                        let prices = terrain.prices(open, Point::new(x, y), SIDE.min((words.right - x) as usize));
                        let mut odd = 0_u32;
                        for (bit, price) in prices.into_iter().enumerate() {
                            odd |= u32::from((price != 0) & (price != self.ground)) << bit;
                        }
                        *half = odd.to_le_bytes();
                    }
                }
            },
        );

        let near = points.grown(1, 1, open.bounds());
        let columns = near.in_squares(BLOCK);
        for y in near.top..near.bottom {
            let odd = |x: i32| self.odd.word(x, y - 1) | self.odd.word(x, y) | self.odd.word(x, y + 1);
            for x in columns.left..columns.right {
                let rough = odd(x) | odd(x) << 1 | odd(x) >> 1 | odd(x - 1) >> 63 | odd(x + 1) << 63;
                self.not_rough.row_mut(y)[x as usize] = (open.word(x, y) & !rough).to_le_bytes();
            }
        }
    }
}
