// The methods of a searcher. Each takes the map first, and its comment gives the arguments after the options.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "handle.h"

// Room for a first try at a range or a view. Pages that the answer does not reach are never touched.
enum { FIRST_CAPACITY = 1 << 18 };

static Variant create_searcher(Handle *self, const Argument *arguments) {
    (void)arguments;
    gw_searcher *searcher;
    const gw_status status = gw_searcher_create(NULL, &searcher);
    return become(self, SEARCHER, searcher, status);
}

static Variant reserve(Handle *self, const Argument *arguments) {
    return reply(gw_searcher_reserve(self->object, arguments[0].map->object), NULL, 0);
}

static gw_status search_map(Handle *self, const Handle *map, const gw_options *options, gw_point start, gw_point goal) {
    gw_result result;
    if (map->kind == GRID) {
        return gw_search(self->object, map->object, options, start.x, start.y, goal.x, goal.y, NULL, 0, &result);
    }
    return gw_index_search(self->object, map->object, options, start.x, start.y, goal.x, goal.y, NULL, 0, &result);
}

// The last path as an Array[Vector2i], which is empty if there is none.
static Variant last_ids(Handle *self, gw_point origin, gw_result *result, gw_status *status) {
    gw_searcher_path(self->object, NULL, 0, result);
    gw_point *points = malloc(((size_t)result->length + 1) * sizeof *points);
    *status = points ? gw_searcher_path(self->object, points, result->length, result) : GW_ERROR_OUT_OF_MEMORY;
    const Variant ids = new_ids(points, sizeof *points, points ? result->length : 0, origin, status);
    free(points);
    return ids;
}

// The commonest query, in one call. Takes the map, whether a partial path will do, start, goal and the origin of the
// ids. Returns the ids, or an error's status as an int.
static Variant id_path(Handle *self, const Argument *arguments) {
    const gw_options options = {.size = sizeof options, .flags = arguments[1].number ? GW_CLOSEST : 0};
    gw_status status = search_map(self, arguments[0].map, &options, arguments[2].point, arguments[3].point);
    if (status < 0) return from_int(status);
    gw_result result;
    Variant ids = last_ids(self, arguments[4].point, &result, &status);
    if (status >= 0) return ids;
    godot.variant_destroy(&ids);
    return from_int(status);
}

// start, goal. As for the searches below, last_path then gives the answer.
static Variant search(Handle *self, const Argument *arguments) {
    const gw_options options = arguments[1].options.options;
    return reply(search_map(self, arguments[0].map, &options, arguments[2].point, arguments[3].point), NULL, 0);
}

// The library refuses an empty list of goals before it looks at the start or the options. Here such a list has no
// path, so a search that is begun and never run checks those instead.
static Variant reply_for_goals(gw_status status, Handle *self, const Argument *arguments) {
    if (status != GW_ERROR_NO_GOALS) return reply(status, NULL, 0);
    const gw_options options = arguments[1].options.options;
    if (options.goal_costs) return reply(GW_ERROR_GOAL_COST_COUNT, NULL, 0);
    const gw_point start = arguments[2].point;
    status = gw_search_begin(self->object, arguments[0].map->object, &options, start.x, start.y, start.x, start.y);
    return reply(status < 0 ? status : GW_NO_PATH, NULL, 0);
}

// start, goals as x and y
static Variant search_nearest(Handle *self, const Argument *arguments) {
    const gw_options options = arguments[1].options.options;
    const gw_point start = arguments[2].point;
    const Packed *goals = &arguments[3].packed;
    gw_result result;
    const gw_status status = gw_search_nearest(self->object, arguments[0].map->object, &options, start.x, start.y,
                                               goals->items, record_count(goals, 2), NULL, 0, &result);
    return reply_for_goals(status, self, arguments);
}

// as search
static Variant begin(Handle *self, const Argument *arguments) {
    const gw_options options = arguments[1].options.options;
    const gw_point start = arguments[2].point;
    const gw_point goal = arguments[3].point;
    return reply(gw_search_begin(self->object, arguments[0].map->object, &options, start.x, start.y, goal.x, goal.y),
                 NULL, 0);
}

// as search_nearest
static Variant begin_nearest(Handle *self, const Argument *arguments) {
    const gw_options options = arguments[1].options.options;
    const gw_point start = arguments[2].point;
    const Packed *goals = &arguments[3].packed;
    const gw_status status = gw_search_begin_nearest(self->object, arguments[0].map->object, &options, start.x, start.y,
                                                     goals->items, record_count(goals, 2));
    return reply_for_goals(status, self, arguments);
}

// Takes the grid and the budget.
static Variant advance(Handle *self, const Argument *arguments) {
    return reply(gw_search_advance(self->object, arguments[0].map->object, (int32_t)arguments[1].number), NULL, 0);
}

