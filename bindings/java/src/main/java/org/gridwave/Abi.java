package org.gridwave;

import com.sun.jna.Callback;
import com.sun.jna.Pointer;

/**
 * The functions of gridwave.h, directly mapped; call {@link Library#load} first. They take only numbers and pointers,
 * because JNA copies an array in and back on each call and walks a Structure by reflection.
 */
final class Abi {
    static final int GW_OK = 0;
    static final int GW_NO_PATH = 1;
    static final int GW_BUFFER_TOO_SMALL = 2;
    static final int GW_START_BLOCKED = 3;
    static final int GW_GOAL_BLOCKED = 4;
    static final int GW_PARTIAL = 5;
    static final int GW_TOO_FAR = 6;
    static final int GW_IN_PROGRESS = 7;
    static final int GW_UNSURE = 8;

    static final int GW_ERROR_NO_SEARCH = -21;
    static final int GW_ERROR_GRID_CHANGED = -22;
    static final int GW_ERROR_OUT_OF_MEMORY = -24;
    static final int GW_ERROR_UNSUPPORTED_RULES = -25;
    static final int GW_ERROR_CANCELLED = -26;
    static final int GW_ERROR_INDEX_FOREIGN = -27;
    static final int GW_ERROR_INDEX_NEWER = -28;
    static final int GW_ERROR_INDEX_TRUNCATED = -29;
    static final int GW_ERROR_INDEX_DAMAGED = -30;
    static final int GW_ERROR_INTERNAL = -31;

    static final int GW_CLOSEST = 1;
    static final int GW_LEAVE_BLOCKED_START = 2;
    static final int GW_LIMIT_COST = 4;
    static final int GW_ADJACENT = 8;
    static final int GW_STRAIGHT = 16;

    static final int GW_WRAP_X = 1;
    static final int GW_WRAP_Y = 2;

    static final int GW_OVERLAY_STOP = 254;
    static final int GW_OVERLAY_WALL = 255;

    static final int GW_FIRST_LINK = 8;
    static final int GW_NO_DIRECTION = 255;

    /** The type of gw_index_options.progress. */
    interface ProgressCallback extends Callback {
        int invoke(Pointer user, double fraction);
    }

    private Abi() {}

    static native int gw_version();

    static native String gw_status_message(int status);

    static native int gw_find_path(Pointer cells, int width, int height, int stride, Pointer rules,
            int startX, int startY, int goalX, int goalY, Pointer path, int capacity, Pointer result);

    static native int gw_grid_create(Pointer cells, int width, int height, int stride, Pointer rules,
            Pointer allocator, Pointer grid);

    static native int gw_grid_add_profile(Pointer grid, Pointer rules, Pointer profile);

    static native int gw_grid_profile_count(Pointer grid);

    static native int gw_grid_rules(Pointer grid, int profile, Pointer rules, Pointer wideCosts, Pointer barriers);

    static native int gw_grid_set_rules(Pointer grid, int profile, Pointer rules);

    static native int gw_grid_set_links(Pointer grid, int profile, Pointer links, int count);

    static native int gw_grid_step(Pointer grid, int profile, int x, int y, int direction, Pointer next);

    static native int gw_grid_region(Pointer grid, int profile, int x, int y, Pointer region);

    static native int gw_grid_write(Pointer grid, int x, int y, Pointer cells, int width, int height, int stride);

    static native int gw_grid_connected(Pointer grid, int profile, int startX, int startY, int goalX, int goalY);

    static native int gw_grid_line_of_sight(Pointer grid, int profile, int startX, int startY, int goalX, int goalY);

    static native long gw_grid_bytes(Pointer grid);

    static native void gw_grid_destroy(Pointer grid);

    static native int gw_searcher_create(Pointer allocator, Pointer searcher);

    static native int gw_searcher_reserve(Pointer searcher, Pointer grid);

    static native int gw_searcher_path(Pointer searcher, Pointer path, int capacity, Pointer result);

    static native int gw_searcher_links(Pointer searcher, Pointer links, int capacity);

    static native long gw_searcher_bytes(Pointer searcher);

    static native void gw_searcher_destroy(Pointer searcher);

    static native int gw_search(Pointer searcher, Pointer grid, Pointer options,
            int startX, int startY, int goalX, int goalY, Pointer path, int capacity, Pointer result);

    static native int gw_search_nearest(Pointer searcher, Pointer grid, Pointer options,
            int startX, int startY, Pointer goals, int goalCount, Pointer path, int capacity, Pointer result);

    static native int gw_search_batch(Pointer searcher, Pointer grid, Pointer options,
            Pointer pairs, int pairCount, Pointer points, int capacity, Pointer answers);

    static native int gw_flow_field(Pointer searcher, Pointer grid, Pointer options,
            Pointer goals, int goalCount, Pointer costs, Pointer directions, int capacity);

    static native int gw_movement_range(Pointer searcher, Pointer grid, Pointer options,
            int startX, int startY, Pointer range, int capacity, Pointer count);

    static native int gw_search_begin(Pointer searcher, Pointer grid, Pointer options,
            int startX, int startY, int goalX, int goalY);

    static native int gw_search_begin_nearest(Pointer searcher, Pointer grid, Pointer options,
            int startX, int startY, Pointer goals, int goalCount);

    static native int gw_search_advance(Pointer searcher, Pointer grid, int budget);

    static native int gw_index_build(Pointer grid, Pointer options, Pointer index);

    static native int gw_index_search(Pointer searcher, Pointer index, Pointer options,
            int startX, int startY, int goalX, int goalY, Pointer path, int capacity, Pointer result);

    static native int gw_index_search_batch(Pointer searcher, Pointer index, Pointer options,
            Pointer pairs, int pairCount, Pointer points, int capacity, Pointer answers);

    static native int gw_index_save(Pointer index, Pointer bytes, long capacity, Pointer length);

    static native int gw_index_load(Pointer bytes, long length, Pointer allocator, Pointer index);

    static native int gw_index_size(Pointer index, Pointer width, Pointer height);

    static native long gw_index_bytes(Pointer index);

    static native void gw_index_destroy(Pointer index);
}
