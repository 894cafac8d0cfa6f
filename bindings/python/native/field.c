// Flow fields that are kept. Each function but the first takes the field and then the grid.
#include "native.h"

#include <stdlib.h>

// Room for a first try at a path.
enum { FIRST_CAPACITY = 4096 };

static PyObject *create_field(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    gw_field *field;
    gw_status status = gw_field_create(NULL, &field);
    return new_handle(status, FIELD, field);
}

static PyObject *aim_field(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    Records goals;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", as_field, &query.worker, as_grid, &query.map, as_options, &all,
                          as_points, &goals)) {
        return NULL;
    }
    begin_query(&query);
    gw_status status = gw_field_aim(query.worker->object, query.map->object, &all.options, goals.view.buf, goals.count);
    end_query(&query);
    PyBuffer_Release(&goals.view);
    release_options(&all);
    return outcome(status);
}

static PyObject *update_field(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    int budget;
    if (!PyArg_ParseTuple(arguments, "O&O&i", as_field, &query.worker, as_grid, &query.map, &budget)) return NULL;
    begin_query(&query);
    gw_status status = gw_field_update(query.worker->object, query.map->object, budget);
    end_query(&query);
    return outcome(status);
}

static PyObject *ask_field(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Records points;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_field, &query.worker, as_grid, &query.map, as_points, &points)) {
        return NULL;
    }
    PyObject *costs = new_array(points.count, sizeof(float));
    PyObject *directions = costs ? new_array(points.count, sizeof(uint8_t)) : NULL;
    gw_status status = GW_OK;
    if (directions) {
        void *cost_room = items(costs), *direction_room = items(directions);
        begin_query(&query);
        status = gw_field_ask(query.worker->object, query.map->object, points.view.buf, points.count, cost_room,
                              direction_room, NULL);
        end_query(&query);
    }
    PyBuffer_Release(&points.view);
    return unless_refused(status, Py_BuildValue("NN", costs, directions));
}

static PyObject *field_waypoints(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Records points;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_field, &query.worker, as_grid, &query.map, as_points, &points)) {
        return NULL;
    }
    PyObject *waypoints = new_array(points.count, sizeof(gw_point));
    gw_status status = GW_OK;
    if (waypoints) {
        gw_point *room = items(waypoints);
        begin_query(&query);
        status = gw_field_ask(query.worker->object, query.map->object, points.view.buf, points.count, NULL, NULL, room);
        end_query(&query);
        if (status == GW_OK) put_rows_first(room, room, points.count);
    }
    PyBuffer_Release(&points.view);
    return unless_refused(status, waypoints);
}

static PyObject *field_path(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    gw_point start;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", as_field, &query.worker, as_grid, &query.map, as_point, &start)) {
        return NULL;
    }
    Room path = NO_ROOM;
    gw_result result = {.length = FIRST_CAPACITY};
    begin_query(&query);
    while (needs_filling(&path, result.length, sizeof(gw_point))) {
        path.status = gw_field_path(query.worker->object, query.map->object, start.x, start.y, path.items,
                                    result.length, &result);
    }
    end_query(&query);
    PyObject *points = path.status == GW_OK ? new_points(path.items, result.length) : NULL;
    free(path.items);
    if (path.status != GW_OK) return outcome(path.status);
    PyObject *no_links = points ? new_array(0, sizeof(int32_t)) : NULL;
    return Py_BuildValue("diNN", result.cost, result.goal, points, no_links);
}

static PyObject *read_field(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    int area;
    if (!PyArg_ParseTuple(arguments, "O&O&i", as_field, &query.worker, as_grid, &query.map, &area)) return NULL;
    PyObject *costs = new_array(area, sizeof(float));
    PyObject *directions = costs ? new_array(area, sizeof(uint8_t)) : NULL;
    gw_status status = GW_OK;
    if (directions) {
        void *cost_room = items(costs), *direction_room = items(directions);
        begin_query(&query);
        status = gw_field_read(query.worker->object, query.map->object, cost_room, direction_room, NULL, area);
        end_query(&query);
    }
    return unless_refused(status, Py_BuildValue("NN", costs, directions));
}

static PyObject *read_field_goals(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    int area;
    if (!PyArg_ParseTuple(arguments, "O&O&i", as_field, &query.worker, as_grid, &query.map, &area)) return NULL;
    PyObject *goals = new_array(area, sizeof(int32_t));
    if (!goals) return NULL;
    int32_t *room = items(goals);
    begin_query(&query);
    gw_status status = gw_field_read(query.worker->object, query.map->object, NULL, NULL, room, area);
    end_query(&query);
    return unless_refused(status, goals);
}

PyMethodDef field_functions[] = {
    {"create_field", create_field, METH_NOARGS, NULL},
    {"aim_field", aim_field, METH_VARARGS, NULL},
    {"update_field", update_field, METH_VARARGS, NULL},
    {"ask_field", ask_field, METH_VARARGS, NULL},
    {"field_waypoints", field_waypoints, METH_VARARGS, NULL},
    {"field_path", field_path, METH_VARARGS, NULL},
    {"read_field", read_field, METH_VARARGS, NULL},
    {"read_field_goals", read_field_goals, METH_VARARGS, NULL},
    {0},
};
