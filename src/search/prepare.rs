//! Preparing a grid: makes the [landmarks](super::landmarks) of a profile, and keeps them up.

use super::engine::Kind;
use crate::{
    error::{Error, Result},
    map::{Grid, Landmarks, Steps},
};

impl Grid {
    /// Does about `budget` units of work toward making a profile's searches faster. Returns whether nothing is left.
    ///
    /// Call it again after edits, or simply in every frame. Searches are exact at every moment, and their costs and
    /// outcomes never depend on it. Which of several equal paths they choose may, and then follows from the sequence of
    /// calls alone. It takes at most 24 bytes a cell, and does not end a sliced search. After an error it can carry on.
    ///
    /// ```
    /// use gridwave::{Cells, Grid, Rules};
    ///
    /// let mut grid = Grid::new(&Cells::new(&[0; 100 * 100], 100, 100)?, &Rules::default())?;
    /// while !grid.prepare(0, 10_000)? {}
    /// # Ok::<(), gridwave::Error>(())
    /// ```
    pub fn prepare(&mut self, profile: u32, budget: u32) -> Result<bool> {
        let allocator = self.allocator();
        let profile = self.profile_mut(profile)?;
        if budget == 0 {
            return Err(Error::Budget);
        }
        let mut landmarks = profile.landmarks.take();
        if landmarks.is_none() {
            let for_jumps = Kind::for_one_path(&Steps::new(&profile.layer)) == Kind::Jump;
            landmarks = Landmarks::new(allocator, &profile.layer, &profile.hashes, for_jumps)?;
        }
        let done = landmarks.as_mut().map_or(Ok(true), |landmarks| landmarks.advance(profile, &mut budget.into()));
        profile.landmarks = landmarks;
        done
    }
}
