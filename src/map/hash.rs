//! Hashes of cells, rules and links, by which a sliced search knows that its grid has not changed.

use super::Layer;

/// Sums a hash of the place and contents of each 8-byte word that `len` bytes from `start` touch.
pub(super) fn hash_words(bytes: &[u8], start: usize, len: usize) -> u64 {
    let words = &bytes.as_chunks::<8>().0[start / 8..(start + len).div_ceil(8)];
    (start as u64 / 8..)
        .zip(words)
        .fold(0, |sum, (place, word)| sum.wrapping_add(mix(mix(place) ^ u64::from_le_bytes(*word))))
}

pub(super) fn hash_rules_and_links(layer: &Layer) -> u64 {
    let rules = &layer.rules;
    let settings = [rules.moves as u64, rules.diagonal as u64, rules.wrap_x.into(), rules.wrap_y.into()];
    let unit = [rules.get_agent_size(), rules.get_agent_height()].map(u64::from);
    let tables = rules
        .costs
        .iter()
        .zip(rules.barriers)
        .map(|(&cost, barrier)| u64::from(cost) << 16 | u64::from(barrier.bits()));
    let links =
        layer.links.list.iter().flat_map(|link| [link.from.packed(), link.to.packed(), link.extra_cost].map(u64::from));
    settings.into_iter().chain(unit).chain(tables).chain(links).fold(1, |hash, value| mix(hash ^ value).wrapping_add(1))
}

/// A one-to-one scramble, with the constants of SplitMix64.
pub(super) fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}
