// Run under a `ulimit -v`: a crowd of as many units as there may be takes a tick, and one more is refused.

#include "expect.h"

#include <gridwave.h>

enum { MOST_UNITS = 1 << 20 };

// The units fill all but the last row, and make for its end.
int main(void) {
    gw_pair *units = malloc((MOST_UNITS + 1) * sizeof *units);
    gw_point *next = malloc((MOST_UNITS + 1) * sizeof *next);
    static const uint8_t cells[1025 * 1024];
    gw_grid *grid;
    EXPECT(gw_grid_create(cells, 1024, 1025, 0, NULL, NULL, &grid) == GW_OK);
    gw_crowd *crowd;
    EXPECT(units && next && gw_crowd_create(NULL, &crowd) == GW_OK);
    for (int32_t i = 0; i <= MOST_UNITS; i++) units[i] = (gw_pair){{i % 1024, i / 1024}, {1023, 1024}};
    EXPECT(gw_crowd_step(crowd, grid, NULL, units, MOST_UNITS + 1, next) == GW_ERROR_TOO_MANY_UNITS);
    EXPECT(gw_crowd_begin(crowd, grid, NULL, units, MOST_UNITS + 1) == GW_ERROR_TOO_MANY_UNITS);
    EXPECT(gw_crowd_step(crowd, grid, NULL, units, MOST_UNITS, next) == GW_OK);
    static uint8_t is_taken[1025][1024];
    int32_t moved = 0;
    for (int32_t i = 0; i < MOST_UNITS; i++) {
        const int32_t steps = abs(next[i].x - units[i].start.x) + abs(next[i].y - units[i].start.y);
        EXPECT(steps <= 1 && is_taken[next[i].y][next[i].x]++ == 0);
        moved += steps;
    }
    EXPECT(moved > 0);
    gw_crowd_destroy(crowd);
    gw_grid_destroy(grid);
    free(units);
    free(next);
    return 0;
}
