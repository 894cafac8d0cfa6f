package org.gridwave.benchmark;

import java.util.LinkedList;
import java.util.List;
import java.util.Queue;

/** Breadth-first search as it is usually first written. */
final class TextbookBfs {
    static final int[][] STEPS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    private TextbookBfs() {}

    static int steps(Scene scene, int[] query) {
        return findPath(scene.cells, scene.width, scene.height, query[0], query[1], query[2], query[3]).size() - 1;
    }

    private static List<int[]> findPath(byte[] cells, int width, int height,
            int startX, int startY, int goalX, int goalY) {
        boolean[][] visited = new boolean[height][width];
        int[][][] predecessor = new int[height][width][];
        Queue<int[]> queue = new LinkedList<>();
        queue.add(new int[] {startX, startY});
        visited[startY][startX] = true;
        LinkedList<int[]> path = new LinkedList<>();
        while (!queue.isEmpty()) {
            int[] here = queue.remove();
            if (here[0] == goalX && here[1] == goalY) {
                for (int[] cell = here; cell != null; cell = predecessor[cell[1]][cell[0]]) {
                    path.addFirst(cell);
                }
                break;
            }
            for (int[] step : STEPS) {
                int x = here[0] + step[0];
                int y = here[1] + step[1];
                if (x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] == 0 && !visited[y][x]) {
                    visited[y][x] = true;
                    predecessor[y][x] = here;
                    queue.add(new int[] {x, y});
                }
            }
        }
        return path;
    }
}
