// A program written against 1.2, which calls what 1.2 added to gridwave.hpp and fills its structs by position. It
// leaves open which moves a crowd makes, as no release promises those.

#include "../v1.0/expect.h"

#include <gridwave.hpp>

#include <cmath>

using namespace gridwave;

namespace {

// A corridor with one bay.
constexpr std::uint8_t bytes[] = {0, 0, 0, 0, //
                                  1, 0, 1, 1};
constexpr Point west{0, 0}, east{3, 0};

std::vector<Point> points;

void look(Searcher &searcher, const Grid &grid) {
    Point blocker;
    EXPECT(searcher.field_of_view(grid, west, 1, points) == Status::Ok && points.size() == 3);
    EXPECT(grid.sees(west, east) == Status::Ok && grid.sees({1, 1}, {3, 1}, {}, &blocker) == Status::NoPath);
    EXPECT(blocker == (Point{2, 1}));
}

void keep_a_field(const Grid &grid) {
    const std::vector<float> queues = {9, 1};
    Options options;
    options.goal_costs = &queues;
    Field field;
    EXPECT(field.update(grid, 1) == Status::NoAim && field.aim(grid, {west, east}, options) == Status::Ok);

    std::vector<float> costs;
    std::vector<std::uint8_t> directions;
    std::vector<std::int32_t> goals;
    EXPECT(field.ask(grid, {{2, 0}}, &costs, &directions, &points) == Status::Ok && costs[0] == 2 && points[0] == east);
    EXPECT(field.path(grid, west, points).goal == 1 && points.size() == 4 && field.bytes() > 0);
    EXPECT(field.read(grid, &costs, &directions, &goals) == Status::Ok && goals[0] == 1 && goals[4] == -1);
}

void move_a_crowd(const Grid &grid) {
    Crowd crowd;
    EXPECT(crowd.begin(grid, {{west, east}, {{1, 0}, east}}) == Status::SharedGoal && crowd.unit_at_fault() == 1);
    EXPECT(crowd.step(grid, {{west, east}, {east, west}}, points) == Status::Ok && points[0] != points[1]);
    Status status = crowd.begin(grid, {{west, east}, {east, west}});
    while (status == Status::InProgress) status = crowd.advance(grid, 1000);
    EXPECT(crowd.path(0, points).status == Status::Ok && points.front() == west && points.back() == east);
    EXPECT(crowd.bytes() > 0);
}

void pay(Searcher &searcher, Grid &grid) {
    const Rules hiker{Moves::Four, Diagonal::Sqrt2, 1, nullptr, nullptr, nullptr, false, false, 0,
                      Pricing::Mean, 4, 0.5f, 1, 2};
    const float own = 3, heights[] = {1, 2};
    EXPECT(grid.set_rules(hiker) == Status::Ok && grid.write_costs(west, FloatCells{&own, 1, 1, 0}) == Status::Ok);
    EXPECT(grid.write_heights({1, 0}, {heights, 2, 1}) == Status::Ok);
    while (grid.prepare(100, 0) == Status::InProgress) continue;

    const Options driving{0, Shape::Cells, false, false, std::nullopt, 0, false, false, {}, nullptr, 10, Direction::North};
    EXPECT(std::fabs(searcher.search(grid, west, east, points, driving).cost - (4 + 8 + 1 + 10)) < 1e-3);
    EXPECT(searcher.search(grid, east, west, points).status == Status::NoPath);
    const Contents contents = Index::build(grid).contents();
    EXPECT(contents == Contents::MapOnly || contents == Contents::Landmarks || contents == Contents::Hierarchy);
}

} // namespace

int main() {
    Grid grid({bytes, 4, 2});
    Searcher searcher;
    look(searcher, grid);
    keep_a_field(grid);
    move_a_crowd(grid);
    pay(searcher, grid);
}
