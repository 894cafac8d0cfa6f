//! Breadth-first search by detours, for 4-way moves among clutter. It works on *chips*: 8x8 cells in one word.
//!
//! A path costs the Manhattan distance plus two for each step *away* from the target (Hadlock, "A Shortest
//! Path Algorithm for Grid Graphs", 1977). So the search goes level by level in the number of such steps.
//! Within a level, steps toward the target are free, and a whole chip floods with a few shifts of one word.
//! Neighbours differ by at most one level, so the parity of each cell's level is enough to walk back.

use crate::{
    cost::Cost,
    error::Result,
    geometry::{EAST, Heading, NORTH, Point, Rect, SOUTH, STEPS, WEST, set_bits},
    map::{BLOCK, Layer, swap_quadrants},
    memory::{Allocator, Buffer, Reservation, Zeroable},
    path::Run,
};

use std::hint::select_unpredictable as select;

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// The cells of a chip that a step toward the target can enter, heading east and west, by the target's column
/// counted from one before the chip to one after it; and the same for rows.
const COLUMN_MASKS: [[u64; 2]; 10] = toward_masks(WEST_COLUMN, 1);
const ROW_MASKS: [[u64; 2]; 10] = toward_masks(0xFF, 8);

const fn toward_masks(first_line: u64, shift: usize) -> [[u64; 2]; 10] {
    let (mut masks, mut index) = ([[0; 2]; 10], 0);
    while index < 10 * 7 {
        let (target, line) = (index / 7, index % 7);
        // The step between `line` and the next, where the target is in line `target - 1`.
        masks[target][(line + 1 >= target) as usize] |= first_line << (shift * (line + (line + 1 < target) as usize));
        index += 1;
    }
    masks
}

/// 8x8 cells, bit `8 * y + x`.
#[derive(Clone, Copy)]
struct Chip {
    /// Reached, by the parity of the level. A cell that cannot be entered is in both.
    seen: [u64; 2],
    /// Where to flood from, by the parity of the level.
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
    /// Row-major, with a rim of one block all round.
    chips: Buffer<Chip>,
    /// In blocks, rim included.
    extent: Rect,
    /// For each block, `era` once its chips are loaded and `era + 1` once its neighbours' are too.
    eras: Buffer<u64>,
    era: u64,
    /// Two stacks, by the parity of the level, of the chips that have cells pending.
    stacks: Buffer<u32>,
    heights: [usize; 2],
    seed: Point,
    target: Point,
    step_cost: Cost,
    limit: Cost,
    level: u64,
    arrived: bool,
}

