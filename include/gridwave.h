/* gridwave: exact shortest paths on 2D grids. SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/ffi; edit the comments there.
 *
 * Three ways in
 *   gw_find_path   one question, straight from your bytes
 *   gw_grid        a map that is asked many times and edited; query it through a gw_searcher
 *   gw_index       a map that never changes, built for the fastest queries
 *
 * On a grid, for many units
 *   gw_field       every cell's way to the same goals, kept through edits
 *   gw_crowd       moves that never collide
 *
 * These hold for every function.
 *
 * Maps        x is the column, y the row, and (0, 0) the top left. Cell (x, y) is cells[y * stride + x], and a
 *             stride of 0 means the width. Each side is from 1 to 32768. Only (height - 1) * stride + width
 *             bytes are read, and none is written. Own costs and heights are laid out alike, counted in floats.
 * Costs       A step pays for its ground, by a byte's cost or a cell's own, and then for any slope and any turn.
 *             Each is rounded to a multiple of 1/33461, and a path is a cheapest one under those costs.
 * Arguments   The object acted on comes first, then the map, options, start, goals, and outputs. An array is
 *             followed by its count, and may be NULL when that is 0. Arrays must not overlap.
 * Statuses    0 is success, a positive status is another outcome, and a negative one is an error. Besides
 *             those that it lists, any function may refuse an argument with the GW_ERROR_ that names the cause.
 *             A refused call changes nothing: a searcher keeps its last path and any sliced search. A call
 *             that runs out of memory leaves every object usable and every map unchanged.
 * Paths       The start is first and the goal last; if they are equal, there is one point. When `capacity` is
 *             too small, that many points are written, `result` describes the whole path, and the status is
 *             GW_BUFFER_TOO_SMALL, also for a partial path, which goal -1 still marks. With no path, errors
 *             included, `path` is untouched and `result` has length 0, goal -1, end (-1, -1) and cost 0.
 * Options     A struct that starts with `size` must have it set to its sizeof. All other fields zero, or a NULL
 *             pointer, means the defaults. Later releases add fields only at the end.
 * Ownership   You own every buffer, and the library keeps no pointer to one after the call. Each object that
 *             is created, built or loaded is yours to destroy. A failure to make one writes NULL.
 * Threads     An object passed as const may be used by many threads at once. One passed as non-const needs
 *             exclusive access for that call. The library has no threads, locks or mutable global state.
 * Repeats     The same cells, own costs, heights, rules, links and query give the same bits from the same function
 *             and library version, on every CPU and thread, whatever was asked before and whichever edits led to them.
 *             A crowd's moves, and a prepared grid's choice among equal paths, follow from the sequence of calls.
 */


#ifndef GRIDWAVE_H
#define GRIDWAVE_H

#include <stddef.h>
#include <stdint.h>

// The version of this header. gw_version() gives that of the library.
#define GW_VERSION_MAJOR 1
#define GW_VERSION_MINOR 2
#define GW_VERSION_PATCH 0
#define GW_VERSION (GW_VERSION_MAJOR * 1000000 + GW_VERSION_MINOR * 1000 + GW_VERSION_PATCH)

// The parts of an entry of gw_rules.barriers, for a direction d: no step leaves the cell that way; no step enters it
// through that side; and both.
#define GW_NO_EXIT(d) (1 << (d))
#define GW_NO_ENTRY(d) (256 << (d))
#define GW_THIN_WALL(d) (257 << (d))

// gw_options.facing, for a unit that starts out facing in direction d.
#define GW_FACING(d) (1 + (d))

// gw_rules.moves: straight steps only.
#define GW_MOVES_4 0

// gw_rules.moves: diagonal steps too, where both cells beside the step are open.
#define GW_MOVES_8 1

// gw_rules.moves: diagonal steps too, where at least one cell beside the step is open.
#define GW_MOVES_8_CUT_CORNERS 2

// gw_rules.moves: diagonal steps too, even between two walls.
#define GW_MOVES_8_SQUEEZE 3

// gw_rules.moves: hexagons in axial coordinates, with neighbours (1,0) (0,1) (-1,1) (-1,0) (0,-1) (1,-1), which are
// directions 0 2 3 4 6 7. On every hex map a step is 1 long and has no corner rule, and a unit covers one cell.
#define GW_MOVES_HEX_AXIAL 4

// gw_rules.moves: hexagons with pointy tops, the odd rows half a cell to the right: directions 0 1 3 4 5 7.
#define GW_MOVES_HEX_ODD_ROWS 5

// gw_rules.moves: the same, with the even rows moved instead.
#define GW_MOVES_HEX_EVEN_ROWS 6

// gw_rules.moves: hexagons with flat tops, the odd columns half a cell down: directions 1 2 3 5 6 7.
#define GW_MOVES_HEX_ODD_COLUMNS 7

// gw_rules.moves: the same, with the even columns moved instead.
#define GW_MOVES_HEX_EVEN_COLUMNS 8

// gw_rules.diagonal: a diagonal step is the square root of 2 long.
#define GW_DIAGONAL_SQRT2 0

// gw_rules.diagonal: a diagonal step is as long as a straight one.
#define GW_DIAGONAL_ONE 1

// gw_rules.wrap: the left edge joins the right, at a seam. Steps, corners, a unit's cells, nearness and goal_radius
// all go round it, and points stay inside the map. A side that wraps is at least 3 cells and at least the unit's,
// with an even number of staggered rows or columns. An axial hex map cannot wrap.
#define GW_WRAP_X 1

// gw_rules.wrap: the top edge joins the bottom, likewise.
#define GW_WRAP_Y 2

// Directions are as seen on screen, with y down. On a staggered hex map each means the same in every row and column.
// On an axial one they are those of the stored rectangle.
#define GW_EAST 0

#define GW_SOUTH_EAST 1

#define GW_SOUTH 2

#define GW_SOUTH_WEST 3

#define GW_WEST 4

#define GW_NORTH_WEST 5

#define GW_NORTH 6

#define GW_NORTH_EAST 7

// A direction of GW_FIRST_LINK + k means the k-th of the links that leave the point, in the order given.
#define GW_FIRST_LINK 8

// gw_options.flags: if no goal can be reached, end at the reachable cell nearest to one in a straight line,
// the cheapest among equally near ones, with GW_PARTIAL. Under GW_LIMIT_COST that cell is within the limit.
#define GW_CLOSEST 1

// gw_options.flags: allow one step off a blocked start. It stays blocked as a goal, a corner and a closest cell.
#define GW_LEAVE_BLOCKED_START 2

// gw_options.flags: look no further than max_cost. A returned cost, passed back as the limit, succeeds.
#define GW_LIMIT_COST 4

