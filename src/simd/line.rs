//! Arrays of sixteen values, and loops over them that the compiler turns into vector code.

/// The values of sixteen lanes, in memory.
pub(crate) type Line = [u32; 16];
/// Sixteen lines: a value for each point of a square.
pub(crate) type Sheet = [Line; 16];

/// As `array::from_fn`, but always inlined, and so compiled for the backend that it is used in.
#[inline(always)]
pub(crate) fn each_lane<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; 16] {
    let mut line = [T::default(); 16];
    for (lane, slot) in line.iter_mut().enumerate() {
        *slot = value(lane);
    }
    line
}

/// A bit for each lane that passes a test.
#[inline(always)]
pub(crate) fn lanes_where(test: impl Fn(usize) -> bool) -> u16 {
    let mut bits = 0;
    for lane in 0..16 {
        bits |= u32::from(test(lane)) << lane;
    }
    bits as u16
}

/// As `value as u32` for values below 2 * 10^9. That cast saturates, which keeps a loop from becoming vector code.
#[inline(always)]
pub(crate) fn truncated(value: f32) -> u32 {
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < 2e9 { value } else { 2e9 };
    // SAFETY: the comparisons leave a number from 0 to 2 * 10^9, even for NaN, and that fits.
    unsafe { value.to_int_unchecked::<i32>() as u32 }
}

/// The lowest value of a line.
#[inline(always)]
pub(crate) fn least_lane(line: Line) -> u32 {
    let mut least = u32::MAX;
    for value in &line {
        least = least.min(*value);
    }
    least
}
