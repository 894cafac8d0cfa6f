//! The fixed scenes behind the golden hashes.

use super::{
    cases::*,
    oracle::{Answer, Model},
};
use gridwave::{Cells, Diagonal, Grid, Index, Moves, Options, Path, Point, Rules, Searcher, Shape, Visibility};

/// Answers and slice counts of prepared grids, and the calls that preparing takes.
pub const PREPARED: u64 = 0x5D52_68E9_F989_A472;
/// Points, links, costs, fields, ranges, regions and slice counts.
pub const ANSWERS: u64 = 0x177C_28D2_B792_8656;
/// Saved indexes, and their answers.
pub const INDEXES: u64 = 0xCFF4_42E4_8E85_D799;
/// What kept fields answer through edits and new aims, and their slice counts.
pub const FIELDS: u64 = 0xD08C_1FE3_024A_2A63;
/// Fields of view, and what hides a cell.
pub const VIEWS: u64 = 0x233E_9A37_984E_8488;

struct Hash(u64);

impl Hash {
    fn add(&mut self, value: u64) {
        self.0 = (self.0.rotate_left(23) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
    }

    fn add_point(&mut self, point: Point) {
        self.add((point.y as u64) << 32 | point.x as u64);
    }

    fn add_answer(&mut self, answer: &Answer) {
        let number = |position: Option<usize>| position.map_or(u64::MAX, |position| position as u64);
        self.add(answer.status as u64);
        self.add(answer.cost.to_bits());
        self.add(number(answer.goal));
        answer.points.iter().for_each(|&cell| self.add_point(point(cell)));
        answer.links.iter().for_each(|&link| self.add(number(link)));
    }

    fn add_path(&mut self, path: &Path) {
        self.add_answer(&answer(path));
    }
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
    let random = &mut Random(1);
    let mut hash = Hash(0);
    let mut searcher = Searcher::new();
    for number in 0..120 {
        let (width, height) =
            if number % 59 == 58 { (400, 300) } else { random.pick(&[(63, 40), (130, 34), (40, 70)]) };
        let map = any_map(random, width, height);
        let (mut map, unit) = match number {
            0..50 => (map, any_unit(random)),
            50..70 => (map.clone(), any_hiker(random, &map)),
            _ => any_world(random, map),
        };
        let model = Model::new(&map.cells, width, height, &unit);
        let mut grid = furnished(make_grid(&view(&map), &rules(&unit)), &unit);
        for round in 0..6 {
            let [start, goal] = [(); 2].map(|()| model.open_cell(random));
            let near = ((start.0 + 9).min(width - 1), (start.1 - 5).max(0));
            hash.add_path(&find_path(
                &view(&map),
                &rules(&unit),
                point(start),
                point(if round == 0 { near } else { goal }),
            ));
            hash.add_answer(&ask(&mut searcher, &grid, 0, &plain(start, goal)));
            hash.add_answer(&ask(&mut searcher, &grid, 0, &model.any_question(random)));
            let (answer, slices) = ask_in_slices(&mut searcher, &grid, &model.question(random, start, None), 16);
            hash.add_answer(&answer);
            hash.add(slices.into());
            hash.add(status(grid.connected(0, point(start), point(goal)).unwrap()) as u64);
            hash.add(grid.region(0, point(goal)).unwrap().map_or(u64::MAX, u64::from));
            if round >= 3 {
                let (corner, patch) = map.edit(random);
                map.paste(corner, &patch);
                grid.write(point(corner), &view(&patch)).unwrap();
            }
            if round >= 4 && number % 4 == 3 {
                let (corner, costs) = map.edit_floats(random, Floats::costs);
                grid.write_costs(0, point(corner), &floats(&costs)).unwrap();
                let (corner, heights) = map.edit_floats(random, Floats::heights);
                grid.write_heights(point(corner), &floats(&heights)).unwrap();
            }
        }
        let question = model.any_question(random);
        let FlowField { costs, directions, .. } = ask_field(&mut searcher, &grid, 0, &question);
        costs.iter().zip(directions).for_each(|(cost, way)| hash.add(u64::from(cost.to_bits()) << 8 | u64::from(way)));
        for (cell, cost) in ask_range(&mut searcher, &grid, 0, &question).unwrap_or_default() {
            hash.add_point(point(cell));
            hash.add(cost.to_bits());
        }
    }
    hash.0
}

/// Should give [`INDEXES`].
pub fn hash_indexes(make_grid: impl Fn(&Cells<'_>, &Rules) -> Grid) -> u64 {
    let (random, mut hash, mut searcher) = (&mut Random(2), Hash(0), Searcher::new());
    for number in 0..18 {
        let map = Map::of_kind(random, number % Map::KINDS, 70, if number < 12 { 45 } else { 20 }).with_terrain(random);
        let floor = if number < 12 { [3, 0, 3, 3, 3, 3] } else { [2, 0, 1, 3, 9, 255] };
        let rules = any_rules(random, [Moves::Four, Moves::Eight, Moves::EightCutCorners][number as usize / 6], floor);
        let index = Index::build(&make_grid(&view(&map), &rules), 0).unwrap();
        index.save().into_iter().for_each(|byte| hash.add(byte.into()));
        for _ in 0..20 {
            let (start, goal) = (any_point(random, &map), any_point(random, &map));
            hash.add_path(searcher.search_index(&index, &any_options(random), start, goal).unwrap());
        }
    }
    for _ in 0..8 {
        let map = any_map(random, 24, 18);
        let unit = any_hiker(random, &map);
        let index = Index::build(&furnished(make_grid(&view(&map), &rules(&unit)), &unit), 0).unwrap();
        index.save().into_iter().for_each(|byte| hash.add(byte.into()));
        for _ in 0..20 {
            let (start, goal) = (any_point(random, &map), any_point(random, &map));
            hash.add_path(searcher.search_index(&index, &any_options(random), start, goal).unwrap());
        }
    }
    hash.0
}

/// Should give [`FIELDS`]. The oracle checks each answer that goes into it.
pub fn hash_fields(make_grid: &dyn Fn(&Cells<'_>, &Rules) -> Grid) -> u64 {
    let (random, mut hash) = (&mut Random(3), Hash(0));
    for number in 0..60 {
        let map = if number % 6 == 5 { Map::maze(random, 61, 47, 1) } else { any_map(random, 64, 48) };
        let scene = Scene::any(random, map);
        let mut play = Play::on(random, scene, make_grid);
        for _ in 0..4 {
            play.round(random).into_iter().for_each(|waypoint| hash.add_point(point(waypoint)));
        }
        play.change(random);
        hash.add(play.finish(9) as u64);
        let Readout { costs, directions, goals } = play.read();
        for ((cost, direction), goal) in costs.into_iter().zip(directions).zip(goals) {
            hash.add(u64::from(cost.to_bits()) << 8 | u64::from(direction));
            hash.add(goal as u64);
        }
    }
    hash.0
}

/// Should give [`PREPARED`].
pub fn hash_prepared(make_grid: impl Fn(&Cells<'_>, &Rules) -> Grid) -> u64 {
    let (random, mut hash, mut searcher) = (&mut Random(3), Hash(0), Searcher::new());
    for number in 0..30 {
        let map = Map::of_kind(random, 1 + number % 3, 106, 80);
        let (mut map, unit) = if number < 6 {
            (map, walker(1 + number as u32 / 2))
        } else {
            let map = map.with_terrain(random);
            any_world(random, map)
        };
        let model = Model::new(&map.cells, map.width, map.height, &unit);
        let mut grid = furnished(make_grid(&view(&map), &rules(&unit)), &unit);
        for round in 0..4 {
            let most_calls = if round % 2 == 0 { 100_000 } else { 10 };
            hash.add((0..most_calls).take_while(|_| !grid.prepare(0, 50).unwrap()).count() as u64);
            let [start, goal] = [(); 2].map(|()| model.open_cell(random));
            for question in [plain(start, goal), model.question(random, goal, None)] {
                let (answer, slices) = ask_in_slices(&mut searcher, &grid, &question, 16);
                hash.add_answer(&answer);
                hash.add(slices.into());
            }
            let (corner, patch) = map.edit(random);
            map.paste(corner, &patch);
            grid.write(point(corner), &view(&patch)).unwrap();
        }
    }
    hash.0
}

/// Should give [`VIEWS`].
pub fn hash_views(make_grid: impl Fn(&Cells<'_>, &Rules) -> Grid) -> u64 {
    let (random, mut hash, mut searcher) = (&mut Random(3), Hash(0), Searcher::new());
    for number in 0..72 {
        let map = Map::noise(random, 140, 60, [1, 4, 15][number / 24]).with_fences(random);
        let mut unit = walker(number as u32 % 9);
        unit.wrap_x = may_wrap(&unit, map.width, map.height)[0] && number % 4 == 0;
        if number % 5 == 0 {
            unit.barriers = any_barriers(random);
        }
        let grid = make_grid(&view(&map), &rules(&unit));
        for radius in [7.5, 40.0, f64::INFINITY] {
            let eye = any_point(random, &map);
            let seen = searcher.field_of_view(&grid, &Options::default(), eye, radius).unwrap();
            seen.iter().for_each(|&cell| hash.add_point(cell));
            match grid.sees(0, None, eye, any_point(random, &map)).unwrap() {
                Visibility::Seen => hash.add(u64::MAX),
                Visibility::Hidden { blocker } => hash.add_point(blocker),
            }
        }
    }
    hash.0
}
