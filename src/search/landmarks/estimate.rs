//! The estimate that landmarks give one search: a point's cost to a landmark, less the highest such cost of any end.
//!
//! All those costs are taken with no overlay. An overlay can only make a way dearer, so the estimate holds under any.

use super::spread::work_out;
use crate::{
    cost::Cost,
    error::Result,
    geometry::{Heading, Point, Rect, set_bits},
    map::{
        Landmarks, PATCH, SIDES, StepTables, Steps, TileLine, Way, leaping_points, points_of,
        table::{CoarseCosts, MOST_LANDMARKS, PointCosts, Table},
        tiling,
    },
    search::{
        goals::{Area, FEW_GOALS, Goals},
        passes::{LoneTile, after_leap},
    },
    simd::{Line, UNREACHED, each_lane, least_lane},
};

/// A search reads only this many landmarks: those that give the highest estimates at its start.
const MOST_CHOSEN: usize = 4;
/// Ends in more tiles than this are too spread out for one estimate to serve them all.
const MOST_TILES_OF_ENDS: usize = 16;
/// The fuel for bringing one tile to rest.
const RELAX: i64 = 3;

/// For a search by tiles, which must be laid out as the table's are.
#[derive(Clone, Copy)]
pub(in crate::search) struct LandmarkEstimate {
    /// Each is a landmark, and no less than its cost from any end. Those beyond `count` give no estimate.
    chosen: [(u8, u32); MOST_CHOSEN],
    count: usize,
    /// Whether it beats the estimate from distances by so much at the start that a search need not work that one out.
    pub is_enough: bool,
}

impl LandmarkEstimate {
    /// None if no landmark gives more than 0 at the start. `estimate` is the one from distances, at that point.
    #[inline(never)]
    pub fn new(
        landmarks: &Landmarks,
        tables: &mut StepTables,
        steps: &Steps<'_>,
        goals: &mut Goals,
        (start, estimate): (Point, Cost),
        fuel: &mut i64,
    ) -> Result<Option<Self>> {
        let (table, steps) = (&landmarks.table, &Steps::new(steps.layer));
        let is_one_end = goals.points.len() == 1 && goals.area == Area::Exact;
        if goals.points.len() > FEW_GOALS || squares_of_ends(steps, goals).count() > MOST_TILES_OF_ENDS {
            return Ok(None);
        }
        let tile = &mut LoneTile::new(tables);
        let from_start = costs_from(table, tile, steps, start)?;
        // For several ends this only guides the choice.
        let mut from_goal = [0; MOST_LANDMARKS];
        for &goal in goals.points.iter() {
            let costs = if steps.is_open(goal) {
                costs_from(table, tile, steps, goal)?
            } else {
                by_rim(table, steps, tiling::home(goal), [[0; PATCH]; 4])
            };
            from_goal[..table.count].iter_mut().zip(costs).for_each(|(most, cost)| *most = cost.max(*most));
        }
        *fuel -= 2 * RELAX * (1 + goals.points.len() as i64);

        let mut ranked = [0; MOST_LANDMARKS];
        for landmark in set_bits(landmarks.sound()).filter(|&landmark| from_goal[landmark] != UNREACHED) {
            let gain = Cost::from(from_start[landmark]) + Cost::from(UNREACHED - from_goal[landmark]);
            ranked[landmark] = gain << u8::BITS | landmark as Cost;
        }
        let ranked = &ranked[..table.count];
        let mut by_landmarks = Self { chosen: [(0, u32::MAX); MOST_CHOSEN], count: 0, is_enough: false };
        for &entry in ranked.iter().filter(|&&entry| entry != 0) {
            if ranked.iter().filter(|&&other| other > entry).count() < MOST_CHOSEN {
                by_landmarks.chosen[by_landmarks.count] =
                    (entry as u8, if is_one_end { from_goal[usize::from(entry as u8)] } else { 0 });
                by_landmarks.count += 1;
            }
        }
        if !is_one_end {
            by_landmarks.cover_ends(table, tile, steps, goals, fuel)?;
        }
        let at_start = by_landmarks.at(table, &from_start);
        by_landmarks.is_enough = at_start > estimate + estimate / 4;
        Ok((at_start > 0).then_some(by_landmarks))
    }

