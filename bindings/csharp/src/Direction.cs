#nullable enable
namespace Gridwave
{
    /// <summary>
    /// A step, or a side of a cell. On staggered hex maps it is as seen on screen with y down. PathGrid.TryStep tells
    /// where one leads.
    /// </summary>
    public enum Direction : byte
    {
        /// <summary>Toward higher x.</summary>
        East = 0, // GW_EAST
        /// <summary>Toward higher x and higher y.</summary>
        SouthEast = 1, // GW_SOUTH_EAST
        /// <summary>Toward higher y.</summary>
        South = 2, // GW_SOUTH
        /// <summary>Toward lower x and higher y.</summary>
        SouthWest = 3, // GW_SOUTH_WEST
        /// <summary>Toward lower x.</summary>
        West = 4, // GW_WEST
        /// <summary>Toward lower x and lower y.</summary>
        NorthWest = 5, // GW_NORTH_WEST
        /// <summary>Toward lower y.</summary>
        North = 6, // GW_NORTH
        /// <summary>Toward higher x and lower y.</summary>
        NorthEast = 7, // GW_NORTH_EAST
        /// <summary>The first of the links that leave a point; FirstLink + 1 is the second, and so on.</summary>
        FirstLink = 8, // GW_FIRST_LINK
        /// <summary>No step: the cell is a goal, or reaches none.</summary>
        None = 255, // GW_NO_DIRECTION
    }
}
