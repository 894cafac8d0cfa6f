//! A crowd in a world that keeps changing, with every tick and plan checked by the oracle.

use crate::{
    abi::*,
    client::{CCrowd, CGrid, cell_at},
    generate::Map,
    heap::Heap,
    input::Input,
    map::PALETTE,
    oracle::{Cell, Model, Overlay, Unit},
    query::draw_overlay,
    unit::{draw_costs, draw_heights, draw_links, draw_rules, draw_unit},
    verdict::accept,
};

/// With no more arrangements than this, the oracle tries them all.
const FEW_ARRANGEMENTS: usize = 1000;
/// Bounds the calls in one run, so that large maps get few.
const CELLS_PER_RUN: usize = 12_000;
const CELLS_PER_CALL: usize = 200;

struct World<'a> {
    input: Input<'a>,
    /// Serves the crowd alone.
    heap: &'a Heap,
    grid_heap: &'a Heap,
    map: Map,
    unit: Unit,
    overlay: Option<Overlay>,
    /// Under the overlay.
    model: Model,
    grid: CGrid<'a>,
    crowd: CCrowd<'a>,
    units: Vec<[Cell; 2]>,
    plan: Option<Plan>,
}

/// The last plan that was begun, and what it was begun on.
struct Plan {
    map: Map,
    model: Model,
    units: Vec<[Cell; 2]>,
    /// The least sum of arrival times so far.
    best: usize,
}

pub fn run(bytes: &[u8]) {
    let (heap, grid_heap) = (Heap::default(), Heap::default());
    let mut world = World::new(Input(bytes), &heap, &grid_heap);
    world.add_units();
    let mut spent = 0;
    while !world.input.is_empty() && spent < CELLS_PER_RUN {
        world.call();
        assert_eq!(world.crowd.bytes(), heap.held());
        spent += CELLS_PER_CALL + world.map.cells.len();
    }
    drop(world);
    assert_eq!(heap.held(), 0, "leaked");
}

/// A quarter are plain 4-way ones, which have tables and guides of their own.
fn draw_world(input: &mut Input) -> (Map, Unit) {
    let map = Map::draw(input);
    let unit = if input.one_in(4) { Unit::default() } else { draw_unit(input, &map) };
    (map, Unit { size: 1, height: 0, ..unit })
}

impl<'a> World<'a> {
    fn new(mut input: Input<'a>, heap: &'a Heap, grid_heap: &'a Heap) -> Self {
        let (map, unit) = draw_world(&mut input);
        Self {
            model: Model::new(&map.cells, map.width, map.height, &unit),
            grid: CGrid::create(grid_heap, &map, &unit).unwrap(),
            crowd: CCrowd::create(heap).unwrap(),
            input,
            heap,
            grid_heap,
            map,
            unit,
            overlay: None,
            units: Vec::new(),
            plan: None,
        }
    }

    fn call(&mut self) {
        match self.input.below(16) {
            0..5 => (0..self.input.between(1, 12)).for_each(|_| self.tick()),
            5 | 6 => self.add_units(),
            7 => {
                let goal = cell_at(self.map.point(&mut self.input));
                self.units.iter_mut().step_by(1 + self.input.below(9)).for_each(|unit| unit[1] = goal);
            }
            8 if self.input.one_in(2) => self.units.reverse(),
            8 => self.units.truncate(self.input.below(self.units.len() + 1)),
            9 | 10 => self.edit(),
            11 | 12 => self.begin(),
            13 | 14 => self.advance(),
            _ => self.heap.fail_after(self.input.below(64)),
        }
    }

    fn add_units(&mut self) {
        let random = &mut self.input.random();
        for _ in 0..self.input.pick(&[1, 1, 2, 8, 30]) {
            let pair = [self.model.cell(random), self.model.open_cell(random)];
            if self.units.iter().all(|other| other[0] != pair[0] && other[1] != pair[1]) {
                self.units.push(pair);
            }
        }
    }

    fn edit(&mut self) {
        let Self { input, map, unit, grid, overlay, .. } = self;
        let cell = cell_at(map.point(input));
        match input.below(12) {
            0..4 => {
                let patch = Map::filled(1, 1, input.pick(&PALETTE));
                map.paste(cell, &patch);
                assert_eq!(grid.write(cell, &patch), GW_OK);
            }
            4..7 => *overlay = (!input.one_in(3)).then(|| draw_overlay(input, &self.model)),
            7 => {
                let costs = draw_costs(input, 1, 1);
                costs.paste_into(&mut unit.own_costs, map, cell);
                assert_eq!(grid.write_costs(0, cell, &costs), GW_OK);
            }
            8 => {
                let heights = draw_heights(input, 1, 1);
                heights.paste_into(&mut unit.heights, map, cell);
                assert_eq!(grid.write_heights(cell, &heights), GW_OK);
            }
            9 => {
                unit.links = draw_links(input, map);
                assert_eq!(grid.set_links(0, &unit.links), GW_OK);
            }
            10 => {
                *unit = unit.under_rules(Unit { size: 1, height: 0, ..draw_rules(input, map) });
                assert_eq!(grid.set_rules(0, unit), GW_OK);
            }
            _ => {
                (*map, *unit) = draw_world(input);
                (*grid, *overlay) = (CGrid::create(self.grid_heap, &*map, unit).unwrap(), None);
            }
        }
        let bare = Model::new(&map.cells, map.width, map.height, unit);
        self.model = bare.under(overlay.as_ref(), None).into_owned();
        self.units.retain(|unit| unit.iter().all(|&cell| bare.contains(cell)));
    }

