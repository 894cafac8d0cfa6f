// Generated from include/gridwave.h by `python3 bindings/generate`. Do not edit.

export const GW_MOVES_4 = 0;
export const GW_MOVES_8 = 1;
export const GW_MOVES_8_CUT_CORNERS = 2;
export const GW_MOVES_8_SQUEEZE = 3;
export const GW_MOVES_HEX_AXIAL = 4;
export const GW_MOVES_HEX_ODD_ROWS = 5;
export const GW_MOVES_HEX_EVEN_ROWS = 6;
export const GW_MOVES_HEX_ODD_COLUMNS = 7;
export const GW_MOVES_HEX_EVEN_COLUMNS = 8;
export const GW_DIAGONAL_SQRT2 = 0;
export const GW_DIAGONAL_ONE = 1;
export const GW_WRAP_X = 1;
export const GW_WRAP_Y = 2;
export const GW_EAST = 0;
export const GW_SOUTH_EAST = 1;
export const GW_SOUTH = 2;
export const GW_SOUTH_WEST = 3;
export const GW_WEST = 4;
export const GW_NORTH_WEST = 5;
export const GW_NORTH = 6;
export const GW_NORTH_EAST = 7;
export const GW_FIRST_LINK = 8;
export const GW_CLOSEST = 1;
export const GW_LEAVE_BLOCKED_START = 2;
export const GW_LIMIT_COST = 4;
export const GW_ADJACENT = 8;
export const GW_STRAIGHT = 16;
export const GW_OVERLAY_STOP = 254;
export const GW_OVERLAY_WALL = 255;
export const GW_PRICE_ENTERED = 0;
export const GW_PRICE_MEAN = 1;
export const GW_SHAPE_CELLS = 0;
export const GW_SHAPE_TURNS = 1;
export const GW_SHAPE_SMOOTH = 2;
export const GW_SHAPE_TAUT = 3;
export const GW_NO_DIRECTION = 255;
export const GW_EFFORT_FULL = 0;
export const GW_EFFORT_QUICK = 1;
export const GW_INDEX_MAP_ONLY = 0;
export const GW_INDEX_LANDMARKS = 1;
export const GW_INDEX_HIERARCHY = 2;
export const GW_OK = 0;
export const GW_NO_PATH = 1;
export const GW_BUFFER_TOO_SMALL = 2;
export const GW_START_BLOCKED = 3;
export const GW_GOAL_BLOCKED = 4;
export const GW_PARTIAL = 5;
export const GW_TOO_FAR = 6;
export const GW_IN_PROGRESS = 7;
export const GW_UNSURE = 8;
export const GW_ERROR_NULL_POINTER = -1;
export const GW_ERROR_MISALIGNED = -2;
export const GW_ERROR_NEGATIVE_COUNT = -3;
export const GW_ERROR_MAP_SIZE = -4;
export const GW_ERROR_STRIDE = -5;
export const GW_ERROR_START_OUTSIDE = -6;
export const GW_ERROR_GOAL_OUTSIDE = -7;
export const GW_ERROR_WRITE_OUTSIDE = -8;
export const GW_ERROR_STRUCT_SIZE = -9;
export const GW_ERROR_UNKNOWN_FIELD = -10;
export const GW_ERROR_UNKNOWN_MOVES = -11;
export const GW_ERROR_UNKNOWN_DIAGONAL = -12;
export const GW_ERROR_UNKNOWN_FLAG = -13;
export const GW_ERROR_UNKNOWN_SHAPE = -14;
export const GW_ERROR_UNKNOWN_PROFILE = -15;
export const GW_ERROR_COST_LIMIT = -16;
export const GW_ERROR_OPTION_NOT_APPLICABLE = -17;
export const GW_ERROR_NO_GOALS = -18;
export const GW_ERROR_FIELD_TOO_SHORT = -19;
export const GW_ERROR_BUDGET = -20;
export const GW_ERROR_NO_SEARCH = -21;
export const GW_ERROR_GRID_CHANGED = -22;
export const GW_ERROR_ALLOCATOR = -23;
export const GW_ERROR_OUT_OF_MEMORY = -24;
export const GW_ERROR_CANCELLED = -26;
export const GW_ERROR_INDEX_FOREIGN = -27;
export const GW_ERROR_INDEX_NEWER = -28;
export const GW_ERROR_INDEX_TRUNCATED = -29;
export const GW_ERROR_INDEX_DAMAGED = -30;
export const GW_ERROR_INTERNAL = -31;
export const GW_ERROR_TWO_COST_TABLES = -32;
export const GW_ERROR_UNKNOWN_WRAP = -33;
export const GW_ERROR_HEX_UNIT = -34;
export const GW_ERROR_WRAP_AXIAL = -35;
export const GW_ERROR_WRAP_SIDE = -36;
export const GW_ERROR_WRAP_STAGGER = -37;
export const GW_ERROR_LINK_OUTSIDE = -38;
export const GW_ERROR_LINK_COST = -39;
export const GW_ERROR_TOO_MANY_LINKS = -40;
export const GW_ERROR_LINKS_FROM_POINT = -41;
export const GW_ERROR_OVERLAY_TOO_SHORT = -42;
export const GW_ERROR_OVERLAY_STRIDE = -43;
export const GW_ERROR_GOAL_RADIUS = -44;
export const GW_ERROR_RADIUS_AND_ADJACENT = -45;
export const GW_ERROR_INDEX_OVERLAY = -46;
export const GW_ERROR_UNKNOWN_EFFORT = -47;
export const GW_ERROR_UNKNOWN_PRICING = -48;
export const GW_ERROR_OWN_COST = -49;
export const GW_ERROR_HEIGHT = -50;
export const GW_ERROR_SLOPE_COST = -51;
export const GW_ERROR_SLOPE_LIMIT = -52;
export const GW_ERROR_SLOPE_TOO_DEAR = -53;
export const GW_ERROR_TURN_COST = -54;
export const GW_ERROR_FACING = -55;
export const GW_ERROR_TURN_COST_NOT_APPLICABLE = -56;
export const GW_ERROR_GOAL_COST = -57;
export const GW_ERROR_GOAL_COST_COUNT = -58;
export const GW_ERROR_NO_AIM = -59;
export const GW_ERROR_FIELD_SIZE = -60;
export const GW_ERROR_VIEW_RADIUS = -63;
export const GW_ERROR_VIEW_UNIT = -64;
export const GW_ERROR_CROWD_UNIT_SIZE = -66;
export const GW_ERROR_TOO_MANY_UNITS = -67;
export const GW_ERROR_SHARED_START = -68;
export const GW_ERROR_SHARED_GOAL = -69;
export const GW_ERROR_NO_PLAN = -70;
export const GW_ERROR_UNKNOWN_UNIT = -71;
export const GW_NO_EXIT = (d: number): number => 1 << d;
export const GW_NO_ENTRY = (d: number): number => 256 << d;
export const GW_THIN_WALL = (d: number): number => 257 << d;
export const GW_FACING = (d: number): number => 1 + d;

