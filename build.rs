//! Generates the C header from `src/ffi` into `OUT_DIR`; a test compares it with `include/gridwave.h`.

use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=src/ffi");
    let variable = |name: &str| env::var(name).expect("cargo sets this variable");
    let mut config = cbindgen::Config::from_file("src/ffi/cbindgen.toml").expect("the cbindgen settings load");
    config.header = Some(fs::read_to_string("src/ffi/preamble.txt").expect("the preamble is readable"));
    config.after_includes = Some(format!(
        "\n// The version of this header. gw_version() gives that of the library.\n\
         #define GW_VERSION_MAJOR {}\n#define GW_VERSION_MINOR {}\n#define GW_VERSION_PATCH {}\n\
         #define GW_VERSION (GW_VERSION_MAJOR * 1000000 + GW_VERSION_MINOR * 1000 + GW_VERSION_PATCH)\n{}",
        variable("CARGO_PKG_VERSION_MAJOR"),
        variable("CARGO_PKG_VERSION_MINOR"),
        variable("CARGO_PKG_VERSION_PATCH"),
        include_str!("src/ffi/macros.txt"),
    ));
    // Naming the source file keeps cbindgen from running `cargo metadata`, which offline builds lack.
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/ffi/mod.rs")
        .generate()
        .expect("cbindgen parses src/ffi")
        .write_to_file(Path::new(&variable("OUT_DIR")).join("gridwave.h"));
}