// gw_options.flags: end beside a goal, which may be blocked. The unit does not cover the goal, and from a cell under
// it a unit of one cell could step onto the goal if that were open, the overlay aside. It cannot go with a radius.
#define GW_ADJACENT 8

// gw_options.flags: among the cheapest paths, pick one that looks direct. On even ground it stays within one cell
// of its own GW_SHAPE_TAUT line. In a flow field on open ground, a unit stays within four cells of its straight
// line to the goal, from up to 256 cells away. A range refuses it.
#define GW_STRAIGHT 16

// A byte of gw_options.overlay: the cell can be entered but not left, as a zone of control.
#define GW_OVERLAY_STOP 254

// A byte of gw_options.overlay: the cell is a wall in every way.
#define GW_OVERLAY_WALL 255

// gw_rules.pricing: a step costs its length times the cost of the point that it enters.
#define GW_PRICE_ENTERED 0

// gw_rules.pricing: a step costs its length times the mean of its two points' costs, overlay included, so that a path
// costs the same both ways, as in GIS tools. A link, and a step off a blocked start, pay for the point entered.
#define GW_PRICE_MEAN 1

// gw_options.shape: every cell.
#define GW_SHAPE_CELLS 0

// gw_options.shape: the ends, and the points where the direction changes.
#define GW_SHAPE_TURNS 1

// gw_options.shape: points of the path, none of which can be dropped, joined at any angle. Between two of them
// the path runs straight, or there is a line of sight over no terrain dearer than the cheapest that the path
// entered. The cost stays that of the path on the grid.
#define GW_SHAPE_SMOOTH 2

// gw_options.shape: the path pulled tight like a string, so that it bends only round a corner of a wall, a barrier
// or dearer ground, and has a waypoint wherever the cost of the ground changes. Waypoints are joined as for
// GW_SHAPE_SMOOTH, but need not be points of the path on the grid, and it may cross a seam at another place.
// One straight run of steps keeps only its ends. The cost stays that of the path on the grid.
#define GW_SHAPE_TAUT 3

// A flow field's direction at a goal, and at a cell that reaches none.
#define GW_NO_DIRECTION 255

// Build for the fastest queries, as when baking.
#define GW_EFFORT_FULL 0

// Build with a small part of the work, as while a level loads. Costs are as exact, but queries may be slower.
#define GW_EFFORT_QUICK 1

// The index holds only its map, and searches as a grid does.
#define GW_INDEX_MAP_ONLY 0

// It holds landmarks, which make searches on terrain up to a few times faster than a grid's.
#define GW_INDEX_LANDMARKS 1

// It holds a hierarchy, which finds far paths with next to no search.
#define GW_INDEX_HIERARCHY 2

// Many units that never collide. It serves one thread at a time.
typedef struct gw_crowd gw_crowd;

// A flow field that is kept, and mended after edits. It serves one thread at a time.
typedef struct gw_field gw_field;

// A copy of a map, kept ready for searching by one or more kinds of unit.
typedef struct gw_grid gw_grid;

// A self-contained snapshot of one profile of a grid, built for the fastest queries.
typedef struct gw_index gw_index;

// The memory that searches work in. It serves one thread at a time, with any grid or index.
typedef struct gw_searcher gw_searcher;

// 0 for success, positive for another outcome, negative for an error.
typedef int32_t gw_status;

// How one kind of unit moves.
typedef struct gw_rules {
  // sizeof(gw_rules)
  uint32_t size;
  // A GW_MOVES_ value.
  uint32_t moves;
  // A GW_DIAGONAL_ value.
  uint32_t diagonal;
  // The side of the square that the unit covers; 0 means 1. A point is open when all the cells under the
  // unit are open and on the map, and costs as much as the dearest of them.
  uint32_t agent_size;
  // 256 entries: the cost of entering a cell that holds that byte, 0 for a wall.
  // NULL: byte 0 costs 1 and every other byte is a wall.
  const uint8_t *costs;
  // NULL, or 256 entries that stand in for `costs`, up to 65535. Giving both is an error.
  const uint16_t *wide_costs;
  // NULL, or 256 entries, by cell byte, each made of GW_NO_EXIT, GW_NO_ENTRY and GW_THIN_WALL. A step is barred if
  // it is for any cell under the unit, and a unit does not fit over two cells that are barred from each other both
  // ways. A diagonal step on squares has two ways round, each of two straight steps: GW_MOVES_8 needs both unbarred
  // and open, GW_MOVES_8_CUT_CORNERS one, and GW_MOVES_8_SQUEEZE one unbarred.
  const uint16_t *barriers;
  // Any of GW_WRAP_X and GW_WRAP_Y.
  uint32_t wrap;
  // 0 for a square unit. Otherwise the unit is agent_size wide and this tall, whichever way it faces.
  uint32_t agent_height;
  // A GW_PRICE_ value.
  uint32_t pricing;
  // From 0 to 1e9: what a step pays for each unit of height that it rises, whatever its length. Links ignore
  // heights. Where height has a price, the shortcuts of a smooth or taut path cross only level ground.
  float climb_cost;
  // The same for each unit of height that it falls.
  float descent_cost;
  // The most that one step may rise; 0 means no limit. A steeper step is barred as by a barrier, for lines of sight
  // too, and so is a diagonal whose ways round are.
  float max_climb;
  // The same for a fall. Where the two limits differ, some steps may go one way only.
  float max_drop;
  // Must be 0.
  uint32_t reserved;
} gw_rules;

// A cell. For a unit larger than one cell, the top-left cell under it.
typedef struct gw_point {
  int32_t x;
  int32_t y;
} gw_point;

// What a search found.
typedef struct gw_result {
  // The points in the whole path, both ends included, even when they did not all fit.
  int32_t length;
  // Which goal the path reaches (0 when there is one), or -1.
  int32_t goal;
  // Where the whole path ends.
  struct gw_point end;
  // The sum of the costs of its steps, links and turns, and of its goal's.
  double cost;
} gw_result;

// Where an object gets its memory; a NULL pointer to one means the C allocator. The object copies this struct,
// and calls it only from functions that make the object or take it as non-const. Neither function may throw.
typedef struct gw_allocator {
  // Returns `size` bytes, never 0, aligned to `align`, at most 8; or NULL to fail.
  void *(*allocate)(void *user, size_t size, size_t align);
  // Takes back a block, with the size and alignment that it was asked for with.
  void (*release)(void *user, void *block, size_t size, size_t align);
  // Passed to both.
  void *user;
} gw_allocator;

// A way from one point to another, and not back: stairs, a portal or a jump.
typedef struct gw_link {
  struct gw_point from;
  struct gw_point to;
  // Up to 65535. The link costs this plus a straight step into `to`.
  uint32_t extra_cost;
} gw_link;

