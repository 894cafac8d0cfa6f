// Run under a `ulimit -v`: each limit of the header is reached with the right answer, and refused one past it.

#include "expect.h"

#include <gridwave.h>

#include <math.h>

enum { SIDE = 32768, LAST = SIDE - 1, MOST_LINKS = 1 << 20 };

static const uint8_t zeroes[4 << 20];
static gw_searcher *searcher;
static gw_result result;

static gw_grid *open_grid(int32_t width, int32_t height, const gw_rules *rules) {
    gw_grid *grid;
    EXPECT(gw_grid_create(zeroes, width, height, 0, rules, NULL, &grid) == GW_OK);
    return grid;
}

// From the top left, with no room for the points: a path that is found gives GW_BUFFER_TOO_SMALL.
static gw_status search(const gw_grid *grid, const gw_options *options, int32_t x, int32_t y) {
    return gw_search(searcher, grid, options, 0, 0, x, y, NULL, 0, &result);
}

static void sides_and_costs(int32_t width, int32_t height) {
    static const uint16_t dearest[256] = {65535};
    const gw_rules rules = {.size = sizeof rules, .wide_costs = dearest};
    const gw_point end = {width - 1, height - 1};
    const double cost = 65535.0 * (end.x + end.y);
    gw_grid *grid = open_grid(width, height, &rules);
    EXPECT(gw_searcher_reserve(searcher, grid) == GW_OK);
    EXPECT(search(grid, NULL, end.x, end.y) == GW_BUFFER_TOO_SMALL && result.cost == cost);
    gw_index *index;
    EXPECT(gw_index_build(grid, NULL, &index) == GW_OK);
    EXPECT(gw_index_search(searcher, index, NULL, 0, 0, end.x, end.y, NULL, 0, &result) == GW_BUFFER_TOO_SMALL);
    EXPECT(result.cost == cost);
    gw_index_destroy(index);
    gw_grid_destroy(grid);
    EXPECT(gw_grid_create(zeroes, width + 1, height + 1, 0, &rules, NULL, &grid) == GW_ERROR_MAP_SIZE);
}

static void units_and_seams(void) {
    gw_rules rules = {.size = sizeof rules, .agent_size = SIDE, .agent_height = 3, .wrap = GW_WRAP_X | GW_WRAP_Y};
    gw_grid *grid = open_grid(SIDE, 3, &rules);
    EXPECT(search(grid, NULL, LAST, 2) == GW_BUFFER_TOO_SMALL && result.cost == 2);
    rules.agent_size = SIDE + 1;
    EXPECT(gw_grid_set_rules(grid, 0, &rules) == GW_ERROR_WRAP_SIDE);

    // With no seam, a unit may be of any size. One that fits nowhere must not take memory for its own area.
    const uint32_t sizes[] = {SIDE, SIDE + 1, UINT32_MAX};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        rules = (gw_rules){.size = sizeof rules, .agent_size = sizes[i]};
        EXPECT(gw_grid_set_rules(grid, 0, &rules) == GW_OK);
        EXPECT(gw_grid_write(grid, 0, 0, zeroes, SIDE, 3, 0) == GW_OK);
        EXPECT(search(grid, NULL, 0, 0) == GW_START_BLOCKED);
        EXPECT(gw_find_path(zeroes, SIDE, 3, 0, &rules, 0, 0, 0, 0, NULL, 0, &result) == GW_START_BLOCKED);
    }
    gw_grid_destroy(grid);
}

static void radius(void) {
    gw_grid *grid = open_grid(SIDE, 64, NULL);
    gw_options options = {.size = sizeof options, .goal_radius = SIDE};
    EXPECT(search(grid, &options, LAST, 63) == GW_BUFFER_TOO_SMALL && result.cost == LAST + 63 - SIDE);
    static float costs[SIDE * 64];
    const gw_point goal = {LAST, 63};
    EXPECT(gw_flow_field(searcher, grid, &options, &goal, 1, costs, NULL, SIDE * 64) == GW_OK && costs[0] == 62);
    options.goal_radius++;
    EXPECT(search(grid, &options, LAST, 63) == GW_ERROR_GOAL_RADIUS);
    gw_grid_destroy(grid);
}

