//! A flow field that keeps its work from call to call, and notices what has changed in between.

use super::{
    Arrays, FieldQuestion, NO_DIRECTION, ask::Asker, ends::Ends, flood::Flood, question::Settings,
    straight::Straightener,
};
use crate::{
    cost::one_to_float,
    error::{Error, Result},
    geometry::{Point, Rect},
    map::{Cells, Grid, Hashes, Overlay, Steps},
    memory::{Allocator, Buffer, Holder, Output, holds},
    outcome::Outcome,
    path::{Path, Shaper, Trail, Trip},
    search::Options,
};
use std::fmt;

/// What a [`Field`] says of one point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guidance {
    /// The cost from there to the nearest goal, or infinity.
    pub cost: f32,
    /// The first step, as in [`Searcher::flow_field`](crate::Searcher::flow_field).
    pub direction: u8,
}

/// A flow field that is kept: it does only the work that an answer needs, and after an edit mends only what changed.
///
/// Every answer is exact for the grid that it is given, as that stands. It may be any grid of the same size.
///
/// ```
/// use gridwave::{Cells, Field, Grid, Options, Point, Rules};
///
/// let mut grid = Grid::new(&Cells::new(&[0; 6], 3, 2)?, &Rules::default())?;
/// let mut field = Field::new();
/// field.aim(&grid, &Options::default(), &[Point::new(2, 0)])?;
/// assert_eq!(field.ask(&grid, Point::new(0, 0))?.cost, 2.0);
///
/// grid.write(Point::new(1, 0), &Cells::new(&[1], 1, 1)?)?;
/// assert_eq!(field.ask(&grid, Point::new(0, 0))?.cost, 4.0);
/// # Ok::<(), gridwave::Error>(())
/// ```
pub struct Field {
    /// The settings and the map's size, once it has been aimed.
    aimed: Option<(Settings, Rect)>,
    /// A copy, or nothing.
    overlay: Buffer<u8>,
    flood: Flood,
    /// The hash of the settings of the profile that the flood is for. None if it has to start again.
    flooded: Option<u64>,
    /// The hashes of that profile's cells, as the flood last knew them.
    hashes: Hashes,
    /// Room for the goals of the next aim, and for telling how they differ.
    spare_ends: Ends,
    goal_hashes: Buffer<[u64; 2]>,
    straightener: Straightener,
    trail: Trail,
    shaper: Shaper,
    path: Path,
}

holds!(Field { overlay, flood, hashes, spare_ends, goal_hashes, straightener, trail, shaper, path } besides { aimed, flooded });

impl Default for Field {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Field").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

impl Field {
    /// A field with no aim, which allocates nothing until it has one.
    #[must_use]
    pub fn new() -> Self {
        Self::with_allocator(Allocator::default())
    }

    pub(crate) fn with_allocator(allocator: Allocator) -> Self {
        Self {
            aimed: None,
            overlay: Buffer::new(allocator),
            flood: Flood::new(allocator),
            flooded: None,
            hashes: Hashes::empty(allocator),
            spare_ends: Ends::new(allocator),
            goal_hashes: Buffer::new(allocator),
            straightener: Straightener::new(allocator),
            trail: Trail::new(allocator),
            shaper: Shaper::new(allocator),
            path: Path::new(allocator),
        }
    }

    pub(crate) fn allocator(&self) -> Allocator {
        self.overlay.allocator()
    }

    /// The memory that the field holds.
    #[must_use]
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.held()
    }

    /// Takes what [`Searcher::flow_field`](crate::Searcher::flow_field) does, and a shape for [`Self::path`]. It copies
    /// the goals, floods nothing, and keeps the work that still holds. With no goals, no cell has a way. On an error the
    /// aim before stays.
    pub fn aim(&mut self, grid: &Grid, options: &Options, goals: &[Point]) -> Result<()> {
        self.aim_with(grid, options, goals, None, None)
    }

