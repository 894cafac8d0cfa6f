//! Damages a stored index and repairs its envelope, so that the damage gets past the checksum.

use crate::{abi::*, heap::Heap};

/// The magic number and the version, which the length follows.
const SIGNATURE: usize = 12;
const HEADER: usize = SIGNATURE + 8;
const CHECKSUM: usize = 4;

/// An index in each released format and each regime. `index::frozen` says what is in them.
pub const FROZEN: [&[u8]; 13] = [
    include_bytes!("frozen/index-v1.bin"),
    include_bytes!("frozen/index-v1-four-way.bin"),
    include_bytes!("frozen/index-v1-partial-labels.bin"),
    include_bytes!("frozen/index-v1-core.bin"),
    include_bytes!("frozen/index-v1-no-hierarchy.bin"),
    include_bytes!("frozen/index-v2-corners.bin"),
    include_bytes!("frozen/index-v2-points.bin"),
    include_bytes!("frozen/index-v2-atlas.bin"),
    include_bytes!("frozen/index-v2-landmarks.bin"),
    include_bytes!("frozen/index-v3-hills.bin"),
    include_bytes!("frozen/index-v3-landmarks.bin"),
    include_bytes!("frozen/index-v3-corners.bin"),
    include_bytes!("frozen/index-v3-atlas.bin"),
];

/// A stored byte holds up to 8 cells. Landmarks take up to 24 bytes for each of them, and a search more.
pub const INDEX_BYTES_PER_BYTE: usize = 512;
pub const SEARCHER_BYTES_PER_BYTE: usize = 1024;
const FIXED_BYTES: usize = 256 << 10;

pub fn assert_in_proportion(heap: &Heap, ratio: usize, length: usize) {
    assert!(heap.peak() <= FIXED_BYTES + ratio * length, "took {} bytes for {length}", heap.peak());
}

/// Some damage shows only once a query walks into it.
pub fn is_allowed(query_status: gw_status) -> bool {
    query_status >= 0 || query_status == GW_ERROR_INDEX_DAMAGED
}

pub fn body_of(saved: &[u8]) -> Vec<u8> {
    saved[HEADER..saved.len() - CHECKSUM].to_vec()
}

/// `below` chooses a number under the bound that it is given.
pub fn damage(body: &mut Vec<u8>, mut below: impl FnMut(usize) -> usize) {
    if body.is_empty() {
        return;
    }
    let (kind, size) = (below(9), body.len().min(1 << below(4)));
    let [at, other] = [(); 2].map(|()| below(body.len() - size + 1));
    match kind {
        0 => body[at] ^= 1 << below(8),
        1 => body[at] = body[at].wrapping_add(below(256) as u8),
        2 => body[at..at + size].fill_with(|| below(256) as u8),
        3 => body[at..at + size].fill([0, 255][below(2)]),
        4 => body.copy_within(other..other + size, at),
        5 => (0..size).for_each(|offset| body.swap(at + offset, other + offset)),
        6 => drop(body.drain(at..at + size)),
        7 => drop(body.splice(at..at, (0..size * (1 + other % 8)).map(|_| below(256) as u8))),
        _ => body.truncate(at),
    }
}

/// Puts `body` in an envelope of the same version as `saved` has.
pub fn seal(saved: &[u8], body: &[u8]) -> Vec<u8> {
    let mut bytes = [&saved[..SIGNATURE], &((HEADER + body.len() + CHECKSUM) as u64).to_le_bytes(), body].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    // With no spare capacity, a sanitizer sees a read past the end.
    bytes.shrink_to_fit();
    bytes
}
