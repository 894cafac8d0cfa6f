//! Which engine can serve a task, and which of those to use. No other code chooses.
//!
//! The choice depends on the cells, the rules and the query alone, or paths would not be repeatable.

use super::tiles::Tiles;
use crate::{
    geometry::Point,
    map::Layer,
    rules::Moves,
    search::{
        goals::{Area, FEW_GOALS},
        task::{Task, Wanted},
    },
};

/// The general search serves every task. The others are accelerators for some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    General,
    Tiles,
    Jump,
    Breadth,
    Detour,
    /// A flood that writes a flow field as it goes.
    Wave,
}

/// With fewer open cells than this for each corner, jumps are too short to beat flooding bits.
const CLUTTERED: usize = 12;
/// With more open cells than this for each open 2x2 square, a tile gains only a cell or two at a time.
const CORRIDORS: usize = 4;
/// Seeding a jump search with one goal takes about as long as tiles take over this many cells.
const CELLS_PER_SEED: i64 = 32;
/// Engines for even ground keep a heading beside each cost, which leaves room for steps up to this dear.
const DEAREST_PACKED: u32 = 4095;

impl Kind {
    /// Whether it gives the right answer.
    pub(in crate::search) fn serves(self, task: &Task<'_>) -> bool {
        let layer = task.steps.layer;
        let plain = task.steps.is_plain() && task.steps.dearest() <= DEAREST_PACKED;
        let to_cells = plain && task.aim.wanted == Wanted::End && task.goals.area == Area::Exact;
        let (one_origin, one_goal) = (task.aim.origins.all().len() == 1, task.goals.points.len() == 1);
        match self {
            Self::General => true,
            Self::Tiles => Tiles::can_count(&task.steps),
            Self::Jump => to_cells && layer.is_mostly_even() && (one_origin || one_goal),
            Self::Breadth | Self::Detour => {
                to_cells && layer.terrain.is_even() && layer.rules.moves == Moves::Four && one_origin && one_goal
            }
            Self::Wave => plain && layer.terrain.is_even() && task.aim.wanted == Wanted::Field,
        }
    }

    /// The quickest of those that serve.
    pub(in crate::search) fn choose(task: &Task<'_>) -> Self {
        let tally = task.steps.layer.tally;
        let cluttered = tally.corners > tally.open / CLUTTERED;
        let corridors = tally.squares < tally.open / CORRIDORS;
        if Self::Wave.serves(task) {
            Self::Wave
        } else if cluttered && Self::Breadth.serves(task) {
            if corridors { Self::Breadth } else { Self::Detour }
        } else if Self::Jump.serves(task)
            && goals_are_sparse(task.steps.layer, &task.goals.points, task.aim.origins.all()[0].point)
        {
            Self::Jump
        } else if !corridors && Self::Tiles.serves(task) {
            Self::Tiles
        } else {
            Self::General
        }
    }

    /// The engine to use instead for a straight field. A wave tells only one cheapest step from each point, which
    /// will do only where there is no room to go any other way.
    pub(in crate::search) fn for_straight_field(self, task: &Task<'_>) -> Self {
        match self {
            Self::Wave if task.steps.layer.tally.squares == 0 => self,
            Self::Wave if Self::Tiles.serves(task) => Self::Tiles,
            Self::Wave => Self::General,
            _ => self,
        }
    }

    /// Whether it must be given only goals that the regions allow, as it would spread from the others or never stop.
    /// The rest can begin at once, and so answer a short query sooner than the regions could.
    pub(in crate::search) fn needs_sifted_goals(self) -> bool {
        !matches!(self, Self::General | Self::Tiles)
    }
}

/// Whether seeding every goal takes less time than spreading from the start as far as the nearest.
fn goals_are_sparse(layer: &Layer, goals: &[Point], start: Point) -> bool {
    if goals.len() <= FEW_GOALS {
        return true;
    }
    let nearest = layer.backend.run(
        #[inline(always)]
        || {
            goals
                .iter()
                .fold(i32::MAX, |nearest, goal| nearest.min((goal.x - start.x).abs().max((goal.y - start.y).abs())))
        },
    );
    i64::from(2 * nearest).pow(2) >= goals.len() as i64 * CELLS_PER_SEED
}
