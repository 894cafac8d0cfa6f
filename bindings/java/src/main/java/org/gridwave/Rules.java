package org.gridwave;

import java.util.Arrays;
import java.util.Objects;

/** How one kind of unit moves. Immutable: start from {@link #DEFAULT}, and each method returns a changed copy. */
public final class Rules {
    static final int CELL_VALUES = 256;

    /** A one-cell unit that takes straight steps. A cell of 0 costs 1, and every other is a wall. */
    public static final Rules DEFAULT =
            new Rules(Moves.FOUR, Diagonal.SQRT2, 1, 0, 0, new char[CELL_VALUES], new char[CELL_VALUES]).withCost(0, 1);

    final Moves moves;
    final Diagonal diagonal;
    final int agentSize;
    /** 0 for a square unit. */
    final int agentHeight;
    final int wrap;
    /** Tables by cell value; char is Java's unsigned 16-bit number. */
    final char[] costs;
    final char[] barriers;

    Rules(Moves moves, Diagonal diagonal, int agentSize, int agentHeight, int wrap, char[] costs, char[] barriers) {
        this.moves = moves;
        this.diagonal = diagonal;
        this.agentSize = agentSize;
        this.agentHeight = agentHeight;
        this.wrap = wrap;
        this.costs = costs;
        this.barriers = barriers;
    }

    /**
     * Sets the steps that the unit may take.
     *
     * @param moves {@link Moves#FOUR} by default
     * @return the changed rules
     */
    public Rules withMoves(Moves moves) {
        Objects.requireNonNull(moves, "moves");
        return new Rules(moves, diagonal, agentSize, agentHeight, wrap, costs, barriers);
    }

    /**
     * Sets the length of a diagonal step.
     *
     * @param diagonal {@link Diagonal#SQRT2} by default
     * @return the changed rules
     */
    public Rules withDiagonal(Diagonal diagonal) {
        Objects.requireNonNull(diagonal, "diagonal");
        return new Rules(moves, diagonal, agentSize, agentHeight, wrap, costs, barriers);
    }

    /**
     * Sets the side of the square that the unit covers. A point is open when the whole square is open and inside the
     * map, and costs as much as the dearest cell under it.
     *
     * @param agentSize 1, the default, or more
     * @return the changed rules
     */
    public Rules withAgentSize(int agentSize) {
        Errors.checkRange("the agent size", agentSize, 1, Integer.MAX_VALUE);
        return new Rules(moves, diagonal, agentSize, agentHeight, wrap, costs, barriers);
    }

    /**
     * Makes the unit oblong: {@link #agentSize} wide and this tall. It never turns.
     *
     * @param agentHeight 1 or more; by default the unit is square
     * @return the changed rules
     */
    public Rules withAgentHeight(int agentHeight) {
        Errors.checkRange("the agent height", agentHeight, 1, Integer.MAX_VALUE);
        return new Rules(moves, diagonal, agentSize, agentHeight, wrap, costs, barriers);
    }

    /**
     * Joins the map's left edge to its right. The width must be at least 3 and the unit's, and even if columns are
     * staggered; an axial hex map cannot wrap.
     *
     * @param wraps false by default
     * @return the changed rules
     */
    public Rules withWrapX(boolean wraps) {
        return withWrap(Abi.GW_WRAP_X, wraps);
    }

    /**
     * Joins the map's top edge to its bottom, with the limits of {@link #withWrapX} on the height.
     *
     * @param wraps false by default
     * @return the changed rules
     */
    public Rules withWrapY(boolean wraps) {
        return withWrap(Abi.GW_WRAP_Y, wraps);
    }

    /**
     * Sets the cost of entering the cells that hold one value.
     *
     * @param value the cells' value, from 0 to 255
     * @param cost from 1 to 65535, or 0 for a wall
     * @return the changed rules
     */
    public Rules withCost(int value, int cost) {
        char[] changed = with(costs, value, Errors.checkRange("the cost", cost, 0, Character.MAX_VALUE));
        return new Rules(moves, diagonal, agentSize, agentHeight, wrap, changed, barriers);
    }

    /**
     * Sets the barrier of the cells that hold one value. They also need a cost, or they are walls.
     *
     * @param value the cells' value, from 0 to 255
     * @param barrier {@link Barrier#NONE} by default
     * @return the changed rules
     */
    public Rules withBarrier(int value, Barrier barrier) {
        return new Rules(moves, diagonal, agentSize, agentHeight, wrap, costs, with(barriers, value, barrier.bits));
    }

    /**
     * The steps that the unit may take.
     *
     * @return what {@link #withMoves} set
     */
    public Moves moves() {
        return moves;
    }

    /**
     * The length of a diagonal step.
     *
     * @return what {@link #withDiagonal} set
     */
    public Diagonal diagonal() {
        return diagonal;
    }

    /**
     * The unit's width.
     *
     * @return 1 or more
     */
    public int agentSize() {
        return agentSize;
    }

    /**
     * The unit's height.
     *
     * @return 1 or more
     */
    public int agentHeight() {
        return agentHeight == 0 ? agentSize : agentHeight;
    }

    /**
     * Whether the left edge is joined to the right.
     *
     * @return what {@link #withWrapX} set
     */
    public boolean wrapX() {
        return (wrap & Abi.GW_WRAP_X) != 0;
    }

    /**
     * Whether the top edge is joined to the bottom.
     *
     * @return what {@link #withWrapY} set
     */
    public boolean wrapY() {
        return (wrap & Abi.GW_WRAP_Y) != 0;
    }

    /**
     * The cost of entering the cells that hold one value.
     *
     * @param value from 0 to 255
     * @return the cost, or 0 for a wall
     */
    public int cost(int value) {
        return costs[Cells.checkValue(value)];
    }

    /**
     * The barrier of the cells that hold one value.
     *
     * @param value from 0 to 255
     * @return what {@link #withBarrier} set
     */
    public Barrier barrier(int value) {
        return new Barrier(barriers[Cells.checkValue(value)]);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Rules)) {
            return false;
        }
        Rules that = (Rules) other;
        return moves == that.moves && diagonal == that.diagonal && wrap == that.wrap
                && agentSize == that.agentSize && agentHeight() == that.agentHeight()
                && Arrays.equals(costs, that.costs) && Arrays.equals(barriers, that.barriers);
    }

    @Override
    public int hashCode() {
        return Objects.hash(moves, diagonal, wrap, agentSize, agentHeight(),
                Arrays.hashCode(costs), Arrays.hashCode(barriers));
    }

    private Rules withWrap(int axis, boolean wraps) {
        return new Rules(moves, diagonal, agentSize, agentHeight, wraps ? wrap | axis : wrap & ~axis, costs, barriers);
    }

    private static char[] with(char[] table, int value, int entry) {
        char[] changed = table.clone();
        changed[Cells.checkValue(value)] = (char) entry;
        return changed;
    }
}
