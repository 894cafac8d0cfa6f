//! x86-64 with AVX-512F. It holds sixteen lanes in one register, and leaves work on bytes to AVX2.

use super::{Lanes, Line, avx2::Avx2};
use std::{
    arch::{is_x86_feature_detected as has, x86_64::*},
    mem::transmute,
};

/// Proof that the CPU has AVX-512F, and all that [`Avx2`] needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(pub(super) Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| has!("avx512f")).map(Self)
    }

    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { enabled(work) }
    }
}

/// Defines an operation that is one instruction.
macro_rules! one_instruction {
    ($($name:ident => $instruction:ident -> $output:ty,)*) => {$(
        #[inline(always)]
        fn $name(self, a: __m512i, b: __m512i) -> $output {
            // SAFETY: `self` proves that the CPU has AVX-512F.
            unsafe { $instruction(a, b) }
        }
    )*};
}

impl Lanes for Avx512 {
    type Vector = __m512i;

    one_instruction! {
        add => _mm512_add_epi32 -> __m512i,
        mul => _mm512_mullo_epi32 -> __m512i,
        min => _mm512_min_epu32 -> __m512i,
        and => _mm512_and_si512 -> __m512i,
        differences => _mm512_cmpneq_epi32_mask -> u16,
    }

    #[inline(always)]
    fn load(self, line: &Line) -> __m512i {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute(*line) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> Line {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn select(self, words: __m512i, bit: u32, set: __m512i, clear: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { _mm512_mask_blend_epi32(_mm512_test_epi32_mask(words, self.splat(1 << bit)), clear, set) }
    }

    #[inline(always)]
    fn neighbours(self, vector: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves that the CPU has AVX-512F.
        unsafe { [_mm512_alignr_epi32::<15>(vector, vector), _mm512_alignr_epi32::<1>(vector, vector)] }
    }

    #[inline(always)]
    fn transpose(self, from: &[Line; 16], to: &mut [Line; 16]) {
        self.0.transpose(from, to);
    }
}
