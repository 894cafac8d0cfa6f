//! One question: the way from a start to a goal.

use gridwave::Point;

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub start: Point,
    pub goal: Point,
}

impl Query {
    pub fn new(start: (i32, i32), goal: (i32, i32)) -> Self {
        Self { start: Point::new(start.0, start.1), goal: Point::new(goal.0, goal.1) }
    }

    pub fn reversed(self) -> Self {
        Self { start: self.goal, goal: self.start }
    }
}