// The settings of one query.
typedef struct gw_options {
  // sizeof(gw_options)
  uint32_t size;
  // 0 for the rules given to gw_grid_create, or a number from gw_grid_add_profile.
  uint32_t profile;
  // Any of GW_CLOSEST, GW_LEAVE_BLOCKED_START, GW_LIMIT_COST, GW_ADJACENT and GW_STRAIGHT.
  uint32_t flags;
  // A GW_SHAPE_ value.
  uint32_t shape;
  // Read under GW_LIMIT_COST only, so 0 means a unit with no moves left.
  double max_cost;
  // Above 0, a path may end at any open point from which some cell under the unit is within this many steps of a
  // goal, counted as if there were no walls, barriers or links. The goal may be blocked. The limit is 32768.
  // With a radius or GW_ADJACENT, result->goal is the first goal that the end serves, having no end to reach gives
  // GW_NO_PATH, and GW_CLOSEST measures to the goals themselves.
  uint32_t goal_radius;
  // The distance between the rows of `overlay`; 0 means the map's width.
  int32_t overlay_stride;
  // NULL, or a byte for each cell, for this query alone: 0 changes nothing, 1 to 253 adds to the cost of entering,
  // and the rest are GW_OVERLAY_STOP and GW_OVERLAY_WALL. A large unit pays the largest addition under it, and is
  // stopped or blocked by any cell under it. The cells under the unit at its start are read as 0, so one array of
  // occupied cells serves every unit. It is read in place, and only near where the search goes; a sliced search
  // copies it, and an index refuses it.
  const uint8_t *overlay;
  // The bytes of `overlay` that may be read. Too few for the map is an error.
  size_t overlay_length;
  // NULL, or a cost from 0 to 1e9 for each goal, which is added on arrival. It counts in result->cost, in a field
  // and against a limit. An end serves the cheapest of its goals, and of those the first. A field leads on past a
  // goal only if that is strictly cheaper. GW_CLOSEST ignores them. Searches for the nearest goal and fields take
  // them.
  const float *goal_costs;
  // The number of `goal_costs`, which must be that of the goals.
  size_t goal_cost_count;
  // From 0 to 65535: the cost of each smallest turn that the moves allow, which is 90 degrees with 4-way moves, 60
  // on hexagons and 45 with 8-way moves. Turning onto or off a link is free. Searches, batches and ranges take it.
  // Fields, crowds, an index, GW_STRAIGHT, and the smooth and taut shapes refuse it.
  float turn_cost;
  // 0 if the first step may go any way for nothing, or GW_FACING(d) for a direction that the moves have.
  uint32_t facing;
} gw_options;

// One question in a batch.
typedef struct gw_pair {
  struct gw_point start;
  struct gw_point goal;
} gw_pair;

// One answer in a batch.
typedef struct gw_answer {
  // What a single search for this pair, with the room that was left, would have returned.
  gw_status status;
  // Where its points start in the batch's array.
  int32_t offset;
  struct gw_result result;
} gw_answer;

// A cell in a movement range.
typedef struct gw_reach {
  struct gw_point point;
  // The cost of a cheapest path to it.
  double cost;
} gw_reach;

// The settings for building an index.
typedef struct gw_index_options {
  // sizeof(gw_index_options)
  uint32_t size;
  // The profile of the grid to take the snapshot of.
  uint32_t profile;
  // For the index and for the work of building it. NULL: the C allocator.
  const struct gw_allocator *allocator;
  // Called on the building thread, with a fraction that rises from 0 to 1 and may repeat. Calls come at least ten
  // times a second, but for a few that are further apart on maps of about 2048x2048 and up.
  // It returns 0 to go on and anything else to cancel, and must not throw or edit the grid. May be NULL.
  int32_t (*progress)(void *user, double fraction);
  // Passed to `progress`.
  void *user;
  // GW_EFFORT_FULL or GW_EFFORT_QUICK.
  uint32_t effort;
  // Must be 0.
  uint32_t reserved;
} gw_index_options;

// Success. For a search: the path reaches a goal.
#define GW_OK 0

// No goal can be reached. For a question of yes or no, such as gw_grid_sees: no.
#define GW_NO_PATH 1

// The output did not all fit; its full length is reported.
#define GW_BUFFER_TOO_SMALL 2

// The unit does not fit at the start. Tested before the goal.
#define GW_START_BLOCKED 3

// The unit does not fit at the goal.
#define GW_GOAL_BLOCKED 4

// Under GW_CLOSEST: the path ends as near to a goal as it can.
#define GW_PARTIAL 5

// Under GW_LIMIT_COST: a goal can be reached, but only at more than the limit. With an overlay, or where
// gw_grid_connected gives GW_UNSURE, it may be that no goal can be reached at all.
#define GW_TOO_FAR 6

// A call that takes a budget has more work to do.
#define GW_IN_PROGRESS 7

// From gw_grid_connected, in a world with one-way steps or links: only a search can tell.
#define GW_UNSURE 8

// A pointer that is needed is NULL.
#define GW_ERROR_NULL_POINTER -1

// A pointer is not aligned for its type.
#define GW_ERROR_MISALIGNED -2

// A count or capacity is negative.
#define GW_ERROR_NEGATIVE_COUNT -3

// A width or height is not from 1 to 32768.
#define GW_ERROR_MAP_SIZE -4

// A stride is neither 0 nor at least the width.
#define GW_ERROR_STRIDE -5

// The start, an eye or a point that is asked about is outside the map.
#define GW_ERROR_START_OUTSIDE -6

// A goal or a target is outside the map.
#define GW_ERROR_GOAL_OUTSIDE -7

// The written rectangle is not wholly inside the map.
#define GW_ERROR_WRITE_OUTSIDE -8

// A struct's `size` is below that of the first release with this function, is above 4096, or cuts a field in two.
#define GW_ERROR_STRUCT_SIZE -9

// A struct from a newer header sets a field that this library does not have.
#define GW_ERROR_UNKNOWN_FIELD -10

// `moves` is not a GW_MOVES_ value.
#define GW_ERROR_UNKNOWN_MOVES -11

// `diagonal` is not a GW_DIAGONAL_ value.
#define GW_ERROR_UNKNOWN_DIAGONAL -12

// `flags` has a bit that this library does not know.
#define GW_ERROR_UNKNOWN_FLAG -13

// `shape` is not a GW_SHAPE_ value.
#define GW_ERROR_UNKNOWN_SHAPE -14

// The grid or index has no such profile.
#define GW_ERROR_UNKNOWN_PROFILE -15

// `max_cost` is negative or NaN.
#define GW_ERROR_COST_LIMIT -16

