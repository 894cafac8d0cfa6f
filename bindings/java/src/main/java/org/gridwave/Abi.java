// Generated from include/gridwave.h by `python3 bindings/generate`. Do not edit.
package org.gridwave;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;

/**
 * The declarations of gridwave.h; call {@link Library#load} first. Functions take only numbers and pointers, because
 * JNA copies an array in and back on each call and walks a Structure by reflection. A struct is a view of a buffer.
 */
final class Abi {
    private Abi() {}

    static final int GW_MOVES_4 = 0;
    static final int GW_MOVES_8 = 1;
    static final int GW_MOVES_8_CUT_CORNERS = 2;
    static final int GW_MOVES_8_SQUEEZE = 3;
    static final int GW_MOVES_HEX_AXIAL = 4;
    static final int GW_MOVES_HEX_ODD_ROWS = 5;
    static final int GW_MOVES_HEX_EVEN_ROWS = 6;
    static final int GW_MOVES_HEX_ODD_COLUMNS = 7;
    static final int GW_MOVES_HEX_EVEN_COLUMNS = 8;
    static final int GW_DIAGONAL_SQRT2 = 0;
    static final int GW_DIAGONAL_ONE = 1;
    static final int GW_WRAP_X = 1;
    static final int GW_WRAP_Y = 2;
    static final int GW_EAST = 0;
    static final int GW_SOUTH_EAST = 1;
    static final int GW_SOUTH = 2;
    static final int GW_SOUTH_WEST = 3;
    static final int GW_WEST = 4;
    static final int GW_NORTH_WEST = 5;
    static final int GW_NORTH = 6;
    static final int GW_NORTH_EAST = 7;
    static final int GW_FIRST_LINK = 8;
    static final int GW_CLOSEST = 1;
    static final int GW_LEAVE_BLOCKED_START = 2;
    static final int GW_LIMIT_COST = 4;
    static final int GW_ADJACENT = 8;
    static final int GW_STRAIGHT = 16;
    static final int GW_OVERLAY_STOP = 254;
    static final int GW_OVERLAY_WALL = 255;
    static final int GW_PRICE_ENTERED = 0;
    static final int GW_PRICE_MEAN = 1;
    static final int GW_SHAPE_CELLS = 0;
    static final int GW_SHAPE_TURNS = 1;
    static final int GW_SHAPE_SMOOTH = 2;
    static final int GW_SHAPE_TAUT = 3;
    static final int GW_NO_DIRECTION = 255;
    static final int GW_EFFORT_FULL = 0;
    static final int GW_EFFORT_QUICK = 1;
    static final int GW_INDEX_MAP_ONLY = 0;
    static final int GW_INDEX_LANDMARKS = 1;
    static final int GW_INDEX_HIERARCHY = 2;
    static final int GW_OK = 0;
    static final int GW_NO_PATH = 1;
    static final int GW_BUFFER_TOO_SMALL = 2;
    static final int GW_START_BLOCKED = 3;
    static final int GW_GOAL_BLOCKED = 4;
    static final int GW_PARTIAL = 5;
    static final int GW_TOO_FAR = 6;
    static final int GW_IN_PROGRESS = 7;
    static final int GW_UNSURE = 8;
    static final int GW_ERROR_NULL_POINTER = -1;
    static final int GW_ERROR_MISALIGNED = -2;
    static final int GW_ERROR_NEGATIVE_COUNT = -3;
    static final int GW_ERROR_MAP_SIZE = -4;
    static final int GW_ERROR_STRIDE = -5;
    static final int GW_ERROR_START_OUTSIDE = -6;
    static final int GW_ERROR_GOAL_OUTSIDE = -7;
    static final int GW_ERROR_WRITE_OUTSIDE = -8;
    static final int GW_ERROR_STRUCT_SIZE = -9;
    static final int GW_ERROR_UNKNOWN_FIELD = -10;
    static final int GW_ERROR_UNKNOWN_MOVES = -11;
    static final int GW_ERROR_UNKNOWN_DIAGONAL = -12;
    static final int GW_ERROR_UNKNOWN_FLAG = -13;
    static final int GW_ERROR_UNKNOWN_SHAPE = -14;
    static final int GW_ERROR_UNKNOWN_PROFILE = -15;
    static final int GW_ERROR_COST_LIMIT = -16;
    static final int GW_ERROR_OPTION_NOT_APPLICABLE = -17;
    static final int GW_ERROR_NO_GOALS = -18;
    static final int GW_ERROR_FIELD_TOO_SHORT = -19;
    static final int GW_ERROR_BUDGET = -20;
    static final int GW_ERROR_NO_SEARCH = -21;
    static final int GW_ERROR_GRID_CHANGED = -22;
    static final int GW_ERROR_ALLOCATOR = -23;
    static final int GW_ERROR_OUT_OF_MEMORY = -24;
    static final int GW_ERROR_CANCELLED = -26;
    static final int GW_ERROR_INDEX_FOREIGN = -27;
    static final int GW_ERROR_INDEX_NEWER = -28;
    static final int GW_ERROR_INDEX_TRUNCATED = -29;
    static final int GW_ERROR_INDEX_DAMAGED = -30;
    static final int GW_ERROR_INTERNAL = -31;
    static final int GW_ERROR_TWO_COST_TABLES = -32;
    static final int GW_ERROR_UNKNOWN_WRAP = -33;
    static final int GW_ERROR_HEX_UNIT = -34;
    static final int GW_ERROR_WRAP_AXIAL = -35;
    static final int GW_ERROR_WRAP_SIDE = -36;
    static final int GW_ERROR_WRAP_STAGGER = -37;
    static final int GW_ERROR_LINK_OUTSIDE = -38;
    static final int GW_ERROR_LINK_COST = -39;
    static final int GW_ERROR_TOO_MANY_LINKS = -40;
    static final int GW_ERROR_LINKS_FROM_POINT = -41;
    static final int GW_ERROR_OVERLAY_TOO_SHORT = -42;
    static final int GW_ERROR_OVERLAY_STRIDE = -43;
    static final int GW_ERROR_GOAL_RADIUS = -44;
    static final int GW_ERROR_RADIUS_AND_ADJACENT = -45;
    static final int GW_ERROR_INDEX_OVERLAY = -46;
    static final int GW_ERROR_UNKNOWN_EFFORT = -47;
    static final int GW_ERROR_UNKNOWN_PRICING = -48;
    static final int GW_ERROR_OWN_COST = -49;
    static final int GW_ERROR_HEIGHT = -50;
    static final int GW_ERROR_SLOPE_COST = -51;
    static final int GW_ERROR_SLOPE_LIMIT = -52;
    static final int GW_ERROR_SLOPE_TOO_DEAR = -53;
    static final int GW_ERROR_TURN_COST = -54;
    static final int GW_ERROR_FACING = -55;
    static final int GW_ERROR_TURN_COST_NOT_APPLICABLE = -56;
    static final int GW_ERROR_GOAL_COST = -57;
    static final int GW_ERROR_GOAL_COST_COUNT = -58;
    static final int GW_ERROR_NO_AIM = -59;
    static final int GW_ERROR_FIELD_SIZE = -60;
    static final int GW_ERROR_VIEW_RADIUS = -63;
    static final int GW_ERROR_VIEW_UNIT = -64;
    static final int GW_ERROR_CROWD_UNIT_SIZE = -66;
    static final int GW_ERROR_TOO_MANY_UNITS = -67;
    static final int GW_ERROR_SHARED_START = -68;
    static final int GW_ERROR_SHARED_GOAL = -69;
    static final int GW_ERROR_NO_PLAN = -70;
    static final int GW_ERROR_UNKNOWN_UNIT = -71;

