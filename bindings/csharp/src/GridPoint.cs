#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Gridwave
{
    /// <summary>A cell; for a larger unit, its cell with the lowest x and y. A tuple converts to it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct GridPoint : IEquatable<GridPoint>
    {
        /// <summary>Names a cell by its column and row.</summary>
        public GridPoint(int x, int y)
        {
            X = x;
            Y = y;
        }

        /// <summary>The column.</summary>
        public int X { get; }

        /// <summary>The row.</summary>
        public int Y { get; }

        /// <summary>Converts (x, y).</summary>
        public static implicit operator GridPoint((int X, int Y) point) => new GridPoint(point.X, point.Y);

        /// <summary>Whether two points are the same cell.</summary>
        public static bool operator ==(GridPoint left, GridPoint right) => left.Equals(right);

        /// <summary>Whether two points are different cells.</summary>
        public static bool operator !=(GridPoint left, GridPoint right) => !left.Equals(right);

        /// <summary>Gives the column and the row.</summary>
        public void Deconstruct(out int x, out int y)
        {
            x = X;
            y = Y;
        }

        /// <inheritdoc/>
        public bool Equals(GridPoint other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is GridPoint other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked(Y * Cells.MaxSide + X);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }
}
