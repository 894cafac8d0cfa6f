//! The table of one goal on even ground with 4-way moves: four bits a cell, which say which steps lead closer.
//!
//! A cell's distance is what it would be with no walls, plus two for each *detour*: a step of the flood that goes back
//! toward the goal's row or column. So the flood need not go a step at a time. It takes all the cells with no detour,
//! then all with one, and so on, and each round runs outward through a *tile* of 8x8 cells in one word.
//!
//! Two neighbours differ by at most one detour, so it is enough to note which cells have an odd number. A step toward
//! the goal leads closer if that stays the same, and a step away does if it changes.
//!
//! Only a window round the goal and the units is flooded. A way that leaves it makes a detour for each cell that it
//! strays, so a cell with no more detours than its gap to the window's edge is exact. The others get no arrows.

use crate::{
    error::Result,
    geometry::{Point, Rect},
    map::{Cells, Layer, Overlay},
    memory::{Allocator, Buffer, Zeroable, holds},
};

const SIDE: i32 = 8;
const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;
/// The window first reaches this far beyond the goal and the unit, and a quarter of the way between them.
const LEAST_MARGIN: i32 = 8;
const TILES_PER_FUEL: usize = 16;

/// The cells of a tile from which east, south, west and north lead closer.
#[derive(Clone, Copy, Default)]
pub(super) struct TileArrows([u64; 4]);

impl TileArrows {
    /// A bit for each heading that leads closer from a cell, which is counted in rows.
    #[inline]
    pub fn at(&self, cell: u32) -> u16 {
        let [east, south, west, north] = self.0.map(|cells| (cells >> cell & 1) as u16);
        east | south << 2 | west << 4 | north << 6
    }
}

pub(super) struct Arrows {
    /// In tiles.
    window: Rect,
    margin: i32,
    /// Whether every cell that has a way to the goal has arrows.
    pub is_complete: bool,
    tiles: Buffer<TileArrows>,
}

holds!(Arrows { tiles } besides { window, margin, is_complete });

impl Arrows {
    pub fn new(allocator: Allocator) -> Self {
        Self { window: Rect::default(), margin: 0, is_complete: false, tiles: Buffer::new(allocator) }
    }

    /// Those of the tile that a point is in.
    #[inline]
    pub fn around(&self, point: Point) -> TileArrows {
        let tile = Point::new(point.x >> 3, point.y >> 3);
        if self.window.contains(tile) { self.tiles[self.window.index(tile)] } else { TileArrows::default() }
    }

    /// A bit for each heading that leads closer. There is none at the goal, nor where it is not known.
    #[inline]
    pub fn at(&self, point: Point) -> u16 {
        self.around(point).at(((point.y & 7) * 8 + (point.x & 7)) as u32)
    }

    /// Whether a change to these cells could make it wrong.
    pub fn depends_on(&self, cells: Rect) -> bool {
        self.window.overlap(cells.in_squares(SIDE)).is_some()
    }

