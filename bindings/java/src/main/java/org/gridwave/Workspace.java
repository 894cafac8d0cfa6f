package org.gridwave;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Function;

/** The reusable native buffers of one call at a time, and the layouts of the header's answers. */
final class Workspace {
    static final int POINT_BYTES = 8;
    static final int REACH_BYTES = 16;
    static final int ANSWER_BYTES = 32;

    private static final int RESULT_BYTES = 24;
    /** A pooled workspace frees any array larger than this, so one huge map does not pin its size for good. */
    private static final long MOST_POOLED_BYTES = 16 << 20;
    private static final Queue<Workspace> POOL = new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());

    final Block input = new Block();
    final Block output = new Block();
    /** A second output: a batch's answers, a flow field's directions or a path's links. */
    final Block extra = new Block();
    /** A gw_result, or whichever number or handle a function writes out. */
    final Struct result = new Struct(RESULT_BYTES);
    final Settings settings = new Settings();

    /** Lends a workspace to a call that has no searcher, loading the library if need be. */
    static <T> T borrow(Function<Workspace, T> call) {
        Library.load();
        Workspace pooled = POOL.poll();
        Workspace workspace = pooled == null ? new Workspace() : pooled;
        try {
            return call.apply(workspace);
        } finally {
            workspace.freeAbove(MOST_POOLED_BYTES);
            if (!POOL.offer(workspace)) {
                workspace.freeAbove(0);
            }
            Reference.reachabilityFence(workspace);
        }
    }

    void freeAbove(long bytes) {
        input.freeAbove(bytes);
        output.freeAbove(bytes);
        extra.freeAbove(bytes);
    }

    long bytes() {
        return input.size() + output.size() + extra.size();
    }

    /** Copies the cells to the input with no gap between rows, so their stride is 0. */
    Pointer put(Cells cells) {
        Memory memory = input.atLeast(cells.area());
        cells.copyTo(memory, 0, cells.width);
        return memory;
    }

    /** Copies numbers to the input, where they are an array of gw_point, gw_pair or gw_link. */
    Pointer put(int[] coordinates) {
        Memory memory = input.atLeast((long) coordinates.length * Integer.BYTES);
        memory.write(0, coordinates, 0, coordinates.length);
        return memory;
    }

    Pointer path() {
        return output.memory();
    }

    int pathCapacity() {
        return output.capacity(POINT_BYTES);
    }

    /** Makes room for the path that the result describes. */
    void growPath() {
        output.atLeast((long) pathLength() * POINT_BYTES);
    }

    int pathLength() {
        return result.fields.getInt(0);
    }

    double pathCost() {
        return result.fields.getDouble(16);
    }

    /** Reads the result and its path, or throws if the status is an error. */
    Route route(int status) {
        return route(Errors.check(status), result.fields, 0, 0);
    }

    /** Makes room for all the paths that a batch's answers describe. */
    void growBatch(int pairCount) {
        long points = 0;
        for (int pair = 0; pair < pairCount; pair++) {
            points += extra.memory().getInt((long) pair * ANSWER_BYTES + 8);
        }
        if (points > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("the batch's paths have " + points + " points in all: split it");
        }
        output.atLeast(points * POINT_BYTES);
    }

    /** Reads a batch's answers and their paths, or throws for the first that is an error. */
    List<Route> routes(int pairCount) {
        ByteBuffer answers = read(extra, pairCount, ANSWER_BYTES);
        List<Route> routes = new ArrayList<>(pairCount);
        for (int pair = 0, at = 0; pair < pairCount; pair++, at += ANSWER_BYTES) {
            int status = answers.getInt(at);
            if (status < 0) {
                throw Errors.exception(status, "pair " + pair + ": " + Abi.gw_status_message(status));
            }
            routes.add(route(status, answers, at + 8, answers.getInt(at + 4)));
        }
        return routes;
    }

    /** Reads the output as an array of gw_reach. */
    List<Reach> range(int count) {
        ByteBuffer cells = read(output, count, REACH_BYTES);
        List<Reach> range = new ArrayList<>(count);
        while (cells.hasRemaining()) {
            range.add(new Reach(cells.getInt(), cells.getInt(), cells.getDouble()));
        }
        return range;
    }

    private Route route(int status, ByteBuffer results, int at, long firstPoint) {
        int[] coordinates = new int[Math.multiplyExact(2, results.getInt(at))];
        output.memory().read(firstPoint * POINT_BYTES, coordinates, 0, coordinates.length);
        return new Route(Status.of(status), coordinates, results.getInt(at + 4), results.getDouble(at + 16));
    }

    private ByteBuffer read(Block block, int count, int elementBytes) {
        if (count > Integer.MAX_VALUE / elementBytes) {
            throw new OutOfMemoryError("an answer of " + count + " entries is too large for a Java array");
        }
        return ByteBuffer.wrap(block.memory().getByteArray(0, count * elementBytes)).order(result.fields.order());
    }
}