    static int GW_NO_EXIT(int d) { return 1 << d; }

    static int GW_NO_ENTRY(int d) { return 256 << d; }

    static int GW_THIN_WALL(int d) { return 257 << d; }

    static int GW_FACING(int d) { return 1 + d; }

    static final class gw_rules extends View {
        static final int BYTES = 48 + 3 * Native.POINTER_SIZE;

        gw_rules(ByteBuffer buffer, int at) { super(buffer, at); }

        int size() { return buffer.getInt(at + 0); }
        void size(int value) { buffer.putInt(at + 0, value); }
        int moves() { return buffer.getInt(at + 4); }
        void moves(int value) { buffer.putInt(at + 4, value); }
        int diagonal() { return buffer.getInt(at + 8); }
        void diagonal(int value) { buffer.putInt(at + 8, value); }
        int agent_size() { return buffer.getInt(at + 12); }
        void agent_size(int value) { buffer.putInt(at + 12, value); }
        void costs(Pointer value) { putWord(at + 16, Pointer.nativeValue(value)); }
        void wide_costs(Pointer value) { putWord(at + 16 + 1 * Native.POINTER_SIZE, Pointer.nativeValue(value)); }
        void barriers(Pointer value) { putWord(at + 16 + 2 * Native.POINTER_SIZE, Pointer.nativeValue(value)); }
        int wrap() { return buffer.getInt(at + 16 + 3 * Native.POINTER_SIZE); }
        void wrap(int value) { buffer.putInt(at + 16 + 3 * Native.POINTER_SIZE, value); }
        int agent_height() { return buffer.getInt(at + 20 + 3 * Native.POINTER_SIZE); }
        void agent_height(int value) { buffer.putInt(at + 20 + 3 * Native.POINTER_SIZE, value); }
        int pricing() { return buffer.getInt(at + 24 + 3 * Native.POINTER_SIZE); }
        void pricing(int value) { buffer.putInt(at + 24 + 3 * Native.POINTER_SIZE, value); }
        float climb_cost() { return buffer.getFloat(at + 28 + 3 * Native.POINTER_SIZE); }
        void climb_cost(float value) { buffer.putFloat(at + 28 + 3 * Native.POINTER_SIZE, value); }
        float descent_cost() { return buffer.getFloat(at + 32 + 3 * Native.POINTER_SIZE); }
        void descent_cost(float value) { buffer.putFloat(at + 32 + 3 * Native.POINTER_SIZE, value); }
        float max_climb() { return buffer.getFloat(at + 36 + 3 * Native.POINTER_SIZE); }
        void max_climb(float value) { buffer.putFloat(at + 36 + 3 * Native.POINTER_SIZE, value); }
        float max_drop() { return buffer.getFloat(at + 40 + 3 * Native.POINTER_SIZE); }
        void max_drop(float value) { buffer.putFloat(at + 40 + 3 * Native.POINTER_SIZE, value); }
        int reserved() { return buffer.getInt(at + 44 + 3 * Native.POINTER_SIZE); }
        void reserved(int value) { buffer.putInt(at + 44 + 3 * Native.POINTER_SIZE, value); }
    }

