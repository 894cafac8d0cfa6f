//! Building and reloading the index. Searches and batches go to it as well as to the grid.

use super::World;
use crate::{abi::*, client::*, heap::Heap, query::draw_question, stored::Stored, verdict::expected};

/// A build on this many cells takes about as long as a run, and the time grows with the square of the cells.
const CELLS_PER_RUN: usize = 80;
const LONGEST_ODDS: usize = 1024;

impl<'a> World<'a> {
    pub(super) fn build_index(&mut self) {
        let (profile, model) = self.draw_profile();
        let effort = self.input.pick(&[GW_EFFORT_FULL, GW_EFFORT_QUICK]);
        let is_rerouted = self.input.one_in(2);
        let cancel_at = self.input.pick(&[0, 0, 0, 0, 0, 1, 2, 3]);
        let odds = (model.area() / CELLS_PER_RUN).pow(2).min(LONGEST_ODDS);
        if odds > 1 && !self.is_rare(odds as u32) {
            return;
        }
        let mut fractions = Vec::new();
        let built = CIndex::build_with(self.heap, &self.grid, profile, effort, |fraction| {
            fractions.push(fraction);
            (fractions.len() == cancel_at).into()
        });
        assert!(fractions.is_sorted() && fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction)));
        if (1..=fractions.len()).contains(&cancel_at) {
            assert_eq!((built.err(), fractions.len()), (Some(GW_ERROR_CANCELLED), cancel_at));
        } else if let Some(index) = self.made(built) {
            assert_eq!((fractions.last(), index.size()), (Some(&1.0), self.grid.size()));
            let rerouted = if is_rerouted { self.rerouted(&index) } else { None };
            self.index = Some((rerouted.unwrap_or(index), model));
            self.search();
        }
    }

    fn rerouted(&self, index: &CIndex) -> Option<CIndex<'a>> {
        let mut stored = Stored::split(&index.save());
        stored.route_to_accelerator();
        self.made(CIndex::load(self.heap, &stored.sealed(&stored.body())))
    }

    /// Swaps the index for one loaded from its own bytes.
    pub(super) fn reload(&mut self) {
        let Some((index, model)) = &self.index else { return };
        let bytes = index.save();
        let mut part = vec![0; self.input.below(bytes.len())];
        assert!(index.save_to(&mut part) == (GW_BUFFER_TOO_SMALL, bytes.len()) && bytes.starts_with(&part));
        assert_eq!(CIndex::load(&Heap::default(), &part).err(), Some(GW_ERROR_INDEX_TRUNCATED));

        let Some(loaded) = self.made(CIndex::load(self.heap, &bytes)) else { return };
        assert_eq!((loaded.contents(), loaded.save()), (index.contents(), bytes));
        let question = draw_question(&mut self.input, model).for_index();
        let [before, after] = [index, &loaded].map(|index| expected(Source::Index(index), model, &question));
        assert_eq!(before, after, "{question:?}");
        self.index = Some((loaded, model.clone()));
    }
}
