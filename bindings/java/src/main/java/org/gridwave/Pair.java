package org.gridwave;

import java.util.Objects;

/** One question in a batch. Immutable. */
public final class Pair {
    private final Point start;
    private final Point goal;

    /**
     * Asks for the way between two cells.
     *
     * @param start where the route starts
     * @param goal where it should end
     */
    public Pair(Point start, Point goal) {
        this.start = Objects.requireNonNull(start, "start");
        this.goal = Objects.requireNonNull(goal, "goal");
    }

    /**
     * Where the route starts.
     *
     * @return the start
     */
    public Point start() {
        return start;
    }

    /**
     * Where the route should end.
     *
     * @return the goal
     */
    public Point goal() {
        return goal;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Pair && start.equals(((Pair) other).start) && goal.equals(((Pair) other).goal);
    }

    @Override
    public int hashCode() {
        return Objects.hash(start, goal);
    }

    @Override
    public String toString() {
        return start + " to " + goal;
    }
}
