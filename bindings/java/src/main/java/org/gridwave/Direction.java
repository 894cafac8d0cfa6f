package org.gridwave;

/**
 * A step, or a side of a cell. South is toward higher y. On staggered hex maps a direction is as seen on screen. There,
 * and across a seam, {@link Grid#step} tells where it leads, and {@link #dx} and {@link #dy} do not.
 */
public enum Direction {
    /** Right. */
    EAST(1, 0), // GW_EAST
    /** Down and right. */
    SOUTH_EAST(1, 1), // GW_SOUTH_EAST
    /** Down. */
    SOUTH(0, 1), // GW_SOUTH
    /** Down and left. */
    SOUTH_WEST(-1, 1), // GW_SOUTH_WEST
    /** Left. */
    WEST(-1, 0), // GW_WEST
    /** Up and left. */
    NORTH_WEST(-1, -1), // GW_NORTH_WEST
    /** Up. */
    NORTH(0, -1), // GW_NORTH
    /** Up and right. */
    NORTH_EAST(1, -1), // GW_NORTH_EAST
    /** No step: the cell is a goal, reaches none, or is left by a link. */
    NONE(0, 0);

    private static final Direction[] BY_CODE = values();

    private final int dx;
    private final int dy;

    Direction(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    static Direction of(int code) {
        return code < Abi.GW_FIRST_LINK ? BY_CODE[code] : NONE;
    }

    int code() {
        return this == NONE ? Abi.GW_NO_DIRECTION : ordinal();
    }

    /**
     * The step's change of column.
     *
     * @return -1, 0 or 1
     */
    public int dx() {
        return dx;
    }

    /**
     * The step's change of row.
     *
     * @return -1, 0 or 1
     */
    public int dy() {
        return dy;
    }
}
