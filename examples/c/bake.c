// Bakes a level's index to a file, as an asset pipeline would; a later run loads and queries it, as a game would.
//
//   cargo build --release
//   cc examples/c/bake.c -Iinclude -Ltarget/release -Wl,-rpath,target/release -lgridwave -o target/bake
//   target/bake build target/level.gwi
//   target/bake query target/level.gwi 1 1 510 510

#include <gridwave.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 512, ROOM = 32, BAR_WIDTH = 40 };

static void fail(const char *subject, const char *cause) {
    fprintf(stderr, "bake: %s: %s\n", subject, cause);
    exit(EXIT_FAILURE);
}

static void check(const char *subject, gw_status status) {
    if (status != GW_OK) fail(subject, gw_status_message(status));
}

static void *allocate(size_t size) {
    void *block = malloc(size > 0 ? size : 1);
    if (!block) fail("malloc", "out of memory");
    return block;
}

// Your level goes here. This one is square rooms, with a door in each wall.
static uint8_t *make_level(void) {
    uint8_t *cells = allocate(SIDE * SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int door = 1 + (x / ROOM * 7 + y / ROOM * 13) % (ROOM - 1);
            cells[y * SIDE + x] = (x % ROOM == 0 && y % ROOM != door) || (y % ROOM == 0 && x % ROOM != door);
        }
    }
    return cells;
}

static int32_t show_progress(void *stream, double fraction) {
    fputs("\r[", stream);
    for (int i = 0; i < BAR_WIDTH; i++) fputc(i < fraction * BAR_WIDTH ? '#' : ' ', stream);
    fprintf(stream, "] %3.0f%%", fraction * 100);
    return 0; // anything else cancels the build
}

static void build(const char *name) {
    FILE *file = fopen(name, "wb");
    if (!file) fail(name, strerror(errno));

    uint8_t *cells = make_level();
    const gw_rules rules = {.size = sizeof rules, .moves = GW_MOVES_8};
    gw_grid *grid;
    check("making the grid", gw_grid_create(cells, SIDE, SIDE, 0, &rules, NULL, &grid));
    free(cells);

    // Any rules and links can be baked. To index a level while it loads instead, ask for GW_EFFORT_QUICK.
    const gw_index_options options = {
        .size = sizeof options, .progress = show_progress, .user = stderr, .effort = GW_EFFORT_FULL};
    gw_index *index;
    gw_status status = gw_index_build(grid, &options, &index);
    fputc('\n', stderr);
    check("building the index", status);
    gw_grid_destroy(grid);

    uint64_t length;
    gw_index_save(index, NULL, 0, &length); // with no room, it only gives the length
    uint8_t *bytes = allocate(length);
    check("saving the index", gw_index_save(index, bytes, length, &length));
    gw_index_destroy(index);

    if (fwrite(bytes, 1, length, file) != length || fclose(file) != 0) fail(name, strerror(errno));
    free(bytes);
    printf("baked %dx%d cells into %s (%llu bytes)\n", SIDE, SIDE, name, (unsigned long long)length);
}

static gw_index *load(const char *name) {
    FILE *file = fopen(name, "rb");
    if (!file) fail(name, strerror(errno));
    uint8_t *bytes = NULL;
    size_t length = 0;
    for (size_t capacity = 1 << 16; !feof(file); capacity *= 2) {
        bytes = realloc(bytes, capacity);
        if (!bytes) fail(name, "out of memory");
        length += fread(bytes + length, 1, capacity - length, file);
        if (ferror(file)) fail(name, strerror(errno));
    }
    fclose(file);

    gw_index *index;
    check(name, gw_index_load(bytes, length, NULL, &index));
    free(bytes);
    return index;
}

static void query(const char *name, gw_point start, gw_point goal) {
    gw_index *index = load(name);
    gw_searcher *searcher;
    check("making the searcher", gw_searcher_create(NULL, &searcher));

    // Search with no room to learn the length, then take the path that the searcher kept.
    const gw_options options = {.size = sizeof options, .shape = GW_SHAPE_TURNS};
    gw_result result;
    gw_status status = gw_index_search(searcher, index, &options, start.x, start.y, goal.x, goal.y, NULL, 0, &result);
    if (status != GW_BUFFER_TOO_SMALL) fail("searching", gw_status_message(status));
    gw_point *turns = allocate((size_t)result.length * sizeof *turns);
    check("taking the path", gw_searcher_path(searcher, turns, result.length, &result));

    for (int32_t i = 0; i < result.length; i++) printf("(%d, %d) ", turns[i].x, turns[i].y);
    printf("\ncost %.2f\n", result.cost);
    free(turns);
    gw_searcher_destroy(searcher);
    gw_index_destroy(index);
}

static int32_t parse_coordinate(const char *text) {
    char *end;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < 0 || value > INT32_MAX) fail(text, "not a coordinate");
    return (int32_t)value;
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "build") == 0) {
        build(argv[2]);
    } else if (argc == 7 && strcmp(argv[1], "query") == 0) {
        query(argv[2], (gw_point){parse_coordinate(argv[3]), parse_coordinate(argv[4])},
              (gw_point){parse_coordinate(argv[5]), parse_coordinate(argv[6])});
    } else {
        fail("usage", "bake build FILE, or bake query FILE START_X START_Y GOAL_X GOAL_Y");
    }
    return EXIT_SUCCESS;
}
