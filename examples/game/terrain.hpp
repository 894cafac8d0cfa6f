// The map: one byte a cell, which gridwave reads as it is.
#pragma once

#include <cstdint>
#include <vector>

#include "gridwave.h"

constexpr int MAP_WIDTH = 128, MAP_HEIGHT = 64;
constexpr uint32_t MAP_SEED = 3;
constexpr gw_point FORT = {94, 31}, GIANT_START = {2, 24};

enum Terrain : uint8_t { FLOOR, MUD, WALL };

constexpr int index_of(gw_point cell) { return cell.y * MAP_WIDTH + cell.x; }

constexpr bool on_map(gw_point cell, int margin = 0) {
    return cell.x >= margin && cell.y >= margin && cell.x < MAP_WIDTH - margin && cell.y < MAP_HEIGHT - margin;
}

// Rocks and mud around a fort, with no wall on the map's edge. Only the fort's south gate fits a large unit.
std::vector<uint8_t> generate_terrain(uint32_t seed);
