//! Scrambles numbers, for hashes and for choices that must look random and yet repeat.

/// 2^64 over the golden ratio. Its multiples are spread evenly, above all in their top bits.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// A one-to-one scramble, with the constants of SplitMix64.
#[inline(always)]
pub(crate) fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}
