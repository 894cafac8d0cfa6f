package org.gridwave;

import static org.gridwave.Fixtures.assertRefused;
import static org.gridwave.Fixtures.open;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class OverlayTest {
    private final Searcher searcher = new Searcher();
    private final Grid grid = new Grid(open(3, 2));
    private final Overlay overlay = new Overlay(5, 4);
    private final Options options = Options.DEFAULT.withOverlay(overlay);

    @Test
    void eachQuerySeesTheOverlayAsItIsNow() {
        assertEquals(2, cost(options));
        overlay.write(1, 0, Cells.of(new int[][] {{Overlay.WALL}, {7}}));
        assertEquals(7, overlay.read(1, 1));
        assertEquals(11, cost(options));
        assertEquals(2, cost(options.withOverlay(null)));
        overlay.clear();
        assertEquals(2, cost(options));
    }

    @Test
    void aLargeOverlayIsNotCopied() {
        try (Grid large = new Grid(open(2048, 2048)); Overlay units = new Overlay(2048, 2048)) {
            units.write(1, 0, Overlay.WALL);
            searcher.search(large, 0, 0, 2, 0);
            long before = searcher.bytes();
            assertEquals(4, searcher.search(large, Options.DEFAULT.withOverlay(units), 0, 0, 2, 0).cost());
            assertEquals(before, searcher.bytes(), 2048 * 2048 / 2);
        }
    }

    @Test
    void aSlicedSearchOutlivesItsOverlay() {
        overlay.write(1, 0, Overlay.STOP);
        searcher.begin(grid, options, 0, 0, 2, 0);
        overlay.close();
        assertEquals(Status.OK, searcher.advance(grid, Integer.MAX_VALUE));
        assertEquals(4, searcher.lastRoute().cost());
    }

    @Test
    void misuseIsRefused() {
        assertRefused("width is 0", () -> new Overlay(0, 1));
        assertRefused("not wholly inside the 5x4", () -> overlay.write(4, 0, open(2, 1)));
        assertRefused("not wholly inside", () -> overlay.read(0, Integer.MAX_VALUE));
        assertRefused("not wholly inside", () -> overlay.write(-1, 1, 0));
        assertRefused("value is 256", () -> overlay.write(0, 0, 256));
        assertRefused("overlay", () -> cost(options.withOverlay(new Overlay(2, 3))));
        overlay.close();
        assertEquals("the overlay is closed",
                assertThrows(IllegalStateException.class, () -> cost(options)).getMessage());
        assertThrows(IllegalStateException.class, overlay::clear);
    }

    private double cost(Options settings) {
        return searcher.search(grid, settings, 0, 0, 2, 0).cost();
    }
}
