//! What an accelerator has to say about two open points.

use crate::cost::Cost;

pub(super) enum Verdict {
    /// A cheapest path is in the trail, and costs this.
    Path(Cost),
    NoPath,
    /// The grid must be searched.
    Unknown,
}
