// A program written against 1.2, which calls every function and sets every field that 1.2 added. It leaves open which
// moves a crowd makes, as no release promises those.

#include "../v1.0/expect.h"

#include <gridwave.h>

#include <math.h>

enum { WIDTH = 5, HEIGHT = 3, AREA = WIDTH * HEIGHT };
static const uint8_t CELLS[AREA] = {0, 0, 0, 0, 0, //
                                    0, 1, 1, 1, 0, //
                                    0, 0, 0, 0, 0};

static gw_grid *grid;
static gw_searcher *searcher;
static gw_point path[AREA];
static gw_result result;

static int is_at(gw_point point, int32_t x, int32_t y) { return point.x == x && point.y == y; }

static int costs(double cost) { return fabs(result.cost - cost) < 1e-3; }

static gw_status search(gw_options options, int32_t from_x, int32_t to_x) {
    options.size = sizeof options;
    return gw_search(searcher, grid, &options, from_x, 0, to_x, 0, path, AREA, &result);
}

static void look(void) {
    int32_t count;
    gw_point blocker;
    EXPECT(gw_field_of_view(searcher, grid, NULL, 0, 0, 1, path, AREA, &count) == GW_OK && count == 3);
    EXPECT(is_at(path[0], 0, 0) && is_at(path[1], 1, 0) && is_at(path[2], 0, 1));
    EXPECT(gw_field_of_view(searcher, grid, NULL, 0, 0, -1, path, AREA, &count) == GW_ERROR_VIEW_RADIUS);
    EXPECT(gw_grid_sees(grid, NULL, 2, 0, 2, 2, &blocker) == GW_NO_PATH && is_at(blocker, 2, 1));
    EXPECT(gw_grid_sees(grid, NULL, 0, 0, 4, 0, &blocker) == GW_OK && is_at(blocker, -1, -1));
}

static void keep_a_field(void) {
    const gw_point goals[] = {{0, 0}, {4, 0}}, unit = {1, 0};
    const float queues[] = {10, 1};
    const gw_options options = {.size = sizeof options, .goal_costs = queues, .goal_cost_count = 2};
    gw_field *field;
    EXPECT(gw_field_create(NULL, &field) == GW_OK && gw_field_update(field, grid, 1) == GW_ERROR_NO_AIM);
    EXPECT(gw_field_aim(field, grid, &options, goals, 2) == GW_OK && gw_field_bytes(field) > 0);

    float cost[AREA];
    uint8_t direction[AREA];
    gw_point waypoint;
    EXPECT(gw_field_ask(field, grid, &unit, 1, cost, direction, &waypoint) == GW_OK && cost[0] == 4);
    EXPECT(direction[0] == GW_EAST && waypoint.x > unit.x && waypoint.y == 0);

    const uint8_t wall = 1;
    EXPECT(gw_grid_write(grid, 2, 0, &wall, 1, 1, 0) == GW_OK);
    EXPECT(gw_field_path(field, grid, 1, 0, path, AREA, &result) == GW_OK && costs(10) && result.goal == 1);
    EXPECT(gw_grid_write(grid, 2, 0, CELLS, 1, 1, 0) == GW_OK);

    int32_t goal[AREA];
    while (gw_field_update(field, grid, 1) == GW_IN_PROGRESS) continue;
    EXPECT(gw_field_read(field, grid, cost, direction, goal, AREA) == GW_OK && cost[0] == 5 && goal[0] == 1);
    EXPECT(isinf(cost[WIDTH + 1]) && direction[WIDTH + 1] == GW_NO_DIRECTION && goal[WIDTH + 1] == -1);
    EXPECT(gw_field_aim(field, grid, NULL, NULL, 0) == GW_OK);
    EXPECT(gw_field_path(field, grid, 1, 0, path, AREA, &result) == GW_NO_PATH);
    gw_field_destroy(field);
}

static void move_a_crowd(void) {
    const gw_pair units[] = {{{0, 0}, {4, 0}}, {{4, 0}, {0, 0}}}, heap[] = {{{0, 0}, {4, 0}}, {{0, 0}, {4, 2}}};
    gw_crowd *crowd;
    gw_point next[2];
    EXPECT(gw_crowd_create(NULL, &crowd) == GW_OK);
    EXPECT(gw_crowd_step(crowd, grid, NULL, heap, 2, next) == GW_ERROR_SHARED_START);
    EXPECT(gw_crowd_unit_at_fault(crowd) == 1);
    EXPECT(gw_crowd_step(crowd, grid, NULL, units, 2, next) == GW_OK && gw_crowd_unit_at_fault(crowd) == -1);
    for (int unit = 0; unit < 2; unit++) EXPECT(abs(next[unit].x - units[unit].start.x) + next[unit].y <= 1);

    gw_status status = gw_crowd_begin(crowd, grid, NULL, units, 2);
    while (status == GW_IN_PROGRESS) status = gw_crowd_advance(crowd, grid, 1000);
    EXPECT(status == GW_OK && gw_crowd_bytes(crowd) > 0);
    EXPECT(gw_crowd_path(crowd, 1, path, 1, &result) == GW_BUFFER_TOO_SMALL);
    EXPECT(is_at(path[0], 4, 0) && is_at(result.end, 0, 0) && result.length >= 5);
    EXPECT(gw_crowd_path(crowd, 2, path, AREA, &result) == GW_ERROR_UNKNOWN_UNIT);
    gw_crowd_destroy(crowd);
}

static void pay(void) {
    EXPECT(search((gw_options){.turn_cost = 10, .facing = GW_FACING(GW_WEST)}, 0, 1) == GW_OK && costs(21));

    const float own = 2.5f, heights[] = {1, 3};
    EXPECT(gw_grid_write_costs(grid, 0, 1, 0, &own, 1, 1, 0) == GW_OK);
    EXPECT(search((gw_options){0}, 0, 1) == GW_OK && costs(2.5));

    const gw_rules hiker = {.size = sizeof hiker, .pricing = GW_PRICE_MEAN, .climb_cost = 4, .descent_cost = 0.5f,
                            .max_climb = 2, .max_drop = 3, .reserved = 0};
    EXPECT(gw_grid_set_rules(grid, 0, &hiker) == GW_OK && gw_grid_write_heights(grid, 1, 0, heights, 2, 1, 0) == GW_OK);
    while (gw_grid_prepare(grid, 0, 100) == GW_IN_PROGRESS) continue;
    EXPECT(search((gw_options){0}, 0, 1) == GW_OK && costs(1.75 + 4));
    EXPECT(search((gw_options){0}, 2, 3) == GW_OK && costs(1 + 1.5));
    // The cliff is too high to climb, so the way back leads round the wall.
    EXPECT(search((gw_options){0}, 3, 2) == GW_OK && result.length == 12);
}

static void bake(void) {
    gw_index *index;
    EXPECT(gw_index_build(grid, NULL, &index) == GW_OK && gw_index_contents(index) <= GW_INDEX_HIERARCHY);
    EXPECT(gw_index_search(searcher, index, NULL, 0, 0, 1, 0, path, AREA, &result) == GW_OK && costs(1.75 + 4));
    gw_index_destroy(index);
}

int main(void) {
    EXPECT(gw_version() >= GW_VERSION && gw_grid_create(CELLS, WIDTH, HEIGHT, 0, NULL, NULL, &grid) == GW_OK);
    EXPECT(gw_searcher_create(NULL, &searcher) == GW_OK);
    look();
    keep_a_field();
    move_a_crowd();
    pay();
    bake();
    gw_searcher_destroy(searcher);
    gw_grid_destroy(grid);
    return 0;
}
