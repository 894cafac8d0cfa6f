// Paths, fields, ranges and views. Each answer is a bytearray, which NumPy then views.
#include "native.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Room for a first try at an answer of unknown length. Pages that the answer does not reach are never touched.
enum { FIRST_CAPACITY = 1 << 19 };

static int32_t first_capacity(int32_t width, int32_t height) {
    const int64_t area = (int64_t)width * height;
    return area < FIRST_CAPACITY ? (int32_t)area : FIRST_CAPACITY;
}

static int32_t first_capacity_on(const gw_grid *grid) {
    int32_t width, height;
    gw_grid_size(grid, &width, &height);
    return first_capacity(width, height);
}

// Ends a query that has found `length` points, and returns (cost, goal, points, links or None), or just the
// status if there is no path. Making a bytearray runs no Python code, so the searcher can stay locked meanwhile.
static PyObject *end_search(Query *query, gw_status status, int32_t length, bool with_links) {
    end_read(query->map, query->thread);
    if (status < 0 || length == 0) {
        unlock_from_write(query->worker);
        return outcome(status);
    }
    gw_result result = {0};
    PyObject *points = new_array(length, sizeof(gw_point));
    PyObject *links = points && with_links ? new_array(length, sizeof(int32_t)) : Py_NewRef(Py_None);
    if (points && links) {
        gw_point *path = items(points);
        gw_searcher_path(query->worker->object, path, length, &result);
        put_rows_first(path, path, length);
        if (with_links) gw_searcher_links(query->worker->object, items(links), length);
    }
    unlock_from_write(query->worker);
    return Py_BuildValue("diNN", result.cost, result.goal, points, links);
}

static PyObject *find_path(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Cells cells;
    Rules rules;
    gw_point start, goal;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", as_cells, &cells, as_rules, &rules, as_point, &start, as_point,
                          &goal)) {
        return NULL;
    }
    Room path = NO_ROOM;
    gw_result result = {.length = first_capacity(cells.width, cells.height)};
    PyThreadState *thread = PyEval_SaveThread();
    while (needs_filling(&path, result.length, sizeof(gw_point))) {
        path.status = gw_find_path(cells.view.buf, cells.width, cells.height, cells.stride, &rules.rules, start.x,
                                   start.y, goal.x, goal.y, path.items, result.length, &result);
    }
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&cells.view);
    PyObject *points = path.status == GW_OK ? new_points(path.items, result.length) : NULL;
    free(path.items);
    if (path.status != GW_OK) return outcome(path.status);
    return Py_BuildValue("diNO", result.cost, result.goal, points, Py_None);
}

static PyObject *create_searcher(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    gw_searcher *searcher;
    gw_status status = gw_searcher_create(NULL, &searcher);
    return new_handle(status, SEARCHER, searcher);
}

static PyObject *reserve(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    if (!PyArg_ParseTuple(arguments, "O&O&", as_searcher, &query.worker, as_grid, &query.map)) return NULL;
    begin_query(&query);
    gw_status status = gw_searcher_reserve(query.worker->object, query.map->object);
    end_query(&query);
    return outcome(status);
}

static PyObject *search(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    gw_point start, goal;
    int with_links;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&p", as_searcher, &query.worker, as_map, &query.map, as_options, &all,
                          as_point, &start, as_point, &goal, &with_links)) {
        return NULL;
    }
    gw_result result;
    gw_searcher *searcher = query.worker->object;
    const void *map = query.map->object;
    begin_query(&query);
    gw_status status =
        query.map->kind == GRID
            ? gw_search(searcher, map, &all.options, start.x, start.y, goal.x, goal.y, NULL, 0, &result)
            : gw_index_search(searcher, map, &all.options, start.x, start.y, goal.x, goal.y, NULL, 0, &result);
    PyObject *answer = end_search(&query, status, result.length, with_links);
    release_options(&all);
    return answer;
}

// The library refuses an empty list of goals before it looks at the start or the options. Here such a list has no
// path, so a search that is begun and never run checks those instead.
static gw_status without_goals(const Query *query, gw_options *options, gw_point start) {
    options->goal_costs = NULL;
    options->goal_cost_count = 0;
    const gw_status status =
        gw_search_begin(query->worker->object, query->map->object, options, start.x, start.y, start.x, start.y);
    return status < 0 ? status : GW_NO_PATH;
}

static PyObject *search_nearest(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    gw_point start;
    Records goals;
    int with_links;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&p", as_searcher, &query.worker, as_grid, &query.map, as_options, &all,
                          as_point, &start, as_points, &goals, &with_links)) {
        return NULL;
    }
    gw_result result;
    begin_query(&query);
    gw_status status = gw_search_nearest(query.worker->object, query.map->object, &all.options, start.x, start.y,
                                         goals.view.buf, goals.count, NULL, 0, &result);
    if (status == GW_ERROR_NO_GOALS) status = without_goals(&query, &all.options, start);
    PyObject *answer = end_search(&query, status, result.length, with_links);
    PyBuffer_Release(&goals.view);
    release_options(&all);
    return answer;
}

static PyObject *begin_search(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    gw_point start, goal;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&", as_searcher, &query.worker, as_grid, &query.map, as_options, &all,
                          as_point, &start, as_point, &goal)) {
        return NULL;
    }
    begin_query(&query);
    gw_status status =
        gw_search_begin(query.worker->object, query.map->object, &all.options, start.x, start.y, goal.x, goal.y);
    end_query(&query);
    release_options(&all);
    return outcome(status);
}

