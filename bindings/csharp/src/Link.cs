#nullable enable
using System.Runtime.InteropServices;

namespace Gridwave
{
    /// <summary>A one-way stair, portal or jump. It works while both ends are open, whatever the barriers.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Link
    {
        /// <summary>Makes a link.</summary>
        public Link(GridPoint from, GridPoint to, int extraCost = 0)
        {
            From = from;
            To = to;
            ExtraCost = extraCost;
        }

        /// <summary>Where a unit takes the link.</summary>
        public GridPoint From { get; }

        /// <summary>Where the unit arrives.</summary>
        public GridPoint To { get; }

        /// <summary>What it costs beyond a straight step into <see cref="To"/>, from 0 to 65535.</summary>
        public int ExtraCost { get; }

        /// <summary>The way back, at the same extra cost.</summary>
        public Link Reversed() => new Link(To, From, ExtraCost);
    }
}
