//! Queries: from a map and a question to a path, a list or a field.

mod closest;
mod direct;
mod engine;
mod estimate;
mod field;

mod goals;
mod landmarks;
mod needs;
mod one_call;
mod options;
mod pages;
mod passes;
mod paths;
mod prepare;
mod query;
mod range;
mod reach;
mod sift;
mod task;

pub(crate) use direct::find_direct;
#[cfg(test)]
pub(crate) use engine::Kind;
#[cfg(test)]
pub(crate) use engine::expansions;
pub(crate) use field::{Arrays, Distances, FieldQuestion, FlowFields};
pub use field::{Field, Guidance, NO_DIRECTION};
pub(crate) use goals::Area;
pub(crate) use needs::Needs;
pub use one_call::find_path;
#[cfg(test)]
pub(crate) use one_call::find_path_on;
pub use options::Options;
pub(crate) use paths::Paths;
pub(crate) use query::Asked;
pub(crate) use range::Ranges;
pub use reach::Reach;
