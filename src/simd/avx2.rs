//! x86-64 with AVX2 and the bit instructions that came with it.

use super::{ByteSet, Rows, pack_with};
use std::arch::{is_x86_feature_detected, x86_64::*};

/// Proof that the CPU has the features that this file enables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Detected(());

impl Detected {
    pub fn on_this_cpu() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(work) }
    }

    pub fn pack<'a>(self, floor: &ByteSet, rows: impl Rows<'a>) {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { pack(floor, rows) }
    }
}

#[target_feature(enable = "avx2")]
fn pack<'a>(floor: &ByteSet, rows: impl Rows<'a>) {
    // SAFETY: each half is 16 readable bytes, and the load needs no alignment.
    let table = |half: &[u8; 16]| _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(half.as_ptr().cast()) });
    let (low, high) = (table(&floor.halves[0]), table(&floor.halves[1]));
    let powers_of_two = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
    let classify = |cells: &[u8; 32]| {
        // SAFETY: `cells` is 32 readable bytes, and the load needs no alignment.
        let bytes = unsafe { _mm256_loadu_si256(cells.as_ptr().cast()) };
        // A shuffle gives 0 where the index has its top bit set, so each table answers for its own half.
        let flipped = _mm256_xor_si256(bytes, _mm256_set1_epi8(i8::MIN));
        let entry = _mm256_or_si256(_mm256_shuffle_epi8(low, bytes), _mm256_shuffle_epi8(high, flipped));
        let bit =
            _mm256_shuffle_epi8(powers_of_two, _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(7)));
        u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(entry, bit), bit)) as u32)
    };
    pack_with(rows, |chunk| {
        let halves = chunk.as_chunks::<32>().0;
        classify(&halves[0]) | classify(&halves[1]) << 32
    });
}
