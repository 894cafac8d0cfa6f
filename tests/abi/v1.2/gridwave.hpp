// gridwave for C++17: owners, scoped enums and vectors over the C ABI. SPDX-License-Identifier: MIT OR Apache-2.0
//
// gridwave.h says what each call means, and its rules on maps, threads and repeats hold here too.
//
// Errors    are Status values. Only a growing std::vector can throw, so -fno-exceptions and -fno-rtti are fine.
// Outputs   go into your vectors, which are resized to fit: a path is empty when there is none.
//           Reuse the vectors, and a warm searcher allocates nothing.
// Owners    Grid, Index, Searcher, Field and Crowd move but do not copy. One that failed to be made, or was moved
//           from, is empty: it tests false, status() says why, and calls on it give Status::NullPointer.

#ifndef GRIDWAVE_HPP
#define GRIDWAVE_HPP

#include "gridwave.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

// Xlib defines Status as a macro for int. A type serves Xlib as well, and leaves gridwave::Status usable.
#ifdef Status
#undef Status
using Status = int;
#endif

// Beside gw_point, so that the standard algorithms find them.
constexpr bool operator==(gw_point a, gw_point b) noexcept { return a.x == b.x && a.y == b.y; }
constexpr bool operator!=(gw_point a, gw_point b) noexcept { return !(a == b); }

