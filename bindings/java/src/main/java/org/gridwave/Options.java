package org.gridwave;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** The settings of one query. Immutable: start from {@link #DEFAULT}, and each method returns a changed copy. */
public final class Options {
    /** Profile 0, every cell of the path, and no limit. */
    public static final Options DEFAULT = new Options(new Values());

    private final Values values;

    /** Written only before the options that hold it are made. Their final field then shows it to every thread. */
    private static final class Values implements Cloneable {
        int profile;
        int flags;
        Shape shape = Shape.CELLS;
        double maxCost;
        int goalRadius;
        Overlay overlay;
        /** Null for none. Copies share it. */
        float[] goalCosts;
        float turnCost;
        Direction facing = Direction.NONE;

        Values copy() {
            try {
                return (Values) clone();
            } catch (CloneNotSupportedException impossible) {
                throw new AssertionError(impossible);
            }
        }
    }

    private Options(Values values) {
        this.values = values;
    }

    /**
     * Chooses the kind of unit.
     *
     * @param profile 0 for the rules that the grid was made with, or a number from {@link Grid#addProfile}
     * @return the changed options
     */
    public Options withProfile(int profile) {
        return with(changed -> changed.profile = profile);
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
     * Allows one step off a blocked start. In a field, each blocked cell gets the cheapest step off it.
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
        return withFlag(Abi.GW_LIMIT_COST, true).with(changed -> changed.maxCost = maxCost);
    }

    /**
     * Chooses which points a route lists.
     *
     * @param shape {@link Shape#CELLS} by default
     * @return the changed options
     */
    public Options withShape(Shape shape) {
        return with(changed -> changed.shape = Objects.requireNonNull(shape, "shape"));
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
        return with(changed -> changed.goalRadius = goalRadius);
    }

    /**
     * Lays extra costs, stops and walls over the map. Each query sees the overlay as it is at that moment. An index
     * refuses one.
     *
     * @param overlay at least as large as the map; null, the default, for none
     * @return the changed options
     */
    public Options withOverlay(Overlay overlay) {
        return with(changed -> changed.overlay = overlay);
    }

    /**
     * Gives each goal of a field, or of a search for the nearest, a cost that is added on arrival. It counts in the
     * route's cost, in a field and against a limit.
     *
     * @param goalCosts one for each goal, from 0 to 1e9, which are copied; null, the default, for none
     * @return the changed options
     */
    public Options withGoalCosts(float... goalCosts) {
        return with(changed -> changed.goalCosts = goalCosts == null ? null : goalCosts.clone());
    }

    /**
     * Prices each smallest turn that the moves allow: 90 degrees with 4-way moves, 60 on hexagons and 45 with 8-way
     * moves. Searches, batches and ranges on a grid take it, unless they are straight, smooth or taut.
     *
     * @param turnCost from 0, the default, to 65535
     * @return the changed options
     */
    public Options withTurnCost(float turnCost) {
        return with(changed -> changed.turnCost = turnCost);
    }

    /**
     * Sets the direction that the first step turns from.
     *
     * @param facing one that the moves have; with {@link Direction#NONE}, the default, the first step pays for no turn
     * @return the changed options
     */
    public Options withFacing(Direction facing) {
        return with(changed -> changed.facing = Objects.requireNonNull(facing, "facing"));
    }

    /** The options for searching for one stand-in goal, where the caller's list is empty. */
    Options forStandIn() {
        if (values.goalCosts != null && values.goalCosts.length > 0) {
            Errors.check(Abi.GW_ERROR_GOAL_COST_COUNT);
        }
        return withGoalCosts((float[]) null);
    }

    int profile() {
        return values.profile;
    }

    /** Makes a call with the map and then the overlay lent, as {@link Settings#put} needs. */
    <T> T lend(Handle map, Function<Pointer, T> call) {
        Overlay overlay = values.overlay;
        return map.shared(pointer ->
                overlay == null ? call.apply(pointer) : overlay.handle.shared(unused -> call.apply(pointer)));
    }

    /** Fills the struct, and the goal costs that it then points to. */
    void writeTo(Abi.gw_options struct, Block goalCosts) {
        Overlay overlay = values.overlay;
        struct.size(Abi.gw_options.BYTES);
        struct.profile(values.profile);
        struct.flags(values.flags);
        struct.shape(values.shape.code);
        struct.max_cost(values.maxCost);
        struct.goal_radius(values.goalRadius);
        struct.overlay_stride(overlay == null ? 0 : overlay.width());
        struct.overlay(overlay == null ? null : overlay.memory);
        struct.overlay_length(overlay == null ? 0 : overlay.memory.size());
        Memory costs = values.goalCosts == null ? null : goalCosts.put(values.goalCosts, values.goalCosts.length);
        struct.goal_costs(costs);
        struct.goal_cost_count(costs == null ? 0 : values.goalCosts.length);
        struct.turn_cost(values.turnCost);
        struct.facing(values.facing == Direction.NONE ? 0 : Abi.GW_FACING(values.facing.code()));
    }

    private Options withFlag(int flag, boolean set) {
        return with(changed -> changed.flags = set ? changed.flags | flag : changed.flags & ~flag);
    }

    private Options with(Consumer<Values> change) {
        Values changed = values.copy();
        change.accept(changed);
        return new Options(changed);
    }
}
