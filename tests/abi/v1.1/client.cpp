// A program written against 1.1, which calls every function of gridwave.hpp and fills its structs by position.

#include "../v1.0/expect.h"

#include <gridwave.hpp>

using namespace gridwave;

namespace {

// One corridor. Byte 1 is mud, and byte 2 has a thin wall to its east, which a link jumps.
constexpr std::uint8_t bytes[] = {0, 1, 0, 2, 0, 0};
constexpr Cells corridor{bytes, 6, 1};
constexpr std::uint16_t costs[256] = {1, 300, 1};
constexpr std::uint16_t barriers[256] = {0, 0, thin_wall(Direction::East)};
constexpr Rules walker{Moves::Four, Diagonal::Sqrt2, 1, nullptr, costs, barriers, false, false, 0};
constexpr Point west{0, 0}, east{5, 0};
static_assert(barriers[2] == (no_exit(Direction::East) | no_entry(Direction::East)));

std::vector<Point> path;

template <class Map> void cross(Searcher &searcher, const Map &map) {
    std::vector<std::int32_t> links;
    EXPECT(searcher.search(map, west, east, path).cost == 310 && map.width() == 6 && map.height() == 1);
    EXPECT(searcher.last_links(links) == Status::Ok && links == (std::vector<std::int32_t>{-1, -1, -1, 0, -1}));
    std::vector<Result> results;
    EXPECT(searcher.search_batch(map, {{east, west}, {west, east}}, path, results) == Status::Ok && map.bytes() > 0);
    EXPECT(results[0].status == Status::NoPath && results[1].end == east && path.size() == 5);
}

void query(Searcher &searcher, const Grid &grid) {
    const std::array<std::uint8_t, 6> marks = {Overlay::wall, 5, Overlay::stop};
    const Options near{0, Shape::Taut, false, false, std::nullopt, 3, false, true, marks};
    EXPECT(searcher.search(grid, west, east, path, near).cost == 306 && path.size() == 2);
    Options beside;
    beside.adjacent = true;
    EXPECT(searcher.search_nearest(grid, west, {east, {1, 0}}, path, beside).goal == 1 && path.size() == 1);

    EXPECT(searcher.begin(grid, east, west) == Status::InProgress);
    EXPECT(searcher.begin_nearest(grid, west, {east}) == Status::InProgress);
    while (searcher.advance(grid, 1) == Status::InProgress) continue;
    EXPECT(searcher.last_path(path).length == 5 && path.back() != west);

    std::vector<float> field;
    std::vector<std::uint8_t> directions;
    EXPECT(searcher.flow_field(grid, {east}, &field, &directions) == Status::Ok && field[2] == 9);
    EXPECT(directions[2] == first_link && directions[5] == no_direction);
    std::vector<Reach> range;
    EXPECT(searcher.movement_range(grid, east, range) == Status::Ok && range.size() == 2);
}

void inspect_and_edit(Grid &grid) {
    Point next;
    std::uint32_t number;
    EXPECT(grid.step({2, 0}, first_link, next) == Status::Ok && next.x == 4);
    EXPECT(grid.step(west, Direction::West, next) == Status::NoPath);
    EXPECT(grid.region(east, number) == Status::Ok && number == 4 && grid.line_of_sight(west, east) == Status::NoPath);

    Rules rules;
    RuleTables tables;
    EXPECT(grid.rules(rules, tables) == Status::Ok && tables.wide_costs[1] == 300 && tables.barriers[2] == barriers[2]);
    rules.wrap_x = true;
    EXPECT(grid.add_profile(rules, number) == Status::Ok && grid.connected(east, west, number) == Status::Ok);
    rules.agent_height = 2;
    EXPECT(grid.set_rules(rules, number) == Status::Ok && grid.connected(east, west, number) == Status::StartBlocked);
    EXPECT(grid.write({3, 0}, {bytes, 1, 1}) == Status::Ok && grid.line_of_sight(west, east) == Status::Ok);
    EXPECT(grid.profile_count() == 2);
}

} // namespace

int main() {
    EXPECT(version() >= GW_VERSION && is_error(Status::HexUnit) && *message(Status::Unsure) != '\0');
    EXPECT(find_path(corridor, west, east, path, walker).status == Status::NoPath);
    Grid grid(corridor, walker);
    Searcher searcher;
    EXPECT(grid.set_links({Link{{2, 0}, {4, 0}, 7}}) == Status::Ok);
    EXPECT(searcher.reserve(grid) == Status::Ok && searcher.bytes() > 0);
    cross(searcher, grid);
    query(searcher, grid);

    std::vector<std::uint8_t> stored;
    EXPECT(Index::build(grid, {0, nullptr, nullptr, Effort::Quick}).save(stored) == Status::Ok);
    cross(searcher, Index::load(stored));
    inspect_and_edit(grid);
}
