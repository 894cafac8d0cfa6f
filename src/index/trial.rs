//! Finds out early that a hierarchy will gain nothing, by building one for a few small *plots* of the map.
//!
//! A hierarchy is of no use if it overruns its budget, or if the grid answers sooner at every distance. Both show only
//! at the end of a build, as its last nodes take most of the work and make most of a query's. But both only get worse
//! as a map grows: a larger one takes more work for each node, and its queries climb further. So a plot *fails* if it
//! overruns its own share of the budget, or if even its short climbs lose to searches of the whole map.
//!
//! ```text
//!     . . # .      The plots share no row or column of the map. One that passes is enough for the build to go on,
//!     # . . .      so a map that gains pays for little more than one plot of each size.
//!     . . . #
//!     . # . .
//! ```

use super::{
    budget::{Budget, Effort, if_afforded},
    method::Method,
    progress::Progress,
    routing::Sampler,
};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    map::Grid,
};

/// The centre of each plot, in eighths of the map's sides.
const CENTRES: [(i32, i32); 4] = [(1, 3), (7, 5), (5, 1), (3, 7)];
/// By how much the map's sides are divided to give a plot's, in each round. Small plots fail sooner, and large ones
/// more often.
const DIVISORS: [i32; 2] = [8, 4];
/// A plot is no narrower than this, unless the map is.
const NARROWEST: i32 = 32;
/// The plots of a round are worth building only if each is at most one part in this many of the map.
const LEAST_PARTS: usize = 16;

/// Whether all plots of some size fail.
#[inline(never)] // Its frame is large, and stacks may be small.
pub(super) fn shows_no_gain(grid: &Grid, method: Method, effort: Effort, progress: &mut Progress<'_>) -> Result<bool> {
    let side = |whole: i32, divisor: i32| (whole / divisor).max(NARROWEST).min(whole);
    let mut tried = Rect::default();
    'rounds: for divisor in DIVISORS {
        let size = Rect::sized(side(grid.width(), divisor), side(grid.height(), divisor));
        if size == tried || size.area() > grid.cells().bounds().area() / LEAST_PARTS {
            continue;
        }
        tried = size;
        for (x, y) in CENTRES {
            // An even corner keeps staggered rows and columns in step.
            let start =
                |eighths: i32, whole: i32, part: i32| (eighths * whole / 8 - part / 2).clamp(0, whole - part) & !1;
            let top_left = Point::new(start(x, grid.width(), size.right), start(y, grid.height(), size.bottom));
            if !fails(grid, size.moved_by(top_left), method, effort, progress)? {
                continue 'rounds;
            }
        }
        return Ok(true);
    }
    Ok(false)
}

fn fails(grid: &Grid, area: Rect, method: Method, effort: Effort, progress: &mut Progress<'_>) -> Result<bool> {
    let whole = &grid.profile(0)?.layer;
    // Seams and links only add to a hierarchy's work, so a plot does without them.
    let rules = whole.rules.clone().wrap_x(false).wrap_y(false);
    progress.report()?;
    let plot = Grid::create(grid.allocator(), whole.backend, &grid.cells().window(area), &rules)?;
    progress.report()?;
    let layer = &plot.profile(0)?.layer;
    // A plot that has more than its share of the nodes gets as much more of the budget.
    let share = whole.bounds().area() as u64 * method.nodes(layer) as u64 / method.nodes(whole).max(1) as u64;
    let mut budget = Budget::new(area.area().max(share as usize), method.plot_allowance(effort), progress.held());
    let Some(hierarchy) = if_afforded(method.build(&plot, &mut budget))? else { return Ok(true) };
    let work = Sampler::new(&plot, progress)?.least_work(&hierarchy)?;
    work.map_or(Ok(false), |work| Sampler::new(grid, progress)?.grid_always_beats(method.least_query_work(work)))
}
