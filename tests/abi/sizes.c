// Passes each sized struct to each function that takes one, with `size` as older and newer headers would set it.

#define _DEFAULT_SOURCE
#include "../c/expect.h"

#include <gridwave.h>

#include <string.h>
#include <sys/mman.h>

enum { LARGEST_SIZE = 4096, ROOM = 1 << 16 };

// The first release's sizes, which stay valid when a struct grows.
enum { RULES_SIZE = 16 + sizeof(void *), OPTIONS_SIZE = 24, INDEX_OPTIONS_SIZE = 8 + 3 * sizeof(void *) };

static const uint8_t cells[4];
static gw_grid *grid;
static gw_index *built;
static gw_searcher *searcher;
static uint8_t *unreadable;

static void expect_rules(const void *rules, gw_status expected) {
    gw_point path[4];
    gw_result result;
    gw_grid *made;
    uint32_t profile;
    EXPECT(gw_find_path(cells, 2, 2, 0, rules, 0, 0, 1, 1, path, 4, &result) == expected);
    EXPECT(gw_grid_create(cells, 2, 2, 0, rules, NULL, &made) == expected);
    gw_grid_destroy(made);
    EXPECT(gw_grid_add_profile(grid, rules, &profile) == expected);
}

static void expect_options(const void *options, gw_status expected) {
    const gw_pair pair = {{0, 0}, {1, 1}};
    gw_point path[4];
    gw_result result;
    gw_answer answer;
    gw_reach range[4];
    float costs[4];
    int32_t count;
    EXPECT(gw_search(searcher, grid, options, 0, 0, 1, 1, path, 4, &result) == expected);
    EXPECT(gw_search_nearest(searcher, grid, options, 0, 0, &pair.goal, 1, path, 4, &result) == expected);
    EXPECT(gw_search_batch(searcher, grid, options, &pair, 1, path, 4, &answer) == expected);
    EXPECT(gw_flow_field(searcher, grid, options, &pair.goal, 1, costs, NULL, 4) == expected);
    EXPECT(gw_movement_range(searcher, grid, options, 0, 0, range, 4, &count) == expected);
    EXPECT(gw_index_search(searcher, built, options, 0, 0, 1, 1, path, 4, &result) == expected);
    EXPECT(gw_index_search_batch(searcher, built, options, &pair, 1, path, 4, &answer) == expected);
    const gw_status begun = expected == GW_OK ? GW_IN_PROGRESS : expected;
    EXPECT(gw_search_begin(searcher, grid, options, 0, 0, 1, 1) == begun);
    EXPECT(gw_search_begin_nearest(searcher, grid, options, 0, 0, &pair.goal, 1) == begun);
}

static void expect_index_options(const void *options, gw_status expected) {
    gw_index *made;
    EXPECT(gw_index_build(grid, options, &made) == expected);
    gw_index_destroy(made);
}

// A zeroed struct of `length` bytes that claims `size`. Reading past its end crashes.
static uint8_t *sized(uint32_t length, uint32_t size) {
    uint8_t *start = memset(unreadable - length, 0, length);
    return memcpy(start, &size, sizeof size);
}

static void try_sizes(void (*expect)(const void *, gw_status), uint32_t first_size, uint32_t current_size) {
    for (uint32_t size = 0; size < first_size; size++) expect(sized(8, size), GW_ERROR_STRUCT_SIZE);
    expect(sized(8, LARGEST_SIZE + 1), GW_ERROR_STRUCT_SIZE);
    expect(sized(8, UINT32_MAX), GW_ERROR_STRUCT_SIZE);
    expect(sized(first_size, first_size), GW_OK);
    expect(sized(current_size, current_size), GW_OK);

    const uint32_t newer_sizes[] = {current_size + 8, LARGEST_SIZE};
    for (int i = 0; i < 2; i++) {
        const uint32_t size = newer_sizes[i];
        expect(sized(size, size), GW_OK);
        for (uint32_t byte = current_size; byte < size; byte++) {
            uint8_t *newer = sized(size, size);
            newer[byte] = 1;
            expect(newer, GW_ERROR_UNKNOWN_FIELD);
        }
    }
}

int main(void) {
    uint8_t *pages = mmap(NULL, 2 * ROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(pages != MAP_FAILED);
    unreadable = pages + ROOM;
    EXPECT(mprotect(unreadable, ROOM, PROT_NONE) == 0);
    EXPECT(gw_grid_create(cells, 2, 2, 0, NULL, NULL, &grid) == GW_OK);
    EXPECT(gw_index_build(grid, NULL, &built) == GW_OK && gw_searcher_create(NULL, &searcher) == GW_OK);

    try_sizes(expect_rules, RULES_SIZE, sizeof(gw_rules));
    try_sizes(expect_options, OPTIONS_SIZE, sizeof(gw_options));
    try_sizes(expect_index_options, INDEX_OPTIONS_SIZE, sizeof(gw_index_options));

    gw_searcher_destroy(searcher);
    gw_index_destroy(built);
    gw_grid_destroy(grid);
    return 0;
}
