//! The unsafe blocks of the vector backends, reached directly so that each need not run a whole search.

use crate::simd::{Backend, ByteSet, CostLanes, LaneWork, Lanes, Line, NO_STEP, WideLine, WideSheet, truncated};
use std::array::from_fn;

/// Gives the result of each operation. Miri lacks the instructions behind the last four on WebAssembly.
struct EveryOperation;

impl LaneWork for EveryOperation {
    type Output = Vec<Line>;

    fn run<L: Lanes>(self, lanes: L) -> Vec<Line> {
        let square: [Line; 16] = from_fn(|y| from_fn(|x| (x * y + y) as u32));
        let [a, b] = [3, 10].map(|y| lanes.load(&square[y]));
        let mut results = [[0; 16]; 16];
        lanes.transpose(&square, &mut results);
        let sums = [lanes.add(a, b), lanes.mul(a, b), lanes.min(a, lanes.splat(20)), lanes.and(a, b)];
        let [before, after] = lanes.neighbours(a).map(|vector| lanes.store(vector));
        let inner = from_fn(|lane| if (1..15).contains(&lane) { before[lane] * 100 + after[lane] } else { 0 });
        let mut results = [&results[..], &sums.map(|vector| lanes.store(vector)), &[inner]].concat();
        if cfg!(not(target_family = "wasm")) {
            results.extend([lanes.store(lanes.blend(0x1248, a, b)), [lanes.lowest(b); 16]]);
            results.extend([lanes.store(lanes.select(a, 1, a, b)), [lanes.differences(a, sums[2]).into(); 16]]);
        }
        results
    }
}

/// The same for costs of 64 bits.
struct EveryWideOperation;

impl LaneWork for EveryWideOperation {
    type Output = Vec<WideLine>;

    fn run<L: Lanes>(self, lanes: L) -> Vec<WideLine> {
        let wide = lanes.wide();
        let square: WideSheet = from_fn(|y| from_fn(|x| ((x * y + y) as u64) << 30));
        let [a, b] = [3, 10].map(|y| wide.read(&square[y]));
        let mut flipped = [[0; 16]; 16];
        wide.flip(&square, &mut flipped);
        let steps = from_fn(|lane| if lane % 3 == 0 { NO_STEP } else { (lane as u32) << 27 });
        let least = wide.least(wide.after(a, &steps), b);
        let [before, after] = wide.beside(a).map(|costs| wide.written(costs));
        let inner = from_fn(|lane| if (1..15).contains(&lane) { before[lane] * 100 + after[lane] } else { 0 });
        [&flipped[..], &[wide.written(least), inner, [wide.differing(least, b).into(); 16]]].concat()
    }
}

/// `count` is how many there must be, so that a backend cannot drop out unnoticed.
pub fn lanes(count: usize) {
    let results: Vec<_> = Backend::available().map(|backend| backend.with_lanes(EveryOperation)).collect();
    assert_eq!(results, vec![Backend::Portable.with_lanes(EveryOperation); count]);
    let results: Vec<_> = Backend::available().map(|backend| backend.with_lanes(EveryWideOperation)).collect();
    assert_eq!(results, vec![Backend::Portable.with_lanes(EveryWideOperation); count]);
}

/// Packs a row of each of these widths, which ends where its block of memory does.
pub fn packing(widths: &[usize]) {
    let odd = ByteSet::nonzero_in(&from_fn(|byte| byte as u16 % 2));
    let rows: Vec<Box<[u8]>> = widths.iter().map(|&width| (0..width).map(|x| (3 * x) as u8).collect()).collect();
    for backend in Backend::available() {
        let mut packed = vec![[[0; 8]; 2]; rows.len()];
        backend.pack(&odd, rows.iter().zip(&mut packed).map(|(row, words)| (&row[..], &mut words[..])));
        for (words, width) in packed.iter().zip(widths) {
            let bits = u128::from_le_bytes(words.as_flattened().try_into().unwrap());
            assert_eq!(bits, (u128::MAX / 3 * 2) % (1 << width), "{backend:?}");
        }
    }
}

/// A patch holds any values off the map, so every float must be safe to convert.
pub fn truncating() {
    let values = [f32::NAN, f32::NEG_INFINITY, -1.0, 2.9, 3e9, f32::INFINITY];
    assert_eq!(values.map(truncated), [0, 0, 0, 2, 2_000_000_000, 2_000_000_000]);
}
