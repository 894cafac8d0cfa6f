#include "terrain.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace {

// A random field of round hills, each of height 1.
std::vector<float> hills(std::mt19937 &random, int count, float radius) {
    std::vector<float> heights(MAP_WIDTH * MAP_HEIGHT);
    for (int hill = 0; hill < count; hill++) {
        const int top = int(random() % heights.size());
        for (int cell = 0; cell < MAP_WIDTH * MAP_HEIGHT; cell++) {
            const int dx = cell % MAP_WIDTH - top % MAP_WIDTH, dy = cell / MAP_WIDTH - top / MAP_WIDTH;
            heights[cell] += std::exp(-(dx * dx + dy * dy) / (radius * radius));
        }
    }
    return heights;
}

}  // namespace

std::vector<uint8_t> generate_terrain(uint32_t seed) {
    std::mt19937 random(seed);
    const std::vector<float> rock = hills(random, 150, 3.2f), mud = hills(random, 44, 5.5f);
    std::vector<uint8_t> cells(MAP_WIDTH * MAP_HEIGHT, FLOOR);
    for (int y = 0; y < MAP_HEIGHT; y++) {
        for (int x = 0; x < MAP_WIDTH; x++) {
            const int cell = index_of({x, y}), dx = std::abs(x - FORT.x), dy = std::abs(y - FORT.y);
            const int ring = std::max({dx, dy, dx + dy - 6});  // an octagon
            const bool narrow_gate = x == FORT.x || x == FORT.x + 1 || y == FORT.y || y == FORT.y + 1;
            const bool wide_gate = y > FORT.y && dx <= 3;
            if (ring <= 17) {
                cells[cell] = (ring == 11 || ring == 12) && !narrow_gate && !wide_gate ? WALL : FLOOR;
            } else if (rock[cell] > 1.1f && on_map({x, y}, 1)) {
                cells[cell] = WALL;
            } else if (mud[cell] > 1.15f) {
                cells[cell] = MUD;
            }
        }
    }
    return cells;
}