namespace gridwave {

using Point = gw_point;
using Pair = gw_pair;
using Link = gw_link;
using Reach = gw_reach;
using Allocator = gw_allocator;

enum class [[nodiscard]] Status : gw_status {
    Ok = GW_OK,
    NoPath = GW_NO_PATH,
    BufferTooSmall = GW_BUFFER_TOO_SMALL,
    StartBlocked = GW_START_BLOCKED,
    GoalBlocked = GW_GOAL_BLOCKED,
    Partial = GW_PARTIAL,
    TooFar = GW_TOO_FAR,
    InProgress = GW_IN_PROGRESS,
    Unsure = GW_UNSURE,
    NullPointer = GW_ERROR_NULL_POINTER,
    Misaligned = GW_ERROR_MISALIGNED,
    NegativeCount = GW_ERROR_NEGATIVE_COUNT,
    MapSize = GW_ERROR_MAP_SIZE,
    Stride = GW_ERROR_STRIDE,
    StartOutside = GW_ERROR_START_OUTSIDE,
    GoalOutside = GW_ERROR_GOAL_OUTSIDE,
    WriteOutside = GW_ERROR_WRITE_OUTSIDE,
    StructSize = GW_ERROR_STRUCT_SIZE,
    UnknownField = GW_ERROR_UNKNOWN_FIELD,
    UnknownMoves = GW_ERROR_UNKNOWN_MOVES,
    UnknownDiagonal = GW_ERROR_UNKNOWN_DIAGONAL,
    UnknownFlag = GW_ERROR_UNKNOWN_FLAG,
    UnknownShape = GW_ERROR_UNKNOWN_SHAPE,
    UnknownProfile = GW_ERROR_UNKNOWN_PROFILE,
    CostLimit = GW_ERROR_COST_LIMIT,
    OptionNotApplicable = GW_ERROR_OPTION_NOT_APPLICABLE,
    NoGoals = GW_ERROR_NO_GOALS,
    FieldTooShort = GW_ERROR_FIELD_TOO_SHORT,
    Budget = GW_ERROR_BUDGET,
    NoSearch = GW_ERROR_NO_SEARCH,
    GridChanged = GW_ERROR_GRID_CHANGED,
    BadAllocator = GW_ERROR_ALLOCATOR,
    OutOfMemory = GW_ERROR_OUT_OF_MEMORY,
    Cancelled = GW_ERROR_CANCELLED,
    IndexForeign = GW_ERROR_INDEX_FOREIGN,
    IndexNewer = GW_ERROR_INDEX_NEWER,
    IndexTruncated = GW_ERROR_INDEX_TRUNCATED,
    IndexDamaged = GW_ERROR_INDEX_DAMAGED,
    Internal = GW_ERROR_INTERNAL,
    TwoCostTables = GW_ERROR_TWO_COST_TABLES,
    UnknownWrap = GW_ERROR_UNKNOWN_WRAP,
    HexUnit = GW_ERROR_HEX_UNIT,
    WrapAxial = GW_ERROR_WRAP_AXIAL,
    WrapSide = GW_ERROR_WRAP_SIDE,
    WrapStagger = GW_ERROR_WRAP_STAGGER,
    LinkOutside = GW_ERROR_LINK_OUTSIDE,
    LinkCost = GW_ERROR_LINK_COST,
    TooManyLinks = GW_ERROR_TOO_MANY_LINKS,
    LinksFromPoint = GW_ERROR_LINKS_FROM_POINT,
    OverlayTooShort = GW_ERROR_OVERLAY_TOO_SHORT,
    OverlayStride = GW_ERROR_OVERLAY_STRIDE,
    GoalRadius = GW_ERROR_GOAL_RADIUS,
    RadiusAndAdjacent = GW_ERROR_RADIUS_AND_ADJACENT,
    IndexOverlay = GW_ERROR_INDEX_OVERLAY,
    UnknownEffort = GW_ERROR_UNKNOWN_EFFORT,
    UnknownPricing = GW_ERROR_UNKNOWN_PRICING,
    OwnCost = GW_ERROR_OWN_COST,
    Height = GW_ERROR_HEIGHT,
    SlopeCost = GW_ERROR_SLOPE_COST,
    SlopeLimit = GW_ERROR_SLOPE_LIMIT,
    SlopeTooDear = GW_ERROR_SLOPE_TOO_DEAR,
    TurnCost = GW_ERROR_TURN_COST,
    Facing = GW_ERROR_FACING,
    TurnCostNotApplicable = GW_ERROR_TURN_COST_NOT_APPLICABLE,
    GoalCost = GW_ERROR_GOAL_COST,
    GoalCostCount = GW_ERROR_GOAL_COST_COUNT,
    NoAim = GW_ERROR_NO_AIM,
    FieldSize = GW_ERROR_FIELD_SIZE,
    ViewRadius = GW_ERROR_VIEW_RADIUS,
    ViewUnit = GW_ERROR_VIEW_UNIT,
    CrowdUnitSize = GW_ERROR_CROWD_UNIT_SIZE,
    TooManyUnits = GW_ERROR_TOO_MANY_UNITS,
    SharedStart = GW_ERROR_SHARED_START,
    SharedGoal = GW_ERROR_SHARED_GOAL,
    NoPlan = GW_ERROR_NO_PLAN,
    UnknownUnit = GW_ERROR_UNKNOWN_UNIT,
};

enum class Moves : std::uint32_t {
    Four = GW_MOVES_4,
    Eight = GW_MOVES_8,
    EightCutCorners = GW_MOVES_8_CUT_CORNERS,
    EightSqueeze = GW_MOVES_8_SQUEEZE,
    HexAxial = GW_MOVES_HEX_AXIAL,
    HexOddRows = GW_MOVES_HEX_ODD_ROWS,
    HexEvenRows = GW_MOVES_HEX_EVEN_ROWS,
    HexOddColumns = GW_MOVES_HEX_ODD_COLUMNS,
    HexEvenColumns = GW_MOVES_HEX_EVEN_COLUMNS,
};

enum class Diagonal : std::uint32_t { Sqrt2 = GW_DIAGONAL_SQRT2, One = GW_DIAGONAL_ONE };

// Whether a step pays for the point that it enters, or the mean of its two points.
enum class Pricing : std::uint32_t { Entered = GW_PRICE_ENTERED, Mean = GW_PRICE_MEAN };

enum class Shape : std::uint32_t {
    Cells = GW_SHAPE_CELLS,
    Turns = GW_SHAPE_TURNS,
    Smooth = GW_SHAPE_SMOOTH,
    Taut = GW_SHAPE_TAUT,
};

enum class Effort : std::uint32_t { Full = GW_EFFORT_FULL, Quick = GW_EFFORT_QUICK };

// What an index holds besides the map; see gw_index_contents.
enum class Contents : std::uint32_t {
    MapOnly = GW_INDEX_MAP_ONLY,
    Landmarks = GW_INDEX_LANDMARKS,
    Hierarchy = GW_INDEX_HIERARCHY,
};

// As seen on screen, with y down. A flow field holds these as bytes.
enum class Direction : std::uint8_t {
    East = GW_EAST,
    SouthEast = GW_SOUTH_EAST,
    South = GW_SOUTH,
    SouthWest = GW_SOUTH_WEST,
    West = GW_WEST,
    NorthWest = GW_NORTH_WEST,
    North = GW_NORTH,
    NorthEast = GW_NORTH_EAST,
};

// A flow field's direction of first_link + k means the k-th of the links that leave the point.
inline constexpr std::uint8_t first_link = GW_FIRST_LINK;

// A flow field's direction at a goal, and at a cell that reaches none.
inline constexpr std::uint8_t no_direction = GW_NO_DIRECTION;

// Entries for Rules::barriers, to combine with |: no step leaves the cell through that side, none enters it, or both.
constexpr std::uint16_t no_exit(Direction side) noexcept {
    return static_cast<std::uint16_t>(GW_NO_EXIT(static_cast<int>(side)));
}

constexpr std::uint16_t no_entry(Direction side) noexcept {
    return static_cast<std::uint16_t>(GW_NO_ENTRY(static_cast<int>(side)));
}

constexpr std::uint16_t thin_wall(Direction side) noexcept {
    return static_cast<std::uint16_t>(GW_THIN_WALL(static_cast<int>(side)));
}

// Your bytes, borrowed for one call. A stride of 0 means the width.
struct Cells {
    const std::uint8_t *data = nullptr;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t stride = 0;
};

// Your own costs or heights, borrowed for one call. The stride counts floats, and 0 means the width.
struct FloatCells {
    const float *data = nullptr;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t stride = 0;
};

// How one kind of unit moves; see gw_rules.
struct Rules {
    Moves moves = Moves::Four;
    Diagonal diagonal = Diagonal::Sqrt2;
    std::uint32_t agent_size = 1;
    // 256 entries, 0 for a wall. Null: byte 0 costs 1 and every other byte is a wall.
    const std::uint8_t *costs = nullptr;
    // 256 entries that stand in for `costs`, up to 65,535. Giving both is an error.
    const std::uint16_t *wide_costs = nullptr;
    // 256 entries, by cell byte, made with no_exit, no_entry and thin_wall. Null: none.
    const std::uint16_t *barriers = nullptr;
    bool wrap_x = false;
    bool wrap_y = false;
    // 0: the unit is square. Otherwise it is agent_size wide and this tall.
    std::uint32_t agent_height = 0;
    Pricing pricing = Pricing::Entered;
    // What a step pays for each unit of height that it rises or falls.
    float climb_cost = 0;
    float descent_cost = 0;
    // The most that one step may rise or fall. 0 means no limit.
    float max_climb = 0;
    float max_drop = 0;
};

// Room for the tables of the rules that Grid::rules() hands out.
struct RuleTables {
    std::array<std::uint16_t, 256> wide_costs = {};
    std::array<std::uint16_t, 256> barriers = {};
};

// A byte for each cell, borrowed by each query that is given it. 0 changes nothing, and 1 to 253 adds to the cost of
// entering. A stride of 0 means the map's width.
class Overlay {
public:
    // The cell can be entered but not left.
    static constexpr std::uint8_t stop = GW_OVERLAY_STOP;
    static constexpr std::uint8_t wall = GW_OVERLAY_WALL;

