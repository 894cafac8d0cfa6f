//! Calls any exported function with good arguments but for one fault, and checks the outputs of a refusal.

use crate::{
    abi::*,
    cases::{FLOOR, Map, walker},
    client::*,
    heap::Heap,
    oracle::{Cell, Question, Unit},
    reply::{NO_RESULT, UNWRITTEN},
};
use std::ptr::{self, null};

pub const WIDTH: i32 = 8;
pub const HEIGHT: i32 = 6;
pub const AREA: usize = (WIDTH * HEIGHT) as usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    FindPath,
    GridCreate,
    AddProfile,
    Write,
    SetRules,
    SetLinks,
    Connected,
    LineOfSight,
    Step,
    Region,
    GridSize,
    GridRules,
    SearcherCreate,
    Reserve,
    LastPath,
    LastLinks,
    Search,
    Nearest,
    GridBatch,
    FlowField,
    MovementRange,
    Begin,
    BeginNearest,
    Advance,
    Build,
    IndexSearch,
    IndexBatch,
    IndexSize,
    Save,
    Load,
}

/// How a pointer is passed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pointer {
    #[default]
    Good,
    Null,
    Misaligned,
}

impl Pointer {
    fn to<T>(self, good: *const T) -> *mut T {
        match self {
            Self::Good => good.cast_mut(),
            Self::Null => ptr::null_mut(),
            Self::Misaligned => good.cast_mut().wrapping_byte_add(1),
        }
    }
}

/// A struct as a later header might declare it, with room for any `size` that a test claims.
#[repr(C)]
pub struct Grown<T> {
    pub known: T,
    pub tail: [u8; 4096],
}

impl<T> Grown<T> {
    fn new(known: T) -> Self {
        Self { known, tail: [0; 4096] }
    }

    fn raw(&self) -> *const T {
        ptr::from_ref(self).cast()
    }
}

/// The arguments of all the functions. Each takes those that it has.
pub struct Arguments {
    pub searcher: Pointer,
    /// The grid or the index.
    pub source: Pointer,
    /// The cells, goals, pairs, links or stored bytes.
    pub input: Pointer,
    /// The output that has a capacity.
    pub array: Pointer,
    /// The result, answers, count, length, profile, point, region, width, rules or new object.
    pub output: Pointer,
    pub size: (i32, i32),
    pub stride: i32,
    pub corner: Cell,
    pub start: Cell,
    pub goal: Cell,
    /// Of goals, pairs or links.
    pub count: i32,
    /// Unless it is empty, its length stands in for `count`.
    pub links: Vec<gw_link>,
    pub capacity: i32,
    pub budget: i32,
    pub rules: Grown<gw_rules>,
    pub options: Grown<gw_options>,
    pub index_options: Grown<gw_index_options>,
    pub allocator: gw_allocator,
}

struct Outputs {
    points: [gw_point; AREA],
    reaches: [gw_reach; AREA],
    costs: [f32; AREA],
    bytes: [u8; AREA],
    result: gw_result,
    answers: [gw_answer; 2],
    count: i32,
    length: u64,
    profile: u32,
    links: [i32; AREA],
    tables: [[u16; 256]; 2],
    next: gw_point,
    size: [i32; 2],
    grid: *mut gw_grid,
    searcher: *mut gw_searcher,
    index: *mut gw_index,
}

const MARKED_RESULT: gw_result = gw_result { length: -7, goal: -7, end: UNWRITTEN, cost: -7.0 };
const MARKED: Outputs = Outputs {
    points: [UNWRITTEN; AREA],
    reaches: [UNREACHED; AREA],
    costs: [-7.0; AREA],
    bytes: [77; AREA],
    result: MARKED_RESULT,
    answers: [gw_answer { status: 77, offset: -7, result: MARKED_RESULT }; 2],
    count: -7,
    length: 77,
    profile: 77,
    links: [-7; AREA],
    tables: [[77; 256]; 2],
    next: UNWRITTEN,
    size: [-7; 2],
    grid: ptr::dangling_mut(),
    searcher: ptr::dangling_mut(),
    index: ptr::dangling_mut(),
};

/// Objects on an open map.
pub struct World<'heap> {
    heap: &'heap Heap,
    pub grid: CGrid<'heap>,
    pub searcher: CSearcher<'heap>,
    index: CIndex<'heap>,
}