// An option has no meaning for this function.
#define GW_ERROR_OPTION_NOT_APPLICABLE -17

// A search or gw_flow_field has an empty list of goals.
#define GW_ERROR_NO_GOALS -18

// A flow field's capacity is below width * height.
#define GW_ERROR_FIELD_TOO_SHORT -19

// A budget is below 1.
#define GW_ERROR_BUDGET -20

// The searcher holds no search to advance, or no path to hand out.
#define GW_ERROR_NO_SEARCH -21

// The grid's cells, costs, heights, rules or links differ from those that the sliced search or plan began on.
#define GW_ERROR_GRID_CHANGED -22

// A gw_allocator lacks one of its two functions.
#define GW_ERROR_ALLOCATOR -23

// An allocation failed.
#define GW_ERROR_OUT_OF_MEMORY -24

// The progress callback cancelled the build.
#define GW_ERROR_CANCELLED -26

// The bytes are not a stored index.
#define GW_ERROR_INDEX_FOREIGN -27

// The stored index has a later format than this library reads.
#define GW_ERROR_INDEX_NEWER -28

// The stored index ends early.
#define GW_ERROR_INDEX_TRUNCATED -29

// The stored index fails its checksum or makes no sense.
#define GW_ERROR_INDEX_DAMAGED -30

// A bug in the library was caught. Destroy the objects that the call was given as non-const.
#define GW_ERROR_INTERNAL -31

// The rules give both `costs` and `wide_costs`.
#define GW_ERROR_TWO_COST_TABLES -32

// `wrap` has a bit other than GW_WRAP_X and GW_WRAP_Y.
#define GW_ERROR_UNKNOWN_WRAP -33

// A unit on a hex map is larger than one cell.
#define GW_ERROR_HEX_UNIT -34

// An axial hex map is asked to wrap.
#define GW_ERROR_WRAP_AXIAL -35

// A side that wraps is below 3 cells, or below the unit's.
#define GW_ERROR_WRAP_SIDE -36

// A map wraps across an odd number of staggered rows or columns.
#define GW_ERROR_WRAP_STAGGER -37

// An end of a link is outside the map.
#define GW_ERROR_LINK_OUTSIDE -38

// A link's extra cost is above 65,535.
#define GW_ERROR_LINK_COST -39

// There are more than 1,048,576 links.
#define GW_ERROR_TOO_MANY_LINKS -40

// More than 200 links leave one point.
#define GW_ERROR_LINKS_FROM_POINT -41

// The overlay has fewer bytes than the map's size and its stride need.
#define GW_ERROR_OVERLAY_TOO_SHORT -42

// The overlay's stride is neither 0 nor at least the map's width.
#define GW_ERROR_OVERLAY_STRIDE -43

// The goal radius is above 32,768.
#define GW_ERROR_GOAL_RADIUS -44

// A query asks for both a goal radius and an adjacent end.
#define GW_ERROR_RADIUS_AND_ADJACENT -45

// A query on an index has an overlay.
#define GW_ERROR_INDEX_OVERLAY -46

// The effort is not one of the GW_EFFORT constants.
#define GW_ERROR_UNKNOWN_EFFORT -47

// `pricing` is not a GW_PRICE_ value.
#define GW_ERROR_UNKNOWN_PRICING -48

// A cell's own cost is neither 0 nor from 1/256 to 65,535.
#define GW_ERROR_OWN_COST -49

// A height is not from -1,000,000 to 1,000,000.
#define GW_ERROR_HEIGHT -50

// The cost of climbing or of descending is not from 0 to 1e9.
#define GW_ERROR_SLOPE_COST -51

// The limit on climbing or on dropping is negative or NaN.
#define GW_ERROR_SLOPE_LIMIT -52

// The rise or fall between two neighbours could cost a step more than 32,768.
#define GW_ERROR_SLOPE_TOO_DEAR -53

// The cost of turning is not from 0 to 65,535.
#define GW_ERROR_TURN_COST -54

// The facing is not a direction of the moves.
#define GW_ERROR_FACING -55

// There is a cost of turning where it cannot be honoured.
#define GW_ERROR_TURN_COST_NOT_APPLICABLE -56

// A goal's cost is not from 0 to 1e9.
#define GW_ERROR_GOAL_COST -57

// The number of goal costs is not that of the goals.
#define GW_ERROR_GOAL_COST_COUNT -58

// The field has not been aimed.
#define GW_ERROR_NO_AIM -59

// The grid's size is not that of the one that the field was aimed on.
#define GW_ERROR_FIELD_SIZE -60

// The radius of a field of view is negative or NaN.
#define GW_ERROR_VIEW_RADIUS -63

// The profile for seeing has a unit larger than one cell.
#define GW_ERROR_VIEW_UNIT -64

// A crowd's profile has a unit larger than one cell.
#define GW_ERROR_CROWD_UNIT_SIZE -66

// A crowd has more than 1,048,576 units.
#define GW_ERROR_TOO_MANY_UNITS -67

// Two units stand on one point.
#define GW_ERROR_SHARED_START -68

// Two units of a whole plan have one goal.
#define GW_ERROR_SHARED_GOAL -69

// The crowd has begun no plan.
#define GW_ERROR_NO_PLAN -70

// The plan has no such unit.
#define GW_ERROR_UNKNOWN_UNIT -71

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, as major * 1000000 + minor * 1000 + patch.
// A program built against GW_VERSION works with any library whose version is at least that.
uint32_t gw_version(void);

// Static text that names the cause of any status. Never NULL.
const char *gw_status_message(gw_status status);

// Finds a cheapest path, with no set-up. A short path reads only its neighbourhood, however large the map.
// Where ground there is far cheaper than the path's, it reads as far as that could lead for the same cost.
// It takes memory from the C allocator and frees it before returning.
//
// Returns GW_OK, GW_NO_PATH, GW_BUFFER_TOO_SMALL, GW_START_BLOCKED or GW_GOAL_BLOCKED.
gw_status gw_find_path(const uint8_t *cells,
                       int32_t width,
                       int32_t height,
                       int32_t stride,
                       const struct gw_rules *rules,
                       int32_t start_x,
                       int32_t start_y,
                       int32_t goal_x,
                       int32_t goal_y,
                       struct gw_point *path,
                       int32_t capacity,
                       struct gw_result *result);

// Makes a grid from a copy of the cells. `rules` becomes profile 0.
gw_status gw_grid_create(const uint8_t *cells,
                         int32_t width,
                         int32_t height,
                         int32_t stride,
                         const struct gw_rules *rules,
                         const struct gw_allocator *allocator,
                         struct gw_grid **grid);