    // No overlay.
    constexpr Overlay() noexcept = default;

    // An empty vector has a null pointer. It gets another, so that it is refused as too short and not ignored.
    constexpr Overlay(const std::uint8_t *data, std::size_t size, std::int32_t stride = 0) noexcept
        : data_(data ? data : &wall), size_(data ? size : 0), stride_(stride) {}

    // From a vector, std::array or span with a name: a temporary one would be gone before the query.
    template <class Bytes, class = decltype(std::declval<Bytes &>().data()),
              class = std::enable_if_t<!std::is_same_v<std::remove_const_t<Bytes>, Overlay>>>
    constexpr Overlay(Bytes &bytes, std::int32_t stride = 0) noexcept
        : Overlay(bytes.data(), bytes.size(), stride) {}

    constexpr const std::uint8_t *data() const noexcept { return data_; }
    constexpr std::size_t size() const noexcept { return size_; }
    constexpr std::int32_t stride() const noexcept { return stride_; }

private:
    const std::uint8_t *data_ = nullptr;
    std::size_t size_ = 0;
    std::int32_t stride_ = 0;
};

// The settings of one query; see gw_options and its flags.
struct Options {
    std::uint32_t profile = 0;
    Shape shape = Shape::Cells;
    bool closest = false;
    bool leave_blocked_start = false;
    std::optional<double> max_cost = std::nullopt;
    // Above 0, the path may end within this many steps of a goal, which may then be a wall.
    std::uint32_t goal_radius = 0;
    // The path ends one step from a goal, which may be a wall. It cannot go with a radius.
    bool adjacent = false;
    // Among the cheapest paths, pick one that looks direct.
    bool straight = false;
    Overlay overlay = {};
    // A cost for each goal of a search for the nearest or of a field, added on arrival. Borrowed, as the overlay is.
    const std::vector<float> *goal_costs = nullptr;
    // The cost of each smallest turn that the moves allow. The first step turns from `facing`, if there is one.
    float turn_cost = 0;
    std::optional<Direction> facing = std::nullopt;
};

// The settings for building an index; see gw_index_options.
struct IndexOptions {
    std::uint32_t profile = 0;
    const Allocator *allocator = nullptr;
    // Gets a fraction that rises from 0 to 1, and returns true to go on or false to cancel. It must not throw.
    std::function<bool(double)> progress = nullptr;
    // Quick builds sooner, for queries that may be slower.
    Effort effort = Effort::Full;
};

// What a search found; see gw_result.
struct Result {
    Status status = Status::NoSearch;
    // Where the path starts in the vector of points: 0 except in a batch.
    std::int32_t offset = 0;
    std::int32_t length = 0;
    std::int32_t goal = -1;
    Point end = {-1, -1};
    double cost = 0;
};

// An array borrowed for one call: a vector, std::array or span, a braced list, or a pointer and a count.
template <class T> class View {
public:
    View(const T *data, std::size_t size) noexcept : data_(data), size_(size) {}
    View(std::initializer_list<T> items) noexcept : View(items.begin(), items.size()) {}
    template <class Items, class = std::enable_if_t<
                               std::is_convertible_v<decltype(std::data(std::declval<const Items &>())), const T *>>>
    View(const Items &items) noexcept : View(std::data(items), std::size(items)) {}

    const T *data() const noexcept { return data_; }
    std::size_t size() const noexcept { return size_; }

private:
    const T *data_;
    std::size_t size_;
};

namespace detail {

// A batch writes its answers straight into a vector of Result.
static_assert(sizeof(Result) == sizeof(gw_answer) && offsetof(Result, length) == offsetof(gw_answer, result));

constexpr std::uint32_t flag_if(bool set, std::uint32_t flag) noexcept { return set ? flag : 0; }

inline gw_rules to_c(const Rules &rules) noexcept {
    gw_rules c_rules = {};
    c_rules.size = sizeof c_rules;
    c_rules.moves = static_cast<std::uint32_t>(rules.moves);
    c_rules.diagonal = static_cast<std::uint32_t>(rules.diagonal);
    c_rules.agent_size = rules.agent_size;
    c_rules.costs = rules.costs;
    c_rules.wide_costs = rules.wide_costs;
    c_rules.barriers = rules.barriers;
    c_rules.wrap = flag_if(rules.wrap_x, GW_WRAP_X) | flag_if(rules.wrap_y, GW_WRAP_Y);
    c_rules.agent_height = rules.agent_height;
    c_rules.pricing = static_cast<std::uint32_t>(rules.pricing);
    c_rules.climb_cost = rules.climb_cost;
    c_rules.descent_cost = rules.descent_cost;
    c_rules.max_climb = rules.max_climb;
    c_rules.max_drop = rules.max_drop;
    return c_rules;
}

inline Rules from_c(const gw_rules &c_rules) noexcept {
    Rules rules;
    rules.moves = Moves{c_rules.moves};
    rules.diagonal = Diagonal{c_rules.diagonal};
    rules.agent_size = c_rules.agent_size;
    rules.wide_costs = c_rules.wide_costs;
    rules.barriers = c_rules.barriers;
    rules.wrap_x = (c_rules.wrap & GW_WRAP_X) != 0;
    rules.wrap_y = (c_rules.wrap & GW_WRAP_Y) != 0;
    rules.agent_height = c_rules.agent_height;
    rules.pricing = Pricing{c_rules.pricing};
    rules.climb_cost = c_rules.climb_cost;
    rules.descent_cost = c_rules.descent_cost;
    rules.max_climb = c_rules.max_climb;
    rules.max_drop = c_rules.max_drop;
    return rules;
}

inline gw_options to_c(const Options &options) noexcept {
    gw_options c_options = {};
    c_options.size = sizeof c_options;
    c_options.profile = options.profile;
    c_options.flags = flag_if(options.closest, GW_CLOSEST) |
                      flag_if(options.leave_blocked_start, GW_LEAVE_BLOCKED_START) |
                      flag_if(options.max_cost.has_value(), GW_LIMIT_COST) | flag_if(options.adjacent, GW_ADJACENT) |
                      flag_if(options.straight, GW_STRAIGHT);
    c_options.shape = static_cast<std::uint32_t>(options.shape);
    c_options.max_cost = options.max_cost.value_or(0);
    c_options.goal_radius = options.goal_radius;
    c_options.overlay_stride = options.overlay.stride();
    c_options.overlay = options.overlay.data();
    c_options.overlay_length = options.overlay.size();
    if (options.goal_costs) {
        // An empty vector has a null pointer, which would pass for no costs.
        static constexpr float unread = 0;
        c_options.goal_costs = options.goal_costs->empty() ? &unread : options.goal_costs->data();
        c_options.goal_cost_count = options.goal_costs->size();
    }
    c_options.turn_cost = options.turn_cost;
    c_options.facing = options.facing ? GW_FACING(static_cast<std::uint32_t>(*options.facing)) : 0;
    return c_options;
}

// A map's width and height, as x and y. The call writes zeros when it fails.
template <class Handle>
Point size_of(const Handle *map, gw_status (*ask)(const Handle *, std::int32_t *, std::int32_t *)) noexcept {
    Point size = {0, 0};
    ask(map, &size.x, &size.y);
    return size;
}

// An array too long to count becomes one that the library refuses, not a shorter one.
template <class Items> std::int32_t count(const Items &items) noexcept {
    return items.size() <= INT32_MAX ? static_cast<std::int32_t>(items.size()) : -1;
}

// Lets `write(items.data(), capacity, length)` fill the vector, a second time if the first had too little room.
template <class T, class Write> Status fill(std::vector<T> &items, Write write) {
    // Resizing clears memory, so the room follows the last answer, not the largest that there ever was.
    const std::size_t ample = 2 * items.size() + 4096, held = items.capacity() > 1024 ? items.capacity() : 1024;
    items.resize(ample < held ? ample : held);
    std::int64_t length = 0;
    Status status{write(items.data(), count(items), length)};
    if (length > INT32_MAX) return status;
    if (status == Status::BufferTooSmall) {
        items.resize(static_cast<std::size_t>(length));
        status = Status{write(items.data(), count(items), length)};
    }
    items.resize(static_cast<std::size_t>(length));
    return status;
}

// Lets `write(items, capacity, count)` fill the vector.
template <class T, class Write> Status fill_list(std::vector<T> &items, Write write) {
    return fill(items, [&](T *room, std::int32_t capacity, std::int64_t &length) {
        std::int32_t found = 0;
        const gw_status status = write(room, capacity, &found);
        length = found;
        return status;
    });
}

// Lets `write` fill `size` entries of each vector that is not null. An error leaves them empty.
template <class Write, class... T> Status fill_each(std::int32_t size, Write write, std::vector<T> *...outputs) {
    ((outputs ? outputs->resize(static_cast<std::size_t>(size < 0 ? 0 : size)) : void()), ...);
    const gw_status status = write((outputs ? outputs->data() : nullptr)...);
    if (status < 0) ((outputs ? outputs->clear() : void()), ...);
    return Status{status};
}

inline Result result(Status status, const gw_result &found) noexcept {
    return {status, 0, found.length, found.goal, found.end, found.cost};
}

// Lets `write(points, capacity, result)` fill the vector with a path.
template <class Write> Result fill_path(std::vector<Point> &path, Write write) {
    gw_result found;
    const Status status = fill(path, [&](Point *points, std::int32_t capacity, std::int64_t &length) {
        const gw_status written = write(points, capacity, &found);
        length = found.length;
        return written;
    });
    return result(status, found);
}

template <class Handle, void (*destroy)(Handle *)> class Owner {
public:
    explicit operator bool() const noexcept { return handle_ != nullptr; }
    // Status::Ok, or why this is empty.
    Status status() const noexcept { return handle_ ? Status::Ok : failure_; }
    // The handle, for calling the C ABI. It stays owned here.
    Handle *get() noexcept { return handle_.get(); }
    const Handle *get() const noexcept { return handle_.get(); }

protected:
    template <class Make> void adopt(Make make) noexcept {
        Handle *handle = nullptr;
        const Status status{make(&handle)};
        handle_.reset(handle);
        if (!handle) failure_ = status;
    }

private:
    struct Destroy {
        void operator()(Handle *handle) const noexcept { destroy(handle); }
    };
    std::unique_ptr<Handle, Destroy> handle_;
    Status failure_ = Status::NullPointer;
};

} // namespace detail

// The library's version, to compare with GW_VERSION.
inline std::uint32_t version() noexcept { return gw_version(); }

// Static text that names the cause of any status.
inline const char *message(Status status) noexcept { return gw_status_message(static_cast<gw_status>(status)); }

// Whether the call was refused or failed. An outcome such as Status::NoPath is not an error.
constexpr bool is_error(Status status) noexcept { return static_cast<gw_status>(status) < 0; }

// Finds a cheapest path, with no set-up. It searches a second time if `path` has to grow past 1024 points, or by
// thousands since its last answer.
inline Result find_path(Cells cells, Point start, Point goal, std::vector<Point> &path, const Rules &rules = {}) {
    const gw_rules c_rules = detail::to_c(rules);
    return detail::fill_path(path, [&](Point *points, std::int32_t capacity, gw_result *found) {
        return gw_find_path(cells.data, cells.width, cells.height, cells.stride, &c_rules, start.x, start.y, goal.x,
                            goal.y, points, capacity, found);
    });
}

// A copy of a map, kept ready for searching by one or more kinds of unit.
class Grid : public detail::Owner<gw_grid, gw_grid_destroy> {
public:
    // An empty owner, to move a grid into later.
    Grid() = default;

