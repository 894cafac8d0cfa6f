// Generated from include/gridwave.h by `python3 bindings/generate`. Do not edit.
#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Gridwave.Interop
{
    /// <summary>The declarations of gridwave.h. The runtime keeps each handle alive for the length of a call.</summary>
    internal static unsafe class Abi
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "gridwave";
#endif

        internal const int GW_MOVES_4 = 0;
        internal const int GW_MOVES_8 = 1;
        internal const int GW_MOVES_8_CUT_CORNERS = 2;
        internal const int GW_MOVES_8_SQUEEZE = 3;
        internal const int GW_MOVES_HEX_AXIAL = 4;
        internal const int GW_MOVES_HEX_ODD_ROWS = 5;
        internal const int GW_MOVES_HEX_EVEN_ROWS = 6;
        internal const int GW_MOVES_HEX_ODD_COLUMNS = 7;
        internal const int GW_MOVES_HEX_EVEN_COLUMNS = 8;
        internal const int GW_DIAGONAL_SQRT2 = 0;
        internal const int GW_DIAGONAL_ONE = 1;
        internal const int GW_WRAP_X = 1;
        internal const int GW_WRAP_Y = 2;
        internal const int GW_EAST = 0;
        internal const int GW_SOUTH_EAST = 1;
        internal const int GW_SOUTH = 2;
        internal const int GW_SOUTH_WEST = 3;
        internal const int GW_WEST = 4;
        internal const int GW_NORTH_WEST = 5;
        internal const int GW_NORTH = 6;
        internal const int GW_NORTH_EAST = 7;
        internal const int GW_FIRST_LINK = 8;
        internal const int GW_CLOSEST = 1;
        internal const int GW_LEAVE_BLOCKED_START = 2;
        internal const int GW_LIMIT_COST = 4;
        internal const int GW_ADJACENT = 8;
        internal const int GW_STRAIGHT = 16;
        internal const int GW_OVERLAY_STOP = 254;
        internal const int GW_OVERLAY_WALL = 255;
        internal const int GW_PRICE_ENTERED = 0;
        internal const int GW_PRICE_MEAN = 1;
        internal const int GW_SHAPE_CELLS = 0;
        internal const int GW_SHAPE_TURNS = 1;
        internal const int GW_SHAPE_SMOOTH = 2;
        internal const int GW_SHAPE_TAUT = 3;
        internal const int GW_NO_DIRECTION = 255;
        internal const int GW_EFFORT_FULL = 0;
        internal const int GW_EFFORT_QUICK = 1;
        internal const int GW_INDEX_MAP_ONLY = 0;
        internal const int GW_INDEX_LANDMARKS = 1;
        internal const int GW_INDEX_HIERARCHY = 2;
        internal const int GW_OK = 0;
        internal const int GW_NO_PATH = 1;
        internal const int GW_BUFFER_TOO_SMALL = 2;
        internal const int GW_START_BLOCKED = 3;
        internal const int GW_GOAL_BLOCKED = 4;
        internal const int GW_PARTIAL = 5;
        internal const int GW_TOO_FAR = 6;
        internal const int GW_IN_PROGRESS = 7;
        internal const int GW_UNSURE = 8;
        internal const int GW_ERROR_NULL_POINTER = -1;
        internal const int GW_ERROR_MISALIGNED = -2;
        internal const int GW_ERROR_NEGATIVE_COUNT = -3;
        internal const int GW_ERROR_MAP_SIZE = -4;
        internal const int GW_ERROR_STRIDE = -5;
        internal const int GW_ERROR_START_OUTSIDE = -6;
        internal const int GW_ERROR_GOAL_OUTSIDE = -7;
        internal const int GW_ERROR_WRITE_OUTSIDE = -8;
        internal const int GW_ERROR_STRUCT_SIZE = -9;
        internal const int GW_ERROR_UNKNOWN_FIELD = -10;
        internal const int GW_ERROR_UNKNOWN_MOVES = -11;
        internal const int GW_ERROR_UNKNOWN_DIAGONAL = -12;
        internal const int GW_ERROR_UNKNOWN_FLAG = -13;
        internal const int GW_ERROR_UNKNOWN_SHAPE = -14;
        internal const int GW_ERROR_UNKNOWN_PROFILE = -15;
        internal const int GW_ERROR_COST_LIMIT = -16;
        internal const int GW_ERROR_OPTION_NOT_APPLICABLE = -17;
        internal const int GW_ERROR_NO_GOALS = -18;
        internal const int GW_ERROR_FIELD_TOO_SHORT = -19;
        internal const int GW_ERROR_BUDGET = -20;
        internal const int GW_ERROR_NO_SEARCH = -21;
        internal const int GW_ERROR_GRID_CHANGED = -22;
        internal const int GW_ERROR_ALLOCATOR = -23;
        internal const int GW_ERROR_OUT_OF_MEMORY = -24;
        internal const int GW_ERROR_CANCELLED = -26;
        internal const int GW_ERROR_INDEX_FOREIGN = -27;
        internal const int GW_ERROR_INDEX_NEWER = -28;
        internal const int GW_ERROR_INDEX_TRUNCATED = -29;
        internal const int GW_ERROR_INDEX_DAMAGED = -30;
        internal const int GW_ERROR_INTERNAL = -31;
        internal const int GW_ERROR_TWO_COST_TABLES = -32;
        internal const int GW_ERROR_UNKNOWN_WRAP = -33;
        internal const int GW_ERROR_HEX_UNIT = -34;
        internal const int GW_ERROR_WRAP_AXIAL = -35;
        internal const int GW_ERROR_WRAP_SIDE = -36;
        internal const int GW_ERROR_WRAP_STAGGER = -37;
        internal const int GW_ERROR_LINK_OUTSIDE = -38;
        internal const int GW_ERROR_LINK_COST = -39;
        internal const int GW_ERROR_TOO_MANY_LINKS = -40;
        internal const int GW_ERROR_LINKS_FROM_POINT = -41;
        internal const int GW_ERROR_OVERLAY_TOO_SHORT = -42;
        internal const int GW_ERROR_OVERLAY_STRIDE = -43;
        internal const int GW_ERROR_GOAL_RADIUS = -44;
        internal const int GW_ERROR_RADIUS_AND_ADJACENT = -45;
        internal const int GW_ERROR_INDEX_OVERLAY = -46;
        internal const int GW_ERROR_UNKNOWN_EFFORT = -47;
        internal const int GW_ERROR_UNKNOWN_PRICING = -48;
        internal const int GW_ERROR_OWN_COST = -49;
        internal const int GW_ERROR_HEIGHT = -50;
        internal const int GW_ERROR_SLOPE_COST = -51;
        internal const int GW_ERROR_SLOPE_LIMIT = -52;
        internal const int GW_ERROR_SLOPE_TOO_DEAR = -53;
        internal const int GW_ERROR_TURN_COST = -54;
        internal const int GW_ERROR_FACING = -55;
        internal const int GW_ERROR_TURN_COST_NOT_APPLICABLE = -56;
        internal const int GW_ERROR_GOAL_COST = -57;
        internal const int GW_ERROR_GOAL_COST_COUNT = -58;
        internal const int GW_ERROR_NO_AIM = -59;
        internal const int GW_ERROR_FIELD_SIZE = -60;
        internal const int GW_ERROR_VIEW_RADIUS = -63;
        internal const int GW_ERROR_VIEW_UNIT = -64;
        internal const int GW_ERROR_CROWD_UNIT_SIZE = -66;
        internal const int GW_ERROR_TOO_MANY_UNITS = -67;
        internal const int GW_ERROR_SHARED_START = -68;
        internal const int GW_ERROR_SHARED_GOAL = -69;
        internal const int GW_ERROR_NO_PLAN = -70;
        internal const int GW_ERROR_UNKNOWN_UNIT = -71;

        internal static int GW_NO_EXIT(int d) => 1 << d;

        internal static int GW_NO_ENTRY(int d) => 256 << d;

        internal static int GW_THIN_WALL(int d) => 257 << d;

        internal static int GW_FACING(int d) => 1 + d;

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern byte* gw_status_message(int status);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_find_path(byte* cells, int width, int height, int stride, gw_rules* rules,
            int start_x, int start_y, int goal_x, int goal_y, GridPoint* path, int capacity, gw_result* result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_create(byte* cells, int width, int height, int stride, gw_rules* rules,
            gw_allocator* allocator, IntPtr* grid);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_add_profile(NativeHandle grid, gw_rules* rules, int* profile);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_set_rules(NativeHandle grid, int profile, gw_rules* rules);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_set_links(NativeHandle grid, int profile, Link* links, int count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_write(NativeHandle grid, int x, int y, byte* cells, int width, int height,
            int stride);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_write_costs(NativeHandle grid, int profile, int x, int y, float* costs,
            int width, int height, int stride);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_write_heights(NativeHandle grid, int x, int y, float* heights, int width,
            int height, int stride);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_connected(NativeHandle grid, int profile, int start_x, int start_y,
            int goal_x, int goal_y);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_line_of_sight(NativeHandle grid, int profile, int start_x, int start_y,
            int goal_x, int goal_y);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_region(NativeHandle grid, int profile, int x, int y, int* region);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_step(NativeHandle grid, int profile, int x, int y, int direction,
            GridPoint* next);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_size(NativeHandle grid, int* width, int* height);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_profile_count(NativeHandle grid);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_rules(NativeHandle grid, int profile, gw_rules* rules, ushort* wide_costs,
            ushort* barriers);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_prepare(NativeHandle grid, int profile, int budget);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern long gw_grid_bytes(NativeHandle grid);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void gw_grid_destroy(IntPtr grid);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_searcher_create(gw_allocator* allocator, IntPtr* searcher);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_searcher_reserve(NativeHandle searcher, NativeHandle grid);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_searcher_path(NativeHandle searcher, GridPoint* path, int capacity,
            gw_result* result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_searcher_links(NativeHandle searcher, int* links, int capacity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern long gw_searcher_bytes(NativeHandle searcher);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void gw_searcher_destroy(IntPtr searcher);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_search(NativeHandle searcher, NativeHandle grid, gw_options* options,
            int start_x, int start_y, int goal_x, int goal_y, GridPoint* path, int capacity, gw_result* result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_search_nearest(NativeHandle searcher, NativeHandle grid, gw_options* options,
            int start_x, int start_y, GridPoint* goals, int goal_count, GridPoint* path, int capacity,
            gw_result* result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_search_batch(NativeHandle searcher, NativeHandle grid, gw_options* options,
            PointPair* pairs, int pair_count, GridPoint* points, int capacity, gw_answer* answers);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_flow_field(NativeHandle searcher, NativeHandle grid, gw_options* options,
            GridPoint* goals, int goal_count, float* costs, byte* directions, int capacity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_movement_range(NativeHandle searcher, NativeHandle grid, gw_options* options,
            int start_x, int start_y, Reach* range, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_search_begin(NativeHandle searcher, NativeHandle grid, gw_options* options,
            int start_x, int start_y, int goal_x, int goal_y);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_search_begin_nearest(NativeHandle searcher, NativeHandle grid,
            gw_options* options, int start_x, int start_y, GridPoint* goals, int goal_count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_search_advance(NativeHandle searcher, NativeHandle grid, int budget);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_field_of_view(NativeHandle searcher, NativeHandle grid, gw_options* options,
            int x, int y, double radius, GridPoint* cells, int capacity, int* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_grid_sees(NativeHandle grid, gw_options* options, int x, int y, int target_x,
            int target_y, GridPoint* blocker);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_field_create(gw_allocator* allocator, IntPtr* field);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_field_aim(NativeHandle field, NativeHandle grid, gw_options* options,
            GridPoint* goals, int goal_count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_field_update(NativeHandle field, NativeHandle grid, int budget);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_field_ask(NativeHandle field, NativeHandle grid, GridPoint* points, int count,
            float* costs, byte* directions, GridPoint* waypoints);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_field_path(NativeHandle field, NativeHandle grid, int x, int y, GridPoint* path,
            int capacity, gw_result* result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_field_read(NativeHandle field, NativeHandle grid, float* costs, byte* directions,
            int* goals, int capacity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern long gw_field_bytes(NativeHandle field);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void gw_field_destroy(IntPtr field);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_crowd_create(gw_allocator* allocator, IntPtr* crowd);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_crowd_step(NativeHandle crowd, NativeHandle grid, gw_options* options,
            PointPair* units, int count, GridPoint* next);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_crowd_begin(NativeHandle crowd, NativeHandle grid, gw_options* options,
            PointPair* units, int count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_crowd_advance(NativeHandle crowd, NativeHandle grid, int budget);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_crowd_path(NativeHandle crowd, int unit, GridPoint* path, int capacity,
            gw_result* result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_crowd_unit_at_fault(NativeHandle crowd);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern long gw_crowd_bytes(NativeHandle crowd);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void gw_crowd_destroy(IntPtr crowd);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_index_build(NativeHandle grid, gw_index_options* options, IntPtr* index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_index_search(NativeHandle searcher, NativeHandle index, gw_options* options,
            int start_x, int start_y, int goal_x, int goal_y, GridPoint* path, int capacity, gw_result* result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_index_search_batch(NativeHandle searcher, NativeHandle index,
            gw_options* options, PointPair* pairs, int pair_count, GridPoint* points, int capacity, gw_answer* answers);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_index_save(NativeHandle index, byte* bytes, long capacity, long* length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_index_load(byte* bytes, long length, gw_allocator* allocator, IntPtr* index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_index_size(NativeHandle index, int* width, int* height);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern int gw_index_contents(NativeHandle index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern long gw_index_bytes(NativeHandle index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void gw_index_destroy(IntPtr index);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct gw_rules
    {
        public int size;
        public int moves;
        public int diagonal;
        public int agent_size;
        public byte* costs;
        public ushort* wide_costs;
        public ushort* barriers;
        public int wrap;
        public int agent_height;
        public int pricing;
        public float climb_cost;
        public float descent_cost;
        public float max_climb;
        public float max_drop;
        public int reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct gw_result
    {
        public int length;
        public int goal;
        public GridPoint end;
        public double cost;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct gw_allocator
    {
        public IntPtr allocate;
        public IntPtr release;
        public void* user;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct gw_options
    {
        public int size;
        public int profile;
        public int flags;
        public int shape;
        public double max_cost;
        public int goal_radius;
        public int overlay_stride;
        public byte* overlay;
        public UIntPtr overlay_length;
        public float* goal_costs;
        public UIntPtr goal_cost_count;
        public float turn_cost;
        public int facing;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct gw_answer
    {
        public int status;
        public int offset;
        public gw_result result;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct gw_index_options
    {
        public int size;
        public int profile;
        public gw_allocator* allocator;
        public IntPtr progress;
        public void* user;
        public int effort;
        public int reserved;
    }
}
