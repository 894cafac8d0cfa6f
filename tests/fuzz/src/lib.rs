//! Fuzz targets that drive the C ABI.

// Links the exports that `abi` declares.
#[cfg(feature = "engine")]
use gridwave as _;

#[path = "../../suite/abi.rs"]
pub mod abi;
pub mod calls;
#[path = "../../suite/heap.rs"]
pub mod heap;
mod input;
pub mod load;
mod map;
#[path = "../../suite/oracle.rs"]
pub mod oracle;
mod query;
#[path = "../../suite/reply.rs"]
mod reply;
#[path = "../../suite/tamper.rs"]
mod tamper;