// Each struct's size, and the offsets of its fields.
export const gw_rules = {
  BYTES: 60,
  size: 0,
  moves: 4,
  diagonal: 8,
  agent_size: 12,
  costs: 16,
  wide_costs: 20,
  barriers: 24,
  wrap: 28,
  agent_height: 32,
  pricing: 36,
  climb_cost: 40,
  descent_cost: 44,
  max_climb: 48,
  max_drop: 52,
  reserved: 56,
} as const;
export const gw_point = {
  BYTES: 8,
  x: 0,
  y: 4,
} as const;
export const gw_result = {
  BYTES: 24,
  length: 0,
  goal: 4,
  end: 8,
  cost: 16,
} as const;
export const gw_allocator = {
  BYTES: 12,
  allocate: 0,
  release: 4,
  user: 8,
} as const;
export const gw_link = {
  BYTES: 20,
  from: 0,
  to: 8,
  extra_cost: 16,
} as const;
export const gw_options = {
  BYTES: 56,
  size: 0,
  profile: 4,
  flags: 8,
  shape: 12,
  max_cost: 16,
  goal_radius: 24,
  overlay_stride: 28,
  overlay: 32,
  overlay_length: 36,
  goal_costs: 40,
  goal_cost_count: 44,
  turn_cost: 48,
  facing: 52,
} as const;
export const gw_pair = {
  BYTES: 16,
  start: 0,
  goal: 8,
} as const;
export const gw_answer = {
  BYTES: 32,
  status: 0,
  offset: 4,
  result: 8,
} as const;
export const gw_reach = {
  BYTES: 16,
  point: 0,
  cost: 8,
} as const;
export const gw_index_options = {
  BYTES: 28,
  size: 0,
  profile: 4,
  allocator: 8,
  progress: 12,
  user: 16,
  effort: 20,
  reserved: 24,
} as const;

