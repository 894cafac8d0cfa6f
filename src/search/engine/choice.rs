//! Which engine can serve a task, and which of those to use. `Engine` applies the choice, and falls back on the
//! general search if the tiles overflow.
//!
//! The choice depends on the cells, the rules and the query alone, or paths would not be repeatable.
//!
//! | engine | is the quickest for |
//! | --- | --- |
//! | jump | paths on even ground, or nearly even, with room between the walls |
//! | detour | 4-way paths on even ground that is cluttered |
//! | breadth | the same in narrow places, such as mazes |
//! | wave | flow fields on even ground in narrow places |
//! | tiles | terrain and every other rule, and all ranges and other fields |
//! | general | one-cell corridors, a goal a few cells away, and costs too dear for tiles |

use super::tiles::Tiles;
use crate::{
    map::Steps,
    rules::Moves,
    search::{
        goals::{Area, FEW_GOALS},
        task::{Task, Wanted},
    },
};

/// The general search serves every task. The others are quicker for some.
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

/// With fewer open cells than this for each corner, jumps are too short to beat flooding bits, and to beat tiles.
const CLUTTERED: usize = 12;
const VERY_CLUTTERED: usize = 7;
/// With more open cells than this for each open 2x2 square, a map is *narrow*: a sweep of many cells at once gains
/// only a few. With more than the second it is all corridors, where it gains only one.
const NARROW: usize = 4;
const CORRIDORS: usize = 12;
/// A goal within this many cells is near.
const NEAR: u64 = 4;
/// Seeding a jump search with one goal takes about as long as tiles take over this many cells.
const CELLS_PER_SEED: i64 = 32;
/// Engines for even ground keep a heading beside each cost, which leaves room for steps up to this dear.
const DEAREST_PACKED: u32 = 4095;

/// What the choice needs to know of a query.
#[derive(Clone, Copy)]
struct Request {
    wanted: Wanted,
    /// Whether the goals have no area round them.
    exact: bool,
    one_origin: bool,
    one_goal: bool,
}

impl Request {
    const ONE_PATH: Self = Self { wanted: Wanted::End, exact: true, one_origin: true, one_goal: true };

    fn of(task: &Task<'_>) -> Self {
        Self {
            wanted: task.aim.wanted,
            exact: task.goals.area == Area::Exact,
            one_origin: task.aim.origins.all().len() == 1,
            one_goal: task.goals.points.len() == 1,
        }
    }
}

impl Kind {
    /// Whether it gives the right answer.
    pub(in crate::search) fn serves(self, task: &Task<'_>) -> bool {
        self.meets(&task.steps, Request::of(task))
    }

    #[inline(always)]
    fn meets(self, steps: &Steps<'_>, request: Request) -> bool {
        let Request { wanted, exact, one_origin, one_goal } = request;
        let layer = steps.layer;
        let plain = steps.is_plain() && steps.dearest() <= DEAREST_PACKED;
        let to_cells = plain && wanted == Wanted::End && exact;
        match self {
            Self::General => true,
            Self::Tiles => Tiles::can_count(steps),
            Self::Jump => to_cells && steps.is_plain_and_mostly_even() && (one_origin || one_goal),
            Self::Breadth | Self::Detour => {
                to_cells && layer.terrain.is_even() && layer.rules.moves == Moves::Four && one_origin && one_goal
            }
            Self::Wave => plain && layer.terrain.is_even() && wanted == Wanted::Field,
        }
    }

    /// The quickest of those that serve.
    pub(in crate::search) fn choose(task: &Task<'_>) -> Self {
        Self::quickest(&task.steps, Request::of(task), || goals_are_sparse(task))
    }

    /// The choice for a path from one point to another.
    pub fn for_one_path(steps: &Steps<'_>) -> Self {
        Self::quickest(steps, Request::ONE_PATH, || true)
    }

    fn quickest(steps: &Steps<'_>, request: Request, goals_are_sparse: impl FnOnce() -> bool) -> Self {
        let tally = steps.layer.tally;
        let narrow = tally.squares < tally.open / NARROW;
        // The other engines would queue every point of a field's goal areas.
        let many_seeds = request.wanted == Wanted::Field && !request.exact;
        let tiles = (many_seeds || tally.squares >= tally.open / CORRIDORS) && Self::Tiles.meets(steps, request);
        // With seven cells in eight at a corner, a jump is a single step, whichever engine would run instead.
        let all_corners = tally.corners >= tally.open - tally.open / 8;
        let jumps_are_short = all_corners || tiles && !narrow && tally.corners > tally.open / VERY_CLUTTERED;
        if Self::Wave.meets(steps, request) && !many_seeds && (narrow || !tiles) {
            Self::Wave
        } else if Self::Breadth.meets(steps, request) && tally.corners > tally.open / CLUTTERED {
            if narrow { Self::Breadth } else { Self::Detour }
        } else if Self::Jump.meets(steps, request) && !jumps_are_short && goals_are_sparse() {
            Self::Jump
        } else if tiles {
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

    /// Whether the goal is so near that the general search should have a short try first. It then takes a handful of
    /// points, where the others take a whole tile or a look at the regions.
    pub(in crate::search) fn is_worth_a_try(task: &Task<'_>) -> bool {
        match (task.aim.wanted, task.aim.origins.all(), &*task.goals.points) {
            (Wanted::End, [origin, ..], &[goal]) => origin.point.squared_distance(goal) <= NEAR * NEAR,
            _ => false,
        }
    }

    /// Whether it must be given only goals that the regions allow, as it would spread from the others or never stop.
    /// The rest can begin at once, and so answer a short query sooner than the regions could.
    pub(in crate::search) fn needs_sifted_goals(self) -> bool {
        !matches!(self, Self::General | Self::Tiles)
    }
}

/// Whether seeding every goal takes less time than spreading from the start as far as the nearest.
fn goals_are_sparse(task: &Task<'_>) -> bool {
    let layer = task.steps.layer;
    let goals = &*task.goals.points;
    let start = task.aim.origins.all()[0].point;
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
