// Checks that gridwave.hpp passes each argument on, sizes each vector, and frees each handle once.

#include "expect.h"

#include <gridwave.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

using namespace gridwave;

namespace {

template <class T>
constexpr bool move_only = std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T> &&
                           !std::is_copy_constructible_v<T> && !std::is_copy_assignable_v<T>;
static_assert(move_only<Grid> && move_only<Index> && move_only<Searcher> && move_only<Field> && move_only<Crowd>);
static_assert(is_error(Status::MapSize) && !is_error(Status::NoPath) && !is_error(Status::Ok));

// The last column is padding.
const std::uint8_t maze_bytes[] = {0, 1, 0, 0, 9, //
                                   0, 1, 0, 1, 9, //
                                   0, 0, 0, 0, 9};
const Cells maze = {maze_bytes, 4, 3, 5};
const std::vector<Point> solution = {{0, 0}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {2, 1}, {2, 0}, {3, 0}};

// Longer than the room that a fresh vector is given.
constexpr std::int32_t corridor_length = 3000;
const std::array<std::uint8_t, corridor_length> corridor_bytes = {};
const Cells corridor = {corridor_bytes.data(), corridor_length, 1};

struct Ledger {
    std::uint64_t held = 0, allocations = 0;
    const Allocator allocator = {allocate, release, this};

    static void *allocate(void *user, std::size_t size, std::size_t) {
        static_cast<Ledger *>(user)->held += size;
        static_cast<Ledger *>(user)->allocations++;
        return std::malloc(size);
    }