static void overlay(void) {
    // A sliced search copies the overlay, but not the gap after its only row.
    static const uint8_t marks[] = {0, 253, 253};
    gw_grid *grid = open_grid(3, 1, NULL);
    gw_options options = {.size = sizeof options, .overlay_stride = INT32_MAX, .overlay = marks, .overlay_length = 3};
    EXPECT(gw_search_begin(searcher, grid, &options, 0, 0, 2, 0) == GW_IN_PROGRESS);
    EXPECT(gw_search_advance(searcher, grid, 0) == GW_ERROR_BUDGET);
    EXPECT(gw_search_advance(searcher, grid, INT32_MAX) == GW_OK);
    EXPECT(gw_searcher_path(searcher, NULL, 0, &result) == GW_BUFFER_TOO_SMALL && result.cost == 2 * 254);
    options.overlay_length--;
    EXPECT(search(grid, &options, 2, 0) == GW_ERROR_OVERLAY_TOO_SHORT);
    gw_grid_destroy(grid);
}

// All three limits at once: each of the first points has 200 links to the next, at the highest extra cost.
static void links(void) {
    static gw_link list[MOST_LINKS + 1];
    static uint16_t walled_in[256] = {0xFFFF};
    const gw_rules rules = {.size = sizeof rules, .barriers = walled_in};
    const int32_t end = MOST_LINKS / 200 + 1;
    gw_grid *grid = open_grid(end + 1, 1, &rules);
    for (int32_t i = 0; i <= MOST_LINKS; i++) list[i] = (gw_link){{i / 200, 0}, {i / 200 + 1, 0}, 65535};
    EXPECT(gw_grid_set_links(grid, 0, list, MOST_LINKS) == GW_OK);
    EXPECT(gw_grid_set_links(grid, 0, list, MOST_LINKS + 1) == GW_ERROR_TOO_MANY_LINKS);
    list[200] = list[0];
    EXPECT(gw_grid_set_links(grid, 0, list, MOST_LINKS) == GW_ERROR_LINKS_FROM_POINT);
    list[0].extra_cost++;
    EXPECT(gw_grid_set_links(grid, 0, list, 1) == GW_ERROR_LINK_COST);
    EXPECT(search(grid, NULL, end, 0) == GW_BUFFER_TOO_SMALL && result.cost == 65536.0 * end);
    gw_grid_destroy(grid);
}

// The longest row, on which every step has the highest own cost and the dearest slope, and the goal the highest cost.
static void dearest_ground(void) {
    static float costs[SIDE], heights[SIDE];
    for (int32_t x = 0; x < SIDE; x++) costs[x] = 65535, heights[x] = x % 2 ? 1e6f - 32768 : 1e6f;
    const gw_rules rules = {.size = sizeof rules, .climb_cost = 1, .descent_cost = 1};
    gw_grid *grid = open_grid(SIDE, 1, &rules);
    EXPECT(gw_grid_write_costs(grid, 0, 0, 0, costs, SIDE, 1, 0) == GW_OK);
    EXPECT(gw_grid_write_heights(grid, 0, 0, heights, SIDE, 1, 0) == GW_OK);
    const float too_dear = nextafterf(65535, INFINITY), too_high = nextafterf(1e6f, INFINITY);
    const float too_deep = nextafterf(heights[1], 0);
    EXPECT(gw_grid_write_costs(grid, 0, 0, 0, &too_dear, 1, 1, 0) == GW_ERROR_OWN_COST);
    EXPECT(gw_grid_write_heights(grid, 0, 0, &too_high, 1, 1, 0) == GW_ERROR_HEIGHT);
    EXPECT(gw_grid_write_heights(grid, 1, 0, &too_deep, 1, 1, 0) == GW_ERROR_SLOPE_TOO_DEAR);

    const double cost = (65535.0 + 32768) * LAST;
    gw_options options = {.size = sizeof options, .turn_cost = 65535, .facing = GW_FACING(GW_WEST)};
    EXPECT(search(grid, &options, LAST, 0) == GW_BUFFER_TOO_SMALL && result.cost == cost + 2 * 65535);
    options.turn_cost = too_dear;
    EXPECT(search(grid, &options, LAST, 0) == GW_ERROR_TURN_COST);

    float on_arrival = 1e9f;
    const gw_point goal = {LAST, 0};
    options = (gw_options){.size = sizeof options, .goal_costs = &on_arrival, .goal_cost_count = 1};
    gw_field *field;
    EXPECT(gw_field_create(NULL, &field) == GW_OK && gw_field_aim(field, grid, &options, &goal, 1) == GW_OK);
    on_arrival = nextafterf(on_arrival, INFINITY);
    EXPECT(gw_field_aim(field, grid, &options, &goal, 1) == GW_ERROR_GOAL_COST);
    EXPECT(gw_field_path(field, grid, 0, 0, NULL, 0, &result) == GW_BUFFER_TOO_SMALL && result.cost == cost + 1e9);
    gw_field_destroy(field);
    gw_grid_destroy(grid);
}

