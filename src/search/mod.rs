//! Queries: from a map and a question to a path, a list or a field.

mod closest;
mod engine;
mod field;
mod one_call;
mod options;
mod origins;
mod pages;
mod query;
mod range;
mod searcher;

pub use field::NO_DIRECTION;
pub use one_call::find_path;
#[cfg(test)]
pub(crate) use one_call::find_path_on;
pub use options::Options;
pub(crate) use query::Goals;
pub use range::Reach;
pub(crate) use searcher::Scratch;
pub use searcher::Searcher;
