package org.gridwave;

import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The memory that searches work in, for any {@link Grid} or {@link Index}. It grows as queries need and never
 * shrinks. Threads that share a searcher take turns, so give each its own.
 */
public final class Searcher implements AutoCloseable {
    /** Guarded by the handle's lock, and kept reachable by its clean-up. */
    private final Workspace workspace;
    private final Handle handle;

    /** gw_search_batch or gw_index_search_batch. */
    private interface BatchFunction {
        int call(Pointer searcher, Pointer map, Pointer options,
                Pointer pairs, int pairCount, Pointer points, int capacity, Pointer answers);
    }

    /** Makes an empty searcher. */
    public Searcher() {
        Library.load();
        Workspace buffers = new Workspace();
        Errors.check(Abi.gw_searcher_create(null, buffers.result.pointer));
        workspace = buffers;
        handle = new Handle("searcher", buffers.result.pointer.getPointer(0), searcher -> {
            Abi.gw_searcher_destroy(searcher);
            buffers.freeAbove(0);
        });
    }

    /**
     * Finds a cheapest path on a grid, with {@link Options#DEFAULT}.
     *
     * @param grid the map
     * @param startX the start's column
     * @param startY the start's row
     * @param goalX the goal's column
     * @param goalY the goal's row
     * @return the route, whose status tells whether there is a path
     */
    public Route search(Grid grid, int startX, int startY, int goalX, int goalY) {
        return search(grid, Options.DEFAULT, startX, startY, goalX, goalY);
    }

    /**
     * Finds a cheapest path on a grid.
     *
     * @param grid the map
     * @param options the query's settings
     * @param startX the start's column
     * @param startY the start's row
     * @param goalX the goal's column
     * @param goalY the goal's row
     * @return the route, whose status tells whether there is a path
     */
    public Route search(Grid grid, Options options, int startX, int startY, int goalX, int goalY) {
        return on(grid.handle, (searcher, map) -> route(searcher, Abi.gw_search(searcher, map, workspace.put(options),
                startX, startY, goalX, goalY, workspace.path(), workspace.pathCapacity(), workspace.result.pointer)));
    }

    /**
     * Finds a cheapest path on an index, with {@link Options#DEFAULT}.
     *
     * @param index the map
     * @param startX the start's column
     * @param startY the start's row
     * @param goalX the goal's column
     * @param goalY the goal's row
     * @return the route, whose status tells whether there is a path
     */
    public Route search(Index index, int startX, int startY, int goalX, int goalY) {
        return search(index, Options.DEFAULT, startX, startY, goalX, goalY);
    }

    /**
     * Finds a cheapest path on an index. The cost is the same as on the grid, but where paths tie it may choose
     * another.
     *
     * @param index the map
     * @param options the query's settings, with profile 0
     * @param startX the start's column
     * @param startY the start's row
     * @param goalX the goal's column
     * @param goalY the goal's row
     * @return the route, whose status tells whether there is a path
     */
    public Route search(Index index, Options options, int startX, int startY, int goalX, int goalY) {
        return on(index.handle, (searcher, map) -> route(searcher, Abi.gw_index_search(searcher, map,
                workspace.put(options), startX, startY, goalX, goalY,
                workspace.path(), workspace.pathCapacity(), workspace.result.pointer)));
    }

    /**
     * Finds a cheapest path to whichever goal is cheapest to reach, in one search.
     *
     * @param grid the map
     * @param options the query's settings
     * @param startX the start's column
     * @param startY the start's row
     * @param goals one or more; blocked and unreachable ones are passed over
     * @return the route, whose {@link Route#goal} tells which goal it reaches
     */
    public Route searchNearest(Grid grid, Options options, int startX, int startY, List<Point> goals) {
        int[] points = coordinates(goals);
        return on(grid.handle, (searcher, map) -> route(searcher, Abi.gw_search_nearest(searcher, map,
                workspace.put(options), startX, startY, workspace.put(points), points.length / 2,
                workspace.path(), workspace.pathCapacity(), workspace.result.pointer)));
    }

