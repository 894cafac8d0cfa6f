//! Turns the fuzzer's bytes into choices. Once they run out, every choice is the first.

use crate::generate::Random;

pub struct Input<'a>(pub &'a [u8]);

impl Input<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    /// Takes no more bytes than `bound` needs.
    pub fn below(&mut self, bound: usize) -> usize {
        let bytes = (usize::BITS - (bound - 1).leading_zeros()).div_ceil(8);
        (0..bytes).fold(0, |value, _| value << 8 | usize::from(self.byte())) % bound
    }

    /// Both ends are included.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least + 1) as usize) as i32
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds / 2
    }

    /// For a bulk of choices that need not follow the input one by one.
    pub fn random(&mut self) -> Random {
        Random((self.below(1 << 16) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