    static void release(void *user, void *block, std::size_t size, std::size_t) {
        static_cast<Ledger *>(user)->held -= size;
        std::free(block);
    }
};

void one_call() {
    std::vector<Point> path;
    Result result = find_path(maze, {0, 0}, {3, 0}, path);
    EXPECT(result.status == Status::Ok && path == solution);
    EXPECT(result.length == 8 && result.goal == 0 && result.end == solution.back() && result.cost == 7);
    EXPECT(find_path(corridor, {0, 0}, {corridor_length - 1, 0}, path).status == Status::Ok);
    EXPECT(path.size() == corridor_length && path.back().x == corridor_length - 1);
    EXPECT(find_path(maze, {0, 0}, {1, 0}, path).status == Status::GoalBlocked && path.empty());
    EXPECT(find_path({}, {0, 0}, {0, 0}, path).status == Status::MapSize && path.empty());

    EXPECT(find_path(maze, {0, 0}, {3, 0}, path, {Moves::EightCutCorners, Diagonal::One}).cost == 4);
    EXPECT(find_path(maze, {0, 0}, {3, 0}, path, {Moves::Four, Diagonal::One, 2}).status == Status::StartBlocked);
    const std::uint8_t costs[256] = {2, 3};
    EXPECT(find_path(maze, {0, 0}, {3, 0}, path, {Moves::Four, Diagonal::One, 1, costs}).cost == 7);
    EXPECT(path.size() == 4);
    EXPECT(version() == GW_VERSION && std::strcmp(message(Status::NoPath), gw_status_message(GW_NO_PATH)) == 0);
}

void owners() {
    Ledger ledger;
    {
        Grid grid(maze, {}, &ledger.allocator), other(corridor, {}, &ledger.allocator);
        Searcher searcher(&ledger.allocator);
        const Index index = Index::build(grid, {0, &ledger.allocator});
        EXPECT(grid.status() == Status::Ok && searcher && index && searcher.reserve(grid) == Status::Ok);
        other = std::move(grid);
        EXPECT(ledger.held == other.bytes() + searcher.bytes() + index.bytes());
        EXPECT(other.width() == 4 && other.height() == 3);
        EXPECT(!grid && grid.status() == Status::NullPointer && grid.width() == 0 && grid.bytes() == 0);

        std::vector<Point> path = solution;
        EXPECT(searcher.search(grid, {0, 0}, {3, 0}, path).status == Status::NullPointer && path.empty());
        const Point *storage = path.data();
        const std::uint64_t allocations = ledger.allocations;
        EXPECT(searcher.search(other, {0, 0}, {3, 0}, path).status == Status::Ok && path == solution);
        EXPECT(path.data() == storage && ledger.allocations == allocations);
    }
    EXPECT(ledger.held == 0);
    const Grid refused({maze_bytes, 4, 3, 2});
    EXPECT(!refused && refused.status() == Status::Stride && !Grid() && !Index());
}

void edits() {
    Grid grid(maze);
    std::uint32_t profile = 0;
    EXPECT(grid.add_profile({Moves::EightSqueeze}, profile) == Status::Ok && profile == 1);
    EXPECT(grid.line_of_sight({0, 2}, {3, 2}) == Status::Ok && grid.line_of_sight({0, 0}, {3, 0}) == Status::NoPath);
    EXPECT(grid.line_of_sight({0, 1}, {1, 2}, profile) == Status::Ok);
    EXPECT(grid.prepare(INT32_MAX, profile) == Status::Ok && grid.prepare(1, 2) == Status::UnknownProfile);
    const std::uint8_t wall = 1;
    EXPECT(grid.write({0, 2}, {&wall, 1, 1}) == Status::Ok && grid.write({4, 0}, maze) == Status::WriteOutside);
    EXPECT(grid.connected({0, 0}, {3, 0}) == Status::NoPath && grid.connected({0, 0}, {3, 0}, profile) == Status::Ok);
    std::vector<Point> path;
    EXPECT(Searcher().search(grid, {0, 0}, {3, 0}, path, {profile}).status == Status::Ok);
}

template <class Map> void searches(const Map &map, const Map &long_map) {
    Searcher searcher;
    std::vector<Point> path, again;
    EXPECT(searcher.last_path(path).status == Status::NoSearch);
    EXPECT(searcher.search(map, {0, 0}, {3, 0}, path).status == Status::Ok && path == solution);
    EXPECT(searcher.last_path(again).cost == 7 && again == solution);
    EXPECT(searcher.search(map, {0, 0}, {3, 0}, path, {0, Shape::Turns}).length == 5 && path.size() == 5);

    Options options;
    options.max_cost = 0;
    EXPECT(searcher.search(map, {0, 0}, {3, 0}, path, options).status == Status::TooFar && path.empty());
    options = {};
    options.closest = true;
    const Result partial = searcher.search(map, {0, 0}, {1, 0}, path, options);
    EXPECT(partial.status == Status::Partial && partial.goal == -1 && path.size() == 1);
    options = {};
    options.leave_blocked_start = true;
    EXPECT(searcher.search(map, {1, 0}, {3, 0}, path, options).cost == 2);

    std::vector<Result> results;
    const std::vector<Pair> pairs = {{{2, 0}, {3, 0}}, {{0, 0}, {1, 0}}, {{0, 0}, {3, 0}}};
    EXPECT(searcher.search_batch(map, pairs, path, results) == Status::Ok && results.size() == 3 && path.size() == 10);
    EXPECT(results[1].status == Status::GoalBlocked && results[1].goal == -1);
    EXPECT(results[2].offset == 2 && results[2].length == 8 && results[2].cost == 7 && results[2].end == path.back());
    EXPECT(std::equal(solution.begin(), solution.end(), path.begin() + 2));
    const Pair across = {{0, 0}, {corridor_length - 1, 0}};
    EXPECT(searcher.search_batch(long_map, {across, across}, path, results) == Status::Ok);
    EXPECT(path.size() == 2 * corridor_length && results[1].status == Status::Ok && path.back() == across.goal);
    EXPECT(searcher.search_batch(map, pairs, path, results, {7}) == Status::UnknownProfile && path.empty());
    EXPECT(searcher.search_batch(map, {}, path, results) == Status::Ok && results.empty());
}

void many_goals() {
    const Grid grid(maze);
    Searcher searcher;
    std::vector<Point> path;
    const Point goals[] = {{3, 0}, {1, 2}};
    EXPECT(searcher.search_nearest(grid, {0, 0}, goals, path).goal == 1 && path.size() == 4);
    EXPECT(searcher.search_nearest(grid, {0, 0}, {goals, 1}, path).goal == 0 && path == solution);
    EXPECT(searcher.search_nearest(grid, {0, 0}, {{3, 0}, {0, 1}}, path).goal == 1);
    EXPECT(searcher.search_nearest(grid, {0, 0}, {{0, 2}}, path).cost == 2);
    EXPECT(searcher.search_nearest(grid, {0, 0}, {}, path).status == Status::NoGoals);

    std::vector<float> costs;
    std::vector<std::uint8_t> directions;
    EXPECT(searcher.flow_field(grid, {{3, 0}}, &costs, nullptr) == Status::Ok);
    EXPECT(costs.size() == 12 && costs[0] == 7 && std::isinf(costs[1]));
    EXPECT(searcher.flow_field(grid, {{3, 0}}, nullptr, &directions) == Status::Ok);
    EXPECT(directions.size() == 12 && directions[0] == 2 && directions[3] == no_direction);
    EXPECT(searcher.flow_field(grid, {{9, 0}}, &costs, &directions) == Status::GoalOutside);
    EXPECT(costs.empty() && directions.empty());
}

void ranges() {
    Searcher searcher;
    std::vector<Reach> range;
    Options options;
    options.max_cost = 2;
    EXPECT(searcher.movement_range(Grid(maze), {0, 1}, range, options) == Status::Ok);
    EXPECT(range.size() == 4 && range.back().point == solution[3] && range.back().cost == 2);
    EXPECT(searcher.movement_range(Grid(corridor), {0, 0}, range) == Status::Ok);
    EXPECT(range.size() == corridor_length && range.back().cost == corridor_length - 1);
    EXPECT(searcher.movement_range(Grid(maze), {1, 0}, range) == Status::StartBlocked && range.empty());
}

void slices() {
    const Grid grid(maze);
    Searcher searcher;
    std::vector<Point> path;
    for (const bool nearest : {false, true}) {
        Status status = nearest ? searcher.begin_nearest(grid, {0, 0}, {{3, 0}}) : searcher.begin(grid, {0, 0}, {3, 0});
        EXPECT(searcher.last_path(path).status == Status::InProgress && path.empty());
        while (status == Status::InProgress) status = searcher.advance(grid, 1);
        EXPECT(status == Status::Ok && searcher.last_path(path).status == Status::Ok && path == solution);
    }
}

void stored_index() {
    const Grid grid(maze);
    double reached = 0;
    IndexOptions options;
    options.progress = [&](double fraction) {
        reached = fraction;
        return true;
    };
    std::vector<std::uint8_t> stored;
    EXPECT(Index::build(grid, options).save(stored) == Status::Ok && reached == 1);
    searches(Index::load(stored), Index::build(Grid(corridor)));
    EXPECT(Index::load(stored).contents() == Contents::Hierarchy && Index().contents() == Contents::MapOnly);
    stored.pop_back();
    EXPECT(Index::load(stored).status() == Status::IndexTruncated);
    EXPECT(Index().save(stored) == Status::NullPointer && stored.empty());
    options.progress = [](double) { return false; };
    EXPECT(Index::build(grid, options).status() == Status::Cancelled);
    EXPECT(Index::build(grid, {1}).status() == Status::UnknownProfile);
    EXPECT(Index::build(grid, {0, nullptr, nullptr, Effort::Quick}).width() == 4);
    EXPECT(Index::build(grid, {0, nullptr, nullptr, Effort{9}}).status() == Status::UnknownEffort);
}

// tests/cases has the answers under each rule. These are the parts that only C++ has.
void worlds() {
    static_assert(thin_wall(Direction::South) == (no_exit(Direction::South) | no_entry(Direction::South)));
    static_assert(no_exit(Direction::West) == GW_NO_EXIT(GW_WEST));
    Grid grid(maze);
    Rules rules;
    RuleTables tables;
    EXPECT(grid.rules(rules, tables, 1) == Status::UnknownProfile && !rules.wide_costs);
    EXPECT(grid.rules(rules, tables) == Status::Ok && grid.profile_count() == 1 && Grid().profile_count() == 0);
    tables.wide_costs[1] = 1000;
    tables.barriers[0] = no_entry(Direction::North);
    EXPECT(grid.set_rules(rules) == Status::Ok);
    Searcher searcher;
    std::vector<Point> path;
    EXPECT(searcher.search(grid, {0, 0}, {3, 0}, path).cost == 1002);
    rules.costs = maze_bytes;
    EXPECT(grid.set_rules(rules) == Status::TwoCostTables);

    std::vector<std::int32_t> links = {7};
    EXPECT(Searcher().last_links(links) == Status::NoSearch && links.empty());
    EXPECT(grid.set_links({{{0, 0}, {2, 0}, 4}}) == Status::Ok);
    EXPECT(searcher.search(grid, {0, 0}, {3, 0}, path).cost == 6 && searcher.last_links(links) == Status::Ok);
    EXPECT(links == std::vector<std::int32_t>({-1, 0, -1}));
    Point next;
    EXPECT(grid.step({0, 0}, first_link, next) == Status::Ok && next == path[1]);
    EXPECT(grid.step({0, 0}, Direction::South, next) == Status::Ok && next == solution[1]);
    EXPECT(grid.step({0, 0}, no_direction, next) == Status::NoPath);
    std::uint32_t region;
    EXPECT(grid.region({3, 0}, region) == Status::Ok && region == 0);
    EXPECT(Index::build(Grid(maze)).width() == 4 && Index().height() == 0);
}

void overlays() {
    using Bytes = std::vector<std::uint8_t>;
    static_assert(std::is_convertible_v<const Bytes &, Overlay> && !std::is_convertible_v<Bytes, Overlay>);
    const Grid grid(maze);
    Searcher searcher;
    std::vector<Point> path;
    const auto search = [&](Overlay overlay) {
        Options options;
        options.overlay = overlay;
        return searcher.search(grid, {0, 0}, {3, 0}, path, options);
    };
    Bytes marks;
    EXPECT(search(marks).status == Status::OverlayTooShort);
    marks.resize(14);
    marks[10] = 20;
    Overlay padded(marks, 5);
    EXPECT(search(padded).cost == 27 && search({marks.data(), 13, 5}).status == Status::OverlayTooShort);
    marks[10] = Overlay::wall;
    EXPECT(search(padded).status == Status::NoPath && search({}).cost == 7);
    EXPECT(search({marks, 3}).status == Status::OverlayStride);

    Options options;
    options.overlay = padded;
    EXPECT(searcher.search(Index::build(grid), {0, 0}, {3, 0}, path, options).status == Status::IndexOverlay);
}

void floats() {
    Grid grid(maze);
    Searcher searcher;
    std::vector<Point> path;
    std::uint32_t climber = 0;
    Rules rules;
    rules.climb_cost = 10;
    EXPECT(grid.add_profile(rules, climber) == Status::Ok);
    const float column[] = {3, -1, 5}; // the -1 is padding
    EXPECT(grid.write_costs({0, 1}, {column, 1, 2, 2}, climber) == Status::Ok);
    EXPECT(grid.write_heights({2, 0}, {column, 1, 2, 2}) == Status::Ok);
    EXPECT(searcher.search(grid, {0, 0}, {3, 0}, path).cost == 7);
    EXPECT(searcher.search(grid, {0, 0}, {3, 0}, path, {climber}).cost == 7 + 2 + 4 + 50);

    const std::vector<float> none;
    Options options;
    options.goal_costs = &none;
    EXPECT(searcher.search_nearest(grid, {0, 0}, {{3, 0}}, path, options).status == Status::GoalCostCount);
}

void kept_fields() {
    Ledger ledger;
    const Grid grid(corridor);
    Field field(&ledger.allocator);
    std::vector<float> costs = {1};
    std::vector<Point> path = solution, waypoints;
    std::vector<std::int32_t> goals;
    EXPECT(field.ask(grid, solution, &costs) == Status::NoAim && costs.empty());
    EXPECT(field.path(grid, {0, 0}, path).status == Status::NoAim && path.empty());
    EXPECT(field.aim(grid, {{corridor_length - 1, 0}}) == Status::Ok && field.update(grid, 1) == Status::InProgress);
    EXPECT(field.path(grid, {0, 0}, path).status == Status::Ok && path.size() == corridor_length);
    EXPECT(field.ask(grid, path, nullptr, nullptr, &waypoints) == Status::Ok && waypoints.size() == path.size());
    EXPECT(waypoints.front().x > 0 && waypoints.back() == path.back());
    EXPECT(field.read(grid, nullptr, nullptr, &goals) == Status::Ok && goals.size() == corridor_length);
    EXPECT(field.read(Grid(maze), &costs, nullptr, &goals) == Status::FieldSize && costs.empty() && goals.empty());
    EXPECT(field.bytes() == ledger.held);
    field = Field();
    EXPECT(ledger.held == 0);
}

void sight() {
    Searcher searcher;
    std::vector<Point> seen;
    EXPECT(searcher.field_of_view(Grid(corridor), {0, 0}, HUGE_VAL, seen) == Status::Ok);
    EXPECT(seen.size() == corridor_length && seen.back().x == corridor_length - 1);
    EXPECT(searcher.field_of_view(Grid(maze), {0, 0}, -1, seen) == Status::ViewRadius && seen.empty());
    EXPECT(Grid(maze).sees({0, 0}, {1, 0}) == Status::Ok && Grid(maze).sees({0, 0}, {2, 0}) == Status::NoPath);
}

void crowds() {
    Ledger ledger;
    const Grid grid(corridor);
    Crowd crowd(&ledger.allocator);
    const Pair across = {{0, 0}, {corridor_length - 1, 0}};
    std::vector<Point> points;
    EXPECT(crowd.step(grid, {across}, points) == Status::Ok && points.size() == 1 && points[0].x == 1);
    EXPECT(crowd.unit_at_fault() == -1);
    EXPECT(crowd.step(grid, {across, across}, points) == Status::SharedStart && points.empty());
    EXPECT(crowd.unit_at_fault() == 1 && crowd.path(0, points).status == Status::NoPlan);
    Status status = crowd.begin(grid, {across});
    while (status == Status::InProgress) status = crowd.advance(grid, 1000);
    EXPECT(crowd.path(0, points).status == Status::Ok && points.size() == corridor_length);
    EXPECT(crowd.path(-1, points).status == Status::UnknownUnit && points.empty());
    EXPECT(crowd.bytes() == ledger.held);
    const Crowd moved = std::move(crowd);
    EXPECT(crowd.unit_at_fault() == -1);
}

} // namespace

int main() {
    one_call();
    owners();
    edits();
    searches(Grid(maze), Grid(corridor));
    many_goals();
    ranges();
    slices();
    stored_index();
    worlds();
    overlays();
    floats();
    kept_fields();
    crowds();
    sight();
}