    // `rules` becomes profile 0.
    explicit Grid(Cells cells, const Rules &rules = {}, const Allocator *allocator = nullptr) noexcept {
        const gw_rules c_rules = detail::to_c(rules);
        adopt([&](gw_grid **grid) {
            return gw_grid_create(cells.data, cells.width, cells.height, cells.stride, &c_rules, allocator, grid);
        });
    }

    std::int32_t width() const noexcept { return detail::size_of(get(), gw_grid_size).x; }
    std::int32_t height() const noexcept { return detail::size_of(get(), gw_grid_size).y; }
    std::uint32_t profile_count() const noexcept { return gw_grid_profile_count(get()); }
    std::uint64_t bytes() const noexcept { return gw_grid_bytes(get()); }

    // Adds a kind of unit, and gives its number for Options::profile.
    Status add_profile(const Rules &rules, std::uint32_t &profile) noexcept {
        const gw_rules c_rules = detail::to_c(rules);
        return Status{gw_grid_add_profile(get(), &c_rules, &profile)};
    }

    // Gives a profile's rules, whose wide_costs and barriers point into `tables`, ready to change and set again.
    Status rules(Rules &found, RuleTables &tables, std::uint32_t profile = 0) const noexcept {
        gw_rules c_rules = detail::to_c(Rules{});
        const Status status{gw_grid_rules(get(), profile, &c_rules, tables.wide_costs.data(), tables.barriers.data())};
        found = status == Status::Ok ? detail::from_c(c_rules) : Rules{};
        return status;
    }

