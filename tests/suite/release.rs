//! A second root for the part of the suite that `tests/release/run` repeats against the release build.

#[allow(dead_code, unused_imports, reason = "it also serves the rest of the suite")]
mod support;

mod golden;
mod outside_truth;

use support::{cases, generate, oracle};