    /// As [`Self::aim`], with [a cost for each goal](crate::Searcher::with_goal_costs) and an overlay, which are
    /// copied.
    pub fn aim_with(
        &mut self,
        grid: &Grid,
        options: &Options,
        goals: &[Point],
        goal_costs: Option<&[f32]>,
        overlay: Option<Overlay<'_>>,
    ) -> Result<()> {
        let (settings, overlay) = FieldQuestion { options: *options, goals, goal_costs, overlay }.check(grid)?;
        let layer = &grid.profile(options.profile)?.layer;
        let bounds = layer.bounds();
        self.overlay.reserve_total(overlay.map_or(0, |_| bounds.area()))?;
        self.spare_ends.goals.set(layer, &grid.source(), (goals, goal_costs), settings.goal_bounds, settings.area)?;
        std::mem::swap(&mut self.spare_ends, &mut self.flood.ends);

        // From here on, running out of memory only loses the work that was kept.
        let is_alike = self.aimed.is_some_and(|(old, old_bounds)| (old.area, old_bounds) == (settings.area, bounds))
            && self.flooded == Some(grid.profile(options.profile)?.settings_hash);
        let old_overlay = Cells::new(&self.overlay, bounds.right, bounds.bottom).ok();
        let keeps_work = is_alike
            && self.flood.note_new_goals(layer, &self.spare_ends.goals, &mut self.goal_hashes) == Ok(true)
            && self.flood.note_new_overlay(layer, old_overlay, overlay).is_ok();
        if !keeps_work {
            self.flooded = None;
        }
        Cells::copy(overlay, &mut self.overlay)?;
        self.aimed = Some((settings, bounds));
        Ok(())
    }

