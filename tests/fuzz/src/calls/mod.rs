//! Plays a sequence of calls on one grid, searcher, field and index, and checks every answer against the oracle.

mod areas;
mod arguments;
mod edits;
mod field;
mod index;
mod paths;
mod refusals;
mod slices;

use crate::{
    abi::*,
    client::*,
    generate::Map,
    heap::Heap,
    input::Input,
    oracle::{Model, Unit},
    unit::draw_unit,
};
use slices::Held;
use std::rc::Rc;

/// Bounds the calls in one run, so that large maps get few. A rare run gets more.
const CELLS_PER_RUN: usize = 5000;
const CELLS_PER_RARE_RUN: usize = 20_000;
const CELLS_PER_CALL: usize = 400;
/// Only a map with sides about this long has room for every kind of landmark. A few runs get one, and the calls for it.
const ROOMY_SIDE: i32 = 70;
const CELLS_PER_ROOMY_RUN: usize = 60_000;

struct World<'a> {
    input: Input<'a>,
    /// Of the whole input.
    checksum: u32,
    /// Serves all the objects.
    heap: &'a Heap,
    map: Map,
    profiles: Vec<Profile>,
    grid: CGrid<'a>,
    searcher: CSearcher<'a>,
    field: CField<'a>,
    aim: Option<field::Aim>,
    held: Held,
    /// Set where the header leaves open whether the searcher still has what it held.
    may_have_forgotten: bool,
    /// Set once any grid has had landmarks, which may change the choice among equal paths.
    has_prepared: bool,
    index: Option<(CIndex<'a>, Rc<Model>)>,
}

struct Profile {
    unit: Unit,
    /// Made on first use after a change.
    model: Option<Rc<Model>>,
}

impl From<Unit> for Profile {
    fn from(unit: Unit) -> Self {
        Self { unit, model: None }
    }
}

pub fn run(bytes: &[u8]) {
    let heap = Heap::default();
    let mut world = World::new(Input(bytes), &heap);
    let is_roomy = is_roomy(world.checksum);
    let allowed = if world.is_rare(16) { CELLS_PER_RARE_RUN } else { CELLS_PER_RUN };
    let allowed = if is_roomy { CELLS_PER_ROOMY_RUN } else { allowed };
    let mut spent = 0;
    while !world.input.is_empty() && spent < allowed {
        if is_roomy && !world.input.one_in(4) {
            world.prepare();
        }
        world.call();
        world.check_bytes();
        spent += CELLS_PER_CALL + world.map.cells.len();
    }
    drop(world);
    assert_eq!(heap.held(), 0, "leaked");
}

fn is_roomy(checksum: u32) -> bool {
    checksum % 64 == 2
}

impl<'a> World<'a> {
    fn new(mut input: Input<'a>, heap: &'a Heap) -> Self {
        let checksum = crc32fast::hash(input.0);
        let map = if is_roomy(checksum) {
            Map::draw_sized(&mut input, ROOMY_SIDE, ROOMY_SIDE)
        } else {
            Map::draw(&mut input)
        };
        let unit = draw_unit(&mut input, &map);
        Self {
            grid: CGrid::create(heap, &map.strided(&mut input), &unit).unwrap(),
            searcher: CSearcher::create(heap).unwrap(),
            field: CField::create(heap).unwrap(),
            aim: None,
            input,
            checksum,
            heap,
            map,
            profiles: vec![unit.into()],
            held: Held::Nothing,
            may_have_forgotten: false,
            has_prepared: false,
            index: None,
        }
    }

    /// True for one input in `odds`, and so the gate for slow work. Slow work covers the most code, so the corpus would
    /// fill with any choice of it that a mutation could inherit. A checksum is not inherited.
    fn is_rare(&self, odds: u32) -> bool {
        self.checksum % odds == 1
    }

    fn call(&mut self) {
        match self.input.below(50) {
            0..6 => self.search(),
            6..8 => self.find_path(),
            8 => self.batch(),
            9..11 => self.begin(),
            11..14 => self.advance(),
            14 => self.fetch_path(),
            15..17 => self.flow_field(),
            17 => self.movement_range(),
            18 => self.connected_and_in_sight(),
            19 => self.regions_and_steps(),
            20..23 => self.write(),
            23 => self.undo_changes(),
            24 => self.add_profile(),
            25 => self.set_rules(),
            26 => self.set_links(),
            27 => self.input.pick(&[Self::read_rules, Self::read_rules, Self::read_texts])(self),
            28..30 => self.build_index(),
            30..32 => self.heap.fail_after(self.input.below(32)),
            32 => self.refuse(),
            33 => self.reserve(),
            34 => self.reload(),
            35..37 => self.write_costs(),
            37..39 => self.write_heights(),
            39..41 => self.aim_field(),
            41..44 => self.update_field(),
            44..47 => self.ask_field(),
            47 => self.prepare(),
            48 => self.look(),
            _ => self.input.pick(&[Self::replace_searcher, Self::rebuild_grid, Self::replace_map])(self),
        }
    }

    /// Whether the call ran out of memory, which it may report only if it did.
    fn ran_out(&self, status: gw_status) -> bool {
        assert!(status != GW_ERROR_OUT_OF_MEMORY || self.heap.take_failure(), "no allocation failed");
        status == GW_ERROR_OUT_OF_MEMORY
    }

    /// For a call that can only succeed or run out of memory.
    fn succeeded(&self, status: gw_status) -> bool {
        assert!(status == GW_OK || self.ran_out(status), "status {status}");
        status == GW_OK
    }

    /// As [`Self::succeeded`], for a call that gives something back.
    fn made<T>(&self, result: Result<T, gw_status>) -> Option<T> {
        result.inspect_err(|&status| assert!(self.ran_out(status), "status {status}")).ok()
    }

    fn check_bytes(&self) {
        let index = self.index.as_ref().map_or(0, |(index, _)| index.bytes());
        assert_eq!(self.grid.bytes() + self.searcher.bytes() + self.field.bytes() + index, self.heap.held());
    }

    fn draw_number(&mut self) -> u32 {
        self.input.below(self.profiles.len()) as u32
    }

    fn draw_profile(&mut self) -> (u32, Rc<Model>) {
        let number = self.draw_number();
        (number, self.model(number))
    }

    fn model(&mut self, profile: u32) -> Rc<Model> {
        let Map { width, height, ref cells } = self.map;
        let Profile { unit, model } = &mut self.profiles[profile as usize];
        model.get_or_insert_with(|| Rc::new(Model::new(cells, width, height, unit))).clone()
    }

    fn replace_searcher(&mut self) {
        if let Some(searcher) = self.made(CSearcher::create(self.heap)) {
            self.searcher = searcher;
            self.hold(Held::Nothing);
        }
    }

    fn reserve(&mut self) {
        let bytes = self.searcher.bytes();
        let status = self.searcher.reserve(&self.grid);
        assert!(self.succeeded(status) || self.searcher.bytes() <= bytes, "a failed reserve kept memory");
        self.abandon(status);
    }
}
