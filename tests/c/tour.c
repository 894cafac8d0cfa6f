// A client of the whole ABI. Outputs are exact-sized heap blocks, for Valgrind to watch.

#include "tour.h"
#include "expect.h"

#include <gridwave.h>

#include <math.h>
#include <string.h>

typedef enum { SERPENTINE, RUBBLE, OPEN, LAYOUTS } layout;
enum { FLOOR, WALL, MUD };

static const uint8_t MUDDY[256] = {[FLOOR] = 1, [MUD] = 3};
static const uint8_t DRY[256] = {[FLOOR] = 1, [MUD] = 1};

// The map is wider than it is high, so that swapped coordinates show. Every layout joins the two far corners.
typedef struct {
    uint8_t *cells;
    int32_t width, height, area;
    gw_point goal, *path;
    gw_grid *grid;
    gw_searcher *searcher;
    double cost;
} scene;

static void *array(size_t count, size_t size) {
    void *block = malloc(count * size);
    EXPECT(block);
    return block;
}

static void *counted_allocate(void *held, size_t size, size_t align) {
    EXPECT(size > 0 && align <= 8);
    *(uint64_t *)held += size;
    return malloc(size);
}

static void counted_release(void *held, void *block, size_t size, size_t align) {
    EXPECT(align <= 8);
    *(uint64_t *)held -= size;
    free(block);
}

static int32_t record_progress(void *last, double fraction) {
    EXPECT(fraction >= *(double *)last && fraction <= 1);
    *(double *)last = fraction;
    return 0;
}

static int32_t cancel(void *user, double fraction) {
    (void)user;
    (void)fraction;
    return 1;
}

static int near(double a, double b) { return fabs(a - b) <= 1e-5 * b; }

static int same(gw_point a, gw_point b) { return a.x == b.x && a.y == b.y; }

static uint8_t *draw(layout kind, int32_t width, int32_t height) {
    uint8_t *cells = array((size_t)(width * height), 1);
    uint32_t random = 1;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            random = random * 1664525 + 1013904223;
            uint32_t tenth = (random >> 16) % 10;
            uint8_t cell = FLOOR;
            if (kind == SERPENTINE && y % 2 == 1 && x != (y % 4 == 1 ? width - 1 : 0)) cell = WALL;
            if (kind == RUBBLE && x > 0 && y < height - 1) cell = tenth < 2 ? WALL : tenth < 4 ? MUD : FLOOR;
            cells[y * width + x] = cell;
        }
    }
    return cells;
}

static void expect_path(const scene *s, const gw_point *path, gw_result result) {
    EXPECT(near(result.cost, s->cost) && result.goal == 0 && same(result.end, s->goal));
    EXPECT(same(path[0], (gw_point){0, 0}) && same(path[result.length - 1], s->goal));
    for (int32_t i = 0; i < result.length; i++) EXPECT(s->cells[path[i].y * s->width + path[i].x] != WALL);
}

static void expect_batch(const scene *s, const gw_answer *answers) {
    EXPECT(answers[0].status == GW_OK && answers[0].result.length == 1 && answers[1].status == GW_ERROR_GOAL_OUTSIDE);
    EXPECT(answers[2].status == GW_OK && answers[2].offset == 1);
    expect_path(s, s->path + 1, answers[2].result);
}

static void visit_paths(const scene *s) {
    gw_result result;
    for (uint32_t shape = GW_SHAPE_CELLS; shape <= GW_SHAPE_TAUT; shape++) {
        const gw_options options = {.size = sizeof options, .shape = shape};
        EXPECT(gw_search(s->searcher, s->grid, &options, 0, 0, s->goal.x, s->goal.y, NULL, 0, &result) ==
               GW_BUFFER_TOO_SMALL);
        gw_point *path = array((size_t)result.length, sizeof *path);
        EXPECT(gw_searcher_path(s->searcher, path, result.length, &result) == GW_OK);
        expect_path(s, path, result);
        free(path);
    }
    const gw_point goals[] = {s->goal, s->goal};
    const gw_options direct = {.size = sizeof direct, .flags = GW_STRAIGHT};
    EXPECT(gw_search_nearest(s->searcher, s->grid, &direct, 0, 0, goals, 2, s->path, s->area, &result) == GW_OK);
    expect_path(s, s->path, result);

    const gw_pair pairs[] = {{{0, 0}, {0, 0}}, {{0, 0}, {s->width, 0}}, {{0, 0}, s->goal}};
    gw_answer answers[3];
    EXPECT(gw_search_batch(s->searcher, s->grid, NULL, pairs, 3, s->path, s->area, answers) == GW_OK);
    expect_batch(s, answers);
}

