#include "world.hpp"

#include <algorithm>
#include <utility>

namespace {

constexpr int UNIT_COUNT = 1000, BRUSH_SIZE = 3;
constexpr float UNIT_SPEED = 0.13f, GIANT_SPEED = 0.07f;  // cells a tick
constexpr float ELBOW_ROOM = 1.0f;
constexpr int TICKS_BETWEEN_ROUTES = 15;
// A square of this side is crowded when it holds this many units.
constexpr int CROWD_SIDE = 4, CROWD_UNITS = 6;
constexpr uint8_t CROWD_COST = 3;

}  // namespace

World::World(std::vector<uint8_t> map, gw_point first_goal, gw_point giant_start)
    : cells(std::move(map)), navigator(cells), goal(first_goal), giant{corner_of(giant_start), {}} {
    navigator.fill_field(goal, field);
    // Start the crowd anywhere that leads to the goal.
    while (units.size() < UNIT_COUNT) {
        const Vec spot = random_spot();
        if (!std::isinf(field.costs[index_of(cell_of(spot))])) units.push_back({spot, {}});
    }
}

void World::move_goal(gw_point cell) {
    if (!is_open(cell)) return;
    goal = cell;
    ticks_to_next_route = 0;
}

void World::paint(gw_point centre, Terrain terrain) {
    if (!on_map(centre)) return;
    const gw_point corner = {std::clamp(centre.x - 1, 1, MAP_WIDTH - 1 - BRUSH_SIZE),
                             std::clamp(centre.y - 1, 1, MAP_HEIGHT - 1 - BRUSH_SIZE)};
    for (int y = corner.y; y < corner.y + BRUSH_SIZE; y++) {
        for (int x = corner.x; x < corner.x + BRUSH_SIZE; x++) {
            const Vec offset = corner_of({x, y}) - giant.corner;
            const bool under_giant = std::min(offset.x, offset.y) > -1 && std::max(offset.x, offset.y) < GIANT_SIZE;
            const bool occupied = under_giant || (x == goal.x && y == goal.y);
            if (terrain != WALL || !occupied) cells[index_of({x, y})] = terrain;
        }
    }
    navigator.update(cells, corner, BRUSH_SIZE);
    ticks_to_next_route = 0;
}

void World::tick() {
    // The field need only follow changes. Filling it every tick shows what a goal that never rests would cost.
    navigator.fill_field(goal, field);
    if (ticks_to_next_route-- == 0) {
        mark_crowds();
        route_giant();
        ticks_to_next_route = TICKS_BETWEEN_ROUTES;
    }
    spread_units();
    for (Unit &unit : units) move_unit(unit);
    move_giant();
}

Vec World::random_spot() { return {random() % (MAP_WIDTH * 100) / 100.0f, random() % (MAP_HEIGHT * 100) / 100.0f}; }

// A unit somewhere on the map's edge.
Unit World::new_unit() {
    const Vec spot = random_spot();
    const Vec edges[] = {{0.5f, spot.y}, {spot.x, 0.5f}, {MAP_WIDTH - 0.5f, spot.y}, {spot.x, MAP_HEIGHT - 0.5f}};
    return {edges[random() % 4], {}};
}

// gridwave knows the map, not the units on it, so keeping them apart is the game's job.
void World::spread_units() {
    for (size_t a = 0; a < units.size(); a++) {
        for (size_t b = 0; b < a; b++) {
            const Vec apart = units[a].position - units[b].position;
            if (apart.x * apart.x + apart.y * apart.y >= ELBOW_ROOM * ELBOW_ROOM) continue;
            const Vec push = normalized(apart) * (0.03f * (ELBOW_ROOM - length(apart)));
            units[a].velocity = units[a].velocity + push;
            units[b].velocity = units[b].velocity - push;
        }
    }
}

void World::move_unit(Unit &unit) {
    const bool arrived = length(unit.position - centre_of(goal)) < 1.5f;
    arrivals += arrived;
    if (arrived || !is_open(cell_of(unit.position))) unit = new_unit();

    // All the pathfinding that a unit does: one look-up.
    const int cell = index_of(cell_of(unit.position));
    unit.velocity = unit.velocity * 0.85f + heading(field.directions[cell]) * (UNIT_SPEED * 0.15f);
    if (length(unit.velocity) > UNIT_SPEED) unit.velocity = normalized(unit.velocity) * UNIT_SPEED;

    // One axis at a time, so that a jostled unit slides along a wall.
    const Vec step = unit.velocity * (1.0f / TERRAIN_COSTS[cells[cell]]);
    for (const Vec part : {Vec{step.x, 0}, Vec{0, step.y}}) {
        if (is_open(cell_of(unit.position + part))) unit.position = unit.position + part;
    }
}

// By squares and not by cells, or the giant would swerve round every straggler.
void World::mark_crowds() {
    const auto square_of = [](gw_point cell) { return index_of({cell.x / CROWD_SIDE, cell.y / CROWD_SIDE}); };
    std::vector<int> counts(crowding.size());
    for (const Unit &unit : units) counts[square_of(cell_of(unit.position))]++;
    for (int y = 0; y < MAP_HEIGHT; y++) {
        for (int x = 0; x < MAP_WIDTH; x++) {
            crowding[index_of({x, y})] = counts[square_of({x, y})] >= CROWD_UNITS ? CROWD_COST : 0;
        }
    }
}

void World::route_giant() {
    // Between cells, start from the one ahead, or a dragged goal would pull the giant back on every tick.
    gw_point start = cell_of(giant.corner);
    if (!giant.path.empty()) {
        if (giant.path[0].x > giant.corner.x) start.x = int(std::ceil(giant.corner.x));
        if (giant.path[0].y > giant.corner.y) start.y = int(std::ceil(giant.corner.y));
    }
    const gw_point centred = {std::max(goal.x - GIANT_SIZE / 2, 0), std::max(goal.y - GIANT_SIZE / 2, 0)};
    giant.path = navigator.giant_path(start, centred, crowding);
}

void World::move_giant() {
    if (!giant.path.empty() && length(corner_of(giant.path[0]) - giant.corner) == 0) {
        giant.path.erase(giant.path.begin());
    }
    if (giant.path.empty()) return;
    const Vec waypoint = corner_of(giant.path[0]);
    const gw_point underfoot = cell_of(giant.corner + Vec{GIANT_SIZE, GIANT_SIZE} * 0.5f);
    const float speed = GIANT_SPEED / TERRAIN_COSTS[cells[index_of(underfoot)]];
    const Vec way = waypoint - giant.corner;
    giant.corner = length(way) > speed ? giant.corner + normalized(way) * speed : waypoint;
}
