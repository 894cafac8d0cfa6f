//! Breadth-first search by detours, for 4-way moves among clutter.
//!
//! A *detour* is a step away from the target. A path costs the Manhattan distance plus two steps for each detour
//! (Hadlock, "A Shortest Path Algorithm for Grid Graphs", 1977). So a cell's *depth* here is the fewest detours that
//! reach it, and the search takes one depth after another:
//!
//! ```text
//!     1 1 1 1 1      From S, one cell can be reached with no detour.
//!     S 0 # 1 T      T is at depth 1, so its path takes 4 + 2 steps.
//!     1 1 # 2 2
//! ```
//!
//! The order among cells of one depth does not matter. So the map is cut into *chips*, 8x8 cells in one word, and a
//! whole chip floods with a few shifts. The depths of neighbours differ by at most one, so the parity of each cell's is
//! enough to walk back. Chips are loaded from the layer's bitmap a block at a time, as the search comes near.

use crate::{
    cost::Cost,
    error::Result,
    geometry::{EAST, Heading, NORTH, Point, Rect, SOUTH, STEPS, WEST, set_bits},
    map::{BLOCK, EvenGround, swap_quadrants},
    memory::{Allocator, Buffer, Reservation, Zeroable, holds},
    path::Run,
};

use std::hint::select_unpredictable as select;

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

const CHIPS_PER_BLOCK: usize = 64;
/// What a step south adds to a packed point.
const PACKED_SOUTH: u32 = Point::new(0, 1).packed();

/// Flooding a chip takes one unit of fuel, and loading the blocks round it this many.
const LOADING_FUEL: i64 = 8;
const TRACED_PER_FUEL: i64 = 8;
/// The trace makes no longer run than this, so that it can stop soon after its fuel ends.
const LONGEST_TRACED: usize = 64;

/// The cells of a chip that a step east, and a step west, enters on its way toward the target. The index is the
/// target's column in the chip plus one, with 0 and 9 for any column before and after the chip.
const COLUMN_MASKS: [[u64; 2]; 10] = toward_masks(WEST_COLUMN, 1);
/// The same for rows, and steps south and north.
const ROW_MASKS: [[u64; 2]; 10] = toward_masks(0xFF, 8);

/// `first_line` is a chip's first column or row, which `shift` moves on to the next.
const fn toward_masks(first_line: u64, shift: usize) -> [[u64; 2]; 10] {
    let mut masks = [[0; 2]; 10];
    let mut index = 0;
    while index < 10 {
        // Between each line and the one before, just one of the two steps nears the target.
        let mut line = 1;
        while line < 8 {
            if line < index {
                masks[index][0] |= first_line << (shift * line);
            } else {
                masks[index][1] |= first_line << (shift * (line - 1));
            }
            line += 1;
        }
        index += 1;
    }
    masks
}

/// 8x8 cells, bit `8 * y + x`.
#[derive(Clone, Copy)]
struct Chip {
    /// Reached, by the parity of the depth. A cell that cannot be entered is in both.
    seen: [u64; 2],
    /// Where to flood from, by the parity of the depth.
    pending: [u64; 2],
}

impl Chip {
    #[inline(always)]
    fn free(&self) -> u64 {
        !(self.seen[0] | self.seen[1])
    }
}

// SAFETY: its fields are all integers.
unsafe impl Zeroable for Chip {}

pub(super) struct Detour {
    /// Row-major, with padding of one block all round.
    chips: Buffer<Chip>,
    /// In blocks, padding included.
    extent: Rect,
    /// For each block, `era` once its chips are loaded and `era + 1` once its neighbours' are too.
    eras: Buffer<u64>,
    /// It rises by 2 for each search, which unloads every block without touching it.
    era: u64,
    /// Two stacks, by the parity of the depth, of the chips that have cells pending. They are interleaved: entry
    /// `height` of stack `parity` is at `2 * height + parity`.
    stacks: Buffer<u32>,
    heights: [usize; 2],
    seed: Point,
    target: Point,
    step_cost: Cost,
    limit: Cost,
    depth: u64,
    arrived: bool,
}

holds!(Detour { chips, eras, stacks } besides { extent, era, heights, seed, target, step_cost, limit, depth, arrived });

/// The chip that holds a point of the map or its padding, and the point's bit there.
#[inline(always)]
fn locate(point: Point) -> (Point, u64) {
    (Point::new((point.x >> 3) + 8, (point.y >> 3) + 8), 1 << ((point.y & 7) * 8 + (point.x & 7)))
}

fn extent_of(bounds: Rect) -> Rect {
    let blocks = bounds.in_squares(BLOCK);
    Rect::sized(blocks.right + 2, blocks.bottom + 2)
}