    /// Whether the call ran out of memory, which it may report only if it did.
    fn ran_out(&self, status: gw_status) -> bool {
        assert!(status != GW_ERROR_OUT_OF_MEMORY || self.heap.take_failure(), "no allocation failed");
        status == GW_ERROR_OUT_OF_MEMORY
    }

    fn tick(&mut self) {
        let next = match self.crowd.step(&self.grid, self.overlay.as_ref(), &self.units) {
            Ok(next) => next,
            Err(status) => return assert!(self.ran_out(status), "status {status}"),
        };
        let Self { model, units, .. } = self;
        let now: Vec<Cell> = units.iter().map(|unit| unit[0]).collect();
        accept(model.check_tick(&now, &next), model, &units);
        if let [alone] = units[..] {
            accept(model.check_lone_move(alone, next[0]), model, alone);
        } else if !units.is_empty() && self.input.one_in(4) {
            let which = self.input.below(units.len());
            let left = model.inward(&[units[which][1]]);
            let [could, can] = [now[which], next[which]].map(|point| left[model.index(point)].is_finite());
            assert!(can || !could, "unit {which} of {units:?} is stranded at {:?}", next[which]);
        }
        units.iter_mut().zip(next).for_each(|(unit, point)| unit[0] = point);
    }

    /// Mostly for just the units that stand on open points.
    fn begin(&mut self) {
        let mut units = self.units.clone();
        if !self.input.one_in(8) {
            units.retain(|unit| self.model.is_open(unit[0]));
        }
        let status = self.crowd.begin(&self.grid, self.overlay.as_ref(), &units);
        let fault = self.crowd.unit_at_fault() as usize;
        match status {
            GW_IN_PROGRESS => {
                assert!(units.iter().flatten().all(|&point| self.model.is_open(point)), "{units:?}");
                self.plan = Some(Plan { map: self.map.clone(), model: self.model.clone(), units, best: usize::MAX });
                (0..2).for_each(|_| self.advance());
            }
            GW_START_BLOCKED | GW_GOAL_BLOCKED => {
                assert!(!self.model.is_open(units[fault][usize::from(status == GW_GOAL_BLOCKED)]), "{units:?}");
                self.plan = None;
            }
            GW_ERROR_SHARED_GOAL => assert!(units[..fault].iter().any(|unit| unit[1] == units[fault][1]), "{units:?}"),
            _ => assert!(self.ran_out(status), "status {status}"),
        }
    }

    /// Ticks, edits and refused plans may have come since the plan began.
    fn advance(&mut self) {
        let status = self.crowd.advance(&self.grid, self.input.pick(&[2000, 2000, 300, 20, 1]));
        if self.ran_out(status) {
            return;
        }
        let Some(Plan { map, model, units, best }) = &mut self.plan else {
            let allowed = [GW_ERROR_NO_PLAN, GW_ERROR_GRID_CHANGED, GW_START_BLOCKED, GW_GOAL_BLOCKED];
            return assert!(allowed.contains(&status), "status {status}");
        };
        let is_same = *map == self.map && *model.unit == self.unit;
        if status == GW_ERROR_GRID_CHANGED {
            return assert!(!is_same, "the grid is the same");
        }
        let bare = |map: &Map, unit| Model::new(&map.cells, map.width, map.height, unit);
        assert!(is_same || bare(map, &model.unit).moves_alike(&bare(&self.map, &self.unit)), "a change went unnoticed");
        match status {
            GW_OK => {
                let sum = accept(model.check_plan(units, &self.crowd.paths(units.len())), model, &units);
                assert!(sum <= std::mem::replace(best, sum), "the plan got worse");
            }
            GW_NO_PATH => match usize::try_from(self.crowd.unit_at_fault()).map(|fault| units[fault]) {
                Ok([start, goal]) => assert!(model.outward(start)[model.index(goal)].is_infinite(), "{units:?}"),
                Err(_) => {
                    let is_small = model.area().saturating_pow(units.len() as u32) <= FEW_ARRANGEMENTS;
                    assert!(!is_small || !model.has_plan(units), "{units:?}");
                }
            },
            _ => assert_eq!((status, *best), (GW_IN_PROGRESS, usize::MAX)),
        }
    }
}
