package org.gridwave;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A small direct buffer that Java reads and writes without a native call. It must stay reachable while C uses it. */
final class Struct {
    private static final int ALIGNMENT = 8;

    final ByteBuffer fields;
    final Pointer pointer;

    Struct(int bytes) {
        fields = ByteBuffer.allocateDirect(bytes + 2 * ALIGNMENT).alignedSlice(ALIGNMENT);
        fields.order(ByteOrder.nativeOrder());
        pointer = Native.getDirectBufferPointer(fields);
    }

    void putPointer(int offset, Pointer value) {
        if (Native.POINTER_SIZE == Long.BYTES) {
            fields.putLong(offset, Pointer.nativeValue(value));
        } else {
            fields.putInt(offset, (int) Pointer.nativeValue(value));
        }
    }
}
