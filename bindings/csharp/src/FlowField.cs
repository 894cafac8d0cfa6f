#nullable enable
using System;
using Gridwave.Interop;

namespace Gridwave
{
    /// <summary>
    /// Every cell's way to its nearest goal. Pass one as <c>into</c> to reuse its memory. Many threads may read it,
    /// but none while it is being filled.
    /// </summary>
    public sealed class FlowField
    {
        private float[] costs = Array.Empty<float>();
        private Direction[] directions = Array.Empty<Direction>();

        /// <summary>Ok, or NoPath if every goal is blocked.</summary>
        public PathStatus Status { get; private set; } = PathStatus.NoPath;

        /// <summary>The number of columns.</summary>
        public int Width { get; private set; }

        /// <summary>The number of rows.</summary>
        public int Height { get; private set; }

        /// <summary>Each cell's cost, row after row.</summary>
        public ReadOnlySpan<float> Costs => costs.AsSpan(0, Width * Height);

        /// <summary>Each cell's direction, row after row.</summary>
        public ReadOnlySpan<Direction> Directions => directions.AsSpan(0, Width * Height);

        /// <summary>The cost from a cell to its nearest goal, or infinity if it reaches none.</summary>
        public float GetCost(GridPoint point) => costs[Offset(point)];

        /// <summary>The step or link by which to leave a cell. <see cref="PathGrid.TryStep"/> takes it.</summary>
        public Direction GetDirection(GridPoint point) => directions[Offset(point)];

        internal float[] CostRoom(int area) => Buffers.AtLeast(ref costs, area);

        internal Direction[] DirectionRoom(int area) => Buffers.AtLeast(ref directions, area);

        internal FlowField Describe(int status, PathGrid grid)
        {
            Status = (PathStatus)status;
            Width = grid.Width;
            Height = grid.Height;
            return this;
        }

        private int Offset(GridPoint point) => (uint)point.X < Width && (uint)point.Y < Height
            ? point.Y * Width + point.X
            : throw new ArgumentOutOfRangeException(nameof(point), $"{point} is outside the {Width}x{Height} field");
    }
}
