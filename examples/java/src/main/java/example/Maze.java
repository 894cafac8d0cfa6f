package example;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.gridwave.Gridwave;
import org.gridwave.Point;
import org.gridwave.Route;
import org.gridwave.Status;

/**
 * Solves two built-in mazes, or a text maze, and prints the path as stars. examples/mazes/README.md describes the
 * files. The C example reads them in the same way.
 */
public final class Maze {
    private static final int MAX_FILE_MB = 64;
    private static final int MAX_SIDE = 32768;
    private static final String STARTS = "SsAa";
    private static final String GOALS = "GgEeBb";
    private static final String SEPARATORS = " \\t,;\\[\\]";
    private static final Map<Status, String> FAILURES = Map.of(
            Status.NO_PATH, "there is no path",
            Status.START_BLOCKED, "the start is blocked",
            Status.GOAL_BLOCKED, "the goal is blocked");

    private static final Pattern SEPARATOR = Pattern.compile("[" + SEPARATORS + "]");
    private static final Pattern CELL = Pattern.compile("[^" + SEPARATORS + "]");
    private static final Pattern TOUCHING_CELLS = Pattern.compile(CELL + "{2}");
    private static final Pattern SEPARATED_CELLS = Pattern.compile(CELL + "" + SEPARATOR + "+" + CELL);
    /** A title has a word: three different letters in a row, not all of which could be cells. */
    private static final Pattern WORD =
            Pattern.compile("(?i)(?![" + STARTS + GOALS + "x]{3})([a-z])(?!\\1)([a-z])(?!\\1|\\2)[a-z]");

    private Maze() {}

    public static void main(String[] arguments) {
        try {
            if (arguments.length == 0) {
                solveBuiltIn();
            } else {
                solveFile(arguments);
            }
        } catch (IllegalArgumentException problem) {
            new PrintStream(System.err, true, StandardCharsets.UTF_8).println("maze: " + problem.getMessage());
            System.exit(1);
        }
    }

    private static void solveBuiltIn() {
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
        print(letters, throughLetters);
        print(digits, throughNumbers);
    }

    private static void solveFile(String[] arguments) {
        if ((arguments.length != 1 && arguments.length != 5) || arguments[0].startsWith("-")) {
            throw refusal("usage: maze [FILE [START_X START_Y GOAL_X GOAL_Y]]");
        }
        char[][] maze = parseMaze(readText(Path.of(arguments[0])));
        Point start = arguments.length == 5 ? parsePoint(arguments[1], arguments[2]) : findMark(maze, STARTS, "start");
        Point goal = arguments.length == 5 ? parsePoint(arguments[3], arguments[4]) : findMark(maze, GOALS, "goal");

        char floor = floorOf(Arrays.stream(maze).map(String::new).collect(Collectors.joining()));
        int[][] walls = new int[maze.length][maze[0].length];
        for (int y = 0; y < maze.length; y++) {
            for (int x = 0; x < maze[y].length; x++) {
                if ((STARTS + GOALS).indexOf(maze[y][x]) >= 0) {
                    maze[y][x] = floor;
                }
                walls[y][x] = " .0".indexOf(maze[y][x]) >= 0 ? 0 : 1;
            }
        }
        Route route = Gridwave.findPath(walls, start.x(), start.y(), goal.x(), goal.y());
        if (route.status() != Status.OK) {
            throw refusal("from %s to %s: %s", start, goal, FAILURES.get(route.status()));
        }
        print(maze, route);
    }

    private static void print(char[][] maze, Route route) {
        for (Point point : route.points()) {
            maze[point.y()][point.x()] = '*';
        }
        int steps = route.length() - 1;
        maze[route.y(steps)][route.x(steps)] = 'G';
        maze[route.y(0)][route.x(0)] = 'S';
        for (char[] row : maze) {
            System.out.println(row);
        }
        System.out.println(steps + " steps from " + route.points().get(0) + " to " + route.points().get(steps));
    }

    private static IllegalArgumentException refusal(String format, Object... values) {
        return new IllegalArgumentException(String.format(format, values));
    }

    private static String readText(Path file) {
        byte[] bytes;
        try (InputStream input = Files.newInputStream(file)) {
            bytes = input.readNBytes((MAX_FILE_MB << 20) + 1);
        } catch (IOException problem) {
            throw refusal("cannot read %s: %s", file, problem);
        }
        if (bytes.length > MAX_FILE_MB << 20) {
            throw refusal("%s is larger than %d MB", file, MAX_FILE_MB);
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.indexOf(0) >= 0) {
            throw refusal("%s is not UTF-8 or ASCII text; save it as one of those", file);
        }
        return text;
    }

    private static boolean has(String row, Pattern pattern) {
        return pattern.matcher(row).find();
    }

