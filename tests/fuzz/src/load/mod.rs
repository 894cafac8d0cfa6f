//! Damages a saved index, repairs its envelope, and queries whatever still loads.

mod queries;
mod seeds;

use crate::{abi::*, client::CIndex, heap::Heap, input::Input, stored::Stored, tamper::*};
use queries::{check_exact, check_harmless};
use seeds::SEEDS;

pub fn run(bytes: &[u8]) {
    let input = &mut Input(bytes);
    let mut seed = &SEEDS[input.below(SEEDS.len())];
    // Landmarks take ten times as long to load as the rest. The fuzzer would spend most of its time on them, so a
    // checksum, which it cannot steer, turns most such inputs to another file.
    if seed.has_landmarks() && !crc32fast::hash(bytes).is_multiple_of(16) {
        seed = &SEEDS[0];
    }
    let file = forge(input, seed.clone());
    if input.one_in(32) {
        return check_broken_envelope(input, file);
    }
    let heap = Heap::default();
    if input.one_in(16) {
        heap.fail_after(input.below(64));
    }
    match CIndex::load(&heap, &file) {
        Ok(index) => {
            assert_eq!(index.bytes(), heap.held());
            check_loaded(input, &index, &file, seed);
        }
        Err(GW_ERROR_OUT_OF_MEMORY) => assert!(heap.take_failure(), "no allocation failed"),
        Err(status) => assert!(status == GW_ERROR_INDEX_DAMAGED && body_of(&file) != seed.body(), "status {status}"),
    }
    assert_in_proportion(&heap, INDEX_BYTES_PER_BYTE, weight(&file));
    assert_eq!(heap.held(), 0, "leaked");
}

fn forge(input: &mut Input, mut stored: Stored) -> Vec<u8> {
    if !input.one_in(4) {
        stored.route_to_accelerator();
    }
    let piece = input.below(8);
    let mut spoil = |bytes: &mut Vec<u8>| {
        for _ in 0..input.between(1, 3) {
            damage(bytes, |bound| input.below(bound));
        }
    };
    match piece {
        0..4 => spoil(&mut stored.accelerator),
        4 => spoil(&mut stored.routing),
        5 => {
            // An accelerator would refuse nearly every map but its own.
            stored.drop_accelerator();
            spoil(&mut stored.map);
        }
        6 => spoil(&mut stored.map),
        _ => {
            let mut body = stored.body();
            spoil(&mut body);
            return stored.sealed(&body);
        }
    }
    stored.sealed(&stored.body())
}

/// Any change to one byte of a sealed file is noticed, and named by the field that it is in.
fn check_broken_envelope(input: &mut Input, mut file: Vec<u8>) {
    let at = if input.one_in(2) { input.below(file.len()) } else { input.below(20) };
    let before = file[at];
    file[at] ^= input.between(1, 255) as u8;
    let expected = match at {
        0..8 => GW_ERROR_INDEX_FOREIGN,
        8..12 if at > 8 || file[at] > 3 => GW_ERROR_INDEX_NEWER,
        12..20 if file[at] > before => GW_ERROR_INDEX_TRUNCATED,
        _ => GW_ERROR_INDEX_DAMAGED,
    };
    let heap = Heap::default();
    assert_eq!((CIndex::load(&heap, &file).err(), heap.peak()), (Some(expected), 0));
}

fn check_loaded(input: &mut Input, index: &CIndex, file: &[u8], seed: &Stored) {
    let stored = Stored::split(file);
    assert!(stored.has_accelerator() || index.contents() == GW_INDEX_MAP_ONLY);
    if !stored.has_accelerator() || stored.map == seed.map && stored.accelerator == seed.accelerator {
        check_exact(input, index, &stored.model());
    } else {
        check_harmless(input, index, weight(file));
    }
    // Earlier versions are saved again as version 3, and corners with a core as no accelerator.
    if stored.version() == 3 && input.one_in(4) {
        let saved = index.save();
        let kinds = [stored.accelerator[0], Stored::split(&saved).accelerator[0]];
        // A negative zero is saved as a positive one.
        let has_negative_zero = file.windows(4).any(|bytes| bytes == (-0.0_f32).to_le_bytes());
        assert!(saved == file || kinds == [1, 0] || has_negative_zero, "loading changed the bytes");
    }
}

/// The length that memory must be in proportion to. A grid pays for whole blocks of 64 by 64 cells however thin its
/// map is, so a map that the file is long enough to hold counts as 16 lines thicker, at a bit a cell.
fn weight(file: &[u8]) -> usize {
    let sides = file[20..].as_chunks().0.iter().take(2).map(|&side| u32::from_le_bytes(side) as usize);
    let is_held = sides.clone().fold(1, usize::saturating_mul) / 8 <= file.len();
    file.len() + sides.max().filter(|_| is_held).map_or(0, |longer| longer.min(32_768) * 16 / 8)
}
