//! Another static library made from Rust, for gridwave's to be linked beside.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches_a_panic() -> bool {
    std::panic::catch_unwind(|| panic!("this panic is meant")).is_err()
}
