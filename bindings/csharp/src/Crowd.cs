#nullable enable
using System;
using System.Runtime.InteropServices;
using Gridwave.Interop;

namespace Gridwave
{
    /// <summary>
    /// Moves many units so that they never collide: a tick at a time, or by a whole plan. In a tick each unit waits, or
    /// takes one step or link. A unit is a pair of where it stands and where it wants to be, and covers one cell. The
    /// only option is the profile. An exception names the unit that caused it. Threads that share a crowd take turns.
    /// </summary>
    public sealed unsafe class Crowd : IDisposable
    {
        // Locked after the grid, as a searcher is.
        private readonly NativeHandle handle;

        /// <summary>Makes a crowd with no units.</summary>
        public Crowd()
        {
            IntPtr crowd;
            Errors.Check(Abi.gw_crowd_create(null, &crowd));
            handle = new NativeHandle(nameof(Crowd), crowd, Abi.gw_crowd_destroy);
        }

        /// <summary>The size of the native memory that the crowd holds.</summary>
        public long NativeBytes
        {
            get
            {
                using var turn = handle.Exclusive();
                return Abi.gw_crowd_bytes(handle);
            }
        }

        /// <summary>
        /// The unit that made the last Step, Begin or Advance fail, if any: one that was refused, is blocked, or could
        /// not reach its goal even alone.
        /// </summary>
        public int? UnitAtFault
        {
            get
            {
                using var turn = handle.Exclusive();
                int unit = Abi.gw_crowd_unit_at_fault(handle);
                return unit < 0 ? (int?)null : unit;
            }
        }

        /// <summary>
        /// Writes each unit's point for the next tick to <paramref name="next"/>. Between calls the goals, the units
        /// and the grid may all change. The crowd remembers units by their place in the list.
        /// </summary>
        public void Step(PathGrid grid, ReadOnlySpan<PointPair> units, Span<GridPoint> next,
            SearchOptions options = default, ReadOnlySpan<byte> overlay = default)
        {
            if (next.Length < units.Length)
            {
                throw new ArgumentException($"there are {next.Length} points for {units.Length} units", nameof(next));
            }
            using var reading = PathGrid.HandleOf(grid).Shared();
            using var turn = handle.Exclusive();
            fixed (byte* extra = &Buffers.First(overlay))
            fixed (PointPair* list = &Buffers.First(units))
            fixed (GridPoint* points = &MemoryMarshal.GetReference(next))
            {
                gw_options native = options.ToNative(extra, overlay.Length);
                Check(Abi.gw_crowd_step(handle, grid.Handle, &native, list, units.Length, points));
            }
        }

        /// <summary>Sets up a whole plan, in which every unit ends at a goal of its own. It copies its input.</summary>
        /// <returns>InProgress, or StartBlocked or GoalBlocked for the <see cref="UnitAtFault"/>.</returns>
        public PathStatus Begin(PathGrid grid, ReadOnlySpan<PointPair> units, SearchOptions options = default,
            ReadOnlySpan<byte> overlay = default)
        {
            using var reading = PathGrid.HandleOf(grid).Shared();
            using var turn = handle.Exclusive();
            fixed (byte* extra = &Buffers.First(overlay))
            fixed (PointPair* list = &Buffers.First(units))
            {
                gw_options native = options.ToNative(extra, overlay.Length);
                return Check(Abi.gw_crowd_begin(handle, grid.Handle, &native, list, units.Length));
            }
        }

        /// <summary>
        /// Does about <paramref name="budget"/> steps of work on the plan. Once there is one, further calls lower the
        /// sum of the arrival times. To rule out every plan for more than a few units takes longer than anyone can
        /// wait, so limit the number of calls.
        /// </summary>
        /// <returns>InProgress, then Ok; NoPath only if no plan exists.</returns>
        /// <exception cref="GridwaveException">The grid has changed since the plan began.</exception>
        public PathStatus Advance(PathGrid grid, int budget)
        {
            using var reading = PathGrid.HandleOf(grid).Shared();
            using var turn = handle.Exclusive();
            return Check(Abi.gw_crowd_advance(handle, grid.Handle, budget));
        }

        /// <summary>
        /// Gives a unit's point at each tick of the best plan so far, until it arrives for good; until there is a plan,
        /// only the plan's status. Any route may change with the next <see cref="Advance"/>.
        /// </summary>
        public Route GetRoute(int unit, Route? into = null)
        {
            Errors.InRange(unit, 0, int.MaxValue, nameof(unit));
            using var turn = handle.Exclusive();
            into ??= new Route();
            gw_result result = default;
            int status = Abi.GW_BUFFER_TOO_SMALL;
            while (status == Abi.GW_BUFFER_TOO_SMALL)
            {
                GridPoint[] room = into.Room(result.length);
                fixed (GridPoint* path = room)
                {
                    status = Errors.Check(Abi.gw_crowd_path(handle, unit, path, room.Length, &result));
                }
            }
            return into.Describe(status, result);
        }

        /// <summary>Frees the native memory, as soon as the call under way has ended.</summary>
        public void Dispose() => handle.Dispose();

        private PathStatus Check(int status) =>
            (PathStatus)handle.Check(status, status < 0 && UnitAtFault is int unit ? $"unit {unit}: " : "");
    }
}
