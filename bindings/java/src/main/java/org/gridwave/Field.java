package org.gridwave;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.util.List;

/**
 * A flow field that is kept. It does only the work that an answer needs, and notices edits, new rules and new links by
 * itself, so every answer is exact for the grid as it stands. That may be any grid of the size that it was aimed on.
 * Until it is aimed, it throws {@link IllegalStateException}. Threads that share one take turns.
 */
public final class Field implements AutoCloseable {
    private final Worker worker = new Worker("field", Abi::gw_field_create, Abi::gw_field_destroy);
    private final Workspace workspace = worker.workspace;
    /** Of the aim; guarded by the handle's lock. */
    private int profile;

    /** Makes a field with no aim. */
    public Field() {}

    /**
     * Gives the field its goals, and floods nothing. Aiming again keeps the work that still holds, and an aim that is
     * refused leaves the one before.
     *
     * @param grid the map
     * @param options without closest or a cost of turning. The shape is for {@link #path}, and an overlay is copied.
     * @param goals blocked ones are passed over, and with none no cell has a way
     */
    public void aim(Grid grid, Options options, List<Point> goals) {
        int[] points = Packed.points(goals);
        worker.on(grid.handle, options, (field, map, settings) -> {
            Errors.check(
                    Abi.gw_field_aim(field, map, settings, workspace.put(points), points.length / Packed.POINT_INTS));
            profile = options.profile();
            return null;
        });
    }

    /**
     * Works toward the whole field, so that later questions are only look-ups.
     *
     * @param grid the map
     * @param budget as for {@link Searcher#advance}
     * @return whether nothing is left to do
     */
    public boolean update(Grid grid, int budget) {
        return on(grid, (field, map, unused) -> Errors.check(Abi.gw_field_update(field, map, budget)) == Abi.GW_OK);
    }

    /**
     * Answers for many points in one native call. Each output may be null, and is left alone if the call is refused.
     *
     * @param grid the map
     * @param points the x and then the y of each point
     * @param costs receives each point's cost to its nearest goal, or infinity
     * @param directions receives each point's first step, as {@link FlowField#direction} gives it
     * @param waypoints receives an x and a y for each point: somewhere further along that a unit can glide straight to.
     *     With no such shortcut it is the next step or the far end of a link, and with no way on the point itself.
     */
    public void ask(Grid grid, int[] points, float[] costs, Direction[] directions, int[] waypoints) {
        if (points.length % Packed.POINT_INTS != 0) {
            throw new IllegalArgumentException("points has " + points.length + " numbers, so the last x has no y");
        }
        int count = points.length / Packed.POINT_INTS;
        Errors.checkRoom("costs", costs == null ? count : costs.length, count);
        Errors.checkRoom("directions", directions == null ? count : directions.length, count);
        Errors.checkRoom("waypoints", waypoints == null ? points.length : waypoints.length, points.length);
        on(grid, (field, map, unused) -> {
            Memory costRoom = costs == null ? null : workspace.output.atLeast((long) count * Float.BYTES);
            Memory codeRoom = directions == null ? null : workspace.extra.atLeast(count);
            Memory pointRoom =
                    waypoints == null ? null : workspace.waypoints.atLeast((long) count * Abi.gw_point.BYTES);
            Errors.check(Abi.gw_field_ask(field, map, workspace.put(points), count, costRoom, codeRoom, pointRoom));
            if (costs != null) {
                costRoom.read(0, costs, 0, count);
            }
            if (directions != null) {
                byte[] codes = codeRoom.getByteArray(0, count);
                for (int i = 0; i < count; i++) {
                    directions[i] = Direction.of(Byte.toUnsignedInt(codes[i]));
                }
            }
            if (waypoints != null) {
                pointRoom.read(0, waypoints, 0, points.length);
            }
            return null;
        });
    }

    /**
     * Follows the directions from a point.
     *
     * @param grid the map
     * @param x the start's column
     * @param y the start's row
     * @return a route as from {@link Searcher#searchNearest}, in the shape that the aim asked for
     */
    public Route path(Grid grid, int x, int y) {
        return on(grid, (field, map, unused) -> {
            int status = workspace.fillPath((room, capacity) ->
                    Abi.gw_field_path(field, map, x, y, room, capacity, workspace.result.pointer));
            return workspace.route(status);
        });
    }

    /**
     * Copies out every cell's cost and direction.
     *
     * @param grid the map
     * @return the field as it stands, which later edits do not change
     */
    public FlowField read(Grid grid) {
        int area = grid.width() * grid.height();
        return on(grid, (field, map, unused) -> {
            Pointer costRoom = workspace.output.atLeast((long) area * Float.BYTES);
            Pointer directions = workspace.extra.atLeast(area);
            Errors.check(Abi.gw_field_read(field, map, costRoom, directions, null, area));
            float[] costs = costRoom.getFloatArray(0, area);
            return new FlowField(profile, statusOf(costs), grid.width(), grid.height(), costs,
                    directions.getByteArray(0, area));
        });
    }

    /**
     * Tells which goal each cell's directions end at.
     *
     * @param grid the map
     * @return at {@code y * width + x}, that goal's place in the list, or -1
     */
    public int[] readGoals(Grid grid) {
        int area = grid.width() * grid.height();
        return on(grid, (field, map, unused) -> {
            Pointer goals = workspace.output.atLeast((long) area * Integer.BYTES);
            Errors.check(Abi.gw_field_read(field, map, null, null, goals, area));
            return goals.getIntArray(0, area);
        });
    }

    /**
     * The native memory that the field holds, its buffers for answers included.
     *
     * @return its size in bytes
     */
    public long bytes() {
        return worker.handle.exclusive(field -> Abi.gw_field_bytes(field) + workspace.bytes());
    }

    /** Waits for the call under way, then frees the native memory. Closing again does nothing. */
    @Override
    public void close() {
        worker.handle.close();
    }

    private <T> T on(Grid grid, Worker.Query<T> query) {
        return worker.on(grid.handle, Options.DEFAULT, query);
    }

    private static Status statusOf(float[] costs) {
        for (float cost : costs) {
            if (Float.isFinite(cost)) {
                return Status.OK;
            }
        }
        return Status.NO_PATH;
    }
}
