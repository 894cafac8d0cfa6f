//! Which engine can serve a task, and which of those to use.
//!
//! The choice depends on the cells, the rules and the query alone, or paths would not be repeatable.
//!
//! | engine | is the quickest for |
//! | --- | --- |
//! | jump | paths on even ground, or nearly even, with room between the walls |
//! | detour | 4-way paths on even ground that is cluttered |
//! | breadth | the same in cramped places, such as mazes |
//! | tiles | terrain and every other rule, and ranges |
//! | turning | every search that pays for turns, which no other serves |
//! | general | one-cell corridors, a short search among many links, and a goal a few cells away |

use crate::{
    map::{Merged, Steps},
    rules::Moves,
    search::{
        goals::{Area, FEW_GOALS},
        sift::patience,
        task::{Task, Wanted},
    },
};

/// The general search and the tiles serve every task in which turns are free. The next three are *for even ground*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    General,
    Tiles,
    Jump,
    Breadth,
    Detour,
    Turning,
}

/// An engine to begin with, and perhaps a better one to start again with if the first has not finished on some fuel.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub first: Kind,
    pub then: Option<(i64, Kind)>,
}

/// A look at the ground that tiles have reached. The map as a whole may suit them, while the part that a search is in
/// is corridors, or an overlay makes it so. The general search then starts again. The waits double, so the looks cost
/// next to nothing, and tiles spend no longer in corridors than a few times what they had spent elsewhere.
#[derive(Clone, Copy)]
pub(super) struct Review {
    /// The fuel that is left before it, and that there was at first.
    pub wait: i64,
    interval: i64,
}

impl Review {
    pub const FIRST: Self = Self { wait: 48, interval: 48 };
    pub const SAMPLED_TILES: usize = 6;
    pub const FUEL: i64 = 4;

    pub fn next(self) -> Self {
        Self { wait: 2 * self.interval, interval: 2 * self.interval }
    }
}

/// With a link for every this many open points, a search at first wakes a new tile for every few points that it needs.
/// Tiles gain only once it has grown enough to want most points of each, so the general search has a long try.
const POINTS_PER_LINK: usize = 32;
const TRY_AMONG_LINKS: i64 = 4096;
/// With fewer open cells than this for each corner, jumps are too short to beat detours.
const CLUTTERED: usize = 12;
/// With fewer than this, they are too short to beat tiles.
const VERY_CLUTTERED: usize = 7;
/// Cheap areas weaken the estimate by the steps that it takes to cross them. Past this many, a search spreads so wide
/// that tiles beat jumps.
const WIDEST_CHEAP_SPAN: usize = 8;
/// The fuel for a first try by the general search.
const TRY: i64 = 64;
/// Merging an overlay takes time in proportion to the map, and tiles in proportion to the goal's squared distance. They
/// take about as long where the map has this many cells for each unit of that.
const MERGED_PER_SQUARED_DISTANCE: u64 = 128;
/// A goal within this many cells is near.
const NEAR_GOAL: u64 = 4;
/// For a goal this many cells away or more, landmarks save more than it takes to read them.
const FAR_GOAL: u64 = 32;
/// A nearer goal may yet be a long way round. The search then starts again with landmarks after this much fuel.
const TRY_UNPREPARED: i64 = 128;
/// Seeding a jump search with one goal takes about as long as tiles take over this many cells.
const CELLS_PER_SEED: i64 = 32;

/// What the choice needs to know of a query.
#[derive(Clone, Copy)]
struct Request {
    wanted: Wanted,
    /// Whether the goals have no area round them, and no costs.
    exact: bool,
    one_origin: bool,
    one_goal: bool,
}

impl Request {
    const ONE_PATH: Self = Self { wanted: Wanted::End, exact: true, one_origin: true, one_goal: true };

    fn of(task: &Task<'_>) -> Self {
        Self {
            wanted: task.state.wanted,
            exact: task.goals.area == Area::Exact && !task.goals.have_costs(),
            one_origin: task.state.origins.all().len() == 1,
            one_goal: task.goals.points.len() == 1,
        }
    }
}