// Takes only the origin of the ids. Replies with the ids, the cost, the goal and the links.
static Variant last_path(Handle *self, const Argument *arguments) {
    gw_result result;
    gw_status status;
    Variant items[4] = {last_ids(self, arguments[0].point, &result, &status)};
    items[1] = from_float(result.cost);
    items[2] = from_int(result.goal);
    int32_t *links = new_packed(&items[3], GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY, result.length, &status);
    if (links) gw_searcher_links(self->object, links, result.length);
    return reply(status, items, 4);
}

// goals as x and y. Replies with the costs and the directions.
static Variant flow_field(Handle *self, const Argument *arguments) {
    const gw_grid *grid = arguments[0].map->object;
    const gw_options options = arguments[1].options.options;
    const Packed *goals = &arguments[2].packed;
    int32_t width, height;
    gw_status status = gw_grid_size(grid, &width, &height);
    const int32_t area = width * height;
    Variant items[2];
    float *costs = new_packed(&items[0], GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, area, &status);
    uint8_t *directions = new_packed(&items[1], GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, area, &status);
    if (status == GW_OK) {
        status =
            gw_flow_field(self->object, grid, &options, goals->items, record_count(goals, 2), costs, directions, area);
    }
    if (status == GW_ERROR_NO_GOALS && options.goal_costs) status = GW_ERROR_GOAL_COST_COUNT;
    if (status == GW_ERROR_NO_GOALS) {
        for (int32_t i = 0; i < area; i++) costs[i] = INFINITY;
        memset(directions, GW_NO_DIRECTION, (size_t)area);
        status = GW_NO_PATH;
    }
    return reply(status, items, 2);
}

// start, the origin of the ids. Replies with the ids and their costs.
static Variant movement_range(Handle *self, const Argument *arguments) {
    const gw_options options = arguments[1].options.options;
    const gw_point start = arguments[2].point;
    Room room = NO_ROOM;
    int32_t count = FIRST_CAPACITY;
    while (needs_filling(&room, count, sizeof(gw_reach))) {
        room.status = gw_movement_range(self->object, arguments[0].map->object, &options, start.x, start.y, room.items,
                                        count, &count);
    }
    gw_reach *range = room.items;
    if (!range) return reply(room.status, NULL, 0);
    Variant items[2] = {new_ids(range, sizeof *range, count, arguments[3].point, &room.status)};
    double *costs = new_packed(&items[1], GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT64_ARRAY, count, &room.status);
    for (int32_t i = 0; costs && i < count; i++) costs[i] = range[i].cost;
    free(range);
    return reply(room.status, items, 2);
}

// eye, radius, the origin of the ids. Replies with the ids.
static Variant field_of_view(Handle *self, const Argument *arguments) {
    const gw_options options = arguments[1].options.options;
    const gw_point eye = arguments[2].point;
    Room cells = NO_ROOM;
    int32_t count = FIRST_CAPACITY;
    while (needs_filling(&cells, count, sizeof(gw_point))) {
        cells.status = gw_field_of_view(self->object, arguments[0].map->object, &options, eye.x, eye.y,
                                        arguments[3].real, cells.items, count, &count);
    }
    if (!cells.items) return reply(cells.status, NULL, 0);
    Variant ids = new_ids(cells.items, sizeof(gw_point), count, arguments[4].point, &cells.status);
    free(cells.items);
    return reply(cells.status, &ids, 1);
}

// eye, target. Replies with the blocker. It needs no searcher, but is here as it takes options.
static Variant sees(Handle *self, const Argument *arguments) {
    (void)self;
    const gw_options options = arguments[1].options.options;
    const gw_point eye = arguments[2].point;
    const gw_point target = arguments[3].point;
    gw_point blocker;
    const gw_status status =
        gw_grid_sees(arguments[0].map->object, &options, eye.x, eye.y, target.x, target.y, &blocker);
    return reply(status, (Variant[]){from_point(blocker)}, 1);
}

const Method query_methods[] = {
    {"create_searcher", EMPTY, WRITING, "", create_searcher},
    {"reserve", SEARCHER, WRITING, "g", reserve},
    {"id_path", SEARCHER, WRITING, "mivvv", id_path},
    {"search", SEARCHER, WRITING, "movv", search},
    {"search_nearest", SEARCHER, WRITING, "govn", search_nearest},
    {"begin", SEARCHER, WRITING, "govv", begin},
    {"begin_nearest", SEARCHER, WRITING, "govn", begin_nearest},
    {"advance", SEARCHER, WRITING, "gi", advance},
    {"last_path", SEARCHER, READING, "v", last_path},
    {"flow_field", SEARCHER, WRITING, "gon", flow_field},
    {"movement_range", SEARCHER, WRITING, "govv", movement_range},
    {"field_of_view", SEARCHER, WRITING, "govfv", field_of_view},
    {"sees", SEARCHER, READING, "govv", sees},
    {0},
};