    /**
     * Searches a grid for each pair, crossing into native code once when the searcher is warm.
     *
     * @param grid the map
     * @param options the settings of every query
     * @param pairs the starts and goals
     * @return an unmodifiable list with each pair's route
     * @throws IllegalArgumentException naming the first pair that has a point outside the map
     */
    public List<Route> searchBatch(Grid grid, Options options, List<Pair> pairs) {
        return batch(Abi::gw_search_batch, grid.handle, options, pairs);
    }

    /**
     * Searches an index for each pair, crossing into native code once when the searcher is warm.
     *
     * @param index the map
     * @param options the settings of every query, with profile 0
     * @param pairs the starts and goals
     * @return an unmodifiable list with each pair's route
     * @throws IllegalArgumentException naming the first pair that has a point outside the map
     */
    public List<Route> searchBatch(Index index, Options options, List<Pair> pairs) {
        return batch(Abi::gw_index_search_batch, index.handle, options, pairs);
    }

    /**
     * Finds every cell's way to its nearest goal.
     *
     * @param grid the map
     * @param options the query's settings, of which only the profile and the cost limit may be set
     * @param goals one or more; blocked ones are passed over
     * @return the field
     */
    public FlowField flowField(Grid grid, Options options, List<Point> goals) {
        int[] points = coordinates(goals);
        int area = grid.width() * grid.height();
        return on(grid.handle, (searcher, map) -> {
            Pointer costs = workspace.output.atLeast((long) area * Float.BYTES);
            Pointer directions = workspace.extra.atLeast(area);
            Status status = Status.of(Abi.gw_flow_field(searcher, map, workspace.put(options),
                    workspace.put(points), points.length / 2, costs, directions, area));
            return new FlowField(status, grid.width(), grid.height(),
                    costs.getFloatArray(0, area), directions.getByteArray(0, area));
        });
    }

    /**
     * Lists the cells that can be reached within {@link Options#withMaxCost}, in time that follows their number.
     * With no limit, that is all the start's region.
     *
     * @param grid the map
     * @param options the query's settings, without closest or a shape
     * @param startX the start's column
     * @param startY the start's row
     * @return an unmodifiable list, ordered by cost, then y, then x; empty if the start is blocked
     */
    public List<Reach> movementRange(Grid grid, Options options, int startX, int startY) {
        return on(grid.handle, (searcher, map) -> {
            Block range = workspace.output;
            while (true) {
                int status = Errors.check(Abi.gw_movement_range(searcher, map, workspace.put(options), startX, startY,
                        range.memory(), range.capacity(Workspace.REACH_BYTES), workspace.result.pointer));
                int count = workspace.result.fields.getInt(0);
                if (status != Abi.GW_BUFFER_TOO_SMALL) {
                    return Collections.unmodifiableList(workspace.range(count));
                }
                range.atLeast((long) count * Workspace.REACH_BYTES);
            }
        });
    }

    /**
     * Sets up a sliced search: call {@link #advance} until it is finished, then {@link #lastRoute}. However it is sliced,
     * the answer is that of {@link #search(Grid, Options, int, int, int, int)}. Any other query abandons it.
     *
     * @param grid the map
     * @param options the query's settings
     * @param startX the start's column
     * @param startY the start's row
     * @param goalX the goal's column
     * @param goalY the goal's row
     */
    public void begin(Grid grid, Options options, int startX, int startY, int goalX, int goalY) {
        on(grid.handle, (searcher, map) -> Errors.check(
                Abi.gw_search_begin(searcher, map, workspace.put(options), startX, startY, goalX, goalY)));
    }

    /**
     * Sets up {@link #searchNearest} as a sliced search, as {@link #begin} does.
     *
     * @param grid the map
     * @param options the query's settings
     * @param startX the start's column
     * @param startY the start's row
     * @param goals one or more
     */
    public void beginNearest(Grid grid, Options options, int startX, int startY, List<Point> goals) {
        int[] points = coordinates(goals);
        on(grid.handle, (searcher, map) -> Errors.check(Abi.gw_search_begin_nearest(searcher, map,
                workspace.put(options), startX, startY, workspace.put(points), points.length / 2)));
    }

