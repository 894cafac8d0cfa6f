//! A program written against 1.2, which uses every type and function that 1.2 added, and the traits that each had. It
//! leaves open which moves a crowd makes, as no release promises those.

use gridwave::{
    Cells, Contents, Crowd, CrowdError, Direction, Error, Field, Grid, Guidance, Index, Options, Outcome, Overlay,
    Point, Pricing, Rules, Searcher, Visibility,
};
use std::fmt::Debug;

/// A corridor with one bay.
const CELLS: [u8; 8] = [0, 0, 0, 0, 1, 0, 1, 1];
const WEST: Point = Point::new(0, 0);
const EAST: Point = Point::new(3, 0);
/// Smoke, next to the east end.
const SMOKE: [u8; 8] = [0, 0, Overlay::WALL, 0, 0, 0, 0, 0];

fn traits() {
    fn value<T: Copy + Debug + PartialEq + Send + Sync + 'static>() {}
    fn exact<T: Eq>() {}
    fn made<T: Debug + Default + Send>() {}
    fn error<T: std::error::Error + From<Error>>() {}
    value::<(Contents, CrowdError, Guidance, Pricing, Visibility)>();
    exact::<(Contents, CrowdError, Pricing, Visibility)>();
    made::<(Crowd, Field, Pricing)>();
    error::<CrowdError>();
}

fn look(searcher: &mut Searcher, grid: &Grid) -> Result<(), Error> {
    let (options, smoke) = (&Options::default(), Overlay::new(&SMOKE));
    assert_eq!(searcher.field_of_view(grid, options, WEST, 1.0)?, [WEST, Point::new(1, 0), Point::new(0, 1)]);
    assert!(!searcher.with_overlay(smoke).field_of_view(grid, options, WEST, f64::INFINITY)?.contains(&EAST));
    assert_eq!(grid.sees(0, None, WEST, EAST)?, Visibility::Seen);
    assert_eq!(grid.sees(0, Some(smoke), WEST, EAST)?, Visibility::Hidden { blocker: Point::new(2, 0) });
    Ok(())
}

fn keep_a_field(searcher: &mut Searcher, grid: &Grid) -> Result<(), Error> {
    let (options, goals, queues, smoke) = (&Options::default(), &[WEST, EAST], &[9.0, 1.0], Overlay::new(&SMOKE));
    assert_eq!(searcher.with_goal_costs(queues).search_nearest(grid, options, WEST, goals)?.cost(), 4.0);
    let cut_off = searcher.with_overlay(smoke).with_goal_costs(queues).search_nearest(grid, options, WEST, goals)?;
    assert_eq!(cut_off.cost(), 9.0);

    let mut field = Field::new();
    assert_eq!(field.update(grid, 1), Err(Error::NoAim));
    field.aim(grid, options, &[EAST])?;
    let Guidance { cost, direction, .. } = field.ask(grid, WEST)?;
    assert_eq!((cost, direction), (3.0, Direction::East as u8));
    assert_eq!((field.waypoint(grid, Point::new(2, 0))?, field.path(grid, WEST)?.len()), (EAST, 4));

    field.aim_with(grid, options, goals, Some(queues), Some(smoke))?;
    while !field.update(grid, 1)? {}
    let (mut costs, mut directions, mut served) = ([0.0; 8], [0; 8], [0; 8]);
    field.read(grid, Some(&mut costs), Some(&mut directions), Some(&mut served))?;
    assert_eq!((costs[1], directions[1], served), (10.0, Direction::West as u8, [0, 0, -1, 1, -1, 0, -1, -1]));
    assert!(field.bytes() > 0);
    Ok(())
}

fn move_a_crowd(grid: &Grid) -> Result<(), CrowdError> {
    let (options, units) = (&Options::default(), &[[WEST, EAST], [EAST, WEST]]);
    let mut crowd = Crowd::new();
    let CrowdError { cause, unit, .. } = crowd.step(grid, options, None, &[units[0]; 2]).unwrap_err();
    assert_eq!((cause, unit, crowd.unit_at_fault()), (Error::SharedStart, Some(1), Some(1)));
    let next = crowd.step(grid, options, Some(Overlay::new(&[0; 8])), units)?;
    assert_ne!(next[0], next[1]);

    let mut outcome = crowd.begin(grid, options, None, units)?;
    while outcome.is_none() {
        outcome = crowd.advance(grid, 1000)?;
    }
    assert_eq!((outcome, crowd.path(0)?.next_back()), (Some(Outcome::Found), Some(EAST)));
    assert!(crowd.path(0)?.len() >= 4 && crowd.cost(0)? >= 3.0 && crowd.bytes() > 0);
    Ok(())
}

fn pay(searcher: &mut Searcher, grid: &mut Grid) -> Result<(), Error> {
    let hiker = Rules::default().pricing(Pricing::Mean).climb_cost(4.0).descent_cost(0.5).max_climb(1.0).max_drop(2.0);
    assert_eq!((hiker.get_pricing(), Rules::default().get_pricing()), (Pricing::Mean, Pricing::Entered));
    assert_eq!((hiker.get_climb_cost(), hiker.get_descent_cost()), (4.0, 0.5));
    assert_eq!((hiker.get_max_climb(), hiker.get_max_drop()), (1.0, 2.0));
    grid.set_rules(0, &hiker)?;
    grid.write_costs(0, WEST, &Cells::floats(&[3.0], 1, 1, 0)?)?;
    grid.write_heights(Point::new(1, 0), &Cells::floats(&[1.0, 2.0], 2, 1, 0)?)?;
    while !grid.prepare(0, 100)? {}

    let driving = Options::default().turn_cost(10.0).facing(Some(Direction::North));
    assert!((searcher.search(grid, &driving, WEST, EAST)?.cost() - (4.0 + 8.0 + 1.0 + 10.0)).abs() < 1e-3);
    assert_eq!(searcher.search(grid, &Options::default(), EAST, WEST)?.outcome(), Outcome::NoPath);
    let index = Index::build(grid, 0)?;
    assert!(matches!(index.contents(), Contents::MapOnly | Contents::Landmarks | Contents::Hierarchy));
    Ok(())
}

fn main() -> Result<(), CrowdError> {
    traits();
    let mut grid = Grid::new(&Cells::new(&CELLS, 4, 2)?, &Rules::default())?;
    let mut searcher = Searcher::new();
    look(&mut searcher, &grid)?;
    keep_a_field(&mut searcher, &grid)?;
    move_a_crowd(&grid)?;
    Ok(pay(&mut searcher, &mut grid)?)
}