    /// Raises each landmark's cost to that from every open end.
    fn cover_ends(
        &mut self,
        table: &Table,
        tile: &mut LoneTile<'_>,
        steps: &Steps<'_>,
        goals: &mut Goals,
        fuel: &mut i64,
    ) -> Result<()> {
        let mut squares = [Point::default(); MOST_TILES_OF_ENDS];
        let count = squares.iter_mut().zip(squares_of_ends(steps, goals)).map(|(slot, square)| *slot = square).count();
        for (number, &square) in squares[..count].iter().enumerate() {
            let top_left = tiling::top_left(square);
            let Some(mut ends) = goals.ends_in(steps.layer, top_left).filter(|_| !squares[..number].contains(&square))
            else {
                continue;
            };
            for closed in points_of(top_left, &{ ends }).filter(|&end| !steps.is_open(end)) {
                ends[(closed.y - top_left.y) as usize] &= !(1 << (closed.x - top_left.x));
            }
            tile.load(steps, top_left, true, table.shift)?;
            for (landmark, from_ends) in &mut self.chosen[..self.count] {
                let mut costs = work_out(table, tile, steps, square, usize::from(*landmark));
                *from_ends =
                    points_of(Point::default(), &ends).fold(*from_ends, |most, place| most.max(*costs.at(place)));
                *fuel -= RELAX;
            }
        }
        Ok(())
    }

    /// The estimate at a point, given each landmark's cost from there.
    fn at(&self, table: &Table, costs: &[u32]) -> Cost {
        let estimates =
            self.chosen.iter().map(|&(landmark, from_ends)| costs[usize::from(landmark)].saturating_sub(from_ends));
        Cost::from(estimates.fold(0, u32::max)) << table.shift
    }

    /// The estimate where a leap leads to.
    pub fn after(&self, landmarks: &Landmarks, way: Way, to: Point) -> Cost {
        self.at(&landmarks.table, landmarks.table.after(way, to))
    }

    /// The table is too large for the cache, so a visit asks for its rim's lines before it needs them.
    #[inline(always)]
    pub fn prefetch(&self, landmarks: &Landmarks, square: Point) {
        landmarks.table.prefetch_rim(square, self.chosen.map(|(landmark, _)| landmark.into()));
    }

    /// The least of `costs[i]` plus the estimate at the i-th point of one side of a tile, of those that are reached.
    #[inline(always)]
    pub fn least_along(&self, landmarks: &Landmarks, square: Point, side: Heading, costs: &Line) -> Cost {
        let lines = landmarks.table.side(square, side);
        let shift = landmarks.table.shift;
        let mut estimates: Line = [0; PATCH];
        for &(landmark, from_ends) in &self.chosen {
            let line = &lines[usize::from(landmark)];
            estimates = each_lane(|lane| estimates[lane].max(line[lane].saturating_sub(from_ends)));
        }
        let key = |lane: usize| {
            if costs[lane] == UNREACHED { u32::MAX } else { (costs[lane] >> shift).saturating_add(estimates[lane]) }
        };
        Cost::from(least_lane(each_lane(key))) << shift
    }
}

/// Tiles that between them hold every end. Some may come twice.
fn squares_of_ends<'a>(steps: &'a Steps<'_>, goals: &'a Goals) -> impl Iterator<Item = Point> + 'a {
    let parts = goals.points.iter().flat_map(|&goal| goals.surroundings(steps.layer, Rect::at(goal, 1, 1)));
    let squares = parts.map(|part| {
        Rect::spanning(tiling::home(part.top_left()), tiling::home(Point::new(part.right - 1, part.bottom - 1)))
    });
    squares.flat_map(Rect::points).take(MOST_TILES_OF_ENDS + 1)
}

