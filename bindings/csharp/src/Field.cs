#nullable enable
using System;
using Gridwave.Interop;

namespace Gridwave
{
    /// <summary>
    /// A flow field that is kept. It does only the work that an answer needs, and notices edits, new rules and new
    /// links by itself, so every answer is exact for the grid as it stands. That may be any grid of the size that it
    /// was aimed on. Threads that share one take turns.
    /// </summary>
    public sealed unsafe class Field : IDisposable
    {
        // Locked after the grid, as a searcher is.
        private readonly NativeHandle handle;

        /// <summary>Makes a field with no aim. Until it has one, questions throw InvalidOperationException.</summary>
        public Field()
        {
            IntPtr field;
            Errors.Check(Abi.gw_field_create(null, &field));
            handle = new NativeHandle(nameof(Field), field, Abi.gw_field_destroy);
        }

        /// <summary>The size of the native memory that the field holds.</summary>
        public long NativeBytes
        {
            get
            {
                using var turn = handle.Exclusive();
                return Abi.gw_field_bytes(handle);
            }
        }

        /// <summary>
        /// Takes what <see cref="Searcher.GetFlowField"/> does, and a shape for <see cref="GetRoute"/>. It copies the
        /// goals, their costs and the overlay, and floods nothing. Aiming again keeps the work that still holds.
        /// </summary>
        public void Aim(PathGrid grid, ReadOnlySpan<GridPoint> goals, SearchOptions options = default,
            ReadOnlySpan<byte> overlay = default)
        {
            using var reading = PathGrid.HandleOf(grid).Shared();
            using var turn = handle.Exclusive();
            fixed (byte* extra = &Buffers.First(overlay))
            fixed (float* goalCosts = &Buffers.First(options.GoalCosts.Span))
            fixed (GridPoint* list = &Buffers.First(goals))
            {
                gw_options native = options.ToNative(extra, overlay.Length, goalCosts, goals.Length);
                handle.Check(Abi.gw_field_aim(handle, grid.Handle, &native, list, goals.Length));
            }
        }

        /// <summary>
        /// Does about <paramref name="budget"/> steps of work toward the whole field, so that later questions are only
        /// look-ups.
        /// </summary>
        /// <returns>Whether nothing is left to do.</returns>
        public bool Update(PathGrid grid, int budget)
        {
            using var reading = PathGrid.HandleOf(grid).Shared();
            using var turn = handle.Exclusive();
            return handle.Check(Abi.gw_field_update(handle, grid.Handle, budget)) == Abi.GW_OK;
        }

        /// <summary>Answers for many points. Each output that is given needs an entry for each.</summary>
        /// <param name="grid">The map.</param>
        /// <param name="points">Where the units stand.</param>
        /// <param name="costs">Gets the cost to the nearest goal, or infinity.</param>
        /// <param name="directions">Gets the step or link to take, for <see cref="PathGrid.TryStep"/>.</param>
        /// <param name="waypoints">
        /// Gets a point further along that a unit can glide straight to. With no such shortcut it is the next step,
        /// and with no direction the point itself. It cannot overlap <paramref name="points"/>.
        /// </param>
        public void Ask(PathGrid grid, ReadOnlySpan<GridPoint> points, Span<float> costs = default,
            Span<Direction> directions = default, Span<GridPoint> waypoints = default)
        {
            if (points.Overlaps(waypoints))
            {
                throw new ArgumentException("the waypoints overlap the points", nameof(waypoints));
            }
            using var reading = PathGrid.HandleOf(grid).Shared();
            using var turn = handle.Exclusive();
            fixed (GridPoint* list = &Buffers.First(points))
            fixed (float* costRoom = &Buffers.Output(costs, points.Length, nameof(costs)))
            fixed (Direction* directionRoom = &Buffers.Output(directions, points.Length, nameof(directions)))
            fixed (GridPoint* waypointRoom = &Buffers.Output(waypoints, points.Length, nameof(waypoints)))
            {
                handle.Check(Abi.gw_field_ask(handle, grid.Handle, list, points.Length, costRoom, (byte*)directionRoom,
                    waypointRoom));
            }
        }

        /// <summary>Follows the directions from a point, to a route as from a search for the nearest goal.</summary>
        public Route GetRoute(PathGrid grid, GridPoint start, Route? into = null)
        {
            using var reading = PathGrid.HandleOf(grid).Shared();
            using var turn = handle.Exclusive();
            into ??= new Route();
            gw_result result = default;
            int status = Abi.GW_BUFFER_TOO_SMALL;
            while (status == Abi.GW_BUFFER_TOO_SMALL)
            {
                GridPoint[] room = into.Room(result.length);
                fixed (GridPoint* path = room)
                {
                    status = handle.Check(
                        Abi.gw_field_path(handle, grid.Handle, start.X, start.Y, path, room.Length, &result));
                }
            }
            return into.Describe(status, result);
        }

        /// <summary>
        /// Fills each output that is given, row after row, with what <see cref="Ask"/> gives for every cell.
        /// <paramref name="goals"/> gets the place in the list of the goal that the cell's directions end at, or -1.
        /// </summary>
        public void Read(PathGrid grid, Span<float> costs = default, Span<Direction> directions = default,
            Span<int> goals = default)
        {
            using var reading = PathGrid.HandleOf(grid).Shared();
            using var turn = handle.Exclusive();
            int area = grid.Width * grid.Height;
            fixed (float* costRoom = &Buffers.Output(costs, area, nameof(costs)))
            fixed (Direction* directionRoom = &Buffers.Output(directions, area, nameof(directions)))
            fixed (int* goalRoom = &Buffers.Output(goals, area, nameof(goals)))
            {
                handle.Check(Abi.gw_field_read(handle, grid.Handle, costRoom, (byte*)directionRoom, goalRoom, area));
            }
        }

        /// <summary>Frees the native memory, as soon as the call under way has ended.</summary>
        public void Dispose() => handle.Dispose();
    }
}