// Adds a kind of unit, and gives its number for gw_options.profile: 1 for the first, and so on.
// On failure the number is UINT32_MAX, which names no profile.
gw_status gw_grid_add_profile(struct gw_grid *grid, const struct gw_rules *rules, uint32_t *profile);

// Replaces a profile's rules, whole or not at all, and keeps its links and own costs. It takes as long as adding a
// profile.
gw_status gw_grid_set_rules(struct gw_grid *grid,
                            uint32_t profile,
                            const struct gw_rules *rules);

// Replaces a profile's whole list of links, or on failure leaves it. A link works while both its ends are open, and
// barriers do not apply to it. There can be 1048576 links, and 200 from one point. The floors of a building are parts
// of one map, with a row of wall between them, joined by links.
gw_status gw_grid_set_links(struct gw_grid *grid,
                            uint32_t profile,
                            const struct gw_link *links,
                            int32_t count);

// Replaces the rectangle whose top left is (x, y), for every profile, in time that follows the rectangle's area.
// One that changes what is joined also goes through the profile's links and seams. It happens whole or not at all.
// It allocates only for a profile whose unit is larger than a cell, and only for a write wider or taller than each
// one since that profile got its rules.
gw_status gw_grid_write(struct gw_grid *grid,
                        int32_t x,
                        int32_t y,
                        const uint8_t *cells,
                        int32_t width,
                        int32_t height,
                        int32_t stride);

// Gives each cell of a rectangle its own cost for one profile, as gw_grid_write does bytes. The stride counts floats.
//
// A cost from 1/256 to 65535 stands in for that of the cell's byte, and 0 gives the byte's back. A wall stays a wall.
// Own costs outlive gw_grid_write and gw_grid_set_rules. A step's cost is rounded to a multiple of 1/33461, and a
// path is a cheapest one under those costs.
//
// A profile's first such call takes as long as adding a profile, and 4 bytes a cell, or 8 if its unit is larger.
gw_status gw_grid_write_costs(struct gw_grid *grid,
                              uint32_t profile,
                              int32_t x,
                              int32_t y,
                              const float *costs,
                              int32_t width,
                              int32_t height,
                              int32_t stride);

// Replaces the heights of a rectangle of cells, for every profile, as gw_grid_write does bytes. The stride counts
// floats.
//
// A height is from -1000000 to 1000000, and 0 until it is written. A large unit stands at the highest cell under it.
// The rise or fall between two neighbours may cost at most 32768 under any profile's rules, unless that profile's
// limits bar it. Heights or rules that would pass this give GW_ERROR_SLOPE_TOO_DEAR.
//
// A grid's first such call takes 4 bytes a cell, and as long as adding each profile whose rules heed heights. A
// profile with a limit on slopes takes up to 2.5 bytes a cell more.
gw_status gw_grid_write_heights(struct gw_grid *grid,
                                int32_t x,
                                int32_t y,
                                const float *heights,
                                int32_t width,
                                int32_t height,
                                int32_t stride);

// Tells whether any path joins two points, without searching.
//
// Returns GW_OK if one does, or GW_NO_PATH, GW_START_BLOCKED or GW_GOAL_BLOCKED. It may give GW_UNSURE if the points
// are joined when directions are ignored, and the profile has a link with none back, a barrier that is not a
// GW_THIN_WALL, or heights and a max_climb that differs from its max_drop.
gw_status gw_grid_connected(const struct gw_grid *grid,
                            uint32_t profile,
                            int32_t start_x,
                            int32_t start_y,
                            int32_t goal_x,
                            int32_t goal_y);

// Tells whether the unit's square can slide straight between two points without overlapping a wall. An exact
// diagonal may brush a corner where the rules let a step do so. Terrain costs do not matter, nor does which
// end is the start. The line takes no link, and crosses no seam and no barrier, whichever way that bars.
// On a hex map it must keep out of the hexagon that joins the centres of a wall's six neighbours.
//
// Returns GW_OK if it can, or GW_NO_PATH, GW_START_BLOCKED or GW_GOAL_BLOCKED.
gw_status gw_grid_line_of_sight(const struct gw_grid *grid,
                                uint32_t profile,
                                int32_t start_x,
                                int32_t start_y,
                                int32_t goal_x,
                                int32_t goal_y);

// Gives the number of the room or island that holds a point. Points joined by steps, in either direction and without
// links, share a region. Its number is y * width + x of its first point in reading order, so it changes only when
// the region does. On failure the number is UINT32_MAX.
//
// Returns GW_OK or GW_START_BLOCKED.
gw_status gw_grid_region(const struct gw_grid *grid,
                         uint32_t profile,
                         int32_t x,
                         int32_t y,
                         uint32_t *region);

// Gives where a direction, or a link as GW_FIRST_LINK describes, leads from a point, walls and barriers aside.
//
// Returns GW_OK, or GW_NO_PATH with (-1, -1) if it leads nowhere.
gw_status gw_grid_step(const struct gw_grid *grid,
                       uint32_t profile,
                       int32_t x,
                       int32_t y,
                       uint32_t direction,
                       struct gw_point *next);

// Gives the grid's width and height, or 0 for both on failure.
gw_status gw_grid_size(const struct gw_grid *grid, int32_t *width, int32_t *height);

// The number of profiles that the grid has; 0 for NULL.
uint32_t gw_grid_profile_count(const struct gw_grid *grid);

// Gives a profile's rules, in a form that can be changed and passed to gw_grid_set_rules. Set rules->size first.
// It writes 256 entries to each of `wide_costs` and `barriers`, and points the rules at them, with `costs` NULL.
// On failure it writes nothing.
gw_status gw_grid_rules(const struct gw_grid *grid,
                        uint32_t profile,
                        struct gw_rules *rules,
                        uint16_t *wide_costs,
                        uint16_t *barriers);

// Does about `budget` units of work, as gw_search_advance counts them, toward making one profile's searches faster.
// Call it again after edits, or simply in every frame: an edit sets the work aside until this has mended it, and new
// rules or links drop it. It counts as an edit, in that no other thread may use the grid meanwhile.
//
// Searches are exact at every moment, and their costs and statuses never depend on it. Which of several equal paths
// they choose may, and then follows from the sequence of calls alone. It takes at most 24 bytes a cell, and does not
// end a sliced search. After an error it can carry on.
//
// Returns GW_IN_PROGRESS, or GW_OK when nothing is left.
gw_status gw_grid_prepare(struct gw_grid *grid,
                          uint32_t profile,
                          int32_t budget);

// The bytes that the grid holds from its allocator; 0 for NULL.
uint64_t gw_grid_bytes(const struct gw_grid *grid);

// Frees a grid. Accepts NULL.
void gw_grid_destroy(struct gw_grid *grid);

