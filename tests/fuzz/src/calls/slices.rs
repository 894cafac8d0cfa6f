//! What a searcher holds between calls: a sliced search, or the last path.

use super::{
    World,
    verdict::{Query, Source},
};
use crate::{
    abi::*,
    map::{Map, Rules},
    oracle::Model,
    reply::Reply,
};
use std::rc::Rc;

#[derive(Clone)]
pub enum Held {
    Nothing,
    Path(Reply),
    Sliced(Rc<Sliced>),
}

pub struct Sliced {
    pub map: Map,
    profile: u32,
    rules: Rules,
    model: Rc<Model>,
    expected: Reply,
}

impl World<'_> {
    pub(super) fn hold(&mut self, held: Held) {
        (self.held, self.may_have_forgotten) = (held, false);
    }

    /// Follows a call on the searcher that left no path of its own.
    pub(super) fn abandon(&mut self, status: gw_status) {
        if status < 0 {
            self.may_have_forgotten = true;
        } else if matches!(self.held, Held::Sliced(_)) {
            self.hold(Held::Nothing);
        }
    }

    fn notice_forgetting(&mut self, status: gw_status) {
        if status == GW_ERROR_NO_SEARCH && self.may_have_forgotten {
            self.hold(Held::Nothing);
        }
    }

    pub(super) fn begin(&mut self) {
        let (profile, model) = self.draw_profile();
        let query = Query::draw(&mut self.input, Source::Grid(self.grid), profile, &model);
        let Query { options, start: gw_point { x, y }, ref goals, .. } = query;
        let status = unsafe {
            if query.nearest {
                gw_search_begin_nearest(self.searcher, self.grid, &options, x, y, goals.as_ptr(), goals.len() as i32)
            } else {
                gw_search_begin(self.searcher, self.grid, &options, x, y, goals[0].x, goals[0].y)
            }
        };
        if self.ran_out(status) {
            return self.abandon(status);
        }
        assert_eq!(status, GW_IN_PROGRESS);
        let (map, rules) = (self.map.clone(), self.profiles[profile as usize].rules.clone());
        self.hold(Held::Sliced(Rc::new(Sliced { map, profile, rules, expected: query.expected(&model), model })));
        self.advance();
    }

    pub(super) fn advance(&mut self) {
        let budget = self.input.pick(&[1, 2, 7, 50, 1000, i32::MAX]);
        let mut status = GW_IN_PROGRESS;
        for _ in 0..self.input.pick(&[1, 2, 5, 30, 2000]) {
            status = unsafe { gw_search_advance(self.searcher, self.grid, budget) };
            if status != GW_IN_PROGRESS {
                break;
            }
        }
        let Held::Sliced(sliced) = self.held.clone() else { return assert_eq!(status, GW_ERROR_NO_SEARCH) };
        if status == GW_ERROR_NO_SEARCH && self.may_have_forgotten {
            return self.hold(Held::Nothing);
        }
        let rules = self.profiles.get(sliced.profile as usize).map(|profile| &profile.rules);
        if status == GW_ERROR_GRID_CHANGED {
            return assert!(self.map != sliced.map || rules != Some(&sliced.rules), "the grid is the same");
        }
        // A change that this unit cannot tell may go unreported.
        assert_eq!(rules.map(|rules| rules.moves), Some(sliced.rules.moves), "a change went unnoticed");
        let (now, then) = (self.model(sliced.profile), &sliced.model);
        let alike = now.cells().chain(then.cells()).all(|cell| now.entry(cell) == then.entry(cell));
        assert!(alike, "a change went unnoticed");
        if status == GW_IN_PROGRESS {
            assert_ne!(budget, i32::MAX, "the search does not finish");
        } else if !self.ran_out(status) {
            assert_eq!(status, sliced.expected.status);
            self.hold(Held::Path(sliced.expected.clone()));
            self.fetch_path();
        }
    }

    pub(super) fn fetch_path(&mut self) {
        self.notice_forgetting(Reply::held_by(self.searcher, 0).status);
        match &self.held {
            Held::Nothing => assert_eq!(Reply::held_by(self.searcher, 1).status, GW_ERROR_NO_SEARCH),
            Held::Sliced(_) => assert_eq!(Reply::held_by(self.searcher, 1).status, GW_IN_PROGRESS),
            Held::Path(expected) => {
                let capacity = expected.draw_capacity(&mut self.input);
                assert_eq!(Reply::held_by(self.searcher, capacity), expected.cut_to(capacity));
            }
        }
    }
}
