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

    gw_reach range[3];
    int32_t count;
    EXPECT(gw_movement_range(searcher, grid, NULL, 0, 0, output, 3, &count) == GW_OK);
    memcpy(range, output, sizeof range);
    EXPECT(count == 3 && range[2].cost == 2);

    gw_index *index;
    uint64_t length;
    EXPECT(gw_index_build(grid, NULL, &index) == GW_OK);
    EXPECT(gw_index_save(index, NULL, 0, output) == GW_BUFFER_TOO_SMALL);
    memcpy(&length, output, sizeof length);
    EXPECT(length > 0 && length < 1 << 16);

    gw_index_destroy(index);
    gw_searcher_destroy(searcher);
    gw_grid_destroy(grid);
    return 0;
}
