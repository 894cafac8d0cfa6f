//! The questions beyond one path from a start to a goal.

mod batch;
mod door;
mod fields;
mod kinds;
mod slices;
mod threads;

use crate::{Result, scene::Scene};

pub fn run(scenes: &[Scene]) -> Result<()> {
    fields::run(scenes);
    kinds::run(scenes)?;
    batch::run(scenes);
    slices::run(scenes.iter().max_by_key(|scene| scene.map.area()).ok_or("no maps")?)?;
    door::run();
    threads::run(scenes);
    Ok(())
}
