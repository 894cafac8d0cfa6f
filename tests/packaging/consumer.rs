//! The Rust program that each cargo route builds.

use gridwave::{Cells, Error, Point, Rules, find_path};

fn main() -> Result<(), Error> {
    let maze = Cells::new(&[0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0], 4, 3)?;
    let path = find_path(&maze, &Rules::default(), Point::new(0, 0), Point::new(3, 0))?;
    println!("costs {}", path.cost());
    Ok(())
}
