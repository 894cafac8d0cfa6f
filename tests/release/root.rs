//! The part of the suite that `run` repeats against the release build.

// These three also serve the rest of the suite.
#[allow(dead_code)]
#[path = "../suite/cases.rs"]
mod cases;
#[allow(dead_code)]
#[path = "../suite/generate.rs"]
mod generate;
#[allow(dead_code)]
#[path = "../suite/oracle.rs"]
mod oracle;

#[path = "../suite/golden/mod.rs"]
mod golden;
#[path = "../suite/outside_truth/mod.rs"]
mod outside_truth;
