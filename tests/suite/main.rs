//! The library's tests. Random cases are the same on each run unless GRIDWAVE_SEED is set to another number.

mod support;
mod tamper;

mod allocation;
mod buffers;
mod cliffs;
mod costs;
mod crowds;
mod edges;
mod edits;
mod fields;
mod floods;
#[cfg(target_os = "linux")]
mod footprint;
mod goal_costs;
mod golden;
mod header;
mod index;
mod large;
mod links;
mod live;
mod looks;
mod memory;
mod one_call;
mod outside_truth;
mod pitfalls;
mod prepared;
mod profiles;
mod refusals;
mod regions;
mod searches;
mod sliced;
mod terrain;
mod threads;
mod verdicts;
mod vision;
mod worlds;

use support::{abi, cases, client, generate, heap, oracle, reply};
