// Crowds, and their whole plans.
#include "native.h"

static PyObject *create_crowd(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    gw_crowd *crowd;
    gw_status status = gw_crowd_create(NULL, &crowd);
    return new_handle(status, CROWD, crowd);
}

static PyObject *step_crowd(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    Records units;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", as_crowd, &query.worker, as_grid, &query.map, as_options, &all,
                          as_pairs, &units)) {
        return NULL;
    }
    PyObject *next = new_array(units.count, sizeof(gw_point));
    gw_status status = GW_OK;
    if (next) {
        gw_point *room = items(next);
        begin_query(&query);
        status =
            gw_crowd_step(query.worker->object, query.map->object, &all.options, units.view.buf, units.count, room);
        end_query(&query);
        if (status == GW_OK) put_rows_first(room, room, units.count);
    }
    PyBuffer_Release(&units.view);
    release_options(&all);
    return unless_refused(status, next);
}

static PyObject *begin_plan(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    Options all;
    Records units;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", as_crowd, &query.worker, as_grid, &query.map, as_options, &all,
                          as_pairs, &units)) {
        return NULL;
    }
    begin_query(&query);
    gw_status status =
        gw_crowd_begin(query.worker->object, query.map->object, &all.options, units.view.buf, units.count);
    end_query(&query);
    PyBuffer_Release(&units.view);
    release_options(&all);
    return outcome(status);
}

static PyObject *advance_plan(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Query query;
    int budget;
    if (!PyArg_ParseTuple(arguments, "O&O&i", as_crowd, &query.worker, as_grid, &query.map, &budget)) return NULL;
    begin_query(&query);
    gw_status status = gw_crowd_advance(query.worker->object, query.map->object, budget);
    end_query(&query);
    return outcome(status);
}

// Making a bytearray runs no Python code, so the crowd can stay locked meanwhile.
static PyObject *planned_path(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Handle *crowd;
    int unit;
    if (!PyArg_ParseTuple(arguments, "O&i", as_crowd, &crowd, &unit)) return NULL;
    gw_result result;
    lock_to_write(crowd);
    const gw_status status = gw_crowd_path(crowd->object, unit, NULL, 0, &result);
    const bool has_path = status == GW_OK || status == GW_BUFFER_TOO_SMALL;
    PyObject *points = has_path ? new_array(result.length, sizeof(gw_point)) : NULL;
    if (points) {
        gw_crowd_path(crowd->object, unit, items(points), result.length, &result);
        put_rows_first(items(points), items(points), result.length);
    }
    unlock_from_write(crowd);
    if (!has_path) return outcome(status);
    PyObject *no_links = points ? new_array(0, sizeof(int32_t)) : NULL;
    return Py_BuildValue("diNN", result.cost, result.goal, points, no_links);
}

static PyObject *unit_at_fault(PyObject *Py_UNUSED(module), PyObject *argument) {
    Handle *crowd;
    if (!as_crowd(argument, &crowd)) return NULL;
    PyThreadState *thread = begin_read(crowd);
    const int32_t unit = gw_crowd_unit_at_fault(crowd->object);
    end_read(crowd, thread);
    return unit < 0 ? Py_NewRef(Py_None) : PyLong_FromLong(unit);
}

PyMethodDef crowd_functions[] = {
    {"create_crowd", create_crowd, METH_NOARGS, NULL},
    {"step_crowd", step_crowd, METH_VARARGS, NULL},
    {"begin_plan", begin_plan, METH_VARARGS, NULL},
    {"advance_plan", advance_plan, METH_VARARGS, NULL},
    {"planned_path", planned_path, METH_VARARGS, NULL},
    {"unit_at_fault", unit_at_fault, METH_O, NULL},
    {0},
};