// Landmarks keep coarse costs, in which the lowest own cost comes to nothing beside the highest.
static void cheapest_ground(void) {
    static const uint16_t dearest[256] = {65535};
    static float costs[SIDE];
    for (int32_t x = 0; x < SIDE; x++) costs[x] = 1 / 256.0f;
    const gw_rules rules = {.size = sizeof rules, .wide_costs = dearest};
    gw_grid *grid = open_grid(SIDE, 16, &rules);
    EXPECT(gw_grid_write_costs(grid, 0, 0, 9, costs, SIDE, 1, 0) == GW_OK);
    costs[0] = nextafterf(costs[0], 0);
    EXPECT(gw_grid_write_costs(grid, 0, 0, 9, costs, SIDE, 1, 0) == GW_ERROR_OWN_COST);
    const uint64_t bytes = gw_grid_bytes(grid);
    EXPECT(gw_grid_prepare(grid, 0, INT32_MAX) == GW_OK);
    EXPECT(gw_grid_bytes(grid) > bytes && gw_grid_bytes(grid) <= bytes + 24 * SIDE * 16);
    // 1/256 is rounded to 131/33461.
    EXPECT(search(grid, NULL, LAST, 9) == GW_BUFFER_TOO_SMALL);
    EXPECT(fabs(result.cost - (8 * 65535 + SIDE * 131 / 33461.0)) < 1e-6);
    gw_grid_destroy(grid);
}

// From one end of the longest side to the other. A wall at the far end of the eye's line hides only the cell behind it.
static void view(int32_t width, int32_t height) {
    const gw_point end = {width == SIDE ? LAST : 0, height == SIDE ? LAST : 0};
    const gw_point wall = {end.x - (end.x > 0), end.y - (end.y > 0)};
    gw_grid *grid = open_grid(width, height, NULL);
    int32_t count;
    EXPECT(gw_field_of_view(searcher, grid, NULL, 0, 0, LAST, NULL, 0, &count) == GW_BUFFER_TOO_SMALL);
    EXPECT(count == 2 * SIDE - 1);
    EXPECT(gw_grid_write(grid, wall.x, wall.y, &(uint8_t){1}, 1, 1, 0) == GW_OK);
    EXPECT(gw_field_of_view(searcher, grid, NULL, 0, 0, INFINITY, NULL, 0, &count) == GW_BUFFER_TOO_SMALL);
    EXPECT(count == 2 * SIDE - 1);
    gw_point blocker;
    EXPECT(gw_grid_sees(grid, NULL, 0, 0, end.x, end.y, &blocker) == GW_NO_PATH);
    EXPECT(blocker.x == wall.x && blocker.y == wall.y);
    EXPECT(gw_grid_sees(grid, NULL, 0, 0, width - 1, height - 1, NULL) == GW_OK);
    gw_grid_destroy(grid);
}

int main(void) {
    EXPECT(gw_searcher_create(NULL, &searcher) == GW_OK);
    sides_and_costs(SIDE, 2);
    sides_and_costs(2, SIDE);
    units_and_seams();
    radius();
    overlay();
    links();
    dearest_ground();
    cheapest_ground();
    view(SIDE, 2);
    view(2, SIDE);
    gw_searcher_destroy(searcher);
    return 0;
}