    // Replaces a profile's rules, whole or not at all, and keeps its links and own costs.
    Status set_rules(const Rules &new_rules, std::uint32_t profile = 0) noexcept {
        const gw_rules c_rules = detail::to_c(new_rules);
        return Status{gw_grid_set_rules(get(), profile, &c_rules)};
    }

    // Replaces a profile's stairs, portals and jumps, whole or not at all. Each goes one way.
    Status set_links(View<Link> links, std::uint32_t profile = 0) noexcept {
        return Status{gw_grid_set_links(get(), profile, links.data(), detail::count(links))};
    }

    // Replaces a rectangle, whole or not at all.
    Status write(Point top_left, Cells cells) noexcept {
        return Status{
            gw_grid_write(get(), top_left.x, top_left.y, cells.data, cells.width, cells.height, cells.stride)};
    }

    // Gives each cell of a rectangle a cost that stands in for its byte's, or with 0 gives the byte's back.
    Status write_costs(Point top_left, FloatCells costs, std::uint32_t profile = 0) noexcept {
        return Status{gw_grid_write_costs(get(), profile, top_left.x, top_left.y, costs.data, costs.width,
                                          costs.height, costs.stride)};
    }

    // Replaces the heights of a rectangle, for every profile.
    Status write_heights(Point top_left, FloatCells heights) noexcept {
        return Status{gw_grid_write_heights(get(), top_left.x, top_left.y, heights.data, heights.width,
                                            heights.height, heights.stride)};
    }

