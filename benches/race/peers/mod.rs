//! Other people's path finders. Each is set up for the map before its time is taken.

pub mod crates;
pub mod program;
pub mod showing;