impl<'heap> World<'heap> {
    pub fn new(heap: &'heap Heap) -> Self {
        let grid = CGrid::create(heap, &Map::filled(WIDTH, HEIGHT, FLOOR), &walker(0)).unwrap();
        Self { heap, searcher: CSearcher::create(heap).unwrap(), index: CIndex::build(heap, &grid).unwrap(), grid }
    }

    pub fn good_arguments(&self) -> Arguments {
        let size = size_of::<gw_index_options>() as u32;
        let building = gw_index_options {
            size,
            profile: 0,
            allocator: null(),
            progress: None,
            user: ptr::null_mut(),
            effort: 0,
            reserved: 0,
        };
        Arguments {
            searcher: Pointer::Good,
            source: Pointer::Good,
            input: Pointer::Good,
            array: Pointer::Good,
            output: Pointer::Good,
            size: (WIDTH, HEIGHT),
            stride: 0,
            corner: (0, 0),
            start: (0, 0),
            goal: (WIDTH - 1, HEIGHT - 1),
            count: 2,
            links: Vec::new(),
            capacity: AREA as i32,
            budget: 1,
            rules: Grown::new(raw_rules(&Unit::default())),
            options: Grown::new(raw_options(0, &Question::default())),
            index_options: Grown::new(building),
            allocator: self.heap.hooks(),
        }
    }

    pub fn call(&mut self, function: Function, mut arguments: Arguments) -> gw_status {
        let (mut outputs, allocator) = (MARKED, arguments.allocator);
        arguments.index_options.known.allocator = &allocator;
        let status = self.dispatch(function, &arguments, &mut outputs);
        if status < 0 {
            check_refused(function, &arguments, status, &outputs);
            return status;
        }
        // SAFETY: the call succeeded, so it made this object, which nothing else refers to.
        unsafe {
            match function {
                Function::GridCreate => gw_grid_destroy(outputs.grid),
                Function::SearcherCreate => gw_searcher_destroy(outputs.searcher),
                Function::Build | Function::Load => gw_index_destroy(outputs.index),
                _ => {}
            }
        }
        status
    }

