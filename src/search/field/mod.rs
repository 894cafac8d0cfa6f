//! Flow fields: from every cell, the cost and the first step to the nearest end.
//!
//! A field is a search backward from the ends, with no estimate, on the tiles. A [`Flood`](flood::Flood) drives that
//! only as far as each question needs, and [`mend`]s it after an edit. A [`Field`] keeps one from call to call, and
//! notices the edits. A [one-off field](once) floods everything and [writes](arrays) it out, or on even ground in
//! narrow places runs a [wave](waves) instead. Where several steps are equally cheap, [`straight`] and [`ties`] choose.

mod arrays;
mod ask;
mod changes;
mod directions;
mod distances;
mod ends;
mod flood;
mod kept;
mod mend;
mod once;
mod question;
mod straight;
mod ties;
mod waves;
mod waypoints;
mod work_list;

pub(crate) use arrays::Arrays;
pub use directions::NO_DIRECTION;
pub(crate) use distances::Distances;
pub use kept::{Field, Guidance};
pub(crate) use once::FlowFields;
pub(crate) use question::FieldQuestion;
