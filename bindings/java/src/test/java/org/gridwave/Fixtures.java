package org.gridwave;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** Maps and assertions that the tests share. */
final class Fixtures {
    private Fixtures() {}

    /** Rows are separated by '/', and '#' is a wall. */
    static Cells cells(String rows) {
        return Cells.of(Stream.of(rows.split("/")).map(String::toCharArray).toArray(char[][]::new));
    }

    static Cells open(int width, int height) {
        return Cells.of(new byte[width * height], width, height);
    }

    /** One corridor from (0, 0) to (side - 1, side - 1), when side is 1 more than a multiple of 4. */
    static Cells serpentine(int side) {
        byte[] bytes = new byte[side * side];
        for (int y = 1; y < side; y += 2) {
            Arrays.fill(bytes, y * side, (y + 1) * side, (byte) 1);
            bytes[y * side + (y % 4 == 1 ? side - 1 : 0)] = 0;
        }
        return Cells.of(bytes, side, side);
    }

    static int serpentineLength(int side) {
        return (side + 1) / 2 * side + side / 2;
    }

    static List<Point> points(int... coordinates) {
        List<Point> points = new ArrayList<>();
        for (int i = 0; i < coordinates.length; i += 2) {
            points.add(new Point(coordinates[i], coordinates[i + 1]));
        }
        return points;
    }

    static void assertRefused(String cause, Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains(cause), message);
    }
}
