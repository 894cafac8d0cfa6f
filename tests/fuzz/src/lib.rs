//! Fuzz targets that drive the C ABI.

// Links the exports that `abi` declares.
use gridwave as _;

pub mod abi;
pub mod calls;
mod heap;
mod input;
pub mod load;
mod map;
#[path = "../../suite/oracle.rs"]
pub mod oracle;
mod query;
