package org.gridwave;

import static org.gridwave.Fixtures.open;
import static org.gridwave.Fixtures.points;
import static org.gridwave.Fixtures.serpentine;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.jna.Pointer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class LifetimeTest {
    @Test
    void everyUseAfterCloseThrows() {
        Grid grid = new Grid(open(2, 2));
        Index index = Index.build(grid);
        Searcher searcher = new Searcher();
        try (Grid liveGrid = new Grid(open(2, 2)); Index liveIndex = Index.build(liveGrid);
                Searcher liveSearcher = new Searcher()) {
            for (int repeat = 0; repeat < 2; repeat++) {
                grid.close();
                index.close();
                searcher.close();
            }
            assertClosed("grid", queries(liveSearcher, grid));
            assertClosed("grid", grid::bytes, () -> grid.write(0, 0, 1), () -> grid.addProfile(Rules.DEFAULT),
                    () -> grid.connected(0, 0, 0, 1, 1), () -> grid.lineOfSight(0, 0, 0, 1, 1),
                    () -> Index.build(grid), grid::profileCount, () -> grid.rules(0), () -> grid.region(0, 0, 0),
                    () -> grid.setRules(0, Rules.DEFAULT), () -> grid.setLinks(0, List.of()),
                    () -> grid.step(0, 0, 0, Direction.EAST));
            assertClosed("index", index::bytes, index::save, () -> liveSearcher.search(index, 0, 0, 1, 1),
                    () -> liveSearcher.searchBatch(index, Options.DEFAULT, List.of()));
            assertClosed("searcher", queries(searcher, liveGrid));
            assertClosed("searcher", searcher::bytes, searcher::lastRoute, searcher::lastLinks,
                    () -> searcher.search(liveIndex, 0, 0, 1, 1));
            liveGrid.write(1, 0, 1);
            assertEquals(points(0, 0, 0, 1, 1, 1), liveSearcher.search(liveGrid, 0, 0, 1, 1).points());
        }
    }

    @Test
    void aForgottenObjectIsDestroyedOnceAndNeverDuringItsCall() {
        AtomicInteger destroyed = new AtomicInteger();
        int duringCall = new Handle("test", new Pointer(8), pointer -> destroyed.incrementAndGet()).shared(pointer -> {
            System.gc();
            return destroyed.get();
        });
        assertEquals(0, duringCall);
        for (int attempt = 0; attempt < 1000 && destroyed.get() == 0; attempt++) {
            System.gc();
        }
        assertEquals(1, destroyed.get());
    }

    @Test
    void anInternalErrorClosesTheObjectThatWasBeingChanged() {
        AtomicInteger destroyed = new AtomicInteger();
        Handle handle = new Handle("test", new Pointer(8), pointer -> destroyed.incrementAndGet());
        assertThrows(GridwaveException.class, () -> handle.exclusive(pointer -> {
            throw Errors.exception(Abi.GW_ERROR_INTERNAL, "a bug");
        }));
        assertClosed("test", () -> handle.shared(pointer -> pointer));
        handle.close();
        assertEquals(1, destroyed.get());
    }

    @Test
    void aStackThatRunsOutNearANativeCallIsOnlyAnError() {
        try (Grid grid = new Grid(serpentine(5)); Searcher searcher = new Searcher()) {
            Route expected = searcher.search(grid, 0, 0, 4, 4);
            assertThrows(StackOverflowError.class, () -> searchEverDeeper(searcher, grid));
            assertEquals(expected, searcher.search(grid, 0, 0, 4, 4));
        }
    }

    private static void searchEverDeeper(Searcher searcher, Grid grid) {
        if (searcher.search(grid, 0, 0, 4, 4).equals(Gridwave.findPath(serpentine(5), Rules.DEFAULT, 0, 0, 4, 4))) {
            searchEverDeeper(searcher, grid);
        }
    }

    private static Executable[] queries(Searcher searcher, Grid grid) {
        return new Executable[] {
            () -> searcher.search(grid, 0, 0, 1, 1),
            () -> searcher.search(grid, Options.DEFAULT, 0, 0, 1, 1, new RouteBuffer()),
            () -> searcher.searchNearest(grid, Options.DEFAULT, 0, 0, points(1, 1)),
            () -> searcher.searchBatch(grid, Options.DEFAULT, List.of()),
            () -> searcher.flowField(grid, Options.DEFAULT, points(1, 1)),
            () -> searcher.movementRange(grid, Options.DEFAULT, 0, 0),
            () -> searcher.begin(grid, Options.DEFAULT, 0, 0, 1, 1),
            () -> searcher.beginNearest(grid, Options.DEFAULT, 0, 0, points(1, 1)),
            () -> searcher.advance(grid, 1),
            () -> searcher.reserve(grid),
        };
    }

    private static void assertClosed(String name, Executable... calls) {
        for (Executable call : calls) {
            assertEquals("the " + name + " is closed", assertThrows(IllegalStateException.class, call).getMessage());
        }
    }
}
