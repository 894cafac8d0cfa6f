//! Calls with one bad argument. Later calls show whether the objects came through unharmed.

use super::World;
use crate::{
    abi::*,
    client::*,
    generate::{Floats, Map, WALL},
    oracle::{AXIAL, Area, Cell, Link, ODD_ROWS, Overlay, Question, Unit},
    unit::draw_links,
};

impl World<'_> {
    pub(super) fn refuse(&mut self) {
        let refusals = [
            Self::bad_query,
            Self::bad_rules,
            Self::bad_links,
            Self::bad_write,
            Self::bad_floats,
            Self::bad_options_field,
            Self::bad_rules_field,
            Self::bad_argument,
        ];
        let (status, expected) = self.input.pick(&refusals)(self);
        assert_eq!(status, expected);
        self.abandon(status);
    }

    fn outside(&mut self, width: i32, height: i32) -> Cell {
        self.input.pick(&[(-1, 0), (0, -1), (width, 0), (0, height), (i32::MIN, i32::MAX)])
    }

    fn bad_query(&mut self) -> (gw_status, gw_status) {
        let mut query = self.draw_query();
        let outside = self.outside(query.model.width, query.model.height);
        let good = query.question.clone();
        let short = Some(Overlay::new(vec![0; query.model.area() - 1]));
        let backward = Some(Overlay { stride: -1, ..Overlay::new(vec![0; query.model.area()]) });
        let (question, expected) = match (self.input.below(11), query.profile) {
            (9, Some(_)) => {
                let bad = self.input.pick(&[-1.0, 2e9, f32::NAN]);
                let goal_costs = Some(good.goals.iter().map(|_| bad).collect());
                (Question { goal_costs, nearest: true, ..good }, GW_ERROR_GOAL_COST)
            }
            (10, Some(_)) => {
                let goal_costs = Some(vec![0.0; good.goals.len() + 1].into());
                (Question { goal_costs, nearest: true, ..good }, GW_ERROR_GOAL_COST_COUNT)
            }
            (7, _) => {
                (Question { turn_cost: self.input.pick(&[-1.0, 65_536.0, f32::NAN]), ..good }, GW_ERROR_TURN_COST)
            }
            (8, _) => (Question { turn_cost: 1.0, straight: true, ..good }, GW_ERROR_TURN_COST_NOT_APPLICABLE),
            (0, _) => (Question { start: outside, ..good }, GW_ERROR_START_OUTSIDE),
            (1, _) => (Question { goals: [&good.goals[1..], &[outside]].concat(), ..good }, GW_ERROR_GOAL_OUTSIDE),
            (2, _) => (Question { limit: Some(self.input.pick(&[-1e-300, f64::NAN])), ..good }, GW_ERROR_COST_LIMIT),
            (3, _) => (Question { area: Area::Radius(32_769), ..good }, GW_ERROR_GOAL_RADIUS),
            (_, None) => (Question { overlay: short, ..good }, GW_ERROR_INDEX_OVERLAY),
            (4, _) => (Question { overlay: short, ..good }, GW_ERROR_OVERLAY_TOO_SHORT),
            (5, _) => (Question { overlay: backward, ..good }, GW_ERROR_OVERLAY_STRIDE),
            _ => {
                query.profile = Some(self.input.pick(&[self.profiles.len() as u32, u32::MAX]));
                (good, GW_ERROR_UNKNOWN_PROFILE)
            }
        };
        let status = match query.profile {
            Some(profile) if self.input.one_in(2) => self.searcher.begin(&self.grid, profile, &question),
            _ => self.searcher.search(query.source(&self.grid, &self.index), &question, 2).status,
        };
        (status, expected)
    }

    fn bad_rules(&mut self) -> (gw_status, gw_status) {
        let good = Unit::default();
        let Map { width, height, .. } = self.map;
        let (unit, expected) = match self.input.below(7) {
            5 => (Unit { descent_cost: self.input.pick(&[-1.0, 2e9, f32::NAN]), ..good }, GW_ERROR_SLOPE_COST),
            6 => (Unit { max_climb: self.input.pick(&[-1.0, f32::NAN]), ..good }, GW_ERROR_SLOPE_LIMIT),
            0 => (Unit { moves: AXIAL, height: 2, ..good }, GW_ERROR_HEX_UNIT),
            1 if width >= 3 => (Unit { moves: AXIAL, wrap_x: true, ..good }, GW_ERROR_WRAP_AXIAL),
            2 => (Unit { size: width as u32 + 1, wrap_x: true, ..good }, GW_ERROR_WRAP_SIDE),
            3 if height >= 3 && height % 2 == 1 => {
                (Unit { moves: ODD_ROWS, wrap_y: true, ..good }, GW_ERROR_WRAP_STAGGER)
            }
            _ => (Unit { moves: 9, ..good }, GW_ERROR_UNKNOWN_MOVES),
        };
        let number = self.draw_number();
        (
            if self.input.one_in(2) {
                self.grid.add_profile(&unit).unwrap_err()
            } else {
                self.grid.set_rules(number, &unit)
            },
            expected,
        )
    }

    fn bad_links(&mut self) -> (gw_status, gw_status) {
        let good = Link { from: cell_at(self.map.point(&mut self.input)), to: (0, 0), extra_cost: 0 };
        let outside = self.outside(self.map.width, self.map.height);
        let (bad, expected) = match self.input.below(4) {
            0 => (vec![Link { from: outside, ..good }], GW_ERROR_LINK_OUTSIDE),
            1 => (vec![Link { to: outside, ..good }], GW_ERROR_LINK_OUTSIDE),
            2 => (vec![Link { extra_cost: 65_536, ..good }], GW_ERROR_LINK_COST),
            _ => (vec![good; 201], GW_ERROR_LINKS_FROM_POINT),
        };
        let links = [draw_links(&mut self.input, &self.map), bad].concat();
        let number = self.draw_number();
        let status = self.grid.set_links(number, &links);
        // Counting the links from each point takes memory.
        (status, if expected == GW_ERROR_LINKS_FROM_POINT && self.ran_out(status) { status } else { expected })
    }

    /// Only the last value is bad.
    fn bad_floats(&mut self) -> (gw_status, gw_status) {
        let Map { width, height, .. } = self.map;
        let bad = self.input.pick(&[f32::NAN, f32::INFINITY, -2e6, 2e6]);
        let patch = Floats::drawn(width, height, |x, y| if (x + 1, y + 1) == (width, height) { bad } else { 2.0 });
        let number = self.draw_number();
        match self.input.one_in(2) {
            true => (self.grid.write_costs(number, (0, 0), &patch), GW_ERROR_OWN_COST),
            false => (self.grid.write_heights((0, 0), &patch), GW_ERROR_HEIGHT),
        }
    }

    fn bad_write(&mut self) -> (gw_status, gw_status) {
        let at = self.outside(self.map.width - 1, self.map.height - 1);
        (self.grid.write(at, &Map::filled(2, 2, WALL)), GW_ERROR_WRITE_OUTSIDE)
    }
}
