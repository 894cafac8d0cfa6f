//! The index for terrain that gets no hierarchy: its grid is [prepared](Grid::prepare).
//!
//! Nothing of that is stored. A load prepares the grid again.

use super::{
    bytes::{Reader, ensure},
    progress::Progress,
};
use crate::{
    error::Result,
    geometry::Point,
    map::{Grid, Steps},
};

/// This bounds the memory that a small stored index can ask for.
const MOST_CELLS: usize = 4096 * 4096;
/// A few milliseconds' worth.
const FUEL_BETWEEN_REPORTS: u32 = 20_000;
/// How many places of landmarks the second version of the format stores.
const STORED_PLACES: usize = 16;

/// Returns whether the grid has gained landmarks.
pub(super) fn build(grid: &mut Grid, progress: &mut Progress<'_>) -> Result<bool> {
    let layer = &grid.profile(0)?.layer;
    // On even ground they gain too little for the time that they add to every load.
    if Steps::new(layer).is_plain_and_mostly_even() || layer.bounds().area() > MOST_CELLS {
        return Ok(false);
    }
    let first = progress.fraction();
    while !grid.prepare(0, FUEL_BETWEEN_REPORTS)? {
        let done = grid.profile(0)?.landmarks.as_ref().map_or(0.0, |landmarks| landmarks.fraction());
        progress.reach(first + (1.0 - first) * done * 0.99);
        progress.report()?;
    }
    let landmarks = &mut grid.profile_mut(0)?.landmarks;
    landmarks.take_if(|landmarks| landmarks.fraction() == 0.0);
    Ok(landmarks.is_some())
}

pub(super) fn load(grid: &mut Grid) -> Result<()> {
    ensure(grid.cells().bounds().area() <= MOST_CELLS)?;
    while !grid.prepare(0, u32::MAX)? {}
    Ok(())
}

/// Checks the places that the second version stores. A load chooses its own.
pub(super) fn skip_places(body: &mut Reader<'_>, grid: &Grid) -> Result<()> {
    let layer = &grid.profile(0)?.layer;
    (0..STORED_PLACES).try_for_each(|_| {
        let place = Point::unpack(u32::from_le_bytes(body.one()?));
        ensure(layer.bounds().contains(place) && layer.is_open(place))
    })
}
