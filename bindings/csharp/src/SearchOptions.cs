#nullable enable
using System;
using Gridwave.Interop;

namespace Gridwave
{
    /// <summary>The settings of one query. The default is profile 0, every cell of the path, and no limit.</summary>
    public struct SearchOptions
    {
        /// <summary>The kind of unit: 0, or a number from <see cref="PathGrid.AddProfile"/>.</summary>
        public int Profile { get; set; }

        /// <summary>Which points the route lists.</summary>
        public PathShape Shape { get; set; }

        /// <summary>Look no further than this cost. A route's cost, passed back here, succeeds.</summary>
        public double? MaxCost { get; set; }

        /// <summary>If no goal can be reached, end at the reachable cell nearest to one in a straight line.</summary>
        public bool Closest { get; set; }

        /// <summary>Allow one step off a blocked start. In a field, each blocked cell gets the cheapest one.</summary>
        public bool LeaveBlockedStart { get; set; }

        /// <summary>Among the cheapest paths, pick one that looks direct. It applies to flow fields too.</summary>
        public bool Straight { get; set; }

        /// <summary>End one step short of a goal, which may be a wall. It cannot go with a goal radius.</summary>
        public bool Adjacent { get; set; }

        /// <summary>End within this many steps of a goal, counted as if there were no walls; up to 32768.</summary>
        public int GoalRadius { get; set; }

        /// <summary>The distance between the starts of the overlay's rows, or 0 for the map's width.</summary>
        public int OverlayStride { get; set; }

        /// <summary>
        /// A cost from 0 to 1e9 for each goal of a field or of a search for the nearest, added on arrival. It counts in
        /// the route's cost, in a field and against a limit. They are read in place, and must not change in the call.
        /// </summary>
        public ReadOnlyMemory<float> GoalCosts { get; set; }

        /// <summary>
        /// The cost, up to 65535, of each smallest turn: 90 degrees with 4-way moves, 60 on hexagons and 45 with 8-way
        /// moves. Searches, batches and ranges on a grid take it, unless they are straight, smooth or taut.
        /// </summary>
        public float TurnCost { get; set; }

        /// <summary>The direction that the first step turns from. With null or None, it pays for no turn.</summary>
        public Direction? Facing { get; set; }

        /// <summary>For a call that takes no goal costs.</summary>
        internal readonly unsafe gw_options ToNative(byte* overlay, int overlayLength) => GoalCosts.IsEmpty
            ? ToNative(overlay, overlayLength, null)
            : throw Errors.For(Abi.GW_ERROR_OPTION_NOT_APPLICABLE);

        /// <summary>For a call with a list of goals. An empty list takes no costs.</summary>
        internal readonly unsafe gw_options ToNative(byte* overlay, int overlayLength, float* goalCosts, int goals) =>
            goals > 0 || GoalCosts.IsEmpty
                ? ToNative(overlay, overlayLength, goals > 0 ? goalCosts : null)
                : throw Errors.For(Abi.GW_ERROR_GOAL_COST_COUNT);

        private readonly unsafe gw_options ToNative(byte* overlay, int overlayLength, float* costs) => new gw_options
        {
            size = sizeof(gw_options),
            profile = Profile,
            flags = (Closest ? Abi.GW_CLOSEST : 0)
                | (LeaveBlockedStart ? Abi.GW_LEAVE_BLOCKED_START : 0)
                | (MaxCost.HasValue ? Abi.GW_LIMIT_COST : 0)
                | (Adjacent ? Abi.GW_ADJACENT : 0)
                | (Straight ? Abi.GW_STRAIGHT : 0),
            shape = (int)Shape,
            max_cost = MaxCost.GetValueOrDefault(),
            goal_radius = GoalRadius,
            overlay_stride = OverlayStride,
            overlay = overlay,
            overlay_length = (UIntPtr)overlayLength,
            goal_costs = costs,
            goal_cost_count = (UIntPtr)GoalCosts.Length,
            turn_cost = TurnCost,
            facing = Facing is null || Facing == Direction.None ? 0 : Abi.GW_FACING((int)Facing.Value),
        };
    }
}
