package org.gridwave;

import com.sun.jna.Native;
import com.sun.jna.Pointer;

/** The gw_options, gw_rules or gw_index_options of one call, laid out as the header does. */
final class Settings {
    private static final int POINTER = Native.POINTER_SIZE;
    private static final int OPTIONS_BYTES = 32 + 2 * POINTER;
    private static final int RULES_BYTES = 24 + 3 * POINTER;
    private static final int INDEX_OPTIONS_BYTES = 16 + 3 * POINTER;
    private static final int RULES_WRAP = 16 + 3 * POINTER;
    private static final int RULES_AGENT_HEIGHT = 20 + 3 * POINTER;

    final Struct costs = new Struct(Rules.CELL_VALUES * Character.BYTES);
    final Struct barriers = new Struct(Rules.CELL_VALUES * Character.BYTES);
    private final Struct struct = new Struct(Math.max(OPTIONS_BYTES, RULES_BYTES));

    /** The overlay's handle must be lent for as long as the pointer is in use. */
    Pointer put(Options options) {
        Overlay overlay = options.overlay;
        struct.fields.putInt(0, OPTIONS_BYTES)
                .putInt(4, options.profile)
                .putInt(8, options.flags)
                .putInt(12, options.shape.ordinal())
                .putDouble(16, options.maxCost)
                .putInt(24, options.goalRadius)
                .putInt(28, overlay == null ? 0 : overlay.width());
        struct.putPointer(32, overlay == null ? null : overlay.memory);
        struct.putSize(32 + POINTER, overlay == null ? 0 : overlay.memory.size());
        return struct.pointer;
    }

    Pointer put(Rules rules) {
        costs.fields.asCharBuffer().put(rules.costs);
        barriers.fields.asCharBuffer().put(rules.barriers);
        struct.fields.putInt(0, RULES_BYTES)
                .putInt(4, rules.moves.ordinal())
                .putInt(8, rules.diagonal.ordinal())
                .putInt(12, rules.agentSize)
                .putInt(RULES_WRAP, rules.wrap)
                .putInt(RULES_AGENT_HEIGHT, rules.agentHeight);
        struct.putPointer(16, null);
        struct.putPointer(16 + POINTER, costs.pointer);
        struct.putPointer(16 + 2 * POINTER, barriers.pointer);
        return struct.pointer;
    }

    /** Reads the rules that gw_grid_rules wrote. */
    Rules rules() {
        return new Rules(Moves.values()[struct.fields.getInt(4)], Diagonal.values()[struct.fields.getInt(8)],
                struct.fields.getInt(12), struct.fields.getInt(RULES_AGENT_HEIGHT), struct.fields.getInt(RULES_WRAP),
                table(costs), table(barriers));
    }

    Pointer putIndexOptions(int profile, Effort effort, Pointer progress) {
        struct.fields.putInt(0, INDEX_OPTIONS_BYTES)
                .putInt(4, profile)
                .putInt(8 + 3 * POINTER, effort.ordinal())
                .putInt(12 + 3 * POINTER, 0);
        struct.putPointer(8, null);
        struct.putPointer(8 + POINTER, progress);
        struct.putPointer(8 + 2 * POINTER, null);
        return struct.pointer;
    }

    private static char[] table(Struct source) {
        char[] entries = new char[Rules.CELL_VALUES];
        source.fields.asCharBuffer().get(entries);
        return entries;
    }
}
