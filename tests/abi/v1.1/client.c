// A program written against 1.1, which calls every function and sets every field that 1.1 added.

#include "../v1.0/expect.h"

#include <gridwave.h>

#include <string.h>

// Two floors with a row of wall between them. Byte 2 is mud, and byte 3 a ledge that cannot be left westward.
enum { WIDTH = 5, HEIGHT = 4, AREA = WIDTH * HEIGHT };
static const uint8_t CELLS[AREA] = {0, 0, 2, 0, 0, //
                                    0, 0, 0, 3, 0, //
                                    1, 1, 1, 1, 1, //
                                    0, 0, 0, 0, 0};
static const uint16_t COSTS[256] = {1, 0, 1000, 1};
static const uint16_t BARRIERS[256] = {[3] = GW_NO_EXIT(GW_WEST)};
static const gw_rules RULES = {.size = sizeof RULES, .wide_costs = COSTS, .barriers = BARRIERS};
static const gw_link STAIRS = {{4, 0}, {4, 3}, 10};
static const gw_pair PAIRS[] = {{{0, 0}, {1, 0}}, {{0, 0}, {WIDTH, 0}}, {{0, 0}, {4, 3}}};

static gw_grid *grid;
static gw_searcher *searcher;
static gw_point path[AREA];
static gw_result result;

static int is_at(gw_point point, int32_t x, int32_t y) { return point.x == x && point.y == y; }

static gw_status search_from_corner(gw_options options, int32_t x, int32_t y) {
    options.size = sizeof options;
    return gw_search(searcher, grid, &options, 0, 0, x, y, path, AREA, &result);
}

static void expect_answers(gw_status status, const gw_answer *answers) {
    EXPECT(status == GW_OK && answers[0].result.length == 2 && answers[1].status == GW_ERROR_GOAL_OUTSIDE);
    EXPECT(answers[2].offset == 2 && answers[2].result.cost == 17 && is_at(path[9], 4, 3));
}

static void ask_the_grid(void) {
    int32_t width, height;
    uint32_t region;
    gw_point next;
    EXPECT(gw_grid_size(grid, &width, &height) == GW_OK && width == WIDTH && height == HEIGHT);
    EXPECT(gw_grid_region(grid, 0, 2, 3, &region) == GW_OK && region == 3 * WIDTH);
    EXPECT(gw_grid_step(grid, 0, 4, 0, GW_FIRST_LINK, &next) == GW_OK && is_at(next, 4, 3));
    EXPECT(gw_grid_step(grid, 0, 0, 0, GW_NORTH, &next) == GW_NO_PATH && is_at(next, -1, -1));
    EXPECT(gw_grid_connected(grid, 0, 0, 0, 2, 2) == GW_GOAL_BLOCKED);
    const gw_status back_up = gw_grid_connected(grid, 0, 0, 3, 0, 0);
    EXPECT(back_up == GW_UNSURE || back_up == GW_NO_PATH);
    EXPECT(gw_grid_line_of_sight(grid, 0, 0, 3, 4, 3) == GW_OK);
    EXPECT(gw_grid_line_of_sight(grid, 0, 0, 1, 4, 1) == GW_NO_PATH);
}

static void search_paths(void) {
    int32_t links[8];
    EXPECT(search_from_corner((gw_options){.flags = GW_STRAIGHT}, 4, 3) == GW_OK && result.cost == 17);
    EXPECT(gw_searcher_links(searcher, links, 7) == GW_BUFFER_TOO_SMALL);
    EXPECT(gw_searcher_links(searcher, links, 8) == GW_OK && links[6] == -1 && links[7] == 0);
    EXPECT(search_from_corner((gw_options){.shape = GW_SHAPE_TAUT}, 1, 1) == GW_OK && result.length == 2);
    EXPECT(search_from_corner((gw_options){.flags = GW_ADJACENT}, 0, 2) == GW_OK && is_at(result.end, 0, 1));
    EXPECT(search_from_corner((gw_options){.goal_radius = 3}, 4, 0) == GW_OK && is_at(result.end, 1, 0));

    const uint8_t marks[HEIGHT][WIDTH + 1] = {{0, GW_OVERLAY_WALL}, {7, 0, GW_OVERLAY_STOP}};
    const gw_options marked = {.overlay = marks[0], .overlay_stride = WIDTH + 1, .overlay_length = sizeof marks};
    EXPECT(search_from_corner(marked, 2, 1) == GW_OK && result.cost == 10);
    EXPECT(search_from_corner(marked, 4, 1) == GW_NO_PATH);

    const gw_point goals[] = {{0, 3}, {2, 1}};
    gw_answer answers[3];
    EXPECT(gw_search_nearest(searcher, grid, NULL, 0, 0, goals, 2, path, AREA, &result) == GW_OK && result.goal == 1);
    expect_answers(gw_search_batch(searcher, grid, NULL, PAIRS, 3, path, AREA, answers), answers);

    EXPECT(gw_search_begin_nearest(searcher, grid, NULL, 0, 0, goals, 2) == GW_IN_PROGRESS);
    EXPECT(gw_search_begin(searcher, grid, NULL, 4, 1, 2, 1) == GW_IN_PROGRESS);
    while (gw_search_advance(searcher, grid, 1) == GW_IN_PROGRESS) continue;
    EXPECT(gw_searcher_path(searcher, path, AREA, &result) == GW_OK && result.cost == 1003);
}

