//! Which queries try the grid before the accelerator.

use super::bytes::{Reader, Writer};
use crate::error::Result;

#[derive(Clone, Copy)]
pub(super) struct Routing {
    /// A bit for each band in which the grid goes first.
    bands: u32,
    /// What the grid may burn before the accelerator takes over.
    fuel: u32,
}

impl Routing {
    pub const NEVER_GRID_FIRST: Self = Self { bands: 0, fuel: 0 };

    pub fn write(&self, writer: &mut Writer<'_>) {
        writer.put([self.bands, self.fuel].map(u32::to_le_bytes));
    }

    pub fn read(body: &mut Reader<'_>) -> Result<Self> {
        let [bands, fuel] = [body.one()?, body.one()?].map(u32::from_le_bytes);
        Ok(Self { bands, fuel })
    }
}
