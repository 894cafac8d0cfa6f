//! Which neighbouring points are joined: those with a step between them, in either direction and across no seam.

use crate::{
    error::Result,
    geometry::{Heading, Point, Rect, heading_of, opposite},
    map::{BLOCK, Bitmap, Layer, PATCH, Patch, Sites, Steps},
    memory::{Allocator, holds},
    rules::Moves,
};

const SOUTH_EAST: Heading = 1;
const SOUTH_WEST: Heading = 3;
const EVERY_OTHER_BIT: u64 = 0x5555_5555_5555_5555;

/// A bit for each point of one row of a block.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub open: u64,
    /// Whether each point is joined to its neighbour that way.
    pub east: u64,
    pub south_east: u64,
    pub south: u64,
    pub south_west: u64,
}

impl Row {
    /// The first point of each *span*: a stretch of the row whose points are joined one to the next.
    #[inline(always)]
    pub fn span_starts(&self) -> u64 {
        self.open & !(self.east << 1)
    }
}

pub(super) struct Joins {
    /// A bitmap for each heading from east to south-west. Without barriers, the open points tell it all.
    stored: Option<[Bitmap; 4]>,
    /// A step that cuts a corner joins nothing that two straight ones do not, so most rules can ignore diagonals.
    pub diagonal: bool,
}

holds!(Joins { stored } besides { diagonal });

impl Joins {
    /// To be [updated](Self::update) for the whole map before use.
    pub fn new(allocator: Allocator, layer: &Layer) -> Result<Self> {
        let bitmap = || Bitmap::new(allocator, layer.bounds());
        let stored = if layer.features.only_walls_bar_steps() {
            None
        } else {
            Some([bitmap()?, bitmap()?, bitmap()?, bitmap()?])
        };
        Ok(Self { stored, diagonal: layer.rules.moves == Moves::EightSqueeze || layer.rules.moves.is_hex() })
    }

    /// The points whose rows can change with these.
    pub fn affected_by(layer: &Layer, points: Rect) -> Rect {
        if layer.features.only_walls_bar_steps() { points } else { points.grown(1, 1, layer.bounds()) }
    }

    /// Catches up with a change to `points`.
    pub fn update(&mut self, layer: &Layer, points: Rect) {
        let Some(stored) = &mut self.stored else { return };
        let near = Self::affected_by(layer, points);
        // A patch holds every neighbour to the south and to either side for all but its outer points.
        let across = PATCH - 2;
        let down = PATCH - 1;
        let mut patch = Patch::ZEROES;
        let mut sites = Sites::ZEROES;
        for top in (near.top..near.bottom).step_by(down) {
            for left in (near.left..near.right).step_by(across) {
                let top_left = Point::new(left - 1, top);
                patch.fill(&mut sites, &Steps::new(layer), top_left, true);
                for point in Rect::at(Point::new(left, top), across as i32, down as i32).grown(0, 0, near).points() {
                    let place = point.minus(top_left);
                    for (heading, bitmap) in stored.iter_mut().enumerate() {
                        let back = patch.has_step(place.moved(heading, 1), opposite(heading));
                        bitmap.set(point, patch.has_step(place, heading) | back);
                    }
                }
            }
        }
    }

    /// Row `y` of a block, with no joins that leave the block.
    #[inline(always)]
    pub fn row(&self, layer: &Layer, block: Point, y: usize) -> Row {
        let line = block.y * BLOCK + y as i32;
        let open = layer.open.word(block.x, line);
        let downward = if y < 63 { open } else { 0 };
        let mut row = Row { open, ..Row::default() };
        if let Some(stored) = &self.stored {
            row.east = stored[0].word(block.x, line) & u64::MAX >> 1;
            row.south_east = stored[1].word(block.x, line) & downward & u64::MAX >> 1;
            row.south = stored[2].word(block.x, line) & downward;
            row.south_west = stored[3].word(block.x, line) & downward & u64::MAX << 1;
            return row;
        }
        let below = layer.open.word(block.x, line + 1);
        row.east = open & open >> 1;
        row.south = downward & below;
        if self.diagonal {
            // On a hex map, a point's headings can depend on the parity of its column.
            let [even, odd] = [0, 1].map(|x| u64::from(layer.layout.headings(Point::new(x, line))));
            let having = |heading: Heading| ((even >> heading & 1) + 2 * (odd >> heading & 1)) * EVERY_OTHER_BIT;
            row.south_east = downward & below >> 1 & having(SOUTH_EAST);
            row.south_west = downward & below << 1 & having(SOUTH_WEST);
        }
        row
    }

    /// Whether two open points that touch in the array are joined.
    pub fn are_joined(&self, layer: &Layer, a: Point, b: Point) -> bool {
        let (upper, lower) = if a.packed() < b.packed() { (a, b) } else { (b, a) };
        let heading = heading_of(lower.x - upper.x, lower.y - upper.y);
        match &self.stored {
            Some(stored) => stored[heading].is_open(upper),
            None => heading & 1 == 0 || self.diagonal && layer.layout.headings(upper) >> heading & 1 != 0,
        }
    }
}
