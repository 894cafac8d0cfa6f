//! Checks a shaped path against the same path as cells.

use super::{Model, SLACK, terms::*};

impl Model {
    /// `cells` is the answer to the same question unshaped, and is right.
    pub(super) fn check_shape(&self, form: Form, cells: &Answer, shaped: &Answer) -> Verdict {
        let summary = |answer: &Answer| {
            (answer.status, answer.cost, answer.goal, answer.points.first().copied(), answer.points.last().copied())
        };
        ensure!(summary(shaped) == summary(cells), "shaped {:?}, unshaped {:?}", summary(shaped), summary(cells));
        if form == Form::Taut {
            return self.check_taut(cells, shaped);
        }
        let mut rest = cells.points.iter().enumerate();
        let places = shaped.points.iter().map(|point| rest.find(|(_, cell)| *cell == point).map(|(place, _)| place));
        let places: Vec<usize> =
            places.collect::<Option<_>>().ok_or("the waypoints are not the path's points in order")?;
        let links: Vec<_> = places.iter().map(|&place| cells.links[place]).collect();
        ensure!(shaped.links == links, "links {:?}, not {links:?}", shaped.links);
        for place in (1..cells.points.len()).filter(|&place| self.heading(cells, place).is_none()) {
            let kept = [place - 1, place].iter().all(|end| places.binary_search(end).is_ok());
            ensure!(kept, "an end of the jump to {:?} is dropped", cells.points[place]);
        }
        match form {
            Form::Smooth => self.check_smooth(cells, &places),
            _ => {
                let turns: Vec<usize> = (0..cells.points.len()).filter(|&place| self.is_turn(cells, place)).collect();
                ensure!(places == turns, "points {places:?} of {:?} are kept, not {turns:?}", cells.points);
                Ok(())
            }
        }
    }

    /// The direction of the step that arrived at this place of a path. A link or a step across a seam has none.
    fn heading(&self, cells: &Answer, place: usize) -> Option<u8> {
        let [from, to] = [place - 1, place].map(|place| cells.points[place]);
        self.direction(from, to).filter(|_| cells.links[place].is_none() && !self.crosses_seam(from, to))
    }

    /// The ends of the path count, and those of each jump.
    fn is_turn(&self, cells: &Answer, place: usize) -> bool {
        place == 0
            || place + 1 == cells.points.len()
            || self.heading(cells, place).is_none_or(|heading| Some(heading) != self.heading(cells, place + 1))
    }

    fn check_smooth(&self, cells: &Answer, places: &[usize]) -> Verdict {
        let points = &cells.points;
        let has_jump = |from: usize, to: usize| (from + 1..=to).any(|place| self.heading(cells, place).is_none());
        let allowed = |from: usize, to: usize| {
            let cheapest = points[from + 1..=to].iter().map(|&cell| self.entry(cell)).min().unwrap_or(0);
            !(from + 1..to).any(|place| self.is_turn(cells, place))
                || !has_jump(from, to) && self.slides(points[from], points[to], cheapest)
        };
        for pair in places.windows(2) {
            ensure!(allowed(pair[0], pair[1]), "{:?} to {:?} is not allowed", points[pair[0]], points[pair[1]]);
        }
        for three in places.windows(3) {
            ensure!(!allowed(three[0], three[2]), "{:?} can be dropped", points[three[1]]);
        }
        Ok(())
    }

    /// The length on screen of a line through these points.
    pub fn length(&self, points: &[Cell]) -> f64 {
        points.windows(2).map(|pair| self.offset(pair[0], pair[1])).map(|(dx, dy)| dx.hypot(dy)).sum()
    }

    /// Between each jump and the next, the waypoints must make a line that the unit can follow and that is no longer
    /// than the path.
    fn check_taut(&self, cells: &Answer, taut: &Answer) -> Verdict {
        let jumps = (1..cells.points.len()).filter(|&place| self.heading(cells, place).is_none());
        let (mut first_cell, mut first_waypoint) = (0, 0);
        for end in jumps.chain([cells.points.len()]).filter(|&end| end > 0) {
            let walked = &cells.points[first_cell..end];
            let rest = &taut.points[first_waypoint..];
            let last = rest.iter().position(|point| Some(point) == walked.last()).ok_or("a jump has lost its start")?;
            let links = &taut.links[first_waypoint..=first_waypoint + last];
            ensure!((rest[0], links[0]) == (walked[0], cells.links[first_cell]), "the jump to {:?} is lost", walked[0]);
            ensure!(links[1..].iter().all(Option::is_none), "links {:?}", taut.links);
            self.check_taut_line(walked, &rest[..=last])?;
            first_cell = end;
            first_waypoint += last + 1;
        }
        ensure!(first_waypoint == taut.points.len(), "waypoints after the end: {:?}", taut.points);
        Ok(())
    }

    fn check_taut_line(&self, walked: &[Cell], line: &[Cell]) -> Verdict {
        let is_no_longer = self.length(line) <= self.length(walked) * (1.0 + SLACK);
        ensure!(is_no_longer, "{line:?} is longer than {walked:?}");
        let dearest = walked[1..].iter().map(|&cell| self.entry(cell)).max().unwrap_or(0);
        for pair in line.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            ensure!(self.slides(from, to, dearest) || self.runs(from, to, dearest), "{from:?} to {to:?} in {line:?}");
        }
        for three in line.windows(3) {
            let (back, on) = (self.offset(three[1], three[0]), self.offset(three[1], three[2]));
            let bends = (back.0 * on.1 - back.1 * on.0).abs() > 1e-6;
            ensure!(bends, "{line:?} does not bend at {:?}", three[1]);
        }
        Ok(())
    }

    /// Whether steps in one direction lead from one point to the other, and enter nothing dearer than `dearest`.
    fn runs(&self, from: Cell, to: Cell, dearest: u32) -> bool {
        (0..8).any(|direction| {
            let next = |&here: &Cell| {
                let (next, _) = self.step(here, direction)?;
                (!self.crosses_seam(here, next) && self.entry(next) <= dearest).then_some(next)
            };
            std::iter::successors(Some(from), next).any(|cell| cell == to)
        })
    }
}
