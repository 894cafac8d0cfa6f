package org.gridwave;

/** A cell. For a unit larger than one cell, the top-left cell of its rectangle. Immutable. */
public final class Point {
    private final int x;
    private final int y;

    /**
     * Names a cell.
     *
     * @param x the column
     * @param y the row
     */
    public Point(int x, int y) {
        this.x = x;
        this.y = y;
    }

    /**
     * The column.
     *
     * @return 0 at the left
     */
    public int x() {
        return x;
    }

    /**
     * The row.
     *
     * @return 0 at the top
     */
    public int y() {
        return y;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Point && x == ((Point) other).x && y == ((Point) other).y;
    }

    @Override
    public int hashCode() {
        return y * Cells.MAX_SIDE + x;
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ")";
    }
}