    // Does about `budget` units of work toward faster searches, and gives Status::InProgress while any is left. Call
    // it again after edits. Searches are exact at every moment.
    Status prepare(std::int32_t budget, std::uint32_t profile = 0) noexcept {
        return Status{gw_grid_prepare(get(), profile, budget)};
    }

    // Status::Ok if any path joins the two points. It does not search, so a one-way world can give Status::Unsure.
    Status connected(Point start, Point goal, std::uint32_t profile = 0) const noexcept {
        return Status{gw_grid_connected(get(), profile, start.x, start.y, goal.x, goal.y)};
    }

    // Status::Ok if the unit can slide straight between the two points.
    Status line_of_sight(Point start, Point goal, std::uint32_t profile = 0) const noexcept {
        return Status{gw_grid_line_of_sight(get(), profile, start.x, start.y, goal.x, goal.y)};
    }

    // Status::Ok if the eye sees the target, and otherwise Status::NoPath, with what hides it in `blocker`. It is for
    // looking and shooting, as line_of_sight is for moving. The options give the profile and an overlay.
    Status sees(Point eye, Point target, const Options &options = {}, Point *blocker = nullptr) const noexcept {
        const gw_options c_options = detail::to_c(options);
        return Status{gw_grid_sees(get(), &c_options, eye.x, eye.y, target.x, target.y, blocker)};
    }

    // Gives the point that a flow field's direction leads to, walls and barriers aside, or Status::NoPath.
    Status step(Point from, std::uint32_t direction, Point &next, std::uint32_t profile = 0) const noexcept {
        return Status{gw_grid_step(get(), profile, from.x, from.y, direction, &next)};
    }

    Status step(Point from, Direction direction, Point &next, std::uint32_t profile = 0) const noexcept {
        return step(from, static_cast<std::uint32_t>(direction), next, profile);
    }

    // Gives the number of the room or island that holds the point, or Status::StartBlocked.
    Status region(Point point, std::uint32_t &number, std::uint32_t profile = 0) const noexcept {
        return Status{gw_grid_region(get(), profile, point.x, point.y, &number)};
    }
};

// A self-contained snapshot of one profile of a grid, built for the fastest queries.
class Index : public detail::Owner<gw_index, gw_index_destroy> {
public:
    // An empty owner, to move an index into later.
    Index() = default;

    [[nodiscard]] static Index build(const Grid &grid, IndexOptions options = {}) noexcept {
        gw_index_options c_options = {};
        c_options.size = sizeof c_options;
        c_options.profile = options.profile;
        c_options.allocator = options.allocator;
        c_options.user = &options;
        c_options.effort = static_cast<std::uint32_t>(options.effort);
        if (options.progress) {
            c_options.progress = [](void *user, double fraction) noexcept -> std::int32_t {
                return static_cast<IndexOptions *>(user)->progress(fraction) ? 0 : 1;
            };
        }
        Index index;
        index.adopt([&](gw_index **built) { return gw_index_build(grid.get(), &c_options, built); });
        return index;
    }

    // Makes an index from the bytes that save() gave.
    [[nodiscard]] static Index load(View<std::uint8_t> stored, const Allocator *allocator = nullptr) noexcept {
        Index index;
        index.adopt([&](gw_index **loaded) { return gw_index_load(stored.data(), stored.size(), allocator, loaded); });
        return index;
    }

    // Gives bytes that this and every later release can load.
    Status save(std::vector<std::uint8_t> &stored) const {
        std::uint64_t length = 0;
        const Status status{gw_index_save(get(), nullptr, 0, &length)};
        stored.resize(static_cast<std::size_t>(length));
        return is_error(status) ? status : Status{gw_index_save(get(), stored.data(), stored.size(), &length)};
    }

    std::int32_t width() const noexcept { return detail::size_of(get(), gw_index_size).x; }
    std::int32_t height() const noexcept { return detail::size_of(get(), gw_index_size).y; }
    Contents contents() const noexcept { return Contents{gw_index_contents(get())}; }
    std::uint64_t bytes() const noexcept { return gw_index_bytes(get()); }
};

// The memory that searches work in. It serves one thread at a time, with any grid or index.
class Searcher : public detail::Owner<gw_searcher, gw_searcher_destroy> {
public:
    Searcher() noexcept : Searcher(nullptr) {}

    explicit Searcher(const Allocator *allocator) noexcept {
        adopt([&](gw_searcher **searcher) { return gw_searcher_create(allocator, searcher); });
    }

    std::uint64_t bytes() const noexcept { return gw_searcher_bytes(get()); }

    // Allocates now what queries on this grid will need; see gw_searcher_reserve.
    Status reserve(const Grid &grid) noexcept { return Status{gw_searcher_reserve(get(), grid.get())}; }

    // Finds a cheapest path.
    Result search(const Grid &grid, Point start, Point goal, std::vector<Point> &path, const Options &options = {}) {
        return single(gw_search, grid.get(), options, path, start.x, start.y, goal.x, goal.y);
    }