impl Strategy {
    /// It first finds the `best` engine for a long search. If that one is slow to set out, as it needs an overlay
    /// merged, goals sifted or landmarks chosen, then one that is quick to set out tries first, for about as long.
    pub fn choose(task: &mut Task<'_>) -> Self {
        if task.state.turning.is_some() {
            return Self { first: Kind::Turning, then: None };
        }
        let request = Request::of(task);
        let steps = task.steps;
        // Only the tiles read landmarks on any ground, which gains more than the general search does in corridors.
        let is_prepared =
            task.landmarks.is_some() && request.wanted == Wanted::End && task.goals.points.len() <= FEW_GOALS;
        let unprepared = Kind::for_any_ground(&steps);
        let otherwise = if is_prepared { Kind::Tiles } else { unprepared };
        let best = Kind::for_even_ground(&steps, request, otherwise, || goals_are_sparse(task)).unwrap_or(otherwise);
        let squared_distance = match (task.state.wanted, task.state.origins.all(), &*task.goals.points) {
            (Wanted::End, [origin, ..], &[goal]) => Some(origin.point.squared_distance(goal)),
            _ => None,
        };
        let bounds = steps.layer.bounds();
        // Many goals must be sifted for an engine for even ground. In cramped places that can take longer than a
        // search.
        let sifts_slowly = best.is_for_even_ground() && !request.one_goal && steps.layer.tally.is_cramped();
        let sifting = if sifts_slowly { patience(steps.layer, task.goals) / 2 } else { 0 };
        if best != otherwise && steps.has_overlay() {
            // The overlay has to be merged first. Unless the goal is far, another engine tries for as long as that
            // takes.
            let is_far =
                squared_distance.is_some_and(|squared| squared * MERGED_PER_SQUARED_DISTANCE > bounds.area() as u64);
            let merging = if is_far { 0 } else { TRY / 4 + Merged::fuel(bounds) / 4 };
            Self { first: otherwise, then: Some((merging + sifting, best)) }
        } else if best == Kind::Tiles && request.wanted == Wanted::End && is_all_links(&steps) {
            Self { first: Kind::General, then: Some((TRY_AMONG_LINKS, best)) }
        } else if sifts_slowly {
            Self { first: otherwise, then: Some((sifting, best)) }
        } else if best != Kind::General
            && squared_distance.is_some_and(|squared| squared <= NEAR_GOAL * NEAR_GOAL)
            && steps.point_fuel() == 0
        {
            // The general search takes a handful of points, where the others take a whole tile or a look at the
            // regions.
            Self { first: Kind::General, then: Some((TRY, best)) }
        } else if is_prepared
            && best == Kind::Tiles
            && squared_distance.is_none_or(|squared| squared <= FAR_GOAL * FAR_GOAL)
        {
            Self { first: unprepared, then: Some((TRY_UNPREPARED, best)) }
        } else {
            Self { first: best, then: None }
        }
    }

    /// For when `tried` has run out of fuel. A goal that was too far for the general search may still be a tile or two
    /// away, so tiles have a try of their own before they read landmarks.
    pub fn taking_over(tried: Kind, next: Kind, task: &Task<'_>) -> Self {
        let tries = (tried, next) == (Kind::General, Kind::Tiles) && task.landmarks.is_some();
        let tries = tries && Kind::for_any_ground(&task.steps) == Kind::Tiles;
        Self { first: next, then: tries.then_some((TRY_UNPREPARED, next)) }
    }

    /// A cramped map need not be a maze. Among pillars, say, a way leads straight to the goal, which a breadth-first
    /// search would be the last to find. So detours first get the fuel to walk the distance.
    pub fn with_tries(self, task: &Task<'_>) -> Self {
        if self.first != Kind::Breadth {
            return self;
        }
        let gap = task.goals.points[0].minus(task.state.origins.all()[0].point);
        Self { first: Kind::Detour, then: Some((TRY / 2 + i64::from(gap.x.abs() + gap.y.abs()) / 2, Kind::Breadth)) }
    }