/// Each landmark's cost from an open point. One pass outward over its tile serves them all: the cost is the least, over
/// the ways out of the tile, of getting there plus going on.
fn costs_from(
    table: &Table,
    tile: &mut LoneTile<'_>,
    steps: &Steps<'_>,
    point: Point,
) -> Result<[u32; MOST_LANDMARKS]> {
    let top_left = tiling::top_left(tiling::home(point));
    let mut outward = CoarseCosts::UNREACHED;
    *outward.at(point.minus(top_left)) = 0;
    tile.load(steps, top_left, false, table.shift)?;
    tile.relax(&mut outward);
    let mut costs =
        by_rim(table, steps, tiling::home(point), SIDES.map(|side| TileLine::toward(side).read(&outward.0)));
    for from in leaping_points(steps, top_left, false).iter().flat_map(|(points, _)| points_of(top_left, points)) {
        let so_far = *outward.at(from.minus(top_left));
        for (way, to, leap) in steps.leaps(from, false) {
            for (cost, &rest) in costs.iter_mut().zip(table.after(way, to)) {
                *cost = after_leap(leap, table.shift, rest.saturating_add(so_far)).min(*cost);
            }
        }
    }
    Ok(costs)
}

/// For each landmark, the least over a tile's rim of its cost there plus that in `so_far`.
#[inline(never)]
fn by_rim(table: &Table, steps: &Steps<'_>, square: Point, so_far: [Line; 4]) -> [u32; MOST_LANDMARKS] {
    steps.layer.backend.run(
        #[inline(always)]
        || {
            let sides = SIDES.map(|side| table.side(square, side));
            let mut costs = [UNREACHED; MOST_LANDMARKS];
            for (landmark, cost) in costs.iter_mut().enumerate().take(table.count) {
                let mut least: Line = [UNREACHED; PATCH];
                for (lines, so_far) in sides.iter().zip(&so_far) {
                    let Some(line) = lines.get(landmark) else { continue };
                    least = each_lane(|lane| least[lane].min(line[lane].saturating_add(so_far[lane])));
                }
                *cost = least_lane(least);
            }
            costs
        },
    )
}

/// For a jump search, which reads the costs at any point.
#[derive(Clone, Copy)]
pub(in crate::search) struct PointEstimate<'a> {
    points: &'a [PointCosts],
    width: usize,
    shift: u32,
    /// Each landmark's cost from the goal, plus one and less one for the rounding. The estimate is by how much a
    /// point's cost lies outside those. `below` is 0 unless every step costs the same both ways.
    above: PointCosts,
    below: PointCosts,
}

impl<'a> PointEstimate<'a> {
    #[inline(always)]
    pub fn new(landmarks: &'a Landmarks, steps: &Steps<'_>, goal: Point) -> Option<Self> {
        let table = &landmarks.table;
        let (points, width) = table.points();
        let costs = points.get(steps.layer.bounds().index(goal))?;
        let is_sound = |landmark: usize| landmarks.sound() >> landmark & 1 != 0;
        let both_ways = steps.layer.terrain.is_even();
        Some(Self {
            points,
            width,
            shift: table.shift + table.point_shift,
            above: std::array::from_fn(|n| if is_sound(n) { costs[n].saturating_add(1) } else { u16::MAX }),
            below: std::array::from_fn(|n| if is_sound(n) && both_ways { costs[n].saturating_sub(1) } else { 0 }),
        })
    }

    #[inline(always)]
    pub fn at(&self, point: Point) -> Cost {
        let costs = &self.points[point.y as usize * self.width + point.x as usize];
        let mut quanta = 0;
        for (&cost, (&above, &below)) in costs.iter().zip(self.above.iter().zip(&self.below)) {
            quanta = (cost.saturating_sub(above) | below.saturating_sub(cost)).max(quanta);
        }
        Cost::from(quanta) << self.shift
    }
}