static void visit_slices(const scene *s) {
    for (int nearest = 0; nearest < 2; nearest++) {
        gw_status status = nearest ? gw_search_begin_nearest(s->searcher, s->grid, NULL, 0, 0, &s->goal, 1)
                                   : gw_search_begin(s->searcher, s->grid, NULL, 0, 0, s->goal.x, s->goal.y);
        EXPECT(status == GW_IN_PROGRESS);
        while (status == GW_IN_PROGRESS) status = gw_search_advance(s->searcher, s->grid, 50);
        gw_result result;
        EXPECT(status == GW_OK && gw_searcher_path(s->searcher, s->path, s->area, &result) == GW_OK);
        expect_path(s, s->path, result);
    }
}

static void visit_floods(const scene *s) {
    float *costs = array((size_t)s->area, sizeof *costs);
    uint8_t *directions = array((size_t)s->area, 1);
    EXPECT(gw_flow_field(s->searcher, s->grid, NULL, &s->goal, 1, costs, directions, s->area) == GW_OK);
    EXPECT(near(costs[0], s->cost) && directions[0] <= 2 && directions[s->area - 1] == GW_NO_DIRECTION);
    int32_t reachable = 0, count;
    for (int32_t i = 0; i < s->area; i++) reachable += !isinf(costs[i]);
    free(costs);
    free(directions);

    gw_reach *range = array((size_t)reachable, sizeof *range);
    EXPECT(gw_movement_range(s->searcher, s->grid, NULL, 0, 0, range, reachable, &count) == GW_OK);
    EXPECT(count == reachable && same(range[0].point, (gw_point){0, 0}) && range[count - 1].cost >= s->cost * 0.999);
    free(range);

    gw_point blocker;
    EXPECT(gw_field_of_view(s->searcher, s->grid, NULL, 0, 0, INFINITY, s->path, s->area, &count) == GW_OK);
    const gw_point last = s->path[count - 1];
    EXPECT(count > 1 && same(s->path[0], (gw_point){0, 0}));
    EXPECT(gw_grid_sees(s->grid, NULL, 0, 0, last.x, last.y, &blocker) == GW_OK && blocker.x == -1);
}

static void visit_index(const scene *s, const gw_allocator *allocator) {
    gw_index *index;
    double progress = 0;
    gw_index_options options = {.size = sizeof options, .allocator = allocator, .progress = cancel, .user = &progress};
    EXPECT(gw_index_build(s->grid, &options, &index) == GW_ERROR_CANCELLED && !index);
    options.progress = record_progress;
    EXPECT(gw_index_build(s->grid, &options, &index) == GW_OK && progress == 1 && gw_index_bytes(index) > 0);

    uint64_t length;
    EXPECT(gw_index_save(index, NULL, 0, &length) == GW_BUFFER_TOO_SMALL);
    uint8_t *bytes = array(length, 1);
    EXPECT(gw_index_save(index, bytes, length, &length) == GW_OK);
    gw_index_destroy(index);
    EXPECT(gw_index_load(bytes, length - 1, allocator, &index) == GW_ERROR_INDEX_TRUNCATED && !index);
    EXPECT(gw_index_load(bytes, length, allocator, &index) == GW_OK);
    free(bytes);

    int32_t width, height;
    EXPECT(gw_index_contents(index) <= GW_INDEX_HIERARCHY && gw_index_contents(NULL) == GW_INDEX_MAP_ONLY);
    EXPECT(gw_index_size(index, &width, &height) == GW_OK && width == s->width && height == s->height);
    gw_result result;
    for (uint32_t shape = GW_SHAPE_CELLS; shape <= GW_SHAPE_TAUT; shape++) {
        const gw_options query = {.size = sizeof query, .shape = shape};
        EXPECT(gw_index_search(s->searcher, index, &query, 0, 0, s->goal.x, s->goal.y, s->path, s->area, &result) ==
               GW_OK);
        expect_path(s, s->path, result);
    }
    const gw_options short_walk = {.size = sizeof short_walk, .flags = GW_CLOSEST | GW_LIMIT_COST, .max_cost = 9};
    EXPECT(gw_index_search(s->searcher, index, &short_walk, 0, 0, s->goal.x, s->goal.y, s->path, s->area, &result) ==
           GW_PARTIAL);
    const gw_pair pairs[] = {{{0, 0}, {0, 0}}, {{0, 0}, {s->width, 0}}, {{0, 0}, s->goal}};
    gw_answer answers[3];
    EXPECT(gw_index_search_batch(s->searcher, index, NULL, pairs, 3, s->path, s->area, answers) == GW_OK);
    expect_batch(s, answers);
    gw_index_destroy(index);
}

