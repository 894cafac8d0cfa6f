//! How a peer did.

use crate::{contenders::Course, maps::query::Query, measure};

/// A peer's time and answers on one map.
pub struct Showing {
    /// µs a query.
    pub micros: f64,
    pub faults: Faults,
}

impl Showing {
    pub fn judge(course: &Course<'_>, micros: f64, costs: &[f64]) -> Self {
        let mut faults = Faults { asked: costs.len(), ..Faults::default() };
        for (&cost, &(_, right)) in costs.iter().zip(&course.cases).filter(|&(cost, (_, right))| cost != right) {
            // Some peers round the square root of 2, or the cost that they print.
            let slack = 0.006 + 1e-5 * cost.min(right);
            faults.longer += usize::from(cost.is_finite() && cost > right + slack);
            faults.wrong += usize::from(!cost.is_finite() || cost < right - slack);
        }
        Self { micros, faults }
    }

    /// Times a 4-way peer, given as a function from a query to the number of steps in the path that it made.
    pub fn time(course: &Course<'_>, mut steps: impl FnMut(Query) -> Option<usize>) -> Self {
        let mut costs = Vec::new();
        let mut cost = |query: Query| steps(query).map_or(f64::INFINITY, |steps| steps as f64);
        let micros = measure::best(|| costs = course.cases.iter().map(|&(query, _)| cost(query)).collect());
        Self::judge(course, micros / costs.len() as f64, &costs)
    }
}

/// A peer's answers that were not cheapest paths.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    asked: usize,
    longer: usize,
    wrong: usize,
}

impl Faults {
    pub fn add(&mut self, more: Self) {
        self.asked += more.asked;
        self.longer += more.longer;
        self.wrong += more.wrong;
    }

    pub fn print(self, peer: &str) {
        let Self { asked, longer, wrong } = self;
        println!("- {peer}: of {asked} answers, {longer} were too dear, and {wrong} missing or impossibly cheap.");
    }
}