// Makes an empty searcher. It grows as queries need and never shrinks, so a query that it has answered
// before allocates nothing.
gw_status gw_searcher_create(const struct gw_allocator *allocator, struct gw_searcher **searcher);

// Allocates now, for every profile of the grid as it stands, all memory whose size follows from the map.
// Lists whose length depends on the query (goals, cells waiting at one time, straight runs of a path, cells in
// a range) get room for at least 1024 entries plus one for every 16 cells. After this, a query on that grid
// allocates only if it outgrows such a list. That takes about 50 to 100 bytes a cell, many times what a searcher
// grows to by itself. Edits can raise what the map needs, so call it again after them to keep the guarantee; it
// returns at once if there is room. It abandons a sliced search. If it fails, it gives back all that it took.
// No room is reserved for searches and ranges that pay for turning: those allocate until the searcher has grown.
gw_status gw_searcher_reserve(struct gw_searcher *searcher,
                              const struct gw_grid *grid);

// Hands out the answer to the searcher's last path search, sliced or not, without searching again.
// It needs no grid, and can be repeated: after GW_BUFFER_TOO_SMALL, call it with a larger array.
//
// Returns what that search would with this capacity, GW_IN_PROGRESS during a sliced search, or
// GW_ERROR_NO_SEARCH.
gw_status gw_searcher_path(const struct gw_searcher *searcher,
                           struct gw_point *path,
                           int32_t capacity,
                           struct gw_result *result);

// Tells which links the searcher's last path took. For each point of that path, in its shape, `links` gets the
// position in the profile's list of the link that arrived there, or -1.
//
// Returns what gw_searcher_path does with this capacity.
gw_status gw_searcher_links(const struct gw_searcher *searcher,
                            int32_t *links,
                            int32_t capacity);

// The bytes that the searcher holds from its allocator; 0 for NULL.
uint64_t gw_searcher_bytes(const struct gw_searcher *searcher);

// Frees a searcher. Accepts NULL.
void gw_searcher_destroy(struct gw_searcher *searcher);

// Finds a cheapest path on a grid.
//
// Returns GW_OK, GW_NO_PATH, GW_BUFFER_TOO_SMALL, GW_START_BLOCKED, GW_GOAL_BLOCKED, GW_PARTIAL or GW_TOO_FAR.
gw_status gw_search(struct gw_searcher *searcher,
                    const struct gw_grid *grid,
                    const struct gw_options *options,
                    int32_t start_x,
                    int32_t start_y,
                    int32_t goal_x,
                    int32_t goal_y,
                    struct gw_point *path,
                    int32_t capacity,
                    struct gw_result *result);

// Finds a cheapest path to whichever goal is cheapest to reach, in one search. Blocked and unreachable goals
// are passed over. Of goals on one cell, result->goal names the first.
//
// Returns as gw_search does, but GW_NO_PATH where that gives GW_GOAL_BLOCKED.
gw_status gw_search_nearest(struct gw_searcher *searcher,
                            const struct gw_grid *grid,
                            const struct gw_options *options,
                            int32_t start_x,
                            int32_t start_y,
                            const struct gw_point *goals,
                            int32_t goal_count,
                            struct gw_point *path,
                            int32_t capacity,
                            struct gw_result *result);

// Runs gw_search for each pair, and packs the paths one after another into `points`. `answers` has an entry
// for each pair. A pair with no path, or with a point outside the map, does not stop the others.
//
// Returns GW_OK, or GW_BUFFER_TOO_SMALL if some path did not fit; the lengths then add up to the capacity
// needed. If memory ran out for some pair, it returns GW_ERROR_OUT_OF_MEMORY, and the other answers still hold.
// If the whole batch is refused, every answer has that status.
gw_status gw_search_batch(struct gw_searcher *searcher,
                          const struct gw_grid *grid,
                          const struct gw_options *options,
                          const struct gw_pair *pairs,
                          int32_t pair_count,
                          struct gw_point *points,
                          int32_t capacity,
                          struct gw_answer *answers);

// Fills width * height entries, row-major, with each cell's way to its nearest goal. `costs` gets the cost from
// the cell to that goal, or infinity. `directions` gets the first step: a direction, a link as GW_FIRST_LINK
// describes, or GW_NO_DIRECTION; gw_grid_step tells where it leads. Either array may be NULL. With a goal area the
// field is the goal's cost, or 0, at every end. A cell beyond GW_LIMIT_COST reaches no goal. With
// GW_LEAVE_BLOCKED_START a blocked cell gets the cheapest step off it. GW_CLOSEST and shapes are refused. Blocked
// goals are passed over. If memory runs out, the field is left incomplete. To keep a field through edits, see
// gw_field_aim.
//
// Returns GW_OK, or GW_NO_PATH with the arrays filled if there is no open point to end on.
gw_status gw_flow_field(struct gw_searcher *searcher,
                        const struct gw_grid *grid,
                        const struct gw_options *options,
                        const struct gw_point *goals,
                        int32_t goal_count,
                        float *costs,
                        uint8_t *directions,
                        int32_t capacity);

// Lists the cells that can be reached from the start within options->max_cost, in time that follows their
// number. Without GW_LIMIT_COST that is all that it can reach. They are ordered by cost, then y, then x, and
// `count` gets their number even when they did not all fit. GW_CLOSEST, GW_STRAIGHT, goal areas and shapes are
// refused.
//
// Returns GW_OK, GW_BUFFER_TOO_SMALL or GW_START_BLOCKED.
gw_status gw_movement_range(struct gw_searcher *searcher,
                            const struct gw_grid *grid,
                            const struct gw_options *options,
                            int32_t start_x,
                            int32_t start_y,
                            struct gw_reach *range,
                            int32_t capacity,
                            int32_t *count);

// Sets up gw_search as a sliced search: call gw_search_advance until it is finished, then gw_searcher_path.
// However it is sliced, the answer is that of gw_search. An overlay is copied. Any other query on the searcher
// abandons it; one that runs out of memory may or may not have done so.
//
// Returns GW_IN_PROGRESS.
gw_status gw_search_begin(struct gw_searcher *searcher,
                          const struct gw_grid *grid,
                          const struct gw_options *options,
                          int32_t start_x,
                          int32_t start_y,
                          int32_t goal_x,
                          int32_t goal_y);

// Sets up gw_search_nearest as a sliced search. The goals are copied.
//
// Returns GW_IN_PROGRESS.
gw_status gw_search_begin_nearest(struct gw_searcher *searcher,
                                  const struct gw_grid *grid,
                                  const struct gw_options *options,
                                  int32_t start_x,
                                  int32_t start_y,
                                  const struct gw_point *goals,
                                  int32_t goal_count);

