package org.gridwave;

import static org.gridwave.Fixtures.cells;
import static org.gridwave.Fixtures.serpentine;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    private static final int SIDE = 129;
    private static final int END = SIDE - 1;
    private static final int LENGTH = Fixtures.serpentineLength(SIDE);

    private final Grid grid = new Grid(serpentine(SIDE));
    private final Searcher searcher = new Searcher();

    @AfterEach
    void close() {
        searcher.close();
        grid.close();
    }

    @Test
    void aSearchDoesNotWaitForAnotherReaderOfItsGrid() {
        // The build reads the grid throughout, so this would never end if readers took turns.
        Index.build(grid, 0, fraction -> {
            assertEquals(LENGTH, CompletableFuture.supplyAsync(this::searchWhole).join().length());
            return true;
        }).close();
    }

    @Test
    void threadsThatShareASearcherEachGetTheirOwnAnswer() throws Exception {
        race(() -> searchRows(0), () -> searchRows(4), () -> searchRows(8));
    }

    @Test
    void oneCallSearchesDoNotMix() throws Exception {
        race(() -> findPaths(33), () -> findPaths(65), () -> findPaths(97), () -> findPaths(129));
    }

    @Test
    void aSearchSeesAnEditWholeOrNotAtAll() throws Exception {
        // Each edit moves the first wall's gap. Half of one would leave no gap, or two.
        Cells left = cells("." + "#".repeat(END));
        Cells right = cells("#".repeat(END) + ".");
        Runnable search = () -> {
            try (Searcher own = new Searcher()) {
                for (int i = 0; i < 2000; i++) {
                    int length = own.search(grid, 0, 0, END, END).length();
                    assertTrue(length == LENGTH || length == LENGTH - 2 * END, "length " + length);
                }
            }
        };
        race(search, search, () -> {
            for (int i = 0; i < 2000; i++) {
                grid.write(0, 1, i % 2 == 0 ? left : right);
                if (i % 100 == 0) {
                    assertEquals(i / 100 + 1, grid.addProfile(Rules.DEFAULT));
                }
            }
        });
    }

    @Test
    void aCloseThatRacesWithSearchesGivesRightAnswersThenAnException() throws Exception {
        for (int round = 0; round < 50; round++) {
            Grid doomedGrid = new Grid(serpentine(SIDE));
            Index doomedIndex = Index.build(doomedGrid);
            Searcher doomedSearcher = new Searcher();
            Overlay doomedOverlay = new Overlay(SIDE, SIDE);
            Options overlaid = Options.DEFAULT.withOverlay(doomedOverlay);
            closeDuring(doomedOverlay::close, () -> searcher.search(grid, overlaid, 0, 0, END, END));
            closeDuring(doomedGrid::close, () -> searcher.search(doomedGrid, 0, 0, END, END));
            closeDuring(doomedIndex::close, () -> searcher.search(doomedIndex, 0, 0, END, END));
            closeDuring(doomedSearcher::close, () -> doomedSearcher.search(grid, 0, 0, END, END));
        }
    }

    private Route searchWhole() {
        return searcher.search(grid, 0, 0, END, END);
    }

    private void searchRows(int y) {
        for (int i = 0; i < 5000; i++) {
            Route route = searcher.search(grid, 0, y, i % SIDE, y);
            assertEquals(i % SIDE + 1, route.length());
            assertEquals(y, route.y(route.length() - 1));
        }
    }

    private static void findPaths(int side) {
        Cells cells = serpentine(side);
        for (int i = 0; i < 500; i++) {
            Route route = Gridwave.findPath(cells, Rules.DEFAULT, 0, 0, side - 1, side - 1);
            assertEquals(Fixtures.serpentineLength(side), route.length());
        }
    }

    private static void closeDuring(Runnable close, Callable<Route> search) throws Exception {
        CompletableFuture<Void> searching = new CompletableFuture<>();
        Runnable closer = () -> {
            searching.join();
            close.run();
        };
        race(closer, closer, () -> assertThrows(IllegalStateException.class, () -> {
            while (true) {
                searching.complete(null);
                assertEquals(LENGTH, search.call().length());
            }
        }));
    }

    private static void race(Runnable... jobs) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<?> job : Stream.of(jobs).map(threads::submit).collect(Collectors.toList())) {
                job.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
