package org.gridwave;

import java.util.Objects;

/** How one kind of unit moves. Immutable: start from {@link #DEFAULT}, and each method returns a changed copy. */
public final class Rules {
    static final int CELL_VALUES = 256;

    /** A one-cell unit that takes straight steps. A cell of 0 costs 1, and every other is a wall. */
    public static final Rules DEFAULT = new Rules(Moves.FOUR, Diagonal.SQRT2, 1, new byte[CELL_VALUES]).withCost(0, 1);

    final Moves moves;
    final Diagonal diagonal;
    final int agentSize;
    final byte[] costs;

    private Rules(Moves moves, Diagonal diagonal, int agentSize, byte[] costs) {
        this.moves = moves;
        this.diagonal = diagonal;
        this.agentSize = agentSize;
        this.costs = costs;
    }

    /**
     * Sets the steps that the unit may take.
     *
     * @param moves {@link Moves#FOUR} by default
     * @return the changed rules
     */
    public Rules withMoves(Moves moves) {
        return new Rules(Objects.requireNonNull(moves, "moves"), diagonal, agentSize, costs);
    }

    /**
     * Sets the length of a diagonal step.
     *
     * @param diagonal {@link Diagonal#SQRT2} by default
     * @return the changed rules
     */
    public Rules withDiagonal(Diagonal diagonal) {
        return new Rules(moves, Objects.requireNonNull(diagonal, "diagonal"), agentSize, costs);
    }

    /**
     * Sets the side of the square that the unit covers. A point is open when the whole square is open and inside the
     * map, and costs as much as the dearest cell under it.
     *
     * @param agentSize 1, the default, or more
     * @return the changed rules
     */
    public Rules withAgentSize(int agentSize) {
        return new Rules(moves, diagonal, Errors.checkRange("the agent size", agentSize, 1, Integer.MAX_VALUE), costs);
    }

    /**
     * Sets the cost of entering the cells that hold one value.
     *
     * @param value the cells' value, from 0 to 255
     * @param cost from 1 to 255, or 0 for a wall
     * @return the changed rules
     */
    public Rules withCost(int value, int cost) {
        byte[] changed = costs.clone();
        changed[Cells.checkValue(value)] = (byte) Errors.checkRange("the cost", cost, 0, 255);
        return new Rules(moves, diagonal, agentSize, changed);
    }
}
