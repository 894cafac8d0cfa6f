// GridwaveHandle, the extension's one class: any one object of the C ABI, behind a lock.
// It checks types and sizes, and takes locks. What is public is written in GDScript, on top of it.
#pragma once

#include <stdatomic.h>
#include <stdlib.h>

#include "engine.h"
#include "lock.h"

// A handle starts empty, and becomes one of the others once.
typedef enum { EMPTY = 1, GRID = 2, INDEX = 4, SEARCHER = 8, FIELD = 16, CROWD = 32, ANY_KIND = 63 } Kind;

typedef struct {
    _Atomic Kind kind;
    void *object;
    Lock lock;
    // Other threads watch and stop an index's build through these, without the lock.
    _Atomic double progress;
    atomic_bool cancelled;
} Handle;

// `options` points into two arrays, whose owners the caller destroys.
typedef struct {
    gw_options options;
    Variant overlay_owner, goal_costs_owner;
} Options;

// A method's signature has a letter for each argument.
typedef union {
    uint32_t number; // i: an int; one that does not fit becomes UINT32_MAX, which the library refuses
    double real;     // f: a float
    bool truth;      // t: a bool
    gw_point point;  // v: a Vector2i
    Packed packed;   // b: a PackedByteArray; n: a PackedInt32Array; s: a PackedFloat32Array; d: a PackedFloat64Array
    Options options; // o: a GridwaveOptions, or null for the defaults
    gw_rules rules;  // r: a GridwaveRules
    Handle *map;     // g: a grid; m: a grid or an index. Only the first argument may be one; it is locked for reading.
} Argument;

enum { MAX_ARGUMENTS = 8 };

GDExtensionVariantType type_of(char letter);
// The variant must be of the letter's type.
Argument unpack(const Variant *variant, char letter);

// settings.c: the last two work between calls of the first two.
void start_settings(void);
void stop_settings(void);
Options read_options(const Variant *object);
gw_rules read_rules(const Variant *object);

typedef enum { UNLOCKED, READING, WRITING } Access;

// Most methods return an Array that starts with the library's status; see reply().
typedef struct {
    const char *name;
    // The kinds of handle that it may be called on, and how it locks that handle.
    Kind kinds;
    Access access;
    const char *signature;
    Variant (*call)(Handle *self, const Argument *arguments);
} Method;

// Each list ends with a method that has no name.
extern const Method crowd_methods[], field_methods[], map_methods[], query_methods[];

// Gives an empty handle the object that a call has made, unless that failed.
static inline Variant become(Handle *self, Kind kind, void *object, gw_status status) {
    if (status == GW_OK) {
        self->object = object;
        self->kind = kind;
    }
    return reply(status, NULL, 0);
}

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

// The number of records of `size` int32 in an array, or as many as the library can be told of.
static inline int32_t record_count(const Packed *array, int64_t size) {
    return array->count / size < INT32_MAX ? (int32_t)(array->count / size) : INT32_MAX;
}
