package org.gridwave.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.gridwave.Cells;
import org.gridwave.Grid;
import org.gridwave.Gridwave;
import org.gridwave.Index;
import org.gridwave.Moves;
import org.gridwave.Options;
import org.gridwave.Route;
import org.gridwave.RouteBuffer;
import org.gridwave.Rules;
import org.gridwave.Searcher;
import org.gridwave.benchmark.Timer.Pass;
import org.openjdk.jmh.runner.RunnerException;

/** Prints a Markdown table in microseconds a query, a row as each map is done. */
public final class Table {
    private static final int TURNS = 31;
    private static final int ONE_CALL_TURNS = 9;

    private double logSpeedups;
    private int gdxDetours;

    private Table() {}

    public static void main(String[] arguments) throws IOException, RunnerException {
        List<Scene> scenes = arguments.length == 0 ? Scene.generated() : Scene.read(Path.of(arguments[0]));
        System.err.println("Warming up, then timing " + scenes.size() + " maps");
        Scene small = Scene.generated().get(0);
        searcher(small, Moves.EIGHT, true);
        new Table().row(small);

        Table table = new Table();
        System.out.println("| map | size | points | in C | `RouteBuffer` adds | `Route` adds | `findPath` | BFS "
                + "| gdx-ai A* |\n| --- |" + " ---: |".repeat(8));
        for (Scene scene : scenes) {
            System.out.println(table.row(scene));
        }
        // An index has the shortest queries, so it shows the binding's own cost best. One map keeps the build short.
        Scene smallest = Collections.min(scenes, Comparator.comparingInt(scene -> scene.cells.length));
        double[] indexed = searcher(smallest, Moves.EIGHT, true);
        System.out.printf(Locale.ROOT, "%n- `findPath` is %.0fx the BFS as a geometric mean.%n"
                + "- A query on an 8-way index of %s takes %.2f in C, a `RouteBuffer` adds %.2f and a `Route` %.2f.%n"
                + "- gdx-ai's path was longer than the shortest for %d of %d queries.%n",
                Math.exp(table.logSpeedups / scenes.size()), smallest.name, indexed[0], indexed[1], indexed[2],
                table.gdxDetours, scenes.size() * Scene.QUERIES);
    }

    private String row(Scene scene) throws RunnerException {
        double[] warm = searcher(scene, Moves.FOUR, false);

        int[] shortest = new int[Scene.QUERIES];
        double bfs = peer(scene, query -> TextbookBfs.steps(scene, query), shortest);
        double findPath = median(Timer.race(ONE_CALL_TURNS, pass(scene, Arrays.stream(shortest).sum(),
                q -> Gridwave.findPath(scene.cells, scene.width, scene.height, q[0], q[1], q[2], q[3])))[0]);
        logSpeedups += Math.log(bfs / findPath);

        int[] found = new int[Scene.QUERIES];
        double gdx = peer(scene, new GdxAStar(scene)::steps, found);
        for (int i = 0; i < Scene.QUERIES; i++) {
            if (found[i] < shortest[i]) {
                throw new AssertionError("gdx-ai took " + found[i] + " steps where BFS took " + shortest[i]);
            }
            gdxDetours += found[i] > shortest[i] ? 1 : 0;
        }
        return String.format(Locale.ROOT, "| %s | %dx%d | %.0f | %.1f | %+.1f | %+.1f | %.0f | %.0f | %.0f |",
                scene.name, scene.width, scene.height, Arrays.stream(shortest).average().orElseThrow() + 1,
                warm[0], warm[1], warm[2], findPath, bfs, gdx);
    }

    /** Returns a warm searcher's time in C, then what Java adds with a RouteBuffer and with a new Route. */
    private static double[] searcher(Scene scene, Moves moves, boolean indexed) throws RunnerException {
        try (CClient client = new CClient(scene, moves, indexed);
                Grid grid = new Grid(Cells.of(scene.cells, scene.width, scene.height), Rules.DEFAULT.withMoves(moves));
                Index index = indexed ? Index.build(grid) : null;
                Searcher searcher = new Searcher()) {
            double total = client.pass();
            RouteBuffer buffer = new RouteBuffer();
            Pass buffered = sink -> {
                double sum = 0;
                for (int[] q : scene.queries) {
                    sink.consume(indexed
                            ? searcher.search(index, Options.DEFAULT, q[0], q[1], q[2], q[3], buffer)
                            : searcher.search(grid, Options.DEFAULT, q[0], q[1], q[2], q[3], buffer));
                    sum += buffer.cost();
                }
                check(total, sum);
            };
            Pass copied = pass(scene, total, indexed
                    ? q -> searcher.search(index, q[0], q[1], q[2], q[3])
                    : q -> searcher.search(grid, q[0], q[1], q[2], q[3]));
            double[][] times = Timer.race(TURNS, sink -> check(total, client.pass()), buffered, copied);
            return new double[] {median(times[0]), added(times[0], times[1]), added(times[0], times[2])};
        }
    }

    /** Pairing the turns cancels the machine's drift. */
    private static double added(double[] inC, double[] inJava) {
        return median(IntStream.range(0, TURNS).mapToDouble(turn -> inJava[turn] - inC[turn]).toArray());
    }

    /** Takes the better of two turns, as a peer's pass can take many seconds, and records each query's steps. */
    private static double peer(Scene scene, ToIntFunction<int[]> search, int[] steps) throws RunnerException {
        System.gc();
        double[] times = Timer.race(2, sink -> Arrays.setAll(steps, i -> search.applyAsInt(scene.queries[i])))[0];
        return Math.min(times[0], times[1]);
    }

    private static Pass pass(Scene scene, double expected, Function<int[], Route> search) {
        return sink -> {
            double total = 0;
            for (int[] query : scene.queries) {
                Route route = search.apply(query);
                sink.consume(route);
                total += route.cost();
            }
            check(expected, total);
        };
    }

    private static void check(double expected, double total) {
        if (total != expected) {
            throw new AssertionError("the costs add up to " + total + ", not " + expected);
        }
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