// Does about `budget` units of work on the sliced search. A unit is a count of steps, never a time, so the number
// of slices is repeatable; it takes under a microsecond on average. Two things come on top: the last slice
// copies the path, in time that follows its number of turns; and without gw_searcher_reserve a slice may have to
// grow the searcher's tables. `grid` may be any grid with the cells that the search began on, and the same rules
// and links under the same profile number. After an error the search can carry on.
//
// With AVX2, a slice runs at most 12,000 instructions for each unit and 500,000 more, besides a few pieces of work
// that are never split. docs/guarantees.md bounds those.
//
// Returns GW_IN_PROGRESS; or, once, what gw_search would with room for the whole path; or
// GW_ERROR_GRID_CHANGED or GW_ERROR_NO_SEARCH.
gw_status gw_search_advance(struct gw_searcher *searcher,
                            const struct gw_grid *grid,
                            int32_t budget);

// Lists the cells that an eye at (x, y) sees, its own included, by y and then x. `count` gets their number even when
// they did not all fit. `radius` is measured between centres on squares, and in steps on hexagons; infinity means the
// whole map. Across a seam a cell is looked at by the nearest way round, or by each of those that tie.
//
// Light is stopped by the profile's walls, by cells with GW_OVERLAY_WALL, and by sides that are barred both ways, but
// never by the eye's own cell. Links and heights play no part. An opaque square stops it with the diamond that joins
// the middles of its sides. On hexagons, or if the rules have barriers, the whole cell does.
//
// An open cell is seen if the line between the centres is clear when moved a hair to the left, or a hair to the right.
// So two open cells see each other, or neither does. An opaque cell is seen if any light falls on it, and so is the
// corner of a room.
//
// The options give the profile, whose unit must cover one cell, and an overlay; anything else is refused.
//
// Returns GW_OK or GW_BUFFER_TOO_SMALL.
gw_status gw_field_of_view(struct gw_searcher *searcher,
                           const struct gw_grid *grid,
                           const struct gw_options *options,
                           int32_t x,
                           int32_t y,
                           double radius,
                           struct gw_point *cells,
                           int32_t capacity,
                           int32_t *count);

// Tells whether gw_field_of_view, with no limit on its radius, would list the target. Use it for looking and shooting,
// and gw_grid_line_of_sight for moving. It needs no searcher, and allocates nothing.
//
// If the target is hidden, `blocker` gets the first opaque cell on the line between the centres, or the last cell
// before a thin wall. A wall that the line only grazes is passed over. Otherwise it gets (-1, -1). It may be NULL.
//
// Returns GW_OK if the target is seen, or GW_NO_PATH.
gw_status gw_grid_sees(const struct gw_grid *grid,
                       const struct gw_options *options,
                       int32_t x,
                       int32_t y,
                       int32_t target_x,
                       int32_t target_y,
                       struct gw_point *blocker);

// Makes a field with no aim.
gw_status gw_field_create(const struct gw_allocator *allocator, struct gw_field **field);

// Gives a field its goals. It takes what gw_flow_field does, and a shape for gw_field_path. It copies the goals, their
// costs and the overlay, and floods nothing. Aiming again keeps the work that still holds, such as that for all but
// one of 300 goals. On failure the aim before stays.
//
// From then on every answer is exact for the grid that is passed, as it stands, which may be any grid of this size.
// The field notices edits, new rules and new links by itself. It does only the work that an answer needs, and keeps
// it. After an edit it mends the costs that change; after new rules or links it starts again.
//
// Returns GW_OK, even if there is no open point to end on, or no goal at all. No cell then has a way.
gw_status gw_field_aim(struct gw_field *field,
                       const struct gw_grid *grid,
                       const struct gw_options *options,
                       const struct gw_point *goals,
                       int32_t goal_count);

// Does about `budget` units of work, as gw_search_advance counts them, toward the whole field. Later questions are
// then only look-ups. After an error it can carry on.
//
// Returns GW_IN_PROGRESS, or GW_OK when nothing is left.
gw_status gw_field_update(struct gw_field *field,
                          const struct gw_grid *grid,
                          int32_t budget);

// Answers for each of `count` points. Any of the three arrays may be NULL. Costs have the bits of gw_flow_field's.
// Directions are as it describes, and depend only on the aim and the grid, never on what came before. With GW_STRAIGHT
// a direction takes time that follows the way to the next corner.
//
// A waypoint is for a unit that glides: a point further along, with a lower cost, and joined to the asked one as two
// points of a smooth path are. With no such shortcut, and on hexagons, it is the next step, and with no direction the
// point itself. A unit that glides from anywhere in its cell toward the waypoint's centre, and asks again in each new
// cell, arrives and touches no wall, but for the corners that its moves cut.
//
// Returns GW_OK. A point outside the map gives GW_ERROR_START_OUTSIDE, and nothing is written. If memory runs out,
// only some points have been answered.
gw_status gw_field_ask(struct gw_field *field,
                       const struct gw_grid *grid,
                       const struct gw_point *points,
                       int32_t count,
                       float *costs,
                       uint8_t *directions,
                       struct gw_point *waypoints);

// Follows the directions from a point, and gives the path in the shape that the aim asked for.
//
// Returns as gw_search_nearest does.
gw_status gw_field_path(struct gw_field *field,
                        const struct gw_grid *grid,
                        int32_t x,
                        int32_t y,
                        struct gw_point *path,
                        int32_t capacity,
                        struct gw_result *result);

// Fills width * height entries, row-major, with what gw_field_ask gives for each cell. `goals` gets the goal that each
// cell's directions end at, or -1. Any of the three arrays may be NULL. If memory runs out, they are left incomplete.
//
// Returns GW_OK.
gw_status gw_field_read(struct gw_field *field,
                        const struct gw_grid *grid,
                        float *costs,
                        uint8_t *directions,
                        int32_t *goals,
                        int32_t capacity);

// The bytes that the field holds from its allocator; 0 for NULL.
uint64_t gw_field_bytes(const struct gw_field *field);

// Frees a field. Accepts NULL.
void gw_field_destroy(struct gw_field *field);

// Makes a crowd, which moves many units so that they never collide: a tick at a time with gw_crowd_step, or by a whole
// plan with gw_crowd_begin. One crowd can do both, and neither disturbs the other.
//
// In a tick each unit waits, or takes one step or link. No two end on one point, change places, or cross on diagonals.
// One may enter a point that another is leaving. Costs make units prefer cheap ground, but every move takes one tick.
//
// A unit is a pair: where it stands, and where it wants to be. There can be 1,048,576. Each covers one cell, and no two
// may stand on one point. The options give the profile and an overlay, and nothing else. The overlay holds for every
// unit, even under its own start. When a unit is refused, gw_crowd_unit_at_fault tells which.
gw_status gw_crowd_create(const struct gw_allocator *allocator,
                          struct gw_crowd **crowd);

