//! A prepared grid gives the costs and statuses of a plain one, with less work, whatever stage it has reached.

mod edits;
mod memory;
mod work;

use crate::{
    abi::*,
    cases::*,
    client::*,
    heap::Heap,
    oracle::{Answer, Cell, Question, Status},
};
use gridwave::{Grid, Index, Searcher};
use std::ptr;

/// Returns the calls that it took.
fn prepare(grid: &mut Grid, budget: u32) -> u32 {
    (1..10_000_000).find(|_| grid.prepare(0, budget).unwrap()).expect("the preparation ends")
}

/// A scene, whose own grid stays plain, and a grid that is edited and prepared.
struct Twins {
    scene: Scene,
    grid: Grid,
    searcher: Searcher,
}

impl Twins {
    fn unprepared(scene: Scene) -> Self {
        Self { grid: grid_of(&scene.map, &scene.unit), scene, searcher: Searcher::new() }
    }

    fn prepared(scene: Scene) -> Self {
        let mut twins = Self::unprepared(scene);
        prepare(&mut twins.grid, u32::MAX);
        twins
    }

    fn write(&mut self, corner: Cell, patch: &Map) {
        self.grid.write(point(corner), &view(patch)).unwrap();
        self.scene.map.paste(corner, patch);
    }

    /// Any edit, but mostly a gap that opens a short cut. [`Self::catch_up`] must follow.
    fn edit(&mut self, random: &mut Random) {
        let Scene { map, unit, .. } = &mut self.scene;
        match random.below(8) {
            0 | 1 if !unit.own_costs.is_empty() => {
                let (corner, costs) = map.edit_floats(random, Floats::costs);
                costs.paste_into(&mut unit.own_costs, map, corner);
                self.grid.write_costs(0, point(corner), &floats(&costs)).unwrap();
            }
            2 | 3 if !unit.heights.is_empty() => {
                let (corner, heights) = map.edit_floats(random, Floats::heights);
                heights.paste_into(&mut unit.heights, map, corner);
                self.grid.write_heights(point(corner), &floats(&heights)).unwrap();
            }
            4 => {
                let (corner, patch) = map.edit(random);
                self.write(corner, &patch);
            }
            _ => {
                let (corner, patch) = gap(random, map);
                self.write(corner, &patch);
            }
        }
    }

    fn catch_up(&mut self) {
        self.scene = Scene::new(self.scene.map.clone(), self.scene.unit.clone());
    }

    /// Checks one answer against the oracle, and its status and cost against the plain grid's.
    #[track_caller]
    fn check(&mut self, outward: &[f64], question: &Question) {
        let Self { scene, grid, searcher } = self;
        let answer = scene.check(outward, question, |asked| ask(searcher, grid, 0, asked));
        assert_alike(scene, question, &answer, &ask(searcher, &scene.grid, 0, question));
    }

    /// From one start, checks `count` plain questions, and a third as many of any kind.
    #[track_caller]
    fn check_some(&mut self, random: &mut Random, count: usize) {
        let start = if random.one_in(8) { self.scene.cell(random) } else { self.scene.open_cell(random) };
        let outward = self.scene.outward(start);
        for _ in 0..count {
            self.check(&outward, &plain(start, self.scene.open_cell(random)));
        }
        for _ in 0..count / 3 {
            self.check(&outward, &self.scene.question(random, start, Some(&outward)));
        }
    }

    /// The slices that a question takes on the plain grid and on the other.
    fn work(&mut self, question: &Question) -> [u32; 2] {
        [&self.scene.grid, &self.grid].map(|grid| ask_in_slices(&mut self.searcher, grid, question, 4).1)
    }

    /// Whether some of a few searches take less work than on the plain grid.
    fn gains(&mut self, random: &mut Random) -> bool {
        (0..8).any(|_| {
            let [plain, prepared] = self.work(&plain(self.scene.open_cell(random), self.scene.open_cell(random)));
            prepared < plain
        })
    }
}

#[track_caller]
fn assert_alike(scene: &Scene, question: &Question, answer: &Answer, plain: &Answer) {
    let [ours, theirs] = [answer, plain].map(|answer| (answer.status, answer.cost));
    scene.expect(if ours == theirs { Ok(()) } else { Err(format!("{ours:?}, but unprepared {theirs:?}")) }, question);
}

/// A strip of floor, which is often at the map's edge, where a seam may be.
fn gap(random: &mut Random, map: &Map) -> (Cell, Map) {
    let (width, height) = random.pick(&[(1, 1), (3, 3), (3, 3), (20, 3), (3, 20)]);
    let mut place = |room: i32| if random.one_in(6) { random.pick(&[0, room]) } else { random.between(0, room) };
    ((place(map.width - width), place(map.height - height)), Map::filled(width, height, FLOOR))
}

/// Rooms or a maze, in which a distance says little about a cost.
fn winding_map(random: &mut Random, width: i32, height: i32) -> Map {
    let wide = random.between(3, 6);
    if random.one_in(2) { Map::maze(random, width, height, wide) } else { Map::rooms(random, width, height, 3 * wide) }
}