// Every path enters the goal, so a mark there adds to its cost or blocks it.
static void visit_overlay(const scene *s) {
    uint8_t *overlay = memset(array((size_t)s->area, 1), 0, (size_t)s->area);
    gw_options options = {.size = sizeof options, .overlay = overlay, .overlay_length = (size_t)s->area};
    gw_result result;
    overlay[s->area - 1] = 100;
    EXPECT(gw_search(s->searcher, s->grid, &options, 0, 0, s->goal.x, s->goal.y, s->path, s->area, &result) == GW_OK);
    EXPECT(result.cost > s->cost + 99);

    overlay[s->area - 1] = GW_OVERLAY_WALL;
    options.flags = GW_ADJACENT;
    gw_status status = gw_search_begin(s->searcher, s->grid, &options, 0, 0, s->goal.x, s->goal.y);
    free(overlay); // a sliced search has its own copy
    while (status == GW_IN_PROGRESS) status = gw_search_advance(s->searcher, s->grid, 50);
    EXPECT(status == GW_OK && gw_searcher_path(s->searcher, s->path, s->area, &result) == GW_OK);
    EXPECT(result.cost < s->cost && result.end.x >= s->goal.x - 1 && result.end.y >= s->goal.y - 1);
}

// Takes profile 0 through a link, a seam and a barrier, and then gives it its rules back.
static void visit_worlds(const scene *s) {
    int32_t width, height;
    uint32_t region;
    EXPECT(gw_grid_size(s->grid, &width, &height) == GW_OK && width == s->width && height == s->height);
    EXPECT(gw_grid_region(s->grid, 0, s->goal.x, s->goal.y, &region) == GW_OK && region == 0);

    const gw_link portal = {{0, 0}, s->goal, 2};
    gw_result result;
    gw_point next;
    EXPECT(gw_grid_set_links(s->grid, 0, &portal, 1) == GW_OK);
    EXPECT(gw_grid_step(s->grid, 0, 0, 0, GW_FIRST_LINK, &next) == GW_OK && same(next, s->goal));
    EXPECT(gw_search(s->searcher, s->grid, NULL, 0, 0, s->goal.x, s->goal.y, s->path, 2, &result) == GW_OK);
    int32_t *links = array(2, sizeof *links);
    EXPECT(result.cost == 3 && gw_searcher_links(s->searcher, links, 2) == GW_OK && links[0] == -1 && links[1] == 0);
    free(links);
    EXPECT(gw_grid_set_links(s->grid, 0, NULL, 0) == GW_OK);

    uint16_t *costs = array(256, sizeof *costs), *barriers = array(256, sizeof *barriers);
    gw_rules rules = {.size = sizeof rules};
    EXPECT(gw_grid_rules(s->grid, 0, &rules, costs, barriers) == GW_OK && costs[FLOOR] == 1 && costs[WALL] == 0);
    gw_rules round = rules;
    round.moves = GW_MOVES_HEX_ODD_ROWS;
    round.wrap = GW_WRAP_X;
    barriers[FLOOR] = GW_NO_EXIT(GW_NORTH_EAST);
    EXPECT(gw_grid_set_rules(s->grid, 0, &round) == GW_OK);
    EXPECT(gw_search(s->searcher, s->grid, NULL, 0, s->goal.y, s->goal.x, s->goal.y, s->path, 2, &result) == GW_OK);
    barriers[FLOOR] = 0;
    EXPECT(result.cost == 1 && gw_grid_set_rules(s->grid, 0, &rules) == GW_OK && gw_grid_profile_count(s->grid) == 1);
    free(costs);
    free(barriers);
}

