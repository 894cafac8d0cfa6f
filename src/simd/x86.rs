//! x86-64 with AVX2 and the bit instructions that came with it, and with AVX-512.

use super::{ByteSet, Rows, pack_with};
use std::arch::{is_x86_feature_detected as has, x86_64::*};

const POWERS_OF_TWO: i64 = 0x8040_2010_0804_0201_u64 as i64;

/// Proof that the CPU has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")).then_some(Self(()))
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
        unsafe { pack_avx2(floor, rows) }
    }
}

/// Proof that the CPU has all that and AVX-512 with VBMI. The older CPUs that slow down for AVX-512 lack VBMI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(pub(super) Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect()
            .filter(|_| {
                has!("avx512f") && has!("avx512bw") && has!("avx512cd") && has!("avx512vl") && has!("avx512vbmi")
            })
            .map(Self)
    }

    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(work) }
    }

    pub fn pack<'a>(self, floor: &ByteSet, rows: impl Rows<'a>) {
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { pack_avx512(floor, rows) }
    }
}

fn load_half(half: &[u8; 16]) -> __m128i {
    // SAFETY: `half` is 16 readable bytes, and the load needs no alignment.
    unsafe { _mm_loadu_si128(half.as_ptr().cast()) }
}

#[target_feature(enable = "avx2")]
fn pack_avx2<'a>(floor: &ByteSet, rows: impl Rows<'a>) {
    let low = _mm256_broadcastsi128_si256(load_half(&floor.halves[0]));
    let high = _mm256_broadcastsi128_si256(load_half(&floor.halves[1]));
    let classify = |cells: &[u8; 32]| {
        // SAFETY: `cells` is 32 readable bytes, and the load needs no alignment.
        let bytes = unsafe { _mm256_loadu_si256(cells.as_ptr().cast()) };
        // A shuffle gives 0 where the index has its top bit set, so each table answers for its own half.
        let flipped = _mm256_xor_si256(bytes, _mm256_set1_epi8(i8::MIN));
        let entry = _mm256_or_si256(_mm256_shuffle_epi8(low, bytes), _mm256_shuffle_epi8(high, flipped));
        let shift = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(7));
        let bit = _mm256_shuffle_epi8(_mm256_set1_epi64x(POWERS_OF_TWO), shift);
        u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(entry, bit), bit)) as u32)
    };
    pack_with(rows, |chunk| {
        let halves = chunk.as_chunks::<32>().0;
        classify(&halves[0]) | classify(&halves[1]) << 32
    });
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn pack_avx512<'a>(floor: &ByteSet, rows: impl Rows<'a>) {
    let low = _mm512_broadcast_i32x4(load_half(&floor.halves[0]));
    let high = _mm512_broadcast_i32x4(load_half(&floor.halves[1]));
    pack_with(rows, |chunk| {
        // SAFETY: `chunk` is 64 readable bytes, and the load needs no alignment.
        let bytes = unsafe { _mm512_loadu_si512(chunk.as_ptr().cast()) };
        let flipped = _mm512_xor_si512(bytes, _mm512_set1_epi8(i8::MIN));
        let entry = _mm512_or_si512(_mm512_shuffle_epi8(low, bytes), _mm512_shuffle_epi8(high, flipped));
        // The table repeats every eight bytes, so the index needs no mask.
        _mm512_test_epi8_mask(
            entry,
            _mm512_permutexvar_epi8(_mm512_srli_epi16(bytes, 4), _mm512_set1_epi64(POWERS_OF_TWO)),
        )
    });
}