    fn dispatch(&mut self, function: Function, given: &Arguments, out: &mut Outputs) -> gw_status {
        use Function::*;
        let Arguments { input, array, output, size: (width, height), stride, count, capacity, .. } = *given;
        let ((x, y), (to_x, to_y)) = (given.start, given.goal);
        // The cells are walls, so that a refused write that went ahead would show.
        let (walls, saved) = ([1_u8; AREA], self.index.save());
        let (goals, pairs) = (raw_points(&[(1, 1), given.goal]), [raw_pair(given.start, given.goal); 2]);
        let (cells, goals, pairs) = (input.to(walls.as_ptr()), input.to(goals.as_ptr()), input.to(pairs.as_ptr()));
        // These would shorten the path that a refusal must leave as it was.
        let shortcuts = [gw_link { from: raw_point((WIDTH - 1, 0)), to: raw_point((0, HEIGHT - 2)), extra_cost: 0 }; 2];
        let (links, link_count) = match given.links.len() {
            0 => (shortcuts.as_ptr(), count),
            listed => (given.links.as_ptr(), listed as i32),
        };
        let [width_out, height_out] = out.size.each_mut().map(ptr::from_mut);
        let searcher = given.searcher.to(self.searcher.raw());
        let (grid, index) = (given.source.to(self.grid.raw()), given.source.to(self.index.raw()));
        let (rules, options, allocator) = (given.rules.raw(), given.options.raw(), &given.allocator);
        let (path, result) = (array.to(out.points.as_mut_ptr()), output.to(&raw mut out.result));
        let (answers, profile) = (output.to(out.answers.as_mut_ptr()), given.options.known.profile);
        // SAFETY: each pointer is valid for the good arguments, and the header has every fault refused before use.
        unsafe {
            match function {
                FindPath => gw_find_path(cells, width, height, stride, rules, x, y, to_x, to_y, path, capacity, result),
                GridCreate => {
                    gw_grid_create(cells, width, height, stride, rules, allocator, output.to(&raw mut out.grid))
                }
                AddProfile => gw_grid_add_profile(grid, rules, output.to(&raw mut out.profile)),
                Write => gw_grid_write(grid, given.corner.0, given.corner.1, cells, width, height, stride),
                SetRules => gw_grid_set_rules(grid, profile, rules),
                SetLinks => gw_grid_set_links(grid, profile, input.to(links), link_count),
                Step => gw_grid_step(grid, profile, x, y, 0, output.to(&raw mut out.next)),
                Region => gw_grid_region(grid, profile, x, y, output.to(&raw mut out.profile)),
                GridSize => gw_grid_size(grid, output.to(width_out), height_out),
                IndexSize => gw_index_size(index, output.to(width_out), height_out),
                GridRules => {
                    let mut read = Grown::new(gw_rules { size: given.rules.known.size, ..gw_rules::default() });
                    let [costs, barriers] = out.tables.each_mut().map(|table| table.as_mut_ptr());
                    gw_grid_rules(grid, profile, output.to(&raw mut read).cast(), array.to(costs), barriers)
                }
                LastLinks => gw_searcher_links(searcher, array.to(out.links.as_mut_ptr()), capacity),
                Connected => gw_grid_connected(grid, profile, x, y, to_x, to_y),
                LineOfSight => gw_grid_line_of_sight(grid, profile, x, y, to_x, to_y),
                SearcherCreate => gw_searcher_create(allocator, output.to(&raw mut out.searcher)),
                Reserve => gw_searcher_reserve(searcher, grid),
                LastPath => gw_searcher_path(searcher, path, capacity, result),
                Search => gw_search(searcher, grid, options, x, y, to_x, to_y, path, capacity, result),
                Nearest => gw_search_nearest(searcher, grid, options, x, y, goals, count, path, capacity, result),
                GridBatch => gw_search_batch(searcher, grid, options, pairs, count, path, capacity, answers),
                FlowField => {
                    let (costs, directions) = (array.to(out.costs.as_mut_ptr()), out.bytes.as_mut_ptr());
                    gw_flow_field(searcher, grid, options, goals, count, costs, directions, capacity)
                }
                MovementRange => {
                    let (range, count) = (array.to(out.reaches.as_mut_ptr()), output.to(&raw mut out.count));
                    gw_movement_range(searcher, grid, options, x, y, range, capacity, count)
                }
                Begin => gw_search_begin(searcher, grid, options, x, y, to_x, to_y),
                BeginNearest => gw_search_begin_nearest(searcher, grid, options, x, y, goals, count),
                Advance => gw_search_advance(searcher, grid, given.budget),
                Build => gw_index_build(grid, given.index_options.raw(), output.to(&raw mut out.index)),
                IndexSearch => gw_index_search(searcher, index, options, x, y, to_x, to_y, path, capacity, result),
                IndexBatch => gw_index_search_batch(searcher, index, options, pairs, count, path, capacity, answers),
                Save => {
                    gw_index_save(index, array.to(out.bytes.as_mut_ptr()), AREA as u64, output.to(&raw mut out.length))
                }
                Load => {
                    let (bytes, length) = (input.to(saved.as_ptr()), saved.len() as u64);
                    gw_index_load(bytes, length, allocator, output.to(&raw mut out.index))
                }
            }
        }
    }
}

fn check_refused(function: Function, given: &Arguments, status: gw_status, out: &Outputs) {
    use Function::*;
    let arrays = |outputs: &Outputs| {
        (outputs.points, outputs.reaches, outputs.costs, outputs.bytes, outputs.links, outputs.tables)
    };
    assert!(arrays(out) == arrays(&MARKED), "{function:?} wrote to an array, with status {status}");
    let defined = match function {
        _ if given.output != Pointer::Good => (out.result, out.answers) == (MARKED.result, MARKED.answers),
        FindPath | LastPath | Search | Nearest | IndexSearch => out.result == NO_RESULT,
        GridBatch | IndexBatch if given.count < 0 => out.answers == MARKED.answers,
        GridBatch | IndexBatch => out.answers == [gw_answer { status, offset: 0, result: NO_RESULT }; 2],
        GridCreate => out.grid.is_null(),
        SearcherCreate => out.searcher.is_null(),
        Build | Load => out.index.is_null(),
        AddProfile | Region => out.profile == u32::MAX,
        Step => out.next == raw_point((-1, -1)),
        GridSize | IndexSize => out.size == [0; 2],
        SetRules | SetLinks | GridRules | LastLinks => true,
        MovementRange => out.count == 0,
        Save => out.length == 0,
        Write | Connected | LineOfSight | Reserve | FlowField | Begin | BeginNearest | Advance => true,
    };
    assert!(defined, "{function:?} left the wrong outputs, with status {status}");
}
