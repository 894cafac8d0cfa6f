package org.gridwave.benchmark;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.Objects;
import org.gridwave.Moves;

/** The client in from_c.c. */
final class CClient implements AutoCloseable {
    static {
        Native.register("from_c");
    }

    private final Pointer client;
    private final Memory pairs = new Memory(Scene.QUERIES * 16L);

    CClient(Scene scene, Moves moves, boolean indexed) {
        client = client_create(scene.cells, scene.width, scene.height, moves.ordinal(), indexed ? 1 : 0);
        Objects.requireNonNull(client, "the C client could not be set up");
        for (int i = 0; i < Scene.QUERIES; i++) {
            pairs.write(i * 16L, scene.queries[i], 0, 4);
        }
    }

    double pass() {
        return client_pass(client, pairs, Scene.QUERIES);
    }

    @Override
    public void close() {
        client_destroy(client);
    }

    private static native Pointer client_create(byte[] cells, int width, int height, int moves, int indexed);

    private static native double client_pass(Pointer client, Pointer pairs, int count);

    private static native void client_destroy(Pointer client);
}
