#nullable enable
using System.Runtime.InteropServices;

namespace Gridwave
{
    /// <summary>A cell in a movement range.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Reach
    {
        /// <summary>Where the unit can go.</summary>
        public GridPoint Point { get; }

        /// <summary>The cost of a cheapest path from the start.</summary>
        public double Cost { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{Point} at cost {Cost}";
    }
}
