//! A tour that enters each unsafe block of the library on tiny maps, as Miri is far too slow for the suite.

#[path = "../../suite/support/abi.rs"]
mod abi;
mod backends;
mod engines;
mod exports;
mod memory;
mod owners;
mod scene;
#[allow(dead_code, unused_imports, reason = "it also serves the library")]
#[path = "../../../src/simd/mod.rs"]
mod simd;

// Links the functions that `abi` declares.
use gridwave as _;

/// The portable backend, and one for each instruction set that is compiled in.
const BACKENDS: usize = 1
    + cfg!(target_feature = "avx2") as usize
    + cfg!(any(target_feature = "avx512f", target_feature = "neon", target_feature = "simd128")) as usize;

fn main() {
    backends::lanes(BACKENDS);
    backends::truncating();
    // Miri lacks an instruction that each of the other backends needs to pack a row, and every search packs.
    if cfg!(target_arch = "x86_64") {
        backends::packing(&[5, 64, 70]);
        engines::tiles();
        engines::wide_tiles();
    }
    // The rest has no unsafe block that depends on the backend.
    if BACKENDS == 1 {
        exports::one_call();
        exports::struct_sizes();
        exports::grids();
        exports::queries();
        exports::indexes();
        exports::fields();
        exports::crowds();
        engines::even_ground();
        engines::turning_tiles();
        owners::reserving();
        owners::shared_heights();
        #[cfg(not(target_family = "wasm"))]
        owners::threads();
    }
    #[cfg(target_family = "wasm")]
    exports::host_buffers();
}