static void flood(void) {
    float costs[AREA];
    uint8_t directions[AREA];
    EXPECT(gw_flow_field(searcher, grid, NULL, &STAIRS.to, 1, costs, directions, AREA) == GW_OK && costs[0] == 17);
    EXPECT(directions[4] == GW_FIRST_LINK && directions[15] == GW_EAST && directions[19] == GW_NO_DIRECTION);
    gw_reach range[WIDTH];
    int32_t count;
    EXPECT(gw_movement_range(searcher, grid, NULL, 0, 3, range, WIDTH, &count) == GW_OK && count == WIDTH);
    EXPECT(is_at(range[4].point, 4, 3) && range[4].cost == 4);
}

static void bake(uint32_t effort) {
    const gw_index_options options = {.size = sizeof options, .effort = effort};
    gw_index *built, *loaded;
    uint64_t length;
    EXPECT(gw_index_build(grid, &options, &built) == GW_OK);
    EXPECT(gw_index_save(built, NULL, 0, &length) == GW_BUFFER_TOO_SMALL);
    uint8_t *stored = malloc((size_t)length);
    EXPECT(gw_index_save(built, stored, length, &length) == GW_OK);
    EXPECT(gw_index_load(stored, length, NULL, &loaded) == GW_OK && gw_index_bytes(loaded) > 0);
    free(stored);
    gw_index_destroy(built);

    int32_t side;
    gw_answer answers[3];
    EXPECT(gw_index_size(loaded, &side, &side) == GW_OK && (side == WIDTH || side == HEIGHT));
    EXPECT(gw_index_search(searcher, loaded, NULL, 0, 0, 0, 3, path, AREA, &result) == GW_OK && result.cost == 21);
    expect_answers(gw_index_search_batch(searcher, loaded, NULL, PAIRS, 3, path, AREA, answers), answers);
    gw_index_destroy(loaded);
}

static void edit(void) {
    // The library must fill a struct of this release's size, and stop there.
    struct {
        gw_rules rules;
        uint64_t after;
    } read = {.rules.size = sizeof read.rules, .after = 77};
    uint16_t costs[256], barriers[256];
    EXPECT(gw_grid_rules(grid, 0, &read.rules, costs, barriers) == GW_OK && read.after == 77);
    EXPECT(read.rules.size == sizeof read.rules && read.rules.wide_costs == costs && read.rules.barriers == barriers);
    EXPECT(memcmp(costs, COSTS, sizeof costs) == 0 && memcmp(barriers, BARRIERS, sizeof barriers) == 0);

    uint32_t tall;
    read.rules.agent_height = 2;
    EXPECT(gw_grid_add_profile(grid, &read.rules, &tall) == GW_OK && gw_grid_profile_count(grid) == 2);
    EXPECT(search_from_corner((gw_options){.profile = tall}, 0, 1) == GW_GOAL_BLOCKED);

    const gw_rules ring = {.size = sizeof ring, .moves = GW_MOVES_HEX_ODD_ROWS, .wrap = GW_WRAP_X};
    EXPECT(gw_grid_set_rules(grid, 0, &ring) == GW_OK && gw_grid_write(grid, 4, 2, CELLS, 1, 1, 0) == GW_OK);
    EXPECT(search_from_corner((gw_options){0}, 4, 2) == GW_OK && result.cost == 2);
}

int main(void) {
    EXPECT(gw_version() >= GW_VERSION && strcmp(gw_status_message(GW_UNSURE), gw_status_message(1000)) != 0);
    EXPECT(gw_find_path(CELLS, WIDTH, HEIGHT, 0, &RULES, 0, 0, 2, 0, path, AREA, &result) == GW_OK);
    EXPECT(result.cost == 1001 && gw_grid_create(CELLS, WIDTH, HEIGHT, 0, &RULES, NULL, &grid) == GW_OK);
    EXPECT(gw_grid_set_links(grid, 0, &STAIRS, 1) == GW_OK && gw_grid_bytes(grid) > AREA);
    EXPECT(gw_searcher_create(NULL, &searcher) == GW_OK && gw_searcher_reserve(searcher, grid) == GW_OK);
    EXPECT(gw_searcher_bytes(searcher) > 0);
    ask_the_grid();
    search_paths();
    flood();
    bake(GW_EFFORT_FULL);
    bake(GW_EFFORT_QUICK);
    edit();
    gw_searcher_destroy(searcher);
    gw_grid_destroy(grid);
    return 0;
}
