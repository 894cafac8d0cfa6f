// Solves a text maze and prints it with the path drawn.
//
//   maze                                      the built-in maze
//   maze FILE                                 between the marked ends
//   maze FILE START_X START_Y GOAL_X GOAL_Y   between two cells; (0, 0) is the top left
//
// examples/mazes/README.md describes the files. The Java example reads them in the same way.

#include <gridwave.h>

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_MB = 64, MAX_SIDE = 32768 };

#define STARTS "SsAa"
#define GOALS "GgEeBb"
#define SEPARATORS " \t,;[]"

static char built_in[] = "#####################\n"
                         "#S    #       #     #\n"
                         "##### # ##### # ### #\n"
                         "#     #     #   #   #\n"
                         "# ######### ##### ###\n"
                         "#           #      G#\n"
                         "#####################\n";

typedef struct maze {
    uint8_t *cells;
    int32_t width, height;
    char floor; // what an unmarked open cell looks like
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
    // The cost of entering a cell that holds each byte, 0 for a wall. With it, the cells can stay text.
    const uint8_t costs[256] = {[' '] = 1, ['.'] = 1, ['0'] = 1};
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

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

// Cuts the first line off `*text`, without the blanks at its end, and with '#' for each full block.
static char *take_line(char **text) {
    char *line = *text, *from = line, *to = line;
    while (*from && !is_one_of(*from, "\r\n")) {
        bool block = strncmp(from, "\xE2\x96\x88", 3) == 0;
        *to++ = block ? '#' : *from;
        from += block ? 3 : 1;
    }
    if (*from == '\r') from++;
    *text = *from == '\n' ? from + 1 : from;
    while (to > line && is_one_of(to[-1], " \t")) to--;
    *to = 0;
    return line;
}

static bool is_blank(const char *line) {
    return line[strspn(line, SEPARATORS)] == 0;
}

// A title has a word: three different letters in a row, not all of which could be cells.
static bool is_title(const char *line) {
    for (; line[0] && line[1] && line[2]; line++) {
        int a = tolower((uint8_t)line[0]), b = tolower((uint8_t)line[1]), c = tolower((uint8_t)line[2]);
        bool word = isalpha(a) && isalpha(b) && isalpha(c) && a != b && b != c && a != c;
        if (word && strspn(line, STARTS GOALS "Xx") < 3) return true;
    }
    return false;
}

// Whether two cells of a row have separators between them, or else whether two have none.
static bool has_neighbours(const char *row, bool separated) {
    for (row += strspn(row, SEPARATORS); *row;) {
        size_t gap = strspn(++row, SEPARATORS);
        row += gap;
        if (*row && (gap > 0) == separated) return true;
    }
    return false;
}

// Refuses a row with a character that is neither in `walls` nor in `others`.
static void check_characters(const char *row, int line, const char *walls, const char *others) {
    for (const char *c = row; *c; c++) {
        if (is_one_of(*c, walls) || is_one_of(*c, others) || is_one_of(*c, STARTS GOALS)) continue;
        int bytes = 1;
        while ((c[bytes] & 0xC0) == 0x80) bytes++; // the rest of a UTF-8 character
        fail("line %d, column %d: cannot tell whether '%.*s' is wall or floor", line, (int)(c - row) + 1, bytes, c);
    }
}

static void drop_separators(char *row, int line) {
    if (has_neighbours(row, true) && has_neighbours(row, false)) {
        fail("line %d: cannot tell whether '%c' is floor or separates cells", line, *strpbrk(row, SEPARATORS));
    }
    char *to = row;
    for (; *row; row++) {
        if (!is_one_of(*row, SEPARATORS)) *to++ = *row;
    }
    *to = 0;
}

static bool any_row_has(char **rows, int32_t height, const char *set) {
    for (int32_t y = 0; y < height; y++) {
        if (strpbrk(rows[y], set)) return true;
    }
    return false;
}

// Leaves one character for each cell in the rows, the first of which is line `first_line` of the file.
static void keep_cells(char **rows, int32_t height, int first_line) {
    // A maze has one kind of wall, so a character of another kind may mean anything.
    const char *walls = any_row_has(rows, height, "#")   ? "#"
                        : any_row_has(rows, height, "1") ? "1"
                        : any_row_has(rows, height, "+") ? "+-|"
                                                         : "Xx";
    bool zeros = any_row_has(rows, height, "0");
    bool listed = zeros || *walls == '1'; // then spaces separate cells, and are not floor
    size_t indent = SIZE_MAX;
    for (int32_t y = 0; y < height; y++) {
        listed |= strchr(rows[y], '.') && has_neighbours(rows[y], true) && !has_neighbours(rows[y], false);
        if (strspn(rows[y], " \t") < indent) indent = strspn(rows[y], " \t");
    }
    for (int32_t y = 0; y < height; y++) {
        memset(rows[y], ' ', indent);
        check_characters(rows[y], first_line + y, walls, zeros ? "0" SEPARATORS : listed ? "." SEPARATORS : ". ");
        rows[y] += indent;
        if (listed) drop_separators(rows[y], first_line + y);
    }
}

static maze parse_maze(char *text) {
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3; // a byte order mark
    static char *rows[MAX_SIDE];
    maze map = {NULL, 0, 0, ' '};
    int first_line = 1;
    for (int line = 1; *text; line++) {
        char *row = take_line(&text);
        if (map.height == 0 && (is_blank(row) || is_title(row))) first_line++;
        if (line < first_line || is_blank(row)) continue;
        if (line > first_line + map.height) fail("line %d is blank, inside the maze", first_line + map.height);
        if (map.height == MAX_SIDE) fail("the maze has a side of more than %d cells", MAX_SIDE);
        rows[map.height++] = row;
    }
    if (map.height == 0) fail("the maze is empty");
    keep_cells(rows, map.height, first_line);

    // Only where spaces are floor can a row be short, as editors trim them.
    if (!any_row_has(rows, map.height, " ")) {
        if (any_row_has(rows, map.height, ".")) map.floor = '.';
        if (any_row_has(rows, map.height, "01")) map.floor = '0';
    }
    for (int32_t y = 0; y < map.height; y++) {
        int32_t width = (int32_t)strlen(rows[y]);
        if (width > MAX_SIDE) fail("the maze has a side of more than %d cells", MAX_SIDE);
        if (y > 0 && width != map.width && map.floor != ' ') {
            fail("line %d has %d cells besides any spaces, and the line above has %d", first_line + y, width, map.width);
        }
        if (width > map.width) map.width = width;
    }
    size_t area = (size_t)map.width * (size_t)map.height;
    map.cells = memset(allocate(area), ' ', area);
    for (int32_t y = 0; y < map.height; y++) memcpy(map.cells + y * map.width, rows[y], strlen(rows[y]));
    return map;
}

static gw_point find_mark(maze map, const char *marks, const char *role) {
    gw_point found = {-1, -1};
    for (int32_t i = 0; i < map.width * map.height; i++) {
        if (!is_one_of((char)map.cells[i], marks)) continue;
        if (found.x >= 0) fail("the maze has more than one %s: '%c' is the second", role, map.cells[i]);
        found = (gw_point){i % map.width, i / map.width};
    }
    if (found.x < 0) fail("the maze has no %s: mark one with %c, or give START_X START_Y GOAL_X GOAL_Y", role, *marks);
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
    maze map = parse_maze(text ? text : built_in);
    free(text);

    gw_point start, goal;
    if (argc == 6) {
        start = (gw_point){parse_coordinate(argv[2]), parse_coordinate(argv[3])};
        goal = (gw_point){parse_coordinate(argv[4]), parse_coordinate(argv[5])};
    } else {
        start = find_mark(map, STARTS, "start");
        goal = find_mark(map, GOALS, "goal");
    }
    for (int32_t i = 0; i < map.width * map.height; i++) {
        if (is_one_of((char)map.cells[i], STARTS GOALS)) map.cells[i] = (uint8_t)map.floor;
    }
    solve(map, start, goal);
    free(map.cells);
    return EXIT_SUCCESS;
}
