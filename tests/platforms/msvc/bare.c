// A program with no C runtime. Its exit code is the number of steps in a path.

#include <gridwave.h>

int start(void) {
    static const uint8_t maze[] = {0, 1, 0, 0, 0, 0};
    gw_point path[6];
    gw_result result;
    return gw_find_path(maze, 3, 2, 0, NULL, 0, 0, 2, 0, path, 6, &result) == GW_OK ? result.length - 1 : 0;
}
