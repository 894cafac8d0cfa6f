package org.gridwave;

import java.util.Objects;

/** The settings of one query. Immutable: start from {@link #DEFAULT}, and each method returns a changed copy. */
public final class Options {
    /** Profile 0, every cell of the path, and no limit. */
    public static final Options DEFAULT = new Options(0, 0, Shape.CELLS, 0);

    final int profile;
    final int flags;
    final Shape shape;
    final double maxCost;

    private Options(int profile, int flags, Shape shape, double maxCost) {
        this.profile = profile;
        this.flags = flags;
        this.shape = shape;
        this.maxCost = maxCost;
    }

    /**
     * Chooses the kind of unit.
     *
     * @param profile 0 for the rules that the grid was made with, or a number from {@link Grid#addProfile}
     * @return the changed options
     */
    public Options withProfile(int profile) {
        return new Options(profile, flags, shape, maxCost);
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
        return new Options(profile, flags | Abi.GW_LIMIT_COST, shape, maxCost);
    }

    /**
     * Chooses which points a route lists.
     *
     * @param shape {@link Shape#CELLS} by default
     * @return the changed options
     */
    public Options withShape(Shape shape) {
        return new Options(profile, flags, Objects.requireNonNull(shape, "shape"), maxCost);
    }

    private Options withFlag(int flag, boolean set) {
        return new Options(profile, set ? flags | flag : flags & ~flag, shape, maxCost);
    }
}