    /** What an unmarked open cell looks like, among these cells. */
    private static char floorOf(String cells) {
        if (cells.contains(" ")) {
            return ' ';
        }
        return cells.contains("0") || cells.contains("1") ? '0' : cells.contains(".") ? '.' : ' ';
    }

    private static char[][] parseMaze(String text) {
        String[] lines = text.replaceFirst("^\uFEFF", "").replace('\u2588', '#').split("\r\n|\r|\n");
        List<String> rows = new ArrayList<>();
        int firstLine = 1;
        for (int line = 1; line <= lines.length; line++) {
            String row = lines[line - 1].replaceFirst("(?<![ \t])[ \t]+\\z", "");
            if (rows.isEmpty() && (!has(row, CELL) || has(row, WORD))) {
                firstLine++;
            } else if (has(row, CELL)) {
                if (line > firstLine + rows.size()) {
                    throw refusal("line %d is blank, inside the maze", firstLine + rows.size());
                }
                rows.add(row);
            }
        }
        if (rows.isEmpty()) {
            throw refusal("the maze is empty");
        }
        keepCells(rows, firstLine);

        int width = rows.stream().mapToInt(String::length).max().orElseThrow();
        if (width > MAX_SIDE || rows.size() > MAX_SIDE) {
            throw refusal("the maze has a side of more than %d cells", MAX_SIDE);
        }
        // Only where spaces are floor can a row be short, as editors trim them.
        boolean mayBeShort = floorOf(String.join("", rows)) == ' ';
        for (int y = 1; y < rows.size() && !mayBeShort; y++) {
            if (rows.get(y).length() != rows.get(0).length()) {
                throw refusal("line %d has %d cells besides any spaces, and the line above has %d",
                        firstLine + y, rows.get(y).length(), rows.get(0).length());
            }
        }
        return rows.stream().map(row -> (row + " ".repeat(width - row.length())).toCharArray()).toArray(char[][]::new);
    }

    /** Leaves one character for each cell in the rows, the first of which is line {@code firstLine} of the file. */
    private static void keepCells(List<String> rows, int firstLine) {
        String all = String.join("", rows);
        // A maze has one kind of wall, so a character of another kind may mean anything.
        String walls = all.contains("#") ? "#" : all.contains("1") ? "1" : all.contains("+") ? "+\\-|" : "Xx";
        boolean zeros = all.contains("0");
        // In a listed maze, spaces separate cells, and are not floor.
        boolean listed = zeros || walls.equals("1") || rows.stream()
                .anyMatch(row -> row.contains(".") && has(row, SEPARATED_CELLS) && !has(row, TOUCHING_CELLS));
        String others = (zeros ? "0" : ".") + (listed ? SEPARATORS : " ");
        Pattern doubtful = Pattern.compile("[^" + walls + others + STARTS + GOALS + "]");
        int indent = rows.stream()
                .mapToInt(row -> row.length() - row.replaceFirst("^[ \t]+", "").length())
                .min().orElseThrow();

        for (int y = 0; y < rows.size(); y++) {
            String row = rows.get(y).substring(indent);
            Matcher doubt = doubtful.matcher(row);
            if (doubt.find()) {
                throw refusal("line %d, column %d: cannot tell whether '%s' is wall or floor",
                        firstLine + y, indent + doubt.start() + 1, doubt.group());
            }
            if (listed && has(row, SEPARATED_CELLS) && has(row, TOUCHING_CELLS)) {
                throw refusal("line %d: cannot tell whether '%c' is floor or separates cells",
                        firstLine + y, CELL.matcher(row).replaceAll("").charAt(0));
            }
            rows.set(y, listed ? SEPARATOR.matcher(row).replaceAll("") : row);
        }
    }

    private static Point findMark(char[][] maze, String marks, String role) {
        Point found = null;
        for (int y = 0; y < maze.length; y++) {
            for (int x = 0; x < maze[y].length; x++) {
                if (marks.indexOf(maze[y][x]) >= 0) {
                    if (found != null) {
                        throw refusal("the maze has more than one %s: '%c' is the second", role, maze[y][x]);
                    }
                    found = new Point(x, y);
                }
            }
        }
        if (found == null) {
            throw refusal("the maze has no %s: mark one with %c, or give START_X START_Y GOAL_X GOAL_Y",
                    role, marks.charAt(0));
        }
        return found;
    }

    private static Point parsePoint(String x, String y) {
        return new Point(parseCoordinate(x), parseCoordinate(y));
    }

    private static int parseCoordinate(String text) {
        if (!text.matches("\\+?\\d{1,9}") || Integer.parseInt(text) >= MAX_SIDE) {
            throw refusal("\"%s\" is not a coordinate from 0 to %d", text, MAX_SIDE - 1);
        }
        return Integer.parseInt(text);
    }
}