// On a grid of its own, as costs and heights cannot be taken away again.
static void visit_hills(const scene *s, uint32_t moves, const gw_allocator *allocator) {
    gw_rules rules = {.size = sizeof rules, .moves = moves, .costs = DRY, .pricing = GW_PRICE_MEAN, .climb_cost = 2};
    gw_grid *grid;
    gw_result flat, hilly, turning;
    const gw_point goal = s->goal;
    EXPECT(gw_grid_create(s->cells, s->width, s->height, 0, &rules, allocator, &grid) == GW_OK);
    EXPECT(gw_search(s->searcher, grid, NULL, 0, 0, goal.x, goal.y, s->path, s->area, &flat) == GW_OK);

    // The second round writes into what the first one made.
    float *values = array((size_t)s->area, sizeof *values);
    for (int round = 0; round < 2; round++) {
        for (int32_t i = 0; i < s->area; i++) values[i] = 2;
        EXPECT(gw_grid_write_costs(grid, 0, 0, 0, values, s->width, s->height, 0) == GW_OK);
        for (int32_t i = 0; i < s->area; i++) values[i] = i == s->area - 1 ? 5 : 0;
        EXPECT(gw_grid_write_heights(grid, 0, 0, values, s->width, s->height, 0) == GW_OK);
    }
    free(values);
    EXPECT(gw_search(s->searcher, grid, NULL, 0, 0, goal.x, goal.y, s->path, s->area, &hilly) == GW_OK);
    EXPECT(near(hilly.cost, 2 * flat.cost + 10));

    const gw_options options = {.size = sizeof options, .turn_cost = 1, .facing = GW_FACING(GW_WEST)};
    EXPECT(gw_search(s->searcher, grid, &options, 0, 0, goal.x, goal.y, s->path, s->area, &turning) == GW_OK);
    EXPECT(turning.cost > hilly.cost + 0.5);

    rules.max_climb = 4;
    EXPECT(gw_grid_set_rules(grid, 0, &rules) == GW_OK);
    EXPECT(gw_search(s->searcher, grid, NULL, 0, 0, goal.x, goal.y, s->path, s->area, &hilly) == GW_NO_PATH);
    gw_grid_destroy(grid);
}

static void visit_crowd(const scene *s, const gw_allocator *allocator) {
    gw_crowd *crowd;
    const gw_pair unit = {{0, 0}, s->goal};
    gw_point *next = array(1, sizeof *next);
    EXPECT(gw_crowd_create(allocator, &crowd) == GW_OK);
    EXPECT(gw_crowd_step(crowd, s->grid, NULL, &unit, 1, next) == GW_OK && !same(*next, unit.start));
    free(next);

    gw_status status = gw_crowd_begin(crowd, s->grid, NULL, &unit, 1);
    while (status == GW_IN_PROGRESS) status = gw_crowd_advance(crowd, s->grid, 1000);
    gw_result result;
    EXPECT(status == GW_OK && gw_crowd_path(crowd, 0, s->path, s->area, &result) == GW_OK);
    EXPECT(same(result.end, s->goal) && gw_crowd_bytes(crowd) > 0 && gw_crowd_unit_at_fault(crowd) == -1);
    gw_crowd_destroy(crowd);
}

static void visit_prepared(const scene *s) {
    gw_status status = GW_IN_PROGRESS;
    while (status == GW_IN_PROGRESS) status = gw_grid_prepare(s->grid, 0, 1000);
    EXPECT(status == GW_OK);
    visit_slices(s);
}

static void visit_edits(const scene *s) {
    const gw_rules large = {.size = sizeof large, .moves = GW_MOVES_8, .agent_size = 3};
    uint32_t profile;
    EXPECT(gw_grid_add_profile(s->grid, &large, &profile) == GW_OK && profile == 1);
    EXPECT(gw_grid_connected(s->grid, 0, 0, 0, s->goal.x, s->goal.y) == GW_OK);

    const uint8_t clearing[3 * 8] = {FLOOR};
    EXPECT(gw_grid_write(s->grid, 0, 0, clearing, 8, 3, 0) == GW_OK);
    EXPECT(gw_grid_line_of_sight(s->grid, profile, 0, 0, 5, 0) == GW_OK);

    uint8_t *wall = memset(array((size_t)s->width, 1), WALL, (size_t)s->width);
    EXPECT(gw_grid_write(s->grid, 0, s->height / 2, wall, s->width, 1, 0) == GW_OK);
    free(wall);
    EXPECT(gw_grid_connected(s->grid, 0, 0, 0, s->goal.x, s->goal.y) == GW_NO_PATH);
    EXPECT(gw_grid_line_of_sight(s->grid, 0, 0, 0, s->goal.x, s->goal.y) == GW_NO_PATH);
    for (uint32_t unit = 0; unit <= profile; unit++) {
        const gw_options options = {.size = sizeof options, .profile = unit, .flags = GW_CLOSEST};
        gw_result result;
        EXPECT(gw_search(s->searcher, s->grid, &options, 0, 0, s->goal.x, s->goal.y, s->path, s->area, &result) ==
               GW_PARTIAL);
        EXPECT(result.goal == -1 && result.end.y < s->height / 2);
    }
}

