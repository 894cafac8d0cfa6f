//! A thin, safe client of the exported `gw_` functions. It checks on each call what the header promises of all.

mod objects;
mod queries;

pub use objects::*;
pub use queries::*;

use super::{
    abi::*,
    oracle::{Answer, Cell, Question, Status, Unit},
    reply::Reply,
};

pub fn raw_point((x, y): Cell) -> gw_point {
    gw_point { x, y }
}

pub fn raw_points(cells: &[Cell]) -> Vec<gw_point> {
    cells.iter().copied().map(raw_point).collect()
}

pub fn raw_pair(start: Cell, goal: Cell) -> gw_pair {
    gw_pair { start: raw_point(start), goal: raw_point(goal) }
}

/// Valid for as long as `unit` is.
pub fn raw_rules(unit: &Unit) -> gw_rules {
    let (size, diagonal) = (size_of::<gw_rules>() as u32, unit.diagonal_one.into());
    gw_rules { size, moves: unit.moves, diagonal, agent_size: unit.size, costs: unit.costs.as_ptr() }
}

pub fn raw_options(profile: u32, question: &Question) -> gw_options {
    let flags = (u32::from(question.closest) * GW_CLOSEST)
        | (u32::from(question.leave) * GW_LEAVE_BLOCKED_START)
        | (u32::from(question.limit.is_some()) * GW_LIMIT_COST);
    let (size, shape) = (size_of::<gw_options>() as u32, question.form as u32);
    gw_options { size, profile, flags, shape, max_cost: question.limit.unwrap_or(0.0) }
}

impl Reply {
    /// In the oracle's terms.
    #[track_caller]
    pub fn answer(&self) -> Answer {
        use Status::*;
        let statuses = [Found, NoPath, StartBlocked, GoalBlocked, Partial, TooFar];
        let Some(status) = statuses.into_iter().find(|&status| status as i32 == self.status) else {
            panic!("not an answer: {self:?}");
        };
        let points = self.points.iter().map(|point| (point.x, point.y)).collect();
        Answer { status, points, cost: self.result.cost, goal: self.result.goal.try_into().ok() }
    }
}
