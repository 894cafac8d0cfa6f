package org.gridwave;

/** A step in a flow field. South is toward higher y. */
public enum Direction {
    /** Right. */
    EAST(1, 0),
    /** Down and right. */
    SOUTH_EAST(1, 1),
    /** Down. */
    SOUTH(0, 1),
    /** Down and left. */
    SOUTH_WEST(-1, 1),
    /** Left. */
    WEST(-1, 0),
    /** Up and left. */
    NORTH_WEST(-1, -1),
    /** Up. */
    NORTH(0, -1),
    /** Up and right. */
    NORTH_EAST(1, -1),
    /** No step: the cell is a goal, or reaches none. */
    NONE(0, 0);

    private static final Direction[] BY_CODE = values();

    private final int dx;
    private final int dy;

    Direction(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    static Direction of(int code) {
        return code == Abi.GW_NO_DIRECTION ? NONE : BY_CODE[code];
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
