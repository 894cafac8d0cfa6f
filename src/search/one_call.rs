//! A path straight from a caller's bytes, reading only the part of the map that matters.

use super::engine::{Algorithm, Engine};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    geometry::{Point, Rect},
    map::{Cells, Layer, MAX_SIDE, Rules, check_inside},
    memory::{Allocator, Buffer},
    outcome::Outcome,
    path::{Path, Trip},
    simd::Backend,
};

/// How far the first window reaches beyond the two ends, at least.
const FIRST_MARGIN: i32 = 24;
/// A window that holds more than one cell in this many gives way to the whole map.
const WHOLE_MAP_SHARE: usize = 12;

/// A sample of rows is enough to choose an algorithm. A prime gap does not fall in step with regular walls.
const SAMPLE_GAP: usize = 13;

/// A cheapest path from `start` to `goal`, with no set-up.
///
/// ```
/// use gridwave::{Cells, Point, Rules, find_path};
///
/// let maze = [0, 1, 0,
///             0, 0, 0];
/// let path = find_path(&Cells::new(&maze, 3, 2)?, &Rules::default(), Point::new(0, 0), Point::new(2, 0))?;
/// assert_eq!(path.cost(), 4.0);
/// assert_eq!(path.to_vec()[1], Point::new(0, 1));
/// # Ok::<(), gridwave::Error>(())
/// ```
pub fn find_path(cells: &Cells<'_>, rules: &Rules, start: Point, goal: Point) -> Result<Path> {
    find_path_on(Backend::fastest(), cells, rules, start, goal)
}

/// Searches a window round the two ends for a path too cheap to have left it, and widens the window until
/// there is one. The windows grow geometrically, so the last costs more than all those before it.
pub(crate) fn find_path_on(
    backend: Backend,
    cells: &Cells<'_>,
    rules: &Rules,
    start: Point,
    goal: Point,
) -> Result<Path> {
    let (bounds, allocator) = (cells.bounds(), Allocator::default());
    check_inside(bounds, start, &[goal])?;
    let mut path = Path::new(allocator);
    for (point, outcome) in [(start, Outcome::StartBlocked), (goal, Outcome::GoalBlocked)] {
        if !fits(cells, rules, point) {
            path.set_none(outcome);
            return Ok(path);
        }
    }
    let ends = Rect::spanning(start, goal);
    let mut margin = FIRST_MARGIN + (ends.width() + ends.height()) as i32 / 2;
    let mut engine = Engine::new(allocator);
    loop {
        let mut window = ends.grown(margin, margin + rules.agent_size - 1, bounds);
        if window.area() > bounds.area() / WHOLE_MAP_SHARE {
            window = bounds;
        }
        let inside = |point: Point| Point::new(point.x - window.left, point.y - window.top);
        let mut layer = Layer::packed(allocator, backend, &cells.window(window), rules)?;
        layer.count(SAMPLE_GAP);
        if Algorithm::choose(&layer, true) == Algorithm::Jump {
            layer.add_turns(allocator)?;
        }
        let limit = if window == bounds { UNLIMITED } else { cost_of_leaving(rules, ends, margin) };
        let mut fuel = i64::MAX;
        engine.begin(&layer, inside(start), inside(goal), limit)?;
        engine.advance(&layer, &mut fuel)?;
        if let Some(cost) = engine.arrival() {
            let mut runs = Buffer::new(allocator);
            engine.trace(&layer, &mut runs, &mut fuel)?;
            path.set_cells(Trip { start, end: goal, cost, goal: Some(0) }, &runs, backend)?;
        }
        if window == bounds || !path.is_empty() {
            return Ok(path);
        }
        margin = (margin * 3).min(MAX_SIDE);
    }
}

/// Whether the unit's square at `point` is inside the map and all floor.
fn fits(cells: &Cells<'_>, rules: &Rules, point: Point) -> bool {
    let square = Rect::at(point, rules.agent_size, rules.agent_size);
    square.grown(0, 0, cells.bounds()) == square
        && cells.window(square).rows().flatten().all(|&byte| rules.costs[usize::from(byte)] != 0)
}

/// The least that a path between two corners of `ends` costs if it goes more than `margin` outside.
fn cost_of_leaving(rules: &Rules, ends: Rect, margin: i32) -> Cost {
    let metric = rules.metric().times(rules.cost_range().0);
    let (across, down, out_and_back) = (ends.width() as i32 - 1, ends.height() as i32 - 1, 2 * margin);
    let cost = |across: i32, down: i32| metric.distance(Point::new(0, 0), Point::new(across, down));
    cost(across + out_and_back, down).min(cost(across, down + out_and_back))
}