/// A third are even ground, and large enough for a jump search to get landmarks. Sides fall on and around tiles' edges.
fn any_scene(random: &mut Random) -> Scene {
    let (width, height) = (random.pick(&[76, 89, 90, 91, 92, 128]), random.pick(&[60, 61, 62, 75, 80]));
    let map = if random.one_in(3) { any_map(random, width, height) } else { winding_map(random, width, height) };
    match random.below(6) {
        0 => Scene::new(map, unit(random.between(1, 3) as u32, random.one_in(3), random.pick(&[1, 1, 2]), [3; 5])),
        1 => Scene::new(map.with_odd_cells(random), unit(random.below(4) as u32, false, 1, TABLES[5])),
        _ => {
            let map = map.with_terrain(random);
            if random.one_in(4) { Scene::any(random, map) } else { Scene::world(random, map) }
        }
    }
}

fn terrain_maze(side: i32) -> Scene {
    let maze = Map::maze(&mut Random(1), side, side, 5);
    let mut rooms = Map::drawn(side, side, |x, y| match maze.cells[(y * side + x) as usize] {
        WALL if (x / 6 * 5 + y / 6 * 3) % 7 != 0 => WALL,
        _ => [0, 2, 3, 4, 3][((x / 3 * 7 + y / 2 * 3 + x * y / 11) % 5) as usize],
    });
    rooms.fill((0, 0), 1, 1, FLOOR);
    Scene::new(rooms, unit(1, false, 1, TABLES[2]))
}

#[test]
fn every_world_answers_rightly_once_prepared() {
    let random = &mut seeded(900);
    let mut gaining = 0;
    for _ in 0..160 {
        let mut twins = Twins::prepared(any_scene(random));
        twins.check_some(random, 12);
        gaining += usize::from(twins.gains(random));
    }
    assert!(gaining > 80, "only {gaining} worlds used their landmarks");
}

#[test]
fn goal_costs_count_in_a_prepared_search() {
    let random = &mut seeded(901);
    for _ in 0..40 {
        let Twins { scene, grid, mut searcher } = Twins::prepared(any_scene(random));
        let start = scene.open_cell(random);
        let outward = scene.outward(start);
        for count in [1, 2, 3, 5, 16, 17] {
            let goals: Vec<Cell> = (0..count).map(|_| scene.open_cell(random)).collect();
            let costs: Vec<f32> = (0..count).map(|_| random.pick(&[0.0, 1.0, 30.0, 400.0, 1e5])).collect();
            let totals = goals.iter().zip(&costs).map(|(&goal, &cost)| outward[scene.index(goal)] + f64::from(cost));
            let right = totals.fold(f64::INFINITY, f64::min);
            let question = Question { start, goals, nearest: true, ..Question::default() };
            let (options, goals) = (options(&question), points(&question.goals));
            let path = searcher.with_goal_costs(&costs).search_nearest(&grid, &options, point(start), &goals).unwrap();
            let found = Some(answer(path)).filter(|found| found.status == Status::Found).map(|found| found.cost);
            let is_right = found.map_or(right.is_infinite(), |cost| (cost - right).abs() <= 1e-6 * right);
            scene.expect(if is_right { Ok(()) } else { Err(format!("{found:?}, not {right}: {costs:?}")) }, &question);
        }
    }
}

#[test]
fn a_batch_gives_the_paths_of_single_searches() {
    let random = &mut seeded(905);
    for _ in 0..16 {
        let (scene, heap) = (any_scene(random), Heap::default());
        let mut grid = CGrid::create(&heap, &scene.map, &scene.unit).unwrap();
        assert_eq!(grid.prepare(0, i32::MAX), GW_OK);
        let (mut searcher, source) = (CSearcher::create(&heap).unwrap(), Source::Grid(&grid, 0));
        let ends = [(); 6].map(|()| (scene.cell(random), scene.cell(random)));
        let singles = ends.map(|(start, goal)| searcher.search(source, &plain(start, goal), scene.area()));
        let (pairs, room) = (ends.map(|(start, goal)| raw_pair(start, goal)), 6 * scene.area());
        assert_eq!(searcher.batch(source, &Question::default(), &pairs, room), Batch::packed(&singles, room));
    }
}

#[test]
fn an_index_is_the_same_from_a_prepared_grid() {
    let Twins { scene, grid, .. } = Twins::prepared(terrain_maze(48));
    assert!(Index::build(&grid, 0).unwrap().save() == Index::build(&scene.grid, 0).unwrap().save());
}

#[test]
fn bad_arguments_are_refused_and_change_nothing() {
    let (scene, heap) = (terrain_maze(60), Heap::default());
    let mut grid = CGrid::create(&heap, &scene.map, &scene.unit).unwrap();
    let requests = heap.requests();
    // SAFETY: the function takes NULL.
    assert_eq!(unsafe { gw_grid_prepare(ptr::null_mut(), 0, 1) }, GW_ERROR_NULL_POINTER);
    for profile in [1, u32::MAX] {
        assert_eq!(grid.prepare(profile, 1), GW_ERROR_UNKNOWN_PROFILE);
    }
    for budget in [0, -1, i32::MIN] {
        assert_eq!(grid.prepare(0, budget), GW_ERROR_BUDGET);
    }
    assert_eq!(heap.requests(), requests);
    assert_eq!([1, i32::MAX, 1].map(|budget| grid.prepare(0, budget)), [GW_IN_PROGRESS, GW_OK, GW_OK]);
}
