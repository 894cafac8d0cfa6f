package org.gridwave;

import com.sun.jna.CallbackReference;
import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.util.Objects;
import java.util.function.DoublePredicate;

/**
 * A snapshot of one profile of a grid, built for the fastest queries through a {@link Searcher}. It outlives its
 * grid and never changes. Many threads may search it at once.
 */
public final class Index implements AutoCloseable {
    final Handle handle;
    private final int width;
    private final int height;

    /** Adopts the index that the last call wrote out. */
    private Index(Workspace workspace) {
        handle = new Handle("index", workspace.result.pointer.getPointer(0), Abi::gw_index_destroy);
        Struct size = workspace.result;
        handle.shared(index -> Errors.check(Abi.gw_index_size(index, size.pointer, size.pointer.share(4))));
        width = size.fields.getInt(0);
        height = size.fields.getInt(4);
    }

    /**
     * Builds an index of profile 0, with {@link Effort#FULL}.
     *
     * @param grid the map
     * @return the index
     */
    public static Index build(Grid grid) {
        return build(grid, 0, fraction -> true);
    }

    /**
     * Builds an index with {@link Effort#FULL}.
     *
     * @param grid the map
     * @param profile 0, or a number from {@link Grid#addProfile}
     * @param progress as for {@link #build(Grid, int, Effort, DoublePredicate)}
     * @return the index
     */
    public static Index build(Grid grid, int profile, DoublePredicate progress) {
        return build(grid, profile, Effort.FULL, progress);
    }

    /**
     * Builds an index, for any rules and links. Edits to the grid wait until the build ends.
     *
     * @param grid the map
     * @param profile 0, or a number from {@link Grid#addProfile}
     * @param effort how long the build may take
     * @param progress called now and then on this thread with a fraction that rises from 0 to 1. It returns true to
     *     go on and false to cancel, and cannot edit or close the grid. What it throws, this method throws.
     * @return the index
     * @throws GridwaveException for {@code CANCELLED}
     */
    public static Index build(Grid grid, int profile, Effort effort, DoublePredicate progress) {
        Progress callback = new Progress(Objects.requireNonNull(progress, "progress"));
        return Workspace.borrow(workspace -> grid.handle.shared(map -> {
            Pointer options =
                    workspace.settings.putIndexOptions(profile, effort, CallbackReference.getFunctionPointer(callback));
            int status = Abi.gw_index_build(map, options, workspace.result.pointer);
            // This also keeps the callback reachable through the build: JNA holds it only weakly.
            callback.rethrow();
            Errors.check(status);
            return new Index(workspace);
        }));
    }

    /**
     * Makes an index from its stored form. Any bytes are safe to pass.
     *
     * @param bytes what {@link #save} gave, in this or an earlier version and from any language
     * @return the index
     * @throws GridwaveException for {@code INDEX_FOREIGN}, {@code INDEX_NEWER}, {@code INDEX_TRUNCATED} or
     *     {@code INDEX_DAMAGED}
     */
    public static Index load(byte[] bytes) {
        return Workspace.borrow(workspace -> {
            Memory copy = workspace.input.atLeast(bytes.length);
            copy.write(0, bytes, 0, bytes.length);
            Errors.check(Abi.gw_index_load(copy, bytes.length, null, workspace.result.pointer));
            return new Index(workspace);
        });
    }

    /**
     * Gives the stored form.
     *
     * @return bytes that {@link #load} reads on any machine
     */
    public byte[] save() {
        return Workspace.borrow(workspace -> handle.shared(index -> {
            Errors.check(Abi.gw_index_save(index, null, 0, workspace.result.pointer));
            long length = workspace.result.fields.getLong(0);
            if (length > Integer.MAX_VALUE) {
                throw new OutOfMemoryError("a stored index of " + length + " bytes is too large for a Java array");
            }
            Memory bytes = workspace.output.atLeast(length);
            Errors.check(Abi.gw_index_save(index, bytes, length, workspace.result.pointer));
            return bytes.getByteArray(0, (int) length);
        }));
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
     * What the build made, which depends on the map and the effort.
     *
     * @return what the index holds besides the map
     */
    public Contents contents() {
        return Codes.member(Contents.values(), contents -> contents.code, handle.shared(Abi::gw_index_contents));
    }

    /**
     * The native memory that the index holds.
     *
     * @return its size in bytes
     */
    public long bytes() {
        return handle.shared(Abi::gw_index_bytes);
    }

    /** Waits for the searches under way, then frees the native memory. Closing again does nothing. */
    @Override
    public void close() {
        handle.close();
    }
}
