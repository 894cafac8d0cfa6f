//! What a prepared grid knows: the costs to a few *landmarks*, which give a lower bound on the cost between any two
//! points (Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005).
//!
//! ```text
//!     point ------> goal ------> landmark        Going by way of the goal cannot beat the cheapest way to the
//!       '--------------------------^             landmark. So point-to-goal costs at least the difference.
//! ```
//!
//! The bound is close when a landmark lies beyond the goal. Unlike a distance, it knows of walls, terrain and links.
//!
//! It holds for any numbers that fall by no more than a step costs, even if they are no longer the true costs. So after
//! an edit it is enough to lower those that now fall too steeply. A new wall lowers none, and only weakens the
//! bound. Once many squares have changed, the landmarks are [placed](places) and spread afresh, one at a time.
//!
//! The [`table`] keeps the costs. The code that spreads them and reads them is in `search/landmarks`.

mod places;
pub(crate) mod table;
mod waiting;

pub(crate) use places::Survey;
pub(crate) use waiting::Waiting;

use super::{Hashes, Layer, StepTables};
use crate::{
    error::Result,
    memory::{Allocator, holds},
};
use table::Table;

/// The next step of a renewal. Each waits until the costs are at rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Renewal {
    /// The table is still being filled.
    Grow,
    /// Landmark 0 is to go to the middle of the map, for the survey.
    Begin,
    /// This many tiles have been cleared of the landmark's costs.
    Clear {
        landmark: usize,
        tiles: usize,
    },
    /// This many tiles have been looked over for the points that are furthest from the middle.
    Survey {
        tiles: usize,
    },
    /// And this many for the point that is furthest from the landmarks before this one.
    Seek {
        landmark: usize,
        tiles: usize,
    },
    Done,
}

pub(crate) struct Landmarks {
    pub table: Table,
    pub waiting: Waiting,
    pub survey: Survey,
    pub renewal: Renewal,
    /// A bit for each landmark that has costs in the table, and for each whose costs are kept up through edits.
    pub written: u64,
    pub kept: u64,
    /// Whether landmark 0 stands in the middle of the map for the survey, and so is not yet of use.
    pub is_surveying: bool,
    /// The profile's hashes, as far as changes have been noted.
    pub hashes: Hashes,
    /// How many squares have changed since the last renewal began.
    pub changed_squares: usize,
    /// A hash of the work so far, by which a sliced search knows whether its estimate from them still holds.
    pub stamp: u64,
    pub step_tables: StepTables,
}

holds!(Landmarks { table, waiting, hashes, step_tables } besides { survey, renewal, written, kept, is_surveying, changed_squares, stamp });

impl Landmarks {
    /// None if the map is too small to have room for any.
    pub fn new(allocator: Allocator, layer: &Layer, current: &Hashes, for_jumps: bool) -> Result<Option<Self>> {
        let Some(table) = Table::new(allocator, layer, for_jumps)? else { return Ok(None) };
        let mut hashes = Hashes::empty(allocator);
        hashes.copy_from(current)?;
        Ok(Some(Self {
            waiting: Waiting::new(allocator, table.squares)?,
            table,
            survey: Survey::default(),
            renewal: Renewal::Grow,
            written: 0,
            kept: 0,
            is_surveying: false,
            hashes,
            changed_squares: 0,
            stamp: 0,
            step_tables: StepTables::new(allocator),
        }))
    }

    /// A bit for each landmark whose costs fall no more steeply than steps cost.
    #[inline(always)]
    pub fn sound(&self) -> u64 {
        self.kept & !self.waiting.landmarks() & !u64::from(self.is_surveying)
    }

    /// How much of a renewal has been done.
    pub fn fraction(&self) -> f64 {
        f64::from(self.sound().count_ones()) / self.table.count as f64
    }
}
