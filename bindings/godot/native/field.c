// The methods of a field. Each but the first takes the grid, and its comment gives the arguments after that.
#include <stdlib.h>

#include "handle.h"

// Room for a first try at a path.
enum { FIRST_CAPACITY = 4096 };

static Variant create_field(Handle *self, const Argument *arguments) {
    (void)arguments;
    gw_field *field;
    const gw_status status = gw_field_create(NULL, &field);
    return become(self, FIELD, field, status);
}

// options, goals as x and y
static Variant aim_field(Handle *self, const Argument *arguments) {
    const gw_grid *grid = arguments[0].map->object;
    const gw_options options = arguments[1].options.options;
    const Packed *goals = &arguments[2].packed;
    return reply(gw_field_aim(self->object, grid, &options, goals->items, record_count(goals, 2)), NULL, 0);
}

// budget
static Variant update_field(Handle *self, const Argument *arguments) {
    return reply(gw_field_update(self->object, arguments[0].map->object, (int32_t)arguments[1].number), NULL, 0);
}

// points as x and y. Replies with their costs.
static Variant field_costs(Handle *self, const Argument *arguments) {
    const Packed *points = &arguments[1].packed;
    const int32_t count = record_count(points, 2);
    gw_status status = GW_OK;
    Variant costs;
    float *room = new_packed(&costs, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, count, &status);
    if (room) status = gw_field_ask(self->object, arguments[0].map->object, points->items, count, room, NULL, NULL);
    return reply(status, &costs, 1);
}

// points as x and y, whether waypoints are wanted, the origin of the ids. Replies with the directions and the waypoints.
static Variant field_ways(Handle *self, const Argument *arguments) {
    const Packed *points = &arguments[1].packed;
    const int32_t count = record_count(points, 2), waypoint_count = arguments[2].truth ? count : 0;
    gw_point *waypoints = waypoint_count ? calloc((size_t)count, sizeof *waypoints) : NULL;
    if (waypoint_count && !waypoints) return reply(GW_ERROR_OUT_OF_MEMORY, NULL, 0);
    gw_status status = GW_OK;
    Variant items[2];
    uint8_t *directions = new_packed(&items[0], GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, count, &status);
    if (directions) {
        status =
            gw_field_ask(self->object, arguments[0].map->object, points->items, count, NULL, directions, waypoints);
    }
    items[1] = new_ids(waypoints, sizeof *waypoints, waypoint_count, arguments[3].point, &status);
    free(waypoints);
    return reply(status, items, 2);
}

// start, the origin of the ids. Replies with the ids, the cost and the goal.
static Variant field_path(Handle *self, const Argument *arguments) {
    const gw_point start = arguments[1].point;
    Room path = NO_ROOM;
    gw_result result = {.length = FIRST_CAPACITY};
    while (needs_filling(&path, result.length, sizeof(gw_point))) {
        path.status =
            gw_field_path(self->object, arguments[0].map->object, start.x, start.y, path.items, result.length, &result);
    }
    if (!path.items) return reply(path.status, NULL, 0);
    Variant items[3] = {new_ids(path.items, sizeof(gw_point), result.length, arguments[2].point, &path.status),
                        from_float(result.cost), from_int(result.goal)};
    free(path.items);
    return reply(path.status, items, 3);
}

// Replies with every cell's cost, direction and goal.
static Variant read_field(Handle *self, const Argument *arguments) {
    const gw_grid *grid = arguments[0].map->object;
    int32_t width, height;
    gw_status status = gw_grid_size(grid, &width, &height);
    const int32_t area = width * height;
    Variant items[3];
    float *costs = new_packed(&items[0], GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, area, &status);
    uint8_t *directions = new_packed(&items[1], GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, area, &status);
    int32_t *goals = new_packed(&items[2], GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY, area, &status);
    if (status == GW_OK) status = gw_field_read(self->object, grid, costs, directions, goals, area);
    return reply(status, items, 3);
}

const Method field_methods[] = {
    {"create_field", EMPTY, WRITING, "", create_field},
    {"aim_field", FIELD, WRITING, "gon", aim_field},
    {"update_field", FIELD, WRITING, "gi", update_field},
    {"field_costs", FIELD, WRITING, "gn", field_costs},
    {"field_ways", FIELD, WRITING, "gntv", field_ways},
    {"field_path", FIELD, WRITING, "gvv", field_path},
    {"read_field", FIELD, WRITING, "g", read_field},
    {0},
};
