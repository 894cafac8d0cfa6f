//! Keeps a profile's landmarks up, a slice at a time.
//!
//! Each slice first has the tiles round any edits wait for a visit, and [spreads](super::spread) costs until none is
//! waiting. Only then does it go on with a *renewal*, which places all the landmarks afresh. The first renewal begins
//! at once, and another whenever enough of the map has changed. It takes these steps:
//!
//! 1. Landmark 0 goes to the middle of the map for a while, to find the points that are [furthest](crate::map::Survey)
//!    from there.
//! 2. Each landmark in turn has its old costs cleared, is put in its new place, and is spread from there.
//!
//! So all but one of the landmarks can be used at any moment of a later renewal.

use super::spread::spread;
use crate::{
    error::{Error, Result},
    geometry::Point,
    map::{HASHED_SIDE, Landmarks, MOST_COPIES, Profile, REACH_OF_A_CELL, Renewal, Steps, Survey, hashed_cells, mix},
};

/// A renewal waits for changes to this many squares, or to half as many as the map has. Shared among those changes, it
/// then costs each about as much as mending a few tiles.
const LEAST_CHANGED_SQUARES: usize = 64;

impl Landmarks {
    /// Returns whether nothing is left to do.
    pub(in crate::search) fn advance(&mut self, profile: &Profile, fuel: &mut i64) -> Result<bool> {
        let is_noted = self.hashes.whole() == profile.hashes.whole();
        if is_noted && self.renewal == Renewal::Done && self.waiting.landmarks() == 0 {
            return Ok(true);
        }
        let budget = *fuel;
        let done = self.work(profile, fuel);
        self.stamp = mix(mix(self.stamp ^ profile.fingerprint()) ^ (budget - *fuel) as u64);
        done
    }

    fn work(&mut self, profile: &Profile, fuel: &mut i64) -> Result<bool> {
        let steps = Steps::new(&profile.layer);
        if !self.note_changes(profile, fuel)? {
            return Ok(false);
        }
        loop {
            if self.waiting.landmarks() != 0
                && !spread(&mut self.table, &mut self.waiting, &mut self.step_tables, &steps, fuel)?
            {
                return Ok(false);
            }
            let squares = profile.layer.bounds().in_squares(HASHED_SIDE).area();
            if self.renewal == Renewal::Done && self.changed_squares >= LEAST_CHANGED_SQUARES.max(squares / 2) {
                self.renewal = Renewal::Begin;
            }
            if self.renewal == Renewal::Done || *fuel <= 0 {
                return Ok(self.renewal == Renewal::Done);
            }
            self.renewal = self.renew(profile, fuel)?;
        }
    }

    /// Has each tile that an edit may have changed wait for a visit. Returns false if the fuel ends first.
    fn note_changes(&mut self, profile: &Profile, fuel: &mut i64) -> Result<bool> {
        let layer = &profile.layer;
        let noted = self.hashes.follow(&profile.hashes, &mut |square| {
            if *fuel <= 0 {
                return Err(Error::Cancelled);
            }
            for points in layer.points_near(hashed_cells(square, layer.bounds()), REACH_OF_A_CELL) {
                self.waiting.note_change(&Steps::new(layer), points, self.kept, fuel)?;
            }
            self.changed_squares += 1;
            Ok(())
        });
        if noted == Err(Error::Cancelled) { Ok(false) } else { noted.map(|()| true) }
    }

    /// Takes one step of a renewal, and gives the next.
    fn renew(&mut self, profile: &Profile, fuel: &mut i64) -> Result<Renewal> {
        let squares = self.table.squares;
        Ok(match self.renewal {
            Renewal::Grow if self.table.grow(fuel)? => Renewal::Begin,
            Renewal::Grow | Renewal::Done => self.renewal,
            Renewal::Begin => {
                self.survey = Survey::begin(&profile.layer, &profile.regions, squares, fuel);
                self.changed_squares = 0;
                self.is_surveying = true;
                Renewal::Clear { landmark: 0, tiles: 0 }
            }
            Renewal::Clear { landmark, tiles } if self.written >> landmark & 1 != 0 && tiles < squares.area() => {
                self.kept &= !(1 << landmark);
                self.table.clear(landmark, squares.point(tiles), fuel);
                Renewal::Clear { landmark, tiles: tiles + 1 }
            }
            Renewal::Clear { .. } if self.is_surveying => {
                self.plant(0, self.survey.middle, fuel)?;
                Renewal::Survey { tiles: 0 }
            }
            Renewal::Clear { landmark, .. } if self.survey.in_sector(landmark).is_some() => {
                self.plant(landmark, self.survey.in_sector(landmark), fuel)?
            }
            Renewal::Clear { landmark, .. } => Renewal::Seek { landmark, tiles: 0 },
            Renewal::Seek { landmark, tiles } if tiles < squares.area() => {
                self.survey.look_from_landmarks(&self.table, squares.point(tiles), landmark);
                *fuel -= 1;
                Renewal::Seek { landmark, tiles: tiles + 1 }
            }
            Renewal::Seek { landmark, .. } => {
                // Room comes first, as taking the place cannot be repeated.
                self.waiting.make_room(MOST_COPIES)?;
                let place = self.survey.take_remotest();
                self.plant(landmark, place, fuel)?
            }
            Renewal::Survey { tiles } if tiles < squares.area() => {
                self.survey.look_from_middle(&self.table, squares.point(tiles));
                *fuel -= i64::from(tiles % 4 == 0);
                Renewal::Survey { tiles: tiles + 1 }
            }
            Renewal::Survey { .. } => {
                self.kept &= if self.table.suit_points_to(self.survey.furthest()) { !1 } else { 0 };
                self.is_surveying = false;
                Renewal::Clear { landmark: 0, tiles: 0 }
            }
        })
    }

    /// Begins a landmark whose tiles have been cleared, and gives the renewal after that. Without a place it stays
    /// unused.
    fn plant(&mut self, landmark: usize, place: Option<Point>, fuel: &mut i64) -> Result<Renewal> {
        self.waiting.make_room(MOST_COPIES)?;
        self.table.clear_leaps(landmark, fuel);
        if let Some(place) = place {
            self.waiting.wake_copies(place, landmark)?;
            self.table.plant(landmark, place);
            self.written |= 1 << landmark;
            self.kept |= 1 << landmark;
        }
        Ok(if landmark + 1 < self.table.count {
            Renewal::Clear { landmark: landmark + 1, tiles: 0 }
        } else {
            Renewal::Done
        })
    }
}