    static final class gw_point extends View {
        static final int BYTES = 8;

        gw_point(ByteBuffer buffer, int at) { super(buffer, at); }

        int x() { return buffer.getInt(at + 0); }
        void x(int value) { buffer.putInt(at + 0, value); }
        int y() { return buffer.getInt(at + 4); }
        void y(int value) { buffer.putInt(at + 4, value); }
    }

    static final class gw_result extends View {
        static final int BYTES = 24;

        gw_result(ByteBuffer buffer, int at) { super(buffer, at); }

        int length() { return buffer.getInt(at + 0); }
        void length(int value) { buffer.putInt(at + 0, value); }
        int goal() { return buffer.getInt(at + 4); }
        void goal(int value) { buffer.putInt(at + 4, value); }
        gw_point end() { return new gw_point(buffer, at + 8); }
        double cost() { return buffer.getDouble(at + 16); }
        void cost(double value) { buffer.putDouble(at + 16, value); }
    }

    static final class gw_allocator extends View {
        static final int BYTES = 0 + 3 * Native.POINTER_SIZE;

        gw_allocator(ByteBuffer buffer, int at) { super(buffer, at); }

        void allocate(Pointer value) { putWord(at + 0, Pointer.nativeValue(value)); }
        void release(Pointer value) { putWord(at + 0 + 1 * Native.POINTER_SIZE, Pointer.nativeValue(value)); }
        void user(Pointer value) { putWord(at + 0 + 2 * Native.POINTER_SIZE, Pointer.nativeValue(value)); }
    }

