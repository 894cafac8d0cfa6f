// gridwave._native: the C ABI with Python's buffers in place of pointers, and (row, column) in place of (x, y).
// It checks sizes, takes locks and releases the GIL. What is public is written in Python, on top of it.
#pragma once

// No format may use '#': newer headers link it to functions that refuse it on 3.11. Without PY_SSIZE_T_CLEAN, the
// headers of 3.11 do the same, so the tests would notice.
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include <gridwave.h>
#include <stdbool.h>
#include <stdlib.h>

// handle.c: the library's objects, each in a capsule with a lock.

typedef enum { GRID = 1, INDEX = 2, SEARCHER = 4, FIELD = 8, CROWD = 16 } Kind;

typedef struct Handle {
    Kind kind;
    void *object;
    // Held by a writer from the time that it starts to wait, so that a stream of readers cannot starve it.
    PyThread_type_lock gate;
    // Held by one writer, or by all the readers together.
    PyThread_type_lock in_use;
    // The GIL guards this count.
    int readers;
    // All handles are in one list, for renew_locks. The GIL guards it.
    struct Handle *previous, *next;
} Handle;

// Takes over `object`, even on failure. A negative `status` is raised instead.
PyObject *new_handle(gw_status status, Kind kind, void *object);

// Each takes a lock and releases the GIL, or the reverse.
PyThreadState *begin_read(Handle *handle);
void end_read(Handle *handle, PyThreadState *thread);
PyThreadState *begin_write(Handle *handle);
void end_write(Handle *handle, PyThreadState *thread);

// These leave the GIL held. No Python code may run under any lock, as it could ask for the same one.
void lock_to_write(Handle *handle);
void unlock_from_write(Handle *handle);

// For the child of a fork: gives every handle free locks, as the threads that held the old ones are gone.
PyObject *renew_locks(PyObject *module, PyObject *arguments);

// Finds the handle in a capsule, if it is of one of `kinds`.
int as_handle(PyObject *argument, unsigned kinds, Handle **handle);

// Converters for PyArg_ParseTuple's "O&", which give a Handle *. A map is a grid or an index.
int as_grid(PyObject *argument, void *handle);
int as_index(PyObject *argument, void *handle);
int as_map(PyObject *argument, void *handle);
int as_searcher(PyObject *argument, void *handle);
int as_field(PyObject *argument, void *handle);
int as_crowd(PyObject *argument, void *handle);

// A map, and the searcher or other object that works on it. Between these two calls both are locked, and the GIL is
// released.
typedef struct {
    Handle *worker, *map;
    PyThreadState *thread;
} Query;

void begin_query(Query *query);
void end_query(Query *query);

// arguments.c and settings.c: the other converters, and errors.

// A 2D array of bytes or floats, read in place. The caller releases `view`.
typedef struct {
    Py_buffer view;
    int32_t width, height, stride;
} Cells;

// `rules` points at the two tables.
typedef struct {
    gw_rules rules;
    uint16_t costs[256], barriers[256];
} Rules;

// `options` points into the two arrays, which the caller gives up with release_options.
typedef struct {
    gw_options options;
    Cells overlay;
    Py_buffer goal_costs;
} Options;

// Records of int32, read in place. The caller releases `view`.
typedef struct {
    Py_buffer view;
    int32_t count;
} Records;

int as_uint32(PyObject *argument, void *number);
int as_point(PyObject *argument, void *point);
int as_cells(PyObject *argument, void *cells);
int as_floats(PyObject *argument, void *cells);
int as_rules(PyObject *argument, void *rules);
int as_options(PyObject *argument, void *options);
void release_options(Options *options);
// These three take the library's own layout, with x first.
int as_points(PyObject *argument, void *records);
int as_pairs(PyObject *argument, void *records);
int as_links(PyObject *argument, void *records);

// A bytearray with room for `count` items.
PyObject *new_array(int32_t count, size_t item_size);
// Its items, or NULL if it has none or is NULL.
void *items(PyObject *array);
// A bytearray with the points as (row, column).
PyObject *new_points(const gw_point *points, int32_t count);
// Turns (x, y) into (row, column). The two arrays may be the same.
void put_rows_first(gw_point *to, const gw_point *from, int32_t count);

// Room for an answer whose length only the library can tell, and the status of the last call that wrote there.
typedef struct {
    void *items;
    gw_status status;
} Room;

#define NO_ROOM ((Room){NULL, GW_BUFFER_TOO_SMALL})

// While the answer has not fitted, makes room for `count` items and returns true. The caller frees `items`.
static inline bool needs_filling(Room *room, int32_t count, size_t item_size) {
    if (room->status != GW_BUFFER_TOO_SMALL) return false;
    free(room->items);
    room->items = malloc((size_t)count * item_size);
    if (!room->items) room->status = GW_ERROR_OUT_OF_MEMORY;
    return room->items != NULL;
}

// Raises the exception for a negative status, and returns NULL.
PyObject *refuse(gw_status status);
// The status as an int, or its exception.
PyObject *outcome(gw_status status);
// The answer, which it takes over and which may be NULL, or the status's exception.
PyObject *unless_refused(gw_status status, PyObject *answer);

// The module's functions. _native.pyi gives their arguments.

extern PyMethodDef crowd_functions[], field_functions[], grid_functions[], index_functions[], query_functions[];
