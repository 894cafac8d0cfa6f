//! The tiles for a search that pays for turning.
//!
//! Each point has a cost for each [facing](Turning): the least for getting there and then turning on the spot to face
//! that way. A step keeps its facing, so a way pays just the turns between its steps. The cost of a point is the least
//! of them. Tiles are visited as for any other search, with a sheet of 64-bit costs for each facing.

mod relax;
mod results;

use super::{VISIT, board::Board, leaps::LEAPS_PER_FUEL, sides::Border};
use crate::{
    cost::Cost,
    error::Result,
    geometry::{Point, STEPS, set_bits},
    map::{PATCH, PatchMask, StepTables, Way, leaping_points, points_of},
    memory::{Allocator, Zeroable, holds},
    rules::{Layout, Turning},
    search::{
        engine::expansions,
        passes::{Lowered, Workspace},
        task::{Task, TaskState},
    },
    simd::{FAR, WideLine, WideSheet, each_lane, lanes_where},
};
use relax::Relaxing;

#[derive(Clone, Copy)]
struct Tile {
    /// For each facing, by rows.
    costs: [WideSheet; 8],
    /// For each facing, what has been lowered since the last visit.
    lowered: [Lowered; 8],
    /// A bit for the heading of each side that holds a cost that the neighbour there has not been offered.
    unshared: u8,
}

// SAFETY: its fields are all integers, those of `Lowered` too.
unsafe impl Zeroable for Tile {}

impl Tile {
    #[inline(always)]
    fn least_at(&self, turning: &Turning, place: Point) -> Cost {
        self.costs[..turning.facings].iter().map(|sheet| sheet[place.y as usize][place.x as usize]).fold(FAR, Cost::min)
    }
}

pub(in crate::search) struct TurningTiles {
    board: Board<Tile>,
    tables: StepTables,
    /// For the heading of each side, a bit for each facing in which a step can cross it. The neighbour needs no others.
    crossing: [u8; 8],
    /// The facing with which the trail has been followed so far, once it has been begun.
    traced: Option<usize>,
}

holds!(TurningTiles { board, tables } besides { crossing, traced });

fn turning_of(state: &TaskState) -> Turning {
    state.turning.expect("this engine is chosen only where turns cost something")
}

fn crossing_facings(layout: &Layout, turning: &Turning, side: usize) -> u8 {
    let crosses = |&facing: &usize| {
        // On a staggered map, a facing's step differs from line to line.
        let steps = [0, 1].map(|line| STEPS[turning.heading(layout, Point::new(line, line), facing)]);
        steps.iter().any(|step| step.x * STEPS[side].x + step.y * STEPS[side].y > 0)
    };
    (0..turning.facings).filter(crosses).fold(0, |all, facing| all | 1 << facing)
}

impl TurningTiles {
    pub fn new(allocator: Allocator) -> Self {
        Self { board: Board::new(allocator), tables: StepTables::new(allocator), crossing: [0; 8], traced: None }
    }