    static final class gw_link extends View {
        static final int BYTES = 20;

        gw_link(ByteBuffer buffer, int at) { super(buffer, at); }

        gw_point from() { return new gw_point(buffer, at + 0); }
        gw_point to() { return new gw_point(buffer, at + 8); }
        int extra_cost() { return buffer.getInt(at + 16); }
        void extra_cost(int value) { buffer.putInt(at + 16, value); }
    }

    static final class gw_options extends View {
        static final int BYTES = 40 + 4 * Native.POINTER_SIZE;

        gw_options(ByteBuffer buffer, int at) { super(buffer, at); }

        int size() { return buffer.getInt(at + 0); }
        void size(int value) { buffer.putInt(at + 0, value); }
        int profile() { return buffer.getInt(at + 4); }
        void profile(int value) { buffer.putInt(at + 4, value); }
        int flags() { return buffer.getInt(at + 8); }
        void flags(int value) { buffer.putInt(at + 8, value); }
        int shape() { return buffer.getInt(at + 12); }
        void shape(int value) { buffer.putInt(at + 12, value); }
        double max_cost() { return buffer.getDouble(at + 16); }
        void max_cost(double value) { buffer.putDouble(at + 16, value); }
        int goal_radius() { return buffer.getInt(at + 24); }
        void goal_radius(int value) { buffer.putInt(at + 24, value); }
        int overlay_stride() { return buffer.getInt(at + 28); }
        void overlay_stride(int value) { buffer.putInt(at + 28, value); }
        void overlay(Pointer value) { putWord(at + 32, Pointer.nativeValue(value)); }
        void overlay_length(long value) { putWord(at + 32 + 1 * Native.POINTER_SIZE, value); }
        void goal_costs(Pointer value) { putWord(at + 32 + 2 * Native.POINTER_SIZE, Pointer.nativeValue(value)); }
        void goal_cost_count(long value) { putWord(at + 32 + 3 * Native.POINTER_SIZE, value); }
        float turn_cost() { return buffer.getFloat(at + 32 + 4 * Native.POINTER_SIZE); }
        void turn_cost(float value) { buffer.putFloat(at + 32 + 4 * Native.POINTER_SIZE, value); }
        int facing() { return buffer.getInt(at + 36 + 4 * Native.POINTER_SIZE); }
        void facing(int value) { buffer.putInt(at + 36 + 4 * Native.POINTER_SIZE, value); }
    }

    static final class gw_pair extends View {
        static final int BYTES = 16;

        gw_pair(ByteBuffer buffer, int at) { super(buffer, at); }

        gw_point start() { return new gw_point(buffer, at + 0); }
        gw_point goal() { return new gw_point(buffer, at + 8); }
    }

    static final class gw_answer extends View {
        static final int BYTES = 32;

        gw_answer(ByteBuffer buffer, int at) { super(buffer, at); }

        int status() { return buffer.getInt(at + 0); }
        void status(int value) { buffer.putInt(at + 0, value); }
        int offset() { return buffer.getInt(at + 4); }
        void offset(int value) { buffer.putInt(at + 4, value); }
        gw_result result() { return new gw_result(buffer, at + 8); }
    }

