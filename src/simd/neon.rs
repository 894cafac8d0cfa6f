//! 64-bit Arm, where NEON is always present.

use super::{
    costs::WideArrays,
    lanes::Lanes,
    line::Line,
    pack::{ByteSet, Rows, pack_with},
};
use std::{arch::aarch64::*, array::from_fn, mem::transmute};

#[derive(Clone, Copy)]
pub(super) struct Neon;

/// Defines an operation that is one instruction on each quarter of the lanes.
macro_rules! on_quarters {
    ($($name:ident => $instruction:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            // SAFETY: this file is compiled only where NEON is enabled.
            from_fn(|quarter| unsafe { $instruction(a[quarter], b[quarter]) })
        }
    )*};
}

impl Lanes for Neon {
    type Vector = [uint32x4_t; 4];
    type Wide = WideArrays;

    #[inline(always)]
    fn wide(self) -> WideArrays {
        WideArrays
    }

    on_quarters! {
        add => vaddq_u32,
        mul => vmulq_u32,
        min => vminq_u32,
        and => vandq_u32,
    }

    #[inline(always)]
    fn load(self, line: &Line) -> Self::Vector {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute(*line) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Line {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Self::Vector {
        self.load(&[value; 16])
    }

    #[inline(always)]
    fn select(self, words: Self::Vector, bit: u32, set: Self::Vector, clear: Self::Vector) -> Self::Vector {
        // SAFETY: this file is compiled only where NEON is enabled.
        from_fn(|quarter| unsafe {
            vbslq_u32(vtstq_u32(words[quarter], vdupq_n_u32(1 << bit)), set[quarter], clear[quarter])
        })
    }

    #[inline(always)]
    fn neighbours(self, vector: Self::Vector) -> [Self::Vector; 2] {
        // SAFETY: this file is compiled only where NEON is enabled.
        unsafe {
            [
                from_fn(|quarter| vextq_u32::<3>(vector[(quarter + 3) % 4], vector[quarter])),
                from_fn(|quarter| vextq_u32::<1>(vector[quarter], vector[(quarter + 1) % 4])),
            ]
        }
    }

    #[inline(always)]
    fn differences(self, a: Self::Vector, b: Self::Vector) -> u16 {
        let bits = self.load(&from_fn(|lane| 1 << lane));
        // SAFETY: this file is compiled only where NEON is enabled.
        unsafe {
            let differing = |quarter: usize| vbicq_u32(bits[quarter], vceqq_u32(a[quarter], b[quarter]));
            vaddvq_u32(vorrq_u32(vorrq_u32(differing(0), differing(1)), vorrq_u32(differing(2), differing(3)))) as u16
        }
    }

    /// Interleaving the first and third of four rows, and the second and fourth, twice over transposes a 4x4 square.
    #[inline(always)]
    fn transpose(self, from: &[Line; 16], to: &mut [Line; 16]) {
        for (x, lines) in to.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let squares: [[uint32x4_t; 4]; 4] = from_fn(|y| {
                // SAFETY: this file is compiled only where NEON is enabled.
                let interleave = |[a, b, c, d]: [uint32x4_t; 4]| unsafe {
                    [vzip1q_u32(a, c), vzip2q_u32(a, c), vzip1q_u32(b, d), vzip2q_u32(b, d)]
                };
                interleave(interleave(from_fn(|row| self.load(&from[4 * y + row])[x])))
            });
            *lines = from_fn(|column| self.store(from_fn(|y| squares[y][column])));
        }
    }
}

pub(super) fn pack<'a>(wanted: &ByteSet, rows: impl Rows<'a>) {
    // SAFETY: this file is compiled only where NEON is enabled. The loads read the 32 bytes of
    // `halves` and the 64 of a chunk, and need no alignment.
    unsafe {
        let table = vld1q_u8_x2(wanted.halves.as_ptr().cast());
        let powers_of_two = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let classify = |bytes: uint8x16_t| {
            // One lookup takes both halves, so a cell's top bit is moved down beside its low four.
            let entry = vqtbl2q_u8(table, vsliq_n_u8::<4>(bytes, vshrq_n_u8::<7>(bytes)));
            let bit = vqtbl1q_u8(powers_of_two, vshrq_n_u8::<4>(bytes));
            vandq_u8(vtstq_u8(entry, bit), powers_of_two)
        };
        pack_with(rows, |chunk| {
            let uint8x16x4_t(a, b, c, d) = vld1q_u8_x4(chunk.as_ptr());
            // Each lane holds its own bit, so three rounds of pairwise sums gather eight lanes to a byte.
            let quarters = vpaddq_u8(vpaddq_u8(classify(a), classify(b)), vpaddq_u8(classify(c), classify(d)));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(quarters, quarters)))
        });
    }
}
