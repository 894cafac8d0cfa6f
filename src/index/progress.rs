//! A build's reports to its caller, who can cancel it at any of them.

use crate::{
    error::{Error, Result},
    memory::Buffer,
};
use std::ops::ControlFlow;

/// A few milliseconds' worth, which leaves room for slow machines and for maps that miss the cache.
const WORK_BETWEEN_REPORTS: usize = 1 << 19;

/// Calls the caller back after each so much work. Every loop of a build whose length follows the map's must tell it.
#[derive(Default)]
pub(super) struct Progress<'a> {
    /// A load has none.
    callback: Option<&'a mut dyn FnMut(f64) -> ControlFlow<()>>,
    fraction: f64,
    /// Whether the fraction stays where it is, whatever the builder says.
    is_held: bool,
    unreported: usize,
}

impl<'a> Progress<'a> {
    pub fn new(callback: &'a mut dyn FnMut(f64) -> ControlFlow<()>) -> Self {
        Self { callback: Some(callback), ..Self::default() }
    }

    /// One that calls the same callback, and starts from the same fraction.
    pub fn lend(&mut self) -> Progress<'_> {
        let callback = self.callback.as_mut().map(|callback| &mut **callback as _);
        Progress { callback, fraction: self.fraction, is_held: false, unreported: 0 }
    }

    /// The same for a side job, which leaves the fraction alone.
    pub fn held(&mut self) -> Progress<'_> {
        Progress { is_held: true, ..self.lend() }
    }

    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// Notes how much of the build is done, for the next report. The fraction never falls.
    #[inline]
    pub fn reach(&mut self, fraction: f64) {
        if fraction > self.fraction && !self.is_held {
            self.fraction = fraction;
        }
    }

    #[inline]
    pub fn count(&mut self, work: usize) -> Result<()> {
        self.unreported += work;
        if self.unreported < WORK_BETWEEN_REPORTS { Ok(()) } else { self.report() }
    }

    pub fn report(&mut self) -> Result<()> {
        self.unreported = 0;
        let is_cancelled = self.callback.as_mut().is_some_and(|callback| callback(self.fraction).is_break());
        if is_cancelled { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Doubles the room of a list that is nearly full. Left to itself, it would be copied with no report, which on a
    /// large map takes tenths of a second.
    #[inline]
    pub fn keep_room<T: Copy>(&mut self, list: &mut Buffer<T>) -> Result<()> {
        if list.len() + list.len() / 64 > list.capacity() { self.move_to(list, 2 * list.capacity()) } else { Ok(()) }
    }

    /// Moves a list to a block with room for just `capacity` items.
    pub fn move_to<T: Copy>(&mut self, list: &mut Buffer<T>, capacity: usize) -> Result<()> {
        let mut moved = Buffer::new(list.allocator());
        moved.reserve_total(capacity)?;
        for chunk in list.chunks(4096) {
            moved.extend(chunk.iter().copied())?;
            self.count(size_of_val(chunk) / 4)?;
        }
        *list = moved;
        Ok(())
    }
}
