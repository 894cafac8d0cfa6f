//! What stops a run: a bad argument, an unreadable file or a peer that fails. A wrong answer panics instead.

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