    /// Lays the tiles out round `centre`, and seeds the origins.
    pub fn begin(&mut self, task: &Task<'_>, centre: Point) -> Result<()> {
        let layout = &task.steps.layer.layout;
        let turning = turning_of(task.state);
        self.board.begin(layout.bounds, centre)?;
        self.tables.make_room()?;
        self.crossing = std::array::from_fn(|side| crossing_facings(layout, &turning, side));
        self.traced = None;
        for origin in task.state.origins.all() {
            let facing = origin.facing(layout, &turning);
            self.seed(task.state, origin.point, facing, origin.cost)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, square: Point, turning: &Turning) -> usize {
        let page = self.board.add(square);
        let tile = self.board.pages.get_mut(page);
        tile.costs[..turning.facings].as_flattened_mut().as_flattened_mut().fill(FAR);
        tile.lowered = Default::default();
        tile.unshared = 0;
        page
    }

    /// Gives a point a cost with one facing, or with none named, with all of them.
    fn seed(&mut self, state: &TaskState, point: Point, facing: Option<usize>, cost: Cost) -> Result<()> {
        let turning = turning_of(state);
        let key = cost + state.estimate.at(state.estimate.all(), point);
        if cost > state.limit || key >= state.bound {
            return Ok(());
        }
        self.board.make_room(1)?;
        let square = self.board.home(point);
        let place = point.minus(self.board.top_left(square));
        let page = self.board.pages.find(square).unwrap_or_else(|| self.add(square, &turning));
        let lowered = Lowered { rows: 1 << place.y, columns: 1 << place.x };
        for facing in facing.map_or(0..turning.facings, |facing| facing..facing + 1) {
            let tile = self.board.pages.get_mut(page);
            let known = &mut tile.costs[facing][place.y as usize][place.x as usize];
            if cost < *known {
                *known = cost;
                tile.lowered[facing].add(lowered);
                tile.unshared |= lowered.sides();
                self.board.wake(page, key)?;
            }
        }
        Ok(())
    }

    /// Returns whether the search is over.
    #[inline(never)] // Its frame is large, and stacks may be small.
    pub fn advance(&mut self, task: &mut Task<'_>, fuel: &mut i64) -> Result<bool> {
        let mut workspace = Workspace::new();
        while *fuel > 0 {
            let Some((page, _)) = self.board.next(task.state.bound) else { return Ok(true) };
            self.visit(&mut workspace, task, page, fuel)?;
            task.goals.pay(fuel);
        }
        Ok(false)
    }

    /// All the memory that it needs is taken before anything changes, so after a failure it can be repeated.
    fn visit(&mut self, workspace: &mut Workspace, task: &mut Task<'_>, page: usize, fuel: &mut i64) -> Result<()> {
        let steps = task.steps;
        let turning = turning_of(task.state);
        let square = self.board.pages.square(page);
        let top_left = self.board.top_left(square);
        let leaps = leaping_points(&steps, top_left, false);
        let most_leaps = leaps.as_ref().map_or(0, |(_, most)| *most);
        self.board.make_room(5 + most_leaps)?;
        self.board.take(page);
        expansions::note(top_left);
        *fuel -= VISIT * (turning.facings as i64 + steps.point_fuel())
            + most_leaps as i64 * (2 + steps.point_fuel()) / LEAPS_PER_FUEL;

        workspace.steps[0].fill(&mut workspace.sites, &steps, top_left, false);
        let tables = self.tables.both();
        workspace.tabulate(&steps, top_left, false, &mut tables[0]);
        let tile = self.board.pages.get_mut(page);
        let layout = &steps.layer.layout;
        let given = std::mem::take(&mut tile.lowered);
        let relaxing = Relaxing { tables, costs: &mut tile.costs, given, turning: &turning, layout, top_left };
        let sides = std::mem::take(&mut tile.unshared) | steps.layer.backend.with_lanes(relaxing).sides();

        task.offer_patch(top_left, &|place| self.board.pages.get(page).least_at(&turning, place));
        let beacons = task.state.estimate.shortlist(top_left);
        for border in Border::around(self.board.pages.squares(), square, sides, beacons) {
            steps.layer.backend.run(
                #[inline(always)]
                || self.hand_on(task, &turning, page, border),
            )?;
        }
        leaps.map_or(Ok(()), |(points, _)| self.take_leaps(task, page, &points))
    }

    /// Lowers the costs of the tile that shares a side, and wakes it if that is of any use. As for any other search,
    /// its key is worked out before anything is written.
    #[inline(always)]
    fn hand_on(&mut self, task: &Task<'_>, turning: &Turning, page: usize, border: Border) -> Result<()> {
        let state = &*task.state;
        let side = border.far_side();
        let found = self.board.pages.find(border.square);
        let mut merged = [[FAR; PATCH]; 8];
        let mut changed = [0; 8];
        let mut gains: WideLine = [FAR; PATCH];
        for facing in set_bits(self.crossing[border.heading]) {
            let offered = border.near_side().read(&self.board.pages.get(page).costs[facing]);
            let known = match found {
                Some(other) => side.read(&self.board.pages.get(other).costs[facing]),
                None => [FAR; PATCH],
            };
            changed[facing] = lanes_where(|lane| offered[lane] < known[lane]);
            merged[facing] = each_lane(|lane| offered[lane].min(known[lane]));
            gains = each_lane(|lane| gains[lane].min(if offered[lane] < known[lane] { offered[lane] } else { FAR }));
        }
        let least = gains.into_iter().fold(FAR, Cost::min);
        if least == FAR || least > state.limit {
            return Ok(());
        }
        let first = border.first(self.board.top_left(border.square));
        let key = border.least_key(task, first, &gains, least);
        if key >= state.bound {
            return Ok(());
        }
        let other = found.unwrap_or_else(|| self.add(border.square, turning));
        let tile = self.board.pages.get_mut(other);
        for facing in (0..8).filter(|&facing| changed[facing] != 0) {
            side.write(&mut tile.costs[facing], merged[facing]);
            let (lowered, unshared) = border.lowering(changed[facing]);
            tile.lowered[facing].add(lowered);
            tile.unshared |= unshared;
        }
        self.board.wake(other, key)
    }

    /// A step across a seam keeps its facing. A link takes the point's least cost, and gives every facing.
    fn take_leaps(&mut self, task: &Task<'_>, page: usize, points: &PatchMask) -> Result<()> {
        let turning = turning_of(task.state);
        let top_left = self.board.top_left_of(page);
        for point in points_of(top_left, points) {
            let place = point.minus(top_left);
            let least = self.board.pages.get(page).least_at(&turning, place);
            for (way, other, leap) in task.steps.leaps(point, false).take_while(|_| least != FAR) {
                let facing = match way {
                    Way::Step(heading) => Some(turning.facing_of(&task.steps.layer.layout, point, heading)),
                    Way::Link(_) => None,
                };
                let costs = &self.board.pages.get(page).costs;
                let here = facing.map_or(least, |facing| costs[facing][place.y as usize][place.x as usize]);
                self.seed(task.state, other, facing, here + leap)?;
            }
        }
        Ok(())
    }
}