impl Detour {
    pub fn new(allocator: Allocator) -> Self {
        Self {
            chips: Buffer::new(allocator),
            extent: Rect::default(),
            eras: Buffer::new(allocator),
            era: 0,
            stacks: Buffer::new(allocator),
            heights: [0; 2],
            seed: Point::default(),
            target: Point::default(),
            step_cost: 0,
            limit: 0,
            depth: 0,
            arrived: false,
        }
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect) -> Result<()> {
        let blocks = extent_of(bounds).area();
        reservation.zeroes(&mut self.chips, blocks * CHIPS_PER_BLOCK)?;
        reservation.zeroes(&mut self.stacks, 2 * blocks * CHIPS_PER_BLOCK)?;
        reservation.zeroes(&mut self.eras, blocks)
    }

    pub fn begin(&mut self, ground: &EvenGround<'_>, seed: Point, target: Point, limit: Cost) -> Result<()> {
        self.extent = extent_of(ground.open.bounds());
        self.chips.renew_if_shorter(self.extent.area() * CHIPS_PER_BLOCK)?;
        self.stacks.renew_if_shorter(2 * self.extent.area() * CHIPS_PER_BLOCK)?;
        self.eras.renew_if_shorter(self.extent.area())?;
        self.era += 2;
        self.heights = [0; 2];
        self.seed = seed;
        self.target = target;
        self.step_cost = ground.metric.straight;
        self.limit = limit;
        self.depth = 0;
        self.arrived = false;
        if self.cost_of_depth() <= self.limit {
            let (chip, bit) = locate(seed);
            self.load_around(ground, Point::new(chip.x / 8, chip.y / 8));
            let index = self.index(chip);
            self.chips[index].pending[0] = bit;
            self.stacks[0] = chip.packed();
            self.heights[0] = 1;
        }
        Ok(())
    }

    fn cost_of_depth(&self) -> Cost {
        let manhattan = self.seed.x.abs_diff(self.target.x) + self.seed.y.abs_diff(self.target.y);
        (Cost::from(manhattan) + 2 * self.depth) * self.step_cost
    }

    pub fn arrival(&self) -> Option<Cost> {
        self.arrived.then(|| self.cost_of_depth())
    }

    #[inline(always)]
    fn index(&self, chip: Point) -> usize {
        chip.y as usize * self.extent.right as usize * 8 + chip.x as usize
    }

    /// Loads a block and the four beside it, which is as far as flooding one of its chips can spill.
    #[inline(never)]
    fn load_around(&mut self, ground: &EvenGround<'_>, centre: Point) {
        for (heading, steps) in [(EAST, 0), (EAST, 1), (SOUTH, 1), (WEST, 1), (NORTH, 1)] {
            let block = centre.moved(heading, steps);
            if self.eras[self.extent.index(block)] < self.era {
                self.eras[self.extent.index(block)] = self.era;
                ground.backend.run_wide(
                    #[inline(always)]
                    || self.load(ground, block),
                );
            }
        }
        self.eras[self.extent.index(centre)] = self.era + 1;
    }

    #[inline(always)]
    fn load(&mut self, ground: &EvenGround<'_>, block: Point) {
        let on_map = Point::new(block.x - 1, block.y - 1);
        let mut words = if ground.open.blocks().contains(on_map) { ground.open.block(on_map) } else { [0; 64] };
        // Eight rows of 64 cells become eight chips.
        swap_quadrants::<4, 32>(&mut words);
        swap_quadrants::<2, 16>(&mut words);
        swap_quadrants::<1, 8>(&mut words);
        for (y, row) in (block.y * 8..).zip(words.as_chunks::<8>().0) {
            let first = self.index(Point::new(block.x * 8, y));
            for (chip, open) in self.chips[first..first + 8].iter_mut().zip(row) {
                *chip = Chip { seen: [!open; 2], pending: [0; 2] };
            }
        }
    }

    /// Returns whether the search is over.
    pub fn advance(&mut self, ground: &EvenGround<'_>, fuel: &mut i64) -> bool {
        ground.backend.run(
            #[inline(always)]
            || {
                while *fuel > 0 {
                    let now = self.depth as usize & 1;
                    if self.heights[now] == 0 {
                        self.depth += 1;
                        if self.heights[now ^ 1] == 0 || self.cost_of_depth() > self.limit {
                            return true;
                        }
                        continue;
                    }
                    self.heights[now] -= 1;
                    let chip = Point::unpack(self.stacks[self.heights[now] * 2 + now]);
                    let block = Point::new(chip.x >> 3, chip.y >> 3);
                    if self.eras[self.extent.index(block)] != self.era + 1 {
                        self.load_around(ground, block);
                        *fuel -= LOADING_FUEL;
                    }
                    *fuel -= 1;
                    let (target_chip, target_bit) = locate(self.target);
                    if self.flood(chip, now) & target_bit != 0 && chip == target_chip {
                        self.arrived = true;
                        return true;
                    }
                }
                false
            },
        )
    }

