//! An index, with what it cost to make.

use crate::{
    error::Result,
    measure,
    table::{Table, figure},
};
use gridwave::{Effort, Grid, Index};
use std::ops::ControlFlow;

pub const EFFORTS: [(&str, Effort); 2] = [("full effort", Effort::Full), ("quick", Effort::Quick)];

pub struct Baked {
    /// It has been through its stored form.
    pub index: Index,
    build_micros: f64,
    load_micros: f64,
    peak_bytes: Option<f64>,
}

impl Baked {
    pub fn new(grid: &Grid, effort: Effort) -> Result<Self> {
        let build = || Index::build_with_effort(grid, 0, effort, |_| ControlFlow::Continue(()));
        let ((built, build_micros), peak_bytes) = measure::with_peak_bytes(|| measure::once(build));
        measure::progress(&format!("an index built in {} ms", figure(build_micros / 1e3)));
        let stored = built?.save();
        let (loaded, load_micros) = measure::once(|| Index::load(&stored));
        Ok(Self { index: loaded?, build_micros, load_micros, peak_bytes })
    }

    /// Adds a row with the index's price. Break-even is the number of queries after which it has beaten the grid.
    pub fn tabulate(&self, table: &mut Table, row: &str, grid_micros: f64, index_micros: f64) {
        let cells = f64::from(self.index.width()) * f64::from(self.index.height());
        let saving = grid_micros - index_micros;
        table.row(row).amount("build, ms", self.build_micros / 1e3).amount("load, ms", self.load_micros / 1e3);
        table.amount("bytes a cell", self.index.bytes() as f64 / cells);
        table.amount("at the build's peak", self.peak_bytes.map(|bytes| bytes / cells));
        table.amount("grid, µs", grid_micros).amount("index, µs", index_micros);
        table.amount("break-even", (saving > 0.0).then(|| (self.build_micros / saving).ceil()));
    }
}
