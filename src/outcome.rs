//! How a query that was not refused came out.

/// The answer to a valid query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The path reaches a goal.
    Found,
    /// No goal can be reached.
    NoPath,
    /// The unit does not fit at the start.
    StartBlocked,
    /// The unit does not fit at the goal.
    GoalBlocked,
    /// The path ends as near to a goal as it can; see [`Options::closest`](crate::Options::closest).
    Partial,
    /// A goal can be reached, but not within [`Options::max_cost`](crate::Options::max_cost). With an overlay, or where
    /// [`Grid::connected`](crate::Grid::connected) is [unsure](Self::Unsure), it may be that none can be reached
    /// at all.
    TooFar,
    /// From [`Grid::connected`](crate::Grid::connected) in a world with one-way steps or links: only a search can tell.
    Unsure,
}
