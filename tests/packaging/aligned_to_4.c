// 32-bit MSVC aligns a variable on the stack to only 4 bytes, even one with a 64-bit field. Outputs must take that.

#include "../c/expect.h"

#include <gridwave.h>

#include <string.h>

static uint64_t storage[64];
static void *const output = (char *)storage + 4;

int main(void) {
    const uint8_t cells[] = {0, 0, 0};
    gw_point path[3];
    gw_grid *grid;
    gw_searcher *searcher;
    EXPECT(gw_grid_create(cells, 3, 1, 0, NULL, NULL, &grid) == GW_OK);
    EXPECT(gw_searcher_create(NULL, &searcher) == GW_OK);

    gw_result result;
    EXPECT(gw_search(searcher, grid, NULL, 0, 0, 2, 0, path, 3, output) == GW_OK);
    memcpy(&result, output, sizeof result);
    EXPECT(result.length == 3 && result.cost == 2);

    const gw_pair pair = {{0, 0}, {1, 0}};
    gw_answer answer;
    EXPECT(gw_search_batch(searcher, grid, NULL, &pair, 1, path, 3, output) == GW_OK);
    memcpy(&answer, output, sizeof answer);
    EXPECT(answer.status == GW_OK && answer.result.cost == 1);

    gw_searcher_destroy(searcher);
    gw_grid_destroy(grid);
    return 0;
}
