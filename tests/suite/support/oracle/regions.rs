//! Which points are joined when directions are ignored.

use super::{Model, terms::*};

impl Model {
    /// For each open point, the number of the first point that is joined to it by `moves`, taken either way.
    fn groups<Moves: Iterator<Item = (Cell, u64)>>(&self, moves: impl Fn(Cell) -> Moves) -> Vec<Option<u32>> {
        // Each point names an earlier point of its group, or itself if it is the first.
        let mut earlier: Vec<usize> = (0..self.area()).collect();
        let first = |earlier: &mut [usize], mut at: usize| {
            while earlier[at] != at {
                earlier[at] = earlier[earlier[at]];
                at = earlier[at];
            }
            at
        };
        for from in self.cells().filter(|&point| self.is_open(point)) {
            moves(from).for_each(|(to, _)| {
                let [a, b] = [from, to].map(|point| first(&mut earlier, self.index(point)));
                earlier[a.max(b)] = a.min(b);
            });
        }
        self.cells().map(|point| self.is_open(point).then(|| first(&mut earlier, self.index(point)) as u32)).collect()
    }

    /// What `gw_grid_region` gives for each point.
    pub fn regions(&self) -> Vec<Option<u32>> {
        self.groups(|point| self.steps_from(point))
    }

    /// For each point, whether the library may be in doubt about a path to it from `start`: the profile is one-way,
    /// and the two are joined if directions are ignored. A blocked start is joined to whatever it can step onto.
    pub fn in_doubt(&self, start: Cell) -> Vec<bool> {
        if !self.unit.is_one_way() {
            return vec![false; self.area()];
        }
        let groups = self.groups(|point| self.moves_from(point));
        let first_points = self.steps_from(start).map(|(to, _)| to).chain([start]);
        let joined: Vec<u32> = first_points.filter_map(|point| groups[self.index(point)]).collect();
        groups.iter().map(|group| group.is_some_and(|group| joined.contains(&group))).collect()
    }

    /// The status of a question about two points, where `holds` is asked only if both are open.
    pub(super) fn judge(&self, start: Cell, goal: Cell, holds: impl FnOnce() -> bool) -> Status {
        match (self.is_open(start), self.is_open(goal)) {
            (false, _) => Status::StartBlocked,
            (_, false) => Status::GoalBlocked,
            _ if holds() => Status::Found,
            _ => Status::NoPath,
        }
    }

    /// Checks what `connected` says of each goal. `outward` is [`Self::outward`] from `start`.
    pub fn check_connected(
        &self,
        start: Cell,
        outward: &[f64],
        goals: &[Cell],
        mut connected: impl FnMut(Cell) -> Status,
    ) -> Verdict {
        let in_doubt = self.in_doubt(start);
        for &goal in goals {
            let given = connected(goal);
            let right = self.judge(start, goal, || outward[self.index(goal)].is_finite());
            let may_be_unsure = self.is_open(start) && in_doubt[self.index(goal)];
            ensure!(
                given == right || given == Status::Unsure && may_be_unsure,
                "to {goal:?}: {given:?}, not {right:?}"
            );
        }
        Ok(())
    }
}