    /// Floods again, more widely, so that `wanted` is likelier to have arrows.
    pub fn widen(
        &mut self,
        flood: &mut ArrowFlood,
        (layer, overlay): (&Layer, Option<Cells<'_>>),
        [goal, wanted]: [Point; 2],
        fuel: &mut i64,
    ) -> Result<()> {
        let span = Rect::spanning(goal, wanted);
        let margin = (3 * self.margin).clamp(LEAST_MARGIN + (span.width() + span.height()) as i32 / 4, 1 << 29);
        let mut window = span.grown(margin, margin, layer.bounds()).in_squares(SIDE);
        if !self.tiles.is_empty() {
            window = window.union(self.window);
        }
        flood.lay_out(layer, overlay, window, goal)?;
        let is_complete = flood.run(goal, wanted, margin as u32 / 4, fuel)?;
        let mut tiles = Buffer::new(self.tiles.allocator());
        tiles.reserve_total(window.area())?;
        for row in 1..=window.height() {
            tiles.extend((1..window.width() + 1).map(|column| flood.arrows(row * flood.frame.width() + column)))?;
        }
        *self = Self { window, margin, is_complete, tiles };
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Tile {
    /// The open cells that have not been reached, and those that have.
    free: u64,
    reached: u64,
    odd: u64,
    exact: u64,
    /// The cells to go on from, in even rounds and in odd ones.
    seeds: [u64; 2],
    /// The cells that lie east of the goal's column, west of it, south of its row, and north of it.
    sides: [u64; 4],
    /// The most detours that a cell here can have and be exact.
    gap: u32,
}

// SAFETY: its fields are all integers.
unsafe impl Zeroable for Tile {}

/// Room for one flood, which all the tables share.
pub(super) struct ArrowFlood {
    /// The window with a rim of closed tiles.
    frame: Rect,
    tiles: Buffer<Tile>,
    /// The tiles with seeds, for even rounds and for odd ones.
    queues: [Buffer<u32>; 2],
}

holds!(ArrowFlood { tiles, queues } besides { frame });

impl ArrowFlood {
    pub fn new(allocator: Allocator) -> Self {
        Self { frame: Rect::default(), tiles: Buffer::new(allocator), queues: [(); 2].map(|()| Buffer::new(allocator)) }
    }

    fn lay_out(&mut self, layer: &Layer, overlay: Option<Cells<'_>>, window: Rect, goal: Point) -> Result<()> {
        self.frame = window.padded(1);
        self.tiles.set_to_zeroes(self.frame.area())?;
        let map = layer.bounds().in_squares(SIDE);
        // How far a tile and the goal are from the two ends of the window, along one axis. The map's edge is no end.
        let gap = |tile: i32, goal: i32, [start, end]: [i32; 2], side: i32| {
            let before = if start == 0 { i32::MAX } else { goal.min(tile * SIDE) - start * SIDE };
            before.min(if end == side { i32::MAX } else { end * SIDE - (goal + 1).max((tile + 1) * SIDE) })
        };
        let columns_before = |count: i32| WEST_COLUMN * ((1 << count.clamp(0, SIDE)) - 1);
        let rows_before = |count: i32| ((1_u128 << (count.clamp(0, SIDE) * SIDE)) - 1) as u64;
        for y in window.top..window.bottom {
            let down = goal.y - y * SIDE;
            let [south, north] = [!rows_before(down + 1), rows_before(down)];
            let row_gap = gap(y, goal.y, [window.top, window.bottom], map.bottom);
            for x in window.left..window.right {
                let across = goal.x - x * SIDE;
                let tile = &mut self.tiles[self.frame.index(Point::new(x, y))];
                tile.free = passable(layer, overlay, Point::new(x, y).times(SIDE));
                tile.sides = [!columns_before(across + 1), columns_before(across), south, north];
                tile.gap = row_gap.min(gap(x, goal.x, [window.left, window.right], map.right)) as u32;
            }
        }
        Ok(())
    }

    /// A point's tile, and its bit there.
    fn place(&self, point: Point) -> (usize, u64) {
        let tile = self.frame.index(Point::new(point.x / SIDE, point.y / SIDE));
        (tile, 1 << (point.y % SIDE * SIDE + point.x % SIDE))
    }

    /// Goes on for `extra` rounds after it has reached `wanted`. Returns whether nothing more could be learnt.
    fn run(&mut self, goal: Point, wanted: Point, mut extra: u32, fuel: &mut i64) -> Result<bool> {
        let [(first, goal), (last, wanted)] = [self.place(goal), self.place(wanted)];
        let pitch = self.frame.width();
        self.queues.iter_mut().for_each(Buffer::clear);
        self.queues[0].push(first as u32)?;
        self.tiles[first].free |= goal;
        self.tiles[first].seeds[0] = goal;
        *fuel -= 1 + (self.tiles.len() / TILES_PER_FUEL / 2) as i64;
        let mut is_enclosed = true;
        for round in 0..=self.tiles[first].gap {
            let now = round as usize % 2;
            let mut head = 0;
            while let Some(&index) = self.queues[now].get(head) {
                head += 1;
                let index = index as usize;
                let tile = &mut self.tiles[index];
                let cells = tile.spread(now, round);
                if cells == 0 {
                    continue;
                }
                is_enclosed &= round < tile.gap;
                let inside = (cells & !EAST_COLUMN) << 1 | (cells & !WEST_COLUMN) >> 1 | cells << 8 | cells >> 8;
                self.seed(index, inside, 1 - now)?;
                let borders = [(cells & EAST_COLUMN) >> 7, (cells & WEST_COLUMN) << 7, cells >> 56, cells << 56];
                for (side, other) in [index + 1, index - 1, index + pitch, index - pitch].into_iter().enumerate() {
                    let is_outward = borders[side] & self.tiles[other].sides[side] != 0;
                    self.seed(other, borders[side], now ^ usize::from(!is_outward))?;
                }
            }
            *fuel -= (head / TILES_PER_FUEL) as i64;
            self.queues[now].clear();
            if self.queues[1 - now].is_empty() {
                return Ok(is_enclosed);
            } else if self.tiles[last].reached & wanted != 0 {
                let Some(left) = extra.checked_sub(1) else { break };
                extra = left;
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn seed(&mut self, index: usize, cells: u64, parity: usize) -> Result<()> {
        let tile = &mut self.tiles[index];
        let cells = cells & tile.free;
        let is_new = (tile.seeds[parity] == 0) & (cells != 0);
        tile.seeds[parity] |= cells;
        // Whether a tile joins the queue cannot be predicted, so it is always added, and then perhaps dropped.
        let queue = &mut self.queues[parity];
        queue.push(index as u32)?;
        queue.truncate(queue.len() - usize::from(!is_new));
        Ok(())
    }

    #[inline]
    fn arrows(&self, index: usize) -> TileArrows {
        let tile = &self.tiles[index];
        if tile.exact == 0 {
            return TileArrows::default();
        }
        let pitch = self.frame.width();
        let [east, south, west, north] = [index + 1, index + pitch, index - 1, index - pitch].map(|at| &self.tiles[at]);
        let beside = |plane: fn(&Tile) -> u64| {
            let own = plane(tile);
            [
                own >> 1 & !EAST_COLUMN | plane(east) << 7 & EAST_COLUMN,
                own >> 8 | plane(south) << 56,
                own << 1 & !WEST_COLUMN | plane(west) >> 7 & WEST_COLUMN,
                own << 8 | plane(north) >> 56,
            ]
        };
        let [reached, odd] = [beside(|tile| tile.reached), beside(|tile| tile.odd)];
        let toward_goal = [tile.sides[1], tile.sides[3], tile.sides[0], tile.sides[2]];
        TileArrows(std::array::from_fn(|way| tile.exact & reached[way] & (tile.odd ^ odd[way] ^ toward_goal[way])))
    }
}

impl Tile {
    /// Takes the seeds, and all that they reach with no further detour.
    #[inline]
    fn spread(&mut self, parity: usize, round: u32) -> u64 {
        let mut cells = std::mem::take(&mut self.seeds[parity]) & self.free;
        let [east, west, south, north] = self.sides.map(|side| side & self.free);
        let [east, west] = [east & !WEST_COLUMN, west & !EAST_COLUMN];
        let step = |cells: u64| cells | cells << 1 & east | cells >> 1 & west | cells << 8 & south | cells >> 8 & north;
        loop {
            let grown = step(step(step(cells)));
            cells = step(grown);
            if cells == grown {
                break;
            }
        }
        self.free &= !cells;
        self.reached |= cells;
        self.odd |= if parity == 1 { cells } else { 0 };
        self.exact |= if round <= self.gap { cells } else { 0 };
        cells
    }
}

/// The cells of a tile that a unit can enter and leave.
#[inline]
fn passable(layer: &Layer, overlay: Option<Cells<'_>>, top_left: Point) -> u64 {
    let first = layer.open.position(top_left) / 8;
    let row = |y: usize| (layer.open.load(first + y * (layer.open.pitch() / 8)) & 0xFF) << (8 * y);
    let mut cells = (0..8).fold(0, |cells, y| cells | row(y));
    if let Some(overlay) = overlay {
        let tile = Rect::at(top_left, SIDE, SIDE).grown(0, 0, layer.bounds());
        for y in 0..tile.height() {
            let bytes = &overlay.from(top_left.plus(Point::new(0, y as i32)))[..tile.width()];
            if bytes != [0; 8] {
                cells &=
                    !(bytes.iter().rfold(0, |bits, &byte| bits << 1 | u64::from(byte >= Overlay::STOP)) << (8 * y));
            }
        }
    }
    cells
}
