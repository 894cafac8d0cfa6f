// Python's values as the library's arguments, and its statuses as exceptions.
//
// A number that does not fit its C type becomes one that the library refuses, so that the error names the real cause.
// A converter that holds a view is called again, with NULL, if a later argument fails.
#include "native.h"

#include <string.h>

PyObject *refuse(gw_status status) {
    PyObject *errors = PyImport_ImportModule("gridwave._errors");
    PyObject *error = errors ? PyObject_CallMethod(errors, "error_for", "i", status) : NULL;
    if (error) PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    Py_XDECREF(errors);
    return NULL;
}

PyObject *outcome(gw_status status) { return status < 0 ? refuse(status) : PyLong_FromLong(status); }

static int32_t saturated(Py_ssize_t number) {
    return number > INT32_MAX ? INT32_MAX : number < INT32_MIN ? INT32_MIN : (int32_t)number;
}

int as_uint32(PyObject *argument, void *number) {
    const Py_ssize_t value = PyNumber_AsSsize_t(argument, NULL);
    *(uint32_t *)number = value < 0 || value >= INT32_MAX ? UINT32_MAX : (uint32_t)value;
    return value != -1 || !PyErr_Occurred();
}

static bool read_coordinate(PyObject *point, Py_ssize_t axis, int32_t *coordinate) {
    PyObject *item = PySequence_GetItem(point, axis);
    if (!item) return false;
    *coordinate = saturated(PyNumber_AsSsize_t(item, NULL));
    Py_DECREF(item);
    return *coordinate != -1 || !PyErr_Occurred();
}

int as_point(PyObject *argument, void *result) {
    gw_point *point = result;
    if (PySequence_Size(argument) == 2 && read_coordinate(argument, 0, &point->y) &&
        read_coordinate(argument, 1, &point->x)) {
        return 1;
    }
    if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_TypeError)) return 0;
    PyErr_Clear();
    PyErr_Format(PyExc_TypeError, "a point is two integers, (row, column), not %R", argument);
    return 0;
}

static int reject_view(Py_buffer *view, const char *message) {
    PyBuffer_Release(view);
    PyErr_SetString(PyExc_ValueError, message);
    return 0;
}

int as_cells(PyObject *argument, void *result) {
    Cells *cells = result;
    Py_buffer *view = &cells->view;
    if (!argument) {
        PyBuffer_Release(view);
        return 1;
    }
    if (PyObject_GetBuffer(argument, view, PyBUF_STRIDES) < 0) return 0;
    if (view->ndim != 2 || view->itemsize != 1 || view->len == 0) return reject_view(view, "not a 2D array of bytes");
    const Py_ssize_t width = view->shape[1];
    const Py_ssize_t stride = view->shape[0] > 1 && view->strides ? view->strides[0] : width;
    if ((width > 1 && view->strides && view->strides[1] != 1) || stride < width || stride > INT32_MAX) {
        return reject_view(view, "the array's rows are not contiguous");
    }
    cells->width = saturated(width);
    cells->height = saturated(view->shape[0]);
    cells->stride = saturated(stride);
    return Py_CLEANUP_SUPPORTED;
}

int as_rules(PyObject *argument, void *result) {
    Rules *all = result;
    gw_rules *rules = &all->rules;
    *rules = (gw_rules){.size = sizeof *rules, .wide_costs = all->costs, .barriers = all->barriers};
    const char *costs, *barriers;
    Py_ssize_t costs_size, barriers_size;
    if (!PyArg_ParseTuple(argument, "IIO&O&Iy#y#", &rules->moves, &rules->diagonal, as_uint32, &rules->agent_height,
                          as_uint32, &rules->agent_size, &rules->wrap, &costs, &costs_size, &barriers,
                          &barriers_size)) {
        return 0;
    }
    if (costs_size != sizeof all->costs || barriers_size != sizeof all->barriers) {
        PyErr_SetString(PyExc_ValueError, "a table does not have 256 entries of 16 bits");
        return 0;
    }
    memcpy(all->costs, costs, sizeof all->costs);
    memcpy(all->barriers, barriers, sizeof all->barriers);
    return 1;
}

static bool read_overlay(Options *all, PyObject *array) {
    Cells *cells = &all->overlay;
    if (!as_cells(array, cells)) return false;
    all->options.overlay = cells->view.buf;
    all->options.overlay_stride = cells->stride;
    all->options.overlay_length = (size_t)(cells->height - 1) * (size_t)cells->stride + (size_t)cells->width;
    return true;
}

static bool read_flag(gw_options *options, uint32_t flag, PyObject *value) {
    const int is_set = PyObject_IsTrue(value);
    if (is_set > 0) options->flags |= flag;
    return is_set >= 0;
}

static bool read_max_cost(gw_options *options, PyObject *value) {
    options->flags |= GW_LIMIT_COST;
    options->max_cost = PyFloat_AsDouble(value);
    return !PyErr_Occurred();
}

static bool is(PyObject *name, const char *text) { return PyUnicode_CompareWithASCIIString(name, text) == 0; }

// The names are those of gridwave.Options. Reading them here saves a microsecond on every query that has any.
static bool read_option(Options *all, PyObject *name, PyObject *value) {
    gw_options *options = &all->options;
    if (is(name, "profile")) return as_uint32(value, &options->profile);
    if (is(name, "overlay")) return value == Py_None || read_overlay(all, value);
    if (is(name, "shape")) return as_uint32(value, &options->shape);
    if (is(name, "max_cost")) return value == Py_None || read_max_cost(options, value);
    if (is(name, "goal_radius")) return as_uint32(value, &options->goal_radius);
    if (is(name, "straight")) return read_flag(options, GW_STRAIGHT, value);
    if (is(name, "closest")) return read_flag(options, GW_CLOSEST, value);
    if (is(name, "adjacent")) return read_flag(options, GW_ADJACENT, value);
    if (is(name, "leave_blocked_start")) return read_flag(options, GW_LEAVE_BLOCKED_START, value);
    PyErr_Format(PyExc_TypeError, "unexpected keyword argument %R; a query takes those of gridwave.Options", name);
    return false;
}

int as_options(PyObject *argument, void *result) {
    Options *all = result;
    if (!argument) return as_cells(NULL, &all->overlay);
    *all = (Options){.options.size = sizeof all->options};
    PyObject *name, *value;
    for (Py_ssize_t position = 0; PyDict_Next(argument, &position, &name, &value);) {
        if (read_option(all, name, value)) continue;
        PyBuffer_Release(&all->overlay.view);
        return 0;
    }
    return Py_CLEANUP_SUPPORTED;
}

static int as_records(PyObject *argument, Py_ssize_t size, Records *records) {
    if (!argument) {
        PyBuffer_Release(&records->view);
        return 1;
    }
    if (PyObject_GetBuffer(argument, &records->view, PyBUF_SIMPLE) < 0) return 0;
    records->count = saturated(records->view.len / size);
    return Py_CLEANUP_SUPPORTED;
}

int as_goals(PyObject *argument, void *records) { return as_records(argument, sizeof(gw_point), records); }
int as_links(PyObject *argument, void *records) { return as_records(argument, sizeof(gw_link), records); }
