//! Answers for one point of a field, with only as much flooding as that needs.

use super::{
    directions::{NO_DIRECTION, first_heading},
    flood::Flood,
    question::Settings,
    straight::choose_one,
};
use crate::{
    cost::{Cost, UNLIMITED},
    error::Result,
    geometry::{Heading, Point, STEPS, set_bits},
    map::{Lattice, PATCH, Profile, Steps, Way, tiling},
    search::{
        goals::FEW_GOALS,
        sift::{OriginRegions, Sifted},
        task::Origins,
    },
};

/// The fuel for flooding between looks at whether a point has been reached. It doubles each time.
const FIRST_ROUND: i64 = 16;
/// Once a round has this much fuel, the regions are asked whether the point can be reached at all.
const ROUND_BEFORE_SIFTING: i64 = 256;

/// Where a point leads.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub way: Way,
    pub to: Point,
}

impl Move {
    /// The byte that the caller gets for it.
    pub fn direction(self, steps: &Steps<'_>, from: Point) -> u8 {
        match self.way {
            Way::Step(heading) if steps.layer.rules.moves.is_hex() => steps.layer.layout.direction(from, heading),
            Way::Step(heading) => heading as u8,
            Way::Link(number) => steps.layer.links.direction(number),
        }
    }
}

/// A field's flood, with the map and the settings that it is asked under.
pub(super) struct Asker<'a> {
    pub flood: &'a mut Flood,
    pub profile: &'a Profile,
    pub steps: Steps<'a>,
    pub settings: &'a Settings,
}

