//! 64-bit Arm, where NEON is always present.

use super::{ByteSet, Rows, pack_with};
use std::arch::aarch64::*;

pub(super) fn pack<'a>(floor: &ByteSet, rows: impl Rows<'a>) {
    // SAFETY: this file is compiled only where NEON is enabled. The loads read the 32 bytes of
    // `halves` and the 64 of a chunk, and need no alignment.
    unsafe {
        let table = vld1q_u8_x2(floor.halves.as_ptr().cast());
        let powers_of_two = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let classify = |bytes: uint8x16_t| {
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
