package org.gridwave;

import java.util.Objects;

/** The settings of one query. Immutable: start from {@link #DEFAULT}, and each method returns a changed copy. */
public final class Options {
    /** Profile 0, every cell of the path, and no limit. */
    public static final Options DEFAULT = new Options(0, 0, Shape.CELLS, 0, 0, null);

    final int profile;
    final int flags;
    final Shape shape;
    final double maxCost;
    final int goalRadius;
    /** Null for none. */
    final Overlay overlay;

    private Options(int profile, int flags, Shape shape, double maxCost, int goalRadius, Overlay overlay) {
        this.profile = profile;
        this.flags = flags;
        this.shape = shape;
        this.maxCost = maxCost;
        this.goalRadius = goalRadius;
        this.overlay = overlay;
    }

    /**
     * Chooses the kind of unit.
     *
     * @param profile 0 for the rules that the grid was made with, or a number from {@link Grid#addProfile}
     * @return the changed options
     */
    public Options withProfile(int profile) {
        return new Options(profile, flags, shape, maxCost, goalRadius, overlay);
    }

    /**
     * When no goal can be reached, ends the route at the reachable cell nearest to one in a straight line, with
     * {@link Status#PARTIAL}.
     *
     * @param closest false by default
     * @return the changed options
     */
    public Options withClosest(boolean closest) {
        return withFlag(Abi.GW_CLOSEST, closest);
    }

    /**
     * Allows one step off a blocked start.
     *
     * @param leave false by default
     * @return the changed options
     */
    public Options withLeaveBlockedStart(boolean leave) {
        return withFlag(Abi.GW_LEAVE_BLOCKED_START, leave);
    }

    /**
     * Looks no further than a cost. A goal beyond it gives {@link Status#TOO_FAR}.
     *
     * @param maxCost 0 or more; a route's cost, passed back here, succeeds
     * @return the changed options
     */
    public Options withMaxCost(double maxCost) {
        return new Options(profile, flags | Abi.GW_LIMIT_COST, shape, maxCost, goalRadius, overlay);
    }

    /**
     * Chooses which points a route lists.
     *
     * @param shape {@link Shape#CELLS} by default
     * @return the changed options
     */
    public Options withShape(Shape shape) {
        return new Options(profile, flags, Objects.requireNonNull(shape, "shape"), maxCost, goalRadius, overlay);
    }

    /**
     * Among the cheapest paths, picks one that looks direct. In a flow field, it keeps each unit near its straight
     * line.
     *
     * @param straight false by default
     * @return the changed options
     */
    public Options withStraight(boolean straight) {
        return withFlag(Abi.GW_STRAIGHT, straight);
    }

    /**
     * Ends the route one step short of a goal, which may be a wall: for chopping a tree or opening a chest. It cannot
     * go with a goal radius.
     *
     * @param adjacent false by default
     * @return the changed options
     */
    public Options withAdjacent(boolean adjacent) {
        return withFlag(Abi.GW_ADJACENT, adjacent);
    }

    /**
     * Ends the route within a number of steps of a goal, counted as if there were no walls: for getting within bow
     * range. The goal may be a wall.
     *
     * @param goalRadius up to 32768; 0, the default, means the goal itself
     * @return the changed options
     */
    public Options withGoalRadius(int goalRadius) {
        return new Options(profile, flags, shape, maxCost, goalRadius, overlay);
    }

    /**
     * Lays extra costs, stops and walls over the map. Each query sees the overlay as it is at that moment. An index
     * refuses one.
     *
     * @param overlay at least as large as the map; null, the default, for none
     * @return the changed options
     */
    public Options withOverlay(Overlay overlay) {
        return new Options(profile, flags, shape, maxCost, goalRadius, overlay);
    }

    private Options withFlag(int flag, boolean set) {
        return new Options(profile, set ? flags | flag : flags & ~flag, shape, maxCost, goalRadius, overlay);
    }
}
