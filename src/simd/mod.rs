//! Chooses instructions at run time. Every backend gives the same bits; only the speed differs.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

pub(crate) use lanes::{LaneWork, Lanes, Line, each_lane, lanes_where, least_lane};

/// The byte values that are floor, laid out for lookup by byte shuffle: bit `byte >> 4 & 7` of
/// `halves[byte >> 7][byte & 15]`.
#[derive(Clone, Copy)]
pub(crate) struct ByteSet {
    halves: [[u8; 16]; 2],
}

impl ByteSet {
    /// The bytes whose entry in `table` is not 0.
    pub fn nonzero_in(table: &[u16; 256]) -> Self {
        let mut halves = [[0; 16]; 2];
        for (high, entries) in table.as_chunks::<16>().0.iter().enumerate() {
            for (bits, &entry) in halves[high >> 3].iter_mut().zip(entries) {
                *bits |= u8::from(entry != 0) << (high & 7);
            }
        }
        Self { halves }
    }

    fn classify(&self, cells: &[u8; 64]) -> u64 {
        cells.iter().rev().fold(0, |word, &byte| {
            word << 1 | u64::from(self.halves[usize::from(byte >> 7)][usize::from(byte & 15)] >> (byte >> 4 & 7) & 1)
        })
    }
}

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
            Self::Portable => run_plainly(
                #[inline(always)]
                || work.run(lanes::Portable),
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
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => work.run(wasm::Simd128),
        }
    }

    /// For each row of cells, sets a bit of its little-endian words for each cell in `floor`, and clears the rest.
    pub fn pack<'a>(self, floor: &ByteSet, rows: impl Rows<'a>) {
        match self {
            Self::Portable => pack_with(rows, |chunk| floor.classify(chunk)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) | Self::Avx512(avx512::Avx512(detected)) => detected.pack(floor, rows),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => neon::pack(floor, rows),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => wasm::pack(floor, rows),
        }
    }
}

/// Runs `work` compiled for the target's baseline. Few x86-64 CPUs still need that, so there it is kept out of line
/// and compiled for size.
#[cfg_attr(target_arch = "x86_64", cold, inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
fn run_plainly<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Rows of cells, each with the words to pack it into.
pub(crate) trait Rows<'a>: Iterator<Item = (&'a [u8], &'a mut [[u8; 8]])> {}
impl<'a, T: Iterator<Item = (&'a [u8], &'a mut [[u8; 8]])>> Rows<'a> for T {}

#[inline(always)]
fn pack_with<'a>(rows: impl Rows<'a>, classify: impl Fn(&[u8; 64]) -> u64) {
    for (cells, words) in rows {
        let (chunks, tail) = cells.as_chunks::<64>();
        for (chunk, word) in chunks.iter().zip(&mut *words) {
            *word = classify(chunk).to_le_bytes();
        }
        if !tail.is_empty() {
            // Nothing past the row may be read, so the last load overlaps the one before or takes a copy.
            let mut copy = [0; 64];
            let chunk = cells.last_chunk().unwrap_or_else(|| {
                copy[64 - tail.len()..].copy_from_slice(tail);
                &copy
            });
            words[chunks.len()] = (classify(chunk) >> (64 - tail.len())).to_le_bytes();
        }
    }
}
