//! Chooses among a field's equally cheap steps after the search. It prefers clear lines to an end, and recovers the ties
//! that the general search does not record.

use super::{directions::NO_DIRECTION, writer::Field};
use crate::{
    cost::Cost,
    geometry::{EAST, NORTH, Point, SOUTH, WEST, set_bits},
    map::{Steps, Way},
    search::{
        engine::{Engine, FieldWriter, Kind},
        goals::{Area, Goals},
    },
};

impl Field<'_> {
    /// Makes each clear row or column that is a cheapest way to an end the way that is taken.
    ///
    /// It walks outward from each end in the four straight headings, and points each cell back along the line, until
    /// it comes to one that has a cheaper way.
    pub fn take_clear_lines(&mut self, steps: &Steps<'_>, engine: &Engine, goals: &mut Goals) {
        let one_end = goals.area == Area::Exact && goals.points.len() == 1;
        let Ok(()) = goals.for_each_end::<std::convert::Infallible>(steps.layer, |end| {
            for heading in [EAST, SOUTH, WEST, NORTH].into_iter().filter(|_| steps.is_open(end)) {
                let mut here = end;
                let mut cost = 0;
                while let Some((from, step)) = steps.step_into(here, heading) {
                    let index = steps.layer.bounds().index(from);
                    let along = self.direction(from, Way::Step(heading));
                    here = from;
                    cost += step;
                    let is_cheapest = match self.directions[index] {
                        NO_DIRECTION => false,
                        direction if direction == along => true,
                        _ if engine.kind == Kind::Wave => one_end || self.cost_of_following(steps, from) == cost,
                        _ => engine.cost_at(from) == Some(cost),
                    };
                    if !is_cheapest {
                        break;
                    }
                    self.directions[index] = along;
                }
            }
            Ok(())
        });
    }

    /// The exact cost from a point, which a wave does not keep. Its ground is even and its directions are headings, so
    /// this follows them and adds up the steps.
    fn cost_of_following(&self, steps: &Steps<'_>, mut here: Point) -> Cost {
        let metric = steps.layer.cheapest_metric();
        let mut cost = 0;
        while let heading @ ..8 = usize::from(self.directions[steps.layer.bounds().index(here)]) {
            cost += metric.step(heading);
            here = here.moved(heading, 1);
        }
        cost
    }

    /// Chooses the directions again, from all the cheapest ways, after an engine that told of only one.
    pub fn choose_again(&mut self, steps: &Steps<'_>, engine: &Engine, limit: Cost) {
        let bounds = steps.layer.bounds();
        let leads_on =
            |point: Point, to: Point, step: Cost| engine.cost_at(to).map(|rest| rest + step) == engine.cost_at(point);
        for (point, cell) in bounds.points().zip(self.directions.iter_mut()) {
            let is_cheapest = |&heading: &usize| {
                steps
                    .step(point, heading)
                    .is_some_and(|(to, step)| to == point.moved(heading, 1) && leads_on(point, to, step))
            };
            let candidates = if *cell == NO_DIRECTION { 0 } else { steps.candidates(point) };
            *cell = set_bits(candidates).filter(is_cheapest).fold(0, |all, heading| all | 1 << heading);
        }
        self.end_rows();
        if steps.layer.layout.wraps() || !steps.layer.links.is_empty() {
            for point in bounds.points().filter(|&point| engine.cost_at(point).is_some_and(|cost| cost <= limit)) {
                if let Some((way, ..)) = steps.leaps(point, false).find(|&(_, to, step)| leads_on(point, to, step)) {
                    self.offer_leap(point, way);
                }
            }
        }
    }
}
