//! The types of C itself.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(super) use libc::{c_char, c_void, size_t};
// Bare WebAssembly has no C library.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(super) use {
    std::ffi::{c_char, c_void},
    usize as size_t,
};
