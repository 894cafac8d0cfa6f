//! Maps and rules, drawn from a few bytes each.

use crate::{abi::*, input::Input};
use std::ptr;

/// Floor and wall under most rules, then bytes from other parts of a cost table.
const PALETTE: [u8; 8] = [0, 1, 2, 3, b'#', 127, 128, 255];

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub width: i32,
    pub height: i32,
    pub cells: Vec<u8>,
}

impl Map {
    /// Most are small. The rest cross the edges of 64-cell blocks, mostly one way only so that they stay quick.
    pub fn draw(input: &mut Input) -> Self {
        let mut side = || match input.byte() {
            byte @ ..224 => 1 + i32::from(byte) % 28,
            byte @ ..248 => i32::from(byte - 224) + 56,
            byte => i32::from(byte - 248) + 126,
        };
        let (width, height) = (side(), side());
        Self::draw_sized(input, width, height)
    }

    pub fn draw_sized(input: &mut Input, width: i32, height: i32) -> Self {
        let mut map = Self { width, height, cells: vec![0; (width * height) as usize] };
        for layer in 0..input.below(6) {
            let whole = [gw_point::default(), gw_point { x: width - 1, y: height - 1 }];
            let corners = if layer == 0 { whole } else { [map.point(input), map.point(input)] };
            map.paint(input, corners);
        }
        map
    }

    fn paint(&mut self, input: &mut Input, [a, b]: [gw_point; 2]) {
        let (pattern, ink, detail) = (input.below(8), input.pick(&PALETTE), input.byte());
        let (period, mut noise) = (2 + i32::from(detail % 8), u32::from(detail));
        let (left, right, top, bottom) = (a.x.min(b.x), a.x.max(b.x), a.y.min(b.y), a.y.max(b.y));
        for y in top..=bottom {
            for x in left..=right {
                noise = (noise ^ noise >> 15).wrapping_mul(0x2C1B_3C6D).wrapping_add(1);
                let inked = match pattern {
                    0 => noise >> 24 < u32::from(detail) / 2,
                    1 => noise >> 24 < 8,
                    2 => true,
                    3 => x == left || x == right || y == top || y == bottom,
                    4 => (x + y) % period == 0,
                    5 => x % period == 1 && y % period == 1,
                    // Serpentines, one each way.
                    6 => y % period == 1 && x != [left, right][(y / period % 2) as usize],
                    _ => x % period == 1 && y != [top, bottom][(x / period % 2) as usize],
                };
                if inked {
                    self.cells[(y * self.width + x) as usize] = ink;
                }
            }
        }
    }

    pub fn point(&self, input: &mut Input) -> gw_point {
        gw_point { x: input.between(0, self.width - 1), y: input.between(0, self.height - 1) }
    }

    /// The cells with padding between rows and none after the last, and the stride to pass with them.
    pub fn strided(&self, input: &mut Input) -> (Box<[u8]>, i32) {
        let Some(padding) = input.pick(&[None, Some(0), Some(1), Some(67)]) else {
            return (self.cells.clone().into(), 0);
        };
        let rows: Vec<_> = self.cells.chunks(self.width as usize).collect();
        (rows.join(&vec![0; padding][..]).into(), self.width + padding as i32)
    }

    pub fn paste(&mut self, at: gw_point, patch: &Self) {
        for (y, row) in (at.y..).zip(patch.cells.chunks(patch.width as usize)) {
            self.cells[(y * self.width + at.x) as usize..][..row.len()].copy_from_slice(row);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub moves: u32,
    pub diagonal: u32,
    pub agent_size: u32,
    pub costs: Option<Box<[u8; 256]>>,
}

impl Rules {
    pub fn draw(input: &mut Input) -> Self {
        let (moves, diagonal) = (input.below(4) as u32, input.below(2) as u32);
        let agent_size = input.pick(&[0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 2, 2, 2, 3, 5, 65]);
        let costs = input.one_in(2).then(|| {
            let mut costs = Box::new([input.pick(&[1, 1, 3, 255]); 256]);
            costs[1] = 0;
            for _ in 0..input.below(4) {
                costs[usize::from(input.pick(&PALETTE))] = input.byte();
            }
            costs
        });
        Self { moves, diagonal, agent_size, costs }
    }

    /// Valid for as long as `self` is.
    pub fn raw(&self) -> gw_rules {
        gw_rules {
            size: size_of::<gw_rules>() as u32,
            moves: self.moves,
            diagonal: self.diagonal,
            agent_size: self.agent_size,
            costs: self.costs.as_ref().map_or(ptr::null(), |costs| costs.as_ptr()),
        }
    }
}
