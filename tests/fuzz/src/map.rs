//! Maps, drawn from a few bytes each.

use crate::{abi::*, client::Rows, generate::Map, input::Input};

/// Floor and wall under most rules, then bytes from other parts of a table.
pub const PALETTE: [u8; 8] = [0, 1, 2, 3, 6, 127, 128, 255];

/// Enough for a map of two blocks by two.
const MOST_CELLS: i32 = 70 * 70;

/// A map with padding between its rows, and none after the last.
pub struct Strided {
    bytes: Box<[u8]>,
    width: i32,
    height: i32,
    stride: i32,
}

impl<'a> From<&'a Strided> for Rows<'a> {
    fn from(&Strided { ref bytes, width, height, stride }: &'a Strided) -> Self {
        Self { bytes, width, height, stride }
    }
}

impl Map {
    /// Most are small. The rest cross the edges of tiles and blocks, mostly one way only so that they stay quick.
    pub fn draw(input: &mut Input) -> Self {
        let mut side = || match input.byte() {
            byte @ ..216 => 1 + i32::from(byte) % 18,
            byte @ ..236 => i32::from(byte - 216) + 19,
            byte @ ..250 => i32::from(byte - 236) + 56,
            byte => i32::from(byte - 250) + 126,
        };
        let [width, height] = [side(), side()];
        Self::draw_sized(input, width, height.min(MOST_CELLS / width))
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

    pub fn strided(&self, input: &mut Input) -> Strided {
        let padding = input.pick(&[None, Some(0), Some(1), Some(67)]);
        let rows: Vec<_> = self.cells.chunks(self.width as usize).collect();
        Strided {
            bytes: rows.join(&vec![0; padding.unwrap_or(0)][..]).into(),
            width: self.width,
            height: self.height,
            stride: padding.map_or(0, |padding| self.width + padding as i32),
        }
    }
}
