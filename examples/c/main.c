// Solves a text maze and prints it with the path drawn.
//
//   maze                                      the built-in maze
//   maze FILE                                 from S to G
//   maze FILE START_X START_Y GOAL_X GOAL_Y   between two cells; (0, 0) is the top left
//
// '#' and '1' are walls; ' ', '.' and '0' are floor.

#include <gridwave.h>

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_MB = 64, MAX_SIDE = 32768 };

static const char CELL_CHARACTERS[] = "#1 .0SG";

static const char BUILT_IN[] = "#####################\n"
                               "#S    #       #     #\n"
                               "##### # ##### # ### #\n"
                               "#     #     #   #   #\n"
                               "# ######### ##### ###\n"
                               "#           #      G#\n"
                               "#####################\n";

typedef struct maze {
    uint8_t *cells;
    int32_t width, height;
} maze;

static void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("maze: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static void *allocate(size_t size) {
    void *block = malloc(size);
    if (!block) fail("out of memory");
    return block;
}

static void solve(maze map, gw_point start, gw_point goal) {
    // The cost of entering a cell that holds each byte, 0 for a wall. With it, the text needs no converting.
    const uint8_t costs[256] = {[' '] = 1, ['.'] = 1, ['0'] = 1, ['S'] = 1, ['G'] = 1};
    const gw_rules rules = {.size = sizeof rules, .moves = GW_MOVES_4, .costs = costs};

    int32_t capacity = map.width * map.height; // a shortest path enters no cell twice
    gw_point *path = allocate((size_t)capacity * sizeof *path);
    gw_result result;
    gw_status status = gw_find_path(map.cells, map.width, map.height, 0, &rules, start.x, start.y, goal.x, goal.y,
                                    path, capacity, &result);
    if (status != GW_OK) {
        fail("from (%d, %d) to (%d, %d): %s", start.x, start.y, goal.x, goal.y, gw_status_message(status));
    }

    for (int32_t i = 0; i < result.length; i++) {
        map.cells[path[i].y * map.width + path[i].x] = i == 0 ? 'S' : i == result.length - 1 ? 'G' : '*';
    }
    for (int32_t y = 0; y < map.height; y++) printf("%.*s\n", map.width, (char *)map.cells + y * map.width);
    printf("%d steps from (%d, %d) to (%d, %d)\n", result.length - 1, start.x, start.y, goal.x, goal.y);
    free(path);
}

static char *read_text(const char *name) {
    const size_t limit = (size_t)MAX_FILE_MB << 20;
    FILE *file = fopen(name, "rb");
    if (!file) fail("%s: %s", name, strerror(errno));
    char *text = allocate(limit + 1);
    size_t size = fread(text, 1, limit + 1, file);
    if (ferror(file)) fail("%s: %s", name, strerror(errno));
    fclose(file);
    if (size > limit) fail("%s is larger than %d MB", name, MAX_FILE_MB);
    if (memchr(text, 0, size)) fail("%s is not UTF-8 or ASCII text; save it as one of those", name);
    text[size] = 0;
    return text;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    if (*line == '\r') line++;
    return *line == '\n' ? line + 1 : line;
}

// Blanks at the end do not count, so it does not matter whether an editor trims them.
static size_t row_width(const char *line) {
    size_t width = strcspn(line, "\r\n");
    while (width > 0 && (line[width - 1] == ' ' || line[width - 1] == '\t')) width--;
    return width;
}

static void check_row(const char *line, size_t width, int line_number) {
    size_t valid = strspn(line, CELL_CHARACTERS);
    if (valid < width) {
        fail("line %d, column %zu: a cell must be one of \"%s\"", line_number, valid + 1, CELL_CHARACTERS);
    }
    if (memchr(line, '0', width) && memchr(line, ' ', width)) {
        fail("line %d has both 0 and spaces; write one character for each cell, with nothing between", line_number);
    }
}

// Blank lines above and below the maze are dropped, and short rows are padded with floor.
static maze parse_maze(const char *text) {
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3; // a byte order mark
    int first_line = 1;
    for (; *text && row_width(text) == 0; first_line++) text = next_line(text);

    maze map = {NULL, 0, 0};
    int32_t rows = 0;
    for (const char *line = text; *line; line = next_line(line), rows++) {
        size_t width = row_width(line);
        if (width == 0) continue;
        check_row(line, width, first_line + rows);
        if (width > MAX_SIDE || rows >= MAX_SIDE) fail("the maze has a side of more than %d cells", MAX_SIDE);
        if ((int32_t)width > map.width) map.width = (int32_t)width;
        map.height = rows + 1;
    }
    if (map.height == 0) fail("the maze is empty");

    size_t area = (size_t)map.width * (size_t)map.height;
    map.cells = memset(allocate(area), strchr(text, '0') ? '0' : ' ', area);
    for (int32_t y = 0; y < map.height; y++, text = next_line(text)) {
        memcpy(map.cells + y * map.width, text, row_width(text));
    }
    return map;
}

static gw_point find_mark(maze map, char mark, const char *role) {
    gw_point found = {-1, -1};
    for (int32_t i = 0; i < map.width * map.height; i++) {
        if (map.cells[i] != mark) continue;
        if (found.x >= 0) fail("the maze has more than one %s (%c)", role, mark);
        found = (gw_point){i % map.width, i / map.width};
    }
    if (found.x < 0) fail("the maze has no %s: mark one with %c, or give START_X START_Y GOAL_X GOAL_Y", role, mark);
    return found;
}

static int32_t parse_coordinate(const char *text) {
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < 0 || value >= MAX_SIDE) {
        fail("\"%s\" is not a coordinate from 0 to %d", text, MAX_SIDE - 1);
    }
    return (int32_t)value;
}

int main(int argc, char **argv) {
    if ((argc != 1 && argc != 2 && argc != 6) || (argc > 1 && argv[1][0] == '-')) {
        fail("usage: maze [FILE [START_X START_Y GOAL_X GOAL_Y]]");
    }
    char *text = argc > 1 ? read_text(argv[1]) : NULL;
    maze map = parse_maze(text ? text : BUILT_IN);
    free(text);

    gw_point start, goal;
    if (argc == 6) {
        start = (gw_point){parse_coordinate(argv[2]), parse_coordinate(argv[3])};
        goal = (gw_point){parse_coordinate(argv[4]), parse_coordinate(argv[5])};
        for (int32_t i = 0; i < map.width * map.height; i++) {
            if (map.cells[i] == 'S' || map.cells[i] == 'G') map.cells[i] = ' '; // the coordinates replace the marks
        }
    } else {
        start = find_mark(map, 'S', "start");
        goal = find_mark(map, 'G', "goal");
    }
    solve(map, start, goal);
    free(map.cells);
    return EXIT_SUCCESS;
}