    /**
     * Works on the sliced search. After an exception it can carry on.
     *
     * @param grid any grid with the cells and rules that the search began on
     * @param budget about how many units of work to do, 1 or more; a unit is a count of steps, never a time
     * @return {@link Status#IN_PROGRESS} or, once, the status of the finished route
     * @throws GridwaveException for {@code GRID_CHANGED}
     * @throws IllegalStateException if no sliced search is under way
     */
    public Status advance(Grid grid, int budget) {
        return on(grid.handle, (searcher, map) -> Status.of(Abi.gw_search_advance(searcher, map, budget)));
    }

    /**
     * Hands out the answer to the last path search, sliced or not, without searching again.
     *
     * @return the route, which is empty and {@link Status#IN_PROGRESS} during a sliced search
     * @throws IllegalStateException if the searcher holds no answer
     */
    public Route lastRoute() {
        return handle.exclusive(searcher -> route(searcher, fetchPath(searcher)));
    }

    /**
     * Allocates now the search memory whose size follows from the map, for every profile of the grid, so that the
     * first queries need not. It abandons a sliced search.
     *
     * @param grid the map
     */
    public void reserve(Grid grid) {
        on(grid.handle, (searcher, map) -> Errors.check(Abi.gw_searcher_reserve(searcher, map)));
    }

    /**
     * The native memory that the searcher holds, its buffers for answers included.
     *
     * @return its size in bytes
     */
    public long bytes() {
        return handle.exclusive(searcher -> Abi.gw_searcher_bytes(searcher) + workspace.bytes());
    }

    /** Waits for the query under way, then frees the native memory. Closing again does nothing. */
    @Override
    public void close() {
        handle.close();
    }

    /** Locks the map first, so a thread that holds a searcher never waits and cannot be part of a deadlock. */
    private <T> T on(Handle map, BiFunction<Pointer, Pointer, T> query) {
        return map.shared(mapPointer -> handle.exclusive(searcher -> query.apply(searcher, mapPointer)));
    }

    private Route route(Pointer searcher, int status) {
        if (status != Abi.GW_BUFFER_TOO_SMALL) {
            return workspace.route(status);
        }
        workspace.growPath();
        return workspace.route(fetchPath(searcher));
    }

    private int fetchPath(Pointer searcher) {
        return Abi.gw_searcher_path(searcher, workspace.path(), workspace.pathCapacity(), workspace.result.pointer);
    }

    private List<Route> batch(BatchFunction function, Handle map, Options options, List<Pair> pairs) {
        List<Point> ends = new ArrayList<>();
        for (Pair pair : pairs) {
            ends.add(pair.start());
            ends.add(pair.goal());
        }
        int[] points = coordinates(ends);
        int count = points.length / 4;
        return on(map, (searcher, mapPointer) -> {
            Pointer settings = workspace.put(options);
            Pointer questions = workspace.put(points);
            Pointer answers = workspace.extra.atLeast((long) count * Workspace.ANSWER_BYTES);
            while (Errors.check(function.call(searcher, mapPointer, settings, questions, count,
                    workspace.path(), workspace.pathCapacity(), answers)) == Abi.GW_BUFFER_TOO_SMALL) {
                workspace.growBatch(count);
            }
            return Collections.unmodifiableList(workspace.routes(count));
        });
    }

    /** Reads the list once and before any lock, since it is the caller's code and may be changing. */
    private static int[] coordinates(List<Point> list) {
        Point[] points = list.toArray(new Point[0]);
        int[] coordinates = new int[2 * points.length];
        for (int i = 0; i < points.length; i++) {
            coordinates[2 * i] = points[i].x();
            coordinates[2 * i + 1] = points[i].y();
        }
        return coordinates;
    }
}
