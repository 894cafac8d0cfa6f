package org.gridwave;

import static org.gridwave.Fixtures.assertRefused;
import static org.gridwave.Fixtures.cells;
import static org.gridwave.Fixtures.open;
import static org.gridwave.Fixtures.points;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What Java adds to the rules; CasesTest has the rules themselves. */
class WorldsTest {
    private static final Link PORTAL = new Link(new Point(0, 0), new Point(2, 0), 3);

    private final Searcher searcher = new Searcher();

    @Test
    void rulesComeBackEqual() {
        Barrier ledge = Barrier.noEntry(Direction.NORTH_EAST).plus(Barrier.thinWall(Direction.WEST));
        Rules rules = Rules.DEFAULT.withMoves(Moves.EIGHT).withAgentHeight(2).withWrapY(true)
                .withCost(255, 65535).withBarrier(255, ledge);
        try (Grid grid = new Grid(open(4, 4), rules)) {
            assertEquals(rules, grid.rules(0));
            assertEquals(rules.hashCode(), grid.rules(0).hashCode());
            assertEquals("no exit WEST, no entry WEST, no entry NORTH_EAST", grid.rules(0).barrier(255).toString());
        }
        assertNotEquals(rules, rules.withWrapY(false));
        assertNotEquals(rules, rules.withBarrier(255, Barrier.NONE));
        assertEquals(3, Rules.DEFAULT.withAgentSize(3).agentHeight());
    }

    @Test
    void connectedIsExactWhereTheGridIsUnsure() {
        try (Grid grid = new Grid(cells(".#."))) {
            grid.setLinks(0, List.of(PORTAL));
            assertTrue(grid.connected(0, 0, 0, 2, 0));
            assertFalse(grid.connected(0, 2, 0, 0, 0));
            grid.setLinks(0, List.of(PORTAL, PORTAL.reversed()));
            assertEquals(Connectivity.CONNECTED, grid.connectivity(0, 2, 0, 0, 0));
        }
    }

    @Test
    void aFieldIsFollowedAcrossASeamAndThroughALink() {
        try (Grid grid = new Grid(cells(".#..#."))) {
            int profile = grid.addProfile(Rules.DEFAULT.withWrapX(true));
            grid.setLinks(profile, List.of(PORTAL));
            FlowField field = searcher.flowField(grid, Options.DEFAULT.withProfile(profile), points(3, 0));
            List<Point> walk = new ArrayList<>();
            Optional<Point> at = Optional.of(new Point(5, 0));
            while (at.isPresent()) {
                walk.add(at.get());
                at = grid.follow(field, at.get().x(), at.get().y());
            }
            assertEquals(points(5, 0, 0, 0, 2, 0, 3, 0), walk);
            assertEquals(Direction.NONE, field.direction(0, 0));
            assertEquals(Optional.empty(), grid.step(profile, 0, 0, Direction.NONE));
            assertEquals(Optional.empty(), grid.stepByLink(profile, 0, 0, Integer.MAX_VALUE));
        }
    }

    @Test
    void lastLinksFollowsTheLastRoute() {
        assertThrows(IllegalStateException.class, searcher::lastLinks);
        try (Grid grid = new Grid(cells(".#.."))) {
            grid.setLinks(0, List.of(PORTAL));
            searcher.search(grid, 0, 0, 3, 0);
            assertArrayEquals(new int[] {-1, 0, -1}, searcher.lastLinks());
            searcher.search(grid, 3, 0, 0, 0);
            assertArrayEquals(new int[0], searcher.lastLinks());
        }
    }

    @Test
    void badValuesAreRefusedByName() {
        assertRefused("not a side", () -> Barrier.thinWall(Direction.NONE));
        assertRefused("agent height is 0", () -> Rules.DEFAULT.withAgentHeight(0));
        try (Grid grid = new Grid(open(3, 1))) {
            assertRefused("link is -1", () -> grid.stepByLink(0, 0, 0, -1));
            assertRefused("cost", () -> grid.setLinks(0, List.of(new Link(PORTAL.from(), PORTAL.to(), -1))));
            assertRefused("radius", () -> searcher.search(grid, Options.DEFAULT.withGoalRadius(-1), 0, 0, 2, 0));
        }
    }
}