    static final class gw_reach extends View {
        static final int BYTES = 16;

        gw_reach(ByteBuffer buffer, int at) { super(buffer, at); }

        gw_point point() { return new gw_point(buffer, at + 0); }
        double cost() { return buffer.getDouble(at + 8); }
        void cost(double value) { buffer.putDouble(at + 8, value); }
    }

    static final class gw_index_options extends View {
        static final int BYTES = 16 + 3 * Native.POINTER_SIZE;

        gw_index_options(ByteBuffer buffer, int at) { super(buffer, at); }

        int size() { return buffer.getInt(at + 0); }
        void size(int value) { buffer.putInt(at + 0, value); }
        int profile() { return buffer.getInt(at + 4); }
        void profile(int value) { buffer.putInt(at + 4, value); }
        void allocator(Pointer value) { putWord(at + 8, Pointer.nativeValue(value)); }
        void progress(Pointer value) { putWord(at + 8 + 1 * Native.POINTER_SIZE, Pointer.nativeValue(value)); }
        void user(Pointer value) { putWord(at + 8 + 2 * Native.POINTER_SIZE, Pointer.nativeValue(value)); }
        int effort() { return buffer.getInt(at + 8 + 3 * Native.POINTER_SIZE); }
        void effort(int value) { buffer.putInt(at + 8 + 3 * Native.POINTER_SIZE, value); }
        int reserved() { return buffer.getInt(at + 12 + 3 * Native.POINTER_SIZE); }
        void reserved(int value) { buffer.putInt(at + 12 + 3 * Native.POINTER_SIZE, value); }
    }

    static native int gw_version();

    static native String gw_status_message(int status);

    static native int gw_find_path(Pointer cells, int width, int height, int stride, Pointer rules, int start_x,
            int start_y, int goal_x, int goal_y, Pointer path, int capacity, Pointer result);

    static native int gw_grid_create(Pointer cells, int width, int height, int stride, Pointer rules,
            Pointer allocator, Pointer grid);

    static native int gw_grid_add_profile(Pointer grid, Pointer rules, Pointer profile);

    static native int gw_grid_set_rules(Pointer grid, int profile, Pointer rules);

    static native int gw_grid_set_links(Pointer grid, int profile, Pointer links, int count);

    static native int gw_grid_write(Pointer grid, int x, int y, Pointer cells, int width, int height, int stride);

    static native int gw_grid_write_costs(Pointer grid, int profile, int x, int y, Pointer costs, int width,
            int height, int stride);

    static native int gw_grid_write_heights(Pointer grid, int x, int y, Pointer heights, int width, int height,
            int stride);

    static native int gw_grid_connected(Pointer grid, int profile, int start_x, int start_y, int goal_x, int goal_y);

    static native int gw_grid_line_of_sight(Pointer grid, int profile, int start_x, int start_y, int goal_x,
            int goal_y);

    static native int gw_grid_region(Pointer grid, int profile, int x, int y, Pointer region);

    static native int gw_grid_step(Pointer grid, int profile, int x, int y, int direction, Pointer next);

    static native int gw_grid_size(Pointer grid, Pointer width, Pointer height);

    static native int gw_grid_profile_count(Pointer grid);

    static native int gw_grid_rules(Pointer grid, int profile, Pointer rules, Pointer wide_costs, Pointer barriers);

    static native int gw_grid_prepare(Pointer grid, int profile, int budget);

    static native long gw_grid_bytes(Pointer grid);

    static native void gw_grid_destroy(Pointer grid);

    static native int gw_searcher_create(Pointer allocator, Pointer searcher);

    static native int gw_searcher_reserve(Pointer searcher, Pointer grid);

    static native int gw_searcher_path(Pointer searcher, Pointer path, int capacity, Pointer result);

    static native int gw_searcher_links(Pointer searcher, Pointer links, int capacity);

    static native long gw_searcher_bytes(Pointer searcher);

    static native void gw_searcher_destroy(Pointer searcher);

