//! The fixed scenes behind the golden hashes.

use super::generate::{Map, Random};
use gridwave::{Cells, Diagonal, Grid, Index, Moves, Options, Path, Point, Rules, Searcher, Shape};

/// Points, costs, fields, ranges and slice counts.
pub const ANSWERS: u64 = 0xCB68_9498_2D78_E27F;
/// Saved indexes, and their answers.
pub const INDEXES: u64 = 0xA330_FE38_3341_E9DE;

struct Hash(u64);

impl Hash {
    fn add(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
    }

    fn add_point(&mut self, point: Point) {
        self.add((point.y as u64) << 32 | point.x as u64);
    }

    fn add_path(&mut self, path: &Path) {
        self.add(path.outcome() as u64);
        self.add(path.cost().to_bits());
        self.add(path.goal().map_or(u64::MAX, |goal| goal as u64));
        path.to_vec().into_iter().for_each(|point| self.add_point(point));
    }
}

fn view(map: &Map) -> Cells<'_> {
    Cells::new(&map.cells, map.width, map.height).unwrap()
}

fn any_point(random: &mut Random, map: &Map) -> Point {
    let (x, y) = map.cell(random);
    Point::new(x, y)
}

fn any_rules(random: &mut Random, moves: Moves, floor: [u8; 6]) -> Rules {
    let mut costs = [0; 256];
    costs[..6].copy_from_slice(&floor);
    let diagonal = random.pick(&[Diagonal::Sqrt2, Diagonal::Sqrt2, Diagonal::One]);
    Rules::default().moves(moves).diagonal(diagonal).agent_size(random.pick(&[1, 1, 1, 2])).costs(costs)
}

fn any_options(random: &mut Random) -> Options {
    let options = Options::default().closest(random.one_in(2)).leave_blocked_start(random.one_in(2));
    let options = options.shape(random.pick(&[Shape::Cells, Shape::Cells, Shape::Turns, Shape::Smooth]));
    if random.one_in(4) { options.max_cost(random.below(150).into()) } else { options }
}

/// Should give [`ANSWERS`].
pub fn hash_answers(
    make_grid: impl Fn(&Cells<'_>, &Rules) -> Grid,
    find_path: impl Fn(&Cells<'_>, &Rules, Point, Point) -> Path,
) -> u64 {
    let (random, mut hash, mut searcher) = (&mut Random(1), Hash(0), Searcher::new());
    for number in 0..49 {
        let (width, height) = if number == 48 { (400, 300) } else { random.pick(&[(63, 40), (130, 33), (40, 70)]) };
        let mut map = Map::of_kind(random, number % Map::KINDS, width, height).with_terrain(random);
        let moves = [Moves::Four, Moves::Eight, Moves::EightCutCorners, Moves::EightSqueeze][number as usize / 6 % 4];
        let rules = any_rules(random, moves, if number / 24 == 1 { [2, 0, 1, 3, 9, 255] } else { [1, 0, 1, 1, 1, 1] });
        let mut grid = make_grid(&view(&map), &rules);
        for round in 0..8 {
            let (start, options) = (any_point(random, &map), any_options(random));
            let goals = [(); 4].map(|()| any_point(random, &map));
            let near = Point::new((start.x + 9).min(width - 1), (start.y - 5).max(0));
            hash.add_path(&find_path(&view(&map), &rules, start, if round % 4 == 0 { near } else { goals[0] }));
            hash.add_path(searcher.search(&grid, &Options::default(), start, goals[1]).unwrap());
            hash.add_path(searcher.search_nearest(&grid, &options, start, &goals).unwrap());
            searcher.begin(&grid, &options, start, goals[2]).unwrap();
            hash.add((1..).find(|_| searcher.advance(&grid, 16).unwrap().is_some()).unwrap());
            hash.add_path(searcher.last_path().unwrap().unwrap());
            if round >= 4 {
                let ((x, y), patch) = map.edit(random);
                map.paste((x, y), &patch);
                grid.write(Point::new(x, y), &view(&patch)).unwrap();
            }
        }
        let (goals, limited) = ([(); 2].map(|()| any_point(random, &map)), Options::default().max_cost(25.0));
        let (mut costs, mut directions) = (vec![0.0; map.cells.len()], vec![0; map.cells.len()]);
        let options = random.pick(&[Options::default(), Options::default(), limited]);
        searcher.flow_field(&grid, &options, &goals, Some(&mut costs), Some(&mut directions)).unwrap();
        costs.iter().zip(directions).for_each(|(cost, way)| hash.add(u64::from(cost.to_bits()) << 8 | u64::from(way)));
        for reach in searcher.movement_range(&grid, &limited, goals[0]).unwrap().unwrap_or_default() {
            hash.add_point(reach.point);
            hash.add(reach.cost.to_bits());
        }
    }
    hash.0
}

/// Should give [`INDEXES`].
pub fn hash_indexes(make_grid: impl Fn(&Cells<'_>, &Rules) -> Grid) -> u64 {
    let (random, mut hash, mut searcher) = (&mut Random(2), Hash(0), Searcher::new());
    for number in 0..12 {
        let map = Map::of_kind(random, number % Map::KINDS, 70, 45);
        let rules = any_rules(random, if number < 6 { Moves::Four } else { Moves::Eight }, [3, 0, 0, 0, 0, 0]);
        let index = Index::build(&make_grid(&view(&map), &rules), 0).unwrap();
        index.save().into_iter().for_each(|byte| hash.add(byte.into()));
        for _ in 0..20 {
            let (start, goal) = (any_point(random, &map), any_point(random, &map));
            hash.add_path(searcher.search_index(&index, &any_options(random), start, goal).unwrap());
        }
    }
    hash.0
}
