//! The CRC-32 that ends a stored index.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(super) use crc32fast::hash as checksum;

/// A page downloads the module, and crc32fast's tables are 16 KB that do not compress. So they are worked out here.
///
/// `tables[n][byte]` is the remainder of a byte that has `n` zeroes after it. The remainder of eight bytes is then the
/// exclusive or of eight entries, none of which waits for another.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(super) fn checksum(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let mut tables = [[0; 256]; 8];
    for byte in 0..256 {
        let mut remainder = byte as u32;
        for table in &mut tables {
            remainder = (0..8).fold(remainder, |bits, _| (bits >> 1) ^ ((bits & 1) * POLYNOMIAL));
            table[byte] = remainder;
        }
    }
    let (words, tail) = bytes.as_chunks();
    let remainder = words.iter().fold(u32::MAX, |before, &word| {
        let word = u64::from_le_bytes(word) ^ u64::from(before);
        (0..8).fold(0, |sum, place| sum ^ tables[7 - place][usize::from((word >> (8 * place)) as u8)])
    });
    !tail.iter().fold(remainder, |before, &byte| (before >> 8) ^ tables[0][usize::from(before as u8 ^ byte)])
}
