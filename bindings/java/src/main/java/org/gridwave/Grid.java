package org.gridwave;

/**
 * A copy of a map, kept ready for a {@link Searcher} by one or more kinds of unit. Many threads may search it at
 * once. An edit or {@link #close} waits for the searches under way, and later ones wait for it.
 */
public final class Grid implements AutoCloseable {
    final Handle handle;
    private final int width;
    private final int height;

    /**
     * Makes a grid whose profile 0 is {@link Rules#DEFAULT}.
     *
     * @param cells the map, which is copied
     */
    public Grid(Cells cells) {
        this(cells, Rules.DEFAULT);
    }

    /**
     * Makes a grid.
     *
     * @param cells the map, which is copied
     * @param rules profile 0
     */
    public Grid(Cells cells, Rules rules) {
        width = cells.width;
        height = cells.height;
        handle = Workspace.borrow(workspace -> {
            Errors.check(Abi.gw_grid_create(workspace.put(cells), cells.width, cells.height, 0, workspace.put(rules),
                    null, workspace.result.pointer));
            return new Handle("grid", workspace.result.pointer.getPointer(0), Abi::gw_grid_destroy);
        });
    }

    /**
     * The map's width.
     *
     * @return the number of columns
     */
    public int width() {
        return width;
    }

    /**
     * The map's height.
     *
     * @return the number of rows
     */
    public int height() {
        return height;
    }

    /**
     * Adds a kind of unit.
     *
     * @param rules how it moves
     * @return its number for {@link Options#withProfile}: 1 for the first, and so on
     */
    public int addProfile(Rules rules) {
        return Workspace.borrow(workspace -> handle.exclusive(grid -> {
            Errors.check(Abi.gw_grid_add_profile(grid, workspace.put(rules), workspace.result.pointer));
            return workspace.result.fields.getInt(0);
        }));
    }

    /**
     * Replaces one cell, for every profile.
     *
     * @param x the column
     * @param y the row
     * @param value from 0 to 255
     */
    public void write(int x, int y, int value) {
        write(x, y, Cells.of(new byte[] {(byte) Cells.checkValue(value)}, 1, 1));
    }

    /**
     * Replaces a rectangle, for every profile, in time that follows its area. It happens whole or not at all.
     *
     * @param x the rectangle's left column
     * @param y the rectangle's top row
     * @param cells the new contents, which must lie wholly inside the map
     */
    public void write(int x, int y, Cells cells) {
        Workspace.borrow(workspace -> handle.exclusive(grid ->
                Errors.check(Abi.gw_grid_write(grid, x, y, workspace.put(cells), cells.width, cells.height, 0))));
    }

    /**
     * Tells whether any path joins two points, without searching.
     *
     * @param profile 0, or a number from {@link #addProfile}
     * @param startX the start's column
     * @param startY the start's row
     * @param goalX the goal's column
     * @param goalY the goal's row
     * @return false if none does, or either end is blocked
     */
    public boolean connected(int profile, int startX, int startY, int goalX, int goalY) {
        return handle.shared(grid ->
                Errors.check(Abi.gw_grid_connected(grid, profile, startX, startY, goalX, goalY)) == Abi.GW_OK);
    }

    /**
     * Tells whether the unit can slide straight between two points without overlapping a wall. Terrain costs do not
     * matter, nor does which end is the start.
     *
     * @param profile 0, or a number from {@link #addProfile}
     * @param startX the start's column
     * @param startY the start's row
     * @param goalX the goal's column
     * @param goalY the goal's row
     * @return false if it cannot, or either end is blocked
     */
    public boolean lineOfSight(int profile, int startX, int startY, int goalX, int goalY) {
        return handle.shared(grid ->
                Errors.check(Abi.gw_grid_line_of_sight(grid, profile, startX, startY, goalX, goalY)) == Abi.GW_OK);
    }

    /**
     * The native memory that the grid holds.
     *
     * @return its size in bytes
     */
    public long bytes() {
        return handle.shared(Abi::gw_grid_bytes);
    }

    /** Frees the native memory now, rather than after garbage collection. Closing again does nothing. */
    @Override
    public void close() {
        handle.close();
    }
}
