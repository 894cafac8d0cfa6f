package org.gridwave;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.util.OptionalInt;

/**
 * Moves many units so that they never collide: a tick at a time with {@link #step}, or by a whole plan with
 * {@link #begin}. In a tick each unit waits, or takes one step or link. No two end on one point, change places, or
 * cross on diagonals. An exception names the unit that caused it. Threads that share a crowd take turns.
 */
public final class Crowd implements AutoCloseable {
    private final Worker worker = new Worker("crowd", Abi::gw_crowd_create, Abi::gw_crowd_destroy);
    private final Workspace workspace = worker.workspace;

    /** Makes a crowd with no units. */
    public Crowd() {}

    /**
     * Gives each unit's point for the next tick. Between calls the goals, the units and the grid may all change. The
     * crowd remembers units by their place in the array.
     *
     * @param grid the map
     * @param options only a profile, whose unit covers one cell, and an overlay, in which a stop pins a unit
     * @param units four numbers for each: its x and y, then its goal's. No two may stand on one point.
     * @param next receives an x and a y for each unit, and is left alone if the call is refused
     */
    public void step(Grid grid, Options options, int[] units, int[] next) {
        int count = count(units);
        Errors.checkRoom("next", next.length, count * Packed.POINT_INTS);
        worker.on(grid.handle, options, (crowd, map, settings) -> {
            Memory points = workspace.output.atLeast((long) count * Abi.gw_point.BYTES);
            check(crowd, Abi.gw_crowd_step(crowd, map, settings, workspace.put(units), count, points));
            points.read(0, next, 0, count * Packed.POINT_INTS);
            return null;
        });
    }

    /**
     * Sets up a whole plan, in which every unit ends at its goal. Call {@link #advance} to make it.
     *
     * @param grid the map
     * @param options as for {@link #step}; an overlay is copied
     * @param units as for {@link #step}, and no two may have one goal
     * @return {@link Status#IN_PROGRESS}, or that the start or goal of the {@link #unitAtFault} is blocked
     */
    public Status begin(Grid grid, Options options, int[] units) {
        int count = count(units);
        return worker.on(grid.handle, options, (crowd, map, settings) ->
                check(crowd, Abi.gw_crowd_begin(crowd, map, settings, workspace.put(units), count)));
    }

    /**
     * Works on the plan. Once there is one, further calls lower the sum of the arrival times. To rule out every plan
     * for more than a few units takes longer than anyone can wait, so limit the number of calls.
     *
     * @param grid any grid like the one that the plan began on
     * @param budget as for {@link Searcher#advance}
     * @return {@link Status#IN_PROGRESS}, then {@link Status#OK}; {@link Status#NO_PATH} only if no plan exists
     * @throws GridwaveException for {@code GRID_CHANGED}
     * @throws IllegalStateException if no plan was begun
     */
    public Status advance(Grid grid, int budget) {
        return worker.on(grid.handle, Options.DEFAULT, (crowd, map, unused) ->
                check(crowd, Abi.gw_crowd_advance(crowd, map, budget)));
    }

    /**
     * Gives a unit's part in the best plan so far. Any path may change with the next {@link #advance}.
     *
     * @param unit its place in the array given to {@link #begin}
     * @return its point at each tick until it arrives for good; until there is a plan, only the plan's status
     * @throws IllegalStateException if no plan was begun
     */
    public Route path(int unit) {
        Errors.checkRange("the unit", unit, 0, Integer.MAX_VALUE);
        return worker.handle.exclusive(crowd -> workspace.route(workspace.fillPath((room, capacity) ->
                Abi.gw_crowd_path(crowd, unit, room, capacity, workspace.result.pointer))));
    }

    /**
     * Tells which unit made the last {@link #step}, {@link #begin} or {@link #advance} fail.
     *
     * @return one that was refused, is blocked, or could not reach its goal even alone; or empty
     */
    public OptionalInt unitAtFault() {
        return worker.handle.exclusive(Crowd::faultOf);
    }

    /**
     * The native memory that the crowd holds, its buffers for answers included.
     *
     * @return its size in bytes
     */
    public long bytes() {
        return worker.handle.exclusive(crowd -> Abi.gw_crowd_bytes(crowd) + workspace.bytes());
    }

    /** Waits for the call under way, then frees the native memory. Closing again does nothing. */
    @Override
    public void close() {
        worker.handle.close();
    }

    private static int count(int[] units) {
        if (units.length % Packed.PAIR_INTS != 0) {
            throw new IllegalArgumentException("units has " + units.length + " numbers, but each unit needs 4");
        }
        return units.length / Packed.PAIR_INTS;
    }

    private static OptionalInt faultOf(Pointer crowd) {
        int unit = Abi.gw_crowd_unit_at_fault(crowd);
        return unit < 0 ? OptionalInt.empty() : OptionalInt.of(unit);
    }

    private Status check(Pointer crowd, int status) {
        OptionalInt unit = status < 0 ? faultOf(crowd) : OptionalInt.empty();
        if (unit.isPresent()) {
            throw Errors.exception(status, "unit " + unit.getAsInt() + ": " + Abi.gw_status_message(status));
        }
        return Status.of(status);
    }
}
