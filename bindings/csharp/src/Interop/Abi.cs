#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Gridwave.Interop
{
    /// <summary>The functions of gridwave.h. The runtime keeps each handle alive for the length of a call.</summary>
    internal static unsafe class Abi
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "gridwave";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        internal const int GW_BUFFER_TOO_SMALL = 2;
        internal const int GW_ERROR_NO_SEARCH = -21;
        internal const int GW_ERROR_OUT_OF_MEMORY = -24;

        internal const uint GW_CLOSEST = 1;
        internal const uint GW_LEAVE_BLOCKED_START = 2;
        internal const uint GW_LIMIT_COST = 4;
        internal const uint GW_ADJACENT = 8;
        internal const uint GW_STRAIGHT = 16;

        internal const uint GW_WRAP_X = 1;
        internal const uint GW_WRAP_Y = 2;

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gw_status_message(int status);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_find_path(byte* cells, int width, int height, int stride, NativeRules* rules,
            int startX, int startY, int goalX, int goalY, GridPoint* path, int capacity, NativeResult* result);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_create(byte* cells, int width, int height, int stride, NativeRules* rules,
            IntPtr allocator, IntPtr* grid);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_add_profile(NativeHandle grid, NativeRules* rules, int* profile);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_profile_count(NativeHandle grid);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_rules(NativeHandle grid, int profile, NativeRules* rules, ushort* wideCosts,
            CellBarrier* barriers);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_set_rules(NativeHandle grid, int profile, NativeRules* rules);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_set_links(NativeHandle grid, int profile, Link* links, int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_write(NativeHandle grid, int x, int y, byte* cells, int width, int height,
            int stride);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_connected(NativeHandle grid, int profile, int startX, int startY, int goalX,
            int goalY);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_line_of_sight(NativeHandle grid, int profile, int startX, int startY,
            int goalX, int goalY);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_step(NativeHandle grid, int profile, int x, int y, uint direction,
            GridPoint* next);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_grid_region(NativeHandle grid, int profile, int x, int y, int* region);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern long gw_grid_bytes(NativeHandle grid);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void gw_grid_destroy(IntPtr grid);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_searcher_create(IntPtr allocator, IntPtr* searcher);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_searcher_reserve(NativeHandle searcher, NativeHandle grid);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_searcher_path(NativeHandle searcher, GridPoint* path, int capacity,
            NativeResult* result);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_searcher_links(NativeHandle searcher, int* links, int capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern long gw_searcher_bytes(NativeHandle searcher);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void gw_searcher_destroy(IntPtr searcher);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_search(NativeHandle searcher, NativeHandle grid, NativeOptions* options,
            int startX, int startY, int goalX, int goalY, GridPoint* path, int capacity, NativeResult* result);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_search_nearest(NativeHandle searcher, NativeHandle grid, NativeOptions* options,
            int startX, int startY, GridPoint* goals, int goalCount, GridPoint* path, int capacity,
            NativeResult* result);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_search_batch(NativeHandle searcher, NativeHandle grid, NativeOptions* options,
            PointPair* pairs, int pairCount, GridPoint* points, int capacity, NativeAnswer* answers);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_flow_field(NativeHandle searcher, NativeHandle grid, NativeOptions* options,
            GridPoint* goals, int goalCount, float* costs, Direction* directions, int capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_movement_range(NativeHandle searcher, NativeHandle grid, NativeOptions* options,
            int startX, int startY, Reach* range, int capacity, int* count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_search_begin(NativeHandle searcher, NativeHandle grid, NativeOptions* options,
            int startX, int startY, int goalX, int goalY);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_search_begin_nearest(NativeHandle searcher, NativeHandle grid,
            NativeOptions* options, int startX, int startY, GridPoint* goals, int goalCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_search_advance(NativeHandle searcher, NativeHandle grid, int budget);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_index_build(NativeHandle grid, NativeIndexOptions* options, IntPtr* index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_index_search(NativeHandle searcher, NativeHandle index, NativeOptions* options,
            int startX, int startY, int goalX, int goalY, GridPoint* path, int capacity, NativeResult* result);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_index_search_batch(NativeHandle searcher, NativeHandle index,
            NativeOptions* options, PointPair* pairs, int pairCount, GridPoint* points, int capacity,
            NativeAnswer* answers);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_index_save(NativeHandle index, byte* bytes, long capacity, long* length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_index_load(byte* bytes, long length, IntPtr allocator, IntPtr* index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gw_index_size(NativeHandle index, int* width, int* height);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern long gw_index_bytes(NativeHandle index);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void gw_index_destroy(IntPtr index);
    }
}
