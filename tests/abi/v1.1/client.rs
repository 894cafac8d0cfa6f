//! A program written against 1.1, which uses every public item that 1.1 added, and the traits that each had.

use gridwave::{
    Answer, Barrier, Cells, Diagonal, Direction, Effort, Error, FIRST_LINK, Grid, Index, Link, Moves, Options, Outcome,
    Overlaid, Overlay, Path, Point, Rules, Searcher, Shape,
};
use std::{fmt::Debug, hash::Hash, ops::ControlFlow};

/// One corridor. Byte 1 is mud, and byte 2 has a thin wall to its east, which a link jumps.
const CORRIDOR: [u8; 6] = [0, 1, 0, 2, 0, 0];
const JUMP: Link = Link { from: at(2), to: at(4), extra_cost: 7 };
const PAIRS: [[Point; 2]; 4] = [[at(0), at(5)], [at(0), at(6)], [at(5), at(0)], [at(0), at(3)]];

const fn at(x: i32) -> Point {
    Point::new(x, 0)
}

fn traits() {
    fn key<T: Copy + Debug + Eq + Hash + Send + Sync + 'static>() {}
    fn default<T: Copy + Default + Eq>() {}
    fn kept<T: Clone + Debug + Send + Sync + 'static>() {}
    fn printed<T: Debug + Send>() {}
    key::<(Barrier, Direction, Link)>();
    default::<(Barrier, Effort, Link)>();
    kept::<(Answer, Path, Overlay<'static>)>();
    printed::<(Grid, Index, Searcher, Overlaid<'_, '_>)>();
}

fn walker() -> Rules {
    let mut costs = [1; 256];
    costs[1] = 300;
    let mut barriers = [Barrier::NONE; 256];
    barriers[2] |= Barrier::no_exit(Direction::East) | Barrier::no_entry(Direction::ALL[0]);
    assert_eq!((barriers[2], Barrier::thin_wall(Direction::East).bits()), (Barrier::from_bits(257), 257));
    Rules::default().wide_costs(costs).barriers(barriers)
}

fn rules() {
    let rules = walker().moves(Moves::HexEvenColumns).wrap_y(true).agent_size(2).agent_height(3);
    assert_eq!((rules.get_moves(), rules.get_diagonal()), (Moves::HexEvenColumns, Diagonal::Sqrt2));
    assert_eq!((rules.get_agent_size(), rules.get_agent_height()), (2, 3));
    assert_eq!((rules.get_wrap_x(), rules.get_wrap_y()), (false, true));
    assert_eq!((rules.get_costs()[1], rules.get_barriers()[0]), (300, Barrier::NONE));
    assert_eq!(walker().agent_size(2), walker().agent_size(2).agent_height(2));
    assert_ne!(walker().agent_size(2), walker().agent_size(2).agent_height(1));
}

fn paths(searcher: &mut Searcher, grid: &Grid) -> Result<(), Error> {
    let path = searcher.search(grid, &Options::default().straight(true), at(0), at(5))?.clone();
    assert_eq!(searcher.search(grid, &Options::default().shape(Shape::Taut), at(0), at(2))?.len(), 2);
    assert_eq!(searcher.search(grid, &Options::default().goal_radius(3), at(0), at(5))?.end(), Some(at(2)));
    assert_eq!(searcher.search(grid, &Options::default().adjacent(true), at(0), at(5))?.end(), Some(at(4)));
    assert!(path.points().eq([0, 1, 2, 4, 5].map(at)) && path.links().eq([None, None, None, Some(0), None]));
    Ok(())
}

fn overlays(searcher: &mut Searcher, grid: &Grid) -> Result<(), Error> {
    let marks = [0, 5, Overlay::STOP, Overlay::WALL, 0, 0];
    let overlay = Overlay::with_stride(&marks, 6);
    let options = &Options::default();
    assert_eq!(searcher.with_overlay(overlay).search(grid, options, at(0), at(2))?.cost(), 306.0);
    assert_eq!(searcher.with_overlay(overlay).search_nearest(grid, options, at(0), &[at(4)])?.goal(), None);
    assert_eq!(searcher.with_overlay(overlay).movement_range(grid, options, at(0))?.map(<[_]>::len), Some(3));
    let mut costs = [0.0; 6];
    searcher.with_overlay(overlay).flow_field(grid, options, &[at(2)], Some(&mut costs), None)?;
    assert_eq!(costs[0], 306.0);
    searcher.with_overlay(overlay).begin_nearest(grid, options, at(0), &[at(1)])?;
    searcher.with_overlay(overlay).begin(grid, options, at(0), at(3))?;
    assert_eq!(searcher.advance(grid, u32::MAX)?.map(Path::outcome), Some(Outcome::GoalBlocked));
    Ok(())
}

/// The answers to [`PAIRS`], with room for seven points.
fn expect_answers(batch: impl ExactSizeIterator<Item = Result<Answer, Error>> + Send) {
    assert_eq!(batch.len(), PAIRS.len());
    let fields = |Answer { outcome, cost, end, len, points, .. }| (outcome, cost, end, len, points);
    let expected = [
        Ok((Outcome::Found, 310.0, Some(at(5)), 5, 0..5)),
        Err(Error::GoalOutside),
        Ok((Outcome::NoPath, 0.0, None, 0, 5..5)),
        Ok((Outcome::Found, 302.0, Some(at(3)), 4, 5..7)),
    ];
    assert_eq!(batch.map(|answer| answer.map(fields)).collect::<Vec<_>>(), expected);
}

fn batches(searcher: &mut Searcher, grid: &Grid) -> Result<(), Error> {
    let index = Index::build_with_effort(grid, 0, Effort::Quick, |_| ControlFlow::Continue(()))?;
    assert_eq!((index.width(), index.height()), (6, 1));
    let options = &Options::default();
    let mut points = [[at(9); 7]; 3];
    expect_answers(searcher.search_batch(grid, options, &PAIRS, &mut points[0])?);
    expect_answers(searcher.search_index_batch(&index, options, &PAIRS, &mut points[1])?);
    expect_answers(searcher.with_overlay(Overlay::new(&[0; 6])).search_batch(grid, options, &PAIRS, &mut points[2])?);
    assert_eq!(points, [[0, 1, 2, 4, 5, 0, 1].map(at); 3]);

    let refusal = searcher.with_overlay(Overlay::new(&[0; 5])).search_batch(grid, options, &[], &mut []).err();
    assert_eq!(refusal, Some(Error::OverlayTooShort));
    assert_eq!(
        searcher.search_index_batch(&index, &options.profile(1), &[], &mut []).err(),
        Some(Error::UnknownProfile)
    );
    Ok(())
}

fn main() -> Result<(), Error> {
    traits();
    rules();
    let mut grid = Grid::new(&Cells::new(&CORRIDOR, 6, 1)?, &walker())?;
    grid.set_links(0, &[JUMP])?;
    assert_eq!((grid.width(), grid.height(), grid.profile_count(), grid.rules(0)?), (6, 1, 1, &walker()));
    assert_eq!((grid.region(0, at(5))?, grid.step(0, at(2), FIRST_LINK)?), (Some(4), Some(at(4))));
    assert!(matches!(grid.connected(0, at(5), at(0))?, Outcome::Unsure | Outcome::NoPath));

    let mut searcher = Searcher::new();
    paths(&mut searcher, &grid)?;
    overlays(&mut searcher, &grid)?;
    batches(&mut searcher, &grid)?;
    grid.set_rules(0, &walker().wrap_x(true))?;
    assert_eq!(grid.step(0, at(0), Direction::West as u8)?, Some(at(5)));
    Ok(())
}
