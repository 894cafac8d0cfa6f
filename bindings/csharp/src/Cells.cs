#nullable enable
using System;
using System.Runtime.InteropServices;
using Gridwave.Interop;

namespace Gridwave
{
    /// <summary>
    /// A view of a rectangle of bytes, whose meaning the <see cref="Rules"/> give. By default 0 is floor and every
    /// other byte is a wall. Each side is from 1 to 32768. Nothing is copied.
    /// </summary>
    public readonly ref struct Cells
    {
        internal const int MaxSide = 32768;

        /// <summary>Views rows that lie one after another, so cell (x, y) is <c>bytes[y * stride + x]</c>.</summary>
        /// <param name="bytes">The cells.</param>
        /// <param name="width">The number of columns.</param>
        /// <param name="height">The number of rows.</param>
        /// <param name="stride">From the start of one row to the next: the width or more; 0 means the width.</param>
        public Cells(ReadOnlySpan<byte> bytes, int width, int height, int stride = 0)
        {
            Width = Errors.InRange(width, 1, MaxSide, nameof(width));
            Height = Errors.InRange(height, 1, MaxSide, nameof(height));
            Stride = stride == 0 ? width : Errors.InRange(stride, width, int.MaxValue, nameof(stride));
            long needed = (height - 1L) * Stride + width;
            if (bytes.Length < needed)
            {
                throw new ArgumentException(
                    $"there are {bytes.Length} cells, but this {width}x{height} map needs {needed}", nameof(bytes));
            }
            Bytes = bytes;
        }

        /// <summary>Views a table in which cell (x, y) is <c>rows[y, x]</c>.</summary>
        public Cells(byte[,] rows) : this(Flatten(rows), rows.GetLength(1), rows.GetLength(0))
        {
        }

        internal ReadOnlySpan<byte> Bytes { get; }

        internal int Width { get; }

        internal int Height { get; }

        internal int Stride { get; }

        /// <summary>Views a table in which cell (x, y) is <c>rows[y, x]</c>.</summary>
        public static implicit operator Cells(byte[,] rows) => new Cells(rows);

        private static ReadOnlySpan<byte> Flatten(byte[,] rows) => Errors.NotNull(rows, nameof(rows)).Length == 0
            ? default
            : MemoryMarshal.CreateReadOnlySpan(ref rows[rows.GetLowerBound(0), rows.GetLowerBound(1)], rows.Length);
    }
}
