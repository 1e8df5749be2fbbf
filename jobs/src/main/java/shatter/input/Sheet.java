package shatter.input;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;

/**
 * The cells of a file, as text.
 *
 * @param names one per column, or none if there is no header
 * @param decimal the decimal mark, where the file's kind fixes it
 * @param european whether the delimiter is that of spreadsheets which group thousands with points
 */
record Sheet(
        List<String> names,
        int width,
        List<Line> lines,
        @Nullable Character decimal,
        boolean european,
        List<String> notices) {
    static final int MAX_LINES = 100_000;
    static final int MAX_COLUMNS = 5000;
    static final int MAX_CELLS = 2_000_000;

    record Line(long number, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        /** The number of cells up to the last that is not empty. */
        int reach() {
            int reach = cells.size();
            while (reach > 0 && cells.get(reach - 1).isEmpty()) {
                reach--;
            }
            return reach;
        }

        long filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }
    }

    static void requireSize(long lines, int columns, long cells) {
        if (lines > MAX_LINES || columns > MAX_COLUMNS || cells > MAX_CELLS) {
            throw new InputException(
                    "the limits are %,d rows, %,d columns and %,d cells, and this has more",
                    MAX_LINES, MAX_COLUMNS, MAX_CELLS);
        }
    }

    String name(int column) {
        return column < names.size() ? names.get(column) : "";
    }

    /** For messages: its name if it has one, else its number from 1. */
    String describe(int column) {
        return name(column).isEmpty() ? String.valueOf(column + 1) : Text.quote(name(column));
    }

    /** By name, or by number from 1. */
    int column(String wanted) {
        List<Integer> named = IntStream.range(0, width)
                .filter(j -> name(j).equals(wanted))
                .boxed()
                .toList();
        if (named.isEmpty()) {
            named = IntStream.range(0, width)
                    .filter(j -> name(j).equalsIgnoreCase(wanted))
                    .boxed()
                    .toList();
        }
        int numbered = wanted.matches("[1-9][0-9]{0,5}") && Integer.parseInt(wanted) <= width
                ? Integer.parseInt(wanted) - 1
                : -1;
        if (named.size() > 1) {
            throw new InputException(
                    "%s are named %s; pick one by its number", Text.count(named.size(), "column"), Text.quote(wanted));
        }
        if (named.isEmpty() && numbered < 0) {
            throw new InputException(
                    "there is no column %s. %s",
                    Text.quote(wanted),
                    names.isEmpty() || wanted.matches("[0-9]+")
                            ? "The columns are numbered 1 to " + width + "."
                            : Text.suggest(wanted, names));
        }
        return named.isEmpty() ? numbered : named.get(0);
    }
}
