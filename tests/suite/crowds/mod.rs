//! Crowds, through the C ABI and against the oracle.

mod failures;
mod knots;
mod manners;
mod plans;

use crate::{
    abi::*,
    client::{CCrowd, CGrid},
    generate::*,
    heap::Heap,
    oracle::{Cell, Model, Overlay, Unit},
};

type Units = Vec<[Cell; 2]>;

struct World<'heap> {
    map: Map,
    unit: Unit,
    overlay: Option<Overlay>,
    grid: CGrid<'heap>,
    model: Model,
}

impl<'heap> World<'heap> {
    fn new(heap: &'heap Heap, map: Map, unit: Unit, overlay: Option<Overlay>) -> Self {
        let grid = CGrid::create(heap, &map, &unit).unwrap();
        let model = Model::new(&map.cells, map.width, map.height, &unit).under(overlay.as_ref(), None).into_owned();
        Self { map, unit, overlay, grid, model }
    }

    /// A third are plain 4-way ones, which have tables of their own.
    fn any(heap: &'heap Heap, random: &mut Random, map: Map) -> Self {
        let (map, unit) = if random.one_in(3) { (map, Unit::default()) } else { any_world(random, map) };
        let overlay = random.one_in(3).then(|| any_overlay(random, map.width, map.height));
        Self::new(heap, map, Unit { size: 1, height: 0, ..unit }, overlay)
    }

    fn drawn(heap: &'heap Heap, moves: u32, rows: &[&str]) -> Self {
        let byte = |x: i32, y: i32| u8::from(rows[y as usize].as_bytes()[x as usize] == b'#');
        let map = Map::drawn(rows[0].len() as i32, rows.len() as i32, byte);
        Self::new(heap, map, Unit { moves, ..Unit::default() }, None)
    }

    fn edit(&mut self, random: &mut Random) {
        if random.one_in(3) {
            self.overlay = random.one_in(2).then(|| any_overlay(random, self.map.width, self.map.height));
        } else {
            let (corner, patch) = self.map.edit(random);
            self.map.paste(corner, &patch);
            assert_eq!(self.grid.write(corner, &patch), GW_OK);
        }
        let bare = Model::new(&self.map.cells, self.map.width, self.map.height, &self.unit);
        self.model = bare.under(self.overlay.as_ref(), None).into_owned();
    }

    /// Up to `count` different open points.
    fn places(&self, random: &mut Random, count: usize) -> Vec<Cell> {
        let mut open: Vec<Cell> = self.model.cells().filter(|&cell| self.model.is_open(cell)).collect();
        (0..count.min(open.len())).map(|_| open.swap_remove(random.below(open.len() as i32) as usize)).collect()
    }

    fn errands(&self, random: &mut Random, count: usize) -> Units {
        self.places(random, count).into_iter().zip(self.places(random, count)).map(Into::into).collect()
    }

    /// Takes one tick and checks it. Returns whether any unit moved.
    fn tick(&self, crowd: &mut CCrowd, units: &mut [[Cell; 2]]) -> bool {
        let now: Vec<Cell> = units.iter().map(|unit| unit[0]).collect();
        let next = crowd.step(&self.grid, self.overlay.as_ref(), units).unwrap();
        self.model.check_tick(&now, &next).unwrap();
        units.iter_mut().zip(&next).for_each(|(unit, &point)| unit[0] = point);
        now != next
    }

    /// Begins a plan, and advances it until there is an answer or `slices` have passed.
    fn plan(&self, crowd: &mut CCrowd, units: &[[Cell; 2]], budget: i32, slices: usize) -> gw_status {
        assert_eq!(crowd.begin(&self.grid, self.overlay.as_ref(), units), GW_IN_PROGRESS);
        let mut statuses = (0..slices).map(|_| crowd.advance(&self.grid, budget));
        statuses.find(|&status| status != GW_IN_PROGRESS).unwrap_or(GW_IN_PROGRESS)
    }
}

#[test]
fn ticks_keep_the_rules_while_everything_changes() {
    let (heap, random) = (Heap::default(), &mut seeded(2600));
    for _ in 0..250 {
        let map = small_map(random);
        let mut world = World::any(&heap, random, map);
        let count = random.pick(&[2, 10, 60, 400]);
        let mut units = world.errands(random, count);
        let before = heap.held();
        let mut crowd = CCrowd::create(&heap).unwrap();
        world.tick(&mut crowd, &mut units);
        assert_eq!(crowd.bytes(), heap.held() - before);
        for _ in 0..25 {
            let cell = world.model.any_cell(random);
            match random.below(8) {
                0 => world.edit(random),
                1 => units.iter_mut().step_by(3).for_each(|unit| unit[1] = cell),
                2 if units.iter().all(|unit| unit[0] != cell) => units.push([cell, world.model.any_cell(random)]),
                3 if !units.is_empty() => _ = units.swap_remove(0),
                _ => {}
            }
            world.tick(&mut crowd, &mut units);
        }
    }
}

#[test]
fn crowds_match_the_golden_hash() {
    const PINNED: u64 = 0x6D55_9E8D_0285_77A4;
    let (heap, random) = (Heap::default(), &mut Random(26));
    let mut hash = 0_u64;
    let mut add =
        |(x, y): Cell| hash = (hash.rotate_left(23) ^ (y << 16 | x) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    for _ in 0..9 {
        let map = Map::noise(random, 20, 14, 12);
        let world = World::any(&heap, random, map);
        let mut crowd = CCrowd::create(&heap).unwrap();
        let mut units = world.errands(random, 40);
        let can_arrive = |&[start, goal]: &[Cell; 2]| world.model.inward(&[goal])[world.model.index(start)].is_finite();
        let few: Units = units.iter().copied().take(16).filter(can_arrive).collect();
        add((world.plan(&mut crowd, &few, 100, 100), crowd.advance(&world.grid, 2000)));
        crowd.paths(few.len()).into_iter().flatten().for_each(&mut add);
        for _ in 0..20 {
            world.tick(&mut crowd, &mut units);
            units.iter().for_each(|unit| add(unit[0]));
        }
    }
    assert!(hash == PINNED, "if the change is meant, set PINNED to {hash:#018X}");
}
