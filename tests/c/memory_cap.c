// Run under a `ulimit -v` that leaves room for the largest map and little else.

#define _DEFAULT_SOURCE
#include "expect.h"

#include <gridwave.h>

#include <sys/mman.h>

enum { SIDE = 32768, LAST = SIDE - 1, MOST_LINKS = 1 << 20 };

// The grid takes about half of what is left. Each of these calls needs more than the rest, and the objects still serve.
static void run_out_on_a_grid(const uint8_t *zeroes) {
    enum { WIDE = 3000 };
    const gw_rules rules = {.size = sizeof rules, .moves = GW_MOVES_8};
    const gw_point corner = {0, 0}, near = {9, 0};
    const float one = 1;
    gw_grid *grid;
    EXPECT(gw_grid_create(zeroes, WIDE, WIDE, 0, &rules, NULL, &grid) == GW_OK);
    EXPECT(gw_grid_write_costs(grid, 0, 0, 0, &one, 1, 1, 0) == GW_ERROR_OUT_OF_MEMORY);
    EXPECT(gw_grid_write_heights(grid, 0, 0, &one, 1, 1, 0) == GW_ERROR_OUT_OF_MEMORY);
    EXPECT(gw_grid_prepare(grid, 0, INT32_MAX) == GW_ERROR_OUT_OF_MEMORY);

    gw_field *field;
    float cost;
    EXPECT(gw_field_create(NULL, &field) == GW_OK && gw_field_aim(field, grid, NULL, &corner, 1) == GW_OK);
    EXPECT(gw_field_update(field, grid, INT32_MAX) == GW_ERROR_OUT_OF_MEMORY);
    EXPECT(gw_field_ask(field, grid, &near, 1, &cost, NULL, NULL) == GW_OK && cost == 9);
    gw_field_destroy(field);

    gw_crowd *crowd;
    gw_pair units[64];
    gw_point next[64];
    for (int32_t i = 0; i < 64; i++) units[i] = (gw_pair){{WIDE - 1, 40 * i}, {0, WIDE - 1 - 40 * i}};
    EXPECT(gw_crowd_create(NULL, &crowd) == GW_OK);
    EXPECT(gw_crowd_step(crowd, grid, NULL, units, 64, next) == GW_ERROR_OUT_OF_MEMORY && next[63].x == WIDE - 1);
    gw_crowd_destroy(crowd);
    gw_grid_destroy(grid);
}

int main(void) {
    const size_t area = (size_t)SIDE * SIDE;
    uint8_t *cells = mmap(NULL, area, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    EXPECT(cells != MAP_FAILED);
    // A wall with its gap at the far end, so that no search can get by with a straight walk.
    for (size_t x = 0; x < LAST; x++) cells[area / 2 + x] = 1;

    gw_point path[16];
    gw_result result;
    for (uint32_t moves = GW_MOVES_4; moves <= GW_MOVES_8; moves++) {
        const gw_rules rules = {.size = sizeof rules, .moves = moves};
        EXPECT(gw_find_path(cells, SIDE, SIDE, 0, &rules, 0, 0, 0, LAST, path, 16, &result) == GW_ERROR_OUT_OF_MEMORY);
        EXPECT(result.length == 0 && result.goal == -1);
        gw_grid *grid;
        EXPECT(gw_grid_create(cells, SIDE, SIDE, 0, &rules, NULL, &grid) == GW_ERROR_OUT_OF_MEMORY && !grid);
        // A short path needs only its neighbourhood, so it still fits.
        EXPECT(gw_find_path(cells, SIDE, SIDE, 0, &rules, 500, 500, 509, 500, path, 16, &result) == GW_OK);
        EXPECT(result.length == 10);
    }

    run_out_on_a_grid(cells);

    // As many links as there may be take more than is left, and the one that was there stays.
    gw_grid *linked;
    EXPECT(gw_grid_create(cells, 1024, 1024, 0, NULL, NULL, &linked) == GW_OK);
    gw_link *links = (void *)(cells + area / 4);
    for (int32_t i = 0; i < MOST_LINKS; i++) links[i] = (gw_link){{i % 1024, i / 1024}, {7, 9}, 0};
    EXPECT(gw_grid_set_links(linked, 0, links, 1) == GW_OK);
    EXPECT(gw_grid_set_links(linked, 0, links, MOST_LINKS) == GW_ERROR_OUT_OF_MEMORY);
    EXPECT(gw_grid_step(linked, 0, 0, 0, GW_FIRST_LINK, path) == GW_OK && path[0].x == 7);
    EXPECT(gw_grid_step(linked, 0, 1, 0, GW_FIRST_LINK, path) == GW_NO_PATH);

    // With the cells unreadable, a refusal that looked at even one would crash.
    EXPECT(mprotect(cells, area, PROT_NONE) == 0);
    const int32_t bad_sides[] = {0, -1, SIDE + 1, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < sizeof bad_sides / sizeof *bad_sides; i++) {
        const int32_t bad = bad_sides[i];
        gw_grid *grid;
        EXPECT(gw_find_path(cells, bad, SIDE, 0, NULL, 0, 0, 1, 1, path, 16, &result) == GW_ERROR_MAP_SIZE);
        EXPECT(gw_find_path(cells, SIDE, bad, 0, NULL, 0, 0, 1, 1, path, 16, &result) == GW_ERROR_MAP_SIZE);
        EXPECT(gw_grid_create(cells, bad, bad, 0, NULL, NULL, &grid) == GW_ERROR_MAP_SIZE);
    }
    EXPECT(gw_grid_set_links(linked, 0, links, MOST_LINKS + 1) == GW_ERROR_TOO_MANY_LINKS);
    gw_grid_destroy(linked);
    return 0;
}
