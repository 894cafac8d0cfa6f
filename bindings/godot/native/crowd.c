// The methods of a crowd. Each comment gives the arguments, in which units are in the layout of gw_pair.
#include <stdlib.h>

#include "handle.h"

static Variant create_crowd(Handle *self, const Argument *arguments) {
    (void)arguments;
    gw_crowd *crowd;
    const gw_status status = gw_crowd_create(NULL, &crowd);
    return become(self, CROWD, crowd, status);
}

// grid, options, units, the origin of the ids. Replies with the next ids.
static Variant step_crowd(Handle *self, const Argument *arguments) {
    const gw_options options = arguments[1].options.options;
    const Packed *units = &arguments[2].packed;
    const int32_t count = record_count(units, 4);
    gw_point *next = calloc((size_t)count + 1, sizeof *next);
    if (!next) return reply(GW_ERROR_OUT_OF_MEMORY, NULL, 0);
    gw_status status = gw_crowd_step(self->object, arguments[0].map->object, &options, units->items, count, next);
    Variant ids = new_ids(next, sizeof *next, count, arguments[3].point, &status);
    free(next);
    return reply(status, &ids, 1);
}

// grid, options, units
static Variant begin_plan(Handle *self, const Argument *arguments) {
    const gw_options options = arguments[1].options.options;
    const Packed *units = &arguments[2].packed;
    const gw_status status =
        gw_crowd_begin(self->object, arguments[0].map->object, &options, units->items, record_count(units, 4));
    return reply(status, NULL, 0);
}

// grid, budget
static Variant advance_plan(Handle *self, const Argument *arguments) {
    return reply(gw_crowd_advance(self->object, arguments[0].map->object, (int32_t)arguments[1].number), NULL, 0);
}

// unit, the origin of the ids. Replies with the ids, the cost and the goal.
static Variant planned_path(Handle *self, const Argument *arguments) {
    const int32_t unit = (int32_t)arguments[0].number;
    gw_result result;
    gw_crowd_path(self->object, unit, NULL, 0, &result);
    gw_point *path = calloc((size_t)result.length + 1, sizeof *path);
    if (!path) return reply(GW_ERROR_OUT_OF_MEMORY, NULL, 0);
    gw_status status = gw_crowd_path(self->object, unit, path, result.length, &result);
    Variant items[3] = {new_ids(path, sizeof *path, result.length, arguments[1].point, &status),
                        from_float(result.cost), from_int(result.goal)};
    free(path);
    return reply(status, items, 3);
}

// Returns an int.
static Variant unit_at_fault(Handle *self, const Argument *arguments) {
    (void)arguments;
    return from_int(gw_crowd_unit_at_fault(self->object));
}

const Method crowd_methods[] = {
    {"create_crowd", EMPTY, WRITING, "", create_crowd},
    {"step_crowd", CROWD, WRITING, "gonv", step_crowd},
    {"begin_plan", CROWD, WRITING, "gon", begin_plan},
    {"advance_plan", CROWD, WRITING, "gi", advance_plan},
    {"planned_path", CROWD, READING, "iv", planned_path},
    {"unit_at_fault", CROWD, READING, "", unit_at_fault},
    {0},
};
