//! Chooses instructions at run time. Every backend gives the same bits; only the speed differs.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod costs;
mod lanes;
mod line;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod pack;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

pub(crate) use costs::{CostLanes, DEAREST_STEP, FAR, NO_STEP, UNREACHED, WideLine, WideSheet};
pub(crate) use lanes::{LaneWork, Lanes};
pub(crate) use line::{Line, Sheet, each_lane, lanes_where, least_lane, truncated};
pub(crate) use pack::ByteSet;
use pack::{Rows, pack_with};

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

impl Backend {
    /// From the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Some(Self::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Self::Simd128),
        ]
        .into_iter()
        .flatten()
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    /// Whether it is so seldom used that its size matters more than its speed.
    #[inline(always)]
    pub fn is_built_for_size(self) -> bool {
        cfg!(target_arch = "x86_64") && self == Self::Portable
    }

    /// Runs `work` compiled for this backend. That reaches only what is inlined into it, which is why
    /// the hot loops and their helpers are `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) | Self::Avx512(avx512::Avx512(detected)) => detected.run(work),
            _ => run_plainly(work),
        }
    }

    /// As [`Self::run`], for the loops over long arrays that gain from the widest vectors.
    #[inline(always)]
    pub fn run_wide<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(detected) => detected.run(work),
            _ => self.run(work),
        }
    }

    /// Runs `work` with this backend's lanes, and compiled for it.
    #[inline(always)]
    pub fn with_lanes<W: LaneWork>(self, work: W) -> W::Output {
        match self {
            // A module that has vectors always uses them, so only its tests need the portable copy.
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            _ if self == Self::Simd128 || !cfg!(test) => run_plainly(
                #[inline(always)]
                || work.run(wasm::Simd128),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run(
                #[inline(always)]
                || work.run(detected),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(detected) => detected.run(
                #[inline(always)]
                || work.run(detected),
            ),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => work.run(neon::Neon),
            _ => run_plainly(
                #[inline(always)]
                || work.run(lanes::Portable),
            ),
        }
    }

    /// For each row of cells, sets a bit of its little-endian words for each cell in `wanted`, and clears the rest.
    pub fn pack<'a>(self, wanted: &ByteSet, rows: impl Rows<'a>) {
        match self {
            Self::Portable => pack_with(rows, |chunk| wanted.classify(chunk)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) | Self::Avx512(avx512::Avx512(detected)) => detected.pack(wanted, rows),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => neon::pack(wanted, rows),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => wasm::pack(wanted, rows),
        }
    }
}

/// Starts to bring an element into the cache, where the CPU has a way to. It may be beyond the end.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], index: usize) {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: every x86-64 CPU has the instruction, and it reads nothing, so any address will do.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
            values.as_ptr().wrapping_add(index).cast(),
        );
    }
    let _ = (values, index);
}

/// The numbers below `count`, for a loop whose body is too large to unroll. The compiler weighs a body before it makes
/// vector code of it, and so copies some sixteen times for no gain. It cannot when it does not know the count.
#[inline(always)]
pub(crate) fn rolled(count: usize) -> std::ops::Range<usize> {
    0..std::hint::black_box(count).min(count)
}

/// Runs one part of a loop. If the loop [is built for size](Backend::is_built_for_size), the part stays out of line, so
/// all its callers share one copy. Otherwise it is inlined into each. `for_size` must be a constant.
#[inline(always)]
pub(crate) fn shared_if<R>(for_size: bool, work: impl FnOnce() -> R) -> R {
    if for_size { run_plainly(work) } else { work() }
}

/// Runs `work` compiled for the target's baseline. Few x86-64 CPUs still need that, so there it is kept out of line
/// and compiled for size. In WebAssembly too it is out of line, as browsers optimise small functions sooner.
#[cfg_attr(target_arch = "x86_64", cold)]
#[cfg_attr(any(target_arch = "x86_64", target_arch = "wasm32"), inline(never))]
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "wasm32")), inline(always))]
fn run_plainly<R>(work: impl FnOnce() -> R) -> R {
    work()
}
