package org.gridwave;

import com.sun.jna.Memory;

/**
 * A value for each cell that counts only in the queries given it by {@link Options#withOverlay}: other units, danger or
 * zones of control. 0 changes nothing, 1 to 253 add to the cost of entering, and the rest are {@link #STOP} and
 * {@link #WALL}. The cells under the unit at its start are read as 0, so one overlay serves every unit.
 *
 * <p>It lives in native memory, where queries read it in place; only a sliced search copies it. Many threads may query
 * with it at once, and a change waits for them.
 */
public final class Overlay implements AutoCloseable {
    /** The cell can be entered but not left. */
    public static final int STOP = Abi.GW_OVERLAY_STOP;
    /** The cell is a wall. */
    public static final int WALL = Abi.GW_OVERLAY_WALL;

    final Handle handle;
    /** To be touched only while the handle is lent. */
    final Memory memory;
    private final int width;
    private final int height;

    /**
     * Makes an overlay of zeroes. A query refuses one that does not cover its map.
     *
     * @param width the map's width
     * @param height the map's height
     */
    public Overlay(int width, int height) {
        Cells.checkSize(width, height);
        this.width = width;
        this.height = height;
        Memory values = new Memory((long) width * height);
        values.clear();
        memory = values;
        handle = new Handle("overlay", values, pointer -> values.close());
    }

    /**
     * The overlay's width.
     *
     * @return the number of columns
     */
    public int width() {
        return width;
    }

    /**
     * The overlay's height.
     *
     * @return the number of rows
     */
    public int height() {
        return height;
    }

    /**
     * Reads one cell.
     *
     * @param x the column
     * @param y the row
     * @return from 0 to 255
     */
    public int read(int x, int y) {
        long at = offset(x, y, 1, 1);
        return handle.shared(values -> Byte.toUnsignedInt(values.getByte(at)));
    }

    /**
     * Replaces one cell.
     *
     * @param x the column
     * @param y the row
     * @param value from 0 to 255
     */
    public void write(int x, int y, int value) {
        long at = offset(x, y, 1, 1);
        byte checked = (byte) Cells.checkValue(value);
        change(() -> memory.setByte(at, checked));
    }

    /**
     * Replaces a rectangle.
     *
     * @param x the rectangle's left column
     * @param y the rectangle's top row
     * @param values the new contents, which must lie wholly inside the overlay
     */
    public void write(int x, int y, Cells values) {
        long at = offset(x, y, values.width, values.height);
        change(() -> values.copyTo(memory, at, width));
    }

    /** Sets every cell to 0. */
    public void clear() {
        change(memory::clear);
    }

    /** Waits for the queries under way, then frees the native memory. Closing again does nothing. */
    @Override
    public void close() {
        handle.close();
    }

    private void change(Runnable edit) {
        handle.exclusive(values -> {
            edit.run();
            return null;
        });
    }

    private long offset(int x, int y, int columns, int rows) {
        if (x < 0 || y < 0 || x > width - columns || y > height - rows) {
            throw new IllegalArgumentException("the " + columns + "x" + rows + " rectangle at " + new Point(x, y)
                    + " is not wholly inside the " + width + "x" + height + " overlay");
        }
        return (long) y * width + x;
    }
}