static void visit_kept_field(const scene *s, const gw_allocator *allocator) {
    const gw_point corner = {0, 0};
    const float on_arrival = 2;
    const gw_options options = {
        .size = sizeof options, .shape = GW_SHAPE_TAUT, .goal_costs = &on_arrival, .goal_cost_count = 1};
    int32_t *goals = array((size_t)s->area, sizeof *goals);
    gw_field *field;
    gw_result result;
    gw_point waypoint;
    uint8_t direction;
    float cost;
    EXPECT(gw_field_create(allocator, &field) == GW_OK);
    EXPECT(gw_field_aim(field, s->grid, &options, &s->goal, 1) == GW_OK);
    EXPECT(gw_field_update(field, s->grid, 1) == GW_IN_PROGRESS);
    EXPECT(gw_field_ask(field, s->grid, &corner, 1, &cost, &direction, &waypoint) == GW_OK);
    EXPECT(near(cost, s->cost + 2) && direction != GW_NO_DIRECTION && waypoint.x + waypoint.y > 0);

    // The field is mended twice: with a wall on the waypoint, and without.
    const uint8_t *was = &s->cells[waypoint.y * s->width + waypoint.x], wall = WALL;
    EXPECT(gw_grid_write(s->grid, waypoint.x, waypoint.y, &wall, 1, 1, 0) == GW_OK);
    EXPECT(gw_field_update(field, s->grid, INT32_MAX) == GW_OK);
    EXPECT(gw_grid_write(s->grid, waypoint.x, waypoint.y, was, 1, 1, 0) == GW_OK);
    EXPECT(gw_field_path(field, s->grid, 0, 0, s->path, s->area, &result) == GW_OK && near(result.cost, s->cost + 2));
    EXPECT(gw_field_read(field, s->grid, NULL, NULL, goals, s->area) == GW_OK && goals[0] == 0);
    EXPECT(gw_field_bytes(field) > 0);
    gw_field_destroy(field);
    free(goals);
}

static void visit(layout kind, int32_t side, uint32_t moves, const uint8_t *costs) {
    scene s = {.width = side + 6, .height = side, .area = (side + 6) * side, .goal = {side + 5, side - 1}};
    s.cells = draw(kind, s.width, s.height);
    s.path = array((size_t)s.area, sizeof *s.path);
    const gw_rules rules = {.size = sizeof rules, .moves = moves, .costs = costs};
    gw_result result;
    EXPECT(gw_find_path(s.cells, s.width, s.height, 0, &rules, 0, 0, s.goal.x, s.goal.y, s.path, s.area, &result) ==
           GW_OK);
    s.cost = result.cost;
    expect_path(&s, s.path, result);
    if (kind == OPEN) EXPECT(near(s.cost, 6 + (side - 1) * (moves == GW_MOVES_4 ? 2 : 1.41421356)));

    uint64_t held = 0;
    const gw_allocator allocator = {counted_allocate, counted_release, &held};
    EXPECT(gw_grid_create(s.cells, s.width, s.height, 0, &rules, &allocator, &s.grid) == GW_OK);
    EXPECT(gw_searcher_create(&allocator, &s.searcher) == GW_OK);
    if (kind == RUBBLE) EXPECT(gw_searcher_reserve(s.searcher, s.grid) == GW_OK);
    visit_paths(&s);
    visit_slices(&s);
    visit_floods(&s);
    visit_kept_field(&s, &allocator);
    if (moves <= GW_MOVES_8) visit_index(&s, &allocator);
    visit_overlay(&s);
    visit_worlds(&s);
    if (kind == RUBBLE) visit_hills(&s, moves, &allocator);
    if (kind == RUBBLE) visit_crowd(&s, &allocator);
    if (kind == RUBBLE && moves == GW_MOVES_8) visit_prepared(&s);
    visit_edits(&s);
    EXPECT(held == gw_grid_bytes(s.grid) + gw_searcher_bytes(s.searcher));
    gw_searcher_destroy(s.searcher);
    gw_grid_destroy(s.grid);
    EXPECT(held == 0);
    free(s.path);
    free(s.cells);
}

void tour(int32_t side) {
    EXPECT(gw_version() >= GW_VERSION);
    EXPECT(strcmp(gw_status_message(GW_NO_PATH), gw_status_message(GW_ERROR_MAP_SIZE)) != 0);
    for (uint32_t moves = GW_MOVES_4; moves <= GW_MOVES_8_SQUEEZE; moves++) {
        for (layout kind = 0; kind < LAYOUTS; kind++) visit(kind, side, moves, DRY);
        visit(RUBBLE, side, moves, MUDDY);
    }
}
