//! A path straight from a caller's bytes, reading only the part of the map that matters.

use super::{
    engine::Engine,
    goals::Goals,
    task::{Aim, Origins, Task},
};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    geometry::{MAX_SIDE, Point, Rect},
    map::{BLOCK, Cells, Layer, Regions, Steps, check_inside},
    memory::Allocator,
    outcome::Outcome,
    path::{ClearLine, Path, Trail, Trip},
    rules::{Layout, Rules},
    simd::Backend,
};

/// How far the first window reaches beyond the two ends, at least.
const FIRST_MARGIN: i32 = 24;
/// A window that holds more than one cell in this many gives way to the whole map.
const WHOLE_MAP_SHARE: usize = 12;
/// An end is checked for being shut in only in windows that are this many times smaller than the one to be searched.
const SHUT_IN_SHARE: usize = 64;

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
    let layout = Layout::new(cells.bounds(), rules)?;
    check_inside(layout.bounds, start, &[goal])?;
    let map = Map { backend, cells, rules, layout };
    let mut path = Path::new(Allocator::default());
    for (point, outcome) in [(start, Outcome::StartBlocked), (goal, Outcome::GoalBlocked)] {
        if !map.fits(point)? {
            path.set_none(outcome);
            return Ok(path);
        }
    }
    let ends = Rect::spanning(start, goal);
    let mut margin = FIRST_MARGIN + (ends.width() + ends.height()) as i32 / 2;
    let mut engine = Engine::new(Allocator::default());
    loop {
        let window =
            map.window(ends.padded(margin)).filter(|window| window.area() <= layout.bounds.area() / WHOLE_MAP_SHARE);
        let searched = window.unwrap_or(layout.bounds);
        if map.either_is_shut_in(start, goal, searched.area())? {
            return Ok(path);
        }
        let limit = window.map_or(UNLIMITED, |_| map.cost_of_leaving(ends, margin));
        map.search(&mut engine, searched, [start, goal], limit, &mut path)?;
        if window.is_none() || !path.is_empty() {
            return Ok(path);
        }
        margin = (margin * 3).min(MAX_SIDE);
    }
}

struct Map<'a> {
    backend: Backend,
    cells: &'a Cells<'a>,
    rules: &'a Rules,
    layout: Layout,
}

impl Map<'_> {
    /// The cells that a layer needs in order to be right about `points`, unless some lie across a seam.
    fn window(&self, points: Rect) -> Option<Rect> {
        // An even corner keeps staggered rows and columns in step.
        let wanted = Rect {
            left: points.left & !1,
            top: points.top & !1,
            right: points.right + self.rules.unit_width() - 1,
            bottom: points.bottom + self.rules.unit_height() - 1,
        };
        let window = wanted.grown(0, 0, self.layout.bounds);
        let cut = self.layout.wrap_x && window.width() < wanted.width()
            || self.layout.wrap_y && window.height() < wanted.height();
        (!cut).then_some(window)
    }

    fn layer(&self, window: Rect) -> Result<Layer> {
        let flat = self.layout.wraps() && window != self.layout.bounds;
        let flat_rules = flat.then(|| self.rules.clone().wrap_x(false).wrap_y(false));
        Layer::disposable(
            Allocator::default(),
            self.backend,
            &self.cells.window(window),
            flat_rules.as_ref().unwrap_or(self.rules),
        )
    }

    fn fits(&self, point: Point) -> Result<bool> {
        if self.rules.unit_is_one_cell() {
            return Ok(self.rules.costs[usize::from(self.cells.at(point))] != 0);
        }
        let window = self.window(Rect::at(point, 1, 1)).unwrap_or(self.layout.bounds);
        Ok(self.layer(window)?.is_open(point.minus(window.top_left())))
    }

    /// Looks at ever larger windows round each end, while that is cheap beside a search of this many cells.
    fn either_is_shut_in(&self, start: Point, goal: Point, searched: usize) -> Result<bool> {
        let mut reach = 3 * BLOCK / 2;
        while (2 * reach as usize).pow(2) <= searched / SHUT_IN_SHARE {
            if self.is_shut_in(start, goal, reach)? || self.is_shut_in(goal, start, reach)? {
                return Ok(true);
            }
            reach *= 4;
        }
        Ok(false)
    }

    /// Whether the cells within `reach` of `end` show that nothing joins it to `other`.
    fn is_shut_in(&self, end: Point, other: Point, reach: i32) -> Result<bool> {
        let Some(window) = self.window(Rect::at(end, 0, 0).padded(reach)) else { return Ok(false) };
        let layer = self.layer(window)?;
        let blocks = Regions::new(Allocator::default(), &layer)?.at(&layer, end.minus(window.top_left())).blocks();
        let region = blocks.in_cells(BLOCK).moved_by(window.top_left());
        let seen_whole = self.window(region.padded(1)).is_some_and(|needed| needed.union(window) == window);
        Ok(seen_whole && !region.contains(other))
    }

    /// The least that a path between two corners of `ends` costs if it goes more than `margin` outside.
    fn cost_of_leaving(&self, ends: Rect, margin: i32) -> Cost {
        let metric = self.rules.metric().times(self.rules.cost_range().0);
        // A way round a seam need not cross the rectangle as well.
        let (across, down) =
            if self.layout.wraps() { (0, 0) } else { (ends.width() as i32 - 1, ends.height() as i32 - 1) };
        let cost = |across: i32, down: i32| metric.distance(Point::new(0, 0), Point::new(across, down));
        cost(across + 2 * margin, down).min(cost(across, down + 2 * margin))
    }

    fn search(&self, engine: &mut Engine, window: Rect, ends: [Point; 2], limit: Cost, path: &mut Path) -> Result<()> {
        let allocator = Allocator::default();
        let [start, goal] = ends.map(|end| end.minus(window.top_left()));
        let mut layer = self.layer(window)?;
        layer.count(SAMPLE_GAP);
        let mut goals = Goals::new(allocator);
        goals.push(goal)?;
        let mut aim = Aim::new();
        aim.origins = Origins::of(&Steps::new(&layer), start);
        aim.limit = limit;
        engine.begin(&Task { steps: Steps::new(&layer), goals: &mut goals, aim: &mut aim }, false);
        if engine.will_jump() {
            layer.add_turns(allocator)?;
        }
        let mut task = Task { steps: Steps::new(&layer), goals: &mut goals, aim: &mut aim };
        let mut fuel = i64::MAX;
        engine.advance(&mut task, &mut fuel)?;
        let Some(best) = task.aim.best else { return Ok(()) };
        let mut trail = Trail::new(allocator);
        engine.trace(&task, &mut trail, &mut fuel)?;
        let trip = Trip { start, end: goal, cost: best.cost, goal: Some(0) };
        ClearLine::new(&trip).advance(&task.steps, &trip, &mut trail, &mut fuel)?;
        path.set_cells(Trip { start: ends[0], end: ends[1], ..trip }, &trail, self.backend)
    }
}
