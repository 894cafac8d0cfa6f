package org.gridwave;

import static org.gridwave.Fixtures.assertRefused;
import static org.gridwave.Fixtures.cells;
import static org.gridwave.Fixtures.open;
import static org.gridwave.Fixtures.points;
import static org.gridwave.Fixtures.serpentine;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;

class FindPathTest {
    @Test
    void bytesCharsAndIntsGiveTheSameRoute() {
        Route route = Gridwave.findPath(new byte[] {0, -1, 0, 0, 0, 0}, 3, 2, 0, 0, 2, 0);
        assertEquals(Status.OK, route.status());
        assertEquals(points(0, 0, 0, 1, 1, 1, 2, 1, 2, 0), route.points());
        assertEquals(5, route.length());
        assertEquals(4, route.cost());
        assertEquals(0, route.goal());
        assertEquals(route, Gridwave.findPath(new char[][] {{'S', '#', 'G'}, {' ', '.', 'é'}}, 0, 0, 2, 0));
        assertEquals(route, Gridwave.findPath(new char[][] {{'0', '1', '0'}, {'0', '0', '0'}}, 0, 0, 2, 0));
        assertEquals(route, Gridwave.findPath(new int[][] {{0, 255, 0}, {0, 0, 0}}, 0, 0, 2, 0));
        assertThrows(IndexOutOfBoundsException.class, () -> route.x(5));
        assertThrows(IndexOutOfBoundsException.class, () -> route.y(Integer.MIN_VALUE));
    }

    @Test
    void noPathIsAValue() {
        Cells cells = cells("..#../..#..");
        Route none = Gridwave.findPath(cells, Rules.DEFAULT, 0, 0, 4, 1);
        assertEquals(Status.NO_PATH, none.status());
        assertEquals(List.of(), none.points());
        assertEquals(0, none.cost());
        assertEquals(-1, none.goal());
        assertEquals(Status.START_BLOCKED, Gridwave.findPath(cells, Rules.DEFAULT, 2, 0, 2, 1).status());
        assertEquals(Status.GOAL_BLOCKED, Gridwave.findPath(cells, Rules.DEFAULT, 0, 0, 2, 1).status());
        assertEquals(points(1, 1), Gridwave.findPath(cells, Rules.DEFAULT, 1, 1, 1, 1).points());
    }

    @Test
    void everyRuleReachesTheLibrary() {
        Rules eight = Rules.DEFAULT.withMoves(Moves.EIGHT);
        assertEquals(Math.sqrt(2), cost("../..", eight), 1e-6);
        assertEquals(1, cost("../..", eight.withDiagonal(Diagonal.ONE)));
        assertEquals(2, cost(".#/..", eight));
        assertEquals(Math.sqrt(2), cost(".#/..", eight.withMoves(Moves.EIGHT_CUT_CORNERS)), 1e-6);
        assertEquals(0, cost(".#/#.", eight.withMoves(Moves.EIGHT_CUT_CORNERS)));
        assertEquals(Math.sqrt(2), cost(".#/#.", eight.withMoves(Moves.EIGHT_SQUEEZE)), 1e-6);
        assertEquals(201, cost(".#/#.", Rules.DEFAULT.withCost(1, 200)));
        assertEquals(Status.GOAL_BLOCKED, Gridwave.findPath(open(2, 2), eight.withAgentSize(2), 0, 0, 1, 1).status());
        assertEquals(0, cost(".#/#.", Rules.DEFAULT), "the default rules are not changed by their copies");
    }

    @Test
    void aViewReadsOnlyItsRectangle() {
        byte[] bytes = {9, 9, 0, 1, 9, 9, 0, 0};
        Route route = Gridwave.findPath(Cells.of(bytes, 2, 2, 2, 4), Rules.DEFAULT, 0, 0, 1, 1);
        assertEquals(points(0, 0, 0, 1, 1, 1), route.points());
    }

    @Test
    void aPathLongerThanTheFirstBufferComesWhole() {
        Route route = Gridwave.findPath(serpentine(2049), Rules.DEFAULT, 0, 0, 2048, 2048);
        assertEquals(Fixtures.serpentineLength(2049), route.length());
        assertEquals(new Point(2048, 2048), route.points().get(route.length() - 1));
    }

    @Test
    void badMapsAreRefusedByName() {
        assertRefused("has 5 cells", () -> Gridwave.findPath(new byte[5], 3, 2, 0, 0, 1, 1));
        assertRefused("needs 1073741824", () -> Cells.of(new byte[5], 32768, 32768));
        assertRefused("needs 4294967295", () -> Cells.of(new byte[5], 0, 1, 3, Integer.MAX_VALUE));
        assertRefused("needs 5", () -> Cells.of(new byte[4], 1, 2, 2, 0));
        assertRefused("offset", () -> Cells.of(new byte[4], -1, 2, 2, 0));
        assertRefused("stride", () -> Cells.of(new byte[4], 0, 2, 2, 1));
        assertRefused("stride", () -> Cells.of(new byte[4], 2, 2, 2, -2));
        assertRefused("width is 32769", () -> Cells.of(new byte[32769], 32769, 1));
        assertRefused("height is -1", () -> Cells.of(new byte[1], -1, -1));
        assertRefused("height is 0", () -> Cells.of(new char[0][]));
        assertRefused("width is 0", () -> Cells.of(new int[1][0]));
        assertRefused("row 1 has 1 cells", () -> Gridwave.findPath(new char[][] {{' ', ' '}, {' '}}, 0, 0, 0, 0));
        assertRefused("row 1 has 2 cells", () -> Gridwave.findPath(new int[][] {{0}, {0, 0}}, 0, 0, 0, 0));
        assertRefused("cell (1, 0) is 256", () -> Cells.of(new int[][] {{0, 256}}));
        assertRefused("cell (0, 0) is -1", () -> Cells.of(new int[][] {{-1}}));
        assertThrows(NullPointerException.class, () -> Gridwave.findPath(null, 1, 1, 0, 0, 0, 0));
        assertThrows(NullPointerException.class, () -> Cells.of(new int[][] {{0}, null}));
    }

    @Test
    void badPointsAndRulesAreRefusedByName() {
        assertRefused("start is outside", () -> Gridwave.findPath(new byte[4], 2, 2, -1, 0, 1, 1));
        assertRefused("goal is outside", () -> Gridwave.findPath(new byte[4], 2, 2, 0, 0, 1, Integer.MAX_VALUE));
        assertRefused("agent size is 0", () -> Rules.DEFAULT.withAgentSize(0));
        assertRefused("cost is 65536", () -> Rules.DEFAULT.withCost(1, 65536));
        assertRefused("cell value is -1", () -> Rules.DEFAULT.withCost(-1, 1));
        Rules giant = Rules.DEFAULT.withAgentSize(Integer.MAX_VALUE);
        assertEquals(Status.START_BLOCKED, Gridwave.findPath(open(2, 2), giant, 1, 1, 0, 0).status());
    }

    private static double cost(String rows, Rules rules) {
        return Gridwave.findPath(cells(rows), rules, 0, 0, 1, 1).cost();
    }
}