    Result search(const Index &index, Point start, Point goal, std::vector<Point> &path, const Options &options = {}) {
        return single(gw_index_search, index.get(), options, path, start.x, start.y, goal.x, goal.y);
    }

    // Finds a cheapest path to whichever goal is cheapest to reach.
    Result search_nearest(const Grid &grid, Point start, View<Point> goals, std::vector<Point> &path,
                          const Options &options = {}) {
        return single(gw_search_nearest, grid.get(), options, path, start.x, start.y, goals.data(),
                      detail::count(goals));
    }

    // Gives a result for each pair, and packs the paths one after another into `points`. The batch runs a second
    // time if `points` has to grow, as find_path does.
    Status search_batch(const Grid &grid, View<Pair> pairs, std::vector<Point> &points, std::vector<Result> &results,
                        const Options &options = {}) {
        return batch(gw_search_batch, grid.get(), options, pairs, points, results);
    }

    Status search_batch(const Index &index, View<Pair> pairs, std::vector<Point> &points, std::vector<Result> &results,
                        const Options &options = {}) {
        return batch(gw_index_search_batch, index.get(), options, pairs, points, results);
    }

    // Gives each cell's cost to its nearest goal and its first step there, row-major. Either vector may be null.
    Status flow_field(const Grid &grid, View<Point> goals, std::vector<float> *costs,
                      std::vector<std::uint8_t> *directions, const Options &options = {}) {
        const gw_options c_options = detail::to_c(options);
        const std::int32_t area = grid.width() * grid.height();
        const auto write = [&](auto... outputs) {
            return gw_flow_field(get(), grid.get(), &c_options, goals.data(), detail::count(goals), outputs..., area);
        };
        return detail::fill_each(area, write, costs, directions);
    }

    // Lists the cells within options.max_cost of the start, cheapest first. It runs a second time if `range` has
    // to grow, as find_path does.
    Status movement_range(const Grid &grid, Point start, std::vector<Reach> &range, const Options &options = {}) {
        const gw_options c_options = detail::to_c(options);
        return detail::fill_list(range, [&](Reach *cells, std::int32_t capacity, std::int32_t *count) {
            return gw_movement_range(get(), grid.get(), &c_options, start.x, start.y, cells, capacity, count);
        });
    }

    // Lists the cells that the eye sees within `radius`, which may be infinity, by y and then x. The options give the
    // profile and an overlay. It runs a second time if `seen` has to grow, as find_path does.
    Status field_of_view(const Grid &grid, Point eye, double radius, std::vector<Point> &seen,
                         const Options &options = {}) {
        const gw_options c_options = detail::to_c(options);
        return detail::fill_list(seen, [&](Point *cells, std::int32_t capacity, std::int32_t *count) {
            return gw_field_of_view(get(), grid.get(), &c_options, eye.x, eye.y, radius, cells, capacity, count);
        });
    }

    // Sets up a sliced search: call advance() while it gives Status::InProgress, then last_path().
    Status begin(const Grid &grid, Point start, Point goal, const Options &options = {}) noexcept {
        const gw_options c_options = detail::to_c(options);
        return Status{gw_search_begin(get(), grid.get(), &c_options, start.x, start.y, goal.x, goal.y)};
    }

    Status begin_nearest(const Grid &grid, Point start, View<Point> goals, const Options &options = {}) noexcept {
        const gw_options c_options = detail::to_c(options);
        return Status{gw_search_begin_nearest(get(), grid.get(), &c_options, start.x, start.y, goals.data(),
                                              detail::count(goals))};
    }

    // Does about `budget` units of work on the sliced search.
    Status advance(const Grid &grid, std::int32_t budget) noexcept {
        return Status{gw_search_advance(get(), grid.get(), budget)};
    }

    // Hands out the answer to the last path search, sliced or not, without searching again.
    Result last_path(std::vector<Point> &path) const {
        gw_result found;
        const Status status{gw_searcher_path(get(), nullptr, 0, &found)};
        return collect(status, found, path);
    }

    // Gives, for each point of that path, the position in its profile's list of the link that arrived there, or -1.
    Status last_links(std::vector<std::int32_t> &links) const {
        gw_result found;
        gw_searcher_path(get(), nullptr, 0, &found);
        links.resize(static_cast<std::size_t>(found.length));
        return Status{gw_searcher_links(get(), links.data(), found.length)};
    }

private:
    // A call with no room has given the length, and the searcher keeps the path, so it is written only once.
    Result collect(Status status, gw_result found, std::vector<Point> &path) const {
        path.resize(static_cast<std::size_t>(found.length));
        if (status == Status::BufferTooSmall) {
            status = Status{gw_searcher_path(get(), path.data(), found.length, &found)};
        }
        return detail::result(status, found);
    }

    template <class Search, class Map, class... Ends>
    Result single(Search run, const Map *map, const Options &options, std::vector<Point> &path, Ends... ends) {
        const gw_options c_options = detail::to_c(options);
        gw_result found;
        const Status status{run(get(), map, &c_options, ends..., nullptr, 0, &found)};
        return collect(status, found, path);
    }