export interface Functions {
  readonly gw_version: () => number;
  readonly gw_status_message: (status: number) => number;
  readonly gw_find_path: (cells: number, width: number, height: number, stride: number, rules: number, start_x: number,
            start_y: number, goal_x: number, goal_y: number, path: number, capacity: number, result: number) => number;
  readonly gw_grid_create: (cells: number, width: number, height: number, stride: number, rules: number,
            allocator: number, grid: number) => number;
  readonly gw_grid_add_profile: (grid: number, rules: number, profile: number) => number;
  readonly gw_grid_set_rules: (grid: number, profile: number, rules: number) => number;
  readonly gw_grid_set_links: (grid: number, profile: number, links: number, count: number) => number;
  readonly gw_grid_write: (grid: number, x: number, y: number, cells: number, width: number, height: number,
            stride: number) => number;
  readonly gw_grid_write_costs: (grid: number, profile: number, x: number, y: number, costs: number, width: number,
            height: number, stride: number) => number;
  readonly gw_grid_write_heights: (grid: number, x: number, y: number, heights: number, width: number, height: number,
            stride: number) => number;
  readonly gw_grid_connected: (grid: number, profile: number, start_x: number, start_y: number, goal_x: number,
            goal_y: number) => number;
  readonly gw_grid_line_of_sight: (grid: number, profile: number, start_x: number, start_y: number, goal_x: number,
            goal_y: number) => number;
  readonly gw_grid_region: (grid: number, profile: number, x: number, y: number, region: number) => number;
  readonly gw_grid_step: (grid: number, profile: number, x: number, y: number, direction: number, next: number) => number;
  readonly gw_grid_size: (grid: number, width: number, height: number) => number;
  readonly gw_grid_profile_count: (grid: number) => number;
  readonly gw_grid_rules: (grid: number, profile: number, rules: number, wide_costs: number, barriers: number) => number;
  readonly gw_grid_prepare: (grid: number, profile: number, budget: number) => number;
  readonly gw_grid_bytes: (grid: number) => bigint;
  readonly gw_grid_destroy: (grid: number) => void;
  readonly gw_searcher_create: (allocator: number, searcher: number) => number;
  readonly gw_searcher_reserve: (searcher: number, grid: number) => number;
  readonly gw_searcher_path: (searcher: number, path: number, capacity: number, result: number) => number;
  readonly gw_searcher_links: (searcher: number, links: number, capacity: number) => number;
  readonly gw_searcher_bytes: (searcher: number) => bigint;
  readonly gw_searcher_destroy: (searcher: number) => void;
  readonly gw_search: (searcher: number, grid: number, options: number, start_x: number, start_y: number,
            goal_x: number, goal_y: number, path: number, capacity: number, result: number) => number;
  readonly gw_search_nearest: (searcher: number, grid: number, options: number, start_x: number, start_y: number,
            goals: number, goal_count: number, path: number, capacity: number, result: number) => number;
  readonly gw_search_batch: (searcher: number, grid: number, options: number, pairs: number, pair_count: number,
            points: number, capacity: number, answers: number) => number;
  readonly gw_flow_field: (searcher: number, grid: number, options: number, goals: number, goal_count: number,
            costs: number, directions: number, capacity: number) => number;
  readonly gw_movement_range: (searcher: number, grid: number, options: number, start_x: number, start_y: number,
            range: number, capacity: number, count: number) => number;
  readonly gw_search_begin: (searcher: number, grid: number, options: number, start_x: number, start_y: number,
            goal_x: number, goal_y: number) => number;
  readonly gw_search_begin_nearest: (searcher: number, grid: number, options: number, start_x: number, start_y: number,
            goals: number, goal_count: number) => number;
  readonly gw_search_advance: (searcher: number, grid: number, budget: number) => number;
  readonly gw_field_of_view: (searcher: number, grid: number, options: number, x: number, y: number, radius: number,
            cells: number, capacity: number, count: number) => number;
  readonly gw_grid_sees: (grid: number, options: number, x: number, y: number, target_x: number, target_y: number,
            blocker: number) => number;
  readonly gw_field_create: (allocator: number, field: number) => number;
  readonly gw_field_aim: (field: number, grid: number, options: number, goals: number, goal_count: number) => number;
  readonly gw_field_update: (field: number, grid: number, budget: number) => number;
  readonly gw_field_ask: (field: number, grid: number, points: number, count: number, costs: number,
            directions: number, waypoints: number) => number;
  readonly gw_field_path: (field: number, grid: number, x: number, y: number, path: number, capacity: number,
            result: number) => number;
  readonly gw_field_read: (field: number, grid: number, costs: number, directions: number, goals: number,
            capacity: number) => number;
  readonly gw_field_bytes: (field: number) => bigint;
  readonly gw_field_destroy: (field: number) => void;
  readonly gw_crowd_create: (allocator: number, crowd: number) => number;
  readonly gw_crowd_step: (crowd: number, grid: number, options: number, units: number, count: number, next: number) => number;
  readonly gw_crowd_begin: (crowd: number, grid: number, options: number, units: number, count: number) => number;
  readonly gw_crowd_advance: (crowd: number, grid: number, budget: number) => number;
  readonly gw_crowd_path: (crowd: number, unit: number, path: number, capacity: number, result: number) => number;
  readonly gw_crowd_unit_at_fault: (crowd: number) => number;
  readonly gw_crowd_bytes: (crowd: number) => bigint;
  readonly gw_crowd_destroy: (crowd: number) => void;
  readonly gw_index_build: (grid: number, options: number, index: number) => number;
  readonly gw_index_search: (searcher: number, index: number, options: number, start_x: number, start_y: number,
            goal_x: number, goal_y: number, path: number, capacity: number, result: number) => number;
  readonly gw_index_search_batch: (searcher: number, index: number, options: number, pairs: number, pair_count: number,
            points: number, capacity: number, answers: number) => number;
  readonly gw_index_save: (index: number, bytes: number, capacity: bigint, length: number) => number;
  readonly gw_index_load: (bytes: number, length: bigint, allocator: number, index: number) => number;
  readonly gw_index_size: (index: number, width: number, height: number) => number;
  readonly gw_index_contents: (index: number) => number;
  readonly gw_index_bytes: (index: number) => bigint;
  readonly gw_index_destroy: (index: number) => void;
}
