// A program written against 1.0 that relies on the number and order of the members of gridwave.hpp's structs.

#include "expect.h"

#include <gridwave.hpp>

using namespace gridwave;

int main() {
    static constexpr std::uint8_t table[256] = {1};
    constexpr Rules rules{Moves::Eight, Diagonal::One, 2, table};
    const auto &[moves, diagonal, agent_size, costs] = rules;
    EXPECT(moves == Moves::Eight && diagonal == Diagonal::One && agent_size == 2 && costs == table);
    static_assert(std::is_same_v<decltype(agent_size), const std::uint32_t>);

    Options options{1, Shape::Turns, true, false, 5.0};
    auto &[profile, shape, closest, leave_blocked_start, max_cost] = options;
    EXPECT(profile == 1 && shape == Shape::Turns && closest && !leave_blocked_start && max_cost == 5.0);
    profile = 2;
    EXPECT(options.profile == 2);

    auto [indexed_profile, allocator, progress] = IndexOptions{3, nullptr, [](double done) { return done < 1; }};
    EXPECT(indexed_profile == 3 && !allocator && progress(0));

    const auto [data, width, height, stride] = Cells{table, 4, 3, 5};
    EXPECT(data == table && width == 4 && height == 3 && stride == 5);
    const auto [status, offset, length, goal, end, cost] = Result{Status::Ok, 1, 2, 3, {4, 5}, 6};
    EXPECT(status == Status::Ok && offset == 1 && length == 2 && goal == 3 && end.y == 5 && cost == 6);
    static_assert(std::is_trivially_copyable_v<Rules> && std::is_trivially_copyable_v<Options>);
}
