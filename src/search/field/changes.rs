//! Finds the tiles of a field that an edit, new goals or a new overlay bear on, and has them wait to be refreshed.
//!
//! Nobody tells a field what has changed. It compares what it last saw with what it is given, 16x16 cells at a time.

use super::flood::Flood;
use crate::{
    error::Result,
    geometry::{Point, Rect},
    map::{Cells, HASHED_SIDE, Hashes, Layer, Profile, REACH_OF_A_CELL, hashed_cells, mix, tiling},
    memory::Buffer,
    search::goals::Goals,
};

/// How many squares that differ are noted for a unit of fuel.
const NOTED_PER_FUEL: i64 = 4;

/// So many squares are mended even if they are the whole map, as one small edit can touch them all.
const FEW_SQUARES: usize = 4;

impl Flood {
    /// Takes note of a change to these cells, to their overlay or to the goals on them, which matters as far as
    /// `reach`.
    pub fn note_change(&mut self, layer: &Layer, cells: Rect, reach: i32) -> Result<()> {
        let mut squares = layer.points_near(cells, reach).flat_map(|part| tiling::squares_over(part).points());
        squares.try_for_each(|square| self.to_refresh.add(square, 0))
    }

    /// Compares a profile's cells with those that the `seen` hashes are of, and brings the hashes up to date.
    /// Returns false if most of the map differs, as starting again is then quicker.
    pub fn note_edits(&mut self, profile: &Profile, seen: &mut Hashes, fuel: &mut i64) -> Result<bool> {
        let layer = &profile.layer;
        let mut noted = 0;
        seen.follow(&profile.hashes, &mut |square| {
            noted += 1;
            self.note_change(layer, hashed_cells(square, layer.bounds()), REACH_OF_A_CELL)
        })?;
        *fuel -= noted / NOTED_PER_FUEL;
        Ok(noted as usize <= layer.bounds().in_squares(HASHED_SIDE).area().div_ceil(2).max(FEW_SQUARES))
    }

    /// Compares the goals with those before, by a hash of the goals in each square. Returns false if all of them
    /// differ, as starting again is then quicker.
    pub fn note_new_goals(&mut self, layer: &Layer, old: &Goals, hashes: &mut Buffer<[u64; 2]>) -> Result<bool> {
        let lists = [old, &self.ends.goals];
        let squares = lists[0].bounds.union(lists[1].bounds).in_squares(HASHED_SIDE);
        hashes.set_to_zeroes(squares.area())?;
        for (age, goals) in lists.into_iter().enumerate() {
            for (goal, point) in goals.points.iter().enumerate() {
                let hash = &mut hashes[squares.index(Point::new(point.x / HASHED_SIDE, point.y / HASHED_SIDE))][age];
                *hash = hash.wrapping_add(mix(mix(u64::from(point.packed()) + 1) ^ goals.cost(goal)));
            }
        }
        if !hashes.iter().any(|&[old, new]| old == new && old != 0) {
            return Ok(false);
        }
        self.ends.sort(&self.tiles)?;
        let reach = self.ends.goals.radius();
        for (square, _) in squares.points().zip(hashes.iter()).filter(|(_, [old, new])| old != new) {
            self.note_change(layer, hashed_cells(square, layer.bounds()), reach)?;
        }
        Ok(true)
    }

    pub fn note_new_overlay(&mut self, layer: &Layer, old: Option<Cells<'_>>, new: Option<Cells<'_>>) -> Result<()> {
        let bounds = layer.bounds();
        for y in (0..bounds.bottom).filter(|_| old.is_some() || new.is_some()) {
            let [old, new] = [old, new].map(|cells| cells.map(|cells| &cells.from(Point::new(0, y))[..bounds.width()]));
            for x in (0..bounds.width()).step_by(HASHED_SIDE as usize).take_while(|_| old != new) {
                let len = (bounds.width() - x).min(HASHED_SIDE as usize);
                let blank = &[0; HASHED_SIDE as usize][..len];
                if old.map_or(blank, |row| &row[x..][..len]) != new.map_or(blank, |row| &row[x..][..len]) {
                    self.note_change(layer, Rect::at(Point::new(x as i32, y), len as i32, 1), 1)?;
                }
            }
        }
        Ok(())
    }
}
