import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.StringJoiner;

/** Calls solveSudoku on each board of standard input. The arguments name the solution's classes. */
public class SudokuHarnessDriver {
    private static final PrintStream OUT = System.out;

    public static void main(String[] classes) throws Exception {
        Method solve = entryPoint(classes);
        if (solve == null) {
            reply("\"error\": \"no entry point\", \"message\": \"no class has solveSudoku(char[][])\"");
            return;
        }
        solve.setAccessible(true);
        reply("\"entry\": " + json(solve.getDeclaringClass().getSimpleName() + ".solveSudoku"));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            call(solve, boardOf(line));
        }
    }

    /** That of the class Solution, or else of the first class that has one. */
    private static Method entryPoint(String[] classes) throws ClassNotFoundException {
        Method found = null;
        for (String name : classes) {
            Class<?> owner = Class.forName(name, false, SudokuHarnessDriver.class.getClassLoader());
            try {
                Method method = owner.getDeclaredMethod("solveSudoku", char[][].class);
                if (found == null || name.equals("Solution")) found = method;
            } catch (NoSuchMethodException absent) {
                // It is a helper.
            }
        }
        return found;
    }

    /** Each board gets a new object, as on LeetCode. */
    private static void call(Method solve, char[][] board) {
        Object returned = null;
        Throwable thrown = null;
        long start = System.nanoTime();
        try {
            boolean isStatic = Modifier.isStatic(solve.getModifiers());
            Object solution = isStatic ? null : construct(solve.getDeclaringClass());
            start = System.nanoTime();
            returned = solve.invoke(solution, (Object) board);
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            thrown = wrapper.getCause();
        } catch (ReflectiveOperationException | LinkageError error) {
            thrown = error;
        }
        long nanoseconds = System.nanoTime() - start;
        String result = returned instanceof char[][] ? json((char[][]) returned)
                : returned instanceof Boolean ? returned.toString() : "null";
        reply("\"nanoseconds\": " + nanoseconds + ", \"board\": " + json(board)
                + ", \"returned\": " + result + (thrown == null ? "" : ", " + fields(thrown)));
    }

    private static Object construct(Class<?> kind) throws ReflectiveOperationException {
        boolean isInner = kind.isMemberClass() && !Modifier.isStatic(kind.getModifiers());
        Class<?> outer = kind.getEnclosingClass();
        Constructor<?> constructor =
                isInner ? kind.getDeclaredConstructor(outer) : kind.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(construct(outer)) : constructor.newInstance();
    }

    private static char[][] boardOf(String line) {
        int size = (int) Math.round(Math.sqrt(line.length()));
        char[][] board = new char[size][];
        for (int row = 0; row < size; row++) {
            board[row] = line.substring(row * size, (row + 1) * size).toCharArray();
        }
        return board;
    }

    private static String fields(Throwable thrown) {
        int line = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String owner = frame.getClassName();
            boolean isTheSolutions = !owner.contains(".") && !owner.equals("SudokuHarnessDriver");
            if (line == 0 && isTheSolutions) line = frame.getLineNumber();
        }
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        return "\"error\": " + json(thrown.getClass().getSimpleName())
                + ", \"message\": " + json(message) + ", \"line\": " + Math.max(line, 0);
    }

    private static String json(char[][] board) {
        StringJoiner rows = new StringJoiner(",", "[", "]");
        for (char[] row : board) {
            StringJoiner cells = new StringJoiner(",", "[", "]");
            for (char cell : row == null ? new char[0] : row) cells.add(json(String.valueOf(cell)));
            rows.add(cells.toString());
        }
        return rows.toString();
    }

    private static String json(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char each : text.toCharArray()) {
            boolean isPlain = each >= ' ' && each <= '~' && each != '"' && each != '\\';
            quoted.append(isPlain ? String.valueOf(each) : String.format("\\u%04x", (int) each));
        }
        return quoted.append('"').toString();
    }

    private static void reply(String fields) {
        System.out.flush();
        OUT.print("\036{" + fields + "}\n");
        OUT.flush();
    }
}
