//! Asks the regions which goals have an end that is joined to an origin.

use super::{
    goals::{Area, FEW_GOALS, Goals},
    task::Origins,
};
use crate::{
    geometry::{Point, Rect},
    map::{BLOCK, Layer, Profile, Region, Steps},
};

/// Up to this many points are looked up one at a time. For more, it is quicker to flood their block.
const FEW_POINTS: usize = 32;

/// How many points of a flooded block are tested for a unit of fuel.
const LOOKS_PER_FUEL: i64 = 12;
/// The fuel for looking up the region of one point, and for flooding a block.
const LOOKUP_FUEL: i64 = 4;
pub(super) const FLOOD_FUEL: i64 = 64;

/// A lookup floods from its point to the side of a block, which in cramped places can take as long as this much search.
const CRAMPED_LOOKUP_FUEL: i64 = 384;
/// Most short searches need less fuel than this.
const SHORT_SEARCH: i64 = 96;

/// The fuel that a search may burn before the regions are asked whether it is in vain. It is no less than asking would
/// take, so asking at most doubles a search's time.
pub(super) fn patience(layer: &Layer, goals: &Goals) -> i64 {
    let lookups = 1 + goals.points.len().min(FEW_GOALS) as i64;
    SHORT_SEARCH.max(lookups * if layer.tally.is_cramped() { CRAMPED_LOOKUP_FUEL } else { 4 * LOOKUP_FUEL })
}

/// What a look at one block of a goal's area found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sifted {
    /// An end that is joined to an origin.
    Joined,
    /// No such end, but a later block may have one.
    NotHere,
    /// The area has no more blocks.
    Exhausted,
}

/// The origins, each with its region.
#[derive(Clone, Copy, Default)]
pub(super) struct OriginRegions {
    list: [(Point, Region); 8],
    count: usize,
}

impl OriginRegions {
    pub fn of(profile: &Profile, origins: &Origins) -> Self {
        let mut regions = Self { count: origins.all().len(), ..Self::default() };
        for (entry, origin) in regions.list.iter_mut().zip(origins.all()) {
            *entry = (origin.point, profile.regions.at(&profile.layer, origin.point));
        }
        regions
    }

    pub fn all(&self) -> &[(Point, Region)] {
        &self.list[..self.count]
    }

    /// The blocks that hold all that they are joined to. There must be an origin.
    pub fn blocks(&self) -> Rect {
        self.all().iter().map(|(_, region)| region.blocks()).reduce(Rect::union).unwrap_or_default()
    }

    fn include(&self, profile: &Profile, steps: &Steps<'_>, point: Point) -> bool {
        steps.is_open(point) && {
            let region = profile.regions.at(&profile.layer, point);
            self.all().iter().any(|(_, origin)| origin.is_joined_to(&region))
        }
    }

    /// Looks for an end of one goal in the block with this number among those of its area.
    pub fn reach_goal(
        &self,
        profile: &Profile,
        steps: &Steps<'_>,
        goals: &Goals,
        goal: usize,
        block: usize,
        fuel: &mut i64,
    ) -> Sifted {
        let layer = &profile.layer;
        let cell = goals.points[goal];
        *fuel -= LOOKUP_FUEL + steps.point_fuel();
        // The goal itself is an end, unless the path must stop beside it.
        if block == 0 && goals.area != Area::Adjacent && self.include(profile, steps, cell) {
            return Sifted::Joined;
        } else if goals.area == Area::Exact {
            return if block == 0 { Sifted::NotHere } else { Sifted::Exhausted };
        }
        let Some((block, part)) = self.block_of_area(goals.surroundings(layer, Rect::at(cell, 1, 1)), block) else {
            return Sifted::Exhausted;
        };
        let has_end = if goals.serves_all_or_none(layer, goal, part) == Some(false) {
            false
        } else if part.area() <= FEW_POINTS {
            *fuel -= part.area() as i64 * (LOOKUP_FUEL + steps.point_fuel());
            part.points().any(|point| goals.serves(layer, goal, point) && self.include(profile, steps, point))
        } else {
            *fuel -= FLOOD_FUEL;
            let joined = profile.regions.mask(layer, block, self.all());
            let is_joined = |point: Point| joined[point.y as usize % 64] >> (point.x % BLOCK) & 1 != 0;
            let mut looks = 0;
            let mut points = part.points().filter(|&point| is_joined(point)).inspect(|_| looks += 1);
            let is_open = |point: &Point| {
                *fuel -= steps.point_fuel();
                steps.is_open(*point)
            };
            let found = joined != [0; 64]
                && points.by_ref().filter(|&point| goals.serves(layer, goal, point)).find(is_open).is_some();
            drop(points);
            *fuel -= looks / LOOKS_PER_FUEL;
            found
        };
        if has_end { Sifted::Joined } else { Sifted::NotHere }
    }

    /// Counts through the blocks of `pieces` that the origins may be joined to, and gives one with its part of
    /// the piece.
    fn block_of_area(&self, pieces: impl Iterator<Item = Rect>, mut number: usize) -> Option<(Point, Rect)> {
        for piece in pieces {
            let Some(blocks) = piece.in_squares(BLOCK).overlap(self.blocks()) else { continue };
            if number < blocks.area() {
                let block = blocks.point(number);
                return Some((block, Rect::at(block, 1, 1).in_cells(BLOCK).grown(0, 0, piece)));
            }
            number -= blocks.area();
        }
        None
    }
}
