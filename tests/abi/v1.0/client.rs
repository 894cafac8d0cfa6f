//! A program written against 1.0, which uses every public item and the traits that each had.

use gridwave::{
    Cells, Diagonal, Error, Grid, Index, Moves, NO_DIRECTION, Options, Outcome, Path, Point, Reach, Rules, Searcher,
    Shape, find_path,
};
use std::{fmt::Debug, hash::Hash, ops::ControlFlow};

const MAZE: [u8; 12] = [0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0];
const START: Point = Point::new(0, 0);
const GOAL: Point = Point { x: 3, y: 0 };

/// Holds each type by its bare name, so none may gain a lifetime.
struct Game {
    grid: Grid,
    searcher: Searcher,
    options: Options,
}

fn traits() {
    fn plain<T: Copy + Debug + PartialEq + Send + Sync + 'static>() {}
    fn choice<T: Copy + Debug + Default + Eq>() {}
    fn key<T: Eq + Hash>() {}
    fn settings<T: Clone + Debug + Default + Eq + Send + Sync + 'static>() {}
    fn shared<T: Send + Sync + 'static>() {}
    fn worker<T: Default + Send + 'static>() {}
    fn error<T: std::error::Error + Copy + Eq + Send + Sync + 'static>() {}
    plain::<(Options, Outcome, Point, Reach)>();
    choice::<(Moves, Diagonal, Shape)>();
    key::<Point>();
    settings::<Rules>();
    shared::<(Grid, Index, Path)>();
    worker::<Searcher>();
    error::<Error>();
}

fn one_call() -> Result<(), Error> {
    let maze = Cells::with_stride(&MAZE, 4, 3, 4)?;
    let path: Path = find_path(&maze, &Rules::default(), START, GOAL)?;
    assert_eq!((path.outcome(), path.cost(), path.len(), path.is_empty()), (Outcome::Found, 7.0, 8, false));
    assert_eq!((path.goal(), path.end(), path.to_vec()[1]), (Some(0), Some(GOAL), Point::new(0, 1)));
    assert_eq!(path.copy_to(&mut [START; 3]), 3);

    let hopping = Rules::default().moves(Moves::EightCutCorners).diagonal(Diagonal::One);
    assert_eq!(find_path(&maze, &hopping, START, GOAL)?.cost(), 4.0);
    assert_eq!(find_path(&maze, &Rules::default().costs([2u8; 256]), START, GOAL)?.cost(), 6.0);
    assert_eq!(find_path(&maze, &Rules::default().agent_size(2), START, GOAL)?.outcome(), Outcome::StartBlocked);
    assert_eq!(Cells::new(&MAZE, 4, 4).err(), Some(Error::CellsTooShort));
    Ok(())
}

fn searches(Game { grid, searcher, options }: &mut Game) -> Result<(), Error> {
    let wall = Point::new(1, 0);
    searcher.reserve(grid)?;
    assert!(searcher.bytes() > 0 && grid.bytes() > 0);
    assert_eq!(searcher.search(grid, &options.shape(Shape::Turns), START, GOAL)?.len(), 5);
    assert_eq!(searcher.search(grid, &options.shape(Shape::Smooth), START, GOAL)?.cost(), 7.0);
    assert_eq!(searcher.search(grid, options, START, wall)?.outcome(), Outcome::GoalBlocked);
    assert_eq!(searcher.search(grid, &options.closest(true), START, wall)?.outcome(), Outcome::Partial);
    assert_eq!(searcher.search(grid, &options.max_cost(6.0), START, GOAL)?.outcome(), Outcome::TooFar);
    assert_eq!(searcher.search(grid, &options.leave_blocked_start(true), wall, GOAL)?.cost(), 2.0);
    assert_eq!(searcher.search_nearest(grid, options, START, &[GOAL, Point::new(0, 2)])?.goal(), Some(1));

    searcher.begin(grid, options, START, wall)?;
    searcher.begin_nearest(grid, options, START, &[GOAL])?;
    while searcher.advance(grid, 1)?.is_none() {}
    assert_eq!(searcher.last_path()?.map(Path::cost), Some(7.0));
    Ok(())
}

fn floods(Game { grid, searcher, options }: &mut Game) -> Result<(), Error> {
    let mut costs = [0f32; 12];
    let mut directions = [0u8; 12];
    assert_eq!(searcher.flow_field(grid, options, &[GOAL], Some(&mut costs), Some(&mut directions))?, Outcome::Found);
    assert_eq!((costs[0], directions[0], directions[3]), (7.0, 2, NO_DIRECTION));
    let range = searcher.movement_range(grid, &options.max_cost(1.0), START)?;
    assert_eq!(range, Some(&[Reach { point: START, cost: 0.0 }, Reach { point: Point::new(0, 1), cost: 1.0 }][..]));
    Ok(())
}

fn index(Game { grid, searcher, options }: &mut Game) -> Result<(), Error> {
    let stored: Vec<u8> = Index::build(grid, 0)?.save();
    let index = Index::load(&stored)?;
    assert!(index.bytes() > 0);
    assert_eq!(searcher.search_index(&index, options, START, GOAL)?.cost(), 7.0);
    assert_eq!(Index::load(&stored[..stored.len() - 1]).err(), Some(Error::IndexTruncated));
    assert_eq!(Index::build_with_progress(grid, 0, |_| ControlFlow::Break(())).err(), Some(Error::Cancelled));
    Ok(())
}

fn edits(Game { grid, searcher, options }: &mut Game) -> Result<(), Error> {
    let slim = grid.add_profile(&Rules::default().moves(Moves::EightSqueeze))?;
    assert_eq!(grid.line_of_sight(0, START, Point::new(0, 2))?, Outcome::Found);
    grid.write(Point::new(0, 2), &Cells::new(&[1], 1, 1)?)?;
    assert_eq!(grid.connected(0, START, GOAL)?, Outcome::NoPath);
    assert_eq!(searcher.search(grid, &options.profile(slim), START, GOAL)?.end(), Some(GOAL));
    Ok(())
}

fn main() -> Result<(), Error> {
    traits();
    one_call()?;
    let grid = Grid::new(&Cells::new(&MAZE, 4, 3)?, &Rules::default().moves(Moves::Eight))?;
    let mut game = Game { grid, searcher: Searcher::new(), options: Options::default() };
    searches(&mut game)?;
    floods(&mut game)?;
    index(&mut game)?;
    edits(&mut game)
}
