//! How near the goals are to a point in a straight line, for a search that ends at the closest point.

use super::{Goals, tree::Measure};
use crate::{geometry::Rect, rules::Layout};

impl Goals {
    /// The least [separation](Layout::separation) of any goal from a point; or from a larger `area`, no more than that.
    /// It may give `beyond` in place of anything higher.
    #[inline(never)]
    pub fn separation(&mut self, layout: &Layout, area: Rect, mut beyond: u64) -> u64 {
        let measure = Separation { layout, goals: self, area };
        if self.has_tree() {
            self.looks += 4 * self.tree.lower(&measure, &mut beyond);
        } else {
            beyond = (0..self.points.len()).map(|goal| measure.of_goal(goal)).fold(beyond, u64::min);
            self.looks += self.points.len();
        }
        beyond
    }
}

/// The separation of goals from `area`.
struct Separation<'a> {
    layout: &'a Layout,
    goals: &'a Goals,
    area: Rect,
}

impl Measure for Separation<'_> {
    fn of_goal(&self, goal: usize) -> u64 {
        let goal = self.goals.points[goal];
        if self.area.area() == 1 {
            self.layout.separation(self.area.top_left(), goal)
        } else {
            self.layout.least_separation(self.layout.gaps(goal, self.area))
        }
    }

    fn least_in(&self, cells: Rect) -> u64 {
        self.layout.least_separation(self.layout.gaps_between(self.area, cells.grown(0, 0, self.goals.bounds)))
    }
}
