package org.gridwave.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gridwave.Cells;
import org.gridwave.Grid;

/** A map, where 0 is floor, and solvable queries on it: start x and y, then goal x and y. */
final class Scene {
    static final int QUERIES = 50;

    final String name;
    final byte[] cells;
    final int width;
    final int height;
    final int[][] queries = new int[QUERIES][];

    private Scene(String name, int width, int height, IntPredicate wall) {
        this.name = name;
        this.width = width;
        this.height = height;
        cells = new byte[width * height];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (byte) (wall.test(i) ? 1 : 0);
        }
    }

    static List<Scene> generated() {
        Random random = new Random(1);
        return List.of(rooms(128, 16, random), rooms(512, 16, random), rooms(1024, 64, random),
                new Scene("scatter-512", 512, 512, cell -> random.nextInt(4) == 0).withQueries(random));
    }

    static List<Scene> read(Path folder) throws IOException {
        List<Scene> scenes = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".map")).sorted().toArray(Path[]::new)) {
                scenes.add(readMap(file));
            }
        }
        if (scenes.isEmpty()) {
            throw new IOException(folder + " holds no .map file");
        }
        return scenes;
    }

    /** Takes queries evenly from the scenario, which lists them from short to long. */
    private static Scene readMap(Path file) throws IOException {
        String[] words = Files.readString(file).split("\\s+", 8);
        String letters = words[7].replaceAll("\\s", "");
        Scene scene = new Scene(file.getFileName().toString().replace(".map", ""), Integer.parseInt(words[5]),
                Integer.parseInt(words[3]), cell -> ".GS".indexOf(letters.charAt(cell)) < 0);
        List<String[]> solvable = Files.readAllLines(Path.of(file + ".scen")).stream()
                .map(line -> line.split("\\s+"))
                .filter(fields -> fields.length == 9 && Double.parseDouble(fields[8]) > 0)
                .collect(Collectors.toList());
        for (int i = 0; i < QUERIES; i++) {
            String[] fields = solvable.get(i * solvable.size() / QUERIES);
            scene.queries[i] = IntStream.range(4, 8).map(field -> Integer.parseInt(fields[field])).toArray();
        }
        return scene;
    }

    /** Square rooms whose walls have gaps at random. */
    private static Scene rooms(int side, int room, Random random) {
        IntPredicate wall = cell -> (cell % room == 0 || cell / side % room == 0) && random.nextInt(room) != 0;
        return new Scene("rooms-" + side, side, side, wall).withQueries(random);
    }

    private Scene withQueries(Random random) {
        try (Grid grid = new Grid(Cells.of(cells, width, height))) {
            for (int found = 0; found < QUERIES;) {
                int[] q = IntStream.of(width, height, width, height).map(random::nextInt).toArray();
                if (grid.connected(0, q[0], q[1], q[2], q[3])) {
                    queries[found++] = q;
                }
            }
        }
        return this;
    }
}
