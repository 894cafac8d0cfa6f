//! The committed header.

use std::fs;

#[test]
fn the_committed_header_is_the_generated_one() {
    let generated = concat!(env!("OUT_DIR"), "/gridwave.h");
    let committed = concat!(env!("CARGO_MANIFEST_DIR"), "/include/gridwave.h");
    assert!(
        fs::read(generated).unwrap() == fs::read(committed).unwrap(),
        "include/gridwave.h is stale. Refresh it with:\n    cp '{generated}' '{committed}'"
    );
}