    /// The strategy that has `kind` do all the work, if it serves.
    #[cfg(test)]
    pub fn forcing(kind: Kind, task: &Task<'_>) -> Option<Self> {
        (task.state.turning.is_none() && kind.serves(&task.steps, Request::of(task))).then_some(
            if kind.is_for_even_ground() && task.steps.has_overlay() {
                Self { first: Kind::General, then: Some((0, kind)) }
            } else {
                Self { first: kind, then: None }
            },
        )
    }
}

impl Kind {
    /// Such an engine reads bitmaps, and must be given only goals that the regions allow, as it would spread from the
    /// others. The rest can begin at once, and so answer a short query sooner than the regions could.
    pub(super) fn is_for_even_ground(self) -> bool {
        matches!(self, Self::Jump | Self::Breadth | Self::Detour)
    }

    /// Whether it gives the right answer. Under an overlay that also depends on what the merge finds.
    #[inline(always)]
    fn serves(self, steps: &Steps<'_>, request: Request) -> bool {
        let Request { wanted, exact, one_origin, one_goal } = request;
        let layer = steps.layer;
        let to_cells = steps.features.is_plain_under_overlay() && wanted == Wanted::End && exact;
        match self {
            Self::General | Self::Tiles => true,
            Self::Turning => false,
            Self::Jump => to_cells && layer.is_mostly_even() && (one_origin || one_goal),
            Self::Breadth | Self::Detour => {
                to_cells && layer.terrain.is_even() && layer.rules.moves == Moves::Four && one_origin && one_goal
            }
        }
    }

    /// The choice for a path from one point to another.
    pub fn for_one_path(steps: &Steps<'_>) -> Self {
        let otherwise = Self::for_any_ground(steps);
        Self::for_even_ground(steps, Request::ONE_PATH, otherwise, || true).unwrap_or(otherwise)
    }

    fn for_any_ground(steps: &Steps<'_>) -> Self {
        // The general search would read the overlay under a large unit again for each point.
        if steps.layer.tally.is_all_corridors() && steps.point_fuel() == 0 { Self::General } else { Self::Tiles }
    }

    /// The engine for even ground, if one serves and is quicker than `otherwise`.
    fn for_even_ground(
        steps: &Steps<'_>,
        request: Request,
        otherwise: Self,
        goals_are_sparse: impl FnOnce() -> bool,
    ) -> Option<Self> {
        let tally = steps.layer.tally;
        if Self::Breadth.serves(steps, request) && tally.corners > tally.open / CLUTTERED {
            return Some(if tally.is_cramped() { Self::Breadth } else { Self::Detour });
        } else if !Self::Jump.serves(steps, request) {
            return None;
        }
        // With seven cells in eight at a corner, a jump is a single step, whichever engine would run instead.
        let all_corners = tally.corners >= tally.open - tally.open / 8;
        let cluttered = tally.corners > tally.open / VERY_CLUTTERED;
        // Jumps allow for cheap areas only on the way to a single goal.
        let widest = if request.one_goal { WIDEST_CHEAP_SPAN } else { 0 };
        let spreads_wide = steps.layer.terrain.summary.cheap_span().is_none_or(|span| span > widest);
        let tiles_win = otherwise == Self::Tiles && !tally.is_cramped() && (cluttered || spreads_wide);
        (!all_corners && !tiles_win && goals_are_sparse()).then_some(Self::Jump)
    }
}

fn is_all_links(steps: &Steps<'_>) -> bool {
    steps.layer.links.list.len() * POINTS_PER_LINK > steps.layer.tally.open && steps.point_fuel() == 0
}

/// Whether seeding every goal takes less time than spreading from the start as far as the nearest.
fn goals_are_sparse(task: &mut Task<'_>) -> bool {
    task.goals.count_scan();
    let layer = task.steps.layer;
    let goals = &*task.goals.points;
    let start = task.state.origins.all()[0].point;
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
