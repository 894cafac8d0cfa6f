//! WebAssembly's 128-bit vectors. A module cannot ask whether it has them, so they are chosen when it is compiled.

use super::{
    costs::WideArrays,
    lanes::Lanes,
    line::Line,
    pack::{ByteSet, Rows, pack_with},
};
use std::{arch::wasm32::*, array::from_fn, mem::transmute};

#[derive(Clone, Copy)]
pub(super) struct Simd128;

/// Sixteen lanes, four to a register.
type Quarters = [v128; 4];

#[inline(always)]
fn each_quarter(a: Quarters, b: Quarters, instruction: fn(v128, v128) -> v128) -> Quarters {
    from_fn(|quarter| instruction(a[quarter], b[quarter]))
}

/// All ones in the lanes that have this bit. A mask to test it with would be a constant, which V8 builds anew at each use.
#[inline(always)]
fn spread(words: Quarters, bit: u32) -> Quarters {
    from_fn(|quarter| i32x4_shr(i32x4_shl(words[quarter], 31 - bit), 31))
}

/// The columns of a 4x4 square. Each shuffle interleaves two halves, for which every CPU has one instruction.
#[inline(always)]
fn transpose_square([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let (low, high) = (u32x4_shuffle::<0, 4, 1, 5>, u32x4_shuffle::<2, 6, 3, 7>);
    let [left_ac, left_bd, right_ac, right_bd] = [low(a, c), low(b, d), high(a, c), high(b, d)];
    [low(left_ac, left_bd), high(left_ac, left_bd), low(right_ac, right_bd), high(right_ac, right_bd)]
}

impl Lanes for Simd128 {
    type Vector = Quarters;
    type Wide = WideArrays;

    #[inline(always)]
    fn wide(self) -> WideArrays {
        WideArrays
    }

    #[inline(always)]
    fn load(self, line: &Line) -> Quarters {
        // SAFETY: any 64 bytes are valid as four vectors.
        unsafe { transmute(*line) }
    }

    #[inline(always)]
    fn store(self, vector: Quarters) -> Line {
        // SAFETY: any 64 bytes are valid as sixteen integers.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Quarters {
        [u32x4_splat(value); 4]
    }

    #[inline(always)]
    fn add(self, a: Quarters, b: Quarters) -> Quarters {
        each_quarter(a, b, u32x4_add)
    }

    #[inline(always)]
    fn mul(self, a: Quarters, b: Quarters) -> Quarters {
        each_quarter(a, b, u32x4_mul)
    }

    #[inline(always)]
    fn min(self, a: Quarters, b: Quarters) -> Quarters {
        each_quarter(a, b, u32x4_min)
    }

    #[inline(always)]
    fn and(self, a: Quarters, b: Quarters) -> Quarters {
        each_quarter(a, b, v128_and)
    }

    #[inline(always)]
    fn select(self, words: Quarters, bit: u32, set: Quarters, clear: Quarters) -> Quarters {
        let has_bit = spread(words, bit);
        from_fn(|quarter| v128_bitselect(set[quarter], clear[quarter], has_bit[quarter]))
    }

    /// A selection is three instructions on x86-64, and raising the offer to all ones is one.
    #[inline(always)]
    fn min_unless(self, words: Quarters, bit: u32, old: Quarters, offered: Quarters) -> Quarters {
        self.min(old, each_quarter(offered, spread(words, bit), v128_or))
    }

    #[inline(always)]
    fn neighbours(self, vector: Quarters) -> [Quarters; 2] {
        let [a, b, c, d] = vector;
        [
            each_quarter([d, a, b, c], vector, u32x4_shuffle::<3, 4, 5, 6>),
            each_quarter(vector, [b, c, d, a], u32x4_shuffle::<1, 2, 3, 4>),
        ]
    }

    /// Narrowing the four comparisons into one register would be less work, but LLVM makes a dozen instructions of it.
    #[inline(always)]
    fn differences(self, a: Quarters, b: Quarters) -> u16 {
        let same = |quarter: usize| u32::from(u32x4_bitmask(u32x4_eq(a[quarter], b[quarter]))) << (4 * quarter);
        !(same(0) | same(1) | same(2) | same(3)) as u16
    }

    #[inline(never)]
    fn transpose(self, from: &[Line; 16], to: &mut [Line; 16]) {
        for (y, rows) in from.as_chunks::<4>().0.iter().enumerate() {
            let [a, b, c, d] = [self.load(&rows[0]), self.load(&rows[1]), self.load(&rows[2]), self.load(&rows[3])];
            let mut put = {
                #[inline(always)]
                |x: usize| {
                    for (line, column) in to[4 * x..].iter_mut().zip(transpose_square([a[x], b[x], c[x], d[x]])) {
                        // SAFETY: any 16 bytes are valid as four integers.
                        line.as_chunks_mut().0[y] = unsafe { transmute::<v128, [u32; 4]>(column) };
                    }
                }
            };
            put(0);
            put(1);
            put(2);
            put(3);
        }
    }
}

fn load_bytes(bytes: &[u8; 16]) -> v128 {
    // SAFETY: it reads the array's 16 bytes, and needs no alignment.
    unsafe { v128_load(bytes.as_ptr().cast()) }
}

/// Looks up sixteen cells at once in a [`ByteSet`]. A swizzle gives 0 for an index past 15, so a cell's low four
/// bits together with its top bit find its entry in one half of the set, and nothing in the other. Its high four
/// bits then pick the bit of that entry.
pub(super) fn pack<'a>(wanted: &ByteSet, rows: impl Rows<'a>) {
    let [low_half, high_half] = wanted.halves.each_ref().map(load_bytes);
    let powers_of_two = u64x2_splat(0x8040_2010_0804_0201);
    let classify = |cells: v128| {
        let low_index = v128_and(cells, u8x16_splat(0x8F));
        let high_index = v128_xor(low_index, u8x16_splat(0x80));
        let entry = v128_or(u8x16_swizzle(low_half, low_index), u8x16_swizzle(high_half, high_index));
        let bit = u8x16_swizzle(powers_of_two, u8x16_shr(cells, 4));
        u64::from(u8x16_bitmask(u8x16_eq(v128_and(entry, bit), bit)))
    };
    pack_with(rows, |chunk| {
        chunk.as_chunks().0.iter().rev().fold(0, |word, cells| word << 16 | classify(load_bytes(cells)))
    });
}