// Writes each unit's point for the next tick to `next`, which has `count` entries. Between calls the caller may change
// goals, move, add or remove units, and edit the grid. The crowd remembers units by their place in the array, and
// forgets them on a grid of another size. The same sequence of calls gives the same bits.
//
// Alone, a unit takes a cheapest path. One that is at its goal, or cannot reach it, stays put but makes way. Units that
// share a goal gather round it and come to rest. One that stands on a blocked point steps off it if it can.
// GW_OVERLAY_STOP pins a unit. None is pushed to a point from which it could no longer reach its goal. A few units that
// block each other find a way past, or rest if there is no room; a long file of them in a maze may need a whole plan.
//
// Returns GW_OK. On an error, `next` gets the points where the units stand, if both arrays are valid.
gw_status gw_crowd_step(struct gw_crowd *crowd,
                        const struct gw_grid *grid,
                        const struct gw_options *options,
                        const struct gw_pair *units,
                        int32_t count,
                        struct gw_point *next);

// Sets up a whole plan, in which every unit ends at its goal, so no two may share one. Call gw_crowd_advance to make it.
// The units and the overlay are copied. On an error the plan before stays.
//
// Returns GW_IN_PROGRESS, GW_START_BLOCKED or GW_GOAL_BLOCKED.
gw_status gw_crowd_begin(struct gw_crowd *crowd,
                         const struct gw_grid *grid,
                         const struct gw_options *options,
                         const struct gw_pair *units,
                         int32_t count);

// Does about `budget` units of work on the plan, as gw_search_advance counts them. The smallest pieces of work are one
// tick for all the units, the distances to one goal, and new paths for up to eight units. What a piece takes beyond the
// budget comes out of the next calls'. `grid` may be any grid like the one that the plan began on. After an error the
// plan can carry on.
//
// Returns GW_IN_PROGRESS until there is a plan, and then GW_OK. Further calls lower the sum of the arrival times, and
// never raise it. GW_NO_PATH means that no plan exists. Given the time it always ends in one or the other, but to rule
// out every arrangement of more than a few units takes longer than anyone can wait, and memory grows with the work: set
// a limit. An edit gives GW_ERROR_GRID_CHANGED.
gw_status gw_crowd_advance(struct gw_crowd *crowd,
                           const struct gw_grid *grid,
                           int32_t budget);

// Gives a unit's point at each tick of the best plan so far, from its start until it arrives for good. Buffers work as
// for any path. `result.cost` is that of the moves; waiting is free. Read all the paths between the same two calls of
// gw_crowd_advance, as any of them may change.
//
// Returns GW_OK or GW_BUFFER_TOO_SMALL; with no plan found, what gw_crowd_advance would; or GW_ERROR_NO_PLAN or
// GW_ERROR_UNKNOWN_UNIT.
gw_status gw_crowd_path(const struct gw_crowd *crowd,
                        int32_t unit,
                        struct gw_point *path,
                        int32_t capacity,
                        struct gw_result *result);

// The unit that made the last step, begin or advance fail: one that is outside the map, is blocked, could not reach
// its goal even alone, or is the later of two on one point or with one goal. -1 if there is none, and for NULL.
int32_t gw_crowd_unit_at_fault(const struct gw_crowd *crowd);

// The bytes that the crowd holds from its allocator; 0 for NULL.
uint64_t gw_crowd_bytes(const struct gw_crowd *crowd);

// Frees a crowd. Accepts NULL.
void gw_crowd_destroy(struct gw_crowd *crowd);

// Builds an index from one profile of a grid, with any rules and links. It does not need the grid afterwards.
// It tries small parts of the map first, and stops early if they show that a hierarchy would gain nothing;
// gw_index_contents tells what it kept.
//
// Returns GW_OK, GW_ERROR_UNKNOWN_EFFORT or GW_ERROR_CANCELLED.
gw_status gw_index_build(const struct gw_grid *grid,
                         const struct gw_index_options *options,
                         struct gw_index **index);

// As gw_search, on an index, with every flag and shape but no overlay. options->profile must be 0. The cost is the
// same as on the grid, but where paths tie it may choose another. An index loaded from forged bytes can also give
// GW_ERROR_INDEX_DAMAGED.
gw_status gw_index_search(struct gw_searcher *searcher,
                          const struct gw_index *index,
                          const struct gw_options *options,
                          int32_t start_x,
                          int32_t start_y,
                          int32_t goal_x,
                          int32_t goal_y,
                          struct gw_point *path,
                          int32_t capacity,
                          struct gw_result *result);

// As gw_search_batch, on an index.
gw_status gw_index_search_batch(struct gw_searcher *searcher,
                                const struct gw_index *index,
                                const struct gw_options *options,
                                const struct gw_pair *pairs,
                                int32_t pair_count,
                                struct gw_point *points,
                                int32_t capacity,
                                struct gw_answer *answers);

// Writes the index as bytes that this and every later release can load, on any CPU. `length` gets their number,
// so a call with capacity 0 tells how much room is needed.
//
// Returns GW_OK, or GW_BUFFER_TOO_SMALL with the first `capacity` bytes written.
gw_status gw_index_save(const struct gw_index *index,
                        uint8_t *bytes,
                        uint64_t capacity,
                        uint64_t *length);

// Makes an index from the bytes of gw_index_save, which it does not need afterwards. No bytes can make it, or a
// later query, crash, hang, or allocate out of proportion to `length`.
//
// Returns GW_OK, GW_ERROR_INDEX_FOREIGN, GW_ERROR_INDEX_NEWER, GW_ERROR_INDEX_TRUNCATED or GW_ERROR_INDEX_DAMAGED.
gw_status gw_index_load(const uint8_t *bytes,
                        uint64_t length,
                        const struct gw_allocator *allocator,
                        struct gw_index **index);

// Gives the width and height of the index's map, or 0 for both on failure.
gw_status gw_index_size(const struct gw_index *index, int32_t *width, int32_t *height);

// What the index holds besides its map: GW_INDEX_MAP_ONLY, GW_INDEX_LANDMARKS or GW_INDEX_HIERARCHY; 0 for NULL.
// A build keeps only what fits its budget and makes queries faster.
uint32_t gw_index_contents(const struct gw_index *index);

// The bytes that the index holds from its allocator; 0 for NULL.
uint64_t gw_index_bytes(const struct gw_index *index);

// Frees an index. Accepts NULL.
void gw_index_destroy(struct gw_index *index);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GRIDWAVE_H */
