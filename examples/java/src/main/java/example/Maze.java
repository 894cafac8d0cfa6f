package example;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.gridwave.Gridwave;
import org.gridwave.Point;
import org.gridwave.Route;
import org.gridwave.Status;

/** Solves two built-in mazes, or a text maze in which # or 1 is a wall, and prints the path as stars. */
public final class Maze {
    private static final String USAGE = "usage: java -jar maze.jar [FILE [START_X START_Y GOAL_X GOAL_Y]]";

    private Maze() {}

    public static void main(String[] arguments) {
        try {
            boolean solved = arguments.length == 0 ? solveBuiltIn() : solveFile(arguments);
            System.exit(solved ? 0 : 1);
        } catch (IllegalArgumentException problem) {
            System.err.println(problem.getMessage());
            System.exit(2);
        }
    }

    private static boolean solveBuiltIn() {
        char[][] letters = {
            "###########".toCharArray(),
            "#S  #     #".toCharArray(),
            "### # ### #".toCharArray(),
            "#     #G  #".toCharArray(),
            "###########".toCharArray(),
        };
        Route throughLetters = Gridwave.findPath(letters, 1, 1, 7, 3);

        int[][] numbers = {
            {0, 1, 0, 0, 0},
            {0, 1, 0, 1, 0},
            {0, 0, 0, 1, 0},
        };
        Route throughNumbers = Gridwave.findPath(numbers, 0, 0, 4, 2);

        char[][] digits = Arrays.stream(numbers)
                .map(row -> Arrays.toString(row).replaceAll("\\D", "").toCharArray())
                .toArray(char[][]::new);
        return print(letters, throughLetters) && print(digits, throughNumbers);
    }

    private static boolean solveFile(String[] arguments) {
        if (arguments.length != 1 && arguments.length != 5) {
            throw new IllegalArgumentException(USAGE);
        }
        char[][] maze = read(Path.of(arguments[0]));
        Point start = arguments.length == 5 ? parse(arguments[1], arguments[2]) : find(maze, 'S', "start");
        Point goal = arguments.length == 5 ? parse(arguments[3], arguments[4]) : find(maze, 'G', "goal");
        return print(maze, Gridwave.findPath(maze, start.x(), start.y(), goal.x(), goal.y()));
    }

    /** Drops a byte order mark and blank lines at the end, and pads short rows with floor. */
    private static char[][] read(Path file) {
        String text;
        try {
            text = Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException problem) {
            throw new IllegalArgumentException(file + " is not UTF-8 text: save it as UTF-8");
        } catch (IOException problem) {
            throw new IllegalArgumentException("cannot read the maze: " + problem);
        }
        if (text.isBlank()) {
            throw new IllegalArgumentException(file + " is empty");
        }
        long height = text.stripTrailing().lines().count();
        int width = text.lines().limit(height).mapToInt(String::length).max().orElseThrow();
        if (width > 32768 || height > 32768) {
            throw new IllegalArgumentException("the maze is " + width + "x" + height + ", and a side may be 32768");
        }
        return text.lines().limit(height)
                .map(row -> (row + " ".repeat(width - row.length())).toCharArray())
                .toArray(char[][]::new);
    }

    private static Point find(char[][] maze, char mark, String name) {
        Point found = null;
        for (int y = 0; y < maze.length; y++) {
            for (int x = 0; x < maze[y].length; x++) {
                if (maze[y][x] == mark) {
                    if (found != null) {
                        throw new IllegalArgumentException(
                                "the maze has more than one " + name + ": " + found + " and " + new Point(x, y));
                    }
                    found = new Point(x, y);
                }
            }
        }
        if (found == null) {
            throw new IllegalArgumentException(
                    "the maze has no " + name + ": mark it with " + mark + ", or give coordinates\n" + USAGE);
        }
        return found;
    }

    private static Point parse(String x, String y) {
        try {
            return new Point(Integer.parseInt(x), Integer.parseInt(y));
        } catch (NumberFormatException problem) {
            throw new IllegalArgumentException("coordinates are whole numbers, not " + x + " " + y);
        }
    }

    private static boolean print(char[][] maze, Route route) {
        if (route.status() != Status.OK) {
            System.err.println("not solved: " + route.status());
            return false;
        }
        for (Point point : route.points()) {
            maze[point.y()][point.x()] = '*';
        }
        int steps = route.length() - 1;
        maze[route.y(0)][route.x(0)] = 'S';
        maze[route.y(steps)][route.x(steps)] = 'G';
        for (char[] row : maze) {
            System.out.println(row);
        }
        System.out.println(steps + " steps");
        return true;
    }
}
