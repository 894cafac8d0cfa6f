//! Path searches that finish in one call.

use super::{
    Held, World,
    verdict::{Query, Source, draw_options, draw_point},
};
use crate::{
    abi::*,
    oracle::Model,
    query::options,
    reply::{NO_RESULT, Reply, UNWRITTEN},
};

impl World<'_> {
    pub(super) fn search(&mut self) {
        let (profile, model) = self.draw_profile();
        self.search_in(Source::Grid(self.grid), profile, &model);
    }

    pub(super) fn search_in(&mut self, source: Source, profile: u32, model: &Model) {
        let mut query = Query::draw(&mut self.input, source, profile, model);
        let mut expected = query.expected(model);
        if expected.status == GW_OK && self.input.one_in(4) {
            query.options.flags |= GW_LIMIT_COST;
            query.options.max_cost = expected.result.cost;
            expected = query.expected(model);
            assert_eq!(expected.status, GW_OK, "a returned cost failed as the limit: {query:?}");
        }
        let capacity = expected.draw_capacity(&mut self.input);
        let reply = query.ask(self.searcher, capacity);
        if self.ran_out(reply.status) {
            return self.abandon(reply.status);
        }
        assert_eq!(reply, expected.cut_to(capacity), "{query:?}");
        let requests = self.heap.requests();
        assert_eq!(query.ask(self.searcher, capacity), reply, "{query:?}");
        assert_eq!(self.heap.requests(), requests, "a repeated query allocated: {query:?}");
        self.hold(Held::Path(expected));
    }

    pub(super) fn find_path(&mut self) {
        let (profile, model) = self.draw_profile();
        let [start, goal] = [(); 2].map(|()| draw_point(&mut self.input, &model));
        let ((cells, stride), rules) = (self.map.strided(&mut self.input), self.profiles[profile as usize].rules.raw());
        let (cells, width, height) = (cells.as_ptr(), model.width, model.height);
        let ask = |capacity| {
            Reply::of(capacity, |path, room, result| unsafe {
                gw_find_path(cells, width, height, stride, &rules, start.x, start.y, goal.x, goal.y, path, room, result)
            })
        };
        let capacity = self.input.below(8);
        let short = ask(capacity);
        let whole = ask(short.result.length as usize);
        assert_eq!(short, whole.cut_to(capacity));
        let options = options(profile, 0, GW_SHAPE_CELLS, 0.0);
        Query::single(Source::Grid(self.grid), options, gw_pair { start, goal }).check(&model, &whole);
    }

    pub(super) fn batch_on_grid(&mut self) {
        let (profile, model) = self.draw_profile();
        self.batch(Source::Grid(self.grid), profile, &model);
    }

    pub(super) fn batch(&mut self, source: Source, profile: u32, model: &Model) {
        let options = draw_options(&mut self.input, profile);
        let refused = |status| Reply { status, result: NO_RESULT, points: Vec::new() };
        let draw_pair = |_| {
            let [start, goal] = [(); 2].map(|()| draw_point(&mut self.input, model));
            let (pair, outside) = (gw_pair { start, goal }, gw_point { x: model.width, y: 0 });
            match self.input.below(16) {
                1 => (gw_pair { start: outside, goal }, refused(GW_ERROR_START_OUTSIDE)),
                2 => (gw_pair { start, goal: outside }, refused(GW_ERROR_GOAL_OUTSIDE)),
                _ => (pair, Query::single(source, options, pair).expected(model)),
            }
        };
        let (pairs, expected): (Vec<_>, Vec<_>) = (0..3).map(draw_pair).unzip();
        let needed = expected.iter().map(|reply| reply.points.len()).sum();
        let mut points = vec![UNWRITTEN; self.input.pick(&[needed, needed + 2, needed / 2, 0])];
        let mut answers = vec![gw_answer::default(); self.input.pick(&[3, 2, 1, 0])];
        let status = unsafe {
            let (pairs, count, answers) = (pairs.as_ptr(), answers.len() as i32, answers.as_mut_ptr());
            let (searcher, room, points) = (self.searcher, points.len() as i32, points.as_mut_ptr());
            match source {
                Source::Grid(grid) => gw_search_batch(searcher, grid, &options, pairs, count, points, room, answers),
                Source::Index(index) => {
                    gw_index_search_batch(searcher, index, &options, pairs, count, points, room, answers)
                }
            }
        };
        let is_given = |status: &i32| answers.iter().any(|answer| answer.status == *status);
        assert_eq!(status, [GW_ERROR_OUT_OF_MEMORY, GW_BUFFER_TOO_SMALL].into_iter().find(is_given).unwrap_or(GW_OK));

        let mut used = 0;
        for (answer, whole) in answers.iter().zip(expected) {
            let whole = if self.ran_out(answer.status) { refused(answer.status) } else { whole };
            let Reply { status, result, points: written } = whole.cut_to(points.len() - used);
            assert_eq!(*answer, gw_answer { status, offset: used as i32, result });
            assert_eq!(points[used..][..written.len()], written);
            used += written.len();
            if status < 0 { self.abandon(status) } else { self.hold(Held::Path(whole)) }
        }
        assert!(points[used..].iter().all(|&point| point == UNWRITTEN), "wrote past the paths");
    }
}
