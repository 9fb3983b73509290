import java.util.*;

/** Backtracks, and draws its route. With the argument "diagonal" it cuts corners. */
public class Maze {
    static List<char[]> maze = new ArrayList<>();
    static int ways;
    static int[][] steps = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

    static boolean walk(int row, int column) {
        for (int way = 0; way < ways; way++) {
            int r = row + steps[way][0], c = column + steps[way][1];
            if (maze.get(r)[c] == 'G') return true;
            if (maze.get(r)[c] != '.') continue;
            maze.get(r)[c] = '+';
            if (walk(r, c)) return true;
            maze.get(r)[c] = 'x';
        }
        return false;
    }

    static void show(String title) {
        System.out.println(title);
        maze.forEach(row -> System.out.println(new String(row)));
        System.out.println("-----");
    }

    public static void main(String[] arguments) {
        ways = Arrays.asList(arguments).contains("diagonal") ? 8 : 4;
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) maze.add(input.nextLine().toCharArray());
        show("*** Maze solver 2 ***");
        for (int row = 0; row < maze.size(); row++) {
            int column = new String(maze.get(row)).indexOf('S');
            if (column >= 0) {
                if (walk(row, column)) show("Solved!");
                else System.out.println("No path");
            }
        }
    }
}
