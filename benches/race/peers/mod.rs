//! Other people's path finders. Each is set up for the map before its time is taken.

mod crates;
#[cfg(feature = "bench-libtcod")]
mod libtcod;
pub mod program;

use crate::{contenders::Course, measure, scene::Query};

pub type Library = (&'static str, fn(&Course<'_>) -> Showing);

/// The 4-way peers that are linked in.
pub const LIBRARIES: &[Library] = &[
    ("pathfinding", crates::pathfinding),
    ("grid_pathfinding", crates::grid_pathfinding),
    #[cfg(feature = "bench-libtcod")]
    ("libtcod", libtcod::run),
];

/// How a peer did on one map.
pub struct Showing {
    /// µs a query.
    pub micros: f64,
    pub faults: Faults,
}

impl Showing {
    fn judge(course: &Course<'_>, micros: f64, costs: &[f64]) -> Self {
        let mut faults = Faults { asked: costs.len(), ..Faults::default() };
        for (&cost, &(_, right)) in costs.iter().zip(&course.cases) {
            // Some peers round the square root of 2, or the cost that they print.
            let slack = 0.006 + 1e-5 * right;
            faults.longer += usize::from(cost.is_finite() && cost > right + slack);
            faults.wrong += usize::from(!cost.is_finite() || cost < right - slack);
        }
        Self { micros, faults }
    }

    /// Times a 4-way peer, given as a function from a query to the number of steps in the path that it made.
    fn time(course: &Course<'_>, mut steps: impl FnMut(Query) -> Option<usize>) -> Self {
        let mut costs = Vec::new();
        let mut cost = |query: Query| steps(query).map_or(f64::INFINITY, |steps| steps as f64);
        let micros = measure::best(|| costs = course.cases.iter().map(|&(query, _)| cost(query)).collect());
        Self::judge(course, micros / costs.len() as f64, &costs)
    }
}

/// A peer's answers that were not shortest paths.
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
        match self {
            Self { asked: 0, .. } => {}
            Self { asked, longer: 0, wrong: 0 } => println!("{peer}: all {asked} answers had the shortest length.\n"),
            Self { asked, longer, wrong } => println!(
                "{peer}: of {asked} answers, {longer} were longer than the shortest path, and {wrong} were missing or \
                 impossibly short.\n"
            ),
        }
    }
}
