package org.gridwave;

import java.util.Objects;

/** Every cell's way to its nearest goal. Immutable, and independent of the searcher and grid that gave it. */
public final class FlowField {
    private final Status status;
    private final int width;
    private final int height;
    private final float[] costs;
    private final byte[] directions;

    FlowField(Status status, int width, int height, float[] costs, byte[] directions) {
        this.status = status;
        this.width = width;
        this.height = height;
        this.costs = costs;
        this.directions = directions;
    }

    /**
     * Whether the field leads anywhere.
     *
     * @return {@link Status#OK}, or {@link Status#NO_PATH} if every goal is blocked
     */
    public Status status() {
        return status;
    }

    /**
     * The cost from a cell to its nearest goal.
     *
     * @param x the column
     * @param y the row
     * @return the cost, or infinity if the cell reaches no goal within the limit
     * @throws IndexOutOfBoundsException if the cell is outside the map
     */
    public float cost(int x, int y) {
        return costs[index(x, y)];
    }

    /**
     * The first step from a cell toward its nearest goal.
     *
     * @param x the column
     * @param y the row
     * @return the step, or {@link Direction#NONE} at a goal and where the cost is infinite
     * @throws IndexOutOfBoundsException if the cell is outside the map
     */
    public Direction direction(int x, int y) {
        return Direction.of(Byte.toUnsignedInt(directions[index(x, y)]));
    }

    private int index(int x, int y) {
        return Objects.checkIndex(y, height) * width + Objects.checkIndex(x, width);
    }
}