    template <class Search, class Map>
    Status batch(Search run, const Map *map, const Options &options, View<Pair> pairs, std::vector<Point> &points,
                 std::vector<Result> &results) {
        const gw_options c_options = detail::to_c(options);
        results.assign(pairs.size(), Result{});
        return detail::fill(points, [&](Point *packed, std::int32_t capacity, std::int64_t &length) {
            const gw_status status = run(get(), map, &c_options, pairs.data(), detail::count(pairs), packed, capacity,
                                         reinterpret_cast<gw_answer *>(results.data()));
            length = 0;
            for (const Result &result : results) length += result.length;
            return status;
        });
    }
};

// A flow field that is kept. It does only the work that an answer needs, and notices edits by itself, so every answer
// is exact for the grid as it stands. It serves one thread at a time.
class Field : public detail::Owner<gw_field, gw_field_destroy> {
public:
    Field() noexcept : Field(nullptr) {}

    explicit Field(const Allocator *allocator) noexcept {
        adopt([&](gw_field **field) { return gw_field_create(allocator, field); });
    }

    std::uint64_t bytes() const noexcept { return gw_field_bytes(get()); }

    // Copies the goals, their costs and the overlay. Aiming again keeps the work that still holds.
    Status aim(const Grid &grid, View<Point> goals, const Options &options = {}) noexcept {
        const gw_options c_options = detail::to_c(options);
        return Status{gw_field_aim(get(), grid.get(), &c_options, goals.data(), detail::count(goals))};
    }

    // Does about `budget` units of work toward the whole field, and gives Status::InProgress while any is left.
    Status update(const Grid &grid, std::int32_t budget) noexcept {
        return Status{gw_field_update(get(), grid.get(), budget)};
    }

    // Gives each point's cost, its first step, and a waypoint to glide toward. Any vector may be null, and
    // `waypoints` must not be the one that holds `points`.
    Status ask(const Grid &grid, View<Point> points, std::vector<float> *costs,
               std::vector<std::uint8_t> *directions = nullptr, std::vector<Point> *waypoints = nullptr) {
        const std::int32_t count = detail::count(points);
        const auto write = [&](auto... outputs) {
            return gw_field_ask(get(), grid.get(), points.data(), count, outputs...);
        };
        return detail::fill_each(count, write, costs, directions, waypoints);
    }

    // Follows the directions from `start`, and gives the path in the shape that the aim asked for.
    Result path(const Grid &grid, Point start, std::vector<Point> &points) {
        return detail::fill_path(points, [&](Point *room, std::int32_t capacity, gw_result *found) {
            return gw_field_path(get(), grid.get(), start.x, start.y, room, capacity, found);
        });
    }

    // Gives each cell's cost, its first step, and the goal that it leads to or -1, row-major. Any vector may be null.
    Status read(const Grid &grid, std::vector<float> *costs, std::vector<std::uint8_t> *directions = nullptr,
                std::vector<std::int32_t> *goals = nullptr) {
        const std::int32_t area = grid.width() * grid.height();
        const auto write = [&](auto... outputs) { return gw_field_read(get(), grid.get(), outputs..., area); };
        return detail::fill_each(area, write, costs, directions, goals);
    }
};

// Moves many units so that they never collide: a tick at a time, or by a whole plan. A unit is a pair of where it
// stands and where it wants to be. Options give the profile and an overlay. It serves one thread at a time.
class Crowd : public detail::Owner<gw_crowd, gw_crowd_destroy> {
public:
    Crowd() noexcept : Crowd(nullptr) {}

    explicit Crowd(const Allocator *allocator) noexcept {
        adopt([&](gw_crowd **crowd) { return gw_crowd_create(allocator, crowd); });
    }

    std::uint64_t bytes() const noexcept { return gw_crowd_bytes(get()); }

    // Gives each unit's point for the next tick. The crowd remembers units by their place in the list.
    Status step(const Grid &grid, View<Pair> units, std::vector<Point> &next, const Options &options = {}) {
        const gw_options c_options = detail::to_c(options);
        const std::int32_t count = detail::count(units);
        const auto write = [&](Point *points) {
            return gw_crowd_step(get(), grid.get(), &c_options, units.data(), count, points);
        };
        return detail::fill_each(count, write, &next);
    }

    // Sets up a whole plan, in which every unit ends at a goal of its own.
    Status begin(const Grid &grid, View<Pair> units, const Options &options = {}) noexcept {
        const gw_options c_options = detail::to_c(options);
        return Status{gw_crowd_begin(get(), grid.get(), &c_options, units.data(), detail::count(units))};
    }

    // Gives Status::InProgress until there is a plan or none can exist. Further calls improve the plan.
    Status advance(const Grid &grid, std::int32_t budget) noexcept {
        return Status{gw_crowd_advance(get(), grid.get(), budget)};
    }

    // Gives a unit's point at each tick of the best plan so far, until it arrives for good.
    Result path(std::int32_t unit, std::vector<Point> &points) const {
        return detail::fill_path(points, [&](Point *room, std::int32_t capacity, gw_result *found) {
            return gw_crowd_path(get(), unit, room, capacity, found);
        });
    }

    // The unit that made the last step, begin or advance fail, or -1.
    std::int32_t unit_at_fault() const noexcept { return gw_crowd_unit_at_fault(get()); }
};

} // namespace gridwave

#endif // GRIDWAVE_HPP