impl Asker<'_> {
    /// The cost from any point, and where it leads. None if it reaches no end within the limit.
    pub fn answer(&mut self, point: Point, wants_move: bool) -> Result<Option<(Cost, Option<Move>)>> {
        if !self.steps.is_open(point) {
            return if self.settings.options.leave_blocked_start { self.step_off(point) } else { Ok(None) };
        }
        let Some(cost) = self.cost(point)? else { return Ok(None) };
        Ok(Some((cost, if wants_move { self.next(point)? } else { None })))
    }

    /// Whether every point that has a cost has its final one, and is within the limit.
    pub fn is_finished(&mut self) -> bool {
        self.settings.limit == UNLIMITED && self.flood.frontier().is_none()
    }

    /// The final cost of an open point.
    fn cost(&mut self, point: Point) -> Result<Option<Cost>> {
        let limit = self.settings.limit;
        let mut round = FIRST_ROUND;
        loop {
            let known = self.flood.cost_so_far(point).filter(|&cost| cost <= limit);
            let highest = known.unwrap_or(limit);
            if self.flood.frontier().is_none_or(|frontier| frontier > highest) {
                return Ok(known);
            }
            let has_few_goals = self.flood.ends.goals.points.len() <= FEW_GOALS;
            if round == ROUND_BEFORE_SIFTING && has_few_goals && !self.is_joined_to_an_end(point) {
                return Ok(None);
            }
            self.flood.advance(&self.steps, highest, &mut { round })?;
            // The rounds stay short beside all the work so far, so that little is flooded in vain.
            round = (2 * round).min(2 * ROUND_BEFORE_SIFTING);
        }
    }

    /// Whether the regions allow a way from a point, or from one step off it.
    pub fn is_joined_to_an_end(&self, point: Point) -> bool {
        if self.steps.is_open(point) {
            return self.shares_a_region_with_an_end(point);
        }
        self.steps.steps_off(point).any(|(_, to, _)| self.shares_a_region_with_an_end(to))
    }

    #[inline(never)]
    fn shares_a_region_with_an_end(&self, point: Point) -> bool {
        let goals = &self.flood.ends.goals;
        let joined = OriginRegions::of(self.profile, &Origins::of(&self.steps, point));
        (0..goals.points.len()).any(|goal| {
            let mut blocks =
                (0..).map(|block| joined.reach_goal(self.profile, &self.steps, goals, goal, block, &mut 0));
            blocks.find(|&found| found != Sifted::NotHere) == Some(Sifted::Joined)
        })
    }

    /// The cheapest step off a blocked point, a straight one if there is any.
    pub fn step_off(&mut self, point: Point) -> Result<Option<(Cost, Option<Move>)>> {
        let mut best: Option<(Cost, Option<Move>)> = None;
        for (heading, to, step) in self.steps.steps_off(point) {
            let Some(cost) = self.cost(to)?.map(|rest| rest + step) else { continue };
            if cost <= self.settings.limit && best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, Some(Move { way: Way::Step(heading), to })));
            }
        }
        Ok(best)
    }

    /// A bit for each heading that starts a cheapest way from a point with its final cost, seams aside; None for an
    /// end.
    pub fn headings(&mut self, point: Point) -> Result<Option<u8>> {
        let home = tiling::home(point);
        let place = point.minus(tiling::top_left(home));
        let mut headings = 0;
        for up in 0..=i32::from(place.y == 0) {
            for left in 0..=i32::from(place.x == 0) {
                let Some(ways) = self.flood.ways_at(&self.steps, home.minus(Point::new(left, up)))? else { continue };
                let Point { x, y } = place.plus(Point::new(left, up).times(tiling::SPACING));
                let has = |points: &[u16; PATCH]| (points[y as usize % PATCH] >> x & 1) as u8;
                if has(&ways.ends) != 0 {
                    return Ok(None);
                }
                headings |= ways.onward.iter().rev().fold(0, |bits, points| bits << 1 | has(points));
            }
        }
        Ok(Some(headings))
    }

    /// Where an open point with its final cost leads.
    pub fn next(&mut self, point: Point) -> Result<Option<Move>> {
        let Some(headings) = self.headings(point)? else { return Ok(None) };
        let heading = match first_heading(headings) {
            NO_DIRECTION => return Ok(self.flood.leap_from(&self.steps, point)),
            _ if self.settings.options.straight && !headings.is_power_of_two() => self.straightest(point, headings)?,
            first => first.into(),
        };
        Ok(Some(Move { way: Way::Step(heading), to: point.moved(heading, 1) }))
    }

    /// What [`straight`](super::straight) chooses for the whole map, for one point.
    fn straightest(&mut self, point: Point, headings: u8) -> Result<Heading> {
        let layout = &self.steps.layer.layout;
        let mut runs = [0; 8];
        let mut directions = 0;
        for direction in set_bits(headings).map(|heading| usize::from(layout.direction(point, heading))) {
            runs[direction] = self.run(point, direction, |_, _| true)?.1 as u16;
            directions |= 1 << direction;
        }
        Ok(layout.heading(point, choose_one(layout.moves, runs, directions).into()).expect("it is one of the point's"))
    }

    /// Goes in one direction for as long as that is cheapest and `allows` each step. Returns where it stops, and after
    /// how many steps.
    #[inline(always)]
    pub fn run(
        &mut self,
        mut point: Point,
        direction: usize,
        allows: impl Fn(Point, Point) -> bool,
    ) -> Result<(Point, i32)> {
        let steps = self.steps;
        let layout = &steps.layer.layout;
        let staggered = Lattice(layout.moves).is_staggered();
        let heading_at =
            |point: Point| if staggered { layout.heading(point, direction).unwrap_or(direction) } else { direction };
        let mut count = 0;
        loop {
            // The tile that holds both ends of the next step.
            let step = STEPS[heading_at(point)];
            let square = tiling::home(point.plus(Point::new(step.x.min(0), step.y.min(0))));
            let top_left = tiling::top_left(square);
            let before = count;
            if let Some(ways) = self.flood.ways_at(&steps, square)? {
                loop {
                    let heading = heading_at(point) % 8;
                    let place = point.minus(top_left);
                    let next = point.moved(heading, 1);
                    if ways.onward[heading][place.y as usize % PATCH] >> place.x & 1 == 0 || !allows(point, next) {
                        break;
                    }
                    point = next;
                    count += 1;
                }
            }
            if count == before {
                return Ok((point, count));
            }
        }
    }
}

impl Flood {
    /// The first seam or link that starts a cheapest way from a point with its final cost.
    pub(super) fn leap_from(&self, steps: &Steps<'_>, point: Point) -> Option<Move> {
        self.tiles.leap(steps, point, self.tiles.cost_at(point)?).map(|(way, to, _)| Move { way, to })
    }
}
