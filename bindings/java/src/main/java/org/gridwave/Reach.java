package org.gridwave;

import java.util.Objects;

/** A cell in a movement range. Immutable. */
public final class Reach {
    private final int x;
    private final int y;
    private final double cost;

    Reach(int x, int y, double cost) {
        this.x = x;
        this.y = y;
        this.cost = cost;
    }

    /**
     * Where the unit can go.
     *
     * @return the cell
     */
    public Point point() {
        return new Point(x, y);
    }

    /**
     * What it costs to go there.
     *
     * @return the cost of a cheapest path from the start
     */
    public double cost() {
        return cost;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Reach && point().equals(((Reach) other).point()) && cost == ((Reach) other).cost;
    }

    @Override
    public int hashCode() {
        return Objects.hash(x, y, cost);
    }

    @Override
    public String toString() {
        return point() + " at cost " + cost;
    }
}
