//! Seeded numbers.

use std::{env, ops::Range};

/// A 64-bit linear congruential generator, of which only the high half is used.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, count: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * count as u64) >> 32) as i32
    }

    /// Both ends included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below(high - low + 1)
    }

    pub fn one_in(&mut self, count: i32) -> bool {
        self.below(count) == 0
    }

    pub fn of(&mut self, bytes: Range<u8>) -> u8 {
        bytes.start + self.below(bytes.len() as i32) as u8
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as i32) as usize]
    }
}

/// Each test gives its own `stream`. Set GRIDWAVE_SEED to a number to try other cases.
pub fn seeded(stream: u64) -> Random {
    let seed: u64 = env::var("GRIDWAVE_SEED").map_or(0, |seed| seed.parse().expect("GRIDWAVE_SEED is a number"));
    println!("GRIDWAVE_SEED={seed}");
    Random(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ stream << 40)
}
