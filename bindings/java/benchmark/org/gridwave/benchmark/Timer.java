package org.gridwave.benchmark;

import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Times passes with JMH. It does not fork, so rivals can take short turns in one warm JVM; the difference between two
 * forks would be larger than the one between C and Java.
 */
public class Timer {
    private static final int TURN_MILLISECONDS = 10;

    /** Answers each of a scene's queries. */
    interface Pass extends Consumer<Blackhole> {}

    private static Pass current;

    @Benchmark
    public void pass(Blackhole sink) {
        current.accept(sink);
    }

    /** Returns each rival's microseconds a query in each turn. A turn is at least one whole pass. */
    static double[][] race(int turns, Pass... rivals) throws RunnerException {
        double[][] times = new double[rivals.length][turns];
        for (int turn = 0; turn < turns; turn++) {
            for (int rival = 0; rival < rivals.length; rival++) {
                current = rivals[rival];
                times[rival][turn] = new Runner(new OptionsBuilder().forks(0).mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MICROSECONDS).operationsPerInvocation(Scene.QUERIES)
                        .warmupIterations(0).measurementIterations(1).syncIterations(false)
                        .measurementTime(TimeValue.milliseconds(TURN_MILLISECONDS))
                        .shouldFailOnError(true).verbosity(VerboseMode.SILENT).build())
                        .runSingle().getPrimaryResult().getScore();
            }
        }
        return times;
    }
}
