//! Checks a shaped path against the same path as cells.

use super::{Model, terms::*};

impl Model {
    /// `cells` is the answer to the same question unshaped, and is right.
    pub(super) fn check_shape(&self, form: Form, cells: &Answer, shaped: &Answer) -> Verdict {
        let summary = |answer: &Answer| {
            (answer.status, answer.cost, answer.goal, answer.points.first().copied(), answer.points.last().copied())
        };
        ensure!(summary(shaped) == summary(cells), "shaped {:?}, unshaped {:?}", summary(shaped), summary(cells));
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
        if !self.knows_sight() {
            return Ok(());
        }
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
}
