// Finds a path on a hex map, and prints the map with the path on it.

#include <gridwave.hpp>

#include <algorithm>
#include <cstdio>

namespace {

constexpr int WIDTH = 12, HEIGHT = 7;
constexpr gridwave::Point START = {0, 3}, GOAL = {11, 2};

// Plains, ^ for hills and ~ for water, stored as a plain rectangle.
constexpr std::uint8_t TILES[] = "...~~....^^."
                                 "...~~..^^^.."
                                 "..^~~..^^^.."
                                 "..^^~...^~~."
                                 "...^~~..~~~."
                                 "....^~..~~.."
                                 "......^.....";

char symbol(gridwave::Point cell, const std::vector<gridwave::Point> &path) {
    if (cell == START) return 'S';
    if (cell == GOAL) return 'G';
    if (std::find(path.begin(), path.end(), cell) != path.end()) return '*';
    return static_cast<char>(TILES[cell.y * WIDTH + cell.x]);
}

} // namespace

int main() {
    std::uint8_t costs[256] = {}; // water stays 0, a wall
    costs['.'] = 1;
    costs['^'] = 3;
    gridwave::Rules rules;
    rules.moves = gridwave::Moves::HexOddRows;
    rules.costs = costs;

    std::vector<gridwave::Point> path;
    const gridwave::Result result = gridwave::find_path({TILES, WIDTH, HEIGHT}, START, GOAL, path, rules);
    if (result.status != gridwave::Status::Ok) {
        std::fprintf(stderr, "%s\n", gridwave::message(result.status));
        return 1;
    }

    // A cell is two characters wide, so one space pushes an odd row half a cell to the right.
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) std::printf(x > 0 || y % 2 == 1 ? " %c" : "%c", symbol({x, y}, path));
        std::putchar('\n');
    }
    std::printf("%d steps, cost %g\n", result.length - 1, result.cost);
}
