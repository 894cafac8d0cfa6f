//! What a crowd keeps of its world from call to call, and how that follows edits.

use super::{
    graph::Graph,
    tables::{Scene, Tables},
};
use crate::{
    error::Result,
    geometry::{Point, Rect},
    map::{Cells, Grid, HASHED_SIDE, Hashes, Overlay, Profile, Steps},
    memory::{Allocator, Buffer, holds},
    rules::Moves,
};

pub(super) struct Ground {
    pub bounds: Rect,
    pub graph: Graph,
    pub tables: Tables,
    /// A copy, or nothing.
    overlay: Buffer<u8>,
    /// The hash of the settings that the tables are for. None if they have to start again.
    settings: Option<u64>,
    hashes: Hashes,
    changes: Buffer<Rect>,
}

holds!(Ground { graph, tables, overlay, hashes, changes } besides { bounds, settings });

impl Ground {
    pub fn new(allocator: Allocator, bounds: Rect) -> Result<Self> {
        Ok(Self {
            bounds,
            graph: Graph::new(allocator, bounds)?,
            tables: Tables::new(allocator),
            overlay: Buffer::new(allocator),
            settings: None,
            hashes: Hashes::empty(allocator),
            changes: Buffer::new(allocator),
        })
    }

    /// Catches up with a profile of the same size, and with the overlay. Returns whether anything changed.
    pub fn follow(&mut self, grid: &Grid, profile: &Profile, overlay: Option<Cells<'_>>) -> Result<bool> {
        let is_alike = self.settings.take() == Some(profile.settings_hash);
        let bounds = self.bounds;
        self.changes.clear();
        if is_alike {
            self.hashes.follow(&profile.hashes, &mut |square| {
                self.changes.push(Rect::at(square, 1, 1).in_cells(HASHED_SIDE).grown(0, 0, bounds))
            })?;
        } else {
            self.hashes.copy_from(&profile.hashes)?;
        }
        self.copy_overlay(overlay)?;
        let has_changed = !is_alike || !self.changes.is_empty();
        if has_changed {
            self.graph.forget_edges();
            // Once there are fields they stay, so that a cost that comes and goes does not throw all the tables away.
            let is_even = (self.tables.is_even || !is_alike) && self.is_even(profile);
            if is_alike && is_even == self.tables.is_even {
                self.tables.note_changes(&profile.layer, &grid.source(), &self.changes)?;
            } else {
                self.tables.start_again(is_even);
            }
        }
        self.settings = Some(profile.settings_hash);
        Ok(has_changed)
    }

    /// Whether every move is a 4-way step of one cost.
    fn is_even(&self, Profile { layer, .. }: &Profile) -> bool {
        let adds_cost = self.overlay.iter().fold(false, |adds, byte| adds | (1..Overlay::STOP).contains(byte));
        layer.rules.moves == Moves::Four && layer.features.is_plain() && layer.terrain.is_even() && !adds_cost
    }

    /// Adds the squares in which it differs to the changes.
    fn copy_overlay(&mut self, overlay: Option<Cells<'_>>) -> Result<()> {
        const SIDE: usize = HASHED_SIDE as usize;
        if overlay.is_some() {
            self.overlay.renew_if_shorter(self.bounds.area())?;
        }
        let width = self.bounds.width();
        for (band, rows) in self.overlay.chunks_mut(SIDE * width).enumerate() {
            let new_row = |y: usize| overlay.map(|cells| &cells.from(Point::new(0, (band * SIDE + y) as i32))[..width]);
            if rows.chunks(width).enumerate().all(|(y, row)| Some(row) == new_row(y)) {
                continue;
            }
            for x in (0..width).step_by(SIDE) {
                let len = SIDE.min(width - x);
                let mut differs = false;
                for (y, row) in rows.chunks_mut(width).enumerate() {
                    let new = new_row(y).map_or(&[0; SIDE][..len], |row| &row[x..][..len]);
                    differs |= row[x..][..len] != *new;
                    row[x..][..len].copy_from_slice(new);
                }
                if differs {
                    let top_left = Point::new(x as i32, (band * SIDE) as i32);
                    self.changes.push(Rect::at(top_left, len as i32, (rows.len() / width) as i32))?;
                }
            }
        }
        if overlay.is_none() {
            self.overlay.clear();
        }
        Ok(())
    }

    /// `profile` must be the one that it last followed, or just like it.
    pub fn scene<'a>(&'a mut self, grid: &'a Grid, profile: &'a Profile) -> Scene<'a> {
        let overlay = Cells::new(&self.overlay, self.bounds.right, self.bounds.bottom).ok();
        let steps = Steps::overlaid(&profile.layer, overlay, None);
        Scene { grid, profile, overlay, steps, graph: &mut self.graph, tables: &mut self.tables, fuel: 0 }
    }
}
