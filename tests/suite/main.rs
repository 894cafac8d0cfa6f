//! The library's tests. Random cases are the same on each run unless GRIDWAVE_SEED is set to another number.

mod abi;
mod cases;
mod client;
mod generate;
mod heap;
mod oracle;
mod reply;
mod tamper;

mod allocation;
mod buffers;
mod edges;
mod edits;
mod floods;
#[cfg(target_os = "linux")]
mod footprint;
mod golden;
mod header;
mod index;
mod one_call;
mod outside_truth;
mod pitfalls;
mod refusals;
mod searches;
mod sliced;
mod threads;
