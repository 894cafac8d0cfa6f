//! A path straight from a caller's bytes, reading only the part of the map that matters.
//!
//! It searches a [`window`] round the two ends, and takes the path that it finds if none that leaves the window can be
//! as cheap. Nothing is known of the cells outside but the rules' cheapest cost. But such a path must cross the
//! window's margin on its way out and again on its way back, and the cost of that is known:
//!
//! 1. It is at least that of the margin's width on the cheapest ground that the window really has.
//! 2. If that is too little to tell, as where a few cells are far cheaper than the rest, a second search finds what it
//!    really costs to get from the start to the rim.

mod shut_in;
mod window;

use super::{
    engine::Engine,
    goals::Goals,
    task::{Origins, Task, TaskState},
};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    geometry::{MAX_SIDE, Point, Rect},
    map::{Cells, Layer, Steps, check_inside},
    memory::Allocator,
    outcome::Outcome,
    path::{ClearLine, Path, Trail, Trip},
    rules::{Layout, Rules},
    simd::Backend,
};
use window::{Map, Window};

/// How far the first window reaches beyond the two ends, at least.
const FIRST_MARGIN: i32 = 24;
/// A window with more than `1 / WHOLE_MAP_SHARE` of the map's cells gives way to the whole map.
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

/// Widens the window until it holds a cheapest path. The windows grow geometrically, so the last costs more than all
/// those before it.
pub(crate) fn find_path_on(
    backend: Backend,
    cells: &Cells<'_>,
    rules: &Rules,
    start: Point,
    goal: Point,
) -> Result<Path> {
    let layout = Layout::new(cells.bounds(), rules)?;
    check_inside(layout.bounds, start, &[goal])?;
    let map = Map { backend, cells, rules, layout };
    let mut path = Path::new(Allocator::default());
    for (point, outcome) in [(start, Outcome::StartBlocked), (goal, Outcome::GoalBlocked)] {
        if !fits(&map, point)? {
            path.set_none(outcome);
            return Ok(path);
        }
    }
    let span = Rect::spanning(start, nearest_image(&layout, start, goal));
    let mut margin = FIRST_MARGIN + (span.width() + span.height()) as i32 / 2;
    let mut engine = Engine::new(Allocator::default());
    loop {
        let window = Window::around(&map, span.padded(margin));
        let is_last = window.cell_count() > layout.bounds.area() / WHOLE_MAP_SHARE;
        let window = if is_last { Window::whole(&map) } else { window };
        if shut_in::either_end(&map, [start, goal], window.cell_count())? {
            return Ok(path);
        }
        let mut layer = window.layer()?;
        layer.count(SAMPLE_GAP);
        let mut search = Search { engine: &mut engine, layer, ends: [start, goal].map(|end| window.place(end)) };
        let found =
            if is_last { search.path(UNLIMITED)? } else { search.path_if_cheapest(&map, &window, span, margin)? };
        if let Some((cost, mut trail)) = found {
            if layout.wraps() && !is_last {
                trail = trail.cut_at_seams(&layout, start)?;
            }
            path.set_cells(Trip::to_goal(start, goal, cost), &trail, backend)?;
        }
        if is_last || !path.is_empty() {
            return Ok(path);
        }
        margin = (margin * 3).min(MAX_SIDE);
    }
}

fn fits(map: &Map<'_>, point: Point) -> Result<bool> {
    if map.rules.unit_is_one_cell() {
        return Ok(map.rules.costs[usize::from(map.cells.at(point))] != 0);
    }
    let window = Window::around(map, Rect::at(point, 1, 1));
    Ok(window.layer()?.is_open(window.place(point)))
}

/// `goal`, or its copy beyond a seam if that is nearer to `start`.
fn nearest_image(layout: &Layout, start: Point, goal: Point) -> Point {
    layout.images(goal).min_by_key(|&image| start.squared_distance(image)).unwrap_or(goal)
}

/// The searches of one window, in its coordinates.
struct Search<'a> {
    engine: &'a mut Engine,
    layer: Layer,
    ends: [Point; 2],
}

impl Search<'_> {
    /// The window's cheapest path, if any that goes more than `margin` outside `span`, which has the ends at its
    /// corners, is sure to cost more.
    fn path_if_cheapest(
        &mut self,
        map: &Map<'_>,
        window: &Window<'_>,
        span: Rect,
        margin: i32,
    ) -> Result<Option<(Cost, Trail)>> {
        let anywhere = map.rules.metric().times(map.rules.cost_range().0);
        let step_inside = self.layer.cheapest_metric().straight;
        let by_entry = self.layer.features.prices_by_entry();
        let last_step = if by_entry { self.layer.terrain.price(self.ends[1]).into() } else { step_inside };
        let way_back = (margin - 1) as Cost * step_inside + last_step;
        let way_out = margin as Cost * step_inside;
        // A way round a seam need not cross the rectangle as well.
        let (across, down) =
            if map.layout.wraps() { (0, 0) } else { (span.width() as i32 - 1, span.height() as i32 - 1) };
        let detour = |across: i32, down: i32| anywhere.distance(Point::new(0, 0), Point::new(across, down));
        let whole_way = detour(across + 2 * margin, down).min(detour(across, down + 2 * margin));
        let least = way_out + way_back + (whole_way - 2 * margin as Cost * anywhere.straight);

        // On even ground the second search could add only what the walls do, and a wider window is as quick.
        let limit = if self.layer.terrain.is_even() { least } else { UNLIMITED };
        let Some((cost, trail)) = self.path(limit)? else { return Ok(None) };
        let is_cheapest = cost <= least || !self.reaches_rim(window, cost - way_back)?;
        Ok(is_cheapest.then_some((cost, trail)))
    }

    fn reaches_rim(&mut self, window: &Window<'_>, limit: Cost) -> Result<bool> {
        let mut goals = Goals::new(Allocator::default());
        window.rim().filter(|&point| self.layer.is_open(point)).try_for_each(|point| goals.push(point))?;
        Ok(!goals.points.is_empty() && self.run(&mut goals, limit)?.best.is_some())
    }

    fn path(&mut self, limit: Cost) -> Result<Option<(Cost, Trail)>> {
        let [start, end] = self.ends;
        let mut goals = Goals::new(Allocator::default());
        goals.push(end)?;
        let mut state = self.run(&mut goals, limit)?;
        let Some(best) = state.best else { return Ok(None) };
        let task = Task::new(Steps::new(&self.layer), &mut goals, &mut state);
        let mut trail = Trail::new(Allocator::default());
        let fuel = &mut { i64::MAX };
        self.engine.trace(&task, &mut trail, fuel)?;
        let trip = Trip::to_goal(start, end, best.cost);
        ClearLine::new(&trip).advance(&task.steps, &trip, &mut trail, fuel)?;
        Ok(Some((best.cost, trail)))
    }

    /// Searches from the start for the cheapest of `goals`.
    fn run(&mut self, goals: &mut Goals, limit: Cost) -> Result<TaskState> {
        let Self { engine, layer, ends } = self;
        let mut state = TaskState::new();
        state.origins = Origins::of(&Steps::new(layer), ends[0]);
        state.limit = limit;
        engine.begin(&mut Task::new(Steps::new(layer), goals, &mut state), false);
        if engine.will_jump() {
            layer.add_turns(Allocator::default())?;
        }
        engine.advance(&mut Task::new(Steps::new(layer), goals, &mut state), &mut { i64::MAX })?;
        Ok(state)
    }
}
