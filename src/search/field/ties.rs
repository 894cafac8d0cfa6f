//! Among a field's equally cheap steps, prefers those along a clear line to an end.

use super::{ask::Move, directions::NO_DIRECTION};
use crate::{
    cost::Cost,
    geometry::{EAST, NORTH, Point, SOUTH, WEST},
    map::{Steps, Way},
    search::{
        engine::Tiles,
        goals::{Area, Goals},
    },
};

/// Makes each clear row or column that is a cheapest way to an end the way that is taken.
///
/// It walks outward from each end in the four straight headings, and points each cell back along the line, until
/// it comes to one that has a cheaper way. There are no `tiles` if a wave made the field.
pub(super) fn take_clear_lines(steps: &Steps<'_>, tiles: Option<&Tiles>, goals: &mut Goals, directions: &mut [u8]) {
    let one_end = goals.area == Area::Exact && goals.points.len() == 1;
    let Ok(()) = goals.for_each_end::<std::convert::Infallible>(steps.layer, |end| {
        for heading in [EAST, SOUTH, WEST, NORTH].into_iter().filter(|_| steps.is_open(end)) {
            let mut here = end;
            let mut cost = 0;
            while let Some((from, step)) = steps.step_into(here, heading) {
                let index = steps.layer.bounds().index(from);
                let along = Move { way: Way::Step(heading), to: here }.direction(steps, from);
                here = from;
                cost += step;
                let is_cheapest = match directions[index] {
                    NO_DIRECTION => false,
                    direction if direction == along => true,
                    _ if tiles.is_none() => one_end || cost_of_following(steps, directions, from) == cost,
                    _ => tiles.and_then(|tiles| tiles.cost_at(from)) == Some(cost),
                };
                if !is_cheapest {
                    break;
                }
                directions[index] = along;
            }
        }
        Ok(())
    });
}

/// The exact cost from a point, which a wave does not keep. Its ground is even and its directions are headings, so
/// this follows them and adds up the steps.
fn cost_of_following(steps: &Steps<'_>, directions: &[u8], mut here: Point) -> Cost {
    let metric = steps.layer.cheapest_metric();
    let mut cost = 0;
    while let heading @ ..8 = usize::from(directions[steps.layer.bounds().index(here)]) {
        cost += metric.step(heading);
        here = here.moved(heading, 1);
    }
    cost
}