/// The chip that holds a point of the map or its rim, and the point's bit there.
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
            level: 0,
            arrived: false,
        }
    }

    pub fn bytes(&self) -> usize {
        self.chips.bytes() + self.eras.bytes() + self.stacks.bytes()
    }

    pub fn reserve(&mut self, reservation: &mut Reservation, bounds: Rect) -> Result<()> {
        let blocks = extent_of(bounds).area();
        reservation.zeroes(&mut self.chips, blocks * 64)?;
        reservation.zeroes(&mut self.stacks, blocks * 128)?;
        reservation.zeroes(&mut self.eras, blocks)
    }

    pub fn begin(&mut self, layer: &Layer, seed: Point, target: Point, limit: Cost) -> Result<()> {
        self.extent = extent_of(layer.bounds());
        self.chips.renew_if_shorter(self.extent.area() * 64)?;
        self.stacks.renew_if_shorter(self.extent.area() * 128)?;
        self.eras.renew_if_shorter(self.extent.area())?;
        self.era += 2;
        self.heights = [0; 2];
        self.seed = seed;
        self.target = target;
        self.step_cost = layer.cheapest_metric().straight;
        self.limit = limit;
        self.level = 0;
        self.arrived = false;
        if self.level_cost() <= self.limit {
            let (chip, bit) = locate(seed);
            self.load_around(layer, Point::new(chip.x / 8, chip.y / 8));
            let index = self.index(chip);
            self.chips[index].pending[0] = bit;
            self.stacks[0] = chip.packed();
            self.heights[0] = 1;
        }
        Ok(())
    }

    fn level_cost(&self) -> Cost {
        let manhattan = self.seed.x.abs_diff(self.target.x) + self.seed.y.abs_diff(self.target.y);
        (Cost::from(manhattan) + 2 * self.level) * self.step_cost
    }

    pub fn arrival(&self) -> Option<Cost> {
        self.arrived.then(|| self.level_cost())
    }

    #[inline(always)]
    fn index(&self, chip: Point) -> usize {
        chip.y as usize * self.extent.right as usize * 8 + chip.x as usize
    }

    /// Loads a block and the four beside it, which is as far as flooding one of its chips can spill.
    #[inline(never)]
    fn load_around(&mut self, layer: &Layer, centre: Point) {
        for (heading, steps) in [(EAST, 0), (EAST, 1), (SOUTH, 1), (WEST, 1), (NORTH, 1)] {
            let block = centre.moved(heading, steps);
            if self.eras[self.extent.index(block)] < self.era {
                self.eras[self.extent.index(block)] = self.era;
                layer.backend.run_wide(
                    #[inline(always)]
                    || self.load(layer, block),
                );
            }
        }
        self.eras[self.extent.index(centre)] = self.era + 1;
    }

    #[inline(always)]
    fn load(&mut self, layer: &Layer, block: Point) {
        let on_map = Point::new(block.x - 1, block.y - 1);
        let mut words = if layer.open.blocks().contains(on_map) { layer.open.block(on_map) } else { [0; 64] };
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
    pub fn advance(&mut self, layer: &Layer, fuel: &mut i64) -> bool {
        layer.backend.run(
            #[inline(always)]
            || {
                while *fuel > 0 {
                    let now = self.level as usize & 1;
                    if self.heights[now] == 0 {
                        self.level += 1;
                        if self.heights[now ^ 1] == 0 || self.level_cost() > self.limit {
                            return true;
                        }
                        continue;
                    }
                    self.heights[now] -= 1;
                    let chip = Point::unpack(self.stacks[self.heights[now] * 2 + now]);
                    let block = Point::new(chip.x >> 3, chip.y >> 3);
                    if self.eras[self.extent.index(block)] != self.era + 1 {
                        self.load_around(layer, block);
                        *fuel -= 8;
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

    /// Floods one chip on this level, hands on what spills out of it, and returns the cells reached.
    ///
    /// Shifting the word by 1 or 8 moves every cell a step, and a mask for each heading keeps only the steps that near
    /// the target. That is repeated until nothing is gained. Every other step from the cells reached is a detour, and
    /// becomes pending on the next level; a step into a neighbouring chip is pending on whichever level it belongs to.
    #[inline(always)]
    fn flood(&mut self, place: Point, now: usize) -> u64 {
        // How many of the chip's columns and rows lie before the target's.
        let (columns, rows) = (self.target.x + 64 - place.x * 8, self.target.y + 64 - place.y * 8);
        let [to_east, to_west] = COLUMN_MASKS[(columns.clamp(-1, 8) + 1) as usize];
        let [to_south, to_north] = ROW_MASKS[(rows.clamp(-1, 8) + 1) as usize];
        let index = self.index(place);
        let chip = &mut self.chips[index];
        let free = chip.free();
        let (eastward, westward, southward, northward) =
            (free & to_east, free & to_west, free & to_south, free & to_north);
        let spread = |cells: u64| {
            cells | cells << 1 & eastward | cells >> 1 & westward | cells << 8 & southward | cells >> 8 & northward
        };
        let mut reached = std::mem::take(&mut chip.pending[now]) & free;
        loop {
            let nearly = spread(reached);
            reached = spread(nearly);
            if reached == nearly {
                break;
            }
        }
        chip.seen[now] |= reached;

        let (cell, down) = (place.packed(), self.extent.right as usize * 8);
        let (chips, stacks) = (&mut self.chips[index - down..=index + down], &mut *self.stacks);
        let (mut now_height, mut next_height) = (self.heights[now], self.heights[now ^ 1]);
        // Stacks a chip if these are its first pending cells, with no branch to mispredict.
        let mut hand_on = |chip: &mut Chip, place: u32, cells: u64, detour: bool| {
            let (parity, cells) = (now ^ usize::from(detour), cells & chip.free());
            let first = usize::from((chip.pending[parity] == 0) & (cells != 0));
            chip.pending[parity] |= cells;
            stacks[select(detour, next_height, now_height) * 2 + parity] = place;
            now_height += first & usize::from(!detour);
            next_height += first & usize::from(detour);
        };
        let beside = reached << 1 & !WEST_COLUMN | reached >> 1 & !EAST_COLUMN | reached << 8 | reached >> 8;
        hand_on(&mut chips[down], cell, beside, true);
        hand_on(&mut chips[down + 1], cell + 1, reached >> 7 & WEST_COLUMN, columns < 8);
        hand_on(&mut chips[down - 1], cell - 1, reached << 7 & EAST_COLUMN, columns >= 0);
        hand_on(&mut chips[2 * down], cell + (1 << 16), reached >> 56, rows < 8);
        hand_on(&mut chips[0], cell - (1 << 16), reached << 56, rows >= 0);
        self.heights[now] = now_height;
        self.heights[now ^ 1] = next_height;
        reached
    }

    /// Whether `point` was reached on a level of this parity.
    #[inline(always)]
    fn reached_on(&self, point: Point, parity: usize) -> bool {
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

    pub fn trace(&self, here: &mut Point, runs: &mut Buffer<Run>, fuel: &mut i64) -> Result<bool> {
        let mut parity = usize::from(self.reached_on(*here, 1));
        while *here != self.seed {
            if *fuel <= 0 {
                return Ok(false);
            }
            runs.reserve(1)?;
            let leads_back = |here: Point, parity: usize, way: Heading| {
                self.reached_on(here.moved(way, 1), self.parity_before(here, parity, way))
            };
            let ways = [EAST, SOUTH, WEST, NORTH]
                .into_iter()
                .fold(0_u8, |ways, way| ways | u8::from(leads_back(*here, parity, way)) << way);
            let heading = set_bits(ways).next().expect("each cell was reached from another");
            let mut steps = 0;
            while steps == 0 || steps < 64 && leads_back(*here, parity, heading) {
                parity = self.parity_before(*here, parity, heading);
                *here = here.moved(heading, 1);
                steps += 1;
            }
            runs.push(Run::new(heading, steps))?;
            *fuel -= 1 + steps as i64 / 8;
        }
        Ok(true)
    }
}