    /// Takes note of how `grid` differs from the one that it last saw, and readies the answers for it.
    fn catch_up<'a>(&'a mut self, grid: &'a Grid, fuel: &mut i64) -> Result<(Asker<'a>, Shaping<'a>)> {
        let (settings, bounds) = self.aimed.as_ref().ok_or(Error::NoAim)?;
        let profile = grid.profile(settings.options.profile)?;
        if profile.layer.bounds() != *bounds {
            return Err(Error::FieldSize);
        }
        let overlay = Cells::new(&self.overlay, bounds.right, bounds.bottom).ok();
        let steps = Steps::overlaid(&profile.layer, overlay, None);
        let mut is_kept = self.flooded == Some(profile.settings_hash);
        if !is_kept || self.hashes.whole() != profile.hashes.whole() {
            self.flood.ends.goals.look_again(&profile.layer, &grid.source());
            is_kept = is_kept && self.flood.note_edits(profile, &mut self.hashes, fuel)?;
        }
        if !is_kept {
            self.flooded = None;
            self.flood.restart(&steps)?;
            self.hashes.copy_from(&profile.hashes)?;
            self.flooded = Some(profile.settings_hash);
        }
        let Self { flood, straightener, trail, shaper, path, .. } = self;
        Ok((Asker { flood, profile, steps, settings }, Shaping { straightener, trail, shaper, path }))
    }

    /// Does about `budget` units of work toward the whole field, so that later questions are only look-ups. Returns
    /// whether nothing is left.
    pub fn update(&mut self, grid: &Grid, budget: u32) -> Result<bool> {
        if budget == 0 {
            return Err(Error::Budget);
        }
        let fuel = &mut budget.into();
        let (Asker { flood, steps, settings, .. }, _) = self.catch_up(grid, fuel)?;
        *fuel = (*fuel).max(1);
        Ok(flood.advance(&steps, settings.limit, fuel)? && flood.read_all(&steps, fuel)?)
    }

    /// The cost and the first step from one point.
    pub fn ask(&mut self, grid: &Grid, point: Point) -> Result<Guidance> {
        let mut guidance = Guidance { cost: f32::INFINITY, direction: NO_DIRECTION };
        self.ask_each(grid, &[point], [true, true, false], |answer, _| guidance = answer).map(|()| guidance)
    }

    /// For a unit that glides: a point further along, with a lower cost, and joined to `point` as two points of a
    /// [smooth](crate::Shape::Smooth) path are. With no such shortcut, and on hexagons, it is the next step, and with
    /// no direction `point`.
    pub fn waypoint(&mut self, grid: &Grid, point: Point) -> Result<Point> {
        let mut waypoint = point;
        self.ask_each(grid, &[point], [false, true, true], |_, answer| waypoint = answer).map(|()| waypoint)
    }

    /// Calls `visit` with the guidance and the waypoint of each point, as far as their parts are wanted.
    #[inline(always)]
    pub(crate) fn ask_each(
        &mut self,
        grid: &Grid,
        points: &[Point],
        [costs, directions, waypoints]: [bool; 3],
        mut visit: impl FnMut(Guidance, Point),
    ) -> Result<()> {
        let (mut asker, _) = self.catch_up(grid, &mut 0)?;
        points.iter().try_for_each(|&point| asker.steps.layer.check_inside(point, &[]))?;
        // Reading a cost is a cache miss of its own.
        let needs_costs = costs || !asker.is_finished();
        for &point in points {
            let answer = if needs_costs || !asker.steps.is_open(point) {
                asker.answer(point, directions || waypoints)?
            } else {
                Some((0, asker.next(point)?))
            };
            let first = answer.and_then(|(_, first)| first);
            let guidance = Guidance {
                cost: answer.map_or(f32::INFINITY, |(cost, _)| one_to_float(cost)),
                direction: first.map_or(NO_DIRECTION, |first| first.direction(&asker.steps, point)),
            };
            visit(guidance, first.filter(|_| waypoints).map_or(Ok(point), |first| asker.waypoint(point, first))?);
        }
        Ok(())
    }

    /// Follows the directions from `start`. The outcomes are those of
    /// [`Searcher::search_nearest`](crate::Searcher::search_nearest).
    pub fn path(&mut self, grid: &Grid, start: Point) -> Result<&Path> {
        self.follow(grid, start).map(|()| &self.path)
    }

    fn follow(&mut self, grid: &Grid, start: Point) -> Result<()> {
        let (mut asker, Shaping { trail, shaper, path, .. }) = self.catch_up(grid, &mut 0)?;
        let steps = asker.steps;
        let options = &asker.settings.options;
        steps.layer.check_inside(start, &[])?;
        let Some((cost, mut next)) = asker.answer(start, true)? else {
            path.set_none(if !steps.is_open(start) && !options.leave_blocked_start {
                Outcome::StartBlocked
            } else if options.max_cost.is_some() && asker.is_joined_to_an_end(start) {
                Outcome::TooFar
            } else {
                Outcome::NoPath
            });
            return Ok(());
        };
        trail.clear();
        let mut end = start;
        while let Some(step) = next {
            trail.push_on(end, step.way, step.to)?;
            end = step.to;
            next = asker.next(end)?;
        }
        let goals = &mut asker.flood.ends.goals;
        let goal = goals.best_served(steps.layer, end).expect("directions lead to an end");
        let on_arrival = goals.cost(goal);
        let trip = Trip { start, end, cost: cost - on_arrival, on_arrival, goal: Some(goal) };
        // As for a search, the shape sees no overlay under the unit at its start.
        let steps = steps.starting_at(start);
        shaper.begin(&trip, options.shape, false, false)?;
        shaper.advance(&steps, &trip, trail, &mut { i64::MAX })?;
        shaper.hand_over(steps.layer, trip, trail, path)
    }

    /// Fills each array that is given, row-major: the costs and directions as for
    /// [`Searcher::flow_field`](crate::Searcher::flow_field), and the goal that each cell's directions end at, or -1.
    pub fn read(
        &mut self,
        grid: &Grid,
        costs: Option<&mut [f32]>,
        directions: Option<&mut [u8]>,
        goals: Option<&mut [i32]>,
    ) -> Result<()> {
        let cells = grid.cells().bounds().area();
        self.write(grid, Arrays::new(cells, costs.map(Output::of), directions.map(Output::of), goals.map(Output::of))?)
    }

    pub(crate) fn write(&mut self, grid: &Grid, arrays: Arrays<'_>) -> Result<()> {
        let Arrays { costs, mut directions, goals } = arrays;
        let mut own_directions = Buffer::new(self.allocator());
        let (mut asker, Shaping { straightener, .. }) = self.catch_up(grid, &mut 0)?;
        if directions.len() < goals.len() {
            own_directions.set_to_zeroes(goals.len())?;
        }
        let directions = if own_directions.is_empty() { directions.rest(0) } else { Output::of(&mut own_directions) };
        let directions = asker.write(straightener, costs, directions)?;
        if goals.len() > 0 {
            asker.write_goals(directions, goals);
        }
        Ok(())
    }
}

/// The parts of a field that shape its answers.
struct Shaping<'a> {
    straightener: &'a mut Straightener,
    trail: &'a mut Trail,
    shaper: &'a mut Shaper,
    path: &'a mut Path,
}
