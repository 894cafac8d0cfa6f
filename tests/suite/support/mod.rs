//! What the suite, the tests of backends and the fuzzers share. No test lives here.

pub mod abi;
pub mod client;
pub mod generate;
pub mod heap;
pub mod oracle;
pub mod reply;

// These two use the Rust API, which the fuzzers leave alone.
#[cfg(test)]
pub mod cases;
#[cfg(test)]
pub mod golden;
