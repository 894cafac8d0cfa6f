//! What a searcher holds between calls: a sliced search, or the last path.

use super::World;
use crate::{
    abi::*,
    client::Source,
    generate::Map,
    oracle::{Form, Model, Question},
    query::{draw_goal_costs, draw_question},
    verdict::{Expected, accept, expected},
};
use std::rc::Rc;

#[derive(Clone)]
pub enum Held {
    Nothing,
    Path(Expected),
    Sliced(Rc<Sliced>),
}

pub struct Sliced {
    pub map: Map,
    pub profile: u32,
    pub model: Rc<Model>,
    question: Question,
    expected: Expected,
}

impl World<'_> {
    pub(super) fn hold(&mut self, held: Held) {
        self.held = held;
        self.may_have_forgotten = false;
    }

    /// Follows a call on the searcher that left no path of its own.
    pub(super) fn abandon(&mut self, status: gw_status) {
        if status < 0 {
            self.may_have_forgotten = true;
        } else if matches!(self.held, Held::Sliced(_)) {
            self.hold(Held::Nothing);
        }
    }

    pub(super) fn notice_forgetting(&mut self) {
        if self.may_have_forgotten && self.searcher.last_path(0).status == GW_ERROR_NO_SEARCH {
            self.hold(Held::Nothing);
        }
    }

    pub(super) fn begin(&mut self) {
        let (profile, model) = self.draw_profile();
        let question = draw_question(&mut self.input, &model);
        let question = if question.nearest { draw_goal_costs(&mut self.input, question) } else { question };
        let status = self.searcher.begin(&self.grid, profile, &question);
        if self.ran_out(status) {
            return self.abandon(status);
        }
        assert_eq!(status, GW_IN_PROGRESS);
        let expected = expected(Source::Grid(&self.grid, profile), &model, &question);
        self.hold(Held::Sliced(Rc::new(Sliced { map: self.map.clone(), profile, model, question, expected })));
        self.advance();
    }

    pub(super) fn advance(&mut self) {
        self.notice_forgetting();
        let budget = self.input.pick(&[1, 2, 7, 50, 1000, i32::MAX]);
        let mut status = GW_IN_PROGRESS;
        for _ in 0..self.input.pick(&[1, 2, 5, 30, 2000]) {
            status = self.searcher.advance(&self.grid, budget);
            if status != GW_IN_PROGRESS {
                break;
            }
        }
        let Held::Sliced(sliced) = self.held.clone() else { return assert_eq!(status, GW_ERROR_NO_SEARCH) };
        let unit = self.profiles.get(sliced.profile as usize).map(|profile| &profile.unit);
        let is_same = self.map == sliced.map && unit == Some(&sliced.model.unit);
        if status == GW_ERROR_GRID_CHANGED {
            return assert!(!is_same, "the grid is the same");
        }
        // A change that this unit cannot tell may go unreported.
        assert!(is_same || self.model(sliced.profile).moves_alike(&sliced.model), "a change went unnoticed");
        if status == GW_IN_PROGRESS {
            assert_ne!(budget, i32::MAX, "the search does not finish");
        } else if !self.ran_out(status) {
            assert_eq!(status, sliced.expected.reply.status);
            self.hold(Held::Path(self.outcome_of(&sliced)));
            self.fetch_path();
        }
    }

    /// What a finished search must hold. If landmarks may have changed between its slices, any cheapest path will do.
    fn outcome_of(&self, Sliced { model, question, expected, .. }: &Sliced) -> Expected {
        if !self.has_prepared {
            return expected.clone();
        }
        let answer = self.searcher.last_answer();
        if question.form == Form::Cells {
            accept(model.check(None, question, |_| answer.clone()), model, question);
        }
        let held = Expected::held_by(&self.searcher, answer.points.len());
        assert_eq!(held.outcome(), expected.outcome(), "{question:?}");
        held
    }

    pub(super) fn fetch_path(&mut self) {
        self.notice_forgetting();
        match &self.held {
            Held::Nothing => assert_eq!(self.searcher.last_links(1).0, GW_ERROR_NO_SEARCH),
            Held::Sliced(_) => assert_eq!(self.searcher.last_links(1).0, GW_IN_PROGRESS),
            Held::Path(Expected { reply, links }) => {
                let capacity = reply.draw_capacity(&mut self.input);
                assert_eq!(self.searcher.last_path(capacity), reply.cut_to(capacity));
                assert_eq!(self.searcher.last_links(capacity).1, links[..capacity.min(links.len())]);
            }
        }
    }
}