    /// Floods one chip at this depth, hands on what spills out of it, and returns the cells reached.
    ///
    /// Shifting the word by 1 or 8 moves every cell a step, and a mask for each heading keeps only the steps that near
    /// the target. That is repeated until nothing is gained. Every other step from the cells reached is a detour, and
    /// becomes pending at the next depth; a step into a neighbouring chip is pending at whichever depth it belongs to.
    #[inline(always)]
    fn flood(&mut self, place: Point, now: usize) -> u64 {
        // The target's column and row, counted from the chip's first. The padding puts the map one block further on.
        let target_column = self.target.x + BLOCK - place.x * 8;
        let target_row = self.target.y + BLOCK - place.y * 8;
        let [to_east, to_west] = COLUMN_MASKS[(target_column.clamp(-1, 8) + 1) as usize];
        let [to_south, to_north] = ROW_MASKS[(target_row.clamp(-1, 8) + 1) as usize];
        let index = self.index(place);
        let chip = &mut self.chips[index];
        let free = chip.free();
        let eastward = free & to_east;
        let westward = free & to_west;
        let southward = free & to_south;
        let northward = free & to_north;
        let spread = |cells: u64| {
            cells | cells << 1 & eastward | cells >> 1 & westward | cells << 8 & southward | cells >> 8 & northward
        };
        let mut reached = std::mem::take(&mut chip.pending[now]) & free;
        // Two steps for each test halve the branches.
        loop {
            let nearly = spread(reached);
            reached = spread(nearly);
            if reached == nearly {
                break;
            }
        }
        chip.seen[now] |= reached;

        let packed = place.packed();
        let down = self.extent.right as usize * 8;
        // From the chip to the north to the one to the south, which leaves this one at `down`.
        let chips = &mut self.chips[index - down..=index + down];
        let stacks = &mut *self.stacks;
        let mut now_height = self.heights[now];
        let mut next_height = self.heights[now ^ 1];
        // Stacks a chip if these are its first pending cells, with no branch to mispredict.
        let mut hand_on = |chip: &mut Chip, place: u32, cells: u64, detour: bool| {
            let parity = now ^ usize::from(detour);
            let cells = cells & chip.free();
            let first = usize::from((chip.pending[parity] == 0) & (cells != 0));
            chip.pending[parity] |= cells;
            stacks[select(detour, next_height, now_height) * 2 + parity] = place;
            now_height += first & usize::from(!detour);
            next_height += first & usize::from(detour);
        };
        // Whatever is still free beside the flood, inside the chip, is a detour. Then come the east, west, south and
        // north edges, each shifted to the opposite edge of the next chip.
        let beside = reached << 1 & !WEST_COLUMN | reached >> 1 & !EAST_COLUMN | reached << 8 | reached >> 8;
        hand_on(&mut chips[down], packed, beside, true);
        hand_on(&mut chips[down + 1], packed + 1, reached >> 7 & WEST_COLUMN, target_column < 8);
        hand_on(&mut chips[down - 1], packed - 1, reached << 7 & EAST_COLUMN, target_column >= 0);
        hand_on(&mut chips[2 * down], packed + PACKED_SOUTH, reached >> 56, target_row < 8);
        hand_on(&mut chips[0], packed - PACKED_SOUTH, reached << 56, target_row >= 0);
        self.heights[now] = now_height;
        self.heights[now ^ 1] = next_height;
        reached
    }

    /// Whether `point` was reached at a depth of this parity.
    #[inline(always)]
    fn reached_at(&self, point: Point, parity: usize) -> bool {
        let (place, bit) = locate(point);
        let seen = &self.chips[self.index(place)].seen;
        seen[parity & 1] & !seen[!parity & 1] & bit != 0
    }

    /// The parity that the cell beside `here` must have for the search to have come from it.
    #[inline(always)]
    fn parity_before(&self, here: Point, parity: usize, heading: Heading) -> usize {
        // The search stepped the other way, so a step that nears the target here was a detour there.
        let step = STEPS[heading & 7];
        parity ^ usize::from((self.target.x - here.x) * step.x + (self.target.y - here.y) * step.y > 0)
    }

    /// Walks from `here` back to the seed, keeping each heading for as long as it leads back. Returns whether it got
    /// there.
    pub fn trace(&self, here: &mut Point, runs: &mut Buffer<Run>, fuel: &mut i64) -> Result<bool> {
        let mut parity = usize::from(self.reached_at(*here, 1));
        while *here != self.seed {
            if *fuel <= 0 {
                return Ok(false);
            }
            runs.reserve(1)?;
            let leads_back = |here: Point, parity: usize, way: Heading| {
                self.reached_at(here.moved(way, 1), self.parity_before(here, parity, way))
            };
            let ways = [EAST, SOUTH, WEST, NORTH]
                .into_iter()
                .fold(0_u8, |ways, way| ways | u8::from(leads_back(*here, parity, way)) << way);
            let heading = set_bits(ways).next().expect("each cell was reached from another");
            let mut steps = 0;
            while steps == 0 || steps < LONGEST_TRACED && leads_back(*here, parity, heading) {
                parity = self.parity_before(*here, parity, heading);
                *here = here.moved(heading, 1);
                steps += 1;
            }
            runs.push(Run::new(heading, steps))?;
            *fuel -= 1 + steps as i64 / TRACED_PER_FUEL;
        }
        Ok(true)
    }
}
