//! Building and reloading the index. Searches and batches go to it as well as to the grid.

use super::{World, verdict::expected};
use crate::{abi::*, client::*, heap::Heap, query::draw_question};

/// A build on a larger map would take as long as hundreds of runs.
const MOST_CELLS: usize = 200;

impl World<'_> {
    pub(super) fn build_index(&mut self) {
        if self.map.cells.len() > MOST_CELLS {
            return;
        }
        let cancel_at = self.input.pick(&[0, 0, 0, 0, 0, 1, 2, 3]);
        let mut fractions = Vec::new();
        let built = CIndex::build_with_progress(self.heap, &self.grid, |fraction| {
            fractions.push(fraction);
            (fractions.len() == cancel_at).into()
        });
        assert!(fractions.is_sorted() && fractions.iter().all(|fraction| (0.0..=1.0).contains(fraction)));
        if (1..=fractions.len()).contains(&cancel_at) {
            assert_eq!((built.err(), fractions.len()), (Some(GW_ERROR_CANCELLED), cancel_at));
        } else if let Some(index) = self.made(built) {
            assert_eq!((fractions.last(), index.size()), (Some(&1.0), self.grid.size()));
            self.index = Some((index, self.model(0)));
        }
    }

    /// Swaps the index for one loaded from its own bytes.
    pub(super) fn reload(&mut self) {
        let Some((index, model)) = &self.index else { return };
        let bytes = index.save();
        let mut part = vec![0; self.input.below(bytes.len())];
        assert!(index.save_to(&mut part) == (GW_BUFFER_TOO_SMALL, bytes.len()) && bytes.starts_with(&part));
        assert_eq!(CIndex::load(&Heap::default(), &part).err(), Some(GW_ERROR_INDEX_TRUNCATED));

        let Some(loaded) = self.made(CIndex::load(self.heap, &bytes)) else { return };
        assert_eq!(loaded.save(), bytes);
        let question = draw_question(&mut self.input, model).for_index();
        let [before, after] = [index, &loaded].map(|index| expected(Source::Index(index), model, &question));
        assert_eq!(before, after, "{question:?}");
        self.index = Some((loaded, model.clone()));
    }
}