static PyObject *begin_nearest(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    gw_point start;
    Records goals;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&", as_searcher, &query.worker, as_grid, &query.map, as_options, &all,
                          as_point, &start, as_points, &goals)) {
        return NULL;
    }
    begin_query(&query);
    gw_status status = gw_search_begin_nearest(query.worker->object, query.map->object, &all.options, start.x,
                                               start.y, goals.view.buf, goals.count);
    if (status == GW_ERROR_NO_GOALS) status = without_goals(&query, &all.options, start);
    end_query(&query);
    PyBuffer_Release(&goals.view);
    release_options(&all);
    return outcome(status);
}

static PyObject *advance(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    int budget;
    if (!PyArg_ParseTuple(arguments, "O&O&i", as_searcher, &query.worker, as_grid, &query.map, &budget)) return NULL;
    gw_result result = {0};
    begin_query(&query);
    gw_status status = gw_search_advance(query.worker->object, query.map->object, budget);
    if (status == GW_OK || status == GW_PARTIAL) status = gw_searcher_path(query.worker->object, NULL, 0, &result);
    return end_search(&query, status, result.length, true);
}

static PyObject *flow_field(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    Records goals;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", as_searcher, &query.worker, as_grid, &query.map, as_options, &all,
                          as_points, &goals)) {
        return NULL;
    }
    int32_t width, height;
    query.thread = begin_read(query.map);
    gw_status status = gw_grid_size(query.map->object, &width, &height);
    end_read(query.map, query.thread);
    PyObject *costs = new_array(width * height, sizeof(float));
    PyObject *directions = costs ? new_array(width * height, sizeof(uint8_t)) : NULL;
    if (directions) {
        float *cost_room = items(costs);
        uint8_t *direction_room = items(directions);
        begin_query(&query);
        status = gw_flow_field(query.worker->object, query.map->object, &all.options, goals.view.buf, goals.count,
                               cost_room, direction_room, width * height);
        if (status == GW_ERROR_NO_GOALS) {
            for (int32_t i = 0; i < width * height; i++) cost_room[i] = INFINITY;
            memset(direction_room, GW_NO_DIRECTION, (size_t)width * (size_t)height);
            status = GW_NO_PATH;
        }
        end_query(&query);
    }
    PyBuffer_Release(&goals.view);
    release_options(&all);
    return unless_refused(status, Py_BuildValue("NN", costs, directions));
}

static PyObject *split_range(const gw_reach *range, int32_t count) {
    PyObject *points = new_array(count, sizeof(gw_point));
    PyObject *costs = points ? new_array(count, sizeof(double)) : NULL;
    gw_point *point_room = items(points);
    double *cost_room = items(costs);
    for (int32_t i = 0; costs && i < count; i++) {
        put_rows_first(point_room + i, &range[i].point, 1);
        cost_room[i] = range[i].cost;
    }
    return Py_BuildValue("NN", points, costs);
}

static PyObject *movement_range(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    gw_point start;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", as_searcher, &query.worker, as_grid, &query.map, as_options, &all,
                          as_point, &start)) {
        return NULL;
    }
    Room range = NO_ROOM;
    begin_query(&query);
    int32_t count = first_capacity_on(query.map->object);
    while (needs_filling(&range, count, sizeof(gw_reach))) {
        range.status = gw_movement_range(query.worker->object, query.map->object, &all.options, start.x, start.y,
                                         range.items, count, &count);
    }
    end_query(&query);
    release_options(&all);
    PyObject *answer = range.status < 0 ? refuse(range.status) : split_range(range.items, count);
    free(range.items);
    return answer;
}

static PyObject *field_of_view(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    gw_point eye;
    double radius;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&d", as_searcher, &query.worker, as_grid, &query.map, as_options, &all,
                          as_point, &eye, &radius)) {
        return NULL;
    }
    Room cells = NO_ROOM;
    begin_query(&query);
    int32_t count = first_capacity_on(query.map->object);
    while (needs_filling(&cells, count, sizeof(gw_point))) {
        cells.status = gw_field_of_view(query.worker->object, query.map->object, &all.options, eye.x, eye.y, radius,
                                        cells.items, count, &count);
    }
    end_query(&query);
    release_options(&all);
    PyObject *answer = cells.status < 0 ? refuse(cells.status) : new_points(cells.items, count);
    free(cells.items);
    return answer;
}

PyMethodDef query_functions[] = {
    {"find_path", find_path, METH_VARARGS, NULL},
    {"create_searcher", create_searcher, METH_NOARGS, NULL},
    {"reserve", reserve, METH_VARARGS, NULL},
    {"search", search, METH_VARARGS, NULL},
    {"search_nearest", search_nearest, METH_VARARGS, NULL},
    {"begin_search", begin_search, METH_VARARGS, NULL},
    {"begin_nearest", begin_nearest, METH_VARARGS, NULL},
    {"advance", advance, METH_VARARGS, NULL},
    {"flow_field", flow_field, METH_VARARGS, NULL},
    {"movement_range", movement_range, METH_VARARGS, NULL},
    {"field_of_view", field_of_view, METH_VARARGS, NULL},
    {0},
};