    static native int gw_search(Pointer searcher, Pointer grid, Pointer options, int start_x, int start_y, int goal_x,
            int goal_y, Pointer path, int capacity, Pointer result);

    static native int gw_search_nearest(Pointer searcher, Pointer grid, Pointer options, int start_x, int start_y,
            Pointer goals, int goal_count, Pointer path, int capacity, Pointer result);

    static native int gw_search_batch(Pointer searcher, Pointer grid, Pointer options, Pointer pairs, int pair_count,
            Pointer points, int capacity, Pointer answers);

    static native int gw_flow_field(Pointer searcher, Pointer grid, Pointer options, Pointer goals, int goal_count,
            Pointer costs, Pointer directions, int capacity);

    static native int gw_movement_range(Pointer searcher, Pointer grid, Pointer options, int start_x, int start_y,
            Pointer range, int capacity, Pointer count);

    static native int gw_search_begin(Pointer searcher, Pointer grid, Pointer options, int start_x, int start_y,
            int goal_x, int goal_y);

    static native int gw_search_begin_nearest(Pointer searcher, Pointer grid, Pointer options, int start_x,
            int start_y, Pointer goals, int goal_count);

    static native int gw_search_advance(Pointer searcher, Pointer grid, int budget);

    static native int gw_field_of_view(Pointer searcher, Pointer grid, Pointer options, int x, int y, double radius,
            Pointer cells, int capacity, Pointer count);

    static native int gw_grid_sees(Pointer grid, Pointer options, int x, int y, int target_x, int target_y,
            Pointer blocker);

    static native int gw_field_create(Pointer allocator, Pointer field);

    static native int gw_field_aim(Pointer field, Pointer grid, Pointer options, Pointer goals, int goal_count);

    static native int gw_field_update(Pointer field, Pointer grid, int budget);

    static native int gw_field_ask(Pointer field, Pointer grid, Pointer points, int count, Pointer costs,
            Pointer directions, Pointer waypoints);

    static native int gw_field_path(Pointer field, Pointer grid, int x, int y, Pointer path, int capacity,
            Pointer result);

    static native int gw_field_read(Pointer field, Pointer grid, Pointer costs, Pointer directions, Pointer goals,
            int capacity);

    static native long gw_field_bytes(Pointer field);

    static native void gw_field_destroy(Pointer field);

    static native int gw_crowd_create(Pointer allocator, Pointer crowd);

    static native int gw_crowd_step(Pointer crowd, Pointer grid, Pointer options, Pointer units, int count,
            Pointer next);

    static native int gw_crowd_begin(Pointer crowd, Pointer grid, Pointer options, Pointer units, int count);

    static native int gw_crowd_advance(Pointer crowd, Pointer grid, int budget);

    static native int gw_crowd_path(Pointer crowd, int unit, Pointer path, int capacity, Pointer result);

    static native int gw_crowd_unit_at_fault(Pointer crowd);

    static native long gw_crowd_bytes(Pointer crowd);

    static native void gw_crowd_destroy(Pointer crowd);

    static native int gw_index_build(Pointer grid, Pointer options, Pointer index);

    static native int gw_index_search(Pointer searcher, Pointer index, Pointer options, int start_x, int start_y,
            int goal_x, int goal_y, Pointer path, int capacity, Pointer result);

    static native int gw_index_search_batch(Pointer searcher, Pointer index, Pointer options, Pointer pairs,
            int pair_count, Pointer points, int capacity, Pointer answers);

    static native int gw_index_save(Pointer index, Pointer bytes, long capacity, Pointer length);

    static native int gw_index_load(Pointer bytes, long length, Pointer allocator, Pointer index);

    static native int gw_index_size(Pointer index, Pointer width, Pointer height);

    static native int gw_index_contents(Pointer index);

    static native long gw_index_bytes(Pointer index);

    static native void gw_index_destroy(Pointer index);
}
